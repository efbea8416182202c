//! What a command says of the records that it is given.

use indicatif::ProgressBar;

use crate::files::InputFile;
use crate::record::Record;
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

/// The games of `file` for a conversion. Only one that `is_lossy` takes those of a damaged file.
pub fn games(file: &InputFile, is_lossy: bool, progress: &ProgressBar) -> Result<Vec<Record>, String> {
    let reading = file.open()?;
    if let Some(damage) = reading.damage.first().filter(|_| !is_lossy) {
        return Err(tr!("convert-damaged", damage = damage));
    }
    for damage in reading.damage.iter() {
        report(file, progress, &damage.to_string());
    }
    Ok(reading.games)
}
