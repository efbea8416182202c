//! Times, counts and scores as the window writes them.

use std::time::Duration;

use crate::i18n::{Language, language};
use crate::shogi::notation::Marks;
use crate::shogi::{Bound, Color, Score};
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

/// `950`, `12.3k`, `3.1M` or `2.0G`; in Japanese `9500`, `1.2万`, `1060万` or `20.0億`.
pub fn count(count: u64) -> String {
    let units: &[_] = match language() {
        Language::English => &[(1e9, 'G'), (1e6, 'M'), (1e3, 'k')],
        Language::Japanese => &[(1e12, '兆'), (1e8, '億'), (1e4, '万')],
    };
    let Some(&(unit, sign)) = units.iter().find(|&&(unit, _)| count as f64 >= unit) else {
        return count.to_string();
    };
    // Cut off, since rounding would make 10000万 of 99,999,999.
    match (count as f64 / unit * 10.0).floor() / 10.0 {
        number if number >= 100.0 => format!("{}{sign}", number.floor()),
        number => format!("{number:.1}{sign}"),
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

/// How far a side is ahead, in the words that players use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lead {
    Even,
    Edge,
    Better,
    Winning,
}

impl Lead {
    pub const ALL: [Self; 4] = [Self::Even, Self::Edge, Self::Better, Self::Winning];

    /// The least score that earns the word, on the scale of [`Score::WIN_RATE_SCALE`].
    pub fn least(self) -> i32 {
        [0, 300, 800, 1500][self as usize]
    }

    /// The lead and who has it, where the score that wins 73% of games is `scale`.
    pub fn of(score: Score, scale: f64) -> (Self, Color) {
        match score {
            Score::Mate { winner, .. } => (Self::Winning, winner),
            Score::Cp(cp) => {
                let size = f64::from(cp).abs() * Score::WIN_RATE_SCALE / scale;
                let lead = Self::ALL.into_iter().rfind(|lead| size >= lead.least().into());
                (lead.unwrap_or(Self::Even), if cp < 0 { Color::White } else { Color::Black })
            }
        }
    }

    pub fn label(self) -> String {
        tr!(["lead-even", "lead-edge", "lead-better", "lead-winning"][self as usize])
    }
}

/// Who is better: `互角`, `☗有利` or `☖勝勢`.
pub fn lead(score: Score, scale: f64, marks: Marks) -> String {
    match Lead::of(score, scale) {
        (Lead::Even, _) => Lead::Even.label(),
        (lead, side) => tr!("lead-of", mark = marks.of(side), lead = lead.label()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_go_by_thousands_in_english_and_by_ten_thousands_in_japanese() {
        let counts = || [950, 12_345, 10_600_000, 99_999_999, 2_000_000_000].map(count);
        assert_eq!(Language::English.speaking(counts), ["950", "12.3k", "10.6M", "99.9M", "2.0G"]);
        assert_eq!(Language::Japanese.speaking(counts), ["950", "1.2万", "1060万", "9999万", "20.0億"]);
    }

    #[test]
    fn a_lead_is_put_in_words_on_the_engines_scale() {
        let words = |score, scale| Language::Japanese.speaking(|| lead(score, scale, Marks::Pieces));
        let usual = [-299, 312, -800, i32::MIN].map(|cp| words(Score::Cp(cp), 600.0));
        assert_eq!(usual, ["互角", "☗有利", "☖優勢", "☖勝勢"]);
        assert_eq!(words(Score::Cp(312), 200.0), "☗優勢");
        assert_eq!(words(Score::Mate { winner: Color::Black, plies: None }, 600.0), "☗勝勢");
    }
}
