//! Checks a commit out, runs its build, and keeps the program.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use komadai_core::files::{FileLock, write_atomically};
use komadai_core::tr;
use komadai_runtime::engine::ProcessTree;
use serde_json::json;

use super::git::command;
use super::source::Artifact;
use crate::Error;

const SHOWN_LINES: usize = 30;
const SHOWN_BYTES: u64 = 8 << 10;

/// The games of other runs share this thread, and must not wait for the disk.
async fn blocking<T: Send + 'static>(job: impl FnOnce() -> io::Result<T> + Send + 'static) -> io::Result<T> {
    tokio::task::spawn_blocking(job).await?
}

/// Runs `command` with its output in `log`. If this is dropped, all that the command has started is ended.
async fn run(mut command: Command, mut log: &File) -> io::Result<()> {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    let line = words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
    writeln!(log, "$ {line}")?;
    command.stdout(log.try_clone()?).stderr(log.try_clone()?);
    let ran = async { ProcessTree::spawn(command.into())?.wait().await };
    match ran.await {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(io::Error::other(format!("{line}: {status}"))),
        Err(cause) => Err(io::Error::other(format!("{line}: {cause}"))),
    }
}

/// The last lines of the file at `path`.
fn tail(path: &Path) -> io::Result<String> {
    let mut file = File::open(path)?;
    let mut bytes = Vec::new();
    let start = file.metadata()?.len().saturating_sub(SHOWN_BYTES);
    file.seek(SeekFrom::Start(start))?;
    file.read_to_end(&mut bytes)?;
    let lines = bytes.trim_ascii_end().split(|&byte| byte == b'\n').skip(usize::from(start > 0));
    let lines: Vec<_> = lines.map(|line| komadai_core::text::printable(line.trim_ascii_end())).collect();
    Ok(lines[lines.len().saturating_sub(SHOWN_LINES)..].join("\n"))
}

impl Artifact {
    /// If another program is building it, this waits for that.
    pub async fn build(self: &Arc<Self>) -> Result<(), Error> {
        let _lock = self.lock().await.map_err(Error::writing(&self.folder))?;
        if self.is_built() {
            return Ok(());
        }
        self.make().await.map_err(|cause| {
            let path = self.recipe.log.display();
            let log = tail(&self.recipe.log).unwrap_or_default();
            Error(tr!("artifact-failed", name = self.name, cause = cause, path = path) + "\n" + &log)
        })
    }

    async fn lock(&self) -> io::Result<FileLock> {
        fs::create_dir_all(&self.folder)?;
        loop {
            match FileLock::try_take(&self.folder.with_extension("lock"))? {
                Some(lock) => return Ok(lock),
                None => tokio::time::sleep(Duration::from_millis(200)).await,
            }
        }
    }

    async fn make(self: &Arc<Self>) -> io::Result<()> {
        let clearing = self.clone();
        let keeping = self.clone();
        let log = blocking(move || clearing.clear()).await?;
        for step in self.steps() {
            run(step, &log).await?;
        }
        blocking(move || keeping.keep()).await
    }

    fn steps(&self) -> Vec<Command> {
        let recipe = &self.recipe;
        let mut clone = command("git", &self.folder);
        let mut checkout = command("git", &recipe.tree);
        clone.args(["clone", "--quiet", "--shared", "--no-checkout", "--"]).args([&self.clone, &recipe.tree]);
        checkout.args(["checkout", "--quiet", "--detach", &self.commit]);
        let steps = recipe.commands.iter().map(|words| {
            // Systems differ on the folder from which a relative program is looked for.
            let is_path = words[0].contains(['/', '\\']);
            let program = if is_path { recipe.work.join(&words[0]) } else { words[0].clone().into() };
            let mut step = command(program, &recipe.work);
            step.args(&words[1..]).envs(recipe.environment.clone());
            step
        });
        [clone, checkout].into_iter().chain(steps).collect()
    }

    /// Takes away the checkout of a build that failed or was stopped, and returns a new log.
    fn clear(&self) -> io::Result<File> {
        if self.recipe.tree.exists() {
            fs::remove_dir_all(&self.recipe.tree)?;
        }
        if let Some(folder) = self.recipe.log.parent() {
            fs::create_dir_all(folder)?;
        }
        File::create(&self.recipe.log)
    }

    fn keep(&self) -> io::Result<()> {
        let recipe = &self.recipe;
        let partial = self.folder.join(".partial");
        let (product, mode) = recipe.products.iter().find(|(path, _)| path.is_file()).ok_or_else(|| {
            io::Error::other(tr!("artifact-no-product", path = recipe.products[0].0.display()))
        })?;
        File::create(&partial).and_then(|mut copy| {
            io::copy(&mut File::open(product)?, &mut copy)?;
            // Whatever the mode, its owner must be able to run it.
            #[cfg(unix)]
            copy.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(
                mode.unwrap_or(0o755) | 0o500,
            ))?;
            copy.sync_data()
        })?;
        let info = json!({
            "schema_version": 1,
            "artifact": self.name,
            "commit": self.commit,
            "repo": self.clone.display().to_string(),
            "build_options": self.options,
            "commands": recipe.commands,
            "chmod": mode.map(|mode| format!("{mode:o}")),
        });
        write_atomically(
            &self.folder.join("build_info.yaml"),
            serde_saphyr::to_string(&info).map_err(io::Error::other)?.as_bytes(),
        )
        .map_err(io::Error::other)?;
        fs::rename(partial, self.program())?;
        // A checkout that cannot be removed only takes room.
        let _ = fs::remove_dir_all(&recipe.tree);
        Ok(())
    }
}
