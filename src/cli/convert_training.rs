//! `convert --to psv`, `hcpe` and `sbinpack`: the games of many records as one file of training data.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use indicatif::ProgressBar;
use komadai_books::training::{Format, Game};
use serde_json::{Value, json};

use super::record_files::{self, report};
use super::{print, remark};
use crate::config::Home;
use crate::files::{self, FileError, InputFile, identity};
use crate::shogi::Score;
use crate::tr;

pub(super) struct Conversion {
    format: Format,
    /// A damaged file is read as far as it goes, and a move with no score gets 0.
    is_lossy: bool,
    entries: Vec<Value>,
    positions: usize,
}

impl Conversion {
    pub fn new(format: Format, is_lossy: bool) -> Self {
        Self { format, is_lossy, entries: Vec::new(), positions: 0 }
    }

    /// The data of `file`, and how many positions they hold.
    fn encode(&self, file: &InputFile, progress: &ProgressBar) -> Result<(Vec<u8>, usize), String> {
        let records = record_files::games(file, self.is_lossy, progress)?;
        let games: Vec<_> = records.iter().filter_map(Game::of).collect();
        if games.is_empty() {
            return Err(tr!("convert-no-result"));
        }
        if games.len() < records.len() {
            report(file, progress, &tr!("convert-unfinished", count = records.len() - games.len()));
        }
        let mut bytes = Vec::new();
        let mut positions = 0;
        for mut game in games {
            for (_, score) in game.moves.iter_mut().filter(|_| self.is_lossy) {
                score.get_or_insert(Score::Cp(0));
            }
            positions += self.format.encode(&game, &mut bytes);
        }
        if positions == 0 { Err(tr!("convert-no-scores")) } else { Ok((bytes, positions)) }
    }

    /// It fails if there is nothing to write, so that no file is replaced by an empty one.
    fn write(&mut self, files: &[InputFile], out: impl Write) -> io::Result<()> {
        let progress = record_files::progress(files);
        let mut out = BufWriter::new(out);
        for file in files {
            let name = file.path.display().to_string();
            let entry = match self.encode(file, &progress) {
                Ok((bytes, positions)) => {
                    out.write_all(&bytes)?;
                    self.positions += positions;
                    json!({ "file": name, "positions": positions })
                }
                Err(error) => {
                    report(file, &progress, &error);
                    json!({ "file": name, "error": error })
                }
            };
            self.entries.push(entry);
            progress.inc(1);
        }
        progress.finish_and_clear();
        if self.positions == 0 { Err(io::Error::other(tr!("convert-no-positions"))) } else { out.flush() }
    }

    pub fn run(mut self, sources: &[PathBuf], out: Option<&Path>, json: bool) -> Result<()> {
        let files = files::find(sources, None);
        match out {
            Some(path) if files.iter().any(|file| identity(&file.path) == identity(path)) => {
                bail!(tr!("convert-over-source", path = path.display()))
            }
            Some(path) => {
                let named =
                    Format::ALL.into_iter().find(|it| path.extension() == Some(it.extension().as_ref()));
                if named.is_some_and(|named| named != self.format) {
                    bail!(tr!(
                        "convert-other-extension",
                        path = path.display(),
                        format = self.format.extension()
                    ));
                }
                files::check_writable(path)?;
                let write = |path: &Path| {
                    files::write_streamed(path, |file| self.write(&files, file))
                        .map_err(FileError::writing(path))
                };
                let saved =
                    files::write_typed(path, &Home::find()?.replaced(), write).map_err(anyhow::Error::msg)?;
                if let Some(notice) = saved.notice() {
                    remark(notice);
                }
            }
            None if json || io::stdout().is_terminal() => bail!(tr!("convert-needs-file")),
            None => match self.write(&files, io::stdout().lock()) {
                Err(error) if error.kind() != io::ErrorKind::BrokenPipe => return Err(error.into()),
                _ => {}
            },
        }
        if json {
            print(json!({ "files": self.entries, "positions": self.positions }))?;
        } else if let Some(path) = out {
            print(tr!("convert-positions", number = self.positions, path = path.display()))?;
        }
        record_files::verdict(
            self.entries.iter().filter(|entry| entry.get("error").is_some()).count(),
            &files,
        )
    }
}
