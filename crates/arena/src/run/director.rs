//! Decides which game is played next, and when the run is over.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use komadai_core::game::{Outcome, TimeoutOrigin};
use komadai_core::tr;
use komadai_runtime::config::Warning;
use komadai_runtime::engine::lock;
use komadai_runtime::play::GameCommand;
use tokio::sync::mpsc::{self, UnboundedSender};
use tokio::task::{JoinSet, spawn_blocking};

use super::bout::{Bout, Played};
use super::breaker::Breaker;
use super::preparation::prepare;
use super::remote::Fleet;
use super::roster::{Contestant, Hall, Stage, surplus};
use super::scribe::{Note, Scribe};
use super::{Order, Shown};
use crate::config::Place;
use crate::results::{Scoreboard, Sequential};
use crate::spsa::Tuner;
use crate::store::{Breakdown, FinishedGame, Progress, Unopened};
use crate::{Completion, Error, GameResult, Plan, Snapshot, Status, Termination, open_run};

/// How long the first game waits for all engines to declare their options, so that a wrong option stops
/// the run before it has begun.
const ROLL_CALL: Duration = Duration::from_secs(10);

/// An engine that fails to start this often in a row is not tried again.
const MOST_FAILED_STARTS: u32 = 3;

struct Director {
    hall: Arc<Hall>,
    /// The games still to play, by their place in the schedule.
    queue: VecDeque<usize>,
    /// The game at each table, where it is played, and the way to command it.
    tables: Vec<Option<(usize, Place, UnboundedSender<GameCommand>)>>,
    fleet: Fleet,
    bouts: JoinSet<(usize, Played, Vec<Contestant>)>,
    entries: Vec<Entry>,
    slots: Vec<u32>,
    notes: mpsc::Sender<Note>,
    /// The scribe has its own, which is a commit behind.
    sequential: Option<Sequential>,
    tuner: Option<Tuner>,
    breaker: Breaker,
    /// Once it is set no game is started, and those in play are finished unless the user stops them.
    end: Option<Completion>,
    cancelled: Vec<String>,
    spoiled: usize,
    stopwatch: Arc<Mutex<Stopwatch>>,
}

/// How an entrant stands.
#[derive(Default)]
struct Entry {
    idle: Vec<Contestant>,
    queued: usize,
    failed_starts: u32,
    /// Why it is no longer tried.
    withdrawn: Option<(String, Breakdown)>,
}

/// The time spent playing, without pauses.
#[derive(Default)]
struct Stopwatch {
    before: Duration,
    since: Option<Instant>,
}

impl Stopwatch {
    fn read(&self) -> Duration {
        self.before + self.since.map_or(Duration::ZERO, |since| since.elapsed())
    }
}

pub(super) async fn on_thread<T: Send + 'static>(
    job: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Error> {
    spawn_blocking(job).await.map_err(|panic| Error(panic.to_string()))
}

pub async fn direct(plan: Arc<Plan>, shown: Arc<Shown>) {
    match carry_out(plan.clone(), shown.clone()).await {
        Ok(completion) => shown.update(|snapshot| {
            snapshot.status = Status::Ended(completion);
            snapshot.time_left = None;
            snapshot.resumable = snapshot.folder.is_some() && !snapshot.status.is_complete();
        }),
        Err(Unopened { error, refusal }) => {
            // The games that are there already stay in sight.
            let stored = on_thread(move || open_run(plan.run_dir.as_ref()?).ok()).await.ok().flatten();
            shown.update(|snapshot| {
                if let Some(stored) = stored.filter(|_| snapshot.folder.is_none()) {
                    let warnings = std::mem::take(&mut snapshot.warnings);
                    *snapshot = Snapshot { resumed: stored.games.len(), warnings, ..stored };
                }
                snapshot.status = Status::Ended(Completion::new(Termination::RuntimeError, Some(error.0)));
                snapshot.refusal = Some(refusal);
                snapshot.time_left = None;
                snapshot.resumable = snapshot.folder.is_some();
            });
        }
    }
}

async fn carry_out(plan: Arc<Plan>, shown: Arc<Shown>) -> Result<Completion, Unopened> {
    let Some((plan, declared)) = prepare(plan, &shown).await? else {
        return Ok(Completion::new(Termination::Cancelled, None));
    };
    let opening = (plan.clone(), shown.clone());
    let opening = on_thread(move || {
        Scribe::open(opening.0, &declared, opening.1).map(|scribe| (scribe.directory.completed(), scribe))
    });
    let (completed, scribe) = opening.await??;
    if let Some(completion) = completed {
        on_thread(move || drop(scribe)).await?;
        return Ok(completion);
    }
    // No game starts while this many wait for the disk. Transcripts make a game large.
    let (notes, inbox) = mpsc::channel(if plan.config.logging.transcripts { 16 } else { 128 });
    let hall = Arc::new(Hall::new(plan, shown));
    let director = Director::new(hall.clone(), &scribe.scoreboard, notes);
    let stopwatch = director.stopwatch.clone();
    let closing = tokio::spawn(async move {
        hall.shown.service.closing().await;
        hall.context.close();
        hall.shown.command(Order::Stop);
    });
    let (scribe, end) =
        tokio::join!(on_thread(move || scribe.work(inbox, || lock(&stopwatch).read())), director.run());
    closing.abort();
    Ok(on_thread(move || scribe.map(|scribe| scribe.finish(end))).await??)
}

impl Director {
    fn new(hall: Arc<Hall>, played: &Scoreboard, notes: mpsc::Sender<Note>) -> Self {
        let config = hall.plan.config.clone();
        let mut is_due = vec![true; config.schedule.games().len()];
        for game in played.games.iter() {
            if let Some(is_due) = is_due.get_mut(game.number.wrapping_sub(1)) {
                *is_due = false;
            }
        }
        let mut director = Self {
            fleet: Fleet::launch(hall.clone(), (0..is_due.len()).filter(|&index| is_due[index])),
            hall,
            queue: VecDeque::new(),
            tables: vec![None; config.parallel],
            bouts: JoinSet::new(),
            entries: config.entrants.iter().map(|_| Entry::default()).collect(),
            slots: config.slots(),
            notes,
            sequential: played.sequential.clone(),
            tuner: played.tuner.clone(),
            breaker: Breaker::default(),
            end: None,
            cancelled: Vec::new(),
            spoiled: 0,
            stopwatch: Arc::default(),
        };
        for index in (0..is_due.len()).rev().filter(|&index| is_due[index]) {
            director.put_first(index);
        }
        director.check_decision();
        director
    }

    fn players(&self, index: usize) -> [usize; 2] {
        self.hall.plan.config.schedule.games()[index].both()
    }

    fn put_first(&mut self, index: usize) {
        self.queue.push_front(index);
        for player in self.players(index) {
            self.entries[player].queued += 1;
        }
    }

    /// The first reason is the one that counts.
    fn close(&mut self, reason: Termination, message: Option<String>) {
        self.end.get_or_insert_with(|| Completion::new(reason, message));
    }

    fn check_decision(&mut self) {
        if self.sequential.as_ref().is_some_and(Sequential::is_decided) {
            // A game that was still in play may decide a test that was given up.
            self.end.take_if(|end| end.reason == Termination::SprtRepeating);
            self.close(Termination::SprtFinished, None);
        } else if self.sequential.as_ref().is_some_and(Sequential::is_repeating) {
            self.close(Termination::SprtRepeating, None);
        }
        if self.tuner.as_ref().is_some_and(|tuner| tuner.has_settled) {
            self.close(Termination::Settled, None);
        }
    }

    fn command_all(&self, command: GameCommand) {
        // A game that has just ended takes no more commands.
        for (.., commands) in self.tables.iter().flatten() {
            commands.send(command).unwrap_or_default();
        }
    }

    fn progress(&self) -> Progress {
        let completion =
            self.end.clone().unwrap_or_else(|| Completion::new(Termination::ScheduleComplete, None));
        Progress {
            completion,
            cancelled: self.cancelled.clone(),
            spoiled: self.spoiled,
            watchdog: self.hall.watchdog.report(),
        }
    }

    async fn run(mut self) -> Progress {
        let mut orders = self.hall.shown.order.subscribe();
        let notes = self.notes.clone();
        if self.end.is_none() {
            self.roll_call().await;
        }
        let mut order = *orders.borrow_and_update();
        self.obey(order).await;
        loop {
            while order == Order::Play && self.end.is_none() && self.start_next().await {}
            if self.bouts.is_empty() && (self.end.is_some() || self.queue.is_empty()) {
                break;
            }
            tokio::select! {
                Ok(()) = orders.changed() => {
                    order = *orders.borrow_and_update();
                    self.obey(order).await;
                }
                Some(ended) = self.bouts.join_next() => match ended {
                    Ok((table, played, kept)) => self.receive(table, played, kept).await,
                    Err(panic) => self.abandon(panic.to_string()),
                },
                Some(()) = self.fleet.change() => {}
                // The scribe knows why.
                () = notes.closed(), if order != Order::Stop => self.abandon(String::new()),
            }
        }
        let idle: Vec<_> = self.entries.iter_mut().flat_map(|entry| entry.idle.drain(..)).collect();
        idle.into_iter().map(|idle| self.dismiss(idle)).collect::<JoinSet<_>>().join_all().await;
        self.fleet.close().await;
        self.progress()
    }

    /// Has an idle engine quit. It may turn out to have died since its last game.
    fn dismiss(&self, idle: Contestant) -> impl Future<Output = ()> + use<> {
        let notes = self.notes.clone();
        async move {
            let reports = idle.dismiss().await;
            if !reports.is_empty() {
                // A scribe that has hung up has stopped the run.
                notes.send(Note::Incidents(reports)).await.unwrap_or_default();
            }
        }
    }

    fn abandon(&mut self, cause: String) {
        self.close(Termination::RuntimeError, Some(cause));
        self.hall.shown.command(Order::Stop);
    }

    async fn obey(&mut self, order: Order) {
        let before = lock(&self.stopwatch).read();
        *lock(&self.stopwatch) = Stopwatch { before, since: (order == Order::Play).then(Instant::now) };
        let (status, command) = match order {
            Order::Play => (Status::Running, GameCommand::Resume),
            Order::Pause => (Status::Paused, GameCommand::Pause),
            Order::Stop => (Status::Stopping, GameCommand::Abort),
        };
        self.hall.shown.set_status(status);
        self.command_all(command);
        if order == Order::Stop && !(self.queue.is_empty() && self.bouts.is_empty()) {
            self.hall.context.close();
            self.close(Termination::Cancelled, None);
            self.note(Note::Stopping(self.progress())).await;
        }
    }

    async fn note(&mut self, note: Note) {
        if self.notes.send(note).await.is_err() {
            self.abandon(String::new());
        }
    }

    /// Has idle engines quit until they and `others` are no more than may be running.
    async fn make_room_for(&mut self, others: usize) {
        let room = self.hall.plan.config.most_running().saturating_sub(others);
        let leaving = surplus(self.entries.iter_mut().map(|entry| &mut entry.idle).collect(), room);
        leaving.into_iter().map(|idle| self.dismiss(idle)).collect::<JoinSet<_>>().join_all().await;
    }

    async fn roll_call(&mut self) {
        let hall = self.hall.clone();
        let config = self.hall.plan.config.clone();
        let call = |&entrant: &usize| {
            let (hall, mut orders) = (hall.clone(), hall.shown.order.subscribe());
            async move {
                let mut contestant = hall.summon(entrant);
                let greeted = tokio::select! {
                    greeted = hall.greet(&mut contestant) => greeted,
                    () = tokio::time::sleep(ROLL_CALL) => Ok(()),
                    _ = orders.wait_for(|&order| order == Order::Stop) => Ok(()),
                };
                (contestant, greeted)
            }
        };
        let due: Vec<_> = (0..self.entries.len()).filter(|&entrant| self.fleet.plays_here(entrant)).collect();
        let mut sizes = Vec::new();
        for batch in due.chunks(config.most_running().max(1)) {
            self.make_room_for(batch.len()).await;
            for (contestant, greeted) in batch.iter().map(call).collect::<JoinSet<_>>().join_all().await {
                greeted.unwrap_or_else(|error| self.close(Termination::RuntimeError, Some(error.0)));
                if let Stage::Configured(hash_mb) = contestant.stage {
                    sizes.extend(std::iter::repeat_n(hash_mb, self.tables.len()));
                }
                // One that has failed is kept too, so that its first game tells how.
                self.entries[contestant.entrant].idle.push(contestant);
            }
        }
        sizes.sort_unstable();
        let at_once = if config.reuses_engines { config.most_running() } else { 2 * self.tables.len() };
        if let Some(warning) = Warning::of_memory(sizes.into_iter().rev().take(at_once)) {
            self.hall.shown.warn(warning);
        }
    }

    async fn start_next(&mut self) -> bool {
        if self.tuner.as_ref().zip(self.queue.front()).is_some_and(|(tuner, &index)| !tuner.is_due(index)) {
            return false;
        }
        let Some((table, &index)) = self.tables.iter().position(Option::is_none).zip(self.queue.front())
        else {
            return false;
        };
        let in_play = self.tables.iter().flatten().map(|&(index, place, _)| (index, place));
        let Some(place) = self.fleet.place(index, in_play, &self.slots) else {
            if let Some(cause) = self.fleet.stranded(index) {
                self.close(Termination::Incomplete, Some(cause));
            }
            return false;
        };
        let players = self.hall.plan.config.schedule.games()[index].players();
        self.queue.pop_front();
        for player in self.players(index) {
            self.entries[player].queued -= 1;
        }
        let mut bout = Bout::new(self.hall.clone(), index);
        bout.variants = self.tuner.as_ref().map(|tuner| tuner.variants(index, players)).unwrap_or_default();
        if let Some((cause, breakdown)) =
            self.players(index).iter().find_map(|&player| self.entries[player].withdrawn.clone())
        {
            self.record(bout.finished(&Outcome::failed_start(cause), Some(breakdown))).await;
            return true;
        }
        let (commands, inbox) = mpsc::unbounded_channel();
        self.tables[table] = Some((index, place, commands));
        if let Some(mirror) = self.fleet.mirror(place) {
            self.bouts
                .spawn(async move { (table, mirror.play(bout, index, table, inbox).await, Vec::new()) });
            return true;
        }
        let seated =
            players.map(|player| self.entries[player].idle.pop().unwrap_or_else(|| self.hall.summon(player)));
        let is_here = |place: &Place| self.hall.plan.config.instances[place[0]].machine.is_none();
        let games_here = self.tables.iter().flatten().filter(|(_, place, _)| is_here(place)).count();
        self.make_room_for(2 * games_here).await;
        self.bouts.spawn(async move {
            let (played, kept) = bout.play(table, seated, inbox).await;
            (table, played, kept)
        });
        true
    }

    async fn receive(&mut self, table: usize, mut played: Played, kept: Vec<Contestant>) {
        let Some((index, ..)) = self.tables[table].take() else { return };
        for contestant in kept {
            self.entries[contestant.entrant].idle.push(contestant);
        }
        if let Some(mut reports) =
            played.incidents().map(std::mem::take).filter(|reports| !reports.is_empty())
        {
            let id = self.hall.plan.game(index).game_id;
            for report in &mut reports {
                report.game = Some(id.clone());
            }
            self.note(Note::Incidents(reports)).await;
        }
        match played {
            // The next values wait for this game, so it cannot be left for a later sitting.
            Played::Finished(game) if game.record.is_none() && self.tuner.is_some() => {
                self.put_first(index);
                self.count_start(&game);
            }
            Played::Finished(game) if self.is_played_again(&game) => self.replay(index, &game),
            Played::Finished(game) => {
                self.count_start(&game);
                self.record(game).await;
            }
            Played::Again(_) => self.put_first(index),
            Played::Cancelled => self.cancelled.push(self.hall.plan.game(index).game_id),
            Played::Refused(error) => self.abandon(error.0),
        }
        // An engine with no game left gives its memory back. The last are closed with the run.
        if !self.queue.is_empty() {
            let done = self.entries.iter_mut().filter(|entry| entry.queued == 0);
            for idle in done.flat_map(|entry| entry.idle.drain(..)).collect::<Vec<_>>() {
                tokio::spawn(self.dismiss(idle));
            }
        }
    }

    /// A game that a stall has spoiled is nobody's fault, and a tuning needs a result from each of its games.
    fn is_played_again(&self, game: &FinishedGame) -> bool {
        game.row.result == GameResult::Invalid
            && (game.origin == Some(TimeoutOrigin::Unknown) || self.tuner.is_some())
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
            return self
                .players(game.row.number - 1)
                .into_iter()
                .for_each(|player| self.entries[player].failed_starts = 0);
        };
        let config = self.hall.plan.config.clone();
        let entry = &mut self.entries[breakdown.engine];
        entry.failed_starts += 1;
        if entry.failed_starts != MOST_FAILED_STARTS {
            return;
        }
        let name = config.entrants[breakdown.engine].name();
        let cause = game.row.explanation();
        let message = tr!("run-withdrawn", engine = name, cause = cause);
        entry.withdrawn = Some((message.clone(), breakdown));
        let is_sound = |game: &crate::schedule::Fixture| {
            game.both().iter().all(|&player| self.entries[player].withdrawn.is_none())
        };
        // With no sound pairing the rest stays unplayed, to be resumed once the engine is mended.
        if self.tuner.is_none() && config.schedule.games().iter().any(is_sound) {
            self.hall.shown.warn(message);
        } else if !self.queue.is_empty() {
            self.close(Termination::Incomplete, Some(message));
        }
    }

    async fn record(&mut self, game: Box<FinishedGame>) {
        for sequential in self.sequential.iter_mut() {
            sequential.add(&game.row);
        }
        for tuner in self.tuner.iter_mut() {
            tuner.add(&game.row);
        }
        self.check_decision();
        self.count_silence(&game);
        self.note(Note::Game(game)).await;
    }
}
