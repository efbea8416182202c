//! Carries lines between a process and its session.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::{Duration, Instant};

use komadai_core::usi::{
    self, AnomalyKind, Answer, EngineSettings, Identity, Phase, Reply, Session, Thinking, Ticket, Typed,
};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::task::{JoinHandle, spawn_blocking};

use super::code_page::code_page;
use super::failure::{self, FailureCause};
use super::handle::HandleRequest;
use super::lifecycle::Connection;
use super::showing::ShownThinking;
use super::{
    Console, EngineContext, EngineFailure, EngineHandle, EngineNotice, Seldom, Stalls, Timer, Watchdog,
};
use crate::awake::stay_awake;
use crate::config::{Launch, Warning};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EngineEvent {
    Identified(Arc<Identity>),
    Ready,
    /// The answer to the search last asked for.
    Finished {
        answer: Answer,
        elapsed: Duration,
    },
    OutOfTime,
    Replied(Ticket, Reply),
    /// From a watched engine, at most every 50 ms.
    Thinking(Arc<Thinking>),
    /// The user has sent something that waits for the search to end.
    Typed(Typed),
    Failed(Arc<EngineFailure>),
}

/// It does nothing unless [`Engine::next`] is being awaited, on a tokio runtime.
pub struct Engine {
    /// Requests go straight to it, and are written when [`Engine::next`] is next awaited.
    pub session: Session,
    pub(super) launch: Launch,
    pub(super) label: String,
    pub(super) settings: EngineSettings,
    pub(super) context: Arc<EngineContext>,
    pub(super) handle: EngineHandle,
    requests: Seldom<UnboundedReceiver<HandleRequest>>,
    pub(super) connection: Connection,
    pub(super) launched: Instant,
    /// The look for warnings, which comes before the engine is told to load anything.
    pub(super) inspection: Option<JoinHandle<Vec<Warning>>>,
    timer: Timer,
    /// None unless it has a seat in a game.
    stalls: Option<Stalls>,
    lines: String,
    pub(super) shown_phase: Option<Phase>,
    /// None if nobody watches.
    pub(super) shown_thinking: Option<ShownThinking>,
}

/// It comes before `session` is told that it is `now`.
fn catch_up(session: &mut Session, stalls: &mut Option<Stalls>, now: Instant) {
    if let Some(stall) = stalls.as_mut().and_then(|stalls| stalls.take(now)) {
        session.postpone(stall, now);
    }
}

impl Engine {
    /// An engine that is only greeted. `label` marks its lines in a transcript.
    pub fn new(launch: Launch, label: &str, context: Arc<EngineContext>) -> Self {
        let console = Console::new(context.transcript.as_ref().map(|transcript| transcript.tap(label)));
        let (handle, requests) = EngineHandle::new(launch.name.clone(), console);
        let now = Instant::now();
        Self {
            session: Session::new(launch.program.wait, now).speaking(launch.dialect.clone()),
            launch,
            label: label.to_owned(),
            settings: EngineSettings::default(),
            context,
            handle,
            requests: Seldom::new(requests),
            connection: Connection::NotStarted,
            launched: now,
            inspection: None,
            timer: Timer::default(),
            stalls: None,
            lines: String::new(),
            shown_phase: None,
            shown_thinking: None,
        }
    }

    pub fn configure(&mut self, settings: EngineSettings) {
        self.session.configure(settings.clone(), Instant::now());
        self.settings = settings;
    }

    /// Has the stalls that `watchdog` sees left out of its time, and of every wait for it.
    pub fn excuse_stalls(&mut self, watchdog: Arc<Watchdog>) {
        self.stalls = Some(Stalls::new(watchdog));
    }

    pub fn handle(&self) -> &EngineHandle {
        &self.handle
    }

    pub fn launch(&self) -> &Launch {
        &self.launch
    }

    pub fn ponders(&self) -> bool {
        self.settings.ponders()
    }

    pub fn warn(&self, warning: Warning) {
        self.handle.console().note(&warning.to_string());
        self.context.tell(&self.handle, EngineNotice::Warning(warning));
    }

    /// The next event. Nothing is lost if the future is dropped.
    pub async fn next(&mut self) -> EngineEvent {
        poll_fn(|cx| self.poll_next(cx)).await
    }

    pub fn poll_next(&mut self, cx: &mut Context<'_>) -> Poll<EngineEvent> {
        let mut has_read = false;
        loop {
            while let Some(event) = self.session.next_event() {
                if let Some(event) = self.pass_on(event) {
                    return Poll::Ready(event);
                }
            }
            while let Poll::Ready(Some(request)) = self.requests.poll(cx, UnboundedReceiver::poll_recv) {
                if let Some(typed) = self.obey(request) {
                    return Poll::Ready(EngineEvent::Typed(typed));
                }
            }
            if let Some(event) = ready!(self.poll_connection(cx)) {
                return Poll::Ready(event);
            }
            ready!(self.poll_inspection(cx));
            // What was read before a `go` is written cannot answer it, so reading comes first.
            if !has_read && self.read(cx) {
                has_read = true;
                continue;
            }
            self.write(cx);
            if !has_read && let Some(event) = self.check_exit(cx) {
                return Poll::Ready(event);
            }
            if let Some(thinking) = self.show() {
                return Poll::Ready(EngineEvent::Thinking(thinking));
            }
            if self.poll_timer(cx).is_ready() {
                let now = Instant::now();
                catch_up(&mut self.session, &mut self.stalls, now);
                self.session.tick(now);
                continue;
            }
            // One read a turn, so that a flood holds up no other engine.
            if has_read {
                cx.waker().wake_by_ref();
            }
            return Poll::Pending;
        }
    }

    /// Ready unless the look for warnings is under way.
    fn poll_inspection(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        if let Some(inspection) = &mut self.inspection {
            let warnings = ready!(Pin::new(inspection).poll(cx)).unwrap_or_default();
            self.inspection = None;
            for warning in warnings {
                self.warn(warning);
            }
        }
        Poll::Ready(())
    }

    fn read(&mut self, cx: &mut Context<'_>) -> bool {
        let Connection::Running(process) = &mut self.connection else { return false };
        let has_read = process.read(cx, |line, at, whole| {
            catch_up(&mut self.session, &mut self.stalls, at);
            let anomaly = self.session.receive(line, at).or((!whole).then_some(AnomalyKind::OverlongLine));
            self.handle.record(at, line, anomaly);
        });
        if has_read {
            stay_awake();
            self.context.changes.report();
        }
        has_read
    }

    fn write(&mut self, cx: &mut Context<'_>) {
        let Connection::Running(process) = &mut self.connection else { return };
        if self.session.has_output() {
            let now = Instant::now();
            catch_up(&mut self.session, &mut self.stalls, now);
            self.session.take_output(&mut self.lines, now);
            let needs_code_page = cfg!(windows)
                && !self.lines.is_ascii()
                && self.launch.program.ssh.is_none()
                && self.session.identity().known().reads_code_page();
            let encoding = needs_code_page.then(code_page).flatten().unwrap_or(self.session.encoding());
            self.handle.console().push_sent(now, &self.lines);
            if self.session.take_options_changed() {
                self.handle.status().options_sent.clone_from(self.session.options_sent());
            }
            self.context.changes.report();
            process.queue(cx, &encoding.encode(&self.lines).0, &self.settings);
        }
        process.write(cx, self.session.phase() == Phase::Ended);
    }

    fn poll_timer(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        let due = self.session.deadline().into_iter().chain(self.next_showing()).min();
        due.map_or(Poll::Pending, |due| self.timer.poll(cx, due))
    }

    fn pass_on(&mut self, event: usi::SessionEvent) -> Option<EngineEvent> {
        match event {
            usi::SessionEvent::Identified(identity) => {
                self.inspect(&identity);
                return Some(EngineEvent::Identified(identity));
            }
            usi::SessionEvent::Ready => return Some(EngineEvent::Ready),
            usi::SessionEvent::Finished { answer, elapsed, .. } => {
                self.show_thinking();
                return Some(EngineEvent::Finished { answer, elapsed });
            }
            usi::SessionEvent::Replied { ticket, reply } => return Some(EngineEvent::Replied(ticket, reply)),
            usi::SessionEvent::OutOfTime { .. } => return Some(EngineEvent::OutOfTime),
            usi::SessionEvent::Overdue(waited) => {
                let message = failure::overdue(&self.handle.name(), self.session.phase(), waited);
                self.handle.console().note(&message);
                self.set_overdue(true);
                self.context.tell(&self.handle, EngineNotice::Overdue(message));
            }
            usi::SessionEvent::Unresponsive { wanted } => self.kill(FailureCause::Unresponsive { wanted }),
        }
        None
    }

    fn inspect(&mut self, identity: &Arc<Identity>) {
        let mut status = self.handle.status();
        status.identity = Some(identity.clone());
        status.extensions = self.session.extensions();
        // An engine known only by its path goes by the name that it gives itself.
        if self.launch.identity.is_none() && self.launch.builtin.is_none() && !identity.name.is_empty() {
            status.name.clone_from(&identity.name);
        }
        // An engine that is only probed is sent nothing more, and loads nothing.
        if self.session.phase() == Phase::Idle && self.settings == EngineSettings::default() {
            return;
        }
        let launch = Launch { name: status.name.clone(), ..self.launch.clone() };
        let id = self.handle.id();
        let identity = identity.clone();
        let context = self.context.clone();
        let hash_mb = launch.program.ssh.is_none().then(|| self.settings.hash_mb(&identity));
        let memory = hash_mb.and_then(|hash_mb| context.reserve_hash(id, hash_mb));
        self.inspection = Some(spawn_blocking(move || {
            Warning::of_launch(&launch, &identity).into_iter().chain(memory).collect()
        }));
    }
}
