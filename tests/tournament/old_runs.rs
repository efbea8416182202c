//! A run that version 0.1.0 began goes on as it was.

use serde_json::{Value, json};

use crate::sandbox::{RUN, Sandbox, config};
use crate::scripted::{build, entry};

crate::trials![
    a_test_that_was_decided_on_repeats_is_undecided_and_resumes,
    a_test_from_the_even_position_that_has_its_result_gives_it_again,
    an_empty_sprt_key_stays_a_test_in_the_run_that_it_began,
    engines_keep_the_values_and_the_defaults_that_they_began_with,
    a_changed_environment_is_refused,
];

/// Runs `config` with the `flags` that make it mean what it meant to 0.1.0, and takes from the run's files what
/// that version did not write.
fn played_by_0_1_0(config: &str, flags: &str, habits: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new(&Value::Null);
    sandbox.write("config.yaml", config);
    build(&sandbox, "a", habits);
    build(&sandbox, "b", &[]);
    sandbox.succeed(&format!("{RUN} {flags}"));
    edit(&sandbox, "run/manifest.json", |manifest| {
        for engine in manifest["engines"].as_array_mut().unwrap() {
            let added = ["reads", "environment", "dialect", "ssh", "builtin_source"];
            engine.as_object_mut().unwrap().retain(|key, _| !added.contains(&&**key));
        }
    });
    edit(&sandbox, "run/state.json", |state| _ = state.as_object_mut().unwrap().remove("valid_games_count"));
    sandbox
}

fn edit(sandbox: &Sandbox, file: &str, change: impl FnOnce(&mut Value)) {
    let mut value = sandbox.json(file);
    change(&mut value);
    sandbox.write(file, value.to_string());
}

/// Leaves the run as if it had ended for `reason` after its first `games`.
fn end_after(sandbox: &Sandbox, games: u32, reason: &str) {
    let deletion =
        format!("DELETE FROM game_move WHERE game_id > {games}; DELETE FROM game WHERE id > {games}");
    rusqlite::Connection::open(sandbox.path("run/game.db")).unwrap().execute_batch(&deletion).unwrap();
    edit(sandbox, "run/state.json", |state| {
        state["completed_games_count"] = games.into();
        if let Some(valid) = state.get_mut("valid_games_count") {
            *valid = games.into();
        }
    });
    edit(sandbox, "run/completion_status.json", |status| {
        status["status"] = if reason == "cancelled" { "failed" } else { "clean" }.into();
        status["termination_reason"] = reason.into();
        status["completed"] = games.into();
    });
}

fn match_of(games: u32) -> Value {
    config(&[entry("a"), entry("b")], games)
}

fn test_of(games: u32) -> String {
    let mut test = match_of(games);
    test["rules"]["adjudication"] = json!({});
    test["sprt"] = json!({ "elo1": 10 });
    test.to_string()
}

const EVEN: &str = "--rules initial_positions.type=startpos";

fn a_test_that_was_decided_on_repeats_is_undecided_and_resumes() {
    let sandbox = played_by_0_1_0(&test_of(12), EVEN, &[]);
    end_after(&sandbox, 6, "sprt-finished");

    let [summary, _] = sandbox.succeed("results summary run");
    let run = sandbox.snapshot();
    assert!(summary.contains("Status: Undecided") && !summary.contains("Decided"), "{summary}");
    assert!(summary.contains("the games that count do not decide it") && run.resumable, "{summary}");

    sandbox.succeed(RUN);
    assert_eq!(
        (sandbox.games().len(), sandbox.ending()),
        (12, ["clean", "schedule-complete"].map(String::from))
    );
}

fn a_test_from_the_even_position_that_has_its_result_gives_it_again() {
    let sandbox = played_by_0_1_0(&test_of(4), EVEN, &[]);

    assert_eq!(sandbox.ask(RUN)["completed_games"], 4);
}

fn an_empty_sprt_key_stays_a_test_in_the_run_that_it_began() {
    let mut config = match_of(6);
    config["sprt"] = Value::Null;
    let sandbox = played_by_0_1_0(&config.to_string(), &format!("{EVEN} --sprt elo0=0"), &[]);
    end_after(&sandbox, 2, "cancelled");

    let resumed = sandbox.ask(RUN);

    assert_eq!([&resumed["completed_games"], &resumed["sprt"]["elo1"]], [&json!(6), &json!(5.0)]);
    assert_eq!(sandbox.ask(&format!("{RUN}-new"))["sprt"], Value::Null);
}

fn engines_keep_the_values_and_the_defaults_that_they_began_with() {
    let declarations = "echo 'id name YaneuraOu'; echo 'option name Ver type string default 0'; \
        echo 'option name NetworkDelay2 type spin default 1120 min 0 max 10000'; echo \"$*\" > arguments";
    let mut config = match_of(6);
    config["engines"][0]["options"] = json!({ "Ver": "1.1" });
    config["engines"][0]["engine_args"] = json!(["7.0"]);
    config["logging"] = json!({ "usi_transcript": true });
    let config = config.to_string();
    let sandbox = played_by_0_1_0(&config, "", &[("usi", declarations)]);
    assert!(sandbox.transcript(0, "black").contains("NetworkDelay2 value 0"));
    sandbox.write("config.yaml", config.replace("\"1.1\"", "1.10").replace("\"7.0\"", "007"));

    for games in [2, 4] {
        end_after(&sandbox, games, "cancelled");
        sandbox.succeed(RUN);

        let sent = sandbox.transcript(games as usize, "black");
        assert!(sent.contains("Ver value 1.1\n") && sent.contains("NetworkDelay2 value 1120"), "{sent}");
        assert_eq!(sandbox.read("a/arguments"), "7.0\n");
    }
    sandbox.write("config.yaml", config.replace("\"1.1\"", "1.2"));
    sandbox.refuse(RUN, "a: options.Ver");
}

fn a_changed_environment_is_refused() {
    let mut config = match_of(4);
    config["engines"][0]["environment"] = json!({ "MODE": "one" });
    let sandbox = played_by_0_1_0(&config.to_string(), "", &[]);
    end_after(&sandbox, 2, "cancelled");

    sandbox.write("config.yaml", config.to_string().replace("one", "two"));
    sandbox.refuse(RUN, "a: environment.MODE");

    sandbox.write("config.yaml", config.to_string());
    assert_eq!(sandbox.ask(RUN)["completed_games"], 4);
}
