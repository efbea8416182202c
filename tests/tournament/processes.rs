//! The keys that say how an engine's process is run: its processors, its turn to load, and early pondering.

use serde_json::json;

use crate::sandbox::{RUN, Sandbox, config, engine, pair};
use crate::scripted;

crate::trials![
    an_engine_is_kept_to_its_processors,
    engines_with_one_lock_load_in_turn_until_their_product_is_there,
    an_engine_that_ponders_early_gets_its_clocks_with_the_hit,
    shogiarenas_other_names_and_idle_keys_are_taken,
];

const CHECK: &str = "run tournament config.yaml --validate-only";

fn an_engine_is_kept_to_its_processors() {
    if !cfg!(target_os = "linux") {
        return;
    }
    let allowed = |status: String| {
        status.lines().find_map(|line| line.strip_prefix("Cpus_allowed_list:")).unwrap().trim().to_owned()
    };
    let all = allowed(std::fs::read_to_string("/proc/self/status").unwrap());
    let last = all.rsplit(['-', ',']).next().unwrap();
    let mut config = config(&["kept", "free", "lost"].map(scripted::entry), 1);
    config["engines"][0]["cpu_affinity"] = json!([format!("{last}-{last}"), 4000]);
    config["engines"][2]["cpu_affinity"] = 4000.into();
    let sandbox = Sandbox::new(&config);
    for name in ["kept", "free", "lost"] {
        scripted::build(&sandbox, name, &[("usi", "cat /proc/self/status > status.log")]);
    }

    let [_, said] = sandbox.succeed(RUN);

    let seen = ["kept", "free", "lost"].map(|name| allowed(sandbox.read(&format!("{name}/status.log"))));
    assert_eq!(seen, [last, &all, &all]);
    assert!(said.contains("lost could not be kept to its processors"), "{said}");
    sandbox
        .refuse(&format!("{CHECK} --engine path=builtin cpu_affinity=3-1 --engine path=builtin"), "\"3-1\"");
}

fn engines_with_one_lock_load_in_turn_until_their_product_is_there() {
    // Each notes when its first load begins and ends. Once told to meet, it waits until both have begun.
    let load = "[ -n \"$loaded\" ] || { loaded=1; echo -n '(' >> ../loads; sleep 0.2
        while [ -e ../meet ] && ! grep -q '((' ../loads; do sleep 0.05; done; echo -n ')' >> ../loads; }";
    let mut config = config(&["a", "b"].map(scripted::entry), 1);
    for entry in config["engines"].as_array_mut().unwrap() {
        entry["options_overlays"] = "lock.yaml".into();
    }
    config["system"] = json!({ "engine_handshake_timeout": 20 });
    let sandbox = Sandbox::new(&config);
    let lock = json!({
        "isready_lock_template": "{Weights}.lock",
        "isready_lock_check_templates": ["../{Weights}.*.serialized"],
        "isready_lock_skip_if_exists": true,
    });
    sandbox.write("lock.yaml", json!({ "engine": lock }).to_string());
    for name in ["a", "b"] {
        scripted::build(&sandbox, name, &[("isready", load)]);
    }

    sandbox.succeed(RUN);
    assert_eq!(sandbox.read("loads"), "()()");

    for name in ["tables.dat.gpu0.serialized", "meet", "loads"] {
        sandbox.write(name, "");
    }
    sandbox.succeed(&format!("{RUN} --no-resume"));
    assert_eq!(sandbox.read("loads"), "(())");
}

fn an_engine_that_ponders_early_gets_its_clocks_with_the_hit() {
    let mut config = config(&[engine("early", &[]), engine("new", &["name=YaneuraOu NNUE 9.70"])], 1);
    for entry in config["engines"].as_array_mut().unwrap() {
        entry["options"] = json!({ "USI_Ponder": true });
        entry["enable_early_ponder"] = true.into();
    }
    config["logging"] = json!({ "usi_transcript": true });
    let sandbox = Sandbox::new(&config);

    let [_, said] = sandbox.succeed(RUN);

    let [early, usual] = ["black", "white"].map(|side| sandbox.transcript(0, side));
    let clocks = "btime 0 wtime 0 byoyomi 60000\n";
    assert!(early.contains(" go ponder\n") && early.contains(&format!(" ponderhit {clocks}")), "{early}");
    assert!(usual.contains(&format!(" go ponder {clocks}")) && usual.contains(" ponderhit\n"), "{usual}");
    assert!(said.contains("new is not known to read clocks after ponderhit"), "{said}");
    assert_eq!((sandbox.games()[0].plies, sandbox.ending()[0].as_str()), (6, "clean"));
}

fn shogiarenas_other_names_and_idle_keys_are_taken() {
    let mut config = pair(1);
    config["logging"] = json!({ "is_usi_transcript_enabled": true });
    config["dashboard"] = json!({ "is_enabled": false });
    config["openbench"] = json!({ "is_enabled": false });
    config["system"] = json!({ "extras": { "any": 1 }, "resource_poll_interval": 0.5 });
    config["engines"][0]["mate_default_node_limit"] = 1000.into();
    config["engines"][0]["should_mate_wait_for_bestmove"] = true.into();
    let sandbox = Sandbox::played(&config);
    assert_eq!(sandbox.count("run/transcripts"), 2);
    sandbox.succeed("run tournament run/inputs/config_resolved.yaml --run-dir run");

    config["engines"][0]["is_mate_default_infinite"] = true.into();
    Sandbox::new(&config).refuse(CHECK, "only one of these may be given: mate_default_ply_limit");
}
