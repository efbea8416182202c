//! Engines that must not load at the same time, as those that build one cache for a GPU.

use std::path::Path;

use serde::{Deserialize, Serialize};

/// Its texts may have `{NAME}` for an option's value.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LoadingLock {
    /// Engines with the same one answer their first `isready` in turn. With none they do not wait.
    pub key: Option<String>,
    /// Patterns of the files that loading makes. With none, the key is taken for one.
    pub products: Vec<String>,
    /// There is no need to wait once any of those files is there.
    pub ends_with_product: bool,
}

impl LoadingLock {
    pub fn fill(&mut self, name: &str, value: &str) {
        for text in self.key.iter_mut().chain(&mut self.products) {
            *text = text.replace(&format!("{{{name}}}"), value);
        }
    }

    /// Whether an engine that works in `folder` need not wait. It looks on the disk.
    pub fn is_needless(&self, folder: &Path) -> bool {
        let exists = |pattern: &String| {
            let within = Path::new(&glob::Pattern::escape(&folder.to_string_lossy())).join(pattern);
            folder.join(pattern).exists()
                || glob::glob(&within.to_string_lossy()).is_ok_and(|mut found| found.any(|path| path.is_ok()))
        };
        let patterns = if self.products.is_empty() { self.key.as_slice() } else { &self.products };
        self.ends_with_product && patterns.iter().any(exists)
    }
}
