//! Every crash and anomaly is counted by engine, and an invalid game is played again.

use komadai::tournament::Incident;
use serde_json::{Value, json};

use crate::dashboard::Site;
use crate::sandbox::{RUN, Sandbox, config, engine, until};
use crate::scripted::{build, entry};

crate::trials![
    a_crash_between_games_is_counted_with_its_stderr_and_transcript,
    a_crash_at_gameover_is_not_blamed_on_loading,
    a_hang_between_games_is_counted_as_one_and_names_the_runs_own_setting,
    every_crash_of_a_councils_member_is_counted,
    doubled_answers_and_error_lines_are_counted_by_engine,
    an_error_before_usiok_and_an_answer_after_gameover_are_counted,
    an_engine_that_lacked_its_evaluation_plays_its_games_once_it_is_mended,
    a_game_that_a_stall_spoiled_is_played_again_in_the_same_run,
];

/// The engine, the kind and the count of each.
fn incidents(sandbox: &Sandbox) -> Value {
    let all = sandbox.ask("results summary run")["incidents"].take();
    all.as_array().unwrap().iter().map(|one| json!([one["engine"], one["kind"], one["count"]])).collect()
}

fn a_crash_between_games_is_counted_with_its_stderr_and_transcript() {
    let crash = "{ echo 'double free' >&2; exit 3; }";
    let second_time = format!("[ -n \"$played\" ] && {crash}");
    for (habits, lifecycle, crashes) in [
        (&[("gameover", "played=1"), ("isready", &*second_time)][..], "reuse", 5),
        (&[("gameover", crash)], "reuse", 6),
        (&[("gameover", crash)], "per_game", 6),
    ] {
        let sandbox = Sandbox::new(&config(&[entry("frail"), entry("sound")], 6));
        build(&sandbox, "frail", habits);
        build(&sandbox, "sound", &[]);

        let [table, _] = sandbox.succeed(&format!("{RUN} --tournament engine_lifecycle={lifecycle}"));

        assert_eq!(sandbox.ending(), ["with-anomalies", "schedule-complete"]);
        assert_eq!((incidents(&sandbox), sandbox.games().len()), (json!([["frail", "crash", crashes]]), 6));
        assert!(
            table.contains(&format!("frail: a crash ×{crashes}")) && table.contains("double free"),
            "{table}"
        );
        let failures = sandbox.ask("results summary run")["failures"].take();
        assert_eq!(failures.as_array().unwrap().len(), crashes);
        for failure in failures.as_array().unwrap() {
            let transcript = sandbox.read(&format!("run/{}", failure["log_artifact_path"].as_str().unwrap()));
            assert!(
                transcript.contains("> gameover") && transcript.contains("! double free"),
                "{transcript}"
            );
        }
    }
}

fn a_crash_at_gameover_is_not_blamed_on_loading() {
    let sandbox = Sandbox::new(&config(&[entry("frail"), entry("sound")], 2));
    build(&sandbox, "frail", &[("gameover", "exit 3")]);
    build(&sandbox, "sound", &[]);

    let [table, _] = sandbox.succeed(RUN);

    assert!(table.contains("frail stopped between games") && !table.contains("EvalDir"), "{table}");
}

fn a_hang_between_games_is_counted_as_one_and_names_the_runs_own_setting() {
    let mut config = config(&[entry("stuck"), entry("sound")], 2);
    config["engines"][0]["handshake_timeout"] = json!(2);
    let sandbox = Sandbox::new(&config);
    build(&sandbox, "stuck", &[("gameover", "played=1"), ("isready", "[ -n \"$played\" ] && continue")]);
    build(&sandbox, "sound", &[]);

    let [table, _] = sandbox.succeed(RUN);

    assert_eq!(incidents(&sandbox), json!([["stuck", Incident::HANG, 1]]));
    assert!(table.contains("system.engine_handshake_timeout") && !table.contains("--wait-ms"), "{table}");
}

fn every_crash_of_a_councils_member_is_counted() {
    for command in ["go", "gameover"] {
        let sandbox = Sandbox::new(&config(&[json!({ "engine": "pair" }), entry("sound")], 6));
        build(&sandbox, "frail", &[(command, "{ echo crash >> engine.log; exit 3; }")]);
        build(&sandbox, "sound", &[]);
        // With the best score to find, the council waits for each member's answer or death.
        sandbox.succeed("engines council pair ./sound/engine ./frail/engine --vote score");

        sandbox.succeed(RUN);

        let crashes = sandbox.read("frail/engine.log").matches("crash").count();
        assert!(crashes > 1, "{command}");
        assert_eq!(incidents(&sandbox), json!([["pair", "crash", crashes]]), "{command}");
    }
}

fn an_error_before_usiok_and_an_answer_after_gameover_are_counted() {
    let sandbox = Sandbox::new(&config(&[entry("early"), entry("late")], 4));
    build(&sandbox, "early", &[("usi", "echo 'Error! no licence'")]);
    build(&sandbox, "late", &[("isready", "[ -n \"$played\" ] && echo bestmove resign"), ("go", "played=1")]);

    sandbox.succeed(RUN);

    let found = incidents(&sandbox);
    assert_eq!(found[0], json!(["early", "error_message", 1]));
    assert_eq!([&found[1][0], &found[1][1]], ["late", "duplicate_bestmove"]);
}

fn doubled_answers_and_error_lines_are_counted_by_engine() {
    let sandbox =
        Sandbox::new(&config(&[engine("twice", &["double"]), entry("loud"), engine("sound", &[])], 2));
    build(&sandbox, "loud", &[("go", "echo 'Error! : hash table is corrupt'")]);

    let [table, _] = sandbox.succeed(RUN);

    assert_eq!(sandbox.ending(), ["with-anomalies", "schedule-complete"]);
    // Three moves in each game against "sound", and one before "loud" resigns.
    assert_eq!(
        incidents(&sandbox),
        json!([["twice", "duplicate_bestmove", 7], ["loud", "error_message", 4]])
    );
    assert!(table.contains("hash table is corrupt") && !table.contains("anomaly-"), "{table}");
    let site = Site::open(&sandbox, "dashboard serve --run-dir run --port 0");
    assert_eq!(site.get("summary")["incidents"], sandbox.ask("results summary run")["incidents"]);
}

fn an_engine_that_lacked_its_evaluation_plays_its_games_once_it_is_mended() {
    for words in [RUN, "run tournament config.yaml"] {
        let sandbox = Sandbox::new(&config(&["a", "b", "blind"].map(entry), 10));
        build(&sandbox, "a", &[]);
        build(&sandbox, "b", &[]);
        build(&sandbox, "blind", &[("isready", "[ -e eval/nn.bin ] || exit 1")]);
        let first = sandbox.ask(words);
        assert_eq!(
            [&first["invalid_games"], &first["incidents"][0]["kind"]],
            [&json!(20), &json!("failed_start")]
        );

        sandbox.write("blind/eval/nn.bin", "found");
        let second = sandbox.ask(words);

        assert_eq!([&second["completed_games"], &second["invalid_games"]], [30, 0]);
        assert_eq!(
            (&second["run_dir"], &second["completion"]["status"]),
            (&first["run_dir"], &json!("clean"))
        );
        assert_eq!(
            komadai::tournament::verify_provenance(second["run_dir"].as_str().unwrap().as_ref()).unwrap()["ok"],
            true
        );
    }
}

/// The engine itself stops the runner, for less than a stall that the clocks would leave out, and over its deadline.
fn a_game_that_a_stall_spoiled_is_played_again_in_the_same_run() {
    let mut config = config(&[entry("a"), entry("b")], 8);
    config["engines"][0]["time_control"] = json!({ "byoyomi_ms": 1000, "expiry_margin_ms": 0 });
    let stall = "[ -e stalled ] || { touch stalled; sleep 0.9; kill -STOP $PPID; echo bestmove resign; \
        sleep 0.12; kill -CONT $PPID; continue; }";
    // On a busy machine the stall may grow long, or miss the deadline.
    let sandbox = until(|| {
        let sandbox = Sandbox::new(&config);
        build(&sandbox, "a", &[("go", stall)]);
        build(&sandbox, "b", &[]);
        sandbox.succeed(RUN);
        (sandbox.json("run/completion_status.json")["spoiled_games"] == 1).then_some(sandbox)
    });

    let run = sandbox.snapshot();
    assert_eq!((run.games.len(), run.invalid, run.crosstable[0][1].to_string()), (8, 0, "4-0-4".into()));
    assert_eq!(sandbox.ending(), ["clean", "schedule-complete"]);
}
