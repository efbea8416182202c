//! A reviewed game's mistakes, as puzzles to try again.

use super::reviewing;
use super::state::{Study, StudyTab};
use crate::gui::record::OpenRecord;
use crate::gui::shell::Shell;
use crate::record::{Document, Edit, Editor, Record};
use crate::review::{Attempt, Puzzle, VerdictScale};
use crate::service::{Query, Search};
use crate::shogi::{Color, Move};
use crate::tr;

pub struct Training {
    pub puzzles: Vec<Puzzle>,
    pub index: usize,
    pub state: PuzzleState,
    /// The puzzles that were solved, by their place.
    pub solved: std::collections::BTreeSet<usize>,
}

pub enum PuzzleState {
    Thinking,
    Judging(Move, Search),
    Judged(Move, Attempt),
    Revealed,
}

impl Training {
    /// A tab with the mistakes of one side, or of both; none if there are no mistakes.
    pub fn tab(record: &Record, side: Option<Color>, scale: &VerdictScale) -> Option<StudyTab> {
        let mut puzzles = Puzzle::all(record, scale);
        puzzles.retain(|puzzle| side.is_none_or(|side| puzzle.mistake.color == side));
        if puzzles.is_empty() {
            return None;
        }
        let mut record = OpenRecord { source: Some(tr!("train-title")), ..OpenRecord::default() };
        let mut training =
            Self { puzzles, index: 0, state: PuzzleState::Thinking, solved: Default::default() };
        training.set_puzzle(0, &mut record);
        Some(StudyTab { record, study: Study { training: Some(training), ..Study::default() } })
    }

    pub fn set_puzzle(&mut self, index: usize, record: &mut OpenRecord) {
        if index >= self.puzzles.len() {
            return;
        }
        self.index = index;
        self.state = PuzzleState::Thinking;
        record.near = self.puzzle().mistake.color;
        record.document.replace(Editor::new(Record::from(&self.puzzle().history)));
        record.document.step(isize::MAX);
    }

    /// Whether the board shows the puzzle's position, so that a move is an answer.
    pub fn awaits_answer(&self, document: &Document) -> bool {
        self.puzzle().history.moves().len() == document.ply()
    }

    pub fn answer(&mut self, mv: Move, document: &mut Document, shell: &mut Shell) {
        show(document, self.puzzle(), &[mv]);
        if let Some(attempt) = self.puzzle().judge(mv) {
            self.judged(mv, attempt, document);
        } else if let Some(launch) = reviewing::reviewer(shell) {
            let query = Query::attempt(self.puzzle(), mv, shell.settings.review.chosen_limits());
            self.state = PuzzleState::Judging(mv, shell.service.search_once(launch, query));
        }
    }

    /// Takes the verdict of the engine that judges an answer, if it has come.
    pub fn follow(&mut self, document: &mut Document, shell: &mut Shell) {
        let PuzzleState::Judging(mv, search) = &mut self.state else { return };
        let mv = *mv;
        let Some(found) = search.result.take() else { return };
        match found.ok().and_then(|found| self.puzzle().judge_by(mv, &found.answer, &found.best)) {
            Some(attempt) => self.judged(mv, attempt, document),
            None => {
                self.state = PuzzleState::Thinking;
                shell.toasts.error(tr!("train-not-judged"));
            }
        }
    }

    fn judged(&mut self, mv: Move, attempt: Attempt, document: &mut Document) {
        if attempt.accepted && !matches!(self.state, PuzzleState::Revealed) {
            self.solved.insert(self.index);
        }
        show(document, self.puzzle(), &[&[mv], &attempt.line[..]].concat());
        self.state = PuzzleState::Judged(mv, attempt);
    }

    pub fn reveal(&mut self, document: &mut Document) {
        self.state = PuzzleState::Revealed;
        show(document, self.puzzle(), &self.puzzle().solution);
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzles[self.index]
    }
}

/// Puts the first of `moves` on the board, with the rest to step through. Attempts are no work to be saved.
fn show(document: &mut Document, puzzle: &Puzzle, moves: &[Move]) {
    let plies = puzzle.history.moves().len();
    document.apply(Edit::Branch(document.line()[plies.min(document.line().len() - 1)].0, moves.to_vec()));
    document.step(1 - moves.len() as isize);
    document.mark_saved(document.revision());
}
