//! One mating problem, as a record gives it.

use crate::record::{NodeId, Record, RecordFile};
use crate::search::mate;
use crate::shogi::{Handicap, Move, Position};

const TITLE: &str = "作品名";
const AUTHOR: &str = "作者";
const NUMBER: &str = "作品番号";

pub struct MateProblem {
    pub record: Record,
    /// The record's main line, if it mates by checks alone.
    pub solution: Option<Vec<Move>>,
    /// The file's name, in a set of many files.
    pub name: Option<String>,
    /// The file, if it holds this record and nothing else.
    pub file: Option<RecordFile>,
}

impl MateProblem {
    /// None if the record starts as a game does, or from a position in which nobody could be mated.
    pub fn of(record: Record) -> Option<Self> {
        can_be_set(record.start()).then(|| Self {
            solution: mating_line(&record),
            record,
            name: None,
            file: None,
        })
    }

    /// Whether a record is beyond doubt meant as a problem: the attacker has no king, or the record has a
    /// composition's headers and mates by checks alone.
    pub fn is_evident(record: &Record) -> bool {
        let start = record.start();
        let is_composition = || [TITLE, AUTHOR, NUMBER].iter().any(|key| record.headers.get(key).is_some());
        can_be_set(start)
            && (start.king(start.turn()).is_none() || is_composition() && mating_line(record).is_some())
    }

    pub fn start(&self) -> &Position {
        self.record.start()
    }

    /// Its own title and author, as far as they are known.
    pub fn byline(&self) -> Option<String> {
        let header = |key| self.record.headers.get(key).map(str::trim).filter(|text| !text.is_empty());
        let parts: Vec<_> =
            [header(TITLE).or(self.name.as_deref()), header(AUTHOR)].into_iter().flatten().collect();
        (!parts.is_empty()).then(|| crate::text::one_line(&parts.join(" · ")))
    }
}

fn can_be_set(start: &Position) -> bool {
    start.king(!start.turn()).is_some() && Handicap::of(start).is_none() && mate::is_solvable(start)
}

fn mating_line(record: &Record) -> Option<Vec<Move>> {
    let start = record.start();
    let moves: Vec<_> = record.line_from(NodeId::ROOT).filter_map(|node| record[node].step().mv()).collect();
    let end = moves.iter().try_fold(*start, |position, &mv| position.checked(mv).ok())?;
    (moves.len() % 2 == 1 && start.checks_throughout(&moves) && end.is_mated_in_effect()).then_some(moves)
}
