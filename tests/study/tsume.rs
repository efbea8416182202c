//! The mating problems that ship, the defender's answers, and sets of a user's own.

use std::collections::HashSet;
use std::fs;

use komadai::record::{self, Format, Record};
use komadai::search::mate::{self, Defence, Effort, MateResult};
use komadai::shogi::{Move, Position};
use komadai::tsume::{Attempt, AttemptState, Grade, ProblemSet, Source};

use crate::{game, position};

fn shipped() -> Vec<(Position, Vec<Move>)> {
    let problems = Source::SHIPPED.into_iter().flat_map(|source| ProblemSet::open(source).unwrap().problems);
    problems.map(|problem| (*problem.start(), problem.solution.unwrap())).collect()
}

fn checks(position: &Position) -> Vec<Move> {
    komadai::search::legal_moves(position).into_iter().filter(|&mv| position.after(mv).in_check()).collect()
}

/// By trying every move, with nothing of the solver.
fn is_mated_within(position: &Position, plies: usize) -> bool {
    position.legal_moves().all(|mv| plies > 0 && mates_within(&position.after(mv), plies - 1))
}

fn mates_within(position: &Position, plies: usize) -> bool {
    plies > 0 && checks(position).into_iter().any(|mv| is_mated_within(&position.after(mv), plies - 1))
}

fn verify((start, solution): &(Position, Vec<Move>)) {
    let sfen = start.sfen();
    assert!(start.problems().is_empty() && mate::is_only_solution(start, solution), "{sfen}");
    let solved = mate::solve_position(start, Effort::FULL, &|| false);
    assert_eq!(solved, MateResult::Mate { moves: solution.clone(), shortest: true }, "{sfen}");
    let seconds = mate::second_solutions(start, solution, &|| false);
    assert!(seconds.complete && seconds.found.is_empty(), "{sfen}");
    let plies = solution.len() - 1;
    for check in checks(start) {
        let after = start.after(check);
        assert_eq!(is_mated_within(&after, plies), check == solution[0], "{sfen} {check}");
        match mate::defend(&after, plies, &|| false) {
            Defence::Fails(rest) => assert_eq!([&[check], &rest[..]].concat(), *solution, "{sfen}"),
            Defence::Escapes(mv) | Defence::Outlasts(mv) => {
                assert!(
                    !mates_within(&after.checked(mv).unwrap(), plies.saturating_sub(1)),
                    "{sfen} {check} {mv}"
                );
            }
            Defence::Unknown => panic!("{sfen} {check} is not judged"),
        }
    }
}

#[test]
fn a_sample_of_the_problems_that_ship_is_sound() {
    let problems = shipped();
    assert_eq!(problems.iter().map(|(start, _)| start).collect::<HashSet<_>>().len(), 282);
    let mut endings = HashSet::new();
    assert!(problems.iter().all(|(_, moves)| moves.len() <= 3 || endings.insert(&moves[2..])));

    for problem in fastrand::Rng::with_seed(16).choose_multiple(&problems, 20) {
        verify(problem);
    }
}

#[test]
#[ignore = "slow"]
fn every_problem_that_ships_is_sound() {
    shipped().iter().for_each(verify);
}

#[test]
fn a_second_mate_or_a_piece_left_over_makes_a_problem_unsound() {
    let is_sound = |text| mate::is_only_solution(game(text).start(), game(text).moves());

    assert!(is_sound("4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p moves G*5b"));
    assert!(!is_sound("4k4/9/4P4/9/9/9/9/9/9 b GP2r2b3g4s4n4l16p moves G*5b"));
    assert!(!is_sound("7nk/9/7+P1/9/9/9/9/9/9 b G2r2b3g4s3n4l17p moves G*2b"));
}

#[test]
fn a_mate_that_comes_too_late_is_outlasted_and_a_futile_interposition_is_no_defence() {
    let defend = |text, plies| mate::defend(&position(text), plies, &|| false);
    let slow = "3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p moves 1f5b+";
    let distant = "8k/6G2/7G1/9/9/9/9/9/9 b L2r2b2g4s4n3l18p moves L*1e";

    assert!(matches!(defend(slow, 0), Defence::Outlasts(_)));
    assert!(matches!(defend(slow, 2), Defence::Fails(rest) if rest.len() == 2));
    assert_eq!(defend(distant, 0), Defence::Fails(Vec::new()));
}

#[test]
fn the_defence_to_any_check_agrees_with_trying_every_move() {
    for start in (0..20).map(crate::problems::random) {
        for after in checks(&start).into_iter().map(|check| start.after(check)) {
            match mate::defend(&after, 2, &|| false) {
                Defence::Fails(rest) => {
                    let end = rest.iter().fold(after, |position, &mv| position.checked(mv).unwrap());
                    assert!(rest.len() <= 2 && end.is_mated_in_effect(), "{}", after.sfen());
                }
                Defence::Escapes(mv) | Defence::Outlasts(mv) => {
                    assert!(!mates_within(&after.checked(mv).unwrap(), 1), "{} {mv}", after.sfen());
                }
                Defence::Unknown => panic!("{} is not judged", after.sfen()),
            }
        }
    }
}

#[test]
fn any_mate_in_time_counts() {
    let problem = game("7nk/9/7+P1/9/9/9/9/9/9 b G2r2b3g4s3n4l17p moves G*2b");
    let mut attempt = Attempt::new(*problem.start(), problem.moves().to_vec(), Grade::Unaided);

    assert!(attempt.check("G*1b".parse().unwrap()));
    assert_eq!(attempt.known_defence(), None);
    attempt.defend(mate::defend(&attempt.position_after(1), attempt.plies_left(), &|| false));

    assert_eq!((attempt.state(), attempt.grade()), (AttemptState::Solved, Grade::Unaided));
}

#[test]
fn a_folder_is_a_set_in_the_order_of_its_numbers_and_a_bad_file_stops_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        fs::write(folder.path().join(name), record::encode(&Record::from(&game(text)), Format::Kif)).unwrap();
    };
    write("10.kif", "4k4/9/4P4/9/9/9/9/9/9 b G moves G*5b");
    write("2.kif", "4k4/9/4P4/9/9/9/9/9/9 b G moves G*4b");
    write("game.kif", "startpos moves 7g7f");
    fs::write(folder.path().join("empty.kif"), "").unwrap();

    let set = ProblemSet::open(Source::Own(folder.path().to_owned())).unwrap();

    let found: Vec<_> = set.problems.iter().map(|it| (it.byline().unwrap(), it.solution.is_some())).collect();
    assert_eq!(found, [("2".to_owned(), false), ("10".to_owned(), true)]);
    assert!(set.notes[0].contains("empty.kif") && set.notes[1].contains("game.kif"), "{:?}", set.notes);
    assert!(ProblemSet::open(Source::Own(folder.path().join("game.kif"))).is_err());
}
