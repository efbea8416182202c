//! `mate`: whether the side to move mates by checks.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use clap::value_parser;
use serde_json::{Value, json};

use super::arguments::{EngineArgs, PositionArg};

use super::print;
use super::runner::Runner;
use crate::arguments::LONGEST_MS;
use crate::config::{EngineChoice, Home, Launch};
use crate::files::read_record;
use crate::game::Limits;
use crate::search::mate::{self, Effort, MateResult, SecondSolutions};
use crate::service::{self, Query};
use crate::shogi::notation::{Marks, Notation};
use crate::shogi::{Handicap, History, Move, Position};
use crate::tr;

#[derive(clap::Args)]
#[command(mut_arg("option", |arg| arg.requires("engine")), mut_arg("log", |arg| arg.requires("engine")))]
pub(super) struct Args {
    #[arg(conflicts_with = "position", help = tr!("cli-mate-file"))]
    file: Option<PathBuf>,
    #[command(flatten)]
    position: PositionArg,
    #[arg(long, help = tr!("cli-mate-engine"))]
    engine: Option<EngineChoice>,
    #[arg(long, value_name = "MS", default_value_t = 10_000, value_parser = value_parser!(u64).range(1..=LONGEST_MS), help = tr!("cli-mate-time"))]
    movetime_ms: u64,
    #[arg(long, help = tr!("cli-second-solutions"))]
    second_solutions: bool,
    #[arg(long, conflicts_with_all = ["engine", "second_solutions"], help = tr!("cli-mate-any"))]
    any: bool,
    #[command(flatten)]
    running: EngineArgs,
}

impl Args {
    /// The game to go on from, or why there is none; and the diagram, if no move follows it.
    fn problem(&self) -> Result<(Result<History>, Option<Position>)> {
        let Some(path) = &self.file else { return Ok((self.position.history(), self.position.diagram())) };
        let reading = read_record(path).map_err(|error| anyhow!("{}: {error}", path.display()))?;
        let start = *reading.games[0].start();
        ensure!(
            reading.games.len() == 1 && Handicap::of(&start).is_none(),
            tr!("mate-no-problem", path = path.display())
        );
        Ok((History::with_moves(start, []).map_err(Into::into), Some(start)))
    }

    pub fn run(self, json: bool) -> Result<()> {
        let home = Home::find()?;
        let time = Duration::from_millis(self.movetime_ms);
        let effort = if self.any { Effort::ANY } else { Effort::FULL };
        let (game, diagram) = self.problem()?;
        let mut runner = Runner::with_log(&home, self.running.log.as_deref(), self.file.as_deref())?;
        runner.progress.set_message(tr!("mate-searching"));
        let (position, result) = match (game, &self.engine) {
            (Ok(game), Some(engine)) => {
                (*game.position(), ask(&runner, self.running.launch(&home, engine)?, game, time)?)
            }
            (Ok(game), None) => {
                (*game.position(), runner.wait(&mut runner.service.find_mate(game, effort, time), &[])?)
            }
            (Err(error), None | Some(EngineChoice::Builtin(_))) => {
                let position = diagram.filter(mate::is_solvable).ok_or(error)?;
                let mut task = runner
                    .service
                    .timed_task(time, move |stop| mate::solve_position(&position, effort, stop));
                (position, runner.wait(&mut task, &[])?)
            }
            (Err(error), Some(_)) => return Err(error),
        };
        let line = result.clone().into_moves().filter(|_| self.second_solutions);
        let seconds = line
            .map(|line| runner.wait(&mut runner.service.find_second_solutions(position, line, time), &[]))
            .transpose()?;
        runner.progress.finish_and_clear();
        runner.service.shut_down()?;
        if json {
            print(to_json(&result, seconds.as_ref()))
        } else {
            show(&position, &result, seconds.as_ref())
        }
    }
}

fn ask(runner: &Runner, launch: Launch, game: History, time: Duration) -> Result<MateResult> {
    let limits = Limits { movetime: Some(time), ..Limits::default() };
    let mut search = runner.service.search_once(launch, Query { mate: true, limits, ..Query::new(game) });
    let engine = search.engine().clone();
    let found = runner.wait(&mut search.result, &[&engine])??;
    service::mate_result(&engine.name(), &found.answer, &found.best).map_err(|reason| anyhow!(reason))
}

fn to_json(result: &MateResult, seconds: Option<&SecondSolutions>) -> Value {
    let mut json = match result {
        MateResult::Mate { moves, shortest } => {
            json!({ "result": "mate", "moves": moves, "shortest": shortest })
        }
        MateResult::NoMate => json!({ "result": "nomate", "moves": [] }),
        MateResult::Unknown => json!({ "result": "timeout", "moves": [] }),
    };
    if let Some(SecondSolutions { found, complete }) = seconds {
        let found = found.iter().map(|it| json!({ "ply": it.ply + 1, "moves": it.moves, "minor": it.minor }));
        json["second_solutions"] = json!({ "found": found.collect::<Value>(), "complete": complete });
    }
    json
}

fn show(start: &Position, result: &MateResult, seconds: Option<&SecondSolutions>) -> Result<()> {
    let (moves, shortest) = match result {
        MateResult::Mate { moves, shortest } => (moves, shortest),
        MateResult::NoMate => return print(tr!("mate-none")),
        MateResult::Unknown => return print(tr!("mate-unknown")),
    };
    let written = |before: &[Move], line: &[Move]| {
        let position = before.iter().fold(*start, |position, &mv| position.after(mv));
        Notation::usual().line(&position, line, before.last().map(|mv| mv.to()), Marks::Triangles)
    };
    print(format!("{}\n{}", tr!("mate-in", count = moves.len()), written(&[], moves)))?;
    if !shortest {
        print(tr!("cli-mate-maybe-shorter"))?;
    }
    let Some(SecondSolutions { found, complete }) = seconds else { return Ok(()) };
    for second in found {
        let ply = second.ply + 1;
        let line = written(&moves[..second.ply], &second.moves);
        print(if second.minor {
            tr!("mate-minor-dual", ply = ply, line = line)
        } else {
            tr!("mate-second-solution", ply = ply, line = line)
        })?;
    }
    match (complete, found.iter().all(|second| second.minor)) {
        (false, _) => print(tr!("mate-seconds-unfinished")),
        (true, true) => print(tr!("mate-no-second-solution")),
        (true, false) => Ok(()),
    }
}
