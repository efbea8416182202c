//! Building a book from records, or from games of the library.

use std::path::{Path, PathBuf};

use egui::{DragValue, Ui};

use super::actions::BookAction;
use super::open_book::file_name;
use super::writing::{choose_file, tell_size};
use crate::book::{self, BookError, Built, Selection};
use crate::files::{self, InputFile};
use crate::gui::look::controls;
use crate::gui::shell::{
    Actions, Dialog, FileDialog, Flow, Report, Shell, View, Wanted, buttons, entered, title,
};
use crate::library::{GameId, LibraryError, SharedLibrary};
use crate::shogi::Color;
use crate::tr;

/// So many games are read from the library at a time.
const BATCH: usize = 500;
const FAILURES_SHOWN: usize = 100;
const REPERTOIRE_PLIES: usize = 24;

#[derive(Clone)]
pub enum Games {
    /// Files and folders.
    Paths(Vec<PathBuf>),
    Library(Vec<GameId>),
}

struct BuildDialog {
    games: Games,
    selection: Selection,
}

pub(super) fn choose_records(wanted: Wanted) -> FileDialog {
    FileDialog::new(tr!("book-build"), wanted, |shell, path| {
        shell.push(BookAction::Build(Games::Paths(vec![path])))
    })
}

/// Files that were chosen together arrive one by one, and share a dialog.
pub(super) fn ask(games: Games, shell: &mut Shell) {
    match (shell.dialogs.find::<BuildDialog>(), games) {
        (Some(BuildDialog { games: Games::Paths(paths), .. }), Games::Paths(more)) => paths.extend(more),
        (_, games) => shell.dialogs.open(BuildDialog { games, selection: Selection::default() }),
    }
}

pub(super) fn repertoire(games: Vec<GameId>, side: Color, path: Option<PathBuf>, shell: &mut Shell) {
    let Some(path) = path else {
        let begin = move |shell: &mut Shell, path| repertoire(games.clone(), side, Some(path), shell);
        return shell.push(choose_file(tr!("repertoire"), "repertoire", begin));
    };
    // A played game's variations are mostly a review's, and no part of a plan.
    let selection = Selection { plies: REPERTOIRE_PLIES, with_variations: false, ..Selection::default() };
    build(Games::Library(games), selection, path, Some(side), shell);
}

impl Games {
    fn label(&self) -> String {
        match self {
            Self::Paths(paths) => {
                paths.iter().take(20).map(|path| file_name(path)).collect::<Vec<_>>().join(", ")
            }
            Self::Library(games) => tr!("library-count", count = games.len()),
        }
    }

    fn build(
        &self,
        library: &SharedLibrary,
        selection: &Selection,
        path: &Path,
        report: Report,
    ) -> Result<Built, BookError> {
        match self {
            Self::Paths(paths) => {
                let read = |input: &InputFile| {
                    input
                        .open()
                        .map(|reading| reading.games)
                        .map_err(|cause| format!("{}: {cause}", input.path.display()))
                };
                book::build(&files::find(paths, None), read, selection, path, report)
            }
            Self::Library(games) => {
                let records = |games: &[GameId]| {
                    let library = library.connect()?;
                    games.iter().map(|&id| library.record(id)).collect::<Result<Vec<_>, LibraryError>>()
                };
                let batches: Vec<_> = games.chunks(BATCH).collect();
                book::build(
                    &batches,
                    |games| records(games).map_err(|error| error.to_string()),
                    selection,
                    path,
                    report,
                )
            }
        }
    }
}

fn build(games: Games, selection: Selection, path: PathBuf, repertoire: Option<Color>, shell: &mut Shell) {
    if let Some(remark) = book::Format::building_remark(&path) {
        shell.toasts.tell(remark);
    }
    let library = shell.library.clone();
    let out = path.clone();
    let work = move |report: Report| {
        games.build(&library, &selection, &out, report).map_err(|error| error.to_string())
    };
    shell.job(tr!("book-build"), path.display().to_string(), work, move |shell, built| {
        if built.games == 0 {
            shell.toasts.error(tr!("book-no-games"));
        } else {
            tell_size(&path, built.size, shell);
            shell.push(BookAction::Open(path));
            if repertoire.is_some() {
                shell.push(BookAction::ShowRepertoire(repertoire));
            }
        }
        if !built.failed.is_empty() {
            let title = tr!("book-build-failed", count = built.failed.len());
            shell.ask(
                title,
                built.failed.into_iter().take(FAILURES_SHOWN).map(|(_, cause)| cause).collect(),
                Vec::new(),
            );
        }
    });
}

impl Dialog for BuildDialog {
    fn ui(&mut self, ui: &mut Ui, _: View, actions: &mut Actions) -> Flow {
        title(ui, tr!("book-build"), 420.0);
        ui.add(egui::Label::new(controls::faint(self.games.label())).truncate());
        let selection = &mut self.selection;
        controls::form_row(ui, &tr!("book-plies"), |ui| {
            ui.add(DragValue::new(&mut selection.plies).range(1..=1000)).accessible_name(tr!("book-plies"))
        });
        controls::form_row(ui, &tr!("book-player"), |ui| {
            ui.add(controls::field(&mut selection.player, &tr!("book-anyone")))
                .accessible_name(tr!("book-player"))
        });
        controls::form_row(ui, &tr!("book-side"), |ui| {
            let sides = [None].into_iter().chain(Color::ALL.map(Some));
            let name = |side: &Option<Color>| side.map_or_else(|| tr!("book-both-sides"), Color::name);
            controls::choice(ui, &tr!("book-side"), ui.available_width(), &mut selection.side, sides, name)
        });
        controls::form_row(ui, "", |ui| ui.checkbox(&mut selection.only_winners, tr!("book-only-winners")));
        controls::form_row(ui, "", |ui| ui.checkbox(&mut selection.with_replies, tr!("book-with-replies")));
        buttons(ui, |ui| {
            if ui.add(controls::primary(ui, tr!("book-build-start"))).clicked() || entered(ui) {
                let games = self.games.clone();
                let selection = self.selection.clone();
                let begin =
                    move |shell: &mut Shell, path| build(games.clone(), selection.clone(), path, None, shell);
                actions.push(choose_file(tr!("book-build"), "book", begin));
                return Flow::Close;
            }
            Flow::close_if(ui.button(tr!("cancel")).clicked())
        })
    }
}
