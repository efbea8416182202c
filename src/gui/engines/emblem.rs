//! What tells one engine from another on its card, the board and the graph.

use crate::shogi::Color;
use crate::tr;

#[derive(Clone, Copy)]
pub struct Emblem {
    /// The number of its colour in the theme.
    pub series: usize,
    /// For those who cannot tell the colours apart.
    pub letter: char,
}

impl Emblem {
    pub fn of_player(color: Color) -> Self {
        let initial = tr!(color.pick("emblem-sente", "emblem-gote"));
        Self { series: color as usize, letter: initial.chars().next().unwrap_or_default() }
    }

    /// The first two colours are left to the players, where they have a use for them.
    pub fn of_analyst(index: usize, has_players: bool) -> Self {
        Self {
            series: index + if has_players { 2 } else { 0 },
            letter: char::from(b'A' + (index % 26) as u8),
        }
    }
}
