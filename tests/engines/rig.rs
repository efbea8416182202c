//! A service, or the command line, in a home folder of its own.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use komadai::config::{EngineEntry, EngineList, Home, Launch};
use komadai::engine::{Channel, EngineHandle};
use komadai::game::{Limits, Outcome, Rules};
use komadai::play::GameEvent;
use komadai::record::{self, Record};
use komadai::service::{Event, GameSetup, SeatSetup, Service, ServiceOptions};
use komadai::shogi::{ByColor, History, Move};
use komadai::usi::Identity;
use serde_json::Value;
use tempfile::TempDir;

use crate::mock;

const CLI: &str = env!("CARGO_BIN_EXE_komadai-cli");
pub const PATIENCE: Duration = Duration::from_secs(60);

pub struct Rig {
    pub service: Service,
    wakes: Arc<AtomicUsize>,
    pub folder: TempDir,
}

impl Rig {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let wakes = Arc::new(AtomicUsize::new(0));
        let options =
            ServiceOptions { host: Some(CLI.into()), ..ServiceOptions::new(Home::at(folder.path())) };
        let counter = wakes.clone();
        let waker = move || {
            counter.fetch_add(1, Ordering::Relaxed);
        };
        Self { service: Service::start(options, waker).unwrap(), wakes, folder }
    }

    pub fn wakes(&self) -> usize {
        self.wakes.load(Ordering::Relaxed)
    }

    /// The first event that `pick` takes.
    pub fn next<T>(&self, mut pick: impl FnMut(Event) -> Option<T>) -> T {
        let deadline = Instant::now() + PATIENCE;
        let mut events = std::iter::from_fn(|| self.service.events().recv_deadline(deadline).ok());
        events.find_map(&mut pick).expect("the event never came")
    }

    pub fn game_event(&self) -> GameEvent {
        self.next(|event| if let Event::Game { event, .. } = event { Some(event) } else { None })
    }

    pub fn started(&self) {
        assert!(matches!(self.game_event(), GameEvent::Started { .. }));
    }

    pub fn moved(&self) -> Move {
        match self.game_event() {
            GameEvent::Moved { mv, .. } => mv,
            other => panic!("{other:?}"),
        }
    }

    /// The rest of a game's moves and its outcome, once it is closed.
    pub fn finish(&self) -> (Vec<Move>, Outcome) {
        let mut moves = Vec::new();
        let mut ended = None;
        let outcome = self.next(|event| {
            match event {
                Event::Game { event: GameEvent::Moved { mv, .. }, .. } => moves.push(mv),
                Event::Game { event: GameEvent::Ended(outcome), .. } => ended = Some(outcome),
                Event::GameClosed { .. } => return ended.take(),
                _ => {}
            }
            None
        });
        (moves, outcome)
    }

    /// The games that have been saved automatically.
    pub fn saved(&self) -> Vec<Record> {
        saved_in(self.folder.path())
    }
}

pub fn read_record(path: &Path) -> Record {
    let mut reading = record::read(&std::fs::read(path).unwrap()).unwrap();
    assert!(reading.damage.is_empty(), "{:?}", reading.damage);
    reading.games.remove(0)
}

pub fn saved_in(home: &Path) -> Vec<Record> {
    let paths = Home::at(home).games().read_dir().into_iter().flatten().map(|file| file.unwrap().path());
    // A file is empty, or has no extension, only for as long as it is being written.
    let written = paths.filter(|path| path.extension().is_some() && path.metadata().unwrap().len() > 0);
    written.map(|path| read_record(&path)).collect()
}

pub fn eventually(mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !condition() {
        assert!(Instant::now() < deadline, "it never came true");
        std::thread::sleep(Duration::from_millis(5));
    }
}

pub fn launch(quirks: &[&str]) -> Launch {
    mock::program(quirks).into()
}

pub fn engine(quirks: &[&str]) -> SeatSetup {
    SeatSetup::Engine(Box::new(launch(quirks)))
}

pub fn byoyomi(ms: u64) -> Limits {
    Limits { byoyomi: Some(Duration::from_millis(ms)), ..Limits::default() }
}

/// A game of `plies` moves at most, with time to spare.
pub fn setup(black: SeatSetup, white: SeatSetup, plies: u32) -> GameSetup {
    GameSetup {
        seats: ByColor { black, white },
        start: History::default(),
        limits: ByColor::from_fn(|_| byoyomi(30_000)),
        rules: Rules { max_plies: Some(plies), ..Rules::default() },
        ponder: false,
        files: Default::default(),
        out: None,
    }
}

/// The lines on one of `engine`'s channels.
pub fn lines(engine: &EngineHandle, channel: Channel) -> Vec<String> {
    let console = engine.console();
    let all = console.range().filter_map(|number| console.line(number));
    all.filter(|line| line.channel == channel).map(|line| line.text).collect()
}

/// How many lines that begin with `start` were sent to `engine`.
pub fn sent(engine: &EngineHandle, start: &str) -> usize {
    lines(engine, Channel::Sent).iter().filter(|line| line.starts_with(start)).count()
}

pub struct Cli(TempDir);

pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Cli {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Registers the mock engine without running it.
    pub fn register(&self, name: &str, quirks: &[&str]) {
        let entry = EngineEntry {
            name: name.to_owned(),
            ..EngineEntry::new(mock::program(quirks), Identity::default())
        };
        let add = |list: &mut EngineList| {
            list.add(entry);
            Ok(())
        };
        Home::at(self.0.path()).update(add).unwrap();
    }

    /// The program with the words of `line` as its arguments, in which `MOCK` stands for this executable.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(CLI);
        command.args(
            line.split(' ').map(|word| if word == "MOCK" { mock::program(&[]).path } else { word.into() }),
        );
        command.current_dir(self.0.path()).env("KOMADAI_HOME", self.0.path()).env("LANGUAGE", "en");
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        let output = self.command(line).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { code: output.status.code(), stdout, stderr }
    }

    pub fn engines(&self) -> EngineList {
        Home::at(self.0.path()).load().unwrap()
    }

    /// The doctor's report, having checked that the exit code agrees with it.
    pub fn doctor(&self, arguments: &str) -> Value {
        let ran = self.run(&format!("--json doctor {arguments}"));
        let report: Value = serde_json::from_str(&ran.stdout).expect(&ran.stderr);
        let fails = report["checks"].as_array().unwrap().iter().any(|check| check["result"] == "fail");
        assert_eq!(ran.code, Some(fails.into()));
        report
    }

    /// What a command that succeeds prints with `--json`.
    pub fn json(&self, line: &str) -> Value {
        let ran = self.run(&format!("--json {line}"));
        assert_eq!(ran.code, Some(0), "{}", ran.stderr);
        serde_json::from_str(&ran.stdout).unwrap()
    }
}

#[track_caller]
pub fn assert_mentions(text: &str, parts: &[&str]) {
    for part in parts.iter() {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

/// Each pair is the name of one of the doctor's checks, and its result.
#[track_caller]
pub fn assert_findings(report: &Value, expected: &[(&str, &str)]) {
    for (name, result) in expected {
        let check = report["checks"].as_array().unwrap().iter().find(|check| check["name"] == *name).unwrap();
        assert_eq!(check["result"], *result, "{check:#}");
    }
}
