//! How an instance on another machine is reached, and where its files lie.

use std::path::PathBuf;
use std::time::Duration;

use komadai_core::tr;
use komadai_runtime::config::Ssh;

use super::block::Block;
use super::entrant::seconds;
use super::paths::Paths;
use crate::Error;

/// The keys of an instance file that only another machine has: of both kinds, of SSH, and of Slurm.
pub const KEYS: [&str; 3] = [
    "host hosts project_root worker provision path_map silence_timeout",
    "user port identity_file ssh_config is_strict_host_key_checking",
    "jobs srun_args",
];

const MOST_JOBS: u32 = 512;

#[derive(Clone, Debug)]
pub struct Machine {
    pub carrier: Carrier,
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
pub enum Carrier {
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

/// Whether `block` says that files are in place, if it says anything.
pub fn is_preplaced(block: &Block<'_>) -> Result<Option<bool>, Error> {
    block.is_given().then(|| block.choice(&[("cas", false), ("preplaced", true)])).transpose()
}

fn ssh_arguments(top: &Block<'_>, paths: &Paths) -> Result<Vec<String>, Error> {
    let file = |key| {
        let block = top.get(key);
        block.is_given().then(|| paths.file(&block).map(|path| path.display().to_string())).transpose()
    };
    let is_strict = top.get("is_strict_host_key_checking").flag()?.unwrap_or(true);
    let flags = [
        ("-F", file("ssh_config")?),
        ("-i", file("identity_file")?),
        ("-l", top.get("user").text()?),
        ("-p", top.get("port").whole(1..=u16::MAX)?.map(|port| port.to_string())),
        // A key that has changed is refused even so.
        ("-o", (!is_strict).then(|| "StrictHostKeyChecking=accept-new".to_owned())),
    ];
    Ok(flags.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?])).flatten().collect())
}

fn carriers(top: &Block<'_>, is_ssh: bool, paths: &Paths) -> Result<Vec<Carrier>, Error> {
    let hosts = [top.get("host").texts()?, top.get("hosts").texts()?].concat();
    if is_ssh {
        if hosts.is_empty() {
            return Err(top.get("host").error(tr!("yaml-required")));
        }
        let args = ssh_arguments(top, paths)?;
        return Ok(hosts.into_iter().map(|host| Carrier::Ssh(Ssh { host, args: args.clone() })).collect());
    }
    let slots = top.get("slots").whole(1..=u32::MAX)?;
    let slots = slots.ok_or_else(|| top.get("slots").error(tr!("yaml-required")))?;
    let given = top.get("srun_args").texts()?;
    let job = |node: Option<&String>| {
        let own = ["--job-name=komadai".to_owned(), format!("--cpus-per-task={slots}")].into_iter();
        let one_task = ["--nodes=1", "--ntasks=1"].map(String::from);
        let node = node.map(|node| format!("--nodelist={node}"));
        Carrier::Slurm(own.chain(node).chain(given.clone()).chain(one_task).collect())
    };
    let jobs = top.get("jobs").whole_or(1..=MOST_JOBS, 1)? as usize;
    let nodes = hosts.iter().map(Some).chain(hosts.is_empty().then_some(None));
    Ok(nodes.flat_map(|node| vec![job(node); jobs]).collect())
}

impl Machine {
    /// The machines of an instance file. Unless it says, their files are in place if `preplaced`.
    pub fn read_all(
        top: &Block<'_>,
        is_ssh: bool,
        paths: &Paths,
        preplaced: bool,
    ) -> Result<Vec<Self>, Error> {
        let map = top.get("path_map");
        let folders = [top.document.folder().unwrap_or("".as_ref())];
        let mut map: Vec<_> = map
            .text_map()?
            .into_iter()
            .map(|(here, there)| (super::paths::locate(here.as_ref(), &folders), there))
            .collect();
        map.sort_by_key(|(here, _)| std::cmp::Reverse(here.components().count()));
        let root = top.get("project_root").text()?.unwrap_or_else(|| "~/.cache/komadai".to_owned());
        let provision = if is_preplaced(&top.get("provision"))?.unwrap_or(preplaced) {
            Provision::InPlace { map }
        } else {
            Provision::Sent { root }
        };
        let worker = top.get("worker").text()?.unwrap_or_else(|| "komadai-cli".to_owned());
        let silence = seconds(&top.get("silence_timeout"))?.unwrap_or(Duration::from_secs(60));
        let silence = silence.clamp(Duration::from_secs(3), Duration::from_secs(86_400));
        let platform = [top.get("operating_system").text()?, top.get("architecture").text()?];
        let machine = |carrier| Self {
            carrier,
            worker: worker.clone(),
            provision: provision.clone(),
            silence,
            platform: platform.clone(),
        };
        Ok(carriers(top, is_ssh, paths)?.into_iter().map(machine).collect())
    }

    /// The program and the arguments that start its worker.
    pub fn command_line(&self) -> (&'static str, Vec<String>) {
        match &self.carrier {
            Carrier::Ssh(ssh) => ("ssh", ssh.running(&self.worker, "worker")),
            Carrier::Slurm(args) => {
                let command = ["--", &self.worker, "worker"].map(String::from);
                ("srun", args.iter().cloned().chain(command).collect())
            }
        }
    }
}
