//! Times, counts and scores as the window writes them.

use std::time::Duration;

use crate::shogi::{Bound, Score};
use crate::tr;

/// `0:07`, `12:00` or `1:30:00`.
pub fn duration(time: Duration) -> String {
    let seconds = time.as_secs();
    match seconds / 3600 {
        0 => format!("{}:{:02}", seconds / 60, seconds % 60),
        hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
    }
}

/// A time left, rounded up so that it reads 0:00 only when it is gone.
pub fn countdown(time: Duration) -> String {
    duration(time.saturating_add(Duration::from_nanos(999_999_999)))
}

/// `950`, `12.3k`, `3.1M` or `2.0G`.
pub fn count(count: u64) -> String {
    match [(1e9, 'G'), (1e6, 'M'), (1e3, 'k')].into_iter().find(|&(unit, _)| count as f64 >= unit) {
        Some((unit, letter)) => format!("{:.1}{letter}", count as f64 / unit),
        None => count.to_string(),
    }
}

pub fn score(score: Score, bound: Bound) -> String {
    let sign = match bound {
        Bound::Exact => "",
        Bound::Lower => "≥",
        Bound::Upper => "≤",
    };
    match score {
        Score::Cp(_) => format!("{sign}{score}"),
        Score::Mate { winner, plies } => {
            let plies = plies.map(|plies| plies.to_string()).unwrap_or_default();
            format!("{sign}{}", tr!("score-mate", sign = winner.pick('+', '-'), plies = plies))
        }
    }
}

pub fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}
