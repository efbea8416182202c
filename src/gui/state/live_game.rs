//! A game that the service is playing, or has played, in a tab.

use std::path::PathBuf;

use super::{Document, GameForm};
use crate::game::Outcome;
use crate::play::GameEvent;
use crate::record::NodeId;
use crate::service::{Analyser, Game};
use crate::shogi::{History, Move};

pub struct LiveGame {
    pub handle: Game,
    /// With the sides as they were drawn.
    pub form: GameForm,
    pub start: History,
    /// The node of the position in play.
    pub tip: NodeId,
    pub paused: bool,
    pub outcome: Option<Outcome>,
    /// The file that the service keeps the game in, or why it cannot.
    pub copy: Option<Result<PathBuf, String>>,
    pub hint_search: Option<Analyser>,
    pub hint: Option<Move>,
}

impl LiveGame {
    pub fn new(handle: Game, form: GameForm, start: History, tip: NodeId) -> Self {
        Self {
            handle,
            form,
            start,
            tip,
            paused: false,
            outcome: None,
            copy: None,
            hint_search: None,
            hint: None,
        }
    }

    pub fn is_running(&self) -> bool {
        self.outcome.is_none()
    }

    /// Brings `event` into the record. A watcher who has stepped back, or is typing, stays where they are.
    pub fn mirror(&mut self, event: GameEvent, document: &mut Document, is_typing: bool) {
        let following =
            document.cursor() == self.tip && !is_typing || matches!(event, GameEvent::TookBack { .. });
        let was_saved = document.is_saved();
        self.tip = document.change(|record| event.apply(record, self.tip));
        if following {
            document.go_to(self.tip);
        }
        // The service saves the game itself, so only the user's own edits are unsaved work.
        if was_saved && document.file.is_none() && !matches!(self.copy, Some(Err(_))) {
            document.mark_saved(document.revision());
        }
        (self.hint_search, self.hint) = (None, None);
        match event {
            GameEvent::Paused => self.paused = true,
            GameEvent::Resumed => self.paused = false,
            GameEvent::Ended(outcome) => self.outcome = Some(outcome),
            _ => {}
        }
    }
}
