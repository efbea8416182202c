//! A game that is played, shown and saved.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use super::saving::Saver;
use super::{Event, Link, Service};
use crate::config::{Launch, Warning};
use crate::engine::{Engine, EngineHandle, lock};
use crate::game::{Clocks, Limits, Rules};
use crate::play::{GameCommand, GameEvent, GameListener, GameLoop, Player};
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

struct Audience {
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

impl GameListener for Audience {
    fn event(&mut self, event: GameEvent) {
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
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let id = GameId(NEXT.fetch_add(1, Ordering::Relaxed));
        let link = self.link.clone();
        let mut players = ByColor::from_fn(|color| self.seat(&setup, color));
        let engines = ByColor::from_fn(|color| players[color].engine().map(|engine| engine.handle().clone()));
        let (commands, mut receiver) = unbounded_channel();
        let abort = commands.downgrade();
        let clocks = Arc::new(Mutex::new(Clocks::new(setup.limits)));
        let mut audience = Audience {
            game: id,
            saver: Saver::new(id, &setup.start, self.home.clone(), setup.out, link.clone()),
            link: link.clone(),
            clocks: clocks.clone(),
            has_human: engines.black.is_none() || engines.white.is_none(),
        };
        self.spawn(async move {
            let warning =
                |engine: &&mut Engine| Warning::of_position(engine.launch(), setup.start.position());
            let seated = [&mut players.black, &mut players.white].into_iter().filter_map(Player::engine);
            if let Some((warning, engine)) =
                seated.filter_map(|engine| Some((warning(&engine)?, engine))).next()
            {
                engine.warn(warning);
            }
            let closing = tokio::spawn(async move {
                link.context.closing().await;
                abort.upgrade().map(|commands| commands.send(GameCommand::Abort))
            });
            GameLoop::new(&mut players, setup.start, setup.limits, setup.rules, &mut receiver, &mut audience)
                .play()
                .await;
            closing.abort();
            tokio::join!(dismiss(&mut players.black), dismiss(&mut players.white));
            audience.saver.close();
        });
        Game { id, commands, clocks, engines }
    }

    fn seat(&self, setup: &GameSetup, color: Color) -> Player {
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

async fn dismiss(player: &mut Player) {
    if let Some(engine) = player.engine() {
        engine.close().await;
    }
}
