//! Instances, their slots and their tags, as far as no other machine is needed.

use serde_json::json;

use crate::sandbox::{RUN, Sandbox, config, engine, pair};

crate::trials![
    the_preflight_counts_the_slots_of_every_instance_that_has_the_tags,
    engines_are_held_to_the_instances_that_they_name,
    an_instance_file_is_checked_against_its_type,
    an_instance_without_the_tags_is_left_alone,
    a_game_without_pondering_needs_the_threads_of_one_side,
    the_threads_that_an_engine_has_by_default_count,
    fifty_engines_play_with_few_open_files,
    the_limit_of_open_files_is_raised_or_the_run_is_refused,
    an_endless_search_with_no_clock_is_bounded_by_max_wait_ms,
];

const CHECK: &str = "run tournament config.yaml --validate-only";

/// Nothing here connects to these.
fn sandbox(named: [Option<&str>; 2]) -> Sandbox {
    let mut config = pair(100);
    config["instances"] = json!(["desk.yaml", "rack.yaml", "cluster.yaml"]);
    for index in 0..2 {
        config["engines"][index]["instance_id"] = json!(named[index]);
    }
    let sandbox = Sandbox::new(&config);
    sandbox.write("desk.yaml", "{slots: 2, tags: [near]}");
    sandbox.write("rack.yaml", "{type: ssh, hosts: [127.0.0.1, 127.0.0.1], slots: 5, tags: [avx2, gpu]}");
    sandbox.write("cluster.yaml", "{type: slurm, jobs: 3, slots: 2, tags: [avx2]}");
    sandbox
}

fn the_preflight_counts_the_slots_of_every_instance_that_has_the_tags() {
    let sandbox = sandbox([None; 2]);
    for (scheduling, most) in
        [("policy=auto", 8), ("required_tags=avx2", 7), ("required_tags=[gpu,avx2]", 4), ("policy=local", 1)]
    {
        let check = |games: u32| {
            format!("{CHECK} --system.instance_scheduling {scheduling} --tournament num_parallel={games}")
        };
        sandbox.succeed(&check(most));
        sandbox.refuse(&check(most + 1), "slots, and the instance");
    }
    sandbox.refuse(
        &format!("{CHECK} --system.instance_scheduling required_tags=[near,gpu]"),
        "all of these tags: near, gpu",
    );
    sandbox.refuse(
        &format!("{CHECK} --system.instance_scheduling required_tags=gpu policy=local"),
        "needs a local instance",
    );
}

fn engines_are_held_to_the_instances_that_they_name() {
    let pinned = sandbox([None, Some("rack-002")]);
    pinned.succeed(&format!("{CHECK} --tournament num_parallel=2"));
    pinned.refuse(&format!("{CHECK} --tournament num_parallel=3"), "the instance rack-002 has 5");
    pinned.refuse(
        &format!("{CHECK} --system.instance_scheduling policy=local"),
        "b names the instance rack-002",
    );
    sandbox([Some("desk"), Some("cluster-003")]).succeed(CHECK);
}

fn an_instance_file_is_checked_against_its_type() {
    let sandbox = sandbox([None; 2]);
    for (file, complaint) in [
        ("host: 127.0.0.1", "host: this key is not for an instance of type local"),
        ("{type: slurm, slots: 2, user: me}", "user: this key is not for an instance of type slurm"),
        ("type: slurm", "slots"),
        ("{type: ssh, host: 127.0.0.1, identity_file: lost.key}", "lost.key"),
        ("type: shh", "ssh"),
    ] {
        sandbox.write("rack.yaml", file);
        sandbox.refuse(CHECK, complaint);
    }
}

fn an_instance_without_the_tags_is_left_alone() {
    let sandbox = sandbox([None; 2]);
    let [_, said] = sandbox.succeed(&format!(
        "{RUN} --system.instance_scheduling required_tags=near --tournament games_per_pair=2"
    ));
    assert_eq!(sandbox.games().len(), 2);
    assert!(!said.contains("instance"), "{said}");
}

fn a_game_without_pondering_needs_the_threads_of_one_side() {
    let processors = std::thread::available_parallelism().unwrap().get();
    let mut config = pair(1000);
    config["tournament"]["num_parallel"] = json!(null);
    assert_eq!(Sandbox::new(&config).ask(CHECK)["num_parallel"], processors.min(4));

    for (ponders, needed) in [(false, "need 400 processors"), (true, "need 500 processors")] {
        config["engines"][0]["options"] = json!({ "Threads": 4, "USI_Ponder": ponders });
        let [_, warning] = Sandbox::new(&config).succeed(&format!("{CHECK} --tournament num_parallel=100"));
        assert!(warning.contains(needed), "{warning}");
    }
}

fn the_threads_that_an_engine_has_by_default_count() {
    let mut config = config(&[engine("wide", &["threads=4000"]), engine("narrow", &[])], 4);
    config["tournament"]["num_parallel"] = json!(null);
    let sandbox = Sandbox::new(&config);
    let [_, warning] = sandbox.succeed(RUN);
    assert!(warning.contains("One game is reckoned to need 4000 processors"), "{warning}");

    // Of a registered engine it is known before anything runs.
    let path = crate::mock::program(&[]).path;
    sandbox.succeed(&format!("engines add {} --name wide -- --mock-engine threads=4000", path.display()));
    config["engines"][0] = json!({ "engine": "wide" });
    sandbox.write("config.yaml", config.to_string());
    let plan = sandbox.ask(CHECK);
    assert!(plan["num_parallel"] == 1 && plan["warnings"].to_string().contains("need 4000"), "{plan}");
}

/// Runs the config under `ulimit`, and returns whether that succeeded and what it said.
#[cfg(unix)]
fn run_under(sandbox: &Sandbox, ulimit: &str) -> (bool, String) {
    let script = format!("ulimit {ulimit} && exec \"$0\" {RUN}");
    let output = sandbox.command("sh", "-c").args([&script, crate::sandbox::CLI]).output().unwrap();
    (output.status.success(), String::from_utf8(output.stderr).unwrap())
}

fn fifty_engines_play_with_few_open_files() {
    #[cfg(unix)]
    {
        let engines: Vec<_> = (0..50).map(|number| engine(&format!("e{number}"), &[])).collect();
        let mut config = config(&engines, 2);
        config["tournament"] = json!({ "scheduler": "gauntlet", "games_per_pair": 2, "num_parallel": 4 });
        let sandbox = Sandbox::new(&config);

        let (succeeded, said) = run_under(&sandbox, "-n 256");

        assert!(succeeded, "{said}");
        assert_eq!((sandbox.games().len(), sandbox.snapshot().invalid), (98, 0));
    }
}

fn the_limit_of_open_files_is_raised_or_the_run_is_refused() {
    #[cfg(unix)]
    {
        let mut config = pair(24);
        config["tournament"]["num_parallel"] = 24.into();
        let sandbox = Sandbox::new(&config);

        let (succeeded, said) = run_under(&sandbox, "-n 128");
        assert!(!succeeded && said.contains("enough for 2") && !sandbox.path("run").exists(), "{said}");

        let (succeeded, said) = run_under(&sandbox, "-S -n 128");
        assert!(succeeded, "{said}");
        assert_eq!((sandbox.games().len(), sandbox.snapshot().invalid), (24, 0));
    }
}

fn an_endless_search_with_no_clock_is_bounded_by_max_wait_ms() {
    let mut config = config(&[engine("endless", &["think=600000", "flood=20"]), engine("good", &[])], 100);
    config["rules"]["time_control"] = json!({ "node_limit": 1_000_000_000, "max_wait_ms": 1000 });
    let sandbox = Sandbox::new(&config);
    sandbox.refuse(RUN, "did not move within max_wait_ms (1000)");
    assert_eq!(sandbox.ending(), ["failed", "transport-timeout"]);
}
