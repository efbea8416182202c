//! The built-in engine runs as a second copy of the program that wants it.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use komadai_core::builtin::Style;
use komadai_core::i18n::{Language, language};

const FLAG: &str = "--serve-builtin-engine";

static SOURCE: OnceLock<&str> = OnceLock::new();

/// Tells the fingerprint of the built-in engine's source, which only the crate that holds the search can know.
pub fn set_builtin_source(fingerprint: &'static str) {
    SOURCE.get_or_init(|| fingerprint);
}

pub fn builtin_source() -> Option<&'static str> {
    SOURCE.get().copied()
}

/// The style and the language in which this process was started to play as the built-in engine, if it was.
pub fn hosted_engine() -> Option<(Style, Language)> {
    let mut arguments = std::env::args_os().skip(1);
    arguments.next().filter(|flag| flag == FLAG)?;
    let style = arguments.next()?.to_str()?.parse().ok()?;
    let spoken = arguments.next().unwrap_or_default();
    let language = Language::ALL.into_iter().find(|language| spoken == *format!("{language:?}"));
    Some((style, language.unwrap_or(Language::English)))
}

/// The program and arguments that start the built-in engine in `host`, or else in this program.
pub(super) fn command_line(host: Option<&Path>, style: Style) -> io::Result<(PathBuf, Vec<OsString>)> {
    let program = match host {
        Some(host) => host.to_owned(),
        // This name still leads to the running program after its file is replaced by an update.
        None => match std::env::current_exe()? {
            program if cfg!(target_os = "linux") && !program.exists() => "/proc/self/exe".into(),
            program => program,
        },
    };
    Ok((program, vec![FLAG.into(), style.to_string().into(), format!("{:?}", language()).into()]))
}
