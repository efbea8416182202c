//! A game that is played, shown and saved.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::sync::oneshot;

use super::saving::{GameFiles, Saver};
use super::{Event, Link, Service};
use crate::config::{Launch, Warning};
use crate::engine::{Engine, EngineHandle, lock};
use crate::game::{Clocks, Limits, Rules};
use crate::play::{EngineSeat, GameCommand, GameEvent, GameListener, GameLoop, HumanSeat, Seat};
use crate::record::Headers;
use crate::shogi::{ByColor, Color, History};
use crate::usi::EngineSettings;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameId(u64);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SeatSetup {
    Human { name: String },
    Engine(Box<Launch>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameSetup {
    pub seats: ByColor<SeatSetup>,
    pub start: History,
    pub limits: ByColor<Limits>,
    pub rules: Rules,
    /// Whether both engines ponder. One whose profile has `USI_Ponder` on does so anyway.
    pub ponder: bool,
    pub files: GameFiles,
    /// A file to save the game in when it ends, besides the automatic one.
    pub out: Option<PathBuf>,
}

/// Dropping it aborts the game.
pub struct Game {
    id: GameId,
    commands: UnboundedSender<GameCommand>,
    clocks: Arc<Mutex<Clocks>>,
    engines: ByColor<Option<EngineHandle>>,
}

/// A side of a game, with its engine started.
enum Player {
    Human { name: String },
    Engine(Box<Engine>),
}

/// Passes what happens in a game to the service's user, and to the disk.
pub(super) struct GameReporter {
    /// For the record's header.
    pub event_name: Option<String>,
    /// Ends when the game is closed.
    _is_open: oneshot::Sender<()>,
    game: GameId,
    link: Link,
    clocks: Arc<Mutex<Clocks>>,
    saver: Saver,
    has_human: bool,
}

impl Game {
    pub fn id(&self) -> GameId {
        self.id
    }

    pub fn send(&self, command: GameCommand) {
        // A game that has ended takes no more commands.
        let _ = self.commands.send(command);
    }

    pub fn clocks(&self) -> Clocks {
        *lock(&self.clocks)
    }

    pub fn engine(&self, color: Color) -> Option<&EngineHandle> {
        self.engines[color].as_ref()
    }
}

/// The two ends of a game that is about to be played.
pub(super) struct Opened {
    pub game: Game,
    pub reporter: GameReporter,
    pub commands: UnboundedReceiver<GameCommand>,
}

impl Opened {
    /// The game is aborted if the service closes.
    pub fn new(
        link: &Link,
        limits: ByColor<Limits>,
        engines: ByColor<Option<EngineHandle>>,
        saver: impl FnOnce(GameId) -> Saver,
    ) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let id = GameId(NEXT.fetch_add(1, Ordering::Relaxed));
        let (sender, commands) = unbounded_channel();
        let (_is_open, closed) = oneshot::channel();
        let (abort, context) = (sender.downgrade(), link.context.clone());
        link.runtime.spawn(async move {
            tokio::select! {
                () = context.closing() => drop(abort.upgrade().map(|commands| commands.send(GameCommand::Abort))),
                _ = closed => {}
            }
        });
        let clocks = Arc::new(Mutex::new(Clocks::new(limits)));
        let has_human = engines.black.is_none() || engines.white.is_none();
        let reporter = GameReporter {
            event_name: None,
            _is_open,
            game: id,
            saver: saver(id),
            link: link.clone(),
            clocks: clocks.clone(),
            has_human,
        };
        Self { game: Game { id, commands: sender, clocks, engines }, reporter, commands }
    }
}

impl GameReporter {
    pub fn close(self) {
        self.saver.close();
    }
}

impl GameListener for GameReporter {
    fn event(&mut self, mut event: GameEvent) {
        if let (GameEvent::Started { headers }, Some(name)) = (&mut event, &self.event_name) {
            headers.set(Headers::EVENT, name);
        }
        self.saver.note(&event);
        self.link.send(Event::Game { game: self.game, event });
        // Such a game goes no faster than its human, who is waiting to see the move.
        if self.has_human {
            (self.link.waker)();
        }
    }

    fn clocks(&mut self, clocks: &Clocks) {
        *lock(&self.clocks) = *clocks;
        self.link.changed();
    }
}

impl Service {
    pub fn play(&self, setup: GameSetup) -> Game {
        let mut players = ByColor::from_fn(|color| self.player(&setup, color));
        let engines = ByColor::from_fn(|color| players[color].engine().map(|engine| engine.handle().clone()));
        let saver =
            |id| Saver::new(id, &setup.start, self.home.clone(), setup.files, setup.out, self.link.clone());
        let Opened { game, mut reporter, mut commands } =
            Opened::new(&self.link, setup.limits, engines, saver);
        self.spawn(async move {
            for engine in [players.black.engine(), players.white.engine()].into_iter().flatten() {
                if let Some(warning) = Warning::of_position(engine.launch(), setup.start.position()) {
                    engine.warn(warning);
                    break;
                }
            }
            let seats = ByColor { black: players.black.seat(), white: players.white.seat() };
            GameLoop::new(seats, setup.start, setup.limits, setup.rules, &mut commands, &mut reporter)
                .play()
                .await;
            tokio::join!(players.black.close(), players.white.close());
            reporter.close();
        });
        game
    }

    fn player(&self, setup: &GameSetup, color: Color) -> Player {
        let launch = match &setup.seats[color] {
            SeatSetup::Human { name } => return Player::Human { name: name.clone() },
            SeatSetup::Engine(launch) => launch,
        };
        let mut engine =
            Engine::new(Launch::clone(launch), color.pick("black", "white"), self.link.context.clone());
        let game = Some((setup.rules.impasse, setup.rules.max_plies));
        let margin = launch.margin(&setup.limits[color], setup.rules.grace);
        engine.configure(EngineSettings { ponder: setup.ponder, game, margin, ..launch.settings() });
        engine.watch();
        Player::Engine(Box::new(engine))
    }
}

impl Player {
    fn engine(&mut self) -> Option<&mut Engine> {
        match self {
            Self::Human { .. } => None,
            Self::Engine(engine) => Some(engine),
        }
    }

    fn seat(&mut self) -> Box<dyn Seat + '_> {
        match self {
            Self::Human { name } => HumanSeat::boxed(name.clone()),
            Self::Engine(engine) => EngineSeat::boxed(engine),
        }
    }

    async fn close(&mut self) {
        if let Some(engine) = self.engine() {
            engine.close().await;
        }
    }
}
