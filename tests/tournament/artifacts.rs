//! Engines built from a small repository, whose "program" is a script that starts the mock engine.

use serde_json::{Value, json};

use crate::mock;
use crate::sandbox::{RUN, Sandbox, config, engine};

crate::trials![
    a_commit_is_built_once_and_a_dirty_clone_is_left_as_it_was,
    a_branch_or_a_tag_is_built_and_a_run_notices_that_it_has_moved,
    a_failed_build_shows_its_log_and_is_tried_again,
    what_cannot_be_built_is_refused_before_the_run,
    a_stop_ends_the_build,
];

pub fn git(sandbox: &Sandbox, words: &str) -> String {
    let settings = "-C clone -c user.name=Test -c user.email=test@example.org -c commit.gpgsign=false";
    let output = sandbox.command("git", &format!("{settings} {words}")).output().unwrap();
    assert!(output.status.success(), "{words}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}

fn recipe() -> Value {
    json!({
        "defaults": { "edition": "calm", "target_cpu": "" },
        "work_dir": "{repo.path}/source",
        "environment": { "BUILDS": "{paths.output_dir}/builds" },
        "commands": [["sh", "make.sh", "{opts.edition}", "{opts.target_cpu}"]],
        "artifacts": [{ "path": "missing" }, { "path": "{work_dir}/engine", "chmod": "755" }],
    })
}

/// A sandbox whose first engine is the first commit of its clone, which `make` builds. Returns that commit too.
fn with_clone(make: &str) -> (Sandbox, String) {
    let sandbox = Sandbox::new(&Value::Null);
    let program = mock::program(&["script=resign,resign"]);
    let script = format!("#!/bin/sh\nexec '{}' {}\n", program.path.display(), program.args.join(" "));
    sandbox.write("clone/source/engine.in", script);
    sandbox.write("clone/source/make.sh", make);
    sandbox.write("clone/.gitignore", "*.bin\nengine\n");
    for words in ["init -q", "add .", "commit -qm first"] {
        git(&sandbox, words);
    }
    let commit = git(&sandbox, "rev-parse HEAD");
    sandbox.write("home/settings.yaml", "repos: {Toy: {path: ../clone, build_config: build.yaml}}");
    sandbox.write("home/build.yaml", recipe().to_string());
    let entry = json!({ "artifact": format!("Toy/{commit:.8}"), "build_options": { "edition": "wild; x" } });
    sandbox.write("config.yaml", config(&[entry, engine("b", &[])], 2).to_string());
    (sandbox, commit)
}

fn a_commit_is_built_once_and_a_dirty_clone_is_left_as_it_was() {
    let (sandbox, commit) = with_clone("echo \"$1\" >> \"$BUILDS\"; git clean -fdxq ..; cp engine.in engine");
    sandbox.write("clone/source/make.sh", "exit 1");
    git(&sandbox, "commit -qam second");
    for name in ["source/engine.in", "staged.txt", "notes.txt", "nn.bin"] {
        sandbox.write(&format!("clone/{name}"), "mine");
    }
    git(&sandbox, "add staged.txt");
    let state = || {
        ["status --porcelain --ignored", "diff HEAD", "reflog", "worktree list", "stash list"]
            .map(|words| git(&sandbox, words))
    };
    let before = state();

    sandbox.succeed(RUN);

    assert_eq!((state(), sandbox.read("clone/nn.bin")), (before, "mine".into()));
    let snapshot = sandbox.snapshot();
    let built = &sandbox.json("run/manifest.json")["engines"][0];
    assert_eq!((&snapshot.engines[0], snapshot.crosstable[0][1].losses), (&format!("Toy@{commit:.8}"), 2));
    assert_eq!(
        (&built["artifact_commit"], &built["build_options"]["edition"]),
        (&json!(commit), &json!("wild; x"))
    );
    assert!(
        built["bytes_hash"]["engine_binary_sha256"].is_string() && built["build_options"]["target_cpu"] != ""
    );
    sandbox.succeed("results verify-provenance run");

    sandbox.succeed(&format!("{RUN} --no-resume"));
    assert_eq!(sandbox.read("home/builds"), "wild; x\n");
    sandbox.write("config.yaml", sandbox.read("config.yaml").replace("wild; x", "calm"));
    sandbox.succeed(&format!("{RUN} --no-resume"));
    assert_eq!(sandbox.read("home/builds"), "wild; x\ncalm\n");
}

fn a_branch_or_a_tag_is_built_and_a_run_notices_that_it_has_moved() {
    let (sandbox, commit) = with_clone("echo >> \"$BUILDS\"; cp engine.in engine");
    git(&sandbox, "tag -a v1.0 -m first");
    git(&sandbox, "checkout -qb try/fast");
    let by_commit = sandbox.read("config.yaml");
    for (revision, name) in [("v1.0", "Toy@v1.0"), ("try/fast", "Toy@try-fast")] {
        sandbox.write("config.yaml", by_commit.replace(&commit[..8], revision));

        sandbox.succeed(&format!("{RUN} --no-resume"));

        let built = &sandbox.json("run/manifest.json")["engines"][0];
        assert_eq!([&built["name"], &built["artifact_commit"]], [name, &commit]);
    }
    assert_eq!(sandbox.read("home/builds"), "\n");

    git(&sandbox, "commit -q --allow-empty -m second");
    sandbox.refuse(RUN, &format!("Toy/try/fast has moved from {commit:.10}"));
}

fn a_failed_build_shows_its_log_and_is_tried_again() {
    let (sandbox, _) = with_clone("seq 5000; cat \"$BUILDS\" && cp engine.in engine");
    sandbox.succeed(&format!("{RUN} --validate-only"));
    assert!(!sandbox.path("home/engines").exists());

    sandbox.refuse(RUN, "5000\ncat: ");

    assert!(!sandbox.path("run").exists());
    sandbox.write("home/builds", "");
    sandbox.succeed(RUN);
}

fn what_cannot_be_built_is_refused_before_the_run() {
    let (sandbox, commit) = with_clone("true");
    let sound = sandbox.read("config.yaml");
    let check = format!("{RUN} --validate-only");
    for (old, new, complaint) in [
        ("Toy/", "Other/", "settings.yaml"),
        (&commit[..8], "0123456789", "branch or tag 0123456789"),
        (&commit[..8], "HEAD~1", "Repo/commit"),
        ("edition", "editon", "does not use"),
        ("edition", "tune_file", "tune_file"),
    ] {
        sandbox.write("config.yaml", sound.replace(old, new));
        sandbox.refuse(&check, complaint);
    }
    sandbox.write("config.yaml", sound);
    for (key, value, complaint) in [
        ("work_dir", json!("../elsewhere"), "outside"),
        ("commands", json!(["make all"]), "commands[0]"),
        ("log_path", json!("{opts.luck}"), "opts.luck"),
    ] {
        let mut recipe = recipe();
        recipe[key] = value;
        sandbox.write("home/build.yaml", recipe.to_string());
        sandbox.refuse(&check, complaint);
    }
    // The clone's own path stands for the checkout.
    let mut recipe = recipe();
    recipe["work_dir"] = json!(sandbox.path("home/../clone/source"));
    sandbox.write("home/build.yaml", recipe.to_string());
    sandbox.refuse(RUN, ".tree/source/missing");
}

fn a_stop_ends_the_build() {
    let (sandbox, _) = with_clone("(while sleep 0.02; do echo >> \"$BUILDS\"; done) & wait");
    let mut runner = sandbox.spawn(RUN);
    crate::sandbox::until(|| sandbox.path("home/builds").exists().then_some(()));

    runner.signal("INT");

    assert_eq!(runner.code(), Some(1));
    let length = || {
        std::thread::sleep(std::time::Duration::from_millis(400));
        sandbox.read("home/builds").len()
    };
    assert_eq!(length(), length());
}
