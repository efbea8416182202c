//! An engine as it is entered: its program, its options and its clock.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use komadai_core::usi::THREADS;
use komadai_runtime::config::Launch;

use super::loading::LoadingLock;
use super::options::{Options, truth};
use super::rules::TimeControl;
use crate::artifact::Artifact;

#[derive(Clone, Debug)]
pub struct Entrant {
    /// Its name is the entrant's, and its `saved` values are the profile's.
    pub launch: Launch,
    pub engine_file: Option<PathBuf>,
    pub artifact: Option<Arc<Artifact>>,
    pub options: Options,
    /// What its path options point to, and its profile's book.
    pub files: BTreeMap<String, PathBuf>,
    pub time_control: TimeControl,
    pub loading: LoadingLock,
    /// The one that it names.
    pub instance: Option<usize>,
    /// The variables that it has only from `.env`, which stay on this machine.
    pub from_dotenv: Vec<String>,
}

impl Entrant {
    pub fn new(launch: Launch, time_control: TimeControl) -> Self {
        Self {
            launch,
            engine_file: None,
            artifact: None,
            options: Options::default(),
            files: BTreeMap::new(),
            time_control,
            loading: LoadingLock::default(),
            instance: None,
            from_dotenv: Vec::new(),
        }
    }

    pub fn name(&self) -> &str {
        &self.launch.name
    }

    pub fn threads(&self) -> u32 {
        let given =
            self.options.value(&self.launch.saved, &THREADS).filter(|_| self.launch.council.is_none());
        given
            .and_then(|text| text.parse::<u16>().ok())
            .map_or_else(|| self.launch.threads(), u32::from)
            .max(1)
    }

    pub fn ponders(&self) -> bool {
        self.options.value(&self.launch.saved, &["USI_Ponder", "Ponder"]).and_then(truth) == Some(true)
    }

    /// What it takes of a declared instance: half its threads, or all of them if it ponders.
    pub fn slots(&self) -> u32 {
        if self.ponders() { self.threads() } else { self.threads().div_ceil(2) }
    }

    /// The files that its options name, and that are not there.
    pub fn missing_files(&self) -> Vec<PathBuf> {
        let book = self.options.value(&self.launch.saved, &["BookFile"]).filter(|&book| book != "no_book");
        let usual = self.launch.program.working_folder().map(|folder| folder.join("book"));
        let book =
            book.zip(self.files.get("BookDir").or(usual.as_ref())).map(|(book, folder)| folder.join(book));
        self.files.values().cloned().chain(book).filter(|path| !path.exists()).collect()
    }
}
