//! Keeps problems, and by FSRS the day on which each is due.

use std::collections::HashSet;

use fsrs::{FSRS, MemoryState};
use komadai_core::shogi::Position;
use rusqlite::{Connection, OptionalExtension, Params, params};

use super::choosing::Suspect;
use super::problem::Problem;
use super::set::ProblemJson;
use crate::error::{Fault, LibraryError};
use crate::filter::Filter;
use crate::store::Library;
use crate::summary::GameId;

pub const NEW_A_DAY: usize = 10;
/// A problem comes back when the chance to remember it has fallen to this.
const RETENTION: f32 = 0.9;
/// The problems whose games have not been deleted.
const KEPT: &str =
    "FROM problems LEFT JOIN games ON game = id WHERE json NOT NULL AND coalesce(state, 0) = 0";

/// Counted from 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day(pub i32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    Failed,
    Solved,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    pub problems: usize,
    /// Those that are due, and the day's new ones.
    pub today: usize,
    pub tries: usize,
    pub solved: usize,
    /// In how many days the next is due, after today's.
    pub next_in: Option<i32>,
}

impl Day {
    /// By the user's clock.
    pub fn today() -> Self {
        Self((jiff::Zoned::now().date().duration_since(jiff::civil::date(1970, 1, 1)).as_hours() / 24) as i32)
    }
}

fn insert(
    sql: &Connection,
    position: &Position,
    game: Option<GameId>,
    problem: Option<&Problem>,
) -> Result<usize, Fault> {
    let json = problem.map(|problem| serde_json::json!(ProblemJson::of(problem)).to_string());
    let mut insert = sql.prepare_cached(
        "INSERT INTO problems (position, game, json, added) VALUES (?, ?, ?, (SELECT coalesce(max(added), 0) + 1 FROM problems))
         ON CONFLICT DO UPDATE SET json = excluded.json, game = excluded.game WHERE json ISNULL",
    )?;
    Ok(insert.execute(params![position.key().cast_signed(), game.map(|id| id.0), json])?)
}

fn kept(sql: &Connection, condition: &str, values: impl Params) -> Result<Vec<Problem>, Fault> {
    let mut query = sql.prepare_cached(&format!("SELECT game, json {KEPT} {condition}"))?;
    let mut rows = query.query(values)?;
    let mut problems = Vec::new();
    while let Some(row) = rows.next()? {
        let json = serde_json::from_str::<ProblemJson>(row.get_ref(1)?.as_str()?).ok();
        let mut problem = json.and_then(|json| json.read().ok()).ok_or(Fault::Damaged)?;
        problem.origin.game = row.get::<_, Option<u32>>(0)?.map(GameId);
        problems.push(problem);
    }
    Ok(problems)
}

fn new_ones_left(sql: &Connection, today: Day) -> Result<u32, Fault> {
    let begun: u32 =
        sql.query_row("SELECT count(*) FROM problems WHERE first_day = ?", [today.0], |row| row.get(0))?;
    Ok((NEW_A_DAY as u32).saturating_sub(begun))
}

impl Library {
    /// Keeps what the deeper search made of `suspect`, so that it is not searched again.
    pub fn settle(&mut self, suspect: &Suspect, problem: Option<&Problem>) -> Result<(), LibraryError> {
        self.writing(|sql| insert(sql, suspect.history.position(), suspect.game(), problem).map(drop))
    }

    /// Gives how many of them are new.
    pub fn add_problems(&mut self, problems: &[Problem]) -> Result<usize, LibraryError> {
        self.writing(|sql| {
            problems
                .iter()
                .map(|problem| insert(sql, &problem.position, problem.origin.game, Some(problem)))
                .sum()
        })
    }

    /// Takes a problem out for good.
    pub fn drop_problem(&mut self, position: &Position) -> Result<(), LibraryError> {
        let key = position.key().cast_signed();
        self.writing(|sql| {
            Ok(sql.execute("UPDATE problems SET json = NULL WHERE position = ?", [key]).map(drop)?)
        })
    }

    /// Those from the games that `filter` chooses, for the side that it chooses; or all.
    pub fn problems(&mut self, filter: Option<&Filter>) -> Result<Vec<Problem>, LibraryError> {
        let mut problems = self.reading(|sql| kept(sql, "ORDER BY added", []))?;
        if let Some(filter) = filter {
            let mut chosen = HashSet::new();
            for selected in self.select(filter)? {
                chosen.insert((Some(selected.game.id), selected.side));
                chosen.extend((!filter.has_one_side()).then_some((Some(selected.game.id), !selected.side)));
            }
            problems.retain(|problem| chosen.contains(&(problem.origin.game, problem.position.turn())));
        }
        Ok(problems)
    }

    /// Those that are due, the longest due first, and then the day's new ones. Mistakes take turns with the
    /// others, since a repertoire adds hundreds at once.
    pub fn problems_for(&self, today: Day) -> Result<Vec<Problem>, LibraryError> {
        self.reading(|sql| {
            let mut problems = kept(sql, "AND due <= ? ORDER BY due, position", [today.0])?;
            problems.extend(kept(
                sql,
                "AND due ISNULL ORDER BY row_number() OVER (PARTITION BY game ISNULL ORDER BY added), added LIMIT ?",
                [new_ones_left(sql, today)?],
            )?);
            Ok(problems)
        })
    }

    pub fn standing(&self, today: Day) -> Result<Standing, LibraryError> {
        self.reading(|sql| {
            let query = format!(
                "SELECT count(*), count(*) FILTER (WHERE due <= ?1) + min(?2, count(*) FILTER (WHERE due ISNULL)),
                 coalesce(sum(tries), 0), coalesce(sum(solved), 0), min(due) FILTER (WHERE due > ?1) - ?1,
                 count(*) FILTER (WHERE due ISNULL) > ?2 {KEPT}"
            );
            Ok(sql.query_row(&query, params![today.0, new_ones_left(sql, today)?], |row| {
                let count = |at| row.get::<_, u32>(at).map(|count| count as usize);
                let next_in = if row.get(5)? { Some(1) } else { row.get(4)? };
                Ok(Standing { problems: count(0)?, today: count(1)?, tries: count(2)?, solved: count(3)?, next_in })
            })?)
        })
    }

    /// Notes how the problem in `position` went, and gives the day on which it comes back. Only a day's first try counts.
    pub fn grade(
        &mut self,
        position: &Position,
        grade: Grade,
        today: Day,
    ) -> Result<Option<Day>, LibraryError> {
        let key = position.key().cast_signed();
        self.writing(|sql| {
            let query = "SELECT due, last_day, stability, difficulty FROM problems WHERE position = ?";
            let read = |row: &rusqlite::Row| <(Option<i32>, Option<i32>, _, _)>::try_from(row);
            let row = sql.query_row(query, [key], read).optional()?;
            let Some((due, last_day, stability, difficulty)) = row else { return Ok(None) };
            if last_day == Some(today.0) {
                return Ok(due.map(Day));
            }
            let memory = Option::zip(stability, difficulty).map(|(stability, difficulty)| MemoryState { stability, difficulty });
            let elapsed = last_day.map_or(0, |last| today.0.saturating_sub(last).max(0).cast_unsigned());
            let states = FSRS::default().next_states(memory, RETENTION, elapsed).map_err(|_| Fault::Damaged)?;
            let next = if grade == Grade::Solved { states.good } else { states.again };
            let due = today.0 + next.interval.round().clamp(1.0, 3650.0) as i32;
            sql.execute(
                "UPDATE problems SET due = ?1, first_day = coalesce(first_day, ?2), last_day = ?2, stability = ?3,
                 difficulty = ?4, tries = tries + 1, solved = solved + ?5 WHERE position = ?6",
                params![due, today.0, next.memory.stability, next.memory.difficulty, grade == Grade::Solved, key],
            )?;
            Ok(Some(Day(due)))
        })
    }
}
