//! The loop with a seat that is neither the user nor an engine.

use std::collections::VecDeque;
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use komadai_core::game::{Clocks, Limits, Outcome, Reason, Rules};
use komadai_core::shogi::{ByColor, Color, History, Move};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use super::*;

/// Stands for a server: it has a move and that move's time for each turn, and then says that the user's flag fell.
struct Remote<'a> {
    moves: VecDeque<SeatMove>,
    due: Option<SeatEvent>,
    heard: &'a mut Vec<String>,
}

impl Seat for Remote<'_> {
    fn name(&self) -> String {
        "far away".to_owned()
    }

    fn think(&mut self, game: &GameState, _: Instant) {
        self.heard.extend(game.history.moves().last().map(Move::to_string));
        self.due = self.moves.pop_front().map(SeatEvent::Moved);
    }

    fn moved(&mut self, game: &GameState) {
        if self.moves.is_empty() {
            self.due = Some(SeatEvent::Ended(Outcome::timeout(game.history.side_to_move())));
        }
    }

    fn game_over(&mut self, color: Color, _: &GameState, outcome: &Outcome) {
        self.heard.push(if outcome.winner == Some(color) { "won" } else { "lost" }.to_owned());
    }

    fn poll(&mut self, _: Color, _: &GameState, _: &mut Context<'_>) -> Poll<SeatEvent> {
        self.due.take().map_or(Poll::Pending, Poll::Ready)
    }
}

/// Plays Sente's next move whenever it is Sente's turn.
struct User {
    moves: VecDeque<Move>,
    commands: UnboundedSender<GameCommand>,
    plies: usize,
    clocks: Option<Clocks>,
}

impl GameListener for User {
    fn event(&mut self, event: GameEvent) {
        match event {
            GameEvent::Started { .. } => {}
            GameEvent::Moved { .. } => self.plies += 1,
            _ => return,
        }
        if self.plies.is_multiple_of(2)
            && let Some(mv) = self.moves.pop_front()
        {
            self.commands.send(GameCommand::Move(mv)).unwrap();
        }
    }

    fn clocks(&mut self, clocks: &Clocks) {
        self.clocks = Some(*clocks);
    }
}

#[test]
fn a_remote_seat_hears_the_moves_and_has_the_last_word_on_its_time_and_the_end() {
    let mv = |text: &str| text.parse::<Move>().unwrap();
    let seconds = Duration::from_secs;
    let mut heard = Vec::new();
    let moves = [SeatMove::new(mv("3c3d"), seconds(7)), SeatMove::new(mv("8c8d"), seconds(5))].into();
    let remote = Remote { moves, due: None, heard: &mut heard };
    let seats =
        ByColor { black: HumanSeat::boxed("You".to_owned()), white: Box::new(remote) as Box<dyn Seat> };
    let (commands, mut receiver) = unbounded_channel();
    let mut user = User { moves: [mv("7g7f"), mv("2g2f")].into(), commands, plies: 0, clocks: None };
    let limits = ByColor::from_fn(|_| Limits { time: Some(seconds(600)), ..Limits::default() });

    let game = GameLoop::new(seats, History::default(), limits, Rules::default(), &mut receiver, &mut user);
    let outcome = crate::engine::runtime().unwrap().block_on(game.play());

    assert_eq!((outcome.reason, outcome.winner), (Reason::Timeout, Some(Color::White)));
    assert_eq!(heard, ["7g7f", "2g2f", "won"]);
    assert_eq!(user.clocks.unwrap().allowance(Color::White), Some(seconds(588)));
}
