//! Just enough HTTP: one `GET` on each connection, answered on a thread of its own, away from the games.

use std::io::{self, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use komadai_core::i18n::Language;
use komadai_core::tr;
use serde_json::{Value, json};

use crate::compat::routes::{Query, RouteError, percent_decoded};
use crate::config::loopback;

const MOST_CONNECTIONS: usize = 64;
const LONGEST_HEAD: usize = 64 << 10;
const PATIENCE: Duration = Duration::from_secs(10);
const EVENT_EVERY: Duration = Duration::from_secs(1);

const HEADERS: &str = "Connection: close\r\nCache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\n\
    Cross-Origin-Resource-Policy: same-origin\r\n\
    Content-Security-Policy: default-src 'self'; frame-ancestors 'none'\r\n";

pub struct Server {
    address: SocketAddr,
    is_closed: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

pub enum Reply {
    /// The status, the type of the content, and the content.
    Whole(&'static str, &'static str, Vec<u8>),
    /// Server-sent events of this name, one whenever the value has changed.
    Events(&'static str, Box<dyn Fn() -> Option<Value>>),
}

impl Reply {
    pub fn json(value: Value) -> Self {
        Self::Whole("200 OK", "application/json", value.to_string().into())
    }

    pub fn download(content: Vec<u8>) -> Self {
        Self::Whole("200 OK", "application/octet-stream", content)
    }

    fn refusal(status: &'static str, message: String) -> Self {
        Self::Whole(status, "application/json", json!({ "error": message }).to_string().into())
    }

    pub fn not_found(what: &str) -> Self {
        Self::refusal("404 Not Found", tr!("dashboard-not-found", what = what))
    }

    pub fn bad_request(what: &str) -> Self {
        Self::refusal("400 Bad Request", tr!("dashboard-bad-request", what = what))
    }
}

impl From<RouteError> for Reply {
    fn from(error: RouteError) -> Self {
        match error {
            RouteError::NotFound(route) => Self::not_found(&route),
            RouteError::BadRequest(name) => Self::bad_request(&name),
            RouteError::Failed(error) => Self::refusal("500 Internal Server Error", error.0),
        }
    }
}

impl Server {
    /// `answer` is given a path and its query, and is called in the browser's language.
    pub fn start(
        address: SocketAddr,
        answer: impl Fn(&str, &Query) -> Reply + Send + Sync + 'static,
    ) -> io::Result<Self> {
        let listener = TcpListener::bind(address)?;
        let is_closed = Arc::new(AtomicBool::new(false));
        let address = listener.local_addr()?;
        let shared = Arc::new((answer, is_closed.clone()));
        let accept = move || {
            for stream in listener.incoming().take_while(|_| !shared.1.load(Ordering::Relaxed)) {
                match stream {
                    // Each connection's thread holds a copy.
                    Ok(stream) if Arc::strong_count(&shared) <= MOST_CONNECTIONS => {
                        let shared = shared.clone();
                        // A browser that has gone needs no answer.
                        let _ = thread::Builder::new().spawn(move || serve(stream, &shared.0, &shared.1));
                    }
                    Ok(_) => {}
                    Err(_) => thread::sleep(Duration::from_millis(50)),
                }
            }
        };
        let thread = thread::Builder::new().name("dashboard".into()).spawn(accept)?;
        Ok(Self { address, is_closed, thread: Some(thread) })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.is_closed.store(true, Ordering::Relaxed);
        // Only a connection ends the wait for one.
        if TcpStream::connect_timeout(&self.address, Duration::from_secs(1)).is_ok() {
            drop(self.thread.take().map(JoinHandle::join));
        }
    }
}

fn header<'a>(request: &httparse::Request<'_, 'a>, name: &str) -> &'a str {
    let found = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name));
    found.and_then(|header| str::from_utf8(header.value).ok()).unwrap_or_default()
}

/// Browsers list their languages from the most wanted.
fn language(request: &httparse::Request<'_, '_>) -> Language {
    let mut tags = header(request, "Accept-Language").split(',').filter_map(|tag| tag.trim().get(..2));
    match tags.find(|tag| ["en", "ja"].contains(tag)) {
        Some("ja") => Language::Japanese,
        _ => Language::English,
    }
}

fn reply_to(request: &httparse::Request<'_, '_>, answer: impl Fn(&str, &Query) -> Reply) -> Reply {
    // A foreign site can point its own name at this machine, but cannot keep that name out of `Host`.
    let host = header(request, "Host");
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
    if loopback(name.map_or(host, |(name, _)| name)).is_none() {
        return Reply::refusal("403 Forbidden", tr!("dashboard-foreign-host"));
    }
    if request.method != Some("GET") {
        return Reply::refusal("405 Method Not Allowed", tr!("dashboard-read-only"));
    }
    let target = request.path.unwrap_or_default();
    let (path, query) = target.split_once('?').unwrap_or((target, ""));
    answer(&percent_decoded(path), &Query::parse(query))
}

fn serve(
    mut stream: TcpStream,
    answer: impl Fn(&str, &Query) -> Reply,
    is_closed: &AtomicBool,
) -> io::Result<()> {
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    let mut head = Vec::new();
    let mut piece = [0; 4096];
    let reply = loop {
        let length @ 1.. = stream.read(&mut piece)? else { return Ok(()) };
        head.extend(&piece[..length]);
        let mut headers = [httparse::EMPTY_HEADER; 100];
        let mut request = httparse::Request::new(&mut headers);
        match request.parse(&head) {
            Ok(httparse::Status::Complete(_)) => {
                language(&request).adopt_on_this_thread();
                break reply_to(&request, answer);
            }
            Ok(httparse::Status::Partial) if head.len() < LONGEST_HEAD => {}
            _ => break Reply::bad_request("HTTP"),
        }
    };
    let head = |status, kind| format!("HTTP/1.1 {status}\r\n{HEADERS}Allow: GET\r\nContent-Type: {kind}\r\n");
    match reply {
        Reply::Whole(status, kind, content) => {
            let head = format!("{}Content-Length: {}\r\n\r\n", head(status, kind), content.len());
            stream.write_all(&[head.into_bytes(), content].concat())?;
            // Closing is not enough where an engine that started meanwhile has inherited the socket.
            stream.shutdown(Shutdown::Write)
        }
        Reply::Events(name, data) => {
            stream.write_all((head("200 OK", "text/event-stream") + "\r\n").as_bytes())?;
            let mut told = Value::Null;
            while !is_closed.load(Ordering::Relaxed) {
                let data = data().unwrap_or_else(|| told.clone());
                // A comment finds out whether the reader is still there.
                let event =
                    if data == told { ":\n\n".into() } else { format!("event: {name}\ndata: {data}\n\n") };
                stream.write_all(event.as_bytes())?;
                told = data;
                thread::sleep(EVENT_EVERY);
            }
            Ok(())
        }
    }
}
