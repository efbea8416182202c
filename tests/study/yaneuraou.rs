//! The YaneuraOu that `KOMADAI_YANEURAOU` names.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Sends each command with the books in `folder`, and gives what it answers to each `go`.
pub fn run(folder: &Path, commands: impl IntoIterator<Item = String>) -> Vec<String> {
    let program =
        PathBuf::from(std::env::var_os("KOMADAI_YANEURAOU").expect("KOMADAI_YANEURAOU names YaneuraOu"));
    let mut command = Command::new(&program);
    command.current_dir(program.parent().unwrap()).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut engine = command.spawn().unwrap();
    let mut input = engine.stdin.take().unwrap();
    let mut lines = BufReader::new(engine.stdout.take().unwrap()).lines().map(Result::unwrap);
    writeln!(input, "setoption name USI_Hash value 16\nsetoption name Threads value 1").unwrap();
    writeln!(input, "setoption name BookDir value {}", folder.display()).unwrap();
    let mut answers = Vec::new();
    for command in commands {
        writeln!(input, "{command}").unwrap();
        if command.starts_with("go") {
            answers.extend(
                lines.find_map(|line| Some(line.strip_prefix("bestmove ")?.split(' ').next()?.to_owned())),
            );
        }
    }
    writeln!(input, "quit").unwrap();
    lines.for_each(drop);
    engine.wait().unwrap();
    answers
}

pub fn peta_shock(folder: &Path, from: &str, to: &str) {
    run(
        folder,
        ["setoption name BookFile value no_book".to_owned(), format!("makebook peta_shock {from} {to} fast")],
    );
}
