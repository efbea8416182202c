//! The two seats of a game on a server. Every move, ours too, is played when the server has echoed and timed it.

use std::collections::VecDeque;
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, ready};
use std::time::{Duration, Instant};

use komadai_core::game::{Outcome, Reason};
use komadai_core::shogi::{ByColor, Color, Move};
use komadai_core::tr;
use komadai_runtime::engine::lock;
use komadai_runtime::play::{GameState, HumanAction, Seat, SeatEvent, SeatMove};
use tokio::time::{Sleep, sleep_until};

use crate::client::{ClientEvent, Reply};
use crate::connection::Connection;
use crate::ending::{Cause, GameEnd};
use crate::summary::GameSummary;

/// What an engine leaves on its clock, beside twice the network's delay.
const LEAST_MARGIN: Duration = Duration::from_millis(400);
/// An engine that fails more often in one turn is not asked again in it.
const MOST_RESTARTS: u32 = 3;

/// What both seats share.
struct Table {
    connection: Connection,
    /// The moves of the summary that are still to be played.
    earlier: VecDeque<(Move, Duration)>,
    /// The move that we have sent, with what its search found.
    sent: Option<SeatMove>,
}

/// A player elsewhere. The one that `listens` tells of both sides' moves, and of the end.
struct RemoteSeat {
    name: String,
    listens: bool,
    table: Arc<Mutex<Table>>,
}

/// Our player, which must never lose by our fault.
struct LocalSeat<'a> {
    name: String,
    player: Box<dyn Seat + 'a>,
    rounding: Duration,
    table: Arc<Mutex<Table>>,
    turn: Option<Turn>,
    /// The engine has failed, and is starting again.
    is_recovering: bool,
    restarts: u32,
}

/// Ours, until we have replied.
struct Turn {
    began: Instant,
    /// When the engine is told to stop; and then, when a move is sent without it.
    alarm: Option<Pin<Box<Sleep>>>,
    last_moment: Option<Instant>,
}

/// `player` sits on our side. With none, the game is watched.
pub(crate) fn seats<'a>(
    summary: &GameSummary,
    connection: Connection,
    mut player: Option<Box<dyn Seat + 'a>>,
) -> ByColor<Box<dyn Seat + 'a>> {
    let table = Arc::new(Mutex::new(Table {
        connection,
        earlier: summary.moves.iter().copied().collect(),
        sent: None,
    }));
    ByColor::from_fn(|color| -> Box<dyn Seat + 'a> {
        let (name, table) = (summary.names[color].clone(), table.clone());
        match player.take_if(|_| summary.own_side == Some(color)) {
            Some(player) => {
                let rounding = summary.times[color].rounding();
                Box::new(LocalSeat {
                    name,
                    player,
                    rounding,
                    table,
                    turn: None,
                    is_recovering: false,
                    restarts: 0,
                })
            }
            None => {
                Box::new(RemoteSeat { name, listens: color != summary.own_side.unwrap_or_default(), table })
            }
        }
    })
}

impl Seat for RemoteSeat {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn is_referee(&self) -> bool {
        true
    }

    fn poll(&mut self, _: Color, game: &GameState, cx: &mut Context<'_>) -> Poll<SeatEvent> {
        if !self.listens {
            return Poll::Pending;
        }
        let mut table = lock(&self.table);
        if let Some((mv, time)) = table.earlier.pop_front() {
            return Poll::Ready(SeatEvent::Moved(SeatMove::new(mv, time)));
        }
        loop {
            return Poll::Ready(match ready!(table.connection.poll_next(cx)) {
                Ok(ClientEvent::Moved(mv, time)) => {
                    let sent = table.sent.take().filter(|sent| sent.mv == mv);
                    SeatEvent::Moved(SeatMove { time, ..sent.unwrap_or(SeatMove::new(mv, time)) })
                }
                Ok(ClientEvent::Ended(end)) => SeatEvent::Ended(end.outcome(&game.history)),
                Ok(_) => continue,
                Err(error) => {
                    SeatEvent::Ended(Outcome { explanation: error.to_string(), ..Outcome::interruption() })
                }
            });
        }
    }
}

impl LocalSeat<'_> {
    fn margin(&self) -> Duration {
        LEAST_MARGIN + self.rounding + lock(&self.table).connection.client.delay() * 2
    }

    fn reply(&mut self, reply: &Reply, sent: Option<SeatMove>) {
        self.turn = None;
        let mut table = lock(&self.table);
        table.sent = sent;
        table.connection.client.reply(reply, Instant::now());
    }

    fn send_move(&mut self, played: SeatMove) {
        self.reply(&Reply::Move(played.mv, played.evaluation.clone()), Some(played));
    }

    fn ask(&mut self, game: &GameState, now: Instant) {
        if let Some(turn) = self.turn.as_ref().filter(|_| !self.is_recovering) {
            self.player.spare(self.margin() + now.saturating_duration_since(turn.began));
            self.player.think(game, now);
        }
    }

    /// Any move is better than a loss on time.
    fn move_unasked(&mut self, game: &GameState) -> SeatEvent {
        let position = game.history.position();
        let guess = self.player.best_so_far(game).or_else(|| position.legal_moves().next());
        self.player.halt(Instant::now());
        match guess {
            Some(mv) => self.send_move(SeatMove::new(mv, Duration::ZERO)),
            None => self.reply(&Reply::Resign, None),
        }
        SeatEvent::Problem(tr!("csa-moved-unasked"))
    }

    fn recover(&mut self, game: &GameState, outcome: &Outcome) -> SeatEvent {
        self.restarts += 1;
        if self.restarts > MOST_RESTARTS {
            self.is_recovering = true;
            return if self.turn.is_some() {
                self.move_unasked(game)
            } else {
                SeatEvent::Problem(outcome.explanation.clone())
            };
        }
        self.is_recovering = true;
        self.player.restart();
        SeatEvent::Problem(tr!("csa-restarting", count = self.restarts))
    }

    /// What the loop must be told of something that our player has done, if anything.
    fn hear(&mut self, event: SeatEvent, game: &GameState) -> Option<SeatEvent> {
        match event {
            SeatEvent::Ready => {
                if std::mem::take(&mut self.is_recovering) {
                    self.ask(game, Instant::now());
                }
            }
            SeatEvent::Ended(outcome)
                if matches!(outcome.reason, Reason::EngineFailure | Reason::IllegalMove) =>
            {
                return Some(self.recover(game, &outcome));
            }
            SeatEvent::Problem(_) => return Some(event),
            _ if self.turn.is_none() => {}
            SeatEvent::StartClock => self.ask(game, Instant::now()),
            SeatEvent::Moved(played) => self.send_move(played),
            SeatEvent::Ended(outcome) if outcome.reason == Reason::Resign => self.reply(&Reply::Resign, None),
            SeatEvent::Ended(_) => self.reply(&Reply::Declare, None),
            SeatEvent::OutOfTime { .. } => return Some(self.move_unasked(game)),
        }
        None
    }

    fn poll_alarm(&mut self, game: &GameState, cx: &mut Context<'_>) -> Poll<SeatEvent> {
        while let Some(Turn { alarm: Some(alarm), last_moment, .. }) = &mut self.turn {
            ready!(alarm.as_mut().poll(cx));
            let Some(moment) = last_moment.take() else { return Poll::Ready(self.move_unasked(game)) };
            alarm.as_mut().reset(moment.into());
            self.player.hurry(Instant::now());
            // The engine is written to when it is next polled.
            cx.waker().wake_by_ref();
        }
        Poll::Pending
    }
}

impl Seat for LocalSeat<'_> {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn is_human(&self) -> bool {
        self.player.is_human()
    }

    fn forfeit(&self, color: Color, game: &GameState) -> Option<Outcome> {
        let end = GameEnd { cause: Some(Cause::Resignation), winner: Some(!color) };
        let explanation =
            tr!("outcome-win", cause = tr!("csa-end-left"), side = game.history.side(!color).name());
        Some(Outcome { explanation, ..end.outcome(&game.history) })
    }

    /// The server's clock is running already, whatever our player does first.
    fn think(&mut self, game: &GameState, now: Instant) {
        if !lock(&self.table).earlier.is_empty() {
            return;
        }
        // A mate ends nothing on a server.
        if game.history.position().is_mated() {
            return self.reply(&Reply::Resign, None);
        }
        let margin = self.margin();
        let allowance = game.clocks.allowance(game.turn()).filter(|_| !self.is_human());
        let before_flag = |share: u32| {
            allowance.map(|all| now + all.saturating_sub(margin * share / 4).max(all / (share + 1)))
        };
        let alarm = before_flag(3).map(|moment| Box::pin(sleep_until(moment.into())));
        self.turn = Some(Turn { began: now, alarm, last_moment: before_flag(2) });
        if std::mem::take(&mut self.restarts) > MOST_RESTARTS {
            self.player.restart();
        }
        if let Some(event) = self.player.take_turn(game) {
            self.hear(event, game);
        }
    }

    fn act(&mut self, action: HumanAction, game: &GameState, _: Instant) -> Option<SeatEvent> {
        match action {
            _ if self.turn.is_none() => {}
            HumanAction::Move(mv) => match game.history.position().checked(mv) {
                Ok(_) => self.send_move(SeatMove::new(mv, Duration::ZERO)),
                Err(foul) => return Some(SeatEvent::Problem(tr!("refused-illegal", text = mv, foul = foul))),
            },
            HumanAction::Resign => self.reply(&Reply::Resign, None),
            HumanAction::Declare => self.reply(&Reply::Declare, None),
        }
        None
    }

    fn hurry(&mut self, now: Instant) {
        self.player.hurry(now);
    }

    fn moved(&mut self, game: &GameState) {
        if !self.is_recovering {
            self.player.spare(self.margin());
            self.player.moved(game);
        }
    }

    fn game_over(&mut self, color: Color, game: &GameState, outcome: &Outcome) {
        self.player.game_over(color, game, outcome);
    }

    fn poll(&mut self, color: Color, game: &GameState, cx: &mut Context<'_>) -> Poll<SeatEvent> {
        let mut told = Poll::Pending;
        while told.is_pending()
            && let Poll::Ready(event) = self.player.poll(color, game, cx)
        {
            told = self.hear(event, game).map_or(Poll::Pending, Poll::Ready);
        }
        if told.is_pending() {
            told = self.poll_alarm(game, cx);
        }
        lock(&self.table).connection.flush(cx);
        told
    }
}
