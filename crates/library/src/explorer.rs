//! What has been played in a position, and how those games ended.

use std::cmp::Reverse;

use komadai_core::shogi::{Color, Move, Position};
use rustc_hash::FxHashMap;

use crate::error::LibraryError;
use crate::filter::{Filter, Matcher, Selected};
use crate::store::{self, Library, Listing, Visit};
use crate::summary::Outcome;

/// How many of the games themselves are given.
const LATEST: usize = 20;

/// A game with no result counts only in `games`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Results {
    pub games: usize,
    pub black_wins: usize,
    pub white_wins: usize,
    pub draws: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct ExploredMove {
    #[serde(rename = "move")]
    pub mv: Move,
    #[serde(flatten)]
    pub results: Results,
}

/// A game counts once, by its first visit.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Explored {
    /// With the games that end in the position.
    pub results: Results,
    /// The most played first.
    pub moves: Vec<ExploredMove>,
    /// The latest first, each with the move that it goes on by.
    pub latest: Vec<(Selected, Option<Move>)>,
}

impl Results {
    pub fn count(&mut self, outcome: Outcome) {
        self.games += 1;
        self.black_wins += usize::from(outcome == Outcome::Won(Color::Black));
        self.white_wins += usize::from(outcome == Outcome::Won(Color::White));
        self.draws += usize::from(outcome == Outcome::Drawn);
    }
}

impl Library {
    pub fn explore(&mut self, position: &Position, filter: &Filter) -> Result<Explored, LibraryError> {
        self.searching(|sql, catalogue| {
            let matcher = Matcher::new(sql, catalogue, filter)?;
            let mut results = Results::default();
            let mut branches: FxHashMap<_, (Visit, Results)> = FxHashMap::default();
            let mut games: Vec<(_, &Listing, Color, Option<Move>)> = Vec::new();
            store::visits(sql, position.key(), |visit| {
                let Some(game) = catalogue.get(visit.game) else { return };
                let Some(side) = matcher.side(game) else { return };
                branches.entry(visit.branch()).or_insert((visit, Results::default())).1.count(game.outcome);
                results.count(game.outcome);
                let when = game.chronology();
                if games.get(LATEST - 1).is_none_or(|last| last.0 < when) {
                    games.truncate(LATEST - 1);
                    games.insert(
                        games.partition_point(|later| later.0 > when),
                        (when, game, side, visit.next()),
                    );
                }
            })?;
            let played =
                |(visit, results): (Visit, Results)| Some(ExploredMove { mv: visit.next()?, results });
            let mut moves: Vec<_> = branches.into_values().filter_map(played).collect();
            moves.sort_by_key(|explored| (Reverse(explored.results.games), explored.mv));
            let latest = games
                .into_iter()
                .map(|(_, game, side, next)| (Selected { game: game.summary.clone(), side }, next));
            Ok(Explored { results, moves, latest: latest.collect() })
        })
    }
}
