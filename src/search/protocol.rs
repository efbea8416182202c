//! The engine's side of USI. Commands are read here while a second thread searches.

use std::io::{self, BufRead, Write};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::limits::{Allowance, Limits, Signals};
use super::mate::{self, Effort, MateResult};
use super::root::{Answer, Report, Searcher};
use super::settings::Settings;
use super::style::Style;
use crate::shogi::{Bound, Color, History, Score};
use crate::{text, tr};

/// Plays as a USI engine on stdin and stdout, until `quit` or the end of the input.
pub fn serve_usi(style: Style) {
    let settings = Settings { style, ..Settings::default() };
    let mut engine = Engine {
        defaults: settings,
        settings,
        game: Some(History::default()),
        earlier_plies: 0,
        idle: None,
        thinking: None,
    };
    for line in io::stdin().lock().split(b'\n').map_while(Result::ok) {
        let received = Instant::now();
        let (line, _) = text::decode(&line);
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [] => {}
            ["quit", ..] => break,
            [command, ref words @ ..] => engine.obey(command, words, received).unwrap_or_else(complain),
        }
    }
    engine.stop();
}

fn say(lines: &str) {
    // If no one reads any more, the input is about to end too.
    let _ = io::stdout().write_all(format!("{lines}\n").as_bytes());
}

fn complain(reason: String) {
    say(&format!("info string {reason}"));
}

struct Thinking {
    thread: JoinHandle<Searcher>,
    signals: Arc<Signals>,
    /// The limits that `ponderhit` puts in force, and the side that they are for.
    pondering: Option<(Limits, Color)>,
}

struct Engine {
    defaults: Settings,
    settings: Settings,
    /// None after a `position` that was refused.
    game: Option<History>,
    /// The plies before the game's start position, by its SFEN's move number.
    earlier_plies: usize,
    idle: Option<Searcher>,
    thinking: Option<Thinking>,
}

impl Engine {
    /// Ample for the deepest line, even in a debug build.
    const STACK_BYTES: usize = 8 << 20;

    fn obey(&mut self, command: &str, words: &[&str], received: Instant) -> Result<(), String> {
        match command {
            "usi" => self.introduce(),
            "isready" => say("readyok"),
            "setoption" => {
                let words = words.strip_prefix(&["name"]).unwrap_or(words);
                let mut parts = words.splitn(2, |&word| word == "value").map(|part| part.join(" "));
                self.settings.set(&parts.next().unwrap_or_default(), &parts.next().unwrap_or_default())?;
            }
            "usinewgame" => {
                self.stop();
                self.idle.iter_mut().for_each(Searcher::new_game);
            }
            "position" => {
                self.game = None;
                self.game = Some(words.join(" ").parse::<History>().map_err(|error| error.to_string())?);
                let number = words.get(4).and_then(|word| word.parse::<usize>().ok());
                self.earlier_plies = number.map_or(0, |number| number.saturating_sub(1));
            }
            "go" => self.go(words, received),
            "ponderhit" => self.ponderhit(words, received),
            "stop" | "gameover" => self.stop(),
            _ => return Err(tr!("builtin-unknown-command", text = command)),
        }
        Ok(())
    }

    fn introduce(&self) {
        let style = match self.defaults.style {
            Style::Full => String::new(),
            Style::Level(level) => format!(" level {level}"),
            simple => format!(" {simple}"),
        };
        let (version, options) = (env!("CARGO_PKG_VERSION"), self.defaults.declarations().join("\n"));
        say(&format!("id name Komadai {version}{style}\nid author the Komadai project\n{options}\nusiok"));
    }

    /// Ends any search, and waits for its `bestmove`.
    fn stop(&mut self) {
        if let Some(Thinking { thread, signals, .. }) = self.thinking.take() {
            signals.stop();
            thread.thread().unpark();
            self.idle = thread.join().ok();
        }
    }

    fn go(&mut self, words: &[&str], received: Instant) {
        self.stop();
        if let Some(at) = words.iter().position(|&word| word == "mate") {
            return self.go_mate(words.get(at + 1).and_then(|ms| ms.parse().ok()), received);
        }
        let (game, limits) = (self.game.clone(), read_limits(Limits::default(), words));
        let turn = game.as_ref().map_or(Color::Black, |game| game.position().turn());
        let signals = Arc::new(Signals::default());
        let pondering = words.contains(&"ponder").then(|| (limits.clone(), turn));
        if pondering.is_none() && !words.contains(&"infinite") {
            signals.start_clock(received, self.settings.allowance(&limits, turn));
        }
        let max_plies = self.settings.max_plies.saturating_sub(self.earlier_plies);
        let mut searcher = self.idle.take().unwrap_or_else(|| Searcher::new(self.settings));
        searcher.configure(Settings { max_plies, ..self.settings });
        let steering = Arc::clone(&signals);
        let search = move || {
            let report = |report: &Report| say(&info_lines(report, turn));
            let answer = game.map(|game| searcher.search_until(&game, &limits, &steering, report));
            while !steering.wants_answer() {
                thread::park();
            }
            say(&match answer.unwrap_or(Answer::Resign) {
                Answer::Play { mv, ponder: Some(reply) } => format!("bestmove {mv} ponder {reply}"),
                Answer::Play { mv, ponder: None } => format!("bestmove {mv}"),
                Answer::Resign => "bestmove resign".to_owned(),
                Answer::Declare => "bestmove win".to_owned(),
            });
            searcher
        };
        match thread::Builder::new().stack_size(Self::STACK_BYTES).spawn(search) {
            Ok(thread) => self.thinking = Some(Thinking { thread, signals, pondering }),
            Err(error) => say(&format!("info string {error}\nbestmove resign")),
        }
    }

    fn go_mate(&mut self, milliseconds: Option<u64>, received: Instant) {
        let (game, signals) = (self.game.clone(), Arc::new(Signals::default()));
        signals.start_clock(received, milliseconds.map(Duration::from_millis).map(Allowance::exactly));
        let effort =
            Effort { megabytes: self.settings.hash_megabytes.max(Effort::FULL.megabytes), ..Effort::FULL };
        let (searcher, steering) =
            (self.idle.take().unwrap_or_else(|| Searcher::new(self.settings)), Arc::clone(&signals));
        let search = move || {
            say(&match game.map(|game| mate::solve(&game, effort, &|| steering.must_stop())) {
                Some(MateResult::Mate { moves, .. }) => {
                    moves.iter().fold("checkmate".to_owned(), |line, mv| format!("{line} {mv}"))
                }
                Some(MateResult::NoMate) => "checkmate nomate".to_owned(),
                Some(MateResult::Unknown) | None => "checkmate timeout".to_owned(),
            });
            searcher
        };
        match thread::Builder::new().stack_size(Self::STACK_BYTES).spawn(search) {
            Ok(thread) => self.thinking = Some(Thinking { thread, signals, pondering: None }),
            Err(error) => say(&format!("info string {error}\ncheckmate timeout")),
        }
    }

    /// A GUI that ponders early sends the clocks only now.
    fn ponderhit(&mut self, words: &[&str], received: Instant) {
        if let Some(thinking) = &mut self.thinking
            && let Some((limits, turn)) = thinking.pondering.take()
        {
            thinking
                .signals
                .start_clock(received, self.settings.allowance(&read_limits(limits, words), turn));
            thinking.thread.thread().unpark();
        }
    }
}

/// Adds the limits in the words of a `go`. Unknown words are passed over, and a negative time is none left.
fn read_limits(mut limits: Limits, words: &[&str]) -> Limits {
    for (at, &word) in words.iter().enumerate() {
        let rest = &words[at + 1..];
        let number = rest.first().and_then(|word| word.parse::<f64>().ok()).map(|number| number as u64);
        let time = number.map(Duration::from_millis);
        match word {
            "btime" => limits.time.black = time,
            "wtime" => limits.time.white = time,
            "binc" => limits.increment.black = time,
            "winc" => limits.increment.white = time,
            "byoyomi" => limits.byoyomi = time,
            "movetime" => limits.movetime = time,
            "nodes" => limits.nodes = number,
            "depth" => limits.depth = number.map(|depth| depth.try_into().unwrap_or(u32::MAX)),
            "searchmoves" => limits.only = rest.iter().map_while(|word| word.parse().ok()).collect(),
            _ => {}
        }
    }
    limits
}

fn info_lines(report: &Report, turn: Color) -> String {
    let Report { seldepth, nodes, hashfull, .. } = report;
    let (time, nps) =
        (report.time.as_millis(), u128::from(*nodes) * 1_000_000 / report.time.as_micros().max(1));
    let lines = report.lines.iter().zip(1..).map(|(line, rank)| {
        let score = match line.score {
            Score::Cp(cp) => format!("cp {}", turn.pick(cp, -cp)),
            Score::Mate { winner, plies } => {
                format!("mate {}{}", if winner == turn { "" } else { "-" }, plies.unwrap_or_default())
            }
        };
        let bound = if line.bound == Bound::Exact { "" } else { " lowerbound" };
        let pv = line.moves.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
        format!(
            "info depth {} seldepth {seldepth} multipv {rank} score {score}{bound} nodes {nodes} nps {nps} \
             hashfull {hashfull} time {time} pv {pv}",
            line.depth
        )
    });
    lines.collect::<Vec<_>>().join("\n")
}
