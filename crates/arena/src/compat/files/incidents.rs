//! The engines' crashes and anomalies, in a table of Komadai's own. They outlast a game that is played again.

use std::collections::HashMap;
use std::path::Path;

use rusqlite::{Connection, params};

use super::database::{Database, INVALID};
use super::layout::TRANSCRIPTS;
use crate::Error;
use crate::game::{Incident, IncidentReport};
use crate::results::Scoreboard;

const TABLE: &str = "engine_incident";
const COLUMNS: &str = "game_name, player_id, kind, count, example, transcript, ended_game";

/// The incidents of a database without the table: the games that were lost by a crash or an illegal move.
const FORFEITS: &str = r#"SELECT game_name,
        iif(game_result LIKE 'BLACK%', white_player_id, black_player_id) AS player_id,
        iif(game_result LIKE '%FORFEIT', 'crash', 'illegal_move') AS kind,
        1 AS count,
        ifnull(end_comment, '') AS example,
        'game-' || game_name || iif(game_result LIKE 'BLACK%', '-white.log', '-black.log') AS transcript,
        1 AS ended_game
    FROM game WHERE game_result LIKE '%WIN%' AND (instr(metadata_attributes_json, '"reason":"engine_failure"')
        OR instr(metadata_attributes_json, '"reason":"illegal_move"')) ORDER BY id"#;

/// The crashes that ended no game, as ShogiArena's failure records.
pub const CRASHES_BETWEEN_GAMES: &str = "SELECT json_object(
        'game_id', game_name,
        'scheduled_black_engine', NULL,
        'scheduled_white_engine', NULL,
        'failure_phase', 'unknown',
        'exception_class', 'engine_failure',
        'short_message', example,
        'occurred_at', NULL,
        'engine', (SELECT player_name FROM player WHERE player.id = player_id),
        'log_artifact_path', 'transcripts/' || transcript)
    FROM engine_incident WHERE kind = 'crash' AND NOT ended_game ORDER BY id";

pub fn create_table(database: &Connection) -> rusqlite::Result<()> {
    if database.table_exists(None, TABLE)? {
        return Ok(());
    }
    database.execute_batch(&format!(
        "CREATE TABLE {TABLE} (
            id INTEGER NOT NULL PRIMARY KEY, game_name TEXT, player_id INTEGER NOT NULL, kind TEXT NOT NULL,
            count INTEGER NOT NULL, example TEXT NOT NULL, transcript TEXT, ended_game INTEGER NOT NULL);
         INSERT INTO {TABLE} ({COLUMNS}) {FORFEITS}"
    ))
}

/// The path from the run directory of the transcript called `name`, unless that leads elsewhere.
fn transcript_path(name: &str) -> Option<String> {
    (!name.contains(['/', '\\'])).then(|| format!("{TRANSCRIPTS}/{name}"))
}

impl Database {
    /// Stores `reports` and counts them. Each crash keeps its transcript, and so does the first of any other kind.
    pub fn insert_incidents(
        &mut self,
        folder: &Path,
        reports: Vec<IncidentReport>,
        scoreboard: &mut Scoreboard,
    ) -> Result<(), Error> {
        let transaction = self.connection.transaction().map_err(Error::writing(&self.path))?;
        for IncidentReport { mut incident, game, ended_game, transcript } in reports {
            let next = format!("SELECT ifnull(max(id), 0) + 1 FROM {TABLE}");
            let id: i64 =
                transaction.query_row(&next, [], |row| row.get(0)).map_err(Error::reading(&self.path))?;
            let is_kept = incident.kind == Incident::CRASH || !scoreboard.has_had(&incident);
            let name = is_kept.then(|| format!("incident-{id:04}.log"));
            incident.transcript = name.as_deref().and_then(transcript_path);
            if let Some(path) = &incident.transcript {
                komadai_core::files::write_copy(&folder.join(path), transcript.as_bytes())?;
            }
            let Incident { engine, kind, count, example, .. } = &incident;
            let row = params![id, game, *engine as i64 + 1, kind, *count as i64, example, name, ended_game];
            transaction
                .execute(&format!("INSERT INTO {TABLE} (id, {COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)"), row)
                .map_err(Error::writing(&self.path))?;
            scoreboard.add_incident(incident);
        }
        transaction.commit().map_err(Error::writing(&self.path))
    }

    pub fn read_incidents(
        &self,
        players: &HashMap<i64, usize>,
        scoreboard: &mut Scoreboard,
    ) -> Result<(), Error> {
        let has_table = self.connection.table_exists(None, TABLE).map_err(Error::reading(&self.path))?;
        let query = if has_table { &format!("SELECT {COLUMNS} FROM {TABLE} ORDER BY id") } else { FORFEITS };
        self.select(query, |row| {
            if let Some(&engine) = players.get(&row.get("player_id")?) {
                scoreboard.add_incident(Incident {
                    engine,
                    kind: row.get("kind")?,
                    count: row.get::<_, u32>("count")?.into(),
                    example: row.get("example")?,
                    transcript: row
                        .get::<_, Option<String>>("transcript")?
                        .as_deref()
                        .and_then(transcript_path),
                });
            }
            Ok(())
        })?;
        Ok(())
    }

    /// An engine with no valid game may have been replaced, so it starts with a clean sheet. Returns the
    /// transcripts of what is forgotten.
    pub fn forget_incidents_of_newcomers(&mut self) -> Result<Vec<String>, Error> {
        let deletion = format!(
            "DELETE FROM {TABLE} WHERE player_id NOT IN (SELECT black_player_id FROM game WHERE NOT {INVALID}
                UNION SELECT white_player_id FROM game WHERE NOT {INVALID}) RETURNING transcript"
        );
        let names: Vec<Option<String>> = self.select(&deletion, |row| row.get(0))?;
        Ok(names.iter().flatten().filter_map(|name| transcript_path(name)).collect())
    }
}
