//! Variables and placeholders in paths, and the folders that relative paths start from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use komadai_core::files::read_text;
use komadai_core::tr;
use serde_json::Value;

use super::block::Block;
use super::dotenv::{self, is_name};
use crate::Error;

pub struct Paths {
    pub output: PathBuf,
    /// What `.env` in the current folder sets, and the environment does not.
    pub dotenv: BTreeMap<String, String>,
}

/// `path` in the first of `folders` that has it, or else in the first.
pub fn locate(path: &Path, folders: &[&Path]) -> PathBuf {
    let found = folders.iter().map(|folder| folder.join(path)).find(|path| path.exists());
    let path = found.unwrap_or_else(|| folders[0].join(path));
    std::path::absolute(&path).unwrap_or(path)
}

impl Paths {
    pub fn new(output: PathBuf) -> Result<Self, Error> {
        let file = Path::new(".env");
        let text = if file.is_file() { read_text(file)? } else { String::new() };
        let set = dotenv::parse(&text).into_iter();
        Ok(Self { output, dotenv: set.filter(|(name, _)| std::env::var_os(name).is_none()).collect() })
    }

    fn variable(&self, name: &str) -> Result<String, String> {
        let value = std::env::var(name).ok().or_else(|| self.dotenv.get(name).cloned());
        value.ok_or_else(|| tr!("path-no-variable", name = name))
    }

    /// What the start of `text` stands for, and what follows it.
    fn first<'a>(&self, text: &'a str) -> Result<Option<(String, &'a str)>, String> {
        if let Some((name, rest)) = text.strip_prefix('{').and_then(|rest| rest.split_once('}')) {
            let folder = match name {
                "output_dir" => self.output.clone(),
                "engine_dir" => self.output.join("engines"),
                _ => return Err(tr!("path-no-placeholder", name = name)),
            };
            return Ok(Some((folder.display().to_string(), rest)));
        }
        let windows = text.strip_prefix('%').and_then(|rest| rest.split_once('%'));
        let named = dotenv::reference(text)
            .or(windows)
            .filter(|(name, _)| !name.is_empty() && name.chars().all(is_name));
        named.map(|(name, rest)| Ok((self.variable(name)?, rest))).transpose()
    }

    /// `text` with `~`, `$VAR`, `${VAR}`, `%VAR%`, `{output_dir}` and `{engine_dir}` filled in.
    pub fn expand(&self, text: &str) -> Result<String, String> {
        let home = text.strip_prefix('~').filter(|rest| rest.is_empty() || rest.starts_with(['/', '\\']));
        let (mut expanded, mut rest) = match home.zip(std::env::home_dir()) {
            Some((rest, home)) => (home.display().to_string(), rest),
            None => (String::new(), text),
        };
        while let Some(letter) = rest.chars().next() {
            let (piece, after) = self.first(rest)?.unwrap_or((letter.into(), &rest[letter.len_utf8()..]));
            expanded += &piece;
            rest = after;
        }
        Ok(expanded)
    }

    /// The path that `block` gives, from the first of `folders` that has it.
    pub fn read_from(&self, block: &Block<'_>, folders: &[&Path]) -> Result<Option<PathBuf>, Error> {
        let Some(text) = block.text()? else { return Ok(None) };
        // A real name may hold a `$` or a brace.
        let literal = locate(Path::new(&text), folders);
        if literal.exists() {
            return Ok(Some(literal));
        }
        Ok(Some(locate(Path::new(&self.expand(&text).map_err(|cause| block.error(cause))?), folders)))
    }

    /// The path that `block` gives, from its file's folder or else the current one.
    pub fn read(&self, block: &Block<'_>) -> Result<Option<PathBuf>, Error> {
        self.read_from(block, &[block.document.folder().unwrap_or(Path::new("")), Path::new("")])
    }

    /// The same, for a file that must exist.
    pub fn file(&self, block: &Block<'_>) -> Result<PathBuf, Error> {
        let path = self.read(block)?.ok_or_else(|| block.error(tr!("yaml-required")))?;
        block.fill(path.display().to_string());
        if path.is_file() { Ok(path) } else { Err(block.error(tr!("path-no-file", path = path.display()))) }
    }

    /// Fills in OmegaConf's `${oc.env:NAME}`, `${oc.env:NAME,default}` and `${other.key}` in an engine file.
    pub fn interpolate(&self, block: &Block<'_>) -> Result<Value, Error> {
        match block.value() {
            Value::String(text) => self
                .interpolate_text(text, &block.document.root, 0)
                .map(Value::from)
                .map_err(|cause| block.error(cause)),
            Value::Array(_) => block.items().iter().map(|item| self.interpolate(item)).collect(),
            Value::Object(_) => {
                block.entries()?.iter().map(|(name, entry)| Ok((*name, self.interpolate(entry)?))).collect()
            }
            other => Ok(other.clone()),
        }
    }

    fn interpolate_text(&self, mut text: &str, root: &Value, depth: u32) -> Result<String, String> {
        const DEEPEST: u32 = 4;
        const LONGEST: usize = 1 << 14;
        let mut filled = String::new();
        while let Some((before, (name, after))) =
            text.split_once("${").and_then(|(before, rest)| Some((before, rest.split_once('}')?)))
        {
            if depth > DEEPEST || filled.len() > LONGEST {
                return Err(tr!("path-circular", name = name));
            }
            let key = root.pointer(&format!("/{}", name.replace('.', "/")));
            let value = match (name.strip_prefix("oc.env:").map(|name| (name, name.split_once(','))), key) {
                (Some((_, Some((name, usual)))), _) => {
                    self.variable(name).unwrap_or_else(|_| usual.trim().to_owned())
                }
                (Some((name, None)), _) => self.variable(name)?,
                (None, Some(Value::String(other))) => self.interpolate_text(other, root, depth + 1)?,
                (None, Some(other)) => other.to_string(),
                (None, None) => self.variable(name)?,
            };
            filled.extend([before, &value]);
            text = after;
        }
        Ok(filled + text)
    }
}
