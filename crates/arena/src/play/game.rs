//! One game, from the engines' handshakes to the reports of what they did wrong.

use std::sync::Arc;

use komadai_core::game::{Adjudicator, Outcome, Reason, Rules, TimeoutOrigin};
use komadai_core::shogi::{ByColor, Color};
use komadai_core::tr;
use komadai_core::usi::{AnomalyKind, Phase};
use komadai_runtime::play::{EngineSeat, GameCommand, GameLoop, Supervision};
use tokio::sync::mpsc::UnboundedReceiver;

use super::launcher::Launcher;
use super::process::{EngineProcess, Readiness};
use super::recorder::{Observer, Recorder};
use super::reports::{Finding, report};
use crate::Error;
use crate::config::MOST_PLIES;
use crate::error::on_thread;
use crate::game::{
    Breakdown, FailurePhase, FinishedGame, GameSpec, GameTranscript, Incident, IncidentReport,
};

pub enum Played {
    Finished(Box<FinishedGame>),
    /// A worker was lost, or an engine had died since its last game, which is no reason to give this one up.
    Again(Vec<IncidentReport>),
    Cancelled,
    Refused(Error),
}

struct Game {
    launcher: Arc<Launcher>,
    recorder: Recorder,
}

impl Played {
    pub fn incidents(&mut self) -> Option<&mut Vec<IncidentReport>> {
        match self {
            Self::Finished(game) => Some(&mut game.incidents),
            Self::Again(incidents) => Some(incidents),
            Self::Cancelled | Self::Refused(_) => None,
        }
    }
}

/// Plays `spec` between the `seated` engines, and gives back those that are fit for another game.
pub async fn play_game(
    launcher: Arc<Launcher>,
    spec: GameSpec,
    seated: ByColor<EngineProcess>,
    observer: Box<dyn Observer>,
    commands: UnboundedReceiver<GameCommand>,
) -> (Played, Vec<EngineProcess>) {
    Game { launcher, recorder: Recorder::new(spec, Some(observer)) }.play(seated, commands).await
}

impl Game {
    async fn play(
        mut self,
        mut seated: ByColor<EngineProcess>,
        mut commands: UnboundedReceiver<GameCommand>,
    ) -> (Played, Vec<EngineProcess>) {
        let launcher = self.launcher.clone();
        let starting = ByColor::from_fn(|color| seated[color].readiness != Readiness::HasPlayed);
        let handshakes = async {
            if starting.black || starting.white {
                self.check_files(starting).await?;
            }
            let [black, white] = [&mut seated.black, &mut seated.white];
            tokio::try_join!(launcher.handshake(black), launcher.handshake(white))?;
            let variants = &self.recorder.spec.variants;
            if black.failure().is_none() && white.failure().is_none() {
                tokio::join!(launcher.load(black, &variants.black), launcher.load(white, &variants.white));
            }
            Ok(())
        };
        let configured = tokio::select! {
            configured = handshakes => configured.map_err(Played::Refused),
            () = launcher.context.closing() => Err(Played::Cancelled),
        };
        let mut played = match (configured, seated.black.failure().or_else(|| seated.white.failure())) {
            (Err(played), _) => played,
            (Ok(()), Some(failure)) => self.conclude(Outcome::failed_start(failure), &mut seated).await,
            (Ok(()), None) => {
                let outcome = self.at_table(&mut seated, &mut commands).await;
                self.conclude(outcome, &mut seated).await
            }
        };
        if matches!(played, Played::Finished(_)) && (seated.black.is_cut_off() || seated.white.is_cut_off()) {
            played = Played::Again(Vec::new());
        }
        // A file may have changed just before an engine read it.
        if matches!(played, Played::Finished(_))
            && let Err(error) = self.check_files(starting).await
        {
            played = Played::Refused(error);
        }
        let keeps =
            launcher.conditions.reuses_engines && matches!(played, Played::Finished(_) | Played::Again(_));
        let release = |process: EngineProcess| async move {
            if keeps && process.failure().is_none() && process.engine.session.phase() == Phase::Idle {
                return (Some(process), Vec::new());
            }
            (None, process.quit().await)
        };
        let (black, white) = tokio::join!(release(seated.black), release(seated.white));
        if let Some(incidents) = played.incidents() {
            incidents.extend(black.1.into_iter().chain(white.1));
        }
        (played, black.0.into_iter().chain(white.0).collect())
    }

    /// Fails if a player is not the one that played the earlier games.
    fn check_files(&self, starting: ByColor<bool>) -> impl Future<Output = Result<(), Error>> + use<> {
        let launcher = self.launcher.clone();
        let players = self.recorder.spec.players;
        let check = move || {
            let Some(inputs) = &launcher.inputs else { return Ok(()) };
            for color in Color::ALL {
                if let Some(file) = inputs.changed(players[color], starting[color]) {
                    let engine = launcher.entrants[&players[color]].name();
                    return Err(Error(tr!("run-file-changed", engine = engine, path = file.display())));
                }
            }
            Ok(())
        };
        async { on_thread(check).await? }
    }

    async fn at_table(
        &mut self,
        seated: &mut ByColor<EngineProcess>,
        commands: &mut UnboundedReceiver<GameCommand>,
    ) -> Outcome {
        let launcher = self.launcher.clone();
        let config = &launcher.conditions;
        let GameSpec { opening, time_controls, .. } = &self.recorder.spec;
        let start = opening.start();
        let limits = self.recorder.spec.limits();
        let max_plies = Some(config.rules.max_plies.unwrap_or(MOST_PLIES) - opening.moves_before());
        let rules = Rules { impasse: config.rules.impasse, max_plies, ..Rules::default() };
        let supervision = Supervision {
            adjudicator: Adjudicator::new(config.rules.resign, config.rules.occurrences)
                .drawing(config.rules.draw, opening.moves_before()),
            watchdog: launcher.watchdog.clone(),
            overtime: time_controls.map(|clock| clock.overtime()),
        };
        let seats = ByColor {
            black: EngineSeat::boxed(&mut seated.black.engine),
            white: EngineSeat::boxed(&mut seated.white.engine),
        };
        let game = GameLoop::new(seats, start, limits, rules, commands, &mut self.recorder);
        game.supervised(supervision).play().await
    }

    async fn conclude(&mut self, outcome: Outcome, seated: &mut ByColor<EngineProcess>) -> Played {
        let has_started = self.recorder.has_started();
        let mover = self.recorder.turn();
        let failed = Color::ALL.into_iter().find(|&color| seated[color].failure().is_some());
        let breakdown = match (outcome.reason, failed) {
            (Reason::Interrupted, _) => return Played::Cancelled,
            (_, Some(side)) if !has_started => match seated[side].readiness {
                Readiness::HasPlayed => return Played::Again(seated[side].take_reports().1),
                Readiness::Configured(_) => Some((side, FailurePhase::Isready)),
                Readiness::Fresh => Some((side, FailurePhase::EngineStart)),
            },
            (Reason::EngineFailure, Some(side)) => Some((side, FailurePhase::Think)),
            (Reason::IllegalMove, _) => Some((mover, FailurePhase::MoveValidation)),
            _ => (outcome.origin == Some(TimeoutOrigin::Transport)).then_some((mover, FailurePhase::Think)),
        };
        if has_started {
            for color in Color::ALL {
                seated[color].readiness = Readiness::HasPlayed;
                seated[color].reported.last_game = None;
            }
            tokio::join!(seated.black.settle(), seated.white.settle());
        }
        let mut game = self.recorder.finish(
            &outcome,
            breakdown.map(|(side, phase)| Breakdown { engine: seated[side].entrant, phase }),
        );
        let is_wanted =
            self.launcher.conditions.logging.transcripts || game.row.is_forfeit() || game.row.is_anomalous();
        for color in Color::ALL {
            let (lines, mut incidents) = seated[color].take_reports();
            let has_broken_down = breakdown.is_some_and(|(side, _)| side == color);
            let foul = AnomalyKind::IllegalMove.key();
            if has_broken_down
                && outcome.reason == Reason::IllegalMove
                && incidents.iter().all(|known| known.incident.kind != foul)
            {
                incidents.push(report(
                    seated[color].entrant,
                    Finding { kind: foul, count: 1, example: outcome.explanation.clone() },
                    &[&lines],
                ));
            }
            // It may have been given up for a silence that was ours.
            if outcome.origin == Some(TimeoutOrigin::Unknown) {
                incidents.retain(|known| known.incident.kind != Incident::HANG);
            }
            game.incidents.extend(
                incidents.into_iter().map(|known| IncidentReport { ended_game: has_broken_down, ..known }),
            );
            if is_wanted {
                game.transcripts[color] = Some(GameTranscript { setup: seated[color].setup(), lines });
            } else {
                seated[color].reported.last_game = Some(lines);
            }
        }
        Played::Finished(game)
    }
}
