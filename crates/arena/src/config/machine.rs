//! How an instance on another machine is reached, and where its files lie.

use std::path::PathBuf;
use std::time::Duration;

use komadai_runtime::config::Ssh;

#[derive(Clone, Debug)]
pub struct Machine {
    pub transport: Transport,
    /// The path of `komadai-cli` there.
    pub worker: String,
    pub provision: Provision,
    /// After so long without a word, each end takes the other for lost.
    pub silence: Duration,
    /// Its operating system and its architecture, where the file names them.
    pub platform: [Option<String>; 2],
}

/// The program that puts a worker on the machine.
#[derive(Clone, Debug)]
pub enum Transport {
    Ssh(Ssh),
    /// With these arguments for `srun`.
    Slurm(Vec<String>),
}

#[derive(Clone, Debug)]
pub enum Provision {
    /// Files are sent, and kept by their hashes below this folder.
    Sent { root: String },
    /// Files lie at the same paths as here, but for those below the folders in this map.
    InPlace { map: Vec<(PathBuf, String)> },
}

impl Machine {
    /// The program and the arguments that start its worker.
    pub fn command_line(&self) -> (&'static str, Vec<String>) {
        match &self.transport {
            Transport::Ssh(ssh) => ("ssh", ssh.running(&self.worker, "worker")),
            Transport::Slurm(args) => {
                let command = ["--", &self.worker, "worker"].map(String::from);
                ("srun", args.iter().cloned().chain(command).collect())
            }
        }
    }
}
