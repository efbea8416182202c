//! Carries lines between a process and its session, and keeps the handle up to date.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::{Duration, Instant};

use komadai_core::tr;
use komadai_core::usi::{
    self, AnomalyKind, Answer, EngineSettings, Identity, Phase, Reply, Session, Thinking, Ticket, Typed,
};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::task::{JoinHandle, spawn_blocking};
use tokio::time::{Sleep, sleep, sleep_until};

use super::chamber::Chamber;
use super::failure::{self, Cause};
use super::handle::Request;
use super::peer::Peer;
use super::process::Process;
use super::{
    Channel, Console, EngineContext, EngineFailure, EngineHandle, EngineNotice, EngineState, Stalls, Watchdog,
};
use crate::config::{Launch, Warning};

/// How often the lines of a watched engine are checked and shown; and how often until it has a first line.
const SHOW_EVERY: Duration = Duration::from_millis(50);
const LOOK_EVERY: Duration = Duration::from_millis(3);

/// How long an engine has to answer `stop` and obey `quit`; and how long if the program is closing, or
/// the engine has not yet started.
const QUIT_WAIT: Duration = Duration::from_secs(3);
const HURRIED_QUIT_WAIT: Duration = Duration::from_millis(400);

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

enum Link {
    Unborn,
    Spawning(JoinHandle<Result<Process, String>>),
    Running(Peer),
    /// It has been killed for this cause, in this phase.
    Dying(Peer, Cause, Phase),
    Gone,
}

/// It does nothing unless [`Engine::next`] is being awaited, on a tokio runtime.
pub struct Engine {
    /// Requests go straight to it, and are written when [`Engine::next`] is next awaited.
    pub session: Session,
    launch: Launch,
    label: String,
    settings: EngineSettings,
    context: Arc<EngineContext>,
    handle: EngineHandle,
    requests: UnboundedReceiver<Request>,
    link: Link,
    launched: Instant,
    failure_on_closing: Option<EngineFailure>,
    /// The look for warnings, which comes before the engine is told to load anything.
    inspection: Option<JoinHandle<Vec<Warning>>>,
    timer: Option<Pin<Box<Sleep>>>,
    /// None unless it has sat down to a game.
    stalls: Option<Stalls>,
    lines: String,
    shown_phase: Option<Phase>,
    /// The revision last shown, and when the next may be; none if nobody watches.
    shown_thinking: Option<(u64, Instant)>,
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
            requests,
            link: Link::Unborn,
            launched: now,
            failure_on_closing: None,
            inspection: None,
            timer: None,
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

    /// Has its lines checked and shown as they come. Otherwise that is left until they are asked for.
    pub fn watch(&mut self) {
        self.shown_thinking = Some((self.session.revision(), Instant::now()));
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

    pub(super) fn settings(&self) -> &EngineSettings {
        &self.settings
    }

    pub(super) fn is_gone(&self) -> bool {
        matches!(self.link, Link::Gone)
    }

    pub fn ponders(&self) -> bool {
        self.settings.ponders()
    }

    pub fn warn(&self, warning: Warning) {
        self.handle.console().note(&warning.to_string());
        self.context.tell(&self.handle, EngineNotice::Warning(warning));
    }

    /// Starts a fresh process, with all the options that the old one was given.
    pub fn restart(&mut self) {
        let mut settings = self.settings.clone();
        settings.given.extend(self.session.options_asked_for());
        self.handle.console().note(&tr!("console-restart"));
        self.launched = Instant::now();
        self.session =
            Session::new(self.launch.program.wait, self.launched).speaking(self.launch.dialect.clone());
        self.link = Link::Unborn;
        self.inspection = None;
        self.shown_phase = None;
        self.configure(settings);
        self.show_phase();
        if self.shown_thinking.is_some() {
            self.watch();
        }
    }

    /// Has the engine quit, and ends it if it does not.
    pub async fn close(&mut self) {
        let is_starting = matches!(self.session.phase(), Phase::Handshake | Phase::Loading);
        let context = self.context.clone();
        self.session.quit(Instant::now());
        let hurried = async {
            if !is_starting {
                context.closing().await;
            }
            sleep(HURRIED_QUIT_WAIT).await;
        };
        tokio::select! {
            () = self.until_gone() => return,
            () = sleep(QUIT_WAIT) => {}
            () = hurried => {}
        }
        match &mut self.link {
            Link::Running(process) => process.kill(),
            Link::Dying(..) => {}
            _ => return self.bury(EngineState::Ended),
        }
        self.until_gone().await;
        self.bury(EngineState::Ended);
    }

    /// How it died, if it was told to quit and ended with an error or a signal of its own.
    pub fn failure_on_closing(&self) -> Option<&EngineFailure> {
        self.failure_on_closing.as_ref()
    }

    async fn until_gone(&mut self) {
        poll_fn(|cx| {
            while self.poll_next(cx).is_ready() {}
            if self.is_gone() { Poll::Ready(()) } else { Poll::Pending }
        })
        .await;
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
            while let Poll::Ready(Some(request)) = self.requests.poll_recv(cx) {
                if let Some(typed) = self.obey(request) {
                    return Poll::Ready(EngineEvent::Typed(typed));
                }
            }
            if let Some(event) = ready!(self.poll_link(cx)) {
                return Poll::Ready(event);
            }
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

    /// Ready with nothing if the process is running and may be spoken to.
    fn poll_link(&mut self, cx: &mut Context<'_>) -> Poll<Option<EngineEvent>> {
        loop {
            match &mut self.link {
                Link::Unborn => {
                    // It may have been made long before it is needed.
                    self.session.wait_longer(Instant::now());
                    self.show_phase();
                    let launch = self.launch.clone();
                    let handle = self.handle.clone();
                    let shared = self.context.clone();
                    self.link = match &launch.council {
                        Some(council) => Link::Running(Peer::Council(
                            Chamber::new(council, &self.label, handle, shared).into(),
                        )),
                        None => {
                            Link::Spawning(spawn_blocking(move || Process::spawn(&launch, handle, shared)))
                        }
                    };
                }
                Link::Spawning(spawning) => {
                    match ready!(Pin::new(spawning).poll(cx)).unwrap_or_else(|error| Err(error.to_string())) {
                        Ok(process) => self.link = Link::Running(Peer::Process(process)),
                        Err(cause) => {
                            return Poll::Ready(Some(self.fail(&Cause::NotStarted(cause), Phase::Handshake)));
                        }
                    }
                }
                Link::Dying(process, ..) => {
                    ready!(process.poll_exit(cx));
                    if let Link::Dying(_, cause, phase) = std::mem::replace(&mut self.link, Link::Gone) {
                        return Poll::Ready(Some(self.fail(&cause, phase)));
                    }
                }
                Link::Running(_) => break,
                Link::Gone => return Poll::Pending,
            }
        }
        if let Some(inspection) = &mut self.inspection {
            let warnings = ready!(Pin::new(inspection).poll(cx)).unwrap_or_default();
            self.inspection = None;
            for warning in warnings {
                self.warn(warning);
            }
        }
        Poll::Ready(None)
    }

    fn read(&mut self, cx: &mut Context<'_>) -> bool {
        let Link::Running(process) = &mut self.link else { return false };
        let has_read = process.read(cx, |line, at, whole| {
            catch_up(&mut self.session, &mut self.stalls, at);
            let anomaly = self.session.receive(line, at).or((!whole).then_some(AnomalyKind::OverlongLine));
            self.handle.record(at, line, anomaly);
        });
        if has_read {
            self.context.changed.notify_one();
        }
        has_read
    }

    fn write(&mut self, cx: &mut Context<'_>) {
        let Link::Running(process) = &mut self.link else { return };
        if self.session.has_output() {
            let now = Instant::now();
            catch_up(&mut self.session, &mut self.stalls, now);
            self.session.take_output(&mut self.lines, now);
            process.queue(cx, &self.session.encoding().encode(&self.lines).0);
            for line in self.lines.lines() {
                self.handle.console().push(now, Channel::Sent, line.as_bytes(), None);
                if line.starts_with("setoption") {
                    self.handle.status().options_sent.clone_from(self.session.options_sent());
                }
            }
            self.context.changed.notify_one();
        }
        process.write(cx, self.session.phase() == Phase::Ended);
    }

    fn check_exit(&mut self, cx: &mut Context<'_>) -> Option<EngineEvent> {
        let Link::Running(process) = &mut self.link else { return None };
        let Poll::Ready(cause) = process.poll_exit(cx) else { return None };
        if self.session.phase() == Phase::Ended {
            if matches!(cause, Cause::Exited(Some(status)) if !status.success()) {
                self.failure_on_closing = Some(self.explain(&cause, Phase::Ended));
            }
            self.bury(EngineState::Ended);
            cx.waker().wake_by_ref();
            return None;
        }
        Some(self.fail(&cause, self.session.phase()))
    }

    /// The timer is moved only to an earlier time. A later deadline, as each move brings, costs nothing
    /// until the old one passes.
    fn poll_timer(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        let unshown = self.shown_thinking.filter(|&(revision, _)| revision != self.session.revision());
        let Some(due) = self.session.deadline().into_iter().chain(unshown.map(|(_, at)| at)).min() else {
            return Poll::Pending;
        };
        let timer = self.timer.get_or_insert_with(|| Box::pin(sleep_until(due.into())));
        if due < timer.deadline().into_std() || timer.is_elapsed() {
            if timer.is_elapsed() && due <= Instant::now() {
                return Poll::Ready(());
            }
            timer.as_mut().reset(due.into());
        }
        timer.as_mut().poll(cx)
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
            usi::SessionEvent::Unresponsive { wanted } => self.kill(Cause::Unresponsive { wanted }),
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
        if self.session.phase() == Phase::Idle {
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

    fn obey(&mut self, request: Request) -> Option<Typed> {
        let now = Instant::now();
        let starting = match self.handle.state() {
            EngineState::Starting { since, .. } => Some(since),
            _ => None,
        };
        match (request, starting) {
            (Request::Type(_) | Request::Option { .. }, _) if self.is_gone() => {
                self.note(&tr!("console-not-running"));
            }
            (Request::Type(line), _) => {
                let is_busy = self.session.phase() != Phase::Idle;
                match self.session.type_line(&line, now) {
                    Typed::Done => {}
                    Typed::Refused => self.note(&tr!("console-refused", line = line)),
                    typed => {
                        if is_busy {
                            self.note(&tr!("console-queued", line = line));
                        }
                        return Some(typed);
                    }
                }
            }
            (Request::Option { name, value }, _) => {
                self.session.set_option(&name, value.as_deref(), now);
                return Some(Typed::Option);
            }
            (Request::WaitLonger, _) => {
                self.session.wait_longer(now);
                self.set_overdue(false);
            }
            (Request::GiveUp, Some(since)) => self.kill(Cause::TimedOut(now - since)),
            (Request::GiveUp, None) => self.session.stop(now),
        }
        None
    }

    fn note(&self, remark: &str) {
        self.handle.console().note(remark);
        self.context.changed.notify_one();
    }

    fn set_overdue(&self, value: bool) {
        if let EngineState::Starting { overdue, .. } = &mut self.handle.status().state {
            *overdue = value;
        }
        self.context.changed.notify_one();
    }

    fn kill(&mut self, cause: Cause) {
        self.link = match std::mem::replace(&mut self.link, Link::Gone) {
            Link::Running(mut process) => {
                process.kill();
                Link::Dying(process, cause, self.session.phase())
            }
            link => link,
        };
    }

    fn explain(&self, cause: &Cause, phase: Phase) -> EngineFailure {
        let engine = self.handle.name();
        let failure = EngineFailure {
            explanation: cause.explain(&engine, phase),
            engine,
            last_output: self.handle.console().last_output(self.launched, 5),
            restartable: matches!(cause, Cause::Unresponsive { wanted: false }),
            unresponsive: matches!(cause, Cause::Unresponsive { .. }),
        };
        self.handle.console().note(&failure.explanation);
        failure
    }

    fn fail(&mut self, cause: &Cause, phase: Phase) -> EngineEvent {
        let failure = Arc::new(self.explain(cause, phase));
        self.bury(EngineState::Failed(failure.clone()));
        EngineEvent::Failed(failure)
    }

    pub(super) fn bury(&mut self, state: EngineState) {
        self.link = Link::Gone;
        self.handle.status().state = state;
        self.context.release_hash(self.handle.id());
        self.context.changed.notify_one();
    }

    /// Brings the handle up to date, and returns the engine's lines if it is time to show them.
    fn show(&mut self) -> Option<Arc<Thinking>> {
        self.show_phase();
        self.shown_thinking
            .filter(|&(revision, at)| revision != self.session.revision() && at <= Instant::now())?;
        self.show_thinking()
    }

    fn show_phase(&mut self) {
        let phase = if self.session.is_musing() { Phase::Pondering } else { self.session.phase() };
        if self.is_gone() || self.shown_phase.replace(phase) == Some(phase) {
            return;
        }
        self.handle.status().state = match phase {
            Phase::Handshake | Phase::Loading => {
                EngineState::Starting { since: Instant::now(), overdue: false }
            }
            Phase::Idle | Phase::Answering => EngineState::Idle,
            Phase::Searching => EngineState::Searching,
            Phase::Pondering => EngineState::Pondering,
            Phase::Stopping | Phase::Ended => EngineState::Stopping,
        };
        self.context.changed.notify_one();
    }

    fn show_thinking(&mut self) -> Option<Arc<Thinking>> {
        let shown = self.shown_thinking.as_mut()?;
        let thinking = Arc::new(self.session.thinking());
        let is_awaited = thinking.lines.is_empty() && !self.session.is_musing();
        *shown = (self.session.revision(), Instant::now() + if is_awaited { LOOK_EVERY } else { SHOW_EVERY });
        let mut status = self.handle.status();
        status.thinking = Some(thinking.clone());
        status.expected = self.session.expected().map(Arc::new);
        self.context.changed.notify_one();
        Some(thinking)
    }
}
