//! A tab as its recovery copy holds it.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::library::GameId;
use crate::record::{RecordFile, Revision};
use crate::shogi::{Color, Position};
use crate::tsume::Source;

#[derive(Serialize, Deserialize)]
pub struct TabCopy {
    pub version: u32,
    pub is_saved: bool,
    pub file: Option<RecordFile>,
    pub source: Option<String>,
    pub near: Color,
    /// Which continuation leads on to the cursor, at each ply.
    pub turnings: Vec<usize>,
    pub position_editor: Option<Position>,
    /// The folder of the tournament that the tab showed.
    pub run: Option<PathBuf>,
    /// The set of mating problems that the tab showed.
    #[serde(default)]
    pub problems: Option<Source>,
    /// The game of the library that the record is saved as.
    #[serde(default)]
    pub library_game: Option<GameId>,
    #[serde(default)]
    pub shows_library: bool,
    /// The record's text. Writing it takes time, and is left to the disk's thread.
    pub record: String,
}

impl TabCopy {
    pub const VERSION: u32 = 1;

    /// Whether both show one file, run, set of problems or game of the library, or the library itself.
    pub fn has_source_of(&self, other: &Self) -> bool {
        fn both<T: PartialEq>(one: Option<T>, other: Option<T>) -> bool {
            one.is_some() && one == other
        }
        both(self.file.as_ref().map(|file| &file.path), other.file.as_ref().map(|file| &file.path))
            || both(self.run.as_ref(), other.run.as_ref())
            || both(self.problems.as_ref(), other.problems.as_ref())
            || both(self.library_game, other.library_game)
            || (self.shows_library && other.shows_library)
    }
}

impl Default for TabCopy {
    fn default() -> Self {
        Self {
            version: Self::VERSION,
            is_saved: true,
            file: None,
            source: None,
            near: Color::Black,
            turnings: Vec::new(),
            position_editor: None,
            run: None,
            library_game: None,
            shows_library: false,
            problems: None,
            record: String::new(),
        }
    }
}

/// A tab is copied again when this differs.
#[derive(PartialEq)]
pub enum Stamp {
    Record { revision: Revision, is_saved: bool, file: Option<RecordFile> },
    Position(Position),
    Folder(PathBuf),
    Problems(Source),
}
