//! What the user has asked to be installed.

use std::path::PathBuf;

use super::{EngineNetwork, Published};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    Published(Box<Published>),
    /// A network's file, its folder or its archive, which stays as it is.
    Path(PathBuf),
}

/// What to install.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Order {
    pub source: Source,
    /// It must be free, or be this network's already.
    pub name: Option<String>,
    /// What to call it in the place of its folder's name, with a number if that is taken.
    pub proposed_name: Option<String>,
    pub fv_scale: Option<i32>,
}

impl From<Source> for Order {
    fn from(source: Source) -> Self {
        Self { source, name: None, proposed_name: None, fv_scale: None }
    }
}

impl EngineNetwork {
    /// Installs it under its engine's name, with the scale that it has there.
    pub fn order(&self) -> Order {
        let source = Source::Path(self.path.clone());
        Order { source, name: None, proposed_name: Some(self.engine.clone()), fv_scale: self.fv_scale }
    }
}

impl Order {
    /// What to call it until it is installed.
    pub fn title(&self) -> String {
        match &self.source {
            Source::Published(network) => network.title.clone(),
            Source::Path(path) => path.file_name().unwrap_or(path.as_os_str()).display().to_string(),
        }
    }
}
