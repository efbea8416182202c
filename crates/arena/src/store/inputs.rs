//! The files that each engine reads, whether or not its config names them.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use komadai_core::files::read_text;
use komadai_core::tr;
use komadai_core::usi::Identity;
use komadai_runtime::config::{EVAL_FILE, Launch, Program, is_executable};

use crate::Error;
use crate::compat::files::{Input, PROGRAM};
use crate::config::{Config, Entrant};
use crate::hash::{Digests, listed};

const BUILTIN: &str = "(built-in)";

/// YaneuraOu takes options from these, which are in its working folder.
const OPTION_FILES: [&str; 2] = ["engine_options.txt", "engine_option_profile.txt"];

/// An option with one of these words in its name is for what the engine writes.
const OUTPUTS: [&str; 10] =
    ["log", "save", "output", "debug", "dump", "cache", "learn", "experience", "temp", "tmp"];

/// An option with one of each of these in its name counts even if it names a folder, or nothing that exists.
const DATA: [&str; 7] = ["eval", "book", "model", "net", "nnue", "weight", "param"];
const PLACES: [&str; 5] = ["dir", "folder", "path", "file", "model"];

/// The extensions of evaluations and books, and of what a program may be given to run.
const DATA_KINDS: [&str; 6] = ["bin", "nnue", "onnx", "db", "pt", "pth"];
const SCRIPT_KINDS: [&str; 15] =
    ["py", "js", "mjs", "jar", "sh", "rb", "pl", "lua", "ps1", "dll", "toml", "yaml", "yml", "ini", "cfg"];

/// What each program declares before `usiok`.
pub type Declared = Vec<(Program, Arc<Identity>)>;

/// The inputs of a run's engines when it began, each under the option that names it.
pub struct Inputs {
    pub engines: Vec<BTreeMap<String, Input>>,
    pub digests: Digests,
}

type Places = BTreeMap<String, PathBuf>;

fn is_kind(path: &Path, kinds: &[&str]) -> bool {
    path.extension().is_some_and(|found| kinds.iter().any(|kind| found.eq_ignore_ascii_case(kind)))
}

/// Whether `name` is for what the engine writes: `LogFile` or `debug_log`, but not `Catalog` or `Temperature`.
fn is_output(name: &str) -> bool {
    const ENDINGS: [&str; 11] = ["", "s", "d", "ing", "ging", "ger", "file", "dir", "folder", "path", "log"];
    let mut words = String::new();
    for (letter, before) in name.chars().zip(" ".chars().chain(name.chars())) {
        if letter.is_uppercase() && before.is_lowercase() {
            words.push(' ');
        }
        words.push(letter.to_ascii_lowercase());
    }
    words.split(|letter: char| !letter.is_alphabetic()).any(|word| {
        OUTPUTS.iter().filter_map(|output| word.strip_prefix(output)).any(|ending| ENDINGS.contains(&ending))
    })
}

/// Whether `path` is a file that a program would run or load.
fn is_code_or_data(path: &Path) -> bool {
    path.is_file() && (is_kind(path, &SCRIPT_KINDS) || is_kind(path, &DATA_KINDS) || is_executable(path))
}

/// The programs and data that a wrapper script names, from its own folder or from `working`.
fn named_by_script(script: &Path, working: &Path) -> Places {
    let mut start = Vec::new();
    // A program that cannot be read fails when it is started.
    let _ = File::open(script).and_then(|file| file.take(1 << 16).read_to_end(&mut start));
    if !start.starts_with(b"#!") && !is_kind(script, &["bat", "cmd", "ps1"]) {
        return Places::new();
    }
    let (text, _) = komadai_core::text::decode(&start);
    let mut places = Places::new();
    for line in text.lines().filter(|line| !line.trim_start().starts_with('#')) {
        let read = line.split('>').next().unwrap_or_default();
        let quoted = read.split(['"', '\'']);
        for word in
            quoted.chain(read.split(|letter: char| letter.is_whitespace() || "\"';=()<|&".contains(letter)))
        {
            // What stands before a separator may be a way to the script's folder, as `$(dirname "$0")/` is.
            let tail = word.strip_prefix("%~dp0").or_else(|| Some(word.split_once(['/', '\\'])?.1));
            let bases = script.parent().into_iter().chain([working]);
            let mut paths =
                bases.flat_map(|base| [word].into_iter().chain(tail).map(move |name| base.join(name)));
            if let Some(path) = paths.find(|path| is_code_or_data(path) && path != script) {
                places.insert(
                    format!("(argument of the script: {})", path.file_name().unwrap_or_default().display()),
                    path,
                );
            }
        }
    }
    places
}

/// Fails if a file that the engine reads after its options are set would undo one that the user has set.
pub fn check_option_files(entrant: &Entrant, identity: &Identity) -> Result<(), Error> {
    let launch = &entrant.launch;
    let Some(folder) = launch.program.working_folder() else { return Ok(()) };
    let mut set: Vec<_> = launch.saved.clone().into_iter().chain(launch.given.clone()).collect();
    set.extend(entrant.options.base.iter().chain(&entrant.options.over).cloned());
    let last = |values: &[(String, String)], name: &str| {
        values.iter().rfind(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value.clone())
    };
    let first = folder.join(OPTION_FILES[0]);
    let evaluation = last(&[defaults(identity), set.clone(), overrides(&first)].concat(), "EvalDir");
    let second = evaluation.map(|evaluation| folder.join(evaluation).join("eval_options.txt"));
    for file in [first].into_iter().chain(second) {
        for (option, forced) in
            overrides(&file).into_iter().filter(|(option, _)| identity.option(option).is_some())
        {
            if let Some(value) = last(&set, &option).filter(|value| !value.eq_ignore_ascii_case(&forced)) {
                let file = file.display();
                let cause = tr!(
                    "run-option-overridden",
                    file = file,
                    option = option,
                    value = value,
                    forced = forced
                );
                return Err(Error::at(&launch.name, cause));
            }
        }
    }
    Ok(())
}

/// The options that an `engine_options.txt` sets, as `option` lines or as a name and a value.
fn overrides(file: &Path) -> Vec<(String, String)> {
    let text = read_text(file).unwrap_or_default();
    let plain = text.lines().filter_map(|line| line.trim().split_once(['=', ' ']));
    let plain = plain.map(|(name, value)| (name.to_owned(), value.trim_matches(['=', ' ']).to_owned()));
    // Every identity has `USI_Hash` and `USI_Ponder`, declared or not.
    let declared = defaults(&Identity::parse(&text)).into_iter().filter(|(name, _)| text.contains(name));
    plain.chain(declared).collect()
}

fn defaults(identity: &Identity) -> Vec<(String, String)> {
    identity
        .options
        .iter()
        .filter_map(|option| Some((option.name.clone(), option.default_value()?)))
        .collect()
}

/// What the values of `layers` name from `folder`. The last value of an option counts.
fn named_by_options(layers: &[(String, String)], folder: &Path) -> Places {
    let mut values = BTreeMap::new();
    for (names, value) in layers {
        for name in names.split(['|', ',']).map(str::trim) {
            values.insert(name.to_lowercase(), (name, value.as_str()));
        }
    }
    // An engine that does not tell where its evaluation is usually has it here.
    values.entry("evaldir".to_owned()).or_insert(("(eval)", "eval"));
    let mut places = Places::new();
    // Of all the books in its folder, YaneuraOu reads one.
    if let Some((name, file)) = values.remove("bookfile") {
        let books = values.remove("bookdir").map_or("", |(_, books)| books);
        if !["no_book", ""].contains(&file) {
            places.insert(name.to_owned(), folder.join(books).join(file));
        }
    }
    for (key, (name, value)) in values {
        let mentions = |words: &[&str]| words.iter().any(|word| key.contains(word));
        let path = folder.join(value);
        if !value.is_empty() && !is_output(name) && (path.is_file() || mentions(&DATA) && mentions(&PLACES)) {
            places.insert(name.to_owned(), path);
        }
    }
    places
}

/// The built-in engine's network, and what it would read beside a `nn.bin`.
fn network_files(launch: &Launch, options: &[(String, String)]) -> Places {
    let mut values = launch.saved.iter().chain(options.iter().map(|(name, value)| (name, value)));
    let value = values.rfind(|(name, _)| name.eq_ignore_ascii_case(EVAL_FILE));
    let Some(path) = value.map(|(_, value)| Path::new(value)).filter(|path| path.exists()) else {
        return Places::new();
    };
    let mut places = Places::from([(EVAL_FILE.to_owned(), path.to_owned())]);
    if launch.network.is_none() && path.is_file() {
        let beside = ["progress.bin", "eval_options.txt"];
        places.extend(beside.map(|name| (format!("({name})"), path.with_file_name(name))));
    }
    places
}

/// What the process of `launch` reads, with `options` over its own values and `named` known already.
fn places(launch: &Launch, options: &[(String, String)], named: &Places, declared: &Declared) -> Places {
    let program = &launch.program;
    let mut places = named.clone();
    places.extend(launch.book.iter().map(|book| ("(book)".to_owned(), book.path().to_owned())));
    if launch.builtin.is_some() {
        places.extend(network_files(launch, options));
    }
    let Some(folder) = program.working_folder() else { return places };
    places.insert(PROGRAM.to_owned(), program.path.clone());
    for (number, argument) in (1..).zip(&program.args) {
        let path = folder.join(argument.rsplit_once('=').map_or(&**argument, |(_, value)| value));
        if is_code_or_data(&path) {
            places.insert(format!("(argument {number})"), path);
        }
    }
    places.extend(named_by_script(&program.path, folder));
    for (name, value) in program.env.iter().filter(|(name, _)| !is_output(name)) {
        let path = folder.join(value);
        let is_data = DATA.iter().any(|word| name.to_lowercase().contains(word));
        if path.is_file() || is_data && !value.is_empty() && path.is_dir() {
            places.insert(format!("(environment {name})"), path);
        }
    }
    places.extend(OPTION_FILES.map(|name| (format!("({name})"), folder.join(name))));

    let identity = declared.iter().find(|(known, _)| known == program);
    let mut layers = identity.map(|(_, identity)| defaults(identity)).unwrap_or_default();
    layers.extend(launch.saved.clone().into_iter().chain(launch.given.clone()));
    layers.extend_from_slice(options);
    layers.extend(overrides(&folder.join(OPTION_FILES[0])));
    // Some engines start their paths from their program, whatever their working folder.
    let beside = program.path.parent().filter(|&beside| beside != folder);
    for (base, suffix) in
        [(folder, "")].into_iter().chain(beside.map(|beside| (beside, " (beside the program)")))
    {
        for (name, path) in named_by_options(&layers, base) {
            if !places.values().any(|known| *known == path) {
                let label = if named.contains_key(&name) { format!("{name} (in effect)") } else { name };
                places.insert(label + suffix, path);
            }
        }
    }
    narrowed(places, folder)
}

/// A folder that holds the working folder holds logs and runs too, so only the data at its top counts.
fn narrowed(places: Places, working: &Path) -> Places {
    let mut narrow = Places::new();
    let working = working.canonicalize().unwrap_or_default();
    for (label, path) in places {
        if !path.canonicalize().is_ok_and(|path| working.starts_with(path)) {
            narrow.insert(label, path);
            continue;
        }
        for file in komadai_core::files::list(&path).unwrap_or_default() {
            if is_kind(&file, &DATA_KINDS) {
                narrow.insert(format!("{label}/{}", file.file_name().unwrap_or_default().display()), file);
            }
        }
    }
    narrow
}

fn of_entrant(entrant: &Entrant, declared: &Declared, host: &Path) -> Places {
    let options: Vec<_> = entrant.options.all().cloned().collect();
    let mut all = places(&entrant.launch, &options, &entrant.files, declared);
    let members = entrant.launch.council.iter().flat_map(|council| &council.members);
    let mut has_builtin = entrant.launch.builtin.is_some();
    for (number, member) in (1..).zip(members) {
        let own = places(&member.engine, &[], &Places::new(), declared);
        all.extend(own.into_iter().map(|(label, path)| (format!("member {number}: {label}"), path)));
        has_builtin |= member.engine.builtin.is_some();
    }
    // The window and the command line each have a copy, and either may resume the other's run.
    if has_builtin {
        all.insert(format!("{BUILTIN} {}", host.file_name().unwrap_or_default().display()), host.to_owned());
    }
    all
}

impl Inputs {
    /// It reads every file that the engines use. `host` is the program that has the built-in engine.
    pub fn read(config: &Config, declared: &Declared, host: &Path) -> Self {
        let digests = Digests::default();
        let hashed = |(label, path): (String, PathBuf)| {
            (label, Input { files: digests.listing(&path), path: path.display().to_string() })
        };
        let engines = config.entrants.iter().map(|entrant| of_entrant(entrant, declared, host));
        Self { engines: engines.map(|places| places.into_iter().map(hashed).collect()).collect(), digests }
    }

    /// A file of `engine`'s that is not what it was. A process keeps its program, so that matters only to one that
    /// `is_starting`; its other files it may read again for any game.
    pub fn changed(&self, engine: usize, is_starting: bool) -> Option<PathBuf> {
        for (label, input) in &self.engines[engine] {
            let is_program =
                label.ends_with(PROGRAM) || label.starts_with(BUILTIN) || label.contains("(argument");
            if is_program && !is_starting {
                continue;
            }
            let path = Path::new(&input.path);
            if input.files.is_empty() {
                if path.exists()
                    && let Some(name) = self.digests.listing(path).keys().next()
                {
                    return Some(listed(path, name));
                }
                continue;
            }
            for (name, hash) in &input.files {
                if self.digests.of_file(&listed(path, name)).as_ref() != Some(hash) {
                    return Some(listed(path, name));
                }
            }
        }
        None
    }
}
