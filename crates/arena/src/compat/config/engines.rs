//! An entry of `engines`, with the engine file and the overlays that it names.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use komadai_books::{Book, Choice};
use komadai_core::tr;
use komadai_core::usi::{Identity, OptionValues};
use komadai_runtime::config::{
    EVAL_FILE, EngineChoice, EngineList, Home, Launch, NetworkList, Program, usual_program,
};

use super::process::{PROCESS_KEYS, read_process};
use crate::Error;
use crate::artifact::Artifact;
use crate::compat::yaml::{Block, Paths, locate, read_seconds};
use crate::config::{Entrant, MOST_PLIES, Options, TimeControl, Validation};
use crate::hash::hash_of;

/// The keys by which an entry names its engine.
pub const SOURCES: [&str; 5] = ["engine_path", "engine", "path", "binary", "artifact"];

/// The keys that both an entry and an engine file may have.
const SHARED_KEYS: &str = "name engine_path options options_overlays path_options go_options handshake_timeout \
    working_directory files engine_args environment option_validation artifact build_options";

const PATH_OPTIONS: [&str; 4] = ["EvalDir", "BookDir", "Book_File", "DNN_Model"];

/// What all entries are read against.
pub struct Context<'a> {
    pub home: &'a Home,
    pub paths: &'a Paths,
    pub time_control: TimeControl,
    pub handshake: Option<Duration>,
}

/// The layers of one entrant, as they are read from the lowest up.
struct Layers<'a> {
    context: &'a Context<'a>,
    entrant: Entrant,
    path_options: Vec<String>,
    /// What else it reads, from its working folder.
    files: Vec<String>,
    nodes: Option<u64>,
    depth: Option<u32>,
}

fn is_engine_file(path: &Path) -> bool {
    path.extension()
        .is_some_and(|found| ["yaml", "yml"].iter().any(|known| found.eq_ignore_ascii_case(known)))
}

impl Context<'_> {
    /// The engine that `source` names: the file at `path` if there is one, or else a built-in or registered one.
    fn launch(&self, source: &Block<'_>, path: Option<PathBuf>) -> Result<Launch, Error> {
        let text = source.text()?.ok_or_else(|| source.error(tr!("yaml-required")))?;
        match (path, text.parse()) {
            (Some(path), _) if path.is_file() => Ok(usual_program(&path).into()),
            (_, Ok(EngineChoice::Builtin(style))) => Ok(style.into()),
            (Some(path), _) if is_engine_file(&path) || text.contains(['/', '\\', '$', '%']) => {
                Err(source.error(tr!("path-no-file", path = path.display())))
            }
            (_, choice) => {
                let resolved = choice.and_then(|choice| self.home.load::<EngineList>()?.resolve(&choice));
                resolved.map_err(|error| source.error(error))
            }
        }
    }

    fn layers(&self, mut launch: Launch) -> Layers<'_> {
        let usual = if launch.identity.is_some() { launch.program.wait } else { Duration::from_secs(120) };
        launch.program.wait = self.handshake.unwrap_or(usual);
        // Without one it would go by the name that it gives itself, which two entrants may share.
        launch.identity.get_or_insert_with(Identity::default);
        Layers {
            context: self,
            entrant: Entrant::new(launch, self.time_control),
            path_options: PATH_OPTIONS.map(String::from).into(),
            files: Vec::new(),
            nodes: None,
            depth: None,
        }
    }

    fn built(&self, block: &Block<'_>) -> Result<Layers<'_>, Error> {
        let artifact = Artifact::read(block, self.home, self.paths)?;
        let mut layers =
            self.layers(Launch { name: artifact.label(), ..Program::new(artifact.program()).into() });
        layers.entrant.artifact = Some(Arc::new(artifact));
        Ok(layers)
    }

    fn engine_file(&self, entry: &Block<'_>, path: &Path) -> Result<Layers<'_>, Error> {
        let mut document = entry.document.include(path)?;
        document.root = self.paths.interpolate(&Block::top(&document))?;
        // Secrets stay out of the tournament's own file, which is copied into the run directory.
        let top =
            Block::top(&document).keys(&format!("{SHARED_KEYS} {PROCESS_KEYS} secret_environment io"), "")?;
        let io =
            top.get("io").keys("collect_info_strings collect_raw_io collect_stderr collect_outbound", "")?;
        // A transcript always holds all of these.
        for (_, switch) in io.entries()? {
            switch.flag()?;
        }

        // ShogiArena looks for the program from the current folder.
        let source = top.get("engine_path");
        let folders = [Path::new(""), path.parent().unwrap_or(path)];
        let mut layers = if !top.get("artifact").is_given() {
            self.layers(self.launch(&source, self.paths.read_from(&source, &folders)?)?)
        } else if source.is_given() {
            return Err(top.error(tr!("entrant-one-source")));
        } else {
            self.built(&top)?
        };
        layers.entrant.launch.name = path.file_stem().unwrap_or_default().display().to_string();
        layers.entrant.engine_file = Some(path.to_owned());
        layers.add(&top)?;
        layers.entrant.options.base = std::mem::take(&mut layers.entrant.options.over);
        Ok(layers)
    }

    pub fn entrant(&self, entry: &Block<'_>) -> Result<Entrant, Error> {
        let known = format!(
            "{SHARED_KEYS} {PROCESS_KEYS} engine path binary name_style time_control instance_id tested own_book book \
             book_choice network"
        );
        let entry = entry.clone().keys(&known, "")?;
        let given: Vec<_> = SOURCES.into_iter().filter(|name| entry.get(name).is_given()).collect();
        let [name] = given[..] else { return Err(entry.error(tr!("entrant-one-source"))) };
        let source = entry.get(name);
        let is_name = name == "engine"
            && !matches!(source.text()?.map(|text| text.parse()), Some(Ok(EngineChoice::Path(_))));
        let path = if is_name || name == "artifact" { None } else { self.paths.read(&source)? };
        let file = path.clone().filter(|path| path.is_file());
        if let Some(file) = &file {
            source.fill(file.display().to_string());
        }
        let mut layers = match file.filter(|file| is_engine_file(file)) {
            Some(file) => self.engine_file(&entry, &file)?,
            None if name == "artifact" => self.built(&entry)?,
            None => self.layers(self.launch(&source, path)?),
        };
        let Entrant { options, artifact, .. } = &mut layers.entrant;
        options.base.extend(artifact.iter().flat_map(|artifact| artifact.overlay.clone()));
        layers.add(&entry)?;
        layers.finish(&entry)
    }
}

impl Layers<'_> {
    fn add(&mut self, block: &Block<'_>) -> Result<(), Error> {
        let paths = self.context.paths;
        let launch = &mut self.entrant.launch;
        if !block.get("artifact").is_given() && !block.get("build_options").entries()?.is_empty() {
            return Err(block.get("build_options").error(tr!("artifact-needed")));
        }
        if let Some(name) = block.get("name").text()? {
            if !(1..=64).contains(&name.trim().chars().count()) {
                return Err(block.get("name").error(tr!("entrant-bad-name")));
            }
            launch.name = name.trim().to_owned();
        }
        let program = &mut launch.program;
        let folder = block.get("working_directory");
        let args = block.get("engine_args");
        if let Some(path) = paths.read(&folder)? {
            if !path.is_dir() {
                return Err(folder.error(tr!("start-no-folder", path = path.display())));
            }
            folder.fill(path.display().to_string());
            program.folder = Some(path);
        }
        if args.value().is_array() {
            program.args = args.texts()?;
        } else if args.is_given() {
            return Err(args.error(tr!("entrant-args-list")));
        }
        program.env.extend(block.get("environment").text_map()?);
        program.env.extend(block.get("secret_environment").text_map()?);
        program.wait = read_seconds(&block.get("handshake_timeout"))?.unwrap_or(program.wait);

        for overlay in block.get("options_overlays").items() {
            let document = block.document.include(&paths.file(&overlay)?)?;
            let top = Block::top(&document).keys("options engine", "")?;
            read_process(&top.get("engine").keys(PROCESS_KEYS, "")?, &mut self.entrant)?;
            self.entrant.options.over.extend(top.get("options").text_map()?);
        }
        read_process(block, &mut self.entrant)?;
        let options = &mut self.entrant.options;
        options.over.extend(block.get("options").text_map()?);
        options.read_validation(&block.get("option_validation"))?;
        self.path_options.extend(block.get("path_options").texts()?);
        self.files.extend(block.get("files").texts()?);

        let go = block.get("go_options").keys("nodes depth", "")?;
        self.nodes = go.get("nodes").whole(1..=i64::MAX.cast_unsigned())?.or(self.nodes);
        self.depth = go.get("depth").whole(1..=MOST_PLIES)?.or(self.depth);
        Ok(())
    }

    /// Gives the built-in engine the network that `block` names, or else the one in use. An `EvalFile` among
    /// its options takes the place of that one.
    fn choose_network(&mut self, block: &Block<'_>) -> Result<(), Error> {
        let Entrant { launch, options, .. } = &mut self.entrant;
        let name = block.text()?;
        if !launch.takes_network() || options.value(&OptionValues::new(), &[EVAL_FILE]).is_some() {
            launch.use_network(None);
            return if name.is_some() { Err(block.error(tr!("entrant-takes-no-network"))) } else { Ok(()) };
        }
        let networks: NetworkList = self.context.home.load().map_err(|error| block.error(error))?;
        let network = match name {
            Some(name) => networks.resolve(&name).map_err(|error| block.error(error))?,
            None => networks.in_use(),
        };
        launch.use_network(network);
        if let Some(network) = network {
            block.fill(network.name.clone());
            self.path_options.push(EVAL_FILE.to_owned());
        }
        Ok(())
    }

    fn read_book(&self, entry: &Block<'_>) -> Result<Option<Book>, Error> {
        let file = entry.get("book");
        let rule = entry.get("book_choice");
        let choice: Option<Choice> =
            rule.text()?.map(|text| text.parse()).transpose().map_err(|error| rule.error(error))?;
        let Some(path) = self.context.paths.read(&file)? else { return Ok(None) };
        file.fill(path.display().to_string());
        let book = Book::open(&path).map_err(|error| file.error(error))?;
        Ok(Some(book.with_choice(choice.unwrap_or_default())))
    }

    fn finish(mut self, entry: &Block<'_>) -> Result<Entrant, Error> {
        self.choose_network(&entry.get("network"))?;
        let book = self.read_book(entry)?;
        let mut entrant = self.entrant;
        entrant.launch.own_book = entry.get("own_book").flag()?.unwrap_or(false);
        entrant.launch.book = book;
        let Entrant { launch, artifact, loading, .. } = &mut entrant;
        loading.fill("name", &launch.name);
        loading.fill("engine_path", &launch.program.path.display().to_string());
        loading.fill("artifact", artifact.as_ref().map_or("", |artifact| &artifact.name));
        for (name, value) in artifact.iter().flat_map(|artifact| &artifact.options) {
            loading.fill(name, value);
        }
        let limits = &mut entrant.time_control.limits;
        limits.nodes = self.nodes.or(limits.nodes);
        limits.depth = self.depth.or(limits.depth);
        entrant.time_control = entrant.time_control.overlaid(&entry.get("time_control"))?;
        if entrant.time_control.limits.is_none() {
            let block = Block::top(entry.document).get("rules").get("time_control");
            return Err(block.error(tr!("clock-no-limit")));
        }

        // Nothing of this machine's applies to an engine on another.
        if entrant.launch.program.ssh.is_some() {
            return Ok(entrant);
        }
        for (name, value) in &self.context.paths.dotenv {
            if !entrant.launch.program.env.contains_key(name) {
                entrant.launch.program.env.insert(name.clone(), value.clone());
                entrant.from_dotenv.push(name.clone());
            }
        }
        let folder = entrant.launch.program.working_folder().unwrap_or(Path::new("")).to_owned();
        let is_path = |name: &str| self.path_options.iter().any(|known| known.eq_ignore_ascii_case(name));
        let saved = entrant.launch.saved.iter().filter(|(name, value)| is_path(name) && !value.is_empty());
        entrant.files = saved.map(|(name, value)| (name.clone(), folder.join(value))).collect();
        entrant
            .files
            .extend(entrant.launch.book.as_ref().map(|book| ("(book)".to_owned(), book.path().to_owned())));
        for name in &self.files {
            let path = folder.join(name);
            if !path.exists() {
                return Err(entry.get("files").error(tr!("path-no-file", path = path.display())));
            }
            entrant.files.insert(format!("(file) {name}"), path);
        }
        let layers = entrant.options.base.iter_mut().chain(&mut entrant.options.over);
        for (name, value) in layers.filter(|(name, value)| is_path(name) && !value.is_empty()) {
            let expanded =
                self.context.paths.expand(value).map_err(|cause| entry.get("options").get(name).error(cause));
            *value = if folder.join(&*value).exists() { value.clone() } else { expanded? };
            let path = locate(Path::new(value), &[&folder, Path::new("")]);
            // The engine finds a relative path in its own folder, and must be told of any other.
            if path != folder.join(&*value) {
                *value = path.display().to_string();
            }
            entrant.files.insert(name.clone(), path);
        }
        Ok(entrant)
    }
}

/// Tells apart the entrants that were given no name and would share one. Given names must differ.
pub fn settle_names(entrants: &mut [Entrant], entries: &[Block<'_>]) -> Result<(), Error> {
    let plain: Vec<_> = entrants.iter().map(|entrant| entrant.name().to_lowercase()).collect();
    for (index, entry) in entries.iter().enumerate() {
        let digits = entry.get("name_style").choice(&[("hash", 8), ("short", 6)])?;
        if !entry.get("name").is_given() && plain.iter().filter(|&name| *name == plain[index]).count() > 1 {
            let hash = hash_of(format!("{index}{}", entry.meaning()));
            entrants[index].launch.name += &format!("@{}", &hash[..digits]);
        }
        let name = entrants[index].name();
        if entrants[..index].iter().any(|earlier| earlier.name() == name) {
            return Err(entry.get("name").error(tr!("entrant-name-taken", name = name)));
        }
        entry.get("name").fill(name);
    }
    Ok(())
}

impl Validation {
    fn read(block: &Block<'_>) -> Result<Self, Error> {
        block.choice(&[
            ("strict", Self::Strict),
            ("warn", Self::Warn),
            ("raw", Self::Raw),
            ("allow_unlisted_combo_value", Self::AllowUnlisted),
        ])
    }
}

impl Options {
    pub fn read_validation(&mut self, block: &Block<'_>) -> Result<(), Error> {
        if block.value().is_object() {
            let block = block.clone().keys("default overrides", "")?;
            self.validation = Validation::read(&block.get("default"))?;
            for (name, mode) in block.get("overrides").entries()? {
                self.exceptions.push((name.to_owned(), Validation::read(&mode)?));
            }
        } else if block.is_given() {
            self.validation = Validation::read(block)?;
        }
        Ok(())
    }
}
