//! `convert`: records from one format to another.

use std::collections::BTreeSet;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use indicatif::ProgressBar;
use serde_json::json;

use super::print;
use super::record_files::{self, Folder, RecordFile, identity};
use crate::config::{write_atomically, write_copy};
use crate::record::{self, Format, Loss, Record};
use crate::tr;

#[derive(clap::Args)]
pub struct Args {
    #[arg(required = true, value_name = "FILE", help = tr!("cli-records"))]
    files: Vec<PathBuf>,
    #[arg(long, value_name = "FORMAT", help = Format::ALL.map(Format::extension).join(", "))]
    to: Format,
    #[arg(short, long, value_name = "FILE_OR_FOLDER", help = tr!("cli-convert-out"))]
    out: Option<PathBuf>,
    #[arg(long, help = tr!("cli-convert-lossy"))]
    lossy: bool,
}

impl Args {
    /// The folder that `-o` names, if it does.
    fn folder(&self, files: &[RecordFile], games: usize) -> Option<Folder> {
        let out = self.out.as_ref()?;
        let is_many = games > 1 || self.files.len() > 1 || self.files[0].is_dir();
        Folder::named(out, files, is_many)
    }

    /// The games of `file`, unless something of it would be lost without leave.
    fn games(&self, file: &RecordFile, progress: &ProgressBar) -> Result<Vec<Record>, String> {
        let reading = file.open()?;
        if let Some(damage) = reading.damage.first().filter(|_| !self.lossy) {
            return Err(tr!("convert-damaged", damage = damage));
        }
        reading.damage.iter().for_each(|damage| file.report(progress, &damage.to_string()));
        let lost: BTreeSet<_> = reading.games.iter().flat_map(|game| record::losses(game, self.to)).collect();
        if !lost.is_empty() {
            let (format, lost) =
                (self.to.label(), lost.iter().take(12).map(Loss::to_string).collect::<Vec<_>>().join(", "));
            if !self.lossy {
                let better =
                    reading.games.iter().fold(self.to, |format, game| record::lossless_format(game, format));
                let holds_all = reading.games.iter().all(|game| record::losses(game, better).is_empty());
                let better = if holds_all { better } else { Format::EXACT }.extension();
                return Err(tr!("convert-would-lose", format = format, lost = lost, better = better));
            }
            file.report(progress, &tr!("convert-lost", lost = lost));
        }
        Ok(reading.games)
    }

    /// Writes `games` to one file if the format allows, and otherwise each to its own.
    fn write_into(
        &self,
        folder: &mut Folder,
        file: &RecordFile,
        games: &[Record],
    ) -> Result<Vec<PathBuf>, String> {
        let mut write = |number, bytes: Vec<u8>| {
            let path = folder.place(file, number, self.to);
            write_copy(&path, &bytes).map_err(|error| error.to_string())?;
            folder.take(&path);
            Ok(path)
        };
        match record::encode_all(games, self.to) {
            Some(bytes) => Ok(vec![write(None, bytes)?]),
            None => games
                .iter()
                .zip(1..)
                .map(|(game, number)| write(Some(number), record::encode(game, self.to)))
                .collect(),
        }
    }

    /// Writes all `games` to the one file, or to standard output. With `json` it gives their text instead.
    fn write_together(&self, games: &[Record], json: bool) -> anyhow::Result<Option<String>> {
        let Some(bytes) = record::encode_all(games, self.to) else {
            anyhow::bail!(tr!("convert-needs-folder", count = games.len(), format = self.to.label()));
        };
        // A terminal shows UTF-8, whatever the format's own encoding.
        let text = || {
            if let [game] = games {
                record::write(game, self.to)
            } else {
                String::from_utf8_lossy(&bytes).into()
            }
        };
        match &self.out {
            Some(path) => write_atomically(path, &bytes)?,
            None if json => return Ok(Some(text())),
            None if io::stdout().is_terminal() => print(text().trim_end())?,
            None => match io::stdout().write_all(&bytes) {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
                other => other?,
            },
        }
        Ok(None)
    }

    pub fn run(&self, json: bool) -> anyhow::Result<()> {
        let files = record_files::find(&self.files);
        let progress = record_files::progress(&files);
        let mut folder = None;
        let (mut together, mut entries, mut failed) = (Vec::new(), Vec::new(), Vec::new());
        for file in &files {
            let written = self.games(file, &progress).and_then(|games| {
                folder = folder.take().or_else(|| self.folder(&files, games.len()));
                if let Some(folder) = &mut folder {
                    return self.write_into(folder, file, &games);
                }
                together.extend(games);
                Ok(self.out.iter().cloned().collect())
            });
            let name = file.path.display().to_string();
            entries.push(match written {
                Ok(paths) => {
                    let paths: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
                    json!({ "file": name, "written": paths })
                }
                Err(error) => {
                    file.report(&progress, &error);
                    failed.push(identity(&file.path));
                    json!({ "file": name, "error": error })
                }
            });
            progress.inc(1);
        }
        progress.finish_and_clear();
        if let Some(out) =
            self.out.as_ref().filter(|out| !together.is_empty() && failed.contains(&identity(out)))
        {
            anyhow::bail!(tr!("convert-keeps-source", path = out.display()));
        }
        let text = if together.is_empty() { None } else { self.write_together(&together, json)? };
        if json {
            print(json!({ "files": entries, "text": text }))?;
        }
        record_files::verdict(failed.len(), &files)
    }
}
