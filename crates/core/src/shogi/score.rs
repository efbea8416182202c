//! An engine's judgement of a position, always from Black's side.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Score {
    /// Centipawns; positive is good for Black.
    Cp(i32),
    /// A forced mate, in this many plies if the engine says.
    Mate { winner: Color, plies: Option<u32> },
}

/// Whether a score is exact, or only a limit on Black's prospects.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Bound {
    #[default]
    Exact,
    Lower,
    Upper,
}

impl Score {
    /// The centipawns at which a side is expected to score 73%, as in ShogiHome.
    pub const WIN_RATE_SCALE: f64 = 600.0;

    /// In 16 bits a mate is this less its plies, and centipawns stay below all mates.
    const SHORT_MATE: i32 = 32_000;
    const MOST_SHORT_CP: i32 = 31_000;

    /// From `mover`'s side in 16 bits, as databases of games and training data hold it.
    pub fn short(self, mover: Color) -> i16 {
        let number = match self.seen_by(mover) {
            Self::Cp(cp) => cp.clamp(-Self::MOST_SHORT_CP, Self::MOST_SHORT_CP),
            Self::Mate { winner, plies } => {
                winner.pick(1, -1) * (Self::SHORT_MATE - plies.unwrap_or(0).min(999).cast_signed())
            }
        };
        number as i16
    }

    /// The score whose [`Score::short`] is `number`.
    pub fn from_short(number: i32, mover: Color) -> Self {
        if number.saturating_abs() <= Self::MOST_SHORT_CP {
            return Self::from_cp(mover, number);
        }
        let plies = u32::try_from(Self::SHORT_MATE - number.saturating_abs()).ok();
        Self::Mate {
            winner: if number > 0 { mover } else { !mover },
            plies: plies.filter(|&plies| plies > 0),
        }
    }

    /// The score of `cp` centipawns in favour of `color`.
    pub fn from_cp(color: Color, cp: i32) -> Self {
        Self::Cp(color.pick(cp, cp.saturating_neg()))
    }

    /// The same score from `color`'s side, as if that were Black.
    pub fn seen_by(self, color: Color) -> Self {
        match self {
            Self::Cp(cp) => Self::from_cp(color, cp),
            Self::Mate { winner, plies } => Self::Mate { winner: color.pick(winner, !winner), plies },
        }
    }

    /// As reviews and the dashboard give it: `{cp}` or `{mate, winner}`.
    pub fn json(self) -> Value {
        match self {
            Self::Cp(cp) => json!({ "cp": cp }),
            Self::Mate { winner, plies } => json!({ "mate": plies, "winner": winner }),
        }
    }

    /// `color`'s chance to win, from 0 to 1.
    pub fn win_rate(self, color: Color) -> f64 {
        self.win_rate_at(Self::WIN_RATE_SCALE, color)
    }

    /// The same, if a side is expected to score 73% at `scale` centipawns.
    pub fn win_rate_at(self, scale: f64, color: Color) -> f64 {
        let black = match self {
            Self::Cp(cp) => 1.0 / (1.0 + (-f64::from(cp) / scale).exp()),
            Self::Mate { winner, .. } => winner.pick(1.0, 0.0),
        };
        color.pick(black, 1.0 - black)
    }
}

impl fmt::Display for Score {
    /// `+312`, `0`, `-M5`, or `+M` for a mate that is of unknown length or on the board.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::Cp(0) => "0".to_owned(),
            Self::Cp(cp) => format!("{cp:+}"),
            Self::Mate { winner, plies } => {
                format!(
                    "{}M{}",
                    winner.pick('+', '-'),
                    plies.filter(|&plies| plies > 0).map(|plies| plies.to_string()).unwrap_or_default()
                )
            }
        })
    }
}

impl Bound {
    /// The same bound from `color`'s side, if this is from Black's; and the other way round.
    pub fn seen_by(self, color: Color) -> Self {
        match (color, self) {
            (Color::White, Self::Lower) => Self::Upper,
            (Color::White, Self::Upper) => Self::Lower,
            _ => self,
        }
    }
}
