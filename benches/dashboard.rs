//! The share of a core that the runner takes, without its engines, while games go at 100 ms a move: alone,
//! and with its dashboard open in Chromium.
//!
//! It needs Linux. `scripts/bench dashboard` installs the browser and runs it.

#[path = "../tests/engines/mock.rs"]
mod mock;

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};

use serde_json::json;

const WATCHED: Duration = Duration::from_secs(20);
const GOAL_PERCENT: f64 = 2.0;

/// The process's CPU time in hundredths of a second, with that of the threads that have ended.
fn ticks(process: u32) -> f64 {
    let stat = fs::read_to_string(format!("/proc/{process}/stat")).unwrap();
    let fields = stat.rsplit_once(") ").unwrap().1.split(' ');
    fields.skip(11).take(2).map(|ticks| ticks.parse::<f64>().unwrap()).sum()
}

fn percent_of_a_core(process: u32) -> f64 {
    let before = ticks(process);
    let began = Instant::now();
    std::thread::sleep(WATCHED);
    (ticks(process) - before) / began.elapsed().as_secs_f64()
}

fn measure() -> ExitCode {
    let folder = tempfile::tempdir().unwrap();
    let program = mock::program(&["think=100", "burst=10"]);
    let engine = |name| json!({ "name": name, "engine_path": program.path, "engine_args": program.args });
    let config = json!({
        "engines": [engine("a"), engine("b")],
        "tournament": { "games_per_pair": 1000, "num_parallel": 4 },
        "rules": {
            "time_control": { "byoyomi_ms": 1000 },
            "initial_positions": { "type": "builtin" },
            "adjudication": { "max_plies": 120 },
        },
        "dashboard": { "api_port": 0 },
    });
    fs::write(folder.path().join("config.yaml"), config.to_string()).unwrap();
    let mut runner = Command::new(env!("CARGO_BIN_EXE_komadai-cli"));
    runner.args(["run", "tournament", "config.yaml"]).current_dir(&folder).env("KOMADAI_HOME", folder.path());
    let mut runner = runner.stderr(Stdio::piped()).spawn().unwrap();
    let mut said = BufReader::new(runner.stderr.take().unwrap()).lines().map(Result::unwrap);
    let url = said.find_map(|line| Some(line[line.find("http://")?..].to_owned())).unwrap();
    // By the end of the first game the engines' files have been hashed.
    said.find(|line| line.starts_with("g0")).unwrap();
    let alone = percent_of_a_core(runner.id());

    let mut browser = Command::new("node");
    browser.args(["target/peers/dashboard/browser.mjs", &url]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut browser = browser.spawn().unwrap();
    let is_open = BufReader::new(browser.stdout.take().unwrap()).lines().next().is_some();
    let watched = is_open.then(|| percent_of_a_core(runner.id()));
    let has_worked = browser.wait().unwrap().success();
    runner.kill().and_then(|()| runner.wait()).unwrap();

    let watched = watched.filter(|_| has_worked).expect("the browser shows the page");
    println!("4 games at 100 ms a move: {alone:.2}% of a core alone, {watched:.2}% with the dashboard open");
    if watched < GOAL_PERCENT { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn main() -> ExitCode {
    mock::run_if_asked().unwrap_or_else(measure)
}
