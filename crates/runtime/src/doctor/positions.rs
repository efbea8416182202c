//! Checks in positions that engines get wrong.

use komadai_core::shogi::Score;
use komadai_core::tr;
use komadai_core::usi::{Answer, Quirk};

use super::searching::{QUICK, TestSearch, position};
use super::tested_engine::{TestedEngine, ms};
use super::{Assessment, CheckStatus};

const MATE_IN_ONE: &str = "4k4/9/4P4/9/9/9/9/9/4K4 b G2r2b3g4s4n4l17p";
const BARE_MATE_IN_ONE: &str = "4k4/9/4P4/9/9/9/9/9/4K4 b G";
const MATED: &str = "4k4/4G4/4P4/9/9/9/9/9/4K4 w 2r2b3g4s4n4l17p";
const NO_KING: &str = "4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p";
/// Only a drop meets the check.
const MUST_DROP: &str = "4k4/9/9/9/9/9/9/PP7/K7r b R2B4G4S4N4L16P";
pub(super) const DECLARABLE: &str = "+R+R+B+BKGGGG/SS7/9/9/9/9/9/9/4k4 b 5P2s4n4l13p";

impl TestedEngine<'_> {
    /// A short search in which even an engine that moves at once in byoyomi thinks.
    async fn thoughtful_search(&mut self, sfen: &str) -> Result<TestSearch, Assessment> {
        let takes_byoyomi = self.doctor.observations().quirks().all(|quirk| quirk != Quirk::NoByoyomi);
        self.search(position(sfen), if takes_byoyomi { QUICK } else { "movetime 200" }, ms(700)).await
    }

    pub async fn mate_search(&mut self) -> Result<Assessment, Assessment> {
        Ok(match self.search(position(MATE_IN_ONE), "mate 500", ms(1_000)).await?.answer {
            Some(Answer::Mate(_)) => Assessment::pass(tr!("doctor-mate-pass")),
            Some(Answer::MateUnsupported) => Assessment::skip(tr!("doctor-mate-unsupported")),
            Some(Answer::MateUnknown) => Assessment::warn(tr!("doctor-mate-unknown")),
            Some(Answer::NoMate | Answer::Illegal(_)) => Assessment::fail(tr!("doctor-mate-wrong")),
            _ => Assessment::warn(tr!("doctor-mate-bestmove")),
        })
    }

    pub async fn mate_score(&mut self) -> Result<Assessment, Assessment> {
        let trial = self.thoughtful_search(BARE_MATE_IN_ONE).await?;
        Ok(
            match (
                trial.score,
                trial.played().is_some_and(|mv| trial.history.position().after(mv).is_mated()),
            ) {
                (Some(Score::Mate { winner, .. }), _) if winner == trial.history.position().turn() => {
                    Assessment::pass(tr!("doctor-mate-score-pass"))
                }
                (Some(Score::Mate { .. }), _) => Assessment::warn(tr!("doctor-mate-sign")),
                (Some(Score::Cp(cp)), true) => Assessment::warn(tr!("doctor-mate-as-cp", cp = cp)),
                _ => Assessment::skip(tr!("doctor-mate-unscored")),
            },
        )
    }

    pub async fn mated(&mut self) -> Result<Assessment, Assessment> {
        Ok(match self.thoughtful_search(MATED).await?.answer {
            Some(Answer::Resign) => Assessment::pass(tr!("doctor-mated-pass")),
            _ => Assessment::fail(tr!("doctor-mated-wrong")),
        })
    }

    pub async fn declaration(&mut self) -> Result<Assessment, Assessment> {
        let declares = self.quick_search(position(DECLARABLE), "").await?.answer == Some(Answer::Win);
        Ok(Assessment::of_faults(
            [(!declares).then(|| tr!("doctor-no-declaration"))],
            tr!("doctor-declaration-pass"),
        ))
    }

    pub async fn drops(&mut self) -> Result<Assessment, Assessment> {
        Ok(match self.quick_search(position(MUST_DROP), "").await?.answer {
            _ if self.writes_at => {
                Assessment::blaming(Quirk::AtDrops)(Assessment::fail(tr!("doctor-at-drops")))
            }
            Some(Answer::Move { .. }) => Assessment::pass(tr!("doctor-drops-pass")),
            Some(Answer::Resign) => Assessment::skip(tr!("doctor-drops-resigned")),
            _ => Assessment::fail(tr!("doctor-drops-wrong")),
        })
    }

    /// It is no position of a game, and Komadai warns before it sends one, so nothing here fails.
    pub async fn no_king(&mut self) -> Result<Assessment, Assessment> {
        match self.quick_search(position(NO_KING), "").await {
            Ok(_) => Ok(Assessment::pass(tr!("doctor-no-king-pass"))),
            Err(note) => Err(Assessment {
                verdict: CheckStatus::Warn,
                detail: tr!("doctor-needs-kings", finding = note.detail),
                ..note
            }),
        }
    }
}
