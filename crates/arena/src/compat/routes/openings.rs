//! The results by opening, and by pair: the two games of one opening with the colours swapped.

use std::collections::HashMap;
use std::ops::Range;

use komadai_core::shogi::Color;
use komadai_core::stats::Tally;
use serde_json::{Value, json};

use super::figures::{counts, with};
use super::games::row;
use crate::game::{GameResult, GameRow};
use crate::results::Snapshot;

#[derive(Default)]
struct Results {
    /// Black's.
    tally: Tally,
    same_side: u64,
    swept: u64,
}

/// The pairs whose games are both over and valid, as they were completed, with the earlier scheduled game first.
fn whole_pairs(snapshot: &Snapshot) -> Vec<[&GameRow; 2]> {
    let mut halves = HashMap::new();
    let valid = snapshot.games.iter().filter(|game| game.result != GameResult::Invalid);
    let pairs = valid.filter_map(|game| {
        let black = game.players.black;
        let white = game.players.white;
        let other: &GameRow = halves.insert((black.min(white), black.max(white), game.pair?), game)?;
        Some(if other.number < game.number { [other, game] } else { [game, other] })
    });
    pairs.collect()
}

fn kind(pair: [&GameRow; 2]) -> &'static str {
    match pair.map(|game| game.result) {
        [GameResult::Won(first), GameResult::Won(second)] if first == second => "same_side",
        [GameResult::Won(_), GameResult::Won(_)] => "swept",
        _ => "with_draw",
    }
}

/// The most lopsided openings first: they tell least about the engines.
pub fn summary(snapshot: &Snapshot, page: Range<usize>) -> Value {
    let mut openings = HashMap::<_, Results>::new();
    for game in snapshot.games.iter() {
        if let Some(outcome) = game.result.outcome(Color::Black) {
            openings.entry(game.opening.as_deref()).or_default().tally.count(outcome);
        }
    }
    for pair in whole_pairs(snapshot) {
        let results = openings.entry(pair[0].opening.as_deref()).or_default();
        results.same_side += u64::from(kind(pair) == "same_side");
        results.swept += u64::from(kind(pair) == "swept");
    }
    let mut openings = Vec::from_iter(openings);
    openings.sort_by_key(|&(name, Results { tally, .. })| {
        (std::cmp::Reverse(tally.wins.abs_diff(tally.losses)), name.map(str::len), name)
    });
    let rows = openings.iter().take(page.end).skip(page.start).map(|(name, results)| {
        let Results { tally, same_side, swept } = results;
        let figures =
            json!({ "opening": name, "black_score": tally.score(), "same_side": same_side, "swept": swept });
        with(figures, counts(*tally))
    });
    json!({ "total": openings.len(), "openings": rows.collect::<Value>() })
}

/// The latest first.
pub fn pairs(snapshot: &Snapshot, page: Range<usize>) -> Value {
    let pairs = whole_pairs(snapshot);
    let count = |wanted| (wanted, pairs.iter().filter(|&&pair| kind(pair) == wanted).count());
    let rows = pairs.iter().rev().take(page.end).skip(page.start);
    let rows = rows.map(|&pair| json!({ "kind": kind(pair), "games": pair.map(|game| row(snapshot, game)) }));
    json!({
        "total": pairs.len(),
        "kinds": Value::from_iter(["swept", "same_side", "with_draw"].map(count)),
        "pairs": rows.collect::<Value>(),
    })
}
