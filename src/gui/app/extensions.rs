//! What the USI extensions add to analysis, and the doctor.

use super::App;
use crate::config::EngineChoice;
use crate::gui::dialogs::{Dialog, DoctorDialog};
use crate::gui::state::{Analyst, Inspector, InspectorEdit, RestrictionEdit};

impl App {
    pub(super) fn restrict(&mut self, edit: RestrictionEdit) {
        let position = self.position();
        self.analysis.restriction.apply(edit, position);
        if !matches!(edit, RestrictionEdit::AwaitMove(_)) {
            self.set_analysis(true);
        }
    }

    pub(super) fn inspect(&mut self, edit: InspectorEdit) {
        match edit {
            InspectorEdit::Open(engine) => {
                self.analysis.inspector =
                    self.analysis.with_engine(engine).and_then(|it| it.analyser()).map(Inspector::new);
            }
            InspectorEdit::Close => self.analysis.inspector = None,
            edit => self.analysis.inspector.iter_mut().for_each(|inspector| inspector.apply(edit.clone())),
        }
    }

    /// The inspector closes with its engine.
    pub(super) fn follow_inspector(&mut self) {
        let position = self.position();
        let tab = &self.tabs[self.active];
        let analysis = &mut self.analysis;
        analysis.restriction.awaits_move &= analysis.is_shown() && analysis.restriction.is_about(&position);
        let Some(inspector) = &mut analysis.inspector else { return };
        let history =
            || tab.document.record().history_at(tab.document.cursor()).ok().filter(|_| tab.shows_record());
        match analysis
            .analysts
            .iter()
            .filter_map(Analyst::analyser)
            .find(|it| it.engine().id() == inspector.engine)
        {
            Some(analyser) => inspector.follow(analyser, &position, history),
            None => analysis.inspector = None,
        }
    }

    pub(super) fn examine(&mut self, name: String, profile: Option<String>) {
        match self.engines.resolve(&EngineChoice::Registered { name: name.clone(), profile }) {
            Ok(launch) => self.dialogs.0.push(Dialog::Doctor(DoctorDialog {
                engine: name,
                examination: self.service.examine(launch),
            })),
            Err(error) => self.toasts.error(error),
        }
    }
}
