//! The seat of the user, whose moves come as commands.

use std::time::Instant;

use komadai_core::game::Outcome;

use super::{GameState, HumanAction, Seat, SeatEvent, SeatMove};

pub struct HumanSeat {
    name: String,
}

impl HumanSeat {
    pub fn boxed(name: String) -> Box<dyn Seat> {
        Box::new(Self { name })
    }
}

impl Seat for HumanSeat {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn is_human(&self) -> bool {
        true
    }

    fn is_timed_by_loop(&self) -> bool {
        true
    }

    fn act(&mut self, action: HumanAction, game: &GameState, now: Instant) -> Option<SeatEvent> {
        let side = game.history.side_to_move();
        let time = game.clocks.this_move(side.color, now);
        let is_late = game.clocks.allowance(side.color).is_some_and(|allowance| time > allowance);
        Some(match action {
            HumanAction::Resign => SeatEvent::Ended(Outcome::resignation(side)),
            _ if is_late => SeatEvent::Ended(Outcome::timeout(side)),
            HumanAction::Move(mv) => SeatEvent::Moved(SeatMove::new(mv, time)),
            HumanAction::Declare => SeatEvent::Ended(game.rules.declaration(&game.history)),
        })
    }
}
