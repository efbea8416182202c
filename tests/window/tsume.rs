//! Solving mating problems, and composing them in the position editor.

use std::fs;

use egui::{Key, Modifiers};
use komadai::gui::{Command, Opening};
use komadai::shogi::Move;
use komadai::tsume::{ProblemSet, Source};

use crate::screen::{Screen, home_with};

crate::trials![
    a_problem_file_hides_its_answer_takes_only_checks_and_refutes_a_wrong_one,
    hints_halve_the_points_and_the_answer_earns_none,
    progress_in_a_set_that_ships_is_kept,
    a_problem_opens_as_a_record_on_request_or_at_a_move,
    a_file_of_positions_is_solved_first_and_one_with_no_mate_says_so,
    the_editor_solves_mirrors_and_shifts,
];

const START: &str = "3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1";
const SOLUTION: &str = "1f5b+ 4a5b S*4b";

fn with_file(text: &str, ply: Option<u64>) -> Screen {
    let folder = home_with("");
    let path = folder.path().join("problem.sfen");
    fs::write(&path, text).unwrap();
    let mut screen = Screen::open(folder, Opening { files: vec![path], ply, ..Opening::default() });
    screen.settle();
    screen
}

fn with_problem() -> Screen {
    with_file(&format!("sfen {START} moves {SOLUTION}"), None)
}

fn solve(screen: &mut Screen) {
    screen.click(&["1f", "5b", "Promote"]);
    screen.wait_for("Go on: mate in 1");
    screen.click(&["Sente's stand, silver", "4b"]);
    screen.wait_for("Solved in");
}

fn a_problem_file_hides_its_answer_takes_only_checks_and_refutes_a_wrong_one() {
    let mut screen = with_problem();
    screen.key(Key::End);
    assert!(screen.shows("Problem 1 · Mate in 3") && !screen.shows("B-5b"), "{:?}", screen.texts());

    screen.click(&["1f", "2e"]);
    assert!(screen.shows("That is no check") && screen.shows("1f, Sente's bishop"));
    screen.click(&["Sente's stand, silver", "5b"]);
    screen.wait_for("Wrong: after ☖");
    screen.key(Key::Backspace);
    solve(&mut screen);

    assert!(screen.shows("for 15 points") && screen.shows("No. 1: solved after"));
}

fn hints_halve_the_points_and_the_answer_earns_none() {
    let mut screen = with_problem();
    screen.key(Key::H);
    assert!(screen.shows("Hint: move the bishop"));
    screen.key(Key::H);
    assert!(screen.shows("Hint: ☗B-5b+"));
    solve(&mut screen);
    assert!(screen.shows("1 of 1 solved · 15 points"));

    let mut screen = with_problem();
    screen.click(&["Show the answer", "☗S*4b"]);
    assert!(screen.shows("4b, Sente's silver"));
    screen.click(&["Start again"]);
    solve(&mut screen);
    assert!(screen.shows("0 of 1 solved · 0 points"));
}

fn progress_in_a_set_that_ships_is_kept() {
    let first = ProblemSet::open(Source::Shipped(1)).unwrap().problems.remove(0);
    let mv = first.solution.unwrap()[0];
    let from = match mv {
        Move::Board { from, .. } => from.name(),
        Move::Drop { role, .. } => format!("Sente's stand, {}", role.name()),
    };
    let mut screen = Screen::new();
    screen.click(&["Study", "Mating problems", "Solve mating problems"]);

    screen.click(&[&from, &mv.to().name()]);
    if screen.shows("Do not promote") {
        screen.click(&[if mv.promotes() { "Promote" } else { "Do not promote" }]);
    }
    screen.wait_for("for 10 points");
    screen.settle();

    let mut screen = Screen::open(screen.folder.clone(), Opening::default());
    screen.carry_out(Command::Tsume.into());
    assert!(screen.shows("1 of 50 solved · 10 points") && screen.shows("Problem 2 · Mate in 1"));
    screen.click(&["Set of problems", "Mate in 5: reading ahead"]);
    screen.key(Key::CloseBracket);
    assert!(screen.shows("Problem 2 · Mate in 5") && !screen.shows("Mate in 1: first steps"));
}

fn a_problem_opens_as_a_record_on_request_or_at_a_move() {
    let mut screen = with_problem();
    screen.click(&["More about problems", "Open as a record"]);
    assert_eq!(screen.main_line(), SOLUTION);

    assert!(with_file(&format!("sfen {START} moves {SOLUTION}"), Some(1)).shows("5b, Sente's horse"));
}

fn a_file_of_positions_is_solved_first_and_one_with_no_mate_says_so() {
    let mut screen = with_file(&format!("sfen {START}\nsfen 4k4/9/9/9/9/9/9/9/9 b P 1\n"), None);
    screen.wait_for("Problem 1 · Mate in 3");

    screen.click(&["Next problem"]);

    screen.wait_for("There is no mate");
}

fn the_editor_solves_mirrors_and_shifts() {
    let mut screen = Screen::new();
    screen.press(Modifiers::COMMAND, Key::E);
    screen.paste("7nk/9/7+P1/9/9/9/9/9/9 b G2r2b3g4s3n4l17p");

    screen.click(&["Solve, and check"]);
    screen.wait_for("G*2b");
    screen.wait_for("G*1b");
    assert!(screen.shows("Mate in 1") && screen.shows("Second solution"));
    screen.click(&["Shift right", "Mirror", "Shift right", "Shift down"]);

    assert!(screen.shows("8b, Gote's king") && screen.shows("7d, Sente's tokin"), "{:?}", screen.texts());
    assert!(!screen.shows("Mate in 1"));
}
