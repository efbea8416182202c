//! All that is sent between searches. It waits until the engine is idle, since YaneuraOu stops reading,
//! and so never sees `stop`, if `setoption` or `isready` comes during a search.

use std::time::Instant;

use super::{Phase, Search, Session, SessionState, Ticket, Wait};
use crate::shogi::Color;
use crate::text::one_line;
use crate::usi::option::{split_at_word, without_empty_mark};
use crate::usi::words::Words;
use crate::usi::{EngineSettings, OptionKind, OptionValues, Tag};

pub(super) enum Deferred {
    Configure(Box<EngineSettings>),
    /// A button has no value.
    Option {
        name: String,
        value: Option<String>,
    },
    MultiPv(u32),
    Ready,
    Line(String),
    TypedCommand(String),
    TypedGo(String),
    Query {
        ticket: Ticket,
        position: String,
        command: String,
    },
    GameOver(&'static str),
    Quit,
}

/// What became of a line typed in the console.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typed {
    /// It is sent, or it needs no sending.
    Done,
    /// It changes an option, once the engine is idle.
    Option,
    /// It is some other command, sent once the engine is idle.
    Command,
    /// It sets a position or starts a search of the user's own, once the engine is idle.
    Search,
    /// It could start a search that the session would not know of.
    Refused,
}

impl Session {
    pub(super) fn queue(&mut self, deferred: impl IntoIterator<Item = Deferred>, now: Instant) {
        self.deferred.extend(deferred);
        self.advance(now);
    }

    /// Sends the options that `settings` call for, once the engine has declared its own.
    pub fn configure(&mut self, settings: EngineSettings, now: Instant) {
        self.queue([Deferred::Configure(Box::new(settings))], now);
    }

    /// Has the engine load what it needs, and tells it that a new game starts.
    pub fn new_game(&mut self, now: Instant) {
        self.queue([Deferred::Ready, Deferred::Line("usinewgame".to_owned())], now);
    }

    /// Ends any search, and then tells the engine that played `side` how the game went.
    pub fn game_over(&mut self, side: Color, winner: Option<Color>, now: Instant) {
        self.tell_result(winner.map_or("draw", |winner| if winner == side { "win" } else { "lose" }), now);
    }

    pub fn tell_result(&mut self, result: &'static str, now: Instant) {
        self.supersede(now);
        self.queue([Deferred::GameOver(result)], now);
    }

    /// Sets an option, or with no value presses a button.
    pub fn set_option(&mut self, name: &str, value: Option<&str>, now: Instant) {
        let is_multipv = self.identity.multipv().is_some_and(|option| option.name.eq_ignore_ascii_case(name));
        let needs_loading = value.is_some() && !is_multipv;
        // One `isready` serves several options.
        if needs_loading && matches!(self.deferred.back(), Some(Deferred::Ready)) {
            self.deferred.pop_back();
        }
        let option = Deferred::Option { name: name.to_owned(), value: value.map(str::to_owned) };
        self.queue([option].into_iter().chain(needs_loading.then_some(Deferred::Ready)), now);
    }

    /// Sets options with no `isready` after them, for when a new game follows.
    pub fn set_options(&mut self, values: &[(String, String)], now: Instant) {
        let deferred =
            values.iter().cloned().map(|(name, value)| Deferred::Option { name, value: Some(value) });
        self.queue(deferred, now);
    }

    /// The options that have been sent, and those that wait to be.
    pub fn options_asked_for(&self) -> OptionValues {
        let waiting = self.deferred.iter().filter_map(|command| match command {
            Deferred::Option { name, value } => {
                Some((self.identity.option(name).map_or(name, |option| &option.name).clone(), value.clone()?))
            }
            _ => None,
        });
        self.options_sent.clone().into_iter().chain(waiting).collect()
    }

    /// Asks for as many lines as the engine can give, up to `lines`.
    pub fn set_multipv(&mut self, lines: u32, now: Instant) {
        self.deferred.retain(|command| !matches!(command, Deferred::MultiPv(_)));
        self.queue([Deferred::MultiPv(lines)], now);
    }

    /// Ends any search, and then the engine.
    pub fn quit(&mut self, now: Instant) {
        self.supersede(now);
        if matches!(self.phase(), Phase::Handshake | Phase::Loading | Phase::Answering) {
            self.deferred.clear();
            self.state = SessionState::Idle;
        }
        self.queue([Deferred::Quit], now);
    }

    /// Takes one line typed in the console, such that no reply to it can pass for the answer to a search.
    pub fn type_line(&mut self, line: &str, now: Instant) -> Typed {
        let line = one_line(line);
        let line = line.trim();
        let (command, rest) = line.split_once(' ').unwrap_or((line, ""));
        let (deferred, typed) = match (command, split_at_word(rest, "name")) {
            ("", _) => return Typed::Done,
            ("stop", _) => {
                self.stop(now);
                return Typed::Done;
            }
            ("setoption", Some(("", option))) => {
                match split_at_word(option, "value") {
                    Some((name, value)) => self.set_option(name, Some(without_empty_mark(value)), now),
                    None => self.set_option(option, None, now),
                }
                return Typed::Option;
            }
            ("go", _) => (vec![Deferred::TypedGo(line.to_owned())], Typed::Search),
            // Engines skip words that they do not know, and some ignore case.
            _ if split_at_word(&line.to_lowercase(), "go").is_some() => return Typed::Refused,
            ("position", _) => (vec![Deferred::Line(line.to_owned())], Typed::Search),
            ("isready", _) => (vec![Deferred::Ready], Typed::Command),
            // `readyok` shows where the output of an unknown command ends.
            _ => (vec![Deferred::TypedCommand(line.to_owned()), Deferred::Ready], Typed::Command),
        };
        self.queue(deferred, now);
        typed
    }

    pub(super) fn carry_out(&mut self, command: Deferred, now: Instant) {
        match command {
            Deferred::GameOver(_) | Deferred::Quit => self.free_ponder.end(),
            Deferred::Query { .. } => {}
            _ if self.free_ponder.is_running() => {
                self.write_position();
            }
            _ => {}
        }
        match command {
            Deferred::Query { ticket, position, command } => {
                self.begin_query(ticket, position, &command, now)
            }
            Deferred::GameOver(result) => {
                self.write(&format!("gameover {result}"));
                self.is_between_games = true;
            }
            Deferred::Configure(settings) => {
                for (name, value) in settings.resolve(&self.identity) {
                    self.write_option(&name, Some(&value));
                }
            }
            Deferred::Option { name, value } => self.write_option(&name, value.as_deref()),
            Deferred::MultiPv(lines) => self.write_multipv(lines),
            Deferred::Ready => {
                self.write("isready");
                self.state = SessionState::Loading(Wait::new(now, self.timeout));
            }
            Deferred::Line(line) => self.write(&line),
            Deferred::TypedCommand(line) => {
                self.write(&line);
                self.has_typed_command = true;
            }
            Deferred::TypedGo(line) => {
                self.write(&line);
                let mut search = Search::typed(now);
                search.tag = Tag(Words::new(&line.as_bytes()[2..]).id());
                // The session's own ids pass over one that was typed.
                self.ids = self.ids.max(search.tag.0.filter(|&id| id < 1 << 62).unwrap_or(0));
                self.begin(search);
            }
            Deferred::Quit => {
                self.write("quit");
                self.state = SessionState::Ended;
            }
        }
    }

    fn write_multipv(&mut self, lines: u32) {
        let Some(option) = self.identity.multipv().cloned() else { return };
        let most = if let OptionKind::Spin { max, .. } = option.kind { max } else { i64::MAX };
        let value = i64::from(lines).min(most).max(1).to_string();
        if self.options_sent.get(&option.name) != Some(&value) {
            self.write_option(&option.name, Some(&value));
        }
    }

    fn write_option(&mut self, name: &str, value: Option<&str>) {
        let option = self.identity.option(name);
        let is_button = option.is_some_and(|option| option.kind == OptionKind::Button);
        let name = one_line(option.map_or(name, |option| &option.name));
        match value.filter(|_| !is_button).map(one_line) {
            Some(value) => {
                let written = if value.is_empty() { "<empty>" } else { &value };
                self.write(&format!("setoption name {name} value {written}"));
                self.options_sent.insert(name, value);
                self.have_options_changed = true;
            }
            None => self.write(&format!("setoption name {name}")),
        }
    }
}
