//! Setting a tournament up, and the list of past ones.

use egui::{Align, Button, DragValue, FontId, Role, ScrollArea, Sense, Ui, vec2};

use super::actions::TournamentAction;
use super::opening::OpenTournament;
use crate::book::Choice;
use crate::config::EngineChoice;
use crate::game::{Limits, Resign, ScoreDraw};
use crate::gui::engines::engine_picker;
use crate::gui::look::icon::Icon;
use crate::gui::look::scrolling::Scrolling;
use crate::gui::look::{Theme, controls, fonts};
use crate::gui::play::{clock_editor, rules_editor};
use crate::gui::shell::panes::section;
use crate::gui::shell::{Actions, Command, View};
use crate::tournament::{Bounds, Form, Kind, Openings, PastRun};
use crate::tr;

/// Where there is room, enough for an engine's long name with its profile.
fn field_width(ui: &Ui) -> f32 {
    (ui.available_width() - 160.0).clamp(200.0, 400.0)
}

#[derive(Default)]
pub struct FormPanel {
    pub form: Form,
    /// The form as it was when it was last sent to be checked.
    pub checked: Option<Form>,
    /// Its warnings, or why it cannot run.
    pub verdict: Option<Result<Vec<String>, String>>,
    pub past: Vec<PastRun>,
}

impl FormPanel {
    pub(super) fn ui(&mut self, ui: &mut Ui, view: View, actions: &mut Actions) {
        section(ui, None, |ui| {
            let width = field_width(ui);
            let buttons = |ui: &mut Ui| {
                let can_start = !matches!(self.verdict, Some(Err(_)));
                let start = ui.add_enabled(can_start, controls::primary(ui, tr!("tournament-start")));
                actions.on_click(start, TournamentAction::Start);
                actions.on_click(ui.button(tr!("tournament-save")), TournamentAction::ChooseSave);
                actions.on_click(ui.button(tr!("tournament-load")), Command::LoadTournament);
            };
            controls::ends(ui, buttons, |ui| {
                _ = ui.add(egui::Label::new(egui::RichText::new(tr!("tournament-new")).heading()).truncate())
            });
            // In a scope, so that a field being typed in keeps its id, and the keyboard, as messages come and go.
            ui.scope(|ui| match &self.verdict {
                Some(Err(error)) => {
                    let mut clocks =
                        self.form.engines.iter().map(|engine| engine.limits.unwrap_or(self.form.limits));
                    let is_timeless =
                        clocks.any(|limits| limits.is_none() || !clock_editor::allows_a_move(&limits));
                    let error = if is_timeless { tr!("tournament-needs-limit") } else { error.clone() };
                    controls::notice(ui, Theme::of(ui).window.danger, |ui| ui.label(error));
                }
                Some(Ok(warnings)) => warnings.iter().for_each(|warning| controls::warning(ui, warning)),
                None => {}
            });
            controls::form_row(ui, &tr!("name"), |ui| {
                ui.add(controls::field(&mut self.form.name, "").desired_width(width))
                    .accessible_name(tr!("name"))
            });
            self.engines(ui, view, actions);
            ui.separator();
            self.schedule(ui);
            ui.separator();
            self.clocks(ui);
            self.games(ui, actions);
        });
        if self.checked.as_ref() != Some(&self.form) {
            self.checked = Some(self.form.clone());
            actions.push(TournamentAction::Check);
        }
    }

    fn engines(&mut self, ui: &mut Ui, view: View, actions: &mut Actions) {
        let engines = &mut self.form.engines;
        let width = field_width(ui);
        let mut removed = None;
        let count = engines.len();
        for (index, engine) in engines.iter_mut().enumerate() {
            let label = match (index, self.form.kind) {
                (0, Kind::Gauntlet | Kind::Sprt(_)) => tr!("tournament-tested"),
                (0, _) => tr!("menu-engines"),
                (1, Kind::Gauntlet | Kind::Sprt(_)) => tr!("tournament-against"),
                _ => String::new(),
            };
            controls::form_row(ui, &label, |ui| {
                let name = tr!("tournament-engine", number = index + 1);
                let options = engine_picker::opponents(view.engines);
                if controls::choice(ui, &name, width, &mut engine.choice, options, EngineChoice::label) {
                    engine.name.clear();
                }
                let give_book = controls::icon_button(ui, Icon::Bookmark, &tr!("book-of-seat", seat = name));
                actions.on_click(give_book, TournamentAction::ChooseBook(index));
                if count > 2 && controls::icon_button(ui, Icon::Close, &tr!("remove-analyst")).clicked() {
                    removed = Some(index);
                }
                if engine.name != engine.choice.label() && ui.available_width() > 90.0 {
                    ui.add(egui::Label::new(controls::faint(&engine.name)).truncate());
                }
            });
            if let Some(file) = engine
                .book
                .as_ref()
                .and_then(|path| path.file_name())
                .map(|file| file.to_string_lossy().into_owned())
            {
                controls::form_row(ui, &tr!("book-of-engine"), |ui| {
                    let label =
                        tr!("book-choice-of-seat", seat = tr!("tournament-engine", number = index + 1));
                    let text = |choice: &Choice| format!("{} ({file})", choice.label());
                    controls::choice(ui, &label, width, &mut engine.book_choice, Choice::ALL, text);
                    if controls::icon_button(ui, Icon::Close, &tr!("book-none-for-seat")).clicked() {
                        engine.book = None;
                    }
                });
            }
        }
        if let Some(index) = removed {
            _ = engines.remove(index);
        }
        if !matches!(self.form.kind, Kind::Sprt(_))
            && controls::form_row(ui, "", |ui| ui.button(tr!("tournament-add-engine"))).clicked()
        {
            let unused = engine_picker::opponents(view.engines)
                .find(|choice| engines.iter().all(|engine| engine.choice != *choice));
            engines.push(unused.unwrap_or_default().into());
        }
    }

    fn schedule(&mut self, ui: &mut Ui) {
        let form = &mut self.form;
        let width = field_width(ui);
        controls::form_row(ui, &tr!("tournament-kind"), |ui| {
            let sprt =
                if matches!(form.kind, Kind::Sprt(_)) { form.kind } else { Kind::Sprt(Bounds::default()) };
            let name = |kind: &Kind| match kind {
                Kind::RoundRobin => tr!("tournament-round-robin"),
                Kind::Gauntlet => tr!("tournament-gauntlet"),
                Kind::Sprt(_) => tr!("tournament-sprt"),
            };
            let kinds = [Kind::RoundRobin, Kind::Gauntlet, sprt];
            if controls::choice(ui, &tr!("tournament-kind"), width, &mut form.kind, kinds, name)
                && form.kind == sprt
            {
                form.engines.truncate(2);
                form.games = form.games.max(10_000);
            }
        });
        if let Kind::Sprt(bounds) = &mut form.kind {
            controls::form_row(ui, &tr!("tournament-bounds"), |ui| {
                for (value, name, range, speed) in [
                    (&mut bounds.elo0, "elo0", -1000.0..=1000.0, 0.5),
                    (&mut bounds.elo1, "elo1", -1000.0..=1000.0, 0.5),
                    (&mut bounds.alpha, "α", 0.001..=0.499, 0.005),
                    (&mut bounds.beta, "β", 0.001..=0.499, 0.005),
                ] {
                    let drag = DragValue::new(value)
                        .range(range)
                        .clamp_existing_to_range(false)
                        .speed(speed)
                        .max_decimals(3);
                    ui.add(drag.prefix(format!("{name} "))).accessible_name(name);
                }
            });
        }
        controls::form_row(ui, &tr!("tournament-games"), |ui| {
            ui.add(DragValue::new(&mut form.games).range(1..=1_000_000))
                .accessible_name(tr!("tournament-games"));
            ui.label(controls::faint(match form.kind {
                Kind::Sprt(_) => tr!("tournament-games-most"),
                _ => tr!("tournament-games-each", count = form.total_games()),
            }));
        });
        controls::form_row(ui, &tr!("tournament-parallel"), |ui| {
            ui.add(DragValue::new(&mut form.parallel).range(1..=1024).speed(0.1))
                .accessible_name(tr!("tournament-parallel"));
        });
    }

    fn clocks(&mut self, ui: &mut Ui) {
        let Form { engines, limits: common, .. } = &mut self.form;
        let width = field_width(ui);
        let mut has_odds = engines.iter().any(|engine| engine.limits.is_some());
        let clock = |ui: &mut Ui, limits: &mut Limits| {
            controls::form_row(ui, "", |ui| {
                ui.vertical(|ui| {
                    ui.set_max_width(width);
                    clock_editor::edit_for_tests(ui, limits);
                });
            });
        };
        // It stands above the clocks, so that it stays under the pointer as they come and go.
        controls::form_row(ui, &tr!("clock-preset"), |ui| ui.checkbox(&mut has_odds, tr!("tournament-odds")));
        for (index, engine) in engines.iter_mut().enumerate() {
            if has_odds {
                let name = if engine.name.is_empty() { engine.choice.label() } else { engine.name.clone() };
                controls::form_row(ui, &tr!("tournament-engine", number = index + 1), |ui| {
                    ui.add(egui::Label::new(name).truncate())
                });
                ui.push_id(index, |ui| clock(ui, engine.limits.get_or_insert(*common)));
            } else {
                engine.limits = None;
            }
        }
        if !has_odds {
            clock(ui, common);
        }
    }

    fn games(&mut self, ui: &mut Ui, actions: &mut Actions) {
        let form = &mut self.form;
        let width = field_width(ui);
        controls::form_row(ui, &tr!("tournament-openings"), |ui| {
            let file = Some(form.openings.clone()).filter(|openings| matches!(openings, Openings::File(_)));
            let options = [Openings::Builtin, Openings::None].into_iter().chain(file);
            controls::choice(
                ui,
                &tr!("tournament-openings"),
                width,
                &mut form.openings,
                options,
                |openings| match openings {
                    Openings::Builtin => tr!("openings-built-in"),
                    Openings::None => tr!("openings-none"),
                    Openings::File(path) => {
                        path.file_name().unwrap_or_default().to_string_lossy().into_owned()
                    }
                },
            );
            actions.on_click(
                controls::icon_button(ui, Icon::Folder, &tr!("openings-choose")),
                TournamentAction::ChooseOpenings,
            );
        });
        controls::form_row(ui, &tr!("tournament-adjudication"), |ui| {
            let mut on = form.resign.is_some();
            let mut resign = form.resign.unwrap_or_default();
            ui.checkbox(&mut on, tr!("adjudicate-loss"));
            let Resign { threshold_cp, moves, .. } = &mut resign;
            let threshold = DragValue::new(threshold_cp).range(1..=100_000).speed(10).prefix("−");
            ui.add_enabled(on, threshold).accessible_name(tr!("adjudicate-loss"));
            let moves = DragValue::new(moves)
                .range(1..=1000)
                .speed(0.1)
                .suffix(format!(" {}", tr!("adjudicate-moves")));
            ui.add_enabled(on, moves).accessible_name(tr!("adjudicate-moves"));
            form.resign = on.then_some(resign);
        });
        draw_by_score(ui, &mut form.draw);
        rules_editor::edit(ui, &mut form.rules, width);
    }

    pub(super) fn past_runs(&self, ui: &mut Ui, actions: &mut Actions) {
        let open = controls::ends(
            ui,
            |ui| ui.add(Button::new(tr!("tournament-open"))),
            |ui| _ = ui.label(controls::strong(tr!("tournament-past"))),
        );
        actions.on_click(open, Command::OpenRun);
        if self.past.is_empty() {
            return controls::placeholder(ui, tr!("tournament-past-none"));
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).scrolled_rows(ui, 62.0, self.past.len(), |ui, rows| {
            for run in &self.past[rows] {
                let (rect, response) =
                    ui.allocate_exact_size(vec2(ui.available_width(), 62.0), Sense::click());
                controls::patch(ui, rect, &response, false);
                controls::name(&response, Role::ListItem, || format!("{} {}", run.name, run.status));
                let colors = &Theme::of(ui).window;
                let small = FontId::proportional(12.0);
                let line = |index: f32| {
                    egui::Rect::from_min_size(
                        rect.min + vec2(8.0, 4.0 + 18.0 * index),
                        vec2(rect.width() - 16.0, 18.0),
                    )
                };
                let date = controls::text_in(
                    ui,
                    line(0.0),
                    Align::Max,
                    &run.created,
                    small.clone(),
                    colors.faint_text,
                );
                controls::text_in(
                    ui,
                    line(0.0).with_max_x(date.left() - 8.0),
                    Align::Min,
                    &run.name,
                    fonts::bold(13.5),
                    colors.text,
                );
                controls::text_in(
                    ui,
                    line(1.0),
                    Align::Min,
                    &run.engines.join(", "),
                    small.clone(),
                    colors.text,
                );
                let state = format!(
                    "{} · {}",
                    run.status,
                    tr!("tournament-progress", done = run.completed, total = run.scheduled)
                );
                controls::text_in(
                    ui,
                    line(2.0),
                    Align::Min,
                    &state,
                    small,
                    if run.resumable { colors.warning } else { colors.faint_text },
                );
                actions.on_click(response, OpenTournament::Run(run.folder.clone()));
            }
        });
    }
}

fn draw_by_score(ui: &mut Ui, draw: &mut Option<ScoreDraw>) {
    let mut on = draw.is_some();
    let mut rule = draw.unwrap_or_default();
    let ScoreDraw { threshold_cp, moves, min_plies } = &mut rule;
    controls::form_row(ui, "", |ui| {
        ui.checkbox(&mut on, tr!("adjudicate-draw"));
        let threshold = DragValue::new(threshold_cp).range(0..=100_000).prefix("±");
        ui.add_enabled(on, threshold).accessible_name(tr!("adjudicate-draw-score"));
        let moves =
            DragValue::new(moves).range(1..=1000).speed(0.1).suffix(format!(" {}", tr!("adjudicate-moves")));
        ui.add_enabled(on, moves).accessible_name(tr!("adjudicate-draw-moves"));
    });
    if on {
        controls::form_row(ui, "", |ui| {
            ui.add_space(ui.spacing().icon_width + ui.spacing().icon_spacing);
            ui.label(tr!("adjudicate-draw-from"));
            ui.add(DragValue::new(min_plies).range(0..=30_000)).accessible_name(tr!("adjudicate-draw-from"));
        });
    }
    *draw = on.then_some(rule);
}
