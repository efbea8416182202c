//! The figures of strength in words. The terminal, the window and the page all show these strings.

use std::fmt;

use komadai_core::stats::Interval;
use komadai_core::tr;
use serde::Serialize;

use super::{Duel, Snapshot, Standing};

const UNDEFINED: &str = "–";

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Figure {
    pub label: String,
    pub value: String,
    /// Its interval or its meaning. It may be empty.
    pub aside: String,
}

fn signed(elo: Option<f64>, undefined: &str) -> String {
    // Adding zero takes the minus off a zero.
    elo.map_or(undefined.to_owned(), |elo| format!("{:+.1}", (elo * 10.0).round() / 10.0 + 0.0))
}

impl Duel {
    /// Elo, normalized Elo and LOS.
    pub fn figures(&self) -> [Figure; 3] {
        let interval = match self.sample.elo_interval() {
            Interval { low: None, high: None } => String::new(),
            Interval { low, high } => tr!("elo-interval", low = signed(low, "-∞"), high = signed(high, "+∞")),
        };
        let margin = self.sample.normalized_elo_margin().map(|margin| format!("± {margin:.1}"));
        let los = self.los().map_or(UNDEFINED.to_owned(), |los| format!("{:.1}%", los * 100.0));
        [
            Figure { label: "Elo".into(), value: signed(self.sample.elo(), UNDEFINED), aside: interval },
            Figure {
                label: tr!("elo-normalized"),
                value: signed(self.sample.normalized_elo(), UNDEFINED),
                aside: margin.unwrap_or_default(),
            },
            Figure { label: "LOS".into(), value: los, aside: tr!("elo-los") },
        ]
    }
}

impl fmt::Display for Duel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [elo, normalized, los] = self.figures();
        for Figure { label, value, aside } in [elo, normalized] {
            write!(f, "{label} {value}")?;
            if !aside.is_empty() {
                write!(f, " ({aside})")?;
            }
            f.write_str(", ")?;
        }
        write!(f, "{} {}", los.label, los.value)
    }
}

impl Snapshot {
    /// None before its first game, and in a match of two, whose one figure is the duel's Elo.
    pub fn rating_text(&self, standing: &Standing) -> Option<String> {
        if self.duel.is_some() || standing.tally.games() == 0 {
            return None;
        }
        Some(format!("{:+} ± {:.0}", standing.rating.value.round() as i64, standing.rating.margin()))
    }
}
