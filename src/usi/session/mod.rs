//! The state machine between a program and one engine.
//!
//! ```text
//!             go                  stop is sent
//!    Idle ----------> Search ----------------------> SearchFinished
//!     ^                  |                                 |
//!     +------------------+---------- bestmove -------------+
//! ```
//!
//! It takes requests, the engine's lines and the time. It gives lines to write, events and its next deadline.

mod chores;
mod replies;
mod search;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use encoding_rs::{Encoding, UTF_8};

use self::chores::Chore;
pub use self::chores::Typed;
use self::search::{Alarm, Search};
use super::thinking::Notebook;
use super::{Answer, Effort, Go, Identity, Line, OptionValues, Thinking};
use crate::shogi::{History, Move, Position};

/// How long an engine has to answer `stop`.
pub const STOP_WAIT: Duration = Duration::from_secs(3);

/// Names one request for a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ticket(u64);

/// Where an engine stands, as far as others need to know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// `usiok` is owed.
    Handshake,
    /// `readyok` is owed.
    Loading,
    Idle,
    Searching,
    Pondering,
    Stopping,
    Ended,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Identified(Arc<Identity>),
    /// The engine answered `isready`.
    Ready,
    Finished {
        ticket: Ticket,
        answer: Answer,
        elapsed: Duration,
    },
    /// The search has used its time and its grace, and has been told to stop.
    OutOfTime {
        ticket: Ticket,
    },
    /// The engine has kept us waiting this long. The session waits on, but says no more until
    /// [`Session::wait_longer`].
    Overdue(Duration),
    /// `stop` went unanswered, and the session has ended. `wanted` tells whether an answer was awaited.
    Unresponsive {
        wanted: bool,
    },
}

enum State {
    Handshake(Wait),
    Loading(Wait),
    Idle,
    Search(Search),
    /// `stop` is sent; only the `bestmove` is still owed.
    SearchFinished {
        search: Search,
        deadline: Instant,
    },
    Ended,
}

/// A wait for `usiok` or `readyok`.
struct Wait {
    since: Instant,
    /// None once it has been reported.
    deadline: Option<Instant>,
}

pub struct Session {
    state: State,
    patience: Duration,
    /// The `id` and `option` lines, kept as bytes so that their encoding is guessed from all of them.
    handshake: Vec<u8>,
    identity: Arc<Identity>,
    encoding: &'static Encoding,
    /// What waits for the engine to be idle. The desired search comes after it.
    chores: VecDeque<Chore>,
    /// The one search that is wanted next, and the lines that start it.
    desired: Option<Search>,
    desired_lines: String,
    options_sent: OptionValues,
    notebook: Notebook,
    /// The move of the last `bestmove`, by which a late duplicate is known.
    previous: Option<Move>,
    tickets: u64,
    output: String,
    /// `output` holds a `go`, so nothing that the engine has said so far can answer it.
    go_unwritten: bool,
    events: VecDeque<Event>,
}

/// `time` after `since`, or far off if that cannot be counted.
fn later(since: Instant, time: Duration) -> Instant {
    since + time.min(Duration::from_secs(1 << 30))
}

impl Wait {
    fn new(now: Instant, patience: Duration) -> Self {
        Self { since: now, deadline: Some(later(now, patience)) }
    }
}

impl Session {
    /// Greets an engine, which may stay silent for `patience` before it is overdue.
    pub fn new(patience: Duration, now: Instant) -> Self {
        Self {
            state: State::Handshake(Wait::new(now, patience)),
            patience,
            handshake: Vec::new(),
            identity: Arc::default(),
            encoding: UTF_8,
            chores: VecDeque::new(),
            desired: None,
            desired_lines: String::new(),
            options_sent: OptionValues::new(),
            notebook: Notebook::new(Position::start()),
            previous: None,
            tickets: 0,
            output: "usi\n".to_owned(),
            go_unwritten: false,
            events: VecDeque::new(),
        }
    }

    /// Asks for a search of `history`, in place of any earlier one. If the engine is pondering on this very
    /// position, that search goes on as the one asked for.
    pub fn search(&mut self, history: &History, go: &Go, now: Instant) -> Ticket {
        self.tickets += 1;
        let ticket = Ticket(self.tickets);
        if let State::Search(search) = &mut self.state
            && go.ponder.is_none()
            && search.pondered(history)
        {
            *search = Search::new(ticket, history, go, now);
            search.was_pondering = true;
            self.notebook.pondering = None;
            self.notebook.revision += 1;
            self.write("ponderhit");
            return ticket;
        }
        self.cancel(now);
        self.desired = Some(Search::new(ticket, history, go, now));
        search::write_lines(&mut self.desired_lines, history, go);
        self.advance(now);
        ticket
    }

    /// Has the engine answer the search at once. Outside a search it does nothing.
    pub fn stop(&mut self, now: Instant) {
        if let Some(desired) = &mut self.desired {
            desired.hurry();
        }
        self.send_stop(now);
    }

    /// Gives up the search, begun or not. No more is heard of it.
    pub fn cancel(&mut self, now: Instant) {
        self.desired = None;
        self.events.retain(|event| !matches!(event, Event::Finished { .. } | Event::OutOfTime { .. }));
        if let State::Search(search) | State::SearchFinished { search, .. } = &mut self.state {
            search.abandon();
        }
        self.send_stop(now);
    }

    fn send_stop(&mut self, now: Instant) {
        self.state = match std::mem::replace(&mut self.state, State::Idle) {
            State::Search(mut search) => {
                // Without a `ponderhit`, the answer is to a move that was not played.
                if search.guess.is_some() {
                    search.abandon();
                }
                self.write("stop");
                State::SearchFinished { search, deadline: now + STOP_WAIT }
            }
            state => state,
        };
    }

    /// Starts the wait anew after [`Event::Overdue`].
    pub fn wait_longer(&mut self, now: Instant) {
        match &mut self.state {
            State::Handshake(wait) | State::Loading(wait) => wait.deadline = Some(later(now, self.patience)),
            State::Search(search) => search.heard = Some(now),
            _ => {}
        }
    }

    /// Does what was waiting for the engine to be idle.
    fn advance(&mut self, now: Instant) {
        while matches!(self.state, State::Idle) {
            if let Some(chore) = self.chores.pop_front() {
                self.carry_out(chore, now);
            } else if let Some(search) = self.desired.take() {
                self.output.push_str(&self.desired_lines);
                self.begin(search);
            } else {
                break;
            }
        }
        // A search that was typed gives way to whatever waits behind it.
        if matches!(&self.state, State::Search(search) if search.position.is_none())
            && (self.desired.is_some() || !self.chores.is_empty())
        {
            self.send_stop(now);
        }
    }

    fn begin(&mut self, search: Search) {
        if let Some(position) = search.position {
            self.notebook.turn_page(position, search.guess);
        }
        self.go_unwritten = true;
        self.state = State::Search(search);
    }

    fn write(&mut self, line: &str) {
        self.output.push_str(line);
        self.output.push('\n');
    }

    /// When [`Session::tick`] is next due.
    pub fn deadline(&self) -> Option<Instant> {
        match &self.state {
            State::Handshake(wait) | State::Loading(wait) => wait.deadline,
            State::Search(search) => search.next_alarm(self.patience).map(|(at, _)| at),
            State::SearchFinished { search, deadline } => {
                search.expiry().into_iter().chain([*deadline]).min()
            }
            State::Idle | State::Ended => None,
        }
    }

    /// Acts on each deadline that has passed.
    pub fn tick(&mut self, now: Instant) {
        while self.deadline().is_some_and(|deadline| deadline <= now) {
            match &mut self.state {
                State::Handshake(wait) | State::Loading(wait) => {
                    wait.deadline = None;
                    self.events.push_back(Event::Overdue(now - wait.since));
                }
                State::Search(search) => match search.next_alarm(self.patience) {
                    Some((_, Alarm::Silence)) => {
                        self.events.extend(search.heard.take().map(|heard| Event::Overdue(now - heard)));
                    }
                    alarm => {
                        if matches!(alarm, Some((_, Alarm::Expiry))) {
                            self.events.extend(search.expire(now));
                        }
                        self.send_stop(now);
                    }
                },
                State::SearchFinished { search, .. } if search.expiry().is_some_and(|at| at <= now) => {
                    self.events.extend(search.expire(now));
                }
                // What looked like a duplicate was the engine's answer after all.
                State::SearchFinished { search, .. } if search.suspect.is_some() => {
                    self.events.extend(search.expire(now));
                    self.state = State::Idle;
                    self.advance(now);
                }
                State::SearchFinished { search, .. } => {
                    self.events.push_back(Event::Unresponsive { wanted: search.ticket.is_some() });
                    self.state = State::Ended;
                }
                State::Idle | State::Ended => {}
            }
        }
    }

    pub fn has_output(&self) -> bool {
        !self.output.is_empty()
    }

    /// Replaces `lines` with those that are to be written now. A search's time runs from here.
    pub fn take_output(&mut self, lines: &mut String, now: Instant) {
        lines.clear();
        std::mem::swap(lines, &mut self.output);
        if std::mem::take(&mut self.go_unwritten)
            && let State::Search(search) | State::SearchFinished { search, .. } = &mut self.state
        {
            (search.since, search.heard) = (now, Some(now));
        }
    }

    pub fn next_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    pub fn phase(&self) -> Phase {
        match &self.state {
            State::Handshake(_) => Phase::Handshake,
            State::Loading(_) => Phase::Loading,
            State::Idle => Phase::Idle,
            State::Search(search) if search.guess.is_some() => Phase::Pondering,
            State::Search(_) => Phase::Searching,
            State::SearchFinished { .. } => Phase::Stopping,
            State::Ended => Phase::Ended,
        }
    }

    /// The encoding in which the engine writes, and so reads.
    pub fn encoding(&self) -> &'static Encoding {
        self.encoding
    }

    /// The latest value sent for each option.
    pub fn options_sent(&self) -> &OptionValues {
        &self.options_sent
    }

    /// Whether [`Session::thinking`] is of the search last asked for, and not of an earlier one.
    pub fn has_begun(&self) -> bool {
        self.desired.is_none()
    }

    /// What the search last begun has found. Its lines are checked here, not as they arrive.
    pub fn thinking(&self) -> Thinking {
        self.notebook.thinking()
    }

    /// How far the search last begun has gone.
    pub fn effort(&self) -> Effort {
        self.notebook.effort()
    }

    /// Changes whenever [`Session::thinking`] does.
    pub fn revision(&self) -> u64 {
        self.notebook.revision
    }

    /// The line that best tells why the last search chose `played`.
    pub fn line_for(&self, played: Move) -> Option<Line> {
        self.notebook.line_for(played)
    }
}
