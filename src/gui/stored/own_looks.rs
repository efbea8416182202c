//! The themes and pieces that the user has put in the settings folder.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use crate::gui::board::{Lettering, PieceChoice, PieceImages, PieceSet};
use crate::gui::look::{Appearance, Theme};
use crate::tr;

#[derive(Clone, Default)]
pub struct OwnLooks {
    /// The settings folder.
    folder: PathBuf,
    /// By name, or with what is wrong with the file.
    pub themes: Vec<(String, Result<Arc<Theme>, String>)>,
    pub piece_sets: Vec<String>,
    /// The images of the set that is chosen, if it is one of these.
    pub images: Option<Result<Arc<PieceImages>, String>>,
    /// The files that they were read from, each with the time of its last change.
    pub image_files: Vec<(Option<SystemTime>, PathBuf)>,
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
