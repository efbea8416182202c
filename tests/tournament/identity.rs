//! The games of different players are never pooled.

use komadai::tournament::verify_provenance;
use serde_json::json;

use crate::sandbox::{CLI, RUN, Sandbox, config, engine, until};
use crate::scripted::{build, entry};

crate::trials![
    a_file_that_is_read_by_default_is_part_of_the_player,
    each_setting_that_can_change_play_is_named_when_it_changes,
    so_is_what_a_wrapper_the_environment_or_an_oddly_named_option_names,
    an_option_that_a_file_would_undo_is_refused,
    games_on_the_command_line_beat_either_key_of_a_test,
    a_councils_members_and_their_files_are_part_of_it,
    a_rebuilt_built_in_engine_is_another_player,
    an_engine_that_is_rebuilt_during_a_run_stops_it,
    a_changed_engine_begins_a_new_run_where_no_directory_is_named,
];

fn scripted(games: u32) -> Sandbox {
    let sandbox = Sandbox::new(&config(&[entry("a"), entry("b")], games));
    for name in ["a", "b"] {
        build(&sandbox, name, &[]);
    }
    sandbox
}

fn stop_after_a_game(sandbox: &Sandbox) {
    let mut runner = sandbox.spawn(RUN);
    sandbox.wait_for_games(1);
    runner.signal("TERM");
    assert_eq!(runner.code(), Some(1));
}

fn a_file_that_is_read_by_default_is_part_of_the_player() {
    let sandbox = scripted(1_000_000);
    let files = ["a/eval/nn.bin", "a/tables.dat", "a/engine_options.txt"];
    for file in files {
        sandbox.write(file, "one");
    }
    stop_after_a_game(&sandbox);
    let played = sandbox.games().len();

    for file in files {
        sandbox.write(file, "two");
        sandbox.refuse(RUN, file);
        let report = verify_provenance(&sandbox.path("run")).unwrap();
        assert!(report["ok"] == false && report["failures"][0]["path"].as_str().unwrap().ends_with(file));
        sandbox.write(file, "one");
    }
    assert_eq!(sandbox.games().len(), played);

    // The engine's log has grown, and the other files are new but the same.
    assert_eq!(sandbox.ask("results verify-provenance run")["ok"], true);
    let _runner = sandbox.spawn(RUN);
    sandbox.wait_for_games(played + 1);
}

fn each_setting_that_can_change_play_is_named_when_it_changes() {
    let sandbox = scripted(2);
    sandbox.succeed(RUN);
    for (key, value, named) in [
        ("environment", json!({ "SEED": "hunter2" }), "a: environment.SEED"),
        ("own_book", json!(true), "a: own_book"),
        ("working_directory", json!("b"), "a: working_directory"),
        ("engine_args", json!(["--fast"]), "a: engine_args"),
        ("options", json!({ "USI_Hash": 2 }), "a: options.USI_Hash"),
    ] {
        let mut changed = config(&[entry("a"), entry("b")], 2);
        changed["engines"][0][key] = value;
        sandbox.write("config.yaml", changed.to_string());
        sandbox.refuse(RUN, named);
        sandbox.succeed(&format!("{RUN}-{key}"));
    }
    assert!(!sandbox.read("run-environment/manifest.json").contains("hunter2"));
}

fn a_councils_members_and_their_files_are_part_of_it() {
    let sandbox = scripted(2);
    sandbox.write("config.yaml", config(&[json!({ "engine": "panel" }), entry("b")], 2).to_string());
    sandbox.succeed("engines council panel ./a/engine ./b/engine");
    sandbox.succeed(RUN);

    sandbox.succeed("engines council panel ./a/engine=2 ./b/engine");
    sandbox.refuse(RUN, "panel: council.members[0].weight");

    sandbox.succeed("engines council panel ./a/engine ./b/engine");
    sandbox.succeed(RUN);
    sandbox.write("a/eval/nn.bin", "new");
    sandbox.refuse(RUN, "a/eval/nn.bin");
    sandbox.refuse("results verify-provenance run", "does not hold");
}

fn a_rebuilt_built_in_engine_is_another_player() {
    let sandbox = Sandbox::new(&config(&[json!({ "engine": "builtin:random" }), engine("b", &[])], 2));
    let shell = |script: &str| sandbox.command("sh", "-c").args([script, CLI]).output().unwrap();
    assert!(shell(&format!("cp \"$0\" copy && ./copy {RUN}")).status.success());
    // Another program with the same engine in it, as the window is, may go on with the run.
    sandbox.succeed(RUN);

    let rebuilt = shell(&format!("echo >> copy && ./copy {RUN}"));
    let said = String::from_utf8_lossy(&rebuilt.stderr);
    assert!(
        !rebuilt.status.success() && said.contains("other engine files") && said.contains("/copy"),
        "{said}"
    );
    sandbox.refuse("results verify-provenance run", "does not hold");
}

fn an_engine_that_is_rebuilt_during_a_run_stops_it() {
    for (lifecycle, habits) in [("per_game", &[][..]), ("reuse", &[("gameover", "exit 3")])] {
        let sandbox = scripted(1_000_000);
        build(&sandbox, "a", habits);
        let mut runner = sandbox.spawn(&format!("{RUN} --tournament engine_lifecycle={lifecycle}"));
        sandbox.wait_for_games(2);

        build(&sandbox, "a", &[("go", "echo bestmove 5e5d; continue")]);

        assert_eq!(
            (runner.code(), sandbox.ending()),
            (Some(1), ["failed", "runtime-error"].map(String::from))
        );
        let reason = sandbox.json("run/completion_status.json")["stop_reason"].to_string();
        assert!(reason.contains("a/engine has changed"), "{reason}");
        assert!(sandbox.games().iter().all(|game| !game.is_forfeit()));
    }
}

fn a_changed_engine_begins_a_new_run_where_no_directory_is_named() {
    let sandbox = scripted(1_000_000);
    let words = "run tournament config.yaml";
    let played = |count: usize| {
        let runs = komadai::tournament::past_runs(&sandbox.home());
        let latest = komadai::tournament::open_run(&runs.first()?.folder).ok()?;
        (runs.len() == count && !latest.games.is_empty()).then_some(())
    };
    let first = sandbox.spawn(words);
    until(|| played(1));
    drop(first);

    sandbox.write("a/eval/nn.bin", "new");

    let _second = sandbox.spawn(words);
    until(|| played(2));
}

fn so_is_what_a_wrapper_the_environment_or_an_oddly_named_option_names() {
    let mut wrapped = entry("a");
    wrapped["environment"] = json!({ "MODEL": "model.dat", "LOG_FILE": "engine.log" });
    wrapped["options"] = json!({ "CatalogFile": "catalog.dat" });
    let sandbox = scripted(2);
    sandbox.write("config.yaml", config(&[wrapped, entry("b")], 2).to_string());
    build(&sandbox, "a/real", &[("usi", "echo 'option name CatalogFile type string default none'")]);
    sandbox.write("a/engine", "#!/bin/sh\nexec \"$(dirname \"$0\")/real/engine\" 2>> engine.log\n");
    for file in ["a/model.dat", "a/catalog.dat", "a/engine.log"] {
        sandbox.write(file, "one");
    }
    sandbox.succeed(RUN);

    for file in ["a/real/engine", "a/model.dat", "a/catalog.dat"] {
        let before = sandbox.read(file);
        sandbox.write(file, format!("{before}\n"));
        sandbox.refuse(RUN, file);
        sandbox.write(file, before);
    }
    sandbox.succeed(RUN);
}

fn an_option_that_a_file_would_undo_is_refused() {
    let mut tuned = entry("a");
    tuned["options"] = json!({ "Weights": "mine.dat" });
    let sandbox = scripted(2);
    sandbox.write("config.yaml", config(&[tuned, entry("b")], 2).to_string());
    sandbox.write("a/eval/eval_options.txt", "Weights theirs.dat\n");

    sandbox.refuse(RUN, "eval_options.txt sets Weights to theirs.dat");

    sandbox.write("a/eval/eval_options.txt", "Weights mine.dat\n");
    sandbox.succeed(RUN);
}

fn games_on_the_command_line_beat_either_key_of_a_test() {
    let sandbox = scripted(100);
    sandbox.succeed("run sprt config.yaml --run-dir run --games 2");
    assert_eq!(sandbox.games().len(), 2);
}
