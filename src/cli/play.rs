//! `play`: one game between two engines.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::ValueEnum;
use serde_json::{Value, json};

use super::arguments::{PositionArg, WaitArg, assignment};
use super::odds::Odds;
use super::runner::{News, Runner};
use super::{print, remark};
use crate::arguments::LimitArgs;
use crate::book::{Book, Choice};
use crate::config::{EngineChoice, Home, Launch};
use crate::files::FileError;
use crate::game::{Outcome, Reason, Rules};
use crate::play::{GameCommand, GameEvent};
use crate::search::Strategy;
use crate::service::{Event, Game, GameSetup, SeatSetup};
use crate::shogi::notation::{Marks, Notation};
use crate::shogi::{ByColor, Color, Handicap, History, ImpasseRule};
use crate::tr;

#[derive(clap::Args)]
pub(super) struct Args {
    #[arg(long, value_name = "ENGINE", help = tr!("cli-black"))]
    black: EngineChoice,
    #[arg(long, value_name = "ENGINE", help = tr!("cli-white"))]
    white: EngineChoice,
    #[command(flatten)]
    position: PositionArg,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    odds: Odds,
    #[arg(long, value_name = "N", default_value_t = 512, help = tr!("cli-max-plies"))]
    max_plies: u32,
    #[arg(long, value_name = "RULE", default_value = "27", help = tr!("cli-impasse"))]
    impasse: Impasse,
    #[arg(long, value_name = "MS", default_value_t = 500, help = tr!("cli-grace"))]
    grace_ms: u32,
    #[arg(long, help = tr!("cli-ponder"))]
    ponder: bool,
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment, help = tr!("cli-option"))]
    black_option: Vec<(String, String)>,
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment, help = tr!("cli-option"))]
    white_option: Vec<(String, String)>,
    #[arg(long, value_name = "OPENING", help = tr!("cli-seat-opening"))]
    black_opening: Option<Strategy>,
    #[arg(long, value_name = "OPENING", help = tr!("cli-seat-opening"))]
    white_opening: Option<Strategy>,
    #[arg(long, value_name = "FILE", help = tr!("cli-seat-book"))]
    black_book: Option<PathBuf>,
    #[arg(long, value_name = "FILE", help = tr!("cli-seat-book"))]
    white_book: Option<PathBuf>,
    #[arg(long, value_name = "RULE", requires = "black_book", help = tr!("cli-book-choice"))]
    black_book_choice: Option<Choice>,
    #[arg(long, value_name = "RULE", requires = "white_book", help = tr!("cli-book-choice"))]
    white_book_choice: Option<Choice>,
    #[arg(long, help = tr!("cli-own-book"))]
    black_own_book: bool,
    #[arg(long, help = tr!("cli-own-book"))]
    white_own_book: bool,
    #[arg(long, value_name = "FILE", help = tr!("cli-out"))]
    out: Option<PathBuf>,
    #[arg(long, value_name = "FILE", help = tr!("cli-log"))]
    log: Option<PathBuf>,
    #[command(flatten)]
    wait: WaitArg,
}

#[derive(Clone, Copy, ValueEnum)]
enum Impasse {
    #[value(name = "27")]
    Points27,
    #[value(name = "24")]
    Points24,
    Try,
    Off,
}

/// All that a game has told.
struct PlayedGame {
    history: History,
    outcome: Outcome,
    record: Option<PathBuf>,
    unsaved: Option<FileError>,
}

impl Args {
    pub fn run(self, json: bool) -> Result<()> {
        let home = Home::find()?;
        let setup = self.setup(&home)?;
        let start = setup.start.clone();
        let used = [&self.out, &self.black_book, &self.white_book].into_iter().filter_map(Option::as_deref);
        let mut runner = Runner::with_log(&home, self.log.as_deref(), used)?;
        let game = runner.service.play(setup);
        let played = self.follow(&runner, &game, start);
        runner.progress.finish_and_clear();
        for engine in Color::ALL.iter().filter_map(|&color| game.engine(color)) {
            runner.report_anomalies(engine);
        }

        let Outcome { winner, reason, explanation, .. } = &played.outcome;
        let is_unplayed = winner.is_none() && matches!(reason, Reason::EngineFailure | Reason::Interrupted);
        if json {
            print(played.json(&game))?;
        } else {
            played.print(is_unplayed)?;
        }
        if is_unplayed {
            bail!("{explanation}");
        }
        if json && matches!(reason, Reason::EngineFailure | Reason::IllegalMove | Reason::Timeout) {
            remark(explanation);
        }
        runner.service.shut_down()?;
        played.unsaved.map_or(Ok(()), |error| Err(error.into()))
    }

    fn setup(&self, home: &Home) -> Result<GameSetup> {
        let start = self.position.history()?;
        let seat = |color: Color| -> Result<_> {
            let options = color.pick(&self.black_option, &self.white_option);
            let mut launch = self.wait.launch(home, color.pick(&self.black, &self.white), options)?;
            let book = color.pick(&self.black_book, &self.white_book);
            let choice = color.pick(self.black_book_choice, self.white_book_choice).unwrap_or_default();
            launch.book = book.as_deref().map(Book::open).transpose()?.map(|book| book.with_choice(choice));
            launch.own_book = color.pick(self.black_own_book, self.white_own_book);
            if let Some(strategy) = color.pick(self.black_opening, self.white_opening) {
                ask_for_opening(&mut launch, strategy, &start, color)?;
            }
            Ok(SeatSetup::Engine(Box::new(launch)))
        };
        let impasse = match self.impasse {
            Impasse::Points27 => ImpasseRule::Points27,
            Impasse::Points24 => ImpasseRule::Points24,
            Impasse::Try => ImpasseRule::Try,
            Impasse::Off => ImpasseRule::Off,
        };
        let max_plies = Some(self.max_plies).filter(|&most| most > 0);
        let grace = self.grace_ms.into();
        Ok(GameSetup {
            seats: ByColor { black: seat(Color::Black)?, white: seat(Color::White)? },
            start,
            limits: self.odds.over(&self.limits),
            rules: Rules { impasse, max_plies, grace: Duration::from_millis(grace) },
            ponder: self.ponder,
            files: Default::default(),
            out: self.out.clone(),
        })
    }

    fn follow(&self, runner: &Runner, game: &Game, history: History) -> PlayedGame {
        let engines: Vec<_> = Color::ALL.iter().filter_map(|&color| game.engine(color)).collect();
        let mut played =
            PlayedGame { history, outcome: Outcome::interruption(), record: None, unsaved: None };
        loop {
            match runner.next(&engines) {
                News::Interrupt => game.send(GameCommand::Abort),
                News::Event(Event::Game { event: GameEvent::Moved { mv, evaluation, .. }, .. }) => {
                    let text =
                        Notation::usual().line(played.history.position(), &[mv], None, Marks::Triangles);
                    let score = evaluation.map(|evaluation| evaluation.score.to_string()).unwrap_or_default();
                    played.history.play(mv).expect("the referee has checked it");
                    runner.progress.set_message(format!("{} {text} {score}", played.history.moves().len()));
                }
                News::Event(Event::Game { event: GameEvent::Ended(outcome), .. }) => played.outcome = outcome,
                News::Event(Event::Game { event: GameEvent::Refused(reason), .. }) => runner.warn(reason),
                News::Event(Event::Saved { saved, .. }) => {
                    if let Some(notice) = saved.notice() {
                        runner.progress.suspend(|| remark(notice));
                    }
                    played.record.get_or_insert(saved.path);
                }
                // The game is not lost as long as the file that was asked for is written.
                News::Event(Event::SaveFailed { error, .. }) => match &error {
                    FileError::Write { path, .. } if self.out.as_ref() == Some(path) => {
                        played.unsaved = Some(error)
                    }
                    _ => runner.warn(error),
                },
                News::Event(Event::GameClosed { .. }) => return played,
                News::Event(_) | News::Tick => {}
            }
        }
    }
}

fn ask_for_opening(launch: &mut Launch, strategy: Strategy, start: &History, color: Color) -> Result<()> {
    if !launch.builtin.is_some_and(Strategy::is_for) {
        bail!(tr!("cli-opening-not-for", engine = launch.name));
    }
    let handicap = Handicap::of(start.start()).unwrap_or_default();
    if !strategy.suits(handicap, color) {
        let suiting = Strategy::all().filter(|other| other.suits(handicap, color));
        bail!(tr!(
            "cli-opening-unsuited",
            opening = strategy.name(),
            side = start.side(color).name(),
            start = handicap.name(),
            known = suiting.map(String::from).collect::<Vec<_>>().join(", ")
        ));
    }
    launch.given.insert(Strategy::OPTION.to_owned(), strategy.to_string());
    Ok(())
}

impl PlayedGame {
    fn print(&self, is_unplayed: bool) -> Result<()> {
        let moves = self.history.moves();
        let mut position = *self.history.start();
        for (row, some) in moves.chunks(10).enumerate() {
            let previous = (row * 10).checked_sub(1).map(|last| moves[last].to());
            print(format!(
                "{:3} {}",
                row * 10 + 1,
                Notation::usual().line(&position, some, previous, Marks::Triangles)
            ))?;
            for &mv in some {
                position.apply(mv);
            }
        }
        if !is_unplayed {
            print(&self.outcome.explanation)?;
        }
        self.record.as_ref().map_or(Ok(()), |path| print(tr!("cli-saved", path = path.display())))
    }

    fn json(&self, game: &Game) -> Value {
        let engines = Color::ALL.into_iter().filter_map(|side| Some((side, game.engine(side)?)));
        let mut anomalies: Vec<_> = engines
            .flat_map(|(side, engine)| engine.anomalies().into_iter().map(move |anomaly| (side, anomaly)))
            .collect();
        anomalies.sort_by_key(|(_, anomaly)| anomaly.at);
        let anomalies = anomalies
            .iter()
            .map(|(side, anomaly)| json!({ "side": side, "kind": anomaly.kind.key(), "line": anomaly.line }));
        json!({
            "winner": self.outcome.winner,
            "reason": self.outcome.reason.key(),
            "moves": self.history.moves(),
            "anomalies": anomalies.collect::<Value>(),
            "explanation": self.outcome.explanation,
            "black": game.engine(Color::Black).map(|engine| engine.name()),
            "white": game.engine(Color::White).map(|engine| engine.name()),
            "start_sfen": self.history.start().sfen(),
            "final_sfen": self.history.position().sfen(),
            "record": self.record.as_ref().map(|path| path.to_string_lossy()),
        })
    }
}
