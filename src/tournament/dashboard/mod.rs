//! A run's page and its JSON, for a browser on the same machine. Nothing can be changed through it.

mod figures;
mod games;
mod openings;
mod page;
mod server;

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use self::server::{Query, Reply, Server};
use super::config::Block;
use super::{Error, LiveGame, Snapshot, open_run};
use crate::engine::lock;
use crate::tr;

/// Dropping it closes its port.
pub struct Dashboard(Server);

/// A run at one moment.
struct Sight {
    snapshot: Arc<Snapshot>,
    live: Vec<LiveGame>,
}

/// The address that `host` stands for, if that is this machine's loopback.
fn loopback(host: &str) -> Option<IpAddr> {
    let named = host.eq_ignore_ascii_case("localhost").then_some(Ipv4Addr::LOCALHOST.into());
    named.or_else(|| host.trim_matches(['[', ']']).parse().ok()).filter(IpAddr::is_loopback)
}

impl Dashboard {
    pub const USUAL_PORT: u16 = 8080;

    /// The address that a config's `dashboard` block asks for, unless it is off.
    pub(super) fn read(block: &Block<'_>) -> Result<Option<SocketAddr>, Error> {
        let block = block.clone().keys("enabled api_port api_host", "")?;
        let port = block.get("api_port").whole(0..=u16::MAX)?.unwrap_or(Self::USUAL_PORT);
        let host = block.get("api_host").text()?.unwrap_or("localhost".into());
        let host =
            loopback(&host).ok_or_else(|| block.get("api_host").error(tr!("dashboard-not-loopback")))?;
        Ok(block.get("enabled").flag()?.unwrap_or(block.is_given()).then_some((host, port).into()))
    }

    /// Shows the snapshot and the games in play that `look` gives.
    pub(super) fn start(
        address: SocketAddr,
        look: impl Fn() -> (Arc<Snapshot>, Vec<LiveGame>) + Send + Sync + 'static,
    ) -> Result<Self, Error> {
        let look = Arc::new(move || {
            let (snapshot, live) = look();
            Sight { snapshot, live }
        });
        let answer = move |path: &str, query: &Query| match path.strip_prefix("/api/") {
            Some("tournament/summary/stream") => {
                let look = look.clone();
                let data = move || json!({ "type": "summary_update", "data": figures::summary(&look()) });
                Reply::Events("tournament_summary", Box::new(data))
            }
            Some(route) => api(route, query, &look()).map_or_else(|refusal| refusal, Reply::json),
            None => page::file(path).unwrap_or_else(|| Reply::not_found(path)),
        };
        let refused = |cause| Error(tr!("dashboard-no-port", address = address, cause = cause));
        Server::start(address, answer).map(Self).map_err(refused)
    }

    /// Shows the run in `folder`. An unfinished one is read again now and then, since it may be going on.
    pub fn of_folder(folder: &Path, port: u16) -> Result<Self, Error> {
        let shown = Mutex::new((Arc::new(open_run(folder)?), Instant::now()));
        let folder = folder.to_owned();
        Self::start((Ipv4Addr::LOCALHOST, port).into(), move || {
            let (shown, began) = (&mut *lock(&shown), Instant::now());
            if !shown.0.status.is_complete() && shown.1 <= began {
                // Reading a long run takes time, which its games need more.
                let snapshot = open_run(&folder).map_or_else(|_| shown.0.clone(), Arc::new);
                *shown = (snapshot, began + Duration::from_secs(2).max(began.elapsed() * 50));
            }
            (shown.0.clone(), Vec::new())
        })
    }

    pub fn url(&self) -> String {
        format!("http://{}/", self.0.address())
    }
}

fn api(route: &str, query: &Query, sight: &Sight) -> Result<Value, Reply> {
    let snapshot = &*sight.snapshot;
    let found = match route.split_once('/').unwrap_or((route, "")) {
        ("words", "") => Some(page::words()),
        ("live", "") => Some(games::live(sight)),
        ("summary", "") => Some(figures::summary(sight)),
        ("progress", "") => Some(figures::progress(sight)),
        ("standings", "") => Some(json!({ "standings": figures::standings(snapshot) })),
        ("head_to_head", "") => Some(figures::head_to_head(snapshot)),
        ("tournament", "pair-stats") => Some(figures::pair_stats(snapshot)),
        ("match", "summary" | "timeline") => figures::duel(snapshot),
        ("sprt", "summary" | "timeline") => figures::sprt(snapshot),
        ("spsa", "summary" | "params" | "updates") => figures::tuning(snapshot),
        ("engine_options", name) => figures::engine_options(snapshot, name),
        ("games", "") | ("tournament", "match-history") => Some(games::list(snapshot, query)?),
        ("game", id) => games::replay(snapshot, id)?,
        ("worker", table) => games::at_table(sight, table),
        ("book", "summary") => Some(openings::summary(snapshot, query.page()?)),
        ("book", "pairs") => Some(openings::pairs(snapshot, query.page()?)),
        _ => None,
    };
    found.ok_or_else(|| Reply::not_found(route))
}
