//! Which commit is built, by which commands, and where the program is kept.

use std::collections::BTreeMap;
use std::path::PathBuf;

#[derive(Debug)]
pub struct Artifact {
    /// As the config has it: `Repo/commit`, `Repo/branch` or `Repo/tag`.
    pub name: String,
    /// In full.
    pub commit: String,
    /// Those that the build uses, with their defaults.
    pub options: BTreeMap<String, String>,
    /// The repository's own option values.
    pub overlay: Vec<(String, String)>,
    /// The top of the user's clone.
    pub(crate) clone: PathBuf,
    /// Where the result is kept. The checkout, the lock and the log are beside it.
    pub(crate) folder: PathBuf,
    pub(crate) recipe: Recipe,
}

#[derive(Debug)]
pub struct Recipe {
    /// The checkout, and the folder in it in which the commands run.
    pub tree: PathBuf,
    pub work: PathBuf,
    pub commands: Vec<Vec<String>>,
    pub environment: Vec<(String, String)>,
    /// Where the program may turn up, and the permissions to give it.
    pub products: Vec<(PathBuf, Option<u32>)>,
    pub log: PathBuf,
}

impl Artifact {
    pub fn program(&self) -> PathBuf {
        self.folder.join(format!("artifact{}", std::env::consts::EXE_SUFFIX))
    }

    /// The program is the last file to be written.
    pub fn is_built(&self) -> bool {
        self.program().is_file()
    }

    /// What an engine that is given no name goes by. It stays the same when a branch moves, so that the run is
    /// found again and the move is noticed.
    pub fn label(&self) -> String {
        let repo = self.name.split('/').next().unwrap_or_default();
        match branch_or_tag(&self.name) {
            Some(revision) => format!("{:.64}", format!("{repo}@{}", revision.replace('/', "-"))),
            None => format!("{repo:.55}@{:.8}", self.commit),
        }
    }
}

/// What follows the repository in an artifact's `name`, unless that is a commit.
pub fn branch_or_tag(name: &str) -> Option<&str> {
    let (_, revision) = name.split_once('/')?;
    let is_commit = revision.len() >= 6 && revision.chars().all(|digit| digit.is_ascii_hexdigit());
    (!is_commit).then_some(revision)
}
