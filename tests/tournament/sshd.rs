//! A real `sshd` on a loopback port, with its own keys, home folder and client config.
//!
//! It is started for each connection, as inetd would, so the test holds the wire and can cut it.

use std::fs;
use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

use tempfile::TempDir;

/// What the client config calls it.
pub const HOST: &str = "loopback";

pub struct Sshd {
    folder: TempDir,
    port: u16,
    /// None once it takes no more.
    connections: Arc<Mutex<Option<Vec<Connection>>>>,
}

struct Connection {
    socket: TcpStream,
    /// It ends with the server.
    server: Option<thread::JoinHandle<()>>,
    is_muted: Arc<AtomicBool>,
}

/// A muted wire swallows everything, even the other end's hanging up.
fn pump(mut from: impl Read, mut to: impl Write, is_muted: &AtomicBool) {
    let mut bytes = [0; 1 << 16];
    while let Ok(length @ 1..) = from.read(&mut bytes) {
        if !is_muted.load(Ordering::SeqCst) && to.write_all(&bytes[..length]).is_err() {
            break;
        }
    }
    while is_muted.load(Ordering::SeqCst) {
        thread::sleep(std::time::Duration::from_millis(20));
    }
}

impl Connection {
    fn serve(socket: TcpStream, config: &Path) -> Self {
        let mut command = Command::new("/usr/sbin/sshd");
        command.args(["-i", "-e", "-f"]).arg(config).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut server = command.spawn().unwrap();
        let is_muted = Arc::<AtomicBool>::default();
        socket.set_nodelay(true).unwrap();
        let input = server.stdin.take().unwrap();
        let output = server.stdout.take().unwrap();
        let [(inward, first), (outward, second)] =
            [(); 2].map(|()| (socket.try_clone().unwrap(), is_muted.clone()));
        thread::spawn(move || pump(inward, input, &first));
        let server = thread::spawn(move || {
            pump(output, &outward, &second);
            let _ = outward.shutdown(Shutdown::Both);
            server.wait().unwrap();
        });
        Self { socket, server: Some(server), is_muted }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.is_muted.store(false, Ordering::SeqCst);
        let _ = self.socket.shutdown(Shutdown::Both);
        self.server.take().unwrap().join().unwrap();
    }
}

impl Sshd {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let folder = TempDir::new().unwrap();
        let port = listener.local_addr().unwrap().port();
        let sshd = Self { folder, port, connections: Arc::new(Mutex::new(Some(Vec::new()))) };
        for key in ["host_key", "user_key"] {
            let mut keygen = Command::new("ssh-keygen");
            assert!(
                keygen
                    .args(["-q", "-t", "ed25519", "-N", "", "-f"])
                    .arg(sshd.path(key))
                    .status()
                    .unwrap()
                    .success()
            );
        }
        let at = sshd.folder.path().display();
        let server = format!(
            "HostKey {at}/host_key\nAuthorizedKeysFile {at}/user_key.pub\nSetEnv HOME={at}/home\nStrictModes no\n\
             UsePAM no\nPermitUserRC no\nPasswordAuthentication no\nKbdInteractiveAuthentication no\nLogLevel QUIET\n"
        );
        // It asks for no check of host keys, which must not count.
        let client = format!(
            "HostName 127.0.0.1\nPort {port}\nIdentityFile {at}/user_key\nIdentitiesOnly yes\nIdentityAgent none\n\
             UserKnownHostsFile {at}/known_hosts\nGlobalKnownHostsFile none\nStrictHostKeyChecking no\n"
        );
        fs::create_dir(sshd.path("home")).unwrap();
        fs::write(sshd.path("sshd_config"), server).unwrap();
        fs::write(sshd.path("ssh_config"), client).unwrap();
        sshd.be_known_by("host_key");
        let connections = sshd.connections.clone();
        let config = sshd.path("sshd_config");
        thread::spawn(move || {
            for socket in listener.incoming() {
                let Some(open) = &mut *connections.lock().unwrap() else { break };
                open.push(Connection::serve(socket.unwrap(), &config));
            }
        });
        sshd
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Has the client expect the key in the file `key`.
    pub fn be_known_by(&self, key: &str) {
        let key = fs::read_to_string(self.path(&format!("{key}.pub"))).unwrap();
        fs::write(self.path("known_hosts"), format!("[127.0.0.1]:{} {key}", self.port)).unwrap();
    }

    /// The connections that are open carry nothing more, and neither end is told.
    pub fn mute(&self) {
        let connections = self.connections.lock().unwrap();
        for connection in connections.iter().flatten() {
            connection.is_muted.store(true, Ordering::SeqCst);
        }
    }

    /// Cuts every connection, and takes no more.
    pub fn unplug(&self) {
        if self.connections.lock().unwrap().take().is_some() {
            // This wakes the thread that listens.
            let _ = TcpStream::connect(("127.0.0.1", self.port));
        }
    }
}

impl Drop for Sshd {
    fn drop(&mut self) {
        self.unplug();
    }
}
