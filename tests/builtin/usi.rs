//! The engine over pipes.

use komadai::builtin::Style;
use komadai::shogi::History;

use crate::process::Engine;
use crate::{CROWDED, DECLARABLE, MATE_IN_THREE};

fn field<'a>(line: &'a str, name: &str) -> &'a str {
    line.split(' ').skip_while(|&word| word != name).nth(1).unwrap_or_else(|| panic!("no {name} in {line}"))
}

/// The last `count` lines before `bestmove`.
fn last_info(commands: &str, count: usize) -> Vec<String> {
    let mut engine = Engine::start("full");
    engine.send(commands);
    let mut lines = engine.until("bestmove");
    lines.pop();
    lines.split_off(lines.len() - count)
}

#[test]
fn every_declared_default_is_accepted() {
    let mut engine = Engine::start("3");
    engine.send("usi");
    let lines = engine.until("usiok");
    assert!(lines[0].starts_with("id name Komadai") && lines[0].ends_with("level 3"));
    let options: Vec<_> = lines.iter().filter(|line| line.starts_with("option")).collect();
    assert_eq!(options.len(), 12);
    for line in options {
        engine.send(format!("setoption name {} value {}", field(line, "name"), field(line, "default")));
    }
    engine.send("isready");
    assert_eq!(engine.until("readyok"), ["readyok"]);
}

#[test]
fn multipv_gives_distinct_legal_lines_best_first() {
    let lines = last_info(&format!("setoption name MultiPV value 4\nposition sfen {CROWDED}\ngo depth 3"), 4);
    for (rank, line) in (1..).zip(&lines) {
        assert_eq!((field(line, "multipv"), field(line, "depth")), (&*format!("{rank}"), "3"));
        format!("{CROWDED} moves {}", line.split_once(" pv ").unwrap().1).parse::<History>().unwrap();
    }
    assert!(lines.is_sorted_by_key(|line| -field(line, "cp").parse::<i32>().unwrap()));
    assert_eq!(lines.iter().map(|line| field(line, "pv")).collect::<std::collections::HashSet<_>>().len(), 4);
}

#[test]
fn mates_are_counted_in_plies_for_the_side_to_move() {
    let attacker = last_info(&format!("position sfen {MATE_IN_THREE}\ngo depth 7"), 1);
    assert_eq!((field(&attacker[0], "mate"), field(&attacker[0], "pv")), ("3", "1f5b+"));
    let defender = last_info(&format!("position sfen {MATE_IN_THREE} moves 1f5b+\ngo depth 5"), 1);
    assert_eq!(field(&defender[0], "mate"), "-2");
}

#[test]
fn the_first_limit_reached_ends_the_search() {
    assert_eq!(field(&last_info("go depth 60 nodes 1500 byoyomi 900000", 1)[0], "nodes"), "1500");
    assert_eq!(field(&last_info("go depth 2 nodes 99999999 movetime 900000", 1)[0], "depth"), "2");
    for clock in
        ["movetime 30", "btime 0 wtime 0 byoyomi 100", "btime 0 wtime 0 binc 100 winc 100", "btime -5"]
    {
        assert!(last_info(&format!("go depth 60 nodes 99999999999 {clock}"), 1)[0].contains(" pv "));
    }
}

#[test]
fn searchmoves_restricts_every_style() {
    for style in ["random", "minimax", "1", "full"] {
        let answer = Engine::start(style).answer("go searchmoves 1i1h 5e5d depth 2");
        assert_eq!(field(&answer, "bestmove"), "1i1h");
    }
}

#[test]
fn a_finished_search_keeps_its_answer_until_it_is_wanted() {
    let mut engine = Engine::start("1");
    for (go, end) in [
        ("go infinite", "stop"),
        ("go infinite", "gameover draw"),
        ("go ponder btime 0 wtime 0 byoyomi 100", "ponderhit"),
        ("go ponder btime 0 wtime 0 byoyomi 100", "stop"),
    ] {
        engine.send(go);
        assert!(engine.keeps_its_answer(), "{go}");
        engine.answer(end);
        engine.send("stop\nponderhit");
        assert!(engine.keeps_its_answer(), "a second answer after {end}");
    }
}

#[test]
fn the_clock_starts_at_ponderhit_which_may_bring_it() {
    let mut engine = Engine::start("full");
    engine.send("go ponder btime 0 wtime 0 byoyomi 20");
    assert!(engine.keeps_its_answer());
    engine.answer("ponderhit");
    engine.answer("go ponder depth 60\nponderhit btime 0 wtime 0 byoyomi 20");
}

#[test]
fn every_style_resigns_when_mated_and_declares_when_it_may() {
    let mut engine = Engine::start("full");
    for style in Style::all().filter(|style| !style.needs_network()) {
        engine.send(format!("setoption name Level value {style}"));
        assert_eq!(engine.answer("position sfen 4k4/4G4/4P4/9/9/9/9/9/4K4 w - 1\ngo"), "bestmove resign");
        assert_eq!(engine.answer(&format!("position sfen {DECLARABLE}\ngo")), "bestmove win");
    }
    for rule in ["CSARule24", "NoEnteringKing", "TryRule"] {
        let answer = engine.answer(&format!("setoption name EnteringKingRule value {rule}\ngo depth 1"));
        assert_ne!(answer, "bestmove win");
    }
}

#[test]
fn a_level_that_needs_a_network_does_not_play_without_one() {
    let mut engine = Engine::start("9");
    engine.send("isready");
    assert!(engine.until("info string")[0].contains("level 9 plays with a network"));
    assert_eq!(engine.close_input().code(), Some(1));
}

#[test]
fn the_move_limit_counts_from_the_sfens_move_number() {
    let search = |number| {
        let position = format!("position sfen 4k4/9/9/9/9/9/9/9/4K4 b G {number}");
        last_info(&format!("setoption name MaxMovesToDraw value 100\n{position}\ngo depth 2"), 1).remove(0)
    };
    assert_eq!(field(&search(100), "cp"), "0");
    assert_ne!(field(&search(1), "cp"), "0");
}

#[test]
fn malformed_input_is_explained_and_survived() {
    let mut engine = Engine::start("full");
    for line in [
        &b"position sfen 9/9 b"[..],
        b"position",
        b"setoption",
        b"setoption name MultiPV value many",
        b"setoption name Level value 13",
        b"\xff\xfe\x00",
        b"position startpos moves 7g7f 7g7f",
    ] {
        engine.send(line);
        assert_eq!(engine.until("info string ").len(), 1);
    }
    assert_eq!(engine.answer("go depth 1"), "bestmove resign");
    let odd =
        "setoption name USI_Hash value -1\r\n\r\nposition startpos\r\ngo nodes 0 depth x movetime 1e99 binc";
    assert_ne!(engine.answer(odd), "bestmove resign");
    engine.send("go mate 1000");
    assert_eq!(engine.until("checkmate"), ["checkmate nomate"]);
}

#[test]
fn the_end_of_the_input_ends_a_search_and_the_process() {
    let mut engine = Engine::start("full");
    engine.send("go infinite");
    assert!(engine.close_input().success());
}
