//! From a download or a file to a network in use. Nothing changes until the last step.

use std::fs::{self, File};
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::proof::Proof;
use super::scratch::Scratch;
use super::{Catalogue, EngineNetwork, InstallError, Published, finding};
use crate::config::{ConfigError, Home, InstalledNetwork, NO_NETWORK, NetworkList};
use crate::fetch::{self, Download, Progress, Unpacking};
use crate::files::{self, FileError};
use crate::search::nnue::{Contents, Network};
use crate::tr;

const MOST_UNPACKED_BYTES: u64 = 4 << 30;
const MOST_UNPACKED_FILES: usize = 10_000;
const LONGEST_NAME: usize = 60;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    Published(Box<Published>),
    /// A network's file, its folder or its archive, which stays as it is.
    Path(PathBuf),
}

/// What to install.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Order {
    pub source: Source,
    /// It must be free, or be this network's already.
    pub name: Option<String>,
    /// What to call it in the place of its folder's name, with a number if that is taken.
    pub proposed_name: Option<String>,
    pub fv_scale: Option<i32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stage {
    #[default]
    Starting,
    Downloading(Progress),
    Unpacking(Progress),
    Checking,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Installed {
    pub network: InstalledNetwork,
    pub scale_source: ScaleSource,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScaleSource {
    Given,
    OwnFiles,
    Catalogue,
    Estimate,
    Usual,
}

type Watcher<'a> = &'a dyn Fn(Stage) -> ControlFlow<()>;

impl From<Source> for Order {
    fn from(source: Source) -> Self {
        Self { source, name: None, proposed_name: None, fv_scale: None }
    }
}

impl EngineNetwork {
    /// Installs it under its engine's name, with the scale that it has there.
    pub fn order(&self) -> Order {
        let source = Source::Path(self.path.clone());
        Order { source, name: None, proposed_name: Some(self.engine.clone()), fv_scale: self.fv_scale }
    }
}

impl Order {
    /// What to call it until it is installed.
    pub fn title(&self) -> String {
        match &self.source {
            Source::Published(network) => network.title.clone(),
            Source::Path(path) => path.file_name().unwrap_or(path.as_os_str()).display().to_string(),
        }
    }
}

impl Installed {
    /// What to tell the user.
    pub fn news(&self) -> String {
        let news = tr!("networks-in-use", title = self.network.title);
        if self.scale_source != ScaleSource::Estimate {
            return news;
        }
        format!("{news} {}", tr!("networks-scale-estimated", scale = self.network.fv_scale))
    }
}

impl Stage {
    pub fn text(&self) -> String {
        let megabytes = |bytes: u64| format!("{:.1}", bytes as f64 / 1e6);
        match *self {
            Self::Starting => tr!("networks-starting"),
            Self::Downloading(Progress { done, total: Some(total) }) => {
                tr!("networks-downloading-of", done = megabytes(done), total = megabytes(total))
            }
            Self::Downloading(Progress { done: 0, .. }) => tr!("networks-connecting"),
            Self::Downloading(Progress { done, .. }) => tr!("networks-downloading", done = megabytes(done)),
            Self::Unpacking(_) => tr!("networks-unpacking"),
            Self::Checking => tr!("networks-checking"),
        }
    }

    /// How much of the whole is done, roughly.
    pub fn share(&self) -> f32 {
        match self {
            Self::Starting => 0.0,
            Self::Downloading(progress) => 0.85 * progress.share().unwrap_or(0.0),
            Self::Unpacking(progress) => 0.85 + 0.1 * progress.share().unwrap_or(0.0),
            Self::Checking => 0.95,
        }
    }
}

/// Installs a network and puts it in use. `watcher` is told how far it has come, and may cancel it.
pub fn install(home: &Home, order: &Order, watcher: Watcher) -> Result<Installed, InstallError> {
    let catalogue: Catalogue = home.load()?;
    // Before the download, which would be in vain.
    let networks: NetworkList = home.load()?;
    if let Some(name) = &order.name {
        check_name(name)?;
    }
    if let Source::Published(published) = &order.source
        && let Some(network) = published.installed(&networks).filter(|network| is_whole(network))
    {
        home.update_networks(|list| list.put_in_use(&network.name))?;
        return Ok(Installed { network: network.clone(), scale_source: ScaleSource::Catalogue });
    }
    let scratch = Scratch::new(&home.networks())
        .map_err(|error| InstallError::Local(FileError::writing(&home.networks())(error).to_string()))?;
    let (path, published) = match &order.source {
        Source::Published(published) => (download(published, &scratch, watcher)?, Some(&**published)),
        Source::Path(path) => (path.canonicalize().map_err(FileError::reading(path))?, None),
    };
    let is_archive = fetch::is_archive(&path);
    let unpacked = if is_archive { unpack(&path, &scratch, watcher)? } else { path.clone() };
    let file = if is_archive || path.is_dir() { finding::in_folder(&unpacked)? } else { unpacked };

    let goes_on = || if watcher(Stage::Checking).is_break() { Err(InstallError::Cancelled) } else { Ok(()) };
    goes_on()?;
    let contents = Contents::read(&file)?;
    let sha256 = hash(&file)?;
    let published = match published.or_else(|| catalogue.with_hash(&sha256)) {
        None if is_archive => catalogue.with_hash(&hash(&path)?),
        known => known,
    };
    let proof = Proof::of(&Network::from(&contents));
    if !proof.holds() {
        let cause = tr!("networks-unproven", right = proof.right, positions = proof.positions);
        return Err(InstallError::Network(cause));
    }
    let scales = [
        (order.fv_scale, ScaleSource::Given),
        (contents.scale(), ScaleSource::OwnFiles),
        (published.map(|published| published.fv_scale), ScaleSource::Catalogue),
        (proof.unusual_scale(), ScaleSource::Estimate),
    ];
    let known = scales.into_iter().find_map(|(scale, source)| Some((scale?, source)));
    let (fv_scale, scale_source) = known.unwrap_or((Network::USUAL_SCALE, ScaleSource::Usual));

    goes_on()?;
    let decoded = scratch.path("decoded");
    let bytes = write_decoded(&contents, fv_scale, &decoded).map_err(FileError::writing(&decoded))?;
    let file_name = format!("{:.16}.knn", hash(&decoded)?);
    let mut network = InstalledNetwork {
        name: String::new(),
        title: String::new(),
        shape: contents.shape().to_string(),
        fv_scale,
        sha256,
        origin: Some(file).filter(|file| !file.starts_with(scratch.path("")) && file.to_str().is_some()),
        path: home.networks().join(&file_name),
        file: file_name,
        bytes,
    };
    let is_there = is_whole(&network);
    goes_on()?;
    let mut is_new = false;
    let stored = home.update_networks(|list| {
        (network.name, network.title) = names(order, &path, published, &network, list, &catalogue)?;
        if !is_there || !network.path.exists() {
            is_new = !network.path.exists();
            fs::rename(&decoded, &network.path).map_err(FileError::writing(&network.path))?;
        }
        list.put(network.clone());
        Ok(())
    });
    if stored.is_err() && is_new {
        // No list names it.
        let _ = fs::remove_file(&network.path);
    }
    stored?;
    Ok(Installed { network, scale_source })
}

fn download(published: &Published, scratch: &Scratch, watcher: Watcher) -> Result<PathBuf, InstallError> {
    let path = scratch.path("download");
    let mut file = File::create_new(&path).map_err(FileError::writing(&path))?;
    let most_bytes = (2 * u64::from(published.megabytes) + 1) * 1_000_000;
    Download::new(&published.address, most_bytes)
        .write_to(&mut file, &|progress| watcher(Stage::Downloading(progress)))
        .map_err(|error| InstallError::of_download(error, published.host()))?;
    if !hash(&path)?.eq_ignore_ascii_case(&published.sha256) {
        return Err(InstallError::Network(tr!("networks-wrong-hash", host = published.host())));
    }
    Ok(path)
}

/// Returns the folder that has its networks, and what belongs beside them.
fn unpack(archive: &Path, scratch: &Scratch, watcher: Watcher) -> Result<PathBuf, InstallError> {
    let folder = scratch.path("unpacked");
    let unpacking = Unpacking {
        wants: &finding::may_matter,
        most_bytes: MOST_UNPACKED_BYTES,
        most_files: MOST_UNPACKED_FILES,
    };
    unpacking.unpack(archive, &folder, &|progress| watcher(Stage::Unpacking(progress)))?;
    Ok(folder)
}

fn write_decoded(contents: &Contents, scale: i32, path: &Path) -> io::Result<u64> {
    let mut file = File::create_new(path)?;
    contents.write_decoded(scale, &mut file)?;
    file.sync_data()?;
    Ok(file.metadata()?.len())
}

fn hash(path: &Path) -> Result<String, FileError> {
    let mut file = File::open(path).map_err(FileError::reading(path))?;
    let mut hash = Sha256::new();
    let mut chunk = vec![0; 1 << 18];
    loop {
        match file.read(&mut chunk).map_err(FileError::reading(path))? {
            0 => return Ok(data_encoding::HEXLOWER.encode(&hash.finalize())),
            count => hash.update(&chunk[..count]),
        }
    }
}

/// Whether its file is there, with the bytes that it is named after.
fn is_whole(network: &InstalledNetwork) -> bool {
    hash(&network.path).is_ok_and(|hash| network.file.starts_with(&hash[..16]))
}

fn check_name(name: &str) -> Result<(), InstallError> {
    let is_sound = (1..=LONGEST_NAME).contains(&name.trim().chars().count())
        && !name.contains(char::is_control)
        && !name.trim().eq_ignore_ascii_case(NO_NETWORK);
    if is_sound { Ok(()) } else { Err(InstallError::Local(tr!("networks-bad-name", most = LONGEST_NAME))) }
}

/// The name and the title of `network`, which has come from `path`. It keeps those that it has in `list`.
fn names(
    order: &Order,
    path: &Path,
    published: Option<&Published>,
    network: &InstalledNetwork,
    list: &NetworkList,
    catalogue: &Catalogue,
) -> Result<(String, String), ConfigError> {
    let is_taken = |name: &str| {
        name.eq_ignore_ascii_case(NO_NETWORK)
            || list.get(name).is_ok_and(|other| other.sha256 != network.sha256)
            || catalogue.get(name).is_some_and(|other| Some(other) != published)
    };
    if let Some(name) = order.name.as_deref().map(str::trim) {
        if is_taken(name) {
            return Err(ConfigError::NameTaken { name: name.to_owned() });
        }
        return Ok((name.to_owned(), name.to_owned()));
    }
    if let Some(published) = published {
        return Ok((published.name.clone(), published.title.clone()));
    }
    if let Some(same) = list.installed.iter().find(|other| other.file == network.file) {
        return Ok((same.name.clone(), same.title.clone()));
    }
    let stem = order.proposed_name.clone().unwrap_or_else(|| telling_name(path));
    let stem: String = crate::text::one_line(&stem).trim().chars().take(LONGEST_NAME).collect();
    let numbered = |number| if number == 1 { stem.clone() } else { format!("{stem}-{number}") };
    let name = files::free_name(numbered, |name| is_taken(name));
    Ok((name.clone(), name))
}

/// The last part of `path` that is not the same for every network.
fn telling_name(path: &Path) -> String {
    let last = if path.is_dir() { path.file_name() } else { path.file_stem() };
    let folders = path.ancestors().skip(1).flat_map(Path::file_name);
    let mut names = last.into_iter().chain(folders).map(|name| name.to_string_lossy());
    let name = names.find(|name| !["nn", "eval", ""].contains(&&*name.trim().to_lowercase()));
    name.map_or_else(|| "network".to_owned(), Into::into)
}
