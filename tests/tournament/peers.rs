//! Training data against cshogi, rsshogi and ShogiArena, and the example configs of ShogiArena's own source.
//! `scripts/check-arena` installs them.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{self, Path};

use komadai::record::Source;
use komadai::shogi::Score;
use komadai::tournament::open_game;
use serde_json::{Value, json};

use crate::mock;
use crate::sandbox::{RUN, Sandbox, config, engine};
use crate::shared_data::arena;
use crate::training::{GENERATE, data};

crate::trials![
    cshogi_and_rsshogi_read_our_training_data_to_the_games_that_were_played,
    shogiarena_writes_the_same_bytes_for_the_same_games,
    the_five_examples_of_shogiarenas_source_run,
];

/// An opening, a position late in a game's count, and a handicap, whose missing pieces have codes of their own.
const OPENINGS: &str = "startpos moves 7g7f 3c3d
lnsgkgsnl/1r5b1/p1pppp1pp/1p4p2/9/2P4P1/PP1PPPP1P/1B5R1/LNSGKGSNL b - 5
2sgkgs2/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1";

fn succeed(sandbox: &Sandbox, program: &str, arguments: &[&Path]) -> String {
    let output = sandbox.command(program, "").args(arguments).output().unwrap();
    assert!(output.status.success(), "{program}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn read_by_peer(sandbox: &Sandbox, file: &str) -> Vec<String> {
    let [python, script] = ["target/peers/arena/bin/python", "tests/tournament/read_training.py"]
        .map(|name| path::absolute(name).unwrap());
    succeed(sandbox, python.to_str().unwrap(), &[&script, file.as_ref()]).lines().map(String::from).collect()
}

/// The lines that `read_training.py` should print, by the KIF of each game.
fn positions_played(sandbox: &Sandbox) -> Vec<String> {
    let mut lines = Vec::new();
    for game in sandbox.games() {
        let record = open_game(&sandbox.path("run"), &game.id).unwrap().record;
        let winner = record.winner_at(record.end_of_main_line()).map_or("-", |color| color.pick("b", "w"));
        let mut position = *record.start();
        for node in record.walk() {
            let Some(mv) = record[node].step().mv() else { continue };
            if let Some(evaluation) = record[node].notes().evaluation(Source::Player) {
                let for_black = match evaluation.score {
                    Score::Cp(cp) => cp,
                    Score::Mate { winner, plies } => winner.pick(1, -1) * (32_000 - plies.unwrap() as i32),
                };
                let score = position.turn().pick(for_black, -for_black);
                lines.push(format!("{} {mv} {score} {winner}", position.sfen()));
            }
            position.apply(mv);
        }
    }
    lines
}

fn cshogi_and_rsshogi_read_our_training_data_to_the_games_that_were_played() {
    let fairy = json!({ "engine_path": "/usr/games/fairy-stockfish" });
    let mut config = config(&[fairy, engine("random", &[]), engine("other", &[])], 6);
    config["rules"] = json!({
        "time_control": { "node_limit": 1000 },
        "adjudication": { "max_plies": 120 },
        "initial_positions": { "type": "file", "source": "lines.txt", "selection_policy": "cycle" },
    });
    let sandbox = Sandbox::new(&config);
    sandbox.write("lines.txt", OPENINGS);
    for format in ["psv", "hcpe", "sbinpack"] {
        sandbox.succeed(&format!("{RUN} --records_output format={format} output_dir={format}"));
        sandbox.succeed(&format!("convert run/records --to {format} -o converted.{format}"));

        let played = positions_played(&sandbox);
        for kind in [" b\n", " w\n", " -\n", "+ ", "*", " 3199"] {
            assert!(played.iter().any(|line| format!("{line}\n").contains(kind)), "{kind}");
        }
        for file in [format!("{format}/{format}_00001.{format}"), format!("converted.{format}")] {
            let read = read_by_peer(&sandbox, &file);
            for (read, played) in read.iter().zip(&played) {
                assert_eq!(read, played, "{file}");
            }
            assert_eq!(read.len(), played.len(), "{file}");
        }
    }
}

fn shogiarena_writes_the_same_bytes_for_the_same_games() {
    for (format, opening) in [("psv", 0), ("psv", 1), ("sbinpack", 1)] {
        let sandbox = Sandbox::new(&json!({
            "engines": [{ "name": "a", "engine_path": "engine.yaml" }],
            "generate": { "games": 2, "num_parallel": 1 },
            "rules": {
                "time_control": { "node_limit": 1000 },
                "adjudication": { "max_plies": 150, "sync_max_plies_with_engine": false },
                "initial_positions": { "type": "file", "source": "line.txt" },
                "repetition_occurrences_to_draw": 4,
            },
            "records_output": { "format": format },
            "dashboard": { "enabled": false },
        }));
        sandbox.write("line.txt", OPENINGS.lines().nth(opening).unwrap());
        // The mock's own scores count the moves that it is told, and ShogiArena tells none of an opening.
        sandbox.write("engine.yaml", engine("a", &["scores-position"]).to_string());

        sandbox.succeed(GENERATE);
        arena(&sandbox, "run generate config.yaml --run-dir theirs", true);

        let [ours, theirs] = ["run/records", "theirs/records"].map(|folder| {
            let mut bytes = data(&sandbox, folder);
            // ShogiArena has rsshogi's code of the result there, which is not YaneuraOu's 1, 0 or -1.
            for position in bytes.chunks_mut(40).filter(|_| format == "psv") {
                position[38] = 0;
            }
            bytes
        });
        assert!(!ours.is_empty() && ours == theirs, "{format} from opening {opening}");
    }
}

/// The examples, with a mock in the place of each program and repository that they leave to their user.
fn examples() -> Sandbox {
    let sandbox = Sandbox::new(&Value::Null);
    let source = path::absolute("target/peers/arena/examples/configs").unwrap();
    succeed(&sandbox, "cp", &["-r".as_ref(), &source, "configs".as_ref()]);
    let numbers = ["Threads", "NetworkDelay", "NetworkDelay2", "Tune.MaxCollisionVisits"]
        .map(|name| format!("echo option name {name} type spin default 1 min 0 max 99\n"));
    let texts =
        ["BookFile", "Tune.Cpuct"].map(|name| format!("echo option name {name} type string default 1\n"));
    let program = mock::program(&[]);
    let start = format!("exec '{}' {}", program.path.display(), program.args.join(" "));
    for name in [".repos/MyEngine/build/myengine", "clone/engine"] {
        sandbox.write(name, format!("#!/bin/sh\n{}{}{start}\n", numbers.concat(), texts.concat()));
        fs::set_permissions(sandbox.path(name), PermissionsExt::from_mode(0o755)).unwrap();
    }
    for words in ["init -q", "add .", "commit -qm first"] {
        crate::artifacts::git(&sandbox, words);
    }
    let repo = json!({ "path": "../clone", "build_config": "build.yaml" });
    let repos = json!({ "YaneuraOu": repo, "yaneuraou": repo, "your-spsa-engine": repo });
    sandbox.write("home/settings.yaml", json!({ "repos": repos }).to_string());
    let recipe = json!({
        "defaults": { "edition": "", "target_cpu": "" },
        "git": { "checkout": "HEAD" },
        "commands": [["true"]],
        "artifacts": [{ "path": "engine" }],
    });
    sandbox.write("home/build.yaml", recipe.to_string());
    // `remote.rs` plays between two machines.
    sandbox.write(
        "configs/resources/instances/ssh_example.yaml",
        "{name: remote-linux-01, slots: 8, max_engines: 4}",
    );
    sandbox
}

fn the_five_examples_of_shogiarenas_source_run() {
    let sandbox = examples();
    let short = "--dashboard api_port=0 --rules adjudication.max_plies=12";
    for (number, (kind, file, more)) in [
        ("tournament", "example.yaml", ""),
        ("tournament", "run/tournament/example.yaml", ""),
        ("sprt", "run/sprt/example.yaml", ""),
        ("generate", "run/generate/example.yaml", ""),
        // It has no limit, without which ShogiArena plays no game either.
        ("spsa", "run/spsa/example.yaml", "time_control.node_limit=1000"),
    ]
    .into_iter()
    .enumerate()
    {
        let summary = sandbox.ask(&format!("run {kind} configs/{file} --run-dir run{number} {short} {more}"));

        let status = sandbox.json(&format!("run{number}/completion_status.json"));
        assert!(status["status"] == "clean" && summary["completed_games"] != 0, "{file}: {status}");
    }
    assert!(data(&sandbox, "configs/run/generate/data/records/generate").starts_with(b"SBN2"));
}
