//! The one place that decides how a game ends.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Limits, Outcome, Reason};
use crate::record::Ending;
use crate::shogi::{Declaration, History, ImpasseRule, Move, Position, Repetition, Side};
use crate::tr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rules {
    pub impasse: ImpasseRule,
    /// The game is drawn at this many plies, counted from its start position.
    pub max_plies: Option<u32>,
    /// How late an engine's move may be.
    pub grace: Duration,
}

impl Default for Rules {
    fn default() -> Self {
        Self { impasse: ImpasseRule::default(), max_plies: Some(512), grace: Duration::from_millis(500) }
    }
}

impl Rules {
    pub fn held_in_range(self) -> Self {
        Self {
            max_plies: self.max_plies.filter(|&most| most > 0),
            grace: self.grace.min(Limits::LONGEST),
            ..self
        }
    }

    /// The outcome, if the game is over as it stands.
    pub fn verdict(&self, game: &History) -> Option<Outcome> {
        let turn = game.side_to_move();
        let plies = game.moves().len();
        if self.impasse == ImpasseRule::Try && game.ends_in_try() {
            let cause = tr!("outcome-try", side = (!turn).name());
            return Some(Outcome::won(!turn, Reason::Try, Ending::Try, cause));
        }
        if game.position().is_mated() {
            return Some(Outcome::won(
                !turn,
                Reason::Mate,
                Ending::Mate,
                tr!("outcome-mate", side = turn.name()),
            ));
        }
        match game.repetition() {
            Some(Repetition::Draw) => {
                Some(Outcome::drawn(Reason::Repetition, Ending::Repetition, tr!("outcome-repetition")))
            }
            Some(Repetition::PerpetualCheck { loser }) => {
                let loser = game.side(loser);
                let cause = tr!("outcome-perpetual-check", side = loser.name());
                Some(Outcome::forfeit(loser, turn, Reason::PerpetualCheck, cause))
            }
            None => self.max_plies.filter(|&most| plies >= most as usize).map(|most| {
                Outcome::drawn(Reason::MaxPlies, Ending::MaxMoves, tr!("outcome-max-plies", plies = most))
            }),
        }
    }

    /// The outcome of a declaration by the side to move.
    pub fn declaration(&self, game: &History) -> Outcome {
        let turn = game.side_to_move();
        let side = turn.name();
        match game.declaration(self.impasse) {
            Declaration::Wins => Outcome::won(
                turn,
                Reason::Declaration,
                Ending::EnteringKing,
                tr!("outcome-declaration", side = side),
            ),
            Declaration::Draws => {
                Outcome::drawn(Reason::Impasse, Ending::Impasse, tr!("outcome-impasse", side = side))
            }
            Declaration::Loses => Outcome::forfeit(
                turn,
                turn,
                Reason::IllegalMove,
                tr!("outcome-false-declaration", side = side),
            ),
        }
    }
}

impl Outcome {
    pub(super) fn won(winner: Side, reason: Reason, ending: Ending, cause: String) -> Self {
        let explanation = tr!("outcome-win", cause = cause, side = winner.name());
        Self { winner: Some(winner.color), reason, explanation, ending, foul: None, origin: None }
    }

    pub(super) fn drawn(reason: Reason, ending: Ending, explanation: String) -> Self {
        Self { winner: None, reason, explanation, ending, foul: None, origin: None }
    }

    /// A loss by `loser`, with `turn` to move, for which records have no word but "foul".
    fn forfeit(loser: Side, turn: Side, reason: Reason, cause: String) -> Self {
        Self::won(!loser, reason, if loser == turn { Ending::FoulLoss } else { Ending::FoulWin }, cause)
    }

    pub fn resignation(turn: Side) -> Self {
        Self::won(!turn, Reason::Resign, Ending::Resign, tr!("outcome-resign", side = turn.name()))
    }

    pub fn timeout(turn: Side) -> Self {
        Self::won(!turn, Reason::Timeout, Ending::Timeout, tr!("outcome-timeout", side = turn.name()))
    }

    /// The side to move in `game` answered with `written`, which is no legal move.
    pub fn illegal_move(game: &History, written: &str) -> Self {
        let position = game.position();
        let turn = game.side_to_move();
        let mv = written.parse::<Move>().ok();
        let cause = match mv.and_then(|mv| position.checked(mv).err()) {
            Some(foul) => tr!("outcome-illegal-move", side = turn.name(), text = written, foul = foul),
            None => tr!("outcome-not-a-move", side = turn.name(), text = written),
        };
        let foul = mv.filter(|&mv| is_playable_by_hand(position, mv));
        Self {
            foul,
            ..Self::forfeit(turn, if foul.is_some() { !turn } else { turn }, Reason::IllegalMove, cause)
        }
    }

    /// `loser`'s engine failed during the game, with `turn` to move.
    pub fn engine_failure(loser: Side, turn: Side, cause: String, last_output: &[String]) -> Self {
        let mut outcome = Self::forfeit(loser, turn, Reason::EngineFailure, cause);
        outcome.explanation += &quote_output(last_output);
        outcome
    }

    /// An engine failed before the game began, so nobody has lost.
    pub fn failed_start(explanation: String) -> Self {
        Self::drawn(Reason::EngineFailure, Ending::Interrupt, explanation)
    }

    pub fn interruption() -> Self {
        Self::drawn(Reason::Interrupted, Ending::Interrupt, tr!("outcome-interrupted"))
    }
}

/// An engine's last lines, to follow the explanation of its failure.
pub fn quote_output(lines: &[String]) -> String {
    if lines.is_empty() {
        String::new()
    } else {
        format!("\n{}\n  {}", tr!("failure-last-output"), lines.join("\n  "))
    }
}

/// Whether the side to move could make `mv` on a real board, legal or not, so that a record can hold it.
fn is_playable_by_hand(position: &Position, mv: Move) -> bool {
    let turn = position.turn();
    let target = position.piece_at(mv.to());
    match mv {
        Move::Board { from, promote, .. } => {
            let own = position.piece_at(from).filter(|piece| piece.color == turn);
            own.is_some_and(|piece| !promote || piece.role.promoted().is_some())
                && target.is_none_or(|piece| piece.color != turn)
                && position.king(!turn) != Some(mv.to())
        }
        Move::Drop { role, .. } => position.in_hand(turn, role) > 0 && target.is_none(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shogi::Color::{self, Black, White};

    /// The winner and the reason, having checked that the record's ending names the same winner.
    fn result(game: &History, outcome: Outcome) -> (Option<Color>, &'static str) {
        let turn = game.position().turn();
        assert_eq!(outcome.ending.winner(if outcome.foul.is_some() { !turn } else { turn }), outcome.winner);
        (outcome.winner, outcome.reason.key())
    }

    fn verdict(rules: Rules, game: &str) -> Option<(Option<Color>, &'static str)> {
        let game = game.parse().unwrap();
        rules.verdict(&game).map(|outcome| result(&game, outcome))
    }

    #[test]
    fn the_start_position_counts_towards_repetition() {
        let shuffle = "2h3h 8b7b 3h2h 7b8b ".repeat(3);
        assert_eq!(verdict(Rules::default(), &format!("startpos moves {}", &shuffle[..55])), None);
        assert_eq!(
            verdict(Rules::default(), &format!("startpos moves {shuffle}")),
            Some((None, "repetition"))
        );
    }

    #[test]
    fn the_checking_side_loses_whoever_completes_the_fourth() {
        for (start, cycle) in [
            ("8k/9/9/9/9/9/9/9/K6R1 b -", "2i1i 1a2a 1i2i 2a1a "),
            ("8k/9/9/9/9/9/9/9/K7R w -", "1a2a 1i2i 2a1a 2i1i "),
        ] {
            let game = format!("{start} moves {}", cycle.repeat(3));
            assert_eq!(verdict(Rules::default(), &game), Some((Some(White), "perpetual_check")));
        }
    }

    #[test]
    fn mate_on_the_last_ply_beats_the_move_limit() {
        let rules = Rules { max_plies: Some(1), ..Rules::default() };
        assert_eq!(verdict(rules, "4k4/9/4P4/9/9/9/9/9/4K4 b G moves G*5b"), Some((Some(Black), "mate")));
        assert_eq!(verdict(rules, "startpos moves 7g7f"), Some((None, "max_plies")));
    }

    #[test]
    fn the_sides_of_a_handicap_game_are_shitate_and_uwate() {
        let resignation = |game: &str| {
            let side = game.parse::<History>().unwrap().side_to_move();
            crate::i18n::Language::Japanese.speaking(|| Outcome::resignation(side).explanation)
        };
        let said = resignation("lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - moves 6a5b");
        assert!(said.starts_with("下手が投了") && said.contains("上手の勝ち"), "{said}");
        assert!(resignation("startpos").starts_with("先手が投了"));
    }

    #[test]
    fn a_try_wins_only_under_its_rule() {
        let game = "9/4K4/9/9/9/9/9/9/k8 b - moves 5b5a".parse().unwrap();
        assert_eq!(Rules::default().verdict(&game), None);
        let outcome = Rules { impasse: ImpasseRule::Try, ..Rules::default() }.verdict(&game).unwrap();
        assert_eq!(result(&game, outcome), (Some(Black), "try"));
    }

    #[test]
    fn a_declaration_is_judged_by_the_rule() {
        for (impasse, hand, expected) in [
            (ImpasseRule::Points27, "2P", (Some(Black), "declaration")),
            (ImpasseRule::Points27, "P", (Some(White), "illegal_move")),
            (ImpasseRule::Points24, "2P", (None, "impasse")),
            (ImpasseRule::Points24, "5P", (Some(Black), "declaration")),
        ] {
            let game = format!("RRBBKGGGG/SS7/9/9/9/9/9/9/4k4 b {hand}").parse().unwrap();
            assert_eq!(result(&game, Rules { impasse, ..Rules::default() }.declaration(&game)), expected);
        }
    }

    #[test]
    fn an_illegal_move_loses_and_says_why() {
        let game: History = "7nk/9/7G1/9/9/9/4P4/9/4K4 b PL".parse().unwrap();
        for (written, why, kept) in [
            ("P*5e", "already a pawn", true),
            ("P*1b", "to give mate", true),
            ("L*5a", "never move again", true),
            ("9g9f", "no piece", false),
            ("B@4e", "not a move", false),
        ] {
            let outcome = Outcome::illegal_move(&game, written);
            assert!(outcome.explanation.contains(why), "{}", outcome.explanation);
            assert_eq!(outcome.foul.is_some(), kept);
            assert_eq!(result(&game, outcome), (Some(White), "illegal_move"));
        }
    }
}
