//! Starting an engine's process, ending it, and saying why it has gone.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::{Duration, Instant};

use komadai_core::tr;
use komadai_core::usi::{Go, Phase, Session};
use tokio::task::{JoinHandle, spawn_blocking};
use tokio::time::sleep;

use super::council::CouncilEngine;
use super::failure::{Circumstances, FailureCause};
use super::peer::Peer;
use super::process::Process;
use super::{Engine, EngineEvent, EngineFailure, EngineState, Relay};

/// How long an engine has to answer `stop` and obey `quit`; and how long if the program is closing, or
/// the engine has not yet started.
const QUIT_WAIT: Duration = Duration::from_secs(3);
const HURRIED_QUIT_WAIT: Duration = Duration::from_millis(400);

/// Where the process is in its life.
pub(super) enum Connection {
    NotStarted,
    Spawning(JoinHandle<Result<Process, String>>),
    Running(Peer),
    /// It has been killed for this cause, in this phase.
    Killed(Peer, FailureCause, Phase),
    Gone,
}

impl Engine {
    pub(crate) fn is_gone(&self) -> bool {
        matches!(self.connection, Connection::Gone)
    }

    /// Has it speak to the process at the other end of `relay`, and start none here.
    pub fn connect(&mut self, mut relay: Relay) {
        relay.handle = Some(self.handle.clone());
        self.connection = Connection::Running(Peer::Relay(relay));
        self.show_phase();
    }

    /// Starts a fresh process, with all the options that the old one was given.
    pub fn restart(&mut self) {
        let mut settings = self.settings.clone();
        settings.given.extend(self.session.options_asked_for());
        self.handle.console().note(&tr!("console-restart"));
        self.launched = Instant::now();
        self.session =
            Session::new(self.launch.program.wait, self.launched).speaking(self.launch.dialect.clone());
        self.connection = Connection::NotStarted;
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
        match &mut self.connection {
            Connection::Running(process) => process.kill(),
            Connection::Killed(..) => {}
            _ => {
                self.mark_ended(EngineState::Ended);
                return;
            }
        }
        self.until_gone().await;
        self.mark_ended(EngineState::Ended);
    }

    async fn until_gone(&mut self) {
        poll_fn(|cx| {
            while self.poll_next(cx).is_ready() {}
            if self.is_gone() { Poll::Ready(()) } else { Poll::Pending }
        })
        .await;
    }

    /// Ready with nothing if the process is running and may be spoken to.
    pub(super) fn poll_connection(&mut self, cx: &mut Context<'_>) -> Poll<Option<EngineEvent>> {
        loop {
            match &mut self.connection {
                Connection::NotStarted => {
                    // It may have been made long before it is needed.
                    self.session.wait_longer(Instant::now());
                    self.show_phase();
                    let launch = self.launch.clone();
                    let handle = self.handle.clone();
                    let context = self.context.clone();
                    self.connection = match &launch.council {
                        Some(council) => Connection::Running(Peer::Council(
                            CouncilEngine::new(council, &self.label, handle, context).into(),
                        )),
                        None => Connection::Spawning(spawn_blocking(move || {
                            Process::spawn(&launch, handle, context)
                        })),
                    };
                }
                Connection::Spawning(spawning) => {
                    match ready!(Pin::new(spawning).poll(cx)).unwrap_or_else(|error| Err(error.to_string())) {
                        Ok(process) => self.connection = Connection::Running(Peer::Process(process)),
                        Err(cause) => {
                            return Poll::Ready(Some(
                                self.fail(&FailureCause::NotStarted(cause), Phase::Handshake),
                            ));
                        }
                    }
                }
                Connection::Killed(process, ..) => {
                    let end = ready!(process.poll_exit(cx));
                    if let Connection::Killed(_, cause, phase) =
                        std::mem::replace(&mut self.connection, Connection::Gone)
                    {
                        // Its silence may have been the network's.
                        let cause = if matches!(end, FailureCause::CutOff) { end } else { cause };
                        return Poll::Ready(Some(self.fail(&cause, phase)));
                    }
                }
                Connection::Running(_) => return Poll::Ready(None),
                Connection::Gone => return Poll::Pending,
            }
        }
    }

    pub(super) fn check_exit(&mut self, cx: &mut Context<'_>) -> Option<EngineEvent> {
        let Connection::Running(process) = &mut self.connection else { return None };
        let Poll::Ready(cause) = process.poll_exit(cx) else { return None };
        if self.session.phase() == Phase::Ended {
            if cause.is_unclean_exit() {
                self.report(&cause, Phase::Ended);
            }
            self.mark_ended(EngineState::Ended);
            cx.waker().wake_by_ref();
            return None;
        }
        Some(self.fail(&cause, self.session.phase()))
    }

    /// Has it fail, if it is known never to answer `go`. Tells whether it will.
    pub(crate) fn refuse_if_endless(&mut self, go: &Go) -> bool {
        let has_only_nodes =
            go.nodes.is_some() && go.times.is_none() && go.movetime.is_none() && go.depth.is_none();
        let is_endless = has_only_nodes
            && self.handle.identity().is_some_and(|identity| identity.known().ignores_nodes_and_stop());
        if is_endless {
            self.kill(FailureCause::IgnoresNodeLimit);
        }
        is_endless
    }

    pub(super) fn kill(&mut self, cause: FailureCause) {
        self.connection = match std::mem::replace(&mut self.connection, Connection::Gone) {
            Connection::Running(mut process) => {
                process.kill();
                Connection::Killed(process, cause, self.session.phase())
            }
            connection => connection,
        };
    }

    /// Tells the console and the handle of a failure.
    fn report(&self, cause: &FailureCause, phase: Phase) -> Arc<EngineFailure> {
        let engine = self.handle.name();
        let circumstances = Circumstances {
            phase,
            is_between_games: self.session.is_between_games(),
            wait_setting: self.context.wait_setting,
        };
        let last_output = match cause {
            // It has done nothing wrong yet.
            FailureCause::IgnoresNodeLimit => Vec::new(),
            _ => self.handle.console().last_output(self.launched, 5),
        };
        let failure = Arc::new(EngineFailure {
            explanation: cause.explain(&engine, circumstances),
            engine,
            phase,
            last_output,
            restartable: matches!(cause, FailureCause::Unresponsive { wanted: false }),
            unresponsive: matches!(cause, FailureCause::Unresponsive { .. }),
            has_hung: matches!(cause, FailureCause::Unresponsive { .. } | FailureCause::TimedOut(_)),
            is_cut_off: matches!(cause, FailureCause::CutOff),
        });
        self.handle.console().note(&failure.explanation);
        self.handle.status().failures.push(failure.clone());
        failure
    }

    fn fail(&mut self, cause: &FailureCause, phase: Phase) -> EngineEvent {
        let failure = self.report(cause, phase);
        self.mark_ended(EngineState::Failed(failure.clone()));
        EngineEvent::Failed(failure)
    }

    pub(super) fn mark_ended(&mut self, state: EngineState) {
        self.connection = Connection::Gone;
        self.handle.status().state = state;
        self.context.release_hash(self.handle.id());
        self.context.changes.report();
    }
}
