//! The engine's side of USI. Commands are read here while a second thread searches.

use std::io::{self, BufRead, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use komadai_core::builtin::{NoNetworkError, Style, book_move};
use komadai_core::shogi::{Color, Declaration, History, Move};
use komadai_core::text;
use komadai_core::tr;
use komadai_core::usi::{Go, Tag, score_words};

use super::limits::{Allowance, Limits, Signals};
use super::mate::{self, Effort, MateResult};
use super::nnue::Network;
use super::root::{Answer, Report, Searcher};
use super::settings::Settings;
use super::tree::STACK_BYTES;
use super::{insight, legal_moves};

/// Plays as a USI engine on stdin and stdout, with `settings` as its defaults, until `quit` or the end of the input.
pub fn serve_usi(settings: Settings) {
    let mut engine = Engine {
        defaults: settings,
        settings,
        game: Some(History::default()),
        earlier_plies: 0,
        network_file: None,
        network: None,
        idle: None,
        thinking: None,
        tag: Tag(None),
        free_pondering: None,
    };
    for line in io::stdin().lock().split(b'\n').map_while(Result::ok) {
        let received = Instant::now();
        let (line, _) = text::decode(&line);
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [] => {}
            ["quit", ..] => break,
            [command, ref words @ ..] => {
                engine.obey(&line, command, words, received).unwrap_or_else(complain)
            }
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

impl Thinking {
    fn hurry(&self) {
        self.signals.stop();
        self.thread.thread().unpark();
    }
}

struct Engine {
    defaults: Settings,
    settings: Settings,
    /// None after a `position` that was refused.
    game: Option<History>,
    /// The plies before the game's start position, by its SFEN's move number.
    earlier_plies: usize,
    /// The file of a network that is still to be read.
    network_file: Option<PathBuf>,
    network: Option<Arc<Network>>,
    idle: Option<Searcher>,
    thinking: Option<Thinking>,
    /// The id of the last `go`, which its lines repeat.
    tag: Tag,
    /// Ends the free pondering that follows that search, if any does.
    free_pondering: Option<Arc<Signals>>,
}

impl Engine {
    /// How many replies it ponders on freely.
    const REPLIES: usize = 3;

    fn obey(&mut self, line: &str, command: &str, words: &[&str], received: Instant) -> Result<(), String> {
        let tag = Tag(words.first().and_then(|word| word.strip_prefix("id=")?.parse().ok()));
        let words = &words[usize::from(tag.0.is_some())..];
        match command {
            "stop" | "ponderhit" if tag.0.is_some() && tag != self.tag => {}
            // The answer is due, and free pondering goes on after it.
            "stop" if self.free_pondering.is_some() => {
                if let Some(thinking) = &self.thinking {
                    thinking.hurry();
                }
            }
            "usi" => self.introduce(),
            "isready" => {
                self.end_free_pondering();
                self.prepare_network();
                say("readyok");
            }
            "setoption" => {
                let words = words.strip_prefix(&["name"]).unwrap_or(words);
                let mut parts = words.splitn(2, |&word| word == "value").map(|part| part.join(" "));
                let [name, value] = [(); 2].map(|()| parts.next().unwrap_or_default());
                if name.eq_ignore_ascii_case("EvalFile") {
                    // Unlike any other value, a path may have several spaces in a row.
                    let path = line.split_once(" value ").map_or("", |(_, path)| path.trim());
                    self.network = None;
                    self.network_file = (!["", "<empty>"].contains(&path)).then(|| path.into());
                } else {
                    self.settings.set(&name, &value)?;
                }
            }
            "usinewgame" => {
                self.stop();
                self.idle.iter_mut().for_each(Searcher::new_game);
            }
            "position" => {
                for free_pondering in self.free_pondering.iter() {
                    free_pondering.stop();
                }
                self.game = None;
                self.game = Some(words.join(" ").parse::<History>().map_err(|error| error.to_string())?);
                let number = words.get(4).and_then(|word| word.parse::<usize>().ok());
                self.earlier_plies = number.map_or(0, |number| number.saturating_sub(1));
            }
            "go" => {
                self.stop();
                self.tag = tag;
                self.go(words, received);
            }
            "ponderhit" => self.ponderhit(words, received),
            "stop" | "gameover" => self.stop(),
            _ => {
                self.end_free_pondering();
                let unknown = || tr!("builtin-unknown-command", text = command);
                let network = self.network.as_ref().filter(|_| self.settings.style.uses_network());
                let judge = insight::Judge { network, scale: self.settings.network_scale };
                match insight::answer(command, words, self.game.as_ref(), judge) {
                    Some(Ok(lines)) => {
                        say(&(lines.iter().map(|line| format!("reply{tag} {line}\n")).collect::<String>()
                            + &format!("replyok{tag}")))
                    }
                    None if tag.0.is_none() => return Err(unknown()),
                    refusal => say(&format!(
                        "replyerror{tag} {}",
                        refusal.and_then(Result::err).unwrap_or_else(unknown)
                    )),
                }
            }
        }
        Ok(())
    }

    /// A level that needs a network ends the engine if it has none, as one that cannot be read does.
    fn prepare_network(&mut self) {
        self.read_network();
        if self.settings.style.needs_network() && self.network.is_none() {
            complain(format!("{} (EvalFile)", NoNetworkError(self.settings.style)));
            std::process::exit(1);
        }
    }

    /// If the network cannot be read the engine ends: to play on without it would pass for the network's play.
    fn read_network(&mut self) {
        let Some(file) = self.network_file.take() else { return };
        match Network::open(&file) {
            Ok(network) => {
                say(&format!("info string {}", network.shape()));
                self.network = Some(Arc::new(network));
            }
            Err(error) => {
                complain(error.to_string());
                std::process::exit(1);
            }
        }
    }

    fn introduce(&self) {
        let style = match self.defaults.style {
            Style::Full => String::new(),
            Style::Level(level) => format!(" level {level}"),
            simple => format!(" {simple}"),
        };
        let version = env!("CARGO_PKG_VERSION");
        let options = self.defaults.declarations().join("\n");
        say(&format!("id name Komadai {version}{style}\nid author the Komadai project\n{options}\nusiok"));
    }

    /// Ends any search, and waits for its `bestmove`.
    fn stop(&mut self) {
        if let Some(free_pondering) = self.free_pondering.take() {
            free_pondering.stop();
        }
        if let Some(thinking) = self.thinking.take() {
            thinking.hurry();
            self.idle = thinking.thread.join().ok();
        }
    }

    /// Waits for the last line of free pondering, if a `position` has ended it.
    fn end_free_pondering(&mut self) {
        if self.free_pondering.as_ref().is_some_and(|free_pondering| free_pondering.must_stop()) {
            self.stop();
        }
    }

    /// The answer to a `go` that needs no search.
    fn answer_at_once(&self, words: &[&str], limits: &mut Limits) -> Option<String> {
        let game = self.game.as_ref();
        match words.first() {
            Some(&"declarewin") => {
                let can = game.is_some_and(|game| self.settings.declaration(game) == Declaration::Wins);
                Some(if can { "win" } else { "pass" }.to_owned())
            }
            Some(&"book") => {
                let seed = self.settings.seed;
                let mut random =
                    if seed == 0 { fastrand::Rng::new() } else { fastrand::Rng::with_seed(seed) };
                let mv = game.and_then(|game| book_move(game.position(), &mut random));
                Some(mv.map_or("pass".to_owned(), |mv| mv.to_string()))
            }
            _ if words.contains(&"ignoremoves") => {
                let go = Go::parse(&words.join(" "));
                limits.only = legal_moves(game?.position()).into_iter().filter(|&mv| go.allows(mv)).collect();
                limits.only.is_empty().then(|| "resign".to_owned())
            }
            _ => None,
        }
    }

    fn go(&mut self, words: &[&str], received: Instant) {
        if let Some(at) = words.iter().position(|&word| word == "mate") {
            return self.go_mate(words.get(at + 1).and_then(|ms| ms.parse().ok()), received);
        }
        let tag = self.tag;
        let mut limits = read_limits(Limits::default(), words);
        if let Some(answer) = self.answer_at_once(words, &mut limits) {
            return say(&format!("bestmove{tag} {answer}"));
        }
        let game = self.game.clone();
        for &mv in &limits.only {
            if let Some(Err(foul)) = game.as_ref().map(|game| game.position().checked(mv)) {
                complain(tr!("reply-illegal-move", text = mv, foul = foul));
            }
        }
        let turn = game.as_ref().map_or(Color::Black, |game| game.position().turn());
        let signals = Arc::new(Signals::default());
        let pondering = words.contains(&"ponder").then(|| (limits.clone(), turn));
        let is_analysis = words.contains(&"infinite");
        if pondering.is_none() && !is_analysis {
            signals.start_clock(received, self.settings.allowance(&limits, turn));
        }
        let max_plies = self.settings.max_plies.saturating_sub(self.earlier_plies);
        let mut searcher = self.idle.take().unwrap_or_else(|| Searcher::new(self.settings));
        let settings = Settings { max_plies, ..self.settings };
        searcher.configure(settings);
        self.prepare_network();
        searcher.use_network(self.network.clone());
        self.free_pondering = (settings.ponder && tag.0.is_some()).then(Arc::default);
        let steering = Arc::clone(&signals);
        let free_pondering = self.free_pondering.clone();
        let search = move || {
            let report = |report: &Report| say(&info_lines(report, tag, turn, None));
            let answer = game.as_ref().map(|game| {
                if is_analysis {
                    searcher.search_until(game, &limits, &steering, report)
                } else {
                    searcher.play_until(game, &limits, &steering, report)
                }
            });
            while !steering.wants_answer() {
                thread::park();
            }
            say(&match answer.unwrap_or(Answer::Resign) {
                Answer::Play { mv, ponder: Some(reply) } => format!("bestmove{tag} {mv} ponder {reply}"),
                Answer::Play { mv, ponder: None } => format!("bestmove{tag} {mv}"),
                Answer::Resign => format!("bestmove{tag} resign"),
                Answer::Declare => format!("bestmove{tag} win"),
            });
            if let (Some(Answer::Play { mv, .. }), Some(mut game), Some(free_pondering)) =
                (answer, game, free_pondering)
                && !free_pondering.must_stop()
                && game.play(mv).is_ok()
            {
                searcher.configure(Settings { multi_pv: Self::REPLIES, ..settings });
                let report = |report: &Report| say(&info_lines(report, tag, turn, Some(mv)));
                searcher.search_until(&game, &Limits::default(), &free_pondering, report);
            }
            searcher
        };
        match thread::Builder::new().stack_size(STACK_BYTES).spawn(search) {
            Ok(thread) => self.thinking = Some(Thinking { thread, signals, pondering }),
            Err(error) => say(&format!("info string {error}\nbestmove{tag} resign")),
        }
    }

    fn go_mate(&mut self, milliseconds: Option<u64>, received: Instant) {
        let game = self.game.clone();
        let signals = Arc::new(Signals::default());
        signals.start_clock(received, milliseconds.map(Duration::from_millis).map(Allowance::exactly));
        let effort =
            Effort { megabytes: self.settings.hash_megabytes.max(Effort::FULL.megabytes), ..Effort::FULL };
        let searcher = self.idle.take().unwrap_or_else(|| Searcher::new(self.settings));
        let steering = Arc::clone(&signals);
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
        match thread::Builder::new().stack_size(STACK_BYTES).spawn(search) {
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

/// In free pondering the lines follow the move `played`, and are given from the position before it.
fn info_lines(report: &Report, tag: Tag, turn: Color, played: Option<Move>) -> String {
    let Report { seldepth, nodes, hashfull, .. } = report;
    let time = report.time.as_millis();
    let nps = u128::from(*nodes) * 1_000_000 / report.time.as_micros().max(1);
    let lines = report.lines.iter().zip(1..).map(|(line, rank)| {
        let score = score_words(line.score, line.bound, turn);
        let pv = played.iter().chain(&line.moves).map(ToString::to_string).collect::<Vec<_>>().join(" ");
        format!(
            "info{tag} depth {} seldepth {seldepth} multipv {rank} score {score} nodes {nodes} nps {nps} \
             hashfull {hashfull} time {time} pv {pv}",
            line.depth
        )
    });
    lines.collect::<Vec<_>>().join("\n")
}
