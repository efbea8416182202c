//! A set of problems: one that ships, or a user's file or folder.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::MateProblem;
use crate::record::{Reading, Record, RecordFile};
use crate::shogi::History;
use crate::{files, tr};

/// A position and its solution a line, as the example `tsume` writes them.
static SHIPPED: &str = include_str!("../../assets/tsume.txt");

const MOST_PROBLEMS: usize = 10_000;
/// Of the files and records that are passed over, this many are named.
const MOST_NOTES: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    /// The problems of this many plies.
    Shipped(usize),
    Own(PathBuf),
}

pub struct ProblemSet {
    pub source: Source,
    /// At least one.
    pub problems: Vec<MateProblem>,
    /// What was passed over, and why.
    pub notes: Vec<String>,
}

impl Source {
    pub const SHIPPED: [Self; 4] = [Self::Shipped(1), Self::Shipped(3), Self::Shipped(5), Self::Shipped(7)];

    pub fn title(&self) -> String {
        match self {
            Self::Shipped(plies) => {
                tr!(["tsume-set-1", "tsume-set-3", "tsume-set-5", "tsume-set-7"][(plies / 2).min(3)])
            }
            Self::Own(path) => path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned(),
        }
    }
}

impl ProblemSet {
    /// It reads the disk. A file that cannot be read is noted, and stops nothing.
    pub fn open(source: Source) -> Result<Self, String> {
        let mut set = Self { source: source.clone(), problems: Vec::new(), notes: Vec::new() };
        match &source {
            Source::Shipped(plies) => {
                let games = SHIPPED.lines().filter_map(|line| line.parse::<History>().ok());
                let games = games.filter(|game| game.moves().len() == *plies);
                set.problems.extend(games.filter_map(|game| MateProblem::of(Record::from(&game))));
            }
            Source::Own(path) => set.add_files(path),
        }
        set.finished()
    }

    /// The set of a file that has been read, if it is whole and all its records are evidently problems.
    pub fn of_file(reading: &Reading, file: &RecordFile) -> Option<Self> {
        if !reading.damage.is_empty()
            || reading.viewpoint.is_some()
            || !reading.games.iter().all(MateProblem::is_evident)
        {
            return None;
        }
        let mut set =
            Self { source: Source::Own(file.path.clone()), problems: Vec::new(), notes: Vec::new() };
        set.add(reading.clone(), file.clone(), None);
        set.finished().ok()
    }

    fn add_files(&mut self, path: &Path) {
        let mut inputs = files::find(&[path.to_owned()], None);
        inputs.sort_by_cached_key(|input| in_number_order(&input.path));
        for input in inputs {
            if self.problems.len() > MOST_PROBLEMS {
                break;
            }
            let modified = files::modified(&input.path);
            match input.open() {
                Ok(reading) => {
                    let stem = input.path.file_stem().filter(|_| input.path != path);
                    let name = stem.map(|stem| stem.to_string_lossy().into_owned());
                    let file = RecordFile { path: input.path, format: reading.format, modified };
                    self.add(reading, file, name);
                }
                Err(cause) => self.notes.push(format!("{}: {cause}", input.path.display())),
            }
        }
    }

    fn add(&mut self, reading: Reading, file: RecordFile, name: Option<String>) {
        let path = file.path.display();
        let is_alone = reading.games.len() == 1 && reading.damage.is_empty() && reading.viewpoint.is_none();
        self.notes.extend(reading.damage.first().map(|damage| format!("{path}: {damage}")));
        for (number, record) in (1..).zip(reading.games) {
            match MateProblem::of(record) {
                Some(problem) => {
                    self.problems.push(MateProblem {
                        name: name.clone(),
                        file: is_alone.then(|| file.clone()),
                        ..problem
                    });
                }
                None => self.notes.push(tr!("tsume-no-problem", path = path, number = number)),
            }
        }
    }

    fn finished(mut self) -> Result<Self, String> {
        if self.notes.len() > MOST_NOTES {
            let more = self.notes.drain(MOST_NOTES..).count();
            self.notes.push(tr!("tsume-more-notes", count = more));
        }
        if self.problems.len() > MOST_PROBLEMS {
            self.problems.truncate(MOST_PROBLEMS);
            self.notes.push(tr!("tsume-too-many", count = MOST_PROBLEMS));
        }
        if self.problems.is_empty() {
            // Of a file that is not there, that is all there is to say.
            if self.notes.is_empty() || !matches!(&self.source, Source::Own(path) if !path.exists()) {
                self.notes.insert(0, tr!("tsume-none", title = self.source.title()));
            }
            return Err(self.notes.join("\n"));
        }
        Ok(self)
    }
}

/// A key by which `2.kif` comes before `10.kif`.
fn in_number_order(path: &Path) -> String {
    let letters: Vec<char> = path.to_string_lossy().chars().map(crate::text::half_width).collect();
    let runs = letters.chunk_by(|one, other| one.is_ascii_digit() == other.is_ascii_digit());
    let padded = |run: &[char]| {
        let text: String = run.iter().collect();
        if run[0].is_ascii_digit() { format!("{text:0>20}") } else { text }
    };
    runs.map(padded).collect()
}
