//! An engine that follows the position on a board.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use super::best::BestResults;
use super::findings::{Fingerprint, Past, Recorder};
use super::task::Promise;
use super::{Event, Link, Service, Task};
use crate::config::{Launch, Warning};
use crate::engine::{Engine, EngineEvent, EngineFailure, EngineHandle, EngineState, lock};
use crate::game::{Clocks, Limits};
use crate::record::NodeId;
use crate::shogi::{ByColor, History, Move, Position};
use crate::usi::{Answer, Go, NoReply, Reply, Thinking, Ticket, Typed};

/// A position to analyse, and how.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Query {
    pub history: History,
    /// Where the position is in the asker's record. It is only handed back.
    pub node: NodeId,
    /// With none, the search goes on until it is stopped.
    pub limits: Limits,
    /// The engine is told to stop this long after it has begun. Unlike a limit, this does not make it play: it
    /// neither saves time nor answers from its book.
    pub stop_after: Option<Duration>,
    pub multipv: Option<u32>,
    /// The moves to choose among; if there are none, all.
    pub searchmoves: Vec<Move>,
    pub ignoremoves: Vec<Move>,
    /// A mate search, within `limits.movetime`.
    pub mate: bool,
    /// Whether the result goes among the [`Findings`](super::Findings).
    pub is_kept: bool,
}

/// Dropping it ends the engine.
pub struct Analyser {
    engine: EngineHandle,
    orders: UnboundedSender<Order>,
    results: Arc<Mutex<BestResults>>,
    fingerprint: Arc<Mutex<Option<Fingerprint>>>,
}

/// One search by an engine that is started for it. Dropping it ends the engine.
pub struct Search {
    analyser: Analyser,
    pub result: Task<SearchResult>,
}

type SearchResult = Result<Found, Arc<EngineFailure>>;

/// How a search ended.
#[derive(Clone, Debug)]
pub struct Found {
    pub answer: Answer,
    pub best: Arc<Thinking>,
}

enum Order {
    Ask(Box<History>, String, Promise<Reply>),
    Follow(Arc<Query>),
    Stop,
    Conclude,
    Restart,
}

struct Analysis {
    engine: Engine,
    link: Link,
    results: Arc<Mutex<BestResults>>,
    /// What was last asked for, even if it has been answered.
    query: Option<Arc<Query>>,
    is_searching: bool,
    /// When the search is to be stopped.
    deadline: Option<Instant>,
    /// The best result for its position from before this search.
    earlier: Option<Arc<Thinking>>,
    /// The position last searched, and what came before it.
    past: Option<(Position, Past)>,
    recorder: Option<Recorder>,
    /// Each warning is given once.
    warned: Vec<Warning>,
    asked: Vec<(Ticket, Promise<Reply>)>,
    /// Whoever waits for the one search that the engine was started for.
    once: Option<Promise<SearchResult>>,
}

impl Query {
    pub fn new(history: History) -> Self {
        Self {
            history,
            node: NodeId::ROOT,
            limits: Limits::default(),
            stop_after: None,
            multipv: None,
            searchmoves: Vec::new(),
            ignoremoves: Vec::new(),
            mate: false,
            is_kept: false,
        }
    }

    /// Whether it leaves out some moves.
    pub fn is_restricted(&self) -> bool {
        !self.searchmoves.is_empty() || !self.ignoremoves.is_empty()
    }

    fn is_partial(&self) -> bool {
        self.mate || self.is_restricted()
    }

    pub fn go(&self) -> Go {
        let position = self.history.position();
        let limited = if self.limits.is_none() {
            Go::default()
        } else {
            Clocks::new(ByColor::from_fn(|_| self.limits)).go(position.turn(), Duration::from_millis(500))
        };
        let legal = |moves: &[Move]| moves.iter().copied().filter(|&mv| position.is_legal(mv)).collect();
        Go {
            searchmoves: legal(&self.searchmoves),
            ignoremoves: legal(&self.ignoremoves),
            mate: self.mate,
            ..limited
        }
    }
}

impl Search {
    pub fn engine(&self) -> &EngineHandle {
        self.analyser.engine()
    }

    /// Has the engine answer now.
    pub fn conclude(&self) {
        self.analyser.conclude();
    }
}

impl Analyser {
    /// Asks `legalmoves` or an analysis command about `history`. A running search goes on afterwards.
    pub fn ask(&self, history: History, command: &str) -> Task<Reply> {
        let (promise, reply) = Task::promised();
        self.order(Order::Ask(history.into(), command.to_owned(), promise.or(Err(NoReply::Unasked))));
        reply
    }

    pub fn engine(&self) -> &EngineHandle {
        &self.engine
    }

    /// Analyses this from now on. A query equal to the last changes nothing.
    pub fn follow(&self, query: Query) {
        self.order(Order::Follow(Arc::new(query)));
    }

    pub fn stop(&self) {
        self.order(Order::Stop);
    }

    /// Has the engine answer now.
    pub fn conclude(&self) {
        self.order(Order::Conclude);
    }

    /// Starts a fresh process with the same options, and goes on with the last query.
    pub fn restart(&self) {
        self.order(Order::Restart);
    }

    /// The running search of `position`, or else the best result for it so far.
    pub fn best(&self, position: &Position) -> Option<Arc<Thinking>> {
        lock(&self.results).get(position)
    }

    /// Whose findings are this engine's. None until its files have been looked at.
    pub fn fingerprint(&self) -> Option<Fingerprint> {
        *lock(&self.fingerprint)
    }

    fn order(&self, order: Order) {
        // After a single search, or once the service is closed, there is no engine to hear it.
        let _ = self.orders.send(order);
    }
}

impl Service {
    /// Starts an engine for analysis. It is idle until it is given a position.
    pub fn analyser(&self, launch: Launch) -> Analyser {
        self.start_analysis(launch, None)
    }

    /// Starts an engine that ends after one search.
    pub fn search_once(&self, launch: Launch, query: Query) -> Search {
        let (promise, result) = Task::promised();
        let analyser = self.start_analysis(launch, Some(promise));
        analyser.follow(query);
        Search { analyser, result }
    }

    fn start_analysis(&self, launch: Launch, once: Option<Promise<SearchResult>>) -> Analyser {
        let settings = launch.analysis_settings();
        let recorder = once.is_none().then(|| Recorder::new(self.findings().clone(), launch.clone()));
        let fingerprint = recorder.as_ref().map(|recorder| recorder.fingerprint.clone()).unwrap_or_default();
        let mut engine = Engine::new(launch, "engine", self.link.context.clone());
        engine.watch();
        engine.configure(settings);
        engine.session.new_game(Instant::now());
        let (orders, receiver) = unbounded_channel();
        let analyser =
            Analyser { engine: engine.handle().clone(), orders, results: Arc::default(), fingerprint };
        let link = self.link.clone();
        let results = analyser.results.clone();
        let analysis = Analysis {
            engine,
            link,
            results,
            query: None,
            is_searching: false,
            deadline: None,
            earlier: None,
            past: None,
            recorder,
            warned: Vec::new(),
            asked: Vec::new(),
            once,
        };
        self.spawn(analysis.run(receiver));
        analyser
    }
}

impl Analysis {
    async fn run(mut self, mut orders: UnboundedReceiver<Order>) {
        let once = self.once.is_some();
        let context = self.link.context.clone();
        let mut closing = std::pin::pin!(context.closing());
        loop {
            let alarm = tokio::time::sleep_until(self.deadline.unwrap_or_else(Instant::now).into());
            tokio::select! {
                biased;
                order = orders.recv() => match order {
                    Some(order) => self.obey(order),
                    None => break,
                },
                () = &mut closing => break,
                () = alarm, if self.deadline.is_some() => self.end_in_time(),
                event = self.engine.next() => {
                    let is_last = once && matches!(event, EngineEvent::Finished { .. } | EngineEvent::Failed(_));
                    self.hear(event);
                    if is_last {
                        break;
                    }
                }
            }
        }
        self.leave(None);
        self.engine.close().await;
    }

    fn obey(&mut self, order: Order) {
        match order {
            Order::Follow(query) if self.query.as_ref() == Some(&query) => {}
            Order::Follow(query) => {
                self.leave(None);
                self.query = Some(query);
                self.search();
            }
            Order::Stop => {
                self.leave(None);
                self.query = None;
            }
            Order::Conclude => self.engine.session.stop(Instant::now()),
            Order::Restart => self.restart(),
            Order::Ask(.., promise) if matches!(self.engine.handle().state(), EngineState::Failed(_)) => {
                drop(promise);
                self.link.changed();
            }
            Order::Ask(history, command, promise) => {
                let is_again = self.is_searching;
                self.leave(None);
                self.asked.push((self.engine.session.query(&history, &command, Instant::now()), promise));
                if is_again {
                    self.search();
                }
            }
        }
    }

    fn hear(&mut self, event: EngineEvent) {
        match event {
            EngineEvent::Thinking(thinking) => {
                let has_lines = |best: Arc<Thinking>| !best.lines.is_empty();
                let had_lines = lock(&self.results).get(&thinking.position).is_some_and(has_lines);
                if self.keep(thinking).is_some_and(has_lines) && !had_lines {
                    (self.link.waker)();
                }
            }
            EngineEvent::Finished { answer, .. } => self.leave(Some(answer)),
            EngineEvent::Replied(ticket, reply) => {
                for (_, asker) in self.asked.extract_if(.., |asked| asked.0 == ticket) {
                    asker.fulfil(reply.clone());
                }
                self.link.changed();
            }
            EngineEvent::Identified(_) => self.check_multipv(),
            EngineEvent::Typed(Typed::Search) => self.leave(None),
            EngineEvent::Typed(typed) => {
                let is_again = self.is_searching || typed == Typed::Option;
                self.leave(None);
                // What was found under other options must not hide what is found under these.
                if typed == Typed::Option {
                    *lock(&self.results) = BestResults::default();
                    if let Some(recorder) = &mut self.recorder {
                        recorder.note_typed_option();
                    }
                }
                if is_again {
                    self.search();
                }
            }
            EngineEvent::Failed(failure) if failure.restartable && self.once.is_none() => self.restart(),
            EngineEvent::Failed(failure) => {
                self.asked.clear();
                self.leave(None);
                match self.once.take() {
                    Some(promise) => {
                        promise.fulfil(Err(failure));
                        self.link.changed();
                    }
                    None => self.link.send(Event::Failed { engine: self.engine.handle().id(), failure }),
                }
            }
            EngineEvent::Ready => self.set_deadline(),
            EngineEvent::OutOfTime => {}
        }
    }

    fn restart(&mut self) {
        self.leave(None);
        self.asked.clear();
        self.engine.restart();
        if let Some(recorder) = &self.recorder {
            recorder.identify();
        }
        self.engine.session.new_game(Instant::now());
        self.begin_search();
    }

    fn search(&mut self) {
        if !matches!(self.engine.handle().state(), EngineState::Failed(_)) {
            self.begin_search();
        }
    }

    fn begin_search(&mut self) {
        let Some(query) = self.query.clone() else { return };
        let position = query.history.position();
        let now = Instant::now();
        {
            let mut results = lock(&self.results);
            results.set_partial(query.is_partial().then(|| Arc::new(Thinking::new(*position))));
            // What a repetition has shaped holds neither for the next game to come by, nor the other way round.
            let past = (*position, Past::of(&query.history));
            for (position, past) in self.past.iter().chain([&past]) {
                results.forget_if(position, |thinking| past.bears_on(thinking));
            }
            self.past = Some(past);
            self.earlier = results.get(position);
        }
        self.warn(Warning::of_position(self.engine.launch(), position));
        self.check_multipv();
        if let Some(lines) = query.multipv {
            self.engine.session.set_multipv(lines, now);
        }
        // Afresh, so that the first lines do not wait their turn behind the last search's.
        self.engine.watch();
        self.engine.session.search(&query.history, &query.go(), now);
        self.is_searching = true;
        self.set_deadline();
    }

    fn set_deadline(&mut self) {
        let time = self.query.as_ref().and_then(|query| query.stop_after).filter(|_| self.is_searching);
        self.deadline = time.map(|time| Instant::now() + time);
    }

    /// The time that an engine takes to start, or to leave its last search, does not count.
    fn end_in_time(&mut self) {
        if self.engine.session.has_begun() {
            self.deadline = None;
            self.engine.session.stop(Instant::now());
        } else {
            self.set_deadline();
        }
    }

    fn check_multipv(&mut self) {
        let handle = self.engine.handle();
        let wants_several = self.query.as_ref().is_some_and(|query| query.multipv > Some(1));
        if wants_several && handle.identity().is_some_and(|identity| identity.multipv().is_none()) {
            self.warn(Some(Warning::NoMultiPv { engine: handle.name() }));
        }
    }

    fn warn(&mut self, warning: Option<Warning>) {
        if let Some(warning) = warning.filter(|warning| !self.warned.contains(warning)) {
            self.warned.push(warning.clone());
            self.engine.warn(warning);
        }
    }

    /// Files what the engine has found, if it is of the present query, and returns the best so far.
    fn keep(&mut self, thinking: Arc<Thinking>) -> Option<Arc<Thinking>> {
        let query = self.query.as_ref().filter(|_| self.is_searching && self.engine.session.has_begun())?;
        self.link.changed();
        let mut results = lock(&self.results);
        if query.is_partial() {
            results.set_partial(Some(thinking.clone()));
            drop(results);
            self.check_restriction(thinking.lines.first().and_then(|line| line.moves.first().copied()));
            return Some(thinking);
        }
        let best = results.offer(thinking, self.earlier.as_deref(), query.multipv);
        drop(results);
        if let (Some(recorder), Some((_, past))) = (&mut self.recorder, &self.past)
            && query.is_kept
            && !past.bears_on(&best)
        {
            recorder.note(&best);
        }
        Some(best)
    }

    fn check_restriction(&mut self, chosen: Option<Move>) {
        if self.query.as_ref().zip(chosen).is_some_and(|(query, mv)| !query.go().allows(mv)) {
            self.warn(Some(Warning::IgnoredSearchmoves { engine: self.engine.handle().name() }));
        }
    }

    /// Ends the search, and reports its result.
    fn leave(&mut self, answer: Option<Answer>) {
        let best = self.keep(Arc::new(self.engine.session.thinking()));
        if let Some(recorder) = &mut self.recorder {
            recorder.write();
        }
        self.is_searching = false;
        self.deadline = None;
        self.engine.session.cancel(Instant::now());
        let Some((query, best)) = self.query.clone().zip(best) else { return };
        if let Some(Answer::Move { mv, .. }) = answer {
            self.check_restriction(Some(mv));
        }
        if self.once.is_some() {
            if let Some(answer) = answer
                && let Some(promise) = self.once.take()
            {
                promise.fulfil(Ok(Found { answer, best }));
                self.link.changed();
            }
        } else if answer.is_some() || !best.lines.is_empty() {
            self.link.send(Event::Analysed { engine: self.engine.handle().id(), query, best, answer });
        }
    }
}
