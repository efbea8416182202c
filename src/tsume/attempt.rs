//! Someone's attempt at one problem. It searches nothing: it says when a defence is needed, and is given one.

use serde::{Deserialize, Serialize};

use crate::search::mate::Defence;
use crate::shogi::{Move, Position};

/// How a problem was finished, the best last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Grade {
    AnswerSeen,
    /// After a hint or a wrong move.
    Helped,
    Unaided,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttemptState {
    ToMove,
    /// The last move offered was no check, and was not played.
    NoCheck,
    /// The solver could not judge the last move offered, which was taken back.
    NotJudged,
    AwaitsDefence,
    /// The last move played is the defence that refutes the check before it.
    Refuted {
        /// No mate follows at all, and not just none in time.
        is_escape: bool,
    },
    Solved,
    AnswerShown,
}

pub struct Attempt {
    start: Position,
    solution: Vec<Move>,
    /// A whole mate that begins with the sound moves so far.
    line: Vec<Move>,
    moves: Vec<Move>,
    state: AttemptState,
    /// How many hints have been given for the next move.
    hints: u8,
    /// The best that it can still earn.
    grade: Grade,
}

impl Grade {
    pub fn points(self, plies: usize) -> usize {
        plies * [0, 5, 10][self as usize]
    }
}

impl Attempt {
    /// The first hint names the piece, and the second its square.
    pub const MOST_HINTS: u8 = 2;

    /// `grade` is less than unaided for someone who has had help with this problem already.
    pub fn new(start: Position, solution: Vec<Move>, grade: Grade) -> Self {
        let line = solution.clone();
        Self { start, solution, line, moves: Vec::new(), state: AttemptState::ToMove, hints: 0, grade }
    }

    pub fn plies(&self) -> usize {
        self.solution.len()
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn state(&self) -> AttemptState {
        self.state
    }

    pub fn grade(&self) -> Grade {
        self.grade
    }

    pub fn position_after(&self, plies: usize) -> Position {
        self.moves.iter().take(plies).fold(self.start, |position, &mv| position.after(mv))
    }

    pub fn awaits_move(&self) -> bool {
        matches!(self.state, AttemptState::ToMove | AttemptState::NoCheck | AttemptState::NotJudged)
    }

    pub fn is_over(&self) -> bool {
        matches!(self.state, AttemptState::Solved | AttemptState::AnswerShown)
    }

    /// Offers a move. Returns whether it was played, in which case [`Attempt::defend`] is next.
    pub fn check(&mut self, mv: Move) -> bool {
        let Ok(after) = self.position_after(usize::MAX).checked(mv) else { return false };
        if !self.awaits_move() {
            return false;
        }
        if !after.in_check() {
            self.state = AttemptState::NoCheck;
            return false;
        }
        self.moves.push(mv);
        self.state = AttemptState::AwaitsDefence;
        true
    }

    /// The defence to a check that keeps to the known mate, which needs no search.
    pub fn known_defence(&self) -> Option<Defence> {
        self.line.strip_prefix(&self.moves[..]).map(|rest| Defence::Fails(rest.to_vec()))
    }

    /// The plies within which the last check must lead to mate.
    pub fn plies_left(&self) -> usize {
        self.plies().saturating_sub(self.moves.len())
    }

    pub fn defend(&mut self, defence: Defence) {
        if self.state != AttemptState::AwaitsDefence {
            return;
        }
        self.state = match defence {
            Defence::Fails(rest) => {
                self.line = [&self.moves[..], &rest].concat();
                self.moves.extend(rest.first());
                self.hints = 0;
                if rest.is_empty() { AttemptState::Solved } else { AttemptState::ToMove }
            }
            Defence::Outlasts(mv) | Defence::Escapes(mv) => {
                self.moves.push(mv);
                self.grade = self.grade.min(Grade::Helped);
                AttemptState::Refuted { is_escape: matches!(defence, Defence::Escapes(_)) }
            }
            Defence::Unknown => {
                self.moves.pop();
                AttemptState::NotJudged
            }
        };
    }

    pub fn can_take_back(&self) -> bool {
        !self.is_over() && !self.moves.is_empty()
    }

    /// Takes back the last check and its answer.
    pub fn take_back(&mut self) {
        if self.can_take_back() {
            self.moves.truncate((self.moves.len() - 1) / 2 * 2);
            self.state = AttemptState::ToMove;
            self.hints = 0;
        }
    }

    pub fn can_hint(&self) -> bool {
        self.awaits_move() && self.hints < Self::MOST_HINTS
    }

    pub fn ask_for_hint(&mut self) {
        if self.can_hint() {
            self.hints += 1;
            self.state = AttemptState::ToMove;
            self.grade = self.grade.min(Grade::Helped);
        }
    }

    /// The next move of the mate, and how many hints have been given of it.
    pub fn hint(&self) -> Option<(Move, u8)> {
        let &mv = self.line.get(self.moves.len()).filter(|_| self.hints > 0 && self.awaits_move())?;
        Some((mv, self.hints))
    }

    pub fn show_answer(&mut self) {
        if self.state != AttemptState::Solved {
            self.grade = Grade::AnswerSeen;
        }
        self.moves = self.solution.clone();
        self.state = AttemptState::AnswerShown;
    }
}
