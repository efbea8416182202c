//! What an engine has done wrong: its crashes, and the lines that it should not have sent.

use komadai_core::text::one_line;
use komadai_core::tr;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Snapshot;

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

impl Incident {
    pub const CRASH: &str = "crash";
    pub const HANG: &str = "hang";
    pub const FAILED_START: &str = "failed_start";

    fn kind_name(&self) -> String {
        match &*self.kind {
            Self::CRASH => tr!("incident-crash"),
            Self::HANG => tr!("incident-hang"),
            Self::FAILED_START => tr!("incident-failed-start"),
            anomaly => tr!(&["anomaly", &anomaly.replace('_', "-")].join("-")),
        }
    }
}

impl Snapshot {
    pub fn incident_text(&self, incident: &Incident) -> String {
        one_line(&tr!(
            "incident-line",
            engine = self.engines[incident.engine],
            kind = incident.kind_name(),
            times = incident.count,
            example = incident.example.split_whitespace().collect::<Vec<_>>().join(" "),
        ))
    }

    pub fn incidents_json(&self) -> Value {
        let entry = |incident: &Incident| {
            json!({
                "engine": self.engines[incident.engine],
                "kind": incident.kind,
                "count": incident.count,
                "example": incident.example,
                "transcript": incident.transcript,
                "text": self.incident_text(incident),
            })
        };
        self.incidents.iter().map(entry).collect()
    }
}
