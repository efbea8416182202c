//! The games of different players are never pooled.

use komadai::tournament::verify_provenance;
use serde_json::json;

use crate::scripted::{build, entry};
use crate::venue::{CLI, RUN, Venue, config, engine, until};

crate::trials![
    a_file_that_is_read_by_default_is_part_of_the_player,
    each_setting_that_can_change_play_is_named_when_it_changes,
    a_councils_members_and_their_files_are_part_of_it,
    a_rebuilt_built_in_engine_is_another_player,
    an_engine_that_is_rebuilt_during_a_run_stops_it,
    a_changed_engine_begins_a_new_run_where_no_directory_is_named,
];

fn scripted(games: u32) -> Venue {
    let venue = Venue::new(&config(&[entry("a"), entry("b")], games));
    for name in ["a", "b"] {
        build(&venue, name, &[]);
    }
    venue
}

fn stop_after_a_game(venue: &Venue) {
    let mut runner = venue.spawn(RUN);
    venue.wait_for_games(1);
    runner.signal("TERM");
    assert_eq!(runner.code(), Some(1));
}

fn a_file_that_is_read_by_default_is_part_of_the_player() {
    let venue = scripted(1_000_000);
    let files = ["a/eval/nn.bin", "a/tables.dat", "a/engine_options.txt"];
    for file in files {
        venue.write(file, "one");
    }
    stop_after_a_game(&venue);
    let played = venue.games().len();

    for file in files {
        venue.write(file, "two");
        venue.refuse(RUN, file);
        let report = verify_provenance(&venue.path("run")).unwrap();
        assert!(report["ok"] == false && report["failures"][0]["path"].as_str().unwrap().ends_with(file));
        venue.write(file, "one");
    }
    assert_eq!(venue.games().len(), played);

    // The engine's log has grown, and the other files are new but the same.
    assert_eq!(venue.ask("results verify-provenance run")["ok"], true);
    let _runner = venue.spawn(RUN);
    venue.wait_for_games(played + 1);
}

fn each_setting_that_can_change_play_is_named_when_it_changes() {
    let venue = scripted(2);
    venue.succeed(RUN);
    for (key, value, named) in [
        ("environment", json!({ "SEED": "hunter2" }), "a: environment.SEED"),
        ("own_book", json!(true), "a: own_book"),
        ("working_directory", json!("b"), "a: working_directory"),
        ("engine_args", json!(["--fast"]), "a: engine_args"),
        ("options", json!({ "USI_Hash": 2 }), "a: options.USI_Hash"),
    ] {
        let mut changed = config(&[entry("a"), entry("b")], 2);
        changed["engines"][0][key] = value;
        venue.write("config.yaml", changed.to_string());
        venue.refuse(RUN, named);
        venue.succeed(&format!("{RUN}-{key}"));
    }
    assert!(!venue.read("run-environment/manifest.json").contains("hunter2"));
}

fn a_councils_members_and_their_files_are_part_of_it() {
    let venue = scripted(2);
    venue.write("config.yaml", config(&[json!({ "engine": "panel" }), entry("b")], 2).to_string());
    venue.succeed("engines council panel ./a/engine ./b/engine");
    venue.succeed(RUN);

    venue.succeed("engines council panel ./a/engine=2 ./b/engine");
    venue.refuse(RUN, "panel: council.members[0].weight");

    venue.succeed("engines council panel ./a/engine ./b/engine");
    venue.succeed(RUN);
    venue.write("a/eval/nn.bin", "new");
    venue.refuse(RUN, "a/eval/nn.bin");
    venue.refuse("results verify-provenance run", "does not hold");
}

fn a_rebuilt_built_in_engine_is_another_player() {
    let venue = Venue::new(&config(&[json!({ "engine": "builtin:random" }), engine("b", &[])], 2));
    let shell = |script: &str| venue.command("sh", "-c").args([script, CLI]).output().unwrap();
    assert!(shell(&format!("cp \"$0\" copy && ./copy {RUN}")).status.success());
    // Another program with the same engine in it, as the window is, may go on with the run.
    venue.succeed(RUN);

    let rebuilt = shell(&format!("echo >> copy && ./copy {RUN}"));
    let said = String::from_utf8_lossy(&rebuilt.stderr);
    assert!(
        !rebuilt.status.success() && said.contains("other engine files") && said.contains("/copy"),
        "{said}"
    );
    venue.refuse("results verify-provenance run", "does not hold");
}

fn an_engine_that_is_rebuilt_during_a_run_stops_it() {
    for (lifecycle, habits) in [("per_game", &[][..]), ("reuse", &[("gameover", "exit 3")])] {
        let venue = scripted(1_000_000);
        build(&venue, "a", habits);
        let mut runner = venue.spawn(&format!("{RUN} --tournament engine_lifecycle={lifecycle}"));
        venue.wait_for_games(2);

        build(&venue, "a", &[("go", "echo bestmove 5e5d; continue")]);

        assert_eq!((runner.code(), venue.ending()), (Some(1), ["failed", "runtime-error"].map(String::from)));
        let reason = venue.json("run/completion_status.json")["stop_reason"].to_string();
        assert!(reason.contains("a/engine has changed"), "{reason}");
        assert!(venue.games().iter().all(|game| !game.is_forfeit()));
    }
}

fn a_changed_engine_begins_a_new_run_where_no_directory_is_named() {
    let venue = scripted(1_000_000);
    let words = "run tournament config.yaml";
    let played = |count: usize| {
        let runs = komadai::tournament::past_runs(&venue.home());
        let latest = komadai::tournament::open_run(&runs.first()?.folder).ok()?;
        (runs.len() == count && !latest.games.is_empty()).then_some(())
    };
    let first = venue.spawn(words);
    until(|| played(1));
    drop(first);

    venue.write("a/eval/nn.bin", "new");

    let _second = venue.spawn(words);
    until(|| played(2));
}
