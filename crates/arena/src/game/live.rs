//! A game while it is played, as it is shown.

use komadai_core::game::Clocks;
use komadai_core::shogi::{ByColor, Move, Position, Score};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LiveGame {
    /// Its place in the schedule, from 1.
    pub number: usize,
    /// Below the number of parallel games.
    pub table: usize,
    pub players: ByColor<usize>,
    /// Until then the engines are loading.
    pub started: bool,
    pub position: Position,
    pub last_move: Option<Move>,
    pub plies: usize,
    /// Each side's latest.
    pub scores: ByColor<Option<Score>>,
    pub clocks: Clocks,
}
