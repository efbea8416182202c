//! A run's page and its JSON, for a browser on the same machine. Nothing can be changed through it.

mod audience;
mod figures;
mod folder;
mod games;
mod openings;
mod page;
mod server;

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::Path;
use std::sync::{Arc, Mutex};

use komadai_core::tr;
use komadai_runtime::engine::lock;
use serde_json::{Value, json};

use self::audience::Audience;
use self::folder::ServedFolder;
use self::server::{Query, Reply, Server};
use super::config::Block;
use super::{Error, LiveGame, Snapshot};

/// Dropping it closes its port. If its run has just ended, those who follow it first get the result.
pub struct Dashboard {
    server: Server,
    /// None if it shows a folder.
    run: Option<Arc<LiveRun>>,
}

struct LiveRun {
    look: Box<dyn Fn() -> Sight + Send + Sync>,
    audience: Audience,
}

/// A run at one moment.
struct Sight {
    /// Another run at the same address has another.
    run: String,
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
        let id = format!("{:016x}", fastrand::u64(..));
        let look = move || {
            let (snapshot, live) = look();
            Sight { run: id.clone(), snapshot, live }
        };
        let run = Arc::new(LiveRun { look: Box::new(look), audience: Audience::default() });
        let shown = run.clone();
        Ok(Self { server: serve(address, move |query| Ok(shown.look_for(query)))?, run: Some(run) })
    }

    /// Shows whichever run is in `folder`, as it stands there.
    pub fn of_folder(folder: &Path, port: u16) -> Result<Self, Error> {
        let folder = Mutex::new(ServedFolder::read(folder)?);
        Ok(Self {
            server: serve((Ipv4Addr::LOCALHOST, port).into(), move |_| lock(&folder).look())?,
            run: None,
        })
    }

    pub fn url(&self) -> String {
        format!("http://{}/", self.server.address())
    }
}

impl Drop for Dashboard {
    fn drop(&mut self) {
        if let Some(run) = &self.run
            && !(run.look)().snapshot.status.is_active()
        {
            run.audience.wait();
        }
    }
}

impl LiveRun {
    fn look_for(&self, query: &Query) -> Sight {
        let sight = (self.look)();
        let has_ended = !sight.snapshot.status.is_active();
        match query.text("page") {
            "" => self.audience.hear_script(has_ended),
            page => self.audience.hear_page(page, has_ended && query.text("shows") == "result"),
        }
        sight
    }
}

fn serve(
    address: SocketAddr,
    look: impl Fn(&Query) -> Result<Sight, Error> + Send + Sync + 'static,
) -> Result<Server, Error> {
    let look = Arc::new(look);
    let answer = move |path: &str, query: &Query| match path.strip_prefix("/api/") {
        Some("tournament/summary/stream") => {
            let look = look.clone();
            let data = move || {
                let sight = look(&Query::default()).ok()?;
                Some(
                    json!({ "type": "summary_update", "run_id": sight.run, "data": figures::summary(&sight) }),
                )
            };
            Reply::Events("tournament_summary", Box::new(data))
        }
        Some(route) => match look(query) {
            Ok(sight) => api(route, query, &sight).map_or_else(|refusal| refusal, Reply::json),
            Err(error) => error.into(),
        },
        None => page::file(path).unwrap_or_else(|| Reply::not_found(path)),
    };
    Server::start(address, answer)
        .map_err(|cause| Error(tr!("dashboard-no-port", address = address, cause = cause)))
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
    let found = found.ok_or_else(|| Reply::not_found(route))?;
    Ok(figures::with(found, json!({ "run_id": sight.run })))
}
