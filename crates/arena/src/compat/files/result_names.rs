//! ShogiArena's names for results, as `game_result` has them.

use komadai_core::game::Reason;
use komadai_core::shogi::Color;

use crate::game::GameResult;

/// The reasons that ShogiArena's names for results tell, after `_BY_`.
const WINS: [(Reason, &str); 5] = [
    (Reason::Declaration, "DECLARATION"),
    (Reason::EngineFailure, "FORFEIT"),
    (Reason::IllegalMove, "ILLEGAL_MOVE"),
    (Reason::Timeout, "TIMEOUT"),
    (Reason::Try, "TRY_RULE"),
];

const DRAWS: [(Reason, &str); 5] = [
    (Reason::Repetition, "REPETITION"),
    (Reason::MaxPlies, "MAX_PLIES"),
    (Reason::Impasse, "IMPASSE"),
    (Reason::Adjudication, "ADJUDICATION"),
    (Reason::ScoreDraw, "ADJUDICATION"),
];

/// ShogiArena's name for a result.
pub fn result_name(result: GameResult, reason: Reason) -> String {
    let reason = if reason == Reason::PerpetualCheck { Reason::IllegalMove } else { reason };
    let (name, causes) = match result {
        GameResult::Won(color) => (color.pick("BLACK_WIN", "WHITE_WIN"), &WINS[..]),
        GameResult::Drawn => ("DRAW", &DRAWS[..]),
        GameResult::Invalid => ("ERROR", &[][..]),
    };
    let cause = causes.iter().find(|(known, _)| *known == reason);
    cause.map_or_else(|| name.to_owned(), |(_, cause)| format!("{name}_BY_{cause}"))
}

impl GameResult {
    /// The result that ShogiArena calls `name`, and its reason if the name tells it.
    pub(crate) fn parse(name: &str) -> Option<(Self, Option<Reason>)> {
        let (name, cause) = name.split_once("_BY_").unwrap_or((name, ""));
        let result = match name {
            "BLACK_WIN" => Self::Won(Color::Black),
            "WHITE_WIN" => Self::Won(Color::White),
            "DRAW" => Self::Drawn,
            "ERROR" | "INVALID" | "PAUSED" => Self::Invalid,
            _ => return None,
        };
        Some((
            result,
            WINS.iter().chain(&DRAWS).find(|(_, known)| *known == cause).map(|&(reason, _)| reason),
        ))
    }
}
