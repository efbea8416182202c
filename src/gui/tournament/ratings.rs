//! The rating list: which runs count, its anchor, and its table.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use egui::{Button, Checkbox, DragValue, RichText, ScrollArea, Ui};

use super::actions::TournamentAction;
use super::tables::{NamedRow, text_table};
use crate::gui::look::scrolling::Scrolling;
use crate::gui::look::{Theme, controls};
use crate::gui::shell::panes::section;
use crate::gui::shell::{Actions, FileDialog, Shell, Wanted};
use crate::tournament::{self, RatedRun, RatingList, RatingOptions};
use crate::{files, tr};

pub enum RatingsAction {
    /// The runs in this folder or, with none, those in the data folder.
    Read(Option<PathBuf>),
    Add(Vec<Result<ListedRun, String>>),
    ChooseFolder,
    Rate,
    /// With the number of the request that it answers.
    Rated(u64, Result<Arc<RatingList>, String>),
    ChoosePgn,
    SavePgn(PathBuf),
}

pub struct ListedRun {
    folder: PathBuf,
    run: Arc<RatedRun>,
    counts: bool,
}

#[derive(Default)]
pub struct RatingsPanel {
    runs: Vec<ListedRun>,
    options: RatingOptions,
    /// Why runs could not be read.
    unread: Vec<String>,
    requests: u64,
    list: Option<Result<Arc<RatingList>, String>>,
}

impl From<RatingsAction> for TournamentAction {
    fn from(action: RatingsAction) -> Self {
        Self::Ratings(action)
    }
}

fn read_runs(folders: Vec<PathBuf>) -> Vec<Result<ListedRun, String>> {
    let mut runs = Vec::new();
    for folder in folders {
        match RatedRun::open(&folder) {
            Ok(Some(run)) => {
                runs.push(Ok(ListedRun { folder: files::identity(&folder), run: run.into(), counts: true }))
            }
            Ok(None) => {}
            Err(error) => runs.push(Err(error.to_string())),
        }
    }
    runs
}

impl RatingsPanel {
    pub fn carry_out(&mut self, action: RatingsAction, shell: &mut Shell) {
        let tab = shell.tab;
        let reply =
            move |shell: &mut Shell, action| shell.push(tab.address(TournamentAction::Ratings(action)));
        match action {
            RatingsAction::Read(folder) => {
                let home = shell.home.clone();
                let read = move || match folder {
                    Some(folder) => match tournament::runs_in(&folder) {
                        found if found.is_empty() => {
                            vec![Err(tr!("ratings-no-run", path = folder.display()))]
                        }
                        found => read_runs(found),
                    },
                    None => {
                        read_runs(tournament::past_runs(&home).into_iter().map(|run| run.folder).collect())
                    }
                };
                shell.in_background(read, move |shell, runs| reply(shell, RatingsAction::Add(runs)));
            }
            RatingsAction::Add(runs) => {
                self.add(runs);
                self.carry_out(RatingsAction::Rate, shell);
            }
            RatingsAction::ChooseFolder => {
                let read = move |shell: &mut Shell, folder| reply(shell, RatingsAction::Read(Some(folder)));
                shell.push(FileDialog::new(tr!("ratings-add"), Wanted::Folder, read).asked_by(tab));
            }
            RatingsAction::Rate => {
                self.requests += 1;
                let request = self.requests;
                let runs: Vec<_> =
                    self.runs.iter().filter(|run| run.counts).map(|run| run.run.clone()).collect();
                let mut options = self.options.clone();
                let rate = move || {
                    let runs = || runs.iter().map(Arc::as_ref);
                    // The anchor may have gone with the runs that it played in.
                    let list = RatingList::of(runs(), &options).or_else(|_| {
                        options.anchor = None;
                        RatingList::of(runs(), &options)
                    });
                    list.map(Arc::new).map_err(|error| error.to_string())
                };
                shell.in_background(rate, move |shell, list| {
                    reply(shell, RatingsAction::Rated(request, list))
                });
            }
            RatingsAction::Rated(request, list) if request == self.requests => {
                if list
                    .as_ref()
                    .is_ok_and(|list| !list.groups.iter().flatten().any(|player| player.is_anchor))
                {
                    self.options.anchor = None;
                }
                self.list = Some(list);
            }
            RatingsAction::Rated(..) => {}
            RatingsAction::ChoosePgn => {
                let save = move |shell: &mut Shell, path| reply(shell, RatingsAction::SavePgn(path));
                let dialog = FileDialog::new(tr!("ratings-save"), Wanted::save("results", "pgn"), save);
                shell.push(dialog.only("pgn").asked_by(tab));
            }
            RatingsAction::SavePgn(path) => {
                if let Some(Ok(list)) = self.list.clone() {
                    shell.export(path, move |path| files::write_atomically(path, list.pgn().as_bytes()));
                }
            }
        }
    }

    /// A run that is there already is replaced, since it may have gone on.
    fn add(&mut self, runs: Vec<Result<ListedRun, String>>) {
        let folders: HashSet<_> = runs.iter().flatten().map(|run| run.folder.clone()).collect();
        self.runs.retain(|run| !folders.contains(&run.folder));
        self.unread.clear();
        for run in runs {
            match run {
                Ok(run) => self.runs.push(run),
                Err(error) => self.unread.push(error),
            }
        }
        self.runs.sort_by(|first, second| second.run.created.cmp(&first.run.created));
    }

    pub(super) fn runs(&mut self, ui: &mut Ui, actions: &mut Actions) {
        let mut all = self.runs.iter().all(|run| run.counts);
        let is_mixed = !all && self.runs.iter().any(|run| run.counts);
        let mut has_changed = false;
        let add = controls::ends(
            ui,
            |ui| ui.button(tr!("ratings-add")),
            |ui| {
                let label = controls::strong(tr!("ratings-runs"));
                has_changed = ui.add(Checkbox::new(&mut all, label).indeterminate(is_mixed)).changed();
            },
        );
        actions.on_click(add, TournamentAction::from(RatingsAction::ChooseFolder));
        if has_changed {
            for run in &mut self.runs {
                run.counts = all;
            }
        }
        if self.runs.is_empty() {
            return controls::placeholder(ui, tr!("tournament-past-none"));
        }
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        ScrollArea::vertical().auto_shrink(false).scrolled(ui, |ui| {
            for ListedRun { run, counts, folder } in &mut self.runs {
                ui.add_space(6.0);
                ui.spacing_mut().item_spacing.y = 0.0;
                let games = tr!("tournament-game-count", count = run.games.len());
                controls::ends(
                    ui,
                    |ui| ui.label(controls::faint(&run.created)),
                    |ui| {
                        let tick = ui.checkbox(counts, &run.name);
                        has_changed |= tick.on_hover_text(folder.display().to_string()).changed();
                    },
                );
                ui.label(controls::faint(format!("{games} · {}", run.names().join(", "))));
            }
        });
        if has_changed {
            actions.push(TournamentAction::from(RatingsAction::Rate));
        }
    }

    pub(super) fn ui(&mut self, ui: &mut Ui, actions: &mut Actions) {
        let list = self.list.clone().and_then(Result::ok).filter(|list| list.games() > 0);
        section(ui, None, |ui| {
            let save = controls::ends(
                ui,
                |ui| ui.add_enabled(list.is_some(), Button::new(tr!("ratings-save"))),
                |ui| {
                    _ = ui
                        .add(egui::Label::new(RichText::new(tr!("command-rating-list")).heading()).truncate())
                },
            );
            actions.on_click(save, TournamentAction::from(RatingsAction::ChoosePgn));
            let runs = self.runs.iter().filter(|run| run.counts).count();
            let counted = match (&self.list, &list) {
                (None, _) => tr!("ratings-reading"),
                (_, Some(list)) => tr!("ratings-counted", games = list.games(), runs = runs),
                (_, None) => tr!("ratings-no-games"),
            };
            ui.label(RichText::new(counted).weak());
            let before = self.options.clone();
            self.edit_options(ui, list.as_deref());
            if self.options != before {
                actions.push(TournamentAction::from(RatingsAction::Rate));
            }
            if let Some(Err(error)) = &self.list {
                controls::notice(ui, Theme::of(ui).window.danger, |ui| ui.label(error));
            }
            for warning in &self.unread {
                controls::warning(ui, warning);
            }
            for note in list.iter().flat_map(|list| list.notes()) {
                ui.label(controls::faint(note));
            }
        });
        for (index, group) in list.iter().flat_map(|list| &list.groups).enumerate() {
            let rows = group.iter().map(|player| NamedRow {
                series: None,
                name: &player.name,
                cells: player.cells().into(),
            });
            section(ui, None, |ui| text_table(ui, index, &RatingList::heads(), rows.collect()));
        }
    }

    fn edit_options(&mut self, ui: &mut Ui, list: Option<&RatingList>) {
        let RatingOptions { anchor, anchor_elo, by_name } = &mut self.options;
        controls::form_row(ui, &tr!("ratings-anchor-label"), |ui| {
            let players = list.into_iter().flat_map(|list| list.groups.iter().flatten());
            let names = [None].into_iter().chain(players.map(|player| Some(player.name.clone())));
            let width = (ui.available_width() - 110.0).clamp(160.0, 400.0);
            controls::choice(ui, &tr!("ratings-anchor-label"), width, anchor, names, |name| {
                name.clone().unwrap_or_else(|| tr!("ratings-average"))
            });
            let elo = DragValue::new(anchor_elo).range(-30_000..=30_000).speed(10).max_decimals(0);
            ui.add(elo.suffix(" Elo")).accessible_name(tr!("ratings-anchor-elo"));
        });
        controls::form_row(ui, "", |ui| ui.checkbox(by_name, tr!("ratings-by-name")));
    }
}
