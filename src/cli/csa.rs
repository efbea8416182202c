//! `csa`: playing and watching on a server.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::{Value, json};

use super::arguments::EngineArgs;
use super::runner::{News, Runner};
use super::{print, remark};
use crate::book::Book;
use crate::config::{EngineChoice, Home};
use crate::csa::{Account, BridgeConfig, GameSummary, Password, Preset, Series, Server, Status, Wish};
use crate::game::{Outcome, Reason};
use crate::play::{GameCommand, GameEvent};
use crate::record::Format;
use crate::service::{Event, Game, GameFiles, ServerEvent, Visit};
use crate::shogi::History;
use crate::shogi::notation::{Marks, Notation};
use crate::text::one_line;
use crate::{files, tr};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    #[command(about = tr!("cli-csa-play"))]
    Play(Box<Play>),
    #[command(about = tr!("cli-csa-watch"))]
    Watch {
        #[command(flatten)]
        place: Place,
        #[arg(help = tr!("cli-csa-id"))]
        id: Option<String>,
    },
}

#[derive(clap::Args)]
pub(super) struct Place {
    #[arg(long, value_parser = PossibleValuesParser::new(Preset::ALL.map(Preset::key)).map(preset), help = tr!("cli-csa-preset"))]
    preset: Option<Preset>,
    #[arg(long, help = tr!("cli-csa-host"))]
    host: Option<String>,
    #[arg(long, help = tr!("cli-csa-port"))]
    port: Option<u16>,
    #[arg(long, value_name = "FOLDER", help = tr!("cli-csa-out"))]
    out: Option<PathBuf>,
    #[arg(long, help = tr!("cli-csa-verbose"))]
    verbose: bool,
}

#[derive(clap::Args)]
pub(super) struct Play {
    #[arg(help = tr!("cli-csa-config"))]
    config: Option<PathBuf>,
    #[arg(long, help = tr!("cli-csa-engine"))]
    engine: Option<EngineChoice>,
    #[command(flatten)]
    place: Place,
    #[arg(long, value_name = "NAME", help = tr!("cli-csa-user"))]
    user: Option<String>,
    #[arg(long, value_name = "VAR", help = tr!("cli-csa-password"))]
    password_env: Option<String>,
    #[arg(long, value_name = "NAME", help = tr!("cli-csa-game"))]
    game: Option<String>,
    #[arg(long, value_name = "N", help = tr!("cli-csa-games"))]
    games: Option<u32>,
    #[arg(long, help = tr!("cli-csa-ponder"))]
    ponder: bool,
    #[arg(long, help = tr!("cli-csa-early-ponder"))]
    early_ponder: bool,
    #[arg(long, help = tr!("cli-csa-no-scores"))]
    no_scores: bool,
    #[command(flatten)]
    running: EngineArgs,
}

struct Followed {
    summary: GameSummary,
    handle: Game,
    history: History,
    outcome: Option<Outcome>,
    record: Option<PathBuf>,
}

fn preset(key: String) -> Preset {
    Preset::ALL.into_iter().find(|preset| preset.key() == key).unwrap_or(Preset::Floodgate)
}

impl Command {
    pub fn run(self, json: bool) -> Result<()> {
        let home = Home::find()?;
        match self {
            Self::Play(play) => play.run(&home, json),
            Self::Watch { place, id } => {
                let server = place.server(&BridgeConfig::default())?;
                let runner = Runner::start(&home, None)?;
                let Some(id) = id else {
                    let ids = runner
                        .wait(&mut runner.service.games_on_server(server), &[])?
                        .map_err(anyhow::Error::msg)?;
                    runner.progress.finish_and_clear();
                    let text = if ids.is_empty() { tr!("csa-no-games") } else { ids.join("\n") };
                    return print(if json { json!({ "games": ids }).to_string() } else { text });
                };
                let visit = runner.service.watch_on_server(server, id, place.files(Format::Kif)?);
                place.follow(runner, &visit, json)
            }
        }
    }
}

impl Play {
    fn account(&self, config: &BridgeConfig) -> Result<Account> {
        let preset = self.place.preset;
        let password = match &self.password_env {
            // The name is not repeated, since a password may have been typed in its place.
            Some(variable) => {
                Password::new(std::env::var(variable).ok().context(tr!("cli-csa-no-variable"))?)
            }
            None => config.server.password.clone().context(tr!("cli-csa-needs", flag = "--password-env"))?,
        };
        let game = self.game.as_deref().or(preset.map(Preset::game)).unwrap_or_default();
        let name =
            self.user.clone().or(config.server.id.clone()).context(tr!("cli-csa-needs", flag = "--user"))?;
        Ok(Account {
            sends_scores: !self.no_scores
                && config.sends_scores().or(preset.map(Preset::sends_scores)).unwrap_or(true),
            keep_alive: config.keep_alive(),
            ..Account::new(self.place.server(config)?, name, password.for_game(game))
        })
    }

    fn run(self, home: &Home, json: bool) -> Result<()> {
        let config = self
            .config
            .as_deref()
            .map(BridgeConfig::read)
            .transpose()
            .map_err(anyhow::Error::msg)?
            .unwrap_or_default();
        let series = Series {
            account: self.account(&config)?,
            games: Some(self.games.or(config.repeat).unwrap_or(1)).filter(|&games| games > 0),
            logs_in_again: config.auto_relogin.unwrap_or(true),
            restarts_engine: config.restart_player_every_game,
            ponders: self.ponder || self.early_ponder,
        };
        let engine = self.engine.clone().or(config.engine().map(|path| EngineChoice::Path(path.to_owned())));
        let mut launch =
            self.running.launch(home, &engine.context(tr!("cli-csa-needs", flag = "--engine"))?)?;
        launch.saved.extend(config.options().into_iter().filter(|_| self.engine.is_none()));
        launch.early_ponder = self.early_ponder || config.ponders_early() && self.engine.is_none();
        launch.book = config.book().map(Book::open).transpose()?;
        // An engine inherits the environment, and its output goes to logs.
        launch.program.env.extend(self.password_env.clone().map(|variable| (variable, String::new())));
        let format = config.record_file_format.as_deref().and_then(|format| format.parse().ok());
        let files = self
            .place
            .files(format.filter(|format| GameFiles::FORMATS.contains(format)).unwrap_or(Format::Kif))?;
        let runner = Runner::with_log(home, self.running.log.as_deref(), self.config.as_deref())?;
        let visit = runner.service.play_on_server(series, Some(launch), files);
        self.place.follow(runner, &visit, json)
    }
}

impl Place {
    fn server(&self, config: &BridgeConfig) -> Result<Server> {
        let usual = self.preset.map(Preset::host).filter(|host| !host.is_empty()).map(str::to_owned);
        let host = self
            .host
            .clone()
            .or(usual)
            .or(config.server.host.clone())
            .context(tr!("cli-csa-needs", flag = "--host"))?;
        Ok(Server { host, port: self.port.or(config.server.port).unwrap_or(Server::USUAL_PORT) })
    }

    fn files(&self, format: Format) -> Result<GameFiles> {
        self.out.as_deref().map(files::check_writable_folder).transpose()?;
        Ok(GameFiles { folder: self.out.clone(), format })
    }

    fn follow(&self, mut runner: Runner, visit: &Visit, json: bool) -> Result<()> {
        let mut games: Vec<Followed> = Vec::new();
        let say = |text: &str| runner.progress.suspend(|| remark(one_line(text)));
        let failure = loop {
            match runner.next(&Vec::from_iter(visit.engine())) {
                News::Interrupt => interrupt(visit, games.last().filter(|game| game.outcome.is_none()), &say),
                News::Event(Event::Server { event, .. }) => match event {
                    ServerEvent::Status(status @ (Status::Retrying(..) | Status::Notice(_))) => {
                        say(&status.text())
                    }
                    ServerEvent::Status(status) => runner.progress.set_message(status.text()),
                    ServerEvent::Line { is_sent, text } if self.verbose => {
                        say(&format!("{} {text}", if is_sent { '>' } else { '<' }))
                    }
                    ServerEvent::Line { .. } => {}
                    ServerEvent::GameBegun => games.extend(visit.take_game().map(Followed::new)),
                    ServerEvent::Left(failure) => break failure,
                },
                News::Event(event) => {
                    for game in games.iter_mut().rev().take(2) {
                        game.hear(&event, &runner, json)?;
                    }
                }
                News::Tick => {}
            }
        };
        runner.progress.finish_and_clear();
        runner.service.shut_down()?;
        if json {
            print(json!({ "games": games.iter().map(Followed::json).collect::<Value>() }))?;
        }
        if let Some(failure) = failure {
            bail!(failure);
        }
        let last = games
            .last()
            .and_then(|game| game.outcome.as_ref())
            .filter(|outcome| outcome.reason == Reason::Interrupted);
        ensure!(last.is_none(), last.map(|outcome| outcome.explanation.clone()).unwrap_or_default());
        Ok(())
    }
}

/// The first lets a game of our own be finished.
fn interrupt(visit: &Visit, game: Option<&Followed>, say: &dyn Fn(&str)) {
    if visit.is_stopping() || visit.engine().is_none() {
        visit.wish(Wish::StopNow);
        if let Some(game) = game {
            game.handle.send(GameCommand::Abort);
        }
    } else {
        visit.wish(Wish::StopAfterGame);
        if game.is_some() {
            say(&tr!("cli-csa-finishing"));
        }
    }
}

impl Followed {
    fn new((summary, handle): (GameSummary, Game)) -> Self {
        Self { history: summary.start.clone(), summary, handle, outcome: None, record: None }
    }

    fn hear(&mut self, event: &Event, runner: &Runner, json: bool) -> Result<()> {
        let id = self.handle.id();
        let show = |text: String| if json { Ok(()) } else { runner.progress.suspend(|| print(text)) };
        match event {
            Event::Game { game, event } if *game == id => match event {
                GameEvent::Moved { mv, time, .. } => {
                    let written = Notation::usual().line(
                        self.history.position(),
                        &[*mv],
                        self.history.previous_square(),
                        Marks::Triangles,
                    );
                    self.history.play(*mv).expect("the referee has checked it");
                    let row = format!("{:3} {written} ({} s)", self.history.moves().len(), time.as_secs());
                    if self.summary.own_side.is_none() {
                        show(row.clone())?;
                    }
                    runner.progress.set_message(row);
                }
                GameEvent::Started { .. } => show(self.summary.id.clone())?,
                GameEvent::Refused(problem) => runner.warn(problem),
                GameEvent::Ended(outcome) => {
                    show(outcome.explanation.clone())?;
                    self.outcome = Some(outcome.clone());
                }
                GameEvent::TookBack { .. } | GameEvent::Paused | GameEvent::Resumed => {}
            },
            Event::Saved { game, saved } if *game == id => self.record = Some(saved.path.clone()),
            Event::SaveFailed { game, error } if *game == id => runner.warn(error),
            Event::GameClosed { game } if *game == id => {
                self.record.iter().try_for_each(|path| show(tr!("cli-saved", path = path.display())))?;
            }
            _ => {}
        }
        Ok(())
    }

    fn json(&self) -> Value {
        json!({
            "id": self.summary.id,
            "color": self.summary.own_side,
            "black": self.summary.names.black,
            "white": self.summary.names.white,
            "winner": self.outcome.as_ref().and_then(|outcome| outcome.winner),
            "reason": self.outcome.as_ref().map(|outcome| outcome.reason.key()),
            "moves": self.history.moves(),
            "record": self.record.as_ref().map(|path| path.to_string_lossy()),
        })
    }
}
