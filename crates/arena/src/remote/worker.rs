//! The far end: `komadai-cli worker`. It ends, with all its engines, when the runner hangs up or falls silent.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, BufRead, Write};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender};
use komadai_books::Book;
use komadai_core::shogi::Color;
use komadai_core::tr;
use komadai_core::usi::SearchStats;
use komadai_runtime::config::Launch;
use komadai_runtime::engine::{RelayCall, Relayed, most_engines, serve_relay};
use komadai_runtime::play::{GameCommand, GameEvent};
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, sleep_until};

use super::cache;
use super::wire::{
    self, Call, GREETING, GameReport, HEARTBEAT, HostInfo, RemoteEntrant, Report, SentTranscript, Setup,
    VERSION,
};
use crate::Error;
use crate::config::{Entrant, SPARE_ENGINES, processors};
use crate::game::{GameSpec, GameTranscript, Incident, IncidentReport};
use crate::play::{EngineProcess, IdleEngines, Launcher, Observer, Played, play_game, quit_all};

/// When a job is cancelled or a machine shuts down, the engines may be killed just before the worker. That is no
/// fault of theirs, so a failure is told only if the worker outlives it by this long.
const CRASH_DELAY: Duration = Duration::from_secs(2);

/// The way to the runner.
#[derive(Clone)]
struct Outbox(Sender<Report>);

/// Tells the runner the events of the game at `table`.
struct Relay {
    table: usize,
    outbox: Outbox,
}

struct Worker {
    launcher: Arc<Launcher>,
    idle: IdleEngines,
    tables: HashMap<usize, UnboundedSender<GameCommand>>,
    games: JoinSet<(usize, Played, Vec<EngineProcess>)>,
    /// The engines whose games the runner referees, by their lines.
    relays: HashMap<u64, UnboundedSender<RelayCall>>,
    /// The idle engines that have been told to quit.
    quitting: JoinSet<()>,
    /// The most games that have been in play at once.
    busiest: usize,
    outbox: Outbox,
}

impl Outbox {
    /// If the runner has gone, the end of the input will tell.
    fn send(&self, report: Report) {
        let _ = self.0.send(report);
    }
}

/// Plays the games that a runner sends to stdin, and reports them on stdout.
pub fn serve_as_worker() -> Result<(), Error> {
    let (outbox, reports) = crossbeam_channel::unbounded();
    let outbox = Outbox(outbox);
    let (done, written) = crossbeam_channel::bounded(1);
    thread::spawn(move || done.send(write(&reports).is_ok()));
    let worked = work(&outbox).inspect_err(|error| outbox.send(Report::Unfit(error.0.clone())));
    drop(outbox);
    // A connection that has fallen silent may never take the last lines.
    let _ = written.recv_timeout(HEARTBEAT * 4);
    worked
}

fn write(reports: &Receiver<Report>) -> io::Result<()> {
    let mut output = io::stdout();
    // A login script may have left half a line.
    writeln!(output, "\n{GREETING}{VERSION}")?;
    loop {
        let report = match reports.recv_timeout(HEARTBEAT) {
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
            report => report.unwrap_or(Report::Heartbeat),
        };
        output.write_all(&wire::encode(&report)?)?;
    }
}

fn read_call() -> Option<Call> {
    let mut line = Vec::new();
    io::stdin().lock().read_until(b'\n', &mut line).ok()?;
    serde_json::from_slice(&line).ok()
}

fn work(outbox: &Outbox) -> Result<(), Error> {
    outbox.send(Report::Here(HostInfo {
        home: std::env::home_dir().unwrap_or_default().display().to_string(),
        platform: [std::env::consts::OS, std::env::consts::ARCH].map(String::from),
        processors: processors(),
        most_engines: most_engines() as u32,
    }));
    let Some(Call::Setup(setup)) = read_call() else { return Err(Error(tr!("worker-no-runner"))) };
    komadai_core::i18n::set_language(setup.language);
    let wanted = cache::wanted(&setup.files)?;
    outbox.send(Report::Wanted(wanted.clone()));
    cache::receive(&setup, &wanted, &mut io::stdin().lock())?;

    let (caller, calls) = mpsc::unbounded_channel();
    thread::spawn(move || std::iter::from_fn(read_call).all(|call| caller.send(call).is_ok()));
    komadai_runtime::engine::runtime().map_err(|cause| Error(cause.to_string()))?.block_on(async {
        let silence = setup.silence;
        Worker::new(*setup, outbox.clone())?.run(calls, silence).await
    })
}

impl Observer for Relay {
    fn event(&mut self, event: &GameEvent, searched: Option<(Duration, SearchStats)>) {
        self.outbox
            .send(Report::Game { table: self.table, report: GameReport::Event(event.clone(), searched) });
    }
}

async fn delay_crashes(reports: &[IncidentReport]) {
    if reports.iter().any(|report| report.incident.kind == Incident::CRASH) {
        sleep(CRASH_DELAY).await;
    }
}

impl Worker {
    fn new(setup: Setup, outbox: Outbox) -> Result<Self, Error> {
        let mut entrants = BTreeMap::new();
        for (index, entry) in setup.entries.into_iter().enumerate() {
            let Some(RemoteEntrant { launch, book, book_choice, options, time_control, loading }) = entry
            else {
                continue;
            };
            let book = book
                .map(|path| Book::open(&path).map(|book| book.with_choice(book_choice)))
                .transpose()
                .map_err(|cause| Error(cause.to_string()))?;
            entrants.insert(
                index,
                Entrant { options, loading, ..Entrant::new(Launch { book, ..launch }, time_control) },
            );
        }
        let warnings = outbox.clone();
        let warn = Arc::new(move |warning| warnings.send(Report::Warning(warning)));
        Ok(Self {
            launcher: Arc::new(Launcher::new(entrants, setup.conditions, None, warn)),
            idle: IdleEngines::default(),
            tables: HashMap::new(),
            games: JoinSet::new(),
            relays: HashMap::new(),
            quitting: JoinSet::new(),
            busiest: 0,
            outbox,
        })
    }

    async fn run(mut self, mut calls: UnboundedReceiver<Call>, silence: Duration) -> Result<(), Error> {
        self.outbox.send(Report::Ready);
        let mut heard = Instant::now();
        loop {
            tokio::select! {
                biased;
                call = calls.recv() => {
                    heard = Instant::now();
                    match call {
                        Some(Call::Play { table, spec }) => self.start(table, *spec)?,
                        Some(Call::Command { table, command }) => self.command(table, command),
                        Some(Call::Open { line, entrant }) => self.open(line, entrant)?,
                        // One that has exited takes no more calls.
                        Some(Call::Relay { line, call }) => drop(self.relays.get(&line).map(|relay| relay.send(call))),
                        Some(Call::Heartbeat) => {}
                        Some(Call::Setup(_)) | None => break,
                    }
                }
                Some(ended) = self.games.join_next() => {
                    let (table, played, kept) = ended.map_err(|panic| Error(panic.to_string()))?;
                    self.finish(table, played, kept);
                }
                Some(_) = self.quitting.join_next() => {}
                () = sleep_until(heard + silence) => break,
            }
        }
        self.close().await;
        Ok(())
    }

    /// Gives up the games in play, and tells what shows only as the idle engines quit.
    async fn close(mut self) {
        if !self.games.is_empty() {
            self.launcher.context.close();
        }
        self.tables.clear();
        self.relays.clear();
        for (_, _, kept) in self.games.join_all().await {
            self.idle.put(kept);
        }
        self.outbox.send(Report::Incidents(quit_all(self.idle.take_all(|_| true)).await));
        self.quitting.join_all().await;
    }

    fn command(&self, table: usize, command: GameCommand) {
        if let Some(game) = self.tables.get(&table) {
            // A game that has just ended takes no more commands.
            let _ = game.send(command);
        }
    }

    fn open(&mut self, line: u64, entrant: usize) -> Result<(), Error> {
        let entrant = self.launcher.entrants.get(&entrant).ok_or_else(|| Error(tr!("worker-no-runner")))?;
        let (launch, context) = (entrant.launch.clone(), self.launcher.context.clone());
        let (caller, calls) = mpsc::unbounded_channel();
        self.relays.retain(|_, relay| !relay.is_closed());
        self.relays.insert(line, caller);
        let outbox = self.outbox.clone();
        tokio::spawn(async move {
            let tell = |heard| outbox.send(Report::Relay { line, heard });
            let end = serve_relay(launch, context, calls, &tell).await;
            if matches!(end, Relayed::Exited { is_clean: false, .. }) {
                sleep(CRASH_DELAY).await;
            }
            tell(end);
        });
        Ok(())
    }

    fn start(&mut self, table: usize, spec: GameSpec) -> Result<(), Error> {
        let launcher = self.launcher.clone();
        if !Color::ALL.iter().all(|&color| launcher.entrants.contains_key(&spec.players[color])) {
            return Err(Error(tr!("worker-no-runner")));
        }
        let seated =
            spec.players.map(|player| self.idle.take(player).unwrap_or_else(|| launcher.process(player)));
        let relay = Box::new(Relay { table, outbox: self.outbox.clone() });
        let (commands, inbox) = mpsc::unbounded_channel();
        self.tables.insert(table, commands);
        self.make_room();
        self.games.spawn(async move {
            let (mut played, kept) = play_game(launcher, spec, seated, relay, inbox).await;
            if let Some(reports) = played.incidents() {
                delay_crashes(reports).await;
            }
            (table, played, kept)
        });
        Ok(())
    }

    /// Has idle engines quit until no more are left than may be running.
    fn make_room(&mut self) {
        self.busiest = self.busiest.max(self.tables.len());
        let most_running = (2 * self.busiest + SPARE_ENGINES).min(most_engines());
        let leaving = self.idle.take_surplus(most_running.saturating_sub(2 * self.tables.len()));
        if leaving.is_empty() {
            return;
        }
        let outbox = self.outbox.clone();
        self.quitting.spawn(async move {
            let reports = quit_all(leaving).await;
            delay_crashes(&reports).await;
            outbox.send(Report::Incidents(reports));
        });
    }

    fn finish(&mut self, table: usize, played: Played, kept: Vec<EngineProcess>) {
        self.tables.remove(&table);
        self.idle.put(kept);
        let to_send = |GameTranscript { setup, lines }| SentTranscript {
            setup,
            lines: lines.lines().map(|line| (line.time, line.channel, line.text)).collect(),
        };
        // The runner has had the moves as events.
        let report = match played {
            Played::Finished(game) => GameReport::Finished {
                explanation: game.row.explanation(),
                breakdown: game.breakdown,
                transcripts: game.transcripts.map(|said| said.map(to_send)),
                incidents: game.incidents,
            },
            Played::Again(incidents) => GameReport::Again(incidents),
            Played::Cancelled => GameReport::Again(Vec::new()),
            Played::Refused(error) => GameReport::Refused(error.0),
        };
        self.outbox.send(Report::Game { table, report });
    }
}
