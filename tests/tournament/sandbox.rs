//! A folder with a config, a home and a run directory, and the command line that works in it.

use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use komadai::config::Home;
use komadai::tournament::{GameRow, Snapshot, open_run};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::mock;

pub const CLI: &str = env!("CARGO_BIN_EXE_komadai-cli");
pub const RUN: &str = "run tournament config.yaml --run-dir run";

pub struct Sandbox(TempDir);

/// A runner in the background, which does not outlive its test.
pub struct Runner(pub Child);

pub fn engine(name: &str, quirks: &[&str]) -> Value {
    let program = mock::program(quirks);
    json!({ "name": name, "engine_path": program.path, "engine_args": program.args })
}

/// An engine that resigns at once, with either side.
pub fn loser(name: &str) -> Value {
    engine(name, &["script=resign,resign"])
}

/// One that resigns at once after any built-in opening, too.
pub fn resigner(name: &str) -> Value {
    engine(name, &[&format!("script={}", ["resign"; 40].join(","))])
}

/// Games of six plies, one at a time, on a clock that no engine runs out of.
pub fn config(engines: &[Value], games: u32) -> Value {
    json!({
        "engines": engines,
        "tournament": { "games_per_pair": games, "num_parallel": 1 },
        "rules": { "time_control": { "byoyomi_ms": 60_000 }, "adjudication": { "max_plies": 6 } },
    })
}

pub fn pair(games: u32) -> Value {
    config(&[engine("a", &[]), engine("b", &[])], games)
}

pub fn until<T>(mut found: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(60);
    loop {
        match found() {
            Some(value) => return value,
            None => assert!(Instant::now() < deadline, "it never happened"),
        }
        std::thread::sleep(Duration::from_millis(5));
    }
}

impl Sandbox {
    /// JSON is YAML.
    pub fn new(config: &Value) -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        sandbox.write("config.yaml", config.to_string());
        sandbox
    }

    /// A sandbox whose run has been played.
    pub fn played(config: &Value) -> Self {
        let sandbox = Self::new(config);
        sandbox.succeed(RUN);
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn home(&self) -> Home {
        Home::at(self.path("home"))
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        komadai::text::decode(&fs::read(self.path(name)).unwrap()).0.into_owned()
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    pub fn count(&self, folder: &str) -> usize {
        let files = fs::read_dir(self.path(folder)).unwrap().map(|entry| entry.unwrap().file_name());
        files.filter(|name| !name.to_string_lossy().starts_with('.')).count()
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>, words: &str) -> Command {
        let mut command = Command::new(program);
        command.args(words.split_whitespace()).current_dir(self.0.path());
        command.env("KOMADAI_HOME", self.path("home")).env("LANGUAGE", "en").env("LC_ALL", "C.UTF-8");
        command
    }

    pub fn spawn(&self, words: &str) -> Runner {
        Runner(self.command(CLI, words).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap())
    }

    fn outputs(&self, words: &str, code: i32) -> [String; 2] {
        let output = self.command(CLI, words).output().unwrap();
        let texts = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(code), "{words}: {texts:?}");
        texts
    }

    /// Its stdout and its stderr.
    pub fn succeed(&self, words: &str) -> [String; 2] {
        self.outputs(words, 0)
    }

    pub fn ask(&self, words: &str) -> Value {
        serde_json::from_str(&self.succeed(&format!("{words} --json"))[0]).unwrap()
    }

    /// Checks that the command fails, saying `complaint`.
    pub fn refuse(&self, words: &str, complaint: &str) {
        let [_, said] = self.outputs(words, 1);
        assert!(said.contains(complaint), "{words}: {said}");
    }

    pub fn snapshot(&self) -> Snapshot {
        open_run(&self.path("run")).unwrap()
    }

    pub fn games(&self) -> Vec<GameRow> {
        self.snapshot().games.iter().cloned().collect()
    }

    pub fn wait_for_games(&self, count: usize) {
        until(|| open_run(&self.path("run")).ok().filter(|run| run.games.len() >= count));
    }

    /// The status and the termination reason.
    pub fn ending(&self) -> [String; 2] {
        let status = self.json("run/completion_status.json");
        ["status", "termination_reason"].map(|key| status[key].as_str().unwrap().to_owned())
    }

    pub fn transcript(&self, game: usize, side: &str) -> String {
        self.read(&format!("run/transcripts/game-{}-{side}.log", self.games()[game].id))
    }

    pub fn query<T: rusqlite::types::FromSql>(&self, query: &str) -> T {
        rusqlite::Connection::open(self.path("run/game.db"))
            .unwrap()
            .query_row(query, [], |row| row.get(0))
            .unwrap()
    }
}

impl Runner {
    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        let command = format!("kill -s {name} {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &command]).status().unwrap().success());
    }

    pub fn code(&mut self) -> Option<i32> {
        until(|| self.0.try_wait().unwrap()).code()
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}
