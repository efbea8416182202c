//! One game after another on a server: getting the engine ready, logging in, waiting, playing, and logging in again.

use std::future::pending;
use std::time::{Duration, Instant};

use komadai_core::game::Outcome;
use komadai_core::tr;
use komadai_core::usi::EngineSettings;
use komadai_runtime::engine::{Engine, EngineEvent, EngineState};
use komadai_runtime::play::{EngineSeat, GameCommand, GameListener, GameLoop, HumanSeat, Seat};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::sync::watch;
use tokio::time::sleep;

use crate::account::Account;
use crate::client::{Client, ClientEvent, CsaError};
use crate::connection::{Connection, LineListener};
use crate::seats::seats;
use crate::summary::GameSummary;

const FIRST_WAIT: Duration = Duration::from_secs(1);
const LONGEST_WAIT: Duration = Duration::from_secs(60);
/// A server that has never let us in is given up after so many tries: its name is probably mistyped.
const FIRST_TRIES: u32 = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series {
    pub account: Account,
    /// How many games are to start. With none, it goes on until it is stopped.
    pub games: Option<u32>,
    pub logs_in_again: bool,
    pub restarts_engine: bool,
    pub ponders: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wish {
    #[default]
    GoOn,
    /// A game that has been agreed is played out.
    StopAfterGame,
    /// A game in play is for the host to abort.
    StopNow,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    StartingEngine,
    Connecting,
    Waiting,
    Agreed,
    Playing,
    /// After this trouble, it tries again in so long.
    Retrying(String, Duration),
    /// Something that the user should know, and that changes nothing.
    Notice(String),
}

/// Whoever shows and saves the games.
pub trait Host: Send {
    type Listener: GameListener + Send;

    fn status(&mut self, status: Status);

    fn lines(&self) -> LineListener;

    fn begin(&mut self, summary: &GameSummary) -> (Self::Listener, UnboundedReceiver<GameCommand>);

    fn finish(&mut self, listener: Self::Listener);
}

enum Trouble {
    Server(CsaError),
    Engine(String),
}

impl Status {
    pub fn text(&self) -> String {
        match self {
            Self::StartingEngine => tr!("csa-starting-engine"),
            Self::Connecting => tr!("csa-connecting"),
            Self::Waiting => tr!("csa-waiting"),
            Self::Agreed => tr!("csa-agreed"),
            Self::Playing => tr!("csa-playing"),
            Self::Retrying(cause, wait) => tr!("csa-retrying", cause = cause, seconds = wait.as_secs()),
            Self::Notice(text) => text.clone(),
        }
    }
}

/// Returns when `wishes` has come to `least`, or nobody is left to wish.
pub(crate) async fn wished(wishes: &mut watch::Receiver<Wish>, least: Wish) {
    let _ = wishes.wait_for(|&wish| wish >= least).await;
}

pub(crate) async fn play_game(
    summary: &GameSummary,
    connection: Connection,
    player: Option<Box<dyn Seat + '_>>,
    host: &mut impl Host,
) -> Outcome {
    host.status(Status::Playing);
    let (mut listener, mut commands) = host.begin(summary);
    let seats = seats(summary, connection, player);
    let outcome = GameLoop::new(
        seats,
        summary.start.clone(),
        summary.limits(),
        summary.rules(),
        &mut commands,
        &mut listener,
    )
    .play()
    .await;
    host.finish(listener);
    outcome
}

/// What the engine next says of its readiness. With no engine, never.
async fn readiness(engine: &mut Option<&mut Engine>) -> Result<(), Trouble> {
    let Some(engine) = engine else { return pending().await };
    loop {
        match engine.next().await {
            EngineEvent::Ready => return Ok(()),
            EngineEvent::Failed(failure) => return Err(Trouble::Engine(failure.to_string())),
            _ => {}
        }
    }
}

impl Series {
    /// With no `engine`, the user plays. An error says why it has ended before its time.
    pub async fn play(
        &self,
        mut engine: Option<&mut Engine>,
        host: &mut impl Host,
        mut wishes: watch::Receiver<Wish>,
    ) -> Result<(), String> {
        self.account.check()?;
        let mut played = 0;
        let mut failures = 0;
        let mut has_logged_in = false;
        while self.games.is_none_or(|games| played < games) && *wishes.borrow() == Wish::GoOn {
            let trouble = match self.find_game(&mut engine, host, &mut wishes, &mut has_logged_in).await {
                Ok(None) => break,
                Ok(Some((summary, connection))) => {
                    let player = engine
                        .as_deref_mut()
                        .map_or_else(|| HumanSeat::boxed(String::new()), EngineSeat::boxed);
                    play_game(&summary, connection, Some(player), host).await;
                    (played, failures) = (played + 1, 0);
                    if let Some(engine) =
                        engine.as_mut().filter(|_| self.restarts_engine && self.games != Some(played))
                    {
                        engine.close().await;
                    }
                    continue;
                }
                Err(trouble) => trouble,
            };
            failures += 1;
            let (cause, is_passing) = match trouble {
                // While the server still holds a line that was cut, it refuses the same name.
                Trouble::Server(error @ (CsaError::LoginRefused | CsaError::Other(_))) => {
                    (error.to_string(), has_logged_in)
                }
                Trouble::Server(error) => (error.to_string(), has_logged_in || failures < FIRST_TRIES),
                Trouble::Engine(failure) => (failure, has_logged_in && failures < FIRST_TRIES),
            };
            if !is_passing || !self.logs_in_again {
                return Err(cause);
            }
            let wait = LONGEST_WAIT.min(FIRST_WAIT * (1 << (failures - 1).min(8)));
            host.status(Status::Retrying(cause, wait));
            tokio::select! {
                () = sleep(wait) => {}
                () = wished(&mut wishes, Wish::StopAfterGame) => break,
            }
        }
        Ok(())
    }

    /// With no `summary`, for whatever game may come.
    fn prepare(&self, engine: &mut Engine, summary: Option<&GameSummary>) {
        if matches!(engine.handle().state(), EngineState::Failed(_) | EngineState::Ended) {
            engine.restart();
        }
        let game = summary.map(|summary| (summary.rules().impasse, summary.max_plies));
        engine.configure(EngineSettings { ponder: self.ponders, game, ..engine.launch().settings() });
        engine.session.new_game(Instant::now());
    }

    /// None if the user has stopped it.
    async fn find_game(
        &self,
        engine: &mut Option<&mut Engine>,
        host: &mut impl Host,
        wishes: &mut watch::Receiver<Wish>,
        has_logged_in: &mut bool,
    ) -> Result<Option<(GameSummary, Connection)>, Trouble> {
        let connecting = async {
            if let Some(starting) = engine {
                host.status(Status::StartingEngine);
                self.prepare(starting, None);
                readiness(engine).await?;
            }
            host.status(Status::Connecting);
            Connection::open(&self.account, Client::player, host.lines()).await.map_err(Trouble::Server)
        };
        let mut connection = tokio::select! {
            connection = connecting => connection?,
            () = wished(wishes, Wish::StopAfterGame) => return Ok(None),
        };
        loop {
            let least = if connection.client.has_agreed() { Wish::StopNow } else { Wish::StopAfterGame };
            let event = tokio::select! {
                event = connection.next() => event.map_err(Trouble::Server)?,
                ready = readiness(engine) => {
                    ready?;
                    connection.client.agree(Instant::now());
                    continue;
                }
                () = wished(wishes, least) => {
                    connection.log_out();
                    return Ok(None);
                }
            };
            match event {
                ClientEvent::LoggedIn => {
                    *has_logged_in = true;
                    host.status(Status::Waiting);
                }
                // The engine is told the game's rules while no clock runs.
                ClientEvent::Offered(summary) => {
                    match engine {
                        Some(engine) => self.prepare(engine, Some(&summary)),
                        None => connection.client.agree(Instant::now()),
                    }
                    host.status(Status::Agreed);
                }
                ClientEvent::Rejected(why) => {
                    host.status(Status::Notice(why));
                    host.status(Status::Waiting);
                }
                ClientEvent::Started(summary) => return Ok(Some((*summary, connection))),
                ClientEvent::Moved(..) | ClientEvent::Ended(_) | ClientEvent::Listed(_) => {}
            }
        }
    }
}
