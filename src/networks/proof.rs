//! Whether a network knows shogi: it must see who is winning where one side has been given the other's best pieces.
//!
//! A network that is read by a wrong layout gives noise, and this is what finds that out.

use crate::search::nnue::Network;
use crate::shogi::{Color, History, Piece, Position, Role};

/// Even and quiet, and of both kinds of opening.
const OPENINGS: [&str; 6] = [
    "",
    "7g7f 3c3d 6g6f 8c8d 7i6h 7a6b 6h7g 3a4b 5g5f 5c5d",
    "2g2f 8c8d 6i7h 4a3b 3i3h 7a7b 9g9f 1c1d",
    "7g7f 3c3d 2g2f 4c4d 3i4h 8b4b 5i6h 5a6b 6h7h 6b7b 5g5f 7b8b",
    "7g7f 8c8d 6g6f 3c3d 2h6h 7a6b 5i4h 5a4b 4h3h 4b3b 3h2h 6a5b 3i3h 5c5d",
    "5g5f 8c8d 2h5h 7a6b 5i4h 5a4b 4h3h 4b3b",
];

/// Each goes from the loser's camp into the winner's hand, so that all 40 pieces stay in play as in any game.
const GIFTS: [&[Role]; 6] = [
    &[Role::Rook, Role::Pawn],
    &[Role::Bishop, Role::Gold],
    &[Role::Gold, Role::Gold],
    &[Role::Silver, Role::Silver, Role::Knight],
    &[Role::Lance, Role::Lance, Role::Knight, Role::Knight, Role::Silver],
    &[Role::Rook, Role::Bishop],
];

/// Of the won positions, the share in which a network must see the win.
const LEAST_SHARE: f64 = 0.85;

/// The median of the winner's values, for a network whose `FV_SCALE` is right. Two real ones have 2,700 and 5,000.
const USUAL_LEAD: f64 = 3700.0;

/// How a network has judged the positions.
#[derive(Clone, Copy, Debug)]
pub struct Proof {
    /// The positions in which it put the winner further ahead than it puts either side in a typical even one.
    pub right: usize,
    pub positions: usize,
    /// The median of its sums for the winner.
    lead: i64,
}

fn median(mut numbers: Vec<i64>) -> i64 {
    numbers.sort_unstable();
    numbers[numbers.len() / 2]
}

/// Each of the openings with either side to move.
fn even_positions() -> impl Iterator<Item = Position> {
    OPENINGS.iter().flat_map(|moves| {
        let game: History = format!("startpos moves {moves}").parse().expect("a test plays them");
        Color::ALL.map(|turn| {
            let mut position = *game.position();
            position.set_turn(turn);
            position
        })
    })
}

fn given(mut position: Position, winner: Color, gift: &[Role]) -> Position {
    for &role in gift {
        let found = position.pieces().find(|&(_, piece)| piece == Piece::new(!winner, role));
        if let Some((square, _)) = found {
            position.put(square, None);
            position.add_to_hand(winner, role, 1);
        }
    }
    position
}

impl Proof {
    pub fn of(network: &Network) -> Self {
        let sum = |position: &Position| i64::from(network.sum(position).unwrap_or(0));
        let noise = median(even_positions().map(|position| sum(&position).abs()).collect());
        let mut leads = Vec::new();
        for position in even_positions() {
            for winner in Color::ALL {
                let sign = if winner == position.turn() { 1 } else { -1 };
                leads.extend(GIFTS.map(|gift| sign * sum(&given(position, winner, gift))));
            }
        }
        let right = leads.iter().filter(|&&lead| lead > noise).count();
        Self { right, positions: leads.len(), lead: median(leads) }
    }

    pub fn holds(&self) -> bool {
        self.right as f64 >= LEAST_SHARE * self.positions as f64
    }

    /// The `FV_SCALE` that would give it the values of other networks, if the usual one is far from that.
    pub fn unusual_scale(&self) -> Option<i32> {
        let fitting = self.lead as f64 / USUAL_LEAD;
        let is_usual = (0.4..=2.5).contains(&(fitting / f64::from(Network::USUAL_SCALE)));
        (!is_usual).then_some(fitting.round().clamp(1.0, 128.0) as i32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_won_position_is_possible_and_has_its_whole_gift() {
        for position in even_positions() {
            for (winner, gift) in Color::ALL.into_iter().flat_map(|side| GIFTS.map(|gift| (side, gift))) {
                let won = given(position, winner, gift);
                assert!(won.validated().is_ok(), "{won:?}");
                assert_eq!(won.pieces().count(), 40 - gift.len());
            }
        }
    }
}
