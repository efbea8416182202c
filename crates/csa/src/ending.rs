//! How the server says that a game has ended.

use komadai_core::game::{Outcome, Reason};
use komadai_core::record::Ending;
use komadai_core::shogi::{Color, Declaration, History, ImpasseRule, Repetition};
use komadai_core::tr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Resignation,
    Declaration,
    Foul,
    TimeUp,
    Repetition,
    PerpetualCheck,
    MaxMoves,
    Interruption,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameEnd {
    pub cause: Option<Cause>,
    /// A watcher is not told, and nor is a player whose line is cut after the cause.
    pub winner: Option<Color>,
}

impl Cause {
    pub(crate) fn of(line: &str) -> Option<Self> {
        Some(match line {
            "#RESIGN" => Self::Resignation,
            "#JISHOGI" => Self::Declaration,
            "#ILLEGAL_MOVE" | "#ILLEGAL_ACTION" => Self::Foul,
            "#TIME_UP" => Self::TimeUp,
            "#SENNICHITE" => Self::Repetition,
            "#OUTE_SENNICHITE" => Self::PerpetualCheck,
            "#MAX_MOVES" => Self::MaxMoves,
            "#CHUDAN" => Self::Interruption,
            _ => return None,
        })
    }
}

impl GameEnd {
    /// Who must have won, where the server has not said.
    fn likely_winner(cause: Cause, game: &History) -> Option<Color> {
        let turn = game.position().turn();
        match (cause, game.repetition()) {
            (Cause::Resignation | Cause::TimeUp | Cause::Foul, _) => Some(!turn),
            (Cause::Declaration, _) if game.declaration(ImpasseRule::Points27) == Declaration::Wins => {
                Some(turn)
            }
            (Cause::Declaration, _) => Some(!turn),
            (Cause::PerpetualCheck, Some(Repetition::PerpetualCheck { loser })) => Some(!loser),
            _ => None,
        }
    }

    pub(crate) fn outcome(self, game: &History) -> Outcome {
        let turn = game.side_to_move();
        let winner = self.winner.or_else(|| Self::likely_winner(self.cause?, game));
        let has_mover_lost = winner == Some(!turn.color);
        let foul = if has_mover_lost { Ending::FoulLoss } else { Ending::FoulWin };
        let (reason, ending, key) = match (self.cause, winner) {
            (Some(Cause::Resignation), _) if has_mover_lost => return Outcome::resignation(turn),
            (Some(Cause::TimeUp), _) if has_mover_lost => return Outcome::timeout(turn),
            (Some(Cause::Declaration), Some(_)) if !has_mover_lost => {
                (Reason::Declaration, Ending::EnteringKing, "csa-end-declaration")
            }
            (Some(Cause::Declaration), None) => (Reason::Impasse, Ending::Impasse, "csa-end-declaration"),
            (Some(Cause::Foul | Cause::Declaration), Some(_)) => (Reason::IllegalMove, foul, "csa-end-foul"),
            (Some(Cause::PerpetualCheck), Some(_)) => {
                (Reason::PerpetualCheck, foul, "csa-end-perpetual-check")
            }
            (Some(Cause::Repetition), None) => (Reason::Repetition, Ending::Repetition, "csa-end-repetition"),
            (Some(Cause::MaxMoves), None) => (Reason::MaxPlies, Ending::MaxMoves, "csa-end-max-moves"),
            (_, Some(winner)) => {
                let reason = if self.cause == Some(Cause::TimeUp) { Reason::Timeout } else { Reason::Resign };
                (reason, Ending::Other(winner.pick("先手の勝ち", "後手の勝ち").into()), "csa-end-other")
            }
            (_, None) => (Reason::Interrupted, Ending::Interrupt, "csa-end-other"),
        };
        let explanation = match winner {
            Some(winner) => tr!("outcome-win", cause = tr!(key), side = game.side(winner).name()),
            None => tr!(key),
        };
        Outcome { winner, reason, explanation, ending, foul: None, origin: None }
    }
}
