//! Each of the programs can be the built-in engine.

use std::process::ExitCode;

use crate::{engine, i18n, search};

/// Plays as the built-in engine if this process was started for that. Every `main` calls it first.
pub fn run_if_hosted() -> Option<ExitCode> {
    engine::set_builtin_source(search::SOURCE);
    let (style, language) = engine::hosted_engine()?;
    i18n::set_language(language);
    search::serve_usi(search::Settings { style, ..search::Settings::default() });
    Some(ExitCode::SUCCESS)
}
