//! One game's files: its record and its transcripts.

use std::fs;
use std::path::{Path, PathBuf};

use komadai_core::files::{self, SaveName};
use komadai_core::game::Reason;
use komadai_core::record::{self, Ending, Format, Record, Step};
use komadai_core::shogi::{ByColor, Color, Position};
use komadai_core::tr;
use komadai_runtime::play::GameEvent;
use rusqlite::OptionalExtension;

use super::database::Database;
use super::layout::{DATABASE, RECORDS, TRANSCRIPTS};
use super::{moves, transcript};
use crate::Error;
use crate::config::ModeConfig;
use crate::game::{FinishedGame, GameResult};
use crate::plan::Plan;

#[derive(Clone, Debug)]
pub struct StoredGame {
    pub record: Record,
    /// Its KIF.
    pub file: Option<PathBuf>,
    pub transcripts: ByColor<Option<PathBuf>>,
}

/// KIF in Shift_JIS, unless a name needs Unicode.
pub fn kif_format(record: &Record) -> Format {
    let needs_unicode = record.headers.iter().any(|(_, value)| encoding_rs::SHIFT_JIS.encode(value).2);
    if needs_unicode { Format::Kifu } else { Format::Kif }
}

fn record_path(folder: &Path, id: &str, format: Format) -> PathBuf {
    folder.join(RECORDS).join(format!("{id}.{}", format.extension()))
}

fn transcript_path(folder: &Path, id: &str, color: Color) -> PathBuf {
    folder.join(TRANSCRIPTS).join(format!("game-{id}-{}.log", color.pick("black", "white")))
}

/// All the files that the game called `id` may have.
pub fn game_files(folder: &Path, id: &str) -> impl Iterator<Item = PathBuf> {
    let records = [Format::Kif, Format::Kifu].map(|format| record_path(folder, id, format));
    records.into_iter().chain(Color::ALL.map(|color| transcript_path(folder, id, color)))
}

impl FinishedGame {
    pub(crate) fn write_files(&self, folder: &Path, plan: &Plan) -> Result<(), Error> {
        // Self-play makes too many games for a file each, and the database has them.
        if let Some(record) =
            self.record.as_ref().filter(|_| !matches!(plan.config.mode, ModeConfig::Generate))
        {
            let format = kif_format(record);
            let path = record_path(folder, &self.row.id, format);
            files::save(
                std::slice::from_ref(record),
                format,
                SaveName::Listed(&path),
                &folder.join("replaced"),
            )?;
        }
        for color in Color::ALL {
            if let Some(said) = &self.transcripts[color] {
                let text =
                    transcript::text(said, &plan.game(self.row.number - 1), color, plan.config.logging);
                files::write_copy(&transcript_path(folder, &self.row.id, color), text.as_bytes())?;
            }
        }
        Ok(())
    }
}

/// The id of the game that has `game` as its id, or else as its row's number.
pub fn game_name(folder: &Path, game: &str) -> Result<String, Error> {
    let path = folder.join(DATABASE);
    let query =
        "SELECT game_name FROM game WHERE game_name = ?1 OR id = ?1 OR instr(game_name, ?1 || '-') = 1
        ORDER BY game_name != ?1";
    let found = Database::open(&path)?.connection.query_row(query, [game], |row| row.get(0)).optional();
    found
        .map_err(Error::reading(&path))?
        .ok_or_else(|| Error(tr!("replay-no-game", id = game, path = path.display())))
}

/// The game called `id` in the run in `folder`, which may be running.
pub fn open_game(folder: &Path, id: &str) -> Result<StoredGame, Error> {
    let path = folder.join(DATABASE);
    let stored = rebuild(&Database::open(&path)?, id).map_err(Error::reading(&path))?;
    // An id from another program's database must not lead out of the folder.
    let existing = |path: PathBuf| Some(path).filter(|path| !id.contains(['/', '\\']) && path.is_file());
    let file =
        [Format::Kif, Format::Kifu].into_iter().find_map(|format| existing(record_path(folder, id, format)));
    // The KIF has the engines' lines too, unless a power cut has left it short.
    let written = file.as_ref().and_then(|file| record::read(&fs::read(file).ok()?).ok()?.games.pop());
    let whole =
        written.filter(|record| record.ending().is_some() && record.move_count() >= stored.move_count());
    let transcripts = ByColor::from_fn(|color| existing(transcript_path(folder, id, color)));
    Ok(StoredGame { record: whole.unwrap_or(stored), file, transcripts })
}

pub(super) fn rebuild(database: &Database, id: &str) -> Result<Record, Box<dyn std::error::Error>> {
    let query = "SELECT game.id, initial_position_sfen, game_result, black.player_name, white.player_name,
        metadata_attributes_json ->> 'opening_usi' FROM game
        JOIN player black ON black.id = black_player_id JOIN player white ON white.id = white_player_id
        WHERE game_name = ?";
    let (key, sfen, result, black, white, opening): (i64, String, String, String, String, Option<String>) =
        database.connection.prepare_cached(query)?.query_row([id], |row| row.try_into())?;
    let mut position = if sfen == "startpos" { Position::start() } else { Position::from_sfen(&sfen)? };
    let mut record = match opening {
        Some(opening) => record::read_text(&opening)?.games.swap_remove(0),
        None => Record::new(position),
    };
    let mut tip = record.end_of_main_line();
    record.headers.set_player(Color::Black, black);
    record.headers.set_player(Color::White, white);
    for (mv, time, evaluation) in moves::select(&database.connection, key, position.turn())? {
        if position.play(mv).is_err() {
            break;
        }
        tip = GameEvent::Moved { mv, time, evaluation }.apply(&mut record, tip);
    }
    let ending = match GameResult::parse(&result).unwrap_or((GameResult::Invalid, None)) {
        (GameResult::Invalid, _) => Ending::Interrupt,
        (GameResult::Drawn, Some(Reason::Repetition)) => Ending::Repetition,
        (GameResult::Drawn, Some(Reason::MaxPlies)) => Ending::MaxMoves,
        (GameResult::Drawn, Some(Reason::Impasse)) => Ending::Impasse,
        (GameResult::Drawn, _) => Ending::Draw,
        (GameResult::Won(winner), reason) if winner == position.turn() => match reason {
            Some(Reason::Declaration) => Ending::EnteringKing,
            Some(_) => Ending::FoulWin,
            None => Ending::DefaultWin,
        },
        (_, Some(Reason::Try)) => Ending::Try,
        (_, Some(Reason::Timeout)) => Ending::Timeout,
        (_, Some(Reason::IllegalMove | Reason::EngineFailure)) => Ending::FoulLoss,
        _ if position.is_mated() => Ending::Mate,
        _ => Ending::Resign,
    };
    record.add(tip, Step::End(ending));
    Ok(record)
}
