//! All that it takes to start an engine.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use komadai_books::Book;
use komadai_core::builtin::Style;
use komadai_core::game::Limits;
use komadai_core::usi::{Dialect, EngineSettings, Family, Identity, OptionValues, THREADS};
use serde::{Deserialize, Serialize};

use super::choice::file_label;
use super::ssh::Ssh;
use super::warning::MEMORY_MB;
use super::{Council, EngineChoice, InstalledNetwork};

/// The built-in engine's option for its network.
pub const EVAL_FILE: &str = "EvalFile";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Program {
    pub path: PathBuf,
    pub args: Vec<String>,
    /// The working folder, if it is not the program's own.
    pub folder: Option<PathBuf>,
    /// Added to the environment.
    pub env: BTreeMap<String, String>,
    /// How long it may stay silent while it starts.
    pub wait: Duration,
    /// The machine that it runs on, if that is another. Its paths are then that machine's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ssh: Option<Ssh>,
    /// The processors that it is kept to. With none it may use all.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cpus: Vec<usize>,
}

/// An engine with its options.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Launch {
    pub name: String,
    pub program: Program,
    /// If it is the built-in engine, whose program is the one that is running.
    pub builtin: Option<Style>,
    /// The installed network that it has been given, whose file is among the `saved` values.
    #[serde(skip)]
    pub network: Option<InstalledNetwork>,
    /// What it declared when it was registered.
    pub identity: Option<Identity>,
    /// The values of its profile.
    pub saved: OptionValues,
    /// Values for this run alone, which beat the profile's.
    pub given: OptionValues,
    /// In a game, its moves come from this book for as long as that has any.
    #[serde(skip)]
    pub book: Option<Book>,
    /// In a game it plays from its own book, by `go book`; if it has no such command, from the built-in one.
    pub own_book: bool,
    /// If it ponders, it begins as soon as it has answered, and is told the clocks with `ponderhit`.
    pub early_ponder: bool,
    pub dialect: Dialect,
    /// If it is no program, but several engines that vote.
    pub council: Option<Council<Self>>,
}

impl Program {
    pub fn new(path: impl AsRef<Path>) -> Self {
        let path = path.as_ref();
        Self { path: std::path::absolute(path).unwrap_or_else(|_| path.to_owned()), ..Self::default() }
    }

    /// With the arguments that a program of its name needs to share a computer.
    pub fn with_usual_arguments(self) -> Self {
        let args = Family::of_program(&self.path).map(|family| family.arguments.clone()).unwrap_or_default();
        Self { args, ..self }
    }

    /// Engines find their evaluation, book and option files by relative paths. None on another machine.
    pub fn working_folder(&self) -> Option<&Path> {
        let folder = self.folder.as_deref().or(self.path.parent());
        folder.filter(|folder| self.ssh.is_none() && !folder.as_os_str().is_empty())
    }
}

impl Default for Program {
    fn default() -> Self {
        Self {
            path: PathBuf::new(),
            args: Vec::new(),
            folder: None,
            env: BTreeMap::new(),
            wait: Duration::from_secs(60),
            ssh: None,
            cpus: Vec::new(),
        }
    }
}

impl Launch {
    /// Whether it is the built-in engine in a style that uses a network, or a council in which that sits.
    pub fn takes_network(&self) -> bool {
        let mut members = self.council.iter().flat_map(|council| &council.members);
        self.builtin.is_some_and(Style::uses_network) || members.any(|member| member.engine.takes_network())
    }

    /// Has the built-in engine evaluate with `network`, or with none by its hand-made rules.
    pub fn use_network(&mut self, network: Option<&InstalledNetwork>) {
        if !self.takes_network() {
            return;
        }
        self.network = network.cloned();
        if let Some(council) = &mut self.council {
            for member in &mut council.members {
                member.engine.use_network(network);
            }
            return;
        }
        self.saved.remove(EVAL_FILE);
        self.saved.extend(network.map(|network| (EVAL_FILE.to_owned(), network.path.display().to_string())));
    }

    /// What to call the network that it evaluates with, if it is the built-in engine and has one.
    pub fn network_title(&self) -> Option<String> {
        self.builtin.filter(|style| style.uses_network())?;
        match self.given.iter().find(|(name, _)| name.eq_ignore_ascii_case(EVAL_FILE)) {
            Some((_, file)) if ["", "<empty>"].contains(&file.trim()) => None,
            Some((_, file)) => Some(file_label(Path::new(file))),
            None => Some(self.network.as_ref()?.title.clone()),
        }
    }

    /// Whether it is to ponder early, and is able to by what it has said of itself.
    pub fn ponders_early(&self, identity: &Identity) -> bool {
        self.early_ponder && self.council.is_none() && identity.known().can_ponder_early()
    }

    /// Its options, with no rule of a game.
    pub fn settings(&self) -> EngineSettings {
        EngineSettings { saved: self.saved.clone(), given: self.given.clone(), ..EngineSettings::default() }
    }

    /// The same for searches outside a game, in which nothing is to be pondered.
    pub fn analysis_settings(&self) -> EngineSettings {
        let mut settings = self.settings();
        settings.saved.retain(|name, _| !name.eq_ignore_ascii_case("USI_Ponder"));
        settings
    }

    /// The same for a review.
    pub fn review_settings(&self) -> EngineSettings {
        EngineSettings { reviews: true, ..self.analysis_settings() }
    }

    /// What it must leave on its clock under `limits`, where a move may be `grace` late.
    pub fn margin(&self, limits: &Limits, grace: Duration) -> Duration {
        let delay = Duration::from_millis(if self.program.ssh.is_some() { 700 } else { 100 });
        let most = limits.byoyomi.or(limits.movetime).map_or(Duration::MAX, |time| time / 4);
        delay.saturating_sub(grace).min(most)
    }

    /// How many copies of it, which has said `identity` of itself, can search side by side.
    pub fn copies(&self, identity: &Identity) -> usize {
        if self.runs_alone(Some(identity)) {
            return 1;
        }
        let threads = Self { identity: Some(identity.clone()), ..self.clone() }.threads() as usize;
        let by_processors = std::thread::available_parallelism().map_or(1, usize::from) / threads;
        let by_memory = (*MEMORY_MB / 2).checked_div(self.settings().hash_mb(identity)).unwrap_or(u64::MAX);
        by_processors.min(by_memory.try_into().unwrap_or(usize::MAX)).max(1)
    }

    /// One copy fills a GPU, and nothing is known of another machine's size.
    pub fn runs_alone(&self, identity: Option<&Identity>) -> bool {
        let mut members = self.council.iter().flat_map(|council| &council.members);
        self.program.ssh.is_some()
            || identity.is_some_and(|identity| identity.known().uses_gpu())
            || members.any(|member| member.engine.runs_alone(member.engine.identity.as_ref()))
    }

    /// How many threads it searches with, as far as is known before it starts. A council has all its members'.
    pub fn threads(&self) -> u32 {
        if let Some(council) = &self.council {
            return council.members.iter().map(|member| member.engine.threads()).sum();
        }
        let mut values = self.given.iter().chain(&self.saved);
        let set = values.find(|(name, _)| THREADS.iter().any(|known| known.eq_ignore_ascii_case(name)));
        let value = set
            .map(|(_, value)| value.clone())
            .or_else(|| self.identity.as_ref()?.threads()?.default_value());
        let threads = value.and_then(|value| value.parse::<u16>().ok()).map(u32::from);
        let is_declared = self.identity.as_ref().is_some_and(|identity| !identity.options.is_empty());
        let usual = || Family::of_program(&self.program.path).filter(|_| !is_declared)?.threads;
        threads.or_else(usual).unwrap_or(1).max(1)
    }
}

impl From<Program> for Launch {
    fn from(program: Program) -> Self {
        Self {
            name: file_label(&program.path),
            program,
            builtin: None,
            network: None,
            identity: None,
            saved: OptionValues::new(),
            given: OptionValues::new(),
            book: None,
            own_book: false,
            early_ponder: false,
            dialect: Dialect::default(),
            council: None,
        }
    }
}

impl From<Style> for Launch {
    fn from(style: Style) -> Self {
        Self { name: EngineChoice::Builtin(style).label(), builtin: Some(style), ..Program::default().into() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Member;

    #[test]
    fn a_gpu_engine_runs_once_and_others_as_their_threads_and_hash_allow() {
        let launch = Launch::from(Program::new("engine"));
        let copies = |option: &str| launch.copies(&Identity::parse(&format!("option name {option}")));
        assert_eq!(copies("DNN_Model type string default model.onnx"), 1);
        assert_eq!(copies("Threads type spin default 4096 min 1 max 4096"), 1);
        assert_eq!(copies("USI_Hash type spin default 33554432 min 1 max 33554432"), 1);
        let processors = std::thread::available_parallelism().unwrap().get();
        assert_eq!(copies("USI_Hash type spin default 1 min 1 max 9"), processors);
    }

    #[test]
    fn a_council_with_a_gpu_engine_runs_once() {
        let identity = Some(Identity::parse("option name DNN_Model type string default model.onnx"));
        let members = vec![Member { engine: Launch { identity, ..Program::new("dl").into() }, weight: 1 }];
        let council = Some(Council { name: "all".into(), rule: Default::default(), members });

        assert_eq!(Launch { council, ..Program::default().into() }.copies(&Identity::default()), 1);
    }

    #[test]
    fn a_margin_covers_what_the_grace_does_not_and_leaves_time_to_think() {
        let launch = Launch::from(Program::new("engine"));
        let ms = Duration::from_millis;
        let byoyomi = |time| Limits { byoyomi: Some(ms(time)), ..Limits::default() };
        assert_eq!(launch.margin(&byoyomi(1000), ms(500)), ms(0));
        assert_eq!(launch.margin(&byoyomi(1000), ms(0)), ms(100));
        assert_eq!(launch.margin(&byoyomi(100), ms(0)), ms(25));
    }

    #[test]
    fn threads_count_under_any_spelling_and_for_every_member_of_a_council() {
        let identity = Identity::parse("option name Thread type spin default 2 min 1 max 8");
        assert_eq!(identity.check("Threads", "4").map(|option| &*option.name), Ok("Thread"));
        let plain = Launch { identity: Some(identity), ..Program::new("gpsusi").into() };
        let raised = Launch { given: [("threads".into(), "4".into())].into(), ..plain.clone() };
        let members = [plain, raised, Style::Full.into()].map(|engine| Member { engine, weight: 1 });
        assert_eq!(members.each_ref().map(|member| member.engine.threads()), [2, 4, 1]);

        let council = Council { name: "all".into(), rule: Default::default(), members: members.into() };
        assert_eq!(Launch { council: Some(council), ..Program::default().into() }.threads(), 7);
    }
}
