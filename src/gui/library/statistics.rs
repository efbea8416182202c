//! The library's second section: what a player's games say.

use std::collections::HashMap;

use egui::{Align, FontId, RichText, Role, Sense, Ui, vec2};

use super::actions::{LibraryAction, OpenGame};
use super::followed::Followed;
use super::plots::{self, ROW};
use crate::gui::look::{Theme, controls, fonts};
use crate::gui::record::small_board::SmallBoard;
use crate::gui::shell::panes::{column, section};
use crate::gui::shell::{Actions, Shell, View};
use crate::library::naming::{Kind, kind, label};
use crate::library::statistics::{Departure, Figure, HardOpening, Place, Recurring, SECONDS, Statistics};
use crate::library::{Filter, GameId, Library, LibraryError, Reviewed, Selected};
use crate::shogi::notation::Marks;
use crate::text::one_line;
use crate::tr;

/// So many rows stand in a sheet until all are asked for.
const FEW_ROWS: usize = 8;
const MOST_ROWS: usize = 60;

struct Found {
    statistics: Statistics,
    departures: Vec<Departure>,
    games: HashMap<GameId, Selected>,
    unreviewed: Vec<GameId>,
}

#[derive(Default)]
pub struct Insights(Followed<Filter, Option<Found>>);

fn find(library: &mut Library, filter: &Filter) -> Result<Found, LibraryError> {
    let games = library.select(filter)?;
    Ok(Found {
        statistics: library.statistics(filter)?,
        departures: library.departures(filter, MOST_ROWS)?,
        unreviewed: games
            .iter()
            .filter(|row| row.game.reviewed != Reviewed::Wholly)
            .map(|row| row.game.id)
            .collect(),
        games: games.into_iter().map(|row| (row.game.id, row)).collect(),
    })
}

impl Insights {
    pub fn follow(&mut self, filter: Filter, shell: &Shell) {
        self.0.follow(&filter, shell, |shared, filter| {
            filter.has_one_side().then(|| shared.search(|library| find(library, &filter))).transpose()
        });
    }

    pub fn ui(&self, ui: &mut Ui, view: View, actions: &mut Actions) {
        column(ui, view, |ui| match (self.0.get(), self.0.error()) {
            (_, Some(error)) => controls::warning(ui, error.to_string()),
            (Some(Some(found)), _) if !found.games.is_empty() => found.sheets(ui, view, actions),
            (Some(Some(_)), _) => section(ui, None, |ui| _ = ui.label(tr!("library-none-match"))),
            (Some(None), _) => section(ui, None, |ui| _ = ui.label(tr!("library-statistics-whose"))),
            (None, _) => {}
        });
    }
}

/// A sheet of `count` rows, of which `rows` draws as many as it is told.
fn sheet(ui: &mut Ui, title: String, count: usize, rows: impl FnOnce(&mut Ui, usize)) {
    let id = ui.make_persistent_id(&title);
    section(ui, Some(title), |ui| {
        let shows_all = ui.data(|data| data.get_temp(id)).unwrap_or(false);
        ui.scope(|ui| rows(ui, if shows_all { MOST_ROWS } else { FEW_ROWS }));
        if count > FEW_ROWS
            && ui.link(tr!(if shows_all { "library-show-fewer" } else { "library-show-more" })).clicked()
        {
            ui.data_mut(|data| data.insert_temp(id, !shows_all));
        }
    });
}

fn by_names(
    ui: &mut Ui,
    title: String,
    figures: &[(String, Figure)],
    wanted: &[Kind],
    actions: &mut Actions,
) {
    let figures = || figures.iter().filter(|(name, _)| wanted.contains(&kind(name)));
    if figures().next().is_some() {
        sheet(ui, title, figures().count(), |ui, most| {
            plots::results(
                ui,
                figures().take(most).map(|(name, figure)| (one_line(label(name)), figure)),
                actions,
            );
        });
    }
}

fn seconds_name(least: u32) -> String {
    match SECONDS.into_iter().find(|&next| next > least) {
        Some(next) => tr!("library-seconds", from = least, to = next - 1),
        None => tr!("library-seconds-or-more", from = least),
    }
}

impl Found {
    fn sheets(&self, ui: &mut Ui, view: View, actions: &mut Actions) {
        section(ui, None, |ui| self.headline(ui, actions));
        if ui.available_width() < 880.0 {
            self.results(ui, actions);
            self.play(ui, view, actions);
        } else {
            ui.spacing_mut().item_spacing.x = ui.spacing().item_spacing.y;
            ui.columns(2, |columns| {
                let plain = egui::Layout::top_down(Align::Min);
                columns[0].with_layout(plain, |ui| self.results(ui, actions));
                columns[1].with_layout(plain, |ui| self.play(ui, view, actions));
            });
        }
    }

    fn headline(&self, ui: &mut Ui, actions: &mut Actions) {
        let all = &self.statistics.all;
        let figures = [
            (Some(all.games.len().to_string()), tr!("library-games-column")),
            (Some(format!("{} – {} – {}", all.wins, all.draws, all.losses)), tr!("library-won-drawn-lost")),
            (all.score().map(|score| format!("{score:.0}%")), tr!("library-score")),
            (
                all.accuracy.value().map(|accuracy| format!("{accuracy:.1}")),
                tr!("library-accuracy-of", count = all.accuracy.count),
            ),
        ];
        ui.horizontal(|ui| {
            for (value, name) in figures.into_iter().filter_map(|(value, name)| Some((value?, name))) {
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 0.0;
                    ui.label(RichText::new(value).font(fonts::bold(22.0)));
                    ui.label(controls::faint(name));
                });
                ui.add_space(24.0);
            }
            if !self.unreviewed.is_empty() {
                let button = |ui: &mut Ui| {
                    ui.add(controls::primary(ui, tr!("library-review-count", count = self.unreviewed.len())))
                };
                if controls::ends(ui, button, |_| {}).on_hover_text(tr!("library-review-why")).clicked() {
                    actions.push(LibraryAction::Review(self.unreviewed.clone()));
                }
            }
        });
        if let Some(HardOpening { name, figure, score, is_opponents }) = self.statistics.hardest_opening() {
            let name = one_line(label(name));
            let text = tr!(
                if is_opponents { "library-hardest-against" } else { "library-hardest-own" },
                name = name,
                score = format!("{score:.0}"),
                count = figure.games.len()
            );
            actions.on_click(ui.link(text), plots::its_games(name, figure.games.iter().copied()));
        }
        ui.label(controls::faint(tr!("library-star")));
    }

    fn results(&self, ui: &mut Ui, actions: &mut Actions) {
        let Statistics { by_tag, by_opponents_tag, by_side, .. } = &self.statistics;
        by_names(ui, tr!("library-own-openings"), by_tag, &[Kind::Style, Kind::Opening], actions);
        by_names(
            ui,
            tr!("library-opponents-openings"),
            by_opponents_tag,
            &[Kind::Style, Kind::Opening],
            actions,
        );
        by_names(ui, tr!("library-own-castles"), by_tag, &[Kind::Castle], actions);
        by_names(ui, tr!("library-opponents-castles"), by_opponents_tag, &[Kind::Castle], actions);
        section(ui, Some(tr!("library-by-side")), |ui| {
            plots::results(ui, by_side.iter().map(|(side, figure)| (side.name(), figure)), actions);
        });
    }

    fn play(&self, ui: &mut Ui, view: View, actions: &mut Actions) {
        let Statistics {
            by_month, by_phase, by_seconds, leads, leads_thrown, missed_mates, recurring, ..
        } = &self.statistics;
        if !by_month.is_empty() {
            let months: Vec<_> = by_month
                .iter()
                .map(|((year, month), figure)| (format!("{year}-{month:02}"), figure))
                .collect();
            section(ui, Some(tr!("library-by-month")), |ui| plots::over_time(ui, &months, actions));
        }
        if by_phase.is_empty() {
            section(ui, None, |ui| _ = ui.label(RichText::new(tr!("library-review-why")).weak()));
        } else {
            section(ui, Some(tr!("library-by-phase")), |ui| {
                plots::mistakes(ui, by_phase.iter().map(|(phase, figure)| (phase.name(), figure)), actions);
            });
            if !by_seconds.is_empty() {
                section(ui, Some(tr!("library-by-time")), |ui| {
                    plots::mistakes(
                        ui,
                        by_seconds.iter().map(|(&least, figure)| (seconds_name(least), figure)),
                        actions,
                    );
                });
            }
            if !recurring.is_empty() {
                sheet(ui, tr!("library-recurring"), recurring.len(), |ui, most| {
                    for recurring in recurring.iter().take(most) {
                        recurring_row(ui, view, recurring, &self.games, actions);
                    }
                });
            }
            let thrown = tr!("library-leads-thrown", thrown = leads_thrown.len(), count = leads.games.len());
            self.places(ui, thrown + if leads.is_small() { " *" } else { "" }, leads_thrown, actions);
            self.places(ui, tr!("library-mates-missed", count = missed_mates.len()), missed_mates, actions);
        }
        if !self.departures.is_empty() {
            sheet(ui, tr!("library-departures"), self.departures.len(), |ui, most| {
                for Departure { chosen, ply, before, mv } in self.departures.iter().take(most) {
                    let mv = view.notation().line(before, &[*mv], None, Marks::Pieces);
                    actions.on_click(
                        game_row(ui, chosen, &format!("{}  {mv}", tr!("library-at-move", ply = ply))),
                        OpenGame::at(chosen.game.id, *ply),
                    );
                }
            });
        }
    }

    fn places(&self, ui: &mut Ui, title: String, places: &[Place], actions: &mut Actions) {
        sheet(ui, title.clone(), places.len(), |ui, most| {
            for (place, chosen) in
                places.iter().take(most).filter_map(|place| Some((place, self.games.get(&place.game)?)))
            {
                actions.on_click(
                    game_row(ui, chosen, &tr!("library-at-move", ply = place.ply)),
                    OpenGame::at(place.game, place.ply),
                );
            }
            if places.len() > 1 && ui.link(tr!("library-list-these")).clicked() {
                actions.push(plots::its_games(title, places.iter().map(|place| place.game)));
            }
        });
    }
}

fn game_row(ui: &mut Ui, chosen @ Selected { game, side }: &Selected, remark: &str) -> egui::Response {
    ui.spacing_mut().item_spacing.y = 0.0;
    let colors = &Theme::of(ui).window;
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click());
    controls::patch(ui, rect, &response, false);
    let mut row = rect.shrink2(vec2(6.0, 0.0));
    let font = FontId::proportional(13.0);
    let day = game.began.map(|began| began.to_string()).unwrap_or_default();
    let opponent = one_line(&format!("{} {}", Marks::Pieces.of(!*side), game.players[!*side].name));
    controls::text_in(
        ui,
        controls::cut_left(&mut row, 88.0),
        Align::Min,
        &day,
        font.clone(),
        colors.faint_text,
    );
    controls::text_in(
        ui,
        controls::cut_right(&mut row, 150.0),
        Align::Min,
        remark,
        font.clone(),
        colors.text,
    );
    controls::text_in(
        ui,
        controls::cut_right(&mut row, 64.0),
        Align::Min,
        &super::table::result(chosen, true),
        font.clone(),
        colors.faint_text,
    );
    controls::text_in(ui, row, Align::Min, &opponent, font, colors.text);
    controls::name(&response, Role::Link, || format!("{day} {opponent} {remark}"));
    response
}

fn recurring_row(
    ui: &mut Ui,
    view: View,
    Recurring { position, mistakes, mean_loss }: &Recurring,
    games: &HashMap<GameId, Selected>,
    actions: &mut Actions,
) {
    ui.horizontal_top(|ui| {
        SmallBoard { position, last_move: None, near: position.turn(), cell: 17.0 }.ui(ui, view.settings);
        ui.vertical(|ui| {
            let title =
                tr!("library-recurring-count", count = mistakes.len(), loss = format!("{mean_loss:.0}"));
            ui.label(&title);
            for (place, mv) in mistakes.iter().take(4) {
                let mv = view.notation().line(position, &[*mv], None, Marks::Pieces);
                let Some(Selected { game, side }) = games.get(&place.game) else { continue };
                let day = game.began.map(|began| began.to_string()).unwrap_or_default();
                let opponent = one_line(&game.players[!*side].name);
                let text = format!("{}  {mv}  {day}  {opponent}", tr!("library-at-move", ply = place.ply));
                actions.on_click(ui.link(text), OpenGame::at(place.game, place.ply));
            }
            if ui.link(tr!("library-list-these")).clicked() {
                actions.push(plots::its_games(title, mistakes.iter().map(|(place, _)| place.game)));
            }
        });
    });
}
