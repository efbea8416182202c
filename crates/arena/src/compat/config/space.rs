//! The space file: which options are tuned, between which bounds, and in steps of what size.

use std::collections::HashSet;

use komadai_core::tr;
use serde_json::{Value, json};

use crate::Error;
use crate::compat::yaml::{Block, Document, Paths};
use crate::config::{Encoding, Parameter, TunablesQuery};

const MOST_PARAMETERS: usize = 2_000;

/// The number in `block`, which must be there and be as `rule` says.
pub fn number(block: &Block<'_>, rule: &str, holds: impl Fn(f64) -> bool) -> Result<f64, Error> {
    let number = block.real()?.ok_or_else(|| block.error(tr!("yaml-required")))?;
    if holds(number) { Ok(number) } else { Err(block.error(tr!("spsa-out-of-range", rule = rule))) }
}

fn required(block: &Block<'_>) -> Result<String, Error> {
    block.text()?.filter(|text| !text.trim().is_empty()).ok_or_else(|| block.error(tr!("yaml-required")))
}

impl Parameter {
    fn read(block: &Block<'_>) -> Result<Self, Error> {
        let keys =
            "id target value_type initial bounds schedule rounding significant_digits label description";
        let block = block.clone().keys(keys, "")?;
        let target = block.get("target").keys("option value_encoding scale", "")?;
        let bounds = block.get("bounds").keys("min max", "")?;
        let schedule = block.get("schedule").keys("c_end r_end", "")?;
        let rounding = block.get("rounding").keys("mode", "")?;

        let id = required(&block.get("id"))?;
        required(&block.get("value_type"))?;
        let is_whole = block.get("value_type").word("int float")? == "int";
        let bound = |name, rule: String, holds: &dyn Fn(f64) -> bool| {
            let rule = if is_whole { format!("{rule} (int)") } else { rule };
            number(&bounds.get(name), &rule, |bound| holds(bound) && (!is_whole || bound.fract() == 0.0))
        };
        let min = bound("min", "-1e15 < min".into(), &|min| min > -1e15)?;
        let max = bound("max", format!("{min} < max < 1e15"), &|max| min < max && max < 1e15)?;
        let digits = block.get("significant_digits").whole(1..=17)?.unwrap_or(9);
        let encodings =
            if is_whole { "integer decimal scaled_integer" } else { "decimal integer scaled_integer" };
        let rule = format!("{min} <= initial <= {max}");
        Ok(Self {
            label: block.get("label").text()?.unwrap_or_else(|| id.clone()),
            option: required(&target.get("option"))?,
            initial: number(&block.get("initial"), &rule, |initial| (min..=max).contains(&initial))?,
            c_end: number(&schedule.get("c_end"), "0 < c_end < 1e15", |c| (1e-100..1e15).contains(&c))?,
            r_end: number(&schedule.get("r_end"), "0 <= r_end < 1e15", |r| (0.0..1e15).contains(&r))?,
            rounds_randomly: (rounding.get("mode")).choice(&[
                ("none", None),
                ("nearest", Some(false)),
                ("stochastic", Some(true)),
            ])?,
            encoding: match target.get("value_encoding").word(encodings)? {
                "integer" => Encoding::Integer(1.0),
                "decimal" => Encoding::Decimal(digits),
                _ => Encoding::Integer(number(&target.get("scale"), "0 < scale", |scale| scale > 0.0)?),
            },
            id,
            min,
            max,
            is_whole,
        })
    }

    fn read_all(list: &Block<'_>) -> Result<Vec<Self>, Error> {
        let items = list.items();
        let mut taken = HashSet::new();
        if !(1..=MOST_PARAMETERS).contains(&items.len()) {
            return Err(list.error(tr!("spsa-parameter-count", most = MOST_PARAMETERS)));
        }
        let read = |item: &Block<'_>| {
            let parameter = Self::read(item)?;
            let names = [(false, &parameter.id), (true, &parameter.option)];
            let twice = names.into_iter().find(|&(kind, name)| !taken.insert((kind, name.to_lowercase())));
            match twice {
                Some((_, name)) => Err(item.error(tr!("spsa-twice", name = name))),
                None => Ok(parameter),
            }
        };
        items.iter().map(read).collect()
    }
}

/// The space that `block` names or holds. The resolved config gets a copy, so the run no longer needs the file.
pub fn read_parameters(
    block: &Block<'_>,
    paths: &Paths,
) -> Result<(Vec<Parameter>, Option<TunablesQuery>), Error> {
    if block.value().is_object() {
        return read_space(block);
    }
    let mut document = block.document.include(&paths.file(block)?)?;
    document.root = paths.interpolate(&Block::top(&document))?;
    block.fill(document.root.clone());
    read_space(&Block::top(&document))
}

fn read_space(top: &Block<'_>) -> Result<(Vec<Parameter>, Option<TunablesQuery>), Error> {
    let top = top.clone().keys("schema_version target parameters select overrides", "")?;
    top.get("schema_version").word("shogiarena.spsa.space.v1")?;
    let target =
        top.get("target").keys("protocol engine_family tunable_manifest required_options_policy", "")?;
    // ShogiArena has no other. Whether an option fits is for the engine's `option_validation` to say.
    target.get("required_options_policy").word("strict")?;
    target.get("protocol").word("usi_options")?;
    let manifest = target.get("tunable_manifest").keys("required command", "")?;
    let list = top.get("parameters");
    let select = top.get("select").texts()?;
    let overrides = top.get("overrides");
    for (id, changes) in overrides.entries()? {
        if !select.iter().any(|selected| selected == id) {
            return Err(changes.error(tr!("spsa-not-selected")));
        }
        changes.keys("initial bounds schedule", "")?;
    }
    if !select.is_empty() && !list.items().is_empty() {
        return Err(top.get("select").error(tr!("spsa-select-or-parameters")));
    }
    let parameters = if select.is_empty() { Parameter::read_all(&list)? } else { Vec::new() };
    let is_wanted = manifest.get("required").flag()? == Some(true) || !select.is_empty();
    let command = manifest.get("command").text()?.unwrap_or("usi_tunables".into());
    Ok((parameters, is_wanted.then(|| TunablesQuery { command, select, overrides: overrides.meaning() })))
}

impl TunablesQuery {
    /// The selected parameters, from what the engine has `said` to the command.
    pub fn select(&self, said: &str) -> Result<Vec<Parameter>, Error> {
        let json =
            said.lines().find_map(|line| Some(line.split_once("info string shogiarena_tunables_json ")?.1));
        let json = json.ok_or_else(|| Error(tr!("spsa-no-tunables", command = self.command)))?;
        let manifest: Value = serde_json::from_str(json).map_err(|cause| Error::at(&self.command, cause))?;
        let entry = |id: &String| {
            let tunable =
                manifest["tunables"].as_array().into_iter().flatten().find(|found| found["id"] == **id);
            let tunable = tunable.ok_or_else(|| Error(tr!("spsa-no-tunable", id = id)))?;
            let either = |changed: &str, own: &str| {
                json!(self.overrides[id].pointer(changed).or(tunable.pointer(own)))
            };
            Ok(json!({
                "id": id,
                "target": { "option": tunable["option"], "value_encoding": tunable["encoding"], "scale": tunable["scale"] },
                "value_type": tunable["value_type"],
                "significant_digits": tunable["significant_digits"],
                "initial": either("/initial", "/default"),
                "bounds": { "min": either("/bounds/min", "/min"), "max": either("/bounds/max", "/max") },
                "schedule": {
                    "c_end": either("/schedule/c_end", "/schedule/c_end"),
                    "r_end": either("/schedule/r_end", "/schedule/r_end"),
                },
            }))
        };
        let entries = self.select.iter().map(entry).collect::<Result<Vec<_>, Error>>()?;
        if entries.is_empty() {
            return Ok(Vec::new());
        }
        Parameter::read_all(&Block::top(&Document::new(json!({ "select": entries }))).get("select"))
    }
}
