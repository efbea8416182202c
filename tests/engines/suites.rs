//! `suite`, with engines whose answers are scripted.

use std::fs;

use serde_json::{Value, json};

use crate::rig::*;

crate::trials![
    a_slip_in_the_first_line_or_in_an_option_is_pointed_out,
    each_engine_is_scored_on_the_positions_that_have_right_moves,
    a_crash_or_an_illegal_move_costs_only_its_own_position,
    an_engine_that_cannot_start_does_not_stop_the_others,
    mates_are_solved_by_go_mate_and_by_an_ordinary_search,
    records_and_problem_sets_are_suites_too,
    a_suite_as_a_spreadsheet_saves_it_reads_like_a_clean_one,
    a_bad_line_is_refused_with_its_place,
    a_process_is_kept_unless_restarts_are_asked_for,
];

const SUITE: &str = "startpos\t7g7f 2g2f\tFirst\nstartpos moves 7g7f\t3c3d\nstartpos moves 7g7f 3c3d\n";
const MATE: &str = "4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1";

fn with_suite(text: impl AsRef<[u8]>) -> Cli {
    let cli = Cli::new();
    fs::write(cli.path("suite.tsv"), text).unwrap();
    cli.register("right", &["script=2g2f,3c3d,2g2f"]);
    cli
}

/// What `pointer` leads to in each position.
fn each(report: &Value, pointer: &str) -> Value {
    let positions = report["positions"].as_array().unwrap();
    positions.iter().map(|position| position.pointer(pointer).cloned().unwrap_or_default()).collect()
}

fn each_engine_is_scored_on_the_positions_that_have_right_moves() {
    let cli = with_suite(SUITE);
    cli.register("half", &["script=1g1f,3c3d,1g1f"]);

    let report = cli.json("suite suite.tsv --engine right --engine half --engine half --depth 1 --copies 2");

    let tally = |index: usize| {
        json!(["name", "solved", "total", "searched"].map(|key| &report["engines"][index][key]))
    };
    assert_eq!(
        [tally(0), tally(1), tally(2)],
        [json!(["right", 2, 2, 3]), json!(["half", 1, 2, 3]), json!(["half (3)", 1, 2, 3])]
    );
    assert_eq!(each(&report, "/name"), json!(["First", "suite.tsv:2", "suite.tsv:3"]));
    assert_eq!(each(&report, "/results/1/solved"), json!([false, true, null]));
    assert!(report["positions"][0]["results"][0]["solved_at"]["time_ms"].is_u64());
    assert_mentions(
        &cli.run("suite suite.tsv --engine half --depth 1").stdout,
        &["1g1f", "half: 1 of 2 solved"],
    );
}

fn a_crash_or_an_illegal_move_costs_only_its_own_position() {
    let cli = with_suite("startpos moves 7g7f 3c3d\t2g2f\nstartpos moves 7g7f\t3c3d\nstartpos\t7g7f\n");
    cli.register("frail", &["crash-at=2", "script=7g7f,5e5d"]);

    let report = cli.json("suite suite.tsv --engine frail --depth 1 --keep-hash");

    assert_eq!(each(&report, "/results/0/solved"), json!([false, false, true]));
    assert_mentions(&each(&report, "/results/0/error").to_string(), &["exit code 3", "5e5d, is not legal"]);
    assert_eq!(report["engines"][0]["failed"], 2);
}

fn an_engine_that_cannot_start_does_not_stop_the_others() {
    let cli = with_suite(SUITE);
    cli.register("unready", &["dies-loading"]);

    let ran = cli.run("suite suite.tsv --engine unready --engine right --depth 1 --json");

    let report: Value = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!((ran.code, &report["engines"][1]["solved"]), (Some(1), &json!(2)));
    assert_mentions(&ran.stderr, &["failed to read nn.bin"]);
}

fn mates_are_solved_by_go_mate_and_by_an_ordinary_search() {
    let none = "4k4/9/9/9/9/9/9/9/9 b P2r2b4g4s4n4l17p 1";
    let cli = with_suite(format!("named\t{MATE}\n{none}\tmate\n{none}\tnomate\n"));

    let timed = cli.json("suite suite.tsv --engine builtin --movetime-ms 30000 --log timed.log");
    let counted = cli.json("suite suite.tsv --engine builtin --nodes 2000");

    assert_eq!(each(&timed, "/results/0/solved"), json!([true, false, true]));
    assert_mentions(&fs::read_to_string(cli.path("timed.log")).unwrap(), &[" mate 30000"]);
    assert_eq!(each(&counted, "/results/0/solved"), json!([true, false, false]));
    assert_eq!(
        (&timed["positions"][0]["name"], &timed["positions"][0]["right"]),
        (&json!("named"), &json!("mate"))
    );
}

fn records_and_problem_sets_are_suites_too() {
    let cli = with_suite("");
    let after = "lnsgkgsnl/1r5b1/ppppppppp/9/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL w - 1";
    fs::create_dir(cli.path("records")).unwrap();
    fs::write(cli.path("records/a.usi"), "position startpos moves 7g7f 3c3d").unwrap();
    fs::write(cli.path("records/b.usi"), format!("position sfen {after} moves 8c8d 2g2f")).unwrap();
    fs::write(cli.path("records/c.usi"), format!("position sfen {MATE} moves G*5b")).unwrap();
    let candidates = json!([{ "usi": "3c3d" }, { "usi": "1c1d" }, { "usi": "8c8d", "accepted": true }]);
    let problem = json!({ "sfen": after, "candidates": candidates, "actualMove": { "usi": "1c1d" } });
    let set = json!({ "format": "shogihome-next-move", "version": 1, "problems": [problem] });
    fs::write(cli.path("set.json"), set.to_string()).unwrap();

    let report = cli.json("suite records set.json --engine builtin --depth 1");

    assert_eq!(each(&report, "/right"), json!([null, null, ["8c8d"], "mate", ["3c3d", "8c8d"]]));
    assert_eq!(report["positions"][1]["name"], "a.usi, move 1");
}

fn a_suite_as_a_spreadsheet_saves_it_reads_like_a_clean_one() {
    let text = "次の一手\r\n\t\r\n局面\t正解\r\n\"STARTPOS\"\t\"▲７六歩, P-2f\"\t初手\r\n# a remark\r\n\r\n";
    let cli = with_suite(encoding_rs::SHIFT_JIS.encode(text).0);

    let report = cli.json("suite suite.tsv --engine right --depth 1");

    assert_eq!(
        (each(&report, "/name"), each(&report, "/right")),
        (json!(["初手"]), json!([["7g7f", "2g2f"]]))
    );
}

fn a_bad_line_is_refused_with_its_place() {
    for (text, complaint) in [
        ("startpos\t7g7f\nstartpos\t7g7e\n", "suite.tsv, line 2: 7g7e cannot be a right move"),
        ("startpos moves 7g7f 7g7f\t3c3d\n", "suite.tsv, line 1"),
        ("startpos\nnonsense\n", "suite.tsv, line 2"),
        ("# nothing\n", "suite.tsv has no position"),
    ] {
        let ran = with_suite(text).run("suite suite.tsv --engine right");
        assert_eq!((ran.code, &*ran.stdout), (Some(1), ""));
        assert_mentions(&ran.stderr, &[complaint]);
    }
}

fn a_process_is_kept_unless_restarts_are_asked_for() {
    let cli = with_suite(SUITE);
    for (flag, counts) in [("", [1, 3]), (" --restart", [3, 3]), (" --keep-hash", [1, 1])] {
        cli.json(&format!("suite suite.tsv --engine right --depth 1 --log suite.log{flag}"));

        let log = fs::read_to_string(cli.path("suite.log")).unwrap();
        assert_eq!(["< usiok", "> usinewgame"].map(|line| log.matches(line).count()), counts);
    }
}

fn a_slip_in_the_first_line_or_in_an_option_is_pointed_out() {
    let cli = Cli::new();
    fs::write(cli.path("slip.tsv"), "startpoz moves 7g7f\t3c3d\nstartpos\t7g7f\n").unwrap();
    fs::write(cli.path("sound.tsv"), "startpos\t7g7f\nstartpos\t2g2f\n").unwrap();

    assert_mentions(&cli.run("suite slip.tsv --engine builtin --nodes 9").stderr, &["line 1"]);
    for copies in [1, 2] {
        let ran = cli
            .run(&format!("suite sound.tsv --engine builtin --nodes 9 --option Treads=1 --copies {copies}"));
        assert_eq!(ran.stderr.matches("Treads").count(), 1, "{}", ran.stderr);
    }
}
