//! The same command with more games adds them to its run.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use komadai::tournament::{Form, Plan, open_run, past_runs};
use serde_json::json;

use crate::resuming::copy;
use crate::sandbox::{RUN, Sandbox, config, engine, loser, pair, resigner};

crate::trials![
    every_kind_of_schedule_keeps_its_games_and_gains_the_rest,
    without_a_directory_the_run_is_found_unless_an_engine_has_changed,
    an_extension_that_is_killed_resumes,
    an_undecided_test_goes_on_and_a_decided_one_does_not,
    a_run_of_version_0_1_0_is_extended_and_fills_in_the_form,
    time_odds_go_through_the_form,
];

fn every_kind_of_schedule_keeps_its_games_and_gains_the_rest() {
    for (order, flip, scheduler) in [
        ("pairwise", "pair_both", "round_robin"),
        ("shuffle", "random", "round_robin"),
        ("interleave", "alternate", "gauntlet"),
    ] {
        let mut config = config(&[resigner("a"), resigner("b"), resigner("c")], 3);
        config["tournament"]["game_order"] = order.into();
        config["tournament"]["scheduler"] = scheduler.into();
        config["rules"]["adjudication"] = json!({});
        config["rules"]["initial_positions"] = json!({ "type": "builtin", "flip_policy": flip });
        let sandbox = Sandbox::played(&config);
        for length in [4, 8] {
            let before = sandbox.games();
            sandbox.succeed(&format!("{RUN} --games {length}"));
            assert!(sandbox.games().starts_with(&before), "{order}");
        }
        sandbox.succeed(&format!("{RUN} --games 8"));
        sandbox.refuse(RUN, "can only be made longer");
        sandbox.refuse(&format!("{RUN} --games 10 --tournament seed=1"), "another schedule");

        let games = sandbox.games();
        let mut openings = BTreeMap::<_, Vec<_>>::new();
        for game in &games {
            let pairing =
                [game.players.black, game.players.white].map(|player| 1 << player).iter().sum::<u32>();
            openings.entry(pairing).or_default().push(game.opening.clone());
        }
        for list in openings.values_mut() {
            list.sort();
        }
        let first = openings.values().next().unwrap();
        assert!(first.len() == 8 && openings.values().all(|list| list == first), "{order}: {openings:?}");
        assert_eq!(HashSet::<_>::from_iter(first).len(), if flip == "pair_both" { 4 } else { 8 });
        let numbers = HashSet::<_>::from_iter(games.iter().map(|game| game.number));
        assert_eq!(
            [numbers.len(), sandbox.count("run/records"), sandbox.snapshot().scheduled],
            [games.len(); 3]
        );
        assert_eq!(sandbox.ending(), ["clean", "schedule-complete"]);
    }
}

fn without_a_directory_the_run_is_found_unless_an_engine_has_changed() {
    let sandbox = Sandbox::new(&config(&[loser("a"), loser("b"), loser("c")], 2));
    let lengths = || past_runs(&sandbox.home()).iter().map(|run| run.completed).collect::<Vec<_>>();
    sandbox.succeed("run tournament config.yaml");
    for (games, total) in [(4, 12), (6, 18)] {
        let [_, said] = sandbox.succeed(&format!("run tournament config.yaml --games {games}"));
        assert!(lengths() == [total] && said.contains(&format!("{}", total - 6)), "{said}");
    }

    sandbox.succeed("run tournament config.yaml --games 8 --rules time_control.byoyomi_ms=50000");
    assert_eq!(lengths(), [24, 18]);
    sandbox.succeed("run tournament config.yaml --games 6");
    assert_eq!(lengths(), [18, 24, 18]);
}

fn an_extension_that_is_killed_resumes() {
    let engines = ["a", "b", "c"].map(|name| engine(name, &["think=10"]));
    let sandbox = Sandbox::played(&config(&engines, 2));
    let runner = sandbox.spawn(&format!("{RUN} --games 10"));
    sandbox.wait_for_games(8);
    drop(runner);
    let stopped = sandbox.snapshot();
    assert!(stopped.resumable && stopped.scheduled == 30 && stopped.games.len() < 30);
    assert_eq!(Plan::resume(&sandbox.path("run"), &sandbox.home()).unwrap().total_games(), 30);

    sandbox.succeed(&format!("{RUN} --games 10"));

    let run = sandbox.snapshot();
    assert_eq!(
        [run.crosstable[0][1], run.crosstable[0][2], run.crosstable[1][2]].map(|tally| tally.games()),
        [10; 3]
    );
}

fn an_undecided_test_goes_on_and_a_decided_one_does_not() {
    let mut config = config(&[engine("new", &[]), resigner("old")], 2);
    config["tournament"].as_object_mut().unwrap().remove("games_per_pair");
    config["rules"]["adjudication"] = json!({});
    config["sprt"] = json!({ "elo1": 200, "max_games": 2, "model": "gsprt-pentanomial-v1" });
    let sandbox = Sandbox::new(&config);
    let test = "run sprt config.yaml --run-dir run";
    assert!(sandbox.succeed(test)[1].contains("a larger --games"));
    assert_eq!(sandbox.ask(test)["sprt"]["decision"], "continue");
    assert!(sandbox.snapshot().can_be_extended());

    let decided = sandbox.ask(&format!("{test} --sprt max_games=100"));
    assert_eq!(decided["sprt"]["decision"], "accept_h1");
    assert_eq!(decided["head_to_head"]["pentanomial"], decided["sprt"]["penta_bins"]);

    let [_, said] = sandbox.succeed(&format!("{test} --games 200"));
    let run = sandbox.snapshot();
    assert!(said.contains("more games are not added") && !run.can_be_extended(), "{said}");
    assert_eq!((json!(run.games.len()), run.scheduled), (decided["completed_games"].clone(), 100));
}

fn a_run_of_version_0_1_0_is_extended_and_fills_in_the_form() {
    let sandbox = Sandbox::new(&pair(1));
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/tournament/stored"), &sandbox.path(""));
    let before = sandbox.games();
    assert_eq!(sandbox.snapshot().standings.iter().map(|standing| standing.effort.moves).sum::<u64>(), 50);
    assert_eq!(Plan::extend(&sandbox.path("run"), 14, &sandbox.home()).unwrap().total_games(), 14);

    sandbox.succeed("run sprt config.yaml --run-dir run --games 14");

    assert!(sandbox.games().starts_with(&before) && sandbox.games().len() == 14);
    let form = Form::of_run(&sandbox.path("run")).unwrap();
    assert_eq!((form.games, &*form.engines[1].name, form.rules.max_plies), (14, "base", Some(10)));
    assert_eq!(form.plan(&sandbox.home()).unwrap().total_games(), 14);
}

fn time_odds_go_through_the_form() {
    let mut config = pair(1);
    config["engines"][1]["time_control"] =
        json!({ "byoyomi_ms": null, "time_ms": 20_000, "increment_ms": 200, "expiry_margin_ms": 9000 });
    let sandbox = Sandbox::new(&config);
    let mut form = Form::load(&sandbox.path("config.yaml")).unwrap();
    let own = form.engines[1].limits.unwrap();
    assert_eq!(
        (form.engines[0].limits, komadai::tournament::limits_text(&own)),
        (None, "20 s + 0.2 s".into())
    );

    form.engines[0].limits = form.engines[1].limits.take();
    form.save(&sandbox.path("config.yaml")).unwrap();
    sandbox.succeed(RUN);

    let settings = open_run(&sandbox.path("run")).unwrap().settings;
    assert_eq!([settings.engines[0].limits, settings.engines[1].limits], [own, form.limits]);
    assert_eq!(sandbox.json("run/manifest.json")["engines"][1]["time_control"]["expiry_margin_ms"], 9000);
}
