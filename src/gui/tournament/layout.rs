//! Where the parts of a tournament's page lie.

use egui::{Frame, Panel, Ui};

use super::page::{RunSource, TournamentPage};
use super::{boards, plot, progress, settings, tables, tuning};
use crate::gui::look::Theme;
use crate::gui::shell::panes::{column, section};
use crate::gui::shell::{Actions, ShellAction, View};
use crate::tr;

pub fn show(ui: &mut Ui, view: View, page: &mut TournamentPage, actions: &mut Actions) {
    let theme = Theme::of(ui);
    let side =
        Panel::right("tournament side").default_size((ui.available_width() * 0.32).clamp(340.0, 520.0));
    let side = side.size_range(300.0..=ui.available_width() * 0.5);
    let side = side.frame(Frame::new().fill(theme.window.panel).inner_margin(theme.margin(1.5, 1.25)));
    match page {
        TournamentPage::Form(form) => {
            side.show(ui, |ui| form.past_runs(ui, actions));
            column(ui, view, |ui| form.ui(ui, view, actions));
        }
        TournamentPage::Planned(_, snapshot) => column(ui, view, |ui| {
            section(ui, None, |ui| tuning::invitation(ui, snapshot, actions));
            tuning::parameters(ui, snapshot, view.engines, actions);
        }),
        TournamentPage::Ratings(panel) => {
            side.show(ui, |ui| panel.runs(ui, actions));
            column(ui, view, |ui| panel.ui(ui, actions));
        }
        TournamentPage::Results { source, games, extension } => {
            let snapshot = source.snapshot();
            side.show(ui, |ui| games.ui(ui, &snapshot, actions));
            column(ui, view, |ui| {
                section(ui, None, |ui| {
                    progress::header(ui, &snapshot, actions);
                    if let Some(url) = source.dashboard() {
                        let link =
                            ui.link(tr!("dashboard-at", url = url)).on_hover_text(tr!("dashboard-copy"));
                        actions.on_click(link, ShellAction::CopyText(url));
                    }
                    settings::extension(ui, &snapshot, extension, actions);
                });
                tuning::parameters(ui, &snapshot, view.engines, actions);
                if snapshot.tuning.is_none() {
                    progress::figures(ui, &snapshot);
                }
                progress::incidents(ui, &snapshot, actions);
                if let RunSource::Live(run) = source {
                    boards::boards(ui, &snapshot, &run.live(), view.settings.has_lettered_ranks());
                }
                if snapshot.tuning.is_none() {
                    tables::standings(ui, &snapshot);
                    plot::plots(ui, &snapshot);
                    tables::crosstable(ui, &snapshot);
                }
                tables::by_engine(ui, &snapshot);
                settings::settings(ui, &snapshot);
            });
        }
    }
}
