//! One list of ratings from the games of many runs.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt::Write;

use komadai_core::shogi::{ByColor, Color};
use komadai_core::stats::{Estimate, Pairing, Ratings, Tally};
use komadai_core::text::suggestion;
use komadai_core::tr;
use serde_json::{Value, json};

use crate::Error;
use crate::game::{GameList, GameResult};

/// A fit takes the cube of this many steps.
const MOST_PLAYERS: usize = 500;

/// What a list needs of a run.
#[derive(Clone, Debug)]
pub struct RatedRun {
    pub name: String,
    /// In local time, as `2027-01-02 05:12`. It may be empty.
    pub created: String,
    pub(crate) players: Vec<RunPlayer>,
    pub games: GameList,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RunPlayer {
    pub name: String,
    /// A hash of all that can change its play.
    pub identity: String,
    /// Its name is in the language in which the run began.
    pub is_builtin: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RatingOptions {
    /// The engine whose rating is fixed, by its name in the list.
    pub anchor: Option<String>,
    /// The anchor's rating or, with no anchor, the average.
    pub anchor_elo: f64,
    /// Whether engines of one name are one player, even with other programs, options or clocks.
    pub by_name: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RatedPlayer {
    /// Players that share a name have `@` and a hash after it.
    pub name: String,
    pub rating: Estimate,
    pub is_anchor: bool,
    pub tally: Tally,
    pub runs: usize,
    /// When its first run began.
    pub since: String,
}

#[derive(Clone, Debug, Default)]
pub struct RatingList {
    /// No game links one group with another. The anchor's or the largest is first, and each has its best first.
    pub groups: Vec<Vec<RatedPlayer>>,
    /// How many games repeat an earlier one of the same players, and are left out.
    pub repeated: usize,
    /// Whether a name stands for several players.
    has_namesakes: bool,
    names: Vec<String>,
    /// Each run's name and date.
    events: Vec<[String; 2]>,
    games: Vec<RatedGame>,
}

#[derive(Clone, Copy, Debug)]
struct RatedGame {
    run: usize,
    number: usize,
    players: ByColor<usize>,
    result: GameResult,
}

/// The players of `games` in sets that games link.
fn linked_groups(players: usize, games: &[RatedGame]) -> Vec<Vec<usize>> {
    let mut group_of: Vec<_> = (0..players).collect();
    for game in games {
        let ByColor { black: kept, white: merged } = game.players.map(|player| group_of[player]);
        if kept != merged {
            for group in group_of.iter_mut().filter(|group| **group == merged) {
                *group = kept;
            }
        }
    }
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (player, group) in group_of.into_iter().enumerate() {
        groups.entry(group).or_default().push(player);
    }
    groups.into_values().collect()
}

impl RatedRun {
    pub fn names(&self) -> Vec<&str> {
        self.players.iter().map(|player| player.name.as_str()).collect()
    }
}

impl RatingList {
    pub fn of<'a>(
        runs: impl IntoIterator<Item = &'a RatedRun>,
        options: &RatingOptions,
    ) -> Result<Self, Error> {
        let mut runs = Vec::from_iter(runs);
        runs.sort_by_key(|run| &run.created);
        let mut list = Self::default();
        let players = list.gather(&runs, options.by_name)?;
        let mut namesakes = HashMap::<_, usize>::new();
        for player in &players {
            *namesakes.entry(&player.name).or_default() += 1;
        }
        for RunPlayer { name, identity, .. } in &players {
            let is_shared = namesakes[name] > 1;
            list.has_namesakes |= is_shared;
            list.names.push(if is_shared { format!("{name}@{identity:.6}") } else { name.clone() });
        }
        let anchor = options.anchor.as_deref().map(|name| list.place_of(name)).transpose()?;
        let mut groups = linked_groups(players.len(), &list.games);
        groups.sort_by_key(|group| {
            (anchor.is_none_or(|anchor| !group.contains(&anchor)), std::cmp::Reverse(group.len()))
        });
        for (index, group) in groups.iter().enumerate() {
            // The anchor's rating says nothing of a group that it has no link with.
            let base = if index == 0 { options.anchor_elo } else { 0.0 };
            list.groups.push(list.rate(group, anchor, base));
        }
        Ok(list)
    }

    /// Takes the games that count, and returns those who played them.
    fn gather(&mut self, runs: &[&RatedRun], by_name: bool) -> Result<Vec<RunPlayer>, Error> {
        let mut players = Vec::new();
        let mut seen = HashSet::new();
        for (index, run) in runs.iter().enumerate() {
            self.events.push([run.name.clone(), run.created.clone()]);
            let mut places = HashMap::new();
            let mut find = |engine: usize| {
                let player = &run.players[engine];
                let is_renamed = |known: &RunPlayer| {
                    let twins = run.players.iter().filter(|other| other.identity == player.identity);
                    player.is_builtin && known.identity == player.identity && twins.count() == 1
                };
                let is_same = |known: &RunPlayer| {
                    known == player || by_name && known.name == player.name || is_renamed(known)
                };
                players.iter().position(is_same).unwrap_or_else(|| {
                    players.push(player.clone());
                    players.len() - 1
                })
            };
            for game in run.games.iter() {
                if game.result == GameResult::Invalid || game.players.black == game.players.white {
                    continue;
                }
                let [black, white] = [game.players.black, game.players.white]
                    .map(|engine| *places.entry(engine).or_insert_with(|| find(engine)));
                if seen.insert((black, white, game.fingerprint, game.result)) {
                    let players = ByColor { black, white };
                    self.games.push(RatedGame {
                        run: index,
                        number: game.number,
                        players,
                        result: game.result,
                    });
                } else {
                    self.repeated += 1;
                }
            }
            if players.len() > MOST_PLAYERS {
                return Err(Error(tr!("ratings-too-many", most = MOST_PLAYERS)));
            }
        }
        Ok(players)
    }

    fn place_of(&self, name: &str) -> Result<usize, Error> {
        if let Some(place) = self.names.iter().position(|known| known == name) {
            return Ok(place);
        }
        let names: Vec<_> = self.names.iter().map(String::as_str).collect();
        let mut namesakes = names.clone();
        namesakes.retain(|known| known.rsplit_once('@').is_some_and(|(shared, _)| shared == name));
        Err(Error(if namesakes.is_empty() {
            tr!("ratings-no-anchor", name = name, suggestion = suggestion(name, &names))
        } else {
            tr!("ratings-which-anchor", name = name, known = namesakes.join(", "))
        }))
    }

    fn rate(&self, group: &[usize], anchor: Option<usize>, base: f64) -> Vec<RatedPlayer> {
        let place = |player| group.binary_search(&player).ok();
        let mut as_black = BTreeMap::<_, Tally>::new();
        let mut runs = vec![Vec::new(); group.len()];
        for game in &self.games {
            let (Some(black), Some(white), Some(outcome)) =
                (place(game.players.black), place(game.players.white), game.result.outcome(Color::Black))
            else {
                continue;
            };
            as_black.entry((black, white)).or_default().count(outcome);
            for player in [black, white] {
                if runs[player].last() != Some(&game.run) {
                    runs[player].push(game.run);
                }
            }
        }
        let mut tallies = vec![Tally::default(); group.len()];
        let mut pairings = Vec::new();
        for ((black, white), tally) in as_black {
            tallies[black] = tallies[black] + tally;
            tallies[white] = tallies[white] + tally.reversed();
            pairings.push(Pairing::of(black, white, tally));
        }
        let anchor = anchor.and_then(place);
        let mut players = Vec::new();
        for (index, rating) in Ratings::of_scores(group.len(), &pairings, anchor).into_iter().enumerate() {
            players.push(RatedPlayer {
                name: self.names[group[index]].clone(),
                rating: Estimate { value: rating.value + base, ..rating },
                is_anchor: anchor == Some(index),
                tally: tallies[index],
                runs: runs[index].len(),
                since: runs[index].first().map(|&run| self.events[run][1].clone()).unwrap_or_default(),
            });
        }
        players.sort_by(|first, second| second.rating.value.total_cmp(&first.rating.value));
        players
    }

    /// How many games count.
    pub fn games(&self) -> usize {
        self.games.len()
    }

    /// What its reader should know.
    pub fn notes(&self) -> Vec<String> {
        let notes = [
            (self.groups.len() > 1).then(|| tr!("ratings-unlinked")),
            self.has_namesakes.then(|| tr!("ratings-namesakes")),
            (self.repeated > 0).then(|| tr!("run-repeats", count = self.repeated)),
        ];
        notes.into_iter().flatten().collect()
    }

    /// The heads of [`RatedPlayer::cells`].
    pub fn heads() -> [String; 6] {
        let keys =
            ["column-rating", "column-margin", "column-tally", "column-score", "column-runs", "column-since"];
        keys.map(|key| tr!(key))
    }

    pub fn json(&self) -> Value {
        let mut engines = Vec::new();
        for (group, players) in (1..).zip(&self.groups) {
            for (rank, RatedPlayer { name, rating, is_anchor, tally, runs, since }) in (1..).zip(players) {
                engines.push(json!({
                    "name": name,
                    "group": group,
                    "rank": rank,
                    "elo": rating.value,
                    "margin": rating.margin(),
                    "is_anchor": is_anchor,
                    "games": tally.games(),
                    "wins": tally.wins,
                    "draws": tally.draws,
                    "losses": tally.losses,
                    "runs": runs,
                    "since": since,
                }));
            }
        }
        json!({ "runs": self.events.len(), "games": self.games(), "repeated_games": self.repeated, "engines": engines })
    }

    /// The games that count, without their moves. White is the side that moves first in chess, and so is Sente.
    pub fn pgn(&self) -> String {
        // Ordo knows no escapes.
        let quotable = |text: &str| text.replace('"', "'").replace('\\', "/");
        let names: Vec<_> = self.names.iter().map(|name| quotable(name)).collect();
        let mut pgn = String::new();
        for game in &self.games {
            let [event, created] = &self.events[game.run];
            let result = match game.result {
                GameResult::Won(winner) => winner.pick("1-0", "0-1"),
                GameResult::Drawn | GameResult::Invalid => "1/2-1/2",
            };
            for (tag, value) in [
                ("Event", &*quotable(event)),
                ("Site", "?"),
                ("Date", &created.get(..10).unwrap_or("????-??-??").replace('-', ".")),
                ("Round", &game.number.to_string()),
                ("White", &names[game.players.black]),
                ("Black", &names[game.players.white]),
                ("Result", result),
            ] {
                _ = writeln!(pgn, "[{tag} \"{value}\"]");
            }
            _ = writeln!(pgn, "\n{result}\n");
        }
        pgn
    }
}

impl RatedPlayer {
    pub fn cells(&self) -> [String; 6] {
        [
            (self.rating.value.round() as i64).to_string(),
            if self.is_anchor { tr!("ratings-anchor") } else { format!("± {:.0}", self.rating.margin()) },
            self.tally.to_string(),
            format!("{:.1}%", self.tally.score().unwrap_or_default() * 100.0),
            self.runs.to_string(),
            self.since.clone(),
        ]
    }
}
