//! A display of its own under Xvfb, with a program's window on it and xdotool for hands.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

/// A process that is killed, with no chance to tidy up, when this is dropped.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Desktop {
    pub display: String,
    _server: Process,
}

impl Desktop {
    pub fn new() -> Self {
        let arguments = ["-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset"];
        let mut server = Command::new("Xvfb")
            .args(arguments)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { display: format!(":{number}"), _server: Process(server) }
    }

    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY")
            .env("WINIT_X11_SCALE_FACTOR", "1");
        command
    }

    /// Starts `komadai`, and waits until its window fills the display and has the keyboard.
    /// `KOMADAI_PROGRAM` names an installed one to start in place of the one just built.
    pub fn launch(&self, home: &Path, arguments: &[&str]) -> Process {
        let program = std::env::var_os("KOMADAI_PROGRAM").unwrap_or(env!("CARGO_BIN_EXE_komadai").into());
        let mut command = self.command(program);
        let window =
            Process(command.current_dir(home).env("KOMADAI_HOME", home).args(arguments).spawn().unwrap());
        self.hands("search --sync --onlyvisible --name Komadai windowmove 0 0 windowfocus --sync");
        window
    }

    pub fn hands(&self, script: &str) {
        let status =
            self.command("timeout").args(["60", "xdotool"]).args(script.split(' ')).status().unwrap();
        assert!(status.success(), "xdotool {script}");
    }
}
