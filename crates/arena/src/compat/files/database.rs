//! `game.db`: its games, written and read.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use komadai_core::game::{Limits, Reason};
use komadai_core::shogi::{ByColor, Color};
use komadai_core::text::one_line;
use komadai_core::tr;
use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use rusqlite::{Connection, OpenFlags, Row, params};
use serde_json::{Value, json};

use super::layout::run_mode;
use super::{incidents, moves};
use crate::Error;
use crate::game::{Effort, FinishedGame, GameResult, GameRow};
use crate::plan::Plan;
use crate::results::Scoreboard;

/// The games that count for nobody.
pub const INVALID: &str = "game_result IN ('ERROR', 'INVALID', 'PAUSED')";

/// A game's place in the schedule, from 1.
const NUMBER: &str = "metadata_attributes_json ->> '_arena_schedule' ->> 'display_order'";

pub struct Database {
    pub connection: Connection,
    pub path: PathBuf,
}

/// `main+byoyomi+increment` in whole seconds.
fn time_control(limits: &Limits) -> String {
    [limits.time, limits.byoyomi, limits.increment]
        .map(|time| time.unwrap_or_default().as_secs().to_string())
        .join("+")
}

/// An object of strings, some of which are JSON.
fn metadata(plan: &Plan, game: &FinishedGame) -> Value {
    let config = &plan.config;
    let index = game.row.number - 1;
    let fixture = config.schedule.games()[index];
    let opening = plan.opening(index);
    let mut names = fixture.both().map(|player| config.entrants[player].name());
    names.sort_unstable();
    let matchup = names.join("|");
    let mut schedule = json!({
        "schema_version": 1,
        "round_num": fixture.round,
        "initial_sfen": opening.sfen(),
        "display_order": game.row.number,
        "matchup_key": matchup,
        "pair_key": game.row.pair.map(|slot| format!("{matchup}|slot-{slot}")),
        "pair_slot": game.row.pair,
        "pair_index": game.row.pair,
    });
    if let Some(source) = config.openings.source.as_ref().filter(|_| config.openings.keeps_metadata) {
        schedule["opening_line_id"] = json!(game.row.opening.as_deref());
        schedule["opening_source"] = source.display().to_string().into();
        schedule["opening_source_line_no"] = opening.line.into();
        schedule["opening_line_moves_usi"] = json!(opening.moves);
    }
    let mut metadata = json!({
        "experiment_name": plan.name,
        "run_mode": run_mode(&config.mode),
        "_arena_schedule": schedule.to_string(),
        "reason": game.row.reason.map(Reason::key),
        "fingerprint": game.row.fingerprint.to_string(),
        "effort": json!([game.efforts.black, game.efforts.white]).to_string(),
    });
    if let Some(opening) = &game.row.opening {
        metadata["opening"] = json!(**opening);
    }
    if opening.plies > 0 {
        metadata["opening_usi"] = opening.start().usi().into();
    }
    if let Some(breakdown) = game.breakdown {
        metadata["failure_phase"] = json!(breakdown.phase);
        metadata["failed_engine"] = config.entrants[breakdown.engine].name().into();
    }
    metadata
}

impl Database {
    /// Opens it for writing, and makes it if it is new.
    pub fn create(path: &Path, names: &[String]) -> Result<Self, Error> {
        let open = || -> rusqlite::Result<_> {
            let mut connection = Connection::open(path)?;
            // Every id is taken from the row just written, so checking it for each move would find nothing.
            connection.execute_batch(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = OFF",
            )?;
            let transaction = connection.transaction()?;
            if !transaction.table_exists(None, "game")? {
                transaction.execute_batch(include_str!("schema.sql"))?;
            }
            incidents::create_table(&transaction)?;
            for (id, name) in (1i64..).zip(names) {
                transaction
                    .execute("INSERT OR REPLACE INTO player VALUES (?, 'arena', ?)", params![id, name])?;
            }
            transaction.commit().map(|()| connection)
        };
        Ok(Self { connection: open().map_err(Error::writing(path))?, path: path.to_owned() })
    }

    pub fn open(path: &Path) -> Result<Self, Error> {
        if !path.is_file() {
            return Err(Error(tr!("run-no-database", path = path.display())));
        }
        let open = |name: &Path, flags| {
            let connection = Connection::open_with_flags(name, OpenFlags::SQLITE_OPEN_READ_ONLY | flags)?;
            connection.table_exists(None, "game").map(|_| connection)
        };
        // A reader makes a file beside the database, which it cannot do in an archive.
        let archived = |error: rusqlite::Error| {
            let escaped = percent_encode(path.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC);
            open(Path::new(&format!("file:{escaped}?immutable=1")), OpenFlags::SQLITE_OPEN_URI).or(Err(error))
        };
        let connection = open(path, OpenFlags::empty()).or_else(archived).map_err(Error::reading(path))?;
        Ok(Self { connection, path: path.to_owned() })
    }

    /// Adds all of `games`, durably, or none of them.
    pub fn insert(&mut self, plan: &Plan, games: &[FinishedGame]) -> Result<(), Error> {
        let mut write = || {
            let transaction = self.connection.transaction()?;
            for game in games {
                insert(&transaction, plan, game)?;
            }
            transaction.commit()
        };
        write().map_err(Error::writing(&self.path))
    }

    pub fn select<T>(
        &self,
        query: &str,
        read: impl FnMut(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>, Error> {
        let rows =
            self.connection.prepare(query).and_then(|mut statement| statement.query_map([], read)?.collect());
        rows.map_err(Error::reading(&self.path))
    }

    /// Deletes the invalid games whose number in the schedule is `first` or higher, and returns their ids.
    pub fn forget_invalid(&mut self, first: usize) -> Result<Vec<String>, Error> {
        let chosen = format!("FROM game WHERE {INVALID} AND {NUMBER} >= {first}");
        let ids = self.select(&format!("SELECT game_name {chosen}"), |row| row.get(0))?;
        let deletion = format!(
            "BEGIN; DELETE FROM game_move WHERE game_id IN (SELECT id {chosen});
             DELETE FROM game_timeout_attribution WHERE game_id IN (SELECT id {chosen});
             DELETE {chosen}; COMMIT"
        );
        if !ids.is_empty() {
            self.connection.execute_batch(&deletion).map_err(Error::writing(&self.path))?;
        }
        Ok(ids)
    }

    /// The highest number in the schedule of a valid game, or 0.
    pub fn last_valid(&self) -> Result<usize, Error> {
        let query = format!("SELECT ifnull(max({NUMBER}), 0) FROM game WHERE NOT {INVALID}");
        Ok(self.select(&query, |row| row.get::<_, u32>(0))?[0] as usize)
    }

    /// The place in `names` of each player's id. Names that are not there yet are added.
    pub fn players(&self, names: &mut Vec<String>) -> Result<HashMap<i64, usize>, Error> {
        let players = self
            .select("SELECT id, player_name FROM player ORDER BY id", |row| Ok((row.get(0)?, row.get(1)?)))?;
        let place = |(id, name): (i64, String)| {
            let name = one_line(&name);
            let place = names.iter().position(|known| *known == name).unwrap_or(names.len());
            if place == names.len() {
                names.push(name);
            }
            (id, place)
        };
        Ok(players.into_iter().map(place).collect())
    }

    /// Adds the games and the incidents to `scoreboard`, in the order in which they were stored.
    pub fn read_games(
        &self,
        players: &HashMap<i64, usize>,
        scoreboard: &mut Scoreboard,
    ) -> Result<(), Error> {
        scoreboard.expect(self.select("SELECT count(*) FROM game", |row| row.get::<_, u32>(0))?[0] as usize);
        let query = "SELECT id, game_name, game_result, num_moves, black_player_id, white_player_id,
                end_comment, initial_position_sfen, metadata_attributes_json FROM game ORDER BY id";
        self.select(query, |row| {
            let (game, efforts) = self.game_row(row, players)?;
            scoreboard.add_efforts(game.players, efforts);
            scoreboard.add(game);
            Ok(())
        })?;
        self.read_incidents(players, scoreboard)
    }

    fn game_row(
        &self,
        row: &Row<'_>,
        players: &HashMap<i64, usize>,
    ) -> rusqlite::Result<(GameRow, ByColor<Effort>)> {
        let (key, id, stored_result): (i64, String, String) = (row.get(0)?, row.get(1)?, row.get(2)?);
        let damaged = |what: &dyn std::fmt::Display| {
            rusqlite::Error::ToSqlConversionFailure(tr!("run-damaged-game", id = id, what = what).into())
        };
        let (result, told) = GameResult::parse(&stored_result).ok_or_else(|| damaged(&stored_result))?;
        let player =
            |column| row.get(column).and_then(|key| players.get(&key).copied().ok_or_else(|| damaged(&key)));
        let parse = |text: Option<&str>| {
            text.and_then(|text| serde_json::from_str::<Value>(text).ok()).unwrap_or_default()
        };
        let metadata = parse(row.get_ref(8)?.as_str().ok());
        let schedule = parse(metadata["_arena_schedule"].as_str());
        // Reading every move would take many times as long, so a game's row has these two unless it is old.
        let fingerprint: Option<u64> = metadata["fingerprint"].as_str().and_then(|text| text.parse().ok());
        let efforts: Option<[Effort; 2]> =
            metadata["effort"].as_str().and_then(|text| serde_json::from_str(text).ok());
        let (fingerprint, efforts) = match fingerprint.zip(efforts) {
            Some((fingerprint, [black, white])) => (fingerprint, ByColor { black, white }),
            None => {
                let sfen: String = row.get(7)?;
                let turn = if sfen.contains(" w ") { Color::White } else { Color::Black };
                let played = moves::searches(&self.connection, key, turn)?;
                let of_moves = || moves::fingerprint(&sfen, played.iter().map(|played| played.mv));
                (fingerprint.unwrap_or_else(of_moves), Effort::of_game(turn, &played))
            }
        };
        let game = GameRow {
            number: schedule["display_order"].as_u64().unwrap_or(key.unsigned_abs()) as usize,
            players: ByColor { black: player(4)?, white: player(5)? },
            result,
            reason: Reason::ALL.into_iter().find(|reason| metadata["reason"] == reason.key()).or(told),
            plies: row.get(3)?,
            opening: metadata["opening"].as_str().or(schedule["opening_line_id"].as_str()).map(Into::into),
            comment: row.get_ref(6)?.as_str().ok().filter(|text| !text.is_empty()).map(Into::into),
            pair: schedule["pair_slot"].as_u64().map(|slot| slot as u32),
            stored_result: stored_result.into(),
            fingerprint,
            id,
        };
        Ok((game, efforts))
    }

    pub fn timeouts_by_origin(&self) -> Result<BTreeMap<String, u32>, Error> {
        let query = "SELECT origin, count(*) FROM game_timeout_attribution GROUP BY origin";
        Ok(self.select(query, |row| Ok((row.get(0)?, row.get(1)?)))?.into_iter().collect())
    }

    /// The games in which an engine broke down, and the crashes that ended no game, as ShogiArena's failure records.
    pub fn failures(&self) -> Result<Vec<Value>, Error> {
        let query = "SELECT json_object(
                'game_id', game_name,
                'scheduled_black_engine', (SELECT player_name FROM player WHERE id = black_player_id),
                'scheduled_white_engine', (SELECT player_name FROM player WHERE id = white_player_id),
                'failure_phase', metadata_attributes_json ->> 'failure_phase',
                'exception_class', metadata_attributes_json ->> 'reason',
                'short_message', end_comment,
                'occurred_at', replace(end_date, ' ', 'T') || '+00:00',
                'engine', metadata_attributes_json ->> 'failed_engine',
                'log_artifact_path', NULL)
            FROM game WHERE instr(metadata_attributes_json, '\"failure_phase\":') ORDER BY id";
        let read = |row: &Row<'_>| Ok(serde_json::from_str(&row.get::<_, String>(0)?).unwrap_or_default());
        Ok([self.select(query, read)?, self.select(incidents::CRASHES_BETWEEN_GAMES, read)?].concat())
    }

    pub fn close(self) -> Result<(), Error> {
        self.connection.close().map_err(|(_, error)| Error::writing(&self.path)(error))
    }
}

fn insert(database: &Connection, plan: &Plan, game: &FinishedGame) -> rusqlite::Result<()> {
    let row = &game.row;
    let opening = plan.opening(game.row.number - 1);
    let clocks = row.players.map(|player| time_control(&plan.config.entrants[player].time_control.limits));
    let [started, ended] = game.times.map(|time| time.strftime("%Y-%m-%d %H:%M:%S%.6f").to_string());
    let mut statement = database.prepare_cached(
        "INSERT INTO game (game_type, game_name, start_date, end_date, updated_date, game_result, num_moves,
         black_player_id, white_player_id, time_control_black, time_control_white, initial_position_sfen,
         end_comment, metadata_attributes_json) VALUES ('arena', ?, ?, ?3, ?3, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
    )?;
    let key = statement.insert(params![
        row.id,
        started,
        ended,
        row.stored_result,
        row.plies,
        row.players.black as i64 + 1,
        row.players.white as i64 + 1,
        clocks.black,
        clocks.white,
        opening.sfen(),
        row.comment,
        metadata(plan, game).to_string(),
    ])?;
    if let Some(origin) = game.origin {
        database.execute(
            "INSERT INTO game_timeout_attribution (game_id, origin) VALUES (?, ?)",
            params![key, origin.key()],
        )?;
    }
    moves::insert(database, key, (opening.plies, opening.position.turn()), &game.moves)
}
