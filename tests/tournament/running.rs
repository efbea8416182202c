//! Runs in which nothing goes wrong.

use std::collections::HashSet;

use komadai::game::Reason;
use komadai::stats::{Decision, Sample, Scale, Sprt};
use komadai::tournament::{Form, open_game};
use serde_json::json;

use crate::mock;
use crate::sandbox::{RUN, Sandbox, config, engine, loser, pair, resigner};

crate::trials![
    a_round_robin_leaves_a_whole_run_directory,
    options_and_clocks_are_layered,
    an_option_that_does_not_fit_stops_the_run_before_any_game,
    engines_are_reused_or_started_for_each_game,
    an_opening_counts_towards_the_move_limit_and_keeps_its_metadata,
    scores_and_early_repetition_end_a_game,
    a_sweep_decides_an_sprt_and_later_games_stay_out,
    bounds_in_normalized_elo_make_another_test,
    an_own_book_is_warned_of,
    an_entrant_plays_from_its_book_by_its_rule,
    a_test_from_one_position_counts_two_games_and_stops_undecided,
    a_test_uses_openings_unless_told_not_to,
    builtin_and_registered_engines_play_too,
];

fn a_round_robin_leaves_a_whole_run_directory() {
    let mut config = config(&[loser("weak"), engine("a", &["think=2"]), engine("b", &[])], 2);
    config["tournament"]["num_parallel"] = 3.into();
    let sandbox = Sandbox::played(&config);
    assert_eq!(sandbox.ending(), ["clean", "schedule-complete"]);
    assert_eq!(
        (sandbox.count("run/records"), sandbox.count("run/transcripts"), sandbox.read("run/completed.flag")),
        (6, 0, String::new())
    );
    assert_eq!(sandbox.json("run/state.json")["completed_games_count"], 6);
    let run = sandbox.snapshot();
    let table: Vec<_> =
        run.standings.iter().map(|row| format!("{} {}", run.engines[row.engine], row.tally)).collect();
    assert_eq!(table, ["a 2-2-0", "b 2-2-0", "weak 0-0-4"]);
    assert_eq!(sandbox.query::<u32>("SELECT count(*) FROM game_move WHERE next_move = 516"), 6);
    assert_eq!(
        sandbox.query::<u32>(
            "SELECT count(*) FROM game_move WHERE wall_time_ms >= 0 AND engine_wall_time_ms >= wall_time_ms"
        ),
        14
    );

    assert_eq!(sandbox.query::<String>("SELECT move_source FROM game_move WHERE nodes > 0"), "search");

    let game = run.games.iter().find(|game| game.reason == Some(Reason::MaxPlies)).unwrap();
    let scores = || {
        let record = open_game(&sandbox.path("run"), &game.id).unwrap().record;
        record
            .walk()
            .map(|node| (record[node].step().clone(), record[node].notes().score()))
            .collect::<Vec<_>>()
    };
    let from_kif = scores();
    std::fs::remove_dir_all(sandbox.path("run/records")).unwrap();
    assert_eq!((scores(), from_kif.iter().filter(|(_, score)| score.is_some()).count()), (from_kif, 6));
}

fn options_and_clocks_are_layered() {
    let entry = json!({
        "engine_path": "engines/mock.yaml",
        "options_overlays": ["engines/first.yaml", "engines/second.yaml"],
        "options": { "USI_MultiPV|Nothing": 3, "USI_Ponder": "no" },
        "time_control": { "byoyomi_ms": null, "time_ms": 90_000, "increment_ms": 2000 },
    });
    let mut config = config(&[entry, engine("b", &[])], 1);
    config["logging"] = json!({ "usi_transcript": true });
    let sandbox = Sandbox::new(&config);
    let program = mock::program(&["option=MaxMovesToDraw"]);
    let options = json!({ "MultiPV": 2, "Style": "calm", "MaxMovesToDraw": 1, "USI_Hash": "${oc.env:KOMADAI_UNSET,7}" });
    let file = json!({ "engine_path": "$MOCK", "engine_args": program.args, "options": options, "go_options": { "depth": 9 } });
    sandbox.write("engines/mock.yaml", file.to_string());
    sandbox.write(".env", format!("MOCK='{}'", program.path.display()));
    sandbox.write("engines/first.yaml", "options: {Style: calm, MultiPV: 9}");
    sandbox.write("engines/second.yaml", "options: {style: wild}");
    sandbox.succeed(RUN);

    let sent = sandbox.transcript(0, "black");
    for line in [
        "MultiPV value 3",
        "Style value wild",
        "MaxMovesToDraw value 6",
        "USI_Hash value 7",
        "USI_Ponder value false",
        "# engine: mock",
        "gameover draw",
    ] {
        assert!(sent.contains(&format!("{line}\n")), "{line}: {sent}");
    }
    assert!(
        sent.contains("go btime 90000 wtime 0 binc 2000 winc 0 depth 9") && !sent.contains("info depth"),
        "{sent}"
    );
    assert!(
        sandbox.json("run/manifest.json")["engines"][0]["bytes_hash"]["engine_binary_sha256"].is_string()
    );
}

fn an_option_that_does_not_fit_stops_the_run_before_any_game() {
    let mut config = config(&["a", "b", "c"].map(|name| engine(name, &[])), 1);
    config["engines"][2]["options"] = json!({ "Stile": "wild" });
    let sandbox = Sandbox::new(&config);
    sandbox.refuse(RUN, "c: the engine has no option named Stile. Did you mean \"Style\"?");
    assert_eq!(sandbox.games(), []);

    config["engines"][2]["options"] = json!({ "Style": "odd" });
    config["engines"][2]["option_validation"] = "warn".into();
    sandbox.write("config.yaml", config.to_string());
    assert!(sandbox.succeed(RUN)[1].contains("sent all the same"));
}

fn engines_are_reused_or_started_for_each_game() {
    for (lifecycle, starts) in [("reuse", 2), ("per_game", 6)] {
        let sandbox = Sandbox::new(&pair(3));
        sandbox.succeed(&format!(
            "{RUN} --tournament engine_lifecycle={lifecycle} --logging usi_transcript=true"
        ));
        let all: String =
            (0..3).flat_map(|game| ["black", "white"].map(|side| sandbox.transcript(game, side))).collect();
        assert_eq!(
            [" usi\n", " usinewgame\n", " gameover "].map(|line| all.matches(line).count()),
            [starts, 6, 6]
        );
    }
}

fn an_opening_counts_towards_the_move_limit_and_keeps_its_metadata() {
    let sandbox = Sandbox::new(&pair(2));
    sandbox.write("lines.usi", "\nstartpos moves 7g7f 3c3d 2g2f\n");
    sandbox.succeed(&format!("{RUN} --rules.initial_positions type=file source=lines.usi preserve_line_metadata=true --logging usi_transcript=true"));
    let game = &sandbox.games()[0];
    assert_eq!((game.plies, game.opening.as_deref()), (3, Some("lines.usi:2")));
    assert!(sandbox.transcript(0, "white").contains(" w - 4\n"));
    assert_eq!(sandbox.query::<u32>("SELECT min(ply) FROM game_move"), 3);
    let moves =
        "SELECT metadata_attributes_json ->> '_arena_schedule' ->> 'opening_line_moves_usi' FROM game";
    assert_eq!(sandbox.query::<String>(moves), r#"["7g7f","3c3d","2g2f"]"#);
}

fn scores_and_early_repetition_end_a_game() {
    let script = format!("script={}", ["2h3h,8b7b,3h2h,7b8b"; 3].join(","));
    let mut shuffling = config(&[engine("a", &[&script]), engine("b", &[&script])], 1);
    shuffling["rules"]["adjudication"] = json!({});
    for (occurrences, plies) in [(json!(null), 12), (json!(2), 4)] {
        shuffling["rules"]["repetition_occurrences_to_draw"] = occurrences;
        let game = &Sandbox::played(&shuffling).games()[0];
        assert_eq!((game.reason, game.plies), (Some(Reason::Repetition), plies));
    }
    // Each mock thinks that it is winning, so neither's word ends the game.
    let mut boasting = pair(1);
    boasting["rules"]["adjudication"] =
        json!({ "max_plies": 8, "resign_threshold_cp": 1, "resign_move_count": 1 });
    assert_eq!(Sandbox::played(&boasting).games()[0].reason, Some(Reason::MaxPlies));

    let engines = ["builtin"; 2].map(|name| json!({ "engine": name }));
    let mut lopsided = config(&engines, 1);
    lopsided["rules"] = json!({
        "time_control": { "node_limit": 2000 },
        "initial_positions": { "type": "file", "source": "lines" },
        "adjudication": { "resign_threshold_cp": 500, "resign_move_count": 2, "resign_two_sided": false },
    });
    let sandbox = Sandbox::new(&lopsided);
    sandbox.write("lines", "2sgkgs2/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1");
    sandbox.succeed(RUN);
    assert_eq!((sandbox.games()[0].reason, sandbox.games()[0].plies), (Some(Reason::Adjudication), 5));
    assert_eq!(sandbox.query::<String>("SELECT game_result FROM game"), "BLACK_WIN");
}

fn a_sweep_decides_an_sprt_and_later_games_stay_out() {
    for (model, min_games) in [("trinomial", 0), ("pentanomial", 0), ("pentanomial", 60)] {
        let mut config = config(&[resigner("base"), engine("dev", &[])], 1000);
        config["tournament"]["num_parallel"] = 3.into();
        config["rules"]["adjudication"] = json!({});
        config["sprt"] = json!({ "tested_engine": "dev", "model": format!("gsprt-{model}-v1"), "elo1": 100, "min_games": min_games });
        let sandbox = Sandbox::played(&config);
        let (run, stored) = (sandbox.snapshot(), sandbox.json("run/state.json")["sprt_state"].clone());
        let test = run.sprt.unwrap();
        assert_eq!(sandbox.ending(), ["clean", "sprt-finished"]);
        assert_eq!(
            (test.decision, test.late_games, run.games.len() as u64),
            (Decision::AcceptH1, 2, test.tally.wins + 2)
        );
        let closed_at = match (model, min_games) {
            ("trinomial", _) => Sample::games(12, 0, 0),
            (_, least) => Sample::Pairs([0, 0, 0, 0, (least / 2).max(12)]),
        };
        assert_eq!(
            (test.sample, stored["llr"].as_f64().map(|llr| (llr - test.llr).abs() < 1e-9)),
            (closed_at, Some(true))
        );

        sandbox.succeed(RUN);
        assert_eq!(sandbox.games().len(), run.games.len());
    }
}

fn bounds_in_normalized_elo_make_another_test() {
    let mut config = config(&[engine("dev", &[]), resigner("base")], 8);
    config["rules"]["adjudication"] = json!({});
    config["sprt"] = json!({ "elo1": 10, "elo_scale": "normalized" });
    let sandbox = Sandbox::played(&config);

    let test = Sprt::new(0.0, 10.0, 0.05, 0.05, Scale::Normalized).unwrap();
    assert_eq!(sandbox.snapshot().sprt.unwrap().llr, test.llr(&Sample::games(8, 0, 0)));
    sandbox.refuse(&format!("{RUN} --sprt elo_scale=logistic"), "other SPRT settings");
}

fn an_own_book_is_warned_of() {
    let sandbox = Sandbox::new(&config(&[engine("a", &["option=BookFile"]), engine("b", &[])], 2));
    let [_, said] =
        sandbox.succeed(&format!("{RUN} --rules initial_positions.type=builtin adjudication.max_plies=40"));
    assert!(said.contains("a has its own book on") && !said.contains("b has its own"), "{said}");
}

fn a_test_from_one_position_counts_two_games_and_stops_undecided() {
    let mut config = config(&[engine("dev", &[]), loser("base")], 1000);
    config["rules"]["initial_positions"] = json!({ "type": "startpos" });
    config["sprt"] = json!({ "elo1": 100 });
    let sandbox = Sandbox::new(&config);

    let [table, said] = sandbox.succeed(RUN);

    let summary = sandbox.ask("results summary run");
    assert_eq!(sandbox.ending(), ["clean", "sprt-repeating"]);
    assert_eq!(
        [&summary["completed_games"], &summary["repeated_games"], &summary["sprt"]["wins"]],
        [22, 20, 2]
    );
    assert_eq!(
        (&summary["sprt"]["decision"], &summary["head_to_head"]["counts"]),
        (&json!("continue"), &json!([0, 0, 2]))
    );
    assert!(
        table.contains("22-0-0") && table.contains("Undecided") && said.contains("move for move"),
        "{table}{said}"
    );
    sandbox.succeed(RUN);
    assert_eq!(sandbox.games().len(), 22);
}

fn a_test_uses_openings_unless_told_not_to() {
    let sandbox = Sandbox::new(&pair(400));
    let starts = |words: &str| {
        let games =
            sandbox.ask(&format!("run {words} --dry-run --rules adjudication.max_plies=320"))["games"].take();
        games.as_array().unwrap().iter().map(|game| game["sfen"].to_string()).collect::<HashSet<_>>().len()
    };
    assert_eq!(starts("sprt config.yaml"), 200);
    assert_eq!(starts("sprt config.yaml --rules initial_positions.type=startpos"), 1);
    assert_eq!(starts("tournament config.yaml"), 1);
}

fn builtin_and_registered_engines_play_too() {
    let engines = ["builtin:random", "mock:wild"].map(|name| json!({ "engine_path": name }));
    let sandbox = Sandbox::new(&config(&engines, 1));
    let program = mock::program(&[]);
    let mut add = sandbox.command(crate::sandbox::CLI, "engines add --name mock");
    assert!(add.arg(program.path).arg("--").args(program.args).output().unwrap().status.success());
    sandbox.succeed("engines set mock:wild Style=wild");
    sandbox.succeed(&format!("{RUN} --logging usi_transcript=true"));
    assert_eq!(sandbox.snapshot().engines[1], "mock (wild)");
    assert!(sandbox.transcript(0, "white").contains("Style value wild"));
}

fn an_entrant_plays_from_its_book_by_its_rule() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("edge.db");
    let start = komadai::shogi::Position::start().sfen();
    std::fs::write(&book, format!("sfen {start} 1\n1g1f none 10 1 999999\n9g9f none 20 1 0\n")).unwrap();
    let mut config = config(&[engine("a", &[]), loser("b")], 2);
    config["rules"]["initial_positions"] = json!({ "type": "startpos" });
    for entry in config["engines"].as_array_mut().unwrap() {
        entry["book"] = json!(book);
        entry["book_choice"] = json!("best");
    }

    std::fs::write(folder.path().join("a.yaml"), config.to_string()).unwrap();
    Form::load(&folder.path().join("a.yaml")).unwrap().save(&folder.path().join("b.yaml")).unwrap();
    let kept = &Form::load(&folder.path().join("b.yaml")).unwrap().engines[1];
    assert_eq!((kept.book.as_ref(), kept.book_choice.id()), (Some(&book), "best"));

    let sandbox = Sandbox::played(&config);

    let records = komadai::files::list(&sandbox.path("run/records")).unwrap();
    assert_eq!(records.len(), 2);
    for path in records {
        assert!(komadai::files::read_text(&path).unwrap().contains("1 ９六歩(97)"));
    }
}
