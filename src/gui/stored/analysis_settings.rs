//! How the engines analyse, and how their lines are shown.

use std::time::Duration;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct AnalysisSettings {
    /// How long a position is searched. With none, until the user moves on.
    pub seconds: Option<u32>,
    /// Whether the lines' scores are from the side to move, and not Sente's.
    pub from_mover: bool,
    /// Whether what engines find is kept, and shown again.
    pub remembers: bool,
}

impl Default for AnalysisSettings {
    fn default() -> Self {
        Self { seconds: None, from_mover: false, remembers: true }
    }
}

impl AnalysisSettings {
    /// The limits that the menu offers.
    pub const SECONDS: [u32; 7] = [1, 3, 10, 30, 60, 300, 1800];

    pub fn limit(self) -> Option<Duration> {
        self.seconds.map(|seconds| Duration::from_secs(seconds.max(1).into()))
    }
}
