//! What makes two runs of an engine the same engine: its program, its evaluation and its options, not its name.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use sha2::{Digest, Sha256};

use crate::config::Launch;
use crate::service::option_names::changes_only_speed;
use crate::usi::OptionKind;

/// Of a folder that an option names, this many files count.
const MOST_FILES: usize = 64;

/// An option with one of these in its name may name a file that decides the scores.
const EVALUATION_WORDS: [&str; 4] = ["eval", "model", "nnue", "weight"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint(pub(super) i64);

impl Fingerprint {
    /// Looks at the sizes and times of the engine's files, since authors rebuild them under the same names.
    pub(super) fn of(launch: &Launch) -> Self {
        let hash = Sha256::digest(facts(launch).join("\n"));
        Self(hash.iter().take(8).fold(0, |number, &byte| number << 8 | i64::from(byte)))
    }

    /// For an engine that is like no other.
    pub(super) fn unique() -> Self {
        Self(fastrand::i64(..))
    }
}

fn facts(launch: &Launch) -> Vec<String> {
    let mut options = launch.analysis_settings().saved;
    options.extend(launch.given.clone());
    options.retain(|name, _| !changes_only_speed(name) && !name.to_lowercase().ends_with("multipv"));
    let mut facts: Vec<_> = options.iter().map(|(name, value)| format!("{name}={value}")).collect();
    if let Some(council) = &launch.council {
        facts.push(format!("{:?}", council.rule));
        for member in &council.members {
            facts.push(format!("{} {:?}", member.weight, Fingerprint::of(&member.engine)));
        }
        return facts;
    }
    if let Some(style) = launch.builtin {
        // An installed network's file is among the options, and is named by its hash.
        facts.push(format!("{style} {}", crate::search::SOURCE));
        return facts;
    }
    let program = &launch.program;
    facts.push(format!("{:?}", (&program.path, &program.args, &program.folder, &program.env, &program.ssh)));
    facts.extend(launch.identity.as_ref().map(|identity| identity.name.clone()));
    let Some(folder) = program.working_folder() else { return facts };

    let declared = launch.identity.iter().flat_map(|identity| &identity.options).filter(|spec| {
        matches!(spec.kind, OptionKind::Text { .. } | OptionKind::Filename { .. })
            && EVALUATION_WORDS.iter().any(|word| spec.name.to_lowercase().contains(word))
    });
    let named = declared.filter_map(|spec| options.get(&spec.name).cloned().or_else(|| spec.default_value()));
    let names = named.chain(program.args.iter().cloned()).chain(["engine_options.txt".to_owned()]);
    let paths = names.filter(|name| !name.is_empty()).map(|name| folder.join(name));
    facts.extend(paths.flat_map(files_at).chain([program.path.clone()]).filter_map(|file| stamp(&file)));
    facts
}

fn files_at(path: PathBuf) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(&path) else { return vec![path] };
    let mut files: Vec<_> = entries.flatten().take(MOST_FILES).map(|entry| entry.path()).collect();
    files.sort();
    files
}

fn stamp(file: &Path) -> Option<String> {
    let metadata = fs::metadata(file).ok().filter(fs::Metadata::is_file)?;
    let modified = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    Some(format!("{} {} {}", file.display(), metadata.len(), modified.unwrap_or_default().as_nanos()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Program;
    use crate::usi::Identity;

    #[test]
    fn an_engine_is_known_by_its_files_and_options_and_not_by_its_name_or_speed() {
        let folder = tempfile::tempdir().unwrap();
        let [program, network] = ["engine", "eval/nn.bin"].map(|name| folder.path().join(name));
        fs::create_dir(folder.path().join("eval")).unwrap();
        for file in [&program, &network] {
            fs::write(file, "first").unwrap();
        }
        let identity = Some(Identity::parse("option name EvalDir type string default eval"));
        let launch = Launch { identity, ..Program::new(&program).into() };
        let with = |name: &str| {
            let saved = [(name.to_owned(), "2".to_owned())].into();
            Fingerprint::of(&Launch { name: "renamed".into(), saved, ..launch.clone() })
        };
        let mut known = Fingerprint::of(&launch);

        assert_eq!(["Threads", "USI_Hash", "MultiPV", "USI_Ponder"].map(with), [known; 4]);
        assert_ne!(with("FV_SCALE"), known);
        for file in [&program, &network] {
            fs::write(file, "the second").unwrap();
            assert_ne!(std::mem::replace(&mut known, Fingerprint::of(&launch)), known);
        }
    }
}
