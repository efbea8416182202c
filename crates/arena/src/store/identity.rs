//! What makes a player the same player: all that can change its play.
//!
//! Every struct is taken apart in full here, so that a new field does not compile until it is recorded or excused.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::time::Duration;

use komadai_core::game::Limits;
use komadai_core::tr;
use komadai_runtime::config::{Council, Launch, Member, Program};
use komadai_runtime::play::Overtime;
use serde_json::{Value, json};

use crate::compat::files::{Input, recorded};
use crate::config::{Entrant, TimeControl};
use crate::hash::{Digests, differing, hash_of, listed};

/// The keys of an engine in a manifest that must stay as they are.
const SETTINGS: [&str; 12] = [
    "builtin",
    "builtin_source",
    "council",
    "own_book",
    "early_ponder",
    "book_choice",
    "effective_options",
    "engine_args",
    "environment",
    "dialect",
    "ssh",
    "time_control",
];

/// The maps whose keys are the user's. In any other, a key that the stored run lacks was not recorded.
const USERS_MAPS: [&str; 3] = ["effective_options", "environment", "switches"];

fn shown(path: &Path) -> String {
    path.display().to_string()
}

fn launch(launch: &Launch, digests: &Digests) -> Value {
    let Launch {
        name,
        program,
        builtin,
        // Its file is among the options and the inputs.
        network: _,
        // It only remembers what the program declares.
        identity: _,
        saved,
        given,
        // It is among the inputs.
        book: _,
        own_book,
        early_ponder,
        dialect,
        council,
    } = launch;
    // How long it may take to start changes no move, and its processors are a matter of the machine.
    let Program { path, args, folder: _, env, wait: _, ssh, cpus: _ } = program;
    let binary = (builtin.is_none() && council.is_none() && ssh.is_none()).then_some(&**path);
    // Values may be secret. So few digits tell a change, and cannot confirm a guess.
    let digest = |(name, value)| (name, hash_of(format!("{name}={value}"))[..5].to_owned());
    json!({
        "name": name,
        "builtin": builtin.map(|style| style.to_string()),
        "builtin_source": builtin.and(komadai_runtime::engine::builtin_source()),
        "council": council.as_ref().map(|council| self::council(council, digests)),
        "own_book": own_book,
        "early_ponder": early_ponder,
        "resolved_paths": {
            "engine_path": binary.map(shown),
            "working_directory": program.working_folder().map(shown),
        },
        "bytes_hash": { "engine_binary_sha256": binary.and_then(|path| digests.of_file(path)) },
        "effective_options": saved.iter().chain(given).collect::<BTreeMap<_, _>>(),
        "engine_args": args,
        "environment": env.iter().map(digest).collect::<BTreeMap<_, _>>(),
        "dialect": dialect,
        "ssh": ssh.as_ref().map(|ssh| json!([ssh.host, shown(path), program.folder.as_deref().map(shown)])),
    })
}

fn council(Council { name: _, rule, members }: &Council<Launch>, digests: &Digests) -> Value {
    let member = |Member { engine, weight }: &Member<Launch>| {
        let mut member = launch(engine, digests);
        member["weight"] = json!(weight);
        member["engine_binary_sha256"] = member["bytes_hash"]["engine_binary_sha256"].clone();
        member["working_directory"] = json!(own_folder(&member));
        // Its files may move, as an entrant's may.
        if let Some(member) = member.as_object_mut() {
            member.retain(|key, _| !["resolved_paths", "bytes_hash"].contains(&&**key));
        }
        member
    };
    json!({ "vote": rule.key(), "members": members.iter().map(member).collect::<Value>() })
}

fn time_control(control: &TimeControl) -> Value {
    // The last two make the overtime.
    let TimeControl { limits, margin, allows_timeout: _, longest_wait: _ } = *control;
    let Limits { time, increment, byoyomi, movetime, nodes, depth } = limits;
    let ms = |time: Duration| time.as_millis() as u64;
    json!({
        "time_ms": time.map(ms),
        "increment_ms": increment.map(ms),
        "byoyomi_ms": byoyomi.map(ms),
        "fixed_time_ms": movetime.map(ms),
        "node_limit": nodes,
        "depth_limit": depth,
        "expiry_margin_ms": ms(margin),
        "max_wait_ms": if let Overtime::DrawsAfter(wait) = control.overtime() { Some(ms(wait)) } else { None },
    })
}

/// The entry of `entrant` in a manifest.
pub fn describe(entrant: &Entrant, reads: &BTreeMap<String, Input>, digests: &Digests) -> Value {
    let Entrant {
        launch,
        engine_file,
        artifact,
        options,
        files,
        time_control,
        // It only makes the engine wait.
        loading: _,
        // Games may move between machines.
        instance: _,
        // They are in the environment.
        from_dotenv: _,
    } = entrant;
    let each = |value: &dyn Fn(&Path) -> Value| -> Value {
        files.iter().map(|(option, path)| (option, value(path))).collect()
    };
    let mut engine = self::launch(launch, digests);
    for (name, value) in options.all() {
        engine["effective_options"][name] = json!(value);
    }
    if let Some(network) = &launch.network {
        engine["network"] = json!(network.name);
    }
    if let Some(book) = &launch.book {
        engine["book_choice"] = json!(book.choice().id());
    }
    engine["artifact"] = json!(artifact.as_ref().map(|artifact| &artifact.name));
    engine["artifact_commit"] = json!(artifact.as_ref().map(|artifact| &artifact.commit));
    engine["build_options"] = artifact.as_ref().map_or(json!({}), |artifact| json!(artifact.options));
    engine["resolved_paths"]["engine_config"] = json!(engine_file.as_deref().map(shown));
    engine["resolved_paths"]["path_options"] = each(&|path| shown(path).into());
    engine["bytes_hash"]["engine_config_sha256"] =
        json!(engine_file.as_deref().and_then(|file| digests.of_file(file)));
    engine["bytes_hash"]["path_options"] = each(&|path| digests.of_path(path).into());
    engine["path_options"] = json!(files.keys().collect::<Vec<_>>());
    engine["time_control"] = self::time_control(time_control);
    engine["reads"] = json!(reads);
    engine
}

/// Its working folder, unless that is its program's: the two may move together.
fn own_folder(engine: &Value) -> Option<&Path> {
    let path = |key: &str| engine["resolved_paths"][key].as_str().map(Path::new);
    path("working_directory").filter(|&folder| Some(folder) != path("engine_path").and_then(Path::parent))
}

/// Adds to `changes` the dotted keys at or below `key` whose values differ.
fn compare(key: &str, old: &Value, new: &Value, changes: &mut Vec<String>) {
    match (old, new) {
        (Value::Object(was), Value::Object(is)) => {
            let is_users = USERS_MAPS.iter().any(|name| key.ends_with(name));
            let names: BTreeSet<_> = was.keys().chain(is.keys().filter(|_| is_users)).collect();
            for name in names {
                compare(&format!("{key}.{name}"), &old[name], &new[name], changes);
            }
        }
        (Value::Array(was), Value::Array(is))
            if was.len() == is.len() && was.iter().all(Value::is_object) =>
        {
            for (index, (old, new)) in was.iter().zip(is).enumerate() {
                compare(&format!("{key}[{index}]"), old, new, changes);
            }
        }
        _ if old != new => changes.push(key.replace("effective_options", "options")),
        _ => {}
    }
}

/// Says so if the branch or tag that the stored engine was built from now stands for another commit.
pub fn moved_artifact(old: &Value, new: &Value) -> Option<String> {
    let artifact = old["artifact"].as_str().filter(|&name| new["artifact"] == name)?;
    let [was, is] = [old, new].map(|engine| engine["artifact_commit"].as_str());
    let (was, is) = was.zip(is).filter(|(was, is)| was != is)?;
    let (repo, _) = artifact.split_once('/')?;
    Some(tr!(
        "artifact-moved",
        artifact = artifact,
        was = format!("{was:.10}"),
        is = format!("{is:.10}"),
        pinned = format!("{repo}/{was:.10}"),
        name = new["name"].as_str()?
    ))
}

/// The settings in which the engine `new` differs from the stored one.
pub fn changed_settings(old: &Value, new: &Value) -> Vec<String> {
    let mut changes = Vec::new();
    for key in SETTINGS {
        if let Some(was) = old.get(key) {
            compare(key, was, &new[key], &mut changes);
        }
    }
    if own_folder(old) != own_folder(new) {
        changes.push("working_directory".to_owned());
    }
    changes
}

/// The files in which the engine `new` differs from the stored one.
pub fn changed_files(old: &Value, new: &Value, digests: &Digests) -> Vec<String> {
    let was = recorded(old);
    let is = recorded(new);
    let mut changes = Vec::new();
    for (label, stored) in &was {
        // An engine that did not start has not named its files.
        let present = is.get(label).cloned().unwrap_or_else(|| Input {
            files: digests.listing(Path::new(&stored.path)),
            path: stored.path.clone(),
        });
        let names = differing(&stored.files, &present.files);
        changes.extend(names.map(|name| shown(&listed(Path::new(&present.path), name))));
    }
    // ShogiArena's hashes are all that some runs have. They also tell of a file that the config has come to name.
    let hashes = (&old["bytes_hash"], &new["bytes_hash"]);
    let paths = &new["resolved_paths"];
    if was.is_empty() && hashes.0["engine_binary_sha256"] != hashes.1["engine_binary_sha256"] {
        changes.push(paths["engine_path"].as_str().unwrap_or("engine_path").to_owned());
    }
    let [before, after] = [hashes.0, hashes.1].map(|hashes| &hashes["path_options"]);
    let labels: BTreeSet<_> =
        [before, after].into_iter().filter_map(Value::as_object).flat_map(|map| map.keys()).collect();
    for label in labels {
        let is_in_both = before.get(label).is_some() && after.get(label).is_some();
        if before[label] != after[label] && (was.is_empty() || !is_in_both) {
            changes.push(paths["path_options"][label].as_str().unwrap_or(label).to_owned());
        }
    }
    changes
}
