//! Engines that crash, hang, foul or never get ready, and a runner that stalls.

use komadai::game::Reason;
use komadai::shogi::Color;
use komadai::tournament::GameResult;
use serde_json::json;

use crate::sandbox::{RUN, Sandbox, config, engine};

crate::trials![
    an_engine_that_crashes_or_fouls_loses_with_its_cause_and_plays_on,
    an_engine_that_hangs_loses_on_time_and_is_restarted,
    silence_with_no_clock_is_invalid_and_three_in_a_row_stop_the_run,
    an_overrun_is_forgiven_where_timeouts_are_allowed,
    an_engine_that_never_gets_ready_costs_only_its_own_games,
    a_run_with_no_valid_game_fails,
    games_that_never_began_are_played_once_the_engine_is_mended,
    a_stopped_runner_costs_no_engine_a_game,
];

fn an_engine_that_crashes_or_fouls_loses_with_its_cause_and_plays_on() {
    for (quirk, reason, result, cause) in [
        ("crash-at=2", Reason::EngineFailure, "WHITE_WIN_BY_FORFEIT", "assertion failed"),
        ("script=5e5d,5e5f", Reason::IllegalMove, "WHITE_WIN_BY_ILLEGAL_MOVE", "5e5"),
    ] {
        let sandbox = Sandbox::played(&config(&[engine("bad", &[quirk]), engine("good", &[])], 4));
        let run = sandbox.snapshot();
        assert_eq!(sandbox.ending(), ["with-anomalies", "schedule-complete"]);
        assert_eq!(run.crosstable[1][0].wins, 4);
        assert!(
            run.games.iter().all(|game| game.reason == Some(reason) && game.explanation().contains(cause))
        );
        assert_eq!(sandbox.query::<String>("SELECT game_result FROM game"), result);
        assert!(sandbox.transcript(2, "black").contains(cause));
        assert_eq!(sandbox.ask("results summary run")["failures"][3]["engine"], "bad");
    }
}

fn an_engine_that_hangs_loses_on_time_and_is_restarted() {
    let mut config = config(&[engine("hangs", &["hang-at=0"]), engine("good", &[])], 2);
    config["engines"][0]["time_control"] = json!({ "byoyomi_ms": 50, "expiry_margin_ms": 50 });
    let sandbox = Sandbox::played(&config);
    let results: Vec<_> = sandbox.games().iter().map(|game| (game.result, game.reason)).collect();
    assert_eq!(
        results,
        [Color::White, Color::Black].map(|winner| (GameResult::Won(winner), Some(Reason::Timeout)))
    );
    assert_eq!(
        sandbox.json("run/completion_status.json")["timeouts_by_origin"],
        json!({ "engine_deadline": 2 })
    );
    assert!(sandbox.transcript(1, "white").contains(" usi\n"));
}

fn silence_with_no_clock_is_invalid_and_three_in_a_row_stop_the_run() {
    let mut config = config(&[engine("hangs", &["hang-at=0"]), engine("good", &[])], 100);
    config["rules"]["time_control"] = json!({ "node_limit": 10 });
    // This limits the start too, and under Wine six engines take seconds to start at once.
    config["engines"][0]["handshake_timeout"] = if cfg!(windows) { 6 } else { 1 }.into();
    let sandbox = Sandbox::new(&config);
    sandbox.refuse(&format!("{RUN} --tournament num_parallel=3"), "too many timeouts");
    assert_eq!(sandbox.ending(), ["failed", "transport-timeout"]);
    assert!(
        sandbox.games().iter().all(|game| game.result == GameResult::Invalid) && sandbox.games().len() <= 5
    );
}

fn an_overrun_is_forgiven_where_timeouts_are_allowed() {
    let mut config = config(&[engine("slow", &["think=60"]), engine("good", &[])], 1);
    config["engines"][0]["time_control"] =
        json!({ "byoyomi_ms": 1, "expiry_margin_ms": 0, "should_allow_timeout": true });
    assert_eq!(Sandbox::played(&config).games()[0].reason, Some(Reason::MaxPlies));

    config["engines"][0]["time_control"]["max_wait_ms"] = 5.into();
    config["engines"][0]["engine_args"][1] = "think=60000".into();
    assert_eq!(Sandbox::played(&config).games()[0].result, GameResult::Drawn);
}

fn an_engine_that_never_gets_ready_costs_only_its_own_games() {
    for (quirk, phase) in [("dies-loading", "isready"), ("slow-usiok=600000", "engine_start")] {
        let mut config = config(&[engine("broken", &[quirk]), engine("a", &[]), engine("b", &[])], 4);
        config["engines"][0]["handshake_timeout"] = if phase == "isready" { 60.0 } else { 0.2 }.into();
        let sandbox = Sandbox::played(&config);
        assert_eq!(sandbox.ending(), ["with-anomalies", "schedule-complete"]);
        let run = sandbox.snapshot();
        assert_eq!((run.invalid, run.crosstable[1][2].draws, run.standings[2].tally.games()), (8, 4, 0));
        assert_eq!(sandbox.ask("results summary run")["failures_by_phase"], json!({ phase: 8 }));
    }
}

fn a_run_with_no_valid_game_fails() {
    for (games, reason, played) in [(2, "schedule-complete", 2), (1000, "incomplete", 3)] {
        let sandbox = Sandbox::new(&config(&[engine("a", &[]), engine("broken", &["dies-loading"])], games));
        sandbox.refuse(RUN, "failed to read nn.bin");
        assert_eq!((sandbox.ending(), sandbox.games().len()), (["failed", reason].map(String::from), played));
    }
}

fn games_that_never_began_are_played_once_the_engine_is_mended() {
    let mut config = config(&[engine("a", &[]), engine("b", &["tell=KOMADAI_NAME"])], 2);
    let sandbox = Sandbox::new(&config);
    sandbox.refuse(RUN, "b stopped");
    config["engines"][1]["environment"] = json!({ "KOMADAI_NAME": "mended" });
    sandbox.write("config.yaml", config.to_string());
    sandbox.succeed(RUN);
    assert_eq!(sandbox.ending(), ["clean", "schedule-complete"]);
    assert_eq!((sandbox.games().len(), sandbox.count("run/transcripts")), (2, 0));
    assert_eq!(sandbox.ask("results summary run")["failed_games"], 0);
}

fn a_stopped_runner_costs_no_engine_a_game() {
    #[cfg(unix)]
    {
        let mut config = config(&[engine("a", &["think=150"]), engine("b", &["think=150"])], 12);
        config["tournament"]["num_parallel"] = 4.into();
        config["rules"]["time_control"] = json!({ "byoyomi_ms": 1000 });
        let sandbox = Sandbox::new(&config);
        let mut runner = sandbox.spawn(RUN);
        sandbox.wait_for_games(1);
        runner.signal("STOP");
        std::thread::sleep(std::time::Duration::from_secs(3));
        runner.signal("CONT");
        assert_eq!(runner.code(), Some(0));

        let reasons: Vec<_> = sandbox.games().iter().map(|game| game.reason).collect();
        assert_eq!(reasons, [Some(Reason::MaxPlies); 12]);
        let status = sandbox.json("run/completion_status.json");
        assert!(status["error_games"] == 0 && status["watchdog"]["max_loop_lag_ms"].as_f64() > Some(2900.0));
        assert!(sandbox.query::<u32>("SELECT max(wall_time_ms) FROM game_move") < 1000);
    }
}
