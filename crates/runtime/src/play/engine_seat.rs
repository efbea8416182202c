//! The seat of an engine: its book, its searches and its pondering.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::{Duration, Instant};

use komadai_books::BookError;
use komadai_core::builtin;
use komadai_core::game::Outcome;
use komadai_core::record::{Evaluation, Source};
use komadai_core::shogi::{Color, Declaration, History, ImpasseRule, Move};
use komadai_core::usi::{Answer, Extension, Extra, Go, Times};
use tokio::task::{JoinHandle, spawn_blocking};

use super::{GameState, Seat, SeatEvent, SeatMove};
use crate::engine::{Engine, EngineEvent, EngineFailure, Watchdog};

const SHORTEST_THOUGHT: Duration = Duration::from_millis(100);

/// The engine outlives it, and can sit down to another game.
pub struct EngineSeat<'a> {
    engine: &'a mut Engine,
    ponders: bool,
    lookup: Option<Lookup>,
    /// It has been told to move at once.
    is_hurried: bool,
    /// The reply that it expects to the move that it has just answered.
    guess: Option<Move>,
    spared: Duration,
}

/// A look into the engine's book.
enum Lookup {
    Reading(JoinHandle<Result<Option<Move>, BookError>>),
    /// The user has been told, and the search is still to begin.
    Failed,
}

impl<'a> EngineSeat<'a> {
    pub fn boxed(engine: &'a mut Engine) -> Box<dyn Seat + 'a> {
        Box::new(Self {
            ponders: engine.ponders(),
            engine,
            lookup: None,
            is_hurried: false,
            guess: None,
            spared: Duration::ZERO,
        })
    }

    /// The time that is spared comes off the byoyomi first, since engines use all of that.
    fn with_time_spared(&self, mut go: Go, color: Color) -> Go {
        let Some(Times { main, extra }) = go.times.as_mut().filter(|_| !self.spared.is_zero()) else {
            return go;
        };
        let mut owed = self.spared;
        let mut take = |time: &mut Duration, kept: Duration| {
            let taken = owed.min(time.saturating_sub(kept));
            *time -= taken;
            owed -= taken;
        };
        if let Extra::Byoyomi(byoyomi) = extra {
            take(byoyomi, SHORTEST_THOUGHT);
        }
        take(&mut main[color], Duration::ZERO);
        if let Extra::Increment(increments) = extra {
            take(&mut increments[color], SHORTEST_THOUGHT);
        }
        go
    }

    fn poll_book(&mut self, cx: &mut Context<'_>) -> Poll<SeatEvent> {
        let found = match &mut self.lookup {
            None => return Poll::Pending,
            Some(Lookup::Reading(reading)) => ready!(Pin::new(reading).poll(cx)).unwrap_or(Ok(None)),
            Some(Lookup::Failed) => Ok(None),
        };
        self.lookup = None;
        Poll::Ready(match found {
            Ok(Some(mv)) => {
                self.engine.session.cancel(Instant::now());
                SeatEvent::Moved(SeatMove::new(mv, Duration::ZERO))
            }
            Ok(None) => SeatEvent::StartClock,
            Err(error) => {
                self.lookup = Some(Lookup::Failed);
                SeatEvent::Problem(error.to_string())
            }
        })
    }

    fn answered(&mut self, answer: Answer, elapsed: Duration, color: Color, game: &GameState) -> SeatEvent {
        let is_late = game.time_limit(color).is_some_and(|limit| elapsed > limit);
        match answer {
            Answer::Illegal(written) => SeatEvent::Ended(Outcome::illegal_move(&game.history, &written)),
            _ if is_late => SeatEvent::OutOfTime { has_answered: true },
            Answer::Move { mv, ponder } => {
                self.guess = ponder;
                let search = Some(self.engine.session.stats());
                let played = SeatMove { mv, time: elapsed, search, evaluation: self.evaluation(mv) };
                // It needs no clocks for that, so it need not wait until a server has timed the move.
                if self.ponders_early()
                    && let Ok(history) = game.history.clone().followed_by([mv])
                {
                    self.ponder(
                        &history,
                        Go { clocks_at_hit: true, ..self.with_time_spared(game.go(color), color) },
                    );
                }
                SeatEvent::Moved(played)
            }
            // Stopped before it has found any move, gpsusi resigns. So that is asked again, unhurried.
            Answer::Resign if self.is_hurried => SeatEvent::StartClock,
            Answer::Resign => SeatEvent::Ended(Outcome::resignation(game.history.side(color))),
            Answer::Win => SeatEvent::Ended(game.rules.declaration(&game.history)),
            Answer::Mate(_) | Answer::NoMate | Answer::MateUnknown | Answer::MateUnsupported => {
                SeatEvent::Ended(Outcome::illegal_move(&game.history, "checkmate"))
            }
        }
    }

    fn ponders_early(&self) -> bool {
        let launch = self.engine.launch();
        launch.early_ponder
            && self.engine.handle().identity().is_some_and(|known| launch.ponders_early(&known))
    }

    /// Has it think on the reply that it expects after `history`.
    fn ponder(&mut self, history: &History, go: Go) {
        if let Some(guess) = self.guess.take()
            && self.ponders
            && !history.position().after(guess).is_mated()
        {
            self.engine.session.search(history, &Go { ponder: Some(guess), ..go }, Instant::now());
        }
    }

    /// What the engine thought of the move that it has just played.
    fn evaluation(&self, played: Move) -> Option<Evaluation> {
        let mut line = self.engine.session.line_for(played)?;
        let explained = if line.moves.first() == Some(&played) { 1 } else { line.moves.len() };
        line.moves.drain(..explained);
        Some(Evaluation {
            depth: line.depth,
            nodes: line.nodes,
            line: line.moves,
            ..Evaluation::new(Source::Player, line.score?)
        })
    }
}

fn outcome_of_failure(failure: &EngineFailure, color: Color, game: &GameState) -> Outcome {
    if !game.has_begun {
        return Outcome::failed_start(failure.to_string());
    }
    let side = game.history.side(color);
    if failure.unresponsive
        && let Some(supervision) = &game.supervision
        && let Some(outcome) = supervision.silence(side, game.time_limit(color).is_some())
    {
        return outcome;
    }
    Outcome::engine_failure(
        side,
        game.history.side_to_move(),
        failure.explanation.clone(),
        &failure.last_output,
    )
}

impl Seat for EngineSeat<'_> {
    fn name(&self) -> String {
        self.engine.handle().name()
    }

    fn prepare(&mut self, watchdog: &Arc<Watchdog>) -> Option<SeatEvent> {
        self.engine.excuse_stalls(watchdog.clone());
        self.engine.session.new_game(Instant::now());
        None
    }

    /// For an engine that cannot be asked `go declarewin`, the rule is applied here.
    fn take_turn(&mut self, game: &GameState) -> Option<SeatEvent> {
        self.guess = None;
        let extensions = self.engine.session.extensions();
        if !extensions.has(Extension::DeclareWin)
            && game.history.declaration(game.rules.impasse) == Declaration::Wins
        {
            return Some(SeatEvent::Ended(game.rules.declaration(&game.history)));
        }
        let book = self.engine.launch().book.clone();
        let borrows_builtin_book = self.engine.launch().own_book && !extensions.has(Extension::Book);
        if book.is_none() && !borrows_builtin_book {
            return Some(SeatEvent::StartClock);
        }
        let position = *game.history.position();
        self.lookup = Some(Lookup::Reading(spawn_blocking(move || {
            let random = &mut fastrand::Rng::new();
            let chosen = book.map(|book| book.choose(&position, random)).transpose()?.flatten();
            if chosen.is_none() && borrows_builtin_book {
                return Ok(builtin::book_move(&position, random));
            }
            Ok(chosen)
        })));
        None
    }

    fn spare(&mut self, time: Duration) {
        self.spared = time;
    }

    fn restart(&mut self) {
        self.engine.restart();
        self.engine.session.new_game(Instant::now());
        self.guess = None;
        self.lookup = None;
    }

    fn best_so_far(&self, game: &GameState) -> Option<Move> {
        let thinking = self.engine.session.thinking();
        thinking
            .lines
            .first()?
            .moves
            .first()
            .copied()
            .filter(|_| thinking.position == *game.history.position())
    }

    fn think(&mut self, game: &GameState, now: Instant) {
        self.is_hurried = false;
        let declare = matches!(game.rules.impasse, ImpasseRule::Points27 | ImpasseRule::Points24);
        let go = Go { declare, book: self.engine.launch().own_book, ..game.go(game.turn()) };
        self.engine.session.search(&game.history, &self.with_time_spared(go, game.turn()), now);
    }

    fn hurry(&mut self, now: Instant) {
        self.is_hurried = true;
        self.engine.session.stop(now);
    }

    fn moved(&mut self, game: &GameState) {
        if self.ponders {
            self.ponder(&game.history, self.with_time_spared(game.go(!game.turn()), !game.turn()));
        }
    }

    fn halt(&mut self, now: Instant) {
        self.engine.session.cancel(now);
        self.lookup = None;
    }

    fn game_over(&mut self, color: Color, _: &GameState, outcome: &Outcome) {
        self.engine.session.game_over(color, outcome.winner, Instant::now());
    }

    fn poll(&mut self, color: Color, game: &GameState, cx: &mut Context<'_>) -> Poll<SeatEvent> {
        if let Poll::Ready(event) = self.poll_book(cx) {
            return Poll::Ready(event);
        }
        loop {
            return Poll::Ready(match ready!(self.engine.poll_next(cx)) {
                // Its failure follows, and no game is lost by it.
                EngineEvent::Ready if !game.has_begun && self.engine.refuse_if_endless(&game.go(color)) => {
                    continue;
                }
                EngineEvent::Ready => SeatEvent::Ready,
                EngineEvent::Failed(failure) => SeatEvent::Ended(outcome_of_failure(&failure, color, game)),
                _ if !game.has_begun => continue,
                EngineEvent::Finished { answer, elapsed } => self.answered(answer, elapsed, color, game),
                EngineEvent::OutOfTime => SeatEvent::OutOfTime { has_answered: false },
                _ => continue,
            });
        }
    }
}
