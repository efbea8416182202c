//! Asking for a file with the system's dialog, and writing one that no tab stands for.

use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::rc::Rc;
use std::time::{Duration, Instant};

use rfd::{AsyncFileDialog, FileHandle};

use super::action::{Action, TabAction, TabId};
use super::format_choice::FormatChoice;
use super::prompt::Prompt;
use super::state::{Shell, ShellAction};
use super::view::View;
use crate::files::{self, Saved};
use crate::tr;

/// Nobody cancels a dialog this quickly: the desktop has none to show.
const NO_DIALOG: Duration = Duration::from_millis(400);

/// What to do with a path that the user has chosen.
pub type UsePath = Rc<dyn Fn(&mut Shell, PathBuf)>;

pub enum Wanted {
    Files,
    File,
    Folder,
    /// A file to write, with the name that is proposed for it.
    Save(String),
}

/// A dialog to open, with what to do next. As an action, it opens.
pub struct FileDialog {
    pub(super) title: String,
    wanted: Wanted,
    folder: Option<PathBuf>,
    pub(super) filters: Vec<(String, Vec<&'static str>)>,
    then: UsePath,
    asker: Option<TabId>,
}

impl Wanted {
    pub fn save(stem: &str, extension: &str) -> Self {
        Self::Save(format!("{}.{extension}", files::safe_name(stem)))
    }
}

impl FileDialog {
    pub fn new(title: String, wanted: Wanted, then: impl Fn(&mut Shell, PathBuf) + 'static) -> Self {
        let title = title.trim_end_matches('…').to_owned();
        Self { title, wanted, folder: None, filters: Vec::new(), then: Rc::new(then), asker: None }
    }

    /// Where it opens, if not beside the active tab's file or the latest one.
    pub fn in_folder(self, folder: Option<PathBuf>) -> Self {
        Self { folder, ..self }
    }

    pub fn filter(mut self, name: String, extensions: Vec<&'static str>) -> Self {
        self.filters.push((name, extensions));
        self
    }

    pub fn only(self, extension: &'static str) -> Self {
        self.filter(extension.to_uppercase(), vec![extension])
    }

    /// The window goes back to `tab` to use the path. The user may change tabs while the system's dialog is open.
    pub fn asked_by(self, tab: TabId) -> Self {
        Self { asker: Some(tab), ..self }
    }

    /// With only the filter at `index`, whose extension the proposed name takes.
    pub(super) fn narrowed_to(mut self, index: usize) -> Self {
        self.filters = vec![self.filters.swap_remove(index)];
        if let (Wanted::Save(name), Some(extension)) = (&mut self.wanted, self.filters[0].1.first()) {
            *name = Path::new(name).with_extension(extension).display().to_string();
        }
        self
    }

    fn answer(&self, path: PathBuf) -> Action {
        let action = ShellAction::UsePath(self.then.clone(), path).into();
        match self.asker {
            Some(tab) => TabAction::Return(tab, action).into(),
            None => action,
        }
    }

    /// On a Linux desktop with neither a portal nor zenity, the path is typed.
    fn into_prompt(self) -> Prompt {
        let folder = self.folder.clone().or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        let proposed = folder.join(if let Wanted::Save(name) = &self.wanted { name } else { "" });
        let title = self.title.clone();
        let read = move |text: &str, _: View| {
            let path = folder.join(text.trim_matches('"'));
            let action = self.answer(path.clone());
            Ok(match self.wanted {
                Wanted::Save(_) => ShellAction::ConfirmReplacing(path, action).into(),
                _ => action,
            })
        };
        Prompt::new(title, tr!("path-help"), proposed.display().to_string(), read).selected()
    }
}

impl Shell {
    /// `open_file` is that of the active tab.
    pub fn choose(&mut self, mut request: FileDialog, open_file: Option<&Path>) {
        if self.is_choosing {
            return self.toasts.tell(tr!("dialog-is-open"));
        }
        if cfg!(target_os = "macos") && matches!(request.wanted, Wanted::Save(_)) && request.filters.len() > 1
        {
            return self.dialogs.open(FormatChoice::new(request));
        }
        let latest = self.settings.recent.iter().find(|path| !path.starts_with(&self.home.data));
        let beside = open_file.or(latest.map(PathBuf::as_path)).and_then(Path::parent);
        request.folder = request.folder.or(beside.map(Path::to_owned));
        let answer = show((self.new_file_dialog)(), &request);
        self.is_choosing = true;
        let wait = move || {
            let asked = Instant::now();
            let paths: Vec<_> =
                pollster::block_on(answer).iter().map(|file| file.path().to_owned()).collect();
            (paths, asked.elapsed())
        };
        self.in_background(wait, move |shell, (paths, waited)| {
            shell.is_choosing = false;
            if paths.is_empty() && waited < NO_DIALOG {
                return shell.dialogs.open(request.into_prompt());
            }
            for path in paths {
                shell.push(request.answer(path));
            }
        });
    }

    pub fn confirm_replacing(&mut self, path: PathBuf, action: Action) {
        let text = tr!("replace-text", path = path.display());
        self.on_disk(
            move || path.exists(),
            |shell, exists| {
                if exists {
                    shell.ask(tr!("replace-title"), vec![text], vec![(tr!("replace"), action)]);
                } else {
                    shell.push(action);
                }
            },
        );
    }

    /// Writes a file that no tab stands for, and says so.
    pub fn export<E: ToString>(
        &mut self,
        path: PathBuf,
        write: impl FnOnce(&Path) -> Result<(), E> + Send + 'static,
    ) {
        let aside = self.home.replaced();
        let write = move || files::write_typed(&path, &aside, write);
        self.try_on_disk(write, |shell, saved| shell.tell_saved(&saved));
    }

    pub fn tell_saved(&mut self, saved: &Saved) {
        self.toasts.tell(tr!("saved", path = saved.path.display()));
        if let Some(notice) = saved.notice() {
            self.toasts.tell(notice);
        }
    }
}

type Chosen = Pin<Box<dyn Future<Output = Vec<FileHandle>> + Send>>;

/// macOS makes dialogs on the main thread only, so this is called there; the wait for the answer goes elsewhere.
fn show(dialog: AsyncFileDialog, request: &FileDialog) -> Chosen {
    fn all<T: IntoIterator<Item = FileHandle>>(
        answer: impl Future<Output = Option<T>> + Send + 'static,
    ) -> Chosen {
        Box::pin(async { answer.await.into_iter().flatten().collect() })
    }

    fn one(answer: impl Future<Output = Option<FileHandle>> + Send + 'static) -> Chosen {
        all(async { Some(answer.await) })
    }

    let mut dialog = dialog.set_title(&request.title);
    if let Some(folder) = &request.folder {
        dialog = dialog.set_directory(folder);
    }
    for (name, extensions) in &request.filters {
        dialog = dialog.add_filter(name, extensions);
    }
    match &request.wanted {
        Wanted::Files => all(dialog.pick_files()),
        Wanted::File => one(dialog.pick_file()),
        Wanted::Folder => one(dialog.pick_folder()),
        Wanted::Save(name) => one(dialog.set_file_name(name).save_file()),
    }
}
