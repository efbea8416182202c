//! A real Slurm of one node on loopback, with its own key, ports and state. It must run as root.

use std::fs::{self, File};
use std::net::{TcpListener, ToSocketAddrs};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::sandbox::{Runner, until};

pub struct Slurm {
    /// Dropped in this order, and before the folder.
    daemons: Vec<Runner>,
    folder: TempDir,
}

impl Slurm {
    pub fn start() -> Self {
        let mut slurm = Self { daemons: Vec::new(), folder: TempDir::new().unwrap() };
        let host = slurm.ask("hostname", "");
        let addresses: Vec<_> = (&*host, 0).to_socket_addrs().unwrap().collect();
        assert!(
            addresses.iter().all(|address| address.ip().is_loopback()),
            "Slurm would listen on {addresses:?}"
        );
        let at = slurm.folder.path().display().to_string();
        let short = host.split('.').next().unwrap();
        let ports = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
        let [controller, node] = ports.each_ref().map(|port| port.local_addr().unwrap().port());
        let config = format!(
            "ClusterName=test\nSlurmctldHost={short}({ip})\nSlurmctldPort={controller}\nSlurmdPort={node}\n\
             CommunicationParameters=NoCtldInAddrAny,NoInAddrAny\nSlurmUser=root\nAuthInfo=socket={at}/munge\n\
             StateSaveLocation={at}\nSlurmdSpoolDir={at}\nSlurmctldPidFile={at}/slurmctld.pid\n\
             SlurmdPidFile={at}/slurmd.pid\nProctrackType=proctrack/linuxproc\nTaskPlugin=task/none\nMpiDefault=none\n\
             SelectType=select/cons_tres\nSelectTypeParameters=CR_CPU\nSlurmdParameters=config_overrides\n\
             MailProg=/bin/true\nReturnToService=2\nMessageTimeout=30\n\
             NodeName=node NodeHostname={short} NodeAddr={ip} CPUs=4\nPartitionName=games Nodes=node Default=YES\n",
            ip = addresses[0].ip(),
        );
        fs::write(slurm.config(), config).unwrap();
        slurm.ask("/usr/sbin/mungekey", &format!("--create --keyfile={at}/key"));
        let files = format!(
            "--socket={at}/munge --key-file={at}/key --pid-file={at}/munge.pid --seed-file={at}/seed"
        );
        slurm.daemon("munged", &format!("--foreground --force {files}"));
        until(|| slurm.folder.path().join("munge.pid").exists().then_some(()));
        drop(ports);
        slurm.daemon("slurmctld", "-D");
        slurm.daemon("slurmd", "-D -N node");
        until(|| (slurm.ask("sinfo", "--noheader --format=%t") == "idle").then_some(()));
        slurm
    }

    pub fn config(&self) -> PathBuf {
        self.folder.path().join("slurm.conf")
    }

    fn command(&self, program: &str, words: &str) -> Command {
        let mut command = Command::new(program);
        command.args(words.split_whitespace()).env("SLURM_CONF", self.config()).stdin(Stdio::null());
        command
    }

    fn daemon(&mut self, name: &str, words: &str) {
        let log = File::create(self.folder.path().join(format!("{name}.log"))).unwrap();
        let mut command = self.command(&format!("/usr/sbin/{name}"), words);
        self.daemons.insert(0, Runner(command.stdout(Stdio::null()).stderr(log).spawn().unwrap()));
    }

    pub fn ask(&self, program: &str, words: &str) -> String {
        String::from_utf8(self.command(program, words).output().unwrap().stdout).unwrap().trim().to_owned()
    }

    /// The state and the processors of each job that has not ended.
    pub fn queue(&self) -> String {
        self.ask("squeue", "--noheader --format=%T:%C")
    }

    pub fn wait_until_empty(&self) {
        until(|| self.queue().is_empty().then_some(()));
    }
}

impl Drop for Slurm {
    fn drop(&mut self) {
        self.ask("scancel", "--partition=games");
        // A step's own daemon outlives it for a moment, and needs the others to end.
        let steps = || {
            let files = fs::read_dir(self.folder.path()).unwrap().flatten();
            let sockets = files.filter(|file| file.file_name().to_string_lossy().starts_with("node_"));
            sockets.filter(|socket| UnixStream::connect(socket.path()).is_ok()).count()
        };
        for _ in (0..600).take_while(|_| steps() > 0) {
            std::thread::sleep(std::time::Duration::from_millis(100));
        }
    }
}
