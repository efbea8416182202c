//! Taking a record to the clipboard, or its board to a picture.

use std::fmt::Debug;
use std::path::PathBuf;

use super::actions::BoardAction;
use super::open_record::OpenRecord;
use super::saving;
use crate::gui::board::Scene;
use crate::gui::board::export::Picture;
use crate::gui::shell::{FileDialog, Shell, Wanted};
use crate::record::{self, Format, Record};
use crate::{files, tr};

pub enum Export {
    Copy(Format),
    ChoosePicture(PictureKind),
    Picture(PictureKind, PathBuf),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PictureKind {
    Png,
    Svg,
}

impl OpenRecord {
    pub(crate) fn export(&self, export: Export, shell: &mut Shell) {
        match export {
            Export::Copy(format) => self.copy_as(format, shell),
            Export::ChoosePicture(kind) => {
                let extension = if kind == PictureKind::Png { "png" } else { "svg" };
                let draw = move |shell: &mut Shell, path| {
                    shell.push(BoardAction::Export(Export::Picture(kind, path)))
                };
                let dialog =
                    FileDialog::new(tr!("menu-picture"), Wanted::save(&self.file_stem(), extension), draw);
                shell.push(dialog.only(extension).asked_by(shell.tab));
            }
            Export::Picture(kind, path) => self.export_picture(kind, path, shell),
        }
    }

    /// The formats of a single position take the one on the board.
    fn copy_as(&self, format: Format, shell: &mut Shell) {
        let record = if matches!(format, Format::Sfen | Format::Bod) {
            Record::new(self.document.position())
        } else {
            self.document.record().clone()
        };
        shell.on_disk(
            move || (record::write(&record, format), saving::losses(&record, format)),
            |shell, (text, lost)| {
                shell.ctx.copy_text(if text.lines().count() == 1 {
                    text.trim_end().to_owned()
                } else {
                    text
                });
                shell.toasts.tell(if lost.is_empty() {
                    tr!("copied")
                } else {
                    tr!("copied-without", losses = lost.join("\n"))
                });
            },
        );
    }

    fn export_picture(&self, kind: PictureKind, path: PathBuf, shell: &mut Shell) {
        let position = self.document.position();

        let near = self.near;
        let last_move = self.document.last_move();
        let marks = self.document.record()[self.document.cursor()].notes().marks.clone();
        let lettered = shell.settings.has_lettered_ranks();
        let lettering = shell.settings.pieces.lettering();
        shell.export(path, move |path| {
            let scene = Scene { marks: &marks, ..Scene::new(&position, last_move, lettered) };
            let picture = Picture::new(&scene, near, lettering);
            let bytes = match kind {
                PictureKind::Png => picture.png().map_err(|error| error.to_string())?,
                PictureKind::Svg => picture.svg.into_bytes(),
            };
            files::write_atomically(path, &bytes).map_err(|error| error.to_string())
        });
    }
}
