//! Asking for a file with the system's dialog, and putting the answer to use.

use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::time::{Duration, Instant};

use rfd::{AsyncFileDialog, FileHandle};

use super::App;
use crate::config::{Import, Profile, Program, usual_program};
use crate::files::{self, Saved};
use crate::gui::action::{Action, PictureKind, Purpose};
use crate::gui::dialogs::{Dialog, Prompt};
use crate::gui::state::{EngineEdit, ProfileEdit, TabId};
use crate::record::Format;
use crate::tr;

/// Nobody cancels a dialog this quickly: the desktop has none to show.
const NO_DIALOG: Duration = Duration::from_millis(400);

enum Mode {
    Files,
    File,
    Folder,
    Save(String),
}

struct Request {
    title: String,
    mode: Mode,
    folder: Option<PathBuf>,
    filters: Vec<(String, Vec<&'static str>)>,
}

fn file_name(stem: &str, extension: &str) -> String {
    format!("{}.{extension}", files::safe_name(stem))
}

impl App {
    fn request(&self, purpose: &Purpose) -> Request {
        let title = self.tab().title();
        let stem = Path::new(&title).file_stem().filter(|_| Format::from_path(title.as_ref()).is_some());
        let stem = stem.map_or(title.clone(), |stem| stem.to_string_lossy().into_owned());
        let only = |extension: &'static str| vec![(extension.to_uppercase(), vec![extension])];
        let records = || {
            let extensions = Format::ALL.map(Format::extension).into_iter().chain(["txt", "json"]).collect();
            vec![(tr!("filter-records"), extensions), (tr!("filter-all"), vec!["*"])]
        };
        let (key, mode, filters) = match purpose {
            Purpose::Open | Purpose::OpenGames => ("command-open", Mode::Files, records()),
            Purpose::Merge => ("command-merge", Mode::File, records()),
            Purpose::SaveAs { format, .. } => {
                let formats =
                    [*format].into_iter().chain(Format::ALL.into_iter().filter(|other| other != format));
                let filters = formats.map(|format| (format.label(), vec![format.extension()])).collect();
                ("command-save-as", Mode::Save(file_name(&stem, format.extension())), filters)
            }
            Purpose::Picture(kind) => {
                let extension = if *kind == PictureKind::Png { "png" } else { "svg" };
                ("menu-picture", Mode::Save(file_name(&stem, extension)), only(extension))
            }
            Purpose::AddEngine => ("command-add-engine", Mode::Files, Vec::new()),
            Purpose::ImportEngines => ("command-import-engines", Mode::File, only("json")),
            Purpose::Program(_) | Purpose::OptionFile { .. } => ("browse", Mode::File, Vec::new()),
            Purpose::Folder(_) => ("program-folder", Mode::Folder, Vec::new()),
            Purpose::ImportProfile(_) => ("profile-import", Mode::File, only("ron")),
            Purpose::ExportProfile(profile) => {
                ("profile-export", Mode::Save(file_name(&profile.name, "ron")), only("ron"))
            }
            Purpose::LoadTournament => {
                ("command-load-tournament", Mode::File, vec![("YAML".into(), vec!["yaml", "yml"])])
            }
            Purpose::SaveTournament => {
                ("tournament-save", Mode::Save("tournament.yaml".into()), only("yaml"))
            }
            Purpose::Openings => ("openings-choose", Mode::File, Vec::new()),
            Purpose::Book => {
                ("command-open-book", Mode::File, vec![(tr!("page-book"), crate::book::EXTENSIONS.to_vec())])
            }
            Purpose::ReviewFolder => ("command-review-folder", Mode::Folder, Vec::new()),
            Purpose::OpenRun => ("command-open-run", Mode::Folder, Vec::new()),
            Purpose::Console(_) => ("console-save", Mode::Save("console.log".into()), only("log")),
        };
        let own = self.settings.recent.iter().find(|path| !path.starts_with(&self.home.data));
        let beside = match purpose {
            Purpose::ImportEngines => self.offers.shogihome.as_ref(),
            _ => self.tab().document.file.as_ref().map(|file| &file.path).or(own),
        };
        let folder = match purpose {
            Purpose::OpenGames => Some(self.home.games()),
            _ => beside.and_then(|path| path.parent()).map(Path::to_owned),
        };
        Request { title: tr!(key).trim_end_matches('…').to_owned(), mode, folder, filters }
    }

    pub(super) fn choose(&mut self, purpose: Purpose) {
        if self.choosing {
            return self.toasts.tell(tr!("dialog-is-open"));
        }
        let request = self.request(&purpose);
        let mut dialog = AsyncFileDialog::new().set_title(&request.title);
        dialog = request.folder.iter().fold(dialog, AsyncFileDialog::set_directory);
        dialog = request
            .filters
            .iter()
            .fold(dialog, |dialog, (name, extensions)| dialog.add_filter(name, extensions));
        type Chosen = Pin<Box<dyn Future<Output = Vec<FileHandle>> + Send>>;
        fn all<T: IntoIterator<Item = FileHandle>>(
            answer: impl Future<Output = Option<T>> + Send + 'static,
        ) -> Chosen {
            Box::pin(async { answer.await.into_iter().flatten().collect() })
        }
        fn one(answer: impl Future<Output = Option<FileHandle>> + Send + 'static) -> Chosen {
            all(async { Some(answer.await) })
        }
        // macOS makes dialogs on the main thread only; the wait for the answer goes elsewhere.
        let answer = match &request.mode {
            Mode::Files => all(dialog.pick_files()),
            Mode::File => one(dialog.pick_file()),
            Mode::Folder => one(dialog.pick_folder()),
            Mode::Save(name) => one(dialog.set_file_name(name).save_file()),
        };
        self.choosing = true;
        let tab = self.tab().id;
        let wait = move || {
            let asked = Instant::now();
            let paths: Vec<_> =
                pollster::block_on(answer).iter().map(|file| file.path().to_owned()).collect();
            (paths, asked.elapsed())
        };
        self.in_background(wait, move |app, (paths, waited)| {
            app.choosing = false;
            if paths.is_empty() && waited < NO_DIALOG {
                app.ask_for_path(tab, purpose.clone(), request);
            }
            for path in paths {
                app.carry_out(purpose.asked_in(tab, Action::Use(purpose.clone(), path)));
            }
        });
    }

    /// On a Linux desktop with neither a portal nor zenity, the path is typed.
    fn ask_for_path(&mut self, tab: TabId, purpose: Purpose, request: Request) {
        let folder = request.folder.or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        let (text, action): (_, fn(Purpose, PathBuf) -> Action) = match request.mode {
            Mode::Save(name) => (folder.join(name), Action::UseTyped),
            _ => (folder.join(""), Action::Use),
        };
        let read = move |text: &str, _: crate::gui::panels::View| {
            Ok(purpose.asked_in(tab, action(purpose.clone(), folder.join(text.trim_matches('"')))))
        };
        let prompt = Prompt::new(request.title, tr!("path-help"), text.display().to_string(), read);
        self.dialogs.0.push(Dialog::Prompt(prompt.selected()));
    }

    pub(super) fn use_typed_path(&mut self, purpose: Purpose, path: PathBuf) {
        let tab = self.tab().id;
        self.on_disk(
            || (path.exists(), path),
            move |app, (exists, path)| {
                let text = tr!("replace-text", path = path.display());
                let action = purpose.asked_in(tab, Action::Use(purpose.clone(), path));
                if exists {
                    app.ask(tr!("replace-title"), vec![text], vec![(tr!("replace"), action)]);
                } else {
                    app.carry_out(action);
                }
            },
        );
    }

    pub(super) fn use_path(&mut self, purpose: Purpose, path: PathBuf) {
        let program_of =
            |app: &Self, name: &str| app.engines.get(name).ok().map(|entry| entry.program.clone());
        match purpose {
            Purpose::Open | Purpose::OpenGames => self.open(path),
            Purpose::Merge => self.merge(path),
            Purpose::SaveAs { tab, format, close } => self.save_to(tab, path, format, close),
            Purpose::Picture(kind) => self.export_picture(kind, path),
            Purpose::AddEngine => self.probe(usual_program(&path), None),
            Purpose::ImportEngines => self.try_on_disk(
                move || Import::read(&path),
                |app, import| {
                    app.engines_dialog();
                    app.edit_engines(EngineEdit::Import(import));
                },
            ),
            Purpose::Program(name) => {
                let program = program_of(self, &name).map(|program| Program { path, ..program });
                if let Some(program) = program {
                    self.probe(program, Some(name.clone()));
                }
            }
            Purpose::Folder(name) => {
                let program =
                    program_of(self, &name).map(|program| Program { folder: Some(path), ..program });
                if let Some(program) = program {
                    self.edit_engines(EngineEdit::Program(name.clone(), program));
                }
            }
            Purpose::OptionFile { engine, profile, option } => {
                let edit = ProfileEdit::Set(option, Some(path.display().to_string()));
                self.edit_engines(EngineEdit::Profile { engine, profile, edit });
            }
            Purpose::ImportProfile(engine) => {
                self.try_on_disk(
                    move || Profile::import(&path),
                    |app, profile| app.edit_engines(EngineEdit::AddProfile(engine, profile)),
                );
            }
            Purpose::ExportProfile(profile) => self.export(path, move |path| profile.export(path)),
            Purpose::LoadTournament => self.load_tournament(path),
            Purpose::SaveTournament => self.save_tournament(path),
            Purpose::Openings => self.choose_openings(path),
            Purpose::Book => self.open_book(path),
            Purpose::ReviewFolder => self.review_folder(path),
            Purpose::OpenRun => self.open_run(path),
            Purpose::Console(id) => {
                if let Some(engine) = self.all_engines().into_iter().find(|engine| engine.id() == id) {
                    self.export(path, move |path| {
                        files::write_atomically(path, engine.console().text().as_bytes())
                    });
                }
            }
        }
    }

    /// Writes a file that no tab stands for, and says so.
    pub(super) fn export<E: ToString>(
        &mut self,
        path: PathBuf,
        write: impl FnOnce(&Path) -> Result<(), E> + Send + 'static,
    ) {
        let aside = self.home.replaced();
        let write = move || files::write_typed(&path, &aside, write);
        self.try_on_disk(write, |app, saved| app.tell_saved(&saved));
    }

    pub(super) fn tell_saved(&mut self, saved: &Saved) {
        self.toasts.tell(tr!("saved", path = saved.path.display()));
        if let Some(notice) = saved.notice() {
            self.toasts.tell(notice);
        }
    }
}
