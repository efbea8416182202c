//! What the runner and a worker say to each other: one JSON value a line, and the bytes of files in between.

use std::path::PathBuf;
use std::time::Duration;

use komadai_core::i18n::Language;
use komadai_core::shogi::ByColor;
use komadai_core::usi::SearchStats;
use komadai_runtime::config::Launch;
use komadai_runtime::engine::{Channel, RelayCall, Relayed};
use komadai_runtime::play::{GameCommand, GameEvent};
use serde::{Deserialize, Serialize};

use crate::config::{Conditions, LoadingLock, Options, TimeControl};
use crate::game::{Breakdown, GameSpec, IncidentReport};

/// A worker's first line is this and its [`VERSION`], in every version.
pub const GREETING: &str = "komadai-worker ";

/// The number after the slash goes up when the messages change between two releases.
pub const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), "/4");

/// Each end speaks at least this often.
pub const HEARTBEAT: Duration = Duration::from_millis(500);

/// From the runner.
#[derive(Serialize, Deserialize)]
pub enum Call {
    Setup(Box<Setup>),
    Play {
        table: usize,
        spec: Box<GameSpec>,
    },
    Command {
        table: usize,
        command: GameCommand,
    },
    /// Starts an engine whose games the runner referees. `line` names it from then on.
    Open {
        line: u64,
        entrant: usize,
    },
    Relay {
        line: u64,
        call: RelayCall,
    },
    Heartbeat,
}

/// From the worker.
#[derive(Serialize, Deserialize)]
pub enum Report {
    Here(HostInfo),
    /// The files whose bytes must follow, in this order.
    Wanted(Vec<usize>),
    Ready,
    /// It cannot work here, for this reason.
    Unfit(String),
    Warning(String),
    /// What showed only as idle engines quit.
    Incidents(Vec<IncidentReport>),
    Game {
        table: usize,
        report: GameReport,
    },
    Relay {
        line: u64,
        heard: Relayed,
    },
    Heartbeat,
}

#[derive(Serialize, Deserialize)]
pub struct HostInfo {
    pub home: String,
    /// Its operating system and its architecture.
    pub platform: [String; 2],
    pub processors: u32,
    /// As many as its open files allow.
    pub most_engines: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Setup {
    pub language: Language,
    pub silence: Duration,
    pub conditions: Conditions,
    /// None for those that never play here.
    pub entries: Vec<Option<RemoteEntrant>>,
    pub files: Vec<RemoteFile>,
    /// Folders to make, though they may stay empty.
    pub folders: Vec<PathBuf>,
}

/// An entrant, with the worker's paths.
#[derive(Serialize, Deserialize)]
pub struct RemoteEntrant {
    pub launch: Launch,
    pub book: Option<PathBuf>,
    #[serde(default)]
    pub book_choice: komadai_books::Choice,
    pub options: Options,
    pub time_control: TimeControl,
    pub loading: LoadingLock,
}

/// A file that must be at `path` on the worker.
#[derive(Serialize, Deserialize)]
pub struct RemoteFile {
    pub path: PathBuf,
    pub hash: String,
    pub size: u64,
    pub is_executable: bool,
    /// Where its content is kept from run to run. None if it is in place already.
    pub store: Option<PathBuf>,
}

/// Of one game. All but an event are the last.
#[derive(Serialize, Deserialize)]
pub enum GameReport {
    /// With the search that led to it, if it is a move.
    Event(GameEvent, Option<(Duration, SearchStats)>),
    Finished {
        explanation: String,
        breakdown: Option<Breakdown>,
        transcripts: ByColor<Option<SentTranscript>>,
        incidents: Vec<IncidentReport>,
    },
    Again(Vec<IncidentReport>),
    Refused(String),
}

#[derive(Serialize, Deserialize)]
pub struct SentTranscript {
    pub setup: Vec<(String, String)>,
    pub lines: Vec<(Duration, Channel, String)>,
}

pub fn encode(message: &impl Serialize) -> std::io::Result<Vec<u8>> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    Ok(line)
}
