//! What was said to an engine and what it said, with a line for typing commands.

use egui::{Align, FontId, Key, ScrollArea, Sense, Ui, vec2};

use super::actions::EngineAction;
use super::engine_files;
use super::running::ToEngine;
use crate::engine::{Channel, ConsoleLine, EngineHandle, EngineId, EngineState};
use crate::gui::look::icon::Icon;
use crate::gui::look::{Theme, controls};
use crate::gui::shell::{Actions, Command, ShellAction};
use crate::tr;
use crate::usi::OptionKind;

const ROW: f32 = 19.0;
/// No row has room for more, and laying out a huge line would hold up the frame.
const MOST_CHARACTERS: usize = 400;

#[derive(Default)]
pub struct ConsolePanel {
    pub engine: Option<EngineId>,
    filter: String,
    anomalies_only: bool,
    typed: String,
    last_typed: String,
}

impl ConsolePanel {
    /// `engines` are those that run or have run, the one to show by default first.
    pub fn ui(&mut self, ui: &mut Ui, engines: &[EngineHandle], actions: &mut Actions) {
        let Some(engine) = engines.iter().find(|engine| Some(engine.id()) == self.engine).or(engines.first())
        else {
            let close =
                controls::ends(ui, |ui| controls::icon_button(ui, Icon::Close, &tr!("close")), |_| {});
            actions.on_click(close, Command::Console);
            return controls::placeholder(ui, tr!("console-empty"));
        };
        let numbers = engine.console().find(&self.filter, self.anomalies_only);
        self.toolbar(ui, engines, engine, &numbers, actions);
        let frame = egui::Frame::new().inner_margin(egui::Margin { top: 4, ..egui::Margin::ZERO });
        egui::Panel::bottom("typing").resizable(false).show_separator_line(false).frame(frame).show(
            ui,
            |ui| {
                self.typing(ui, engine, actions);
            },
        );
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().id_salt(engine.id()).auto_shrink(false).min_scrolled_height(0.0);
        area.stick_to_bottom(true).show_rows(ui, ROW, numbers.len(), |ui, rows| {
            for index in rows {
                row(ui, engine.console().line(numbers[index]), actions);
            }
        });
    }

    fn toolbar(
        &mut self,
        ui: &mut Ui,
        engines: &[EngineHandle],
        engine: &EngineHandle,
        shown: &[u64],
        actions: &mut Actions,
    ) {
        let id = engine.id();
        let buttons = |ui: &mut Ui| {
            actions.on_click(controls::icon_button(ui, Icon::Close, &tr!("close")), Command::Console);
            controls::icon_menu(ui, Icon::More, &tr!("console-menu"), |ui| {
                actions.on_click(
                    ui.button(tr!("console-save-profile")),
                    EngineAction::Tell(id, ToEngine::SaveProfile),
                );
                let identity = engine.identity();
                let options = identity.iter().flat_map(|identity| &identity.options);
                for option in options.filter(|option| option.kind == OptionKind::Button) {
                    let press = EngineAction::Tell(id, ToEngine::Press(option.name.clone()));
                    actions.on_click(ui.button(tr!("press-option", name = option.name)), press);
                }
            });
            actions.on_click(ui.button(tr!("console-save")), engine_files::save_console(engine.clone()));
            if ui.button(tr!("copy")).clicked() {
                let lines = shown.iter().filter_map(|&number| engine.console().line(number));
                actions.push(ShellAction::CopyText(lines.map(|line| format!("{line}\n")).collect()));
            }
        };
        controls::ends(ui, buttons, |ui| {
            let name = |id: &EngineId| {
                let engine = engines.iter().find(|engine| engine.id() == *id).unwrap_or(engine);
                format!("{} · {}", engine.name(), super::engine_card::state_name(&engine.state()))
            };
            let mut chosen = id;
            if controls::choice(
                ui,
                &tr!("console-engine"),
                250.0,
                &mut chosen,
                engines.iter().map(EngineHandle::id),
                name,
            ) {
                self.engine = Some(chosen);
            }
            let hint = tr!("filter");
            ui.add(controls::field(&mut self.filter, &hint).desired_width(150.0)).accessible_name(hint);
            ui.checkbox(&mut self.anomalies_only, tr!("console-anomalies", count = engine.anomaly_count()));
        });
    }

    fn typing(&mut self, ui: &mut Ui, engine: &EngineHandle, actions: &mut Actions) {
        let alive = !matches!(engine.state(), EngineState::Failed(_) | EngineState::Ended);
        let response =
            ui.add_enabled_ui(alive, |ui| super::completion::field(ui, &mut self.typed, engine)).inner;
        if response.has_focus() && self.typed.is_empty() && ui.input(|input| input.key_pressed(Key::ArrowUp))
        {
            self.typed.clone_from(&self.last_typed);
        }
        if response.lost_focus()
            && ui.input(|input| input.key_pressed(Key::Enter))
            && !self.typed.trim().is_empty()
        {
            self.last_typed = std::mem::take(&mut self.typed);
            actions.push(EngineAction::Tell(engine.id(), ToEngine::Line(self.last_typed.clone())));
            response.request_focus();
        }
    }
}

fn row(ui: &mut Ui, line: Option<ConsoleLine>, actions: &mut Actions) {
    let (mut rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::CLICK);
    let Some(line) = line else { return };
    let colors = &Theme::of(ui).window;
    let font = FontId::proportional(12.5);
    let (sign, color) = match line.channel {
        Channel::Sent => ("→", colors.accent),
        Channel::Received => ("←", colors.text),
        Channel::Stderr => ("!", colors.danger),
        Channel::Note => ("·", colors.faint_text),
    };
    if let Some(anomaly) = line.anomaly {
        ui.painter().rect_filled(rect, 3, colors.warning.gamma_multiply(0.14));
        let place = controls::text_in(
            ui,
            rect.shrink(4.0),
            Align::Max,
            &format!("⚠ {anomaly}"),
            font.clone(),
            colors.warning,
        );
        rect.max.x = place.left() - 8.0;
    }
    let time = format!("{:.3}", line.time.as_secs_f64());
    controls::text_in(
        ui,
        controls::cut_left(&mut rect, 64.0),
        Align::Max,
        &time,
        font.clone(),
        colors.faint_text,
    );
    controls::text_in(ui, controls::cut_left(&mut rect, 28.0), Align::Center, sign, font.clone(), color);
    let text: String = line.text.chars().take(MOST_CHARACTERS).collect();
    controls::text_in(ui, rect, Align::Min, &text, font, color);
    controls::name(&response, egui::Role::Label, || format!("{sign} {text}"));
    response
        .on_hover_text(text)
        .context_menu(|ui| actions.on_click(ui.button(tr!("copy")), ShellAction::CopyText(line.text)));
}
