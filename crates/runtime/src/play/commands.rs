//! What each of the user's commands does to a game in progress.

use std::ops::ControlFlow::{Break, Continue};
use std::time::Instant;

use komadai_core::game::Outcome;
use komadai_core::shogi::{ByColor, Color};
use komadai_core::tr;

use super::game_loop::{GameFlow, PlayStatus};
use super::{GameCommand, GameEvent, GameListener, GameLoop, HumanAction, take_back_plies};

impl<L: GameListener> GameLoop<'_, L> {
    pub(super) fn obey(&mut self, command: GameCommand) -> GameFlow {
        let turn = self.game.turn();
        let now = self.now();
        let is_humans_turn = self.seats[turn].is_human();
        if let PlayStatus::Starting { first, paused } = &mut self.status {
            match command {
                GameCommand::Abort | GameCommand::Resign => return Break(Outcome::interruption()),
                GameCommand::Move(mv) if is_humans_turn && first.is_none() => *first = Some(mv),
                GameCommand::Pause => *paused = true,
                GameCommand::Resume => *paused = false,
                _ => self.refuse(tr!("refused-starting"))?,
            }
            return Continue(());
        }
        let is_paused = self.status == PlayStatus::Paused;
        match command {
            GameCommand::Abort => {
                let forfeit =
                    Color::ALL.into_iter().find_map(|color| self.seats[color].forfeit(color, &self.game));
                Break(forfeit.unwrap_or_else(Outcome::interruption))
            }
            GameCommand::Pause | GameCommand::TakeBack if self.has_referee() => {
                self.refuse(tr!("refused-on-server"))
            }
            GameCommand::Pause if !is_paused => self.pause(now),
            GameCommand::Resume if is_paused => self.resume(),
            GameCommand::Pause | GameCommand::Resume => Continue(()),
            GameCommand::TakeBack => self.take_back(now),
            GameCommand::Resign if is_humans_turn => self.act(HumanAction::Resign, now),
            GameCommand::Resign if self.seats[!turn].is_human() => self.resign_on_next_turn(),
            GameCommand::Resign => self.refuse(tr!("refused-no-human")),
            _ if is_paused => self.refuse(tr!("refused-paused")),
            GameCommand::MoveNow => {
                self.seats[turn].hurry(now);
                Continue(())
            }
            _ if !is_humans_turn => self.refuse(tr!("refused-not-your-turn")),
            GameCommand::Move(mv) => self.act(HumanAction::Move(mv), now),
            GameCommand::Declare => self.act(HumanAction::Declare, now),
        }
    }

    fn pause(&mut self, now: Instant) -> GameFlow {
        self.status = PlayStatus::Paused;
        self.halt(now);
        self.listener.event(GameEvent::Paused);
        Continue(())
    }

    fn resume(&mut self) -> GameFlow {
        self.status = PlayStatus::Playing;
        self.listener.event(GameEvent::Resumed);
        self.start_turn()
    }

    fn resign_on_next_turn(&mut self) -> GameFlow {
        self.is_resigning = true;
        if self.status == PlayStatus::Paused {
            self.resume()?;
        }
        self.obey(GameCommand::MoveNow)
    }

    fn take_back(&mut self, now: Instant) -> GameFlow {
        let is_human = ByColor::from_fn(|color| self.seats[color].is_human());
        let Some(plies) = take_back_plies(is_human, self.game.turn(), self.game.plies_played()) else {
            return self.refuse(tr!("refused-no-moves"));
        };
        self.halt(now);
        self.is_resigning = false;
        self.game.take_back(plies);
        self.show_clocks();
        self.listener.event(GameEvent::TookBack { plies });
        if self.status == PlayStatus::Paused { Continue(()) } else { self.start_turn() }
    }

    /// Stops all thinking and the clock. An engine must begin its search again, so it gets its time back.
    fn halt(&mut self, now: Instant) {
        for color in Color::ALL {
            self.seats[color].halt(now);
        }
        self.flag = None;
        if self.seats[self.game.turn()].is_human() {
            self.game.clocks.pause(now);
        } else {
            self.game.clocks.refund();
        }
        self.show_clocks();
    }
}
