//! Chooses games, and puts them in order.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use komadai_core::shogi::{Color, Piece, Position, Role, Square};
use rusqlite::Connection;

use crate::error::{Fault, LibraryError};
use crate::naming::{known_names, label};
use crate::player::{Players, plain_name};
use crate::store::{self, Catalogue, Library, Line, Listing, Prepared};
use crate::summary::{GameId, Moment, Outcome, Summary};

/// A game is chosen if all that is given holds for one of its sides, which is then the player's side.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter {
    pub player: Players,
    pub opponent: Players,
    pub side: Option<Color>,
    pub score: Option<Score>,
    pub outcome: Option<Outcome>,
    /// Names of the side's or of the game's.
    pub tags: Vec<String>,
    pub opponent_tags: Vec<String>,
    /// Both days are included.
    pub since: Option<Moment>,
    pub until: Option<Moment>,
    pub event: String,
    /// Each must be in a player's name, the event, an opening's name or a comment.
    pub words: String,
    pub position: Option<Position>,
    pub pieces: Option<Pieces>,
    pub among: Option<Arc<HashSet<GameId>>>,
    /// The deleted games, in place of the others.
    pub deleted: bool,
}

/// How a game ended for one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    Win,
    Draw,
    Loss,
}

/// Some of a position: these pieces on their squares, and at least these in hand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pieces {
    board: Vec<(Square, Piece)>,
    hands: Vec<(Piece, u8)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Selected {
    pub game: Arc<Summary>,
    /// The side for which the filter holds: Black, if it does for both.
    pub side: Color,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Column {
    #[default]
    Date,
    Player(Color),
    Result,
    Plies,
    Opening,
    Castle,
    Event,
    Accuracy,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Order {
    pub column: Column,
    /// Dates usually fall, and the rest rise.
    pub is_reversed: bool,
}

/// A filter with what it needs from the file.
pub(crate) struct Matcher<'a> {
    filter: &'a Filter,
    event: String,
    words: Vec<Word>,
    /// By id, where a position or pieces are asked for.
    reached: Vec<Vec<bool>>,
}

struct Word {
    folded: String,
    /// The games that have it in a comment.
    commented: HashSet<GameId>,
    /// The openings and castles that have it in their names, in the user's language.
    names: Vec<&'static str>,
}

impl Filter {
    /// Whether it tells the player's side from the opponent's.
    pub fn has_one_side(&self) -> bool {
        self.side.is_some() || !self.player.is_empty() || !self.opponent.is_empty()
    }
}

impl Score {
    pub fn of(outcome: Outcome, side: Color) -> Option<Self> {
        match outcome {
            Outcome::Won(winner) => Some(if winner == side { Self::Win } else { Self::Loss }),
            Outcome::Drawn => Some(Self::Draw),
            Outcome::Unknown => None,
        }
    }
}

impl Pieces {
    pub fn new(board: Vec<(Square, Piece)>) -> Self {
        Self { board, hands: Vec::new() }
    }

    /// All that `position` has.
    pub fn of(position: &Position) -> Self {
        let kinds = Color::ALL.into_iter().flat_map(|color| Role::HAND.map(|role| Piece::new(color, role)));
        let hands = kinds.map(|piece| (piece, position.in_hand(piece.color, piece.role)));
        Self { board: position.pieces().collect(), hands: hands.filter(|&(_, count)| count > 0).collect() }
    }

    /// Whether `position` has them, as they are or with the board turned round.
    pub fn are_in(&self, position: &Position) -> bool {
        let turned = |square: Square| Square::from_index(80 - square.index() as u8).unwrap_or(square);
        let has = |is_turned: bool| {
            let owner = |piece: Piece| if is_turned { !piece.color } else { piece.color };
            self.board.iter().all(|&(square, piece)| {
                position.piece_at(if is_turned { turned(square) } else { square })
                    == Some(Piece::new(owner(piece), piece.role))
            }) && self.hands.iter().all(|&(piece, count)| position.in_hand(owner(piece), piece.role) >= count)
        };
        has(false) || has(true)
    }
}

fn mark(marks: &mut Vec<bool>, id: GameId) {
    let at = id.0 as usize;
    marks.resize(marks.len().max(at + 1), false);
    marks[at] = true;
}

fn games_with(sql: &Connection, pieces: &Pieces) -> Result<Vec<bool>, Fault> {
    let mut marks = Vec::new();
    let mut lines = sql.prepare_cached("SELECT game, line FROM records")?;
    let mut rows = lines.query([])?;
    while let Some(row) = rows.next()? {
        let line: Line = postcard::from_bytes(row.get_ref(1)?.as_blob()?)?;
        if line.find(|_, position, _| pieces.are_in(position).then_some(())).is_some() {
            mark(&mut marks, GameId(row.get(0)?));
        }
    }
    Ok(marks)
}

impl<'a> Matcher<'a> {
    pub fn new(sql: &Connection, catalogue: &Catalogue, filter: &'a Filter) -> Result<Self, Fault> {
        let mut words = Vec::new();
        for word in Prepared::fold(&filter.words).split_whitespace() {
            let mut commented = sql.prepare_cached("SELECT game FROM comments WHERE instr(folded, ?)")?;
            let games =
                commented.query_map([word], |row| row.get(0).map(GameId))?.collect::<Result<_, _>>()?;
            let names =
                known_names().map(|(name, _)| name).filter(|name| Prepared::fold(label(name)).contains(word));
            words.push(Word { folded: word.to_owned(), commented: games, names: names.collect() });
        }
        let mut reached = Vec::new();
        if let Some(position) = &filter.position {
            let mut marks = Vec::new();
            store::visits(sql, position.key(), |visit| {
                if catalogue.get(visit.game).is_some() {
                    mark(&mut marks, visit.game);
                }
            })?;
            reached.push(marks);
        }
        reached.extend(filter.pieces.as_ref().map(|pieces| games_with(sql, pieces)).transpose()?);
        Ok(Self { filter, event: Prepared::fold(filter.event.trim()), words, reached })
    }

    /// The side for which `game` is chosen, if it is.
    #[inline]
    pub fn side(&self, game: &Listing) -> Option<Color> {
        let filter = self.filter;
        let day = || game.began.map(Moment::day);
        let is_chosen = game.is_deleted == filter.deleted
            && filter.outcome.is_none_or(|outcome| outcome == game.outcome)
            && filter.since.is_none_or(|since| day() >= Some(since))
            && filter.until.is_none_or(|until| day().is_some_and(|day| day <= until))
            && filter.among.as_ref().is_none_or(|among| among.contains(&game.id))
            && self.reached.iter().all(|marks| marks.get(game.id.0 as usize) == Some(&true));
        let side = Color::ALL.into_iter().find(|&side| is_chosen && self.holds_for(game, side))?;
        let has_event = self.event.is_empty() || Prepared::fold(&game.summary.event).contains(&self.event);
        (has_event && (self.words.is_empty() || self.has_words(&game.summary))).then_some(side)
    }

    fn holds_for(&self, game: &Listing, side: Color) -> bool {
        let filter = self.filter;
        let has = |tags: &[String], side| {
            let its = &game.summary.tags;
            tags.iter().all(|tag| its.of_side(side).has(tag) || its.game.has(tag))
        };
        filter.side.is_none_or(|only| only == side)
            && filter.player.admits(game.players[side])
            && filter.opponent.admits(game.players[!side])
            && filter.score.is_none_or(|score| Score::of(game.outcome, side) == Some(score))
            && has(&filter.tags, side)
            && has(&filter.opponent_tags, !side)
    }

    fn has_words(&self, game: &Summary) -> bool {
        let names =
            || [&game.tags.game, &game.tags.black, &game.tags.white].into_iter().flat_map(|list| list.iter());
        self.words.iter().all(|Word { folded: word, commented, names: known }| {
            let has_word = |text: &str| Prepared::fold(text).contains(word);
            commented.contains(&game.id)
                || [&game.players.black.name, &game.players.white.name, &game.event]
                    .into_iter()
                    .any(|text| has_word(text))
                || names().any(|name| name.contains(word) || known.contains(&name))
        })
    }

    pub fn select(&self, catalogue: &Catalogue) -> Vec<Selected> {
        catalogue
            .iter()
            .filter_map(|game| Some(Selected { side: self.side(game)?, game: game.summary.clone() }))
            .collect()
    }
}

impl Order {
    /// Games that are alike in the column stand with the latest first.
    pub fn sort(self, games: &mut [Selected]) {
        fn by<K: Ord>(games: &mut [Selected], key: impl Fn(&Selected) -> K) {
            games.sort_by_cached_key(|chosen| (key(chosen), Reverse(chosen.game.chronology())));
        }
        // What a game lacks comes last.
        let text =
            |text: Option<&str>| (text.is_none_or(str::is_empty), text.unwrap_or_default().to_lowercase());
        match self.column {
            Column::Date => by(games, |_| ()),
            Column::Player(color) => by(games, |chosen| text(Some(&chosen.game.players[color].name))),
            Column::Result => by(games, |Selected { game, side }| {
                Score::of(game.outcome, *side).map_or(3, |score| score as u8)
            }),
            Column::Plies => by(games, |chosen| chosen.game.plies),
            Column::Opening => {
                by(games, |Selected { game, side }| text(game.tags.of_side(*side).opening().map(label)))
            }
            Column::Castle => {
                by(games, |Selected { game, side }| text(game.tags.of_side(*side).castle().map(label)))
            }
            Column::Event => by(games, |chosen| text(Some(&chosen.game.event))),
            Column::Accuracy => {
                by(games, |Selected { game, side }| Reverse(game.accuracy[*side].map(f32::to_bits)))
            }
        }
        if self.is_reversed {
            games.reverse();
        }
    }
}

impl Library {
    /// In the order in which they were added.
    pub fn select(&mut self, filter: &Filter) -> Result<Vec<Selected>, LibraryError> {
        self.searching(|sql, catalogue| Ok(Matcher::new(sql, catalogue, filter)?.select(catalogue)))
    }

    /// Whether it has no games, not even deleted ones.
    pub fn is_empty(&mut self) -> Result<bool, LibraryError> {
        self.searching(|_, catalogue| Ok(catalogue.iter().next().is_none()))
    }

    /// The `most` players with the most games, each with that number.
    pub fn usual_players(&mut self, most: usize) -> Result<Vec<(String, usize)>, LibraryError> {
        self.searching(|_, catalogue| {
            let mut counts = HashMap::new();
            for Listing { summary: game, .. } in catalogue.iter().filter(|game| !game.is_deleted) {
                for player in [&game.players.black, &game.players.white]
                    .into_iter()
                    .filter(|player| !player.name.is_empty())
                {
                    counts.entry(player.key()).or_insert((&player.name, 0)).1 += 1;
                }
            }
            let mut counts: Vec<_> = counts.into_values().collect();
            counts.sort_unstable_by_key(|&(name, count)| (Reverse(count), name));
            Ok(counts.into_iter().take(most).map(|(name, count)| (plain_name(name), count)).collect())
        })
    }
}
