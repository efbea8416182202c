//! The files of a review: reading their games, and saving them with nothing lost.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;

use super::ReviewEvent;
use super::record_files::{self, Folder, RecordFile};
use super::review::{Assignment, Work};
use crate::config::write_atomically;
use crate::record::{self, Format, Loss, Record};
use crate::review::{Findings, Reviewer, Scale};
use crate::tr;

/// A game under review, and where it came from.
pub(super) struct Origin {
    index: usize,
    file: Arc<RecordFile>,
    /// Its number in the file, if that has several.
    number: Option<usize>,
    format: Format,
    record: Record,
    pub is_reviewed: bool,
}

/// Where reviewed games are saved.
pub(super) enum Shelf {
    File(PathBuf),
    Folder(Folder),
}

pub(super) fn load(
    paths: &[PathBuf],
    out: Option<PathBuf>,
    scale: Scale,
    problem: &dyn Fn(String),
) -> Result<Work, String> {
    let (files, mut games) = (record_files::find(paths), VecDeque::new());
    for file in files.iter().cloned().map(Arc::new) {
        let report = |cause: String| problem(format!("{}: {cause}", file.path.display()));
        let Ok(reading) = file.open().map_err(report) else { continue };
        reading.damage.iter().for_each(|damage| report(damage.to_string()));
        let count = reading.games.len();
        for (at, record) in reading.games.into_iter().enumerate() {
            // A copy of what could be read of a damaged game might replace the original.
            if reading.damage.iter().any(|damage| damage.game == at) {
                continue;
            }
            let Ok(reviewer) = Reviewer::new(&record, scale).map_err(|error| report(error.to_string()))
            else {
                continue;
            };
            let (index, number) = (games.len(), (count > 1).then_some(at + 1));
            let origin = Origin {
                index,
                file: file.clone(),
                number,
                format: reading.format,
                record,
                is_reviewed: false,
            };
            games.push_back(Assignment { reviewer, origin: Some(origin) });
        }
    }
    let Some(out) = out else { return Ok(Work::new(games, None)) };
    let is_many =
        files.len() > 1 || games.iter().flat_map(|game| &game.origin).any(|origin| origin.number.is_some());
    let shelf = match Folder::named(&out, &files, is_many || paths.iter().any(|path| path.is_dir())) {
        Some(folder) => Shelf::Folder(folder),
        None if is_many => return Err(tr!("review-needs-folder", path = out.display())),
        None => Shelf::File(out),
    };
    Ok(Work::new(games, Some(shelf)))
}

impl Origin {
    pub fn apply(&mut self, findings: &Findings) {
        findings.apply(&mut self.record);
        self.is_reviewed = true;
    }

    pub fn finish(self, shelf: Option<&mut Shelf>, send: impl Fn(ReviewEvent)) {
        let saved =
            shelf.and_then(|shelf| self.save(shelf).map_err(|cause| send(ReviewEvent::Problem(cause))).ok());
        send(ReviewEvent::Game {
            index: self.index,
            path: self.file.path.clone(),
            saved,
            record: Box::new(self.record),
        });
    }

    fn save(&self, shelf: &mut Shelf) -> Result<PathBuf, String> {
        let name = if let Shelf::File(file) = shelf { file } else { &self.file.path };
        let wanted = Format::from_path(name).unwrap_or(self.format);
        let holds_all = record::losses(&self.record, wanted).iter().all(Loss::is_minor);
        let format = if holds_all { wanted } else { record::lossless_format(&self.record, wanted) };
        let path = match &*shelf {
            Shelf::File(file) if holds_all => file.clone(),
            // Nobody has asked for this name, so no file that has it is replaced.
            Shelf::File(file) => record_files::vacant_place(file, format),
            Shelf::Folder(folder) => folder.place(&self.file, self.number, format),
        };
        write_atomically(&path, &record::encode(&self.record, format)).map_err(|error| error.to_string())?;
        if let Shelf::Folder(folder) = shelf {
            folder.take(&path);
        }
        Ok(path)
    }
}
