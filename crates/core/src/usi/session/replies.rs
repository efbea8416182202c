//! What the session makes of each line from the engine.

use std::sync::Arc;
use std::time::Instant;

use super::{Session, SessionEvent, SessionState, later};
use crate::shogi::Move;
use crate::text;
use crate::usi::info::Info;
use crate::usi::words::Words;
use crate::usi::{AnomalyKind, Answer, Extension, Identity, Quirk};

/// Declarations past this many bytes are left out. An engine with thousands of options stays well below it.
const LONGEST_HANDSHAKE: usize = 1 << 20;

/// An engine that talks while it loads is given this many waits in all.
const LOADING_WAITS: u32 = 10;

/// Whether the engine reports an error, in a line of its own or after `info string`.
fn is_error(line: &[u8]) -> bool {
    let (message, marks) = match line.strip_prefix(b"info string ") {
        Some(message) => (message.trim_ascii_start(), &b"!:"[..]),
        None => (line, &b"!: "[..]),
    };
    let Some((word, rest)) = message.split_at_checked("error".len()) else { return false };
    let next = [rest.first(), rest.trim_ascii_start().first()];
    word.eq_ignore_ascii_case(b"error") && next.into_iter().flatten().any(|mark| marks.contains(mark))
}

impl Session {
    /// Takes a line that was read at `now`, and tells what is wrong with it, if anything.
    pub fn receive(&mut self, line: &[u8], now: Instant) -> Option<AnomalyKind> {
        match &mut self.state {
            SessionState::Loading(wait)
                if now - wait.since < self.timeout.saturating_mul(LOADING_WAITS - 1) =>
            {
                wait.deadline = wait.deadline.map(|deadline| deadline.max(later(now, self.timeout)));
            }
            SessionState::Search(search) => search.heard = Some(now),
            _ => {}
        }
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        if is_error(line) && !matches!(self.state, SessionState::Ended) {
            let is_harmless = self.identity.known().is_harmless(&text::printable(line), &self.options_sent);
            return (!is_harmless).then_some(AnomalyKind::ErrorMessage);
        }
        let starred = |&byte| if byte == b'@' { b'*' } else { byte };
        let mended: Option<Vec<u8>> = (self.dialect.has(Quirk::AtDrops)
            && !matches!(self.state, SessionState::Handshake(_)))
        .then(|| line.iter().map(starred).collect());
        let mut words = Words::new(mended.as_deref().unwrap_or(line));
        match (words.next()?, &self.state) {
            (b"id" | b"option", SessionState::Handshake(_)) if self.handshake.len() < LONGEST_HANDSHAKE => {
                self.handshake.extend(line.iter().chain(b"\n"));
            }
            (b"usiok", SessionState::Handshake(_)) => self.identify(now),
            (b"readyok", SessionState::Loading(_)) => {
                self.is_between_games = false;
                self.has_typed_command = false;
                self.events.push_back(SessionEvent::Ready);
                self.state = SessionState::Idle;
                self.advance(now);
            }
            // One that comes before any position may be from an engine that warms itself up.
            (b"bestmove", SessionState::Loading(_))
                if !self.has_typed_command && !self.position.is_empty() =>
            {
                return Some(AnomalyKind::DuplicateBestmove);
            }
            // Banners, and what a typed command such as `bench` prints.
            (_, SessionState::Handshake(_) | SessionState::Loading(_) | SessionState::Ended) => {}
            (b"info", _) => return self.receive_info(words, now),
            (b"bestmove", _) => return self.receive_answer(words, false, now),
            (b"checkmate", _) => return self.receive_answer(words, true, now),
            (kind @ (b"reply" | b"replyok" | b"replyerror"), _) => {
                return self.receive_reply(kind, words, now);
            }
            _ => {}
        }
        None
    }

    fn identify(&mut self, now: Instant) {
        let handshake = std::mem::take(&mut self.handshake);
        let (text, encoding) = text::decode(&handshake);
        self.identity = Arc::new(Identity::parse(&text));
        self.encoding = encoding;
        self.dialect.quirks = self.dialect.quirks_of(&self.identity);
        if let Some(desired) = &mut self.desired {
            desired.keep_limits(&self.desired_go, &self.dialect);
        }
        if self.dialect.extensions(&self.identity).has(Extension::ListCommands) {
            self.list_commands(now);
            return;
        }
        self.end_handshake();
        self.advance(now);
    }

    pub(super) fn end_handshake(&mut self) {
        self.extensions = self.dialect.extensions(&self.identity);
        self.events.push_back(SessionEvent::Identified(self.identity.clone()));
        self.state = SessionState::Idle;
    }

    fn running_id(&self) -> Option<u64> {
        match &self.state {
            SessionState::Search(search) | SessionState::SearchFinished { search, .. } => search.tag.0,
            _ => None,
        }
    }

    /// The id of a line, where the engine has been sent any.
    fn id_of(&self, words: &mut Words<'_>) -> Option<u64> {
        words.id().filter(|_| self.extensions.has(Extension::Id) || self.running_id().is_some())
    }

    fn receive_info(&mut self, mut words: Words<'_>, now: Instant) -> Option<AnomalyKind> {
        match self.id_of(&mut words) {
            Some(id) if Some(id) != self.running_id() => return self.free_ponder.hear(id, words),
            Some(_) => self.free_ponder.forget(),
            None => {}
        }
        let search = match &self.state {
            SessionState::Search(search) | SessionState::SearchFinished { search, .. }
                if !self.go_unwritten =>
            {
                search
            }
            _ => {
                let has_line = Info::parse(words, self.infos.position()).has_line();
                return (has_line && !self.ponders_for_opponent()).then_some(AnomalyKind::StaleInfo);
            }
        };
        search.ticket?;
        let position = search.position.as_ref()?;
        if search.guess.is_some() && self.ponders_for_opponent() {
            return None;
        }
        let info = Info::parse(words, position);
        if !info.fits(position) {
            return (!self.ponders_for_opponent()).then_some(AnomalyKind::StaleInfo);
        }
        self.infos.note(&info);
        self.infos.note_preference(|| now.saturating_duration_since(search.since));
        if search.is_overrun_by(&info) {
            self.send_stop(now);
        }
        None
    }

    /// Such an engine's lines between its moves are not of our position, and the last may cross the next
    /// `go` or `ponderhit`.
    fn ponders_for_opponent(&self) -> bool {
        self.identity.known().ponders_for_opponent(&self.options_sent)
    }

    fn receive_answer(&mut self, mut words: Words<'_>, checkmate: bool, now: Instant) -> Option<AnomalyKind> {
        let id = self.id_of(&mut words);
        if id.is_some() && id != self.running_id() {
            return Some(AnomalyKind::DuplicateBestmove);
        }
        let (search, stopped) = match &mut self.state {
            SessionState::Search(search) if !self.go_unwritten => (search, false),
            SessionState::SearchFinished { search, .. } if !self.go_unwritten => (search, true),
            _ => return Some(AnomalyKind::DuplicateBestmove),
        };
        if checkmate && !search.mate {
            return Some(AnomalyKind::DuplicateBestmove);
        }
        let word = Words::new(words.rest()).next();
        let named = word.and_then(Move::from_usi);
        let mut anomaly = None;
        let mut origin = None;
        if let Some(position) = &search.position {
            let read = if checkmate { Answer::of_checkmate } else { Answer::of_bestmove };
            let answer = read(words, position);
            let illegal = matches!(answer, Answer::Illegal(_));
            if illegal && id.is_none() && named.is_some() && named == self.previous {
                search.suspect = named;
                return Some(AnomalyKind::DuplicateBestmove);
            }
            let passes = match (search.question, &answer) {
                (Some(Extension::DeclareWin), Answer::Win) | (Some(Extension::Book), Answer::Move { .. }) => {
                    false
                }
                (question, _) => question.is_some(),
            };
            if passes {
                self.pass(stopped, now);
                return (word != Some(b"pass")).then_some(AnomalyKind::IllegalMove);
            }
            if search.guess.is_some() {
                anomaly = (!stopped).then_some(AnomalyKind::EarlyBestmove);
            } else {
                anomaly = illegal.then_some(AnomalyKind::IllegalMove);
                let is_wanted = id.is_some() && !illegal && search.ticket.is_some();
                origin = named.filter(|_| is_wanted).map(|mv| (*position, mv));
                self.events.extend(search.finish(answer, now));
            }
        }
        self.previous = named;
        self.free_ponder.forget();
        if let Some(id) = id.filter(|_| named.is_some() && self.may_ponder_freely()) {
            self.free_ponder.begin(id, origin.filter(|_| self.extensions.has(Extension::FreePonder)));
        }
        self.state = SessionState::Idle;
        self.advance(now);
        anomaly
    }

    /// Whether the engine ponders freely if left to itself, even where the user has switched that off.
    fn may_ponder_freely(&self) -> bool {
        (self.extensions.has(Extension::FreePonder) || self.identity.offers(Extension::FreePonder))
            && self.options_sent.get("USI_Ponder").is_some_and(|value| value == "true")
    }

    /// The engine has no book move, or cannot declare, so the search goes on to its next step.
    fn pass(&mut self, stopped: bool, now: Instant) {
        self.free_ponder.forget();
        match std::mem::replace(&mut self.state, SessionState::Idle) {
            SessionState::Search(mut search) | SessionState::SearchFinished { mut search, .. }
                if search.ticket.is_some() =>
            {
                if stopped {
                    search.hurry();
                }
                self.proceed(search);
            }
            _ => self.advance(now),
        }
    }
}
