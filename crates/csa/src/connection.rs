//! A [`Client`] on a socket.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker, ready};
use std::time::{Duration, Instant};

use komadai_core::files::explain;
use socket2::{SockRef, TcpKeepalive};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::{Sleep, sleep_until, timeout};

use crate::account::Account;
use crate::client::{Client, ClientEvent, CsaError};

const CONNECTING: Duration = Duration::from_secs(20);
const LONGEST_LINE: usize = 1 << 16;

/// It is told of each line, with whether that was sent. No password is in them.
pub type LineListener = Arc<dyn Fn(bool, &str) + Send + Sync>;

/// It does nothing unless it is being polled.
pub(crate) struct Connection {
    pub client: Client,
    stream: TcpStream,
    received: Vec<u8>,
    unsent: Vec<u8>,
    timer: Pin<Box<Sleep>>,
    listener: LineListener,
}

impl Connection {
    pub async fn open(
        account: &Account,
        log_in: fn(&Account, Instant) -> Client,
        listener: LineListener,
    ) -> Result<Self, CsaError> {
        let server = &account.server;
        let connecting = async {
            let stream = timeout(CONNECTING, TcpStream::connect((server.host.trim(), server.port))).await??;
            // The server's clock counts the time that a move waits in a buffer.
            stream.set_nodelay(true)?;
            SockRef::from(&stream)
                .set_tcp_keepalive(&TcpKeepalive::new().with_time(Duration::from_secs(10)))?;
            Ok(stream)
        };
        let stream =
            connecting.await.map_err(|error| CsaError::Unreachable(server.to_string(), explain(&error)))?;
        let client = log_in(account, Instant::now());
        let timer = Box::pin(sleep_until(client.next_tick().into()));
        Ok(Self { client, stream, received: Vec::new(), unsent: Vec::new(), timer, listener })
    }

    /// Nothing is lost if the future is dropped.
    pub async fn next(&mut self) -> Result<ClientEvent, CsaError> {
        poll_fn(|cx| self.poll_next(cx)).await
    }

    /// Sends what the client has to say, as far as the socket takes it at once. A failure shows when it is read.
    pub fn flush(&mut self, cx: &mut Context<'_>) {
        for line in self.client.take_output() {
            komadai_runtime::awake::stay_awake();
            (self.listener)(true, &Client::masked(&line));
            self.unsent.extend(line.bytes().chain(*b"\n"));
        }
        while !self.unsent.is_empty()
            && let Poll::Ready(written) = Pin::new(&mut self.stream).poll_write(cx, &self.unsent)
        {
            self.unsent.drain(..written.unwrap_or(self.unsent.len()));
        }
    }

    pub fn log_out(mut self) {
        self.client.log_out(Instant::now());
        self.flush(&mut Context::from_waker(Waker::noop()));
    }

    pub fn poll_next(&mut self, cx: &mut Context<'_>) -> Poll<Result<ClientEvent, CsaError>> {
        loop {
            self.flush(cx);
            while let Some(end) = self.received.iter().position(|&byte| byte == b'\n') {
                let line = komadai_core::text::decode(&self.received[..end]).0.into_owned();
                self.received.drain(..=end);
                (self.listener)(false, &Client::masked(&line));
                if let Some(event) = self.client.receive(&line, Instant::now()).transpose() {
                    self.flush(cx);
                    return Poll::Ready(event);
                }
            }
            if self.received.len() > LONGEST_LINE {
                return Poll::Ready(Err(CsaError::Nonsense(
                    String::from_utf8_lossy(&self.received[..80]).into(),
                )));
            }
            let mut bytes = [0; 4096];
            let mut buffer = ReadBuf::new(&mut bytes);
            match Pin::new(&mut self.stream).poll_read(cx, &mut buffer) {
                Poll::Ready(Ok(())) if !buffer.filled().is_empty() => self.received.extend(buffer.filled()),
                Poll::Ready(_) => return Poll::Ready(self.client.give_up(CsaError::Cut)),
                Poll::Pending => {
                    self.timer.as_mut().reset(self.client.next_tick().into());
                    ready!(self.timer.as_mut().poll(cx));
                    if let Some(event) = self.client.tick(Instant::now()).transpose() {
                        return Poll::Ready(event);
                    }
                }
            }
        }
    }
}
