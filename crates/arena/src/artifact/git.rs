//! Commands that run in or beside the user's clone.

use std::path::Path;
use std::process::Command;

/// Under a git hook, these variables would turn any git command on the user's clone.
pub fn command(program: impl AsRef<std::ffi::OsStr>, folder: &Path) -> Command {
    let mut command = Command::new(program);
    for variable in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"] {
        command.env_remove(variable);
    }
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(
        &mut command,
        komadai_runtime::engine::CREATE_NO_WINDOW,
    );
    command.current_dir(folder).stdin(std::process::Stdio::null());
    command
}

pub fn rev_parse(clone: &Path, arguments: &[&str]) -> Result<String, String> {
    let output = command("git", clone).arg("rev-parse").args(arguments).output();
    let output = output.map_err(|cause| format!("git: {cause}"))?;
    let text = |bytes: &[u8]| komadai_core::text::decode(bytes).0.trim().to_owned();
    if output.status.success() { Ok(text(&output.stdout)) } else { Err(text(&output.stderr)) }
}
