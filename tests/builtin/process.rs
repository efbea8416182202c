//! `komadai-engine` as a child process.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

pub struct Engine {
    child: Child,
    lines: Receiver<String>,
}

impl Engine {
    pub fn start(style: &str) -> Self {
        let mut child = Command::new(env!("CARGO_BIN_EXE_komadai-engine"))
            .arg(style)
            .envs(["LANGUAGE", "LC_ALL"].map(|name| (name, "en_US")))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { child, lines }
    }

    pub fn send(&mut self, lines: impl AsRef<[u8]>) {
        self.child.stdin.as_mut().unwrap().write_all(&[lines.as_ref(), b"\n"].concat()).unwrap();
    }

    /// The lines up to and including the first that starts with `prefix`.
    pub fn until(&mut self, prefix: &str) -> Vec<String> {
        let mut lines = Vec::new();
        while !lines.last().is_some_and(|line: &String| line.starts_with(prefix)) {
            let line = self.lines.recv_timeout(Duration::from_secs(60));
            lines.push(line.unwrap_or_else(|_| panic!("no {prefix} after {lines:#?}")));
        }
        lines
    }

    /// Sends `commands`, and returns the `bestmove` line.
    pub fn answer(&mut self, commands: &str) -> String {
        self.send(commands);
        self.until("bestmove").pop().unwrap()
    }

    /// Whether no `bestmove` comes for a moment.
    pub fn keeps_its_answer(&mut self) -> bool {
        std::thread::sleep(Duration::from_millis(200));
        self.send("isready");
        !self.until("readyok").iter().any(|line| line.starts_with("bestmove"))
    }

    pub fn close_input(&mut self) -> ExitStatus {
        drop(self.child.stdin.take());
        self.child.wait().unwrap()
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
