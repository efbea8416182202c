//! Saving a record in a file.

use std::path::PathBuf;

use super::actions::RecordAction;
use super::open_record::OpenRecord;
use crate::files::{self, NameTemplate, SaveName, modified};
use crate::gui::shell::{Action, Command, FileDialog, Prompt, Shell, ShellAction, TabId, Wanted};
use crate::gui::stored::Setting;
use crate::record::{self, Format, Record, RecordFile};
use crate::tr;

/// What `format` cannot hold of `record`, in words.
pub fn losses(record: &Record, format: Format) -> Vec<String> {
    record::losses(record, format).iter().filter(|loss| !loss.is_minor()).map(ToString::to_string).collect()
}

pub fn ask_for_template(shell: &mut Shell) {
    let title = Command::FileNames.label().trim_end_matches('…').to_owned();
    let help = tr!("file-names-help", fields = NameTemplate::fields());
    let present = shell.settings.file_names.as_str().to_owned();
    shell.dialogs.open(Prompt::new(title, help, present, |text, _| {
        Ok(Setting::FileNames(text.parse::<NameTemplate>().map_err(|error| error.to_string())?).into())
    }));
}

impl OpenRecord {
    pub(super) fn save(&self, close: bool, shell: &mut Shell) {
        match (self.document.file.clone(), &self.entry) {
            (Some(file), _) => self.check_and_write(file, close, shell),
            (None, Some(entry)) => self.save_in_library(entry, close, shell),
            (None, None) => self.save_as(None, close, shell),
        }
    }

    pub(super) fn save_as(&self, format: Option<Format>, close: bool, shell: &mut Shell) {
        let tab = shell.tab;
        let format = format.or(self.document.file.as_ref().map(|file| file.format)).unwrap_or(Format::Kifu);
        let save = move |shell: &mut Shell, path| {
            shell.push(tab.address(RecordAction::SaveTo { path, format, close }))
        };
        let mut dialog = FileDialog::new(
            Command::SaveAs.label(),
            Wanted::save(&self.file_stem(&shell.settings), format.extension()),
            save,
        );
        for offered in [format].into_iter().chain(Format::ALL.into_iter().filter(|&other| other != format)) {
            dialog = dialog.filter(offered.label(), vec![offered.extension()]);
        }
        shell.push(dialog);
    }

    /// The name's extension decides the format; a name with none is given that of `format`.
    /// A `.kif` that is in UTF-8 stays so, unless Shift_JIS is asked for.
    pub(super) fn save_to(&self, mut path: PathBuf, format: Format, close: bool, shell: &mut Shell) {
        // What follows the dot in "2026.4.1 例会" is part of the name.
        let is_extension =
            |text: &str| text.len() <= 4 && text.bytes().all(|byte| byte.is_ascii_alphabetic());
        if !path.extension().and_then(|text| text.to_str()).is_some_and(is_extension) {
            path.add_extension(format.extension());
            return shell.push(save_after_asking(shell.tab, path, format, close));
        }
        let own = self.document.file.as_ref();
        let is_as_before =
            own.is_some_and(|own| own.format == format && own.path.extension() == path.extension());
        let named = Format::from_path(&path).filter(|named| !is_as_before || named.in_utf8() != format);
        let format = named.unwrap_or(format);
        self.check_and_write(RecordFile { path, format, modified: None }, close, shell);
    }

    fn check_and_write(&self, file: RecordFile, close: bool, shell: &mut Shell) {
        let tab = shell.tab;
        let record = self.document.record().clone();
        let check = move || {
            let lost = losses(&record, file.format);
            let better = (!lost.is_empty()).then(|| record::lossless_format(&record, file.format));
            let changed = file.modified.zip(modified(&file.path)).is_some_and(|(then, now)| then != now);
            (file, lost, better, changed)
        };
        shell.on_disk(check, move |shell, (file, lost, better, changed)| {
            let write = tab.address(RecordAction::Write { file: file.clone(), close });
            let (title, mut paragraphs) = match better {
                Some(_) => (tr!("loss-title", format = file.format.label()), vec![tr!("loss-text")]),
                None if changed => (tr!("replace-title"), Vec::new()),
                None => return shell.push(write),
            };
            paragraphs.extend(lost.iter().map(|loss| format!("•  {loss}")));
            paragraphs.extend(changed.then(|| tr!("changed-on-disk", path = file.path.display())));

            let other = match better {
                Some(better) => {
                    let path = file.path.with_extension(better.extension());
                    (
                        tr!("save-as-format", format = better.extension()),
                        save_after_asking(tab, path, better, close),
                    )
                }
                None => (
                    Command::SaveAs.label(),
                    tab.address(RecordAction::SaveAs { format: Some(file.format), close }),
                ),
            };
            shell.ask(title, paragraphs, vec![other, (tr!("save-anyway"), write)]);
        });
    }

    pub(super) fn write(&self, file: RecordFile, close: bool, shell: &mut Shell) {
        let tab = shell.tab;
        let document = &self.document;
        let record = document.record().clone();
        let revision = document.revision();
        let format = file.format;
        let aside = shell.home.replaced();
        let write = move || {
            files::save(
                &[record],
                format,
                SaveName::Own { path: &file.path, modified: file.modified },
                &aside,
            )
        };
        shell.try_on_disk(write, move |shell, saved| {
            shell.tell_saved(&saved);
            let file = RecordFile { path: saved.path, format, modified: saved.modified };
            shell.set(Setting::Opened(file.path.clone()));
            shell.push(tab.address(RecordAction::Written { file, revision, close }));
        });
    }
}

/// For a path that no dialog of the system's has asked about.
fn save_after_asking(tab: TabId, path: PathBuf, format: Format, close: bool) -> Action {
    ShellAction::ConfirmReplacing(path.clone(), tab.address(RecordAction::SaveTo { path, format, close }))
        .into()
}
