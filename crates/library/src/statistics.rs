//! What a player's games say of that player. Every figure knows its games.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use komadai_core::review::accuracy;
use komadai_core::shogi::{Color, Move, Position};
use rusqlite::Connection;

use crate::error::{Fault, LibraryError};
use crate::facts::{MoveFacts, Phase};
use crate::filter::{Filter, Matcher, Score, Selected};
use crate::naming::{Kind, kind};
use crate::player::Players;
use crate::store::{self, Catalogue, Library};
use crate::summary::{GameId, Reviewed};

/// With fewer games, the 95% interval of an even score is wider than 30 points either way.
pub const FEW_GAMES: usize = 10;
/// The win rate from which a game should be won.
pub const LEAD: f32 = 85.0;
/// The seconds at which each class of time used begins.
pub const SECONDS: [u32; 4] = [0, 3, 10, 30];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Figure {
    pub games: Vec<GameId>,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
    /// Over games; or, by phase and time, over moves.
    pub accuracy: Mean,
    /// By phase and time: the moves that are dubious or worse.
    pub mistakes: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mean {
    pub count: usize,
    sum: f64,
}

/// A move of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub game: GameId,
    pub ply: usize,
}

/// A position in which the player has gone wrong in several games.
#[derive(Clone, Debug, PartialEq)]
pub struct Recurring {
    pub position: Position,
    /// The latest first, each with the move that was played.
    pub mistakes: Vec<(Place, Move)>,
    pub mean_loss: f64,
}

/// The first move of a game that led to a position which no earlier game of the player's, on that side, had.
#[derive(Clone, Debug, PartialEq)]
pub struct Departure {
    pub chosen: Selected,
    pub ply: usize,
    pub before: Position,
    pub mv: Move,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Statistics {
    pub all: Figure,
    /// By year and month.
    pub by_month: BTreeMap<(i16, i8), Figure>,
    pub by_side: BTreeMap<Color, Figure>,
    /// The most played first.
    pub by_tag: Vec<(String, Figure)>,
    pub by_opponents_tag: Vec<(String, Figure)>,
    pub by_phase: BTreeMap<Phase, Figure>,
    /// By the entries of [`SECONDS`].
    pub by_seconds: BTreeMap<u32, Figure>,
    /// The finished games in which the player's win rate reached [`LEAD`].
    pub leads: Figure,
    /// For each of those that was not won, the move after the last such position.
    pub leads_thrown: Vec<Place>,
    pub missed_mates: Vec<Place>,
    /// The most frequent first.
    pub recurring: Vec<Recurring>,
}

pub struct HardOpening<'a> {
    pub name: &'a str,
    pub figure: &'a Figure,
    pub score: f64,
    pub is_opponents: bool,
}

impl Statistics {
    /// The opening with the lowest score, if that is below the player's own and has games enough to mean something.
    pub fn hardest_opening(&self) -> Option<HardOpening<'_>> {
        let usual = self.all.score()?;
        let own = self.by_tag.iter().map(|entry| (entry, false));
        let theirs = self.by_opponents_tag.iter().map(|entry| (entry, true));
        own.chain(theirs)
            .filter(|((name, figure), _)| kind(name) == Kind::Opening && !figure.is_small())
            .filter_map(|((name, figure), is_opponents)| {
                Some(HardOpening { name, figure, score: figure.score()?, is_opponents })
            })
            .filter(|opening| opening.score < usual)
            .min_by(|one, other| one.score.total_cmp(&other.score))
    }
}

impl Mean {
    fn add(&mut self, value: f64) {
        self.count += 1;
        self.sum += value;
    }

    pub fn value(self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / self.count as f64)
    }
}

impl Figure {
    /// The share of the points, from 0 to 100, in the games that have a result.
    pub fn score(&self) -> Option<f64> {
        let finished = self.wins + self.draws + self.losses;
        (finished > 0).then(|| (100 * self.wins + 50 * self.draws) as f64 / finished as f64)
    }

    /// Whether it is too small to mean anything.
    pub fn is_small(&self) -> bool {
        self.games.len() < FEW_GAMES
    }

    fn count_result(&mut self, Selected { game, side }: &Selected) {
        self.games.push(game.id);
        match Score::of(game.outcome, *side) {
            Some(Score::Win) => self.wins += 1,
            Some(Score::Draw) => self.draws += 1,
            Some(Score::Loss) => self.losses += 1,
            None => {}
        }
    }

    fn count_game(&mut self, chosen: &Selected) {
        self.count_result(chosen);
        if let Some(accuracy) = chosen.game.accuracy[chosen.side] {
            self.accuracy.add(accuracy.into());
        }
    }

    fn count_move(&mut self, chosen: &Selected, facts: &MoveFacts) {
        if self.games.last() != Some(&chosen.game.id) {
            self.count_result(chosen);
        }
        self.accuracy.add(accuracy(facts.loss.into()));
        self.mistakes += usize::from(facts.mistake_in.is_some());
    }
}

fn most_played_first(figures: HashMap<&str, Figure>) -> Vec<(String, Figure)> {
    let mut figures: Vec<_> = figures.into_iter().map(|(tag, figure)| (tag.to_owned(), figure)).collect();
    figures.sort_by(|(a, ours), (b, theirs)| (theirs.games.len(), a).cmp(&(ours.games.len(), b)));
    figures
}

/// For each position's key, the mistakes made in it and what they lost.
type Mistakes = HashMap<u64, Vec<(Place, f32)>>;

fn recurring(sql: &Connection, mistakes: Mistakes) -> Result<Vec<Recurring>, Fault> {
    let mut all = Vec::new();
    for places in mistakes.into_values().filter(|places| places.len() > 1) {
        let mut recurring = Recurring { position: Position::empty(), mistakes: Vec::new(), mean_loss: 0.0 };
        for &(place, loss) in &places {
            let played = |ply, before: &Position, next: Option<Move>| {
                (ply + 1 == place.ply).then_some((*before, next?))
            };
            let (position, mv) = store::line(sql, place.game)?.find(played).ok_or(Fault::Damaged)?;
            recurring.position = position;
            recurring.mistakes.push((place, mv));
            recurring.mean_loss += f64::from(loss) / places.len() as f64;
        }
        all.push(recurring);
    }
    all.sort_by_key(|recurring| (Reverse(recurring.mistakes.len()), Reverse(recurring.mean_loss.to_bits())));
    Ok(all)
}

impl Statistics {
    /// `games` stand with the latest first.
    fn of(sql: &Connection, games: &[Selected]) -> Result<Self, Fault> {
        let mut statistics = Self::default();
        let [mut own_tags, mut opponents_tags]: [HashMap<&str, Figure>; 2] = Default::default();
        let mut mistakes = Mistakes::new();
        for chosen @ Selected { game, side } in games {
            statistics.all.count_game(chosen);
            statistics.by_side.entry(*side).or_default().count_game(chosen);
            if let Some(began) = game.began {
                statistics.by_month.entry((began.year, began.month)).or_default().count_game(chosen);
            }
            for tag in game.tags.seen_by(*side) {
                own_tags.entry(tag).or_default().count_game(chosen);
            }
            for tag in game.tags.of_side(!*side).iter() {
                opponents_tags.entry(tag).or_default().count_game(chosen);
            }
            if game.reviewed != Reviewed::No {
                statistics.count_moves(chosen, &store::facts(sql, game.id)?, &mut mistakes);
            }
        }
        Ok(Self {
            by_tag: most_played_first(own_tags),
            by_opponents_tag: most_played_first(opponents_tags),
            recurring: recurring(sql, mistakes)?,
            ..statistics
        })
    }

    fn count_moves(&mut self, chosen: &Selected, moves: &[MoveFacts], mistakes: &mut Mistakes) {
        let mut last_lead = None;
        for facts in moves.iter().filter(|facts| facts.color == chosen.side) {
            let place = Place { game: chosen.game.id, ply: facts.ply as usize };
            self.by_phase.entry(facts.phase).or_default().count_move(chosen, facts);
            if let Some(least) = SECONDS.into_iter().rfind(|&least| facts.seconds >= Some(least)) {
                self.by_seconds.entry(least).or_default().count_move(chosen, facts);
            }
            self.missed_mates.extend(facts.missed_mate.then_some(place));
            if let Some(places) = facts.mistake_in.map(|key| mistakes.entry(key).or_default())
                && places.last().is_none_or(|(last, _)| last.game != place.game)
            {
                places.push((place, facts.loss));
            }
            if facts.win_rate >= LEAD {
                last_lead = Some(place);
            }
        }
        if let Some((place, score)) = last_lead.zip(Score::of(chosen.game.outcome, chosen.side)) {
            self.leads.count_game(chosen);
            self.leads_thrown.extend((score != Score::Win).then_some(place));
        }
    }
}

/// When a player first had each position, on each side.
struct FirstVisits<'a> {
    sql: &'a Connection,
    catalogue: &'a Catalogue,
    player: &'a Players,
    known: HashMap<(Color, u64), Option<GameId>>,
}

impl FirstVisits<'_> {
    fn first_game(&mut self, side: Color, key: u64) -> Result<Option<GameId>, Fault> {
        if let Some(&known) = self.known.get(&(side, key)) {
            return Ok(known);
        }
        let mut first = None;
        store::visits(self.sql, key, |visit| {
            if let Some(game) = self.catalogue.get(visit.game)
                && !game.is_deleted
                && self.player.admits(game.players[side])
                && first.is_none_or(|first| game.chronology() < first)
            {
                first = Some(game.chronology());
            }
        })?;
        Ok(*self.known.entry((side, key)).or_insert(first.map(|(_, id)| id)))
    }

    fn departure(&mut self, chosen: Selected) -> Result<Option<Departure>, Fault> {
        let line = store::line(self.sql, chosen.game.id)?;
        let found = line.find(|ply, before, next| {
            let mv = next?;
            let first = self.first_game(chosen.side, before.after(mv).key());
            first.map(|first| (first == Some(chosen.game.id)).then_some((ply + 1, *before, mv))).transpose()
        });
        Ok(found.transpose()?.map(|(ply, before, mv)| Departure { chosen, ply, before, mv }))
    }
}

impl Library {
    /// From the side for which `filter` chooses each game.
    pub fn statistics(&mut self, filter: &Filter) -> Result<Statistics, LibraryError> {
        self.searching(|sql, catalogue| {
            let mut games = Matcher::new(sql, catalogue, filter)?.select(catalogue);
            games.sort_by_cached_key(|chosen| Reverse(chosen.game.chronology()));
            Statistics::of(sql, &games)
        })
    }

    /// One for each of the `most` latest games that `filter` chooses, if it leaves the earlier games of its player.
    pub fn departures(&mut self, filter: &Filter, most: usize) -> Result<Vec<Departure>, LibraryError> {
        self.searching(|sql, catalogue| {
            let mut wanted = Matcher::new(sql, catalogue, filter)?.select(catalogue);
            wanted.sort_by_cached_key(|chosen| Reverse(chosen.game.chronology()));
            wanted.truncate(most);
            let mut first_visits =
                FirstVisits { sql, catalogue, player: &filter.player, known: HashMap::new() };
            let mut departures = Vec::new();
            for chosen in wanted {
                departures.extend(first_visits.departure(chosen)?);
            }
            Ok(departures)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn figure(wins: usize, losses: usize) -> Figure {
        Figure { games: vec![GameId(1); wins + losses], wins, losses, ..Figure::default() }
    }

    #[test]
    fn the_hardest_opening_has_games_enough_and_is_below_the_usual() {
        let mut statistics = Statistics {
            all: figure(50, 50),
            by_tag: vec![("角換わり".into(), figure(8, 12)), ("棒銀".into(), figure(0, 9))],
            by_opponents_tag: vec![("中飛車".into(), figure(3, 9)), ("本美濃".into(), figure(1, 19))],
            ..Statistics::default()
        };

        let hardest = statistics.hardest_opening().unwrap();
        assert_eq!((hardest.name, hardest.score, hardest.is_opponents), ("中飛車", 25.0, true));

        statistics.all = figure(25, 75);
        assert!(statistics.hardest_opening().is_none());
    }
}
