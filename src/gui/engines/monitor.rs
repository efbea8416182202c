//! Every engine that analyses or plays, in one table.

use egui::{Grid, Label, RichText, ScrollArea, Ui};

use super::actions::EngineAction;
use super::engine_card;
use crate::engine::EngineHandle;
use crate::gui::look::icon::Icon;
use crate::gui::look::scrolling::Scrolling;
use crate::gui::look::{controls, figures};
use crate::gui::shell::{Actions, Command, Dialog, Flow, View, close, title};
use crate::tr;

pub struct MonitorDialog(pub Vec<EngineHandle>);

/// What the engine has been sent for an option, or else its default.
fn value(engine: &EngineHandle, option: &str) -> Option<String> {
    let identity = engine.identity()?;
    let spec = identity.meant_by(option)?;
    engine.options_sent().remove(&spec.name).or_else(|| spec.default_value())
}

/// Each column's heading, and what it says of `engine`.
fn facts(engine: &EngineHandle) -> [(String, Option<String>); 5] {
    let speed = engine.thinking().and_then(|thinking| thinking.nps);
    [
        (tr!("monitor-state"), Some(engine_card::state_name(&engine.state()))),
        (tr!("option-threads"), value(engine, "Threads")),
        (tr!("option-hash"), value(engine, "USI_Hash").map(|megabytes| format!("{megabytes} MB"))),
        (tr!("monitor-speed"), speed.map(|nps| tr!("figure-speed", nodes = figures::count(nps)))),
        (tr!("monitor-anomalies"), Some(engine.anomaly_count().to_string())),
    ]
}

impl MonitorDialog {
    /// Returns whether a console was asked for.
    fn table(&self, ui: &mut Ui, actions: &mut Actions) -> bool {
        let mut is_left = false;
        for (index, engine) in self.0.iter().enumerate() {
            let facts = facts(engine);
            if index == 0 {
                for heading in [tr!("engine")].into_iter().chain(facts.iter().map(|fact| fact.0.clone())) {
                    ui.label(RichText::new(heading).weak());
                }
                ui.end_row();
            }
            ui.add(Label::new(controls::strong(engine.name())).truncate());
            for (heading, text) in facts {
                let text = text.unwrap_or_else(|| "–".to_owned());
                ui.add(Label::new(&text).truncate()).accessible_name(format!("{heading}: {text}"));
            }
            let name = format!("{}: {}", Command::Console.label(), engine.name());
            if controls::icon_button(ui, Icon::Console, &name).clicked() {
                actions.push(EngineAction::ShowConsole(engine.id()));
                is_left = true;
            }
            ui.end_row();
        }
        is_left
    }
}

impl Dialog for MonitorDialog {
    fn ui(&mut self, ui: &mut Ui, _: View, actions: &mut Actions) -> Flow {
        title(ui, tr!("monitor-title"), 800.0);
        let mut is_left = false;
        if self.0.is_empty() {
            ui.label(RichText::new(tr!("monitor-none")).weak());
        }
        let column = (ui.available_width() - 60.0) / 6.0 - ui.spacing().item_spacing.x;
        ScrollArea::vertical().max_height(ui.content_rect().height() - 200.0).scrolled(ui, |ui| {
            let grid = Grid::new("engines").num_columns(6).min_col_width(column).max_col_width(column);
            grid.show(ui, |ui| is_left = self.table(ui, actions));
        });
        if is_left { Flow::Close } else { close(ui) }
    }
}
