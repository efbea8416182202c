//! A game as it stands: what the loop changes, and the seats read.

use std::time::{Duration, Instant};

use komadai_core::game::{Clocks, Limits, Outcome, Rules};
use komadai_core::record::Headers;
use komadai_core::shogi::{ByColor, Color, History, Score};
use komadai_core::usi::Go;

use super::{Supervision, timestamp};

pub struct GameState {
    pub rules: Rules,
    pub history: History,
    pub clocks: Clocks,
    pub supervision: Option<Supervision>,
    /// Whether both seats have become ready.
    pub has_begun: bool,
    /// The time of each move played since the start.
    times: Vec<Duration>,
}

impl GameState {
    /// Few games are longer.
    pub const USUAL_PLIES: usize = 256;

    pub(super) fn new(mut start: History, limits: ByColor<Limits>, rules: Rules) -> Self {
        start.reserve(Self::USUAL_PLIES);
        Self {
            rules,
            history: start,
            clocks: Clocks::new(limits),
            supervision: None,
            has_begun: false,
            times: Vec::with_capacity(Self::USUAL_PLIES),
        }
    }

    pub fn turn(&self) -> Color {
        self.history.position().turn()
    }

    /// The search for `color`'s next move, as the clocks stand.
    pub fn go(&self, color: Color) -> Go {
        let Some(supervision) = &self.supervision else { return self.clocks.go(color, self.rules.grace) };
        let overtime = supervision.overtime[color];
        Go { longest_wait: Some(overtime.longest_wait()), ..self.clocks.go(color, overtime.grace()) }
    }

    /// The longest that `color`'s next move may take, grace included.
    pub fn time_limit(&self, color: Color) -> Option<Duration> {
        self.go(color).expires_after(color)
    }

    pub(super) fn timeout(&self, color: Color, has_answered: bool, now: Instant) -> Outcome {
        let side = self.history.side(color);
        let Some(supervision) = &self.supervision else { return Outcome::timeout(side) };
        let Some(limit) = self.time_limit(color) else { return supervision.endless_search(side) };
        supervision.timeout(side, self.clocks.this_move(color, now).saturating_sub(limit), has_answered)
    }

    /// The end that the rules or the adjudicator find after a move whose player gave it `score`.
    pub(super) fn verdict(&mut self, score: Option<Score>) -> Option<Outcome> {
        let by_rule = self.rules.verdict(&self.history);
        by_rule.or_else(|| self.supervision.as_mut()?.adjudicator.verdict(&self.history, score))
    }

    pub(super) fn charge(&mut self, mover: Color, time: Duration) {
        self.clocks.charge(mover, time);
        self.times.push(time);
    }

    /// Those of the start do not count.
    pub(super) fn plies_played(&self) -> usize {
        self.times.len()
    }

    /// Takes back `plies` of those played, and gives their time back.
    pub(super) fn take_back(&mut self, plies: usize) {
        self.times.truncate(self.times.len() - plies);
        self.history.truncate(self.history.moves().len() - plies);
        self.clocks = Clocks::new(*self.clocks.limits());
        let mut mover = if self.times.len().is_multiple_of(2) { self.turn() } else { !self.turn() };
        for &time in &self.times {
            self.clocks.charge(mover, time);
            mover = !mover;
        }
    }

    pub(super) fn headers(&self, names: &ByColor<String>) -> Headers {
        let mut headers = Headers::default();
        headers.set(Headers::STARTED, timestamp());
        let sides = |color| self.history.side(color).header();
        let limits = self.clocks.limits().map(|limits| limits.header());
        for color in Color::ALL {
            headers.set(sides(color), &names[color]);
        }
        for color in Color::ALL {
            let side = if limits.black == limits.white { "" } else { sides(color) };
            if let Some(limit) = &limits[color] {
                headers.set(&format!("{side}{}", Headers::TIME_CONTROL), limit);
            }
        }
        headers
    }
}
