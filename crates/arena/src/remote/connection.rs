//! One connection to a worker, from the start of `ssh` or `srun` to its end.

use std::collections::{HashMap, VecDeque};
use std::io::Read;
use std::path::Path;
use std::process::Stdio;
use std::sync::Mutex;
use std::time::Duration;

use komadai_core::game::quote_output;
use komadai_core::{text, tr};
use komadai_runtime::engine::{Relayed, lock};
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender};
use tokio::task::JoinHandle;
use tokio::time::timeout;

use super::upload::Upload;
use super::wire::{self, Call, GREETING, GameReport, HEARTBEAT, HostInfo, Report, VERSION};
use crate::Error;
use crate::config::Machine;
use crate::error::on_thread;
use crate::game::IncidentReport;

/// A report may hold two transcripts of the largest size.
const LONGEST_REPORT: u64 = 1 << 33;
const LONGEST_LINE: u64 = 1 << 12;
const LAST_LINES: usize = 4;
const CHUNK: u64 = 1 << 18;

/// How long a worker has to close its engines, once its input has ended.
const CLOSING_TIME: Duration = Duration::from_secs(5);

pub enum Fault {
    /// Trying again would not help.
    Unfit(String),
    Lost(String),
}

/// A call on its way to a worker.
pub struct Outgoing {
    pub call: Call,
    pub listener: Option<Listener>,
}

/// Where the reports go of what a call starts.
pub enum Listener {
    Game(UnboundedSender<GameReport>),
    Relay(UnboundedSender<Relayed>),
}

/// What a worker tells that is not for one game alone.
pub enum WorkerNotice {
    Warning(String),
    Incidents(Vec<IncidentReport>),
    GameFinished,
}

/// What a worker said as it ended.
#[derive(Default)]
pub struct LastOutput {
    /// The last lines on stderr, ready to follow a message.
    pub stderr: String,
    pub incidents: Vec<IncidentReport>,
}

pub struct Connection {
    program: &'static str,
    child: Child,
    writer: CallWriter,
    reader: ReportReader,
    /// The last lines of its stderr, once that has ended.
    stderr_tail: JoinHandle<Vec<String>>,
}

struct CallWriter(ChildStdin);

struct ReportReader {
    output: BufReader<ChildStdout>,
    /// The start of the next report, which outlasts a wait that is given up.
    line: Vec<u8>,
    silence: Duration,
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Unfit(error.0)
    }
}

fn closed<E>(_: E) -> Fault {
    Fault::Lost(tr!("remote-closed"))
}

fn garbled() -> Fault {
    Fault::Lost(tr!("remote-garbled"))
}

/// The next line, or its first bytes.
async fn read_line(input: &mut (impl AsyncBufRead + Unpin)) -> Option<String> {
    let mut line = Vec::new();
    input.take(LONGEST_LINE).read_until(b'\n', &mut line).await.ok().filter(|&length| length > 0)?;
    Some(text::printable(line.trim_ascii()))
}

async fn last_lines(stderr: ChildStderr) -> Vec<String> {
    let mut stderr = BufReader::new(stderr);
    let mut lines = VecDeque::new();
    while let Some(line) = read_line(&mut stderr).await {
        if !line.is_empty() {
            lines.push_back(line);
        }
        lines.drain(..lines.len().saturating_sub(LAST_LINES));
    }
    lines.into()
}

impl CallWriter {
    async fn write(&mut self, bytes: &[u8]) -> Result<(), Fault> {
        if self.0.write_all(bytes).await.is_err() || self.0.flush().await.is_err() {
            // The reader is told why, or finds the end.
            std::future::pending::<()>().await;
        }
        Ok(())
    }

    async fn send(&mut self, call: &Call) -> Result<(), Fault> {
        self.write(&wire::encode(call).map_err(|cause| Fault::Unfit(cause.to_string()))?).await
    }

    async fn send_file(&mut self, path: &Path, size: u64) -> Result<(), Fault> {
        let mut file = std::fs::File::open(path).map_err(Error::reading(path))?;
        for start in (0..size).step_by(CHUNK as usize) {
            let mut chunk = vec![0; CHUNK.min(size - start) as usize];
            let read = on_thread(move || file.read_exact(&mut chunk).map(|()| (file, chunk))).await?;
            (file, chunk) = read.map_err(Error::reading(path))?;
            self.write(&chunk).await?;
        }
        Ok(())
    }
}

impl ReportReader {
    /// The next report but a heartbeat. Any bytes count as a sign of life, for a long line may be slow.
    async fn receive(&mut self) -> Result<Report, Fault> {
        let line = &mut self.line;
        loop {
            let silent = |_| Fault::Lost(tr!("remote-silent", seconds = self.silence.as_secs()));
            let bytes =
                timeout(self.silence, self.output.fill_buf()).await.map_err(silent)?.map_err(closed)?;
            if bytes.is_empty() {
                return Err(closed(()));
            }
            let length = memchr::memchr(b'\n', bytes).map_or(bytes.len(), |end| end + 1);
            line.extend_from_slice(&bytes[..length]);
            self.output.consume(length);
            if line.ends_with(b"\n") || line.len() as u64 > LONGEST_REPORT {
                match serde_json::from_slice(&std::mem::take(line)).map_err(|_| garbled())? {
                    Report::Heartbeat => komadai_runtime::awake::stay_awake(),
                    Report::Unfit(cause) => return Err(Fault::Unfit(cause)),
                    report => return Ok(report),
                }
            }
        }
    }

    /// The answer to what `sending` says, which is given up if the worker is lost meanwhile.
    async fn answer(&mut self, sending: impl Future<Output = Result<(), Fault>>) -> Result<Report, Fault> {
        tokio::try_join!(sending, self.receive()).map(|((), report)| report)
    }
}

impl Connection {
    pub fn open(machine: &Machine) -> Result<Self, Fault> {
        let (program, arguments) = machine.command_line();
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // Ctrl+C is for the runner, which then hangs up.
        #[cfg(unix)]
        command.process_group(0);
        #[cfg(windows)]
        command.creation_flags(komadai_runtime::engine::CREATE_NO_WINDOW);
        let refused = |cause| Fault::Unfit(tr!("start-refused", path = program, cause = cause));
        let mut child = command.kill_on_drop(true).spawn().map_err(refused)?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((stdin, stdout), stderr) = pipes.expect("all three are piped");
        let reader =
            ReportReader { output: BufReader::new(stdout), line: Vec::new(), silence: machine.silence };
        Ok(Self {
            program,
            child,
            writer: CallWriter(stdin),
            reader,
            stderr_tail: tokio::spawn(last_lines(stderr)),
        })
    }

    /// Waits for the worker's first words, past whatever a login script prints.
    pub async fn greeting(&mut self) -> Result<HostInfo, Fault> {
        loop {
            let line = read_line(&mut self.reader.output).await;
            let line = line.ok_or_else(|| Fault::Lost(tr!("remote-no-worker", program = self.program)))?;
            match line.strip_prefix(GREETING) {
                Some(VERSION) => break,
                Some(theirs) => {
                    return Err(Fault::Unfit(tr!("remote-version", theirs = theirs, ours = VERSION)));
                }
                None => {}
            }
        }
        if let Report::Here(host) = self.reader.receive().await? { Ok(host) } else { Err(garbled()) }
    }

    /// Sends the setup and the files that are missing there.
    pub async fn deliver(&mut self, Upload { setup, sources }: Upload) -> Result<(), Fault> {
        let sizes: Vec<_> = setup.files.iter().map(|file| file.size).collect();
        let Self { writer, reader, .. } = self;
        let setup = Call::Setup(Box::new(setup));
        let Report::Wanted(wanted) = reader.answer(writer.send(&setup)).await? else { return Err(garbled()) };
        let sending = async {
            for index in wanted {
                writer.send_file(sources.get(index).ok_or_else(garbled)?, sizes[index]).await?;
            }
            Ok(())
        };
        if let Report::Ready = reader.answer(sending).await? { Ok(()) } else { Err(garbled()) }
    }

    /// Carries calls out and reports back, until it fails.
    pub async fn carry(
        &mut self,
        calls: &mut UnboundedReceiver<Outgoing>,
        mut notify: impl FnMut(WorkerNotice),
    ) -> Fault {
        let Self { writer, reader, .. } = self;
        let games = Mutex::new(HashMap::new());
        let relays = Mutex::new(HashMap::new());
        let sending = async {
            loop {
                let outgoing = timeout(HEARTBEAT, calls.recv()).await.ok().flatten();
                let Outgoing { call, listener } =
                    outgoing.unwrap_or(Outgoing { call: Call::Heartbeat, listener: None });
                match (&call, listener) {
                    (Call::Play { table, .. }, Some(Listener::Game(game))) => {
                        drop(lock(&games).insert(*table, game))
                    }
                    (Call::Open { line, .. }, Some(Listener::Relay(relay))) => {
                        drop(lock(&relays).insert(*line, relay))
                    }
                    _ => {}
                }
                if let Err(fault) = writer.send(&call).await {
                    return fault;
                }
            }
        };
        let receiving = async {
            loop {
                match reader.receive().await {
                    Ok(Report::Game { table, report }) => {
                        if matches!(report, GameReport::Finished { .. }) {
                            notify(WorkerNotice::GameFinished);
                        }
                        // A game that was cancelled no longer listens.
                        let _ = lock(&games).get(&table).map(|game| game.send(report).is_ok());
                    }
                    Ok(Report::Relay { line, heard }) => {
                        // For all that is known here, an engine that moves has finished a game.
                        if matches!(&heard, Relayed::Line { bytes, .. } if bytes.starts_with(b"bestmove")) {
                            notify(WorkerNotice::GameFinished);
                        }
                        let is_last = matches!(heard, Relayed::Exited { .. } | Relayed::NotStarted(_));
                        let mut relays = lock(&relays);
                        if relays.get(&line).is_some_and(|relay| relay.send(heard).is_err()) || is_last {
                            relays.remove(&line);
                        }
                    }
                    Ok(Report::Warning(warning)) => notify(WorkerNotice::Warning(warning)),
                    Ok(Report::Incidents(reports)) => notify(WorkerNotice::Incidents(reports)),
                    Ok(_) => return garbled(),
                    Err(fault) => return fault,
                }
            }
        };
        tokio::select! {
            fault = sending => fault,
            fault = receiving => fault,
        }
    }

    /// Hangs up. A worker that `is_there` is given time to close its engines.
    pub async fn close(self, is_there: bool) -> LastOutput {
        let Self { mut child, writer, mut reader, stderr_tail, .. } = self;
        drop(writer);
        let mut incidents = Vec::new();
        let ended = async {
            while let Ok(report) = reader.receive().await {
                if let Report::Incidents(reports) = report {
                    incidents.extend(reports);
                }
            }
            let _ = tokio::io::copy(&mut reader.output, &mut tokio::io::sink()).await;
            child.wait().await
        };
        if timeout(if is_there { CLOSING_TIME } else { HEARTBEAT }, ended).await.is_err() {
            // Only `srun` itself is ended: it then takes its job out of the queue.
            #[cfg(unix)]
            if let Some(id) = child.id() {
                let _ = Command::new("/bin/sh").args(["-c", &format!("kill {id}")]).status().await;
                let _ = timeout(CLOSING_TIME, child.wait()).await;
            }
            let _ = child.kill().await;
        }
        let lines = timeout(HEARTBEAT, stderr_tail).await.ok().and_then(Result::ok).unwrap_or_default();
        LastOutput { stderr: quote_output(&lines), incidents }
    }
}
