//! How many games a run's database holds, and whether that is all that were played.

use std::collections::HashSet;
use std::path::Path;

use komadai_core::tr;

use super::database::{Database, INVALID};
use super::layout::{COMPLETION, DATABASE, STATE, read_json};
use crate::Error;

#[derive(Default)]
pub struct GameCount {
    pub valid: u64,
    /// The engines that have a valid game, by their place in the config.
    pub players: HashSet<usize>,
    /// Says that games are missing, if the run's other files tell of more.
    pub loss: Option<String>,
}

impl GameCount {
    pub fn of(folder: &Path) -> Result<Self, Error> {
        // These follow the database, so they are read first: the run may be going on.
        let [state, status] =
            [STATE, COMPLETION].map(|name| read_json(&folder.join(name)).unwrap_or_default());
        let path = folder.join(DATABASE);
        let mut count = Self::default();
        let mut games = 0;
        if path.exists() {
            let database = Database::open(&path)?;
            if database.connection.table_exists(None, "game").map_err(Error::reading(&path))? {
                let query = format!(
                    "SELECT black_player_id, white_player_id, {INVALID}, count(*) FROM game GROUP BY 1, 2, 3"
                );
                let groups: Vec<(u32, u32, bool, u32)> = database.select(&query, |row| row.try_into())?;
                for (black, white, is_invalid, size) in groups {
                    games += u64::from(size);
                    if !is_invalid {
                        count.valid += u64::from(size);
                        count.players.extend([black, white].map(|id| (id as usize).wrapping_sub(1)));
                    }
                }
            }
        }
        // Invalid games are deleted to be played again, so only the others can be missed.
        let number = |value: &serde_json::Value| value.as_u64().unwrap_or_default();
        let mirrored = match state["valid_games_count"].as_u64() {
            Some(valid) => (valid, count.valid),
            None => (number(&state["completed_games_count"]), games),
        };
        let concluded =
            (number(&status["completed"]).saturating_sub(number(&status["error_games"])), count.valid);
        if let Some((played, held)) = [concluded, mirrored].into_iter().find(|(played, held)| played > held) {
            count.loss = Some(tr!("run-games-missing", path = path.display(), played = played, held = held));
        }
        Ok(count)
    }
}
