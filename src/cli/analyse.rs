//! `analyse`: one search of one position.

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail};
use clap::value_parser;
use serde_json::{Value, json};

use super::arguments::{EngineArgs, PositionArg};
use super::print;
use super::runner::{Runner, TICK};
use crate::arguments::LimitArgs;
use crate::config::{EngineChoice, Home};
use crate::engine::{Anomaly, EngineState};
use crate::service::{Found, Query, Search};
use crate::shogi::notation::{self, Marks, Notation};
use crate::shogi::{Bound, Color, History, Move, Score};
use crate::tr;
use crate::usi::{Answer, PvLine};

/// How long a search with no limit runs.
const USUAL_TIME: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
pub(super) struct Args {
    #[arg(long, help = tr!("cli-engine"))]
    engine: EngineChoice,
    #[command(flatten)]
    position: PositionArg,
    #[command(flatten)]
    limits: LimitArgs,
    #[arg(long, conflicts_with = "LimitArgs", help = tr!("cli-infinite"))]
    infinite: bool,
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..), help = tr!("cli-multipv"))]
    multipv: Option<u32>,
    #[arg(long, value_name = "MOVE", help = tr!("cli-only"))]
    only: Vec<String>,
    #[arg(long, value_name = "MOVE", help = tr!("cli-ignore"))]
    ignore: Vec<String>,
    #[command(flatten)]
    running: EngineArgs,
}

impl Args {
    pub fn run(self, json: bool) -> Result<()> {
        let home = Home::find()?;
        let history = self.position.history()?;
        let launch = self.running.launch(&home, &self.engine)?;
        let searchmoves = read_moves(&self.only, &history)?;
        let ignoremoves = read_moves(&self.ignore, &history)?;
        let query = Query {
            limits: self.limits.limits(),
            multipv: self.multipv,
            searchmoves,
            ignoremoves,
            ..Query::new(history.clone())
        };
        let go = query.go();
        let mut runner = Runner::with_log(&home, self.running.log.as_deref(), [])?;
        let mut search = runner.service.search_once(launch, query);
        let Found { best, answer } = self.follow(&runner, &mut search, &history)?;
        runner.progress.finish_and_clear();
        let logged = runner.service.shut_down();
        runner.report_anomalies(search.engine());
        if matches!(answer, Answer::Move { mv, .. } if !go.allows(mv)) {
            bail!(tr!("cli-restriction-ignored"));
        }
        show(json, &history, &best.lines, &answer, &search.engine().anomalies())?;
        if let Answer::Illegal(text) = answer {
            bail!(tr!("cli-illegal-answer", engine = search.engine().name(), text = text));
        }
        Ok(logged?)
    }

    fn follow(&self, runner: &Runner, search: &mut Search, history: &History) -> Result<Found> {
        let engine = search.engine().clone();
        let mut began = None;
        let is_timed_here = self.limits.limits().is_none() && !self.infinite;
        loop {
            let result = search.result.wait(TICK);
            let is_interrupted = runner.catch_up(&[&engine]);
            if let Some(result) = result {
                return Ok(result?);
            }
            if is_interrupted {
                if engine.state() != EngineState::Searching {
                    bail!(tr!("cli-interrupted"));
                }
                search.conclude();
            }
            if engine.state() == EngineState::Searching {
                if is_timed_here && began.get_or_insert_with(Instant::now).elapsed() >= USUAL_TIME {
                    search.conclude();
                }
                let best = engine.thinking().and_then(|thinking| thinking.lines.first().cloned());
                let row = best.map(|line| row(history, &line)).unwrap_or_default();
                runner.progress.set_message(row.chars().take(60).collect::<String>());
            }
        }
    }
}

fn read_moves(texts: &[String], history: &History) -> Result<Vec<Move>> {
    let read = |text: &String| {
        notation::read(history.position(), text, history.previous_square())
            .map_err(|error| anyhow!("{text}: {error}"))
    };
    texts.iter().map(read).collect()
}

fn show(
    json: bool,
    history: &History,
    lines: &[PvLine],
    answer: &Answer,
    anomalies: &[Anomaly],
) -> Result<()> {
    let (bestmove, ponder) = match *answer {
        Answer::Move { mv, ponder } => (Some(mv.to_string()), ponder),
        Answer::Resign => (Some("resign".to_owned()), None),
        Answer::Win => (Some("win".to_owned()), None),
        _ => (None, None),
    };
    if json {
        let lines: Value = lines.iter().map(|line| line_json(line, history.position().turn())).collect();
        let anomalies: Value = anomalies
            .iter()
            .map(|anomaly| json!({ "kind": anomaly.kind.key(), "line": anomaly.line }))
            .collect();
        return print(
            json!({ "bestmove": bestmove, "ponder": ponder, "lines": lines, "anomalies": anomalies }),
        );
    }
    lines.iter().try_for_each(|line| print(row(history, line)))?;
    bestmove.map_or(Ok(()), |bestmove| print(format!("bestmove {bestmove}")))
}

fn row(history: &History, line: &PvLine) -> String {
    let position = history.position();
    let bound = match line.bound.seen_by(position.turn()) {
        Bound::Exact => "",
        Bound::Lower => ">=",
        Bound::Upper => "<=",
    };
    let score =
        line.score.map(|score| format!("{bound}{}", score.seen_by(position.turn()))).unwrap_or_default();
    let depth = line.depth.map(|depth| format!("d{depth}")).unwrap_or_default();
    let moves = Notation::usual().line(position, &line.moves, history.previous_square(), Marks::Triangles);
    format!("{:2} {score:>7} {depth:>4}  {moves} {}", line.rank, line.note.as_deref().unwrap_or_default())
        .trim_end()
        .to_owned()
}

fn line_json(line: &PvLine, turn: Color) -> Value {
    let mut json =
        json!({ "multipv": line.rank, "depth": line.depth, "seldepth": line.seldepth, "nodes": line.nodes });
    match line.score.map(|score| score.seen_by(turn)) {
        Some(Score::Cp(cp)) => json["cp"] = cp.into(),
        Some(Score::Mate { winner, plies: Some(plies) }) => {
            json["mate"] = (i64::from(plies) * winner.pick(1, -1)).into()
        }
        Some(Score::Mate { winner, plies: None }) => json["mate"] = winner.pick("+", "-").into(),
        None => {}
    }
    json["bound"] = match line.bound.seen_by(turn) {
        Bound::Exact => Value::Null,
        Bound::Lower => "lower".into(),
        Bound::Upper => "upper".into(),
    };
    json["pv"] = json!(line.moves);
    json["note"] = json!(line.note);
    json
}
