//! Drilling a repertoire: each of its positions is a problem, on the same schedule as the others.

use std::collections::{HashMap, HashSet};

use super::actions::{OpenGame, ShowLibrary};
use super::drill::Drill;
use super::page::PageEdit;
use crate::book::repertoire::Turn;
use crate::gui::book::AskLibrary;
use crate::gui::shell::Shell;
use crate::library::problems::{Candidate, Day, Origin, Problem};
use crate::library::{Library, LibraryError};
use crate::shogi::Position;
use crate::tr;

fn problem(Turn { history, moves }: &Turn) -> Problem {
    let candidate = |&mv| Candidate { line: vec![mv], score: None, depth: None, is_accepted: true };
    let previous = history.moves().split_last();
    Problem {
        position: *history.position(),
        candidates: moves.iter().map(candidate).collect(),
        played: (moves[0], None),
        previous: previous
            .map(|(&mv, earlier)| (mv, earlier.iter().copied().fold(*history.start(), Position::after))),
        origin: Origin::default(),
    }
}

/// Brings the library's problems into line with `turns`, and gives the positions that are due.
fn schedule(turns: &[Turn], library: &mut Library) -> Result<HashSet<Position>, LibraryError> {
    let problems: Vec<_> = turns.iter().map(problem).collect();
    let planned: HashMap<_, _> =
        problems.iter().map(|problem| (problem.position, &problem.candidates)).collect();
    for kept in library.problems(None)? {
        if kept.is_planned() && planned.get(&kept.position).is_some_and(|&now| *now != kept.candidates) {
            library.drop_problem(&kept.position)?;
        }
    }
    library.add_problems(&problems)?;
    Ok(library.problems_for(Day::today())?.iter().map(|problem| problem.position).collect())
}

pub fn answer(asked: AskLibrary, shell: &mut Shell) {
    match asked {
        AskLibrary::OpenGame(id, ply) => shell.push(OpenGame::at(id, ply)),
        AskLibrary::Begin(mut turns) => {
            let likeliest_first = turns.clone();
            // Line by line, so that as a rule each answer is met by the other side's reply.
            turns.sort_by(|a, b| a.history.moves().cmp(b.history.moves()));
            let begin = move |shell: &mut Shell, due: HashSet<Position>| {
                let all = turns.iter().map(problem);
                let due: Vec<_> = all.clone().filter(|problem| due.contains(&problem.position)).collect();
                let drill = if due.is_empty() {
                    Drill::of_set(tr!("repertoire"), all.collect())
                } else {
                    Drill::scheduled(tr!("repertoire"), due)
                };
                shell.push(ShowLibrary(Some(PageEdit::Begin(drill.into()))));
            };
            shell.change_library(move |library| schedule(&likeliest_first, library), begin);
        }
    }
}
