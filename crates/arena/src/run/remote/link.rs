//! One connection to a worker, from the start of `ssh` or `srun` to its end.

use std::collections::{HashMap, VecDeque};
use std::io::Read;
use std::path::Path;
use std::process::Stdio;
use std::sync::Mutex;
use std::time::Duration;

use komadai_core::game::quote_output;
use komadai_core::text;
use komadai_core::tr;
use komadai_runtime::engine::lock;
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender};
use tokio::task::JoinHandle;
use tokio::time::timeout;

use super::cargo::Cargo;
use super::wire::{self, BEAT, Call, GREETING, Host, News, Report, VERSION};
use crate::Error;
use crate::config::Machine;
use crate::run::director::on_thread;

/// A report may hold two transcripts of the largest size.
const LONGEST_REPORT: u64 = 1 << 33;
const LONGEST_REMARK: u64 = 1 << 12;
const LAST_REMARKS: usize = 4;
const CHUNK: u64 = 1 << 18;

/// How long a worker has to close its engines, once its input has ended.
const FAREWELL: Duration = Duration::from_secs(5);

pub enum Fault {
    /// Trying again would not help.
    Unfit(String),
    Lost(String),
}

/// A call, and for a game the way to its news.
pub type Errand = (Call, Option<UnboundedSender<News>>);

pub struct Link {
    program: &'static str,
    child: Child,
    mouth: Mouth,
    ear: Ear,
    /// The last lines of its stderr, once that has ended.
    remarks: JoinHandle<Vec<String>>,
}

struct Mouth(ChildStdin);

struct Ear {
    output: BufReader<ChildStdout>,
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
async fn remark(input: &mut (impl AsyncBufRead + Unpin)) -> Option<String> {
    let mut line = Vec::new();
    input.take(LONGEST_REMARK).read_until(b'\n', &mut line).await.ok().filter(|&length| length > 0)?;
    Some(text::printable(line.trim_ascii()))
}

async fn last_remarks(stderr: ChildStderr) -> Vec<String> {
    let mut stderr = BufReader::new(stderr);
    let mut lines = VecDeque::new();
    while let Some(line) = remark(&mut stderr).await {
        lines.extend(Some(line).filter(|line| !line.is_empty()));
        lines.drain(..lines.len().saturating_sub(LAST_REMARKS));
    }
    lines.into()
}

impl Mouth {
    async fn write(&mut self, bytes: &[u8]) -> Result<(), Fault> {
        if self.0.write_all(bytes).await.is_err() || self.0.flush().await.is_err() {
            // The ear hears why, or hears the end.
            std::future::pending::<()>().await;
        }
        Ok(())
    }

    async fn say(&mut self, call: &Call) -> Result<(), Fault> {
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

impl Ear {
    /// The next report but a beat. Any bytes count as a sign of life, for a long line may be slow.
    async fn hear(&mut self) -> Result<Report, Fault> {
        let mut line = Vec::new();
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
                match serde_json::from_slice(&std::mem::take(&mut line)).map_err(|_| garbled())? {
                    Report::Beat => {}
                    Report::Unfit(cause) => return Err(Fault::Unfit(cause)),
                    report => return Ok(report),
                }
            }
        }
    }

    /// The answer to what `speaking` says, which is given up if the worker is lost meanwhile.
    async fn answer(&mut self, speaking: impl Future<Output = Result<(), Fault>>) -> Result<Report, Fault> {
        tokio::try_join!(speaking, self.hear()).map(|((), report)| report)
    }
}

impl Link {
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
        let ear = Ear { output: BufReader::new(stdout), silence: machine.silence };
        Ok(Self { program, child, mouth: Mouth(stdin), ear, remarks: tokio::spawn(last_remarks(stderr)) })
    }

    /// Waits for the worker's first words, past whatever a login script prints.
    pub async fn greeting(&mut self) -> Result<Host, Fault> {
        loop {
            let line = remark(&mut self.ear.output).await;
            let line = line.ok_or_else(|| Fault::Lost(tr!("remote-no-worker", program = self.program)))?;
            match line.strip_prefix(GREETING) {
                Some(VERSION) => break,
                Some(theirs) => {
                    return Err(Fault::Unfit(tr!("remote-version", theirs = theirs, ours = VERSION)));
                }
                None => {}
            }
        }
        if let Report::Here(host) = self.ear.hear().await? { Ok(host) } else { Err(garbled()) }
    }

    /// Sends the setup and the files that are missing there.
    pub async fn deliver(&mut self, Cargo { setup, sources }: Cargo) -> Result<(), Fault> {
        let sizes: Vec<_> = setup.parcels.iter().map(|parcel| parcel.size).collect();
        let Self { mouth, ear, .. } = self;
        let setup = Call::Setup(Box::new(setup));
        let Report::Wanted(wanted) = ear.answer(mouth.say(&setup)).await? else { return Err(garbled()) };
        let sending = async {
            for index in wanted {
                mouth.send_file(sources.get(index).ok_or_else(garbled)?, sizes[index]).await?;
            }
            Ok(())
        };
        if let Report::Ready = ear.answer(sending).await? { Ok(()) } else { Err(garbled()) }
    }

    /// Carries errands out and news back, until it fails. `hear` is given each warning, and `None` for each finished game.
    pub async fn carry(
        &mut self,
        errands: &mut UnboundedReceiver<Errand>,
        mut hear: impl FnMut(Option<String>),
    ) -> Fault {
        let Self { mouth, ear, .. } = self;
        let games = Mutex::new(HashMap::new());
        let speaking = async {
            loop {
                let (call, news) =
                    timeout(BEAT, errands.recv()).await.ok().flatten().unwrap_or((Call::Beat, None));
                if let (Call::Play(assignment), Some(news)) = (&call, news) {
                    lock(&games).insert(assignment.table, news);
                }
                if let Err(fault) = mouth.say(&call).await {
                    return fault;
                }
            }
        };
        let listening = async {
            loop {
                match ear.hear().await {
                    Ok(Report::Game { table, news }) => {
                        if matches!(news, News::Finished { .. }) {
                            hear(None);
                        }
                        // A game that was cancelled no longer listens.
                        let _ = lock(&games).get(&table).map(|game| game.send(news).is_ok());
                    }
                    Ok(Report::Warning(warning)) => hear(Some(warning)),
                    Ok(_) => return garbled(),
                    Err(fault) => return fault,
                }
            }
        };
        tokio::select! {
            fault = speaking => fault,
            fault = listening => fault,
        }
    }

    /// Hangs up, and returns the last things said on stderr, ready to follow a message. A worker that `is_there`
    /// is given time to close its engines.
    pub async fn close(self, is_there: bool) -> String {
        let Self { mut child, mouth, mut ear, remarks, .. } = self;
        drop(mouth);
        let ended = async {
            let _ = tokio::io::copy(&mut ear.output, &mut tokio::io::sink()).await;
            child.wait().await
        };
        if timeout(if is_there { FAREWELL } else { BEAT }, ended).await.is_err() {
            // Only `srun` itself is ended: it then takes its job out of the queue.
            #[cfg(unix)]
            if let Some(id) = child.id() {
                let _ = Command::new("/bin/sh").args(["-c", &format!("kill {id}")]).status().await;
                let _ = timeout(FAREWELL, child.wait()).await;
            }
            let _ = child.kill().await;
        }
        quote_output(&timeout(BEAT, remarks).await.ok().and_then(Result::ok).unwrap_or_default())
    }
}
