//! Taking in what has happened on other threads.

use super::window::App;
use crate::gui::stored::Setting;
use crate::play::GameEvent;
use crate::service::Event;

impl App {
    pub(super) fn listen(&mut self) {
        while self.shell.finish_a_task() {
            self.carry_out_queue();
        }
        while let Ok(event) = self.shell.service.events().try_recv() {
            self.hear(event);
            self.carry_out_queue();
        }
    }

    fn hear(&mut self, event: Event) {
        let Self { shell, shared, tabs, .. } = self;
        let mut pages = tabs.all_mut().iter_mut().filter_map(|tab| tab.page.record_mut());
        match event {
            Event::Game { event: GameEvent::Refused(reason), .. } => shell.toasts.tell(reason),
            Event::Game { game: id, event } => {
                if let Some(game) =
                    pages.filter_map(|page| page.game.as_mut()).find(|game| game.handle.id() == id)
                {
                    game.waiting.push_back(event);
                }
            }
            Event::Saved { game, saved } => {
                if let Some(notice) = saved.notice() {
                    shell.toasts.tell(notice);
                }
                shell.set(Setting::Opened(saved.path.clone()));
                for page in pages {
                    page.game_saved(game, Ok(saved.path.clone()));
                }
            }
            Event::SaveFailed { game, error } => {
                shell.toasts.error(&error);
                for page in pages {
                    page.game_saved(game, Err(error.to_string()));
                }
            }
            Event::Review { review, event } if shared.library.owns(review) => {
                shared.library.hear(event, shell)
            }
            Event::Review { review: id, event } => {
                if let Some(page) =
                    pages.find(|page| page.study.review.as_ref().is_some_and(|review| review.id() == id))
                {
                    page.study.hear_review(event, &mut page.record, shell);
                }
            }
            // The best of some moves says nothing of the position.
            Event::Analysed { query, .. } if query.is_restricted() => {}
            Event::Analysed { engine, best, .. } => {
                if let Some(analyst) = shared.analysis.with_engine(engine) {
                    analyst.note(&best);
                }
            }
            Event::Server { visit, event } => shared.servers.hear(visit, event, shell),
            Event::Probed { engine, program, identity } => {
                shared.engines.probed(engine, program, &identity, shell)
            }
            Event::Warning { warning, .. } => shell.toasts.tell(warning),
            // An engine's card shows these from its state.
            Event::Failed { .. } | Event::Overdue { .. } | Event::GameClosed { .. } => {}
        }
    }
}
