//! The things that the doctor tries.

use komadai_core::tr;
use komadai_core::usi::Extension;

/// In the order of the report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Check {
    Handshake,
    Options,
    Loading,
    Byoyomi,
    Increment,
    Clocks,
    Movetime,
    Stop,
    IdleStop,
    Nodes,
    Depth,
    Searchmoves,
    MultiPv,
    Ponder,
    MateSearch,
    MateScore,
    Mated,
    Declaration,
    Drops,
    NoKing,
    LegalMoves,
    LegalLines,
    DoubleBestmove,
    StaleInfo,
    Output,
    Quit,
    EndOfInput,
    Extension(Extension),
}

/// Each check of plain USI, with its name in JSON and the key of its title.
const PLAIN: [(Check, &str, &str); 27] = [
    (Check::Handshake, "handshake", "check-handshake"),
    (Check::Options, "options", "check-options"),
    (Check::Loading, "isready", "check-isready"),
    (Check::Byoyomi, "byoyomi", "check-byoyomi"),
    (Check::Increment, "increment", "check-increment"),
    (Check::Clocks, "clocks", "check-clocks"),
    (Check::Movetime, "movetime", "check-movetime"),
    (Check::Stop, "stop", "check-stop"),
    (Check::IdleStop, "stop_in_idle", "check-stop-in-idle"),
    (Check::Nodes, "nodes", "check-nodes"),
    (Check::Depth, "depth", "check-depth"),
    (Check::Searchmoves, "searchmoves", "check-searchmoves"),
    (Check::MultiPv, "multipv", "check-multipv"),
    (Check::Ponder, "ponder", "check-ponder"),
    (Check::MateSearch, "go_mate", "check-go-mate"),
    (Check::MateScore, "mate_score", "check-mate-score"),
    (Check::Mated, "mated", "check-mated"),
    (Check::Declaration, "declaration", "check-declaration"),
    (Check::Drops, "drops", "check-drops"),
    (Check::NoKing, "no_king", "check-no-king"),
    (Check::LegalMoves, "legal_moves", "check-legal-moves"),
    (Check::LegalLines, "legal_lines", "check-legal-lines"),
    (Check::DoubleBestmove, "double_bestmove", "check-double-bestmove"),
    (Check::StaleInfo, "stale_info", "check-stale-info"),
    (Check::Output, "output", "check-output"),
    (Check::Quit, "quit", "check-quit"),
    (Check::EndOfInput, "end_of_input", "check-end-of-input"),
];

impl Check {
    pub fn all() -> impl Iterator<Item = Self> {
        PLAIN.into_iter().map(|(check, ..)| check).chain(Extension::ALL.map(Self::Extension))
    }

    fn names(self) -> (&'static str, &'static str) {
        PLAIN
            .into_iter()
            .find(|names| names.0 == self)
            .map(|(_, key, title)| (key, title))
            .unwrap_or_default()
    }

    /// The name in JSON.
    pub fn key(self) -> &'static str {
        if let Self::Extension(extension) = self { extension.word() } else { self.names().0 }
    }

    pub fn title(self) -> String {
        if let Self::Extension(extension) = self { extension.word().to_owned() } else { tr!(self.names().1) }
    }
}
