//! An engine that is a shell script, so that a test can rebuild it and give it files of its own. It resigns at once.

use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// Its entry, with its script at `NAME/engine`.
pub fn entry(name: &str) -> Value {
    json!({ "name": name, "engine_path": format!("./{name}/engine") })
}

/// Puts a new script in place. Each of `habits` is a command, and what the shell runs before the usual answer to it.
pub fn build(sandbox: &Sandbox, name: &str, habits: &[(&str, &str)]) {
    let habits: String = habits.iter().map(|(command, habit)| format!("{command}) {habit};;\n")).collect();
    let script = format!(
        "#!/bin/sh
        while read -r command rest; do
            case $command in {habits} esac
            case $command in
                usi) echo 'option name EvalDir type string default eval'
                     echo 'option name Weights type filename default tables.dat'
                     echo 'option name LogFile type filename default engine.log'
                     echo usiok;;
                isready) echo ready >> engine.log; echo readyok;;
                go) echo bestmove resign;;
                quit) exit;;
            esac
        done"
    );
    sandbox.write("linking", script);
    std::fs::set_permissions(sandbox.path("linking"), PermissionsExt::from_mode(0o755)).unwrap();
    std::fs::create_dir_all(sandbox.path(name)).unwrap();
    std::fs::rename(sandbox.path("linking"), sandbox.path(&format!("{name}/engine"))).unwrap();
}
