//! The moves that analysis of one position is held to, or leaves out.

use std::fmt::Debug;

use crate::service::Query;
use crate::shogi::{Move, Position};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RestrictionEdit {
    LeaveOut(Move),
    Alone(Move),
    /// Studies this move along with any that are singled out already.
    Also(Move),
    Lift(Move),
    Clear,
    /// Whether the next move on the board is to be studied, and not played.
    AwaitMove(bool),
}

#[derive(Default)]
pub struct Restriction {
    position: Position,
    pub only: Vec<Move>,
    pub ignored: Vec<Move>,
    pub awaits_move: bool,
}

impl Restriction {
    pub fn is_about(&self, position: &Position) -> bool {
        self.position == *position
    }

    pub fn holds_in(&self, position: &Position) -> bool {
        self.is_about(position) && !(self.only.is_empty() && self.ignored.is_empty())
    }

    /// It lapses when the engines go on to another position.
    pub fn follow(&mut self, position: Position) {
        if self.position != position {
            *self = Self { position, ..Self::default() };
        }
    }

    pub fn apply(&mut self, edit: RestrictionEdit, position: Position) {
        self.follow(position);
        self.awaits_move = edit == RestrictionEdit::AwaitMove(true);
        if let RestrictionEdit::LeaveOut(mv) | RestrictionEdit::Also(mv) | RestrictionEdit::Lift(mv) = edit {
            for moves in [&mut self.only, &mut self.ignored] {
                moves.retain(|&other| other != mv);
            }
        }
        match edit {
            RestrictionEdit::LeaveOut(mv) => self.ignored.push(mv),
            RestrictionEdit::Also(mv) => self.only.push(mv),
            RestrictionEdit::Alone(mv) => {
                self.only = vec![mv];
                self.ignored.clear();
            }
            RestrictionEdit::Clear => {
                self.only.clear();
                self.ignored.clear();
            }
            RestrictionEdit::Lift(_) | RestrictionEdit::AwaitMove(_) => {}
        }
    }

    pub fn narrow(&self, query: Query) -> Query {
        Query { searchmoves: self.only.clone(), ignoremoves: self.ignored.clone(), ..query }
    }
}
