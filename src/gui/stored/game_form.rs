//! The choices that start a game.

use std::fmt::Debug;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::book::Choice;
use crate::builtin::Style;
use crate::config::{ConfigError, EngineChoice, EngineList, Launch};
use crate::game::{Limits, Rules};
use crate::search::Strategy;
use crate::service::SeatSetup;
use crate::shogi::{ByColor, Color, Handicap, Side};
use crate::tr;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Player {
    Human,
    Engine(EngineChoice),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Start {
    Handicap(Handicap),
    /// The position on the board, with the moves that led to it.
    Board,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GameForm {
    pub players: ByColor<Player>,
    /// The names of human players; empty for the default.
    pub names: ByColor<String>,
    pub limits: ByColor<Limits>,
    /// Whether an engine plays from the book that is open.
    pub books: ByColor<bool>,
    /// Which of several books that is; with none, the one on show.
    pub book_files: ByColor<Option<PathBuf>>,
    pub book_choices: ByColor<Choice>,
    /// Whether an engine plays from its own opening book.
    pub own_books: ByColor<bool>,
    /// The opening that the built-in engine is asked for.
    pub strategies: ByColor<Strategy>,
    pub start: Start,
    pub random_sides: bool,
    pub ponder: bool,
    pub rules: Rules,
}

impl Default for GameForm {
    fn default() -> Self {
        let [time, byoyomi] = [600, 30].map(|seconds| Some(Duration::from_secs(seconds)));
        let limits = Limits { time, byoyomi, ..Limits::default() };
        Self { limits: ByColor::from_fn(|_| limits), ..Self::against(Style::Level(2)) }
    }
}

impl GameForm {
    /// An even game with no clock, in which the user has Sente.
    pub fn against(style: Style) -> Self {
        Self {
            players: ByColor { black: Player::Human, white: Player::Engine(EngineChoice::Builtin(style)) },
            names: ByColor::default(),
            limits: ByColor::default(),
            books: ByColor::default(),
            book_files: ByColor::default(),
            book_choices: ByColor::default(),
            own_books: ByColor::default(),
            strategies: ByColor::default(),
            start: Start::Handicap(Handicap::Even),
            random_sides: false,
            ponder: false,
            rules: Rules::default(),
        }
    }

    /// The players change sides, and take their clocks along.
    pub fn swapped(self) -> Self {
        Self {
            players: self.players.swapped(),
            names: self.names.swapped(),
            limits: self.limits.swapped(),
            books: self.books.swapped(),
            book_files: self.book_files.swapped(),
            book_choices: self.book_choices.swapped(),
            own_books: self.own_books.swapped(),
            strategies: self.strategies.swapped(),
            ..self
        }
    }

    pub fn is_human(&self, color: Color) -> bool {
        self.players[color] == Player::Human
    }

    /// The side of the only human.
    pub fn lone_human(&self) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.is_human(color) && !self.is_human(!color))
    }

    /// The style of a side that the built-in engine plays.
    pub fn style(&self, color: Color) -> Option<Style> {
        if let Player::Engine(EngineChoice::Builtin(style)) = self.players[color] {
            Some(style)
        } else {
            None
        }
    }

    pub fn has_human(&self) -> bool {
        Color::ALL.into_iter().any(|color| self.is_human(color))
    }

    pub fn side(&self, color: Color) -> Side {
        Side {
            color,
            is_handicap: matches!(self.start, Start::Handicap(handicap) if handicap != Handicap::Even),
        }
    }

    pub fn default_name(&self, color: Color) -> String {
        if self.lone_human().is_some() { tr!("player-you") } else { self.side(color).name() }
    }

    pub fn name(&self, color: Color) -> String {
        match (&self.players[color], self.names[color].trim()) {
            (Player::Engine(choice), _) => choice.label(),
            (Player::Human, "") => self.default_name(color),
            (Player::Human, name) => name.to_owned(),
        }
    }

    pub fn seats(&self, engines: &EngineList) -> Result<ByColor<SeatSetup>, ConfigError> {
        let seat = |color| -> Result<_, ConfigError> {
            let Player::Engine(choice) = &self.players[color] else {
                return Ok(SeatSetup::Human { name: self.name(color) });
            };
            let mut launch = Launch { own_book: self.own_books[color], ..engines.resolve(choice)? };
            if launch.builtin.is_some() && self.strategies[color] != Strategy::AUTO {
                launch.given.insert(Strategy::OPTION.to_owned(), self.strategies[color].to_string());
            }
            Ok(SeatSetup::Engine(launch.into()))
        };
        Ok(ByColor { black: seat(Color::Black)?, white: seat(Color::White)? })
    }
}
