//! The kinds of piece, and how each moves.

use super::{Color, Square};
use crate::tr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Role {
    Pawn,
    Lance,
    Knight,
    Silver,
    Gold,
    Bishop,
    Rook,
    King,
    Tokin,
    PromotedLance,
    PromotedKnight,
    PromotedSilver,
    Horse,
    Dragon,
}

use Role::*;

impl Role {
    pub const ALL: [Self; 14] = [
        Pawn,
        Lance,
        Knight,
        Silver,
        Gold,
        Bishop,
        Rook,
        King,
        Tokin,
        PromotedLance,
        PromotedKnight,
        PromotedSilver,
        Horse,
        Dragon,
    ];

    /// The roles that a hand can hold, in the order in which hands are written.
    pub const HAND: [Self; 7] = [Rook, Bishop, Gold, Silver, Knight, Lance, Pawn];

    pub fn promoted(self) -> Option<Self> {
        match self {
            Pawn => Some(Tokin),
            Lance => Some(PromotedLance),
            Knight => Some(PromotedKnight),
            Silver => Some(PromotedSilver),
            Bishop => Some(Horse),
            Rook => Some(Dragon),
            _ => None,
        }
    }

    pub fn unpromoted(self) -> Self {
        match self {
            Tokin => Pawn,
            PromotedLance => Lance,
            PromotedKnight => Knight,
            PromotedSilver => Silver,
            Horse => Bishop,
            Dragon => Rook,
            other => other,
        }
    }

    pub fn is_promoted(self) -> bool {
        self > King
    }

    /// How many of this piece, promoted or not, a set has.
    pub fn count_in_set(self) -> u8 {
        match self.unpromoted() {
            Pawn => 18,
            Bishop | Rook | King => 2,
            _ => 4,
        }
    }

    /// The upper-case letter of the unpromoted piece, as in SFEN.
    pub fn letter(self) -> char {
        char::from(b"PLNSGBRK"[self.unpromoted() as usize])
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL[..8].iter().copied().find(|role| role.letter() == letter.to_ascii_uppercase())
    }

    /// The one-character name of board diagrams.
    pub fn kanji(self) -> char {
        ['歩', '香', '桂', '銀', '金', '角', '飛', '玉', 'と', '杏', '圭', '全', '馬', '龍'][self as usize]
    }

    /// The piece's name in the user's language.
    pub fn name(self) -> String {
        const KEYS: [&str; 14] = [
            "role-pawn",
            "role-lance",
            "role-knight",
            "role-silver",
            "role-gold",
            "role-bishop",
            "role-rook",
            "role-king",
            "role-tokin",
            "role-promoted-lance",
            "role-promoted-knight",
            "role-promoted-silver",
            "role-horse",
            "role-dragon",
        ];
        tr!(KEYS[self as usize])
    }

    /// Whether, on an empty board, it can go `across` files to either side and `forward` ranks.
    #[inline]
    pub const fn can_go(self, across: u8, forward: i8) -> bool {
        let along = forward.unsigned_abs();
        let step = across | along == 1;
        let diagonal = across == along && across > 0;
        let straight = (across == 0) != (along == 0);
        match self {
            Pawn => across == 0 && forward == 1,
            Lance => across == 0 && forward > 0,
            Knight => across == 1 && forward == 2,
            Silver => step && (forward == 1 || diagonal),
            Gold | Tokin | PromotedLance | PromotedKnight | PromotedSilver => {
                step && (forward == 1 || straight)
            }
            Bishop => diagonal,
            Rook => straight,
            King => step,
            Horse => diagonal || step,
            Dragon => straight || step,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    pub color: Color,
    pub role: Role,
}

impl Piece {
    pub const fn new(color: Color, role: Role) -> Self {
        Self { color, role }
    }

    /// Below 28.
    pub(super) const fn number(self) -> u8 {
        self.role as u8 * 2 + self.color as u8
    }

    /// Whether it could never move again from `square` (行き所のない駒).
    pub fn is_dead_on(self, square: Square) -> bool {
        match self.role {
            Pawn | Lance => square.rank_for(self.color) == 1,
            Knight => square.rank_for(self.color) <= 2,
            _ => false,
        }
    }

    pub fn can_promote(self, from: Square, to: Square) -> bool {
        self.role.promoted().is_some()
            && (from.in_promotion_zone(self.color) || to.in_promotion_zone(self.color))
    }
}
