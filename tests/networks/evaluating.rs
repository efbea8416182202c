//! Which evaluation the built-in engine has: by its option `EvalFile`, by the network in use, and in a run.

use serde_json::{Value, json};

use crate::Sandbox;
use crate::material::material_network;

/// A K+P network of 32x2-8-8 with no weights, which gives every position its last bias.
fn constant_network(sum: i32) -> Vec<u8> {
    let header = [0x7af3_2f16_u32, 0, 0, 0].map(u32::to_le_bytes).concat();
    let before_last_layer = 2 * 32 * 1711 + 4 + 8 * (4 + 64) + 8 * (4 + 32);
    [header, vec![0; before_last_layer], sum.to_le_bytes().into(), vec![0; 32]].concat()
}

/// Gote has given two pieces, and nothing can be taken.
const HANDICAP: &str = "lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b -";

fn best_line(sandbox: &Sandbox, words: &str) -> Value {
    let line = &sandbox.ask(&format!("analyse --depth 1 --option Seed=1 {words}"))["lines"][0];
    json!({ "cp": line["cp"], "pv": line["pv"] })
}

fn with_network() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("first/nn.bin", material_network(127));
    sandbox.networks("add first");
    sandbox
}

#[test]
fn the_full_engine_scores_by_its_eval_file_and_the_levels_do_not() {
    let sandbox = Sandbox::new();
    sandbox.write("constant.bin", constant_network(-16 * 900));
    let score = |words: &str| {
        best_line(&sandbox, &format!("--option EvalFile=constant.bin {words}"))["cp"].as_i64().unwrap()
    };

    assert_eq!(score("--engine builtin"), 1000);
    assert_eq!(score("--engine builtin --option FV_SCALE=32"), 500);
    assert!(score("--engine builtin:8").abs() < 300);
    assert!(score("--engine builtin --position 4k4/9/9/9/9/9/9/9/P8 b -").abs() < 900);
}

#[test]
fn an_engine_whose_network_cannot_be_read_does_not_play() {
    let sandbox = Sandbox::new();
    sandbox.write("cut.bin", &constant_network(0)[..5000]);

    let analyse = sandbox.cli("analyse --engine builtin --option EvalFile=cut.bin");

    sandbox.refuse(analyse, "cut.bin cannot be read: its size fits no known shape");
}

#[test]
fn builtin_has_the_network_in_use_and_the_levels_play_as_without() {
    let sandbox = with_network();
    let line = |words: &str| best_line(&sandbox, &format!("--position {HANDICAP} --engine {words}"));
    let [full, level, unset] = ["builtin", "builtin:8", "builtin --option EvalFile="].map(line);
    // A lead of 11 points is 41 after both hidden layers, and the last has four of those.
    assert_eq!(full["cp"], 41 * 4 * 127 / 16 * 100 / 90);

    sandbox.networks("use none");

    assert_ne!(line("builtin"), full);
    assert_eq!([line("builtin"), line("builtin:8")], [unset, level]);
}

#[test]
fn the_levels_above_eight_play_with_the_network_in_use_or_not_at_all() {
    let sandbox = with_network();
    let line = best_line(&sandbox, &format!("--position {HANDICAP} --engine builtin:9"));
    assert_eq!(line["cp"], 41 * 4 * 127 / 16 * 100 / 90);

    sandbox.networks("use none");

    sandbox.refuse(sandbox.cli("play --black builtin:12 --white builtin:1"), "level 12 plays with a network");
}

#[cfg(unix)]
mod runs {
    use std::fs;
    use std::process::Stdio;
    use std::time::{Duration, Instant};

    use super::*;

    const RUN: &str = "run tournament config.yaml";

    fn configure(sandbox: &Sandbox, first: Value) {
        let config = json!({
            "engines": [first, { "name": "level", "engine": "builtin:1" }],
            "tournament": { "games_per_pair": 100_000, "num_parallel": 1 },
            "rules": { "time_control": { "node_limit": 50 }, "adjudication": { "max_plies": 4 } },
            "logging": { "usi_transcript": true },
        });
        sandbox.write("config.yaml", config.to_string());
    }

    /// Plays on for a few games, and returns the `EvalFile` that the first engine was sent, if any.
    fn play_some(sandbox: &Sandbox, words: &str) -> Option<String> {
        let transcripts = || {
            let files = komadai::files::walk(sandbox.0.path(), |_| true).flatten();
            files.filter(|file| file.extension().is_some_and(|kind| kind == "log")).collect::<Vec<_>>()
        };
        let earlier = transcripts();
        let mut runner = sandbox.cli(words).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let deadline = Instant::now() + Duration::from_secs(60);
        while transcripts().len() < earlier.len() + 6 && runner.try_wait().unwrap().is_none() {
            assert!(Instant::now() < deadline, "no game ended");
            std::thread::sleep(Duration::from_millis(10));
        }
        sandbox.command("kill").arg(runner.id().to_string()).status().unwrap();
        runner.wait().unwrap();
        let new: Vec<_> = transcripts().into_iter().filter(|file| !earlier.contains(file)).collect();
        assert!(new.len() >= 6, "{words}");
        assert!(earlier.is_empty() || new[0].parent() == earlier[0].parent(), "it began another run");
        let said: String = new.iter().map(|file| fs::read_to_string(file).unwrap()).collect();
        said.lines().find_map(|line| Some(line.split_once("setoption name EvalFile value ")?.1.to_owned()))
    }

    #[test]
    fn a_run_keeps_its_network_whichever_is_put_in_use_and_is_refused_without_it() {
        let sandbox = with_network();
        configure(&sandbox, json!({ "name": "full", "engine": "builtin" }));
        let run = format!("{RUN} --run-dir run");
        let first = sandbox.networks("list")["path"].as_str().map(str::to_owned);
        assert_eq!(play_some(&sandbox, &run), first);
        let manifest: Value =
            serde_json::from_slice(&fs::read(sandbox.path("run/manifest.json")).unwrap()).unwrap();
        assert_eq!(manifest["engines"][0]["network"], "first");

        sandbox.write("second/nn.bin", material_network(100));
        sandbox.networks("add second");
        assert_eq!(play_some(&sandbox, &run), first);
        sandbox.networks("use none");
        assert_eq!(
            play_some(&sandbox, "run tournament run/inputs/config_resolved.yaml --run-dir run"),
            first
        );

        sandbox.networks("remove first");
        sandbox.refuse(sandbox.cli(&run), "options.EvalFile");
        sandbox.networks("add second --name first");
        sandbox.refuse(sandbox.cli(&run), "options.EvalFile");
    }

    #[test]
    fn a_run_that_began_with_no_network_gains_none() {
        let sandbox = Sandbox::new();
        configure(&sandbox, json!({ "name": "full", "engine": "builtin" }));
        assert_eq!(play_some(&sandbox, RUN), None);

        sandbox.write("first/nn.bin", material_network(127));
        sandbox.networks("add first");

        assert_eq!(play_some(&sandbox, RUN), None);
    }

    #[test]
    fn an_entry_may_name_its_network() {
        let sandbox = with_network();
        for (entry, complaint) in [
            (json!({ "engine": "builtin", "network": "other" }), r#"no network called "other""#),
            (json!({ "engine": "builtin:3", "network": "first" }), "at full strength"),
        ] {
            configure(&sandbox, entry);
            sandbox.refuse(sandbox.cli(RUN), complaint);
        }
        configure(&sandbox, json!({ "engine": "builtin", "network": "none" }));
        assert_eq!(play_some(&sandbox, RUN), None);
    }
}
