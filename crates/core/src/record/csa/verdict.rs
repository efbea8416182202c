//! The results that game servers add to CSA, or give in place of its `%` line.
//!
//! shogi-server, which runs floodgate, writes `'summary:time up:A win:B lose`. Shogi Wars writes
//! `SENTE_WIN_TIMEOUT`. 81Dojo writes `#TIME_UP` and then `#SENTE_WIN`.

use crate::record::{Ending, Headers};
use crate::shogi::{Color, Position};

#[derive(Clone, Copy, PartialEq)]
enum Reason {
    Resignation,
    Mate,
    Timeout,
    Foul,
    PerpetualCheck,
    Disconnection,
    /// The protocol has one word for a declaration that wins and for a draw.
    EnteringKing,
    Try,
    Repetition,
    MaxMoves,
    Suspension,
}

#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Won(Color),
    Drawn,
}

/// What a server has said of a game so far.
#[derive(Clone, Copy, Default)]
pub struct Verdict {
    reason: Option<Reason>,
    outcome: Option<Outcome>,
}

fn reason(word: &str) -> Option<Reason> {
    Some(match &*word.to_ascii_uppercase().replace(' ', "_") {
        "TORYO" | "RESIGN" => Reason::Resignation,
        "CHECKMATE" => Reason::Mate,
        "TIME_UP" | "TIMEOUT" => Reason::Timeout,
        "ILLEGAL_MOVE" | "ILLEGAL_ACTION" | "ILLEGAL_KACHI" | "UCHIFUZUME" | "OUTE_KAIHIMORE" | "OUTORI"
        | "CATCH" => Reason::Foul,
        "OUTE_SENNICHITE" | "OUTE_SENNICHI" => Reason::PerpetualCheck,
        "ABNORMAL" | "DISCONNECT" => Reason::Disconnection,
        "KACHI" | "JISHOGI" | "ENTERINGKING" => Reason::EnteringKing,
        "TRY" => Reason::Try,
        "SENNICHITE" | "SENNICHI" => Reason::Repetition,
        "MAX_MOVES" | "PLY_LIMIT" => Reason::MaxMoves,
        "SUSPEND" | "CHUDAN" => Reason::Suspension,
        _ => return None,
    })
}

impl Verdict {
    /// `SENTE_WIN_TORYO`, `DRAW_SENNICHI`, or `GOTE_WIN` alone.
    pub fn of_word(word: &str) -> Option<Self> {
        let leads = [
            ("SENTE_WIN", Outcome::Won(Color::Black)),
            ("GOTE_WIN", Outcome::Won(Color::White)),
            ("DRAW", Outcome::Drawn),
        ];
        let (rest, outcome) =
            leads.iter().find_map(|&(lead, outcome)| Some((word.strip_prefix(lead)?, outcome)))?;
        let is_word = rest.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_');
        let how = rest.strip_prefix('_').or(rest.is_empty().then_some("")).filter(|_| is_word)?;
        Some(Self { reason: reason(how), outcome: Some(outcome) })
    }

    /// What follows `#`: a reason or an outcome, in capitals.
    pub fn of_announcement(word: &str) -> Option<Self> {
        let reason = reason(word).filter(|_| !word.contains(char::is_lowercase));
        Self::of_word(word).or(reason.map(|reason| Self { reason: Some(reason), outcome: None }))
    }

    /// `summary:toryo:A win:B lose`, in which Sente comes first unless the names say otherwise.
    pub fn of_summary(text: &str, headers: &Headers) -> Option<Self> {
        let mut fields = text.strip_prefix("summary:")?.split(':');
        let reason = reason(fields.next()?.trim());
        let (name, result) = fields.next()?.trim().rsplit_once(char::is_whitespace)?;
        let is_named = |color| headers.player(color) == Some(name.trim());
        let first =
            if is_named(Color::White) && !is_named(Color::Black) { Color::White } else { Color::Black };
        let outcome = match result {
            "win" => Some(Outcome::Won(first)),
            "lose" => Some(Outcome::Won(!first)),
            "draw" => Some(Outcome::Drawn),
            _ => None,
        };
        Some(Self { reason, outcome })
    }

    /// With what `later` adds.
    pub fn and(self, later: Self) -> Self {
        Self { reason: later.reason.or(self.reason), outcome: later.outcome.or(self.outcome) }
    }

    /// The ending at `position`. `written` is the one that the game has so far.
    pub fn ending(self, position: &Position, after_foul: bool, written: Option<&Ending>) -> Option<Ending> {
        let turn = position.turn();
        let winner = match (self.outcome, self.reason) {
            (_, Some(Reason::Repetition)) => return Some(Ending::Repetition),
            (_, Some(Reason::MaxMoves)) => return Some(Ending::MaxMoves),
            (Some(Outcome::Won(winner)), _) => winner,
            (_, Some(Reason::Suspension | Reason::Disconnection))
            | (Some(Outcome::Drawn), _)
            | (None, None) => {
                return self.without_winner(written);
            }
            (None, Some(Reason::EnteringKing)) => return self.without_winner(written),
            (None, Some(Reason::Foul)) if after_foul => turn,
            (None, Some(Reason::PerpetualCheck)) if position.in_check() => turn,
            (None, Some(_)) => !turn,
        };
        let is_foul = matches!(self.reason, Some(Reason::Foul | Reason::PerpetualCheck));
        if let Some(written) = written.filter(|written| !is_foul && written.winner(turn) == Some(winner)) {
            return Some(written.clone());
        }
        let forfeits = is_foul || after_foul || self.reason == Some(Reason::Disconnection);
        Some(match self.reason {
            _ if forfeits && winner == turn => Ending::FoulWin,
            _ if forfeits => Ending::FoulLoss,
            Some(Reason::EnteringKing) if winner == turn => Ending::EnteringKing,
            // No other ending says that the side to move won, as it does when its opponent resigns out of turn.
            _ if winner == turn => Ending::DefaultWin,
            Some(Reason::Mate) => Ending::Mate,
            Some(Reason::Timeout) => Ending::Timeout,
            Some(Reason::Try) => Ending::Try,
            _ => Ending::Resign,
        })
    }

    fn without_winner(self, written: Option<&Ending>) -> Option<Ending> {
        let is_drawn = self.outcome == Some(Outcome::Drawn);
        match (self.reason, written) {
            (Some(Reason::EnteringKing), _) if is_drawn => Some(Ending::Impasse),
            (Some(Reason::Suspension), _) => Some(Ending::Interrupt),
            (_, Some(Ending::Repetition | Ending::Impasse | Ending::MaxMoves)) => None,
            _ if is_drawn => Some(Ending::Draw),
            (_, Some(_)) | (None, None) => None,
            (Some(Reason::EnteringKing), None) => Some(Ending::Impasse),
            (Some(_), None) => Some(Ending::Interrupt),
        }
    }
}
