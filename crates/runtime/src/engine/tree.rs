//! A process and all that it starts. They end together: when the tree is killed or dropped, and when this
//! program ends, however it does.

pub use system::ProcessTree;

#[cfg(windows)]
pub const CREATE_NO_WINDOW: u32 = 0x0800_0000;

#[cfg(unix)]
mod system {
    use std::io;
    use std::process::{ExitStatus, Stdio};

    use tokio::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command};

    /// Waits for its input to close, and then kills its process group. A shell costs next to nothing, and
    /// is not caught by a `killall` of this program.
    const GUARDIAN: &str = "trap '' HUP INT QUIT TERM; read _; kill -s KILL 0";

    /// The guardian leads the group from before the engine exists, so there is no unguarded moment, and the
    /// group's number cannot pass to a stranger.
    pub struct ProcessTree {
        guardian: Child,
        child: Child,
    }

    impl ProcessTree {
        pub fn spawn(mut command: Command) -> io::Result<Self> {
            let mut guard = Command::new("/bin/sh");
            guard.args(["-c", GUARDIAN, "komadai-guardian"]).env_clear().current_dir("/").process_group(0);
            let guardian = guard.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
            let group = guardian.id().ok_or(io::ErrorKind::BrokenPipe)?.cast_signed();
            Ok(Self { child: command.process_group(group).kill_on_drop(true).spawn()?, guardian })
        }

        pub fn pipes(&mut self) -> Option<(ChildStdin, ChildStdout, ChildStderr)> {
            Some((self.child.stdin.take()?, self.child.stdout.take()?, self.child.stderr.take()?))
        }

        /// Waits for the first process alone.
        pub async fn wait(&mut self) -> io::Result<ExitStatus> {
            self.child.wait().await
        }

        pub async fn kill(mut self) {
            // Waiting closes the guardian's input. Either process may be gone already.
            let _ = self.guardian.wait().await;
            let _ = self.child.kill().await;
        }
    }
}

#[cfg(windows)]
mod system {
    use std::io;
    use std::process::ExitStatus;

    use process_wrap::tokio::{ChildWrapper, CommandWrap, CreationFlags, JobObject, KillOnDrop};
    use tokio::process::{ChildStderr, ChildStdin, ChildStdout, Command};

    use super::CREATE_NO_WINDOW;

    /// A job object, which the system ends when its last handle closes.
    pub struct ProcessTree(Box<dyn ChildWrapper>);

    impl ProcessTree {
        pub fn spawn(command: Command) -> io::Result<Self> {
            CommandWrap::from(command)
                .wrap(CreationFlags(CREATE_NO_WINDOW))
                .wrap(KillOnDrop)
                .wrap(JobObject)
                .spawn()
                .map(Self)
        }

        pub fn pipes(&mut self) -> Option<(ChildStdin, ChildStdout, ChildStderr)> {
            Some((self.0.stdin().take()?, self.0.stdout().take()?, self.0.stderr().take()?))
        }

        /// Waits for the first process alone.
        pub async fn wait(&mut self) -> io::Result<ExitStatus> {
            self.0.inner_mut().wait().await
        }

        pub async fn kill(mut self) {
            if self.0.start_kill().is_ok() {
                let _ = self.0.wait().await;
            }
        }
    }
}
