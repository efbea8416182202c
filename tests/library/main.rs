//! The library of games, through its crate and through the command line.

mod commands;
mod importing;
mod lishogi;
mod naming;
mod problems;
mod scan;
mod shared_data;
mod storing;

use std::path::Path;
use std::process::{Command, Output};
use std::time::Duration;

use komadai::library::{Filter, GameId, Library};
use komadai::record::{self, Ending, NodeId, Record, Step};
use komadai::shogi::Position;
use serde_json::Value;
use tempfile::TempDir;

fn game(text: &str) -> Record {
    let mut reading = record::read_text(text).unwrap();
    assert_eq!(reading.damage, []);
    reading.games.remove(0)
}

/// A game whose first moves are among the `choices` first that are legal, so that games meet.
fn random_game(rng: &mut fastrand::Rng, plies: usize, choices: usize) -> Record {
    let mut record = Record::default();
    let mut position = Position::start();
    let mut node = NodeId::ROOT;
    for _ in 0..plies {
        let Some(mv) = rng.choice(position.legal_moves().take(choices).collect::<Vec<_>>()) else { break };
        position.apply(mv);
        node = record.push(node, Step::Move(mv));
        record[node].time = Some(Duration::from_secs(rng.u64(..40)));
    }
    let ending = rng.choice([Ending::Resign, Ending::EnteringKing, Ending::Repetition, Ending::Interrupt]);
    record.push(node, Step::End(ending.unwrap()));
    record
}

fn empty() -> (TempDir, Library) {
    let folder = tempfile::tempdir().unwrap();
    let library = Library::open(&folder.path().join("library.db")).unwrap();
    (folder, library)
}

fn ids(library: &mut Library, filter: &Filter) -> Vec<u32> {
    library.select(filter).unwrap().iter().map(|chosen| chosen.game.id.0).collect()
}

fn add(library: &mut Library, text: &str) -> GameId {
    library.add(&[game(text)]).unwrap()[0].id()
}

/// `komadai-cli library` in `folder`, which is also its home.
fn command(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_komadai-cli"));
    command
        .current_dir(folder)
        .env("KOMADAI_HOME", folder)
        .envs(["LANGUAGE", "LC_ALL"].map(|name| (name, "en_US")));
    command.arg("library").args(arguments);
    command
}

fn cli(folder: &Path, arguments: &[&str]) -> Output {
    command(folder, arguments).output().unwrap()
}

#[track_caller]
fn json(folder: &Path, arguments: &[&str]) -> Value {
    let output = cli(folder, &[arguments, &["--json"]].concat());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[track_caller]
fn refusal(folder: &Path, arguments: &[&str]) -> String {
    let output = cli(folder, arguments);
    assert!(!output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
    String::from_utf8(output.stderr).unwrap()
}
