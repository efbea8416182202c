//! Installing networks, from files and from a server on loopback, and the engine that gets them.

mod adding;
mod downloading;
mod evaluating;
mod material;
mod server;

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// A folder to work in, with Komadai's home inside it.
struct Sandbox(TempDir);

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

impl Sandbox {
    fn new() -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        fs::create_dir(sandbox.home()).unwrap();
        sandbox
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn home(&self) -> PathBuf {
        self.path("設定  home")
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        komadai::files::write_copy(&self.path(name), bytes.as_ref()).unwrap();
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("KOMADAI_HOME", self.home());
        command.envs(["LANGUAGE", "LC_ALL"].map(|name| (name, "en_US")));
        command
    }

    fn cli(&self, words: &str) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_komadai-cli"));
        command.args(words.split_whitespace());
        command
    }

    #[track_caller]
    fn ask(&self, words: &str) -> Value {
        let output = self.cli(words).arg("--json").output().unwrap();
        assert!(output.status.success(), "{words}: {}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// The row of the network that is in use after `networks WORDS`, or null.
    #[track_caller]
    fn networks(&self, words: &str) -> Value {
        let rows = self.ask(&format!("networks {words}"));
        rows.as_array().unwrap().iter().find(|row| row["in_use"] == true).cloned().unwrap_or_default()
    }

    /// Checks that the command fails, saying `complaint`, and changes no network. Returns all that it said.
    #[track_caller]
    fn refuse(&self, mut command: Command, complaint: &str) -> String {
        let before = (self.ask("networks list"), self.stored());
        let output = command.output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(1) && said.contains(complaint), "{command:?}: {said}");
        assert_eq!((self.ask("networks list"), self.stored()), before);
        said
    }

    /// What is in the folder of networks, but for its lock.
    fn stored(&self) -> Vec<PathBuf> {
        let mut paths = komadai::files::list(&self.home().join("networks")).unwrap_or_default();
        paths.retain(|path| !path.ends_with(Path::new(".lock")));
        paths
    }
}
