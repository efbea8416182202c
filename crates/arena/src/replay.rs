//! Has an engine search a position of a stored game again.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use komadai_core::files::{plain_name, write_copy};
use komadai_core::record::{Node, NodeId};
use komadai_core::shogi::{ByColor, Color, History, Move};
use komadai_core::tr;
use komadai_core::usi::{Answer, Go, PvLine, Thinking};
use komadai_runtime::config::Home;
use komadai_runtime::engine::EngineEvent;
use serde_json::{Value, json};

use crate::Error;
use crate::compat::Request;
use crate::compat::files::{Manifest, Search, TranscriptReading, game_name, open_game};
use crate::compat::yaml::Override;
use crate::config::{Conditions, Entrant, Logging, Validation};
use crate::plan::Plan;
use crate::play::{EngineProcess, Launcher, Warn};

/// The position before one move of a stored game.
pub struct ReplayTarget {
    folder: PathBuf,
    pub game_id: String,
    /// The number of the move in the game's record, from 1.
    pub ply: usize,
    pub players: ByColor<String>,
    pub history: History,
    /// None at the end of the game.
    pub saved_move: Option<Move>,
    /// The nodes, or else the time, that the saved move took.
    effort: Option<Go>,
    /// That of the side to move.
    transcript: Option<TranscriptReading>,
}

#[derive(Clone, Debug, Default)]
pub struct ReplaySettings {
    /// With none, those of the game, as far as they are known.
    pub limits: Option<Go>,
    pub searchmoves: Vec<Move>,
    /// The side's earlier searches are made first, so that the engine's tables are as they were in the game.
    pub with_history: bool,
    /// Each search is stopped after so long.
    pub timeout: Option<Duration>,
    pub options: Vec<(String, String)>,
    pub keeps_transcript: bool,
}

pub struct Replayed {
    pub go: Go,
    pub answer: Answer,
    pub thinking: Thinking,
    /// The one that tells of its move.
    pub line: Option<PvLine>,
    /// Of the earlier searches. A guess that missed was stopped at a time that cannot be repeated.
    pub replayed_searches: usize,
    pub skipped_ponder_searches: usize,
    pub transcript: Option<PathBuf>,
}

fn effort(saved: &Node) -> Option<Go> {
    let nodes = saved.notes().evaluations.iter().find_map(|found| found.nodes.filter(|&nodes| nodes > 0));
    let movetime = saved.time.filter(|time| nodes.is_none() && !time.is_zero());
    (nodes.is_some() || movetime.is_some()).then(|| Go { nodes, movetime, ..Go::default() })
}

impl ReplayTarget {
    /// `game` is an id, or a row's number in the database.
    pub fn open(folder: &Path, game: &str, ply: usize) -> Result<Self, Error> {
        let game_id = game_name(folder, game)?;
        let stored = open_game(folder, &game_id)?;
        let record = &stored.record;
        let mut history =
            record.history_at(record.end_of_main_line()).map_err(|cause| Error::at(&game_id, cause))?;
        let played = history.moves().len();
        if !(1..=played + 1).contains(&ply) {
            return Err(Error(tr!("replay-no-ply", ply = ply, last = played + 1)));
        }
        let saved_move = history.moves().get(ply - 1).copied();
        let saved = record.line_from(NodeId::ROOT).nth(ply).filter(|_| saved_move.is_some());
        let effort = saved.and_then(|node| effort(&record[node]));
        history.truncate(ply - 1);
        let transcript = stored.transcripts[history.position().turn()].as_deref();
        Ok(Self {
            folder: folder.to_owned(),
            players: ByColor::from_fn(|color| record.player_name(color)),
            transcript: transcript.map(TranscriptReading::read).transpose()?,
            game_id,
            ply,
            history,
            saved_move,
            effort,
        })
    }

    pub fn side(&self) -> Color {
        self.history.position().turn()
    }

    /// The searches of the side to move, in their order.
    fn searches(&self) -> impl Iterator<Item = &Search> {
        self.transcript.iter().flat_map(|transcript| &transcript.searches)
    }

    /// `engine` is one of the run's, or anything that a config's `engine_path` may be. It waits for the search.
    pub fn replay(
        &self,
        engine: &str,
        settings: &ReplaySettings,
        home: &Home,
        warn: Warn,
    ) -> Result<Replayed, Error> {
        if settings.with_history && self.transcript.is_none() {
            return Err(Error(tr!("replay-no-transcript")));
        }
        let played = || self.searches().filter(|search| search.moves == self.history.moves()).last();
        let go =
            settings.limits.clone().or_else(|| Some(played()?.go.clone())).or_else(|| self.fixed_limits());
        let go = Go {
            searchmoves: settings.searchmoves.clone(),
            ..go.or_else(|| self.effort.clone()).ok_or_else(|| Error(tr!("replay-no-limits")))?
        };
        let (mut entrant, conditions) = self.entrant(engine, home)?;
        entrant.options.over.extend(settings.options.iter().cloned());
        let logging = Logging { transcripts: true, info: true, ..Logging::default() };
        let conditions = Conditions { logging, has_openings: false, ..conditions };
        let runtime = komadai_runtime::engine::runtime().map_err(|cause| Error(cause.to_string()))?;
        runtime.block_on(async {
            if let Some(artifact) = entrant.artifact.as_ref().filter(|artifact| !artifact.is_built()) {
                artifact.build().await?;
            }
            let launcher = Launcher::new([(0, entrant)].into(), conditions, None, warn);
            let mut process = launcher.process(0);
            let replayed = self.search_with(&launcher, &mut process, go, settings).await;
            process.engine.close().await;
            let name = format!(
                "game-{}-ply-{:04}-{}.log",
                plain_name(&self.game_id, 64),
                self.ply,
                plain_name(engine, 64)
            );
            let transcript =
                settings.keeps_transcript.then(|| self.folder.join("replay-transcripts").join(name));
            if let Some(path) = &transcript {
                write_copy(path, process.engine.handle().console().text().as_bytes())?;
            }
            Ok(Replayed { transcript, ..replayed? })
        })
    }

    /// Those of the side to move, unless it had a clock.
    fn fixed_limits(&self) -> Option<Go> {
        let manifest = Manifest::read(&self.folder).ok()?;
        let entry = manifest.entries().iter().find(|entry| entry["name"] == self.players[self.side()])?;
        let limits =
            Some(manifest.limits(entry)).filter(|limits| !limits.has_clock() && !limits.is_none())?;
        Some(Go { movetime: limits.movetime, nodes: limits.nodes, depth: limits.depth, ..Go::default() })
    }

    fn entrant(&self, engine: &str, home: &Home) -> Result<(Entrant, Conditions), Error> {
        let manifest = Manifest::read(&self.folder).unwrap_or_default();
        let index = manifest
            .entries()
            .iter()
            .position(|entry| entry["name"] == engine || entry["artifact"] == engine);
        let (plan, index) = match index {
            Some(index) if manifest.is_ours() => (Plan::resume(&self.folder, home)?, index),
            Some(index) => {
                let stored = &manifest.entries()[index];
                let paths = &stored["resolved_paths"];
                let file = Some(&paths["engine_config"])
                    .filter(|file| file.as_str().is_some_and(|file| Path::new(file).is_file()));
                let source = file.unwrap_or(&paths["engine_path"]);
                (
                    lone_plan(
                        json!({ "engine_path": source, "options": stored["effective_options"] }),
                        home,
                    )?,
                    0,
                )
            }
            None => (lone_plan(json!({ "engine_path": engine }), home)?, 0),
        };
        let mut entrant =
            plan.config.entrants.get(index).cloned().ok_or_else(|| Error(tr!("run-other-schedule")))?;
        entrant.launch.name = engine.to_owned();
        // A tuning's values are in no config. The paths in a transcript may be another machine's.
        let sent = self.transcript.iter().filter(|_| self.players[self.side()] == engine);
        let sent = sent.flat_map(|transcript| transcript.options.iter().cloned());
        let sent: Vec<_> = sent.filter(|(name, _)| !entrant.files.contains_key(name)).collect();
        entrant.options.exceptions.splice(..0, sent.iter().map(|(name, _)| (name.clone(), Validation::Raw)));
        entrant.options.over.extend(sent);
        Ok((entrant, plan.config.conditions()))
    }

    async fn search_with(
        &self,
        launcher: &Launcher,
        process: &mut EngineProcess,
        go: Go,
        settings: &ReplaySettings,
    ) -> Result<Replayed, Error> {
        launcher.handshake(process).await?;
        process.engine.session.new_game(Instant::now());
        let moves = self.history.moves();
        let earlier =
            self.searches().filter(|search| settings.with_history && search.moves.len() < moves.len());
        let (made, missed): (Vec<_>, Vec<_>) = earlier.partition(|search| moves.starts_with(&search.moves));
        for earlier in &made {
            let mut history = self.history.clone();
            history.truncate(earlier.moves.len());
            search(process, &history, &earlier.go, settings.timeout).await?;
        }
        let answer = search(process, &self.history, &go, settings.timeout).await?;
        let session = &process.engine.session;
        Ok(Replayed {
            line: if let Answer::Move { mv, .. } = answer { session.line_for(mv) } else { None },
            thinking: session.thinking(),
            replayed_searches: made.len(),
            skipped_ponder_searches: missed.len(),
            transcript: None,
            go,
            answer,
        })
    }
}

/// The plan of a run with no other engine than that of `entry`.
fn lone_plan(entry: Value, home: &Home) -> Result<Plan, Error> {
    let overrides = vec![
        Override::new("engines", json!([entry])),
        Override::new("rules.time_control.node_limit", 1),
        Override::new("rules.adjudication.sync_max_plies_with_engine", false),
    ];
    Request { generate: true, afresh: true, overrides, ..Request::default() }.plan(home)
}

async fn search(
    process: &mut EngineProcess,
    history: &History,
    go: &Go,
    timeout: Option<Duration>,
) -> Result<Answer, Error> {
    process.engine.session.search(history, go, Instant::now());
    // The time runs once the engine has loaded.
    let mut deadline = None;
    loop {
        if let Some(failure) = process.failure() {
            return Err(Error(failure));
        }
        if process.engine.session.has_begun() && deadline.is_none() {
            deadline = timeout.map(|timeout| tokio::time::Instant::now() + timeout);
        }
        let event = match deadline {
            Some(deadline) => tokio::time::timeout_at(deadline, process.engine.next()).await.ok(),
            None => Some(process.engine.next().await),
        };
        match event {
            Some(EngineEvent::Finished { answer, .. }) => return Ok(answer),
            Some(_) => {}
            None => {
                process.engine.session.stop(Instant::now());
                deadline = None;
            }
        }
    }
}
