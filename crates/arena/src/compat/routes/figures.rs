//! A snapshot's figures under the names that ShogiArena's routes give them.

use komadai_core::stats::Tally;
use serde_json::{Value, json};

use crate::compat::files::Manifest;
use crate::completion::Status;
use crate::results::{Duel, RunView, Snapshot};

/// `map` with the entries of `more`.
pub fn with(mut map: Value, more: Value) -> Value {
    if let (Some(map), Value::Object(more)) = (map.as_object_mut(), more) {
        map.extend(more);
    }
    map
}

pub fn counts(tally: Tally) -> Value {
    json!({ "games": tally.games(), "wins": tally.wins, "draws": tally.draws, "losses": tally.losses })
}

fn scored(tally: Tally) -> Value {
    with(counts(tally), json!({ "win_rate": tally.score() }))
}

pub fn progress(RunView { snapshot, live, .. }: &RunView) -> Value {
    let completed = snapshot.games.len();
    let total = snapshot.scheduled;
    let left = snapshot.time_left.filter(|_| snapshot.status == Status::Running).map(|left| left.as_secs());
    json!({
        "games": { "completed": completed, "total": total, "invalid": snapshot.invalid, "repeated": snapshot.repeated },
        "in_progress": live.len(),
        "pending": total.saturating_sub(completed + live.len()),
        "completion_rate": completed as f64 / total.max(1) as f64,
        "estimated_time_remaining":
            left.map(|left| format!("{:02}:{:02}:{:02}", left / 3600, left / 60 % 60, left % 60)),
    })
}

pub fn standings(snapshot: &Snapshot) -> Vec<Value> {
    let ranked = (1..).zip(&snapshot.standings);
    ranked
        .map(|(rank, standing)| {
            let tally = standing.tally;
            let figures = json!({
                "rank": rank,
                "engine": snapshot.engines[standing.engine],
                "points": tally.points(),
                // Only on this route does ShogiArena leave the draws out.
                "win_rate": tally.wins as f64 / tally.games().max(1) as f64,
                "score": tally.score(),
                "rating": standing.running_elo,
                "elo": tally.score().map(|_| standing.rating.value),
                "elo_margin": tally.score().map(|_| standing.rating.margin()),
                "rating_text": snapshot.rating_text(standing),
            });
            with(with(figures, counts(tally)), standing.effort_json())
        })
        .collect()
}

/// Each two engines that have met, with the results of the first by name.
fn meetings(snapshot: &Snapshot) -> impl Iterator<Item = ([&String; 2], Tally)> {
    let rows = snapshot.engines.iter().zip(&snapshot.crosstable);
    let all = rows.flat_map(|(first, row)| {
        snapshot.engines.iter().zip(row).map(move |(second, &tally)| ([first, second], tally))
    });
    all.filter(|([first, second], tally)| first < second && tally.games() > 0)
}

pub fn head_to_head(snapshot: &Snapshot) -> Value {
    let entry = |([first, second], tally): ([&String; 2], Tally)| {
        json!({
            "engines": [first, second],
            format!("{first}_wins"): tally.wins,
            format!("{second}_wins"): tally.losses,
            "draws": tally.draws,
            "total": tally.games(),
        })
    };
    json!({ "head_to_head": meetings(snapshot).map(entry).collect::<Value>() })
}

pub fn pair_stats(snapshot: &Snapshot) -> Value {
    let entry = |([first, second], tally): ([&String; 2], Tally)| {
        let each =
            |figure: fn(Tally) -> Value| json!({ first: figure(tally), second: figure(tally.reversed()) });
        let place = |name| snapshot.engines.iter().position(|known| known == name).unwrap_or_default();
        let los = |engine, opponent| snapshot.los(place(engine), place(opponent));
        json!({
            "engines": [first, second],
            "games": tally.games(),
            "draws": tally.draws,
            "wins": each(|tally| tally.wins.into()),
            "win_rate": each(|tally| tally.score().into()),
            "los": { first: los(first, second), second: los(second, first) },
        })
    };
    let pairs: Vec<_> = meetings(snapshot).map(entry).collect();
    json!({ "total_pairs": pairs.len(), "pairs": pairs })
}

fn timeline(snapshot: &Snapshot) -> Value {
    let points = snapshot.history.iter().map(|point| {
        json!({
            "game_index": point.games,
            "elo_estimate": point.elo,
            "elo_ci95": { "lower": point.interval.low, "upper": point.interval.high },
            "llr": point.llr,
            "ratings": point.ratings,
        })
    });
    points.collect()
}

fn duel_figures(snapshot: &Snapshot) -> Option<Value> {
    let duel @ Duel { engine, sample } = snapshot.duel?;
    let sides = snapshot.standings.iter().find(|standing| standing.engine == engine)?.sides;
    let elo = sample.elo_interval();
    let score = sample.score_interval();
    let figures = json!({
        "tested": snapshot.engines[engine],
        "baseline": snapshot.engines[1 - engine],
        "games": { "completed": snapshot.games.len(), "total": snapshot.scheduled },
        "win_rate_ci95": { "lower": score.low, "upper": score.high },
        "elo_estimate": sample.elo(),
        "elo_ci95": { "lower": elo.low, "upper": elo.high },
        "normalized_elo": sample.normalized_elo(),
        "normalized_elo_margin": sample.normalized_elo_margin(),
        "los": duel.los(),
        "pentanomial": snapshot.pentanomial(),
        "figures": duel.figures(),
        "colors": { "black": scored(sides.black), "white": scored(sides.white) },
    });
    Some(with(scored(snapshot.sprt.as_ref().map_or(sides.black + sides.white, |sprt| sprt.tally)), figures))
}

pub fn duel(snapshot: &Snapshot) -> Option<Value> {
    Some(with(duel_figures(snapshot)?, json!({ "mode": "match", "timeline": timeline(snapshot) })))
}

fn sprt_status(snapshot: &Snapshot) -> Option<Value> {
    let sprt = snapshot.sprt.as_ref()?;
    let figures = json!({ "lower": sprt.lower, "upper": sprt.upper, "elo_estimate": sprt.sample.elo(), "unit_text": sprt.unit() });
    Some(with(with(sprt.json(), scored(sprt.tally)), figures))
}

pub fn sprt(snapshot: &Snapshot) -> Option<Value> {
    let status = sprt_status(snapshot)?;
    let config: Value = ["model", "elo0", "elo1", "alpha", "beta"]
        .map(|key| (key, status[key].clone()))
        .into_iter()
        .collect();
    let mut all = with(duel(snapshot)?, json!({ "mode": "sprt", "config": config, "status": status }));
    all["config"]["max_games"] = snapshot.scheduled.into();
    all["games"]["late"] = status["late_games"].clone();
    Some(all)
}

pub fn tuning(snapshot: &Snapshot) -> Option<Value> {
    let state = snapshot.tuning.as_ref()?;
    let parameters = state.tuning.parameters.iter().enumerate().map(|(index, parameter)| {
        let [from, to] =
            [parameter.initial, state.present().values[index]].map(|value| parameter.text(value));
        json!({
            "id": parameter.id,
            "label": parameter.label,
            "min": parameter.min,
            "max": parameter.max,
            "initial_text": from,
            "present_text": to,
            "values": state.history.iter().map(|moment| moment.values[index]).collect::<Value>(),
        })
    });
    let course = json!({
        "updates": state.history.iter().map(|moment| moment.update).collect::<Value>(),
        "params": parameters.collect::<Value>(),
        "last_check": state.checks.last().map(ToString::to_string),
    });
    Some(with(state.json(), course))
}

pub fn engine_options(snapshot: &Snapshot, name: &str) -> Option<Value> {
    let manifest = Manifest::read(snapshot.folder.as_ref()?).ok()?;
    let engine = manifest.entries().iter().find(|engine| engine["name"] == name)?;
    Some(json!({ "engine": name, "options": engine["effective_options"] }))
}

pub fn summary(view: &RunView) -> Value {
    let snapshot = &*view.snapshot;
    let rows = snapshot.crosstable.iter();
    let crosstable: Vec<Vec<_>> =
        rows.map(|row| row.iter().map(|tally| [tally.wins, tally.draws, tally.losses]).collect()).collect();
    let figures = json!({
        "name": snapshot.name,
        "headline": snapshot.headline(),
        "status_text": snapshot.status.to_string(),
        "is_active": snapshot.status.is_active(),
        "completion": if let Status::Ended(completion) = &snapshot.status { Some(completion) } else { None },
        "warnings": snapshot.warnings,
        "incidents": snapshot.incidents_json(),
        "engines": snapshot.engines,
        "standings": standings(snapshot),
        "crosstable": crosstable,
        "engine_tables": snapshot.engine_tables(),
        "settings": snapshot.setting_lines(),
        "match": duel_figures(snapshot),
        "sprt": sprt_status(snapshot),
        "spsa": tuning(snapshot),
        "timeline": timeline(snapshot),
    });
    with(progress(view), figures)
}
