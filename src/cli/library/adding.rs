//! `library add` and `library fetch`.

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use indicatif::HumanBytes;

use super::watching;
use crate::cli::runner::Runner;
use crate::cli::{print, remark};
use crate::config::Home;
use crate::library::{Imported, Library};
use crate::text::one_line;
use crate::tr;

pub(super) fn add(home: &Home, library: &mut Library, paths: &[PathBuf], json: bool) -> Result<()> {
    let runner = Runner::start(home, None)?;
    let mut imported = Imported::default();
    let ended = library.import(paths, &mut imported, &watching(&runner));
    drop(runner);
    report(&imported, ended.map_err(Into::into), json)
}

pub(super) fn fetch(home: &Home, library: &mut Library, server: &str, name: &str, json: bool) -> Result<()> {
    let runner = Runner::start(home, None)?;
    let mut imported = Imported::default();
    let ended = library.fetch_lishogi(server, name, &mut imported, &|progress| {
        runner.progress.set_message(HumanBytes(progress.done).to_string());
        if runner.is_interrupted() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    drop(runner);
    report(&imported, ended.map_err(Into::into), json)
}

/// What was stored is told however the work `ended`.
fn report(imported: &Imported, ended: Result<()>, json: bool) -> Result<()> {
    for failure in &imported.failed {
        remark(one_line(&format!("{}: {}", failure.file, failure.error)));
    }
    if ended.is_ok() || *imported != Imported::default() {
        print(if json { serde_json::to_string(imported)? } else { imported.report() })?;
    }
    ended?;
    ensure!(!imported.was_cancelled, tr!("cli-interrupted"));
    ensure!(imported.failed.is_empty(), tr!("library-failed", count = imported.failed.len()));
    Ok(())
}
