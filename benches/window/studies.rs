//! Suites, sets of mating problems and books, at a usual size and at a large one.

use std::fs;
use std::process;
use std::time::Instant;

use egui::{Key, pos2, vec2};
use komadai::gui::{Command, OpenFile, OpenTsume, Opening, SuiteAction};
use komadai::record::{self, Format};
use komadai::tsume::Source;

use crate::frames::{Frames, milliseconds};
use crate::inputs::{home, register, tree};

/// The problems that ship, as `sfen … moves …`, over and over.
fn problems(count: usize) -> impl Iterator<Item = &'static str> {
    include_str!("../../assets/tsume.txt").lines().cycle().take(count)
}

pub fn suites() {
    for count in [300, 10_000] {
        let home = home();
        register(home.path(), "Mock", "plain", "");
        let path = home.path().join("suite.tsv");
        // The engines answer these at once.
        let line = |problem: &str| {
            let (position, solution) = problem.split_once(" moves ").unwrap();
            format!("{position}\t{}\n", solution.split(' ').next().unwrap())
        };
        fs::write(&path, problems(50).map(line).collect::<String>().repeat(count / 50)).unwrap();
        let mut frames = Frames::open(home.path(), Opening::default());
        frames.carry_out(Command::NewSuite);
        let read = frames.carry_out(SuiteAction::Add(path));
        frames.watch_controls();
        frames.click("Add an engine");
        let started = Instant::now();
        frames.carry_out(SuiteAction::Start);
        frames.until(|frames| frames.find("For the next run").is_some());
        let run = milliseconds(started);
        frames.click("Largest disagreements");
        frames.scroll(pos2(700.0, 700.0), vec2(0.0, -400.0));
        let saved = frames.carry_out(SuiteAction::Save(home.path().join("results.json")));
        frames.report(&format!(
            "a suite of {count} is read in {read:.0} ms, run in {run:.0} ms and saved in {saved:.0} ms"
        ));
    }
}

pub fn mates() {
    for count in [300, 10_000] {
        let home = home();
        let path = home.path().join("problems.usi");
        fs::write(&path, problems(count).map(|problem| format!("position {problem}\n")).collect::<String>())
            .unwrap();
        let mut frames = Frames::open(home.path(), Opening::default());
        let opened = frames.carry_out(OpenTsume::Source(Source::Own(path)));
        for _ in 0..100 {
            frames.press(Key::CloseBracket);
        }
        frames.report(&format!("{count} mating problems open in {opened:.0} ms; that, and 100 of them"));
    }
}

pub fn books() {
    for moves in [10_000, 1_000_000] {
        let home = home();
        for seed in 0..moves / 10_000 {
            let path = home.path().join(format!("{seed}.kif"));
            fs::write(path, record::encode(&tree(10_000, seed), Format::Kif)).unwrap();
        }
        let mut build = process::Command::new(env!("CARGO_BIN_EXE_komadai-cli"));
        build.args("books build . -o book.db --plies 512".split(' '));
        assert!(build.current_dir(&home).env("KOMADAI_HOME", home.path()).output().unwrap().status.success());
        let opening = Opening { files: vec![home.path().join("0.kif")], ..Opening::default() };
        let mut frames = Frames::open(home.path(), opening);
        let opened = frames.carry_out(OpenFile(home.path().join("book.db")));
        let steps: f64 = (0..100).map(|_| frames.carry_out(Command::Forward)).sum();
        frames.report(&format!(
            "a book from {moves} moves opens in {opened:.0} ms, and 100 steps through it take {steps:.0} ms"
        ));
    }
}
