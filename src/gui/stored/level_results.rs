//! The user's results against the built-in engine's levels, and the level that they suggest.

use serde::{Deserialize, Serialize};

use super::GameForm;
use crate::builtin::Style;
use crate::config::Stored;
use crate::game::{Outcome, Reason};
use crate::shogi::{Color, Handicap};

/// After this many losses in a row, the level below is suggested.
const LOSSES_TO_STEP_DOWN: i32 = 3;
/// After this many wins in a row the level above is, whatever went before.
const WINS_TO_STEP_UP: i32 = 2;

/// Results are kept apart for each of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Odds {
    Even,
    Received(Handicap),
    Given(Handicap),
}

/// The user against a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Challenge {
    pub level: Style,
    pub odds: Odds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UserResult {
    Win,
    /// With a take-back, a hint, analysis or the engine's thinking on show.
    HelpedWin,
    Draw,
    Loss,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct UserRecord {
    pub wins: u32,
    pub helped_wins: u32,
    pub draws: u32,
    pub losses: u32,
    /// The wins in a row up to the last game; below 0, the losses.
    streak: i32,
}

/// The challenge that was played last comes last.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct LevelResults(Vec<(Challenge, UserRecord)>);

impl Stored for LevelResults {
    const FILE: &'static str = "levels.ron";
    const VERSION: u32 = 1;
}

impl Challenge {
    /// What a game from the start of `handicap` is, if it is one person's against a level that no limit weakens.
    pub fn of(form: &GameForm, handicap: Handicap) -> Option<Self> {
        let human = form.lone_human()?;
        let level = form.style(!human).filter(|style| matches!(style, Style::Level(_) | Style::Full))?;
        let limits = form.limits[!human];
        let odds = match handicap {
            Handicap::Even => Odds::Even,
            _ => human.pick(Odds::Received(handicap), Odds::Given(handicap)),
        };
        (limits.nodes.is_none() && limits.depth.is_none()).then_some(Self { level, odds })
    }
}

impl UserResult {
    /// None for a game that was broken off, or that the engine lost by a fault.
    pub fn of(outcome: &Outcome, human: Color, had_help: bool) -> Option<Self> {
        match (outcome.reason, outcome.winner) {
            (Reason::Interrupted | Reason::EngineFailure, _) => None,
            (_, Some(winner)) if winner != human => Some(Self::Loss),
            (Reason::Timeout | Reason::IllegalMove, _) => None,
            (_, None) => Some(Self::Draw),
            _ if had_help => Some(Self::HelpedWin),
            _ => Some(Self::Win),
        }
    }
}

impl LevelResults {
    pub fn record(&self, challenge: Challenge) -> Option<UserRecord> {
        self.0.iter().find(|(known, _)| *known == challenge).map(|&(_, record)| record)
    }

    pub fn count(&mut self, challenge: Challenge, result: UserResult) {
        let mut record = self.record(challenge).unwrap_or_default();
        let (games, streak) = match result {
            UserResult::Win => (&mut record.wins, record.streak.max(0).saturating_add(1)),
            UserResult::HelpedWin => (&mut record.helped_wins, 0),
            UserResult::Draw => (&mut record.draws, 0),
            UserResult::Loss => (&mut record.losses, record.streak.min(0).saturating_sub(1)),
        };
        *games = games.saturating_add(1);
        self.0.retain(|(known, _)| *known != challenge);
        self.0.push((challenge, UserRecord { streak, ..record }));
    }

    /// The level next to that of `challenge`, if the results against it call for a change.
    pub fn step_from(&self, challenge: Challenge, has_network: bool) -> Option<Style> {
        let record = self.record(challenge)?;
        let ladder: Vec<_> = Style::ladder(has_network).collect();
        let place = ladder.iter().position(|&level| level == challenge.level)?;
        if record.streak >= WINS_TO_STEP_UP || record.streak > 0 && record.wins > record.losses {
            ladder.get(place + 1).copied()
        } else if record.streak <= -LOSSES_TO_STEP_DOWN {
            ladder.get(place.checked_sub(1)?).copied()
        } else {
            None
        }
    }

    /// The level to play next at `odds`, by the last game at them.
    pub fn suggestion(&self, odds: Odds, has_network: bool) -> Option<Style> {
        let &(last, _) = self.0.iter().rfind(|(challenge, _)| challenge.odds == odds)?;
        let same = Some(last.level).filter(|level| has_network || !level.needs_network());
        self.step_from(last, has_network).or(same)
    }
}

#[cfg(test)]
mod tests {
    use super::UserResult::{Draw, HelpedWin, Loss, Win};
    use super::*;
    use crate::shogi::History;

    fn after(level: u8, games: &[UserResult]) -> LevelResults {
        let mut results = LevelResults::default();
        for &result in games {
            results.count(Challenge { level: Style::Level(level), odds: Odds::Even }, result);
        }
        results
    }

    #[test]
    fn wins_lead_up_the_ladder_and_three_losses_down() {
        for (games, next) in [
            (&[Win][..], 4),
            (&[HelpedWin, HelpedWin], 3),
            (&[Loss, Loss, Win], 3),
            (&[Loss, Loss, Win, Win], 4),
            (&[Win, Win, Loss], 3),
            (&[Loss, Draw, Loss, Loss], 3),
            (&[Win, Loss, Loss, Loss], 2),
        ] {
            assert_eq!(after(3, games).suggestion(Odds::Even, false), Some(Style::Level(next)), "{games:?}");
        }
        assert_eq!(after(3, &[Win]).suggestion(Odds::Received(Handicap::Rook), false), None);
    }

    #[test]
    fn only_a_level_that_can_be_played_is_suggested() {
        assert_eq!(after(1, &[Loss; 3]).suggestion(Odds::Even, false), Some(Style::Level(1)));
        assert_eq!(after(8, &[Win]).suggestion(Odds::Even, true), Some(Style::Level(9)));
        assert_eq!(after(8, &[Win]).suggestion(Odds::Even, false), Some(Style::Full));
        assert_eq!(after(9, &[Win]).suggestion(Odds::Even, false), None);
    }

    #[test]
    fn a_game_counts_only_if_it_was_played_out_against_the_level_as_it_is() {
        let resignation = Outcome::resignation(History::default().side(Color::White));
        assert_eq!(UserResult::of(&resignation, Color::Black, false), Some(Win));
        assert_eq!(UserResult::of(&resignation, Color::White, true), Some(Loss));
        let flag_fell = Outcome { reason: Reason::Timeout, ..resignation };
        assert_eq!(UserResult::of(&flag_fell, Color::Black, false), None);
        assert_eq!(UserResult::of(&flag_fell, Color::White, false), Some(Loss));
        assert_eq!(UserResult::of(&Outcome::interruption(), Color::Black, false), None);

        let mut form = GameForm::against(Style::Level(8));
        assert_eq!(Challenge::of(&form, Handicap::Rook).unwrap().odds, Odds::Received(Handicap::Rook));
        form.limits.white.nodes = Some(1);
        assert_eq!(Challenge::of(&form, Handicap::Even), None);
        assert_eq!(Challenge::of(&GameForm::against(Style::Random), Handicap::Even), None);
    }
}
