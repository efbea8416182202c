//! What can be asked about networks.

use std::path::PathBuf;

use crate::gui::shell::{Action, Command};
use crate::networks::{Catalogue, EngineNetwork, Order, Source};

pub enum NetworkAction {
    OpenDialog,
    Install(Order),
    Cancel,
    /// By its name, or none.
    Use(String),
    Remove(String),
    /// The banner is not to offer a network again.
    Decline,
    ForgetFailure,
    /// What there is to install.
    Found(Available),
}

#[derive(Clone)]
pub struct Available {
    pub catalogue: Catalogue,
    pub of_engines: Vec<EngineNetwork>,
}

impl NetworkAction {
    pub(crate) fn of(command: Command) -> Option<Action> {
        (command == Command::Networks).then(|| Self::OpenDialog.into())
    }

    /// For a network's file, its folder or its archive.
    pub fn add(path: PathBuf) -> Self {
        Self::Install(Source::Path(path).into())
    }
}
