//! An engine's process and its pipes.

use std::ffi::OsString;
use std::future::poll_fn;
use std::io;
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::process::{ExitStatus, Stdio};
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use komadai_core::tr;
use tokio::io::AsyncWrite;
use tokio::process::{ChildStderr, ChildStdin, Command};
use tokio::sync::oneshot;
use tokio::time::{sleep, timeout};

use super::lines::LineReader;
use super::pipe::{OutputPipe, write_now};
use super::tree::ProcessTree;
use super::{Channel, EngineContext, EngineHandle, EngineNotice, Seldom, host, pinning};
use crate::config::{self, Launch, Warning};

/// How long a process that has closed its output has to exit with a status of its own.
const EXIT_WAIT: Duration = Duration::from_millis(500);

pub(super) struct Process {
    stdin: Option<ChildStdin>,
    unsent: Vec<u8>,
    stdout: Option<LineReader<OutputPipe>>,
    /// Dropping it kills the process.
    keep: Option<oneshot::Sender<()>>,
    exit: Seldom<oneshot::Receiver<Option<ExitStatus>>>,
}

impl Process {
    /// Starts the process. That can take seconds while a virus scanner looks at it.
    pub fn spawn(launch: &Launch, handle: EngineHandle, context: Arc<EngineContext>) -> Result<Self, String> {
        let program = &launch.program;
        let mut unsent = Vec::new();
        let (path, leading) = match (launch.builtin, &program.ssh) {
            (Some(style), _) => {
                host::command_line(context.host.as_deref(), style).map_err(|error| error.to_string())?
            }
            (None, Some(ssh)) => {
                let (arguments, first_line) = ssh.running_engine(program);
                unsent = first_line.into_bytes();
                ("ssh".into(), arguments.into_iter().map(Into::into).collect())
            }
            (None, None) => command_line(&program.path)?,
        };
        let mut command = Command::new(&path);
        command.args(leading);
        if program.ssh.is_none() {
            command.args(&program.args).envs(&program.env);
        }
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        if let Some(folder) = program.working_folder() {
            if !folder.is_dir() {
                return Err(tr!("start-no-folder", path = folder.display()));
            }
            command.current_dir(folder);
        }
        let (tree, pinned) = pinning::on_processors(&program.cpus, || ProcessTree::spawn(command));
        let mut tree = tree.map_err(|error| explain(&path, &error))?;
        if let Err(cause) = pinned {
            context.tell(&handle, EngineNotice::Warning(Warning::NotPinned { engine: handle.name(), cause }));
        }
        let (stdin, stdout, stderr) = tree.pipes().expect("all three are piped");
        #[cfg(unix)]
        let stdout = OutputPipe::try_from(stdout).map_err(|error| explain(&path, &error))?;
        let (keep, kept) = oneshot::channel();
        let (exited, exit) = oneshot::channel();
        tokio::spawn(async move {
            let mut draining = tokio::spawn(drain(stderr, handle, context));
            let status = tokio::select! {
                biased;
                status = tree.wait() => status.ok(),
                _ = kept => None,
            };
            // The system may be slow to free a large engine, and a process that has left the tree may
            // hold its pipes open. Neither is waited for long.
            let _ = timeout(EXIT_WAIT, tree.kill()).await;
            let _ = timeout(EXIT_WAIT / 5, &mut draining).await;
            draining.abort();
            let _ = exited.send(status);
        });
        Ok(Self {
            stdin: Some(stdin),
            unsent,
            stdout: Some(LineReader::new(stdout)),
            keep: Some(keep),
            exit: Seldom::new(exit),
        })
    }

    /// Reads its output once, as [`LineReader::poll`] does, and tells whether there was any.
    pub fn read(&mut self, cx: &mut Context<'_>, take: impl FnMut(&[u8], Instant, bool)) -> bool {
        let Some(Poll::Ready(open)) = self.stdout.as_mut().map(|stdout| stdout.poll(cx, take)) else {
            return false;
        };
        if !open {
            self.stdout = None;
            let keep = self.keep.take();
            tokio::spawn(async move {
                sleep(EXIT_WAIT).await;
                drop(keep);
            });
        }
        true
    }

    pub fn queue(&mut self, bytes: &[u8]) {
        if let Some(stdin) = &self.stdin {
            let rest = if self.unsent.is_empty() { write_now(stdin, bytes) } else { bytes };
            self.unsent.extend_from_slice(rest);
        }
    }

    /// Writes as much as the pipe takes. If `last`, the pipe is closed once all is written.
    pub fn write(&mut self, cx: &mut Context<'_>, last: bool) {
        let Some(stdin) = &mut self.stdin else { return };
        while !self.unsent.is_empty() {
            match Pin::new(&mut *stdin).poll_write(cx, &self.unsent) {
                Poll::Ready(Ok(written @ 1..)) => {
                    self.unsent.drain(..written);
                }
                // The process has gone or stopped listening. Its exit, or its silence, will tell.
                Poll::Ready(_) => {
                    self.stdin = None;
                    return;
                }
                Poll::Pending => return,
            }
        }
        if last && Pin::new(stdin).poll_flush(cx).is_ready() {
            self.stdin = None;
        }
    }

    pub fn kill(&mut self) {
        self.keep = None;
        self.stdin = None;
        self.stdout = None;
    }

    /// Ready once the whole tree is gone, with the status if the process exited by itself.
    pub fn poll_exit(&mut self, cx: &mut Context<'_>) -> Poll<Option<ExitStatus>> {
        self.exit.poll(cx, |exit, cx| Pin::new(exit).poll(cx)).map(|status| status.ok().flatten())
    }
}

async fn drain(stderr: ChildStderr, handle: EngineHandle, context: Arc<EngineContext>) {
    let mut lines = LineReader::new(stderr);
    let take = |line: &[u8], at, _| {
        handle.console().push(at, Channel::Stderr, line, None);
        context.changes.report();
    };
    while poll_fn(|cx| lines.poll(cx, take)).await {
        tokio::task::yield_now().await;
    }
}

/// The program and first arguments that run `path`. A script that cannot run by itself is handed to its
/// interpreter; the standard library does that for `.bat` and `.cmd`.
fn command_line(path: &Path) -> Result<(PathBuf, Vec<OsString>), String> {
    if !path.is_file() {
        return Err(tr!(
            if path.is_dir() { "start-is-folder" } else { "start-no-file" },
            path = path.display()
        ));
    }
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let (interpreter, flags): (_, &[&str]) = match extension.to_str() {
        Some("jar") => ("java", &["-jar"]),
        _ if config::is_executable(path) => return Ok((path.to_owned(), Vec::new())),
        Some("py") => (if cfg!(windows) { "py" } else { "python3" }, &["-u"]),
        Some("sh") => ("sh", &[]),
        // By default PowerShell runs no script. This holds for one process, and the user has chosen the script.
        Some("ps1") if cfg!(windows) => {
            ("powershell", &["-NoProfile", "-ExecutionPolicy", "Bypass", "-File"])
        }
        _ => return Ok((path.to_owned(), Vec::new())),
    };
    Ok((interpreter.into(), flags.iter().map(OsString::from).chain([path.into()]).collect()))
}

fn explain(path: &Path, error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::PermissionDenied if cfg!(unix) => tr!("start-not-executable", path = path.display()),
        io::ErrorKind::NotFound if path.is_file() => tr!("start-no-interpreter", path = path.display()),
        _ => tr!("start-refused", path = path.display(), cause = komadai_core::files::explain(error)),
    }
}
