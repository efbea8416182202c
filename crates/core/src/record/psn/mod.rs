//! PSN, as Shogidokoro, MyShogi and Western collections write it: `[Sente "A"]`, and moves such as `P7g-7f`.

mod read;
mod token;
mod write;

pub use read::read;
pub use token::owns;
pub use write::write;

use super::{Ending, Headers};

/// PSN's tags, with the keys of KIF. A key is written as the first tag that has it.
const TAGS: [(&str, &str); 9] = [
    ("Sente", "先手"),
    ("Gote", "後手"),
    ("Black", "先手"),
    ("White", "後手"),
    ("Event", Headers::EVENT),
    ("Date", Headers::STARTED),
    ("Site", "場所"),
    ("Venue", "場所"),
    ("Opening", "戦型"),
];

/// PSN's words for endings. An ending is written as the first word that has it, or else by its id.
static WORDS: [(&str, Ending); 9] = [
    ("Resigns", Ending::Resign),
    ("Mate", Ending::Mate),
    ("Timeup", Ending::Timeout),
    ("Sennichite", Ending::Repetition),
    ("Jishogi", Ending::Impasse),
    ("Interrupt", Ending::Interrupt),
    ("DeclarationWin", Ending::EnteringKing),
    ("MaxMovesDraw", Ending::MaxMoves),
    ("RepetitionDraw", Ending::Repetition),
];
