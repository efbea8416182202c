//! Sets of problems, and their schedule.

use komadai::library::problems::{Day, Grade, NEW_A_DAY, ProblemSet, SetError};
use komadai::shogi::{Color, Position, Score};
use serde_json::{Value, json};

use crate::{add, empty};

fn set_of(problems: &[Value]) -> String {
    json!({ "format": "shogihome-next-move", "version": 1, "metadata": { "title": "例題", "engine": {} }, "problems": problems }).to_string()
}

fn problem(position: &Position) -> Value {
    let moves: Vec<_> = position.legal_moves().collect();
    json!({
        "sfen": position.sfen() + " 1",
        "candidates": [{ "usi": moves[0], "mate": -7, "depth": 20, "accepted": true, "pv": [moves[0]] }, { "usi": moves[1], "score": 120 }],
        "actualMove": { "usi": moves[2], "score": 900, "scoreSource": "comment" },
        "source": { "ply": 2, "blackPlayer": "太郎" },
        "unheardOf": true,
    })
}

fn problems(count: usize) -> ProblemSet {
    let start = Position::start();
    ProblemSet::read(&set_of(&Vec::from_iter(
        start.legal_moves().take(count).map(|mv| problem(&start.after(mv))),
    )))
    .unwrap()
}

#[test]
fn a_set_of_shogihomes_is_read_and_written() {
    let set = problems(2);
    let first = &set.problems[0];

    assert_eq!(first.candidates[0].score, Some(Score::Mate { winner: Color::White, plies: Some(7) }));
    assert_eq!(
        Vec::from_iter(first.position.legal_moves().take(3).map(|mv| first.accepts(mv))),
        [true, false, false]
    );
    assert_eq!(ProblemSet::read(&set.write()), Ok(set));
}

#[test]
fn a_bad_set_names_its_fault() {
    let mut illegal = problem(&Position::start());
    illegal["candidates"][1]["usi"] = "1a1b".into();
    let error = ProblemSet::read(&set_of(&[problem(&Position::start()), illegal])).unwrap_err();
    assert!(error.to_string().starts_with("Problem 2: 1a1b"), "{error}");
    assert_eq!(
        ProblemSet::read(&set_of(&[]).replace("\"version\":1", "\"version\":2")),
        Err(SetError::Newer)
    );
    assert!(matches!(ProblemSet::read("[]"), Err(SetError::NotASet(_))));
}

#[test]
fn a_solved_problem_comes_back_ever_later_and_a_failed_one_tomorrow() {
    let (_folder, mut library) = empty();
    let set = problems(NEW_A_DAY + 2);
    assert_eq!([library.add_problems(&set.problems), library.add_problems(&set.problems)], [Ok(12), Ok(0)]);
    let first_day = Day(20_000);
    let today = library.problems_for(first_day).unwrap();
    assert_eq!(today, set.problems[..NEW_A_DAY]);

    for (number, problem) in today.iter().enumerate() {
        library
            .grade(&problem.position, if number == 0 { Grade::Failed } else { Grade::Solved }, first_day)
            .unwrap();
    }
    // Solving it after seeing the answer changes nothing.
    assert_eq!(library.grade(&today[0].position, Grade::Solved, first_day), Ok(Some(Day(20_001))));

    let standing = library.standing(first_day).unwrap();
    assert_eq!((standing.today, standing.tries, standing.solved, standing.next_in), (0, 10, 9, Some(1)));
    assert_eq!(library.problems_for(Day(20_001)).unwrap(), [0, 10, 11].map(|at| set.problems[at].clone()));
    let mut days = vec![20_000, 20_002];
    for _ in 0..3 {
        days.push(
            library.grade(&today[1].position, Grade::Solved, Day(days[days.len() - 1])).unwrap().unwrap().0,
        );
    }
    assert!(days.windows(3).all(|days| days[2] - days[1] > 2 * (days[1] - days[0])), "{days:?}");
}

#[test]
fn a_new_mistake_does_not_wait_behind_a_whole_repertoire() {
    let (_folder, mut library) = empty();
    let mut set = problems(2 * NEW_A_DAY).problems;
    set.last_mut().unwrap().origin.game = Some(add(&mut library, "▲7六歩△3四歩"));
    library.add_problems(&set).unwrap();

    let today = library.problems_for(Day(20_000)).unwrap();

    assert_eq!(today.len(), NEW_A_DAY);
    assert_eq!(today[..3], [0, 19, 1].map(|at| set[at].clone()));
}
