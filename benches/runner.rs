//! A runner's own CPU time for each move, beside cshogi, ShogiArena and the floor, and its memory over
//! 10,000 games; and the same time for each position that `run generate` writes. Everything is pinned to one core, and the engine answers at once.
//!
//! It needs Linux, a C compiler and the shared data. `scripts/bench runner` installs the peers and runs it.

use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

/// `instant.c` answers 240 times with a move, and then resigns.
const ANSWERS: f64 = 241.0;
const POSITIONS: f64 = 240.0;

/// A measurement, which an argument can pick by its name.
type Part = fn(&Path);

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

const KOMADAI: &str = env!("CARGO_BIN_EXE_komadai-cli");
const SHOGIARENA: &str = "target/peers/arena/bin/shogiarena";

fn engine(name: &str, info: u32) -> Value {
    json!({ "name": name, "engine_path": "engine.yaml", "options": { "InfoLines": info } })
}

/// `run KIND` with `config`, to which it adds the rules.
fn from_config(program: &str, folder: &Path, kind: &str, mut config: Value) -> Command {
    config["rules"] = json!({
        "time_control": { "time_ms": 0, "byoyomi_ms": 10_000 },
        "adjudication": { "sync_max_plies_with_engine": false },
    });
    config["dashboard"] = json!({ "enabled": false });
    fs::write(folder.join("engine.yaml"), json!({ "engine_path": folder.join("bin/instant") }).to_string())
        .unwrap();
    fs::write(folder.join("config.yaml"), config.to_string()).unwrap();
    let _ = fs::remove_dir_all(folder.join("run"));
    pinned(program, folder, &format!("run {kind} config.yaml --run-dir run"))
}

fn tournament(program: &str, folder: &Path, games: u32, info: u32) -> Command {
    let config = json!({
        "engines": [engine("a", info), engine("b", info)],
        "tournament": { "games_per_pair": games, "num_parallel": 1 },
    });
    from_config(program, folder, "tournament", config)
}

/// The one `info` line gives each move its score.
fn generate(program: &str, folder: &Path, games: u32, format: &str) -> Command {
    let config = json!({
        "engines": [engine("a", 1)],
        "generate": { "games": games, "num_parallel": 1 },
        "records_output": { "format": format },
    });
    from_config(program, folder, "generate", config)
}

fn komadai(folder: &Path, games: u32, info: u32) -> Command {
    tournament(KOMADAI, folder, games, info)
}

fn shogiarena(folder: &Path, games: u32, info: u32) -> Command {
    tournament(SHOGIARENA, folder, games, info)
}

/// It keeps no record and no database.
fn cshogi(folder: &Path, games: u32, info: u32) -> Command {
    let options = format!("--options1 InfoLines:{info} --options2 InfoLines:{info}");
    let words = format!("-m cshogi.cli --games {games} --byoyomi 10000 --draw 320 --keep-process {options}");
    let mut command = pinned("target/peers/arena/bin/python", folder, &words);
    command.args([folder.join("bin/instant"), folder.join("bin/instant")]);
    command
}

/// It writes each game as CSA, and still keeps no database.
fn cshogi_with_records(folder: &Path, games: u32, info: u32) -> Command {
    let _ = fs::remove_dir_all(folder.join("csa"));
    fs::create_dir(folder.join("csa")).unwrap();
    let mut command = cshogi(folder, games, info);
    command.args(["--csa", "csa"]);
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

/// The CPU microseconds that each of `games` takes. A short run takes the start-up out.
fn micros_a_game(games: u32, command: impl Fn(u32) -> Command) -> f64 {
    let least = |games| (0..2).map(|_| measure(command(games)).0).fold(f64::MAX, f64::min);
    let short = least(2);
    (least(games + 2) - short) * 1e6 / f64::from(games)
}

fn moves(folder: &Path, info: u32) {
    let runners: [(&str, Runner, u32); 5] = [
        ("Komadai", komadai, 600),
        ("cshogi.cli", cshogi, 600),
        ("with --csa", cshogi_with_records, 600),
        ("ShogiArena", shogiarena, 18),
        ("floor", floor, 600),
    ];
    let mut ours = None;
    for (name, runner, games) in runners {
        let games = if info == 0 { games } else { games / 3 };
        let micros = micros_a_game(games, |games| runner(folder, games, info)) / ANSWERS;
        println!(
            "{info:2} info lines, {name:10} {micros:6.1} µs a move, {:5.2} x ours",
            micros / *ours.get_or_insert(micros)
        );
    }
}

fn training_data(folder: &Path) {
    for format in ["psv", "sbinpack"] {
        let mut ours = None;
        for (name, program, games) in [("Komadai", KOMADAI, 600), ("ShogiArena", SHOGIARENA, 18)] {
            let micros = micros_a_game(games, |games| generate(program, folder, games, format)) / POSITIONS;
            let manifest = fs::read(folder.join("run/records/records_manifest.json")).unwrap();
            let manifest: Value = serde_json::from_slice(&manifest).unwrap();
            assert_eq!(manifest["totals"]["positions"].as_f64(), Some(f64::from(games + 2) * POSITIONS));
            println!(
                "generate {format:8}, {name:10} {micros:6.1} µs a position, {:5.2} x ours",
                micros / *ours.get_or_insert(micros)
            );
        }
    }
}

fn memory(folder: &Path) {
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
    let parts: [(&str, Part); 4] = [
        ("silent", |folder| moves(folder, 0)),
        ("talkative", |folder| moves(folder, 30)),
        ("generate", training_data),
        ("memory", memory),
    ];
    let named: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, part) in parts {
        if named.is_empty() || named.iter().any(|word| word == name) {
            part(folder);
        }
    }
}
