//! `review`: where each game turned.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::error::ErrorKind;
use clap::value_parser;
use serde_json::{Value, json};

use super::arguments::{EngineArgs, side};
use super::runner::{News, Runner};
use super::{print, remark, tenths};
use crate::arguments::LimitArgs;
use crate::config::{EngineChoice, Home};
use crate::files;
use crate::pool::BatchEnd;
use crate::record::{NodeId, Record, Step};
use crate::review::{self, MoveReview, ReviewSummary, Scope, Verdict, VerdictScale};
use crate::service::{Event, Review, ReviewEvent, ReviewSetup};
use crate::shogi::notation::{Marks, Notation};
use crate::shogi::{Color, Position, Square};
use crate::text::one_line;
use crate::tr;

/// How much of a better line is printed.
const SHOWN_PLIES: usize = 5;

#[derive(clap::Args)]
pub(super) struct Args {
    #[arg(required = true, value_name = "FILE", help = tr!("cli-records"))]
    files: Vec<PathBuf>,
    #[arg(long, help = tr!("cli-review-engine"))]
    engine: Option<EngineChoice>,
    #[command(flatten)]
    limits: LimitArgs,
    #[arg(short, long, value_name = "FILE_OR_FOLDER", help = tr!("cli-review-out"))]
    out: Option<PathBuf>,
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..), help = tr!("cli-multipv"))]
    multipv: u32,
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024), help = tr!("cli-review-engines"))]
    engines: Option<u16>,
    #[arg(long, value_name = "MOVE", value_parser = value_parser!(u64).range(1..), help = tr!("cli-review-from"))]
    from: Option<u64>,
    #[arg(long, value_name = "MOVE", value_parser = value_parser!(u64).range(1..), help = tr!("cli-review-to"))]
    to: Option<u64>,
    #[arg(long, value_name = "black|white", value_parser = side, help = tr!("cli-review-side"))]
    side: Option<Color>,
    #[arg(long, value_name = "SCORE", value_parser = value_parser!(u16).range(50..=5000), help = tr!("cli-review-scale"))]
    scale: Option<u16>,
    #[command(flatten)]
    running: EngineArgs,
}

struct Reviewed {
    path: PathBuf,
    saved: Option<PathBuf>,
    record: Box<Record>,
    summary: ReviewSummary,
    was_done: bool,
}

/// Prints each game as soon as those before it are printed, so that any number of them takes little memory.
struct Printer {
    json: bool,
    printed: usize,
    /// By their place among all the games.
    waiting: BTreeMap<usize, Reviewed>,
}

impl Printer {
    fn print_next(&mut self) -> Result<()> {
        let Some((_, game)) = self.waiting.pop_first() else { return Ok(()) };
        self.printed += 1;
        match (self.json, self.printed) {
            (true, 1) => print(format_args!("[{}", game.json())),
            (true, _) => print(format_args!(",{}", game.json())),
            (false, 1) => print(game.rows().join("\n")),
            (false, _) => print(format_args!("\n{}", game.rows().join("\n"))),
        }
    }

    fn add(&mut self, index: usize, game: Reviewed) -> Result<()> {
        self.waiting.insert(index, game);
        while self.waiting.contains_key(&self.printed) {
            self.print_next()?;
        }
        Ok(())
    }

    fn finish(mut self) -> Result<()> {
        while !self.waiting.is_empty() {
            self.print_next()?;
        }
        if self.json { print(if self.printed == 0 { "[]" } else { "]" }) } else { Ok(()) }
    }
}

impl Args {
    fn scope(&self) -> Scope {
        Scope { from: self.from, to: self.to, side: self.side }
    }

    fn scale(&self) -> VerdictScale {
        let usual = VerdictScale::default();
        self.scale.map_or(usual, |scale| VerdictScale {
            centipawns: scale.into(),
            follows_engine: false,
            ..usual
        })
    }

    pub fn run(self, json: bool) -> Result<()> {
        if let Some((from, to)) = self.from.zip(self.to).filter(|(from, to)| from > to) {
            let message = tr!("review-backwards-range", from = from, to = to);
            clap::Error::raw(ErrorKind::ArgumentConflict, message + "\n").exit();
        }
        let home = Home::find()?;
        let setup = ReviewSetup {
            multipv: self.multipv,
            engines: self.engines.map(usize::from),
            scale: self.scale(),
            scope: self.scope(),
            ..ReviewSetup::new(
                self.running.launch_strongest(&home, self.engine.as_ref())?,
                self.limits.limits(),
            )
        };
        let log = self.running.log.as_deref();
        let inputs = if log.is_some() { files::find(&self.files, None) } else { Vec::new() };
        let used = inputs.iter().map(|input| input.path.as_path()).chain(self.out.as_deref());
        let mut runner = Runner::with_log(&home, log, used)?;
        let review = runner.service.review_files(setup, self.files.clone(), self.out.clone());
        let mut printer = Printer { json, printed: 0, waiting: BTreeMap::new() };
        let (problems, end) = self.follow(&runner, &review, &mut printer)?;
        runner.progress.finish_and_clear();
        printer.finish()?;
        for engine in review.engines() {
            runner.report_anomalies(&engine);
        }
        runner.service.shut_down()?;
        match end {
            BatchEnd::Finished => ensure!(problems == 0, tr!("review-incomplete")),
            BatchEnd::Cancelled => bail!(tr!("cli-interrupted")),
            BatchEnd::Failed(reason) => bail!(reason),
        }
        Ok(())
    }

    /// Gives the number of files that could not be read or written, and how the review ended.
    fn follow(&self, runner: &Runner, review: &Review, printer: &mut Printer) -> Result<(usize, BatchEnd)> {
        let engines = review.engines();
        let mut problems = 0;
        let engines: Vec<_> = engines.iter().collect();
        loop {
            match runner.next(&engines) {
                News::Interrupt => review.cancel(),
                News::Event(Event::Review { event, .. }) => match event {
                    ReviewEvent::Game { index, path, saved, record, was_done } => {
                        if let Some(notice) = saved.as_ref().and_then(files::Saved::notice) {
                            runner.progress.suspend(|| remark(notice));
                        }
                        let saved = saved.map(|saved| saved.path);
                        if let Some((out, saved)) = self.out.as_ref().zip(saved.as_ref())
                            && !saved.starts_with(out)
                        {
                            runner.warn(tr!(
                                "review-other-format",
                                path = out.display(),
                                saved = saved.display()
                            ));
                        }
                        let summary = ReviewSummary::within(&record, &self.scale(), self.scope());
                        let was_done = was_done && !summary.moves.is_empty();
                        let game = Reviewed { path, saved, record, summary, was_done };
                        runner.progress.suspend(|| printer.add(index, game))?;
                    }
                    ReviewEvent::Problem(problem) => {
                        runner.progress.suspend(|| remark(problem));
                        problems += 1;
                    }
                    ReviewEvent::Ended(end) => return Ok((problems, end)),
                    ReviewEvent::Found(_) | ReviewEvent::Stored(_) => {}
                },
                News::Event(_) | News::Tick => {}
            }
            runner.show(review.progress());
        }
    }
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
        json!({
            "file": self.path.to_string_lossy(),
            "saved": self.saved.as_ref().map(|path| path.to_string_lossy()),
            "engine": (!summary.engines.is_empty()).then(|| summary.engines.join(", ")),
            "scale": summary.centipawns(),
            "players": sides(&|color| record.headers.player(color).into()),
            "accuracy": sides(&|color| summary.sides[color].accuracy.map(tenths).into()),
            "agreement": sides(&|color| summary.sides[color].agreement.map(tenths).into()),
            "verdicts": sides(&verdicts),
            "turning_points": summary.turning_points.iter().map(|&node| record[node].ply()).collect::<Value>(),
            "moves": self.moves().map(|(node, before)| self.move_json(node, &before)).collect::<Value>(),
        })
    }

    /// The legal moves of the main line, each with the position before it.
    fn moves(&self) -> impl Iterator<Item = (NodeId, Position)> {
        let nodes = self.record.line_from(NodeId::ROOT).skip(1);
        nodes.scan(*self.record.start(), |position, node| {
            let Step::Move(mv) = *self.record[node].step() else { return None };
            Some((node, std::mem::replace(position, position.after(mv))))
        })
    }

    /// Where the move before `review`'s went.
    fn previous_square(&self, review: &MoveReview) -> Option<Square> {
        Some(self.record[self.record[review.node].parent()?].step().mv()?.to())
    }

    fn sentence(&self, review: &MoveReview, before: &Position) -> Option<String> {
        let previous = self.previous_square(review);
        review.reason.as_ref()?.sentence(before, review.mv, previous, Notation::usual(), Marks::Triangles)
    }

    /// A move that was not reviewed has nulls.
    fn move_json(&self, node: NodeId, before: &Position) -> Value {
        let review = self.summary.at_ply(self.record[node].ply());
        let lines = self.record[node]
            .parent()
            .map(|parent| review::judging_lines(&self.record, parent, before))
            .unwrap_or_default();
        json!({
            "ply": self.record[node].ply(),
            "move": self.record[node].step().mv(),
            "best": review.and_then(|review| review.best),
            "loss": review.map(|review| (review.loss * 100.0).floor() / 100.0),
            "verdict": review.and_then(|review| review.verdict).map(Verdict::key),
            "missed_mate": review.is_some_and(|review| review.missed_mate),
            "allowed_mate": review.is_some_and(|review| review.allowed_mate),
            "only_move": review.is_some_and(MoveReview::is_only_move),
            "reason": review.and_then(|review| self.sentence(review, before)),
            "reason_kind": review.and_then(|review| Some(review.reason.as_ref()?.kind.key())),
            "score": review.map(|review| review.after.json()),
            "lines": lines.iter().map(|line| json!({ "score": line.score.json(), "pv": line.line })).collect::<Value>(),
        })
    }

    fn rows(&self) -> Vec<String> {
        let mut rows = vec![self.path.display().to_string()];
        rows.extend(self.summary.byline().map(|byline| one_line(&byline).to_string()));
        for color in Color::ALL {
            let side = &self.summary.sides[color];
            let Some((accuracy, agreement)) = side.accuracy.zip(side.agreement) else { continue };
            let name = one_line(&self.record.player_name(color));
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
        for (node, before) in self.moves() {
            let Some(review) = self.summary.at_ply(self.record[node].ply()) else { continue };
            rows.extend(self.row(review, &before));
            rows.extend(self.sentence(review, &before).map(|sentence| format!("     {sentence}")));
        }
        if !self.summary.turning_points.is_empty() {
            let plies: Vec<_> = self
                .summary
                .turning_points
                .iter()
                .map(|&node| self.record.number(self.record[node].ply()).to_string())
                .collect();
            rows.push(tr!("review-turning-points", plies = plies.join(", ")));
        }
        rows.extend(self.was_done.then(|| tr!("review-was-done")));
        rows.extend(self.saved.as_ref().map(|path| tr!("cli-saved", path = path.display())));
        rows
    }

    fn row(&self, review: &MoveReview, position: &Position) -> Option<String> {
        let remark = review.remark()?;
        let parent = self.record[review.node].parent()?;
        let previous = self.previous_square(review);
        let written = |line: &[_]| {
            Notation::usual().line(position, &line[..line.len().min(SHOWN_PLIES)], previous, Marks::Triangles)
        };
        let MoveReview { ply, mv, before, after, .. } = *review;
        let head = format!("{:4} {}  {remark}", self.record.number(ply), written(&[mv]));
        if review.is_only_move() {
            return Some(head);
        }
        let better = tr!(
            "review-better",
            line = written(&review::judging_lines(&self.record, parent, position).first()?.line)
        );
        let loss = review.loss_label(1).map(|loss| loss + " ").unwrap_or_default();
        Some(format!("{head}  {loss}({before} → {after})  {better}"))
    }
}
