//! Which route gives what.

use serde_json::{Value, json};

use super::query::{Query, RouteError};
use super::{figures, games, openings};
use crate::results::RunView;

/// The answer to `/api/` and `route`.
pub fn answer_route(route: &str, query: &Query, view: &RunView) -> Result<Value, RouteError> {
    let snapshot = &*view.snapshot;
    let found = match route.split_once('/').unwrap_or((route, "")) {
        ("live", "") => Some(games::live(view)),
        ("summary", "") => Some(figures::summary(view)),
        ("progress", "") => Some(figures::progress(view)),
        ("standings", "") => Some(json!({ "standings": figures::standings(snapshot) })),
        ("head_to_head", "") => Some(figures::head_to_head(snapshot)),
        ("tournament", "pair-stats") => Some(figures::pair_stats(snapshot)),
        ("match", "summary" | "timeline") => figures::duel(snapshot),
        ("sprt", "summary" | "timeline") => figures::sprt(snapshot),
        ("spsa", "summary" | "params" | "updates") => figures::tuning(snapshot),
        ("engine_options", name) => figures::engine_options(snapshot, name),
        ("games", "") | ("tournament", "match-history") => Some(games::list(snapshot, query)?),
        ("game", id) => games::replay(snapshot, id)?,
        ("worker", table) => games::at_table(view, table),
        ("book", "summary") => Some(openings::summary(snapshot, query.page()?)),
        ("book", "pairs") => Some(openings::pairs(snapshot, query.page()?)),
        _ => None,
    };
    let found = found.ok_or_else(|| RouteError::NotFound(route.to_owned()))?;
    Ok(figures::with(found, json!({ "run_id": view.run_id })))
}

/// An event of the route `tournament/summary/stream`.
pub fn summary_event(view: &RunView) -> Value {
    json!({ "type": "summary_update", "run_id": view.run_id, "data": figures::summary(view) })
}
