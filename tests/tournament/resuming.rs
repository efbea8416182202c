//! A run that is killed, interrupted or out of space goes on where it was.

use std::collections::HashSet;
use std::path::Path;
use std::time::Duration;

use crate::venue::{RUN, Venue, config, engine, pair};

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

fn assert_whole(venue: &Venue, games: usize) {
    let ids: HashSet<_> = venue.games().into_iter().map(|game| game.id).collect();
    assert_eq!([ids.len(), venue.games().len(), venue.count("run/records")], [games; 3]);
    assert_eq!(venue.query::<u32>("SELECT count(*) FROM game_move") as usize, games * 7);
    assert_eq!(venue.ending(), ["clean", "schedule-complete"]);
}

fn kills_at_random_moments_lose_no_game_and_count_none_twice() {
    let engines = ["a", "b"].map(|name| serde_json::json!({ "name": name, "engine": "builtin:random" }));
    let venue = Venue::new(&config(&engines, 600));
    let mut random = fastrand::Rng::with_seed(4);
    let words = format!("{RUN} --tournament num_parallel=2");
    let mut stored = Vec::new();
    for round in 0..12 {
        let runner = venue.spawn(&words);
        if round >= 6 {
            venue.wait_for_games((stored.len() + 1).min(600));
        }
        std::thread::sleep(Duration::from_millis(random.u64(..40)));
        drop(runner);
        let run = komadai::tournament::open_run(&venue.path("run")).unwrap_or_default();
        let games: Vec<_> = run.games.iter().cloned().collect();
        assert!(games.starts_with(&stored));
        stored = games;
    }
    venue.succeed(&words);
    assert!(!stored.is_empty() && venue.games().starts_with(&stored));
    assert_whole(&venue, 600);
}

fn an_interrupted_run_says_so_and_the_same_command_finds_it() {
    #[cfg(unix)]
    for signal in ["INT", "TERM"] {
        use komadai::tournament::past_runs;
        let venue = Venue::new(&slow_pair(20));
        let words = "run tournament config.yaml";
        let mut runner = venue.spawn(words);
        let folder = crate::venue::until(|| past_runs(&venue.home()).pop()).folder;
        std::os::unix::fs::symlink(folder, venue.path("run")).unwrap();
        venue.wait_for_games(1);
        runner.signal(signal);
        assert_eq!((runner.code(), venue.ending()), (Some(1), ["failed", "cancelled"].map(String::from)));
        let status = venue.json("run/completion_status.json");
        let counted: u64 =
            ["completed", "cancelled", "not_played"].iter().map(|key| status[key].as_u64().unwrap()).sum();
        assert!(counted == 20 && status["is_provisional"] == false, "{status}");

        venue.succeed(words);
        assert_whole(&venue, 20);
        assert_eq!(past_runs(&venue.home()).len(), 1);
    }
}

/// A limit on the size of files fails a write as a full disk does.
fn a_run_that_cannot_write_stops_and_resumes() {
    #[cfg(unix)]
    {
        let venue = Venue::new(&slow_pair(30));
        let mut shell = venue.command("sh", "-c");
        shell.arg(format!("trap '' XFSZ; ulimit -f 300; exec \"$0\" {RUN}")).arg(crate::venue::CLI);
        let output = shell.output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && said.contains("could not be saved"), "{said}");
        assert!((1..30).contains(&venue.games().len()) && venue.ending() == ["failed", "runtime-error"]);

        venue.succeed(RUN);
        assert_whole(&venue, 30);
    }
}

fn a_run_whose_database_has_lost_games_says_so() {
    let venue = Venue::played(&pair(4));
    venue.query::<u32>("DELETE FROM game WHERE id = 4 RETURNING id");
    venue.refuse(RUN, "it holds 3 of the 4");
    assert!(venue.succeed("results summary run")[1].contains("Games are missing"));

    venue.write("run/game.db", "");
    venue.refuse(RUN, "it holds 0 of the 4");
    venue.refuse("results summary run", "Games are missing");
    std::fs::remove_file(venue.path("run/game.db")).unwrap();
    venue.refuse(RUN, "Games are missing");
    assert_eq!(venue.count("run/records"), 4);

    venue.succeed(&format!("{RUN} --no-resume"));
    assert_whole(&venue, 4);
}

fn a_mirror_that_cannot_be_written_does_not_end_the_run() {
    let venue = Venue::new(&slow_pair(60));
    let runner = venue.spawn(RUN);
    venue.wait_for_games(1);
    drop(runner);
    std::fs::remove_file(venue.path("run/state.json")).unwrap();
    std::fs::create_dir(venue.path("run/state.json")).unwrap();

    let [_, said] = venue.succeed(RUN);

    assert!(said.contains("state.json"), "{said}");
    assert_whole(&venue, 60);
}

fn copy(from: &Path, to: &Path) {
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
        let venue = Venue::new(&pair(1));
        let words = format!("run sprt {config} --run-dir run");
        copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/tournament/stored"), &venue.path(""));
        let stored = venue.snapshot();
        let games = venue.games();
        assert!(stored.resumable && stored.engines == ["dev", "base"] && stored.scheduled == 12);
        assert_eq!(
            (stored.crosstable[0][1].to_string(), stored.sprt.unwrap().tally.games()),
            ("0-5-0".into(), 5)
        );
        for game in &games {
            assert_eq!(
                komadai::tournament::open_game(&venue.path("run"), &game.id).unwrap().record.move_count(),
                10
            );
        }
        venue.refuse(
            &format!("{words} --rules time_control.fixed_time_ms=61"),
            "dev: time_control.fixed_time_ms",
        );
        venue.refuse(&format!("{words} --rules impasse=off"), "(rules)");

        venue.succeed(&words);

        assert!(venue.games().starts_with(&games) && venue.games().len() == 12);
        assert_eq!(venue.ending(), ["clean", "schedule-complete"]);
        assert_eq!(venue.ask("results verify-provenance run")["unverified"], serde_json::json!([]));
    }
}

fn two_runners_cannot_share_a_directory() {
    let venue = Venue::new(&slow_pair(10_000));
    let _first = venue.spawn(RUN);
    venue.wait_for_games(1);
    venue.refuse(RUN, "another runner");
    venue.refuse(&format!("{RUN} --no-resume"), "another runner");
}

fn a_changed_run_is_refused_and_starting_afresh_keeps_the_old_one() {
    let venue = Venue::played(&pair(2));
    venue.refuse(&format!("{RUN} --tournament seed=1"), "another schedule");
    venue.refuse(&format!("{RUN} --rules time_control.byoyomi_ms=5000"), "other options, clocks or rules");
    venue.succeed(&format!("{RUN} --tournament num_parallel=2 --logging usi_transcript=true"));
    assert_whole(&venue, 2);

    venue.succeed(&format!("{RUN} --no-resume --tournament games_per_pair=3"));
    assert_whole(&venue, 3);
    let old = std::fs::read_dir(venue.path("run/previous")).unwrap().next().unwrap().unwrap().path();
    assert_eq!(komadai::tournament::open_run(&old).unwrap().games.len(), 2);
}
