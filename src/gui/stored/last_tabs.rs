//! The tabs that were open when the window was last closed, in `tabs.ron`.

use serde::{Deserialize, Serialize};

use super::tab_copy::TabCopy;
use crate::config::Stored;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct LastTabs {
    /// Each names a file or a tournament's folder, and holds no record of its own.
    pub tabs: Vec<TabCopy>,
    pub active: usize,
}

impl Stored for LastTabs {
    const FILE: &'static str = "tabs.ron";
    const VERSION: u32 = 1;

    fn hold_in_range(&mut self) {
        self.tabs.truncate(50);
    }
}
