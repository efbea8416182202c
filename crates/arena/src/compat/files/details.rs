//! What the database holds of a game beyond its row, as JSON.

use std::path::Path;

use komadai_core::shogi::Color;
use serde_json::Value;

use super::database::Database;
use super::layout::DATABASE;
use crate::Error;

pub struct Details(Database);

impl Details {
    pub fn open(folder: &Path) -> Result<Self, Error> {
        Database::open(&folder.join(DATABASE)).map(Self)
    }

    fn json(&self, query: &str, parameters: impl rusqlite::Params) -> Result<Value, Error> {
        let Database { connection, path } = &self.0;
        let text: rusqlite::Result<String> = connection
            .prepare_cached(query)
            .and_then(|mut statement| statement.query_row(parameters, |row| row.get(0)));
        serde_json::from_str(&text.map_err(Error::reading(path))?).map_err(Error::reading(path))
    }

    pub fn of_game(&self, id: &str) -> Result<Value, Error> {
        let query = "SELECT json_object(
                'initial_sfen', initial_position_sfen,
                'time_control_black', time_control_black,
                'time_control_white', time_control_white,
                'start_time', replace(start_date, ' ', 'T'),
                'end_time', replace(end_date, ' ', 'T'))
            FROM game WHERE game_name = ?";
        self.json(query, [id])
    }

    /// Lists with an item for each of the game's `plies`, of which `first` has the first.
    pub fn of_moves(&self, id: &str, first: Color, plies: usize) -> Result<Value, Error> {
        let query = "SELECT json_object(
                'eval_black', json_group_array(iif(turn % 2 = ?2, eval, NULL)),
                'eval_white', json_group_array(iif(turn % 2 = ?2, NULL, eval)),
                'nodes_values', json_group_array(nodes),
                'depth_values', json_group_array(depth),
                'seldepth_values', json_group_array(seldepth),
                'move_times_ms', json_group_array(next_move_time_ms),
                'wall_times_ms', json_group_array(wall_time_ms),
                'engine_wall_times_ms', json_group_array(engine_wall_time_ms))
            FROM (SELECT *, row_number() OVER (ORDER BY ply) AS turn FROM game_move
                WHERE game_id = (SELECT id FROM game WHERE game_name = ?1) ORDER BY ply LIMIT ?3)";
        self.json(query, (id, first == Color::Black, plies as i64))
    }
}
