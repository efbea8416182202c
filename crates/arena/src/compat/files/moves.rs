//! A game's rows in `game_move`.

use std::time::Duration;

use komadai_books::{from_move16, move16};
use komadai_core::record::{Evaluation, Source};
use komadai_core::shogi::{Color, Move, Score};
use komadai_core::usi::SearchStats;
use rusqlite::{Connection, Result, params};
use sha2::{Digest, Sha256};

use crate::game::PlayedMove;

/// The `next_move` of the row that closes a game.
const END: u16 = 516;

fn decode(code: u16) -> Option<Move> {
    from_move16(code).filter(|mv| mv.origin() != Some(mv.to()))
}

/// Equal for games that start alike and have the same moves.
pub fn fingerprint(sfen: &str, moves: impl Iterator<Item = Move>) -> u64 {
    let bytes: Vec<_> = sfen.bytes().chain(moves.flat_map(|mv| move16(mv).to_le_bytes())).collect();
    Sha256::digest(bytes).iter().take(8).fold(0, |hash, &byte| hash << 8 | u64::from(byte))
}

/// Adds the moves of `game`, whose first is `turn`'s at `ply`.
pub fn insert(
    database: &Connection,
    game: i64,
    (mut ply, mut turn): (u32, Color),
    moves: &[PlayedMove],
) -> Result<()> {
    // Running a statement costs more than one more row in it.
    const ROWS: usize = 16;
    const VALUES: usize = 12;
    let ms = |time: Duration| i64::try_from(time.as_millis()).unwrap_or(i64::MAX);
    let (many, rest) = moves.split_at(moves.len() / ROWS * ROWS);
    for (moves, rows) in [(many, ROWS), (rest, 1)] {
        let mut statement = database.prepare_cached(&format!(
            "INSERT OR FAIL INTO game_move (game_id, ply, next_move, next_move_time_ms, wall_time_ms,
             engine_wall_time_ms, latency_delta_ms, eval, depth, seldepth, nodes, move_source) VALUES {}",
            ["(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, iif(?, 'search', 'unknown'))"; ROWS][..rows].join(", ")
        ))?;
        // A statement comes from the cache with nothing bound, and keeps what is bound from one run to the next.
        let mut bound = [None; ROWS * VALUES];
        for chunk in moves.chunks(rows) {
            for (row, played) in chunk.iter().enumerate() {
                let SearchStats { depth, seldepth, nodes, time } = played.effort;
                let values: [_; VALUES] = [
                    Some(game),
                    Some(ply.into()),
                    Some(move16(played.mv).into()),
                    time.map(ms),
                    Some(ms(played.charged)),
                    Some(ms(played.elapsed)),
                    time.map(|time| ms(played.charged) - ms(time)),
                    played.score.map(|score| score.short(turn).into()),
                    depth.map(i64::from),
                    seldepth.map(i64::from),
                    nodes.map(|nodes| i64::try_from(nodes).unwrap_or(i64::MAX)),
                    Some((depth > Some(0) || nodes > Some(0)).into()),
                ];
                for (index, value) in (row * VALUES..).zip(values) {
                    if std::mem::replace(&mut bound[index], value) != value {
                        statement.raw_bind_parameter(index + 1, value)?;
                    }
                }
                ply += 1;
                turn = !turn;
            }
            statement.raw_execute()?;
        }
    }
    let mut closing =
        database.prepare_cached("INSERT INTO game_move (game_id, ply, next_move) VALUES (?, ?, ?)")?;
    closing.execute(params![game, ply, END]).map(drop)
}

/// The moves of `game`, whose first is `turn`'s, with their times and evaluations.
pub fn select(
    database: &Connection,
    game: i64,
    mut turn: Color,
) -> Result<Vec<(Move, Duration, Option<Evaluation>)>> {
    let mut statement = database.prepare_cached(
        "SELECT next_move, wall_time_ms, eval, depth, nodes FROM game_move WHERE game_id = ? ORDER BY id",
    )?;
    let mut rows = statement.query([game])?;
    let mut moves = Vec::new();
    while let Some(row) = rows.next()?
        && let Some(mv) = decode(row.get::<_, i64>(0)? as u16)
    {
        let count = |column| row.get::<_, Option<i64>>(column).map(|count| u64::try_from(count?).ok());
        let depth = count(3)?.and_then(|depth| depth.try_into().ok());
        let nodes = count(4)?;
        let evaluation = row.get::<_, Option<i32>>(2)?.map(|eval| Evaluation {
            depth,
            nodes,
            ..Evaluation::new(Source::Player, Score::from_short(eval, turn))
        });
        moves.push((mv, Duration::from_millis(count(1)?.unwrap_or_default()), evaluation));
        turn = !turn;
    }
    Ok(moves)
}

/// The moves of `game`, whose first is `turn`'s, with all that is stored of their searches.
pub fn searches(database: &Connection, game: i64, mut turn: Color) -> Result<Vec<PlayedMove>> {
    let mut statement = database.prepare_cached(
        "SELECT next_move, wall_time_ms, ifnull(engine_wall_time_ms, wall_time_ms), eval, depth, nodes,
         next_move_time_ms FROM game_move WHERE game_id = ? ORDER BY id",
    )?;
    let mut rows = statement.query([game])?;
    let mut moves = Vec::new();
    while let Some(row) = rows.next()?
        && let Some(mv) = decode(row.get::<_, i64>(0)? as u16)
    {
        let count = |column| u64::try_from(row.get_ref(column).ok()?.as_i64().ok()?).ok();
        let time = |column| count(column).map(Duration::from_millis);
        moves.push(PlayedMove {
            mv,
            charged: time(1).unwrap_or_default(),
            elapsed: time(2).unwrap_or_default(),
            score: row.get::<_, Option<i32>>(3)?.map(|eval| Score::from_short(eval, turn)),
            effort: SearchStats {
                depth: count(4).and_then(|depth| depth.try_into().ok()),
                seldepth: None,
                nodes: count(5),
                time: time(6),
            },
        });
        turn = !turn;
    }
    Ok(moves)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_and_scores_have_shogiarenas_numbers_and_read_back() {
        for (text, code) in [("4g4f", 4256), ("3a4b", 2332), ("9f9g+", 42702), ("G*1a", 17_280)] {
            assert_eq!((move16(text.parse().unwrap()), decode(code)), (code, text.parse().ok()));
        }
        assert_eq!(decode(END), None);
        let mate = Score::Mate { winner: Color::White, plies: Some(5) };
        for (value, stored) in [(Score::Cp(30), -30), (mate, 31_995)] {
            assert_eq!(
                (value.short(Color::White).into(), Score::from_short(stored, Color::White)),
                (stored, value)
            );
        }
        assert_eq!(Score::Cp(1_148_897).short(Color::Black), 31_000);
    }
}
