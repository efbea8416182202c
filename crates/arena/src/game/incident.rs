//! What an engine has done wrong: its crashes, and the lines that it should not have sent.

use komadai_core::tr;
use serde::{Deserialize, Serialize};

use crate::translation::translated;

/// One kind of fault of one engine, and how often it came.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Incident {
    pub engine: usize,
    /// One of the constants here, or the key of an anomaly.
    pub kind: String,
    pub count: u64,
    /// The first one's explanation, with the engine's last output, or its line.
    pub example: String,
    /// The first one's, from the run directory.
    pub transcript: Option<String>,
}

/// An incident on its way to the disk.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct IncidentReport {
    pub incident: Incident,
    /// The game in or before which it was noticed.
    pub game: Option<String>,
    pub ended_game: bool,
    /// What the engine was told and said, on stderr too.
    pub transcript: String,
}

impl Incident {
    pub const CRASH: &str = "crash";
    pub const HANG: &str = "hang";
    pub const FAILED_START: &str = "failed_start";

    /// That of an anomaly is the engine's own line, and any other is an explanation.
    pub(crate) fn example_text(&self) -> String {
        match &*self.kind {
            Self::CRASH | Self::HANG | Self::FAILED_START => translated(&self.example),
            _ => self.example.clone(),
        }
    }

    pub(crate) fn kind_name(&self) -> String {
        match &*self.kind {
            Self::CRASH => tr!("incident-crash"),
            Self::HANG => tr!("incident-hang"),
            Self::FAILED_START => tr!("incident-failed-start"),
            anomaly => tr!(&["anomaly", &anomaly.replace('_', "-")].join("-")),
        }
    }
}
