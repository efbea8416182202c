//! A run that is killed, interrupted or out of space goes on where it was.

use std::collections::HashSet;
use std::path::Path;
use std::time::Duration;

use crate::sandbox::{RUN, Sandbox, config, engine, pair};

crate::trials![
    kills_at_random_moments_lose_no_game_and_count_none_twice,
    an_interrupted_run_says_so_and_the_same_command_finds_it,
    a_run_that_cannot_write_stops_and_resumes,
    two_runners_cannot_share_a_directory,
    a_changed_run_is_refused_and_starting_afresh_keeps_the_old_one,
    a_run_whose_database_has_lost_games_says_so,
    a_mirror_that_cannot_be_written_does_not_end_the_run,
    an_unfinished_run_of_version_0_1_0_opens_whole_and_resumes,
];

fn slow_pair(games: u32) -> serde_json::Value {
    config(&[engine("a", &["think=10"]), engine("b", &["think=10"])], games)
}

fn assert_whole(sandbox: &Sandbox, games: usize) {
    let ids: HashSet<_> = sandbox.games().into_iter().map(|game| game.id).collect();
    assert_eq!([ids.len(), sandbox.games().len(), sandbox.count("run/records")], [games; 3]);
    assert_eq!(sandbox.query::<u32>("SELECT count(*) FROM game_move") as usize, games * 7);
    assert_eq!(sandbox.ending(), ["clean", "schedule-complete"]);
}

fn kills_at_random_moments_lose_no_game_and_count_none_twice() {
    let engines = ["a", "b"].map(|name| serde_json::json!({ "name": name, "engine": "builtin:random" }));
    let sandbox = Sandbox::new(&config(&engines, 600));
    let mut random = fastrand::Rng::with_seed(4);
    let words = format!("{RUN} --tournament num_parallel=2");
    let mut stored = Vec::new();
    for round in 0..12 {
        let runner = sandbox.spawn(&words);
        if round >= 6 {
            sandbox.wait_for_games((stored.len() + 1).min(600));
        }
        std::thread::sleep(Duration::from_millis(random.u64(..40)));
        drop(runner);
        let run = komadai::tournament::open_run(&sandbox.path("run")).unwrap_or_default();
        let games: Vec<_> = run.games.iter().cloned().collect();
        assert!(games.starts_with(&stored));
        stored = games;
    }
    sandbox.succeed(&words);
    assert!(!stored.is_empty() && sandbox.games().starts_with(&stored));
    assert_whole(&sandbox, 600);
}

fn an_interrupted_run_says_so_and_the_same_command_finds_it() {
    #[cfg(unix)]
    for signal in ["INT", "TERM"] {
        use komadai::tournament::past_runs;
        let sandbox = Sandbox::new(&slow_pair(20));
        let words = "run tournament config.yaml";
        let mut runner = sandbox.spawn(words);
        let folder = crate::sandbox::until(|| past_runs(&sandbox.home()).pop()).folder;
        std::os::unix::fs::symlink(folder, sandbox.path("run")).unwrap();
        sandbox.wait_for_games(1);
        runner.signal(signal);
        assert_eq!((runner.code(), sandbox.ending()), (Some(1), ["failed", "cancelled"].map(String::from)));
        let status = sandbox.json("run/completion_status.json");
        let counted: u64 =
            ["completed", "cancelled", "not_played"].iter().map(|key| status[key].as_u64().unwrap()).sum();
        assert!(counted == 20 && status["is_provisional"] == false, "{status}");

        sandbox.succeed(words);
        assert_whole(&sandbox, 20);
        assert_eq!(past_runs(&sandbox.home()).len(), 1);
    }
}

/// A limit on the size of files fails a write as a full disk does.
fn a_run_that_cannot_write_stops_and_resumes() {
    #[cfg(unix)]
    {
        let sandbox = Sandbox::new(&slow_pair(30));
        let mut shell = sandbox.command("sh", "-c");
        shell.arg(format!("trap '' XFSZ; ulimit -f 300; exec \"$0\" {RUN}")).arg(crate::sandbox::CLI);
        let output = shell.output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && said.contains("could not be saved"), "{said}");
        assert!((1..30).contains(&sandbox.games().len()) && sandbox.ending() == ["failed", "runtime-error"]);

        sandbox.succeed(RUN);
        assert_whole(&sandbox, 30);
    }
}

fn a_run_whose_database_has_lost_games_says_so() {
    let sandbox = Sandbox::played(&pair(4));
    sandbox.query::<u32>("DELETE FROM game WHERE id = 4 RETURNING id");
    sandbox.refuse(RUN, "it holds 3 of the 4");
    assert!(sandbox.succeed("results summary run")[1].contains("Games are missing"));

    sandbox.write("run/game.db", "");
    sandbox.refuse(RUN, "it holds 0 of the 4");
    sandbox.refuse("results summary run", "Games are missing");
    std::fs::remove_file(sandbox.path("run/game.db")).unwrap();
    sandbox.refuse(RUN, "Games are missing");
    assert_eq!(sandbox.count("run/records"), 4);

    sandbox.succeed(&format!("{RUN} --no-resume"));
    assert_whole(&sandbox, 4);
}

fn a_mirror_that_cannot_be_written_does_not_end_the_run() {
    let sandbox = Sandbox::new(&slow_pair(60));
    let runner = sandbox.spawn(RUN);
    sandbox.wait_for_games(1);
    drop(runner);
    std::fs::remove_file(sandbox.path("run/state.json")).unwrap();
    std::fs::create_dir(sandbox.path("run/state.json")).unwrap();

    let [_, said] = sandbox.succeed(RUN);

    assert!(said.contains("state.json"), "{said}");
    assert_whole(&sandbox, 60);
}

pub fn copy(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy(&entry.path(), &to.join(entry.file_name()));
        } else {
            std::fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

/// It is a test whose config does not name its openings, and was begun from the even position.
fn an_unfinished_run_of_version_0_1_0_opens_whole_and_resumes() {
    for config in ["config.yaml", "run/inputs/config_resolved.yaml"] {
        let sandbox = Sandbox::new(&pair(1));
        let words = format!("run sprt {config} --run-dir run");
        copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/tournament/stored"), &sandbox.path(""));
        let stored = sandbox.snapshot();
        let games = sandbox.games();
        assert!(stored.resumable && stored.engines == ["dev", "base"] && stored.scheduled == 12);
        assert_eq!(
            (stored.crosstable[0][1].to_string(), stored.sprt.unwrap().tally.games()),
            ("0-5-0".into(), 5)
        );
        for game in &games {
            assert_eq!(
                komadai::tournament::open_game(&sandbox.path("run"), &game.id).unwrap().record.move_count(),
                10
            );
        }
        sandbox.refuse(
            &format!("{words} --rules time_control.fixed_time_ms=61"),
            "dev: time_control.fixed_time_ms",
        );
        sandbox.refuse(&format!("{words} --rules impasse=off"), "(rules)");

        sandbox.succeed(&words);

        assert!(sandbox.games().starts_with(&games) && sandbox.games().len() == 12);
        assert_eq!(sandbox.ending(), ["clean", "schedule-complete"]);
        assert_eq!(sandbox.ask("results verify-provenance run")["unverified"], serde_json::json!([]));
    }
}

fn two_runners_cannot_share_a_directory() {
    let sandbox = Sandbox::new(&slow_pair(10_000));
    let _first = sandbox.spawn(RUN);
    sandbox.wait_for_games(1);
    sandbox.refuse(RUN, "another runner");
    sandbox.refuse(&format!("{RUN} --no-resume"), "another runner");
}

fn a_changed_run_is_refused_and_starting_afresh_keeps_the_old_one() {
    let sandbox = Sandbox::played(&pair(2));
    sandbox.refuse(&format!("{RUN} --tournament seed=1"), "another schedule");
    sandbox.refuse(&format!("{RUN} --rules time_control.byoyomi_ms=5000"), "other options, clocks or rules");
    sandbox.succeed(&format!("{RUN} --tournament num_parallel=2 --logging usi_transcript=true"));
    assert_whole(&sandbox, 2);

    sandbox.succeed(&format!("{RUN} --no-resume --tournament games_per_pair=3"));
    assert_whole(&sandbox, 3);
    let old = std::fs::read_dir(sandbox.path("run/previous")).unwrap().next().unwrap().unwrap().path();
    assert_eq!(komadai::tournament::open_run(&old).unwrap().games.len(), 2);
}
