//! Where a run's games go as training data.

use std::path::PathBuf;

use komadai_books::training::Format;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TrainingOutput {
    pub format: Format,
    /// None for the run's own `records`.
    pub folder: Option<PathBuf>,
    pub prefix: String,
    /// Of one file. A game is never split, so a longer one gets a file to itself.
    pub most_positions: u64,
    pub most_games: Option<u64>,
}

impl TrainingOutput {
    pub fn file_name(&self, number: u32) -> String {
        format!("{}_{number:05}.{}", self.prefix, self.format.extension())
    }
}
