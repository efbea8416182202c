//! What an engine says of itself before `usiok`.

use serde::{Deserialize, Serialize};

use super::{Extension, Misfit, OptionKind, OptionSpec, OptionValues};
use crate::text::one_line;

pub(super) const HASH: &str = "USI_Hash";
pub(super) const PONDER: &str = "USI_Ponder";
/// What engines call their number of threads.
pub const THREADS: [&str; 5] = ["Threads", "Thread", "NumberOfThreads", "USI_Threads", "UCT_Threads"];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    pub name: String,
    pub author: String,
    pub options: Vec<OptionSpec>,
    /// Its answer to `list_commands`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub commands: Vec<String>,
}

impl Identity {
    /// Reads the `id` and `option` lines of a handshake.
    pub fn parse(handshake: &str) -> Self {
        let mut identity = Self::default();
        for line in handshake.lines().map(one_line) {
            let (command, rest) = line.trim().split_once(' ').unwrap_or_default();
            match (command, rest.trim().split_once(' ')) {
                ("id", Some(("name", name))) => name.trim().clone_into(&mut identity.name),
                ("id", Some(("author", author))) => author.trim().clone_into(&mut identity.author),
                ("option", _) => identity.options.extend(OptionSpec::parse(rest)),
                _ => {}
            }
        }
        identity.completed()
    }

    /// Drops options declared twice, and adds the two that every engine is sent, declared or not.
    pub fn completed(mut self) -> Self {
        let mut seen = std::collections::HashSet::new();
        self.options.retain(|option| seen.insert(option.name.clone()));
        let hash = match self.option("Hash").map(|option| &option.kind) {
            Some(spin @ OptionKind::Spin { .. }) => spin.clone(),
            _ => OptionKind::Spin { default: 64, min: 1, max: 1 << 25 },
        };
        for (name, kind) in [(PONDER, OptionKind::Check { default: false }), (HASH, hash)] {
            if self.option(name).is_none() {
                self.options.insert(0, OptionSpec { name: name.to_owned(), kind });
            }
        }
        self
    }

    /// The option called `name`, whatever its case.
    pub fn option(&self, name: &str) -> Option<&OptionSpec> {
        let exact = self.options.iter().find(|option| option.name == name);
        exact.or_else(|| self.options.iter().find(|option| option.name.eq_ignore_ascii_case(name)))
    }

    /// Whether the engine itself says that it has `extension`.
    pub fn offers(&self, extension: Extension) -> bool {
        if extension != Extension::ListCommands {
            return self.commands.iter().any(|command| command == extension.word());
        }
        let versions = self.option("UsiExtensions").and_then(OptionSpec::default_value);
        versions.is_some_and(|versions| versions.split_whitespace().any(|version| version == "v1"))
    }

    /// The option that sets the number of lines.
    pub fn multipv(&self) -> Option<&OptionSpec> {
        self.option("MultiPV").or_else(|| self.option("USI_MultiPV"))
    }

    /// The option that sets the number of threads.
    pub fn threads(&self) -> Option<&OptionSpec> {
        THREADS.iter().find_map(|name| self.option(name))
    }

    /// The option that a user means by `name`: engines spell the lines and threads options in several ways.
    pub fn meant_by(&self, name: &str) -> Option<&OptionSpec> {
        self.option(name).or_else(|| match name.to_ascii_lowercase().as_str() {
            "multipv" | "usi_multipv" => self.multipv(),
            "threads" | "usi_threads" => self.threads(),
            _ => None,
        })
    }

    /// The option that `value` is for, if it fits it.
    pub fn check(&self, name: &str, value: &str) -> Result<&OptionSpec, Misfit> {
        let unknown = || Misfit { option: name.to_owned(), value: value.to_owned(), declared: None };
        let option = self.meant_by(name).ok_or_else(unknown)?;
        option.check(value).map(|()| option)
    }

    /// Those of `values` that do not fit this engine.
    pub fn misfits(&self, values: &OptionValues) -> Vec<Misfit> {
        values.iter().filter_map(|(name, value)| self.check(name, value).err()).collect()
    }
}
