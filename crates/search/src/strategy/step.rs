//! A step of a plan, and how `plans.ron` writes it.

use komadai_core::shogi::{Piece, Position, Role, Square};
use serde::Deserialize;

use super::trails::{Starter, seen_by};

/// A piece and where it is to go, as its side sees the board.
#[derive(Debug)]
pub struct PlanStep {
    pub piece: Starter,
    pub to: Square,
    /// It makes the opening what it is.
    pub is_key: bool,
    conditions: Vec<Condition>,
}

#[derive(Debug)]
struct Condition {
    role: Role,
    is_own: bool,
    square: Square,
    is_wanted: bool,
}

/// Steps in the order in which they are best played.
#[derive(Debug, Default, Deserialize)]
#[serde(try_from = "String")]
pub struct Order(pub Vec<PlanStep>);

fn square(file: u8, rank: u8) -> Option<Square> {
    Square::new(file.wrapping_sub(b'0'), rank.wrapping_sub(b'0'))
}

impl Condition {
    fn parse(text: &str) -> Option<Self> {
        let &[letter, file, rank] = text.trim_start_matches('-').as_bytes() else { return None };
        Some(Self {
            role: Role::from_letter(letter.to_ascii_uppercase().into())?,
            is_own: letter.is_ascii_uppercase(),
            square: square(file, rank)?,
            is_wanted: !text.starts_with('-'),
        })
    }

    fn holds(&self, position: &Position) -> bool {
        let turn = position.turn();
        let piece = Piece::new(if self.is_own { turn } else { !turn }, self.role);
        (position.piece_at(seen_by(turn, self.square)) == Some(piece)) == self.is_wanted
    }
}

impl PlanStep {
    fn parse(word: &str) -> Option<Self> {
        let mut parts = word.split('?');
        let head = parts.next()?;
        let (letter, home_file, to) = match *head.trim_end_matches('!').as_bytes() {
            [letter @ (b'S' | b'G' | b'N'), b'l', file, rank] => (letter, 9, square(file, rank)?),
            [letter @ (b'S' | b'G' | b'N'), b'r', file, rank] => (letter, 1, square(file, rank)?),
            [letter @ (b'P' | b'L' | b'B' | b'R' | b'K'), file, rank] => {
                let to = square(file, rank)?;
                (letter, to.file(), to)
            }
            _ => return None,
        };
        Some(Self {
            piece: Starter::near(Role::from_letter(letter.into())?, home_file)?,
            to,
            is_key: head.ends_with('!'),
            conditions: parts.map(Condition::parse).collect::<Option<_>>()?,
        })
    }

    /// Whether its conditions hold for the side to move.
    pub fn is_due(&self, position: &Position) -> bool {
        self.conditions.iter().all(|condition| condition.holds(position))
    }
}

impl TryFrom<String> for Order {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let step = |word| PlanStep::parse(word).ok_or_else(|| format!("{word} is no step"));
        text.split_whitespace().map(step).collect::<Result<_, _>>().map(Self)
    }
}
