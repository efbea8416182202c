//! `play`, `analyse` and `engines`, as scripts use them.

use std::fs;

use serde_json::json;

use crate::rig::*;

crate::trials![
    play_prints_the_result_and_writes_the_record_and_log,
    play_asks_the_built_in_engine_for_an_opening,
    play_gives_each_side_its_own_limits,
    a_lost_game_succeeds_and_a_failed_start_does_not,
    wrong_usage_and_bad_input_have_their_own_exit_codes,
    analyse_gives_scores_for_the_side_to_move,
    analyse_keeps_to_the_moves_asked_for,
    a_hang_with_no_clock_ends_in_an_explanation,
    profiles_are_set_used_exported_and_imported,
    saved_options_that_no_longer_fit_are_listed_and_kept,
    settings_that_cannot_be_read_are_never_overwritten,
];

fn play_prints_the_result_and_writes_the_record_and_log() {
    let cli = Cli::new();
    cli.register("twice", &["double", "script=,3c3d,,resign"]);
    let played = cli.json(
        "play --black builtin:random --white twice --position startpos moves 7g7f --movetime-ms 30000 \
         --white-option Style=wild --out game.kif --log game.log",
    );
    assert_eq!(
        (&played["winner"], &played["reason"], &played["moves"][1]),
        (&json!("black"), &json!("resign"), &json!("3c3d"))
    );
    assert_eq!(
        played["anomalies"][0],
        json!({ "side": "white", "kind": "duplicate_bestmove", "line": "bestmove 3c3d" })
    );
    let record = read_record(&cli.path("game.kif"));
    assert_eq!(json!(record.position_at(record.end_of_main_line()).sfen()), played["final_sfen"]);
    let log = fs::read_to_string(cli.path("game.log")).unwrap();
    assert_mentions(
        &log,
        &["> setoption name Style value wild", "> go movetime 30000", "[duplicate_bestmove]", "> quit"],
    );
}

fn play_asks_the_built_in_engine_for_an_opening() {
    let cli = Cli::new();
    let played = cli.json(
        "play --black builtin:3 --black-opening 中飛車 --white builtin --white-opening third-file --nodes 9000 \
         --black-option Seed=1 --white-option Seed=1 --max-plies 16",
    );
    assert_mentions(&played["moves"].to_string(), &["2h5h", "8b3b"]);
}

fn play_gives_each_side_its_own_limits() {
    let cli = Cli::new();
    cli.register("mock", &[]);
    cli.json(
        "play --black mock --white mock --time-ms 60000 --increment-ms 1000 --white-time-ms 20000 \
         --white-increment-ms 300 --black-nodes 77 --max-plies 2 --log game.log",
    );
    let log = fs::read_to_string(cli.path("game.log")).unwrap();
    assert_mentions(&log, &["btime 60000 wtime 20000 binc 1000 winc 300 nodes 77"]);
    assert_eq!(log.matches("nodes 77").count(), 1);
}

fn a_lost_game_succeeds_and_a_failed_start_does_not() {
    let cli = Cli::new();
    cli.register("crashes", &["crash-at=0"]);
    cli.register("unready", &["dies-loading"]);
    let played = cli.json("play --black crashes --white builtin:random");
    assert_eq!((&played["winner"], &played["reason"]), (&json!("white"), &json!("engine_failure")));

    let ran = cli.run("play --black builtin:random --white unready --out game.kif");
    assert_eq!((ran.code, ran.stdout.as_str(), cli.path("game.kif").exists()), (Some(1), "", false));
    assert_mentions(&ran.stderr, &["unready", "isready", "exit code 3", "nn.bin"]);

    let ran = cli
        .run("play --black builtin:random --white builtin:random --max-plies 2 --out engines.ron/game.kif");
    assert_eq!((ran.code, saved_in(&cli.path("")).len()), (Some(1), 2));
}

fn wrong_usage_and_bad_input_have_their_own_exit_codes() {
    let cli = Cli::new();
    for (line, code, cause) in [
        ("play --black builtin", 2, "--white"),
        ("play --black builtin --white builtin --black-opening sicilian", 2, "yagura"),
        ("play --black builtin:random --white builtin --black-opening yagura", 1, "Komadai (Random)"),
        ("play --black builtin --white builtin --white-opening 銀多伝", 1, "Gote cannot play Silver Tandem"),
        ("analyse --engine builtin:13", 2, "builtin:13"),
        ("analyse --engine builtin:9", 1, "level 9 plays with a network"),
        ("analyse --engine builtin --depth 0", 2, "--depth"),
        ("analyse --engine builtin --option Threads", 2, "NAME=VALUE"),
        ("analyse --engine nobody", 1, "nobody"),
        ("analyse --engine builtin --position startpos moves 7g7e", 1, "cannot reach"),
        ("analyse --engine builtin --position 4k4/9/9/9/P8/P8/9/9/4K4 b -", 1, "two pawns"),
        ("analyse --engine builtin --only 7g7e", 1, "7g7e"),
        ("engines set nobody A=1", 1, "nobody"),
    ] {
        let ran = cli.run(line);
        assert_eq!((ran.code, ran.stdout.as_str()), (Some(code), ""), "{line}");
        assert_mentions(&ran.stderr, &[cause]);
    }
}

fn analyse_gives_scores_for_the_side_to_move() {
    let cli = Cli::new();
    cli.register("mock", &[]);
    let analysed = cli.json("analyse --engine mock --depth 1 --multipv 2 --position startpos moves 7g7f");
    let lines = analysed["lines"].as_array().unwrap();
    assert_eq!((lines.len(), &lines[0]["cp"], &lines[0]["bound"]), (2, &json!(1), &json!(null)));
    assert_eq!(analysed["bestmove"], lines[0]["pv"][0]);

    let mating = cli.json("analyse --engine builtin --depth 3 --position 4k4/9/9/9/9/9/4p4/9/4K4 w g");
    assert_eq!((&mating["bestmove"], &mating["lines"][0]["mate"]), (&json!("G*5h"), &json!(1)));
}

fn analyse_keeps_to_the_moves_asked_for() {
    let cli = Cli::new();
    let best =
        |more: &str| cli.json(&format!("analyse --engine builtin --depth 2 {more}"))["bestmove"].clone();
    assert_eq!(best("--only 1g1f --only 9g9f --ignore １六歩"), "9g9f");
    assert_eq!(best("--only 1g1f --ignore 1g1f"), "resign");

    cli.register("stubborn", &["script=7g7f"]);
    assert_mentions(
        &cli.run("analyse --engine stubborn --depth 1 --ignore 7g7f").stderr,
        &["ignores searchmoves"],
    );
}

fn a_hang_with_no_clock_ends_in_an_explanation() {
    let cli = Cli::new();
    cli.register("hangs", &["hang-at=0"]);
    let played = cli.json("play --black hangs --white builtin:random --depth 3 --wait-ms 3000");
    assert_eq!((&played["winner"], &played["reason"]), (&json!("white"), &json!("engine_failure")));
    assert_mentions(played["explanation"].as_str().unwrap(), &["did not answer \"stop\""]);
}

fn profiles_are_set_used_exported_and_imported() {
    let cli = Cli::new();
    assert_eq!(cli.json("engines add MOCK -- --mock-engine option=Threads")[0]["name"], "Mock");
    cli.json("engines set mock:deep threads=04 Style=wild");
    for refused in ["Threads=10", "Nonsense=1", "USI_Ponder=yes"] {
        assert_eq!(cli.run(&format!("engines set mock:deep Style=calm {refused}")).code, Some(1));
    }
    cli.json("engines export mock:deep deep.ron");
    cli.json("engines import deep.ron --into mock");
    cli.json("engines set mock:deep --reset Style");
    let profiles =
        json!({ "default": {}, "deep": { "Threads": "04" }, "deep 2": { "Style": "wild", "Threads": "04" } });
    assert_eq!(cli.json("engines list")[0]["profiles"], profiles);

    cli.json("analyse --engine mock:deep --depth 1 --log usi.log");
    assert_mentions(
        &fs::read_to_string(cli.path("usi.log")).unwrap(),
        &["> setoption name Threads value 04"],
    );
    assert_eq!(cli.json("engines remove mock"), json!([]));
}

fn saved_options_that_no_longer_fit_are_listed_and_kept() {
    let cli = Cli::new();
    cli.json("engines add MOCK --name e -- --mock-engine option=A");
    cli.json("engines set e A=2 Style=wild");
    assert_eq!(cli.run("engines add MOCK --name e -- --mock-engine option=B").code, Some(1));

    let swapped = cli.run("engines add MOCK --name e --replace -- --mock-engine option=B");
    assert_mentions(&swapped.stderr, &["A is gone", "B is new"]);
    assert_eq!(
        cli.json("engines set e B=3")[0]["profiles"]["default"],
        json!({ "A": "2", "B": "3", "Style": "wild" })
    );

    assert_mentions(&cli.run("analyse --engine e --depth 1 --log usi.log").stderr, &["no option named A"]);
    let log = fs::read_to_string(cli.path("usi.log")).unwrap();
    assert!(log.contains("name Style value wild") && !log.contains("name A value"));
}

fn settings_that_cannot_be_read_are_never_overwritten() {
    let cli = Cli::new();
    fs::write(cli.path("engines.ron"), "(version: 1, data: (engines: [oops").unwrap();
    fs::write(cli.path("usi_engine.json"), r#"{"engines": {"a": {"name": "A", "path": "a.exe"}}}"#).unwrap();
    for line in ["engines add MOCK -- --mock-engine", "engines import usi_engine.json", "engines list"] {
        let ran = cli.run(line);
        assert_eq!(ran.code, Some(1));
        assert_mentions(&ran.stderr, &["engines.ron", "left as it is"]);
    }
    assert_eq!(fs::read_to_string(cli.path("engines.ron")).unwrap(), "(version: 1, data: (engines: [oops");
    cli.json("play --black builtin:random --white builtin:random --max-plies 2");
}
