//! The client's side of the protocol: a pure state machine that takes lines and the time, and gives lines and events.
//!
//! ```
//! use std::time::Instant;
//! use komadai_csa::{Account, Client, ClientEvent, Password, Server};
//!
//! let server = Server { host: "localhost".into(), port: 4081 };
//! let mut client = Client::player(&Account::new(server, "me".into(), Password::new("secret")), Instant::now());
//! assert_eq!(client.take_output(), ["LOGIN me secret"]);
//! assert_eq!(client.receive("LOGIN:me OK", Instant::now()), Ok(Some(ClientEvent::LoggedIn)));
//! ```

use std::collections::VecDeque;
use std::mem;
use std::time::{Duration, Instant};

use komadai_core::record::Evaluation;
use komadai_core::shogi::{Color, Move, Position};
use komadai_core::text::one_line;
use komadai_core::tr;

use crate::account::Account;
use crate::ending::{Cause, GameEnd};
use crate::moves::{read_move, write_move};
use crate::summary::GameSummary;

/// A summary or a record so far has at most so many lines.
const MOST_LINES: usize = 20_000;
/// How long the server may take to answer a login, a question, or the cause of an ending with its result.
const PATIENCE: Duration = Duration::from_secs(20);
/// shogi-server does not answer when it is asked for a game that it does not have.
const PATIENCE_FOR_GAME: Duration = Duration::from_secs(5);
/// The delay is the longest of so many of the latest round trips.
const ROUND_TRIPS: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CsaError {
    #[error("{}", tr!("csa-unreachable", server = .0, cause = .1))]
    Unreachable(String, String),
    #[error("{}", tr!("csa-refused"))]
    LoginRefused,
    #[error("{}", tr!("csa-cut"))]
    Cut,
    #[error("{}", tr!("csa-silent"))]
    Silent,
    #[error("{}", tr!("csa-no-such-game"))]
    NoSuchGame,
    #[error("{}", tr!("csa-nonsense", line = one_line(&.0.chars().take(80).collect::<String>())))]
    Nonsense(String),
    #[error("{0}")]
    Other(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ClientEvent {
    LoggedIn,
    /// [`Client::agree`] answers it.
    Offered(Box<GameSummary>),
    /// The offer is off, for this reason, and the client waits for another.
    Rejected(String),
    Started(Box<GameSummary>),
    /// Either side's.
    Moved(Move, Duration),
    Ended(GameEnd),
    Listed(Vec<String>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    Move(Move, Option<Evaluation>),
    Resign,
    Declare,
}

enum State {
    LoggingIn,
    Waiting,
    Summary(Vec<String>),
    Offered {
        summary: Box<GameSummary>,
        has_agreed: bool,
    },
    Playing(Box<Game>),
    /// The result is still to come.
    Ending {
        cause: Cause,
        own_side: Color,
    },
    Listing(Vec<String>),
    Joining {
        id: String,
        lines: Vec<String>,
    },
    Over,
}

/// What a line leads to.
type Step = (State, Option<ClientEvent>);

struct Game {
    summary: GameSummary,
    position: Position,
    turn_began: Instant,
    /// When our reply to this position was sent.
    sent: Option<Instant>,
    /// A watcher is told of a move, and then of its time.
    untimed: Option<Move>,
}

pub struct Client {
    state: State,
    output: Vec<String>,
    sends_scores: bool,
    keep_alive: Duration,
    last_sent: Instant,
    /// When the answer that is owed becomes overdue.
    deadline: Option<Instant>,
    round_trips: VecDeque<Duration>,
}

impl Game {
    fn new(summary: &GameSummary, now: Instant) -> Box<Self> {
        let position =
            summary.moves.iter().fold(*summary.start.position(), |position, &(mv, _)| position.after(mv));
        Box::new(Self { summary: summary.clone(), position, turn_began: now, sent: None, untimed: None })
    }

    fn play(&mut self, mv: Move, time: Option<&str>, now: Instant) -> ClientEvent {
        let measured = now.saturating_duration_since(mem::replace(&mut self.turn_began, now));
        let rule = self.summary.times[self.position.turn()];
        self.position.apply(mv);
        self.sent = None;
        ClientEvent::Moved(
            mv,
            time.and_then(|time| rule.charge(time, measured)).unwrap_or(measured.max(rule.least)),
        )
    }
}

impl Client {
    fn logging_in(account: &Account, mode: &str, now: Instant) -> Self {
        Self {
            state: State::LoggingIn,
            output: vec![format!("LOGIN {} {}{mode}", account.name, account.password.text())],
            sends_scores: account.sends_scores,
            keep_alive: account.keep_alive,
            last_sent: now,
            deadline: Some(now + PATIENCE),
            round_trips: VecDeque::new(),
        }
    }

    pub fn player(account: &Account, now: Instant) -> Self {
        Self::logging_in(account, "", now)
    }

    /// In shogi-server's extended mode.
    pub fn watcher(account: &Account, now: Instant) -> Self {
        Self::logging_in(account, " x1", now)
    }

    pub fn take_output(&mut self) -> Vec<String> {
        mem::take(&mut self.output)
    }

    /// A line that was sent, as a log may hold it.
    pub fn masked(line: &str) -> String {
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["LOGIN", name, ..] => format!("LOGIN {name} ***"),
            _ => line.to_owned(),
        }
    }

    fn send(&mut self, line: String, now: Instant) {
        self.output.push(line);
        self.last_sent = now;
    }

    /// The longest that a line has lately taken to the server and back.
    pub fn delay(&self) -> Duration {
        self.round_trips.iter().copied().max().unwrap_or_default()
    }

    fn note_round_trip(&mut self, time: Duration) {
        self.round_trips.truncate(ROUND_TRIPS - 1);
        self.round_trips.push_front(time);
    }

    pub fn agree(&mut self, now: Instant) {
        if let State::Offered { summary, has_agreed: has_agreed @ false } = &mut self.state {
            *has_agreed = true;
            let line = format!("AGREE {}", summary.id);
            self.send(line.trim_end().to_owned(), now);
        }
    }

    /// Whether a game may begin at any moment, so that leaving would lose it.
    pub fn has_agreed(&self) -> bool {
        matches!(self.state, State::Offered { has_agreed: true, .. })
    }

    /// Leaves properly, if that can be done now.
    pub fn log_out(&mut self, now: Instant) {
        match self.state {
            State::Offered { has_agreed: false, .. } => self.send("REJECT".to_owned(), now),
            State::Waiting => self.send("LOGOUT".to_owned(), now),
            _ => {}
        }
        self.state = State::Over;
    }

    /// Sends nothing out of turn, twice, or illegal, since the server would keep it or punish it.
    pub fn reply(&mut self, reply: &Reply, now: Instant) {
        let State::Playing(game) = &mut self.state else { return };
        if game.summary.own_side != Some(game.position.turn()) || game.sent.is_some() {
            return;
        }
        let line = match reply {
            Reply::Move(mv, _) if !game.position.is_legal(*mv) => return,
            Reply::Move(mv, evaluation) => {
                write_move(&game.position, *mv, evaluation.as_ref().filter(|_| self.sends_scores))
            }
            Reply::Resign => "%TORYO".to_owned(),
            Reply::Declare => "%KACHI".to_owned(),
        };
        game.sent = Some(now);
        self.send(line, now);
    }

    pub fn list(&mut self, now: Instant) {
        self.state = State::Listing(Vec::new());
        self.deadline = Some(now + PATIENCE);
        self.send("%%LIST".to_owned(), now);
    }

    pub fn watch(&mut self, id: &str, now: Instant) {
        let id = one_line(id.trim());
        self.deadline = Some(now + PATIENCE_FOR_GAME);
        self.send(format!("%%MONITOR2ON {id}"), now);
        self.state = State::Joining { id, lines: Vec::new() };
    }

    /// When [`Client::tick`] next has something to do.
    pub fn next_tick(&self) -> Instant {
        (self.last_sent + self.keep_alive).min(self.deadline.unwrap_or(self.last_sent + self.keep_alive))
    }

    pub fn tick(&mut self, now: Instant) -> Result<Option<ClientEvent>, CsaError> {
        if self.deadline.take_if(|deadline| now >= *deadline).is_some() {
            let error = if matches!(self.state, State::Joining { .. }) {
                CsaError::NoSuchGame
            } else {
                CsaError::Silent
            };
            return self.give_up(error).map(Some);
        }
        if now >= self.last_sent + self.keep_alive {
            self.send(String::new(), now);
        }
        Ok(None)
    }

    /// Nothing more will come. A game whose cause of ending is known has ended all the same.
    pub fn give_up(&mut self, error: CsaError) -> Result<ClientEvent, CsaError> {
        match mem::replace(&mut self.state, State::Over) {
            State::Ending { cause, .. } => {
                Ok(ClientEvent::Ended(GameEnd { cause: Some(cause), winner: None }))
            }
            _ => Err(error),
        }
    }

    pub fn receive(&mut self, line: &str, now: Instant) -> Result<Option<ClientEvent>, CsaError> {
        // The rows of a diagram may end in a space that counts.
        let line = line.trim_end_matches(['\r', '\n']);
        if line.trim().is_empty() {
            return Ok(None);
        }
        let (state, event) = match mem::replace(&mut self.state, State::Over) {
            State::LoggingIn => self.hear_login(line.trim(), now)?,
            State::Playing(game) if game.summary.own_side.is_none() => Self::hear_watched(game, line, now)?,
            State::Playing(game) => self.hear_game(game, line.trim(), now)?,
            State::Ending { cause, own_side } => Self::result(Some(cause), own_side, line.trim())
                .unwrap_or((State::Ending { cause, own_side }, None)),
            State::Listing(mut ids) => match line.strip_prefix("##[LIST] ").map(str::trim) {
                Some("+OK") => (State::Waiting, Some(ClientEvent::Listed(ids))),
                id => {
                    ids.extend(id.filter(|_| ids.len() < MOST_LINES).map(one_line));
                    (State::Listing(ids), None)
                }
            },
            State::Joining { id, lines } => Self::hear_record(id, lines, line, now)?,
            State::Over => (State::Over, None),
            state => self.hear_pairing(state, line, now)?,
        };
        if event.is_some() {
            self.deadline = None;
        }
        self.state = state;
        Ok(event)
    }

    fn hear_login(&mut self, line: &str, now: Instant) -> Result<Step, CsaError> {
        match line.strip_prefix("LOGIN:") {
            Some(answer) if answer.ends_with(" OK") => {
                self.note_round_trip(now.saturating_duration_since(self.last_sent));
                Ok((State::Waiting, Some(ClientEvent::LoggedIn)))
            }
            Some(_) => Err(CsaError::LoginRefused),
            // The line is not quoted: what is not a CSA server may echo the password.
            None => Err(CsaError::Other(tr!("csa-not-a-server"))),
        }
    }

    fn hear_pairing(&mut self, state: State, line: &str, now: Instant) -> Result<Step, CsaError> {
        Ok(match (state, line.trim()) {
            (_, "BEGIN Game_Summary") => (State::Summary(Vec::new()), None),
            (State::Summary(lines), "END Game_Summary") => match GameSummary::read(&lines).map(Box::new) {
                Ok(summary) => (
                    State::Offered { summary: summary.clone(), has_agreed: false },
                    Some(ClientEvent::Offered(summary)),
                ),
                Err(cause) => {
                    self.send("REJECT".to_owned(), now);
                    (State::Waiting, Some(ClientEvent::Rejected(tr!("csa-we-reject", cause = cause))))
                }
            },
            (State::Summary(lines), _) if lines.len() >= MOST_LINES => {
                return Err(CsaError::Nonsense(line.to_owned()));
            }
            (State::Summary(mut lines), _) => {
                lines.push(line.to_owned());
                (State::Summary(lines), None)
            }
            (State::Offered { summary, has_agreed: true }, line) if line.starts_with("START") => {
                (State::Playing(Game::new(&summary, now)), Some(ClientEvent::Started(summary)))
            }
            (State::Offered { .. }, line) if line.starts_with("REJECT") => {
                let by = line.rsplit_once(" by ").map_or("?", |(_, name)| name);
                (State::Waiting, Some(ClientEvent::Rejected(tr!("csa-they-reject", name = one_line(by)))))
            }
            (state, _) => (state, None),
        })
    }

    fn result(cause: Option<Cause>, own_side: Color, line: &str) -> Option<Step> {
        let winner = match line {
            "#WIN" => Some(own_side),
            "#LOSE" => Some(!own_side),
            "#DRAW" | "#CENSORED" | "#CHUDAN" => None,
            _ => return None,
        };
        Some((State::Over, Some(ClientEvent::Ended(GameEnd { cause, winner }))))
    }

    fn hear_game(&mut self, mut game: Box<Game>, line: &str, now: Instant) -> Result<Step, CsaError> {
        let own_side = game.summary.own_side.unwrap_or_default();
        if let Some(ended) = Self::result(Cause::of(line), own_side, line) {
            return Ok(ended);
        }
        if let Some(cause) = Cause::of(line) {
            self.deadline = Some(now + PATIENCE);
            return Ok((State::Ending { cause, own_side }, None));
        }
        let mut parts = line.split(',');
        // The standard echoes an illegal move too. Its ending follows.
        let Some(mv) = parts.next().and_then(|text| read_move(&game.position, text)) else {
            if line.starts_with(['+', '-']) {
                self.deadline.get_or_insert(now + PATIENCE);
            }
            return Ok((State::Playing(game), None));
        };
        if let Some(sent) = game.sent {
            self.note_round_trip(now.saturating_duration_since(sent));
        }
        let event = game.play(mv, parts.find_map(|part| part.strip_prefix('T')), now);
        Ok((State::Playing(game), Some(event)))
    }

    fn monitored<'a>(id: &str, line: &'a str) -> Option<&'a str> {
        line.strip_prefix("##[MONITOR2][")?.strip_prefix(id)?.strip_prefix("] ")
    }

    fn hear_record(id: String, mut lines: Vec<String>, line: &str, now: Instant) -> Result<Step, CsaError> {
        match Self::monitored(&id, line) {
            Some("+OK") => {
                let summary = GameSummary::watched(&id, &lines).map_err(CsaError::Other)?;
                return Ok((
                    State::Playing(Game::new(&summary, now)),
                    Some(ClientEvent::Started(summary.into())),
                ));
            }
            Some(_) if lines.len() >= MOST_LINES => return Err(CsaError::Nonsense(line.to_owned())),
            text => lines.extend(text.map(str::to_owned)),
        }
        Ok((State::Joining { id, lines }, None))
    }

    fn hear_watched(mut game: Box<Game>, line: &str, now: Instant) -> Result<Step, CsaError> {
        let text = Self::monitored(&game.summary.id, line).unwrap_or_default().trim();
        let cause = match text {
            "%TORYO" => Some(Cause::Resignation),
            "%KACHI" => Some(Cause::Declaration),
            _ => Cause::of(text),
        };
        if cause.is_some() {
            return Ok((State::Over, Some(ClientEvent::Ended(GameEnd { cause, winner: None }))));
        }
        let event = match (text.strip_prefix('T'), game.untimed.take()) {
            (Some(time), Some(mv)) => Some(game.play(mv, Some(time), now)),
            (_, untimed) => {
                game.untimed = read_move(&game.position, text).or(untimed);
                None
            }
        };
        Ok((State::Playing(game), event))
    }
}
