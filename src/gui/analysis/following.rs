//! Keeping the analysing engines on the position that is on the board.

use super::analysts::{Analysis, Analyst, Followed};
use crate::gui::shell::{Shell, TabId};
use crate::record::Document;
use crate::service::Query;
use crate::shogi::Position;

impl Analysis {
    /// `document` is the active tab's record, if it has one, and `position` what its board shows.
    pub fn follow(&mut self, tab: TabId, document: Option<&Document>, position: Position, shell: &mut Shell) {
        self.note_scores(&position);
        if self.is_on {
            self.end_outdated(shell);
            let settings = shell.settings.analysis;
            let target = Some(Followed {
                tab,
                node: document.map(Document::cursor),
                key: position.key(),
                limit: settings.limit(),
                remembers: settings.remembers,
            });
            if std::mem::replace(&mut self.followed, target) != target {
                self.give_position(document, position, shell);
            }
        }
        self.follow_mates(position, shell);
        self.follow_inspector(document, &position);
    }

    fn note_scores(&mut self, position: &Position) {
        // The best of some moves says nothing of the position.
        if self.restriction.holds_in(position) {
            return;
        }
        for analyst in &mut self.analysts {
            if let Some(best) = analyst.best(position) {
                analyst.note(&best);
            }
        }
    }

    /// An edited profile, or another network, takes effect once the dialog is closed.
    fn end_outdated(&mut self, shell: &mut Shell) {
        if !shell.dialogs.is_empty() || !std::mem::take(&mut self.engines_changed) {
            return;
        }
        for index in 0..self.analysts.len() {
            let analyst = &self.analysts[index];
            if !analyst.runs_as(shell.engines.resolve(&analyst.choice.engine).ok()) {
                self.end_analyst(index, shell);
                self.analysts[index].forget_scores();
            }
        }
    }

    /// Starts the analysts that do not run yet.
    fn give_position(&mut self, document: Option<&Document>, position: Position, shell: &Shell) {
        let history = match document {
            Some(document) => {
                document.record().history_at(document.cursor()).map_err(|error| error.to_string())
            }
            None => Err(String::new()),
        };

        self.restriction.follow(position);
        self.obstacle = history.as_ref().err().cloned();
        for analyst in &mut self.analysts {
            let running = analyst.running.get_or_insert_with(|| {
                let launch =
                    shell.engines.resolve(&analyst.choice.engine).map_err(|error| error.to_string())?;
                Ok((shell.service.analyser(launch.clone()), launch))
            });
            match (running, &history) {
                (Ok((analyser, _)), Ok(history)) => {
                    analyser.follow(Query {
                        stop_after: shell.settings.analysis.limit(),
                        is_kept: shell.settings.analysis.remembers,
                        multipv: Some(analyst.choice.lines),
                        ..self.restriction.narrow(Query::new(history.clone()))
                    });
                }
                (Ok((analyser, _)), Err(_)) => analyser.stop(),
                (Err(_), _) => {}
            }
        }
    }

    fn follow_mates(&mut self, position: Position, shell: &Shell) {
        let is_wanted = self.is_on && self.obstacle.is_none();
        self.mates.take_if(|(key, _)| *key != position.key() || !is_wanted);
        if is_wanted && self.mates.is_none() {
            self.mates = Some((position.key(), shell.service.mate_status(position)));
        }
    }

    /// The inspector closes with its engine.
    fn follow_inspector(&mut self, document: Option<&Document>, position: &Position) {
        self.restriction.awaits_move &= self.is_shown() && self.restriction.is_about(position);
        let Some(inspector) = &mut self.inspector else { return };
        let history = || document?.record().history_at(document?.cursor()).ok();
        let mut analysers = self.analysts.iter().filter_map(Analyst::analyser);
        match analysers.find(|analyser| analyser.engine().id() == inspector.engine) {
            Some(analyser) => inspector.follow(analyser, position, history),
            None => self.inspector = None,
        }
    }
}
