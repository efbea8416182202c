//! The ways in which a line from an engine can be out of place.

use std::fmt;

use crate::tr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AnomalyKind {
    /// A `bestmove` or `checkmate` that no search asked for.
    DuplicateBestmove,
    /// A `bestmove` while pondering, before `ponderhit` or `stop`.
    EarlyBestmove,
    IllegalMove,
    /// An `info` outside a search, or one whose line does not start from the position searched.
    StaleInfo,
    /// Part of the answer to a query that is over, or was never asked.
    StaleReply,
    OverlongLine,
    /// The engine says that something is wrong.
    ErrorMessage,
}

impl AnomalyKind {
    /// The name in JSON and in logs.
    pub fn key(self) -> &'static str {
        match self {
            Self::DuplicateBestmove => "duplicate_bestmove",
            Self::EarlyBestmove => "early_bestmove",
            Self::IllegalMove => "illegal_move",
            Self::StaleInfo => "stale_info",
            Self::StaleReply => "stale_reply",
            Self::OverlongLine => "overlong_line",
            Self::ErrorMessage => "error_message",
        }
    }
}

impl fmt::Display for AnomalyKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::DuplicateBestmove => tr!("anomaly-duplicate-bestmove"),
            Self::EarlyBestmove => tr!("anomaly-early-bestmove"),
            Self::IllegalMove => tr!("anomaly-illegal-move"),
            Self::StaleInfo => tr!("anomaly-stale-info"),
            Self::StaleReply => tr!("anomaly-stale-reply"),
            Self::OverlongLine => tr!("anomaly-overlong-line"),
            Self::ErrorMessage => tr!("anomaly-error-message"),
        })
    }
}
