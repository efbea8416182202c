//! What a library knows beside its games: whose it is, and what is still to be reviewed.

use rusqlite::{Connection, OptionalExtension};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::file::Library;
use crate::error::{Fault, LibraryError};
use crate::player::Players;
use crate::summary::GameId;

fn read<T: DeserializeOwned + Default>(sql: &Connection, name: &str) -> Result<T, Fault> {
    let json: Option<String> =
        sql.query_row("SELECT json FROM settings WHERE name = ?", [name], |row| row.get(0)).optional()?;
    json.map_or_else(|| Ok(T::default()), |json| serde_json::from_str(&json).map_err(|_| Fault::Damaged))
}

impl Library {
    pub(crate) fn setting<T: DeserializeOwned + Default>(&self, name: &str) -> Result<T, LibraryError> {
        self.reading(|sql| read(sql, name))
    }

    pub(crate) fn change_setting<T: Serialize + DeserializeOwned + Default>(
        &mut self,
        name: &str,
        change: impl FnOnce(&mut T),
    ) -> Result<(), LibraryError> {
        self.writing(|sql| {
            let mut value = read(sql, name)?;
            change(&mut value);
            let json = serde_json::to_string(&value)
                .map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))?;
            sql.execute("REPLACE INTO settings VALUES (?, ?)", [name, &json])?;
            Ok(())
        })
    }

    /// The names under which the library's owner plays.
    pub fn me(&self) -> Result<Players, LibraryError> {
        self.setting::<Vec<String>>("me").map(Players::new)
    }

    pub fn set_me(&mut self, me: &Players) -> Result<(), LibraryError> {
        self.change_setting("me", |names: &mut Vec<String>| *names = me.names().to_vec())
    }

    /// The games that wait for a review, the latest to be added first.
    pub fn to_review(&self) -> Result<Vec<GameId>, LibraryError> {
        self.reading(|sql| {
            let mut waiting = sql.prepare_cached(
                "SELECT game FROM to_review JOIN games ON game = id WHERE state = 0 ORDER BY game DESC",
            )?;
            Ok(waiting.query_map([], |row| row.get(0).map(GameId))?.collect::<Result<_, _>>()?)
        })
    }

    /// Puts games among those that wait for a review, or takes them out.
    pub fn set_to_review(&mut self, games: &[GameId], is_wanted: bool) -> Result<(), LibraryError> {
        self.writing(|sql| {
            let mut change = sql.prepare_cached(if is_wanted {
                "INSERT OR IGNORE INTO to_review VALUES (?)"
            } else {
                "DELETE FROM to_review WHERE game = ?"
            })?;
            for id in games {
                change.execute([id.0])?;
            }
            Ok(())
        })
    }
}
