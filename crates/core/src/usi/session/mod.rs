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

mod deferred;
mod free_ponder;
mod launching;
mod queries;
mod replies;
mod search;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use encoding_rs::{Encoding, UTF_8};

use self::deferred::Deferred;
pub use self::deferred::Typed;
use self::free_ponder::FreePonder;
use self::queries::Query;
pub use self::queries::{NoReply, QUERY_WAIT, Reply, STANDARD_COMMANDS};
use self::search::{Alarm, Search};
use super::thinking::InfoBuffer;
use super::{
    Answer, Dialect, Extension, Extensions, Go, Identity, OptionValues, Preference, PvLine, Quirk,
    SearchStats, Tag, Thinking,
};
use crate::shogi::{History, Move, Position};

/// How long an engine has to answer `stop`.
pub const STOP_WAIT: Duration = Duration::from_secs(3);

/// Names one request for a search, or one query.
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
    /// The answer to a query is owed.
    Answering,
    Ended,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SessionEvent {
    Identified(Arc<Identity>),
    /// The engine answered `isready`.
    Ready,
    Finished {
        ticket: Ticket,
        answer: Answer,
        elapsed: Duration,
    },
    Replied {
        ticket: Ticket,
        reply: Reply,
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

enum SessionState {
    Handshake(Wait),
    Loading(Wait),
    Idle,
    Search(Box<Search>),
    /// `stop` is sent; only the `bestmove` is still owed.
    SearchFinished {
        search: Box<Search>,
        deadline: Instant,
    },
    Query(Query),
    Ended,
}

/// A wait for `usiok` or `readyok`.
struct Wait {
    since: Instant,
    /// None once it has been reported.
    deadline: Option<Instant>,
}

pub struct Session {
    state: SessionState,
    timeout: Duration,
    /// The `id` and `option` lines, kept as bytes so that their encoding is guessed from all of them.
    handshake: Vec<u8>,
    identity: Arc<Identity>,
    encoding: &'static Encoding,
    dialect: Dialect,
    extensions: Extensions,
    /// What waits for the engine to be idle. The desired search comes after it.
    deferred: VecDeque<Deferred>,
    /// The one search that is wanted next, with its position and limits.
    desired: Option<Box<Search>>,
    desired_position: String,
    desired_go: Go,
    /// The position last sent, and the limits of the last search as the engine is told them.
    position: String,
    go: Go,
    free_ponder: FreePonder,
    options_sent: OptionValues,
    have_options_changed: bool,
    infos: InfoBuffer,
    /// The move of the last `bestmove`, by which a late duplicate is known.
    previous: Option<Move>,
    tickets: u64,
    /// The last id used.
    ids: u64,
    output: String,
    /// `output` holds a `go`, so nothing that the engine has said so far can answer it.
    go_unwritten: bool,
    /// `gameover` has been sent, and no `readyok` has come since.
    is_between_games: bool,
    /// A command typed in the console may print anything until the next `readyok`.
    has_typed_command: bool,
    events: VecDeque<SessionEvent>,
}

/// `time` after `since`, or far off if that cannot be counted.
fn later(since: Instant, time: Duration) -> Instant {
    since + time.min(Duration::from_secs(1 << 30))
}

impl Wait {
    fn new(now: Instant, timeout: Duration) -> Self {
        Self { since: now, deadline: Some(later(now, timeout)) }
    }
}

impl Session {
    /// Greets an engine, which may stay silent for `timeout` before it is overdue.
    pub fn new(timeout: Duration, now: Instant) -> Self {
        Self {
            state: SessionState::Handshake(Wait::new(now, timeout)),
            timeout,
            handshake: Vec::new(),
            identity: Arc::default(),
            encoding: UTF_8,
            dialect: Dialect::default(),
            extensions: Extensions::default(),
            deferred: VecDeque::new(),
            desired: None,
            desired_position: String::new(),
            desired_go: Go::default(),
            position: String::new(),
            go: Go::default(),
            free_ponder: FreePonder::new(),
            options_sent: OptionValues::new(),
            have_options_changed: false,
            infos: InfoBuffer::new(Position::start()),
            previous: None,
            tickets: 0,
            ids: 0,
            output: "usi\n".to_owned(),
            go_unwritten: false,
            is_between_games: false,
            has_typed_command: false,
            events: VecDeque::new(),
        }
    }

    /// Has it speak to the engine in `dialect`.
    pub fn speaking(self, dialect: Dialect) -> Self {
        Self { dialect, ..self }
    }

    fn next_ticket(&mut self) -> Ticket {
        self.tickets += 1;
        Ticket(self.tickets)
    }

    /// Asks for a search of `history`, in place of any earlier one. If the engine is pondering on this very
    /// position, that search goes on as the one asked for. An engine that ponders freely, or cannot ponder,
    /// is not asked to.
    pub fn search(&mut self, history: &History, go: &Go, now: Instant) -> Ticket {
        let ticket = self.next_ticket();
        if go.ponder.is_some()
            && (self.extensions.has(Extension::FreePonder) || self.dialect.has(Quirk::NoPonder))
        {
            if !self.free_ponder.is_wanted() {
                self.cancel(now);
            }
            return ticket;
        }
        let fresh = Search::new(ticket, history, go, &self.dialect, now);
        if let SessionState::Search(search) = &mut self.state
            && go.ponder.is_none()
            && search.pondered(history)
        {
            let tag = std::mem::replace(search, fresh).tag;
            search.tag = tag;
            self.infos.pondering = None;
            self.infos.revision += 1;
            let mut told = go.clone();
            self.dialect.translate(&mut told, history.position().turn());
            self.begin_line("ponderhit", tag);
            if let Some(times) = told.times.filter(|_| self.go.clocks_at_hit) {
                times.write(&mut self.output);
            }
            self.output.push('\n');
            return ticket;
        }
        self.supersede(now);
        self.desired = Some(fresh);
        search::describe(&mut self.desired_position, history, go);
        self.desired_go.clone_from(go);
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

    /// Gives up the search, begun or not, and any free pondering. No more is heard of it.
    pub fn cancel(&mut self, now: Instant) {
        self.supersede(now);
        self.advance(now);
    }

    fn supersede(&mut self, now: Instant) {
        self.free_ponder.give_up();
        self.desired = None;
        self.events
            .retain(|event| !matches!(event, SessionEvent::Finished { .. } | SessionEvent::OutOfTime { .. }));
        if let SessionState::Search(search) | SessionState::SearchFinished { search, .. } = &mut self.state {
            search.abandon();
        }
        self.send_stop(now);
    }

    fn send_stop(&mut self, now: Instant) {
        self.state = match std::mem::replace(&mut self.state, SessionState::Idle) {
            SessionState::Search(mut search) => {
                // Without a `ponderhit`, the answer is to a move that was not played.
                if search.guess.is_some() {
                    search.abandon();
                }
                self.write(&format!("stop{}", search.tag));
                SessionState::SearchFinished { search, deadline: now + STOP_WAIT }
            }
            state => state,
        };
    }

    /// Starts the wait anew after [`SessionEvent::Overdue`].
    pub fn wait_longer(&mut self, now: Instant) {
        match &mut self.state {
            SessionState::Handshake(wait) | SessionState::Loading(wait) => {
                wait.deadline = Some(later(now, self.timeout))
            }
            SessionState::Search(search) => search.heard = Some(now),
            _ => {}
        }
    }

    /// Leaves out of every wait a `stall` in which the engine could not be heard.
    pub fn postpone(&mut self, stall: Duration, now: Instant) {
        match &mut self.state {
            SessionState::Handshake(wait) | SessionState::Loading(wait) => {
                wait.since = now.min(wait.since + stall);
                wait.deadline = wait.deadline.map(|deadline| deadline + stall);
            }
            SessionState::Search(search) => search.postpone(stall, now),
            SessionState::SearchFinished { search, deadline } => {
                search.postpone(stall, now);
                *deadline += stall;
            }
            SessionState::Query(query) => query.deadline += stall,
            SessionState::Idle | SessionState::Ended => {}
        }
    }

    /// Does what was waiting for the engine to be idle.
    fn advance(&mut self, now: Instant) {
        while matches!(self.state, SessionState::Idle) {
            if let Some(command) = self.deferred.pop_front() {
                self.carry_out(command, now);
            } else if let Some(search) = self.desired.take() {
                self.launch(search, now);
            } else {
                if self.free_ponder.is_running() && !self.free_ponder.is_wanted() {
                    self.write_position();
                }
                break;
            }
        }
        // A search that was typed gives way to whatever waits behind it.
        if matches!(&self.state, SessionState::Search(search) if search.position.is_none())
            && (self.desired.is_some() || !self.deferred.is_empty())
        {
            self.send_stop(now);
        }
    }

    fn begin_line(&mut self, command: &str, tag: Tag) {
        self.output.push_str(command);
        if tag.0.is_some() {
            self.output.push_str(&tag.to_string());
        }
    }

    fn write(&mut self, line: &str) {
        self.output.push_str(line);
        self.output.push('\n');
    }

    /// When [`Session::tick`] is next due.
    pub fn deadline(&self) -> Option<Instant> {
        match &self.state {
            SessionState::Handshake(wait) | SessionState::Loading(wait) => wait.deadline,
            SessionState::Search(search) => search.next_alarm(self.timeout).map(|(at, _)| at),
            SessionState::SearchFinished { search, deadline } => {
                search.expiry().into_iter().chain([*deadline]).min()
            }
            SessionState::Query(query) => Some(query.deadline),
            SessionState::Idle | SessionState::Ended => None,
        }
    }

    /// Acts on each deadline that has passed.
    pub fn tick(&mut self, now: Instant) {
        while self.deadline().is_some_and(|deadline| deadline <= now) {
            match &mut self.state {
                SessionState::Handshake(wait) | SessionState::Loading(wait) => {
                    wait.deadline = None;
                    self.events.push_back(SessionEvent::Overdue(now - wait.since));
                }
                SessionState::Search(search) => match search.next_alarm(self.timeout) {
                    Some((_, Alarm::Silence)) => {
                        self.events
                            .extend(search.heard.take().map(|heard| SessionEvent::Overdue(now - heard)));
                    }
                    alarm => {
                        if matches!(alarm, Some((_, Alarm::Expiry))) {
                            self.events.extend(search.expire(now));
                        }
                        self.send_stop(now);
                    }
                },
                SessionState::SearchFinished { search, .. }
                    if search.expiry().is_some_and(|at| at <= now) =>
                {
                    self.events.extend(search.expire(now));
                }
                // What looked like a duplicate was the engine's answer after all.
                SessionState::SearchFinished { search, .. } if search.suspect.is_some() => {
                    self.events.extend(search.expire(now));
                    self.state = SessionState::Idle;
                    self.advance(now);
                }
                SessionState::SearchFinished { search, .. } => {
                    self.events.push_back(SessionEvent::Unresponsive { wanted: search.ticket.is_some() });
                    self.state = SessionState::Ended;
                }
                SessionState::Query(_) => self.end_query(Err(NoReply::Silent), now),
                SessionState::Idle | SessionState::Ended => {}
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
            && let SessionState::Search(search) | SessionState::SearchFinished { search, .. } =
                &mut self.state
            && !search.is_timed
        {
            search.since = now;
            search.heard = Some(now);
        }
    }

    pub fn next_event(&mut self) -> Option<SessionEvent> {
        self.events.pop_front()
    }

    pub fn phase(&self) -> Phase {
        match &self.state {
            SessionState::Handshake(_) | SessionState::Query(Query { ticket: None, .. }) => Phase::Handshake,
            SessionState::Query(_) => Phase::Answering,
            SessionState::Loading(_) => Phase::Loading,
            SessionState::Idle => Phase::Idle,
            SessionState::Search(search) if search.guess.is_some() => Phase::Pondering,
            SessionState::Search(_) => Phase::Searching,
            SessionState::SearchFinished { .. } => Phase::Stopping,
            SessionState::Ended => Phase::Ended,
        }
    }

    /// Whether it has been told `gameover`, and has not been ready since.
    pub fn is_between_games(&self) -> bool {
        self.is_between_games
    }

    /// The encoding in which the engine writes, and so reads.
    pub fn encoding(&self) -> &'static Encoding {
        self.encoding
    }

    /// Empty before [`SessionEvent::Identified`].
    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    /// The extensions in use. There are none before [`SessionEvent::Identified`].
    pub fn extensions(&self) -> Extensions {
        self.extensions
    }

    /// The latest value sent for each option.
    pub fn options_sent(&self) -> &OptionValues {
        &self.options_sent
    }

    /// Whether [`Session::options_sent`] has changed since the last call.
    pub fn take_options_changed(&mut self) -> bool {
        std::mem::take(&mut self.have_options_changed)
    }

    /// Whether [`Session::thinking`] is of the search last asked for, and not of an earlier one.
    pub fn has_begun(&self) -> bool {
        self.desired.is_none()
    }

    /// What the search last begun has found. Its lines are checked here, not as they arrive.
    pub fn thinking(&self) -> Thinking {
        self.infos.thinking()
    }

    /// From now on, keeps the [`Session::preferences`] of each search.
    pub fn keep_preferences(&mut self) {
        self.infos.preferences.get_or_insert_default();
    }

    /// Each change of mind in the search last begun, the earliest first.
    pub fn preferences(&self) -> &[Preference] {
        self.infos.preferences.as_deref().unwrap_or_default()
    }

    /// Whether the engine may be pondering freely.
    pub fn is_pondering_freely(&self) -> bool {
        self.free_ponder.is_wanted()
    }

    /// The replies to its last move that it ponders on freely.
    pub fn expected(&self) -> Option<Thinking> {
        self.free_ponder.expected()
    }

    /// How far the search last begun has gone.
    pub fn stats(&self) -> SearchStats {
        self.infos.stats()
    }

    /// Changes whenever [`Session::thinking`] or [`Session::expected`] does.
    pub fn revision(&self) -> u64 {
        self.infos.revision + self.free_ponder.revision()
    }

    /// The line that best tells why the last search chose `played`.
    pub fn line_for(&self, played: Move) -> Option<PvLine> {
        self.infos.line_for(played)
    }
}
