//! Games on a CSA server: a series that is played there, or one that is watched.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crossbeam_channel::{Receiver, Sender};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::sync::watch;

use super::games::{GameReporter, Opened};
use super::saving::Saver;
use super::{Event, Game, GameFiles, Link, Service, Task};
use crate::config::{Home, Launch};
use crate::csa::{self, GameSummary, Host, LineListener, Series, Server, Status, Wish};
use crate::engine::{Engine, EngineHandle};
use crate::play::GameCommand;
use crate::shogi::ByColor;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VisitId(u64);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ServerEvent {
    Status(Status),
    /// [`Visit::take_game`] has it. Its own events follow.
    GameBegun,
    /// With no password in it.
    Line {
        is_sent: bool,
        text: String,
    },
    /// The last event, with the reason if it has come before its time.
    Left(Option<String>),
}

/// A stay on a server. Dropping it leaves as soon as no game is in play.
pub struct Visit {
    id: VisitId,
    wishes: watch::Sender<Wish>,
    games: Receiver<(GameSummary, Game)>,
    engine: Option<EngineHandle>,
}

struct VisitHost {
    id: VisitId,
    link: Link,
    home: Home,
    files: GameFiles,
    games: Sender<(GameSummary, Game)>,
    engine: Option<EngineHandle>,
}

impl Visit {
    pub fn id(&self) -> VisitId {
        self.id
    }

    pub fn wish(&self, wish: Wish) {
        self.wishes.send_modify(|before| *before = wish.max(*before));
    }

    pub fn is_stopping(&self) -> bool {
        *self.wishes.borrow() != Wish::GoOn
    }

    /// Dropping the game loses it.
    pub fn take_game(&self) -> Option<(GameSummary, Game)> {
        self.games.try_recv().ok()
    }

    pub fn engine(&self) -> Option<&EngineHandle> {
        self.engine.as_ref()
    }
}

impl VisitHost {
    fn send(&self, event: ServerEvent) {
        self.link.send(Event::Server { visit: self.id, event });
    }

    /// It is told once the last record is written.
    fn leave(self, failure: Option<String>) {
        self.link.disk.clone().run(move || self.send(ServerEvent::Left(failure)));
    }
}

impl Host for VisitHost {
    type Listener = GameReporter;

    fn status(&mut self, status: Status) {
        self.send(ServerEvent::Status(status));
    }

    fn lines(&self) -> LineListener {
        let (events, visit) = (self.link.events.clone(), self.id);
        // Nothing on the screen changes for a line, so nobody is woken.
        Arc::new(move |is_sent, text| {
            _ = events
                .send(Event::Server { visit, event: ServerEvent::Line { is_sent, text: text.to_owned() } })
        })
    }

    fn begin(&mut self, summary: &GameSummary) -> (GameReporter, UnboundedReceiver<GameCommand>) {
        let engines =
            ByColor::from_fn(|color| self.engine.clone().filter(|_| summary.own_side == Some(color)));
        let saver = |id| {
            Saver::new(id, &summary.start, self.home.clone(), self.files.clone(), None, self.link.clone())
        };
        let Opened { game, mut reporter, commands } =
            Opened::new(&self.link, summary.limits(), engines, saver);
        reporter.event_name = Some(summary.id.clone());
        // With nobody to take it, the game is dropped, and so aborted.
        let _ = self.games.send((summary.clone(), game));
        self.send(ServerEvent::GameBegun);
        (reporter, commands)
    }

    fn finish(&mut self, reporter: GameReporter) {
        reporter.close();
    }
}

impl Service {
    fn visit(
        &self,
        files: GameFiles,
        engine: Option<EngineHandle>,
    ) -> (Visit, VisitHost, watch::Receiver<Wish>) {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let id = VisitId(NEXT.fetch_add(1, Ordering::Relaxed));
        let (wishes, wished) = watch::channel(Wish::GoOn);
        let (sender, games) = crossbeam_channel::unbounded();
        let host = VisitHost {
            id,
            link: self.link.clone(),
            home: self.home.clone(),
            files,
            games: sender,
            engine: engine.clone(),
        };
        let (context, closing) = (self.link.context.clone(), wishes.clone());
        self.runtime.spawn(async move {
            tokio::select! {
                () = context.closing() => closing.send_modify(|wish| *wish = Wish::StopNow),
                () = closing.closed() => {}
            }
        });
        (Visit { id, wishes, games, engine }, host, wished)
    }

    /// With no `launch`, the user plays.
    pub fn play_on_server(&self, series: Series, launch: Option<Launch>, files: GameFiles) -> Visit {
        let mut engine = launch.map(|launch| Engine::new(launch, "engine", self.link.context.clone()));
        let (visit, mut host, wishes) =
            self.visit(files, engine.as_ref().map(|engine| engine.handle().clone()));
        self.spawn(async move {
            if let Some(engine) = &mut engine {
                engine.watch();
            }
            let ended = series.play(engine.as_mut(), &mut host, wishes).await;
            if let Some(engine) = &mut engine {
                engine.close().await;
            }
            host.leave(ended.err());
        });
        visit
    }

    pub fn watch_on_server(&self, server: Server, id: String, files: GameFiles) -> Visit {
        let (visit, mut host, wishes) = self.visit(files, None);
        self.spawn(async move {
            let ended = csa::watch(&server, &id, &mut host, wishes).await;
            host.leave(ended.err().map(|error| error.to_string()));
        });
        visit
    }

    /// The ids of the games that are being played there.
    pub fn games_on_server(&self, server: Server) -> Task<Result<Vec<String>, String>> {
        let (promise, task) = Task::promised();
        let link = self.link.clone();
        self.runtime.spawn(async move {
            promise.fulfil(csa::running_games(&server).await.map_err(|error| error.to_string()));
            link.changed();
        });
        task
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        self.wish(Wish::StopAfterGame);
    }
}
