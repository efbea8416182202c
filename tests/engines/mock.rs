//! An engine that misbehaves on request. A test or benchmark calls [`run_if_asked`] first in its `main`, and
//! so can start itself as this engine with [`program`].
//!
//! It plays random legal moves, the same ones in the same position, and scores a position with its number
//! of moves, for the side to move. Each quirk is a word or `word=value`:
//!
//! | quirk | what it does |
//! | --- | --- |
//! | `plain` | has no name, no options and no `info` |
//! | `name=NAME`, `threads=N` | goes by this name; has `Threads` with this default |
//! | `option=NAME`, `switch=NAME`, `text=NAME` | declares one more number; one more check, which is on; one more string |
//! | `old-windows` | writes Shift_JIS and CRLF, with a Japanese name and option |
//! | `slow-usiok=MS`, `slow-stop=MS`, `think=MS` | takes this long |
//! | `dies-loading`, `needs-kings` | exits on `isready`, or on a position without both kings |
//! | `crash-at=PLY`, `hang-at=PLY` | exits, or never answers again |
//! | `script=WORD,WORD…` | answers with the word for the ply, as long as there is one |
//! | `double`, `late-double`, `stale` | repeats its `bestmove` at once, or it or its `info` after the next `go` |
//! | `hasty` | answers an infinite or ponder search at once |
//! | `deaf`, `immortal` | ignores `stop`; ignores `quit` and the end of its input |
//! | `burst=N`, `flood=N`, `chatter=N` | sends N `info` lines a search, N a second, or N lines to stderr a search |
//! | `lock=FILE`, `child=FILE` | holds a lock on the file as long as it lives, or has an immortal child do so |
//! | `best=N,N` | has the tunables `Attack` and `Defence`, and resigns the sooner, the further they are from these |
//! | `aborts-on=WORD,WORD…` | exits on a `go` with any of these words |
//! | `scores-position` | scores a position by its key, however it was reached |
//! | `swapped` | takes a hundredth of the other side's main time |
//! | `idle-stop`, `bad-line` | answers `stop` when idle; ends each line with an illegal move |
//! | `extensions=WORD,WORD…` | announces these: it repeats ids, omits a legal move and adds one, and draws a short board |
//! | `tell=VARIABLE` | names itself after its working folder and that variable |

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufRead, Write};
use std::process::{self, Command, ExitCode, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, thread};

use komadai::config::Program;
use komadai::search::legal_moves;
use komadai::shogi::{Color, History};
use komadai::usi::Go;

const TUNABLES: [&str; 2] = ["Attack", "Defence"];
const FLAG: &str = "--mock-engine";

/// The running executable as an engine with `quirks`.
pub fn program(quirks: &[&str]) -> Program {
    let args = [FLAG].iter().chain(quirks).map(|&word| word.to_owned()).collect();
    Program { args, ..Program::new(env::current_exe().unwrap()) }
}

pub fn run_if_asked() -> Option<ExitCode> {
    let mut arguments = env::args().skip(1);
    arguments.next().filter(|flag| flag == FLAG)?;
    let quirk = |word: String| {
        let (name, value) = word.split_once('=').unwrap_or((&word, ""));
        (name.to_owned(), value.to_owned())
    };
    Mock { quirks: arguments.map(quirk).collect(), multipv: 1, ..Mock::default() }.run();
    Some(ExitCode::SUCCESS)
}

#[derive(Default)]
struct Mock {
    quirks: HashMap<String, String>,
    game: History,
    multipv: u64,
    /// The values that it has been sent for its tunables.
    tuned: [Option<i64>; 2],
    /// ` id=N` from the last `go`, or nothing.
    tag: String,
    search: Option<Search>,
    last_answer: Option<String>,
    last_info: Option<String>,
}

struct Search {
    began: Instant,
    /// None while it waits for `stop` or `ponderhit`.
    ends: Option<Instant>,
    /// Legal lines; the first starts with the answer.
    lines: Vec<String>,
    said: u64,
}

fn sleep_for_ever() -> ! {
    loop {
        thread::park();
    }
}

impl Mock {
    fn has(&self, quirk: &str) -> bool {
        self.quirks.contains_key(quirk)
    }

    fn number(&self, quirk: &str) -> Option<u64> {
        self.quirks.get(quirk).map(|value| value.parse().unwrap())
    }

    fn say(&self, lines: &str) {
        let mut bytes = format!("{lines}\n").into_bytes();
        if self.has("old-windows") {
            bytes = encoding_rs::SHIFT_JIS.encode(&format!("{lines}\n").replace('\n', "\r\n")).0.into_owned();
        }
        if io::stdout().write_all(&bytes).is_err() && !self.has("immortal") {
            process::exit(0);
        }
    }

    fn run(mut self) {
        let lock = self.quirks.get("lock").map(|path| File::create(path).unwrap());
        if let Some(file) = &lock {
            file.lock().unwrap();
        }
        let _child = self.quirks.get("child").map(|path| {
            let child = program(&["immortal", &format!("lock={path}")]);
            Command::new(child.path).args(child.args).stdin(Stdio::null()).spawn()
        });
        let (sender, commands) = mpsc::channel();
        thread::spawn(move || {
            io::stdin().lock().split(b'\n').map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        loop {
            let wait = match &self.search {
                Some(_) if self.has("flood") => Duration::from_millis(2),
                Some(Search { ends: Some(ends), .. }) => ends.saturating_duration_since(Instant::now()),
                _ => Duration::from_secs(60),
            };
            match commands.recv_timeout(wait) {
                Ok(line) if line != b"quit" => self.obey(&encoding_rs::SHIFT_JIS.decode(&line).0),
                Err(RecvTimeoutError::Timeout) => {}
                _ if self.has("immortal") => sleep_for_ever(),
                _ => return,
            }
            self.think();
        }
    }

    fn obey(&mut self, line: &str) {
        let (command, rest) = line.split_once(' ').unwrap_or((line, ""));
        if self.search.is_some() && !matches!(command, "stop" | "ponderhit") {
            self.die(&format!("`{line}` came during a search"));
        }
        for (name, tuned) in TUNABLES.iter().zip(&mut self.tuned) {
            *tuned = rest
                .strip_prefix(&format!("name {name} value "))
                .and_then(|value| value.parse().ok())
                .or(*tuned);
        }
        let (tag, rest) = match rest.split_once(' ').unwrap_or((rest, "")) {
            (id, rest) if id.starts_with("id=") && self.has("extensions") => (format!(" {id}"), rest),
            _ => (String::new(), rest),
        };
        match command {
            "list_commands" => self.reply(&tag, &self.quirks["extensions"].replace(',', "\n")),
            "gogui-analyze_commands" => self.reply(&tag, "dboard/Short board/short"),
            "short" => self.reply(&tag, "0 0 0 0 0 0 0 0 0"),
            "legalmoves" => {
                let moves = self.game.position().legal_moves().skip(1).map(|mv| format!("{mv} "));
                self.reply(&tag, &(moves.collect::<String>() + "5e5d"));
            }
            "stop" if self.search.is_none() && self.has("idle-stop") => self.say("bestmove resign"),
            "usi_tunables" if self.has("best") => self.say(concat!(
                r#"info string shogiarena_tunables_json {"tunables": [{"id": "attack", "option": "Attack", "#,
                r#""value_type": "int", "default": 50, "min": 0, "max": 100, "schedule": {"c_end": 4, "r_end": 0.05}}]}"#,
                "\nusi_tunablesok",
            )),
            "usi" => self.introduce(),
            "isready" if self.has("dies-loading") => self.die("Error! : failed to read nn.bin"),
            "isready" => self.say("readyok"),
            "setoption" => match rest.strip_prefix("name MultiPV value ") {
                Some(lines) => self.multipv = lines.parse().unwrap(),
                None if self.has("plain") => {}
                None => self.say(&format!("info string set {rest}")),
            },
            "position" => self.game = rest.parse().unwrap(),
            "go" => {
                self.tag = tag;
                self.go(rest);
            }
            "ponderhit" => self.end_after(self.number("think").unwrap_or(0)),
            "stop" if !self.has("deaf") => self.end_after(self.number("slow-stop").unwrap_or(0)),
            _ => {}
        }
    }

    fn reply(&self, tag: &str, lines: &str) {
        for line in lines.lines() {
            self.say(&format!("reply{tag} {line}"));
        }
        self.say(&format!("replyok{tag}"));
    }

    fn die(&self, last_words: &str) -> ! {
        eprintln!("{last_words}");
        process::exit(3)
    }

    fn introduce(&self) {
        thread::sleep(Duration::from_millis(self.number("slow-usiok").unwrap_or(0)));
        if let Some(variable) = self.quirks.get("tell") {
            let folder = env::current_dir().unwrap();
            self.say(&format!(
                "id name {} {}",
                folder.file_name().unwrap().display(),
                env::var(variable).unwrap()
            ));
        } else if self.has("old-windows") {
            self.say("id name 試験用エンジン\noption name 定跡ファイル type string default 標準の定跡");
        } else if !self.has("plain") {
            let name = self.quirks.get("name").map_or("Mock", String::as_str);
            self.say(&format!("A banner\n\nid name {name}\nid author the Komadai project"));
            self.say(
                "option name MultiPV type spin default 1 min 1 max 10\noption name Clear Hash type button",
            );
            self.say("option name Style type combo default calm var calm var wild");
        }
        if let Some(name) = self.quirks.get("option") {
            self.say(&format!("option name {name} type spin default 1 min 0 max 9"));
        }
        if let Some(name) = self.quirks.get("switch") {
            self.say(&format!("option name {name} type check default true"));
        }
        if let Some(name) = self.quirks.get("text") {
            self.say(&format!("option name {name} type string default <empty>"));
        }
        if let Some(threads) = self.number("threads") {
            self.say(&format!("option name Threads type spin default {threads} min 1 max 4096"));
        }
        for name in TUNABLES.iter().filter(|_| self.has("best")) {
            self.say(&format!("option name {name} type spin default 50 min 0 max 100"));
        }
        if self.has("extensions") {
            self.say("option name UsiExtensions type string default v1");
        }
        self.say("usiok");
    }

    fn go(&mut self, words: &str) {
        let is_due = |quirk| self.number(quirk).is_some_and(|ply| ply <= self.game.moves().len() as u64);
        let is_kingless = Color::ALL.iter().any(|&color| self.game.position().king(color).is_none());
        if is_due("crash-at") || self.has("needs-kings") && is_kingless {
            self.die("assertion failed");
        } else if is_due("hang-at") {
            sleep_for_ever();
        }
        let mut fatal = self.quirks.get("aborts-on").into_iter().flat_map(|words| words.split(','));
        if let Some(word) = fatal.find(|word| words.contains(word)) {
            self.die(&format!("unknown option in go {word}"));
        }
        for (quirk, line) in [("late-double", &self.last_answer), ("stale", &self.last_info)] {
            for line in line.iter().filter(|_| self.has(quirk)) {
                self.say(line);
            }
        }
        for number in 0..self.number("chatter").unwrap_or(0) {
            eprintln!("debug output, line {number}");
        }
        let allowed = words.split_once("searchmoves").map(|(_, moves)| moves);
        let count = if self.has("flood") { 16 } else { self.multipv };
        let lines = (0..count).map(|seed| self.line(seed, allowed)).collect();
        self.search = Some(Search { began: Instant::now(), ends: None, lines, said: 0 });
        self.inform(self.number("burst").unwrap_or(self.multipv));
        if self.has("hasty") || !(words.contains("infinite") || words.contains("ponder")) {
            let others = Go::parse(words).times.map(|times| times.main[!self.game.position().turn()]);
            let budget = others.filter(|_| self.has("swapped")).map(|time| time.as_millis() as u64 / 100);
            self.end_after(budget.or(self.number("think")).unwrap_or(0));
        }
    }

    fn line(&self, seed: u64, allowed: Option<&str>) -> String {
        let mut position = *self.game.position();
        let mut random = fastrand::Rng::with_seed(position.key() ^ seed);
        let mut words = Vec::new();
        if let Some(best) = self.quirks.get("best") {
            let gaps = best
                .split(',')
                .zip(self.tuned)
                .filter_map(|(best, value)| Some(value? - best.parse::<i64>().ok()?));
            let distance = (gaps.map(|gap| gap * gap).sum::<i64>() as f64).sqrt();
            // The luck of each position makes a small difference tell only on average.
            if self.game.moves().len() as f64 + distance / 2.0 + 2.0 * random.f64() > 52.0 {
                return "resign".to_owned();
            }
        }
        let scripted =
            self.quirks.get("script").and_then(|script| script.split(',').nth(self.game.moves().len()));
        if let Some(answer) = scripted {
            return answer.to_owned();
        }
        for ply in 0..if self.has("flood") { 16 } else { 2 } {
            let mut moves = legal_moves(&position);
            moves.retain(|mv| {
                ply > 0 || allowed.is_none_or(|allowed| allowed.split(' ').any(|word| word == mv.to_string()))
            });
            let Some(mv) = random.choice(moves) else { break };
            words.push(mv.to_string());
            position.apply(mv);
            // A line that only depends on each position lets two mocks guess each other's moves.
            random.seed(position.key() ^ seed);
        }
        if words.is_empty() { "resign".to_owned() } else { words.join(" ") }
    }

    /// Sends `info` lines until `total` have been sent in this search.
    fn inform(&mut self, total: u64) {
        let by_position =
            self.has("scores-position").then(|| (self.game.position().key() % 4001) as i64 - 2000);
        let score = by_position.unwrap_or(self.game.moves().len() as i64);
        let is_silent = self.has("plain") || self.has("script");
        let tag = &self.tag;
        let tail = if self.has("bad-line") { " 5e5d" } else { "" };
        let Some(search) = self.search.as_mut().filter(|search| search.said < total && !is_silent) else {
            return;
        };
        let info = |number: u64| {
            let depth = number / self.multipv + 1;
            let rank = number % self.multipv + 1;
            let nodes = (number + 1) * 1000;
            let pv = &search.lines[number as usize % search.lines.len()];
            format!(
                "info{tag} depth {depth} multipv {rank} score cp {score} nodes {nodes} nps 1000000 pv {pv}{tail}"
            )
        };
        let lines: Vec<_> = (search.said..total).map(info).collect();
        search.said = total;
        self.say(&lines.join("\n"));
        self.last_info = lines.into_iter().next_back();
    }

    fn end_after(&mut self, ms: u64) {
        for search in self.search.iter_mut() {
            search.ends = Some(Instant::now() + Duration::from_millis(ms));
        }
    }

    fn think(&mut self) {
        if let Some((search, rate)) = self.search.as_ref().zip(self.number("flood")) {
            self.inform((search.began.elapsed().as_secs_f64() * rate as f64) as u64);
        }
        let Some(search) =
            self.search.take_if(|search| search.ends.is_some_and(|ends| ends <= Instant::now()))
        else {
            return;
        };
        let moves: Vec<_> = search.lines[0].split(' ').take(2).collect();
        let answer = format!("bestmove{} {}", self.tag, moves.join(" ponder "));
        self.say(&vec![answer.as_str(); if self.has("double") { 2 } else { 1 }].join("\n"));
        self.last_answer = Some(answer);
    }
}
