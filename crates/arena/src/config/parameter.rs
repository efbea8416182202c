//! An option that SPSA tunes: its bounds, the size of its steps, and how its values are sent.

use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parameter {
    pub id: String,
    pub label: String,
    pub option: String,
    pub initial: f64,
    pub min: f64,
    pub max: f64,
    pub(crate) is_whole: bool,
    pub(crate) c_end: f64,
    pub(crate) r_end: f64,
    /// None leaves it to the run's `integer_rounding`.
    pub(crate) rounds_randomly: Option<bool>,
    pub(crate) encoding: Encoding,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Encoding {
    /// Multiplied by this, and rounded.
    Integer(f64),
    /// With this many significant digits.
    Decimal(usize),
}

/// A space that needs the engine's own list of its tunables.
#[derive(Clone, Debug, PartialEq)]
pub struct TunablesQuery {
    pub command: String,
    pub(crate) select: Vec<String>,
    pub(crate) overrides: Value,
}

impl Parameter {
    /// `value` as the engine is sent it.
    pub fn text(&self, value: f64) -> String {
        let value = if self.is_whole { value.round() } else { value };
        let sent = match self.encoding {
            Encoding::Integer(scale) => (value * scale).round(),
            Encoding::Decimal(digits) => {
                format!("{value:.*e}", digits.clamp(1, 17) - 1).parse().unwrap_or(value)
            }
        };
        // Adding zero turns -0 into 0.
        (sent + 0.0).to_string()
    }

    /// Values that the option must take: both bounds, and one between them that is no round number.
    pub(crate) fn probes(&self) -> [(String, String); 3] {
        let between = self.min + (self.max - self.min) / std::f64::consts::E;
        [self.min, self.max, between].map(|value| (self.option.clone(), self.text(value)))
    }
}
