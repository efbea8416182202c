//! One `GET` over HTTP or HTTPS, within limits of size and time.

use std::io::{self, Read, Write};
use std::net::IpAddr;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{RecvTimeoutError, Sender};
use komadai_core::files::explain;
use komadai_core::tr;
use ureq::Agent;
use ureq::http::Uri;
use ureq::tls::{RootCerts, TlsConfig};

use crate::progress::{Progress, Watcher};

/// How soon a cancel is noticed while nothing arrives.
const TICK: Duration = Duration::from_millis(50);
const CHUNK_BYTES: usize = 64 << 10;

/// Redirects are followed, but never from HTTPS to HTTP. Certificates are checked by the system.
#[derive(Clone, Debug)]
pub struct Download {
    pub address: String,
    /// The media type that is asked for.
    pub accept: &'static str,
    pub most_bytes: u64,
    /// How long the server may send nothing.
    pub most_silence: Duration,
    pub most_time: Duration,
}

/// Its text is the end of a sentence that has named the address.
#[derive(Debug, thiserror::Error)]
pub enum DownloadError {
    #[error("{}", tr!("download-bad-address"))]
    BadAddress,
    #[error("{}", tr!("download-unreachable", cause = .0))]
    Unreachable(String),
    #[error("{}", tr!("download-insecure", cause = .0))]
    Insecure(String),
    #[error("{}", tr!("download-bad-redirect"))]
    BadRedirect,
    #[error("{}", if matches!(.0, 404 | 410) { tr!("download-gone", status = .0) } else { tr!("download-refused", status = .0) })]
    Status(u16),
    #[error("{}", tr!("download-cut"))]
    Cut,
    #[error("{}", tr!("download-too-large", most = .0.div_ceil(1_000_000)))]
    TooLarge(u64),
    #[error("{}", tr!("download-too-slow"))]
    TooSlow,
    #[error("{}", explain(.0))]
    Write(io::Error),
    #[error("{}", tr!("fetch-cancelled"))]
    Cancelled,
}

enum Received {
    Length(Option<u64>),
    Bytes(Vec<u8>),
    End(Result<(), DownloadError>),
}

impl From<ureq::Error> for DownloadError {
    fn from(error: ureq::Error) -> Self {
        use ureq::Error;
        match error {
            Error::StatusCode(status) => Self::Status(status),
            Error::BadUri(_) | Error::Http(_) => Self::BadAddress,
            Error::Timeout(_) => Self::TooSlow,
            Error::TooManyRedirects | Error::RedirectFailed | Error::RequireHttpsOnly(_) => Self::BadRedirect,
            Error::Rustls(cause) => Self::Insecure(cause.to_string()),
            Error::Io(cause) if cause.get_ref().is_some_and(|inner| inner.is::<rustls::Error>()) => {
                Self::Insecure(cause.to_string())
            }
            Error::Io(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => Self::Cut,
            Error::Io(cause) => Self::Unreachable(cause.to_string()),
            other => Self::Unreachable(other.to_string()),
        }
    }
}

impl Download {
    pub fn new(address: impl Into<String>, most_bytes: u64) -> Self {
        Self {
            address: address.into(),
            accept: "*/*",
            most_bytes,
            most_silence: Duration::from_secs(30),
            most_time: Duration::from_secs(2 * 3600),
        }
    }

    /// Writes the body to `target`, which holds a part of it after a failure. It waits, so it is for a thread
    /// that may.
    pub fn write_to(&self, target: &mut impl Write, watcher: Watcher) -> Result<(), DownloadError> {
        let agent = self.agent()?;
        let address = self.address.clone();
        // A thread that waits for a socket cannot be told to stop, so it is left to end by its time limits.
        let (sender, receiver) = crossbeam_channel::bounded(16);
        let receive = move || _ = sender.send(Received::End(receive(&agent, &address, &sender)));
        let spawned = thread::Builder::new().name("download".into()).spawn(receive);
        spawned.map_err(|error| DownloadError::Unreachable(explain(&error)))?;

        let started = Instant::now();
        let mut heard = started;
        let mut progress = Progress::default();
        while watcher(progress).is_continue() {
            match receiver.recv_timeout(TICK) {
                Ok(Received::Length(total)) => {
                    progress.total = total;
                    heard = Instant::now();
                }
                Ok(Received::Bytes(bytes)) => {
                    progress.done += bytes.len() as u64;
                    if progress.done <= self.most_bytes {
                        target.write_all(&bytes).map_err(DownloadError::Write)?;
                    }
                    heard = Instant::now();
                }
                Ok(Received::End(end)) => return end.and(target.flush().map_err(DownloadError::Write)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(DownloadError::Cut),
            }
            if progress.done.max(progress.total.unwrap_or(0)) > self.most_bytes {
                return Err(DownloadError::TooLarge(self.most_bytes));
            }
            if heard.elapsed() > self.most_silence || started.elapsed() > self.most_time {
                return Err(DownloadError::TooSlow);
            }
        }
        Err(DownloadError::Cancelled)
    }

    fn agent(&self) -> Result<Agent, DownloadError> {
        let address: Uri = self.address.parse().map_err(|_| DownloadError::BadAddress)?;
        let (Some(scheme @ ("http" | "https")), Some(host)) = (address.scheme_str(), address.host()) else {
            return Err(DownloadError::BadAddress);
        };
        #[allow(deprecated, reason = "ring has no post-quantum keys, but aws-lc is a far heavier build")]
        let cryptography = rustls::crypto::ring::default_provider();
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(Arc::new(cryptography));
        let mut config = Agent::config_builder()
            .tls_config(tls.build())
            .https_only(scheme == "https")
            .user_agent(concat!("Komadai/", env!("CARGO_PKG_VERSION")))
            .accept(self.accept)
            .timeout_per_read(Some(self.most_silence))
            .timeout_connect(Some(self.most_silence))
            .timeout_global(Some(self.most_time));
        // A proxy's own machine is not the one that is meant.
        let number = host.trim_matches(['[', ']']).parse::<IpAddr>();
        if host == "localhost" || number.is_ok_and(|number| number.is_loopback()) {
            config = config.proxy(None);
        }
        Ok(config.build().into())
    }
}

fn receive(agent: &Agent, address: &str, sender: &Sender<Received>) -> Result<(), DownloadError> {
    let send = |received| sender.send(received).map_err(|_| DownloadError::Cancelled);
    let response = agent.get(address).call()?;
    if !response.status().is_success() {
        return Err(DownloadError::Status(response.status().as_u16()));
    }
    let body = response.into_body();
    send(Received::Length(body.content_length()))?;
    let mut body = body.into_reader();
    let mut chunk = vec![0; CHUNK_BYTES];
    loop {
        match body.read(&mut chunk).map_err(ureq::Error::from) {
            Ok(0) => return Ok(()),
            Ok(count) => send(Received::Bytes(chunk[..count].to_vec()))?,
            Err(ureq::Error::Timeout(_)) => return Err(DownloadError::TooSlow),
            Err(_) => return Err(DownloadError::Cut),
        }
    }
}
