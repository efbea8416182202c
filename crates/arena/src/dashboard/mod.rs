//! A run's page and its JSON, for a browser on the same machine. Nothing can be changed through it.

mod folder;
mod page;
mod server;
mod viewers;

use std::net::{Ipv4Addr, SocketAddr};
use std::path::Path;
use std::sync::{Arc, Mutex};

use komadai_core::tr;
use komadai_runtime::engine::lock;

use self::folder::ServedFolder;
use self::server::{Reply, Server};
use self::viewers::Viewers;
use crate::Error;
use crate::compat::routes::{Query, RouteError, answer_route, record_file, summary_event};
use crate::config::USUAL_PORT;
use crate::results::RunView;
use crate::runner::{Run, RunState};

/// Dropping it closes its port. If its run has just ended, those who follow it first get the result.
pub struct Dashboard {
    server: Server,
    /// None if it shows a folder.
    run: Option<Arc<LiveRun>>,
}

struct LiveRun {
    id: String,
    state: Arc<RunState>,
    viewers: Viewers,
}

impl Dashboard {
    pub const USUAL_PORT: u16 = USUAL_PORT;

    /// Shows `run` at `address` or, if that port is taken, at a free one. A failure is among the run's warnings.
    pub fn of_run(run: &Run, address: SocketAddr) -> Option<Self> {
        let live = Arc::new(LiveRun {
            id: format!("{:016x}", fastrand::u64(..)),
            state: run.state(),
            viewers: Viewers::default(),
        });
        for port in [address.port(), 0] {
            let shown = live.clone();
            match serve((address.ip(), port).into(), move |query| Ok(shown.look_for(query))) {
                Ok(server) => return Some(Self { server, run: Some(live) }),
                Err(error) => live.state.warn(error),
            }
        }
        None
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
            && !run.state.snapshot().status.is_active()
        {
            run.viewers.wait();
        }
    }
}

impl LiveRun {
    fn look_for(&self, query: &Query) -> RunView {
        let live = self.state.live();
        let view = RunView { run_id: self.id.clone(), snapshot: self.state.snapshot(), live };
        let has_ended = !view.snapshot.status.is_active();
        match query.text("page") {
            "" => self.viewers.hear_script(has_ended),
            page => self.viewers.hear_page(page, has_ended && query.text("shows") == "result"),
        }
        view
    }
}

fn serve(
    address: SocketAddr,
    look: impl Fn(&Query) -> Result<RunView, Error> + Send + Sync + 'static,
) -> Result<Server, Error> {
    let look = Arc::new(look);
    let answer = move |path: &str, query: &Query| match path.strip_prefix("/api/") {
        Some("tournament/summary/stream") => {
            let look = look.clone();
            let data = move || Some(summary_event(&look(&Query::default()).ok()?));
            Reply::Events("tournament_summary", Box::new(data))
        }
        Some(route) => match look(query) {
            Ok(view) if route == "words" => Reply::json(page::words(&view.run_id)),
            Ok(view) => match route.strip_prefix("record/") {
                Some(name) => record_file(&view.snapshot, name).map_or_else(Reply::from, Reply::download),
                None => answer_route(route, query, &view).map_or_else(Reply::from, Reply::json),
            },
            Err(error) => RouteError::Failed(error).into(),
        },
        None => page::file(path).unwrap_or_else(|| Reply::not_found(path)),
    };
    Server::start(address, answer)
        .map_err(|cause| Error(tr!("dashboard-no-port", address = address, cause = cause)))
}
