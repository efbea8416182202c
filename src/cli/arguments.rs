//! The arguments that several commands take.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::value_parser;

use crate::arguments::LONGEST_MS;
use crate::config::{EngineChoice, EngineEntry, EngineList, Home, Launch};
use crate::record;
use crate::shogi::{Color, History, Position};
use crate::tr;

#[derive(clap::Args)]
pub(super) struct PositionArg {
    #[arg(long, num_args = 1.., default_value = "startpos", help = tr!("cli-position"))]
    position: Vec<String>,
}

impl PositionArg {
    fn text(&self) -> Result<String> {
        record::position_as_usi(&self.position.join(" ")).map_err(anyhow::Error::msg)
    }

    pub fn history(&self) -> Result<History> {
        Ok(self.text()?.parse()?)
    }

    /// The position even if it is impossible, provided that no moves follow it.
    pub fn diagram(&self) -> Option<Position> {
        let (position, moves) = History::split(&self.text().ok()?).ok()?;
        moves.is_empty().then_some(position)
    }
}

/// The game that the words of a `--position` give.
pub(super) fn history(words: &[String]) -> Result<History> {
    PositionArg { position: words.to_vec() }.history()
}

#[derive(clap::Args)]
pub(super) struct WaitArg {
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..=LONGEST_MS), help = tr!("cli-wait"))]
    wait_ms: Option<u64>,
}

impl WaitArg {
    pub fn or(&self, usual: Duration) -> Duration {
        self.wait_ms.map_or(usual, Duration::from_millis)
    }

    /// The engine that `choice` names, with `options` over its profile. The list of engines is read only for a name.
    pub fn launch(&self, home: &Home, choice: &EngineChoice, options: &[(String, String)]) -> Result<Launch> {
        let list = if matches!(choice, EngineChoice::Registered { .. }) {
            home.load()?
        } else {
            EngineList::unregistered(home)
        };
        let mut launch = list.resolve(choice)?;
        launch.given.extend(options.iter().cloned());
        launch.program.wait = self.or(launch.program.wait);
        Ok(launch)
    }
}

/// How a command's one engine is run.
#[derive(clap::Args)]
pub(super) struct EngineArgs {
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment, help = tr!("cli-option"))]
    option: Vec<(String, String)>,
    #[arg(long, value_name = "FILE", help = tr!("cli-log"))]
    pub log: Option<PathBuf>,
    #[command(flatten)]
    wait: WaitArg,
}

impl EngineArgs {
    pub fn launch(&self, home: &Home, choice: &EngineChoice) -> Result<Launch> {
        self.wait.launch(home, choice, &self.option)
    }

    /// The engine that is named, or else the strongest that takes the options given.
    pub fn launch_strongest(&self, home: &Home, named: Option<&EngineChoice>) -> Result<Launch> {
        if let Some(engine) = named {
            return self.launch(home, engine);
        }
        let builtin = self.launch(home, &EngineChoice::default())?;
        let is_usable = |entry: &EngineEntry| {
            entry.program.path.is_file()
                && builtin.given.keys().all(|name| entry.identity.meant_by(name).is_some())
        };
        match home.load::<EngineList>() {
            Ok(list) => self.launch(home, &list.strongest(is_usable)),
            Err(error) => {
                super::remark(error);
                Ok(builtin)
            }
        }
    }
}

/// Reads `NAME=VALUE`. The value stays as it was typed.
pub(super) fn assignment(text: &str) -> Result<(String, String), String> {
    match text.split_once('=') {
        Some((name, value)) if !name.trim().is_empty() && !text.contains(['\r', '\n']) => {
            Ok((name.trim().to_owned(), value.to_owned()))
        }
        _ => Err(tr!("cli-not-an-assignment")),
    }
}

pub(super) fn side(text: &str) -> Result<Color, String> {
    match &*text.to_lowercase() {
        "black" | "sente" | "先手" | "下手" => Ok(Color::Black),
        "white" | "gote" | "後手" | "上手" => Ok(Color::White),
        _ => Err(tr!("review-bad-side")),
    }
}
