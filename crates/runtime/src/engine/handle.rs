//! An engine as other threads see it.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Instant;

use komadai_core::game::Vote;
use komadai_core::text;
use komadai_core::usi::{AnomalyKind, Extensions, Identity, OptionValues, Thinking};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use super::{Channel, Console, EngineFailure, lock};

/// All anomalies are counted, and this many are kept.
const MOST_ANOMALIES: usize = 1_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct EngineId(u64);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EngineState {
    /// `usiok` or `readyok` is owed.
    Starting {
        since: Instant,
        overdue: bool,
    },
    Idle,
    Searching,
    Pondering,
    Stopping,
    Failed(Arc<EngineFailure>),
    Ended,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Anomaly {
    pub at: Instant,
    pub kind: AnomalyKind,
    pub line: String,
}

/// It never waits for the engine, and can still be read after the engine has ended.
#[derive(Clone)]
pub struct EngineHandle(Arc<HandleState>);

struct HandleState {
    id: EngineId,
    console: Console,
    status: Mutex<EngineStatus>,
    requests: UnboundedSender<HandleRequest>,
}

pub(super) struct EngineStatus {
    pub name: String,
    pub state: EngineState,
    pub identity: Option<Arc<Identity>>,
    pub thinking: Option<Arc<Thinking>>,
    pub expected: Option<Arc<Thinking>>,
    pub extensions: Extensions,
    pub members: Vec<EngineHandle>,
    pub vote: Option<Arc<Vote>>,
    pub options_sent: OptionValues,
    pub failures: Vec<Arc<EngineFailure>>,
    anomaly_count: u64,
    anomalies: Vec<Anomaly>,
}

pub(super) enum HandleRequest {
    Type(String),
    Option { name: String, value: Option<String> },
    WaitLonger,
    GiveUp,
}

impl EngineHandle {
    pub(super) fn new(name: String, console: Console) -> (Self, UnboundedReceiver<HandleRequest>) {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let state = EngineState::Starting { since: Instant::now(), overdue: false };
        let status = Mutex::new(EngineStatus {
            name,
            state,
            identity: None,
            thinking: None,
            expected: None,
            extensions: Extensions::default(),
            members: Vec::new(),
            vote: None,
            options_sent: OptionValues::new(),
            failures: Vec::new(),
            anomaly_count: 0,
            anomalies: Vec::new(),
        });
        let (requests, receiver) = unbounded_channel();
        (
            Self(Arc::new(HandleState {
                id: EngineId(NEXT.fetch_add(1, Ordering::Relaxed)),
                console,
                status,
                requests,
            })),
            receiver,
        )
    }

    pub(super) fn status(&self) -> MutexGuard<'_, EngineStatus> {
        lock(&self.0.status)
    }

    pub(super) fn record(&self, at: Instant, line: &[u8], anomaly: Option<AnomalyKind>) {
        self.console().push(at, Channel::Received, line, anomaly);
        let Some(kind) = anomaly else { return };
        let mut status = self.status();
        status.anomaly_count += 1;
        if status.anomalies.len() < MOST_ANOMALIES {
            status.anomalies.push(Anomaly {
                at,
                kind,
                line: text::printable(&line[..line.len().min(1_000)]),
            });
        }
    }

    pub fn id(&self) -> EngineId {
        self.0.id
    }

    pub fn name(&self) -> String {
        self.status().name.clone()
    }

    pub fn state(&self) -> EngineState {
        self.status().state.clone()
    }

    pub fn identity(&self) -> Option<Arc<Identity>> {
        self.status().identity.clone()
    }

    /// What its latest search has found.
    pub fn thinking(&self) -> Option<Arc<Thinking>> {
        self.status().thinking.clone()
    }

    /// The replies to its last move, while it ponders on them freely.
    pub fn expected(&self) -> Option<Arc<Thinking>> {
        self.status().expected.clone()
    }

    /// The extensions that are used with it.
    pub fn extensions(&self) -> Extensions {
        self.status().extensions
    }

    /// The members, if it is a council.
    pub fn members(&self) -> Vec<Self> {
        self.status().members.clone()
    }

    /// A council's latest vote.
    pub fn vote(&self) -> Option<Arc<Vote>> {
        self.status().vote.clone()
    }

    /// Its failures since the last call, with those of processes that have been replaced or were told to quit.
    pub fn take_failures(&self) -> Vec<Arc<EngineFailure>> {
        std::mem::take(&mut self.status().failures)
    }

    pub fn anomaly_count(&self) -> u64 {
        self.status().anomaly_count
    }

    /// The first thousand.
    pub fn anomalies(&self) -> Vec<Anomaly> {
        self.status().anomalies.clone()
    }

    /// The latest value sent for each option, typed ones included.
    pub fn options_sent(&self) -> OptionValues {
        self.status().options_sent.clone()
    }

    pub fn console(&self) -> &Console {
        &self.0.console
    }

    /// Sends a command as soon as it cannot disturb a search.
    pub fn type_line(&self, line: &str) {
        for line in line.lines() {
            self.request(HandleRequest::Type(line.to_owned()));
        }
    }

    pub fn set_option(&self, name: &str, value: &str) {
        self.request(HandleRequest::Option { name: name.to_owned(), value: Some(value.to_owned()) });
    }

    pub fn press(&self, button: &str) {
        self.request(HandleRequest::Option { name: button.to_owned(), value: None });
    }

    /// After a timeout, waits as long again.
    pub fn wait_longer(&self) {
        self.request(HandleRequest::WaitLonger);
    }

    /// After a timeout, ends an engine that is starting, and has one that is searching answer or fail.
    pub fn give_up(&self) {
        self.request(HandleRequest::GiveUp);
    }

    fn request(&self, request: HandleRequest) {
        // An engine that has ended has no use for it.
        let _ = self.0.requests.send(request);
    }
}
