//! Which commit is built, by which commands, and where the program is kept.

use std::collections::BTreeMap;
use std::path::PathBuf;

#[derive(Debug)]
pub struct Artifact {
    /// As the config has it: `Repo/commit`.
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

    /// What an engine that is given no name goes by.
    pub fn label(&self) -> String {
        format!("{:.55}@{:.8}", self.name.split('/').next().unwrap_or_default(), self.commit)
    }
}
