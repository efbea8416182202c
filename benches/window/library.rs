//! The library's page and the explorer, with 100,000 games.

use std::time::Instant;

use egui::{Event, Key, Modifiers};
use komadai::gui::{Command, Opening};
use komadai::library::{Library, Players};
use tempfile::TempDir;

use crate::frames::{Frames, milliseconds, spread};
use crate::games;
use crate::material::material_network;

const GAMES: u64 = 100_000;

fn press(frames: &mut Frames, key: Key, modifiers: Modifiers) {
    frames.draw(vec![Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }]);
}

/// A home with the library and a network.
pub fn full_home() -> TempDir {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("window.ron"), "(version: 1, data: (language: Some(English)))").unwrap();
    let mut library = Library::open(&home.path().join("library.db")).unwrap();
    for first in (0..GAMES).step_by(10_000) {
        library.add(&Vec::from_iter((first..first + 10_000).map(games::game))).unwrap();
    }
    library.set_me(&Players::new([games::ME])).unwrap();
    std::fs::write(home.path().join("nn.bin"), material_network(127)).unwrap();
    let mut add = std::process::Command::new(env!("CARGO_BIN_EXE_komadai-cli"));
    add.args(["networks", "add", "nn.bin"]).current_dir(&home).env("KOMADAI_HOME", home.path());
    assert!(add.output().unwrap().status.success());
    home
}

pub fn library(home: &TempDir) {
    let mut frames = Frames::open(home.path(), Opening::default());
    frames.watch_controls();
    let mut step = |name: &str, shown: &str, act: &dyn Fn(&mut Frames)| {
        frames.times.clear();
        let started = Instant::now();
        act(&mut frames);
        frames.until(|frames| frames.find(shown).is_some());
        println!(
            "library of {GAMES} games, {name}: {:.0} ms; frames: {}",
            milliseconds(started),
            spread(&frames.times)
        );
    };
    step("opened", "Date", &|frames| _ = frames.carry_out(Command::Library));
    step("200 steps through the table", "Open the game", &|frames| {
        for key in [Key::ArrowDown, Key::PageDown].repeat(100) {
            press(frames, key, Modifiers::NONE);
        }
    });
    step("all chosen", "Review these", &|frames| press(frames, Key::A, Modifiers::COMMAND));
    step("statistics", "Static Rook Games", &|frames| frames.click("Statistics"));
    step("a figure's games", "Date", &|frames| frames.click("Static Rook Games"));
    step("a game opened", "Analyse", &|frames| {
        frames.until(|frames| frames.find("Open the game").is_some());
        frames.click("Open the game");
        frames.settle();
    });
    step("60 moves with the explorer", "More of the explorer", &|frames| {
        for _ in 0..3 {
            frames.draw(Vec::new());
        }
        frames.click("Explorer");
        for _ in 0..60 {
            frames.carry_out(Command::Forward);
        }
    });
}
