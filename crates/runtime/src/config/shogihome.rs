//! ShogiHome's list of engines, and the options that it copies to the clipboard.

use std::io::Read;
use std::path::{Path, PathBuf};

use komadai_core::files::{LARGEST_TEXT_MB, read_text};
use komadai_core::tr;
use komadai_core::usi::{Identity, OptionKind, OptionSpec, OptionValues};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::{ConfigError, EngineEntry, Program};

/// How Base64 of gzip begins.
pub(super) const CLIPBOARD_MARK: &str = "H4sI";

/// The engines in another program's list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Import {
    pub engines: Vec<EngineEntry>,
    /// What was left out or may not work, in the user's language.
    pub notes: Vec<String>,
}

#[derive(Deserialize)]
struct List {
    engines: Map<String, Value>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Listed {
    name: String,
    default_name: String,
    author: String,
    path: String,
    options: Map<String, Value>,
    enable_early_ponder: bool,
    extra_book: Value,
}

impl Import {
    /// ShogiHome's list on this computer, if it has one. The folder has the program's old name.
    pub fn shogihome_list() -> Option<PathBuf> {
        let list = directories::BaseDirs::new()?.config_dir().join("electron-shogi").join("usi_engine.json");
        list.is_file().then_some(list)
    }

    /// Reads a `usi_engine.json`.
    pub fn read(path: &Path) -> Result<Self, ConfigError> {
        let list: List = serde_json::from_str(&read_text(path)?).map_err(|error| {
            ConfigError::NotAnEngineList { path: path.to_owned(), cause: error.to_string() }
        })?;
        let mut import = Self::default();
        for (uri, listed) in list.engines {
            match serde_json::from_value(listed) {
                Ok(listed) => import.take(listed, path.parent().unwrap_or(path)),
                Err(error) => import.notes.push(tr!("import-unreadable", name = uri, cause = error)),
            }
        }
        Ok(import)
    }

    /// The portable ShogiHome keeps its list beside itself, in `folder`, and paths may start from there.
    fn take(&mut self, listed: Listed, folder: &Path) {
        let name = if listed.name.trim().is_empty() { &listed.default_name } else { &listed.name }.clone();
        if listed.path.is_empty() || listed.path.to_lowercase().ends_with(".json") {
            self.notes.push(tr!("import-no-program", name = name));
            return;
        }
        // A path from another system is kept as it is, so that the user knows it again.
        let program = if listed.path.contains(":\\") {
            Program { path: listed.path.into(), ..Program::default() }
        } else {
            Program::new(folder.join(listed.path.replace('\\', std::path::MAIN_SEPARATOR_STR)))
        };
        if !program.path.is_file() {
            self.notes.push(tr!("import-missing", name = name, path = program.path.display()));
        }
        if listed.enable_early_ponder {
            self.notes.push(tr!("import-early-ponder", name = name));
        }
        if listed.extra_book["enabled"] == true {
            self.notes.push(tr!("import-book", name = name));
        }
        let (options, values) = read_options(&listed.options);
        let identity =
            Identity { name: listed.default_name, author: listed.author, options, ..Identity::default() }
                .completed();
        let misfits = identity.misfits(&values);
        self.notes.extend(misfits.iter().map(|misfit| format!("{name}: {misfit}")));
        let mut entry = EngineEntry::new(program.with_usual_arguments(), identity);
        entry.profiles[0].values = values;
        self.engines.push(if name.trim().is_empty() { entry } else { EngineEntry { name, ..entry } });
    }
}

/// Numbers went through a double, so the largest one no longer fits 64 bits; the cast saturates.
fn number(value: &Value) -> Option<i64> {
    value.as_i64().or(value.as_f64().map(|number| number as i64)).or_else(|| value.as_str()?.parse().ok())
}

fn text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) if text == "<empty>" => Some(String::new()),
        Value::String(text) => Some(text.clone()),
        Value::Bool(check) => Some(check.to_string()),
        _ => number(value).map(|number| number.to_string()),
    }
}

fn read_kind(option: &Value) -> Option<OptionKind> {
    let default = text(&option["default"]).unwrap_or_default();
    Some(match option["type"].as_str()? {
        "check" => OptionKind::Check { default: default == "true" },
        "spin" => OptionKind::Spin {
            default: number(&option["default"]).unwrap_or_default(),
            min: number(&option["min"]).unwrap_or(i64::MIN),
            max: number(&option["max"]).unwrap_or(i64::MAX),
        },
        "combo" => {
            let choices = option["vars"].as_array().into_iter().flatten().filter_map(text);
            OptionKind::Combo { default, choices: choices.collect() }
        }
        "button" => OptionKind::Button,
        kind => OptionKind::text(kind == "filename", &default),
    })
}

/// The declarations in their order, and the values that were changed.
fn read_options(listed: &Map<String, Value>) -> (Vec<OptionSpec>, OptionValues) {
    let mut listed: Vec<_> = listed.iter().collect();
    listed.sort_by_key(|(_, option)| number(&option["order"]));
    let mut options = Vec::new();
    let mut values = OptionValues::new();
    for (name, option) in listed {
        let Some(kind) = read_kind(option) else { continue };
        let declared = OptionSpec { name: name.clone(), kind };
        // ShogiHome makes up the defaults of `USI_` options that an engine does not declare.
        let changed = |value: &String| {
            name.starts_with("USI_") || declared.default_value().is_some_and(|default| default != *value)
        };
        values.extend(text(&option["value"]).filter(changed).map(|value| (name.clone(), value)));
        options.push(declared);
    }
    (options, values)
}

pub(super) fn clipboard_values(copied: &str) -> Result<OptionValues, String> {
    let packed = data_encoding::BASE64
        .decode(copied.split_whitespace().collect::<String>().as_bytes())
        .map_err(|error| error.to_string())?;
    let json = flate2::read::GzDecoder::new(&packed[..]).take(LARGEST_TEXT_MB << 20);
    let copied: Value =
        serde_json::from_reader(std::io::BufReader::new(json)).map_err(|error| error.to_string())?;
    match copied["options"].as_object() {
        Some(options) if copied["schema"] == "es://usi-engine-options-clipboard-data" => {
            Ok(read_options(options).1)
        }
        _ => Err(tr!("import-no-options")),
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use serde_json::json;

    use super::*;
    use crate::config::{EngineList, Profile};

    const OPTIONS: &str = r#"{
        "Mood": { "type": "combo", "order": 103, "default": "calm", "vars": ["calm"], "value": "odd" },
        "Limit": { "type": "spin", "order": 101, "default": 0, "max": 9223372036854776000, "value": 9223372036854776000 },
        "Threads": { "type": "spin", "order": 100, "default": 1, "min": 1, "max": 8, "value": 1 },
        "Log": { "type": "filename", "order": 102, "default": "<empty>", "value": "" },
        "USI_Ponder": { "type": "check", "order": 2, "default": "true" } }"#;

    fn changed() -> OptionValues {
        [("Limit".into(), i64::MAX.to_string()), ("Mood".into(), "odd".into())].into()
    }

    #[test]
    fn a_list_is_imported_once_with_its_values_and_notes() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("usi_engine.json");
        let options: Value = serde_json::from_str(OPTIONS).unwrap();
        let list = json!({ "engines": {
            "a": { "name": "水匠: 検討", "path": "engine.exe", "options": options, "enableEarlyPonder": true },
            "b": { "name": "Web", "path": "wasm/engine.json" },
            "c": { "name": 7 } } });
        std::fs::write(&path, list.to_string()).unwrap();
        std::fs::write(folder.path().join("engine.exe"), "").unwrap();

        let mut list = EngineList::default();
        let notes = list.merge(Import::read(&path).unwrap());
        list.merge(Import::read(&path).unwrap());

        let [entry] = &list.engines[..] else { panic!("{list:?}") };
        assert_eq!((&*entry.name, &entry.program.path), ("水匠- 検討", &folder.path().join("engine.exe")));
        assert_eq!(entry.profiles[0].values, changed());
        let names: Vec<_> = entry.identity.options.iter().map(|option| &option.name).collect();
        assert_eq!(names, ["USI_Hash", "USI_Ponder", "Threads", "Limit", "Log", "Mood"]);
        assert_eq!(notes.len(), 4, "{notes:?}");
    }

    #[test]
    fn options_from_the_clipboard_become_a_profile() {
        let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        write!(packed, r#"{{"schema": "es://usi-engine-options-clipboard-data", "options": {OPTIONS}}}"#)
            .unwrap();
        let copied = data_encoding::BASE64.encode(&packed.finish().unwrap());
        assert_eq!(Profile::from_text(&format!(" {copied}\r\n")).unwrap().values, changed());
        assert!(Profile::from_text(&copied[..40]).is_err());
    }
}
