//! Games and engines on another machine, which a real `sshd` and a real Slurm on loopback stand for.

use std::fs::{self, File};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use komadai::game::Reason;
use komadai::service::{Service, ServiceOptions};
use komadai::tournament::{Request, open_game};
use serde_json::{Value, json};

use crate::mock;
use crate::sandbox::{CLI, RUN, Runner, Sandbox, config, until};
use crate::slurm::Slurm;
use crate::sshd::{HOST, Sshd};

crate::trials![
    a_crash_after_an_engines_last_game_is_counted,
    a_game_whose_connection_is_cut_is_played_elsewhere_and_counted_once,
    a_connection_that_falls_silent_is_given_up_at_both_ends_and_made_again,
    a_runner_that_is_stopped_or_killed_leaves_no_engine_and_resumes,
    remote_games_are_stored_as_local_ones_are,
    a_real_engine_is_sent_over_and_plays,
    engines_on_two_instances_meet,
    a_game_between_two_instances_is_played_again_if_one_is_lost,
    the_built_in_engines_network_is_sent_over,
    files_are_sent_once_by_their_hashes_whatever_their_names,
    files_in_place_are_checked_against_their_hashes,
    a_strange_host_key_another_version_and_a_wrong_option_are_refused,
    a_remote_game_is_watched_paused_and_resumed,
    one_engine_is_registered_over_ssh_and_ends_with_its_connection,
    slurm_plays_on_after_srun_is_killed_or_its_job_is_cancelled,
    a_job_that_waits_for_slurm_leaves_the_queue_with_its_run,
];

/// It would do harm as shell code, and split as words.
const ODD: &str = "水匠 it's \"$(touch hit)\"; `touch hit` *!";

fn script(path: &Path, body: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    // Written by another process, so that no child of this one holds it open when it is run.
    let mut write = std::process::Command::new("sh");
    let write = write.args(["-c", "printf '#!/bin/sh\\n%s\\n' \"$1\" > \"$0\""]).arg(path).arg(body);
    assert!(write.status().unwrap().success());
    fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
}

/// The shell words that start a mock engine.
fn mock_line(quirks: &[&str]) -> String {
    let program = mock::program(quirks);
    format!("'{}' {}", program.path.display(), program.args.join(" "))
}

/// Two engines that are small scripts, and `instances`. Unless they say, files are sent.
fn sandbox(games: u32, instances: &[Value]) -> Sandbox {
    let mut config =
        config(&["a", "b"].map(|name| json!({ "name": name, "engine_path": format!("{name}/run") })), games);
    config["instances"] = (0..instances.len()).map(|index| format!("far{index}.yaml")).collect();
    let sandbox = Sandbox::new(&config);
    for (index, instance) in instances.iter().enumerate() {
        sandbox.write(&format!("far{index}.yaml"), instance.to_string());
    }
    for name in ["a/run", "b/run"] {
        script(&sandbox.path(name), &format!("exec {} \"$@\"", mock_line(&[])));
    }
    sandbox
}

fn change(sandbox: &Sandbox, file: &str, edit: impl FnOnce(&mut Value)) {
    let mut value = sandbox.json(file);
    edit(&mut value);
    sandbox.write(file, value.to_string());
}

fn over(sshd: &Sshd) -> Value {
    json!({ "type": "ssh", "host": HOST, "ssh_config": sshd.path("ssh_config"), "worker": CLI, "slots": 2 })
}

/// The first process of engine `a` hangs in mid-game, ignores `quit`, and has a child that does so too.
fn hang_once(sandbox: &Sandbox) {
    let at = sandbox.path("").display().to_string();
    let hanging =
        mock_line(&["hang-at=4", "immortal", &format!("lock={at}lock"), &format!("child={at}child")]);
    let body = format!(
        "mkdir {at}hung 2>/dev/null || exec {}\npwd > {at}where\ntee {at}heard | {hanging}",
        mock_line(&[])
    );
    script(&sandbox.path("a/run"), &body);
}

fn is_running(lock: &Path) -> bool {
    File::open(lock).is_ok_and(|file| file.try_lock().is_err())
}

/// Returns the working folder of the engine that hangs.
fn wait_for_hang(sandbox: &Sandbox) -> PathBuf {
    let is_fifth_move =
        |line: &str| line.split_once(" moves ").is_some_and(|(_, moves)| moves.split(' ').count() >= 4);
    until(|| fs::read_to_string(sandbox.path("heard")).ok().filter(|heard| heard.lines().any(is_fifth_move)));
    until(|| ["lock", "child"].iter().all(|name| is_running(&sandbox.path(name))).then_some(()));
    sandbox.read("where").trim().into()
}

fn wait_until_no_engine_runs(sandbox: &Sandbox) {
    until(|| ["lock", "child"].iter().all(|name| !is_running(&sandbox.path(name))).then_some(()));
}

fn sites(sandbox: &Sandbox) -> Vec<String> {
    let site =
        |id: &str| open_game(&sandbox.path("run"), id).unwrap().record.headers.get("場所").map(str::to_owned);
    sandbox.games().iter().map(|game| site(&game.id).unwrap_or_default()).collect()
}

fn assert_each_game_counts_once(sandbox: &Sandbox, games: usize) {
    let mut numbers: Vec<_> = sandbox.games().iter().map(|game| game.number).collect();
    numbers.sort_unstable();
    assert_eq!(numbers, (1..=games).collect::<Vec<_>>());
    assert!(sandbox.games().iter().all(|game| game.reason == Some(Reason::MaxPlies) && game.plies == 6));
    assert_eq!(sandbox.ending(), ["clean", "schedule-complete"]);
    assert_eq!(sandbox.count("run/records"), games);
}

fn a_game_whose_connection_is_cut_is_played_elsewhere_and_counted_once() {
    let servers = [Sshd::start(), Sshd::start()];
    let sandbox = sandbox(6, &servers.each_ref().map(over));
    hang_once(&sandbox);
    let mut runner = sandbox.spawn(RUN);
    let cut = usize::from(wait_for_hang(&sandbox).starts_with(servers[1].path("home")));

    servers[cut].unplug();

    assert_eq!(runner.code(), Some(0));
    assert_each_game_counts_once(&sandbox, 6);
    assert_eq!(sites(&sandbox), vec![format!("far{}", 1 - cut); 6]);
    wait_until_no_engine_runs(&sandbox);
}

fn a_connection_that_falls_silent_is_given_up_at_both_ends_and_made_again() {
    let sshd = Sshd::start();
    let sandbox = sandbox(2, &[over(&sshd)]);
    change(&sandbox, "far0.yaml", |far| far["silence_timeout"] = 10.into());
    hang_once(&sandbox);
    let mut runner = Runner(
        sandbox
            .command(CLI, RUN)
            .stdout(Stdio::null())
            .stderr(File::create(sandbox.path("said")).unwrap())
            .spawn()
            .unwrap(),
    );
    wait_for_hang(&sandbox);

    sshd.mute();

    wait_until_no_engine_runs(&sandbox);
    assert_eq!(runner.code(), Some(0));
    assert_each_game_counts_once(&sandbox, 2);
    assert!(sandbox.read("said").contains("far0 was lost, and its games will be played again: nothing came"));
}

fn a_runner_that_is_stopped_or_killed_leaves_no_engine_and_resumes() {
    let sshd = Sshd::start();
    for signal in ["INT", "KILL"] {
        let sandbox = sandbox(2, &[over(&sshd)]);
        hang_once(&sandbox);
        let mut runner = sandbox.spawn(RUN);
        wait_for_hang(&sandbox);

        runner.signal(signal);

        assert_ne!(runner.code(), Some(0));
        wait_until_no_engine_runs(&sandbox);
        sandbox.succeed(RUN);
        assert_each_game_counts_once(&sandbox, 2);
    }
}

fn remote_games_are_stored_as_local_ones_are() {
    let sshd = Sshd::start();
    let sandboxes = [sandbox(2, &[over(&sshd)]), sandbox(2, &[])];
    for sandbox in &sandboxes {
        change(sandbox, "config.yaml", |config| {
            let entry = |name, quirk| json!({ "name": name, "engine_path": "a/run", "engine_args": [quirk] });
            config["engines"]
                .as_array_mut()
                .unwrap()
                .extend([entry("crashes", "crash-at=2"), entry("dies", "dies-loading")]);
            config["rules"]["initial_positions"] = json!({ "type": "file", "source": "lines.txt" });
        });
        sandbox.write("lines.txt", "startpos moves 7g7f");
        sandbox.succeed(RUN);
    }

    let moves =
        "SELECT group_concat(concat_ws(' ', game_id, ply, next_move, eval, depth, nodes)) FROM game_move";
    let [remote, local] = sandboxes.each_ref().map(|sandbox| {
        let games: Vec<_> = sandbox
            .games()
            .into_iter()
            .map(|game| (game.id, game.result, game.reason, game.opening))
            .collect();
        (
            games,
            sandbox.query::<String>(moves),
            sandbox.ask("results summary run")["failures_by_phase"].clone(),
            sandbox.ending(),
        )
    });
    assert_eq!(remote, local);
    let crash =
        sandboxes[0].games().iter().position(|game| game.is_forfeit() && game.players.black == 2).unwrap();
    assert!(sandboxes[0].transcript(crash, "black").contains("stderr waiting_for_bestmove assertion failed"));
}

/// Engine `a` is on the first instance, and `b` on the second.
fn apart(games: u32, instances: &[Value; 2]) -> Sandbox {
    let sandbox = sandbox(games, instances);
    change(&sandbox, "config.yaml", |config| {
        config["logging"] = json!({ "usi_transcript": true });
        for index in 0..2 {
            config["engines"][index]["instance_id"] = format!("far{index}").into();
        }
    });
    sandbox
}

fn engines_on_two_instances_meet() {
    let servers = [Sshd::start(), Sshd::start()];
    for second in [over(&servers[1]), json!({ "slots": 2 })] {
        let sandbox = apart(4, &[over(&servers[0]), second.clone()]);
        for name in ["a/run", "b/run"] {
            script(&sandbox.path(name), &format!("echo in $PWD >&2; exec {}", mock_line(&["think=100"])));
        }

        sandbox.succeed(RUN);

        assert_each_game_counts_once(&sandbox, 4);
        let second = if second["type"] == "ssh" { servers[1].path("home") } else { sandbox.path("b") };
        for (side, folder) in [("black", servers[0].path("home")), ("white", second)] {
            let transcript = sandbox.transcript(0, side);
            assert!(transcript.contains(&format!(" in {}", folder.display())), "{transcript}");
        }
    }

    let sandbox = apart(1, &[over(&servers[0]), json!({ "slots": 2 })]);
    script(&sandbox.path("a/run"), &format!("exec {}", mock_line(&["crash-at=2"])));
    sandbox.succeed(RUN);
    assert_eq!(sandbox.games()[0].reason, Some(Reason::EngineFailure));
    assert!(sandbox.transcript(0, "black").contains("assertion failed"));
}

fn a_game_between_two_instances_is_played_again_if_one_is_lost() {
    let sshd = Sshd::start();
    let sandbox = apart(2, &[over(&sshd), json!({ "slots": 2 })]);
    change(&sandbox, "far0.yaml", |far| far["silence_timeout"] = 5.into());
    hang_once(&sandbox);
    let mut runner = sandbox.spawn(RUN);
    wait_for_hang(&sandbox);

    sshd.mute();

    assert_eq!(runner.code(), Some(0));
    assert_each_game_counts_once(&sandbox, 2);
    wait_until_no_engine_runs(&sandbox);
}

fn a_real_engine_is_sent_over_and_plays() {
    let sshd = Sshd::start();
    let sandbox = sandbox(4, &[over(&sshd)]);
    change(&sandbox, "far0.yaml", |far| far["slots"] = 4.into());
    change(&sandbox, "config.yaml", |config| {
        config["engines"] =
            json!([{ "engine_path": "/usr/games/fairy-stockfish" }, { "engine": "builtin:random" }]);
        config["rules"] = json!({ "time_control": { "node_limit": 500 } });
    });

    sandbox.succeed(&format!("{RUN} --tournament num_parallel=2"));

    assert_eq!(sandbox.snapshot().crosstable[0][1].wins, 4);
    assert_eq!(sites(&sandbox), ["far0"; 4]);
    assert_eq!(fs::read_dir(sshd.path("home/.cache/komadai/files")).unwrap().count(), 1);
}

fn the_built_in_engines_network_is_sent_over() {
    let sshd = Sshd::start();
    let sandbox = sandbox(1, &[over(&sshd)]);
    sandbox.write("mine/nn.bin", crate::material::material_network(127));
    sandbox.succeed("networks add mine");
    change(&sandbox, "config.yaml", |config| {
        config["engines"] = json!([{ "engine": "builtin" }, { "engine": "builtin:random" }]);
        config["rules"]["time_control"] = json!({ "node_limit": 500 });
        config["logging"] = json!({ "usi_transcript": true });
    });

    sandbox.succeed(RUN);

    assert_each_game_counts_once(&sandbox, 1);
    let option = format!("EvalFile value {}", sshd.path("home/.cache/komadai").display());
    assert!(sandbox.transcript(0, "black").contains(&option), "{}", sandbox.transcript(0, "black"));
}

fn files_are_sent_once_by_their_hashes_whatever_their_names() {
    let sshd = Sshd::start();
    let sandbox = sandbox(1, &[over(&sshd)]);
    script(&sshd.path(&format!("home/{ODD}")), &format!("printf 'Welcome'; exec '{CLI}' \"$@\""));
    change(&sandbox, "far0.yaml", |far| {
        far["worker"] = format!("~/{ODD}").into();
        far["project_root"] = format!("$HOME/root {ODD}").into();
    });
    let weights: Vec<u8> =
        (0..1_000_000u32).map(|index| index.wrapping_mul(2_654_435_761).to_be_bytes()[0]).collect();
    sandbox.write(&format!("nets/{ODD}/nn.bin"), &weights);
    for name in ["a/engine_options.txt", "a/eval/usual.bin", "a/extra.txt", "a/private.txt"] {
        sandbox.write(name, name);
    }
    sandbox.write(".env", "TOKEN=private");
    script(
        &sandbox.path("a/run"),
        &format!("echo found $(find . -type f | sort) $KEPT$TOKEN >&2; exec {}", mock_line(&[])),
    );
    change(&sandbox, "config.yaml", |config| {
        config["logging"] = json!({ "usi_transcript": true });
        config["engines"][0]["files"] = "extra.txt".into();
        config["engines"][0]["environment"] = json!({ "KEPT": "kept" });
        config["engines"][1]["engine_args"] = json!(["option=EvalDir"]);
        config["engines"][1]["options"] = json!({ "EvalDir": sandbox.path(&format!("nets/{ODD}")) });
        config["engines"][1]["option_validation"] = "raw".into();
    });
    let sent = || {
        fs::remove_dir_all(sandbox.path("run")).unwrap_or_default();
        sandbox.succeed(RUN);
        let transcript = sandbox.transcript(0, "white");
        let folder =
            transcript.lines().find_map(|line| line.split_once("setoption name EvalDir value ")).unwrap().1;
        let file = Path::new(folder).join("nn.bin");
        assert!(
            file.starts_with(sshd.path(&format!("home/root {ODD}"))) && fs::read(&file).unwrap() == weights
        );
        (file.metadata().unwrap().ino(), file)
    };

    let (first, file) = sent();
    assert!(
        sandbox
            .transcript(0, "black")
            .contains("found ./engine_options.txt ./eval/usual.bin ./extra.txt ./run kept\n")
    );
    script(&sandbox.path("b/run"), &format!("exec {} \"$@\" # another build", mock_line(&[])));
    assert_eq!(sent().0, first);
    fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
    fs::write(&file, "damaged").unwrap();
    assert_ne!(sent().0, first);
}

fn files_in_place_are_checked_against_their_hashes() {
    let sshd = Sshd::start();
    let sandbox = sandbox(2, &[over(&sshd)]);
    change(&sandbox, "far0.yaml", |far| far["path_map"] = json!({ "a": "~/there" }));
    let (run, there) = (format!("{RUN} --provision preplaced"), sshd.path("home/there/run"));
    sandbox.refuse(&run, &there.display().to_string());
    script(&there, "an older build");
    sandbox.refuse(&run, "differs there from the file here");

    script(&there, sandbox.read("a/run").lines().nth(1).unwrap());
    sandbox.succeed(&run);

    assert_each_game_counts_once(&sandbox, 2);
    assert!(!sshd.path("home/.cache").exists());
}

fn a_strange_host_key_another_version_and_a_wrong_option_are_refused() {
    let sshd = Sshd::start();
    let sandbox = sandbox(2, &[over(&sshd)]);
    let set = |key: &str, value: Value| change(&sandbox, "far0.yaml", |far| far[key] = value);
    fs::write(sshd.path("known_hosts"), "").unwrap();
    sandbox.refuse(RUN, "Host key verification failed");
    assert_eq!((sandbox.ending(), sandbox.games().len()), (["failed", "incomplete"].map(String::from), 0));
    set("is_strict_host_key_checking", false.into());
    sshd.be_known_by("user_key");
    sandbox.refuse(RUN, "Host key verification failed");

    fs::write(sshd.path("known_hosts"), "").unwrap();
    script(&sshd.path("old"), "echo komadai-worker 0.0.1/1; cat");
    set("worker", json!(sshd.path("old")));
    sandbox.refuse(RUN, "its komadai-cli is version 0.0.1/1, and this is");
    set("worker", "~/missing".into());
    sandbox.refuse(RUN, "komadai-cli is installed there");
    set("worker", CLI.into());
    set("operating_system", "plan9".into());
    sandbox.refuse(RUN, "declared as plan9");
    set("operating_system", Value::Null);
    change(&sandbox, "config.yaml", |config| config["engines"][0]["options"] = json!({ "Nonsense": 1 }));
    sandbox.refuse(&format!("{RUN}-2"), "Nonsense");
}

fn a_remote_game_is_watched_paused_and_resumed() {
    let sshd = Sshd::start();
    let sandbox = sandbox(1, &[over(&sshd)]);
    change(&sandbox, "config.yaml", |config| {
        config["engines"][0]["engine_args"] = json!(["think=200"]);
        config["rules"]["adjudication"]["max_plies"] = 40.into();
    });
    let request = Request {
        file: Some(sandbox.path("config.yaml")),
        run_dir: Some(sandbox.path("run")),
        ..Request::default()
    };
    let service = Service::start(ServiceOptions::new(sandbox.home()), || {}).unwrap();
    let run = service.tournament(request.plan(&sandbox.home()).unwrap());
    until(|| run.live().pop().filter(|game| game.plies > 0 && game.clocks.running().is_some()));

    run.pause();
    let paused = until(|| run.live().pop().filter(|game| game.clocks.running().is_none()));
    std::thread::sleep(Duration::from_millis(600));
    assert_eq!(run.live(), [paused]);

    run.resume();
    until(|| (!run.snapshot().status.is_active()).then_some(()));
    assert_eq!(sandbox.games()[0].plies, 40);
}

fn one_engine_is_registered_over_ssh_and_ends_with_its_connection() {
    let sshd = Sshd::start();
    let sandbox = sandbox(2, &[]);
    script(
        &sshd.path(&format!("home/{ODD}/run")),
        &format!("printf '%s|' \"$PWD\" \"$WORD\" \"$1\" > ~/told; shift; exec {} \"$@\"", mock_line(&[])),
    );
    let add = |name: &str, quirks: &[&str]| {
        let words = format!(
            "engines add --name {name} --ssh {HOST} --ssh-arg -F --ssh-arg {}",
            sshd.path("ssh_config").display()
        );
        let rest = [&format!("{ODD}/run"), "--env", &format!("WORD={ODD}"), "--", ODD];
        sandbox.command(CLI, &words).args(rest).args(quirks).output().unwrap()
    };
    assert!(add("far", &[]).status.success());
    let folder = sshd.path(&format!("home/{ODD}"));
    assert_eq!(
        fs::read_to_string(sshd.path("home/told")).unwrap(),
        format!("{}|{ODD}|{ODD}|", folder.display())
    );
    assert_eq!(sandbox.ask("engines list")[0]["ssh"]["host"], HOST);
    assert!(sandbox.ask("analyse --engine far --depth 1")["bestmove"].is_string());
    change(&sandbox, "config.yaml", |config| config["engines"][0] = json!({ "engine": "far" }));
    sandbox.succeed(RUN);
    assert_each_game_counts_once(&sandbox, 2);

    sshd.be_known_by("user_key");
    assert!(String::from_utf8_lossy(&add("stranger", &[]).stderr).contains("Host key verification failed"));
    sshd.be_known_by("host_key");

    let locks = ["lock", "child"].map(|name| format!("{name}={}", sandbox.path(name).display()));
    assert!(add("stubborn", &["immortal", "think=600000", &locks[0], &locks[1]]).status.success());
    wait_until_no_engine_runs(&sandbox);
    let mut analysis = sandbox.spawn("analyse --engine stubborn --movetime-ms 600000");
    until(|| is_running(&sandbox.path("child")).then_some(()));
    sshd.unplug();
    assert_eq!(analysis.code(), Some(1));
    wait_until_no_engine_runs(&sandbox);
}

/// A run through `slurm`, by an `srun` that leaves its process id behind.
fn run_through(slurm: &Slurm, sandbox: &Sandbox, srun_args: &[&str]) -> Runner {
    let instance = json!({ "type": "slurm", "slots": 2, "worker": CLI, "project_root": sandbox.path("there"), "srun_args": srun_args });
    sandbox.write("far0.yaml", instance.to_string());
    script(
        &sandbox.path("bin/srun"),
        &format!("echo $$ > {}; exec /usr/bin/srun \"$@\"", sandbox.path("srun.pid").display()),
    );
    let mut command = sandbox.command(CLI, RUN);
    command
        .env("SLURM_CONF", slurm.config())
        .env("PATH", format!("{}:/usr/bin:/bin", sandbox.path("bin").display()));
    Runner(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap())
}

fn slurm_plays_on_after_srun_is_killed_or_its_job_is_cancelled() {
    let slurm = Slurm::start();
    for is_killed in [true, false] {
        let sandbox = sandbox(4, &[Value::Null]);
        hang_once(&sandbox);
        let mut runner = run_through(&slurm, &sandbox, &["--partition=games"]);
        assert!(wait_for_hang(&sandbox).starts_with(sandbox.path("there")));
        assert_eq!(slurm.queue(), "RUNNING:2");

        if is_killed {
            assert!(
                sandbox.command("sh", "-c").arg("kill -s KILL $(cat srun.pid)").status().unwrap().success()
            )
        } else {
            drop(slurm.ask("scancel", "--name=komadai"))
        }

        assert_eq!(runner.code(), Some(0));
        assert_each_game_counts_once(&sandbox, 4);
        assert_eq!(sites(&sandbox), ["far0"; 4]);
        wait_until_no_engine_runs(&sandbox);
        slurm.wait_until_empty();
    }
}

fn a_job_that_waits_for_slurm_leaves_the_queue_with_its_run() {
    let slurm = Slurm::start();
    let sandbox = sandbox(2, &[Value::Null]);
    let mut runner = run_through(&slurm, &sandbox, &["--begin=now+1hour"]);
    until(|| (slurm.queue() == "PENDING:2").then_some(()));

    runner.signal("INT");

    assert_ne!(runner.code(), Some(0));
    slurm.wait_until_empty();
}

fn a_crash_after_an_engines_last_game_is_counted() {
    let sshd = Sshd::start();
    let sandbox = sandbox(2, &[over(&sshd)]);
    change(&sandbox, "config.yaml", |config| config["engines"][0] = crate::scripted::entry("frail"));
    crate::scripted::build(&sandbox, "frail", &[("quit", "echo 'double free' >&2; exit 3")]);

    let summary = sandbox.ask(RUN);

    let [crash] = &summary["incidents"].as_array().unwrap()[..] else { panic!("{summary}") };
    assert_eq!(
        [&crash["engine"], &crash["kind"], &crash["count"]],
        [&json!("frail"), &json!("crash"), &json!(1)]
    );
    assert!(sandbox.read(&format!("run/{}", crash["transcript"].as_str().unwrap())).contains("double free"));
    assert_eq!(sandbox.ending(), ["with-anomalies", "schedule-complete"]);
}
