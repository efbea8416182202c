//! What stands above the moves: headers, a title, and the start position.

use super::HANDICAP;
use super::line::{Line, second_player};
use crate::record::bod::Diagram;
use crate::record::builder::add_header;
use crate::record::damage::excerpt;
use crate::record::{Cause, Headers, ReadError, preset};
use crate::shogi::notation::Written;
use crate::shogi::{Color, Position, Square};

#[derive(Default)]
pub struct Preamble<'a> {
    pub headers: Headers,
    pub remarks: Vec<&'a str>,
    pub bookmarks: Vec<&'a str>,
    pub moves_played: u64,
    /// As `moves_played`, but the file's numbers start at 1.
    pub moves_before: u64,
    /// Where the move before the diagram went.
    pub previous: Option<Square>,
    pub has_table: bool,
    handicap: Option<(usize, &'a str)>,
    diagram: Diagram,
    last_diagram_line: usize,
    /// Whose hand the line above gave.
    last_hand: Option<Color>,
    /// A line that speaks of a hand, and could not be read as one.
    unread_hand: Option<(usize, &'a str)>,
    sfen: Option<Position>,
    turn: Option<Color>,
    failure: Option<(usize, Cause)>,
}

impl<'a> Preamble<'a> {
    pub fn has_position(&self) -> bool {
        self.diagram.is_complete() || self.sfen.is_some()
    }

    /// Whether this is a game even with no move after it.
    pub fn is_a_game(&self) -> bool {
        let has_players = Color::ALL.iter().any(|&color| self.headers.player(color).is_some());
        self.has_table || has_players || self.handicap.is_some() || self.last_diagram_line > 0
    }

    /// Whether `line` begins a second diagram.
    pub fn repeats(&self, line: Line) -> bool {
        self.diagram.is_complete()
            && match line {
                Line::Row(_) => true,
                Line::Hand(color, _) => self.diagram.has_hand(color),
                _ => false,
            }
    }

    pub fn add(&mut self, number: usize, line: Line<'a>) -> Result<(), ReadError> {
        let mut outcome = Ok(());
        let last_hand = self.last_hand.take();
        if let Line::Words(text) | Line::Header(text, _) = line
            && text.contains("の持")
            && text.contains('駒')
        {
            self.unread_hand = Some((number, text));
        }
        match line {
            // A long hand may have been wrapped.
            Line::Words(text)
                if let Some(color) = last_hand
                    && Diagram::default().add_hand(color, text).is_ok()
                    && !text.contains('残') =>
            {
                outcome = self.diagram.add_hand(color, text);
            }
            Line::Comment(text) | Line::Words(text) | Line::Variation(_, text) => self.remarks.push(text),
            Line::Bookmark(name) => self.bookmarks.push(name),
            Line::Header(key, value) if let Some((name, other)) = second_player(key, value) => {
                add_header(&mut self.headers, key, name)?;
                self.add(number, other)?;
            }
            Line::Header(key, value) => add_header(&mut self.headers, key, value)?,
            Line::Handicap(name) => {
                self.handicap = Some((number, name));
                if !preset::is_implied(name) {
                    add_header(&mut self.headers, HANDICAP, name)?;
                }
            }
            Line::Sfen(text) => {
                outcome = Position::from_sfen(text).map(|start| self.sfen = Some(start)).map_err(Cause::Sfen);
            }
            Line::Row(row) => (outcome, self.last_diagram_line) = (self.diagram.add_row(row), number),
            Line::Hand(color, pieces) => {
                self.last_hand = Some(color);
                outcome = self.diagram.add_hand(color, pieces);
                self.last_diagram_line = number;
            }
            Line::Turn(color) => self.turn = Some(color),
            Line::MovesPlayed(count, rest) => {
                self.moves_played = count;
                self.previous = Written::scan(rest.trim_start()).and_then(|(written, _)| written.to);
            }
            Line::MovesBefore(count) => self.moves_before = count,
            Line::Table => self.has_table = true,
            Line::Ignored | Line::ExactEnding(_) => {}
        }
        self.failure = self.failure.take().or(outcome.err().map(|cause| (number, cause)));
        Ok(())
    }

    /// The start position. Where a diagram does not say whose turn it is, the `first` move may.
    pub fn start(&self, first: Option<&Written>) -> Result<Position, (usize, Cause)> {
        if let Some(failure) = &self.failure {
            return Err(failure.clone());
        }
        let diagram = self.diagram.finish().map_err(|cause| (self.last_diagram_line, cause))?;
        let lacks_hand = diagram.is_some() && !Color::ALL.iter().all(|&color| self.diagram.has_hand(color));
        if let Some((line, text)) = self.unread_hand.filter(|_| lacks_hand) {
            return Err((line, Cause::unreadable(text)));
        }
        let mut start = match (diagram.or(self.sfen), self.handicap) {
            (Some(position), _) => position,
            (None, None | Some((_, ""))) => Position::start(),
            (None, Some((line, name))) => {
                let is_lishogis = self.headers.iter().any(|(_, value)| value.contains("lishogi.org"));
                let position =
                    if is_lishogis { preset::position_on_lishogi(name) } else { preset::position(name) };
                position.ok_or_else(|| (line, Cause::Handicap(excerpt(name))))?
            }
        };
        let suits = |color| {
            let mut position = start;
            position.set_turn(color);
            first
                .and_then(|mv| mv.resolve(&position, self.previous).ok())
                .is_some_and(|mv| position.is_legal(mv))
        };
        let white_begins = || diagram.is_some() && !suits(Color::Black) && suits(Color::White);
        let turn = self.turn.or_else(|| white_begins().then_some(Color::White));
        start.set_turn(turn.unwrap_or(start.turn()));
        Ok(start)
    }
}
