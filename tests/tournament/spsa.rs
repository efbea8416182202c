//! Tuning an engine whose best values are known: it resigns the sooner, the further it is from them.

use komadai::tournament::Moment;
use serde_json::{Value, json};

use crate::dashboard::Site;
use crate::sandbox::{Sandbox, engine};

crate::trials![
    the_values_converge_on_the_best_and_a_killed_run_ends_the_same,
    one_update_follows_the_classic_schedule,
    a_tuning_is_extended_from_the_values_that_it_reached,
    parameters_are_selected_from_the_engines_own_list,
    a_failed_regression_check_takes_the_values_back,
    small_steps_end_the_run_early,
    a_space_that_does_not_fit_is_refused,
    an_engine_that_does_not_start_moves_nothing,
    an_invalid_game_is_never_taken_for_a_draw,
];

const RUN: &str = "run spsa config.yaml --run-dir run";

fn space() -> Value {
    let parameter = |option: &str, kind: &str, initial: u32| {
        json!({
            "id": option.to_lowercase(),
            "target": { "option": option, "value_encoding": "integer" },
            "value_type": kind,
            "initial": initial,
            "bounds": { "min": 0, "max": 100 },
            "schedule": { "c_end": 4, "r_end": 0.05 },
        })
    };
    json!({ "target": { "required_options_policy": "strict" }, "parameters": [parameter("Attack", "int", 20), parameter("Defence", "float", 80)] })
}

fn tuning(updates: u32, quirks: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new(&json!({
        "engines": [engine("tuned", &[&["best=60,35"], quirks].concat())],
        "rules": { "time_control": { "byoyomi_ms": 60_000 }, "initial_positions": { "type": "builtin" } },
        "spsa": { "space": "space.yaml", "num_updates": updates, "num_parallel": 2, "algorithm": { "A": 10 } },
    }));
    sandbox.write("space.yaml", space().to_string());
    sandbox
}

fn values(sandbox: &Sandbox) -> [f64; 2] {
    ["attack", "defence"].map(|id| sandbox.json("run/spsa/current.json")["theta"][id].as_f64().unwrap())
}

fn the_values_converge_on_the_best_and_a_killed_run_ends_the_same() {
    let whole = tuning(300, &[]);
    let [table, _] = whole.succeed(RUN);
    let [attack, defence] = values(&whole);
    let current = whole.json("run/spsa/current.json");
    assert!((attack - 60.0).abs() < 4.0 && (defence - 35.0).abs() < 4.0, "{attack}, {defence}");
    assert!(current["update_idx"] == 300 && table.contains("Attack"), "{current} {table}");
    let history = whole.snapshot().tuning.unwrap().history;
    assert!(
        history.len() <= 257 && *history[0].values == [20.0, 80.0] && history.last().unwrap().update == 300
    );
    let site = Site::open(&whole, "dashboard serve --run-dir run --port 0");
    assert_eq!(site.get("spsa/summary")["options"], current["options"]);

    let killed = tuning(300, &[]);
    for games in [41, 150] {
        let _runner = killed.spawn(RUN);
        killed.wait_for_games(games);
    }
    assert!(killed.games().len() < 600);
    killed.refuse(&format!("{RUN} --spsa algorithm.A=11"), "SPSA settings");
    killed.succeed(&format!("{RUN} --spsa num_parallel=1"));
    assert_eq!((killed.json("run/spsa/current.json"), killed.games().len()), (current, 600));
}

fn a_tuning_is_extended_from_the_values_that_it_reached() {
    let check = "--spsa.ltc_regression enabled=true every_n_updates=4 total_pairs=1";
    for more in ["", check] {
        let sandbox = tuning(6, &[]);
        let mut config = sandbox.json("config.yaml");
        config["spsa"]["algorithm"]["A"] = json!({ "mode": "ratio", "value": 0.1 });
        sandbox.write("config.yaml", config.to_string());
        sandbox.succeed(&format!("{RUN} {more}"));
        let before = sandbox.snapshot().tuning.unwrap().history;

        sandbox.succeed(&format!("{RUN} {more} --spsa num_updates=9"));
        sandbox.refuse(&format!("{RUN} {more} --spsa num_updates=12 algorithm.A.value=0.2"), "SPSA settings");
        sandbox.succeed(&format!("{RUN} {more} --spsa num_updates=12"));

        let after = sandbox.snapshot().tuning.unwrap().history;
        let is_kept = |(old, new): (&Moment, &Moment)| (old.values[0] - new.values[0]).abs() < 1e-9;
        assert!(after.len() == 13 && before.iter().zip(&after).all(is_kept), "{before:?} {after:?}");
        assert!((values(&sandbox)[0] - after[12].values[0]).abs() < 1e-9);
    }
}

fn one_update_follows_the_classic_schedule() {
    let sandbox = tuning(2, &[]);
    let mut space = space();
    space["parameters"].as_array_mut().unwrap().pop();
    sandbox.write("space.yaml", space.to_string());

    sandbox.succeed(&format!("{RUN} --logging usi_transcript=true"));

    // The higher value wins both games.
    let c = 4.0 * 2f64.powf(0.101);
    let r = 0.05 * 16.0 * (12.0f64 / 11.0).powf(0.602) / (c * c);
    let moved = sandbox.snapshot().tuning.unwrap().history[1].values[0];
    assert!((moved - (20.0 + r * c * 2.0)).abs() < 1e-9, "{moved}");
    let sent = sandbox.read("run/transcripts/game-spsa-u000001-p000000-black-black.log");
    let at = |line| sent.rfind(line).unwrap_or_else(|| panic!("{line}: {sent}"));
    assert!([at("setoption name Attack"), at("setoption name Clear Hash"), at("isready")].is_sorted());
}

fn parameters_are_selected_from_the_engines_own_list() {
    let sandbox = tuning(3, &[]);
    sandbox.write("space.yaml", "select: [attack]\noverrides: {attack: {initial: 10, bounds: {max: 70}}}");
    sandbox.succeed(RUN);
    let state = sandbox.snapshot().tuning.unwrap();
    let [parameter] = &state.tuning.parameters[..] else { panic!("one was selected") };
    assert_eq!((&*parameter.option, parameter.min, parameter.max), ("Attack", 0.0, 70.0));
    assert!(state.present().values[0] > 10.0);

    sandbox.write("space.yaml", "select: [luck]");
    sandbox.refuse(&format!("{RUN} --no-resume"), "luck");
    sandbox.refuse("run spsa config.yaml --engine engine=builtin:random", "usi_tunables");
}

fn a_failed_regression_check_takes_the_values_back() {
    let check =
        "--spsa.ltc_regression enabled=true every_n_updates=40 total_pairs=2 time_control.node_limit=9";
    let passing = tuning(80, &[]);
    passing.succeed(&format!("{RUN} {check} pass_criteria.min_winrate=0.6"));
    let checks = passing.snapshot().tuning.unwrap().checks;
    assert!(
        checks.len() == 2 && checks.iter().all(|check| check.has_passed && check.tally.games() == 4),
        "{checks:?}"
    );
    assert!(values(&passing)[0] > 20.0 && passing.games().len() == 168);

    // Four games cannot show a gain of five Elo.
    let failing = tuning(40, &[]);
    failing.succeed(&format!("{RUN} {check} pass_criteria.sprt.elo1=5"));
    assert_eq!(values(&failing), [20.0, 80.0]);
}

fn small_steps_end_the_run_early() {
    let sandbox = tuning(50, &[]);
    sandbox.succeed(&format!("{RUN} --spsa early_stop.threshold=100"));
    assert_eq!(sandbox.ending(), ["clean", "early_stopped"]);
    assert!(sandbox.games().len() < 20 && values(&sandbox) != [20.0, 80.0]);
}

fn a_space_that_does_not_fit_is_refused() {
    for (key, value, complaint) in [
        ("/initial", json!(101), "parameters[0].initial: it must satisfy 0 <= initial <= 100"),
        ("/bounds/max", json!(99.5), "parameters[0].bounds.max"),
        ("/schedule/c_end", json!(0), "0 < c_end"),
        ("/id", json!("defence"), "more than once"),
        ("/target/option", json!("Atack"), "Attack"),
        ("/bounds/max", json!(101), "101"),
    ] {
        let sandbox = tuning(2, &[]);
        let mut space = space();
        *space["parameters"][0].pointer_mut(key).unwrap() = value;
        sandbox.write("space.yaml", space.to_string());
        sandbox.refuse(RUN, complaint);
    }
    let sandbox = tuning(2, &[]);
    sandbox.refuse(&format!("{RUN} --engine engine=builtin options.attack=3"), "also set");
    sandbox.refuse(&format!("{RUN} --tournament games_per_pair=4"), "no place in an SPSA run");
    sandbox.refuse(&format!("{RUN} --rules initial_positions.flip_policy=none"), "pair_both");
}

fn an_invalid_game_is_never_taken_for_a_draw() {
    let sandbox = tuning(5, &["hang-at=0"]);
    let silent = "--rules.time_control byoyomi_ms=0 node_limit=9 max_wait_ms=50 --spsa pairs_per_update=2 num_parallel=3";
    sandbox.refuse(&format!("{RUN} {silent}"), "too many timeouts");
    assert_eq!((sandbox.games().len(), &sandbox.json("run/spsa/current.json")["update_idx"]), (0, &json!(0)));
}

fn an_engine_that_does_not_start_moves_nothing() {
    let sandbox = tuning(5, &["dies-loading"]);
    sandbox.refuse(RUN, "nn.bin");
    assert_eq!((sandbox.games().len(), values(&sandbox)), (0, [20.0, 80.0]));
}
