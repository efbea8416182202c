//! A tournament while it runs.
//!
//! The director, on the service's thread, seats engines for each game and hands the finished games to the
//! scribe. That stores them on a thread of its own, and only then counts them in the snapshot.

mod bout;
mod breaker;
mod director;
mod logbook;
mod preparation;
mod remote;
mod roster;
mod scribe;

use std::net::SocketAddr;
use std::sync::{Arc, Mutex, OnceLock};

use tokio::sync::watch;

pub use self::remote::serve_as_worker;
use komadai_core::game::Clocks;
use komadai_core::shogi::{ByColor, Move, Position, Score};
use komadai_runtime::engine::{EngineContext, lock};

use super::results::Scoreboard;
use super::store::Inputs;
use super::{Dashboard, Plan, Snapshot, Status};

/// Dropping it stops the run, which can be resumed.
pub struct Run {
    shown: Arc<Shown>,
    dashboard: Option<Dashboard>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LiveGame {
    /// Its place in the schedule, from 1.
    pub number: usize,
    /// Below the number of parallel games.
    pub table: usize,
    pub players: ByColor<usize>,
    /// Until then the engines are loading.
    pub started: bool,
    pub position: Position,
    pub last_move: Option<Move>,
    pub plies: usize,
    /// Each side's latest.
    pub scores: ByColor<Option<Score>>,
    pub clocks: Clocks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Order {
    Play,
    Pause,
    Stop,
}

/// What the run shares with its handle.
struct Shown {
    snapshot: Mutex<Arc<Snapshot>>,
    tables: Vec<Mutex<Option<LiveGame>>>,
    order: watch::Sender<Order>,
    service: Arc<EngineContext>,
    /// The engines' files as they were when the directory was opened. A worker has copies, which do not change.
    inputs: OnceLock<Inputs>,
}

impl Shown {
    const MOST_WARNINGS: usize = 200;

    fn new(plan: &Plan, service: Arc<EngineContext>) -> Arc<Self> {
        let config = &plan.config;
        Arc::new(Self {
            snapshot: Mutex::new(Arc::new(plan.preview())),
            tables: (0..config.parallel).map(|_| Mutex::default()).collect(),
            order: watch::Sender::new(Order::Play),
            service,
            inputs: OnceLock::new(),
        })
    }

    fn update(&self, change: impl FnOnce(&mut Snapshot)) {
        change(Arc::make_mut(&mut lock(&self.snapshot)));
        self.service.changed.notify_one();
    }

    fn set_status(&self, status: Status) {
        self.update(|snapshot| snapshot.status = status);
    }

    /// Each warning is given once.
    fn warn(&self, warning: impl ToString) {
        let warning = warning.to_string();
        let snapshot = lock(&self.snapshot).clone();
        if !snapshot.warnings.contains(&warning) && snapshot.warnings.len() < Self::MOST_WARNINGS {
            self.update(|snapshot| snapshot.warnings.push(warning));
        }
    }

    fn show(&self, scoreboard: &Scoreboard, time_left: Option<std::time::Duration>) {
        let mut figures = scoreboard.figures();
        for warning in figures.warnings.drain(..) {
            self.warn(warning);
        }
        self.update(|snapshot| {
            let Snapshot { name, folder, status, engines, scheduled, resumed, warnings, .. } =
                std::mem::take(snapshot);
            *snapshot = Snapshot {
                name,
                folder,
                status,
                engines,
                scheduled,
                resumed,
                warnings,
                time_left,
                ..figures
            };
        });
    }

    fn live(&self) -> Vec<LiveGame> {
        self.tables.iter().filter_map(|table| lock(table).clone()).collect()
    }

    /// Starts a dashboard at `address` or, if that port is taken, at a free one.
    fn serve(self: &Arc<Self>, address: SocketAddr) -> Option<Dashboard> {
        [address.port(), 0].into_iter().find_map(|port| {
            let shown = self.clone();
            let look = move || {
                let live = shown.live();
                (lock(&shown.snapshot).clone(), live)
            };
            Dashboard::start((address.ip(), port).into(), look).map_err(|error| self.warn(error)).ok()
        })
    }

    /// A stop is final.
    fn command(&self, order: Order) {
        self.order.send_if_modified(|present| {
            *present != Order::Stop && std::mem::replace(present, order) != order
        });
    }
}

impl Run {
    /// A run of `plan`, and the task that carries it out. It stops when `service` closes.
    pub fn new(plan: Plan, service: Arc<EngineContext>) -> (Self, impl Future<Output = ()> + Send) {
        let shown = Shown::new(&plan, service);
        let dashboard = plan.config.dashboard.and_then(|address| shown.serve(address));
        (Self { shown: shown.clone(), dashboard }, director::direct(Arc::new(plan), shown))
    }

    /// It is the same `Arc` until something changes.
    pub fn snapshot(&self) -> Arc<Snapshot> {
        lock(&self.shown.snapshot).clone()
    }

    pub fn live(&self) -> Vec<LiveGame> {
        self.shown.live()
    }

    /// The address of its page, if the config asks for one.
    pub fn dashboard(&self) -> Option<String> {
        self.dashboard.as_ref().map(Dashboard::url)
    }

    /// Freezes the games in play. An engine that is thinking gets the time of that move back.
    pub fn pause(&self) {
        self.shown.command(Order::Pause);
    }

    pub fn resume(&self) {
        self.shown.command(Order::Play);
    }

    /// The games in play are given up, and played again if the run is resumed.
    pub fn stop(&self) {
        self.shown.command(Order::Stop);
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.stop();
    }
}
