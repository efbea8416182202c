//! Writes games out as files, with nothing lost unless the user allows it.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::path::PathBuf;

use komadai_core::files::{self, SaveName, Saved};
use komadai_core::record::{self, Format, Loss};
use komadai_core::tr;

use crate::filter::Selected;
use crate::import::{ImportProgress, ImportWatcher};
use crate::store::Library;
use crate::summary::Summary;

pub struct Export {
    pub format: Format,
    /// A folder, for a file a game; or one file.
    pub out: PathBuf,
    /// Whether the format is kept even where it cannot hold a game.
    pub is_lossy: bool,
    /// The folder for a file that is replaced.
    pub aside: PathBuf,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Exported {
    pub games: usize,
    /// Those written in another format, since the one that was asked for would lose something.
    pub in_other_format: usize,
    pub replaced: Option<Saved>,
    pub was_cancelled: bool,
}

fn stem(game: &Summary) -> String {
    let day = game.began.map(|began| began.to_string());
    let names =
        [&game.players.black, &game.players.white].map(|player| player.name.chars().take(24).collect());
    let parts: Vec<String> =
        day.into_iter().chain(names).chain([game.id.to_string()]).filter(|part| !part.is_empty()).collect();
    files::safe_name(&parts.join("_"))
}

impl Export {
    pub fn write(
        &self,
        library: &Library,
        games: &[Selected],
        watcher: ImportWatcher,
    ) -> Result<Exported, String> {
        if files::identity(&self.out) == files::identity(library.path()) {
            return Err(tr!("library-is-the-library", path = self.out.display()));
        }
        let is_folder = files::is_folder_for_results(&self.out, true);
        let separator = self.format.separator();
        if !is_folder && separator.is_none() && games.len() > 1 {
            return Err(tr!("file-holds-one-game", count = games.len(), format = self.format.label()));
        }
        let mut exported = Exported::default();
        let mut together = Vec::new();
        for (done, Selected { game, .. }) in games.iter().enumerate() {
            if watcher(ImportProgress { done, total: games.len() }) == ControlFlow::Break(()) {
                return Ok(Exported {
                    games: if is_folder { done } else { 0 },
                    was_cancelled: true,
                    ..exported
                });
            }
            let record = library.record(game.id).map_err(|error| error.to_string())?;
            let losses =
                if self.is_lossy { Vec::new() } else { Vec::from_iter(record::losses(&record, self.format)) };
            let lost: BTreeSet<_> = losses.into_iter().filter(|loss| !loss.is_minor()).collect();
            if is_folder {
                let format =
                    if lost.is_empty() { self.format } else { record::lossless_format(&record, self.format) };
                exported.in_other_format += usize::from(format != self.format);
                files::save(&[record], format, SaveName::derived(&self.out.join(stem(game))), &self.aside)
                    .map_err(|error| error.to_string())?;
            } else if lost.is_empty() {
                together.extend(separator.filter(|_| done > 0).unwrap_or_default());
                together.extend(record::encode(&record, self.format));
            } else {
                let lost = lost.iter().take(6).map(Loss::to_string).collect::<Vec<_>>().join(", ");
                return Err(tr!(
                    "library-export-would-lose",
                    id = game.id,
                    format = self.format.label(),
                    lost = lost
                ));
            }
        }
        if !together.is_empty() {
            let write = |path: &_| files::write_atomically(path, &together);
            exported.replaced = Some(files::write_typed(&self.out, &self.aside, write)?);
        }
        Ok(Exported { games: games.len(), ..exported })
    }
}

impl Exported {
    pub fn report(&self) -> String {
        let mut sentences = vec![tr!("library-exported", count = self.games)];
        sentences.extend(
            (self.in_other_format > 0)
                .then(|| tr!("library-exported-otherwise", count = self.in_other_format)),
        );
        sentences.extend(self.replaced.as_ref().and_then(Saved::notice));
        sentences.join(" ")
    }
}
