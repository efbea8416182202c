//! `run tournament`, `run sprt`, `run spsa` and `run generate`.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use super::overrides::Overrides;
use super::results::{engine_tables, standings};
use super::runner::{News, Runner};
use super::{print, remark};
use crate::config::Home;
use crate::service::Tournament;
use crate::shogi::ByColor;
use crate::tournament::{
    GameResult, GameRow, Override, Plan, Refusal, Request, Snapshot, Status, Summary, Verdict,
};
use crate::tr;

/// The standings under the progress bar must fit a terminal.
const LIVE_ROWS: usize = 12;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    #[command(about = tr!("cli-run-tournament"))]
    Tournament(Args),
    #[command(about = tr!("cli-run-sprt"))]
    Sprt(Args),
    #[command(about = tr!("cli-run-spsa"))]
    Spsa(Args),
    #[command(about = tr!("cli-run-generate"))]
    Generate(Args),
}

#[derive(clap::Args)]
pub(super) struct Args {
    #[arg(help = tr!("cli-run-config"))]
    config: Option<PathBuf>,
    #[arg(long, value_name = "DIR", help = tr!("cli-run-dir"))]
    run_dir: Option<PathBuf>,
    #[arg(long, value_name = "DIR", help = tr!("cli-run-output"))]
    output_dir: Option<PathBuf>,
    #[arg(long, value_name = "NAME", help = tr!("cli-run-name"))]
    experiment_name: Option<String>,
    #[arg(long, help = tr!("cli-run-no-resume"))]
    no_resume: bool,
    #[arg(long, help = tr!("cli-run-dry"))]
    dry_run: bool,
    #[arg(long, help = tr!("cli-run-validate"))]
    validate_only: bool,
    #[arg(long, value_name = "N", help = tr!("cli-run-games"))]
    games: Option<u32>,
    #[arg(long, value_name = "off|warn|error", help = tr!("cli-run-path-preflight"))]
    path_preflight: Option<String>,
    #[arg(long, value_name = "cas|preplaced", help = tr!("cli-run-provision"))]
    provision: Option<String>,
    #[arg(long, value_name = "LEVEL", help = tr!("cli-run-log-level"))]
    log_level: Option<String>,
    #[command(flatten)]
    overrides: Overrides,
}

impl Command {
    pub fn run(self, json: bool) -> Result<()> {
        let home = Home::find()?;
        let (Self::Tournament(args) | Self::Sprt(args) | Self::Spsa(args) | Self::Generate(args)) = &self;
        let request = Request {
            sprt: matches!(self, Self::Sprt(_)),
            spsa: matches!(self, Self::Spsa(_)),
            generate: matches!(self, Self::Generate(_)),
            ..args.request()?
        };
        let plan = request.plan(&home)?;
        if args.dry_run || args.validate_only {
            return describe(&plan, args.dry_run, json);
        }
        let mut runner = Runner::start(&home, None)?;
        let template = "{bar:30} {pos}/{len} {elapsed_precise} {msg}";
        runner.progress.finish_and_clear();
        runner.progress =
            ProgressBar::new(plan.total_games() as u64).with_style(ProgressStyle::with_template(template)?);
        let snapshot = follow(&runner, &runner.service.tournament(plan.clone()), plan.is_chatty());
        runner.progress.finish_and_clear();
        report(&plan, &snapshot, json)
    }
}

impl Args {
    fn request(&self) -> Result<Request> {
        let output = self.output_dir.as_ref().map(std::path::absolute).transpose()?;
        let flags = [
            ("experiment_name", self.experiment_name.clone()),
            ("output_dir", output.map(|path| path.display().to_string())),
            ("system.path_preflight", self.path_preflight.clone()),
            ("system.instance_scheduling.provision", self.provision.clone()),
            ("log_level", self.log_level.clone()),
        ];
        let flags = flags.into_iter().filter_map(|(key, value)| Some(Override::new(key, value?)));
        Ok(Request {
            file: self.config.clone(),
            games: self.games,
            overrides: self.overrides.0.iter().cloned().chain(flags).collect(),
            run_dir: self.run_dir.clone(),
            afresh: self.no_resume,
            ..Request::default()
        })
    }
}

/// Says that `plan` is sound, and lists its games if `in_full`.
fn describe(plan: &Plan, in_full: bool, json: bool) -> Result<()> {
    for warning in plan.warnings().iter() {
        remark(tr!("cli-warning", warning = warning));
    }
    let total = plan.total_games();
    let parallel = plan.parallel();
    let games = (0..if in_full { total } else { 0 }).map(|index| plan.game(index));
    if json {
        let games: Vec<_> = games.collect();
        return print(
            json!({ "total_games": total, "num_parallel": parallel, "warnings": plan.warnings(), "games": games }),
        );
    }
    let lines =
        games.map(|game| format!("{}  ▲{}  △{}  {}\n", game.game_id, game.black, game.white, game.sfen));
    print(lines.collect::<String>() + &tr!("cli-run-valid", games = total, parallel = parallel))
}

fn game_line(snapshot: &Snapshot, game: &GameRow) -> String {
    let ByColor { black, white } = game.players.map(|player| &snapshot.engines[player]);
    let score = match game.result {
        GameResult::Won(winner) => winner.pick("1-0", "0-1"),
        GameResult::Drawn => "½-½",
        GameResult::Invalid => "*",
    };
    let reason =
        if game.is_forfeit() || game.is_anomalous() { game.explanation() } else { game.reason_name() };
    format!("{}  ▲{black} {score} △{white}  {reason}", game.id)
}

/// Shows `run` until it has ended. Off a terminal there is no bar, and each game gets a line instead.
fn follow(runner: &Runner, run: &Tournament, is_chatty: bool) -> Arc<Snapshot> {
    let bar = &runner.progress;
    let mut shown = Arc::new(Snapshot::default());
    if let Some(url) = run.dashboard() {
        bar.suspend(|| remark(tr!("dashboard-at", url = url)));
    }
    while shown.status.is_active() {
        if matches!(runner.next(&[]), News::Interrupt) {
            run.stop();
        }
        let snapshot = run.snapshot();
        if Arc::ptr_eq(&snapshot, &shown) {
            continue;
        }
        for warning in snapshot.warnings[shown.warnings.len()..].iter() {
            runner.warn(warning);
        }
        let is_building = matches!(snapshot.status, Status::Building(_)) && snapshot.status != shown.status;
        let mut lines = Vec::from_iter(is_building.then(|| snapshot.status.to_string()));
        if let Some(folder) =
            snapshot.folder.as_ref().filter(|_| shown.folder.is_none() && snapshot.refusal.is_none())
        {
            lines.push(tr!("summary-folder", path = folder.display()));
            if snapshot.resumed > 0 {
                lines.push(tr!("cli-run-resumed", games = snapshot.resumed));
            }
        }
        let fresh = (shown.games.len().max(snapshot.resumed)..snapshot.games.len())
            .filter_map(|index| snapshot.games.get(index));
        let told =
            fresh.filter(|game| game.is_forfeit() || game.is_anomalous() || is_chatty && bar.is_hidden());
        lines.extend(told.map(|game| game_line(&snapshot, game)));
        if !lines.is_empty() {
            bar.suspend(|| remark(lines.join("\n")));
        }
        if !bar.is_hidden() {
            let headline = snapshot.headline();
            bar.set_position(snapshot.games.len() as u64);
            bar.set_message(format!(
                "{}\n{}",
                headline.time_left.unwrap_or(headline.status),
                standings(&snapshot, LIVE_ROWS)
            ));
        }
        shown = snapshot;
    }
    shown
}

fn training_line(data: &Value) -> String {
    let total = |name: &str| data["totals"][name].as_u64().unwrap_or_default();
    let folder = data["folder"].as_str().unwrap_or_default();
    tr!("cli-run-training", positions = total("positions"), count = total("files"), path = folder)
}

fn report(plan: &Plan, snapshot: &Snapshot, json: bool) -> Result<()> {
    let status = &snapshot.status;
    let completed = snapshot.games.len();
    let ending = tr!(
        "cli-run-ended",
        status = status,
        completed = completed,
        scheduled = snapshot.scheduled,
        invalid = snapshot.invalid
    );
    let training = snapshot.folder.as_deref().and_then(|folder| plan.training_data(folder));
    let ending = match &training {
        Some(data) => format!("{}\n{ending}", training_line(data)),
        None => ending,
    };
    let printed = match &snapshot.folder {
        _ if snapshot.refusal.is_some() => Ok(()),
        Some(folder) if json => Summary::open(folder).map_err(Into::into).and_then(|summary| {
            let mut summary = summary.json();
            if let Some(data) = training {
                summary["records"] = data;
            }
            print(summary)
        }),
        Some(_) if completed > 0 => {
            print(format!("{}{}\n{ending}", engine_tables(snapshot, &[]), standings(snapshot, usize::MAX)))
        }
        _ => Ok(()),
    };
    match status {
        Status::Ended(completion) if completion.verdict == Verdict::Failed => {
            let advice = match snapshot.refusal {
                Some(Refusal::Changed) => Some(tr!("cli-run-afresh-advice")),
                Some(Refusal::Failed) => None,
                None => (snapshot.resumable && completed > 0).then(|| tr!("cli-run-resume-advice")),
            };
            let lines: Vec<_> =
                completion.message.clone().or(Some(status.to_string())).into_iter().chain(advice).collect();
            bail!("{}", lines.join("\n"))
        }
        _ => {
            if snapshot.resumable {
                remark(tr!("cli-run-replay-advice"));
            } else if snapshot.sprt.is_some() && snapshot.can_be_extended() {
                remark(tr!("cli-run-extend-advice"));
            }
            printed
        }
    }
}
