//! The two clocks of a game.

use std::time::{Duration, Instant};

use super::Limits;
use crate::shogi::{ByColor, Color};
use crate::usi::{Extra, Go, Times};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clocks {
    limits: ByColor<Limits>,
    /// Main time, without the increment for the coming move.
    main: ByColor<Duration>,
    total: ByColor<Duration>,
    /// The side whose move is being timed, and what it had used before the last pause.
    turn: Option<(Color, Duration)>,
    running_since: Option<Instant>,
}

/// What one clock shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClockReading {
    /// None without a clock.
    pub main: Option<Duration>,
    /// What is left of this move's byoyomi.
    pub byoyomi: Option<Duration>,
    pub this_move: Duration,
    pub total: Duration,
}

impl Clocks {
    /// The time that an engine with no limit at all is asked to take, as byoyomi, which every engine knows.
    const LEISURE: Duration = Duration::from_secs(1);

    pub fn new(limits: ByColor<Limits>) -> Self {
        let main = limits.map(|limits| limits.time.unwrap_or_default());
        Self { limits, main, total: ByColor::default(), turn: None, running_since: None }
    }

    pub fn limits(&self) -> &ByColor<Limits> {
        &self.limits
    }

    pub fn running(&self) -> Option<Color> {
        self.running_since.and(self.turn).map(|(color, _)| color)
    }

    /// Starts `color`'s clock, or has it go on after a pause.
    pub fn start(&mut self, color: Color, now: Instant) {
        self.turn = Some((color, self.this_move(color, now)));
        self.running_since = Some(now);
    }

    /// Stops the running clock where it is.
    pub fn pause(&mut self, now: Instant) {
        self.turn = self.turn.map(|(color, _)| (color, self.this_move(color, now)));
        self.running_since = None;
    }

    /// Takes `stall` off the running clock.
    pub fn postpone(&mut self, stall: Duration, now: Instant) {
        self.running_since = self.running_since.map(|since| now.min(since + stall));
    }

    /// Stops the running clock, and gives back what the present move has used.
    pub fn refund(&mut self) {
        self.turn = None;
        self.running_since = None;
    }

    /// Ends a move of `color`'s that took `elapsed`.
    pub fn charge(&mut self, color: Color, elapsed: Duration) {
        self.main[color] = self.credited(color).saturating_sub(elapsed);
        self.total[color] += elapsed;
        self.refund();
    }

    pub fn this_move(&self, color: Color, now: Instant) -> Duration {
        match self.turn {
            Some((turn, used)) if turn == color => {
                used + self.running_since.map_or(Duration::ZERO, |since| now - since)
            }
            _ => Duration::ZERO,
        }
    }

    fn credited(&self, color: Color) -> Duration {
        self.main[color].saturating_add(self.limits[color].increment.unwrap_or_default())
    }

    /// All the time that `color`'s clock allows for its next move.
    pub fn allowance(&self, color: Color) -> Option<Duration> {
        let limits = &self.limits[color];
        limits.has_clock().then(|| self.credited(color).saturating_add(limits.byoyomi.unwrap_or_default()))
    }

    pub fn reading(&self, color: Color, now: Instant) -> ClockReading {
        let limits = &self.limits[color];
        let this_move = self.this_move(color, now);
        let on_move = self.turn.is_some_and(|(turn, _)| turn == color);
        let main = if on_move { self.credited(color) } else { self.main[color] };
        ClockReading {
            main: limits.has_clock().then(|| main.saturating_sub(this_move)),
            byoyomi: limits.byoyomi.map(|byoyomi| byoyomi.saturating_sub(this_move.saturating_sub(main))),
            this_move,
            total: self.total[color] + this_move,
        }
    }

    /// The search for `color`'s next move.
    pub fn go(&self, color: Color, grace: Duration) -> Go {
        let limits = &self.limits[color];
        if limits.is_none() {
            let times = Times { main: ByColor::default(), extra: Extra::Byoyomi(Self::LEISURE) };
            return Go { times: Some(times), ..Go::default() };
        }
        Go {
            times: limits.has_clock().then(|| self.times(color)),
            movetime: limits.movetime,
            nodes: limits.nodes,
            depth: limits.depth,
            grace: Some(grace),
            ..Go::default()
        }
    }

    /// The clocks in the form of `mover`'s time control. An opponent with no clock is given the mover's.
    fn times(&self, mover: Color) -> Times {
        let sides = ByColor::from_fn(|color| if self.limits[color].has_clock() { color } else { mover });
        let given = |time: Option<Duration>| time.filter(|time| !time.is_zero());
        match (given(self.limits[mover].increment), given(self.limits[mover].byoyomi)) {
            (Some(_), None) => Times {
                main: sides.map(|color| self.main[color]),
                extra: Extra::Increment(sides.map(|color| self.limits[color].increment.unwrap_or_default())),
            },
            (_, byoyomi) => Times {
                main: sides.map(|color| self.credited(color)),
                extra: Extra::Byoyomi(byoyomi.unwrap_or_default()),
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shogi::Color::{Black, White};

    fn seconds(count: u64) -> Duration {
        Duration::from_secs(count)
    }

    fn limits(time: u64, increment: Option<u64>, byoyomi: Option<u64>) -> Limits {
        let increment = increment.map(seconds);
        let byoyomi = byoyomi.map(seconds);
        Limits { time: Some(seconds(time)), increment, byoyomi, ..Limits::default() }
    }

    fn go(clocks: &Clocks, color: Color) -> String {
        clocks.go(color, Duration::ZERO).to_string()
    }

    #[test]
    fn the_increment_counts_once_and_before_the_first_move() {
        let mut clocks = Clocks::new(ByColor::from_fn(|_| limits(900, Some(5), None)));
        assert_eq!(go(&clocks, Black), "go btime 900000 wtime 900000 binc 5000 winc 5000");
        assert_eq!(clocks.go(Black, Duration::ZERO).expires_after(Black), Some(seconds(905)));

        clocks.charge(Black, seconds(903));

        assert_eq!(go(&clocks, White), "go btime 2000 wtime 900000 binc 5000 winc 5000");
        assert_eq!(clocks.allowance(Black), Some(seconds(7)));
    }

    #[test]
    fn the_movers_kind_of_clock_wins_and_never_has_both() {
        let clocks =
            Clocks::new(ByColor { black: limits(60, Some(2), None), white: limits(30, Some(1), Some(10)) });
        assert_eq!(go(&clocks, Black), "go btime 60000 wtime 30000 binc 2000 winc 1000");
        assert_eq!(go(&clocks, White), "go btime 62000 wtime 31000 byoyomi 10000");
        let sudden_death = Clocks::new(ByColor { black: limits(60, None, None), white: Limits::default() });
        assert_eq!(go(&sudden_death, Black), "go btime 60000 wtime 60000 byoyomi 0");
    }

    #[test]
    fn byoyomi_runs_after_the_main_time_and_a_pause_stops_it() {
        let mut clocks = Clocks::new(ByColor::from_fn(|_| limits(5, None, Some(30))));
        let start = Instant::now();
        clocks.start(Black, start);
        clocks.pause(start + seconds(8));
        clocks.start(Black, start + seconds(100));

        let reading = clocks.reading(Black, start + seconds(102));
        assert_eq!((reading.main, reading.byoyomi), (Some(seconds(0)), Some(seconds(25))));

        clocks.charge(Black, reading.this_move);
        assert_eq!(clocks.allowance(Black), Some(seconds(30)));
    }
}
