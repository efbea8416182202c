//! From a download or a file to a network in use. Nothing changes until the last step.

use std::fs::{self, File};
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::naming::{check_name, names};
use super::proof::Proof;
use super::scratch::Scratch;
use super::{Catalogue, InstallError, Order, Published, Source, finding};
use crate::config::{Home, InstalledNetwork, NetworkList};
use crate::fetch::{self, Download, Progress, Unpacking};
use crate::files::FileError;
use crate::search::nnue::{Contents, Network};
use crate::tr;

const MOST_UNPACKED_BYTES: u64 = 4 << 30;
const MOST_UNPACKED_FILES: usize = 10_000;

/// In the scratch folder.
const DOWNLOAD: &str = "download";
const UNPACKED: &str = "unpacked";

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
    /// Nothing gave its `FV_SCALE`, and the usual one did not suit it.
    pub is_scale_estimated: bool,
}

type Watcher<'a> = &'a dyn Fn(Stage) -> ControlFlow<()>;

impl Installed {
    /// What to tell the user.
    pub fn news(&self) -> String {
        let news = tr!("networks-in-use", title = self.network.title);
        if !self.is_scale_estimated {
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
        return Ok(Installed { network: network.clone(), is_scale_estimated: false });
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
    let earlier =
        networks.installed.iter().find(|network| network.sha256 == sha256).map(|network| network.fv_scale);
    let known =
        order.fv_scale.or(contents.scale()).or(earlier).or(published.map(|published| published.fv_scale));
    let estimate = proof.unusual_scale().filter(|_| known.is_none());
    let fv_scale = known.or(estimate).unwrap_or(Network::USUAL_SCALE);

    goes_on()?;
    // They have been read, and the disk may be short of room.
    let _ = fs::remove_dir_all(scratch.path(UNPACKED));
    let _ = fs::remove_file(scratch.path(DOWNLOAD));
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
    Ok(Installed { network, is_scale_estimated: estimate.is_some() })
}

fn download(published: &Published, scratch: &Scratch, watcher: Watcher) -> Result<PathBuf, InstallError> {
    let path = scratch.path(DOWNLOAD);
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
    let folder = scratch.path(UNPACKED);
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
