//! The command line. Results go to stdout, and progress and errors to stderr.

mod analyse;
mod arguments;
mod book;
mod books;
mod convert;
mod convert_training;
mod council;
mod csa;
mod dashboard;
mod doctor;
mod engines;
mod inspect;
mod library;
mod mate;
mod networks;
mod odds;
mod openings;
mod overrides;
mod play;
mod ratings;
mod record_files;
mod replay;
mod results;
mod review;
mod run;
mod runner;
mod sheet;
mod suite;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::tr;

#[derive(Parser)]
#[command(name = "komadai-cli", version, about = tr!("cli-about"))]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
    #[arg(long, global = true, help = tr!("cli-json"))]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    #[command(about = tr!("cli-play"))]
    Play(Box<play::Args>),
    #[command(alias = "analyze", about = tr!("cli-analyse"))]
    Analyse(analyse::Args),
    #[command(about = tr!("cli-review"))]
    Review(review::Args),
    #[command(about = tr!("cli-library"))]
    Library(Box<library::Args>),
    #[command(about = tr!("cli-mate"))]
    Mate(mate::Args),
    #[command(about = tr!("cli-book"))]
    Book(book::Args),
    #[command(subcommand, about = tr!("cli-csa"))]
    Csa(csa::Command),
    #[command(subcommand, about = tr!("cli-books"))]
    Books(books::Command),
    #[command(subcommand, about = tr!("cli-engines"))]
    Engines(engines::Command),
    #[command(subcommand, about = tr!("cli-networks"))]
    Networks(networks::Command),
    #[command(about = tr!("cli-doctor"))]
    Doctor(doctor::Args),
    #[command(subcommand, about = tr!("cli-run"))]
    Run(run::Command),
    #[command(about = tr!("cli-suite"))]
    Suite(suite::Args),
    #[command(subcommand, about = tr!("cli-openings"))]
    Openings(openings::Command),
    #[command(subcommand, about = tr!("cli-results"))]
    Results(results::Command),
    #[command(about = tr!("cli-replay"))]
    ReplayPosition(replay::Args),
    #[command(subcommand, about = tr!("cli-dashboard"))]
    Dashboard(dashboard::Command),
    #[command(about = tr!("cli-worker"))]
    Worker,
    #[command(about = tr!("cli-inspect"))]
    Inspect(inspect::Args),
    #[command(about = tr!("cli-convert"))]
    Convert(convert::Args),
    #[command(about = tr!("cli-sheet"))]
    Sheet(sheet::Args),
}

/// Carries out the program's arguments. Wrong usage ends the process with code 2.
pub fn run() -> ExitCode {
    // Windows' shells leave `*.kif` for the program to expand.
    let Cli { command, json } = Cli::parse_from(overrides::spell_out(wild::args_os().collect()));
    let result = match command {
        Command::Play(args) => args.run(json),
        Command::Analyse(args) => args.run(json),
        Command::Review(args) => args.run(json),
        Command::Library(args) => args.run(json),
        Command::Mate(args) => args.run(json),
        Command::Book(args) => args.run(json),
        Command::Csa(command) => command.run(json),
        Command::Books(command) => command.run(json),
        Command::Engines(command) => command.run(json),
        Command::Networks(command) => command.run(json),
        Command::Doctor(args) => args.run(json),
        Command::Run(command) => command.run(json),
        Command::Suite(args) => args.run(json),
        Command::Openings(command) => command.run(json),
        Command::Results(command) => command.run(json),
        Command::ReplayPosition(args) => args.run(json),
        Command::Dashboard(command) => command.run(json),
        Command::Worker => crate::tournament::serve_as_worker().map_err(Into::into),
        Command::Inspect(args) => args.run(json),
        Command::Convert(args) => args.run(json),
        Command::Sheet(args) => args.run(json),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            remark(tr!("cli-error", error = error));
            ExitCode::FAILURE
        }
    }
}

/// Writes a line to stdout. A reader that has seen enough, as `head` does, is no failure.
fn print(text: impl std::fmt::Display) -> Result<()> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// Writes a line to stderr, if that can be done.
fn remark(text: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{text}");
}

fn tenths(number: f64) -> f64 {
    (number * 10.0).round() / 10.0
}
