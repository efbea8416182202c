//! A game that a worker plays, as the runner follows it.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use komadai_core::game::{Clocks, Outcome};
use komadai_core::record::Headers;
use komadai_core::shogi::Color;
use komadai_runtime::engine::{Excerpt, Relay};
use komadai_runtime::play::{GameCommand, GameEvent, GameListener, timestamp};
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};

use super::connection::{Listener, Outgoing};
use super::wire::{Call, GameReport, SentTranscript};
use crate::Error;
use crate::game::{GameSpec, GameTranscript, IncidentReport};
use crate::play::{Observer, Played, Recorder};

const SITE: &str = "場所";

/// The way to have a worker play a game.
pub struct WorkerHandle {
    /// Its instance's.
    pub name: String,
    pub calls: UnboundedSender<Outgoing>,
}

/// Keeps the clocks that are shown here in step with the worker's, which alone count.
fn follow(clocks: &mut Clocks, turn: &mut Color, event: &GameEvent) {
    if let GameEvent::Moved { time, .. } = event {
        clocks.charge(*turn, *time);
        *turn = !*turn;
    }
    match event {
        GameEvent::Started { .. } | GameEvent::Moved { .. } | GameEvent::Resumed => {
            clocks.start(*turn, Instant::now())
        }
        GameEvent::Paused | GameEvent::Ended(_) => clocks.refund(),
        _ => {}
    }
}

/// Those of a worker's `reports` that are about the players of its game.
fn of_players(mut reports: Vec<IncidentReport>, spec: &GameSpec) -> Vec<IncidentReport> {
    reports.retain(|report| spec.has_player(report.incident.engine));
    reports
}

impl WorkerHandle {
    /// Starts the engine of `entrant` there, for games that are refereed here.
    pub fn relay(self, entrant: usize) -> Relay {
        static LINES: AtomicU64 = AtomicU64::new(0);
        let line = LINES.fetch_add(1, Ordering::Relaxed);
        let (listener, heard) = mpsc::unbounded_channel();
        // If the worker is lost the listener is dropped, and the relay hears that.
        let send = move |call, listener| drop(self.calls.send(Outgoing { call, listener }));
        send(Call::Open { line, entrant }, Some(Listener::Relay(listener)));
        Relay::new(move |call| send(Call::Relay { line, call }, None), heard)
    }

    /// Has `spec` played, as the game of `table`.
    pub async fn play(
        self,
        table: usize,
        spec: GameSpec,
        observer: Box<dyn Observer>,
        mut commands: UnboundedReceiver<GameCommand>,
    ) -> Played {
        let name = &self.name;
        let mut recorder = Recorder::new(spec.clone(), Some(observer));
        let mut clocks = Clocks::new(spec.limits());
        let mut turn = spec.opening.position.turn();
        let mut outcome = None;
        let (listener, mut inbox) = mpsc::unbounded_channel();
        // If the worker is lost the listener is dropped, and that is heard below.
        let _ = self.calls.send(Outgoing {
            call: Call::Play { table, spec: Box::new(spec) },
            listener: Some(Listener::Game(listener)),
        });
        loop {
            let report = tokio::select! {
                report = inbox.recv() => report.unwrap_or(GameReport::Again(Vec::new())),
                command = commands.recv() => match command {
                    // The run is stopping, and the worker with it.
                    None | Some(GameCommand::Abort) => return Played::Cancelled,
                    Some(command) => {
                        let _ = self.calls.send(Outgoing { call: Call::Command { table, command }, listener: None });
                        continue;
                    }
                },
            };
            match report {
                GameReport::Event(mut event, searched) => {
                    match &mut event {
                        GameEvent::Started { headers } => {
                            // The worker may be in another time zone.
                            headers.set(Headers::STARTED, timestamp());
                            headers.set(SITE, &**name);
                        }
                        GameEvent::Ended(ended) => outcome = Some(ended.clone()),
                        _ => {}
                    }
                    follow(&mut clocks, &mut turn, &event);
                    if let Some((elapsed, effort)) = searched {
                        recorder.searched(elapsed, effort);
                    }
                    recorder.event(event);
                    recorder.clocks(&clocks);
                }
                GameReport::Finished { explanation, breakdown, transcripts, incidents } => {
                    let breakdown = breakdown.filter(|breakdown| recorder.spec.has_player(breakdown.engine));
                    let outcome =
                        outcome.unwrap_or_else(|| Outcome::failed_start(format!("{name}: {explanation}")));
                    let mut game = recorder.finish(&outcome, breakdown);
                    game.transcripts = transcripts.map(|sent| {
                        sent.map(|SentTranscript { setup, lines }| GameTranscript {
                            setup,
                            lines: Excerpt::of(lines),
                        })
                    });
                    game.incidents = of_players(incidents, &recorder.spec);
                    return Played::Finished(game);
                }
                GameReport::Again(incidents) => return Played::Again(of_players(incidents, &recorder.spec)),
                GameReport::Refused(cause) => return Played::Refused(Error::at(name, cause)),
            }
        }
    }
}
