//! The mate solver beside cshogi's `DfPn`, a book of a gigabyte, and what a review and a suite add to their engines' time.
//!
//! `scripts/check-shared --install` installs cshogi. `mates`, `problems`, `book`, `review` or `suite` runs one part.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use komadai::book::Book;
use komadai::builtin::Style;
use komadai::config::Home;
use komadai::pool::{BatchEnd, Isolation};
use komadai::record::{self, Record};
use komadai::search::mate::{self, Effort, MateResult};
use komadai::search::{Answer, Limits, Searcher, Settings};
use komadai::service::{Event, ReviewEvent, ReviewSetup, Service, ServiceOptions, SuiteSetup};
use komadai::shogi::{History, Position};
use komadai::suite::{Results, Suite};

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64())
}

fn game(seed: u64) -> History {
    let mut game = History::default();
    let mut player = Searcher::new(Settings { style: Style::Level(2), seed, ..Settings::default() });
    while game.moves().len() < 200
        && let Answer::Play { mv, .. } = player.search(&game, &Limits::default(), |_| {})
        && game.play(mv).is_ok()
    {}
    game
}

/// The positions before each move, the last first.
fn backwards(game: History) -> Vec<Position> {
    let after = |position: &mut Position, &mv| Some(std::mem::replace(position, position.after(mv)));
    let mut positions: Vec<_> = game.moves().iter().scan(*game.start(), after).collect();
    positions.reverse();
    positions
}

/// Whether cshogi finds a mate in each position, and in how many seconds.
fn cshogi(positions: &[Position], nodes: u64) -> Result<Vec<(bool, f64)>> {
    let mut python = Command::new("target/peers/python/bin/python");
    python
        .args(["scripts/peers/mate_with_cshogi.py", &nodes.to_string()])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut python = python.spawn().context("scripts/check-shared --install installs cshogi")?;
    let sfens: String = positions.iter().map(|position| position.sfen() + "\n").collect();
    python.stdin.take().context("no pipe")?.write_all(sfens.as_bytes())?;
    Ok(serde_json::from_slice(&python.wait_with_output()?.stdout)?)
}

/// Any mate, as cshogi gives it.
fn first_mate(position: &Position, nodes: u64) -> (MateResult, f64) {
    timed(|| mate::solve_position(position, Effort { nodes, ..Effort::ANY }, &|| false))
}

fn mates() -> Result<()> {
    const NODES: u64 = 100_000;
    let positions: Vec<_> = (1..=15).flat_map(|seed| backwards(game(seed)).into_iter().take(20)).collect();
    let theirs = cshogi(&positions, NODES)?;
    // The number of positions and the seconds of each solver, by who found a mate.
    let mut groups = BTreeMap::<_, (usize, f64, f64)>::new();
    for (position, (is_mate, their_time)) in positions.iter().zip(theirs) {
        let (result, time) = first_mate(position, NODES);
        ensure!(!(is_mate && result == MateResult::NoMate), "cshogi finds a mate in {position:?}");
        let finders = [["neither", "cshogi alone"], ["Komadai alone", "both"]];
        let group = groups
            .entry(finders[usize::from(result.into_moves().is_some())][usize::from(is_mate)])
            .or_default();
        *group = (group.0 + 1, group.1 + time, group.2 + their_time);
    }
    for (finder, (count, ours, theirs)) in groups {
        println!(
            "{count} endgames, mate found by {finder}: {ours:.3} s, cshogi {theirs:.3} s, {:.1}x",
            theirs / ours
        );
    }
    Ok(())
}

fn problems() -> Result<()> {
    const NODES: u64 = 3_000_000;
    let folder = PathBuf::from(std::env::var_os("KOMADAI_SHARED").unwrap_or("../shared".into()))
        .join("records/kifu-for-js");
    // A short problem takes less time than either solver takes to warm up, so it is solved many times.
    let problems = [
        ("kif/kifu_for_iphone.kif", 101),
        ("kif/taichitsume.kif", 101),
        ("kif/32ryu-cumbersome.kif", 101),
        ("kif/shogidokoro.kifu", 1),
        ("kif/9fu.kif", 1),
        ("website/kanju-kemuri.kif", 1),
    ];
    for (name, rounds) in problems {
        let bytes = fs::read(folder.join(name)).context("needs the shared data")?;
        let starts = vec![*record::read(&bytes)?.games[0].start(); rounds];
        let ours = starts.iter().map(|start| first_mate(start, NODES));
        let ours = median(ours.map(|(result, time)| (result.into_moves().is_some(), time)).collect());
        let theirs = median(cshogi(&starts, NODES)?);
        let [ours, theirs] = [ours, theirs].map(|(is_mate, time)| {
            format!("{:.3} ms{}", time * 1e3, if is_mate { "" } else { ", unsolved" })
        });
        println!("{name}: any mate in {ours}; cshogi {theirs}");
        if let (MateResult::Mate { moves, shortest }, time) =
            timed(|| mate::solve_position(&starts[0], Effort { nodes: NODES, ..Effort::FULL }, &|| false))
        {
            println!(
                "  the solution of {} plies in {:.3} ms (shortest: {shortest})",
                moves.len(),
                time * 1e3
            );
        }
    }
    Ok(())
}

fn median(mut attempts: Vec<(bool, f64)>) -> (bool, f64) {
    attempts.sort_by(|one, other| one.1.total_cmp(&other.1));
    attempts[attempts.len() / 2]
}

/// A sorted book in which each of `positions` is followed by made-up ones.
fn write_book(path: &Path, positions: &BTreeMap<String, Position>, bytes: usize) -> Result<()> {
    const MOVES: &str = "7g7f 3c3d 40 24 120\n2g2f 8c8d 35 24 80\n6i7h none 12 22 3\n";
    let mut file = BufWriter::new(File::create(path)?);
    for (board, position) in positions {
        write!(file, "sfen {} 1\n{MOVES}", position.sfen())?;
        for number in 0..bytes / positions.len() / (board.len() + MOVES.len() + 18) {
            write!(file, "sfen {board}{number:06} b - 1\n{MOVES}")?;
        }
    }
    Ok(file.flush()?)
}

fn book() -> Result<()> {
    let board = |position: Position| (position.sfen().split(' ').take(1).collect(), position);
    let positions: BTreeMap<String, _> = (1..=10).flat_map(|seed| backwards(game(seed))).map(board).collect();
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("large.db");
    let absent = Position::from_sfen("4k4/9/9/9/9/9/9/9/4K4 b -")?;
    write_book(&path, &positions, 1 << 30)?;
    for order in ["sorted", "unsorted"] {
        let (book, opening) = timed(|| Book::open(&path));
        let book = book?;
        let first = timed(|| book.moves(&absent)).1;
        let (found, hits) = timed(|| {
            positions.values().filter(|it| book.moves(it).is_ok_and(|moves| moves.len() == 3)).count()
        });
        ensure!(found == positions.len());
        let miss = timed(|| book.moves(&absent)).1;
        let megabytes = fs::metadata(&path)?.len() >> 20;
        let hit = hits / found as f64;
        println!(
            "{order} book of {megabytes} MB: open {opening:.5} s, first look-up {first:.3} s, hit {hit:.5} s, miss {miss:.5} s"
        );
        File::options().append(true).open(&path)?.write_all(b"sfen 1 b - 1\n")?;
    }
    Ok(())
}

fn review() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let record = Record::from(&game(1));
    let host = Some(env!("CARGO_BIN_EXE_komadai-cli").into());
    let service =
        Service::start(ServiceOptions { host, ..ServiceOptions::new(Home::at(folder.path())) }, || {})?;
    for milliseconds in [10, 50] {
        let limits = komadai::game::Limits {
            movetime: Some(Duration::from_millis(milliseconds)),
            ..Default::default()
        };
        let start = Instant::now();
        let review = service.review(
            ReviewSetup { engines: Some(1), ..ReviewSetup::new(Style::Full.into(), limits) },
            &record,
        );
        let is_end = |event: &Event| matches!(event, Event::Review { event: ReviewEvent::Ended(_), .. });
        let end = service.events().iter().find(is_end);
        ensure!(
            matches!(end, Some(Event::Review { event: ReviewEvent::Ended(BatchEnd::Finished), .. })),
            "{end:?}"
        );
        let time = start.elapsed();
        let progress = review.progress();
        let extra = 100.0 * (time.div_duration_f64(progress.engine_time) - 1.0);
        println!(
            "review of {} positions at {milliseconds} ms: {time:.2?}, {extra:.1}% over the engine's time",
            progress.total
        );
    }
    Ok(())
}

/// From reading the file to the results' JSON, with the engines' start and end, and their clearing of the hash.
fn suite() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("suite.tsv");
    let mut played = History::default();
    let mut text = String::new();
    for &mv in game(1).moves().iter().take(50) {
        text += &format!("{}\t{mv}\n", played.usi());
        played.play(mv)?;
    }
    fs::write(&path, text)?;
    let host = Some(env!("CARGO_BIN_EXE_komadai-cli").into());
    let service =
        Service::start(ServiceOptions { host, ..ServiceOptions::new(Home::at(folder.path())) }, || {})?;
    for milliseconds in [100, 500] {
        let movetime = Some(Duration::from_millis(milliseconds));
        let limits = komadai::game::Limits { movetime, ..Default::default() };
        let start = Instant::now();
        let suite = Arc::new(Suite::read(std::slice::from_ref(&path)).map_err(anyhow::Error::msg)?);
        let mut results = Results::new(suite.clone(), ["one", "other"].map(String::from));
        let setup = SuiteSetup { limits, copies: 1, isolation: Isolation::NewGame };
        let mut run = service.run_suite(&suite, vec![Style::Full.into(); 2], setup);
        ensure!(run.has_ended(Duration::from_secs(600)));
        run.report(&mut results);
        std::hint::black_box(results.json().to_string());
        let time = start.elapsed();
        ensure!(results.engines.iter().all(|engine| engine.searched == 50 && engine.failed == 0));
        let extra = 100.0 * (time.div_duration_f64(run.progress().engine_time) - 1.0);
        println!(
            "suite of 50 positions on two engines at {milliseconds} ms: {time:.2?}, {extra:.2}% over their time"
        );
    }
    Ok(())
}

fn main() -> Result<()> {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let parts = [
        ("mates", mates as fn() -> Result<()>),
        ("problems", problems),
        ("book", book),
        ("review", review),
        ("suite", suite),
    ];
    parts
        .into_iter()
        .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|it| it == name))
        .try_for_each(|(_, part)| part())
}
