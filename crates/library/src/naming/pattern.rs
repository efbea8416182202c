//! A pattern of pieces, as `names.ron` writes it.

use komadai_core::shogi::{Color, Piece, Position, Role, Square};
use serde::Deserialize;

/// Every term holds.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Pattern(Vec<Term>);

/// One of the choices holds, or none if it is negated.
#[derive(Clone, Debug)]
struct Term {
    is_negated: bool,
    choices: Vec<Placed>,
}

/// As Sente sees it. With no square, the piece is in hand.
#[derive(Clone, Copy, Debug)]
struct Placed {
    piece: Piece,
    square: Option<Square>,
}

/// `square` as `side` would see it if it were Sente, and the other way round.
pub(super) fn seen_by(side: Color, square: Square) -> Square {
    side.pick(square, Square::from_index(80 - square.index() as u8).unwrap_or(square))
}

impl Placed {
    fn parse(text: &str) -> Option<Self> {
        let (&letter, place) = text.as_bytes().split_first()?;
        let color = if letter.is_ascii_uppercase() { Color::Black } else { Color::White };
        let square = match *place {
            [b'*'] => None,
            [file, rank] => Some(Square::new(file.wrapping_sub(b'0'), rank.wrapping_sub(b'0'))?),
            _ => return None,
        };
        Some(Self { piece: Piece::new(color, Role::from_letter(letter.into())?), square })
    }

    fn holds(self, position: &Position, side: Color) -> bool {
        let piece = Piece::new(self.piece.color.pick(side, !side), self.piece.role);
        match self.square {
            Some(square) => position.piece_at(seen_by(side, square)) == Some(piece),
            None => position.in_hand(piece.color, piece.role) > 0,
        }
    }
}

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let term = |word: &str| {
            let choices = word.trim_start_matches('!').split('|').map(Placed::parse).collect::<Option<_>>();
            Ok(Term { is_negated: word.starts_with('!'), choices: choices.ok_or_else(|| word.to_owned())? })
        };
        text.split_whitespace().map(term).collect::<Result<_, _>>().map(Self)
    }
}

impl Pattern {
    pub fn holds(&self, position: &Position, side: Color) -> bool {
        self.0
            .iter()
            .all(|term| term.choices.iter().any(|placed| placed.holds(position, side)) != term.is_negated)
    }

    /// The side's own pieces that it asks for on the board, as Sente sees them.
    pub fn own_pieces(&self) -> impl Iterator<Item = (Role, Square)> {
        let wanted = self.0.iter().filter(|term| !term.is_negated).flat_map(|term| &term.choices);
        wanted
            .filter(|placed| placed.piece.color == Color::Black)
            .filter_map(|placed| Some((placed.piece.role, placed.square?)))
    }
}
