//! A game that a worker plays, as the runner follows it.

use std::sync::Arc;
use std::time::Instant;

use komadai_core::game::{Clocks, Outcome};
use komadai_core::record::Headers;
use komadai_core::shogi::{ByColor, Color};
use komadai_runtime::engine::Excerpt;
use komadai_runtime::play::{GameCommand, GameEvent, GameListener, timestamp};
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};

use super::link::Errand;
use super::wire::{Assignment, Call, News};
use crate::Error;
use crate::run::bout::{Bout, Played};
use crate::run::roster::Hall;
use crate::store::{Breakdown, IncidentReport};

const SITE: &str = "場所";
const PHASES: [&str; 4] = ["engine_start", "isready", "think", "move_validation"];

pub struct Mirror {
    pub(super) hall: Arc<Hall>,
    pub(super) instance: usize,
    pub(super) errands: UnboundedSender<Errand>,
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

/// Those of a worker's `reports` that are about the `players` of its game.
fn seated(mut reports: Vec<IncidentReport>, players: ByColor<usize>) -> Vec<IncidentReport> {
    reports.retain(|report| [players.black, players.white].contains(&report.incident.engine));
    reports
}

impl Mirror {
    /// Has the game at `index` of the schedule played, and shows it at `table`.
    pub async fn play(
        self,
        mut bout: Bout,
        index: usize,
        table: usize,
        mut commands: UnboundedReceiver<GameCommand>,
    ) -> Played {
        let config = &self.hall.plan.config;
        let opening = self.hall.plan.opening(index).clone();
        let players = config.schedule.games()[index].players();
        let name = &config.instances[self.instance].name;
        let mut clocks = Clocks::new(players.map(|player| config.entrants[player].time_control.limits));
        let mut turn = opening.position.turn();
        let mut outcome = None;
        let (listener, mut inbox) = mpsc::unbounded_channel();
        bout.sit_down(table);
        // If the worker is lost the listener is dropped, and that is heard below.
        let _ = self.errands.send((
            Call::Play(Box::new(Assignment { table, players, opening, variants: bout.variants.clone() })),
            Some(listener),
        ));
        loop {
            let news = tokio::select! {
                news = inbox.recv() => news.unwrap_or(News::Again(Vec::new())),
                command = commands.recv() => match command {
                    // The run is stopping, and the worker with it.
                    None | Some(GameCommand::Abort) => return Played::Cancelled,
                    Some(command) => {
                        let _ = self.errands.send((Call::Command { table, command }, None));
                        continue;
                    }
                },
            };
            match news {
                News::Event(mut event, searched) => {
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
                        bout.searched(elapsed, effort);
                    }
                    bout.event(event);
                    bout.clocks(&clocks);
                }
                News::Finished { explanation, breakdown, transcripts, incidents } => {
                    let breakdown = breakdown.and_then(|(side, phase)| {
                        Some(Breakdown {
                            engine: players[side],
                            phase: PHASES.into_iter().find(|&known| known == phase)?,
                        })
                    });
                    let outcome =
                        outcome.unwrap_or_else(|| Outcome::failed_start(format!("{name}: {explanation}")));
                    let mut game = bout.finished(&outcome, breakdown);
                    game.transcripts = transcripts.map(|lines| lines.map(Excerpt::of));
                    game.incidents = seated(incidents, players);
                    return Played::Finished(game);
                }
                News::Again(incidents) => return Played::Again(seated(incidents, players)),
                News::Refused(cause) => return Played::Refused(Error::at(name, cause)),
            }
        }
    }
}
