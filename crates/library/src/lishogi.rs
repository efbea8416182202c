//! Fetches a player's games from lishogi, and after the first time only the new ones.

use std::collections::BTreeMap;
use std::time::Duration;

use komadai_core::record::{self, Ending, Headers, NodeId, Record, Step};
use komadai_core::shogi::{ByColor, Color, History, Position};
use komadai_core::text::one_line;
use komadai_core::tr;
use komadai_fetch::{Download, DownloadError, Watcher};
use serde::Deserialize;

use crate::error::LibraryError;
use crate::import::{Failure, Imported};
use crate::store::Library;

const SERVER: &str = "https://lishogi.org";
/// Some 80,000 games, which lishogi takes over an hour to send.
const MOST_BYTES: u64 = 512 << 20;
/// lishogi speaks at least every 70 s.
const MOST_SILENCE: Duration = Duration::from_secs(80);
const SETTING: &str = "lishogi";

#[derive(Debug, thiserror::Error)]
pub enum FetchError {
    #[error("{}", tr!("lishogi-bad-name", name = one_line(.0)))]
    BadName(String),
    #[error("{}", tr!("lishogi-no-such-player", name = .0))]
    NoSuchPlayer(String),
    #[error("{}", tr!("lishogi-too-often"))]
    TooOften,
    #[error("{}", tr!("lishogi-not-games"))]
    NotGames,
    #[error("{}", tr!("lishogi-failed", cause = .0))]
    Download(DownloadError),
    #[error(transparent)]
    Library(#[from] LibraryError),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Game {
    id: String,
    variant: Option<String>,
    /// In milliseconds since 1970.
    created_at: i64,
    status: String,
    players: Seats,
    initial_sfen: Option<String>,
    winner: Option<String>,
    #[serde(default)]
    moves: String,
    clock: Option<Clock>,
    /// The KIF, which alone has the time of each move.
    notation: Option<String>,
}

#[derive(Deserialize)]
struct Seats {
    sente: Seat,
    gote: Seat,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Seat {
    user: Option<User>,
    rating: Option<u32>,
    ai_level: Option<u32>,
}

#[derive(Deserialize)]
struct User {
    name: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Clock {
    initial: u32,
    increment: u32,
    byoyomi: u32,
}

/// lishogi, or the server that `KOMADAI_LISHOGI` names.
pub fn server() -> String {
    std::env::var("KOMADAI_LISHOGI").unwrap_or_else(|_| SERVER.to_owned())
}

impl Seat {
    fn name(&self) -> Option<String> {
        match (&self.user, self.rating) {
            (Some(user), Some(rating)) => Some(format!("{} ({rating})", one_line(&user.name))),
            (Some(user), None) => Some(one_line(&user.name)),
            (None, _) => self.ai_level.map(|level| format!("lishogi AI level {level}")),
        }
    }
}

impl Game {
    fn is_in_play(&self) -> bool {
        matches!(&*self.status, "created" | "started" | "paused")
    }

    fn is_wanted(&self) -> bool {
        self.variant.as_deref().is_none_or(|variant| variant == "standard")
            && !self.moves.is_empty()
            && self.status != "aborted"
    }

    fn ending(&self, turn: Color) -> Ending {
        let winner =
            self.winner.as_deref().map(|side| if side == "sente" { Color::Black } else { Color::White });
        let ending = match &*self.status {
            "mate" | "stalemate" => Ending::Mate,
            "resign" => Ending::Resign,
            "outoftime" | "timeout" => Ending::Timeout,
            "impasse27" => Ending::EnteringKing,
            "tryRule" => Ending::Try,
            "perpetualCheck" | "illegalMove" if winner == Some(turn) => Ending::FoulWin,
            "perpetualCheck" | "illegalMove" => Ending::FoulLoss,
            "repetition" => Ending::Repetition,
            "draw" => Ending::Draw,
            _ => Ending::Interrupt,
        };
        match winner {
            _ if ending.winner(turn) == winner => ending,
            // A player may resign out of turn, which no ending says.
            Some(winner) => Ending::Other(winner.pick("先手の勝ち", "後手の勝ち").into()),
            None => Ending::Draw,
        }
    }

    fn record(&self) -> Result<Record, String> {
        let start = self
            .initial_sfen
            .as_ref()
            .map_or_else(|| format!("sfen {}", Position::start().sfen()), |sfen| format!("sfen {sfen}"));
        let history: History =
            format!("{start} moves {}", self.moves).parse().map_err(|error| format!("{error}"))?;
        let mut record = Record::from(&history);
        record.push(record.end_of_main_line(), Step::End(self.ending(history.position().turn())));
        if let Ok(began) = jiff::Timestamp::from_millisecond(self.created_at) {
            // As lishogi's own KIF has it, so that a game which was saved by hand is known.
            record.headers.set(Headers::STARTED, began.strftime("%Y/%m/%d %H:%M:%S").to_string());
        }
        record.headers.set(Headers::EVENT, "lishogi");
        record.headers.set("場所", format!("{SERVER}/{}", one_line(&self.id)));
        if let Some(Clock { initial, increment, byoyomi }) = self.clock {
            record.headers.set(Headers::TIME_CONTROL, format!("{initial}+{byoyomi}+{increment}"));
        }
        let seats = ByColor { black: &self.players.sente, white: &self.players.gote };
        for color in Color::ALL {
            if let Some(name) = seats[color].name() {
                record.headers.set_player(color, name);
            }
        }
        if let Some(timed) = self.notation.as_deref().and_then(|text| record::read_text(text).ok()) {
            let timed = &timed.games[0];
            for (ours, theirs) in
                Vec::from_iter(record.line_from(NodeId::ROOT)).into_iter().zip(timed.line_from(NodeId::ROOT))
            {
                record[ours].time = timed[theirs].time;
            }
        }
        Ok(record)
    }
}

impl Library {
    /// The accounts whose games have been fetched.
    pub fn lishogi_accounts(&self) -> Result<Vec<String>, LibraryError> {
        Ok(self.setting::<BTreeMap<String, i64>>(SETTING)?.into_keys().collect())
    }

    /// Adds the games that `name` has finished since the last whole fetch. Those that came before a failure are kept.
    pub fn fetch_lishogi(
        &mut self,
        server: &str,
        name: &str,
        imported: &mut Imported,
        watcher: Watcher,
    ) -> Result<(), FetchError> {
        let account = name.trim().trim_start_matches('@').to_ascii_lowercase();
        let is_in_names = |letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '_' | '-');
        if !(1..=30).contains(&account.len()) || !account.chars().all(is_in_names) {
            return Err(FetchError::BadName(name.to_owned()));
        }
        let since = self.setting::<BTreeMap<String, i64>>(SETTING)?.remove(&account).unwrap_or(0);
        let address = format!(
            "{}/api/games/user/{account}?since={since}&ongoing=true&clocks=true&notationInJson=true",
            server.trim_end_matches('/')
        );
        let mut stream = Vec::new();
        let downloaded = Download {
            accept: "application/x-ndjson",
            most_silence: MOST_SILENCE,
            ..Download::new(address, MOST_BYTES)
        }
        .write_to(&mut stream, watcher);
        let stored = self.add_stream(&stream, since, imported)?;
        match (downloaded, stored) {
            (Ok(()), Ok(next)) => {
                Ok(self.change_setting(SETTING, |accounts: &mut BTreeMap<String, i64>| {
                    accounts.insert(account, next);
                })?)
            }
            (Ok(()), Err(error)) => Err(error),
            (Err(DownloadError::Cancelled), _) => {
                imported.was_cancelled = true;
                Ok(())
            }
            (Err(DownloadError::Status(404)), _) => Err(FetchError::NoSuchPlayer(account)),
            (Err(DownloadError::Status(429)), _) => Err(FetchError::TooOften),
            (Err(error), _) => Err(FetchError::Download(error)),
        }
    }

    /// Gives the time from which to ask next, if the stream is whole.
    fn add_stream(
        &mut self,
        stream: &[u8],
        since: i64,
        imported: &mut Imported,
    ) -> Result<Result<i64, FetchError>, LibraryError> {
        let mut after_all = since;
        // A game that is still being played must come again.
        let mut first_in_play = i64::MAX;
        let mut fault = None;
        let mut records = Vec::new();
        for object in serde_json::Deserializer::from_slice(stream).into_iter::<serde_json::Map<_, _>>() {
            // An empty one only keeps the connection alive.
            if object.as_ref().is_ok_and(serde_json::Map::is_empty) {
                continue;
            }
            let game: Game = match object.and_then(|object| serde_json::from_value(object.into())) {
                Ok(game) => game,
                Err(error) => {
                    fault = Some(if error.is_eof() {
                        FetchError::Download(DownloadError::Cut)
                    } else {
                        FetchError::NotGames
                    });
                    break;
                }
            };
            after_all = after_all.max(game.created_at.saturating_add(1));
            if game.is_in_play() {
                first_in_play = first_in_play.min(game.created_at);
            } else if game.is_wanted() {
                match game.record() {
                    Ok(record) => records.push(record),
                    Err(error) => imported
                        .failed
                        .push(Failure { file: format!("{SERVER}/{}", one_line(&game.id)), error }),
                }
            }
            if records.len() == 4096 {
                imported.count(&self.add(&std::mem::take(&mut records))?);
            }
        }
        imported.count(&self.add(&records)?);
        Ok(fault.map_or(Ok(after_all.min(first_in_play)), Err))
    }
}
