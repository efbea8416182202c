//! Debian's engines, which other people wrote.

use serde_json::{Value, json};

use crate::rig::*;

crate::trials![
    fairy_stockfish_plays_a_whole_game_with_pondering,
    gpsusi_plays_a_whole_game,
    fairy_stockfish_analyses_several_lines,
    gpsusi_aborting_on_a_limit_is_explained,
    installed_engines_are_discovered,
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
    let ran = Cli::new().run(&format!("analyse --engine {GPSUSI} --nodes 1000"));
    assert_eq!(ran.code, Some(1));
    assert_mentions(&ran.stderr, &["stopped while searching", "signal"]);
}

fn installed_engines_are_discovered() {
    assert_mentions(&Cli::new().run("engines discover").stdout, &["fairy-stockfish", "gpsusi"]);
}
