//! The built-in engine runs as a second copy of the program that wants it.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crate::i18n::{Language, language, set_language};
use crate::search::{self, Style};

const FLAG: &str = "--serve-builtin-engine";

/// Plays as the built-in engine if this process was started for that. Every `main` calls it first.
pub fn run_if_hosted() -> Option<ExitCode> {
    let mut arguments = std::env::args_os().skip(1);
    arguments.next().filter(|flag| flag == FLAG)?;
    let style = arguments.next()?.to_str()?.parse().ok()?;
    let spoken = arguments.next().unwrap_or_default();
    Language::ALL.into_iter().filter(|language| spoken == *format!("{language:?}")).for_each(set_language);
    search::serve_usi(style);
    Some(ExitCode::SUCCESS)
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
