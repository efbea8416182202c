//! The doctor, on the built-in engine and on each misbehaviour of our own.

use serde_json::{Value, json};

use crate::rig::*;

crate::trials![
    the_built_in_engine_passes_clean,
    faults_of_manner_are_warned_of,
    doubled_stale_and_illegal_output_fails,
    a_late_duplicate_is_told_from_an_illegal_move,
    crashes_and_hangs_fail_and_do_not_end_the_rest,
    an_engine_that_cannot_be_stopped_fails,
    announced_extensions_are_tried,
    a_stored_dialect_lets_a_quirky_engine_play,
];

fn examine(quirks: &[&str]) -> Value {
    let cli = Cli::new();
    cli.register("mock", quirks);
    cli.doctor("mock")
}

#[track_caller]
fn assert_named(quirks: &[&str], expected: &[(&str, &str)], words: &[&str]) {
    let report = examine(quirks);
    assert_findings(&report, expected);
    assert_mentions(&report.to_string(), words);
}

fn the_built_in_engine_passes_clean() {
    let report = Cli::new().doctor("builtin");
    let others: Vec<_> =
        report["checks"].as_array().unwrap().iter().filter(|check| check["result"] != "pass").collect();
    assert!(others.is_empty(), "{others:#?}");
}

fn faults_of_manner_are_warned_of() {
    let warned = |names: &[&'static str]| names.iter().map(|&name| (name, "warn")).collect::<Vec<_>>();
    assert_named(
        &["plain", "hasty", "immortal"],
        &warned(&["handshake", "output", "stop", "ponder", "quit", "end_of_input"]),
        &["id name"],
    );
    assert_named(
        &["old-windows", "slow-usiok=3100", "burst=3000"],
        &warned(&["handshake", "output"]),
        &["Shift_JIS", "slow to send", "floods"],
    );
    assert_named(
        &["needs-kings", "chatter=3000"],
        &warned(&["no_king", "output", "options"]),
        &["stderr", "Clear Hash"],
    );
    assert_named(&["flood=25000"], &warned(&["output"]), &["floods"]);
}

fn doubled_stale_and_illegal_output_fails() {
    let failed = ["double_bestmove", "stale_info", "legal_lines", "stop_in_idle"].map(|name| (name, "fail"));
    assert_named(&["double", "stale", "bad-line", "idle-stop"], &failed, &["5e5d", "previous position"]);
}

fn a_late_duplicate_is_told_from_an_illegal_move() {
    assert_named(&["late-double"], &[("double_bestmove", "fail")], &[]);
    assert_named(
        &["script=1a1i"],
        &[("legal_moves", "fail"), ("double_bestmove", "pass"), ("mated", "fail")],
        &["1a1i"],
    );
}

fn crashes_and_hangs_fail_and_do_not_end_the_rest() {
    assert_named(&["dies-loading"], &[("isready", "fail"), ("byoyomi", "skip")], &["nn.bin"]);
    assert_named(
        &["crash-at=13"],
        &[("clocks", "fail"), ("mated", "pass"), ("quit", "pass")],
        &["assertion failed"],
    );
    assert_named(&["hang-at=0"], &[("movetime", "fail"), ("legal_moves", "skip")], &["no answer"]);
    assert_eq!(examine(&["crash-at=0"])["quirks"], json!([]));
}

fn an_engine_that_cannot_be_stopped_fails() {
    assert_named(&["deaf"], &[("stop", "fail"), ("byoyomi", "pass")], &[]);
    assert_named(
        &["think=1700"],
        &[("byoyomi", "fail"), ("movetime", "warn"), ("stop", "pass")],
        &["still thinking"],
    );
}

fn announced_extensions_are_tried() {
    let expected = [
        ("id", "warn"),
        ("book", "fail"),
        ("legalmoves", "fail"),
        ("gogui-analyze_commands", "fail"),
        ("freeponder", "skip"),
    ];
    assert_named(
        &["extensions=id,book,legalmoves,gogui-analyze_commands"],
        &expected,
        &["another id", "5e5d", "Short board"],
    );
}

fn a_stored_dialect_lets_a_quirky_engine_play() {
    let cli = Cli::new();
    cli.register("quirky", &["aborts-on=binc,movetime,ponder", "swapped"]);
    let play = "play --black quirky --white builtin:1 --max-plies 4 --ponder --time-ms 9000 --increment-ms 1000 --log log";
    assert_eq!(cli.json(play)["reason"], "engine_failure");

    let report = cli.doctor("quirky --save");

    assert_eq!(report["quirks"], json!(["no_increment", "no_movetime", "no_ponder", "swapped_clocks"]));
    assert_eq!(cli.json(play)["reason"], "max_plies");
    assert_findings(&cli.doctor("quirky"), &[("increment", "warn")]);
}
