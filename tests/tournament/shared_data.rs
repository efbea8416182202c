//! Against the real ShogiArena, its example configs and Fairy-Stockfish. `scripts/check-arena` installs them.

use std::path::{self, PathBuf};
use std::process::Command;

use serde_json::{Value, json};

use crate::sandbox::{RUN, Sandbox, config, engine, loser};

crate::trials![
    shogiarena_reads_our_run_and_agrees,
    the_examples_run_and_we_agree_on_shogiarenas_runs_of_them,
    a_round_robin_with_fairy_stockfish_finishes_clean,
];

/// The stdout of ShogiArena.
pub fn arena(sandbox: &Sandbox, words: &str, succeeds: bool) -> String {
    let mut command = sandbox.command(path::absolute("target/peers/arena/bin/shogiarena").unwrap(), words);
    let output = command.output().unwrap();
    assert_eq!(output.status.success(), succeeds, "{words}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Checks that `ours` holds all of `theirs`.
fn assert_holds(ours: &Value, theirs: &Value, place: &str) {
    match (ours, theirs) {
        (_, Value::Object(map)) => {
            map.iter().for_each(|(key, value)| assert_holds(&ours[key], value, &format!("{place}.{key}")))
        }
        (Value::Array(ours), Value::Array(theirs)) if ours.len() == theirs.len() => {
            for (ours, theirs) in ours.iter().zip(theirs) {
                assert_holds(ours, theirs, place);
            }
        }
        (Value::Number(ours), Value::Number(theirs)) => {
            assert!(
                (ours.as_f64().unwrap() - theirs.as_f64().unwrap()).abs() < 1e-9,
                "{place}: {ours}, {theirs}"
            );
        }
        _ => assert_eq!(ours, theirs, "{place}"),
    }
}

fn assert_agree(sandbox: &Sandbox, run: &str) {
    // ShogiArena's intervals count a repeated game each time.
    let has_repeats = sandbox.ask(&format!("results summary {run}"))["repeated_games"] != 0;
    for words in [
        format!("results summary {run} --format json --confidence 0.9"),
        format!("results verify-provenance {run}"),
    ] {
        let mut theirs: Value = serde_json::from_str(&arena(sandbox, &words, true)).unwrap();
        let engines = theirs.get_mut("engines").and_then(Value::as_array_mut).filter(|_| has_repeats);
        for engine in engines.into_iter().flatten() {
            engine["score_confidence_interval"] = json!({});
        }
        assert_holds(&sandbox.ask(&words), &theirs, "");
    }
    let words = format!("results summary {run} --format csv");
    let cells = |csv: &str| -> Value {
        let rows = csv.lines().flat_map(|row| {
            // From the end come `count`, `ci_high` and `ci_low`.
            row.rsplit(',').enumerate().filter(|(place, _)| !(has_repeats && (1..=2).contains(place)))
        });
        rows.map(|(_, cell)| cell.parse().unwrap_or(json!(cell))).collect()
    };
    assert_holds(&cells(&sandbox.succeed(&words)[0]), &cells(&arena(sandbox, &words, true)), "csv");
}

fn shogiarena_reads_our_run_and_agrees() {
    let faulty = [
        ("crashes", "crash-at=3"),
        ("fouls", "script=5e5d"),
        ("broken", "dies-loading"),
        ("互角", "think=0"),
    ];
    let mut engines = vec![engine("a", &[]), loser("weak")];
    engines.extend(faulty.map(|(name, quirk)| engine(name, &[quirk])));
    engines[0]["options"] = json!({ "EvalDir": "eval" });
    engines[0]["option_validation"] = "raw".into();
    let sandbox = Sandbox::new(&config(&engines, 3));
    for name in ["eval/nn.bin", "eval/a/b.txt", "eval/a.txt", "eval/a-b"].iter() {
        sandbox.write(name, name);
    }
    sandbox.succeed(RUN);
    assert_agree(&sandbox, "run");

    sandbox.write("eval/nn.bin", "changed");
    let theirs: Value =
        serde_json::from_str(&arena(&sandbox, "results verify-provenance run", false)).unwrap();
    assert_eq!(
        komadai::tournament::verify_provenance(&sandbox.path("run")).unwrap()["failures"],
        theirs["failures"]
    );
}

fn the_examples_run_and_we_agree_on_shogiarenas_runs_of_them() {
    let shared = PathBuf::from(std::env::var_os("KOMADAI_SHARED").unwrap_or("../shared".into()));
    let sandbox = Sandbox::new(&Value::Null);
    for entry in std::fs::read_dir(shared.join("arena/examples")).unwrap().map(Result::unwrap) {
        std::fs::copy(entry.path(), sandbox.path(entry.file_name().to_str().unwrap())).unwrap();
    }
    let instant = sandbox.path("bin/instant");
    sandbox.write("bin/instant", "");
    assert!(
        Command::new("cc")
            .args(["-O2", "-o"])
            .arg(&instant)
            .arg(shared.join("engines/instant.c"))
            .status()
            .unwrap()
            .success()
    );
    sandbox.write(".env", format!("INSTANT={}", instant.display()));
    sandbox.succeed("run spsa spsa.yaml --run-dir tuned");
    assert_eq!(sandbox.json("tuned/spsa/current.json")["update_idx"], 3);
    assert_agree(&sandbox, "tuned");
    for kind in ["tournament", "sprt"] {
        let ours = format!("our-{kind}");
        let theirs = format!("their-{kind}");
        sandbox.succeed(&format!("run {kind} {kind}.yaml --run-dir {ours}"));
        let mut command = sandbox.command(
            path::absolute("target/peers/arena/bin/shogiarena").unwrap(),
            &format!("run {kind} {kind}.yaml --run-dir {theirs}"),
        );
        assert!(command.env("INSTANT", &instant).output().unwrap().status.success());
        let games = [ours, theirs].map(|run| {
            assert_agree(&sandbox, &run);
            assert_eq!(sandbox.json(&format!("{run}/completion_status.json"))["status"], "clean");
            let snapshot = komadai::tournament::open_run(&sandbox.path(&run)).unwrap();
            let mut games: Vec<_> = snapshot.games.iter().collect();
            games.sort_by_key(|game| game.number);
            let moves = |id| {
                let record = komadai::tournament::open_game(&sandbox.path(&run), id).unwrap().record;
                record.walk().map(|node| record[node].step().clone()).collect::<Vec<_>>()
            };
            games
                .iter()
                .map(|game| {
                    (game.id.clone(), game.players, game.result, game.opening.clone(), moves(&game.id))
                })
                .collect::<Vec<_>>()
        });
        assert_eq!(games[0], games[1]);
    }
}

fn a_round_robin_with_fairy_stockfish_finishes_clean() {
    let fairy = |skill: u32| json!({ "name": format!("Fairy {skill}"), "engine_path": "/usr/games/fairy-stockfish", "options": { "Skill Level": skill } });
    let mut config = config(&[fairy(20), fairy(0), json!({ "engine": "builtin:random" })], 2);
    config["rules"] =
        json!({ "time_control": { "node_limit": 3000 }, "initial_positions": { "type": "builtin" } });
    let sandbox = Sandbox::played(&config);
    assert_eq!(sandbox.ending(), ["clean", "schedule-complete"]);
    assert_eq!(sandbox.snapshot().standings[2].tally.to_string(), "0-0-4");
    assert_agree(&sandbox, "run");
}
