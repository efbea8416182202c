//! The even game and the standard handicaps.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::Position;
use crate::tr;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Handicap {
    #[default]
    Even,
    Lance,
    RightLance,
    Bishop,
    Rook,
    RookAndLance,
    TwoPieces,
    ThreePieces,
    FourPieces,
    FivePieces,
    LeftFivePieces,
    SixPieces,
    LeftSevenPieces,
    RightSevenPieces,
    EightPieces,
    TenPieces,
}

/// Each handicap with White's two back ranks and the key of its name.
const TABLE: [(Handicap, &str, &str); 16] = [
    (Handicap::Even, "lnsgkgsnl/1r5b1", "handicap-even"),
    (Handicap::Lance, "lnsgkgsn1/1r5b1", "handicap-lance"),
    (Handicap::RightLance, "1nsgkgsnl/1r5b1", "handicap-right-lance"),
    (Handicap::Bishop, "lnsgkgsnl/1r7", "handicap-bishop"),
    (Handicap::Rook, "lnsgkgsnl/7b1", "handicap-rook"),
    (Handicap::RookAndLance, "lnsgkgsn1/7b1", "handicap-rook-and-lance"),
    (Handicap::TwoPieces, "lnsgkgsnl/9", "handicap-two"),
    (Handicap::ThreePieces, "lnsgkgsn1/9", "handicap-three"),
    (Handicap::FourPieces, "1nsgkgsn1/9", "handicap-four"),
    (Handicap::FivePieces, "2sgkgsn1/9", "handicap-five"),
    (Handicap::LeftFivePieces, "1nsgkgs2/9", "handicap-left-five"),
    (Handicap::SixPieces, "2sgkgs2/9", "handicap-six"),
    (Handicap::LeftSevenPieces, "2sgkg3/9", "handicap-left-seven"),
    (Handicap::RightSevenPieces, "3gkgs2/9", "handicap-right-seven"),
    (Handicap::EightPieces, "3gkg3/9", "handicap-eight"),
    (Handicap::TenPieces, "4k4/9", "handicap-ten"),
];

static POSITIONS: LazyLock<[Position; 16]> = LazyLock::new(|| {
    TABLE.map(|(handicap, ranks, _)| {
        let side = if handicap == Handicap::Even { 'b' } else { 'w' };
        let sfen = format!("{ranks}/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL {side}");
        Position::from_sfen(&sfen).expect("the table holds well-formed ranks")
    })
});

impl Handicap {
    pub fn all() -> impl Iterator<Item = Self> {
        TABLE.into_iter().map(|(handicap, ..)| handicap)
    }

    /// The handicap that starts from `position`, if any does.
    pub fn of(position: &Position) -> Option<Self> {
        Self::all().find(|&handicap| POSITIONS[handicap as usize] == *position)
    }

    pub fn position(self) -> Position {
        POSITIONS[self as usize]
    }

    /// The key of its name. The Japanese name is the one that KIF uses.
    pub fn key(self) -> &'static str {
        TABLE[self as usize].2
    }

    pub fn name(self) -> String {
        tr!(self.key())
    }
}
