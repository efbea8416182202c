//! What a command says of the records that it is given.

use indicatif::ProgressBar;

use crate::files::InputFile;
use crate::tr;

/// Tells of something wrong with `input` on standard error.
pub fn report(input: &InputFile, progress: &ProgressBar, message: &str) {
    progress.suspend(|| super::remark(format_args!("{}: {message}", input.path.display())));
}

/// Fails if any of `inputs` has.
pub fn verdict(failed: usize, inputs: &[InputFile]) -> anyhow::Result<()> {
    anyhow::ensure!(failed == 0, tr!("files-failed", failed = failed, count = inputs.len()));
    Ok(())
}

/// A bar on standard error, shown on a terminal when there are many files.
pub fn progress(inputs: &[InputFile]) -> ProgressBar {
    if inputs.len() > 20 { ProgressBar::new(inputs.len() as u64) } else { ProgressBar::hidden() }
}
