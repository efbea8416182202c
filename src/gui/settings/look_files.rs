//! Reading the themes and pieces that the user has put in the settings folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::files::{self, modified, read_text};
use crate::gui::board::{PieceChoice, PieceImages};
use crate::gui::look::theme_file;
use crate::gui::stored::OwnLooks;

/// Of each kind; those later in the alphabet are left out.
const MOST: usize = 100;

fn entries(folder: &Path, wanted: impl Fn(&Path) -> bool) -> impl Iterator<Item = PathBuf> {
    // macOS leaves a `._NAME` beside each file on other systems' disks.
    let mut paths = files::list(folder).unwrap_or_default();
    paths.retain(|path| !files::is_hidden(path) && wanted(path));
    paths.into_iter().take(MOST)
}

fn theme_name(path: &Path) -> Option<String> {
    let name = path.file_name()?.to_str()?;
    // Notepad adds `.txt`, and Windows then hides it.
    let length = [".ron", ".ron.txt"]
        .iter()
        .find_map(|end| name.to_ascii_lowercase().strip_suffix(end).map(str::len))?;
    Some(name[..length].to_owned())
}

pub(super) fn read_themes(looks: &mut OwnLooks) {
    let read = |path: PathBuf| {
        let theme = read_text(&path)
            .map_err(|error| error.to_string())
            .and_then(|text| theme_file::read(&text).map_err(|cause| format!("{}: {cause}", path.display())));
        Some((theme_name(&path)?, theme.map(Arc::new)))
    };
    looks.themes =
        entries(&looks.themes_folder(), |path| theme_name(path).is_some()).filter_map(read).collect();
}

/// The images of `chosen` are decoded again only if its files have changed.
pub(super) fn read_pieces(looks: &mut OwnLooks, ctx: &egui::Context, chosen: &PieceChoice) {
    let name = |path: PathBuf| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    looks.piece_sets = entries(&looks.pieces_folder(), Path::is_dir).map(name).collect();
    let PieceChoice::Own(name) = chosen else { return looks.images = None };
    let folder = looks.pieces_folder().join(name);
    let files: Vec<_> = entries(&folder, |_| true).map(|path| (modified(&path), path)).collect();
    if files != looks.image_files || !matches!(looks.images, Some(Ok(_))) {
        looks.images = Some(PieceImages::read(ctx, &folder).map(Arc::new));
        looks.image_files = files;
    }
}
