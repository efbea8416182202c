//! Queries: commands of the extensions that are answered with `reply` lines, and start no search.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::deferred::Deferred;
use super::{STOP_WAIT, Session, SessionEvent, SessionState, Ticket};
use crate::shogi::History;
use crate::text::one_line;
use crate::usi::words::Words;
use crate::usi::{AnomalyKind, Extension, Tag};
use crate::{text, tr};

/// How long an engine has to answer a query.
pub const QUERY_WAIT: Duration = Duration::from_secs(10);
const LONGEST_REPLY: usize = 256 << 10;

/// The commands of USI itself. None can be a query, since the session would lose track of the engine.
pub const STANDARD_COMMANDS: [&str; 10] =
    ["usi", "isready", "setoption", "usinewgame", "position", "go", "stop", "ponderhit", "gameover", "quit"];

/// The lines of an answer.
pub type Reply = Result<Vec<String>, NoReply>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoReply {
    #[error("{}", tr!("reply-refused", text = .0))]
    Refused(String),
    #[error("{}", tr!("reply-silent", seconds = QUERY_WAIT.as_secs()))]
    Silent,
    #[error("{}", tr!("reply-too-long", most = LONGEST_REPLY >> 10))]
    TooLong,
    /// The engine has not announced it, or is not running, and so was not asked.
    #[error("{}", tr!("reply-unasked"))]
    Unasked,
}

pub(super) struct Query {
    /// None for the `list_commands` that ends the handshake.
    pub ticket: Option<Ticket>,
    id: u64,
    pub deadline: Instant,
    lines: Vec<u8>,
}

impl Session {
    /// Asks `legalmoves` or an analysis command about `history`, once the engine is idle.
    pub fn query(&mut self, history: &History, command: &str, now: Instant) -> Ticket {
        let ticket = self.next_ticket();
        self.queue(
            [Deferred::Query { ticket, position: history.usi().to_owned(), command: one_line(command) }],
            now,
        );
        ticket
    }

    pub(super) fn begin_query(&mut self, ticket: Ticket, position: String, command: &str, now: Instant) {
        let (word, arguments) = command.trim().split_once(' ').unwrap_or((command.trim(), ""));
        let extension = if word == "legalmoves" { Extension::LegalMoves } else { Extension::AnalyzeCommands };
        if !self.extensions.has(extension) || word.is_empty() || STANDARD_COMMANDS.contains(&word) {
            self.events.push_back(SessionEvent::Replied { ticket, reply: Err(NoReply::Unasked) });
            return;
        }
        self.position = position;
        self.write_position();
        self.write_query(Some(ticket), word, arguments, now + QUERY_WAIT);
    }

    pub(super) fn list_commands(&mut self, now: Instant) {
        self.write_query(None, Extension::ListCommands.word(), "", now + STOP_WAIT);
    }

    fn write_query(&mut self, ticket: Option<Ticket>, word: &str, arguments: &str, deadline: Instant) {
        self.ids += 1;
        self.write(format!("{word}{} {arguments}", Tag(Some(self.ids))).trim_end());
        self.state = SessionState::Query(Query { ticket, id: self.ids, deadline, lines: Vec::new() });
    }

    pub(super) fn receive_reply(
        &mut self,
        kind: &[u8],
        mut words: Words<'_>,
        now: Instant,
    ) -> Option<AnomalyKind> {
        let id = words.id()?;
        let query = match &mut self.state {
            SessionState::Query(query) if query.id == id => query,
            _ => return Some(AnomalyKind::StaleReply),
        };
        let reply = match kind {
            b"reply" if query.lines.len() <= LONGEST_REPLY => {
                query.lines.extend(words.rest().iter().chain(b"\n"));
                return None;
            }
            b"reply" => return None,
            b"replyok" if query.lines.len() > LONGEST_REPLY => Err(NoReply::TooLong),
            b"replyok" => Ok(text::decode(&query.lines).0.lines().map(one_line).collect()),
            _ => Err(NoReply::Refused(text::printable(words.rest()))),
        };
        self.free_ponder.forget();
        self.end_query(reply, now);
        None
    }

    pub(super) fn end_query(&mut self, reply: Reply, now: Instant) {
        match std::mem::replace(&mut self.state, SessionState::Idle) {
            SessionState::Query(Query { ticket: Some(ticket), .. }) => {
                self.events.push_back(SessionEvent::Replied { ticket, reply })
            }
            _ => {
                let words = reply.iter().flatten().flat_map(|line| line.split_whitespace());
                Arc::make_mut(&mut self.identity).commands = words.map(str::to_owned).collect();
                self.end_handshake();
            }
        }
        self.advance(now);
    }
}
