//! Reading and writing records: `inspect` beside cshogi's KIF parser, and very large trees.
//!
//! `scripts/bench records` installs cshogi and runs it.

#[path = "../tests/records/large.rs"]
mod large;

use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use komadai::record::{self, Editor, Ending, Format, NodeId, Record, Step};
use komadai::shogi::Position;
use tempfile::TempDir;

const PLIES: usize = 120;

/// A game of random moves, with the headers and times that a site would give it.
fn game(rng: &mut fastrand::Rng) -> Record {
    let mut record = Record::default();
    for (key, value) in
        [("開始日時", "2025/03/08 21:14:05"), ("棋戦", "例会"), ("先手", "先手太郎"), ("後手", "後手花子")]
    {
        record.headers.set(key, value);
    }
    let mut node = NodeId::ROOT;
    let mut position = Position::start();
    while record[node].ply() < PLIES
        && let Some(mv) = rng.choice(position.legal_moves().collect::<Vec<_>>())
    {
        position.apply(mv);
        node = record.push(node, Step::Move(mv));
        record[node].time = Some(Duration::from_secs(rng.u64(..90)));
    }
    record.push(node, Step::End(Ending::Resign));
    record
}

/// The least time that `work` takes in three runs.
fn best<T>(mut work: impl FnMut() -> T) -> Duration {
    let timed = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed()
    };
    (0..3).map(timed).min().unwrap()
}

/// The CPU seconds of `inspect` and of cshogi over the files of `folder`, which hold `moves` moves.
fn race(folder: &Path, moves: usize) -> [f64; 2] {
    let mut peer = Command::new("target/peers/python/bin/python");
    peer.args(["scripts/peers/with_cshogi.py", "time"]).arg(folder).arg(env!("CARGO_BIN_EXE_komadai-cli"));
    let output = peer.output().expect("scripts/check-shared --install installs cshogi");
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    ["inspect", "cshogi"].map(|reader| {
        assert_eq!(report[reader]["moves"], moves);
        report[reader]["seconds"].as_f64().unwrap()
    })
}

fn convert(folder: &Path) -> TempDir {
    let out = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_komadai-cli"));
    command.arg("convert").arg(folder).args(["--to", "csa", "-o"]).arg(out.path());
    assert!(command.status().unwrap().success());
    out
}

fn main() {
    let mut rng = fastrand::Rng::with_seed(1);
    let games: Vec<_> = (0..2000).map(|_| game(&mut rng)).collect();
    let moves: usize = games.iter().map(Record::move_count).sum();

    for copies in [1, 10] {
        let folder = tempfile::tempdir().unwrap();
        for (at, game) in games.iter().cycle().take(games.len() * copies).enumerate() {
            fs::write(folder.path().join(format!("{at}.kif")), record::encode(game, Format::Kif)).unwrap();
        }
        let [ours, theirs] = race(folder.path(), moves * copies);
        let count = games.len() * copies;
        println!(
            "{count} KIF games: inspect {ours:.3} s of CPU, cshogi {theirs:.3} s ({:.1}x)",
            theirs / ours
        );
        if copies == 1 {
            println!(
                "{count} KIF games: converted to new CSA files in {:.0?}",
                best(|| convert(folder.path()))
            );
        }
    }

    for format in [Format::Kif, Format::Kifu, Format::Ki2u, Format::Csa, Format::Jkf] {
        let encode = || games.iter().map(|game| record::encode(game, format)).collect::<Vec<_>>();
        let files = encode();
        let read = || files.iter().map(|file| record::read(file).unwrap().games.len()).sum::<usize>();
        let [written, read] = [best(encode), best(read)].map(|time| time / moves as u32);
        println!("{}: a move is written in {written:?} and read in {read:?}", format.label());
    }

    for size in [100_000, 1_000_000] {
        for (shape, tree) in large::trees(size) {
            let [kif, ki2, jkf] = [Format::Kif, Format::Ki2, Format::Jkf].map(|format| {
                let file = record::encode(&tree, format);
                best(|| record::read(&file).unwrap())
            });
            let last = tree.end_of_main_line();
            let mut editor = Editor::new(tree);
            let edit = best(|| editor.edit(|record| record[last].notes_mut().comment.push('!')));
            let undo = best(|| editor.undo());
            print!("{size} moves, {shape}: KIF {kif:.0?}, KI2 {ki2:.0?}, JKF {jkf:.0?}; ");
            println!("an edit {edit:.0?}, undo {undo:.0?}");
        }
    }
}
