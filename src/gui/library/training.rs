//! The library's third section, before a drill: how the problems stand, and sets of them as files.

use std::path::{Path, PathBuf};

use egui::{CentralPanel, Frame, RichText, Ui};

use super::actions::LibraryAction;
use super::drill::Drill;
use super::page::PageEdit;
use super::state::GameLibrary;
use crate::files;
use crate::gui::look::{Theme, controls};
use crate::gui::shell::{Actions, Command, FileDialog, Shell, Wanted};
use crate::library::problems::{ProblemSet, Standing};
use crate::library::{Filter, GameId, LibraryError, Order, Players, Reviewed, SharedLibrary};
use crate::tr;

/// What the owner's games could still give.
#[derive(Default)]
pub struct Untapped {
    /// The latest first.
    pub unreviewed: Vec<GameId>,
    /// A review may come from a tab or the command line, or the search may have been cut short by an exit.
    pub has_unsearched_mistakes: bool,
}

impl Untapped {
    pub fn read(shared: &SharedLibrary, player: Players) -> Result<Self, LibraryError> {
        if player.is_empty() {
            return Ok(Self::default());
        }
        let filter = Filter { player, ..Filter::default() };
        shared.search(|library| {
            let mut games = library.select(&filter)?;
            games.retain(|row| row.game.reviewed != Reviewed::Wholly);
            Order::default().sort(&mut games);
            Ok(Self {
                unreviewed: games.iter().map(|row| row.game.id).collect(),
                has_unsearched_mistakes: !library.suspects(&filter, 1)?.is_empty(),
            })
        })
    }
}

/// What is left for today, or when there will be more.
pub fn outlook(standing: Standing) -> String {
    match (standing.today, standing.next_in) {
        (0, Some(days)) => tr!("training-next-in", count = days),
        (count, _) => tr!("training-today", count = count),
    }
}

/// `unreviewed` are those of the owner's games that could give more problems.
pub fn ui(ui: &mut Ui, library: &GameLibrary, unreviewed: &[GameId], actions: &mut Actions) {
    let standing = library.owner().standing;
    CentralPanel::no_frame().frame(Frame::new().fill(Theme::of(ui).window.panel)).show(ui, |ui| {
        ui.vertical_centered(|ui| {
            ui.add_space((ui.available_height() * 0.2).max(12.0));
            ui.set_max_width(ui.available_width().min(520.0));
            let size = egui::vec2(240.0, 0.0);
            if standing.problems == 0 {
                ui.heading(tr!("training-none-title"));
                let key =
                    if library.owner().me.is_empty() { "training-none-text" } else { "training-review-text" };
                ui.label(RichText::new(tr!(key)).weak());
            } else {
                ui.heading(outlook(standing));
                let Standing { problems, tries, solved, .. } = standing;
                ui.label(
                    RichText::new(tr!("training-standing", count = problems, solved = solved, tries = tries))
                        .weak(),
                );
            }
            ui.add_space(12.0);
            if standing.today > 0 {
                let begin = ui.add(controls::primary(ui, tr!("training-begin")).min_size(size));
                actions.on_click(begin, Command::TodaysProblems);
            } else if !unreviewed.is_empty() && library.owner().to_review.is_empty() {
                let review = controls::primary(ui, tr!("library-review-count", count = unreviewed.len()));
                if ui.add(review.min_size(size)).clicked() {
                    actions.push(LibraryAction::Review(unreviewed.to_vec()));
                }
            }
            actions.on_click(
                ui.add(egui::Button::new(tr!("training-open-set")).min_size(size)),
                LibraryAction::ChooseProblemSet,
            );
            if standing.problems > 0 {
                actions.on_click(
                    ui.add(egui::Button::new(tr!("training-export")).min_size(size)),
                    LibraryAction::ExportProblems,
                );
            }
        });
    });
}

fn read_set(path: &Path) -> Result<ProblemSet, String> {
    let text = files::read_text(path).map_err(|error| error.to_string())?;
    let mut set = ProblemSet::read(&text).map_err(|error| format!("{}: {error}", path.display()))?;
    set.title = set.title.or(path.file_stem().map(|stem| stem.to_string_lossy().into_owned()));
    Ok(set)
}

pub fn choose_set(shell: &mut Shell) {
    let tab = shell.tab;
    let offer = move |shell: &mut Shell, ProblemSet { title, problems }| {
        let title: String =
            crate::text::one_line(&Option::unwrap_or_default(title)).chars().take(80).collect();
        let begin = |problems| tab.address(PageEdit::Begin(Drill::of_set(title.clone(), problems).into()));
        let mut shuffled = Vec::clone(&problems);
        fastrand::shuffle(&mut shuffled);
        let count = tr!("training-set-count", count = shuffled.len());
        let answers = vec![
            (tr!("training-in-order"), begin(problems.clone())),
            (tr!("training-shuffled"), begin(shuffled)),
            (tr!("training-keep"), LibraryAction::AddProblems(problems).into()),
        ];
        shell.ask(title, vec![count], answers);
    };
    let open = move |shell: &mut Shell, path: PathBuf| shell.try_on_disk(move || read_set(&path), offer);
    shell.push(FileDialog::new(tr!("training-open-set"), Wanted::File, open).only("json"));
}

pub fn export(shell: &mut Shell) {
    let write = |shell: &mut Shell, path: PathBuf| {
        shell.read_library(
            |library| library.problems(None),
            |shell, problems| {
                shell.export(path, |path| {
                    files::write_atomically(path, ProblemSet { title: None, problems }.write().as_bytes())
                });
            },
        );
    };
    shell.push(
        FileDialog::new(tr!("training-export"), Wanted::save(&tr!("library-training"), "json"), write)
            .only("json"),
    );
}
