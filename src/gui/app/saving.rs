//! Taking records out: to a file, to the clipboard, or as a picture.

use std::path::PathBuf;

use super::App;
use crate::files::{self, SaveName, modified};
use crate::gui::Command;
use crate::gui::action::{Action, PictureKind, Purpose};
use crate::gui::board::Scene;
use crate::gui::board::export::Picture;
use crate::gui::state::{RecordFile, Setting, TabId};
use crate::record::{self, Format, Record};
use crate::tr;

/// What `format` cannot hold of `record`, in words.
fn losses(record: &Record, format: Format) -> Vec<String> {
    record::losses(record, format).iter().filter(|loss| !loss.is_minor()).map(ToString::to_string).collect()
}

impl App {
    pub(super) fn save(&mut self, id: TabId, close: bool) {
        match self.find_tab(id).and_then(|tab| tab.document.file.clone()) {
            Some(file) => self.check_and_write(id, file, close),
            None => self.save_as(id, close),
        }
    }

    pub(super) fn save_as(&mut self, tab: TabId, close: bool) {
        let format = self
            .find_tab(tab)
            .and_then(|tab| tab.document.file.as_ref())
            .map_or(Format::Kifu, |file| file.format);
        self.choose(Purpose::SaveAs { tab, format, close });
    }

    /// The name's extension decides the format; a name with none is given that of `format`.
    /// A `.kif` that is in UTF-8 stays so, unless Shift_JIS is asked for.
    pub(super) fn save_to(&mut self, tab: TabId, mut path: PathBuf, format: Format, close: bool) {
        // What follows the dot in "2026.4.1 例会" is part of the name.
        let is_extension =
            |text: &str| text.len() <= 4 && text.bytes().all(|byte| byte.is_ascii_alphabetic());
        if !path.extension().and_then(|text| text.to_str()).is_some_and(is_extension) {
            path.add_extension(format.extension());
            return self.use_typed_path(Purpose::SaveAs { tab, format, close }, path);
        }
        let own = self.find_tab(tab).and_then(|tab| tab.document.file.as_ref());
        let is_as_before =
            own.is_some_and(|own| own.format == format && own.path.extension() == path.extension());
        let named = Format::from_path(&path).filter(|named| !is_as_before || named.in_utf8() != format);
        let format = named.unwrap_or(format);
        self.check_and_write(tab, RecordFile { path, format, modified: None }, close);
    }

    fn check_and_write(&mut self, tab: TabId, file: RecordFile, close: bool) {
        let Some(record) = self.find_tab(tab).map(|tab| tab.document.record().clone()) else { return };
        let check = move || {
            let lost = losses(&record, file.format);
            let better = (!lost.is_empty()).then(|| record::lossless_format(&record, file.format));
            let changed = file.modified.zip(modified(&file.path)).is_some_and(|(then, now)| then != now);
            (file, lost, better, changed)
        };
        self.on_disk(check, move |app, (file, lost, better, changed)| {
            let (title, mut paragraphs, elsewhere) = match better {
                Some(better) => {
                    (tr!("loss-title", format = file.format.label()), vec![tr!("loss-text")], better)
                }
                None if changed => (tr!("replace-title"), Vec::new(), file.format),
                None => return app.write(tab, file, close),
            };
            paragraphs.extend(lost.iter().map(|loss| format!("•  {loss}")));
            paragraphs.extend(changed.then(|| tr!("changed-on-disk", path = file.path.display())));
            let other = Purpose::SaveAs { tab, format: elsewhere, close };
            let other = match better {
                Some(better) => {
                    let path = file.path.with_extension(better.extension());
                    (tr!("save-as-format", format = better.extension()), Action::UseTyped(other, path))
                }
                None => (Command::SaveAs.label(), other.into()),
            };
            app.ask(title, paragraphs, vec![other, (tr!("save-anyway"), Action::Write { tab, file, close })]);
        });
    }

    pub(super) fn write(&mut self, id: TabId, file: RecordFile, close: bool) {
        let Some(document) = self.find_tab(id).map(|tab| &tab.document) else { return };
        let record = document.record().clone();
        let revision = document.revision();
        let format = file.format;
        let aside = self.home.replaced();
        let write = move || {
            files::save(
                &[record],
                format,
                SaveName::Own { path: &file.path, modified: file.modified },
                &aside,
            )
        };
        self.try_on_disk(write, move |app, saved| {
            app.tell_saved(&saved);
            let file = RecordFile { path: saved.path, format, modified: saved.modified };
            app.set(Setting::Opened(file.path.clone()));
            let Some(tab) = app.find_tab(id) else { return };
            tab.document.mark_saved(revision);
            tab.document.file = Some(file);
            if close && tab.document.is_saved() {
                app.discard_tab(id);
            }
        });
    }

    /// The formats of a single position take the one on the board.
    pub(super) fn copy_as(&mut self, format: Format) {
        let record = if matches!(format, Format::Sfen | Format::Bod) {
            Record::new(self.position())
        } else {
            self.record().clone()
        };
        self.on_disk(
            move || (record::write(&record, format), losses(&record, format)),
            |app, (text, lost)| {
                app.ctx.copy_text(if text.lines().count() == 1 { text.trim_end().to_owned() } else { text });
                app.toasts.tell(if lost.is_empty() {
                    tr!("copied")
                } else {
                    tr!("copied-without", losses = lost.join("\n"))
                });
            },
        );
    }

    pub(super) fn export_picture(&mut self, kind: PictureKind, path: PathBuf) {
        let position = self.position();
        let tab = self.tab();
        let near = tab.near;
        let last_move = tab.document.last_move();
        let marks = self.record()[tab.document.cursor()].notes().marks.clone();
        let lettered = self.settings.has_lettered_ranks();
        let lettering = self.settings.pieces.lettering();
        self.export(path, move |path| {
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
