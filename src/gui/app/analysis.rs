//! Keeping the analysing engines on the position that is on the board.

use super::App;
use crate::config::EngineChoice;
use crate::engine::EngineId;
use crate::gui::state::{AnalysisEdit, Analyst, AnalystChoice, Setting};
use crate::service::Query;
use crate::tr;
use crate::usi::{Answer, Thinking};

impl App {
    pub(super) fn analyse_with(&mut self, engines: Vec<EngineChoice>) {
        if !engines.is_empty() {
            self.analysis.analysts =
                engines.into_iter().map(|engine| AnalystChoice::from(engine).into()).collect();
            self.set_analysis(true);
        }
    }

    pub(super) fn set_analysis(&mut self, on: bool) {
        if self.analysis.analysts.is_empty() {
            self.analysis.analysts.push(AnalystChoice::from(EngineChoice::default()).into());
        }
        self.analysis.is_on = on;
        self.followed = None;
        self.settings.layout.side_open |= on;
        if !on {
            for analyser in self.analysis.analysts.iter().filter_map(Analyst::analyser) {
                analyser.stop();
            }
        }
    }

    /// Ends the engines, and takes their cards away.
    pub(super) fn close_analysis(&mut self) {
        self.set_analysis(false);
        for index in 0..self.analysis.analysts.len() {
            self.end_analyst(index);
        }
    }

    fn end_analyst(&mut self, index: usize) {
        let ended = self.analysis.analysts.get_mut(index).and_then(|analyst| analyst.running.take()?.ok());
        self.retire(ended.as_ref().map(|(analyser, _)| analyser.engine()));
        self.followed = None;
    }

    pub(super) fn edit_analysis(&mut self, edit: AnalysisEdit) {
        match edit {
            AnalysisEdit::Add(engine) if !self.analysis.is_shown() => {
                self.analysis.analysts = vec![AnalystChoice::from(engine).into()];
            }
            AnalysisEdit::Add(_)
                if self.analysis.analysts.len() >= crate::gui::state::Settings::MOST_ANALYSTS =>
            {
                return self
                    .toasts
                    .tell(tr!("too-many-analysts", count = crate::gui::state::Settings::MOST_ANALYSTS));
            }
            AnalysisEdit::Add(engine) => self.analysis.analysts.push(AnalystChoice::from(engine).into()),
            AnalysisEdit::Replace(index, engine) => {
                self.end_analyst(index);
                let analyst = &mut self.analysis.analysts[index];
                *analyst = AnalystChoice { engine, ..analyst.choice }.into();
            }
            AnalysisEdit::Lines(index, lines) => self.analysis.analysts[index].choice.lines = lines,
            AnalysisEdit::Restart(index) => self.end_analyst(index),
            AnalysisEdit::Remove(index) => {
                self.end_analyst(index);
                self.analysis.analysts.remove(index);
            }
        }
        self.set_analysis(true);
        self.set(Setting::Analysts(self.analysis.choices()));
    }

    /// Tells the analysts of a new position, starting those that do not run yet.
    pub(super) fn follow_board(&mut self) {
        let position = self.position();
        let is_whole = !self.analysis.restriction.holds_in(&position);
        for analyst in self.analysis.analysts.iter_mut().filter(|_| is_whole) {
            if let Some(best) = analyst.best(&position) {
                analyst.note(&best);
            }
        }
        if !self.analysis.is_on {
            return;
        }
        // A profile that has been edited takes effect once the dialog is closed.
        for index in 0..self.analysis.analysts.len() {
            let analyst = &self.analysis.analysts[index];
            if self.analysis.engines_changed
                && self.dialogs.0.is_empty()
                && !analyst.runs_as(self.engines.resolve(&analyst.choice.engine).ok())
            {
                self.end_analyst(index);
            }
        }
        self.analysis.engines_changed &= !self.dialogs.0.is_empty();

        let tab = &self.tabs[self.active];
        let target = Some((tab.id, tab.document.cursor(), position.key()));
        if std::mem::replace(&mut self.followed, target) == target {
            return;
        }
        let history = if tab.shows_record() {
            tab.document.record().history_at(tab.document.cursor()).map_err(|error| error.to_string())
        } else {
            Err(String::new())
        };
        self.analysis.restriction.follow(position);
        self.analysis.obstacle = history.as_ref().err().cloned();
        for analyst in &mut self.analysis.analysts {
            let running = analyst.running.get_or_insert_with(|| {
                let launch =
                    self.engines.resolve(&analyst.choice.engine).map_err(|error| error.to_string())?;
                Ok((self.service.analyser(launch.clone()), launch))
            });
            match (running, &history) {
                (Ok((analyser, _)), Ok(history)) => {
                    analyser.follow(Query {
                        multipv: Some(analyst.choice.lines),
                        ..self.analysis.restriction.narrow(Query::new(history.clone()))
                    });
                }
                (Ok((analyser, _)), Err(_)) => analyser.stop(),
                (Err(_), _) => {}
            }
        }
    }

    pub(super) fn analysed(&mut self, engine: EngineId, best: &Thinking, answer: Option<Answer>) {
        match (self.analysis.with_engine(engine), answer) {
            (Some(analyst), _) => analyst.note(best),
            (None, Some(Answer::Move { mv, .. })) => self.hint_found(engine, Some(mv)),
            (None, _) => self.hint_found(engine, None),
        }
    }
}
