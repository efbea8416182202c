//! An engine's pipes, with one system call for each request and one for each answer.

use tokio::process::ChildStdin;

#[cfg(unix)]
pub(super) use unix::OutputPipe;

#[cfg(not(unix))]
pub(super) type OutputPipe = tokio::process::ChildStdout;

/// Writes what the pipe takes without waiting, and returns the rest. After a failure that is all of it.
pub(super) fn write_now<'a>(stdin: &ChildStdin, bytes: &'a [u8]) -> &'a [u8] {
    #[cfg(unix)]
    let bytes = &bytes[rustix::io::write(stdin, bytes).unwrap_or(0)..];
    #[cfg(not(unix))]
    let _ = stdin;
    bytes
}

#[cfg(unix)]
mod unix {
    use std::io::{self, ErrorKind::WouldBlock};
    use std::pin::Pin;
    use std::task::{Context, Poll, ready};

    use tokio::io::{AsyncRead, ReadBuf};
    use tokio::net::unix::pipe::Receiver;
    use tokio::process::ChildStdout;

    /// A short read has emptied the pipe. tokio's own pipes read again to be sure, in case it holds packets.
    pub struct OutputPipe(Receiver);

    impl TryFrom<ChildStdout> for OutputPipe {
        type Error = io::Error;

        fn try_from(stdout: ChildStdout) -> io::Result<Self> {
            Receiver::from_owned_fd(stdout.into_owned_fd()?).map(Self)
        }
    }

    impl AsyncRead for OutputPipe {
        fn poll_read(
            self: Pin<&mut Self>,
            cx: &mut Context<'_>,
            buffer: &mut ReadBuf<'_>,
        ) -> Poll<io::Result<()>> {
            loop {
                ready!(self.0.poll_read_ready(cx))?;
                let mut has_read = false;
                // `WouldBlock` tells tokio to wait for more.
                let result = self.0.try_io(|| {
                    let count = rustix::io::read(&self.0, buffer.initialize_unfilled())?;
                    buffer.advance(count);
                    has_read = true;
                    if buffer.remaining() > 0 { Err(WouldBlock.into()) } else { Ok(()) }
                });
                match result {
                    _ if has_read => return Poll::Ready(Ok(())),
                    Err(error) if error.kind() == WouldBlock => {}
                    failure => return Poll::Ready(failure),
                }
            }
        }
    }
}
