//! A runner's own CPU time for each move, beside cshogi, ShogiArena and the floor, and its memory over
//! 10,000 games. Everything is pinned to one core, and the engine answers at once.
//!
//! It needs Linux, a C compiler and the shared data. `scripts/bench runner` installs the peers and runs it.

use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::json;

/// `instant.c` answers 240 times with a move, and then resigns.
const ANSWERS: f64 = 241.0;

/// A way to play some games, with some `info` lines a move, in a folder that holds the engine.
type Runner = fn(&Path, u32, u32) -> Command;

fn pinned(program: impl AsRef<Path>, folder: &Path, words: &str) -> Command {
    let mut command = Command::new("taskset");
    command
        .args(["-c", "0"])
        .arg(path::absolute(program).unwrap())
        .args(words.split(' '))
        .current_dir(folder);
    command.env("KOMADAI_HOME", folder).stdout(Stdio::null()).stderr(Stdio::null());
    command
}

fn from_config(program: &str, folder: &Path, games: u32, info: u32) -> Command {
    let engine =
        |name| json!({ "name": name, "engine_path": "engine.yaml", "options": { "InfoLines": info } });
    let config = json!({
        "engines": [engine("a"), engine("b")],
        "tournament": { "games_per_pair": games, "num_parallel": 1 },
        "rules": { "time_control": { "time_ms": 0, "byoyomi_ms": 10_000 }, "adjudication": { "sync_max_plies_with_engine": false } },
        "dashboard": { "enabled": false },
    });
    fs::write(folder.join("engine.yaml"), json!({ "engine_path": folder.join("bin/instant") }).to_string())
        .unwrap();
    fs::write(folder.join("config.yaml"), config.to_string()).unwrap();
    let _ = fs::remove_dir_all(folder.join("run"));
    pinned(program, folder, "run tournament config.yaml --run-dir run")
}

fn komadai(folder: &Path, games: u32, info: u32) -> Command {
    from_config(env!("CARGO_BIN_EXE_komadai-cli"), folder, games, info)
}

fn shogiarena(folder: &Path, games: u32, info: u32) -> Command {
    from_config("target/peers/arena/bin/shogiarena", folder, games, info)
}

/// It keeps no record and no database.
fn cshogi(folder: &Path, games: u32, info: u32) -> Command {
    let options = format!("--options1 InfoLines:{info} --options2 InfoLines:{info}");
    let words = format!("-m cshogi.cli --games {games} --byoyomi 10000 --draw 320 --keep-process {options}");
    let mut command = pinned("target/peers/arena/bin/python", folder, &words);
    command.args([folder.join("bin/instant"), folder.join("bin/instant")]);
    command
}

fn floor(folder: &Path, games: u32, info: u32) -> Command {
    pinned(folder.join("bin/pipe_floor"), folder, &format!("bin/instant {games} 1 {info}"))
}

/// The CPU seconds of the process itself, without its engines, and its peak memory in MB.
fn measure(mut command: Command) -> (f64, f64) {
    let mut child = command.spawn().expect("taskset is installed");
    let mut peak = 0.0;
    let read = |name: &str| fs::read_to_string(format!("/proc/{}/{name}", child.id())).unwrap();
    let ticks = loop {
        let stat = read("stat");
        let fields: Vec<_> = stat.rsplit_once(") ").unwrap().1.split(' ').collect();
        if fields[0] == "Z" {
            break fields[11..13].iter().map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>();
        }
        let status = read("status");
        let kb = status
            .split_once("VmHWM:")
            .and_then(|(_, rest)| rest.split_whitespace().next()?.parse::<f64>().ok());
        peak = kb.map_or(peak, |kb| kb / 1024.0);
        std::thread::sleep(Duration::from_millis(20));
    };
    assert!(child.wait().unwrap().success(), "{command:?}");
    (ticks / 100.0, peak)
}

fn main() {
    let shared = PathBuf::from(std::env::var_os("KOMADAI_SHARED").unwrap_or("../shared".into()));
    let scratch = tempfile::tempdir_in(path::absolute("target").unwrap()).unwrap();
    let folder = scratch.path();
    fs::create_dir(folder.join("bin")).unwrap();
    for name in ["instant", "pipe_floor"] {
        let mut compiler = Command::new("cc");
        compiler.args(["-O2", "-pthread", "-o"]).arg(folder.join("bin").join(name));
        compiler.arg(shared.join(format!("engines/{name}.c")));
        assert!(
            compiler.status().unwrap().success(),
            "{name}.c of the shared data does not compile, or is missing"
        );
    }
    let runners: [(&str, Runner, u32); 4] = [
        ("Komadai", komadai, 600),
        ("cshogi.cli", cshogi, 600),
        ("ShogiArena", shogiarena, 18),
        ("floor", floor, 600),
    ];
    for info in [0, 30] {
        let mut ours = None;
        for (name, runner, games) in runners {
            let games = if info == 0 { games } else { games / 3 };
            let least =
                |games| (0..2).map(|_| measure(runner(folder, games, info)).0).fold(f64::MAX, f64::min);
            // The short run takes the start-up out.
            let micros = (least(games + 2) - least(2)) * 1e6 / (f64::from(games) * ANSWERS);
            println!(
                "{info:2} info lines, {name:10} {micros:6.1} µs a move, {:5.2} x ours",
                micros / *ours.get_or_insert(micros)
            );
        }
    }
    for games in [1_000, 10_000] {
        // A game's moves are not kept, so short games show as much.
        let mut command = komadai(folder, games, 0);
        command.args(["--rules", "adjudication.max_plies=40"]);
        let (_, peak) = measure(command);
        let start = Instant::now();
        let run = komadai::tournament::open_run(&folder.join("run")).unwrap();
        println!("{} games: at most {peak:.1} MB; opened again in {:.0?}", run.games.len(), start.elapsed());
    }
}
