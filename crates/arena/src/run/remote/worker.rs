//! The far end: `komadai-cli worker`. It ends, with all its engines, when the runner hangs up or falls silent.

use std::collections::HashMap;
use std::io::{self, BufRead, Write};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender};
use komadai_core::book::Book;
use komadai_core::shogi::{ByColor, Color};
use komadai_core::tr;
use komadai_runtime::config::{Home, Launch};
use komadai_runtime::engine::{EngineContext, Excerpt, lock, most_engines};
use komadai_runtime::play::GameCommand;
use serde_json::json;
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, sleep_until};

use super::depot;
use super::wire::{self, Assignment, BEAT, Call, Entry, GREETING, Host, News, Report, Setup, VERSION};
use crate::config::{Config, Document, Entrant, SPARE_ENGINES, processors};
use crate::run::bout::{Bout, Played};
use crate::run::roster::{Contestant, Hall, surplus};
use crate::run::{Order, Shown};
use crate::{Error, Incident, Plan};

/// When a job is cancelled or a machine shuts down, the engines may be killed just before the worker. That is no
/// fault of theirs, so a failure is told only if the worker outlives it by this long.
const DOUBT: Duration = Duration::from_secs(2);

/// The way to the runner.
#[derive(Clone)]
struct Outbox(Sender<Report>);

struct Worker {
    /// Its plan is a tournament of one game, which each assignment fills in.
    hall: Hall,
    entrants: Vec<Option<Entrant>>,
    /// Each entrant's engines that wait for a game.
    idle: Vec<Vec<Contestant>>,
    tables: HashMap<usize, UnboundedSender<GameCommand>>,
    bouts: JoinSet<(Assignment, Played, Vec<Contestant>)>,
    /// The most games that have been in play at once.
    busiest: usize,
    warnings_told: usize,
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
    let _ = written.recv_timeout(BEAT * 4);
    worked
}

fn write(reports: &Receiver<Report>) -> io::Result<()> {
    let mut output = io::stdout();
    // A login script may have left half a line.
    writeln!(output, "\n{GREETING}{VERSION}")?;
    loop {
        let report = match reports.recv_timeout(BEAT) {
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
            report => report.unwrap_or(Report::Beat),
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
    outbox.send(Report::Here(Host {
        home: std::env::home_dir().unwrap_or_default().display().to_string(),
        platform: [std::env::consts::OS, std::env::consts::ARCH].map(String::from),
        processors: processors(),
        most_engines: most_engines() as u32,
    }));
    let Some(Call::Setup(setup)) = read_call() else { return Err(Error(tr!("worker-no-runner"))) };
    komadai_core::i18n::set_language(setup.language);
    let wanted = depot::wanted(&setup.parcels)?;
    outbox.send(Report::Wanted(wanted.clone()));
    depot::receive(&setup, &wanted, &mut io::stdin().lock())?;

    let (caller, calls) = mpsc::unbounded_channel();
    thread::spawn(move || std::iter::from_fn(read_call).all(|call| caller.send(call).is_ok()));
    komadai_runtime::engine::runtime().map_err(|cause| Error(cause.to_string()))?.block_on(async {
        let silence = setup.silence;
        Worker::new(*setup, outbox.clone())?.run(calls, silence).await
    })
}

impl Worker {
    fn new(setup: Setup, outbox: Outbox) -> Result<Self, Error> {
        let one_game = json!({
            "engines": [{ "engine": "builtin" }, { "engine": "builtin" }],
            "tournament": { "games_per_pair": 1, "num_parallel": 1 },
            "rules": { "time_control": { "node_limit": 1 } },
        });
        let mut plan = Plan::of(Document::new(one_game), None, &Home::at(""))?;
        let config = Arc::make_mut(&mut plan.config);
        config.rules = setup.rules;
        config.logging = setup.logging;
        config.warnings = Vec::new();
        config.reuses_engines = setup.reuses_engines;
        config.openings.source = setup.openings;
        let entrant = |Entry { launch, book, options, time_control }| {
            let book =
                book.map(|path| Book::open(&path)).transpose().map_err(|cause| Error(cause.to_string()))?;
            Ok(Entrant {
                launch: Launch { book, ..launch },
                options,
                time_control,
                ..config.entrants[0].clone()
            })
        };
        let entrants = setup.entries.into_iter().map(|entry| entry.map(entrant).transpose());
        let entrants = entrants.collect::<Result<Vec<_>, Error>>()?;
        let shown = Shown::new(&plan, Arc::new(EngineContext::new(|_, _| {})));
        Ok(Self {
            hall: Hall::new(Arc::new(plan), shown),
            idle: entrants.iter().map(|_| Vec::new()).collect(),
            entrants,
            tables: HashMap::new(),
            bouts: JoinSet::new(),
            busiest: 0,
            warnings_told: 0,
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
                        Some(Call::Play(assignment)) => self.start(*assignment)?,
                        // A game that has just ended takes no more commands.
                        Some(Call::Command { table, command }) => drop(self.tables.get(&table).map(|game| game.send(command))),
                        Some(Call::Beat) => self.tell_warnings(),
                        Some(Call::Setup(_)) | None => break,
                    }
                }
                Some(ended) = self.bouts.join_next() => self.finish(ended.map_err(|panic| Error(panic.to_string()))?),
                () = sleep_until(heard + silence) => break,
            }
        }
        self.hall.context.close();
        self.hall.shown.command(Order::Stop);
        self.tables.clear();
        let kept = self.bouts.join_all().await.into_iter().map(|(_, _, kept)| kept);
        let closing =
            kept.chain(self.idle).flatten().map(|mut idle| async move { idle.engine.close().await });
        closing.collect::<JoinSet<_>>().join_all().await;
        Ok(())
    }

    /// The number that each side's engine has in the tournament of one game.
    fn seats(&self) -> ByColor<usize> {
        self.hall.plan.config.schedule.games()[0].players()
    }

    fn start(&mut self, assignment: Assignment) -> Result<(), Error> {
        let mut config = Config::clone(&self.hall.plan.config);
        let seats = self.seats();
        let table = assignment.table;
        config.openings.entries = vec![assignment.opening.clone()];
        for color in Color::ALL {
            let entrant = self.entrants.get(assignment.players[color]).cloned().flatten();
            config.entrants[seats[color]] = entrant.ok_or_else(|| Error(tr!("worker-no-runner")))?;
        }
        let plan = Arc::new(Plan { config: Arc::new(config), ..Plan::clone(&self.hall.plan) });
        let hall = Arc::new(Hall { plan, ..self.hall.clone() });
        let seated = ByColor::from_fn(|color| match self.idle[assignment.players[color]].pop() {
            Some(idle) => Contestant { entrant: seats[color], ..idle },
            None => hall.summon(seats[color]),
        });
        let outbox = self.outbox.clone();
        let (commands, inbox) = mpsc::unbounded_channel();
        let mut bout = Bout::new(hall, 0).relayed(Box::new(move |event, searched| {
            outbox.send(Report::Game { table, news: News::Event(event.clone(), searched) });
        }));
        bout.variants = assignment.variants.clone();
        self.tables.insert(table, commands);
        self.make_room();
        // Nobody looks at the boards here, so all games share the first.
        self.bouts.spawn(async move {
            let (mut played, kept) = bout.play(0, seated, inbox).await;
            if played.incidents().into_iter().flatten().any(|report| report.incident.kind == Incident::CRASH)
            {
                sleep(DOUBT).await;
            }
            (assignment, played, kept)
        });
        Ok(())
    }

    /// Has idle engines quit until no more are left than may be running.
    fn make_room(&mut self) {
        self.busiest = self.busiest.max(self.tables.len());
        let most_running = (2 * self.busiest + SPARE_ENGINES).min(most_engines());
        for idle in
            surplus(self.idle.iter_mut().collect(), most_running.saturating_sub(2 * self.tables.len()))
        {
            tokio::spawn(idle.dismiss());
        }
    }

    fn finish(&mut self, (assignment, mut played, kept): (Assignment, Played, Vec<Contestant>)) {
        let seats = self.seats();
        let Assignment { table, players, .. } = assignment;
        let side = |seat| if seats.black == seat { Color::Black } else { Color::White };
        self.tables.remove(&table);
        for contestant in kept {
            self.idle[players[side(contestant.entrant)]].push(contestant);
        }
        let lines =
            |excerpt: Excerpt| excerpt.lines().map(|line| (line.time, line.channel, line.text)).collect();
        for report in played.incidents().into_iter().flatten() {
            report.incident.engine = players[side(report.incident.engine)];
        }
        let news = match played {
            Played::Finished(game) => News::Finished {
                explanation: game.row.explanation(),
                breakdown: game
                    .breakdown
                    .map(|breakdown| (side(breakdown.engine), breakdown.phase.to_owned())),
                transcripts: game.transcripts.map(|excerpt| excerpt.map(lines)),
                incidents: game.incidents,
            },
            Played::Again(incidents) => News::Again(incidents),
            Played::Cancelled => News::Again(Vec::new()),
            Played::Refused(error) => News::Refused(error.0),
        };
        self.tell_warnings();
        self.outbox.send(Report::Game { table, news });
    }

    fn tell_warnings(&mut self) {
        let snapshot = lock(&self.hall.shown.snapshot).clone();
        let fresh = &snapshot.warnings[std::mem::replace(&mut self.warnings_told, snapshot.warnings.len())..];
        for warning in fresh.iter() {
            self.outbox.send(Report::Warning(warning.clone()));
        }
    }
}
