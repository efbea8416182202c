//! The files that the engines need on another machine, and the entrants with the paths that they have there.

use std::collections::{BTreeMap, HashMap};
use std::path::{Component, Path, PathBuf};
use std::sync::Mutex;

use komadai_core::tr;
use komadai_runtime::config::{Launch, is_executable};
use komadai_runtime::engine::lock;

use super::wire::{RemoteEntrant, RemoteFile, Setup};
use crate::Error;
use crate::config::{Config, Entrant, Machine, Provision};
use crate::hash::{hash_file, hash_of, list_files};

/// What engines read from their working folder without being told to, and the option that says otherwise.
const NEIGHBOURS: [(&str, &str); 5] = [
    ("eval", "EvalDir"),
    ("book", "BookDir"),
    ("engine_options.txt", ""),
    ("engine_option_profile.txt", ""),
    ("engine_name.txt", ""),
];

const MOST_FILES: usize = 100_000;

/// The hash of each file, which is read once for all machines.
#[derive(Default)]
pub struct FileHashes(Mutex<HashMap<PathBuf, String>>);

/// All that a worker is told before its first game.
pub struct Upload {
    pub setup: Setup,
    /// Where each of the setup's files is on this machine.
    pub sources: Vec<PathBuf>,
}

struct UploadBuilder<'a> {
    upload: Upload,
    provision: &'a Provision,
    home: &'a str,
    hashes: &'a FileHashes,
}

/// `path` below `folder`, with slashes, unless it leads out of it.
fn below(folder: &Path, path: &Path) -> Option<String> {
    let step = |step| match step {
        Component::Normal(name) => Some(format!("/{}", name.to_str()?)),
        _ => None,
    };
    path.strip_prefix(folder).ok()?.components().filter(|&step| step != Component::CurDir).map(step).collect()
}

impl FileHashes {
    fn of(&self, file: &Path) -> Result<String, Error> {
        let mut known = lock(&self.0);
        if !known.contains_key(file) {
            known.insert(file.to_owned(), hash_file(file).map_err(Error::reading(file))?);
        }
        Ok(known[file].clone())
    }
}

impl Upload {
    /// For the entrants that `play` on `machine`, whose user lives in `home`. It reads all their files.
    pub fn pack(
        config: &Config,
        play: &[bool],
        machine: &Machine,
        home: &str,
        hashes: &FileHashes,
    ) -> Result<Self, Error> {
        let setup = Setup {
            language: komadai_core::i18n::language(),
            silence: machine.silence,
            conditions: config.conditions(),
            entries: Vec::new(),
            files: Vec::new(),
            folders: Vec::new(),
        };
        let upload = Self { setup, sources: Vec::new() };
        let mut builder = UploadBuilder { upload, provision: &machine.provision, home, hashes };
        for (entrant, plays) in config.entrants.iter().zip(play) {
            let entry = plays.then(|| builder.entry(entrant)).transpose()?;
            builder.upload.setup.entries.push(entry);
        }
        Ok(builder.upload)
    }
}

impl UploadBuilder<'_> {
    /// `path` there, which starts from the home folder unless it is absolute.
    fn absolute(&self, path: &str) -> String {
        let rest = ["~", "$HOME", "${HOME}"].iter().find_map(|home| path.strip_prefix(home));
        match rest.filter(|rest| rest.is_empty() || rest.starts_with('/')) {
            Some(rest) => format!("{}{rest}", self.home),
            None if path.starts_with('/') => path.to_owned(),
            None => format!("{}/{path}", self.home),
        }
    }

    fn entry(&mut self, entrant: &Entrant) -> Result<RemoteEntrant, Error> {
        if entrant.launch.council.is_some() {
            return Err(Error(tr!("remote-council", engine = entrant.name())));
        }
        let mut launch = entrant.launch.clone();
        let mut options = entrant.options.clone();
        launch.program.env.retain(|name, _| !entrant.from_dotenv.contains(name));
        let folder = launch.program.working_folder().unwrap_or(Path::new("")).to_owned();
        let moved = self.launch(&mut launch, &entrant.files)?;
        let layers = options.base.iter_mut().chain(&mut options.over).map(|(name, value)| (&*name, value));
        for (name, value) in layers.chain(&mut launch.saved) {
            // A path within the working folder holds there too.
            let is_within = Path::new(value).is_relative() && below(&folder, &folder.join(&*value)).is_some();
            match entrant.files.get(name).and_then(|file| moved.get(file)) {
                Some(_) if is_within => *value = value.replace(std::path::MAIN_SEPARATOR, "/"),
                Some(path) => value.clone_from(path),
                None => {}
            }
        }
        let book = launch.book.as_ref().and_then(|book| moved.get(book.path())).map(PathBuf::from);
        let book_choice = launch.book.as_ref().map(|book| book.choice()).unwrap_or_default();
        Ok(RemoteEntrant {
            launch,
            book,
            book_choice,
            options,
            time_control: entrant.time_control,
            loading: entrant.loading.clone(),
        })
    }

    /// Packs its program and `files`, points it at them, and tells where each of them is there.
    fn launch(
        &mut self,
        launch: &mut Launch,
        files: &BTreeMap<String, PathBuf>,
    ) -> Result<BTreeMap<PathBuf, String>, Error> {
        let program = &mut launch.program;
        let mut roots = files.values().cloned().collect::<Vec<_>>();
        let folder = program.working_folder().map(Path::to_owned);
        if let Some(folder) = &folder {
            let is_replaced = |option: &str| files.keys().any(|name| name.eq_ignore_ascii_case(option));
            let neighbours = NEIGHBOURS.iter().filter(|(_, option)| !is_replaced(option));
            roots.extend(neighbours.map(|(name, _)| folder.join(name)).chain([program.path.clone()]));
        }
        roots.retain(|root| root.exists());
        let (moved, there) = self.files(folder.as_deref(), &roots)?;
        if let Some(path) = moved.get(&program.path) {
            program.path = path.into();
            program.folder = there.map(PathBuf::from);
        }
        Ok(moved)
    }

    /// Packs the files and folders `roots`. Tells where each is there, and where the working `folder` is.
    fn files(
        &mut self,
        folder: Option<&Path>,
        roots: &[PathBuf],
    ) -> Result<(BTreeMap<PathBuf, String>, Option<String>), Error> {
        let name = |(number, root): (usize, &PathBuf)| match self.provision {
            Provision::InPlace { .. } => self.in_place(root),
            Provision::Sent { .. } => match folder.and_then(|folder| below(folder, root)) {
                Some(rest) => format!("/work{rest}"),
                None => format!("/{number}/{}", root.file_name().unwrap_or("folder".as_ref()).display()),
            },
        };
        let names: Vec<_> = roots.iter().enumerate().map(name).collect();
        let mut contents = BTreeMap::new();
        for (root, name) in roots.iter().zip(&names) {
            let files = if root.is_dir() {
                list_files(root).map_err(Error::reading(root))?
            } else {
                vec![root.clone()]
            };
            if files.len() > MOST_FILES {
                return Err(Error(tr!("remote-too-many-files", path = root.display(), most = MOST_FILES)));
            }
            for file in files {
                let rest =
                    below(root, &file).ok_or_else(|| Error(tr!("remote-bad-name", path = file.display())))?;
                contents.insert(format!("{name}{rest}"), (self.hashes.of(&file)?, file));
            }
        }

        let (root, base, there) = match self.provision {
            Provision::InPlace { .. } => (None, String::new(), folder.map(|folder| self.in_place(folder))),
            Provision::Sent { root } => {
                let listing: String =
                    contents.iter().flat_map(|(name, (hash, _))| [name, "\0", hash]).collect();
                let root = self.absolute(root);
                let base = format!("{root}/engines/{}", &hash_of(listing)[..16]);
                let there = folder.map(|_| format!("{base}/work"));
                let folders = roots.iter().zip(&names).filter(|(root, _)| root.is_dir());
                let folders = folders.map(|(_, name)| format!("{base}{name}")).chain(there.clone());
                self.upload.setup.folders.extend(folders.map(PathBuf::from));
                (Some(root), base, there)
            }
        };
        for (name, (hash, file)) in contents {
            // Windows does not tell which files Unix could run.
            let is_executable = cfg!(windows) || is_executable(&file);
            let suffix = if is_executable { "-x" } else { "" };
            self.upload.setup.files.push(RemoteFile {
                path: format!("{base}{name}").into(),
                store: root.as_ref().map(|root| format!("{root}/files/{hash}{suffix}").into()),
                size: file.metadata().map_err(Error::reading(&file))?.len(),
                hash,
                is_executable,
            });
            self.upload.sources.push(file);
        }
        Ok((roots.iter().cloned().zip(names.iter().map(|name| format!("{base}{name}"))).collect(), there))
    }

    fn in_place(&self, path: &Path) -> String {
        let map = if let Provision::InPlace { map } = self.provision { &map[..] } else { &[] };
        let mapped = map.iter().find_map(|(here, there)| Some(self.absolute(there) + &below(here, path)?));
        mapped.unwrap_or_else(|| path.display().to_string())
    }
}
