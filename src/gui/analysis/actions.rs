//! Starting, stopping and changing the analysis. Its three kinds of edit are actions too.

use super::analysts::{Analysis, AnalysisEdit, Analyst};
use super::inspector::{Inspector, InspectorEdit};
use super::restriction::RestrictionEdit;
use crate::config::EngineChoice;
use crate::gui::engines::EngineNews;
use crate::gui::shell::{Action, Command, Shell};
use crate::gui::stored::{AnalystChoice, Setting, Settings};
use crate::shogi::Position;
use crate::tr;

pub enum AnalysisAction {
    /// Starts with these engines in the place of the remembered ones, if there are any.
    StartWith(Vec<EngineChoice>),
    Toggle,
    Stop,
    /// Ends the engines, and takes their cards away.
    Close,
    /// Empties the store of findings.
    Forget,
}

/// Opens the lines for the position on a record's board in full.
pub struct ReadLines;

impl AnalysisAction {
    pub(crate) fn of(command: Command) -> Option<Action> {
        match command {
            Command::Analyse => Some(Self::Toggle.into()),
            Command::ReadLines => Some(ReadLines.into()),
            Command::CloseAnalysis => Some(Self::Close.into()),
            _ => None,
        }
    }
}

impl Analysis {
    pub fn carry_out(&mut self, action: AnalysisAction, shell: &mut Shell) {
        match action {
            AnalysisAction::StartWith(engines) if engines.is_empty() => {}
            AnalysisAction::StartWith(engines) => {
                self.analysts =
                    engines.into_iter().map(|engine| AnalystChoice::from(engine).into()).collect();
                self.switch(true, shell);
            }
            AnalysisAction::Toggle => self.switch(!self.is_on, shell),
            AnalysisAction::Stop => self.switch(false, shell),
            AnalysisAction::Forget => self.forget(shell),
            AnalysisAction::Close => {
                self.switch(false, shell);
                for index in 0..self.analysts.len() {
                    self.end_analyst(index, shell);
                }
            }
        }
    }

    fn switch(&mut self, on: bool, shell: &mut Shell) {
        if self.analysts.is_empty() {
            self.analysts.push(AnalystChoice::from(EngineChoice::default()).into());
        }
        self.is_on = on;
        self.followed = None;
        shell.settings.layout.side_open |= on;
        if !on {
            for analyser in self.analysts.iter().filter_map(Analyst::analyser) {
                analyser.stop();
            }
        }
    }

    pub(super) fn end_analyst(&mut self, index: usize, shell: &mut Shell) {
        let ended = self.analysts.get_mut(index).and_then(|analyst| analyst.running.take()?.ok());
        if let Some(analyst) = self.analysts.get_mut(index) {
            analyst.recall.expected = None;
        }
        shell.retire(ended.as_ref().map(|(analyser, _)| analyser.engine()));
        self.followed = None;
    }

    pub fn edit(&mut self, edit: AnalysisEdit, shell: &mut Shell) {
        match edit {
            AnalysisEdit::Add(engine) if !self.is_shown() => {
                self.analysts = vec![AnalystChoice::from(engine).into()];
            }
            AnalysisEdit::Add(_) if self.analysts.len() >= Settings::MOST_ANALYSTS => {
                return shell.toasts.tell(tr!("too-many-analysts", count = Settings::MOST_ANALYSTS));
            }
            AnalysisEdit::Add(engine) => self.analysts.push(AnalystChoice::from(engine).into()),
            AnalysisEdit::Replace(index, engine) => {
                self.end_analyst(index, shell);
                let analyst = &mut self.analysts[index];
                *analyst = AnalystChoice { engine, ..analyst.choice }.into();
            }
            AnalysisEdit::Lines(index, lines) => self.analysts[index].choice.lines = lines,
            AnalysisEdit::Restart(index) => self.end_analyst(index, shell),
            AnalysisEdit::Remove(index) => {
                self.end_analyst(index, shell);
                self.analysts.remove(index);
            }
        }
        self.switch(true, shell);
        shell.set(Setting::Analysts(self.choices()));
    }

    pub fn restrict(&mut self, edit: RestrictionEdit, position: Position, shell: &mut Shell) {
        self.restriction.apply(edit, position);
        if !matches!(edit, RestrictionEdit::AwaitMove(_)) {
            self.switch(true, shell);
        }
    }

    pub fn inspect(&mut self, edit: InspectorEdit) {
        match edit {
            InspectorEdit::Open(engine) => {
                self.inspector = self.with_engine(engine).and_then(|it| it.analyser()).map(Inspector::new);
            }
            InspectorEdit::Close => self.inspector = None,
            edit => {
                if let Some(inspector) = &mut self.inspector {
                    inspector.apply(edit);
                }
            }
        }
    }

    pub fn hear(&mut self, news: EngineNews, shell: &mut Shell) {
        let before = self.choices();
        match news {
            EngineNews::Changed => {
                self.engines_changed = true;
                for analyst in &mut self.analysts {
                    analyst.recall.expected = None;
                }
            }
            // Whoever adds a first engine wants to analyse with it.
            EngineNews::FirstAdded(name) => {
                if before == [AnalystChoice::from(EngineChoice::default())] && !self.is_shown() {
                    self.analysts =
                        vec![AnalystChoice::from(EngineChoice::Registered { name, profile: None }).into()];
                }
            }
            EngineNews::Renamed(edit) => {
                for analyst in &mut self.analysts {
                    edit.rename_in(&mut analyst.choice.engine);
                }
            }
        }
        if before != self.choices() {
            shell.set(Setting::Analysts(self.choices()));
        }
    }
}
