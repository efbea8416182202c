//! One copy of the engine under examination: starting it, and hearing it.

use std::time::{Duration, Instant};

use encoding_rs::{Encoding, UTF_8};
use komadai_core::shogi::{History, Move};
use komadai_core::text;
use komadai_core::text::one_line;
use komadai_core::tr;
use komadai_core::usi::{EngineSettings, Extension, Extensions, Identity, QUERY_WAIT, STOP_WAIT, Tag, Words};

use super::{Assessment, Check, Doctor};
use crate::engine::{RawEngine, RawOutput};

/// Lines past this many are left out of an answer that is collected.
const MOST_LINES: usize = 20_000;

pub(super) struct TestedEngine<'a> {
    pub doctor: &'a Doctor,
    label: &'static str,
    process: Option<RawEngine>,
    /// It has failed to start, and is not tried again.
    is_lost: bool,
    pub encoding: &'static Encoding,
    pub identity: Identity,
    pub extensions: Extensions,
    /// What was said in the present check, without the `info` lines.
    pub log: Vec<String>,
    pub start: Startup,
    pub ids: u64,
    /// The last search's position, and the move that answered it.
    pub previous: Option<(History, Option<Move>)>,
    /// It thought under `go movetime`, and said what.
    pub thinks: bool,
    /// It has written a drop with `@`.
    pub writes_at: bool,
}

/// What a start has shown.
#[derive(Default)]
pub(super) struct Startup {
    pub greeting: Vec<String>,
    pub greeting_time: Duration,
    /// What it said between the options and `readyok`.
    pub loading: Vec<String>,
    pub loading_time: Duration,
}

pub(super) fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

impl<'a> TestedEngine<'a> {
    pub fn new(doctor: &'a Doctor, label: &'static str) -> Self {
        Self {
            doctor,
            label,
            process: None,
            is_lost: false,
            encoding: UTF_8,
            identity: Identity::default(),
            extensions: Extensions::default(),
            log: Vec::new(),
            start: Startup::default(),
            ids: 0,
            previous: None,
            thinks: false,
            writes_at: false,
        }
    }

    /// Has a process ready for a search, starting one if the last has ended.
    pub async fn ensure_running(&mut self) -> Result<(), Assessment> {
        if self.is_lost {
            return Err(Assessment::skip(tr!("doctor-not-started")));
        }
        if self.process.is_none() {
            self.greet().await?;
            self.load().await?;
        }
        Ok(())
    }

    pub async fn greet(&mut self) -> Result<(), Assessment> {
        let launch = &self.doctor.launch;
        let context = self.doctor.context.clone();
        self.is_lost = true;
        self.previous = None;
        self.start = Startup::default();
        self.encoding = UTF_8;
        let began = Instant::now();
        let process = RawEngine::start(launch.clone(), self.label, context).await;
        self.process = Some(process.map_err(|cause| {
            Assessment::fail(tr!("failure-not-started", engine = launch.name, cause = cause))
        })?);
        self.send("usi");
        let bytes = self.collect("usiok").await?;
        let (greeting, encoding) = text::decode(&bytes);
        self.identity = Identity::parse(&greeting);
        self.encoding = encoding;
        self.start.greeting = greeting.lines().map(|line| one_line(line).trim().to_owned()).collect();
        self.start.greeting_time = began.elapsed();
        self.doctor.observations().identity.get_or_insert_with(|| self.identity.clone());
        self.is_lost = false;
        Ok(())
    }

    pub async fn load(&mut self) -> Result<(), Assessment> {
        let launch = &self.doctor.launch;
        if launch.dialect.extensions(&self.identity).has(Extension::ListCommands) {
            // Its own check tells what is wrong with a bad answer.
            let commands = self.query(Extension::ListCommands.word(), "").await.unwrap_or_default();
            self.identity.commands =
                commands.iter().flat_map(|line| line.split_whitespace()).map(str::to_owned).collect();
            if self.process.is_none() {
                self.greet().await?;
            }
        }
        self.extensions = launch.dialect.extensions(&self.identity);
        let mut settings = EngineSettings { game: Some(Default::default()), ..launch.settings() };
        let began = Instant::now();
        settings.given.insert("USI_Ponder".to_owned(), "false".to_owned());
        for (name, value) in settings.resolve(&self.identity) {
            self.set_option(&name, &value);
        }
        self.is_lost = true;
        self.start.loading = self.ready().await?;
        self.start.loading_time = began.elapsed();
        self.is_lost = false;
        self.send("usinewgame");
        Ok(())
    }

    pub fn set_option(&mut self, name: &str, value: &str) {
        self.send(&format!(
            "setoption name {name} value {}",
            if value.is_empty() { "<empty>" } else { value }
        ));
    }

    /// Asks `isready`, and returns what comes before `readyok`.
    pub async fn ready(&mut self) -> Result<Vec<String>, Assessment> {
        self.send("isready");
        Ok(self.collect("readyok").await?.split(|&byte| byte == b'\n').map(text::printable).collect())
    }

    /// All that comes before the line that begins with `last`.
    async fn collect(&mut self, last: &str) -> Result<Vec<u8>, Assessment> {
        let wait = self.doctor.launch.program.wait;
        let mut lines = Vec::new();
        let deadline = Instant::now() + wait;
        while let Some(line) = self.hear_bytes(deadline).await? {
            if Words::new(&line).next() == Some(last.as_bytes()) {
                return Ok(lines.join(&b'\n'));
            }
            if lines.len() < MOST_LINES {
                lines.push(line);
            }
        }
        self.end().await;
        Err(Assessment::fail(tr!("doctor-no-word", word = last, seconds = wait.as_secs_f32())))
    }

    pub fn send(&mut self, line: &str) {
        let line = one_line(line);
        if let Some(process) = &mut self.process {
            process.send(&self.encoding.encode(&line).0);
        }
        self.log.push(format!("> {line}"));
    }

    /// Sends `history` under a new id, if it takes ids.
    pub fn send_position(&mut self, history: &History) -> Tag {
        self.ids += 1;
        let tag = Tag(Some(self.ids).filter(|_| self.extensions.has(Extension::Id)));
        self.send(&format!("position{tag} {}", history.usi()));
        tag
    }

    pub async fn query(&mut self, command: &str, arguments: &str) -> Result<Vec<String>, Assessment> {
        self.ids += 1;
        let wait = if command == Extension::ListCommands.word() { STOP_WAIT } else { QUERY_WAIT };
        let id = self.ids;
        let deadline = Instant::now() + wait;
        let mut lines = Vec::new();
        self.send(format!("{command} id={id} {arguments}").trim_end());
        while let Some(line) = self.hear(deadline).await? {
            let mut words = Words::new(line.as_bytes());
            match (words.next(), words.id() == Some(id), text::printable(words.rest())) {
                (Some(b"reply"), true, rest) if lines.len() < MOST_LINES => lines.push(rest),
                (Some(b"replyok"), true, _) => return Ok(lines),
                (Some(b"replyerror"), true, rest) => {
                    return Err(Assessment::warn(tr!(
                        "doctor-query-refused",
                        command = command,
                        text = rest
                    )));
                }
                _ => {}
            }
        }
        Err(Assessment::fail(tr!(
            "doctor-no-word",
            word = format!("replyok id={id}"),
            seconds = wait.as_secs()
        )))
    }

    /// The next line, or None at the deadline. The end of the process is a failure.
    pub async fn hear(&mut self, deadline: Instant) -> Result<Option<String>, Assessment> {
        Ok(self.hear_bytes(deadline).await?.map(|line| text::printable(&line)))
    }

    async fn hear_bytes(&mut self, deadline: Instant) -> Result<Option<Vec<u8>>, Assessment> {
        let Some(process) = &mut self.process else {
            return Err(Assessment::skip(tr!("doctor-not-started")));
        };
        match process.hear(deadline).await {
            RawOutput::Silence => Ok(None),
            RawOutput::Line(line) => {
                let line = line.strip_prefix("\u{feff}".as_bytes()).map_or(line.clone(), <[u8]>::to_vec);
                if !line.starts_with(b"info") && !line.trim_ascii().is_empty() && self.log.len() < MOST_LINES
                {
                    self.log.push(format!("< {}", text::printable(&line)));
                }
                Ok(Some(line))
            }
            RawOutput::End { status, .. } => {
                self.log.extend(process.last_words().iter().map(|line| format!("! {line}")));
                self.process = None;
                Err(Assessment::fail(tr!("doctor-crashed", status = status)))
            }
        }
    }

    /// How the process ends within `wait`, if it does: its status, and whether that is success.
    pub async fn exit(&mut self, close_input: bool, wait: Duration) -> Option<(String, bool)> {
        let mut process = self.process.take()?;
        let deadline = Instant::now() + wait;
        if close_input {
            process.close_input();
        }
        let end = loop {
            match process.hear(deadline).await {
                RawOutput::Line(_) => {}
                RawOutput::Silence => break None,
                RawOutput::End { status, is_clean } => break Some((status, is_clean)),
            }
        };
        process.end().await;
        end
    }

    pub async fn end(&mut self) {
        if let Some(process) = self.process.take() {
            process.end().await;
        }
    }

    pub fn stderr_lines(&self) -> u64 {
        self.process.as_ref().map_or(0, RawEngine::stderr_lines)
    }

    /// Files the first sign of trouble for a watched check, with the lines that led to it.
    pub fn note_fault(&mut self, check: Check, note: Assessment, info: Option<&str>) {
        let first_faults = &mut self.doctor.observations().first_faults;
        if first_faults.iter().all(|fault| fault.check != check) {
            let log: Vec<_> = self.log.iter().cloned().chain(info.map(|line| format!("< {line}"))).collect();
            first_faults.push(note.about(check, &log));
        }
    }
}
