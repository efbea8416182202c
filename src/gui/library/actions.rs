//! What can be asked of the library, from any page.

use std::path::PathBuf;

use super::explorer::Whose;
use super::form::Narrowing;
use super::importing::{self, Source};
use super::page::PageEdit;
use super::pieces_dialog::PiecesDialog;
use super::state::GameLibrary;
use super::{explorer, owner, training};
use crate::files::FileError;
use crate::gui::record::{LibraryEntry, OpenRecord};
use crate::gui::shell::{Action, Command, FileDialog, Prompt, Report, Shell, View, Wanted};
use crate::library::problems::{Day, Grade, Problem};
use crate::library::{
    Export, GameId, ImportProgress, Imported, Library, LibraryError, Player, Players, Selected,
};
use crate::record::{Editor, Format, NodeId, Record};
use crate::shogi::{Color, Position};
use crate::tr;

pub enum LibraryAction {
    Wake,
    ChooseFiles,
    ChooseFolder { is_watched: bool },
    Import(PathBuf),
    Add(Vec<Record>),
    SetWatched(PathBuf, bool),
    AskForAccount,
    Fetch(String),
    CancelImport,
    AskForNames,
    SetMe(Players),
    Review(Vec<GameId>),
    PauseReview(bool),
    StopReview,
    SetDeleted(Vec<GameId>, bool),
    Purge(Vec<GameId>),
    ChooseExport(Vec<Selected>, Format),
    Explore(Whose),
    AskForPlayer,
    ChoosePieces(Position, Color),
    Grade(Position, Grade),
    DropProblem(Position),
    AddProblems(Vec<Problem>),
    ChooseProblemSet,
    ExportProblems,
}

/// Goes to the library's page, and then asks something of it.
pub struct ShowLibrary(pub Option<PageEdit>);

/// Opens a game, or goes to the tab that has it.
#[derive(Clone, Copy)]
pub struct OpenGame {
    pub id: GameId,
    pub at: Opened,
}

#[derive(Clone, Copy)]
pub enum Opened {
    AtPly(usize),
    AtPosition(Position),
}

impl ShowLibrary {
    pub(super) fn narrowed(narrowing: Narrowing) -> Self {
        Self(Some(PageEdit::Narrow(narrowing)))
    }
}

impl OpenGame {
    pub(super) fn at(id: GameId, ply: usize) -> Self {
        Self { id, at: Opened::AtPly(ply) }
    }

    pub fn node(&self, record: &Record) -> NodeId {
        let mut position = *record.start();
        let is_meant = |&node: &NodeId| {
            position = record[node].step().mv().map_or(position, |mv| position.after(mv));
            match self.at {
                Opened::AtPly(ply) => record[node].ply() == ply,
                Opened::AtPosition(wanted) => position == wanted,
            }
        };
        record.line_from(NodeId::ROOT).find(is_meant).unwrap_or(NodeId::ROOT)
    }

    pub fn open(self, shell: &mut Shell) {
        let read = move |library: &mut Library| Ok((library.record(self.id)?, library.me()?));
        shell.read_library(read, move |shell, (record, me)| {
            let mut opened = OpenRecord::new(Editor::new(record.clone()));
            opened.document.go_to(self.node(&record));
            opened.near = me.side(&Player::both(&record)).unwrap_or_default();
            opened.entry = Some(LibraryEntry { id: self.id, stored: record });
            shell.push(opened);
        });
    }
}

impl LibraryAction {
    pub(crate) fn of(command: Command) -> Option<Action> {
        Some(match command {
            Command::Library => ShowLibrary(None).into(),
            Command::LibraryStatistics => ShowLibrary(Some(PageEdit::ShowStatistics)).into(),
            Command::TodaysProblems => ShowLibrary(Some(PageEdit::BeginToday)).into(),
            _ => return None,
        })
    }
}

fn change(shell: &mut Shell, work: impl FnOnce(&mut Library) -> Result<(), LibraryError> + Send + 'static) {
    shell.change_library(work, |_, ()| {});
}

fn export(games: Vec<Selected>, format: Format, out: PathBuf, shell: &mut Shell) {
    let export = Export { format, out, is_lossy: false, aside: shell.home.replaced() };
    let shared = shell.library.clone();
    let detail = export.out.display().to_string();
    let write = move |report: Report| {
        std::fs::create_dir_all(&export.out)
            .map_err(|error| FileError::writing(&export.out)(error).to_string())?;
        let watcher =
            |progress: ImportProgress| report((progress.done * 100 / progress.total) as f32 / 100.0);
        export.write(&shared.connect().map_err(|error| error.to_string())?, &games, &watcher)
    };
    shell.job(tr!("library-export"), detail, write, |shell, exported| shell.toasts.tell(exported.report()));
}

impl GameLibrary {
    pub fn carry_out(&mut self, action: LibraryAction, shell: &mut Shell) {
        self.wake(shell);
        match action {
            LibraryAction::Wake => {
                if let Some(watcher) = &self.watcher {
                    watcher.nudge();
                }
            }
            LibraryAction::ChooseFiles => {
                let dialog = FileDialog::new(tr!("library-add-files"), Wanted::Files, |shell, path| {
                    shell.push(LibraryAction::Import(path))
                });
                let extensions =
                    Format::ALL.map(Format::extension).into_iter().chain(["zip", "7z", "txt"]).collect();
                shell.push(
                    dialog.filter(tr!("filter-records"), extensions).filter(tr!("filter-all"), vec!["*"]),
                );
            }
            LibraryAction::ChooseFolder { is_watched } => {
                let title = tr!(if is_watched { "library-watch-folder" } else { "library-add-folder" });
                shell.push(FileDialog::new(title, Wanted::Folder, move |shell, path| {
                    shell.push(LibraryAction::Import(path.clone()));
                    if is_watched {
                        shell.push(LibraryAction::SetWatched(path, true));
                    }
                }));
            }
            LibraryAction::Import(path) => self.importing.add(Source::Paths(vec![path])),
            LibraryAction::Add(records) => shell.change_library(
                move |library| library.add(&records),
                |shell, arrivals| {
                    let mut imported = Imported::default();
                    imported.count(&arrivals);
                    importing::tell(&imported, shell);
                },
            ),
            LibraryAction::SetWatched(path, is_watched) => {
                change(shell, move |library| library.set_watched(&path, is_watched))
            }
            LibraryAction::AskForAccount => {
                let read = |name: &str, _: View| Ok(LibraryAction::Fetch(name.to_owned()).into());
                shell.dialogs.open(Prompt::new(
                    tr!("library-lishogi-title"),
                    tr!("library-lishogi-help"),
                    String::new(),
                    read,
                ));
            }
            LibraryAction::Fetch(name) => self.importing.add(Source::Lishogi(name)),
            LibraryAction::CancelImport => self.importing.cancel(),
            LibraryAction::AskForNames => shell.dialogs.open(owner::names_prompt(&self.owner().me)),
            LibraryAction::SetMe(me) => {
                self.background.wants_problems = true;
                change(shell, move |library| library.set_me(&me));
            }
            LibraryAction::Review(games) => {
                self.background.is_paused = false;
                self.background.interrupt();
                change(shell, move |library| library.set_to_review(&games, true));
            }
            LibraryAction::PauseReview(is_paused) => self.background.is_paused = is_paused,
            LibraryAction::StopReview => {
                self.background.is_paused = true;
                let stop = |library: &mut Library| library.set_to_review(&library.to_review()?, false);
                shell.change_library(stop, |shell, ()| shell.push(LibraryAction::PauseReview(false)));
                self.background.interrupt();
            }
            LibraryAction::SetDeleted(games, is_deleted) => {
                let told =
                    tr!(if is_deleted { "library-deleted" } else { "library-restored" }, count = games.len());
                shell.change_library(
                    move |library| library.set_deleted(&games, is_deleted),
                    |shell, ()| shell.toasts.tell(told),
                );
            }
            LibraryAction::Purge(games) => change(shell, move |library| library.purge(&games)),
            LibraryAction::ChooseExport(games, format) => {
                let write = move |shell: &mut Shell, folder| export(games.clone(), format, folder, shell);
                shell.push(FileDialog::new(tr!("library-export"), Wanted::Folder, write));
            }
            LibraryAction::Explore(whose) => self.explorer.whose = whose,
            LibraryAction::AskForPlayer => shell.dialogs.open(explorer::player_prompt()),
            LibraryAction::ChoosePieces(position, near) => {
                shell.dialogs.open(PiecesDialog::new(position, near))
            }
            LibraryAction::Grade(position, grade) => {
                change(shell, move |library| library.grade(&position, grade, Day::today()).map(drop))
            }
            LibraryAction::DropProblem(position) => {
                change(shell, move |library| library.drop_problem(&position))
            }
            LibraryAction::AddProblems(problems) => shell.change_library(
                move |library| library.add_problems(&problems),
                |shell, count| shell.toasts.tell(tr!("training-added", count = count)),
            ),
            LibraryAction::ChooseProblemSet => training::choose_set(shell),
            LibraryAction::ExportProblems => training::export(shell),
        }
    }
}
