//! One game, from getting the seats ready to telling them the result.

use std::future::poll_fn;
use std::ops::ControlFlow::{self, Break, Continue};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use komadai_core::game::{Limits, Outcome, Rules};
use komadai_core::shogi::{ByColor, Color, History, Move};
use komadai_core::tr;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{Sleep, sleep};

use super::{
    GameCommand, GameEvent, GameListener, GameState, HumanAction, Seat, SeatEvent, SeatMove, Supervision,
};
use crate::engine::{Seldom, Stalls, Watchdog};

/// A game in progress.
pub struct GameLoop<'a, L> {
    pub(super) seats: ByColor<Box<dyn Seat + 'a>>,
    pub(super) game: GameState,
    pub(super) listener: &'a mut L,
    /// The game is aborted when its last sender is dropped.
    commands: Seldom<&'a mut UnboundedReceiver<GameCommand>>,
    pub(super) status: PlayStatus,
    /// A human has resigned, and waits for the turn on which to do so.
    pub(super) is_resigning: bool,
    /// Rings when the side to move has run out of time, if the loop times it.
    pub(super) flag: Option<Pin<Box<Sleep>>>,
    /// None until the play begins.
    stalls: Option<Stalls>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PlayStatus {
    /// An eager human's first move is kept until the engines are ready.
    Starting {
        first: Option<Move>,
        paused: bool,
    },
    Playing,
    Paused,
}

enum Wakeup {
    Seat(Color, SeatEvent),
    Command(GameCommand),
    /// The flag's timer has rung, or a stall has ended.
    Clock,
}

/// The game goes on, or has ended.
pub(super) type GameFlow = ControlFlow<Outcome>;

impl<'a, L: GameListener> GameLoop<'a, L> {
    pub fn new(
        seats: ByColor<Box<dyn Seat + 'a>>,
        start: History,
        limits: ByColor<Limits>,
        rules: Rules,
        commands: &'a mut UnboundedReceiver<GameCommand>,
        listener: &'a mut L,
    ) -> Self {
        Self {
            seats,
            game: GameState::new(start, limits, rules),
            listener,
            commands: Seldom::new(commands),
            status: PlayStatus::Starting { first: None, paused: false },
            is_resigning: false,
            flag: None,
            stalls: None,
        }
    }

    pub fn supervised(mut self, supervision: Supervision) -> Self {
        self.game.supervision = Some(supervision);
        self
    }

    /// Plays the game to its end.
    pub async fn play(mut self) -> Outcome {
        let watchdog = match &self.game.supervision {
            Some(supervision) => supervision.watchdog.clone(),
            None => Watchdog::start(),
        };
        self.stalls = Some(Stalls::new(watchdog.clone()));
        let outcome = match self.prepare(&watchdog).await {
            Break(outcome) => outcome,
            Continue(()) => {
                let outcome = self.run(&watchdog).await;
                for color in Color::ALL {
                    self.seats[color].game_over(color, &self.game, &outcome);
                }
                outcome
            }
        };
        let now = self.now();
        self.game.clocks.pause(now);
        self.show_clocks();
        self.listener.event(GameEvent::Ended(outcome.clone()));
        outcome
    }

    /// Waits until both seats are ready. No clock runs before that.
    async fn prepare(&mut self, watchdog: &Arc<Watchdog>) -> GameFlow {
        let mut ready = ByColor::default();
        for color in Color::ALL {
            if let Some(event) = self.seats[color].prepare(watchdog) {
                self.hear_early(event, &mut ready[color])?;
            }
        }
        while !(ready.black && ready.white) {
            match poll_fn(|cx| self.poll(cx)).await {
                Wakeup::Seat(color, event) => self.hear_early(event, &mut ready[color])?,
                Wakeup::Command(command) => self.obey(command)?,
                Wakeup::Clock => {}
            }
        }
        Continue(())
    }

    fn hear_early(&mut self, event: SeatEvent, is_ready: &mut bool) -> GameFlow {
        match event {
            SeatEvent::Ready => *is_ready = true,
            SeatEvent::Problem(reason) => self.refuse(reason)?,
            SeatEvent::Ended(outcome) => return Break(outcome),
            SeatEvent::StartClock | SeatEvent::Moved(_) | SeatEvent::OutOfTime { .. } => {}
        }
        Continue(())
    }

    async fn run(&mut self, watchdog: &Watchdog) -> Outcome {
        let mut flow = self.begin();
        let mut stall = Seldom::new(Box::pin(watchdog.next_stall()));
        loop {
            if let Break(outcome) = flow {
                return outcome;
            }
            let wakeup = tokio::select! {
                biased;
                wakeup = poll_fn(|cx| self.poll(cx)) => wakeup,
                () = poll_fn(|cx| stall.poll(cx, |stall, cx| stall.as_mut().poll(cx))) => {
                    stall.source().set(watchdog.next_stall());
                    Wakeup::Clock
                }
            };
            flow = match wakeup {
                Wakeup::Seat(color, event) => self.hear(color, event),
                Wakeup::Command(command) => self.obey(command),
                Wakeup::Clock => self.watch_flag(),
            };
        }
    }

    fn poll(&mut self, cx: &mut Context<'_>) -> Poll<Wakeup> {
        if let Poll::Ready(command) = self.commands.poll(cx, |commands, cx| commands.poll_recv(cx)) {
            return Poll::Ready(Wakeup::Command(command.unwrap_or(GameCommand::Abort)));
        }
        // The side to move comes first: its `go` is the urgent line.
        let turn = self.game.turn();
        for color in [turn, !turn] {
            if let Poll::Ready(event) = self.seats[color].poll(color, &self.game, cx) {
                return Poll::Ready(Wakeup::Seat(color, event));
            }
        }
        match &mut self.flag {
            Some(flag) => flag.as_mut().poll(cx).map(|()| Wakeup::Clock),
            None => Poll::Pending,
        }
    }

    /// The present, once any stall before it has been taken off the running clock.
    pub(super) fn now(&mut self) -> Instant {
        let now = Instant::now();
        if let Some(stall) = self.stalls.as_mut().and_then(|stalls| stalls.take(now)) {
            self.game.clocks.postpone(stall, now);
            self.show_clocks();
        }
        now
    }

    pub(super) fn has_referee(&self) -> bool {
        self.seats.black.is_referee() || self.seats.white.is_referee()
    }

    pub(super) fn show_clocks(&mut self) {
        self.listener.clocks(&self.game.clocks);
    }

    pub(super) fn refuse(&mut self, reason: String) -> GameFlow {
        self.listener.event(GameEvent::Refused(reason));
        Continue(())
    }

    /// Ends the game if the side that the loop times has no time left, and otherwise sets the timer for then.
    fn watch_flag(&mut self) -> GameFlow {
        let turn = self.game.turn();
        let now = self.now();
        let clocks = &self.game.clocks;
        self.flag = None;
        if self.seats[turn].is_timed_by_loop()
            && clocks.running() == Some(turn)
            && let Some(allowance) = clocks.allowance(turn)
        {
            let left = allowance.saturating_sub(clocks.this_move(turn, now));
            if left == Duration::ZERO {
                return Break(Outcome::timeout(self.game.history.side(turn)));
            }
            self.flag = Some(Box::pin(sleep(left)));
        }
        Continue(())
    }

    fn begin(&mut self) -> GameFlow {
        let before = std::mem::replace(&mut self.status, PlayStatus::Playing);
        self.game.has_begun = true;
        let names = ByColor::from_fn(|color| self.seats[color].name());
        self.listener.event(GameEvent::Started { headers: self.game.headers(&names) });
        if let Some(outcome) = self.game.rules.verdict(&self.game.history).filter(|_| !self.has_referee()) {
            return Break(outcome);
        }
        self.start_turn()?;
        if let PlayStatus::Starting { first, paused } = before {
            if let Some(mv) = first {
                self.obey(GameCommand::Move(mv))?;
            }
            if paused {
                self.obey(GameCommand::Pause)?;
            }
        }
        Continue(())
    }

    pub(super) fn start_turn(&mut self) -> GameFlow {
        let turn = self.game.turn();
        self.flag = None;
        let Some(event) = self.seats[turn].take_turn(&self.game) else {
            self.show_clocks();
            return Continue(());
        };
        self.hear(turn, event)
    }

    fn start_clock(&mut self) -> GameFlow {
        let turn = self.game.turn();
        let now = self.now();
        self.game.clocks.start(turn, now);
        self.seats[turn].think(&self.game, now);
        if self.is_resigning && self.seats[turn].is_human() {
            self.act(HumanAction::Resign, now)?;
        }
        if self.seats[turn].is_timed_by_loop() {
            self.watch_flag()?;
        }
        self.show_clocks();
        Continue(())
    }

    /// Hands `action` to the human on move.
    pub(super) fn act(&mut self, action: HumanAction, now: Instant) -> GameFlow {
        let turn = self.game.turn();
        match self.seats[turn].act(action, &self.game, now) {
            Some(event) => self.hear(turn, event),
            None => Continue(()),
        }
    }

    fn hear(&mut self, color: Color, event: SeatEvent) -> GameFlow {
        match event {
            SeatEvent::Ready => Continue(()),
            SeatEvent::StartClock => self.start_clock(),
            SeatEvent::Moved(played) => self.make_move(played),
            SeatEvent::OutOfTime { has_answered } => {
                let now = self.now();
                Break(self.game.timeout(color, has_answered, now))
            }
            SeatEvent::Problem(reason) => self.refuse(reason),
            SeatEvent::Ended(outcome) => Break(outcome),
        }
    }

    fn make_move(&mut self, played: SeatMove) -> GameFlow {
        let SeatMove { mv, time, evaluation, search } = played;
        if let Some(search) = search {
            self.listener.searched(time, search);
        }
        let mover = self.game.turn();
        if let Err(foul) = self.game.history.play(mv) {
            return self.refuse(tr!("refused-illegal", text = mv, foul = foul));
        }
        self.game.charge(mover, time);
        let score = evaluation.as_ref().map(|evaluation| evaluation.score);
        self.listener.event(GameEvent::Moved { mv, time, evaluation });
        if let Some(outcome) = self.game.verdict(score).filter(|_| !self.has_referee()) {
            return Break(outcome);
        }
        self.start_turn()?;
        self.seats[mover].moved(&self.game);
        Continue(())
    }
}
