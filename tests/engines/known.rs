//! What is known of an engine is applied by itself, shown, and overridden by the user.

use std::fs;

use komadai::config::Profile;
use komadai::usi::{Extension, Quirk};
use serde_json::json;

use crate::rig::*;

crate::trials![
    known_quirks_are_worked_around_and_shown_until_the_user_denies_them,
    known_options_are_sent_and_shown_unless_the_user_sets_them,
    a_review_turns_the_book_off_and_runs_one_copy_of_a_gpu_engine,
    a_review_by_a_council_turns_its_members_books_off,
    a_game_with_only_a_limit_that_the_engine_ignores_is_not_begun,
    a_new_profile_starts_from_default,
    engines_and_profiles_stored_by_version_0_1_open_whole,
];

fn known_quirks_are_worked_around_and_shown_until_the_user_denies_them() {
    let cli = Cli::new();
    let added = cli.json("engines add MOCK --name gps -- --mock-engine name=gpsshogi aborts-on=binc");
    let play = "play --black gps --white builtin:1 --max-plies 4 --time-ms 60000 --increment-ms 1000";
    assert_eq!(cli.json(play)["reason"], "max_plies");
    assert_eq!(added[0]["known"]["quirks"][0], "no_increment");
    assert_mentions(&cli.run("engines list").stdout, &["no_increment: An increment is sent as byoyomi."]);

    cli.json("engines quirks gps no_increment=off");
    assert_eq!(cli.json(play)["reason"], "engine_failure");

    cli.json("engines quirks gps no_increment=auto");
    assert_eq!(cli.json(play)["reason"], "max_plies");
}

fn known_options_are_sent_and_shown_unless_the_user_sets_them() {
    let cli = Cli::new();
    cli.json("engines add MOCK --name yo -- --mock-engine option=NetworkDelay2");
    let log = || {
        cli.json("play --black yo --white builtin:1 --max-plies 2 --log usi.log");
        fs::read_to_string(cli.path("usi.log")).unwrap()
    };
    assert_mentions(&log(), &["> setoption name NetworkDelay2 value 0"]);
    assert_mentions(&cli.run("engines list").stdout, &["Unless you set them: NetworkDelay2=0"]);

    cli.json("engines set yo NetworkDelay2=1");
    assert_mentions(&log(), &["> setoption name NetworkDelay2 value 1"]);
}

fn a_review_turns_the_book_off_and_runs_one_copy_of_a_gpu_engine() {
    let cli = Cli::new();
    for (name, mv) in [("a.kif", "７六歩(77)"), ("b.kif", "２六歩(27)")] {
        fs::write(cli.path(name), format!("1 {mv}\n")).unwrap();
    }
    let log = |engine: &str, more: &str| {
        cli.json(&format!("review a.kif b.kif --engine {engine} --depth 1 -o {engine}/ --log usi.log{more}"));
        fs::read_to_string(cli.path("usi.log")).unwrap()
    };
    // Neither has been asked for its options before.
    cli.register("gpu", &["option=DNN_Batch_Size"]);
    cli.register("apery", &["switch=OwnBook"]);

    assert_eq!(log("gpu", "").matches("< usiok").count(), 1);
    assert_eq!(log("apery", " --engines 2").matches("> setoption name OwnBook value false").count(), 2);
}

fn a_review_by_a_council_turns_its_members_books_off() {
    let cli = Cli::new();
    fs::write(cli.path("a.kif"), "1 ７六歩(77)\n").unwrap();
    cli.register("apery", &["switch=OwnBook"]);
    cli.register("yo", &["switch=USI_OwnBook"]);
    cli.json("engines council both apery yo");
    let log = |command: &str| {
        cli.json(&format!("{command} --depth 1 --log usi.log"));
        fs::read_to_string(cli.path("usi.log")).unwrap()
    };

    let review = log("review a.kif --engine both");
    assert_mentions(&review, &["name OwnBook value false", "name USI_OwnBook value false"]);

    assert!(!log("play --black both --white builtin:1 --max-plies 2").contains("OwnBook value false"));
}

fn a_game_with_only_a_limit_that_the_engine_ignores_is_not_begun() {
    let cli = Cli::new();
    cli.register("sjaak", &["name=Sjaak II 1.4.1"]);
    let play = "play --black builtin:1 --white sjaak --max-plies 2";

    let refused = cli.run(&format!("{play} --nodes 1000"));

    assert_eq!((refused.code, saved_in(&cli.path("")).len()), (Some(1), 0));
    assert_mentions(&refused.stderr, &["sjaak ignores both a node limit", "Give it a clock"]);
    assert_eq!(cli.json(&format!("{play} --depth 1"))["reason"], "max_plies");
}

fn a_new_profile_starts_from_default() {
    let cli = Cli::new();
    cli.json("engines add MOCK --name e -- --mock-engine option=Threads");
    cli.json("engines set e Threads=2");
    let profiles = &cli.json("engines set e:wild Style=wild")[0]["profiles"];
    assert_eq!(profiles["wild"], json!({ "Threads": "2", "Style": "wild" }));
}

fn engines_and_profiles_stored_by_version_0_1_open_whole() {
    let cli = Cli::new();
    let stored = include_str!("stored/engines.ron");
    fs::write(cli.path("engines.ron"), stored).unwrap();
    fs::write(cli.path("profile.ron"), include_str!("stored/profile.ron")).unwrap();

    let list = cli.engines();
    let [yo, fairy] = ["yo", "fairy"].map(|name| list.get(name).unwrap());
    assert_eq!(list.resolve(&"yo:fast".parse().unwrap()).unwrap().saved["MinimumThinkingTime"], "100");
    assert_eq!(&Profile::import(&cli.path("profile.ron")).unwrap(), yo.profile("検討").unwrap());
    assert_eq!(yo.program.env["OMP_NUM_THREADS"], "2");
    assert_eq!(fairy.dialect.quirks, [Quirk::SwappedClocks].into());
    assert_eq!(fairy.dialect.switches, [(Extension::Id, false)].into());
    assert_eq!(list.resolve(&"Akara".parse().unwrap()).unwrap().council.unwrap().members[0].weight, 3);

    // A change that changes nothing writes all of it back.
    cli.json("engines extensions fairy id=off");
    let written = fs::read_to_string(cli.path("engines.ron")).unwrap();
    assert!(written.lines().eq(stored.lines()), "{written}");
}
