//! What a tournament's tab holds: the form before it starts, and then its results.

use std::sync::Arc;

use crate::gui::tournament::{FormPanel, GameListPanel};
use crate::service::Tournament;
use crate::tournament::{Plan, Run, Snapshot};

pub enum Contest {
    Setup(Box<FormPanel>),
    /// An SPSA run that is loaded and not yet started, and how it stands.
    Planned(Box<Plan>, Arc<Snapshot>),
    Results {
        source: Results,
        games: GameListPanel,
    },
}

pub enum Results {
    /// Run by this window, though it may have ended.
    Live(Tournament),
    Past(Arc<Snapshot>),
}

impl Results {
    pub fn dashboard(&self) -> Option<String> {
        if let Self::Live(run) = self { run.dashboard() } else { None }
    }

    pub fn snapshot(&self) -> Arc<Snapshot> {
        match self {
            Self::Live(run) => run.snapshot(),
            Self::Past(snapshot) => snapshot.clone(),
        }
    }
}

impl From<Results> for Contest {
    fn from(source: Results) -> Self {
        Self::Results { source, games: GameListPanel::default() }
    }
}

impl Contest {
    pub fn snapshot(&self) -> Option<Arc<Snapshot>> {
        match self {
            Self::Setup(_) => None,
            Self::Planned(_, snapshot) => Some(snapshot.clone()),
            Self::Results { source, .. } => Some(source.snapshot()),
        }
    }

    /// The run, while it goes on.
    pub fn run(&self) -> Option<&Run> {
        match self {
            Self::Results { source: Results::Live(run), .. } if run.snapshot().status.is_active() => {
                Some(run)
            }
            _ => None,
        }
    }
}
