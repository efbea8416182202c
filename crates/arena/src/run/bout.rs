//! One scheduled game, played at the one table that all games use.

use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use komadai_core::game::{Adjudicator, Clocks, Outcome, Reason, Rules, TimeoutOrigin};
use komadai_core::record::{Headers, NodeId, Record};
use komadai_core::shogi::{ByColor, Color};
use komadai_core::tr;
use komadai_core::usi::{AnomalyKind, Phase, SearchStats};
use komadai_runtime::engine::lock;
use komadai_runtime::play::{EngineSeat, GameCommand, GameEvent, GameListener, GameLoop, Supervision};
use tokio::sync::mpsc::UnboundedReceiver;

use super::director::on_thread;
use super::logbook::report;
use super::roster::{Contestant, Hall, Stage};
use super::{LiveGame, Order};
use crate::config::MOST_PLIES;
use crate::openings::Flip;
use crate::results::result_name;
use crate::spsa::Variant;
use crate::store::{Breakdown, FinishedGame, IncidentReport, PlayedMove, fingerprint};
use crate::{Error, GameResult, GameRow, Incident};

pub enum Played {
    Finished(Box<FinishedGame>),
    /// A worker was lost, or an engine had died since its last game, which is no reason to give this one up.
    Again(Vec<IncidentReport>),
    Cancelled,
    Refused(Error),
}

/// Hears each event too, with the search that led to it.
type Relay = Box<dyn Fn(&GameEvent, Option<(Duration, SearchStats)>) + Send + Sync>;

pub struct Bout {
    hall: Arc<Hall>,
    /// Its place in the schedule.
    index: usize,
    pub variants: ByColor<Variant>,
    table: Option<usize>,
    began: Timestamp,
    /// The record and its last node, once the game has started.
    record: Option<(Record, NodeId)>,
    moves: Vec<PlayedMove>,
    /// Of the move about to be told. One from a book has none.
    searched: Option<(Duration, SearchStats)>,
    relay: Option<Relay>,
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

impl GameListener for Bout {
    fn event(&mut self, event: GameEvent) {
        for relay in self.relay.iter() {
            relay(&event, self.searched);
        }
        match &event {
            GameEvent::Started { .. } => {
                self.record = Some(self.hall.plan.opening(self.index).record());
                self.show(|live| live.started = true);
            }
            &GameEvent::Moved { mv, time, ref evaluation } => {
                let score = evaluation.as_ref().map(|found| found.score);
                let (elapsed, effort) = self.searched.take().unwrap_or((time, SearchStats::default()));
                self.moves.push(PlayedMove { mv, charged: time, elapsed, score, effort });
                self.show(|live| {
                    live.scores[live.position.turn()] = score;
                    live.position.apply(mv);
                    (live.last_move, live.plies) = (Some(mv), live.plies + 1);
                });
            }
            _ => {}
        }
        if let Some((record, tip)) = &mut self.record {
            *tip = event.apply(record, *tip);
        }
    }

    fn clocks(&mut self, clocks: &Clocks) {
        self.show(|live| live.clocks = *clocks);
        self.hall.shown.service.changed.notify_one();
    }

    fn searched(&mut self, elapsed: Duration, effort: SearchStats) {
        self.searched = Some((elapsed, effort));
    }
}

impl Bout {
    pub fn new(hall: Arc<Hall>, index: usize) -> Self {
        let (table, record, moves, searched, relay) = Default::default();
        Self {
            hall,
            index,
            variants: ByColor::default(),
            table,
            began: Timestamp::now(),
            record,
            moves,
            searched,
            relay,
        }
    }

    pub fn relayed(mut self, relay: Relay) -> Self {
        self.relay = Some(relay);
        self
    }

    fn players(&self) -> ByColor<usize> {
        self.hall.plan.config.schedule.games()[self.index].players()
    }

    fn show(&self, change: impl FnMut(&mut LiveGame)) {
        if let Some(table) = self.table {
            lock(&self.hall.shown.tables[table]).iter_mut().for_each(change);
        }
    }

    /// Plays it at `table`, and gives back the engines that are fit for another game.
    pub async fn play(
        mut self,
        table: usize,
        mut seated: ByColor<Contestant>,
        mut commands: UnboundedReceiver<GameCommand>,
    ) -> (Played, Vec<Contestant>) {
        let hall = self.hall.clone();
        let mut orders = self.hall.shown.order.subscribe();
        self.sit_down(table);
        let starting = ByColor::from_fn(|color| seated[color].stage != Stage::HasPlayed);
        let greeting = async {
            if starting.black || starting.white {
                self.check_files(starting).await?;
            }
            tokio::try_join!(hall.greet(&mut seated.black), hall.greet(&mut seated.white))
        };
        let greeted = tokio::select! {
            greeted = greeting => greeted.map(drop).map_err(Played::Refused),
            _ = orders.wait_for(|&order| order == Order::Stop) => Err(Played::Cancelled),
        };
        let mut played = match (greeted, seated.black.failure().or_else(|| seated.white.failure())) {
            (Err(played), _) => played,
            (Ok(()), Some(failure)) => self.conclude(Outcome::failed_start(failure), &mut seated).await,
            (Ok(()), None) => {
                for color in Color::ALL {
                    seated[color].vary(&self.variants[color]);
                }
                let outcome = self.at_table(&mut seated, &mut commands).await;
                self.conclude(outcome, &mut seated).await
            }
        };
        // A file may have changed just before an engine read it.
        if matches!(played, Played::Finished(_))
            && let Err(error) = self.check_files(starting).await
        {
            played = Played::Refused(error);
        }
        let keeps =
            hall.plan.config.reuses_engines && matches!(played, Played::Finished(_) | Played::Again(_));
        let release = |contestant: Contestant| async move {
            if keeps && contestant.failure().is_none() && contestant.engine.session.phase() == Phase::Idle {
                return (Some(contestant), Vec::new());
            }
            (None, contestant.dismiss().await)
        };
        let (black, white) = tokio::join!(release(seated.black), release(seated.white));
        if let Some(incidents) = played.incidents() {
            incidents.extend(black.1.into_iter().chain(white.1));
        }
        (played, black.0.into_iter().chain(white.0).collect())
    }

    /// Fails if a player is not the one that played the earlier games.
    fn check_files(&self, starting: ByColor<bool>) -> impl Future<Output = Result<(), Error>> + use<> {
        let hall = self.hall.clone();
        let players = self.players();
        let check = move || {
            let Some(inputs) = hall.shown.inputs.get() else { return Ok(()) };
            for color in Color::ALL {
                if let Some(file) = inputs.changed(players[color], starting[color]) {
                    let engine = hall.plan.config.entrants[players[color]].name();
                    return Err(Error(tr!("run-file-changed", engine = engine, path = file.display())));
                }
            }
            Ok(())
        };
        async { on_thread(check).await? }
    }

    pub fn sit_down(&mut self, table: usize) {
        let plan = &self.hall.plan;
        let players = self.players();
        *lock(&self.hall.shown.tables[table]) = Some(LiveGame {
            number: self.index + 1,
            table,
            players,
            started: false,
            position: plan.opening(self.index).position,
            last_move: None,
            plies: 0,
            scores: ByColor::default(),
            clocks: Clocks::new(players.map(|player| plan.config.entrants[player].time_control.limits)),
        });
        self.table = Some(table);
        self.hall.shown.service.changed.notify_one();
    }

    async fn at_table(
        &mut self,
        seated: &mut ByColor<Contestant>,
        commands: &mut UnboundedReceiver<GameCommand>,
    ) -> Outcome {
        let hall = self.hall.clone();
        let config = &hall.plan.config;
        let opening = hall.plan.opening(self.index);
        let clocks = self.players().map(|player| config.entrants[player].time_control);
        let max_plies = Some(config.rules.max_plies.unwrap_or(MOST_PLIES) - opening.moves_before());
        let rules = Rules { impasse: config.rules.impasse, max_plies, ..Rules::default() };
        let supervision = Supervision {
            adjudicator: Adjudicator::new(config.rules.resign, config.rules.occurrences),
            watchdog: hall.watchdog.clone(),
            overtime: clocks.map(|clock| clock.overtime()),
        };
        let seats = ByColor {
            black: EngineSeat::boxed(&mut seated.black.engine),
            white: EngineSeat::boxed(&mut seated.white.engine),
        };
        let limits = clocks.map(|clock| clock.limits);
        GameLoop::new(seats, opening.start(), limits, rules, commands, self)
            .supervised(supervision)
            .play()
            .await
    }

    async fn conclude(&mut self, outcome: Outcome, seated: &mut ByColor<Contestant>) -> Played {
        let has_started = self.record.is_some();
        let mover = self.turn();
        let fallen = Color::ALL.into_iter().find(|&color| seated[color].failure().is_some());
        let breakdown = match (outcome.reason, fallen) {
            (Reason::Interrupted, _) => return Played::Cancelled,
            (_, Some(side)) if !has_started => match seated[side].stage {
                Stage::HasPlayed => return Played::Again(seated[side].debrief().1),
                Stage::Configured(_) => Some((side, "isready")),
                Stage::Fresh => Some((side, "engine_start")),
            },
            (Reason::EngineFailure, Some(side)) => Some((side, "think")),
            (Reason::IllegalMove, _) => Some((mover, "move_validation")),
            _ => (outcome.origin == Some(TimeoutOrigin::Transport)).then_some((mover, "think")),
        };
        if has_started {
            for color in Color::ALL {
                seated[color].stage = Stage::HasPlayed;
                seated[color].logbook.last_game = None;
            }
            tokio::join!(seated.black.settle(), seated.white.settle());
        }
        let mut game = self.finished(
            &outcome,
            breakdown.map(|(side, phase)| Breakdown { engine: seated[side].entrant, phase }),
        );
        let is_wanted =
            self.hall.plan.config.logging.transcripts || game.row.is_forfeit() || game.row.is_anomalous();
        for color in Color::ALL {
            let (lines, mut incidents) = seated[color].debrief();
            let has_broken_down = breakdown.is_some_and(|(side, _)| side == color);
            let foul = AnomalyKind::IllegalMove.key();
            if has_broken_down
                && outcome.reason == Reason::IllegalMove
                && incidents.iter().all(|known| known.incident.kind != foul)
            {
                incidents.push(report(
                    seated[color].entrant,
                    (foul, 1, outcome.explanation.clone()),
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
                game.transcripts[color] = Some(lines);
            } else {
                seated[color].logbook.last_game = Some(lines);
            }
        }
        Played::Finished(game)
    }

    fn turn(&self) -> Color {
        let first = self.hall.plan.opening(self.index).position.turn();
        if self.moves.len().is_multiple_of(2) { first } else { !first }
    }

    /// The game as it is stored, without transcripts.
    pub fn finished(&mut self, outcome: &Outcome, breakdown: Option<Breakdown>) -> Box<FinishedGame> {
        let plan = &self.hall.plan;
        let result = GameResult::of(outcome);
        let scheduled = plan.game(self.index);
        let openings = &plan.config.openings;
        let mut record = self.record.take().map(|(record, _)| record);
        for record in record.iter_mut() {
            record.headers.set(Headers::EVENT, &*plan.name);
        }
        let row = GameRow {
            number: self.index + 1,
            players: self.players(),
            result,
            reason: Some(outcome.reason),
            plies: self.moves.len() as u32,
            opening: openings.id(plan.opening(self.index)).map(Into::into),
            stored_result: result_name(result, outcome.reason).into(),
            comment: Some(outcome.explanation.as_str().into()),
            pair: (openings.flip == Flip::PairBoth)
                .then(|| plan.config.schedule.games()[self.index].turn / 2),
            fingerprint: fingerprint(&scheduled.sfen, self.moves.iter().map(|played| played.mv)),
            id: scheduled.game_id,
        };
        let moves = std::mem::take(&mut self.moves);
        let times = [self.began, Timestamp::now()];
        Box::new(FinishedGame {
            row,
            record,
            moves,
            times,
            origin: outcome.origin,
            breakdown,
            transcripts: ByColor::default(),
            incidents: Vec::new(),
        })
    }
}

impl Drop for Bout {
    fn drop(&mut self) {
        if let Some(table) = self.table {
            *lock(&self.hall.shown.tables[table]) = None;
        }
    }
}
