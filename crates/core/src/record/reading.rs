//! What comes of reading a file or a text.

use encoding_rs::{Encoding, SHIFT_JIS};

use super::builder::Games;
use super::{Damage, Format, NodeId, ReadError, Record};
use crate::shogi::Color;

/// What a file holds.
#[derive(Clone, Debug)]
pub struct Reading {
    /// At least one.
    pub games: Vec<Record>,
    pub format: Format,
    pub encoding: &'static Encoding,
    /// If there is any, `games` has only what could be read, and must not be saved over the file unasked.
    pub damage: Vec<Damage>,
    /// Where a link shows its game.
    pub viewpoint: Option<Viewpoint>,
}

impl Reading {
    pub(super) fn of(games: Games, format: Format, encoding: &'static Encoding) -> Result<Self, ReadError> {
        if games.records.is_empty() {
            return Err(games.damage.into_iter().next().map_or(ReadError::NotARecord, ReadError::Start));
        }
        let format = if encoding == SHIFT_JIS { format } else { format.in_utf8() };
        Ok(Self { games: games.records, format, encoding, damage: games.damage, viewpoint: None })
    }
}

/// Where a record is shown, and from which side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewpoint {
    pub node: NodeId,
    /// The side at the bottom of the board.
    pub near: Color,
}
