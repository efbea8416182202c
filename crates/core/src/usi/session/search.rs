//! One search: what it is of, whether its answer is wanted, and its deadlines.

use std::time::{Duration, Instant};

use super::{SessionEvent, Ticket, later};
use crate::shogi::{History, Move, Position};
use crate::usi::info::Info;
use crate::usi::{Answer, Dialect, Extension, Go, Quirk, Tag};

/// How long a search with no clock may take to follow a late duplicate with a real answer.
const SUSPECT_WAIT: Duration = Duration::from_secs(60);

pub(super) struct Search {
    /// None if the answer is not wanted.
    pub ticket: Option<Ticket>,
    pub tag: Tag,
    /// `go declarewin` or `go book`, while that is what the engine has been asked.
    pub question: Option<Extension>,
    /// Its time began with an earlier question, and does not begin again when `go` is written.
    pub is_timed: bool,
    /// None for a search typed in the console.
    pub position: Option<Position>,
    plies: usize,
    /// The reply pondered on, until `ponderhit`.
    pub guess: Option<Move>,
    pub mate: bool,
    infinite: bool,
    /// The engine is stopped when it reports more nodes than this, or a line that is deeper.
    most_nodes: Option<u64>,
    most_depth: Option<u32>,
    stop_after: Option<Duration>,
    expires_after: Option<Duration>,
    longest_wait: Option<Duration>,
    pub since: Instant,
    /// When the engine last spoke; none once its silence has been reported.
    pub heard: Option<Instant>,
    /// An illegal `bestmove` that repeated the previous one: a late duplicate, if a real answer follows.
    pub suspect: Option<Move>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Alarm {
    Stop,
    Expiry,
    Silence,
}

/// Replaces `text` with what follows `position` for a search.
pub(super) fn describe(text: &mut String, history: &History, go: &Go) {
    history.usi().clone_into(text);
    if let Some(guess) = go.ponder {
        text.push_str(if history.moves().is_empty() { " moves " } else { " " });
        guess.write_usi(text);
    }
}

impl Search {
    pub fn new(ticket: Ticket, history: &History, go: &Go, dialect: &Dialect, now: Instant) -> Box<Self> {
        let mut search = Self::typed(now);
        let position = search.position.insert(*history.position());
        if let Some(guess) = go.ponder {
            position.apply(guess);
        }
        let turn = position.turn();
        search.ticket = Some(ticket);
        search.plies = history.moves().len() + usize::from(go.ponder.is_some());
        search.guess = go.ponder;
        search.mate = go.mate;
        search.infinite = go.is_infinite();
        search.stop_after = go.stop_after(turn);
        search.expires_after = go.expires_after(turn);
        search.longest_wait = go.longest_wait.filter(|_| search.expires_after.is_none());
        search.keep_limits(go, dialect);
        search
    }

    /// Watches those limits of `go` that an engine with `dialect` will not keep by itself.
    pub fn keep_limits(&mut self, go: &Go, dialect: &Dialect) {
        // Threads and iterations overshoot a little, which is no reason to cut short an engine that knows its limit.
        let nodes = |nodes: u64| {
            if dialect.has(Quirk::NoNodes) { nodes } else { nodes.max(50_000).saturating_mul(2) }
        };
        self.most_nodes = go.nodes.map(nodes);
        self.most_depth = go.depth.map(|depth| depth.saturating_sub(dialect.has(Quirk::NoDepth).into()));
        let disguised = self.position.as_ref().and_then(|position| dialect.stop_after(go, position.turn()));
        self.stop_after = self.stop_after.into_iter().chain(disguised).min();
    }

    pub fn typed(now: Instant) -> Box<Self> {
        Box::new(Self {
            ticket: None,
            tag: Tag(None),
            question: None,
            is_timed: false,
            position: None,
            plies: 0,
            guess: None,
            mate: true,
            infinite: true,
            most_nodes: None,
            most_depth: None,
            stop_after: None,
            expires_after: None,
            longest_wait: None,
            since: now,
            heard: Some(now),
            suspect: None,
        })
    }

    /// Whether this search ponders on the position that `history` has reached.
    pub fn pondered(&self, history: &History) -> bool {
        self.guess.is_some()
            && self.plies == history.moves().len()
            && self.guess.as_ref() == history.moves().last()
            && self.position.as_ref() == Some(history.position())
    }

    /// Leaves `stall` out of the time that it has taken.
    pub fn postpone(&mut self, stall: Duration, now: Instant) {
        self.since = now.min(self.since + stall);
        self.heard = self.heard.map(|heard| now.min(heard + stall));
    }

    pub fn abandon(&mut self) {
        self.ticket = None;
    }

    /// Has it stopped as soon as it has begun.
    pub fn hurry(&mut self) {
        self.stop_after = Some(Duration::ZERO);
    }

    /// Whether `info` shows that the engine pays no heed to the limit on nodes or depth.
    pub fn is_overrun_by(&self, info: &Info<'_>) -> bool {
        let nodes = self.most_nodes.zip(info.nodes).is_some_and(|(limit, nodes)| nodes > limit);
        let depth = self.most_depth.zip(info.depth).is_some_and(|(limit, depth)| depth > limit);
        self.guess.is_none() && (nodes || depth && info.has_line())
    }

    /// When the answer is too late.
    pub fn expiry(&self) -> Option<Instant> {
        self.ticket.filter(|_| self.guess.is_none())?;
        let suspect = self.suspect.filter(|_| !self.infinite).map(|_| SUSPECT_WAIT);
        let time = self.expires_after.or(suspect).into_iter().chain(self.longest_wait).min()?;
        Some(later(self.since, time))
    }

    /// The next deadline, while no `stop` has been sent.
    pub fn next_alarm(&self, timeout: Duration) -> Option<(Instant, Alarm)> {
        self.ticket.filter(|_| self.guess.is_none())?;
        let stop = self.stop_after.map(|time| (later(self.since, time), Alarm::Stop));
        let expiry = self.expiry().map(|at| (at, Alarm::Expiry));
        // With no clock only silence shows a hang, and each iteration may take a few times all before it.
        let is_untimed = stop.is_none() && self.expires_after.is_none() && self.suspect.is_none();
        let silence = self
            .heard
            .filter(|_| is_untimed && !self.infinite)
            .map(|heard| (later(heard, timeout.max((heard - self.since) * 3)), Alarm::Silence));
        [stop, expiry, silence].into_iter().flatten().min()
    }

    /// What it means that no answer has come in time.
    pub fn expire(&mut self, now: Instant) -> Option<SessionEvent> {
        self.expires_after = None;
        self.longest_wait = None;
        match self.suspect {
            Some(mv) => self.finish(Answer::Illegal(mv.to_string()), now),
            None => self.ticket.map(|ticket| SessionEvent::OutOfTime { ticket }),
        }
    }

    pub fn finish(&mut self, answer: Answer, now: Instant) -> Option<SessionEvent> {
        self.ticket.take().map(|ticket| SessionEvent::Finished { ticket, answer, elapsed: now - self.since })
    }
}
