//! Opening books, read on threads of their own.

use super::{Service, Task};
use crate::book::repertoire::{self, Departure, Survey};
use crate::book::{Book, BookError, BookPosition};
use crate::library::{Filter, GameId, Library, Order, SharedLibrary};
use crate::record::NodeId;
use crate::shogi::{Color, Move, Position};

/// A repertoire is compared with so many of the user's latest games.
const MOST_GAMES: usize = 1000;

/// What says how likely the other side's moves are.
pub enum Replies {
    /// The library if it has games, and else the built-in book.
    Usual,
    Library,
    /// None for the built-in one.
    Book(Option<Book>),
}

pub struct RepertoireReport {
    pub survey: Survey,
    pub is_by_library: bool,
    /// The latest first. None if the library does not know who the user is.
    pub games: Option<Vec<LeftGame>>,
}

/// One of the user's games, and the move by which it left the repertoire.
pub struct LeftGame {
    pub id: GameId,
    pub opponent: String,
    pub before: Position,
    pub mv: Move,
    pub departure: Departure,
}

fn text(error: impl ToString) -> String {
    error.to_string()
}

fn left_games(book: &Book, side: Color, library: &mut Library) -> Result<Option<Vec<LeftGame>>, String> {
    let me = library.me().map_err(text)?;
    if me.is_empty() {
        return Ok(None);
    }
    let mut mine =
        library.select(&Filter { player: me, side: Some(side), ..Filter::default() }).map_err(text)?;
    Order::default().sort(&mut mine);
    let mut games = Vec::new();
    for id in mine.iter().take(MOST_GAMES).map(|selected| selected.game.id) {
        let record = library.record(id).map_err(text)?;
        let moves: Vec<_> =
            record.line_from(NodeId::ROOT).filter_map(|node| record[node].step().mv()).collect();
        if let Some(departure) = repertoire::departure(book, side, record.start(), &moves).map_err(text)?
            && let Some((&mv, earlier)) = moves[..departure.ply].split_last()
        {
            let before = earlier.iter().copied().fold(*record.start(), Position::after);
            games.push(LeftGame { id, opponent: record.player_name(!side), before, mv, departure });
        }
    }
    Ok(Some(games))
}

impl Service {
    /// With no book, it is looked up in the built-in one.
    pub fn book_entry(
        &self,
        book: Option<Book>,
        position: Position,
    ) -> Task<Result<BookPosition, BookError>> {
        self.task(move |_| book.unwrap_or_else(Book::built_in).entry(&position))
    }

    pub fn survey_repertoire(
        &self,
        book: Book,
        side: Color,
        replies: Replies,
        library: SharedLibrary,
    ) -> Task<Result<RepertoireReport, String>> {
        self.task(move |is_cancelled| {
            let mut library = library.connect().map_err(text)?;
            let other = match replies {
                Replies::Usual => library.is_empty().map_err(text)?.then(Book::built_in),
                Replies::Library => None,
                Replies::Book(other) => Some(other.unwrap_or_else(Book::built_in)),
            };
            let played = |position: &Position| match &other {
                _ if is_cancelled() => Err(String::new()),
                Some(other) => {
                    let moves = other.moves(position).map_err(text)?;
                    let has_counts = moves.iter().any(|listed| listed.share.is_some());
                    Ok(moves
                        .iter()
                        .map(|listed| (listed.mv, if has_counts { listed.count.unwrap_or(0) } else { 1 }))
                        .collect())
                }
                None => {
                    let moves = library.explore(position, &Filter::default()).map_err(text)?.moves;
                    Ok(moves.iter().map(|explored| (explored.mv, explored.results.games as u64)).collect())
                }
            };
            let survey = repertoire::survey(&book, side, played)?;
            Ok(RepertoireReport {
                survey,
                is_by_library: other.is_none(),
                games: left_games(&book, side, &mut library)?,
            })
        })
    }
}
