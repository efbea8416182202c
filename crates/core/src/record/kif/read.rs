//! Finds the games in a KIF or KI2 file, and where the moves of each begin.

use super::line::{Line, player};
use super::moves::{Moves, is_prose, move_number, numbered_move, summary};
use super::preamble::Preamble;
use super::wrap::unwrapped;
use crate::record::builder::{Games, add_header};
use crate::record::lines::{Lines, begins_like_a_move, may_hold_a_move, word_starts};
use crate::record::{Cause, Ending, Format, ReadError};
use crate::shogi::notation::{Written, read_line};
use crate::shogi::{Color, Position};

/// Whether only KIF, KI2 or a diagram has such a line.
pub fn is_heading(line: &str) -> bool {
    match Line::of(line) {
        // A comment of CSA's may quote one.
        _ if line.starts_with(['\'', '’', '‘']) => false,
        Line::Handicap(_) | Line::Table => true,
        Line::Row(row) => row.contains(['・', '歩', '玉']),
        Line::Words(text) => {
            matches!(numbered_move(text, 1), Some((Some(1), from_move, ..)) if !from_move.starts_with('+'))
        }
        _ => false,
    }
}

pub fn is_moves(line: &str) -> bool {
    matches!(Line::of(line), Line::Words(text) if is_only_moves(text))
}

/// Whether `line` has moves among other words.
pub fn has_moves(line: &str) -> bool {
    let Line::Words(text) = Line::of(line) else { return false };
    !text.is_ascii() && opens_with_a_move(text) || moves_after_title(text).is_some()
}

/// Whether `text` begins with a move, and not with a word such as ▲７六歩の研究.
fn opens_with_a_move(text: &str) -> bool {
    numbered_move(text, 1).is_some_and(|(.., rest)| !is_prose(rest))
}

/// Whether no prose follows that move, even after a space.
fn is_only_moves(text: &str) -> bool {
    numbered_move(text, 1).is_some_and(|(.., rest)| !is_prose(rest.trim_start()))
}

/// Where the moves of an even game begin, in a line that has a title before them.
fn moves_after_title(text: &str) -> Option<usize> {
    let at = word_starts(text).take(100).find(|&at| Written::scan(&text[at..]).is_some())?;
    let (moves, rest) = read_line(&Position::start(), &text[at..], None);
    (moves.len() > 2 || moves.len() == 2 && rest.is_empty()).then_some(at)
}

/// What comes next that could be the start of a game.
#[derive(Clone, Copy)]
enum Below {
    Heading,
    FirstMove,
    Other,
}

enum KifSection<'a> {
    Preamble(Box<Preamble<'a>>),
    Moves(Box<Moves<'a>>),
    /// The moves of a game whose start position could not be read.
    Skipped,
}

struct KifReader<'a, 'g> {
    games: &'g mut Games,
    /// The lines below the present one.
    lines: Lines<'a>,
    part: KifSection<'a>,
    format: Option<Format>,
    /// Up to this line it is known that no other game begins, or what is `below`.
    seen_until: usize,
    below: Below,
    last_line: usize,
}

impl<'a> KifReader<'a, '_> {
    /// Whether the headers that have come after some moves belong to a further game.
    fn game_follows(&mut self, number: usize, key: Option<&str>) -> bool {
        if number < self.seen_until {
            return false;
        }
        // Moves with no numbers go on after a header only if the game has no such header yet.
        let mut starts_anew = match (&self.part, key) {
            (KifSection::Moves(moves), Some(key)) => {
                moves.game.has_ended() || moves.game.record.headers.get(key).is_some()
            }
            _ => true,
        };
        let verdict = self.lines.clone().find_map(|(at, line)| match Line::of(line) {
            Line::Table | Line::Row(_) => Some((at, true)),
            Line::Variation(..) => Some((at, false)),
            Line::Handicap(_) => {
                starts_anew = true;
                None
            }
            Line::Words(text) => {
                numbered_move(text, 1).map(|(number, ..)| (at, number.map_or(starts_anew, |n| n == 1)))
            }
            _ => None,
        });
        let (until, follows) = verdict.unwrap_or((usize::MAX, false));
        self.seen_until = if follows { 0 } else { until };
        follows
    }

    fn below(&mut self, number: usize, start: &Position) -> Below {
        if number >= self.seen_until {
            let verdict = self.lines.clone().find_map(|(at, line)| match Line::of(line) {
                Line::Table | Line::Row(_) | Line::Handicap(_) => Some((at, Below::Heading)),
                Line::Words(text) if player(text).is_some() => None,
                Line::Words(text) if opens_with_a_move(text) || summary(text).is_some() => {
                    let is_first = matches!(numbered_move(text, 1), Some((Some(1), ..)))
                        || !read_line(start, text, None).0.is_empty();
                    Some((at, if is_first { Below::FirstMove } else { Below::Other }))
                }
                _ => None,
            });
            (self.seen_until, self.below) = verdict.unwrap_or((usize::MAX, Below::Other));
        }
        self.below
    }

    /// Where in `text` the first step of the game stands, if it does.
    fn first_step(&mut self, number: usize, text: &str) -> Option<usize> {
        let KifSection::Preamble(preamble) = &self.part else { return None };
        let has_table = preamble.has_table;
        let is_a_game = preamble.is_a_game();
        let is_ending = |word: &str| Ending::from_phrase(word, Color::Black, false, false).is_some();
        let is_step = match move_number(text) {
            Some((0, rest)) if !may_hold_a_move(rest) => false,
            Some((_, rest)) if has_table || begins_like_a_move(rest) => true,
            Some((1, rest)) if is_a_game && is_ending(rest) => true,
            _ if has_table => may_hold_a_move(text) || summary(text).is_some() || is_ending(text),
            _ if is_a_game
                && (text.starts_with("まで") || text.starts_with(['▲', '△']) && is_ending(text)) =>
            {
                true
            }
            _ => may_hold_a_move(text),
        };
        let at = is_step.then(|| moves_after_title(text).filter(|_| numbered_move(text, 1).is_none()))?;
        let start = preamble.start(None).unwrap_or_default();
        // A title may look like a move. What stands below it shows that it is none.
        let is_title = !has_table
            && match self.below(number, &start) {
                Below::Heading => !(is_only_moves(text) && (is_a_game || text.contains("まで"))),
                Below::FirstMove => {
                    let after_first = numbered_move(text, 1).map(|(.., rest)| rest);
                    let tail = after_first.or_else(|| Some(&text[text.char_indices().nth(2)?.0..]));
                    let is_several =
                        at.is_some() || begins_like_a_move(text) && tail.is_some_and(may_hold_a_move);
                    !is_only_moves(text) && !is_several
                }
                Below::Other => false,
            };
        (!is_title).then_some(at.unwrap_or(0))
    }

    /// Leaves the preamble for the moves.
    fn begin_moves(&mut self, first: Option<&Written>) -> Result<(), ReadError> {
        let KifSection::Preamble(preamble) = std::mem::replace(&mut self.part, KifSection::Skipped) else {
            return Ok(());
        };
        self.seen_until = 0;
        let start = match preamble.start(first) {
            Ok(start) => start,
            Err((line, cause)) => return self.games.skip(line, cause),
        };
        let has_position = preamble.has_position();
        let mut game = self.games.begin(start, preamble.headers, preamble.remarks);
        for name in &preamble.bookmarks {
            game.bookmark(name);
        }
        game.previous = preamble.previous;
        if has_position {
            game.count_from(preamble.moves_played.max(preamble.moves_before));
        }
        let moves = Moves::new(game, preamble.moves_played, has_position);
        if preamble.has_table {
            self.format.get_or_insert(Format::Kif);
        } else if has_position && first.is_none() && moves.game.record.headers.count() == 0 {
            self.format.get_or_insert(Format::Bod);
        }
        self.part = KifSection::Moves(Box::new(moves));
        Ok(())
    }

    fn finish_game(&mut self) -> Result<(), ReadError> {
        if matches!(&self.part, KifSection::Preamble(preamble) if preamble.is_a_game()) {
            self.begin_moves(None)?;
        }
        self.seen_until = 0;
        match std::mem::replace(&mut self.part, KifSection::Preamble(Box::default())) {
            KifSection::Moves(mut moves) => {
                if moves.game.is_branching() {
                    moves.game.fail(self.last_line, Cause::CutShort);
                }
                self.format.get_or_insert(if moves.has_numbers { Format::Kif } else { Format::Ki2 });
                self.games.finish(moves.game)
            }
            KifSection::Preamble(_) | KifSection::Skipped => Ok(()),
        }
    }

    fn begins_next_game(&mut self, number: usize, line: Line) -> bool {
        match (&self.part, line) {
            (KifSection::Preamble(preamble), _) => preamble.repeats(line),
            (KifSection::Moves(moves), Line::Table) => !moves.game.is_branching(),
            (KifSection::Moves(moves), Line::Words(text)) => {
                let restarts = || {
                    matches!(numbered_move(text, 1), Some((Some(1), ..)))
                        || moves_after_title(text) == Some(0)
                };
                moves.game.has_ended() && moves.game.plies() > 0 && restarts()
            }
            (_, Line::Row(_) | Line::Hand(..)) => !matches!(self.part, KifSection::Skipped),
            (_, Line::Header(key, _)) => self.game_follows(number, Some(key)),
            (_, Line::Handicap(_) | Line::Sfen(_)) => self.game_follows(number, None),
            _ => false,
        }
    }

    /// Whether a line such as `先手：７六歩` stands where names do: above a heading or a first move.
    fn awaits_names(&mut self, number: usize) -> bool {
        match &self.part {
            KifSection::Preamble(preamble) if !preamble.has_table => {
                let start = preamble.start(None).unwrap_or_default();
                !matches!(self.below(number, &start), Below::Other)
            }
            KifSection::Moves(moves) => moves.game.has_ended() && moves.has_numbers,
            _ => false,
        }
    }

    fn add(&mut self, number: usize, whole: &'a str, ends_file: bool) -> Result<(), ReadError> {
        let mut line = Line::of(whole);
        if let Line::Words(text) = line
            && text.starts_with(['先', '後', '下', '上'])
            && let Some(name) = player(text)
            && self.awaits_names(number)
        {
            line = name;
        }
        if self.begins_next_game(number, line) {
            self.finish_game()?;
        }
        if let Line::Words(text) = line
            && let Some(at) = self.first_step(number, text)
        {
            if let KifSection::Preamble(preamble) = &mut self.part {
                preamble.remarks.extend(Some(text[..at].trim_end()).filter(|title| !title.is_empty()));
            }
            line = Line::Words(&text[at..]);
            self.begin_moves(numbered_move(&text[at..], 1).map(|(_, _, written, _)| written).as_ref())?;
        } else if let (KifSection::Preamble(above), Line::Variation(Some(_), _)) = (&self.part, line)
            && above.has_table
        {
            self.begin_moves(None)?;
        }
        let moves = match &mut self.part {
            KifSection::Preamble(preamble) if matches!(line, Line::Variation(..)) => {
                return preamble.add(number, Line::Comment(whole));
            }
            KifSection::Preamble(preamble) => return preamble.add(number, line),
            KifSection::Skipped => return Ok(()),
            KifSection::Moves(moves) => moves,
        };
        match line {
            Line::Words(text) => moves.read(number, text, ends_file),
            Line::Comment(text) => moves.game.remark(text),
            Line::Bookmark(name) => moves.game.bookmark(name),
            Line::Variation(ply, rest) => {
                moves.begin_variation(number, ply, whole);
                moves.read(number, rest, ends_file);
            }
            Line::ExactEnding(word) => {
                moves.game.correct_ending(Ending::from_word(word, moves.game.position().turn()))
            }
            // "次の手：７六歩" may be meant as a move.
            Line::Header(_, value) if !moves.game.has_ended() && begins_like_a_move(value) => {
                moves.game.fail(number, Cause::unreadable(whole));
            }
            Line::Header(key, value) => add_header(&mut moves.game.record.headers, key, value)?,
            Line::Ignored | Line::Table | Line::MovesBefore(_) => {}
            _ => moves.game.remark(whole),
        }
        if moves.game.is_full() { Err(ReadError::TooManyMoves) } else { Ok(()) }
    }
}

pub fn read(text: &str, games: &mut Games) -> Result<Format, ReadError> {
    let text = &*unwrapped(text);
    let part = KifSection::Preamble(Box::default());
    let mut reader = KifReader {
        games,
        lines: Lines::new(text),
        part,
        format: None,
        seen_until: 0,
        below: Below::Other,
        last_line: 0,
    };
    while let Some((number, line)) = reader.lines.next() {
        reader.add(number, line, line.as_bytes().as_ptr_range().end == text.as_bytes().as_ptr_range().end)?;
        reader.last_line = number;
    }
    reader.finish_game()?;
    Ok(reader.format.unwrap_or(Format::Kif))
}
