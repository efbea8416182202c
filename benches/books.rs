//! Minimax beside YaneuraOu's `peta_shock`, building beside a cshogi script, and an edit to a book of a gigabyte.
//!
//! `scripts/bench books` installs cshogi and runs it; `KOMADAI_YANEURAOU` names YaneuraOu. `minimax`, `build` or `save`
//! runs one part.

#[path = "../tests/study/yaneuraou.rs"]
mod yaneuraou;

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use komadai::book::{Book, BookMove, Document, Edit, UNWATCHED};
use komadai::record::{self, Format, Record};
use komadai::search::legal_moves;
use komadai::shogi::{History, Position};

const GAMES: usize = 100_000;
const PLIES: &str = "40";

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    let result = work();
    (result, start.elapsed().as_secs_f64())
}

/// Runs a `books` command in `folder`, and gives the number of positions written.
fn books(folder: &Path, arguments: &[&str]) -> Result<u64> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_komadai-cli"));
    let output = command
        .current_dir(folder)
        .env("KOMADAI_HOME", folder)
        .args(["--json", "books"])
        .args(arguments)
        .output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(serde_json::from_slice::<serde_json::Value>(&output.stdout)?["positions"].as_u64().unwrap_or(0))
}

/// Writes `count` positions with four scored moves each, along random lines that branch from one another and transpose.
fn write_book(path: &Path, count: usize, comment: &str) -> Result<()> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut seen = HashSet::new();
    let mut exits = vec![(Position::start(), 1)];
    let mut entries = Vec::new();
    while entries.len() < count {
        let (position, ply) = exits.swap_remove(random.usize(..exits.len()));
        let moves = random.choose_multiple(legal_moves(&position), 4);
        if moves.is_empty() || !seen.insert(position.key()) {
            continue;
        }
        let mut text = format!("sfen {} {ply}\n", position.sfen());
        for mv in moves {
            text += &format!("{mv} none {} 30 1\n", random.i32(-300..300));
            exits.push((position.after(mv), ply + 1));
        }
        entries.push(text);
    }
    entries.sort();
    let mut file = BufWriter::new(File::create(path)?);
    writeln!(file, "#YANEURAOU-DB2016 1.00\n# NOE:{count}")?;
    for entry in entries {
        write!(file, "{entry}{comment}")?;
    }
    Ok(file.flush()?)
}

fn minimax(folder: &Path) -> Result<()> {
    write_book(&folder.join("a.db"), 1_000_000, "")?;
    let (positions, ours) = timed(|| books(folder, &["minimax", "a.db", "-o", "ours.db"]));
    println!("minimax on {} positions: {ours:.2} s", positions?);
    if std::env::var_os("KOMADAI_YANEURAOU").is_some() {
        let starting = timed(|| yaneuraou::run(folder, ["isready".to_owned()])).1;
        let theirs = timed(|| yaneuraou::peta_shock(folder, "a.db", "theirs.db")).1 - starting;
        ensure!(folder.join("theirs.db").exists(), "peta_shock wrote nothing");
        println!("peta_shock with `fast`, less its start: {theirs:.2} s ({:.1}x)", theirs / ours);
    }
    Ok(())
}

/// Each game follows an earlier one for a while, as real ones do, and then goes its own way for 100 moves in all.
fn build(folder: &Path) -> Result<()> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut openings = vec![Vec::new()];
    fs::create_dir(folder.join("games"))?;
    for number in 0..GAMES {
        let shared = random.choice(&openings).into_iter().flatten().copied().take(random.usize(10..40));
        let mut game = History::with_moves(Position::start(), shared)?;
        while game.moves().len() < 100
            && let Some(mv) = random.choice(legal_moves(game.position()))
        {
            game.play(mv)?;
        }
        openings.push(game.moves().to_vec());
        fs::write(
            folder.join(format!("games/{number}.kif")),
            record::encode(&Record::from(&game), Format::Kif),
        )?;
    }
    let (positions, ours) = timed(|| books(folder, &["build", "games", "-o", "ours.db", "--plies", PLIES]));
    let positions = positions?;
    let mut peer = Command::new("target/peers/python/bin/python");
    peer.args(["scripts/peers/books_with_cshogi.py", "build"])
        .args([folder.join("games"), folder.join("theirs.db")])
        .arg(PLIES);
    let (output, theirs) = timed(|| peer.output());
    ensure!(
        String::from_utf8(output?.stdout)?.trim() == positions.to_string(),
        "cshogi counts other positions"
    );
    println!(
        "{GAMES} games to move {PLIES}, {positions} positions: {ours:.2} s, cshogi {theirs:.2} s ({:.1}x)",
        theirs / ours
    );
    Ok(())
}

/// In a process of its own, so that the peak of memory is that of the edit and the save.
fn edit_and_save(path: &Path) -> Result<()> {
    let mut document = Document::new(Book::open(path)?);
    let surveying = timed(|| document.book().survey()).1;
    let edit =
        Edit::Add { position: Position::start(), ply: Some(1), moves: vec![BookMove::new("1i1h".parse()?)] };
    let (edited, editing) = timed(|| edit.prepare(document.book()).map(|change| document.apply(change)));
    edited?;
    let (saved, saving) = timed(|| document.book().save(path, UNWATCHED));
    let (saved, size) = saved?;
    ensure!(saved.moves(&Position::start())?.iter().any(|listed| listed.mv.to_string() == "1i1h"));
    let status = fs::read_to_string("/proc/self/status")?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or_default().trim();
    println!(
        "{} MB, {} positions: first reading {surveying:.2} s, an edit {:.2} ms, saving {saving:.1} s, peak memory {peak}",
        path.metadata()?.len() >> 20,
        size.positions,
        editing * 1000.0
    );
    Ok(())
}

fn save(folder: &Path) -> Result<()> {
    let path = folder.join("a.db");
    for count in [500_000, 2_000_000] {
        write_book(&path, count, &format!("#{}\n", "comment ".repeat(47)))?;
        ensure!(Command::new(std::env::current_exe()?).arg("--edit-and-save").arg(&path).status()?.success());
    }
    Ok(())
}

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if let [flag, path] = &arguments[..]
        && flag == "--edit-and-save"
    {
        return edit_and_save(Path::new(path));
    }
    for (name, part) in [("minimax", minimax as fn(&Path) -> Result<()>), ("build", build), ("save", save)] {
        if arguments.is_empty() || arguments.iter().any(|argument| argument == name) {
            part(tempfile::tempdir()?.path())?;
        }
    }
    Ok(())
}
