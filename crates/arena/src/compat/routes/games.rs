//! The games in play, the finished ones, and one of those move by move.

use std::time::Instant;

use komadai_core::record::{self, Format, NodeId, Step};
use komadai_core::shogi::notation::Notation;
use komadai_core::shogi::{Color, Score};
use komadai_core::stats::Outcome;
use komadai_core::tr;
use serde_json::{Value, json};

use super::figures::with;
use super::query::{Query, RouteError};
use crate::Error;
use crate::compat::files::{Details, kif_format, open_game};
use crate::game::{GameResult, GameRow, LiveGame};
use crate::results::{RunView, Snapshot};

fn in_play(snapshot: &Snapshot, game: &LiveGame) -> Value {
    let side = |color: Color| {
        json!({
            "engine": snapshot.engines[game.players[color]],
            "score": game.scores[color].map(Score::json),
            "time_left_ms": game.clocks.reading(color, Instant::now()).main.map(|left| left.as_millis() as u64),
        })
    };
    json!({
        "worker": game.table,
        "number": game.number,
        "started": game.started,
        "sfen": game.position.sfen(),
        "last_move": game.last_move,
        "plies": game.plies,
        "black": side(Color::Black),
        "white": side(Color::White),
    })
}

/// Its `revision` changes when the summary has, so the page need ask for nothing else until then.
pub fn live(RunView { snapshot, live, .. }: &RunView) -> Value {
    let incidents: Vec<_> = snapshot.incidents.iter().map(|incident| incident.count).collect();
    let counts = [snapshot.games.len(), snapshot.invalid, snapshot.warnings.len()];
    json!({
        "revision": format!("{counts:?} {incidents:?} {}", snapshot.status),
        "is_active": snapshot.status.is_active(),
        "games": live.iter().map(|game| in_play(snapshot, game)).collect::<Value>(),
    })
}

pub fn at_table(RunView { snapshot, live, .. }: &RunView, table: &str) -> Option<Value> {
    live.iter().find(|game| table.parse() == Ok(game.table)).map(|game| in_play(snapshot, game))
}

pub fn row(snapshot: &Snapshot, game: &GameRow) -> Value {
    json!({
        "game_id": game.id,
        "number": game.number,
        "black_player": snapshot.engines[game.players.black],
        "white_player": snapshot.engines[game.players.white],
        "game_result": *game.stored_result,
        "winner": if let GameResult::Won(winner) = game.result { Some(winner) } else { None },
        "is_trouble": is_trouble(game),
        "reason": game.reason.map(|reason| reason.key()),
        "reason_text": game.reason_name(),
        "total_plies": game.plies,
        "length_text": tr!("tournament-plies", count = game.plies),
        "opening": game.opening.as_deref(),
    })
}

fn is_trouble(game: &GameRow) -> bool {
    game.is_forfeit() || game.result == GameResult::Invalid
}

/// The latest first.
pub fn list(snapshot: &Snapshot, query: &Query) -> Result<Value, RouteError> {
    let engine = query.text("engine");
    let place = snapshot.engines.iter().position(|name| name == engine);
    let own = |game: &GameRow| game.result.outcome(game.side_of(place?)?);
    let has_result: &dyn Fn(&GameRow) -> bool = match (query.text("result"), engine.is_empty()) {
        ("", _) => &|_| true,
        ("black", _) => &|game| game.result == GameResult::Won(Color::Black),
        ("white", _) => &|game| game.result == GameResult::Won(Color::White),
        ("draw", _) => &|game| game.result == GameResult::Drawn,
        ("trouble", _) => &is_trouble,
        ("win", false) => &|game| own(game) == Some(Outcome::Win),
        ("loss", false) => &|game| own(game) == Some(Outcome::Loss),
        ("forfeit", false) => &|game| own(game) == Some(Outcome::Loss) && game.is_forfeit(),
        _ => return Err(RouteError::BadRequest("result".into())),
    };
    let page = query.page()?;
    let sought = query.text("q").to_lowercase();
    let is_sought: Vec<_> =
        snapshot.engines.iter().map(|name| name.to_lowercase().contains(&sought)).collect();
    let is_wanted = |game: &&GameRow| {
        let players = [game.players.black, game.players.white];
        has_result(game)
            && (engine.is_empty() || players.iter().any(|&player| snapshot.engines[player] == engine))
            && (players.iter().any(|&player| is_sought[player]) || game.id.contains(&sought))
    };
    let wanted: Vec<_> = snapshot.games.iter().rev().filter(is_wanted).collect();
    let details = snapshot.folder.as_deref().map(Details::open).transpose()?;
    let full = |game: &&GameRow| {
        let stored = details.as_ref().map(|details| details.of_game(&game.id)).transpose()?;
        Ok(with(row(snapshot, game), stored.unwrap_or_default()))
    };
    let games: Result<Value, Error> = wanted.iter().take(page.end).skip(page.start).map(full).collect();
    Ok(json!({ "games": games?, "total": wanted.len(), "offset": page.start, "limit": page.len() }))
}

/// The content of the file `name`, which is a game's id with the extension of a format.
pub fn record_file(snapshot: &Snapshot, name: &str) -> Result<Vec<u8>, RouteError> {
    let asked =
        name.rsplit_once('.').and_then(|(id, extension)| Some((id, extension.parse::<Format>().ok()?)));
    let known = asked.filter(|(id, _)| snapshot.games.iter().any(|game| game.id == *id));
    let Some(((id, format), folder)) = known.zip(snapshot.folder.as_ref()) else {
        return Err(RouteError::NotFound(name.to_owned()));
    };
    Ok(record::encode(&open_game(folder, id)?.record, format))
}

pub fn replay(snapshot: &Snapshot, id: &str) -> Result<Option<Value>, Error> {
    let Some((game, folder)) = snapshot.games.iter().find(|game| game.id == id).zip(snapshot.folder.as_ref())
    else {
        return Ok(None);
    };
    let record = open_game(folder, id)?.record;
    let details = Details::open(folder)?;

    let mut position = *record.start();
    let mut previous = None;
    let mut steps = Vec::new();
    for node in record.line_from(NodeId::ROOT) {
        let &Step::Move(mv) = record[node].step() else { continue };
        let mover = position.turn();
        let before = position;
        position.apply(mv);
        steps.push(json!({
            "move": mv,
            "side": mover,
            "text": Notation::usual().write(&before, mv, previous),
            "ki2": Notation::Japanese.write(&before, mv, previous),
            "sfen": position.sfen(),
            "score": record[node].notes().evaluations.first().map(|found| found.score.json()),
        }));
        previous = Some(mv.to());
    }
    // The steps begin with the opening's moves. The database, like ShogiArena's lists, has only the engines'.
    let opening = steps.len().saturating_sub(game.plies as usize);
    let first = if opening.is_multiple_of(2) { record.start().turn() } else { !record.start().turn() };
    let column = |name: &str| steps[opening..].iter().map(|step| step[name].clone()).collect::<Value>();
    let records = [("KIF", kif_format(&record)), ("CSA", Format::Csa)]
        .map(|(name, format)| json!({ "format": name, "file": format!("{id}.{}", format.extension()) }));
    let played = json!({
        "records": records,
        "explanation": game.explanation(),
        "start_sfen": record.start().sfen(),
        "moves": column("move"),
        "ki2_moves": column("ki2"),
        "moves_before": record.moves_before,
        "opening_plies": opening,
        "steps": steps,
    });
    let stored = with(details.of_game(id)?, details.of_moves(id, first, steps.len() - opening)?);
    Ok(Some(with(with(row(snapshot, game), stored), played)))
}
