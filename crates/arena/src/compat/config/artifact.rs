//! An entry's `artifact`, looked up in `settings.yaml`.

use std::path::{Path, PathBuf};

use komadai_core::tr;
use komadai_runtime::config::Home;
use serde_json::{Value, json};

use super::recipe::Blanks;
use crate::Error;
use crate::artifact::{Artifact, Recipe, branch_or_tag, rev_parse};
use crate::compat::yaml::{Block, Document, Paths};
use crate::hash::hash_of;

const SETTINGS: &str = "settings.yaml";

/// Komadai's own or, failing that, ShogiArena's.
fn settings_file(home: &Home) -> PathBuf {
    let own = home.settings.join(SETTINGS);
    let theirs =
        directories::BaseDirs::new().map(|folders| folders.config_dir().join("shogiarena").join(SETTINGS));
    let may_look = !own.exists() && std::env::var_os("KOMADAI_HOME").is_none();
    theirs.filter(|theirs| may_look && theirs.is_file()).unwrap_or(own)
}

/// Whether `name` is safe as a folder's name and among a build's commands, and means nothing special to git.
fn is_plain(name: &str) -> bool {
    name.chars().all(|letter| letter.is_alphanumeric() || "-_.+".contains(letter))
        && !name.trim_matches('.').is_empty()
}

impl Artifact {
    /// The one that `entry` names, with its `build_options`. Nothing is built yet.
    pub fn read(entry: &Block<'_>, home: &Home, paths: &Paths) -> Result<Self, Error> {
        let source = entry.get("artifact");
        let name = source.text()?.unwrap_or_default();
        let is_sound = |&(repo, revision): &(&str, &str)| {
            is_plain(repo) && revision.split('/').all(is_plain) && !revision.starts_with('-')
        };
        let (repo, commit) =
            name.split_once('/').filter(is_sound).ok_or_else(|| source.error(tr!("artifact-form")))?;

        let file = settings_file(home);
        let settings = if file.is_file() { Document::load(&file)? } else { Document::new(Value::Null) };
        let known = Block::top(&settings).get("repos").get(repo);
        let overlay = Block::top(&settings).get("overlays").get(repo);
        if !known.is_given() {
            return Err(source.error(tr!("artifact-no-repo", repo = repo, path = file.display())));
        }
        let known = known.keys("path url build_config", "")?;
        let place = known.get("path");
        let path = paths.read(&place)?.ok_or_else(|| place.error(tr!("yaml-required")))?;
        if !path.is_dir() {
            return Err(place.error(tr!("start-no-folder", path = path.display())));
        }
        let [clone, prefix] = ["--show-toplevel", "--show-prefix"].map(|flag| rev_parse(&path, &[flag]));
        let [clone, prefix] = [clone.map_err(|cause| place.error(cause))?, prefix.unwrap_or_default()];

        let config = Document::load(&paths.file(&known.get("build_config"))?)?;
        let top = Recipe::outline(&config)?;
        let options = Recipe::options(&top, &entry.get("build_options"))?;
        let engines = paths.output.join("engines");
        let url = known.get("url").text()?.unwrap_or_default();
        let mut blanks = Blanks::new([&path, &Path::new(&clone).join(&prefix)], &options);
        blanks.set([
            ("repo.name", repo),
            ("repo.url", url.as_str()),
            ("opts.commit", commit),
            ("opts.engine", repo),
        ]);
        let root = engines.join(repo);
        let places = [("paths.engine_root", &root), ("engine_root", &root), ("paths.engine_dir", &engines)];
        blanks.set(
            places
                .into_iter()
                .chain([("paths.output_dir", &paths.output)])
                .map(|(name, path)| (name, path.display())),
        );

        let revision = blanks.fill(&top.get("git").get("checkout"))?.unwrap_or(commit.to_owned());
        let commit = rev_parse(&path, &["--verify", "--end-of-options", &format!("{revision}^{{commit}}")])
            .map_err(|_| {
            source.error(tr!("artifact-no-commit", commit = revision, path = path.display()))
        })?;
        // The checkout has none of the clone's branches.
        if branch_or_tag(&name).is_some() {
            blanks.set([("opts.commit", &commit)]);
        }
        let id = hash_of(
            json!([commit, prefix, config.root, options, std::env::consts::OS, std::env::consts::ARCH])
                .to_string(),
        );
        let folder = root.join(&id[..16]);
        let recipe = Recipe::read(&top, blanks, &folder, &prefix)?;
        let overlay = overlay.is_given().then(|| Document::load(&paths.file(&overlay)?)).transpose()?;
        let overlay = overlay.map(|overlay| Block::top(&overlay).get("options").text_map()).transpose()?;
        Ok(Self {
            name,
            commit,
            options,
            overlay: overlay.unwrap_or_default(),
            clone: clone.into(),
            folder,
            recipe,
        })
    }
}
