//! Choosing a suite's files, its engines and their limit.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use egui::{DragValue, Label, Ui};

use super::SuiteAction;
use crate::config::EngineChoice;
use crate::game::Limits;
use crate::gui::engines::engine_picker;
use crate::gui::look::icon::Icon;
use crate::gui::look::{Theme, controls};
use crate::gui::play::clock_editor;
use crate::gui::shell::{Actions, View};
use crate::pool::Isolation;
use crate::service::SuiteSetup;
use crate::suite::Suite;
use crate::tr;

pub struct SuiteForm {
    pub files: Vec<PathBuf>,
    /// What the files hold, once they have been read.
    pub suite: Option<Result<Arc<Suite>, String>>,
    pub engines: Vec<EngineChoice>,
    pub setup: SuiteSetup,
}

impl Default for SuiteForm {
    fn default() -> Self {
        let limits = Limits { movetime: Some(Duration::from_secs(1)), ..Limits::default() };
        Self {
            files: Vec::new(),
            suite: None,
            engines: vec![EngineChoice::default()],
            setup: SuiteSetup { limits, copies: 1, isolation: Isolation::NewGame },
        }
    }
}

fn field_width(ui: &Ui) -> f32 {
    (ui.available_width() - 170.0).clamp(200.0, 400.0)
}

impl SuiteForm {
    pub fn is_ready(&self) -> bool {
        matches!(self.suite, Some(Ok(_)))
    }

    pub fn ui(&mut self, ui: &mut Ui, view: View, actions: &mut Actions) {
        // In a scope, so that the controls below keep their ids as files come and go.
        ui.scope(|ui| self.files(ui, actions));
        ui.separator();
        self.engines(ui, view);
        let width = field_width(ui);
        let setup = &mut self.setup;
        controls::form_row(ui, &tr!("suite-limit"), |ui| clock_editor::search_limit(ui, &mut setup.limits));
        controls::form_row(ui, &tr!("suite-copies"), |ui| {
            ui.add(DragValue::new(&mut setup.copies).range(1..=1024).speed(0.1))
                .accessible_name(tr!("suite-copies"));
        });
        controls::form_row(ui, &tr!("suite-between"), |ui| {
            let all = [Isolation::NewGame, Isolation::KeepHash, Isolation::NewProcess];
            let label = |isolation: &Isolation| match isolation {
                Isolation::NewGame => tr!("suite-new-game"),
                Isolation::KeepHash => tr!("suite-keep-hash"),
                Isolation::NewProcess => tr!("suite-restart"),
            };
            controls::choice(ui, &tr!("suite-between"), width, &mut setup.isolation, all, label);
        });
    }

    fn files(&self, ui: &mut Ui, actions: &mut Actions) {
        controls::form_row(ui, &tr!("suite-positions"), |ui| {
            actions.on_click(ui.button(tr!("suite-add-files")), SuiteAction::ChooseFiles);
            actions.on_click(ui.button(tr!("suite-add-folder")), SuiteAction::ChooseFolder);
        });
        for (index, path) in self.files.iter().enumerate() {
            let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
            controls::form_row(ui, "", |ui| {
                let remove = controls::icon_button(ui, Icon::Close, &tr!("suite-remove", name = &name));
                actions.on_click(remove, SuiteAction::Remove(index));
                ui.add(Label::new(&*name).truncate()).on_hover_text(path.display().to_string());
            });
        }
        if let Some(Ok(suite)) = &self.suite {
            let count = controls::faint(tr!("suite-count", count = suite.cases.len()));
            controls::form_row(ui, "", |ui| ui.label(count));
        } else if let Some(Err(error)) = &self.suite {
            controls::notice(ui, Theme::of(ui).window.danger, |ui| ui.label(error));
        } else if self.files.is_empty() {
            controls::form_row(ui, "", |ui| ui.add(Label::new(controls::faint(tr!("suite-help"))).wrap()));
        }
    }

    fn engines(&mut self, ui: &mut Ui, view: View) {
        let engines = &mut self.engines;
        let width = field_width(ui);
        let count = engines.len();
        let mut removed = None;
        for (index, engine) in engines.iter_mut().enumerate() {
            let label = if index == 0 { tr!("menu-engines") } else { String::new() };
            controls::form_row(ui, &label, |ui| {
                let name = tr!("tournament-engine", number = index + 1);
                let options = engine_picker::opponents(view.engines);
                controls::choice(ui, &name, width, engine, options, EngineChoice::label);
                let remove = tr!("suite-remove", name = name);
                if count > 1 && controls::icon_button(ui, Icon::Close, &remove).clicked() {
                    removed = Some(index);
                }
            });
        }
        if let Some(index) = removed {
            engines.remove(index);
        }
        if controls::form_row(ui, "", |ui| ui.button(tr!("tournament-add-engine"))).clicked() {
            let unused = engine_picker::choices(view.engines).find(|choice| !engines.contains(choice));
            engines.push(unused.unwrap_or_default());
        }
    }
}
