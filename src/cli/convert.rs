//! `convert`: records from one format to another.

use std::collections::{BTreeSet, HashSet};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::slice;

use indicatif::ProgressBar;
use komadai_books::training;
use serde_json::json;

use super::record_files::{self, report};
use super::{convert_training, print, remark};
use crate::config::Home;
use crate::files::{self, InputFile, SaveName, identity};
use crate::record::{self, Format, Loss, Record};
use crate::tr;

#[derive(clap::Args)]
pub struct Args {
    #[arg(required = true, value_name = "FILE", help = tr!("cli-records"))]
    files: Vec<PathBuf>,
    #[arg(long, value_name = "FORMAT", value_parser = target, help = targets())]
    to: Target,
    #[arg(short, long, value_name = "FILE_OR_FOLDER", help = tr!("cli-convert-out"))]
    out: Option<PathBuf>,
    #[arg(long, help = tr!("cli-convert-lossy"))]
    lossy: bool,
}

#[derive(Clone, Copy)]
enum Target {
    Record(Format),
    Training(training::Format),
}

/// A conversion to a format of records.
struct Conversion<'a> {
    files: &'a [PathBuf],
    to: Format,
    out: Option<&'a Path>,
    lossy: bool,
}

fn targets() -> String {
    let training = training::Format::ALL.map(training::Format::extension);
    [&Format::ALL.map(Format::extension)[..], &training].concat().join(", ")
}

fn target(text: &str) -> Result<Target, String> {
    let is_named =
        |format: &training::Format| format.extension().eq_ignore_ascii_case(text.trim_start_matches('.'));
    let training = training::Format::ALL.into_iter().find(is_named).map(Target::Training);
    let known = training.or(text.parse().ok().map(Target::Record));
    known.ok_or_else(|| tr!("format-unknown", text = text, known = targets()))
}

impl Args {
    pub fn run(&self, json: bool) -> anyhow::Result<()> {
        let Self { files, out, lossy, .. } = self;
        match self.to {
            Target::Record(to) => Conversion { files, to, out: out.as_deref(), lossy: *lossy }.run(json),
            Target::Training(to) => {
                convert_training::Conversion::new(to, *lossy).run(files, out.as_deref(), json)
            }
        }
    }
}

impl Conversion<'_> {
    /// The folder that `-o` names, if it does.
    fn folder(&self, games: usize) -> Option<&Path> {
        let is_many = games > 1 || self.files.len() > 1 || self.files[0].is_dir();
        self.out.filter(|out| files::is_folder_for_results(out, is_many))
    }

    /// The games of `file`, unless something of it would be lost without leave.
    fn games(&self, file: &InputFile, progress: &ProgressBar) -> Result<Vec<Record>, String> {
        let games = record_files::games(file, self.lossy, progress)?;
        let losses = games.iter().flat_map(|game| record::losses(game, self.to));
        let lost: BTreeSet<_> = losses.filter(|loss| !loss.is_minor()).collect();
        if !lost.is_empty() {
            let format = self.to.label();
            let lost = lost.iter().take(12).map(Loss::to_string).collect::<Vec<_>>().join(", ");
            if !self.lossy {
                let better = games.iter().fold(self.to, |format, game| record::lossless_format(game, format));
                let holds_all = games.iter().all(|game| record::losses(game, better).is_empty());
                let better = if holds_all { better } else { Format::EXACT }.extension();
                return Err(tr!("convert-would-lose", format = format, lost = lost, better = better));
            }
            report(file, progress, &tr!("convert-lost", lost = lost));
        }
        Ok(games)
    }

    /// Writes `games` to one file if the format allows, and otherwise each to its own.
    fn write_into(
        &self,
        folder: &Path,
        file: &InputFile,
        games: &[Record],
        written: &mut HashSet<PathBuf>,
        home: &Home,
    ) -> Result<Vec<PathBuf>, String> {
        let mut write = |number, games: &[Record]| {
            let is_reserved = |path: &Path| written.contains(path) && identity(path) != identity(&file.path);
            let name = SaveName::Derived { stem: &file.stem_in(folder, number), is_reserved: &is_reserved };
            let saved =
                files::save(games, self.to, name, &home.replaced()).map_err(|error| error.to_string())?;
            written.insert(saved.path.clone());
            Ok(saved.path)
        };
        if games.len() == 1 || record::encode_all(&[], self.to).is_some() {
            return Ok(vec![write(None, games)?]);
        }
        games.iter().zip(1..).map(|(game, number)| write(Some(number), slice::from_ref(game))).collect()
    }

    /// Writes all `games` to the one file, or to standard output. With `json` it gives their text instead.
    fn write_together(&self, games: &[Record], json: bool, home: &Home) -> anyhow::Result<Option<String>> {
        if let Some(path) = self.out {
            let saved = files::save(games, self.to, SaveName::Typed(path), &home.replaced())?;
            if let Some(notice) = saved.notice() {
                remark(notice);
            }
            return Ok(None);
        }
        let Some(bytes) = record::encode_all(games, self.to) else {
            anyhow::bail!(tr!("file-holds-one-game", count = games.len(), format = self.to.label()));
        };
        // A terminal shows UTF-8, whatever the format's own encoding.
        let text = || {
            if let [game] = games {
                record::write(game, self.to)
            } else {
                String::from_utf8_lossy(&bytes).into()
            }
        };
        if json {
            return Ok(Some(text()));
        }
        if io::stdout().is_terminal() {
            print(text().trim_end())?;
        } else if let Err(error) = io::stdout().write_all(&bytes)
            && error.kind() != io::ErrorKind::BrokenPipe
        {
            return Err(error.into());
        }
        Ok(None)
    }

    fn run(&self, json: bool) -> anyhow::Result<()> {
        let home = Home::find()?;
        let files = files::find(self.files, self.out);
        let progress = record_files::progress(&files);
        let mut folder = None;
        let mut results = HashSet::new();
        let mut together = Vec::new();
        let mut entries = Vec::new();
        let mut failed = Vec::new();
        for file in &files {
            let written = self.games(file, &progress).and_then(|games| {
                folder = folder.or_else(|| self.folder(games.len()));
                if let Some(folder) = folder {
                    return self.write_into(folder, file, &games, &mut results, &home);
                }
                together.extend(games);
                Ok(Vec::from_iter(self.out.map(Path::to_owned)))
            });
            let name = file.path.display().to_string();
            entries.push(match written {
                Ok(paths) => {
                    let paths: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
                    json!({ "file": name, "written": paths })
                }
                Err(error) => {
                    report(file, &progress, &error);
                    failed.push(identity(&file.path));
                    json!({ "file": name, "error": error })
                }
            });
            progress.inc(1);
        }
        progress.finish_and_clear();
        if let Some(out) = self.out.filter(|out| !together.is_empty() && failed.contains(&identity(out))) {
            anyhow::bail!(tr!("convert-keeps-source", path = out.display()));
        }
        let text = if together.is_empty() { None } else { self.write_together(&together, json, &home)? };
        if json {
            print(json!({ "files": entries, "text": text }))?;
        }
        record_files::verdict(failed.len(), &files)
    }
}
