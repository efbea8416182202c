//! The themes and pieces that the user has put in the settings folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::config::read_text;
use crate::gui::board::{Lettering, PieceChoice, PieceImages, PieceSet};
use crate::gui::look::{Appearance, Theme, theme_file};
use crate::tr;

/// Of each kind; those later in the alphabet are left out.
const MOST: usize = 100;

#[derive(Default)]
pub struct OwnLooks {
    /// The settings folder.
    folder: PathBuf,
    /// By name, or with what is wrong with the file.
    themes: Vec<(String, Result<Arc<Theme>, String>)>,
    piece_sets: Vec<String>,
    /// The images of the set that is chosen, if it is one of these.
    images: Option<Result<Arc<PieceImages>, String>>,
}

fn entries(folder: &Path, wanted: impl Fn(&Path) -> bool) -> impl Iterator<Item = PathBuf> {
    // macOS leaves a `._NAME` beside each file on other systems' disks.
    let shown = |entry: &std::fs::DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
    let found = folder.read_dir().into_iter().flatten().flatten().filter(shown).map(|entry| entry.path());
    let mut paths: Vec<_> = found.filter(|path| wanted(path)).collect();
    paths.sort();
    paths.into_iter().take(MOST)
}

impl OwnLooks {
    /// With nothing read yet.
    pub fn at(folder: PathBuf) -> Self {
        Self { folder, ..Self::default() }
    }

    pub fn themes_folder(&self) -> PathBuf {
        self.folder.join("themes")
    }

    pub fn pieces_folder(&self) -> PathBuf {
        self.folder.join("pieces")
    }

    pub fn read_themes(&mut self) {
        let name = |path: &Path| {
            let name = path.file_name()?.to_str()?;
            // Notepad adds `.txt`, and Windows then hides it.
            let length = [".ron", ".ron.txt"]
                .iter()
                .find_map(|end| name.to_ascii_lowercase().strip_suffix(end).map(str::len))?;
            Some(name[..length].to_owned())
        };
        let read = |path: PathBuf| {
            let theme = read_text(&path).map_err(|error| error.to_string()).and_then(|text| {
                theme_file::read(&text).map_err(|cause| format!("{}: {cause}", path.display()))
            });
            Some((name(&path)?, theme.map(Arc::new)))
        };
        self.themes = entries(&self.themes_folder(), |path| name(path).is_some()).filter_map(read).collect();
    }

    pub fn read_pieces(&mut self, ctx: &egui::Context, chosen: &PieceChoice) {
        let name = |path: PathBuf| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        self.piece_sets = entries(&self.pieces_folder(), Path::is_dir).map(name).collect();
        self.images = match chosen {
            PieceChoice::Own(name) => {
                Some(PieceImages::read(ctx, &self.pieces_folder().join(name)).map(Arc::new))
            }
            PieceChoice::Drawn(_) => None,
        };
    }

    /// All that can be chosen, the built-in ones first.
    pub fn appearances(&self) -> impl Iterator<Item = Appearance> {
        let sound = self.themes.iter().filter(|(_, theme)| theme.is_ok());
        Appearance::built_in().chain(sound.map(|(name, _)| Appearance::Own(name.clone())))
    }

    pub fn piece_choices(&self) -> impl Iterator<Item = PieceChoice> {
        Lettering::ALL
            .map(PieceChoice::Drawn)
            .into_iter()
            .chain(self.piece_sets.iter().cloned().map(PieceChoice::Own))
    }

    /// None follows the system.
    pub fn theme(&self, appearance: &Appearance) -> Result<Option<Arc<Theme>>, String> {
        let Appearance::Own(wanted) = appearance else { return Ok(appearance.theme()) };
        match self.themes.iter().find(|(name, _)| name == wanted) {
            Some((_, theme)) => theme.clone().map(Some),
            None => Err(tr!("theme-gone", name = wanted, folder = self.themes_folder().display())),
        }
    }

    pub fn pieces(&self, chosen: &PieceChoice) -> PieceSet {
        match (chosen, &self.images) {
            (PieceChoice::Own(_), Some(Ok(images))) => PieceSet::Images(images.clone()),
            _ => PieceSet::Drawn(chosen.lettering()),
        }
    }

    pub fn theme_faults(&self) -> impl Iterator<Item = &String> {
        self.themes.iter().filter_map(|(_, theme)| theme.as_ref().err())
    }

    pub fn pieces_fault(&self) -> Option<&String> {
        self.images.as_ref()?.as_ref().err()
    }
}
