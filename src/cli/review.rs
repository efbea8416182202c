//! `review`: where each game turned.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::value_parser;
use indicatif::HumanDuration;
use serde_json::{Value, json};

use super::arguments::{EngineArgs, LimitArgs};
use super::runner::{News, Runner};
use super::{print, remark};
use crate::config::{EngineChoice, Home};
use crate::record::{NodeId, Record, Step};
use crate::review::{self, MoveReview, Scale, Summary, Verdict};
use crate::service::{Event, Review, ReviewEnd, ReviewEvent, ReviewSetup};
use crate::shogi::Color;
use crate::shogi::notation::{Marks, Notation};
use crate::text::one_line;
use crate::tr;

/// How much of a better line is printed.
const SHOWN_PLIES: usize = 5;

#[derive(clap::Args)]
pub(super) struct Args {
    #[arg(required = true, value_name = "FILE", help = tr!("cli-records"))]
    files: Vec<PathBuf>,
    #[arg(long, default_value = "builtin", help = tr!("cli-engine"))]
    engine: EngineChoice,
    #[command(flatten)]
    limits: LimitArgs,
    #[arg(short, long, value_name = "FILE_OR_FOLDER", help = tr!("cli-review-out"))]
    out: Option<PathBuf>,
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..), help = tr!("cli-multipv"))]
    multipv: u32,
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024), help = tr!("cli-review-engines"))]
    engines: Option<u16>,
    #[command(flatten)]
    running: EngineArgs,
}

struct Reviewed {
    index: usize,
    path: PathBuf,
    saved: Option<PathBuf>,
    record: Box<Record>,
    summary: Summary,
}

impl Args {
    pub fn run(self, json: bool) -> Result<()> {
        let home = Home::find()?;
        let launch = self.running.launch(&home, &self.engine)?;
        let engines = self.engines.map(usize::from);
        let setup =
            ReviewSetup { multipv: self.multipv, engines, ..ReviewSetup::new(launch, self.limits.limits()) };
        let mut runner = Runner::start(&home, self.running.log.clone())?;
        let review = runner.service.review_files(setup, self.files.clone(), self.out.clone());
        let (mut games, problems, end) = self.follow(&runner, &review);
        runner.progress.finish_and_clear();
        review.engines().iter().for_each(|engine| runner.report_anomalies(engine));
        games.sort_by_key(|game| game.index);
        if json {
            print(games.iter().map(Reviewed::json).collect::<Value>())?;
        } else if !games.is_empty() {
            print(games.iter().map(|game| game.rows().join("\n")).collect::<Vec<_>>().join("\n\n"))?;
        }
        runner.service.shut_down()?;
        match end {
            ReviewEnd::Finished => ensure!(problems == 0, tr!("review-incomplete")),
            ReviewEnd::Cancelled => bail!(tr!("cli-interrupted")),
            ReviewEnd::Failed(reason) => bail!(reason),
        }
        Ok(())
    }

    fn follow(&self, runner: &Runner, review: &Review) -> (Vec<Reviewed>, usize, ReviewEnd) {
        let (engines, mut games, mut problems) = (review.engines(), Vec::new(), 0);
        let engines: Vec<_> = engines.iter().collect();
        loop {
            match runner.next(&engines) {
                News::Interrupt => review.cancel(),
                News::Event(Event::Review { event, .. }) => match event {
                    ReviewEvent::Game { index, path, saved, record } => {
                        if let Some((out, saved)) = self.out.as_ref().zip(saved.as_ref())
                            && !saved.starts_with(out)
                        {
                            runner.warn(tr!(
                                "review-other-format",
                                path = out.display(),
                                saved = saved.display()
                            ));
                        }
                        games.push(Reviewed {
                            summary: Summary::of(&record, &Scale::default()),
                            index,
                            path,
                            saved,
                            record,
                        });
                    }
                    ReviewEvent::Problem(problem) => {
                        runner.progress.suspend(|| remark(problem));
                        problems += 1;
                    }
                    ReviewEvent::Ended(end) => return (games, problems, end),
                    ReviewEvent::Found(_) => {}
                },
                News::Event(_) | News::Tick => {}
            }
            let progress = review.progress();
            if let Some(left) = progress.left {
                let left = format!("{:#}", HumanDuration(left));
                runner.progress.set_message(tr!(
                    "review-progress",
                    done = progress.done,
                    total = progress.total,
                    left = left
                ));
            }
        }
    }
}

fn tenths(number: f64) -> f64 {
    (number * 10.0).round() / 10.0
}

impl Reviewed {
    fn json(&self) -> Value {
        let Self { record, summary, .. } = self;
        let sides = |field: &dyn Fn(Color) -> Value| json!({ "black": field(Color::Black), "white": field(Color::White) });
        let verdicts = |color| {
            let counts =
                Verdict::ALL.map(|verdict| (verdict.key(), summary.sides[color].verdicts[verdict as usize]));
            counts.into_iter().collect::<Value>()
        };
        let moves =
            record.line_from(NodeId::ROOT).filter(|&node| matches!(record[node].step(), Step::Move(_)));
        json!({
            "file": self.path.to_string_lossy(),
            "saved": self.saved.as_ref().map(|path| path.to_string_lossy()),
            "engine": summary.engine,
            "players": sides(&|color| record.headers.player(color).into()),
            "accuracy": sides(&|color| summary.sides[color].accuracy.map(tenths).into()),
            "agreement": sides(&|color| summary.sides[color].agreement.map(tenths).into()),
            "verdicts": sides(&verdicts),
            "turning_points": summary.turning_points.iter().map(|&node| record[node].ply()).collect::<Value>(),
            "moves": moves.map(|node| self.move_json(node)).collect::<Value>(),
        })
    }

    /// A move that was not reviewed has nulls.
    fn move_json(&self, node: NodeId) -> Value {
        let review = self.summary.at(node);
        let lines = self.record[node]
            .parent()
            .map(|parent| review::candidates(&self.record, parent))
            .unwrap_or_default();
        json!({
            "ply": self.record[node].ply(),
            "move": self.record[node].step().mv(),
            "best": review.and_then(|review| review.best),
            "loss": review.map(|review| (review.loss * 100.0).floor() / 100.0),
            "verdict": review.and_then(|review| review.verdict).map(Verdict::key),
            "missed_mate": review.is_some_and(|review| review.missed_mate),
            "allowed_mate": review.is_some_and(|review| review.allowed_mate),
            "score": review.map(|review| review.after.json()),
            "lines": lines.iter().map(|line| json!({ "score": line.score.json(), "pv": line.line })).collect::<Value>(),
        })
    }

    fn rows(&self) -> Vec<String> {
        let mut rows = vec![self.path.display().to_string()];
        for color in Color::ALL {
            let side = &self.summary.sides[color];
            let Some((accuracy, agreement)) = side.accuracy.zip(side.agreement) else { continue };
            let name = self.record.headers.player(color).map_or(color.name(), one_line);
            let figures = tr!(
                "review-figures",
                accuracy = format!("{accuracy:.1}"),
                agreement = format!("{agreement:.0}")
            );
            let counts = Verdict::ALL
                .map(|verdict| format!("{} {}", verdict.label(), side.verdicts[verdict as usize]));
            rows.push(format!("{}{name}  {figures}  {}", Marks::Triangles.of(color), counts.join("  ")));
        }
        rows.extend(self.summary.moves.is_empty().then(|| tr!("review-no-moves")));
        rows.extend(self.summary.moves.iter().filter_map(|review| self.row(review)));
        if !self.summary.turning_points.is_empty() {
            let plies: Vec<_> = self
                .summary
                .turning_points
                .iter()
                .map(|&node| self.record.number(self.record[node].ply()).to_string())
                .collect();
            rows.push(tr!("review-turning-points", plies = plies.join(", ")));
        }
        rows.extend(self.saved.as_ref().map(|path| tr!("cli-saved", path = path.display())));
        rows
    }

    fn row(&self, review: &MoveReview) -> Option<String> {
        let (remark, parent) = (review.remark()?, self.record[review.node].parent()?);
        let (position, previous) =
            (self.record.position_at(parent), self.record[parent].step().mv().map(|mv| mv.to()));
        let written = |line: &[_]| {
            Notation::usual().line(
                &position,
                &line[..line.len().min(SHOWN_PLIES)],
                previous,
                Marks::Triangles,
            )
        };
        let better =
            tr!("review-better", line = written(&review::candidates(&self.record, parent).first()?.line));
        let MoveReview { ply, mv, before, after, loss, .. } = *review;
        let number = self.record.number(ply);
        Some(format!("{number:4} {}  {remark}  -{loss:.1}% ({before} → {after})  {better}", written(&[mv])))
    }
}
