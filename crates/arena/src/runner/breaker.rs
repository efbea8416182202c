//! Stops a run in which too many games come to nothing.

use std::collections::HashMap;

use komadai_core::game::TimeoutOrigin;

const IN_A_ROW: u32 = 3;
const IN_ALL: u32 = 5;

/// One game is played at most this often.
const MOST_TRIES: u32 = 10;

/// It counts from when the run was started or resumed, so that a run that it stopped can be resumed.
#[derive(Default)]
pub struct Breaker {
    games: u32,
    silent_in_a_row: u32,
    silent: u32,
    /// How often each game has been played in vain, by its place in the schedule.
    tries: HashMap<usize, u32>,
}

impl Breaker {
    /// Counts a game that has ended, and tells whether engines have fallen silent too often.
    pub fn is_tripped_by(&mut self, origin: Option<TimeoutOrigin>) -> bool {
        self.games += 1;
        if origin != Some(TimeoutOrigin::Transport) {
            self.silent_in_a_row = 0;
            return false;
        }
        self.silent_in_a_row += 1;
        self.silent += 1;
        self.silent_in_a_row >= IN_A_ROW || self.silent >= IN_ALL && self.silent * 100 > self.games
    }

    /// Counts a vain try of the game at `index`, and tells whether another is allowed.
    pub fn allows_replay(&mut self, index: usize) -> bool {
        let tries = self.tries.entry(index).or_default();
        *tries += 1;
        *tries < MOST_TRIES
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The game at which a run stops if every `period`th game has a timeout of `origin`.
    fn stops_at(origin: TimeoutOrigin, period: u32) -> Option<u32> {
        let mut breaker = Breaker::default();
        (1..=2000).find(|game| breaker.is_tripped_by((game % period == 0).then_some(origin)))
    }

    #[test]
    fn three_silences_in_a_row_stop_a_run_and_so_do_five_that_are_over_one_percent() {
        assert_eq!(
            [1, 2, 99, 100].map(|period| stops_at(TimeoutOrigin::Transport, period)),
            [Some(3), Some(10), Some(495), None]
        );
        assert_eq!(stops_at(TimeoutOrigin::EngineDeadline, 1), None);
    }

    #[test]
    fn stalls_stop_a_run_only_if_they_spoil_one_game_ten_times() {
        let mut breaker = Breaker::default();
        assert_eq!(stops_at(TimeoutOrigin::Unknown, 1), None);
        assert!((0..100).all(|index| breaker.allows_replay(index)));
        assert_eq!((2..).find(|_| !breaker.allows_replay(7)), Some(10));
    }
}
