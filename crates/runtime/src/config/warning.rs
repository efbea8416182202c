//! What a user should hear before an engine runs, though it need not stop it.

use std::fmt;
use std::path::PathBuf;
use std::sync::LazyLock;

use komadai_core::shogi::{Color, Position};
use komadai_core::tr;
use komadai_core::usi::{Identity, Misfit};
use sysinfo::{MemoryRefreshKind, RefreshKind, System};

use super::Launch;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Warning {
    /// The hash tables of the running engines add up to more than the memory.
    Memory {
        hash_mb: u64,
        memory_mb: u64,
    },
    /// A file that the engine reads after its options are set, and that beats them.
    Overrides {
        engine: String,
        file: PathBuf,
    },
    /// An option value that does not fit. `sent` tells whether the engine gets it all the same.
    Misfit {
        engine: String,
        misfit: Misfit,
        sent: bool,
    },
    NoKing(Color),
    /// More lines were asked for than the engine gives.
    NoMultiPv {
        engine: String,
    },
    /// The engine chose a move that it was told to leave out.
    IgnoredSearchmoves {
        engine: String,
    },
    /// It would not read the clocks that come with `ponderhit`.
    NoEarlyPonder {
        engine: String,
    },
    /// It runs on any processor, and not only on those that were chosen for it.
    NotPinned {
        engine: String,
        cause: String,
    },
    /// A member has failed, and the council goes on without it.
    MemberLeft {
        council: String,
        cause: String,
    },
}

/// 0 if the system does not tell.
pub(super) static MEMORY_MB: LazyLock<u64> = LazyLock::new(|| {
    let ram = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    System::new_with_specifics(ram).map_or(0, |system| system.total_memory() >> 20)
});

impl Warning {
    pub fn of_memory(hash_sizes_mb: impl IntoIterator<Item = u64>) -> Option<Self> {
        let hash_mb = hash_sizes_mb.into_iter().fold(0, u64::saturating_add);
        let memory_mb = *MEMORY_MB;
        (memory_mb > 0 && hash_mb > memory_mb).then_some(Self::Memory { hash_mb, memory_mb })
    }

    /// A mating problem without the attacker's king crashes some engines, though not the built-in one.
    pub fn of_position(launch: &Launch, position: &Position) -> Option<Self> {
        let kingless = Color::ALL.into_iter().find(|&color| position.king(color).is_none());
        kingless.filter(|_| launch.builtin.is_none()).map(Self::NoKing)
    }

    /// The warnings for an engine that declares `identity`. It looks on the disk.
    pub fn of_launch(launch: &Launch, identity: &Identity) -> Vec<Self> {
        let misfits =
            [(&launch.saved, false), (&launch.given, true)].into_iter().flat_map(|(values, given)| {
                identity.misfits(values).into_iter().map(move |misfit| {
                    let sent = given || misfit.is_unlisted_choice();
                    Self::Misfit { engine: launch.name.clone(), misfit, sent }
                })
            });
        let overrides = override_files(launch, identity).into_iter().filter(|file| file.is_file());
        let overrides = overrides.map(|file| Self::Overrides { engine: launch.name.clone(), file });
        let mut warnings: Vec<_> = misfits.chain(overrides).collect();
        if launch.early_ponder && !launch.ponders_early(identity) {
            warnings.push(Self::NoEarlyPonder { engine: launch.name.clone() });
        }
        warnings
    }
}

/// YaneuraOu reads these on `isready`.
fn override_files(launch: &Launch, identity: &Identity) -> Vec<PathBuf> {
    let Some(folder) = launch.program.working_folder() else { return Vec::new() };
    let evaluation = identity.option("EvalDir").and_then(|option| {
        let set = launch.settings().resolve(identity).into_iter().find(|(name, _)| *name == option.name);
        set.map(|(_, value)| value).or_else(|| option.default_value())
    });
    let beside_evaluation = evaluation.map(|evaluation| folder.join(evaluation).join("eval_options.txt"));
    [folder.join("engine_options.txt")].into_iter().chain(beside_evaluation).collect()
}

/// The warnings for running `launches` together on `position`, by what they declared when registered.
pub fn warnings(launches: &[Launch], position: &Position) -> Vec<Warning> {
    let members = launches.iter().flat_map(|launch| &launch.council).flat_map(|council| &council.members);
    let all: Vec<_> = launches.iter().chain(members.map(|member| &member.engine)).collect();
    let known = || all.iter().copied().filter_map(|launch| Some((launch, launch.identity.as_ref()?)));
    let mut warnings: Vec<_> =
        known().flat_map(|(launch, identity)| Warning::of_launch(launch, identity)).collect();
    warnings.dedup();
    let here = known().filter(|(launch, _)| launch.program.ssh.is_none());
    warnings.extend(Warning::of_memory(here.map(|(launch, identity)| launch.settings().hash_mb(identity))));
    warnings.extend(launches.iter().find_map(|launch| Warning::of_position(launch, position)));
    warnings
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Memory { hash_mb, memory_mb } => tr!("warning-memory", hash = hash_mb, memory = memory_mb),
            Self::Overrides { engine, file } => {
                tr!("warning-overrides", engine = engine, file = file.display())
            }
            Self::Misfit { engine, misfit, sent: true } => {
                tr!("warning-misfit-sent", engine = engine, misfit = misfit)
            }
            Self::Misfit { engine, misfit, sent: false } => {
                tr!("warning-misfit-kept", engine = engine, misfit = misfit)
            }
            Self::MemberLeft { council, cause } => {
                tr!("warning-member-left", council = council, cause = cause)
            }
            Self::NoEarlyPonder { engine } => tr!("warning-no-early-ponder", engine = engine),
            Self::NotPinned { engine, cause } => tr!("warning-not-pinned", engine = engine, cause = cause),
            Self::NoKing(color) => tr!("warning-no-king", side = color.name()),
            Self::NoMultiPv { engine } => tr!("warning-no-multipv", engine = engine),
            Self::IgnoredSearchmoves { engine } => tr!("warning-ignored-searchmoves", engine = engine),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Program;

    #[test]
    fn memory_override_files_and_a_missing_king_are_warned_of() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("nn").join("eval_options.txt");
        komadai_core::files::write_atomically(&file, b"").unwrap();
        let hash_mb = *MEMORY_MB / 2 + 1;
        let launch = Launch {
            identity: Some(Identity::parse("option name EvalDir type string default eval")),
            saved: [("EvalDir".into(), "nn".into()), ("USI_Hash".into(), hash_mb.to_string())].into(),
            ..Program::new(folder.path().join("yo")).into()
        };
        let overrides = Warning::Overrides { engine: "yo".into(), file };
        assert_eq!(
            warnings(std::slice::from_ref(&launch), &Position::start()),
            std::slice::from_ref(&overrides)
        );

        let problem = Position::from_sfen("4k4/9/4P4/9/9/9/9/9/9 b G").unwrap();
        let memory = Warning::Memory { hash_mb: hash_mb * 2, memory_mb: *MEMORY_MB };
        assert_eq!(
            warnings(&[launch.clone(), launch], &problem),
            [overrides, memory, Warning::NoKing(Color::Black)]
        );
    }
}
