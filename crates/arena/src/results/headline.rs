//! How a run stands, in words. The window, the page and the terminal only lay these strings out.

use std::fmt;
use std::time::Duration;

use komadai_core::stats::{Decision, Interval, Scale};
use komadai_core::tr;
use serde::Serialize;

use super::snapshot::{Duel, Snapshot, Standing};
use crate::completion::Status;
use crate::config::Bounds;
use crate::mode::{SprtState, TuningState};
use crate::translation::translated;

pub(super) const UNDEFINED: &str = "–";

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Headline {
    pub status: String,
    /// The games so far, and how many of them are invalid or repeats.
    pub counts: Vec<String>,
    pub time_left: Option<String>,
    /// Why the run failed.
    pub failure: Option<String>,
    pub warnings: Vec<String>,
    /// In a match of two, from its first game on.
    pub duel: Option<DuelHeadline>,
    pub tuning: Option<TuningHeadline>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct DuelHeadline {
    /// The two engines. The figures are those of the first.
    pub title: String,
    /// Elo, normalized Elo and LOS.
    pub figures: [Figure; 3],
    /// The first engine's name and the figures, on one line.
    pub line: String,
    pub pentanomial: Option<String>,
    pub sprt: Option<SprtHeadline>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SprtHeadline {
    pub llr: Figure,
    pub decision: Decision,
    /// The decision as a sentence.
    pub verdict: String,
    pub late_games: Option<String>,
    /// All of it on one line, as other testers print it.
    pub line: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct TuningHeadline {
    pub progress: String,
    pub last_check: Option<String>,
}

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

/// `0:07`, `12:00` or `1:30:00`, rounded up.
pub(super) fn countdown(time: Duration) -> String {
    let seconds = time.as_secs() + u64::from(time.subsec_nanos() > 0);
    match seconds / 3600 {
        0 => format!("{}:{:02}", seconds / 60, seconds % 60),
        hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
    }
}

impl Headline {
    /// The status, the counts and the time left, to be shown in a row.
    pub fn facts(&self) -> Vec<&str> {
        [&self.status].into_iter().chain(&self.counts).chain(&self.time_left).map(String::as_str).collect()
    }
}

impl SprtState {
    fn headline(&self) -> SprtHeadline {
        let Self { llr, lower, upper, decision, late_games, bounds: Bounds { elo0, elo1, .. }, .. } = *self;
        let short_unit = if self.scale == Scale::Normalized { " nElo" } else { "" };
        let (verdict, short_verdict) = match decision {
            Decision::Continue => ("sprt-goes-on", tr!("sprt-line-undecided")),
            Decision::AcceptH0 => ("sprt-accepts-h0", tr!("sprt-accepted-h0", count = late_games)),
            Decision::AcceptH1 => ("sprt-accepts-h1", tr!("sprt-accepted-h1", count = late_games)),
        };
        SprtHeadline {
            llr: Figure {
                label: "LLR".into(),
                value: format!("{llr:+.2}"),
                aside: tr!("sprt-limits", low = format!("{lower:.2}"), high = format!("{upper:.2}")),
            },
            decision,
            verdict: tr!(verdict, low = elo0, high = elo1, unit = self.unit()),
            late_games: (late_games > 0).then(|| tr!("sprt-late-games", count = late_games)),
            line: format!(
                "SPRT [{elo0}, {elo1}]{short_unit}: LLR {llr:.2} ({lower:.2}, {upper:.2}), {short_verdict}"
            ),
        }
    }
}

impl TuningState {
    fn headline(&self) -> TuningHeadline {
        TuningHeadline {
            progress: tr!("spsa-progress", done = self.present().update, total = self.tuning.updates),
            last_check: self.checks.last().map(ToString::to_string),
        }
    }
}

impl Snapshot {
    pub fn headline(&self) -> Headline {
        let mut counts = vec![tr!("tournament-progress", done = self.games.len(), total = self.scheduled)];
        if self.invalid > 0 {
            counts.push(tr!("tournament-invalid", count = self.invalid));
        }
        if self.repeated > 0 {
            counts.push(tr!("run-repeats", count = self.repeated));
        }
        // A test may be decided long before its last game.
        let wording = if self.sprt.is_some() { "time-left-at-most" } else { "time-left" };
        let time_left = self.time_left.filter(|_| self.status == Status::Running);
        Headline {
            status: self.status.to_string(),
            counts,
            time_left: time_left.map(|left| tr!(wording, time = countdown(left))),
            failure: match &self.status {
                Status::Ended(completion) => completion.message.as_deref().map(translated),
                _ => None,
            },
            warnings: self.warnings.iter().map(|warning| translated(warning)).collect(),
            duel: self.duel.filter(|_| !self.games.is_empty()).map(|duel| self.duel_headline(duel)),
            tuning: self.tuning.as_ref().map(TuningState::headline),
        }
    }

    fn duel_headline(&self, duel: Duel) -> DuelHeadline {
        let name = &self.engines[duel.engine];
        DuelHeadline {
            title: tr!("versus", black = name, white = self.engines[1 - duel.engine]),
            figures: duel.figures(),
            line: format!("{name}: {duel}"),
            pentanomial: self.pentanomial().map(|pairs| tr!("pairs-line", counts = format!("{pairs:?}"))),
            sprt: self.sprt.as_ref().map(SprtState::headline),
        }
    }

    /// None before its first game, and in a match of two, whose one figure is the duel's Elo.
    pub fn rating_text(&self, standing: &Standing) -> Option<String> {
        if self.duel.is_some() || standing.tally.games() == 0 {
            return None;
        }
        Some(format!("{:+} ± {:.0}", standing.rating.value.round() as i64, standing.rating.margin()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Form, Kind};

    #[test]
    fn the_time_left_of_a_test_is_a_bound_and_is_not_told_in_a_pause() {
        let form = Form { kind: Kind::Sprt(Bounds::default()), ..Form::default() };
        let mut run = form.plan(&komadai_runtime::config::Home::at("unused")).unwrap().preview();
        run.time_left = Some(Duration::from_millis(3_661_500));

        run.status = Status::Running;
        assert_eq!(run.headline().time_left, Some(tr!("time-left-at-most", time = "1:01:02")));
        run.status = Status::Paused;
        assert_eq!((run.headline().time_left, run.headline().duel), (None, None));
    }
}
