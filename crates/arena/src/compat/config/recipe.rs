//! A repository's build config, with its blanks filled in for one build.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use komadai_core::tr;

use crate::Error;
use crate::artifact::Recipe;
use crate::compat::yaml::{Block, Document};

/// What each `{name}` stands for.
pub struct Blanks {
    /// The repository's path, in the settings and by git. Where a config spells it out, the checkout is meant.
    clone: [String; 2],
    values: BTreeMap<String, String>,
}

impl Blanks {
    pub fn new(clone: [&PathBuf; 2], options: &BTreeMap<String, String>) -> Self {
        let values = options.iter().map(|(name, value)| (format!("opts.{name}"), value.clone())).collect();
        Self { clone: clone.map(|path| path.components().as_path().display().to_string()), values }
    }

    pub fn set<'a>(&mut self, values: impl IntoIterator<Item = (&'a str, impl ToString)>) {
        self.values.extend(values.into_iter().map(|(name, value)| (name.to_owned(), value.to_string())));
    }

    /// As in Python, `{{` and `}}` are braces.
    pub fn fill(&self, block: &Block<'_>) -> Result<Option<String>, Error> {
        // A script may have several lines.
        let text = block.value().as_str().map_or_else(|| block.text(), |text| Ok(Some(text.to_owned())))?;
        let Some(text) = text else { return Ok(None) };
        let mut filled = String::new();
        let mut rest = &*text;
        while let Some(letter) = rest.chars().next() {
            let is_whole = |after: &&str| {
                !after.starts_with(|next: char| next.is_alphanumeric() || "-_.".contains(next))
            };
            let clone =
                self.clone.iter().find_map(|clone| rest.strip_prefix(clone.as_str()).filter(is_whole));
            let clone = clone.map(|after| ("repo.path", after));
            if rest.starts_with("{{") || rest.starts_with("}}") {
                filled.push(letter);
                rest = &rest[2..];
            } else if let Some((name, after)) = clone.or_else(|| rest.strip_prefix('{')?.split_once('}')) {
                filled += self
                    .values
                    .get(name)
                    .ok_or_else(|| block.error(tr!("artifact-no-blank", name = name)))?;
                rest = after;
            } else {
                filled.push(letter);
                rest = &rest[letter.len_utf8()..];
            }
        }
        Ok(Some(filled))
    }

    /// The path that `block` gives, from `base`, or else `base` itself. Only a path in `tree` holds the commit.
    fn inside(&self, block: &Block<'_>, base: &Path, tree: &Path) -> Result<PathBuf, Error> {
        let mut path = PathBuf::new();
        for step in base.join(self.fill(block)?.unwrap_or_default()).components() {
            if step == Component::ParentDir && path.starts_with(tree) {
                path.pop();
            } else {
                path.push(step)
            }
        }
        if path.starts_with(tree) { Ok(path) } else { Err(block.error(tr!("artifact-outside"))) }
    }
}

/// The best of YaneuraOu's `TARGET_CPU` values that this processor can run.
fn this_processor() -> &'static str {
    #[cfg(target_arch = "x86_64")]
    let known = [
        ("AVX512VNNI", is_x86_feature_detected!("avx512vnni")),
        ("AVX512", is_x86_feature_detected!("avx512bw")),
        ("AVX2", is_x86_feature_detected!("avx2")),
        ("SSE42", is_x86_feature_detected!("sse4.2")),
        ("SSE2", true),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let known = [("APPLEM1", cfg!(target_os = "macos"))];
    known.into_iter().find(|&(_, is_there)| is_there).map_or("OTHER", |(name, _)| name)
}

fn some<'a>(list: &Block<'a>) -> Result<Vec<Block<'a>>, Error> {
    let items = Some(list.items()).filter(|items| list.value().is_array() && !items.is_empty());
    items.ok_or_else(|| list.error(tr!("artifact-a-list")))
}

impl Recipe {
    pub fn outline(config: &Document) -> Result<Block<'_>, Error> {
        let keys = "defaults work_dir source_dir git commands artifacts environment log_path tune";
        let top = Block::top(config).keys(keys, "")?;
        top.get("git").keys("root checkout", "")?;
        Ok(top)
    }

    /// The options that the config at `top` uses, from its defaults and those that are `given`.
    pub fn options(top: &Block<'_>, given: &Block<'_>) -> Result<BTreeMap<String, String>, Error> {
        let text = top.value().to_string();
        let tune = top.get("tune");
        let is_used = |name: &str| text.contains(&format!("{{opts.{name}}}"));
        let mut options = BTreeMap::from_iter(top.get("defaults").text_map()?);
        for name in ["target_cpu", "tune_tag", "tune_file"] {
            options.entry(name.to_owned()).or_default();
        }
        for (name, block) in given.entries()? {
            if !is_used(name) && !options.contains_key(name) {
                return Err(block.error(tr!("artifact-unused-option")));
            }
            options.insert(name.to_owned(), block.text()?.unwrap_or_default());
        }
        // The source is not patched, and a build without the patch must not pass for one with it.
        if tune.meaning() != false && tune.get("enabled").flag()? != Some(false) {
            if !options["tune_file"].is_empty() {
                return Err(given.get("tune_file").unsupported());
            }
            if tune.get("file").text()?.is_some_and(|file| !["", "{opts.tune_file}"].contains(&&*file)) {
                return Err(tune.get("file").unsupported());
            }
        }
        for (name, usual) in [("target_cpu", this_processor()), ("tune_tag", "vanilla")] {
            if let Some(value) = options.get_mut(name).filter(|value| value.is_empty()) {
                *value = usual.into();
            }
        }
        options.retain(|name, _| is_used(name));
        Ok(options)
    }

    /// For a result that is kept in `folder`. The repository is at `prefix` in its clone.
    pub fn read(top: &Block<'_>, mut blanks: Blanks, folder: &Path, prefix: &str) -> Result<Self, Error> {
        let tree = folder.with_extension("tree");
        let repo: PathBuf = tree.join(prefix).components().collect();
        blanks.set([("repo.path", repo.display())]);
        let work = blanks.inside(&top.get("work_dir"), &repo, &tree)?;
        blanks.set([("work_dir", work.display())]);
        let source = blanks.inside(&top.get("source_dir"), &work, &tree)?;
        blanks.set([("source_dir", source.display())]);
        blanks.inside(&top.get("git").get("root"), &source, &tree)?;

        let words = |command: &Block<'_>| {
            some(command)?
                .iter()
                .map(|word| Ok(blanks.fill(word)?.unwrap_or_default()))
                .collect::<Result<Vec<_>, Error>>()
        };
        let product = |entry: Block<'_>| {
            let entry = entry.keys("path chmod", "")?;
            let path = entry.get("path");
            let mode = entry.get("chmod");
            let octal =
                |text: String| u32::from_str_radix(&text, 8).map_err(|_| mode.error(tr!("artifact-a-mode")));
            let path = blanks.fill(&path)?.ok_or_else(|| path.error(tr!("yaml-required")))?;
            Ok((work.join(path), mode.text()?.map(octal).transpose()?))
        };
        let mut environment = Vec::new();
        for (name, value) in top.get("environment").entries()? {
            environment.extend(blanks.fill(&value)?.map(|value| (name.to_owned(), value)));
        }
        let log = blanks.fill(&top.get("log_path"))?;
        Ok(Self {
            commands: some(&top.get("commands"))?.iter().map(words).collect::<Result<_, _>>()?,
            products: some(&top.get("artifacts"))?.into_iter().map(product).collect::<Result<_, Error>>()?,
            log: log.map_or_else(|| folder.with_extension("log"), |log| folder.with_file_name("").join(log)),
            environment,
            tree,
            work,
        })
    }
}
