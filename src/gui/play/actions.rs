//! What can be asked of the game in a tab, and what it tells.

use std::time::{Duration, Instant};

use super::levels;
use super::live_game::LiveGame;
use super::starting::NewGameAction;
use crate::config::EngineChoice;
use crate::game::Limits;
use crate::gui::record::OpenRecord;
use crate::gui::shell::{Action, Command, Shell};
use crate::gui::sound::Sound;
use crate::play::{GameCommand, GameEvent};
use crate::record::Document;
use crate::service::Query;
use crate::shogi::notation::Marks;
use crate::shogi::{ByColor, Declaration, Move};
use crate::tr;
use crate::usi::Answer;

const HINT_TIME: Duration = Duration::from_millis(800);

pub enum GameAction {
    /// Sends a command to the game without asking.
    Send(GameCommand),
    Resign,
    Declare,
    Hint,
}

impl GameAction {
    pub(crate) fn of(command: Command) -> Option<Action> {
        Some(match command {
            Command::NewGame => NewGameAction::OpenDialog.into(),
            Command::PlayFromHere => NewGameAction::OpenDialogFromBoard.into(),
            Command::QuickGame => NewGameAction::Quick.into(),
            Command::Rematch => NewGameAction::Rematch.into(),
            Command::TakeBack => Self::Send(GameCommand::TakeBack).into(),
            Command::MoveNow => Self::Send(GameCommand::MoveNow).into(),
            Command::Pause => Self::Send(GameCommand::Pause).into(),
            Command::Resume => Self::Send(GameCommand::Resume).into(),
            Command::Abort => Self::Send(GameCommand::Abort).into(),
            Command::Resign => Self::Resign.into(),
            Command::Declare => Self::Declare.into(),
            Command::Hint => Self::Hint.into(),
            _ => return None,
        })
    }
}

impl LiveGame {
    pub fn allows(&self, command: Command, document: &Document) -> bool {
        if !self.is_running() {
            return command == Command::Rematch && self.on_server.is_none();
        }
        let turn = || document.position_at(self.tip).turn();
        match command {
            Command::TakeBack | Command::Hint | Command::Pause if self.on_server.is_some() => false,
            Command::MoveNow if self.handle.engine(turn()).is_none() => false,
            // Leaving a game of our own would lose it.
            Command::Abort if self.on_server.flatten().is_some() => false,
            Command::TakeBack => {
                let played = document.record()[self.tip].ply() - self.start.moves().len();
                let is_human = ByColor::from_fn(|color| self.form.is_human(color));
                self.form.has_human() && crate::play::take_back_plies(is_human, turn(), played).is_some()
            }
            Command::Hint | Command::Declare => self.awaits_human(document),
            Command::MoveNow => !self.paused && !self.form.is_human(turn()),
            Command::Pause => !self.paused,
            Command::Resume => self.paused,
            Command::Resign => self.form.has_human(),
            Command::Abort => true,
            _ => false,
        }
    }

    pub fn carry_out(&mut self, action: GameAction, document: &Document, shell: &mut Shell) {
        if !self.is_running() {
            return;
        }
        match action {
            GameAction::Send(command) => self.handle.send(command),
            GameAction::Resign => {
                let resign = shell.tab.address(GameAction::Send(GameCommand::Resign));
                shell.ask(tr!("resign-question"), Vec::new(), vec![(Command::Resign.label(), resign)]);
            }
            GameAction::Declare => self.declare(document, shell),
            GameAction::Hint => self.ask_for_hint(document, shell),
        }
    }

    /// A declaration that does not win is made only after a warning.
    fn declare(&self, document: &Document, shell: &mut Shell) {
        let result = document
            .record()
            .history_at(self.tip)
            .map(|history| history.declaration(self.form.rules.impasse));
        let text = match result {
            Ok(Declaration::Wins) => return self.handle.send(GameCommand::Declare),
            Ok(Declaration::Draws) => tr!("declare-draws"),
            _ => tr!("declare-loses"),
        };
        shell.ask(
            tr!("declare-question"),
            vec![text],
            vec![(tr!("declare-anyway"), shell.tab.address(GameAction::Send(GameCommand::Declare)))],
        );
    }

    fn ask_for_hint(&mut self, document: &Document, shell: &Shell) {
        let choice = shell
            .settings
            .analysts
            .first()
            .map_or_else(EngineChoice::default, |analyst| analyst.engine.clone());
        let launch =
            shell.engines.resolve(&choice).or_else(|_| shell.engines.resolve(&EngineChoice::default()));
        if let (Ok(launch), Ok(history)) = (launch, document.record().history_at(self.tip)) {
            let query = Query {
                limits: Limits { movetime: Some(HINT_TIME), ..Limits::default() },
                ..Query::new(history)
            };
            self.hint_search = Some(shell.service.search_once(launch, query));
        }
    }

    /// Takes in all that the game and a search for a hint have told. `attention` is how the user sees its tab.
    pub fn follow(&mut self, record: &mut OpenRecord, attention: Attention, shell: &mut Shell) {
        if shell.settings.show_thinking {
            self.note_help();
        }
        self.take_hint(&record.document, shell);
        loop {
            match self.next_event(&record.document, Instant::now()) {
                Ok(event) => self.show_event(event, record, attention, shell),
                Err(Some(wait)) => break shell.ctx.request_repaint_after(wait),
                Err(None) => break,
            }
        }
        if let Some((sound, next)) = self.count_down(Instant::now(), shell.settings.sounds.every_clock) {
            if let Some(sound) = sound {
                shell.sound(sound);
            }
            shell.ctx.request_repaint_after(next);
        }
    }

    fn show_event(
        &mut self,
        event: GameEvent,
        record: &mut OpenRecord,
        attention: Attention,
        shell: &mut Shell,
    ) {
        let is_shown = attention != Attention::Hidden;
        match &event {
            GameEvent::Ended(outcome) if !is_shown => {
                shell.toasts.tell(format!("{}\n{}", record.title(), outcome.explanation));
            }
            GameEvent::Moved { .. } if is_shown || self.form.has_human() => shell.sound(Sound::Move),
            _ => {}
        }
        let is_end = matches!(event, GameEvent::Ended(_));
        self.mirror(event, &mut record.document, attention == Attention::Typing);
        if is_end && let Some((challenge, result)) = self.counted_result() {
            levels::count(challenge, result, shell);
        }
    }

    fn take_hint(&mut self, document: &Document, shell: &mut Shell) {
        let Some(result) = self.hint_search.as_mut().and_then(|search| search.result.take()) else { return };
        self.hint_search = None;
        match result.map(|found| found.answer) {
            Ok(Answer::Move { mv, .. }) => {
                self.hint = Some(mv);
                self.note_help();
                let previous = document.last_move_at(self.tip).map(Move::to);
                let text = shell.settings.notation().line(
                    &document.position_at(self.tip),
                    &[mv],
                    previous,
                    Marks::Pieces,
                );
                shell.toasts.tell(tr!("hint-is", mv = text));
            }
            Ok(_) => {
                self.hint = None;
                shell.toasts.tell(tr!("hint-none"));
            }
            Err(failure) => shell.toasts.error(&failure.explanation),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Attention {
    /// Another tab is the active one.
    Hidden,
    Shown,
    /// The user is typing a note on the move at the cursor.
    Typing,
}
