//! Finds the engines that are installed, by their names. Nothing is run.

use std::collections::HashSet;
use std::env;
use std::path::{Path, PathBuf};

use komadai_core::files;
use komadai_core::usi::Family;

use super::{EngineList, Program};

/// How far below a folder of the user's an engine is looked for, and among how many files at most.
const DEPTH: usize = 3;
const MOST_FILES: usize = 20_000;

/// The installed engines that are not in `known`.
pub fn discover(known: &EngineList) -> Vec<Program> {
    let user = directories::UserDirs::new();
    let unpacked = user.iter().flat_map(|user| {
        // macOS would ask the user's leave to look into these.
        let usual = [user.download_dir(), user.desktop_dir(), user.document_dir()];
        let usual = usual.into_iter().flatten().filter(|_| !cfg!(target_os = "macos"));
        usual.map(Path::to_owned).chain(["shogi", "engines"].map(|name| user.home_dir().join(name)))
    });
    let beside = env::current_exe().ok().map(|program| program.with_file_name("engines"));
    let trees = unpacked.chain(beside).map(|folder| (folder, DEPTH));
    discover_in(search_path().map(|folder| (folder, 0)).chain(trees), known)
}

fn discover_in(folders: impl Iterator<Item = (PathBuf, usize)>, known: &EngineList) -> Vec<Program> {
    let mut found = Vec::new();
    for (folder, depth) in folders {
        found.extend(engines_below(&folder, depth));
    }
    let mut seen: HashSet<_> =
        known.engines.iter().filter_map(|entry| entry.program.path.canonicalize().ok()).collect();
    found.retain(|path| path.canonicalize().is_ok_and(|real| seen.insert(real)));
    found.sort();
    found.iter().map(|path| usual_program(path)).collect()
}

fn engines_below(root: &Path, depth: usize) -> impl Iterator<Item = PathBuf> {
    let deepest = root.components().count() + depth;
    let enters = move |folder: &Path| folder.components().count() <= deepest && !files::is_hidden(folder);
    let paths = files::walk(root, enters).take(MOST_FILES).flatten();
    paths.filter(|path| Family::of_program(path).is_some() && is_executable(path))
}

/// Debian keeps engines in the folders for games, and a program started from a macOS desktop has a bare `PATH`.
fn search_path() -> impl Iterator<Item = PathBuf> {
    let usual = ["/usr/games", "/usr/local/games", "/usr/local/bin", "/opt/homebrew/bin"].map(PathBuf::from);
    let path: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    path.into_iter().chain(usual.into_iter().filter(|_| cfg!(unix)))
}

#[cfg(unix)]
pub fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
pub fn is_executable(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["exe", "bat", "cmd"].iter().any(|known| extension.eq_ignore_ascii_case(known)) && path.is_file()
}

/// The program at `path`, or of that name on the search path.
pub fn find_program(path: &Path) -> Option<Program> {
    if path.is_file() {
        return Some(usual_program(path));
    }
    let names = [path.to_owned(), path.with_added_extension(env::consts::EXE_EXTENSION)];
    let mut candidates = search_path().flat_map(|folder| names.clone().map(|name| folder.join(name)));
    candidates.find(|path| is_executable(path)).map(|path| usual_program(&path))
}

/// The program at `path`, with the arguments that it needs to share a computer.
pub fn usual_program(path: &Path) -> Program {
    Program::new(path).with_usual_arguments()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::EngineEntry;
    use komadai_core::usi::Identity;

    #[test]
    fn known_engines_are_found_unless_registered() {
        let folder = tempfile::tempdir().unwrap();
        let install = |name: &str| {
            let path = folder.path().join(name);
            files::write_atomically(&path, b"").unwrap();
            #[cfg(unix)]
            std::fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
            path
        };
        let new = install("水匠/bin/YaneuraOu_NNUE.exe");
        let old = install("apery.exe");
        install("editor.exe");
        std::fs::write(folder.path().join("suisho.txt"), "").unwrap();
        let known = EngineList {
            engines: vec![EngineEntry::new(Program::new(old), Identity::default())],
            ..EngineList::default()
        };

        let twice = [0, DEPTH, DEPTH].map(|depth| (folder.path().to_owned(), depth));
        assert_eq!(discover_in(twice.into_iter(), &known), [Program::new(new)]);
    }
}
