//! The choices that start a review.

use std::fmt::Debug;

use serde::{Deserialize, Serialize};

use crate::config::EngineChoice;
use crate::game::Limits;
use crate::review::VerdictScale;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ReviewForm {
    pub engine: EngineChoice,
    /// For each position.
    pub limits: Limits,
    pub scale: VerdictScale,
}

impl Default for ReviewForm {
    fn default() -> Self {
        let limits = Limits { movetime: Some(std::time::Duration::from_millis(300)), ..Limits::default() };
        Self { engine: EngineChoice::default(), limits, scale: VerdictScale::default() }
    }
}
