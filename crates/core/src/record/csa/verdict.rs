//! The results that game servers add to CSA, or give in place of its `%` line.
//!
//! shogi-server, which runs floodgate, writes `'summary:time up:A win:B lose`. Shogi Wars writes
//! `SENTE_WIN_TIMEOUT`. 81Dojo writes `#TIME_UP` and then `#SENTE_WIN`.

use crate::record::{Ending, Headers};
use crate::shogi::{Color, Position};

#[derive(Clone, Copy, PartialEq)]
enum ServerReason {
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
enum ServerOutcome {
    Won(Color),
    Drawn,
}

/// What a server has said of a game so far.
#[derive(Clone, Copy, Default)]
pub struct ServerVerdict {
    reason: Option<ServerReason>,
    outcome: Option<ServerOutcome>,
}

fn reason(word: &str) -> Option<ServerReason> {
    Some(match &*word.to_ascii_uppercase().replace(' ', "_") {
        "TORYO" | "RESIGN" => ServerReason::Resignation,
        "CHECKMATE" => ServerReason::Mate,
        "TIME_UP" | "TIMEOUT" => ServerReason::Timeout,
        "ILLEGAL_MOVE" | "ILLEGAL_ACTION" | "ILLEGAL_KACHI" | "UCHIFUZUME" | "OUTE_KAIHIMORE" | "OUTORI"
        | "CATCH" => ServerReason::Foul,
        "OUTE_SENNICHITE" | "OUTE_SENNICHI" => ServerReason::PerpetualCheck,
        "ABNORMAL" | "DISCONNECT" => ServerReason::Disconnection,
        "KACHI" | "JISHOGI" | "ENTERINGKING" => ServerReason::EnteringKing,
        "TRY" => ServerReason::Try,
        "SENNICHITE" | "SENNICHI" => ServerReason::Repetition,
        "MAX_MOVES" | "PLY_LIMIT" => ServerReason::MaxMoves,
        "SUSPEND" | "CHUDAN" => ServerReason::Suspension,
        _ => return None,
    })
}

impl ServerVerdict {
    /// `SENTE_WIN_TORYO`, `DRAW_SENNICHI`, or `GOTE_WIN` alone.
    pub fn of_word(word: &str) -> Option<Self> {
        let leads = [
            ("SENTE_WIN", ServerOutcome::Won(Color::Black)),
            ("GOTE_WIN", ServerOutcome::Won(Color::White)),
            ("DRAW", ServerOutcome::Drawn),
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
            "win" => Some(ServerOutcome::Won(first)),
            "lose" => Some(ServerOutcome::Won(!first)),
            "draw" => Some(ServerOutcome::Drawn),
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
            (_, Some(ServerReason::Repetition)) => return Some(Ending::Repetition),
            (_, Some(ServerReason::MaxMoves)) => return Some(Ending::MaxMoves),
            (Some(ServerOutcome::Won(winner)), _) => winner,
            (_, Some(ServerReason::Suspension | ServerReason::Disconnection))
            | (Some(ServerOutcome::Drawn), _)
            | (None, None) => {
                return self.without_winner(written);
            }
            (None, Some(ServerReason::EnteringKing)) => return self.without_winner(written),
            (None, Some(ServerReason::Foul)) if after_foul => turn,
            (None, Some(ServerReason::PerpetualCheck)) if position.in_check() => turn,
            (None, Some(_)) => !turn,
        };
        let is_foul = matches!(self.reason, Some(ServerReason::Foul | ServerReason::PerpetualCheck));
        if let Some(written) = written.filter(|written| !is_foul && written.winner(turn) == Some(winner)) {
            return Some(written.clone());
        }
        let forfeits = is_foul || after_foul || self.reason == Some(ServerReason::Disconnection);
        Some(match self.reason {
            _ if forfeits && winner == turn => Ending::FoulWin,
            _ if forfeits => Ending::FoulLoss,
            Some(ServerReason::EnteringKing) if winner == turn => Ending::EnteringKing,
            // No other ending says that the side to move won, as it does when its opponent resigns out of turn.
            _ if winner == turn => Ending::DefaultWin,
            Some(ServerReason::Mate) => Ending::Mate,
            Some(ServerReason::Timeout) => Ending::Timeout,
            Some(ServerReason::Try) => Ending::Try,
            _ => Ending::Resign,
        })
    }

    fn without_winner(self, written: Option<&Ending>) -> Option<Ending> {
        let is_drawn = self.outcome == Some(ServerOutcome::Drawn);
        match (self.reason, written) {
            (Some(ServerReason::EnteringKing), _) if is_drawn => Some(Ending::Impasse),
            (Some(ServerReason::Suspension), _) => Some(Ending::Interrupt),
            (_, Some(Ending::Repetition | Ending::Impasse | Ending::MaxMoves)) => None,
            _ if is_drawn => Some(Ending::Draw),
            (_, Some(_)) | (None, None) => None,
            (Some(ServerReason::EnteringKing), None) => Some(Ending::Impasse),
            (Some(_), None) => Some(Ending::Interrupt),
        }
    }
}
