//! What a user waits for, and how long the window's thread is held meanwhile.

use std::fs;
use std::thread::sleep;
use std::time::{Duration, Instant};

use egui::{Event, Key, vec2};
use komadai::config::{EngineChoice, Home};
use komadai::gui::{Command, OpenFile, OpenTournament, Opening, RecordAction, TournamentAction};
use komadai::record::{self, Format, Record};
use komadai::shogi::{Color, Move};
use komadai::tournament::{Form, past_runs};
use tempfile::TempDir;

use crate::frames::{Frames, milliseconds, spread};
use crate::inputs::{FLOODERS, home, home_with_flooders, register, tree};

/// A window with `record` open, and the milliseconds that opening it took.
fn with_record(home: &TempDir, record: &Record) -> (Frames, f64) {
    let path = home.path().join("record.kif");
    fs::write(&path, record::encode(record, Format::Kif)).unwrap();
    let mut frames = Frames::open(home.path(), Opening::default());
    let started = Instant::now();
    frames.app.carry_out(OpenFile(path).into());
    frames.until(|frames| frames.app.record().move_count() > 0);
    let wait = milliseconds(started);
    frames.settle();
    (frames, wait)
}

/// In a game against the built-in engine, so that each move goes through the referee.
pub fn clicks() {
    let home = home();
    let mut random = fastrand::Rng::with_seed(5);
    let mut waits = Vec::new();
    let mut frames = Frames::open(home.path(), Opening::default());
    frames.watch_controls();
    for _ in 0..5 {
        frames.carry_out(Command::QuickGame);
        for _ in 0..8 {
            frames.until(|frames| frames.app.position().turn() == Color::Black);
            frames.until(|frames| frames.find("Your move").or(frames.find("Check!")).is_some());
            sleep(Duration::from_millis(150));
            let is_plain = |mv: &Move| mv.origin().is_some() && mv.to().rank() > 3;
            let moves: Vec<_> = frames.app.position().legal_moves().filter(is_plain).collect();
            let mv = random.choice(moves).unwrap();
            let before = frames.app.record().move_count();
            frames.click(&format!("{},", mv.origin().unwrap().name()));
            let started = Instant::now();
            frames.click(&format!("{},", mv.to().name()));
            frames.until(|frames| frames.app.record().move_count() > before);
            waits.push(milliseconds(started));
        }
    }
    println!("from a click to the frame that has the move: {}", spread(&waits));
}

pub fn steps() {
    for engine in ["builtin", "/usr/games/fairy-stockfish"] {
        let home = home();
        let record = tree(60, 8);
        let path = home.path().join("record.kif");
        fs::write(&path, record::encode(&record, Format::Kif)).unwrap();
        let opening =
            Opening { files: vec![path], analysts: vec![engine.parse().unwrap()], ..Opening::default() };
        let mut frames = Frames::open(home.path(), opening);
        frames.watch_controls();
        let has_lines = |frames: &Frames| frames.find("Chances to win").is_some();
        let step = |_| {
            frames.until(has_lines);
            sleep(Duration::from_millis(150));
            let started = Instant::now();
            frames.press(Key::ArrowRight);
            frames.until(has_lines);
            milliseconds(started)
        };
        println!("from a step to the lines of {engine}: {}", spread(&(0..40).map(step).collect::<Vec<_>>()));
    }
}

pub fn flood() {
    let home = home_with_flooders();
    let analysts = FLOODERS.map(|name| name.parse().unwrap()).into();
    let mut frames = Frames::open(home.path(), Opening { analysts, ..Opening::default() });
    for _ in 0..300 {
        sleep(Duration::from_millis(33));
        frames.draw(Vec::new());
    }
    frames.report("four engines, 100,000 info lines a second");
}

pub fn files() {
    for moves in [120, 10_000, 100_000] {
        let home = home();
        let (mut frames, opened) = with_record(&home, &tree(moves, 3));
        let saved = frames.carry_out(Command::Save);
        frames.report(&format!("{moves} moves open in {opened:.1} ms, and are saved in {saved:.1} ms"));
        for _ in 0..100 {
            frames.press(Key::ArrowRight);
        }
        frames.report("  stepping through them");
        frames.carry_out(Command::ShowTree);
        // The tree is in the left column.
        frames.scroll(egui::pos2(110.0, 300.0), vec2(-40.0, 9.0));
        frames.report("  opening and scrolling their tree");
        let path = home.path().join("other.kif");
        fs::write(&path, record::encode(&tree(moves, 6), Format::Kif)).unwrap();
        let merged = frames.carry_out(RecordAction::Merge(path));
        frames.carry_out(Command::Undo);
        frames.report(&format!("  as many again are merged in {merged:.1} ms; that, and undoing it"));
    }
    let home = home();
    let games = (0..2000).map(|seed| tree(1, seed)).collect::<Vec<_>>();
    let path = home.path().join("games.csa");
    fs::write(&path, record::encode_all(&games, Format::Csa).unwrap()).unwrap();
    let mut frames = Frames::open(home.path(), Opening::default());
    let opened = frames.carry_out(OpenFile(path));
    frames.report(&format!("a file of 2,000 games is listed in {opened:.0} ms"));
}

pub fn options() {
    for count in [500, 5000] {
        let kinds = [
            "spin default 1 min 0 max 999",
            "check default false",
            "combo default a var a var b",
            "string default x",
        ];
        let line = |index: usize| format!("option name Option{index} type {}\n", kinds[index % kinds.len()]);
        let home = home();
        register(home.path(), "Many", "plain", &(0..count).map(line).collect::<String>());
        let mut frames = Frames::open(home.path(), Opening::default());
        let opened = frames.carry_out(Command::Engines);
        frames.watch_controls();
        for _ in 0..20 {
            frames.click("Option0 +1");
            frames.settle();
        }
        frames.scroll(egui::pos2(1000.0, 400.0), vec2(0.0, -60.0));
        frames.click("Search options");
        for letter in "option49".chars() {
            frames.draw(vec![Event::Text(letter.into())]);
        }
        frames.report(&format!(
            "{count} options are shown in {opened:.1} ms; changing, scrolling and searching"
        ));
    }
}

pub fn review() {
    let home = home();
    let limits = komadai::game::Limits { movetime: Some(Duration::from_millis(50)), ..Default::default() };
    let settings = format!("language: Some(English), review: (limits: {})", ron::to_string(&limits).unwrap());
    fs::write(home.path().join("window.ron"), format!("(version: 1, data: ({settings}))")).unwrap();
    let (mut frames, _) = with_record(&home, &tree(1, 11));
    frames.watch_controls();
    let started = Instant::now();
    frames.carry_out(Command::Review);
    frames.until(|frames| frames.find("Accuracy").is_some());
    let first = milliseconds(started);
    frames.until(|frames| frames.find("Reviewing").is_none());
    frames.report(&format!("a review at 50 ms a position shows its first result after {first:.0} ms"));
}

/// Each size has its pieces drawn anew.
pub fn resize() {
    let home = home();
    let (mut frames, _) = with_record(&home, &tree(1, 2));
    frames.carry_out(Command::Last);
    frames.times.clear();
    for step in 0..=100 {
        frames.size = vec2(1280.0, 800.0) + vec2(25.6, 13.6) * step as f32;
        frames.draw(Vec::new());
    }
    frames.report("dragging the window from 1280x800 to 3840x2160");
}

/// Each command in a window of its own, so that each pays for its first use of fonts and icons.
pub fn commands() {
    use Command::*;
    // These ask the system for a dialog, or end the window.
    let skipped = [
        Open,
        OpenGames,
        SaveAs,
        Merge,
        ReviewFolder,
        OpenProblems,
        OpenProblemFolder,
        OpenBook,
        LoadTournament,
        OpenRun,
        AddEngine,
        ImportEngines,
        Quit,
    ];
    for moves in [120, 100_000] {
        let record = tree(moves, 4);
        let mut worst = Vec::new();
        for &command in Command::ALL.iter().filter(|command| !skipped.contains(command)) {
            let home = home();
            let (mut frames, _) = with_record(&home, &record);
            frames.carry_out(RecordAction::Step(40));
            frames.times.clear();
            frames.carry_out(command);
            for _ in 0..3 {
                frames.draw(Vec::new());
            }
            worst.push((frames.times.iter().copied().fold(0.0, f64::max), command));
        }
        worst.sort_by(|a, b| b.0.total_cmp(&a.0));
        println!(
            "of {} commands on {moves} moves, these hold the thread longest: {:.1?}",
            worst.len(),
            &worst[..4]
        );
    }
}

pub fn tournament() {
    let home = home();
    for name in ["A", "B"] {
        register(home.path(), name, "plain", "");
    }
    let mut form = Form::default();
    form.engines = ["A", "B"].map(|name| name.parse::<EngineChoice>().unwrap().into()).into();
    form.games = 10_000;
    form.parallel = 1;
    form.rules.max_plies = Some(40);
    let path = home.path().join("long.yaml");
    form.save(&path).unwrap();
    form.plan(&Home::at(home.path())).unwrap();

    let mut frames = Frames::open(home.path(), Opening::default());
    frames.carry_out(OpenTournament::Config(path));
    frames.carry_out(TournamentAction::Start);
    let finished = || past_runs(&Home::at(home.path())).pop().filter(|run| run.completed == 10_000);
    while finished().is_none() {
        sleep(Duration::from_millis(33));
        frames.draw(Vec::new());
    }
    frames.report("a tournament on its way to 10,000 games");
    frames.scroll(egui::pos2(1000.0, 400.0), vec2(0.0, -400.0));
    frames.report("  scrolling its games");

    drop(frames);
    // The next window would bring the tab back by itself.
    fs::remove_dir_all(home.path().join("recovery")).unwrap();
    let mut frames = Frames::open(home.path(), Opening::default());
    let opened = frames.carry_out(OpenTournament::Run(finished().unwrap().folder));
    frames.report(&format!("  it opens again in {opened:.0} ms"));
    let rated = frames.carry_out(Command::RatingList);
    frames.report(&format!("  its rating list takes {rated:.0} ms"));
}
