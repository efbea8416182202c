//! What the session makes of each line from the engine.

use std::sync::Arc;
use std::time::Instant;

use super::{Event, Session, State, later};
use crate::shogi::Move;
use crate::text;
use crate::usi::info::Info;
use crate::usi::words::Words;
use crate::usi::{AnomalyKind, Answer, Identity};

/// Declarations past this many bytes are left out. An engine with thousands of options stays well below it.
const LONGEST_HANDSHAKE: usize = 1 << 20;

/// An engine that talks while it loads is given this many waits in all.
const LOADING_WAITS: u32 = 10;

impl Session {
    /// Takes a line that was read at `now`, and tells what is wrong with it, if anything.
    pub fn receive(&mut self, line: &[u8], now: Instant) -> Option<AnomalyKind> {
        match &mut self.state {
            State::Loading(wait) if now - wait.since < self.patience.saturating_mul(LOADING_WAITS - 1) => {
                wait.deadline = wait.deadline.map(|deadline| deadline.max(later(now, self.patience)));
            }
            State::Search(search) => search.heard = Some(now),
            _ => {}
        }
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        let mut words = Words::new(line);
        match (words.next()?, &self.state) {
            (b"id" | b"option", State::Handshake(_)) if self.handshake.len() < LONGEST_HANDSHAKE => {
                self.handshake.extend(line.iter().chain(b"\n"));
            }
            (b"usiok", State::Handshake(_)) => self.identify(now),
            (b"readyok", State::Loading(_)) => {
                self.events.push_back(Event::Ready);
                self.state = State::Idle;
                self.advance(now);
            }
            // Banners, and what a typed command such as `bench` prints.
            (_, State::Handshake(_) | State::Loading(_) | State::Ended) => {}
            (b"info", _) => return self.receive_info(words, now),
            (b"bestmove", _) => return self.receive_answer(words, false, now),
            (b"checkmate", _) => return self.receive_answer(words, true, now),
            _ => {}
        }
        None
    }

    fn identify(&mut self, now: Instant) {
        let handshake = std::mem::take(&mut self.handshake);
        let (text, encoding) = text::decode(&handshake);
        (self.identity, self.encoding) = (Arc::new(Identity::parse(&text)), encoding);
        self.events.push_back(Event::Identified(self.identity.clone()));
        self.state = State::Idle;
        self.advance(now);
    }

    fn receive_info(&mut self, words: Words<'_>, now: Instant) -> Option<AnomalyKind> {
        let search = match &self.state {
            State::Search(search) | State::SearchFinished { search, .. } if !self.go_unwritten => search,
            _ => {
                return Info::parse(words, self.notebook.position())
                    .has_line()
                    .then_some(AnomalyKind::StaleInfo);
            }
        };
        search.ticket?;
        let position = search.position.as_ref()?;
        if search.guess.is_some() && self.ponders_before_the_guess() {
            return None;
        }
        let info = Info::parse(words, position);
        if !info.fits(position) {
            let is_left_over = search.was_pondering && self.ponders_before_the_guess();
            return (!is_left_over).then_some(AnomalyKind::StaleInfo);
        }
        self.notebook.note(&info);
        if search.is_overrun_by(&info) {
            self.send_stop(now);
        }
        None
    }

    /// With this option YaneuraOu ponders on the opponent's position, so its lines are not ours. The
    /// last of them comes after `ponderhit`.
    fn ponders_before_the_guess(&self) -> bool {
        self.options_sent.get("Stochastic_Ponder").is_some_and(|value| value == "true")
    }

    fn receive_answer(&mut self, words: Words<'_>, checkmate: bool, now: Instant) -> Option<AnomalyKind> {
        let (search, stopped) = match &mut self.state {
            State::Search(search) if !self.go_unwritten => (search, false),
            State::SearchFinished { search, .. } if !self.go_unwritten => (search, true),
            _ => return Some(AnomalyKind::DuplicateBestmove),
        };
        if checkmate && !search.mate {
            return Some(AnomalyKind::DuplicateBestmove);
        }
        let named = Words::new(words.rest()).next().and_then(Move::from_usi);
        let mut anomaly = None;
        if let Some(position) = &search.position {
            let read = if checkmate { Answer::of_checkmate } else { Answer::of_bestmove };
            let answer = read(words, position);
            let illegal = matches!(answer, Answer::Illegal(_));
            if illegal && named.is_some() && named == self.previous {
                search.suspect = named;
                return Some(AnomalyKind::DuplicateBestmove);
            }
            if search.guess.is_some() {
                anomaly = (!stopped).then_some(AnomalyKind::EarlyBestmove);
            } else {
                anomaly = illegal.then_some(AnomalyKind::IllegalMove);
                self.events.extend(search.finish(answer, now));
            }
        }
        self.previous = named;
        self.state = State::Idle;
        self.advance(now);
        anomaly
    }
}
