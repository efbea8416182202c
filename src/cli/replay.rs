//! `replay-position`: a position of a run's game, searched again.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::value_parser;
use serde_json::{Value, json};

use super::arguments::assignment;
use super::{print, remark};
use crate::arguments::LONGEST_MS;
use crate::config::Home;
use crate::shogi::{Bound, Move, Score};
use crate::text::one_line;
use crate::tournament::{ReplaySettings, ReplayTarget, Replayed};
use crate::tr;
use crate::usi::{Answer, Go};

#[derive(clap::Args)]
pub(super) struct Args {
    #[arg(long, value_name = "DIR", help = tr!("cli-results-path"))]
    run_dir: PathBuf,
    #[arg(long, value_name = "ID", help = tr!("cli-replay-game"))]
    game_id: String,
    #[arg(long, value_name = "N", help = tr!("cli-replay-ply"))]
    ply: usize,
    #[arg(long, help = tr!("cli-replay-engine"))]
    engine: Option<String>,
    #[arg(long, num_args = 2, value_name = "ENGINE", conflicts_with = "engine", help = tr!("cli-replay-compare"))]
    compare: Vec<String>,
    #[arg(long, conflicts_with = "replay_history", help = tr!("cli-replay-fresh"))]
    fresh: bool,
    #[arg(long, help = tr!("cli-replay-history"))]
    replay_history: bool,
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..), help = tr!("cli-replay-nodes"))]
    nodes: Option<u64>,
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..), help = tr!("cli-replay-depth"))]
    depth: Option<u32>,
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..=LONGEST_MS), help = tr!("cli-replay-movetime"))]
    movetime: Option<u64>,
    #[arg(long, requires = "timeout", conflicts_with_all = ["nodes", "depth", "movetime"], help = tr!("cli-replay-infinite"))]
    infinite: bool,
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help = tr!("cli-replay-timeout"))]
    timeout: Option<Duration>,
    #[arg(long, num_args = 1.., value_name = "MOVE", help = tr!("cli-replay-searchmoves"))]
    searchmoves: Vec<Move>,
    #[arg(long, help = tr!("cli-replay-transcript"))]
    emit_transcript: bool,
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment, help = tr!("cli-option"))]
    option: Vec<(String, String)>,
}

fn seconds(text: &str) -> Result<Duration, String> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero() && time.as_millis() <= LONGEST_MS.into())
        .ok_or_else(|| tr!("cli-replay-not-seconds"))
}

/// The fields that ShogiArena prints of one search.
fn describe(target: &ReplayTarget, engine: &str, mode: &str, replayed: &Replayed) -> Value {
    let Replayed { go, answer, thinking, line, .. } = replayed;
    let bestmove = match answer {
        Answer::Move { mv, .. } => mv.to_string(),
        Answer::Illegal(written) => written.clone(),
        Answer::Win => "win".to_owned(),
        _ => "resign".to_owned(),
    };
    let line = line.as_ref().or(thinking.lines.first());
    let score = line.and_then(|line| line.score).map(|score| match score.seen_by(target.side()) {
        Score::Cp(cp) => format!("cp {cp}"),
        Score::Mate { winner, plies: Some(plies) } => format!("mate {}{plies}", winner.pick("", "-")),
        Score::Mate { winner, plies: None } => format!("mate {}", winner.pick("+", "-")),
    });
    let bound = line.filter(|_| score.is_some()).map(|line| match line.bound.seen_by(target.side()) {
        Bound::Exact => "exact",
        Bound::Lower => "lowerbound",
        Bound::Upper => "upperbound",
    });
    json!({
        "engine": engine,
        "mode": mode,
        "go": go.to_string(),
        "bestmove": bestmove,
        "score": score,
        "score_type": bound,
        "depth": thinking.depth,
        "seldepth": thinking.seldepth,
        "nodes": thinking.nodes,
        "nps": thinking.nps,
        "hashfull": thinking.hashfull,
        "pv": line.map(|line| line.moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")),
        "matches_saved_move": target.saved_move.map(|saved| saved.to_string() == bestmove),
        "replayed_searches": replayed.replayed_searches,
        "skipped_ponder_searches": replayed.skipped_ponder_searches,
        "transcript": replayed.transcript.as_ref().map(|path| path.display().to_string()),
    })
}

/// A `key: value` line for each field that has a value.
fn lines(fields: &Value) -> String {
    let known = fields.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
    let line = |(key, value): (&String, &Value)| {
        format!("{key}: {}\n", value.as_str().map_or_else(|| value.to_string(), one_line))
    };
    known.map(line).collect()
}

impl Args {
    pub fn run(self, json: bool) -> Result<()> {
        let home = Home::find()?;
        let target = ReplayTarget::open(&self.run_dir, &self.game_id, self.ply)?;
        for &mv in &self.searchmoves {
            if let Err(foul) = target.history.position().checked(mv) {
                bail!(tr!("cli-replay-illegal", text = mv, foul = foul));
            }
        }
        let movetime = self.movetime.map(Duration::from_millis);
        let limits = Go { movetime, nodes: self.nodes, depth: self.depth, ..Go::default() };
        let settings = ReplaySettings {
            limits: (self.infinite || !limits.is_infinite()).then_some(limits),
            searchmoves: self.searchmoves,
            with_history: self.replay_history,
            timeout: self.timeout,
            options: self.option,
            keeps_transcript: self.emit_transcript,
        };
        let mut engines = self.compare;
        if engines.is_empty() {
            engines.push(self.engine.unwrap_or_else(|| target.players[target.side()].clone()));
        }
        let mode = if self.replay_history { "replay_history" } else { "fresh" };
        let mut searches = Vec::new();
        for engine in &engines {
            let warn = Arc::new(|warning| remark(tr!("cli-warning", warning = warning)));
            searches.push(describe(&target, engine, mode, &target.replay(engine, &settings, &home, warn)?));
        }
        let mut report = json!({
            "game_id": target.game_id,
            "ply": target.ply,
            "initial_sfen": target.history.start().sfen(),
            "target_side": target.side().pick("black", "white"),
            "black": target.players.black,
            "white": target.players.white,
            "position": format!("position {}", target.history.usi()),
            "saved_move": target.saved_move.map(|mv| mv.to_string()),
        });
        let is_equal = searches.get(1).map(|second| second["bestmove"] == searches[0]["bestmove"]);
        if json {
            report["searches"] = searches.into();
            report["bestmove_equal"] = json!(is_equal);
            return print(report);
        }
        let parts = [report].into_iter().chain(searches).chain([json!({ "bestmove_equal": is_equal })]);
        print(parts.map(|part| lines(&part)).collect::<Vec<_>>().join("\n").trim_end())
    }
}
