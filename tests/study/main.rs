//! Opening books, mates and game review.

mod book_minimax;
mod book_peers;
mod book_writing;
mod books;
mod mates;
mod openings;
mod problem_files;
mod problems;
mod reasons;
mod review;
mod review_files;
mod reviewer;
mod shared_data;
mod tsume;
mod yaneuraou;

use std::path::Path;
use std::process::{Command, Output};

use komadai::shogi::{History, Move, Position};
use serde_json::Value;

fn game(text: &str) -> History {
    text.parse().unwrap()
}

fn position(text: &str) -> Position {
    *game(text).position()
}

fn usi(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

/// Runs `komadai-cli` in `folder`, which is also its home.
fn cli(folder: &Path, arguments: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_komadai-cli"));
    command
        .current_dir(folder)
        .env("KOMADAI_HOME", folder)
        .envs(["LANGUAGE", "LC_ALL"].map(|name| (name, "en_US")));
    command.args(arguments).output().unwrap()
}

#[track_caller]
fn json(folder: &Path, arguments: &[&str]) -> Value {
    let output = cli(folder, &[arguments, &["--json"]].concat());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}
