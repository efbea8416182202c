//! Stops a run in which too many timeouts are nobody's loss.

use crate::game::TimeoutOrigin;
use crate::tournament::Termination;

const IN_A_ROW: u32 = 3;
const IN_ALL: u32 = 5;

/// It counts from the start of this sitting, so that a run that it stopped can be resumed.
#[derive(Default)]
pub struct Breaker {
    games: u32,
    stalled: Count,
    silent: Count,
}

#[derive(Default)]
struct Count {
    streak: u32,
    total: u32,
}

impl Breaker {
    /// Counts a finished game, and tells why the run must stop, if it must.
    pub fn count(&mut self, origin: Option<TimeoutOrigin>) -> Option<Termination> {
        self.games += 1;
        let mut tripped = None;
        for (kind, count, reason) in [
            (TimeoutOrigin::Unknown, &mut self.stalled, Termination::TimeoutAttributionUnknown),
            (TimeoutOrigin::Transport, &mut self.silent, Termination::TransportTimeout),
        ] {
            if origin == Some(kind) {
                *count = Count { streak: count.streak + 1, total: count.total + 1 };
                let is_frequent = count.total >= IN_ALL && count.total * 100 > self.games;
                tripped = (count.streak >= IN_A_ROW || is_frequent).then_some(reason);
            } else {
                count.streak = 0;
            }
        }
        tripped
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The game at which a run stops if every `period`th game has a timeout of `origin`.
    fn stops_at(origin: TimeoutOrigin, period: u32) -> Option<u32> {
        let mut breaker = Breaker::default();
        (1..=2000).find(|game| breaker.count((game % period == 0).then_some(origin)).is_some())
    }

    #[test]
    fn three_in_a_row_stop_a_run_and_so_do_five_that_are_over_one_percent() {
        assert_eq!(
            [1, 2, 99, 100].map(|period| stops_at(TimeoutOrigin::Unknown, period)),
            [Some(3), Some(10), Some(495), None]
        );
        assert_eq!(stops_at(TimeoutOrigin::EngineDeadline, 1), None);
    }
}
