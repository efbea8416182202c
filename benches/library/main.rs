//! The library: importing beside cshogi's parser, and the search for a position beside Scid's.
//!
//! `scripts/bench library` installs both and runs it. `KOMADAI_GAMES` gives other sizes, as in `100000,1000000`.
//! `KOMADAI_KEEP_GAMES` names a folder in which the games are kept for the next run.

mod games;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use komadai::library::{Filter, GameId, Library, Order, Pieces, Players};
use komadai::record::{self, Format, NodeId};
use serde_json::Value;
use sysinfo::{Pid, ProcessesToUpdate, System};

/// Past this, cshogi is timed on so many games, and Scid not at all.
const MOST_FOR_PEERS: u64 = 100_000;
const IN_A_FOLDER: u64 = 10_000;

fn peer(script: &str, task: &str, folder: &Path) -> Value {
    let output = Command::new("target/peers/python/bin/python").args([script, task]).arg(folder).output();
    let output = output.expect("scripts/bench installs the peers");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// Makes those folders of games that `root` lacks, and returns them all.
fn write_games(root: &Path, count: u64) -> Vec<String> {
    let write_folder = |first: u64| {
        let last = count.min(first + IN_A_FOLDER) - 1;
        let folder = root.join(format!("{first}-{last}"));
        let file = |number| folder.join(format!("{number}.kif"));
        if !file(last).exists() {
            fs::create_dir_all(&folder).unwrap();
            for number in first..=last {
                fs::write(file(number), record::encode(&games::game(number), Format::Kif)).unwrap();
            }
        }
        folder.to_str().unwrap().to_owned()
    };
    let folders = std::thread::scope(|scope| {
        let firsts = (0..count).step_by(IN_A_FOLDER as usize);
        let writers = Vec::from_iter(firsts.map(|first| scope.spawn(move || write_folder(first))));
        writers.into_iter().map(|writer| writer.join().unwrap()).collect()
    });
    // Gigabytes of them are still on their way to the disk, and the library's own writes would wait behind them.
    assert!(Command::new("sync").status().unwrap().success());
    folders
}

/// The seconds and the most megabytes that `komadai-cli library` takes.
fn command(home: &Path, arguments: &[&str]) -> (f64, u64) {
    let started = Instant::now();
    let mut command = Command::new(env!("CARGO_BIN_EXE_komadai-cli"));
    command.current_dir(home).env("KOMADAI_HOME", home).arg("library").args(arguments);
    let mut child = command.stdout(std::process::Stdio::null()).spawn().unwrap();
    let pid = Pid::from_u32(child.id());
    let waiting = std::thread::spawn(move || (child.wait().unwrap(), started.elapsed().as_secs_f64()));
    let (mut system, mut most) = (System::new().unwrap(), 0);
    while !waiting.is_finished() {
        system.refresh_processes(ProcessesToUpdate::Some(&[pid]), true);
        most = most.max(system.process(pid).map_or(0, |process| process.memory()));
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    let (status, seconds) = waiting.join().unwrap();
    assert!(status.success());
    (seconds, most / 1_000_000)
}

fn milliseconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let started = Instant::now();
    let result = work();
    (started.elapsed().as_secs_f64() * 1000.0, result)
}

fn spread(mut times: Vec<f64>) -> String {
    times.sort_by(f64::total_cmp);
    format!(
        "median {:.3} ms, worst {:.2} ms, of {}",
        times[times.len() / 2],
        times[times.len() - 1],
        times.len()
    )
}

fn searches(path: &Path, count: u64) {
    let (opening, mut library) = milliseconds(|| {
        let mut library = Library::open(path).unwrap();
        let mut games = library.select(&Filter::default()).unwrap();
        Order::default().sort(&mut games);
        assert_eq!(games.len() as u64, count);
        library
    });
    println!("opened, listed and sorted in {opening:.0} ms");
    let mine = Filter { player: Players::new([games::ME]), ..Filter::default() };
    let records = Vec::from_iter((0..10).map(|number| games::game(number * (count / 10))));
    for (name, filter) in [("all games", &Filter::default()), ("one player's", &mine)] {
        let positions = records
            .iter()
            .flat_map(|record| record.line_from(NodeId::ROOT).take(81).map(|node| record.position_at(node)));
        let search = |position| {
            let (time, explored) = milliseconds(|| library.explore(&position, filter).unwrap());
            assert!(explored.results.games > 0 || filter.has_one_side());
            time
        };
        println!("a position in {name}: {}", spread(positions.map(search).collect()));
    }
    let late = records[0].position_at(records[0].end_of_main_line());
    let pieces =
        Filter { pieces: Some(Pieces::new(late.pieces().step_by(7).collect())), ..Filter::default() };
    let words = Filter { words: "player_123".into(), ..Filter::default() };
    for (name, filter) in [("some pieces", pieces), ("a word", words)] {
        println!("{name}: {:.0} ms", milliseconds(|| library.select(&filter).unwrap()).0);
    }
    println!("statistics of half the games: {:.0} ms", milliseconds(|| library.statistics(&mine).unwrap()).0);
    let mut edit = |id| {
        milliseconds(|| {
            library.update(GameId(id), |record| *record = games::game(u64::MAX - u64::from(id))).unwrap()
        })
        .0
    };
    println!(
        "the first change, with its check of the file: {:.0} ms; another game's moves: {:.0} ms",
        edit(1),
        edit(2)
    );
}

fn main() {
    let sizes = std::env::var("KOMADAI_GAMES").unwrap_or_else(|_| "100000".to_owned());
    for count in sizes.split(',').map(|size| size.parse::<u64>().unwrap()) {
        let home = tempfile::tempdir().unwrap();
        let home = home.path();
        let root = std::env::var_os("KOMADAI_KEEP_GAMES").map_or(home.join("games"), PathBuf::from);
        let folders = write_games(&std::path::absolute(root).unwrap(), count);
        let add = Vec::from_iter(["add"].into_iter().chain(folders.iter().map(String::as_str)));
        println!("\n{count} games of {} plies", games::PLIES);

        let (seconds, megabytes) = command(home, &add);
        let mut parsing = 0.0;
        for folder in folders.iter().take((MOST_FOR_PEERS / IN_A_FOLDER) as usize) {
            parsing += peer("scripts/peers/with_cshogi.py", "parse", folder.as_ref()).as_f64().unwrap();
        }
        let parsing = parsing * count as f64 / count.min(MOST_FOR_PEERS) as f64;
        println!(
            "imported in {seconds:.2} s and {megabytes} MB; cshogi only parses in {parsing:.2} s ({:.1}x)",
            parsing / seconds
        );
        let path = home.join("library.db");
        println!("{} bytes a game", path.metadata().unwrap().len() / count);
        for arguments in [&add[..], &["explore"], &["list"], &["stats", "--player", games::ME]] {
            let (seconds, megabytes) = command(home, arguments);
            println!("then `library {}`: {seconds:.3} s, {megabytes} MB", arguments[0]);
        }
        searches(&path, count);
        if count == MOST_FOR_PEERS {
            let times = peer("scripts/peers/with_scid.py", &count.to_string(), home);
            println!("a position of chess in Scid: {}", spread(serde_json::from_value(times).unwrap()));
        }
    }
}
