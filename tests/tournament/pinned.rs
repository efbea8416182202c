//! What other programs and stored runs rely on: a run's manifest, hashes and summary, and the commands' JSON.
//!
//! The expected values are in the folder `pinned`. With `KOMADAI_PIN=1` they are written afresh.

use std::path::Path;

use serde_json::{Value, json};

use crate::sandbox::{CLI, Sandbox};
use crate::scripted;

crate::trials![
    a_round_robin_is_stored_as_pinned,
    an_sprt_is_stored_as_pinned,
    the_commands_print_json_of_the_pinned_shape
];

/// The values of these keys differ between runs, machines or versions.
const PASSING: [&str; 13] = [
    "time_used_ms",
    "time_per_move_ms",
    "longest_move_ms",
    "os",
    "machine",
    "logical_cpus",
    "created_at",
    "updated_at",
    "komadai_version",
    "loop_lag_events",
    "thread_lag_events",
    "max_loop_lag_ms",
    "max_thread_lag_ms",
];

#[track_caller]
fn assert_pinned(name: &str, value: &Value) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/tournament/pinned/{name}.json"));
    let text = format!("{value:#}\n");
    if std::env::var_os("KOMADAI_PIN").is_some() {
        komadai::files::write_atomically(&path, text.as_bytes()).unwrap();
    }
    let pinned = std::fs::read_to_string(path).unwrap();
    let differing = (1..).zip(text.lines().zip(pinned.lines())).find(|(_, (now, then))| now != then);
    assert_eq!((differing, text.lines().count()), (None, pinned.lines().count()), "{name}.json");
}

/// `value` with the type in place of each number and text, and each list cut to its first item.
fn shape(value: &Value) -> Value {
    match value {
        Value::Object(fields) => fields.iter().map(|(key, value)| (key.clone(), shape(value))).collect(),
        Value::Array(items) => items.iter().take(1).map(shape).collect(),
        Value::Null => Value::Null,
        Value::Bool(_) => json!("bool"),
        Value::Number(_) => json!("number"),
        Value::String(_) => json!("string"),
    }
}

fn steady(value: &Value, folder: &str) -> Value {
    match value {
        Value::Object(fields) => {
            let field = |(key, value): (&String, &Value)| {
                (key.clone(), if PASSING.contains(&&**key) { shape(value) } else { steady(value, folder) })
            };
            fields.iter().map(field).collect()
        }
        Value::Array(items) => items.iter().map(|item| steady(item, folder)).collect(),
        Value::String(text) => text.replace(folder, "").into(),
        other => other.clone(),
    }
}

fn assert_run_is_pinned(name: &str, command: &str, config: &Value) {
    let sandbox = Sandbox::new(config);
    for engine in ["a", "b", "c"] {
        scripted::build(&sandbox, engine, &[]);
        sandbox.write(&format!("{engine}/eval/nn.bin"), engine);
    }
    let printed = sandbox.ask(&format!("run {command} config.yaml --run-dir run"));
    let games: Vec<_> = sandbox.games().iter().map(|game| game.id.to_string()).collect();
    let stored = json!({
        "printed": printed,
        "games": games,
        "manifest": sandbox.json("run/manifest.json"),
        "state": sandbox.json("run/state.json"),
        "completion": sandbox.json("run/completion_status.json"),
        "summary": sandbox.ask("results summary run"),
        "provenance": sandbox.ask("results verify-provenance run"),
    });
    assert_pinned(name, &steady(&stored, sandbox.path("").to_str().unwrap().trim_end_matches('/')));
}

fn a_round_robin_is_stored_as_pinned() {
    let mut tuned = scripted::entry("b");
    tuned["options"] = json!({ "EvalDir": "eval" });
    tuned["time_control"] = json!({ "time_ms": 60_000, "increment_ms": 1000, "byoyomi_ms": 0 });
    let config = json!({
        "experiment_name": "pinned",
        "engines": [scripted::entry("a"), tuned, scripted::entry("c")],
        "tournament": { "games_per_pair": 2, "num_parallel": 1, "seed": 7 },
        "rules": { "time_control": { "byoyomi_ms": 60_000 }, "adjudication": { "max_plies": 200 } },
    });
    assert_run_is_pinned("round-robin", "tournament", &config);
}

fn an_sprt_is_stored_as_pinned() {
    let config = json!({
        "experiment_name": "pinned",
        "engines": [scripted::entry("a"), scripted::entry("b")],
        "sprt": { "elo0": 0, "elo1": 10, "max_games": 8, "num_parallel": 1 },
        "rules": { "time_control": { "node_limit": 1000 }, "initial_positions": { "builtin_set": 200 } },
    });
    assert_run_is_pinned("sprt", "sprt", &config);
}

fn the_commands_print_json_of_the_pinned_shape() {
    let sandbox = Sandbox::new(&json!({}));
    scripted::build(&sandbox, "a", &[]);
    sandbox.write("game.usi", "position startpos moves 7g7f 3c3d 8h3c+");
    sandbox.write("problem.sfen", "4k4/9/4P4/9/9/9/9/9/9 b RGSr2b3g3s4n4l17p 1");
    let start = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1";
    sandbox.write("book.db", format!("#YANEURAOU-DB2016 1.00\nsfen {start}\n7g7f 3c3d 12 20 5\n"));
    // On a busy machine the doctor may find the engine slow, and then its exit code is 1.
    let printed = |command| {
        serde_json::from_slice(&sandbox.command(CLI, command).arg("--json").output().unwrap().stdout).unwrap()
    };
    let commands = [
        "play --black builtin:random --white builtin:random --max-plies 2",
        "analyse --engine builtin --depth 4",
        "review game.usi --nodes 5000 -o reviewed.kif",
        "mate problem.sfen --second-solutions",
        "book book.db",
        "inspect game.usi",
        "convert game.usi --to csa",
        "engines add a/engine --name a",
        "doctor builtin:random",
    ];
    assert_pinned("commands", &commands.iter().map(|&command| (command, shape(&printed(command)))).collect());
}
