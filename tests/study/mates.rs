//! The mate solver, and mate searches by any engine.

use std::collections::HashMap;

use komadai::search::legal_moves;
use komadai::search::mate::{self, Effort, MateResult};
use komadai::service::mate_result;
use komadai::shogi::{Move, Position, Role, Score};
use komadai::usi::{Answer, PvLine, Thinking};
use serde_json::json;

use crate::{cli, game, json, position, problems, usi};

const THREE: &str = "3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p";
/// The rook's check can be blocked, to no purpose.
const FUTILE: &str = "7lk/7p1/9/7N1/9/9/9/9/7R1 b 4s3n17p";

fn solution(text: &str) -> String {
    match mate::solve(&game(text), Effort::FULL, &|| false) {
        MateResult::Mate { moves, shortest: true } => usi(&moves),
        other => format!("{other:?}"),
    }
}

/// Every check against every answer, by the rules alone. Lengths are in plies, and `most` bounds them.
#[derive(Default)]
struct Exhaustive(HashMap<(Position, i32), Option<i32>>);

impl Exhaustive {
    fn shortest(&mut self, position: &Position, most: i32) -> Option<i32> {
        let after = |mv| Some(position.after(mv)).filter(Position::in_check);
        let checks: Vec<_> = legal_moves(position).into_iter().filter_map(after).collect();
        (1..=most).step_by(2).find(|&plies| checks.iter().any(|next| self.longest(next, plies - 1).is_some()))
    }

    fn longest(&mut self, position: &Position, most: i32) -> Option<i32> {
        if let Some(&known) = self.0.get(&(*position, most)) {
            return known;
        }
        let longest = self.longest_real_defence(position, most);
        *self.0.entry((*position, most)).or_insert(longest)
    }

    fn longest_real_defence(&mut self, position: &Position, most: i32) -> Option<i32> {
        let mut defences = Vec::new();
        for mv in position.legal_moves() {
            let plies = self.shortest(&position.after(mv), most - 1).map(|plies| plies + 1);
            if plies.is_none() && !self.is_futile(position, mv, most) {
                return None;
            }
            defences.push((mv, plies));
        }
        // An interposition is judged beside the defences that are real in any case, and then the shorter ones.
        defences.sort_by_key(|&(mv, plies)| (interposes(position, mv), plies.unwrap_or(i32::MAX)));
        let mut length = 0;
        for (mv, plies) in defences {
            if !self.is_futile(position, mv, length) {
                length = length.max(plies?);
            }
        }
        Some(length)
    }

    fn is_futile(&mut self, position: &Position, mv: Move, plies: i32) -> bool {
        let defender = position.turn();
        let role = position.mover(mv).unwrap().role;
        let (from, _) = position.attackers(position.king(defender).unwrap(), !defender).next().unwrap();
        let captures = [true, false].map(|promote| Move::Board { from, to: mv.to(), promote });
        let mut taken = captures.into_iter().filter_map(|capture| position.after(mv).checked(capture).ok());
        interposes(position, mv)
            && position.king(!defender).is_none()
            && taken.any(|mut next| {
                next.add_to_hand(!defender, role, -1);
                next.add_to_hand(defender, role, 1);
                next.in_check() && self.longest(&next, plies).is_some()
            })
    }
}

fn interposes(position: &Position, mv: Move) -> bool {
    position.mover(mv).unwrap().role != Role::King && position.piece_at(mv.to()).is_none()
}

fn agree_with_an_exhaustive_search(count: u64, plies: i32, nodes: u64) {
    let mut kinds = [0; 3];
    for start in (0..count).map(problems::random) {
        let least = Exhaustive::default().shortest(&start, plies);
        match mate::solve_position(&start, Effort { megabytes: 1, nodes, further_nodes: nodes }, &|| false) {
            MateResult::Mate { moves, shortest } => {
                let end = moves.iter().fold(start, |position, &mv| position.checked(mv).unwrap());
                let is_game = start.king(start.turn()).is_some();
                let is_mate = if is_game { end.is_mated() } else { end.is_mated_in_effect() };
                assert!(start.checks_throughout(&moves) && is_mate, "{start:?} {moves:?}");
                let length = Some(moves.len() as i32).filter(|&length| length <= plies);
                assert!(!shortest || length == least, "{start:?} {moves:?} {least:?}");
                kinds[usize::from(shortest && least.is_some())] += 1;
            }
            result => {
                assert_eq!(least, None, "{start:?}");
                kinds[2] += u64::from(result == MateResult::NoMate);
            }
        }
    }
    println!("{} longer mates, {} of the same length, {} with none", kinds[0], kinds[1], kinds[2]);
    assert!(kinds[1] > count / 20 && kinds[2] > count / 10, "{kinds:?}");
}

#[test]
fn random_problems_agree_with_an_exhaustive_search() {
    agree_with_an_exhaustive_search(100, 3, 1000);
}

#[test]
#[ignore = "needs scripts/test-deep"]
fn many_random_problems_agree_with_a_deep_exhaustive_search() {
    agree_with_an_exhaustive_search(2000, 7, 100_000);
}

#[test]
fn a_pawn_may_be_pushed_to_mate_but_not_dropped() {
    assert_eq!(solution("7nk/9/7G1/9/9/9/9/9/9 b P"), "NoMate");
    assert_eq!(solution("7nk/9/8P/8L/9/9/9/9/9 b -"), "1c1b+");
}

#[test]
fn a_short_mate_is_found_among_many_promising_checks() {
    let start = position("7b1/4+l2k1/4g+R3/9/9/9/9/9/9 b G2Lrb2g4s4nl18p");
    assert!(mate::status(&start, &|| false).mate.is_some_and(|line| line.len() <= 5));
}

#[test]
fn a_joke_problem_with_doubled_and_dead_pawns_is_solved() {
    let start = Position::from_sfen("7pk/7p1/8P/9/9/9/9/9/7p1 b G").unwrap();
    let moves = mate::solve_position(&start, Effort::FULL, &|| false).into_moves();
    assert_eq!(moves.as_deref().map(usi), Some("G*1b".into()));
}

#[test]
fn perpetual_check_is_no_mate() {
    assert_eq!(solution("8k/9/9/9/9/9/9/9/R8 b -"), "NoMate");
}

#[test]
fn no_mate_goes_through_a_fourth_occurrence() {
    // The only mate begins with the check that Black has been repeating.
    let after = |rounds| {
        format!("8k/5G1p1/9/9/9/9/9/9/K7R w N moves {}1a2a 1i2i 2a1a", "1a2a 1i2i 2a1a 2i1i ".repeat(rounds))
    };
    assert!(solution(&after(1)).starts_with("2i1i"));
    assert_eq!(solution(&after(2)), "NoMate");
}

#[test]
fn a_futile_interposition_is_left_out() {
    assert_eq!(solution(FUTILE), "2i1i");
    assert!(!position(FUTILE).after("2i1i".parse().unwrap()).is_mated());
}

#[test]
fn in_a_game_every_interposition_is_played_out() {
    let start = position(&FUTILE.replace("/7R1 b", "/K6R1 b"));

    let moves = mate::solve_position(&start, Effort::FULL, &|| false).into_moves().unwrap();

    assert!(
        moves.len() > 1 && moves.iter().fold(start, |position, &mv| position.after(mv)).is_mated(),
        "{moves:?}"
    );
    let ended_early = mate_result("Sample", &Answer::Mate(moves[..1].to_vec()), &Thinking::new(start));
    assert_eq!(ended_early.unwrap().into_moves().map(|line| line.len()), Some(moves.len()));
}

#[test]
fn second_solutions_are_told_from_minor_duals() {
    let seconds = |text: &str| {
        let line = mate::solve(&game(text), Effort::FULL, &|| false).into_moves().unwrap();
        let seconds = mate::second_solutions(&position(text), &line, &|| false);
        assert!(seconds.complete);
        seconds.found.into_iter().filter(|second| !second.minor).map(|second| second.ply).collect::<Vec<_>>()
    };
    assert_eq!(seconds(THREE), [0; 0]);
    assert_eq!(seconds(&THREE.replace("S2rb4g", "GS2rb3g")).first(), Some(&0));
    assert_eq!(seconds("4k4/9/4P4/9/9/9/9/9/9 b RGSr2b3g3s4n4l17p 1").first(), Some(&0));
}

#[test]
fn a_mate_and_a_threat_of_mate_are_seen() {
    let status = |text: &str| {
        let status = mate::status(&position(text), &|| false);
        [status.mate, status.threat].map(|line| line.as_deref().map(usi))
    };
    assert_eq!(status("startpos"), [None, None]);
    assert_eq!(status("4k4/9/4P4/9/9/9/9/9/4K4 b G"), [Some("G*5b".into()), None]);
    assert_eq!(status("4k4/9/4P4/9/9/9/9/9/4K4 w G"), [None, Some("G*5b".into())]);
    assert_eq!(status("4k4/9/4P4/9/8B/9/9/9/4K4 w G"), [None, None], "a side in check cannot pass");
}

#[test]
fn the_command_answers_alike_by_itself_and_through_go_mate() {
    let folder = tempfile::tempdir().unwrap();
    for engine in [&[][..], &["--engine", "builtin"]] {
        let mate = |position| json(folder.path(), &[&["mate", "--position", position], engine].concat());
        assert_eq!(mate(THREE)["moves"].as_array().unwrap().len(), 3);
        assert_eq!(mate(FUTILE)["moves"].as_array().unwrap().len(), 1);
        assert_eq!((&mate("startpos")["result"], &mate("startpos")["moves"]), (&json!("nomate"), &json!([])));
        let endless =
            ["mate", "--movetime-ms", "30", "--position", "4k4/9/9/9/9/9/9/9/9 b B4G2S9P2rb2s4n4l9p"];
        assert_eq!(json(folder.path(), &[&endless, engine].concat())["result"], "timeout");
    }
    assert_eq!(
        cli(folder.path(), &["mate", "--position", "4k4/4R4/9/9/9/9/9/9/9 b -"]).status.code(),
        Some(1)
    );
}

#[test]
fn giving_up_is_not_taken_for_no_mate() {
    let result = |answer| mate_result("Sample", &answer, &Thinking::new(position(THREE)));
    assert_eq!(result(Answer::NoMate), Ok(MateResult::NoMate));
    assert_eq!(result(Answer::MateUnknown), Ok(MateResult::Unknown));
    assert_eq!(result(Answer::Move { mv: "S*5b".parse().unwrap(), ponder: None }), Ok(MateResult::Unknown));
    assert!(result(Answer::MateUnsupported).unwrap_err().starts_with("Sample cannot search for mates"));
}

#[test]
fn a_playing_engines_line_is_finished_if_it_stops_short_of_the_mate() {
    let start = position(THREE);
    let moves = game(&format!("{THREE} moves 1f5b+ 6a5b")).moves().to_vec();
    let answer = Answer::Move { mv: moves[0], ponder: None };
    let score = Some(Score::Mate { winner: start.turn(), plies: Some(3) });
    let (depth, seldepth, nodes, note, bound) = Default::default();
    let lines = vec![PvLine { rank: 1, score, bound, depth, seldepth, nodes, moves, note }];
    let result = mate_result("Sample", &answer, &Thinking { lines, ..Thinking::new(start) });
    assert_eq!(usi(&result.unwrap().into_moves().unwrap()), "1f5b+ 6a5b S*6b");
}

#[test]
fn the_first_mate_that_turns_up_is_a_real_one() {
    let mut mates = 0;
    for start in (0..300).map(problems::random) {
        let [any, shortest] = [0, 5000].map(|further_nodes| {
            mate::solve_position(&start, Effort { further_nodes, ..Effort::GLANCE }, &|| false).into_moves()
        });
        assert_eq!(any.is_some(), shortest.is_some(), "{}", start.sfen());
        let Some(moves) = any else { continue };
        let end = moves.iter().fold(start, |position, &mv| position.checked(mv).unwrap());
        assert!(start.checks_throughout(&moves), "{}", start.sfen());
        assert!(end.legal_moves().all(|mv| interposes(&end, mv)), "{}", start.sfen());
        mates += 1;
    }
    assert!(mates > 20, "{mates}");

    let folder = tempfile::tempdir().unwrap();
    assert_eq!(json(folder.path(), &["mate", "--any", "--position", THREE])["result"], "mate");
}
