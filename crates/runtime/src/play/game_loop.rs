//! One game, from the engines' start to `gameover`.

use std::future::poll_fn;
use std::ops::ControlFlow::{self, Break, Continue};
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use komadai_core::book::{self, BookError};
use komadai_core::builtin;
use komadai_core::game::{Clocks, Limits, Outcome, Rules};
use komadai_core::record::{Evaluation, Headers, Source};
use komadai_core::shogi::{ByColor, Color, Declaration, History, ImpasseRule, Move};
use komadai_core::tr;
use komadai_core::usi::{Answer, Extension, Go};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::task::{JoinHandle, spawn_blocking};
use tokio::time::{Sleep, sleep};

use super::event::timestamp;
use super::{GameCommand, GameEvent, GameListener, Supervision};
use crate::engine::{Engine, EngineEvent, Stalls, Watchdog};

pub enum Player {
    Human { name: String },
    Engine(Box<Engine>),
}

/// A game in progress. The players outlive it, and can sit down to another.
pub struct GameLoop<'a, L> {
    players: &'a mut ByColor<Player>,
    listener: &'a mut L,
    /// The game is aborted when its last sender is dropped.
    commands: &'a mut UnboundedReceiver<GameCommand>,
    rules: Rules,
    history: History,
    clocks: Clocks,
    /// The time of each move played at this table.
    times: Vec<Duration>,
    ponders: ByColor<bool>,
    stage: Stage,
    /// A human has resigned, and waits for the turn on which to do so.
    resigning: bool,
    /// The engine on move has been told to move at once.
    hurried: bool,
    /// Rings when the human on move has run out of time. An engine's session keeps its own time.
    flag: Option<Pin<Box<Sleep>>>,
    /// The look into the book of the engine on move.
    lookup: Option<JoinHandle<Result<Option<Move>, BookError>>>,
    supervision: Option<Supervision>,
    /// None until the play begins.
    stalls: Option<Stalls>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// An eager human's first move is kept until the engines are ready.
    Starting {
        first: Option<Move>,
        paused: bool,
    },
    Playing,
    Paused,
}

enum Input {
    Engine(Color, EngineEvent),
    Command(GameCommand),
    /// The flag's timer has rung, or a stall has ended.
    Clock,
    Book(Result<Option<Move>, BookError>),
}

type Flow = ControlFlow<Outcome>;

impl Player {
    pub fn engine(&mut self) -> Option<&mut Engine> {
        match self {
            Self::Human { .. } => None,
            Self::Engine(engine) => Some(engine),
        }
    }

    fn is_human(&self) -> bool {
        matches!(self, Self::Human { .. })
    }

    fn name(&self) -> String {
        match self {
            Self::Human { name } => name.clone(),
            Self::Engine(engine) => engine.handle().name(),
        }
    }
}

impl<'a, L: GameListener> GameLoop<'a, L> {
    pub fn new(
        players: &'a mut ByColor<Player>,
        start: History,
        limits: ByColor<Limits>,
        rules: Rules,
        commands: &'a mut UnboundedReceiver<GameCommand>,
        listener: &'a mut L,
    ) -> Self {
        Self {
            ponders: ByColor::from_fn(|color| players[color].engine().is_some_and(|engine| engine.ponders())),
            players,
            listener,
            commands,
            rules,
            history: start,
            clocks: Clocks::new(limits),
            times: Vec::new(),
            stage: Stage::Starting { first: None, paused: false },
            resigning: false,
            hurried: false,
            flag: None,
            lookup: None,
            supervision: None,
            stalls: None,
        }
    }

    pub fn supervised(self, supervision: Supervision) -> Self {
        Self { supervision: Some(supervision), ..self }
    }

    /// Plays the game to its end.
    pub async fn play(mut self) -> Outcome {
        let shared = self.supervision.as_ref().map(|supervision| supervision.watchdog.clone());
        let watchdog = shared.unwrap_or_else(Watchdog::start);
        self.stalls = Some(Stalls::new(watchdog.clone()));
        for color in Color::ALL {
            if let Some(engine) = self.players[color].engine() {
                engine.excuse_stalls(watchdog.clone());
            }
        }
        let outcome = match self.prepare().await {
            Break(outcome) => outcome,
            Continue(()) => {
                let outcome = self.run(&watchdog).await;
                for color in Color::ALL {
                    if let Some(engine) = self.players[color].engine() {
                        engine.session.game_over(color, outcome.winner, Instant::now());
                    }
                }
                outcome
            }
        };
        let now = self.now();
        self.clocks.pause(now);
        self.listener.clocks(&self.clocks);
        self.listener.event(GameEvent::Ended(outcome.clone()));
        outcome
    }

    /// Waits until both engines are ready. No clock runs before that.
    async fn prepare(&mut self) -> Flow {
        let mut ready = ByColor::from_fn(|color| self.players[color].is_human());
        for color in Color::ALL {
            if let Some(engine) = self.players[color].engine() {
                engine.session.new_game(Instant::now());
            }
        }
        while !(ready.black && ready.white) {
            match poll_fn(|cx| self.poll_input(cx)).await {
                Input::Engine(color, EngineEvent::Ready) => ready[color] = true,
                Input::Engine(_, EngineEvent::Failed(failure)) => {
                    return Break(Outcome::failed_start(failure.to_string()));
                }
                Input::Command(command) => self.obey(command)?,
                Input::Engine(..) | Input::Clock | Input::Book(_) => {}
            }
        }
        Continue(())
    }

    async fn run(&mut self, watchdog: &Watchdog) -> Outcome {
        let mut flow = self.begin();
        loop {
            if let Break(outcome) = flow {
                return outcome;
            }
            let input = tokio::select! {
                biased;
                input = poll_fn(|cx| self.poll_input(cx)) => input,
                () = watchdog.next_stall() => Input::Clock,
            };
            flow = match input {
                Input::Engine(color, event) => self.hear(color, event),
                Input::Command(command) => self.obey(command),
                Input::Clock => self.watch_flag(),
                Input::Book(found) => self.follow_book(found),
            };
        }
    }

    fn poll_input(&mut self, cx: &mut Context<'_>) -> Poll<Input> {
        if let Poll::Ready(command) = self.commands.poll_recv(cx) {
            return Poll::Ready(Input::Command(command.unwrap_or(GameCommand::Abort)));
        }
        if let Some(lookup) = &mut self.lookup
            && let Poll::Ready(found) = Pin::new(lookup).poll(cx)
        {
            self.lookup = None;
            return Poll::Ready(Input::Book(found.unwrap_or(Ok(None))));
        }
        // The side to move comes first: its `go` is the urgent line.
        for color in [self.turn(), !self.turn()] {
            if let Some(Poll::Ready(event)) = self.players[color].engine().map(|engine| engine.poll_next(cx))
            {
                return Poll::Ready(Input::Engine(color, event));
            }
        }
        self.flag.as_mut().map_or(Poll::Pending, |flag| flag.as_mut().poll(cx).map(|()| Input::Clock))
    }

    /// The present, once any stall before it has been taken off the running clock.
    fn now(&mut self) -> Instant {
        let now = Instant::now();
        if let Some(stall) = self.stalls.as_mut().and_then(|stalls| stalls.take(now)) {
            self.clocks.postpone(stall, now);
            self.listener.clocks(&self.clocks);
        }
        now
    }

    /// Ends the game if the human on move has no time left, and otherwise sets the timer for when that is so.
    fn watch_flag(&mut self) -> Flow {
        let turn = self.turn();
        let now = self.now();
        let is_timed = self.players[turn].is_human() && self.clocks.running() == Some(turn);
        let allowance = self.clocks.allowance(turn).filter(|_| is_timed);
        let left = allowance.map(|all| all.saturating_sub(self.clocks.this_move(turn, now)));
        if left == Some(Duration::ZERO) {
            return Break(Outcome::timeout(self.history.side(turn)));
        }
        self.flag = left.map(|left| Box::pin(sleep(left)));
        Continue(())
    }

    fn turn(&self) -> Color {
        self.history.position().turn()
    }

    fn headers(&self) -> Headers {
        let mut headers = Headers::default();
        headers.set(Headers::STARTED, timestamp());
        let sides = |color| self.history.side(color).header();
        let limits = self.clocks.limits().map(|limits| limits.header());
        for color in Color::ALL {
            headers.set(sides(color), self.players[color].name());
        }
        for color in Color::ALL {
            let side = if limits.black == limits.white { "" } else { sides(color) };
            if let Some(limit) = &limits[color] {
                headers.set(&format!("{side}{}", Headers::TIME_CONTROL), limit);
            }
        }
        headers
    }

    fn begin(&mut self) -> Flow {
        let stage = std::mem::replace(&mut self.stage, Stage::Playing);
        self.listener.event(GameEvent::Started { headers: self.headers() });
        self.rules.verdict(&self.history).map_or(Continue(()), Break)?;
        self.start_turn()?;
        let Stage::Starting { first, paused } = stage else { return Continue(()) };
        first
            .map(GameCommand::Move)
            .into_iter()
            .chain(paused.then_some(GameCommand::Pause))
            .try_for_each(|command| self.obey(command))
    }

    /// For an engine that cannot be asked `go declarewin`, the rule is applied here. No clock runs while a
    /// book is read.
    fn start_turn(&mut self) -> Flow {
        let position = *self.history.position();
        let Some(engine) = self.players[position.turn()].engine() else { return self.think() };
        let extensions = engine.session.extensions();
        if !extensions.has(Extension::DeclareWin)
            && self.history.declaration(self.rules.impasse) == Declaration::Wins
        {
            return Break(self.rules.declaration(&self.history));
        }
        let book = engine.launch().book.clone();
        let borrows = engine.launch().own_book && !extensions.has(Extension::Book);
        if book.is_none() && !borrows {
            return self.think();
        }
        self.flag = None;
        self.listener.clocks(&self.clocks);
        self.lookup = Some(spawn_blocking(move || {
            let moves = book.map(|book| book.moves(&position)).transpose()?;
            let random = &mut fastrand::Rng::new();
            let chosen = moves.and_then(|moves| book::choose(&moves, position.turn(), random));
            Ok(chosen.or_else(|| builtin::book_move(&position, random).filter(|_| borrows)))
        }));
        Continue(())
    }

    fn follow_book(&mut self, found: Result<Option<Move>, BookError>) -> Flow {
        match found {
            Ok(Some(mv)) => {
                let turn = self.turn();
                if let Some(engine) = self.players[turn].engine() {
                    engine.session.cancel(Instant::now());
                }
                return self.make_move(mv, Duration::ZERO, None, None);
            }
            Ok(None) => {}
            Err(error) => self.refuse(error.to_string())?,
        }
        self.think()
    }

    fn think(&mut self) -> Flow {
        let turn = self.turn();
        let now = self.now();
        self.flag = None;
        self.hurried = false;
        self.clocks.start(turn, now);
        let go = self.go(turn);
        match self.players[turn].engine() {
            Some(engine) => {
                let declare = matches!(self.rules.impasse, ImpasseRule::Points27 | ImpasseRule::Points24);
                engine.session.search(
                    &self.history,
                    &Go { declare, book: engine.launch().own_book, ..go },
                    now,
                );
            }
            None if self.resigning => return Break(Outcome::resignation(self.history.side(turn))),
            None => self.watch_flag()?,
        }
        self.listener.clocks(&self.clocks);
        Continue(())
    }

    fn go(&self, color: Color) -> Go {
        let Some(supervision) = &self.supervision else { return self.clocks.go(color, self.rules.grace) };
        let overtime = supervision.overtime[color];
        Go { longest_wait: Some(overtime.longest_wait()), ..self.clocks.go(color, overtime.grace()) }
    }

    fn timeout(&mut self, color: Color, answered: bool) -> Outcome {
        let now = self.now();
        let Some(supervision) = &self.supervision else { return Outcome::timeout(self.history.side(color)) };
        match self.go(color).expires_after(color) {
            Some(limit) => supervision.timeout(
                self.history.side(color),
                self.clocks.this_move(color, now).saturating_sub(limit),
                answered,
            ),
            None => supervision.endless_search(self.history.side(color)),
        }
    }

    fn hear(&mut self, color: Color, event: EngineEvent) -> Flow {
        let (answer, elapsed) = match event {
            EngineEvent::Finished { answer, elapsed } => (answer, elapsed),
            EngineEvent::OutOfTime => return Break(self.timeout(color, false)),
            EngineEvent::Failed(failure) => {
                if let Some(supervision) = self.supervision.as_ref().filter(|_| failure.unresponsive) {
                    let is_timed = self.go(color).expires_after(color).is_some();
                    supervision.silence(self.history.side(color), is_timed).map_or(Continue(()), Break)?;
                }
                return Break(Outcome::engine_failure(
                    self.history.side(color),
                    self.history.side_to_move(),
                    failure.explanation.clone(),
                    &failure.last_output,
                ));
            }
            _ => return Continue(()),
        };
        let limit = self.go(color).expires_after(color);
        Break(match answer {
            Answer::Illegal(written) => Outcome::illegal_move(&self.history, &written),
            _ if limit.is_some_and(|limit| elapsed > limit) => self.timeout(color, true),
            Answer::Move { mv, ponder } => {
                let evaluation = self.players[color].engine().and_then(|engine| {
                    self.listener.searched(elapsed, engine.session.effort());
                    evaluation(engine, mv)
                });
                return self.make_move(mv, elapsed, ponder, evaluation);
            }
            // Stopped before it has found any move, gpsusi resigns. So that is asked again, unhurried.
            Answer::Resign if self.hurried => return self.think(),
            Answer::Resign => Outcome::resignation(self.history.side(color)),
            Answer::Win => self.rules.declaration(&self.history),
            Answer::Mate(_) | Answer::NoMate | Answer::MateUnknown | Answer::MateUnsupported => {
                Outcome::illegal_move(&self.history, "checkmate")
            }
        })
    }

    fn make_move(
        &mut self,
        mv: Move,
        time: Duration,
        guess: Option<Move>,
        evaluation: Option<Evaluation>,
    ) -> Flow {
        let mover = self.turn();
        if let Err(foul) = self.history.play(mv) {
            return self.refuse(tr!("refused-illegal", text = mv, foul = foul));
        }
        self.clocks.charge(mover, time);
        self.times.push(time);
        let score = evaluation.as_ref().map(|evaluation| evaluation.score);
        self.listener.event(GameEvent::Moved { mv, time, evaluation });
        let verdict = self.rules.verdict(&self.history);
        let verdict =
            verdict.or_else(|| self.supervision.as_mut()?.adjudicator.verdict(&self.history, score));
        verdict.map_or(Continue(()), Break)?;
        self.start_turn()?;
        let guess =
            guess.filter(|&guess| self.ponders[mover] && !self.history.position().after(guess).is_mated());
        if let Some(go) = guess.map(|_| Go { ponder: guess, ..self.go(mover) })
            && let Some(engine) = self.players[mover].engine()
        {
            engine.session.search(&self.history, &go, Instant::now());
        }
        Continue(())
    }

    fn obey(&mut self, command: GameCommand) -> Flow {
        let turn = self.turn();
        let now = self.now();
        let humans_turn = self.players[turn].is_human();
        match (command, &mut self.stage) {
            (GameCommand::Abort, _) | (GameCommand::Resign, Stage::Starting { .. }) => {
                Break(Outcome::interruption())
            }
            (GameCommand::Move(mv), Stage::Starting { first: first @ None, .. }) if humans_turn => {
                *first = Some(mv);
                Continue(())
            }
            (GameCommand::Pause | GameCommand::Resume, Stage::Starting { paused, .. }) => {
                *paused = command == GameCommand::Pause;
                Continue(())
            }
            (_, Stage::Starting { .. }) => self.refuse(tr!("refused-starting")),
            (GameCommand::Pause, Stage::Playing) => {
                self.stage = Stage::Paused;
                self.halt(now);
                self.listener.event(GameEvent::Paused);
                Continue(())
            }
            (GameCommand::Resume, Stage::Paused) => self.resume(),
            (GameCommand::Pause | GameCommand::Resume, _) => Continue(()),
            (GameCommand::TakeBack, _) => self.take_back(now),
            (GameCommand::Resign, _) if humans_turn => Break(Outcome::resignation(self.history.side(turn))),
            (GameCommand::Resign, stage) if self.players[!turn].is_human() => {
                self.resigning = true;
                if *stage == Stage::Paused {
                    self.resume()?;
                }
                self.obey(GameCommand::MoveNow)
            }
            (GameCommand::Resign, _) => self.refuse(tr!("refused-no-human")),
            (_, Stage::Paused) => self.refuse(tr!("refused-paused")),
            (GameCommand::MoveNow, _) => {
                self.hurried = true;
                if let Some(engine) = self.players[turn].engine() {
                    engine.session.stop(now);
                }
                Continue(())
            }
            _ if !humans_turn => self.refuse(tr!("refused-not-your-turn")),
            _ if self.clocks.allowance(turn).is_some_and(|all| self.clocks.this_move(turn, now) > all) => {
                Break(Outcome::timeout(self.history.side(turn)))
            }
            (GameCommand::Move(mv), _) => self.make_move(mv, self.clocks.this_move(turn, now), None, None),
            (GameCommand::Declare, _) => Break(self.rules.declaration(&self.history)),
        }
    }

    fn refuse(&mut self, reason: String) -> Flow {
        self.listener.event(GameEvent::Refused(reason));
        Continue(())
    }

    /// Stops all thinking and the clock. An engine must begin its search again, so it gets its time back.
    fn halt(&mut self, now: Instant) {
        for color in Color::ALL {
            if let Some(engine) = self.players[color].engine() {
                engine.session.cancel(now);
            }
        }
        self.flag = None;
        self.lookup = None;
        if self.players[self.turn()].is_human() {
            self.clocks.pause(now)
        } else {
            self.clocks.refund()
        }
        self.listener.clocks(&self.clocks);
    }

    fn resume(&mut self) -> Flow {
        self.stage = Stage::Playing;
        self.listener.event(GameEvent::Resumed);
        self.start_turn()
    }

    fn take_back(&mut self, now: Instant) -> Flow {
        let turn = self.turn();
        let plies = if self.players[turn].is_human() && !self.players[!turn].is_human() { 2 } else { 1 };
        let Some(kept) = self.times.len().checked_sub(plies) else {
            return self.refuse(tr!("refused-no-moves"));
        };
        self.halt(now);
        self.resigning = false;
        self.times.truncate(kept);
        self.history.truncate(self.history.moves().len() - plies);
        self.clocks = Clocks::new(*self.clocks.limits());
        let mut mover = if kept % 2 == 0 { self.turn() } else { !self.turn() };
        for &time in &self.times {
            self.clocks.charge(mover, time);
            mover = !mover;
        }
        self.listener.clocks(&self.clocks);
        self.listener.event(GameEvent::TookBack { plies });
        if self.stage == Stage::Paused { Continue(()) } else { self.start_turn() }
    }
}

/// What the engine thought of the move that it has just played.
fn evaluation(engine: &Engine, played: Move) -> Option<Evaluation> {
    let mut line = engine.session.line_for(played)?;
    let explained = if line.moves.first() == Some(&played) { 1 } else { line.moves.len() };
    line.moves.drain(..explained);
    let depth = line.depth;
    let nodes = line.nodes;
    Some(Evaluation { depth, nodes, line: line.moves, ..Evaluation::new(Source::Player, line.score?) })
}
