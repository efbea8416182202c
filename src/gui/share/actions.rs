//! Opening the dialogs, and making what they ask for away from the window's thread.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::animation;
use super::picture_dialog::{Choices, PictureDialog, draw_preview};
use super::sheet_dialog::SheetDialog;
use super::subject::Subject;
use crate::gui::shell::{FileDialog, Shell, ShellAction, Wanted};
use crate::gui::stored::Setting;
use crate::record::Site;
use crate::{files, print, tr};

/// What to make of a page's record.
#[derive(Clone, Copy)]
pub enum Share {
    Diagram,
    Animation,
    Sheet,
    Link(Site),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileKind {
    Png,
    Svg,
    Gif,
    Html,
}

/// For the dialog that is open. It stays until there is a path, so that a cancelled choice loses nothing.
pub enum ShareAction {
    DrawPreview,
    CopyPicture,
    Choose(FileKind),
    Write(FileKind, PathBuf),
}

impl FileKind {
    fn extension(self) -> &'static str {
        ["png", "svg", "gif", "html"][self as usize]
    }

    pub(super) fn label(self) -> String {
        tr!("share-save", kind = self.extension().to_uppercase())
    }
}

impl Share {
    pub(crate) fn begin(self, subject: Subject, shell: &mut Shell) {
        match self {
            Self::Diagram => shell.dialogs.open(PictureDialog::diagram(subject, shell.settings.picture)),
            Self::Animation if subject.line.len() < 2 => {}
            Self::Animation => shell.dialogs.open(PictureDialog::animation(subject, shell.settings.picture)),
            Self::Sheet => shell.dialogs.open(SheetDialog { subject, form: shell.settings.sheet }),
            Self::Link(site) => copy_link(site, subject, shell),
        }
    }
}

impl ShareAction {
    pub(crate) fn carry_out(self, shell: &mut Shell) {
        match self {
            Self::DrawPreview => draw_preview(shell),
            Self::CopyPicture => copy_picture(shell),
            Self::Choose(kind) => choose(kind, shell),
            Self::Write(kind, mut path)
                if !path.extension().is_some_and(|own| own.eq_ignore_ascii_case(kind.extension())) =>
            {
                path.add_extension(kind.extension());
                shell.push(ShellAction::ConfirmReplacing(path.clone(), Self::Write(kind, path).into()));
            }
            Self::Write(kind, path) => {
                let begun = match kind {
                    FileKind::Png | FileKind::Svg => write_picture(kind, path, shell),
                    FileKind::Gif => write_animation(path, shell),
                    FileKind::Html => write_sheet(path, shell),
                };
                if begun.is_none() {
                    shell.toasts.tell(tr!("share-was-closed"));
                }
            }
        }
    }
}

fn copy_link(site: Site, subject: Subject, shell: &mut Shell) {
    let link = move || site.link(&subject.record, subject.at_end().node, subject.viewpoint);
    shell.on_disk(link, move |shell, link| {
        shell.ctx.copy_text(link.address);
        shell.toasts.tell(match link.has_all_moves {
            true => tr!("share-link-copied", site = site.name()),
            false => tr!("share-link-partial", site = site.name()),
        });
    });
}

fn choose(kind: FileKind, shell: &mut Shell) {
    let (title, stem) = match kind {
        FileKind::Html => {
            (tr!("sheet-title"), shell.dialogs.find::<SheetDialog>().map(|dialog| &dialog.subject.stem))
        }
        _ => (
            if kind == FileKind::Gif { tr!("share-save-animation") } else { tr!("menu-picture") },
            shell.dialogs.find::<PictureDialog>().map(|dialog| &dialog.subject.stem),
        ),
    };
    let Some(stem) = stem else { return };
    let wanted = Wanted::save(stem, kind.extension());
    let write = move |shell: &mut Shell, path| shell.push(ShareAction::Write(kind, path));
    shell.push(FileDialog::new(title, wanted, write).only(kind.extension()));
}

/// Closes the dialog of a picture, and remembers its form.
fn take_picture(shell: &mut Shell) -> Option<(Arc<Subject>, Choices)> {
    let PictureDialog { subject, choices, .. } = shell.dialogs.take()?;
    shell.set(Setting::Picture(choices.form));
    Some((subject, choices))
}

fn copy_picture(shell: &mut Shell) {
    let Some((subject, Choices { form, heading, plies })) = take_picture(shell) else { return };
    let draw = move || subject.picture(*plies.start(), &heading, form).color_image(form.width);
    shell.try_on_disk(draw, |shell, image| {
        shell.ctx.copy_image(image);
        shell.toasts.tell(tr!("copied"));
    });
}

fn write_picture(kind: FileKind, path: PathBuf, shell: &mut Shell) -> Option<()> {
    let (subject, Choices { form, heading, plies }) = take_picture(shell)?;
    shell.export(path, move |path| {
        let picture = subject.picture(*plies.start(), &heading, form);
        let bytes = match kind {
            FileKind::Svg => picture.svg(form.width).into_bytes(),
            _ => picture.png(form.width).map_err(|error| error.to_string())?,
        };
        files::write_atomically(path, &bytes).map_err(|error| error.to_string())
    });
    Some(())
}

fn write_animation(path: PathBuf, shell: &mut Shell) -> Option<()> {
    let (subject, Choices { form, heading, plies }) = take_picture(shell)?;
    let target = path.clone();
    shell.job(
        tr!("share-making-gif"),
        path.display().to_string(),
        move |report| {
            files::check_writable(&target).map_err(|error| error.to_string())?;
            let draw =
                |index| subject.picture(plies.start() + index, &heading, form).pixels(form.animation_width);
            let pace = Duration::from_millis(form.pace_ms);
            animation::encode(plies.clone().count(), draw, &subject.rare_colors(form.look), pace, report)
                .map_err(|error| error.to_string())
        },
        |shell, bytes| shell.export(path, move |path| files::write_atomically(path, &bytes)),
    );
    Some(())
}

fn write_sheet(path: PathBuf, shell: &mut Shell) -> Option<()> {
    let SheetDialog { subject, form } = shell.dialogs.take()?;
    shell.set(Setting::Sheet(form));
    shell.export(path, move |path| {
        let html = print::sheet(&[(&subject.record, subject.at_end())], form, subject.notation);
        files::write_atomically(path, html.as_bytes())
    });
    Some(())
}
