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
    /// With none, Komadai chooses whatever the user has left at its first value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub automatic: Option<Automatic>,
}

/// Which of a review's choices are left to Komadai.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Automatic {
    pub engine: bool,
    pub limits: bool,
    pub scale: bool,
}

impl Default for ReviewForm {
    fn default() -> Self {
        let limits = Limits { movetime: Some(std::time::Duration::from_millis(300)), ..Limits::default() };
        Self { engine: EngineChoice::default(), limits, scale: VerdictScale::default(), automatic: None }
    }
}

impl ReviewForm {
    pub fn automatic(&self) -> Automatic {
        let first = Self::default();
        self.automatic.unwrap_or(Automatic {
            engine: self.engine == first.engine,
            limits: self.limits == first.limits,
            scale: self.scale.centipawns == first.scale.centipawns,
        })
    }

    /// None, if the review is to choose them.
    pub fn chosen_limits(&self) -> Limits {
        if self.automatic().limits { Limits::default() } else { self.limits }
    }

    pub fn chosen_scale(&self) -> VerdictScale {
        if self.automatic().scale {
            VerdictScale { thresholds: self.scale.thresholds, ..VerdictScale::default() }
        } else {
            VerdictScale { follows_engine: false, ..self.scale }
        }
    }
}
