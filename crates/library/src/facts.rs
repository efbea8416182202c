//! What statistics need of a reviewed game, kept beside it so that no record has to be read.

use komadai_core::record::{NodeId, Record};
use komadai_core::review::{ReviewSummary, Verdict};
use komadai_core::shogi::{Color, Move, Position};
use komadai_core::tr;
use serde::{Deserialize, Serialize};

use crate::naming::starts_fight;

/// With no fight, the middle game begins here all the same.
const LAST_OPENING_PLY: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    /// Until a piece other than a pawn or a bishop is taken.
    Opening,
    Middle,
    /// From the first piece that then comes within two squares of the enemy king.
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct MoveFacts {
    pub ply: u32,
    pub color: Color,
    pub phase: Phase,
    /// The mover's win rate before the move, from 0 to 100.
    pub win_rate: f32,
    pub loss: f32,
    pub seconds: Option<u32>,
    pub missed_mate: bool,
    /// The key of the position before the move, if that is dubious or worse.
    pub mistake_in: Option<u64>,
}

impl Phase {
    pub fn name(self) -> String {
        tr!(["phase-opening", "phase-middle", "phase-end"][self as usize])
    }

    fn at(self, ply: usize, before: &Position, mv: Move) -> Self {
        let is_near_king = || {
            before.king(!before.turn()).is_some_and(|king| {
                king.file().abs_diff(mv.to().file()).max(king.rank().abs_diff(mv.to().rank())) <= 2
            })
        };
        match self {
            Self::Opening if ply > LAST_OPENING_PLY || starts_fight(before, mv) => Self::Middle,
            Self::Middle if is_near_king() => Self::End,
            _ => self,
        }
    }
}

impl MoveFacts {
    pub fn all(record: &Record, review: &ReviewSummary) -> Vec<Self> {
        let mut position = *record.start();
        let mut phase = Phase::Opening;
        let mut all = Vec::new();
        for node in record.line_from(NodeId::ROOT).map(|node| &record[node]) {
            let Some(mv) = node.step().mv() else { continue };
            phase = phase.at(node.ply(), &position, mv);
            all.extend(review.at_ply(node.ply()).map(|review| Self {
                ply: review.ply as u32,
                color: review.color,
                phase,
                win_rate: review.scale.win_rate(review.before, review.color) as f32,
                loss: review.loss as f32,
                seconds: node.time.map(|time| time.as_secs().try_into().unwrap_or(u32::MAX)),
                missed_mate: review.missed_mate,
                mistake_in: (review.verdict >= Some(Verdict::Dubious)).then(|| position.key()),
            }));
            position.apply(mv);
        }
        all
    }
}
