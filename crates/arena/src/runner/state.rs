//! What a run shares with its handle: its snapshot, its boards, and whether it is to play on.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use komadai_core::game::Clocks;
use komadai_core::shogi::ByColor;
use komadai_core::usi::SearchStats;
use komadai_runtime::engine::{EngineContext, lock};
use komadai_runtime::play::GameEvent;
use tokio::sync::watch;

use crate::completion::Status;
use crate::config::Config;
use crate::game::{GameSpec, LiveGame};
use crate::plan::Plan;
use crate::play::{Launcher, Observer, Warn};
use crate::results::{Scoreboard, Snapshot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Play,
    Pause,
    Stop,
}

pub struct RunState {
    snapshot: Mutex<Arc<Snapshot>>,
    tables: Vec<Mutex<Option<LiveGame>>>,
    pub control: watch::Sender<Control>,
    pub service: Arc<EngineContext>,
}

impl RunState {
    const MOST_WARNINGS: usize = 200;

    pub fn new(plan: &Plan, service: Arc<EngineContext>) -> Arc<Self> {
        let config = &plan.config;
        Arc::new(Self {
            snapshot: Mutex::new(Arc::new(plan.preview())),
            tables: (0..config.parallel).map(|_| Mutex::default()).collect(),
            control: watch::Sender::new(Control::Play),
            service,
        })
    }

    pub fn update(&self, change: impl FnOnce(&mut Snapshot)) {
        change(Arc::make_mut(&mut lock(&self.snapshot)));
        self.service.changes.report();
    }

    pub fn set_status(&self, status: Status) {
        self.update(|snapshot| snapshot.status = status);
    }

    /// Each warning is given once.
    pub fn warn(&self, warning: impl ToString) {
        let warning = warning.to_string();
        let snapshot = lock(&self.snapshot).clone();
        if !snapshot.warnings.contains(&warning) && snapshot.warnings.len() < Self::MOST_WARNINGS {
            self.update(|snapshot| snapshot.warnings.push(warning));
        }
    }

    pub fn show(&self, scoreboard: &Scoreboard, time_left: Option<Duration>) {
        let mut figures = scoreboard.figures();
        for warning in figures.warnings.drain(..) {
            self.warn(warning);
        }
        self.update(|snapshot| {
            let Snapshot { name, folder, status, engines, scheduled, resumed, settings, warnings, .. } =
                std::mem::take(snapshot);
            *snapshot = Snapshot {
                name,
                folder,
                status,
                engines,
                scheduled,
                resumed,
                settings,
                warnings,
                time_left,
                ..figures
            };
        });
    }

    pub fn snapshot(&self) -> Arc<Snapshot> {
        lock(&self.snapshot).clone()
    }

    pub fn warner(self: &Arc<Self>) -> Warn {
        let state = self.clone();
        Arc::new(move |warning| state.warn(warning))
    }

    /// One for the games of `config` that are played on this machine.
    pub fn launcher(self: &Arc<Self>, config: &Config) -> Launcher {
        let entrants = config.entrants.iter().cloned().enumerate().collect();
        Launcher::new(entrants, config.conditions(), self.service.host.clone(), self.warner())
    }

    pub fn live(&self) -> Vec<LiveGame> {
        self.tables.iter().filter_map(|table| lock(table).clone()).collect()
    }

    /// A stop is final.
    pub fn command(&self, control: Control) {
        self.control.send_if_modified(|present| {
            *present != Control::Stop && std::mem::replace(present, control) != control
        });
    }
}

/// Shows a game at a table for as long as it is kept.
pub struct LiveTable {
    state: Arc<RunState>,
    table: usize,
}

impl LiveTable {
    pub fn new(state: Arc<RunState>, table: usize, spec: &GameSpec) -> Self {
        *lock(&state.tables[table]) = Some(LiveGame {
            number: spec.number,
            table,
            players: spec.players,
            started: false,
            position: spec.opening.position,
            last_move: None,
            plies: 0,
            scores: ByColor::default(),
            clocks: Clocks::new(spec.limits()),
        });
        state.service.changes.report();
        Self { state, table }
    }

    fn show(&self, change: impl FnOnce(&mut LiveGame)) {
        if let Some(live) = &mut *lock(&self.state.tables[self.table]) {
            change(live);
        }
    }
}

impl Observer for LiveTable {
    fn event(&mut self, event: &GameEvent, _searched: Option<(Duration, SearchStats)>) {
        match event {
            GameEvent::Started { .. } => self.show(|live| live.started = true),
            GameEvent::Moved { mv, evaluation, .. } => self.show(|live| {
                live.scores[live.position.turn()] = evaluation.as_ref().map(|found| found.score);
                live.position.apply(*mv);
                live.last_move = Some(*mv);
                live.plies += 1;
            }),
            _ => {}
        }
    }

    fn clocks(&mut self, clocks: &Clocks) {
        self.show(|live| live.clocks = *clocks);
        self.state.service.changes.report();
    }
}

impl Drop for LiveTable {
    fn drop(&mut self) {
        *lock(&self.state.tables[self.table]) = None;
    }
}
