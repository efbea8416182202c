//! Instances, their slots and their tags, as far as no other machine is needed.

use serde_json::json;

use crate::venue::{RUN, Venue, pair};

crate::trials![
    the_preflight_counts_the_slots_of_every_instance_that_has_the_tags,
    engines_are_held_to_the_instances_that_they_name,
    an_instance_file_is_checked_against_its_type,
    an_instance_without_the_tags_is_left_alone,
];

const CHECK: &str = "run tournament config.yaml --validate-only";

/// Nothing here connects to these.
fn venue(named: [Option<&str>; 2]) -> Venue {
    let mut config = pair(100);
    config["instances"] = json!(["desk.yaml", "rack.yaml", "cluster.yaml"]);
    (0..2).for_each(|index| config["engines"][index]["instance_id"] = json!(named[index]));
    let venue = Venue::new(&config);
    venue.write("desk.yaml", "{slots: 2, tags: [near]}");
    venue.write("rack.yaml", "{type: ssh, hosts: [127.0.0.1, 127.0.0.1], slots: 5, tags: [avx2, gpu]}");
    venue.write("cluster.yaml", "{type: slurm, jobs: 3, slots: 2, tags: [avx2]}");
    venue
}

fn the_preflight_counts_the_slots_of_every_instance_that_has_the_tags() {
    let venue = venue([None; 2]);
    for (scheduling, most) in
        [("policy=auto", 8), ("required_tags=avx2", 7), ("required_tags=[gpu,avx2]", 4), ("policy=local", 1)]
    {
        let check = |games: u32| {
            format!("{CHECK} --system.instance_scheduling {scheduling} --tournament num_parallel={games}")
        };
        venue.succeed(&check(most));
        venue.refuse(&check(most + 1), "slots, and the instance");
    }
    venue.refuse(
        &format!("{CHECK} --system.instance_scheduling required_tags=[near,gpu]"),
        "all of these tags: near, gpu",
    );
    venue.refuse(
        &format!("{CHECK} --system.instance_scheduling required_tags=gpu policy=local"),
        "needs a local instance",
    );
}

fn engines_are_held_to_the_instances_that_they_name() {
    let pinned = venue([None, Some("rack-002")]);
    pinned.succeed(&format!("{CHECK} --tournament num_parallel=2"));
    pinned.refuse(&format!("{CHECK} --tournament num_parallel=3"), "the instance rack-002 has 5");
    pinned.refuse(
        &format!("{CHECK} --system.instance_scheduling policy=local"),
        "b names the instance rack-002",
    );
    venue([Some("desk"), Some("cluster-003")]).refuse(CHECK, "instances on different machines");
}

fn an_instance_file_is_checked_against_its_type() {
    let venue = venue([None; 2]);
    for (file, complaint) in [
        ("host: 127.0.0.1", "host: this key is not for an instance of type local"),
        ("{type: slurm, slots: 2, user: me}", "user: this key is not for an instance of type slurm"),
        ("type: slurm", "slots"),
        ("{type: ssh, host: 127.0.0.1, identity_file: lost.key}", "lost.key"),
        ("type: shh", "ssh"),
    ] {
        venue.write("rack.yaml", file);
        venue.refuse(CHECK, complaint);
    }
}

fn an_instance_without_the_tags_is_left_alone() {
    let venue = venue([None; 2]);
    let [_, said] = venue.succeed(&format!(
        "{RUN} --system.instance_scheduling required_tags=near --tournament games_per_pair=2"
    ));
    assert_eq!(venue.games().len(), 2);
    assert!(!said.contains("instance"), "{said}");
}
