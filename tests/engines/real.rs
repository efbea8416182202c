//! Debian's engines, which other people wrote.

use std::time::Duration;

use komadai::config::{Launch, Program};
use komadai::game::Limits;
use komadai::service::SeatSetup;
use komadai::shogi::{ByColor, Color};
use serde_json::{Value, json};

use crate::rig::*;

crate::trials![
    fairy_stockfish_plays_a_whole_game_with_pondering,
    gpsusi_plays_a_whole_game,
    fairy_stockfish_analyses_several_lines,
    gpsusi_aborting_on_a_limit_is_explained,
    the_doctor_finds_the_quirks_that_are_known,
    installed_engines_are_discovered,
    gpsusi_plays_with_any_limit,
    fairy_stockfish_keeps_to_its_own_clock,
    sjaakii_has_its_quirks_named,
];

const FAIRY: &str = "/usr/games/fairy-stockfish";
const GPSUSI: &str = "/usr/games/gpsusi";

fn assert_won_on_the_board(played: &Value, winner: &str) {
    assert_eq!((&played["winner"], &played["anomalies"]), (&json!(winner), &json!([])), "{played}");
    assert!(played["reason"] == "mate" || played["reason"] == "resign", "{played}");
}

fn fairy_stockfish_plays_a_whole_game_with_pondering() {
    let line = format!("play --black builtin:1 --white {FAIRY} --nodes 20000 --white-option USI_Ponder=true");
    assert_won_on_the_board(&Cli::new().json(&line), "white");
}

fn gpsusi_plays_a_whole_game() {
    let line = format!("play --black {GPSUSI} --white builtin:1 --byoyomi-ms 400 --grace-ms 30000");
    assert_won_on_the_board(&Cli::new().json(&line), "black");
}

fn fairy_stockfish_analyses_several_lines() {
    let cli = Cli::new();
    let options = cli.json(&format!("engines add {FAIRY} --name fairy"))[0]["options"].to_string();
    assert_mentions(&options, &["\"Skill Level\"", "\"USI_Hash\""]);
    let analysed = cli.json("analyse --engine fairy --depth 6 --multipv 3 --ignore 7g7f");
    let lines = analysed["lines"].as_array().unwrap();
    assert!(
        lines.len() == 3 && lines.iter().all(|line| line["depth"] == 6 && line["pv"][0] != "7g7f"),
        "{analysed}"
    );

    let mated = cli.json("analyse --engine fairy --depth 6 --position 4k4/4G4/4P4/9/9/9/9/9/4K4 w -");
    assert_eq!((&mated["bestmove"], &mated["lines"][0]["mate"]), (&json!("resign"), &json!(0)));
}

fn gpsusi_aborting_on_a_limit_is_explained() {
    let cli = Cli::new();
    cli.json(&format!("engines add {GPSUSI} --name gps"));
    cli.json("engines quirks gps no_nodes=off");
    let ran = cli.run("analyse --engine gps --nodes 1000");
    assert_eq!(ran.code, Some(1));
    assert_mentions(&ran.stderr, &["stopped while searching", "signal"]);
}

fn installed_engines_are_discovered() {
    assert_mentions(&Cli::new().run("engines discover").stdout, &["fairy-stockfish", "gpsusi"]);
}

fn the_doctor_finds_the_quirks_that_are_known() {
    let cli = Cli::new();
    let report = cli.doctor(FAIRY);
    assert_eq!(report["quirks"], json!(["swapped_clocks"]));
    assert_findings(
        &report,
        &[("handshake", "warn"), ("options", "warn"), ("isready", "warn"), ("go_mate", "warn")],
    );

    let report = cli.doctor(GPSUSI);
    assert_eq!(
        report["quirks"],
        json!(["no_increment", "no_movetime", "no_nodes", "no_depth", "no_searchmoves", "no_ponder"])
    );
    assert_findings(
        &report,
        &[("increment", "warn"), ("go_mate", "pass"), ("mate_score", "warn"), ("end_of_input", "warn")],
    );
}

fn gpsusi_plays_with_any_limit() {
    let cli = Cli::new();
    for limits in [
        "--time-ms 2000 --increment-ms 300 --ponder",
        "--movetime-ms 300",
        "--depth 4",
        "--nodes 50000",
        "--grace-ms 500",
    ] {
        let played = cli.json(&format!("play --black {GPSUSI} --white builtin:3 --position startpos moves 9g9f 1c1d 5i5h 5a5b --max-plies 16 {limits}"));
        assert_eq!(played["reason"], "max_plies", "{limits}: {played}");
    }
    let analysed = cli.json(&format!("analyse --engine {GPSUSI} --movetime-ms 800"));
    assert_eq!(analysed["bestmove"].as_str().unwrap().len(), 4);
}

fn fairy_stockfish_keeps_to_its_own_clock() {
    let rig = Rig::new();
    let launch = Launch::from(Program::new(FAIRY));
    let mut setup = setup(SeatSetup::Engine(launch.into()), engine(&[]), 30);
    setup.limits = ByColor { black: 2, white: 3_600 }
        .map(|seconds| Limits { time: Some(Duration::from_secs(seconds)), ..Limits::default() });
    let _game = rig.service.play(setup);
    assert_ne!(rig.finish().1.winner, Some(Color::White));
}

fn sjaakii_has_its_quirks_named() {
    let report = Cli::new().doctor("/usr/games/sjaakii");
    assert_eq!(report["quirks"], json!(["no_byoyomi", "no_searchmoves", "one_clock", "at_drops"]));
    assert_findings(
        &report,
        &[
            ("handshake", "warn"),
            ("stop", "fail"),
            ("nodes", "fail"),
            ("mated", "fail"),
            ("mate_score", "warn"),
            ("go_mate", "skip"),
        ],
    );
}
