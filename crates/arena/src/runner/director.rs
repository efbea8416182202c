//! Decides which game is played next, and when the run is over.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use komadai_core::game::{Outcome, TimeoutOrigin};
use komadai_core::shogi::ByColor;
use komadai_core::tr;
use komadai_runtime::config::Warning;
use komadai_runtime::engine::lock;
use komadai_runtime::play::GameCommand;
use tokio::sync::mpsc::{self, UnboundedSender};
use tokio::task::JoinSet;

use super::breaker::Breaker;
use super::state::{Control, LiveTable, RunState};
use super::writer::Message;
use crate::completion::{Completion, RunEnd, Status, Termination};
use crate::config::{Fixture, Place};
use crate::game::{Breakdown, FinishedGame, GameResult, IncidentReport};
use crate::mode::Mode;
use crate::plan::Plan;
use crate::play::{EngineProcess, IdleEngines, Launcher, Played, Readiness, Recorder, play_game, quit_all};
use crate::remote::Workers;
use crate::results::Scoreboard;

/// How long the first game waits for all engines to declare their options, so that a wrong option stops
/// the run before it has begun.
const OPTIONS_WAIT: Duration = Duration::from_secs(10);

/// An engine that fails to start this often in a row is not tried again.
const MOST_FAILED_STARTS: u32 = 3;

pub struct Director {
    plan: Arc<Plan>,
    state: Arc<RunState>,
    launcher: Arc<Launcher>,
    /// The games still to play, by their place in the schedule.
    queue: VecDeque<usize>,
    /// The game at each table.
    tables: Vec<Option<GameInPlay>>,
    workers: Workers,
    games: JoinSet<(usize, Played, Vec<EngineProcess>)>,
    idle: IdleEngines,
    entrants: Vec<EntrantState>,
    slots: Vec<u32>,
    messages: mpsc::Sender<Message>,
    /// The writer has its own, which is a commit behind.
    mode: Mode,
    breaker: Breaker,
    /// Once it is set no game is started, and those in play are finished unless the user stops them.
    end: Option<Completion>,
    cancelled: Vec<String>,
    spoiled: usize,
    pub stopwatch: Arc<Mutex<Stopwatch>>,
}

#[derive(Clone)]
struct GameInPlay {
    /// Its place in the schedule.
    index: usize,
    place: Place,
    commands: UnboundedSender<GameCommand>,
}

/// How an entrant stands.
#[derive(Default)]
struct EntrantState {
    queued: usize,
    failed_starts: u32,
    /// Why it is no longer tried.
    withdrawn: Option<(String, Breakdown)>,
}

/// The time spent playing, without pauses.
#[derive(Default)]
pub struct Stopwatch {
    before: Duration,
    since: Option<Instant>,
}

impl Stopwatch {
    pub fn read(&self) -> Duration {
        self.before + self.since.map_or(Duration::ZERO, |since| since.elapsed())
    }
}

async fn send_incidents(writer: mpsc::Sender<Message>, reports: Vec<IncidentReport>) {
    if !reports.is_empty() {
        // A writer that has hung up has stopped the run.
        writer.send(Message::Incidents(reports)).await.unwrap_or_default();
    }
}

impl Director {
    pub fn new(
        plan: Arc<Plan>,
        state: Arc<RunState>,
        launcher: Launcher,
        played: &Scoreboard,
        messages: mpsc::Sender<Message>,
    ) -> Self {
        let config = plan.config.clone();
        let mut is_due = vec![true; config.schedule.games().len()];
        for game in played.games.iter() {
            if let Some(is_due) = is_due.get_mut(game.number.wrapping_sub(1)) {
                *is_due = false;
            }
        }
        let mut director = Self {
            workers: Workers::launch(
                config.clone(),
                state.warner(),
                (0..is_due.len()).filter(|&index| is_due[index]),
            ),
            plan,
            state,
            launcher: Arc::new(launcher),
            idle: IdleEngines::default(),
            queue: VecDeque::new(),
            tables: vec![None; config.parallel],
            games: JoinSet::new(),
            entrants: config.entrants.iter().map(|_| EntrantState::default()).collect(),
            slots: config.slots(),
            messages,
            mode: played.mode.clone(),
            breaker: Breaker::default(),
            end: None,
            cancelled: Vec::new(),
            spoiled: 0,
            stopwatch: Arc::default(),
        };
        for index in (0..is_due.len()).rev().filter(|&index| is_due[index]) {
            director.put_first(index);
        }
        director.check_done();
        director
    }

    fn players(&self, index: usize) -> [usize; 2] {
        self.plan.config.schedule.games()[index].both()
    }

    fn put_first(&mut self, index: usize) {
        self.queue.push_front(index);
        for player in self.players(index) {
            self.entrants[player].queued += 1;
        }
    }

    /// The first reason is the one that counts.
    fn close(&mut self, reason: Termination, message: Option<String>) {
        self.end.get_or_insert_with(|| Completion::new(reason, message));
    }

    fn check_done(&mut self) {
        if let Some(reason) = self.mode.done() {
            // A game that was still in play may decide a test that was given up.
            self.end.take_if(|end| end.reason == Termination::SprtRepeating);
            self.close(reason, None);
        }
    }

    fn command_all(&self, command: GameCommand) {
        // A game that has just ended takes no more commands.
        for game in self.tables.iter().flatten() {
            game.commands.send(command).unwrap_or_default();
        }
    }

    fn run_end(&self) -> RunEnd {
        let completion =
            self.end.clone().unwrap_or_else(|| Completion::new(Termination::ScheduleComplete, None));
        RunEnd {
            completion,
            cancelled: self.cancelled.clone(),
            spoiled: self.spoiled,
            watchdog: self.launcher.watchdog.report(),
        }
    }

    pub async fn run(mut self) -> RunEnd {
        let mut controls = self.state.control.subscribe();
        let messages = self.messages.clone();
        if self.end.is_none() {
            self.check_options().await;
        }
        let mut control = *controls.borrow_and_update();
        self.apply(control).await;
        loop {
            while control == Control::Play && self.end.is_none() && self.start_next().await {}
            if self.games.is_empty() && (self.end.is_some() || self.queue.is_empty()) {
                break;
            }
            tokio::select! {
                Ok(()) = controls.changed() => {
                    control = *controls.borrow_and_update();
                    self.apply(control).await;
                }
                Some(ended) = self.games.join_next() => match ended {
                    Ok((table, played, kept)) => self.receive(table, played, kept).await,
                    Err(panic) => self.abandon(panic.to_string()),
                },
                Some(reports) = self.workers.next_event() => self.report(reports).await,
                // The writer knows why.
                () = messages.closed(), if control != Control::Stop => self.abandon(String::new()),
            }
        }
        let idle = self.idle.take_all(|_| true);
        let (here, remote) = tokio::join!(quit_all(idle), self.workers.close());
        self.report([here, remote].concat()).await;
        self.run_end()
    }

    fn report(&self, reports: Vec<IncidentReport>) -> impl Future<Output = ()> + use<> {
        send_incidents(self.messages.clone(), reports)
    }

    fn abandon(&mut self, cause: String) {
        self.close(Termination::RuntimeError, Some(cause));
        self.state.command(Control::Stop);
    }

    async fn apply(&mut self, control: Control) {
        let before = lock(&self.stopwatch).read();
        *lock(&self.stopwatch) = Stopwatch { before, since: (control == Control::Play).then(Instant::now) };
        let (status, command) = match control {
            Control::Play => (Status::Running, GameCommand::Resume),
            Control::Pause => (Status::Paused, GameCommand::Pause),
            Control::Stop => (Status::Stopping, GameCommand::Abort),
        };
        self.state.set_status(status);
        self.command_all(command);
        if control == Control::Stop && !(self.queue.is_empty() && self.games.is_empty()) {
            self.launcher.context.close();
            self.close(Termination::Cancelled, None);
            self.send(Message::Stopping(self.run_end())).await;
        }
    }

    async fn send(&mut self, message: Message) {
        if self.messages.send(message).await.is_err() {
            self.abandon(String::new());
        }
    }

    /// Has idle engines quit until they and `others` are no more than may be running.
    async fn make_room_for(&mut self, others: usize) {
        let room = self.plan.config.most_running().saturating_sub(others);
        let reports = quit_all(self.idle.take_surplus(room)).await;
        self.report(reports).await;
    }

    async fn check_options(&mut self) {
        let launcher = self.launcher.clone();
        let config = self.plan.config.clone();
        let state = self.state.clone();
        let call = |&entrant: &usize| {
            let launcher = launcher.clone();
            let mut controls = state.control.subscribe();
            async move {
                let mut process = launcher.process(entrant);
                let configured = tokio::select! {
                    configured = launcher.handshake(&mut process) => configured,
                    () = tokio::time::sleep(OPTIONS_WAIT) => Ok(()),
                    _ = controls.wait_for(|&control| control == Control::Stop) => Ok(()),
                };
                (process, configured)
            }
        };
        let due: Vec<_> =
            (0..self.entrants.len()).filter(|&entrant| self.workers.plays_here(entrant)).collect();
        let mut sizes = Vec::new();
        for batch in due.chunks(config.most_running().max(1)) {
            self.make_room_for(batch.len()).await;
            for (process, configured) in batch.iter().map(call).collect::<JoinSet<_>>().join_all().await {
                if let Err(error) = configured {
                    self.close(Termination::RuntimeError, Some(error.0));
                }
                if let Readiness::Configured(hash_mb) = process.readiness {
                    sizes.extend(std::iter::repeat_n(hash_mb, self.tables.len()));
                }
                // One that has failed is kept too, so that its first game tells how.
                self.idle.put([process]);
            }
        }
        sizes.sort_unstable();
        let at_once = if config.reuses_engines { config.most_running() } else { 2 * self.tables.len() };
        if let Some(warning) = Warning::of_memory(sizes.into_iter().rev().take(at_once)) {
            self.state.warn(warning);
        }
    }

    async fn start_next(&mut self) -> bool {
        let Some((table, &index)) = self.tables.iter().position(Option::is_none).zip(self.queue.front())
        else {
            return false;
        };
        let players = self.plan.config.schedule.games()[index].players();
        let Some(variants) = self.mode.next(index, players) else { return false };
        let in_play = self.tables.iter().flatten().map(|game| (game.index, game.place));
        let Some(place) = self.workers.place(index, in_play, &self.slots) else {
            if let Some(cause) = self.workers.stranded(index) {
                self.close(Termination::Incomplete, Some(cause));
            }
            return false;
        };
        self.queue.pop_front();
        for player in self.players(index) {
            self.entrants[player].queued -= 1;
        }
        let spec = self.plan.spec(index, variants);
        if let Some((cause, breakdown)) =
            self.players(index).iter().find_map(|&player| self.entrants[player].withdrawn.clone())
        {
            self.record(Recorder::new(spec, None).finish(&Outcome::failed_start(cause), Some(breakdown)))
                .await;
            return true;
        }
        let (commands, inbox) = mpsc::unbounded_channel();
        self.tables[table] = Some(GameInPlay { index, place, commands });
        if let Some(worker) = self.workers.handle(place) {
            let live = Box::new(LiveTable::new(self.state.clone(), table, &spec));
            self.games.spawn(async move { (table, worker.play(table, spec, live, inbox).await, Vec::new()) });
            return true;
        }
        let seated = ByColor::from_fn(|color| {
            let (player, instance) = (players[color], color.pick(place[0], place[1]));
            self.idle.take(player).unwrap_or_else(|| self.workers.process(&self.launcher, player, instance))
        });
        let instances = self.tables.iter().flatten().flat_map(|game| game.place);
        let seats_here =
            instances.filter(|&instance| self.plan.config.instances[instance].machine.is_none()).count();
        self.make_room_for(seats_here).await;
        let live = Box::new(LiveTable::new(self.state.clone(), table, &spec));
        // Spawning copies a future several times, and this one is large.
        let game = Box::pin(play_game(self.launcher.clone(), spec, seated, live, inbox));
        self.games.spawn(async move {
            let (played, kept) = game.await;
            (table, played, kept)
        });
        true
    }

    async fn receive(&mut self, table: usize, mut played: Played, kept: Vec<EngineProcess>) {
        let Some(GameInPlay { index, .. }) = self.tables[table].take() else { return };
        self.idle.put(kept);
        if let Some(mut reports) =
            played.incidents().map(std::mem::take).filter(|reports| !reports.is_empty())
        {
            let id = self.plan.game(index).game_id;
            for report in &mut reports {
                report.game = Some(id.clone());
            }
            self.send(Message::Incidents(reports)).await;
        }
        match played {
            // The next values wait for this game, so it cannot be left until the run is resumed.
            Played::Finished(game) if game.record.is_none() && self.mode.needs_every_result() => {
                self.put_first(index);
                self.count_start(&game);
            }
            Played::Finished(game) if self.is_played_again(&game) => self.replay(index, &game),
            Played::Finished(game) => {
                self.count_start(&game);
                self.record(game).await;
            }
            Played::Again(_) => self.put_first(index),
            Played::Cancelled => self.cancelled.push(self.plan.game(index).game_id),
            Played::Refused(error) => self.abandon(error.0),
        }
        // An engine with no game left gives its memory back. The last are closed with the run.
        if !self.queue.is_empty() {
            let done = self.idle.take_all(|entrant| self.entrants[entrant].queued == 0);
            if !done.is_empty() {
                let writer = self.messages.clone();
                tokio::spawn(async move { send_incidents(writer, quit_all(done).await).await });
            }
        }
    }

    /// A game that a stall has spoiled is nobody's fault, and a tuning needs a result from each of its games.
    fn is_played_again(&self, game: &FinishedGame) -> bool {
        game.row.result == GameResult::Invalid
            && (game.origin == Some(TimeoutOrigin::Unknown) || self.mode.needs_every_result())
    }

    fn replay(&mut self, index: usize, game: &FinishedGame) {
        self.put_first(index);
        if game.origin == Some(TimeoutOrigin::Unknown) {
            self.spoiled += 1;
        } else {
            self.count_silence(game);
        }
        if !self.breaker.allows_replay(index) {
            let message = tr!("run-too-many-timeouts", cause = game.row.explanation());
            self.close(Termination::TimeoutAttributionUnknown, Some(message));
        }
    }

    fn count_silence(&mut self, game: &FinishedGame) {
        if self.breaker.is_tripped_by(game.origin) {
            let message = tr!("run-too-many-timeouts", cause = game.row.explanation());
            self.close(Termination::TransportTimeout, Some(message));
        }
    }

    fn count_start(&mut self, game: &FinishedGame) {
        let Some(breakdown) = game.breakdown.filter(|_| game.record.is_none()) else {
            for player in self.players(game.row.number - 1) {
                self.entrants[player].failed_starts = 0;
            }
            return;
        };
        let config = self.plan.config.clone();
        let entrant = &mut self.entrants[breakdown.engine];
        entrant.failed_starts += 1;
        if entrant.failed_starts != MOST_FAILED_STARTS {
            return;
        }
        let name = config.entrants[breakdown.engine].name();
        let cause = game.row.explanation();
        let message = tr!("run-withdrawn", engine = name, cause = cause);
        entrant.withdrawn = Some((message.clone(), breakdown));
        let is_sound =
            |game: &Fixture| game.both().iter().all(|&player| self.entrants[player].withdrawn.is_none());
        // With no sound pairing the rest stays unplayed, to be resumed once the engine is mended.
        if !self.mode.needs_every_result() && config.schedule.games().iter().any(is_sound) {
            self.state.warn(message);
        } else if !self.queue.is_empty() {
            self.close(Termination::Incomplete, Some(message));
        }
    }

    async fn record(&mut self, game: Box<FinishedGame>) {
        self.mode.record(&game.row);
        self.check_done();
        self.count_silence(&game);
        self.send(Message::Game(game)).await;
    }
}
