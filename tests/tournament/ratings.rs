//! The figures by engine, and one list of ratings from many runs.

use serde_json::{Value, json};

use crate::sandbox::{RUN, Sandbox, config, engine, loser, resigner};

crate::trials![
    a_built_in_engine_is_one_player_in_any_language,
    each_engine_has_its_speed_time_faults_and_pairs,
    runs_are_linked_by_their_engines_and_namesakes_are_kept_apart,
];

fn each_engine_has_its_speed_time_faults_and_pairs() {
    let mut slow = engine("slow", &["think=400"]);
    slow["time_control"] = json!({ "byoyomi_ms": 10, "expiry_margin_ms": 0 });
    let builtin = json!({ "name": "builtin", "engine": "builtin", "time_control": { "byoyomi_ms": null, "depth_limit": 3 } });
    let sandbox = Sandbox::new(&config(&[builtin, engine("crashing", &["crash-at=2"]), slow], 2));

    let [text, _] = sandbox.succeed(RUN);

    let summary = sandbox.ask("results summary run");
    let column = |key: &str| (0..3).map(|engine| summary["engines"][engine][key].clone()).collect::<Value>();
    assert_eq!([column("time_losses"), column("crashes")], [json!([0, 0, 4]), json!([0, 2, 0])]);
    assert_eq!(column("pentanomial"), json!([[0, 0, 0, 0, 2], [1, 0, 0, 0, 1], [2, 0, 0, 0, 0]]));
    let own = "FROM game_move JOIN game ON game.id = game_id
        WHERE wall_time_ms IS NOT NULL AND iif(ply % 2, white_player_id, black_player_id) = 1";
    assert_eq!(column("moves")[0], sandbox.query::<u32>(&format!("SELECT count(*) {own}")));
    assert_eq!(column("mean_depth")[0], sandbox.query::<f64>(&format!("SELECT avg(depth) {own}")));
    assert!(column("nps")[0].as_u64() > Some(0) && column("nps")[2].is_null(), "{summary}");
    assert!(text.contains("Nodes/s") && text.contains("pentanomial"), "{text}");
    // What the run printed from its own sums is what is read back.
    assert!(sandbox.succeed("results summary run")[0].contains(text.split_once("\n\n").unwrap().0));
}

fn runs_are_linked_by_their_engines_and_namesakes_are_kept_apart() {
    let sandbox = Sandbox::new(&Value::Null);
    let play = |name: &str, engines: &[Value]| {
        let mut config = config(engines, 4);
        config["rules"]["adjudication"] = json!({});
        config["rules"]["initial_positions"] = json!({ "type": "builtin" });
        sandbox.write("config.yaml", config.to_string());
        sandbox.succeed(&format!("run tournament config.yaml --experiment-name {name}"));
    };
    sandbox.refuse("results ratings", "There is no run in");
    play("one", &[engine("dev", &[]), resigner("base \"1\"")]);
    play("again", &[engine("dev", &[]), resigner("base \"1\"")]);
    play("two", &[resigner("dev"), resigner("base \"1\"")]);
    play("apart", &[resigner("x"), resigner("y")]);
    sandbox.write("config.yaml", config(&[loser("x"), loser("z")], 1).to_string());
    sandbox.succeed(RUN);

    let list = sandbox.ask("results ratings --pgn all.pgn");
    let column = |list: &Value, key: &str| {
        list["engines"].as_array().unwrap().iter().map(|row| row[key].clone()).collect::<Value>()
    };
    assert_eq!(
        json!([list["games"], list["repeated_games"], column(&list, "group")]),
        json!([12, 4, [1, 1, 1, 2, 2]])
    );
    let best = list["engines"][0]["name"].as_str().unwrap();
    assert!(best.starts_with("dev@") && list["engines"][0]["wins"] == 4, "{list}");
    let pgn = sandbox.read("all.pgn");
    assert_eq!(pgn.matches("[Result ").count(), 12);
    assert!(pgn.contains(&format!("[White \"{best}\"]\n[Black \"base '1'\"]\n[Result \"1-0\"]")), "{pgn}");

    sandbox.refuse("results ratings --anchor dev", best);
    sandbox.refuse("results ratings run --pgn run/game.db", "is not written over");
    sandbox.refuse("results ratings nowhere", "no run in nowhere");
    let pooled = sandbox.ask("results ratings home run run --by-name --anchor x --anchor-elo 3000");
    let anchor = pooled["engines"].as_array().unwrap().iter().find(|row| row["is_anchor"] == true).unwrap();
    assert_eq!(
        json!([anchor["elo"], anchor["margin"], anchor["group"], anchor["runs"]]),
        json!([3000.0, 0.0, 1, 2])
    );
    assert_eq!(json!([pooled["runs"], column(&pooled, "group")]), json!([5, [1, 1, 1, 2, 2]]));
    assert!(sandbox.succeed("results ratings")[0].contains("No game links these groups"));
}

fn a_built_in_engine_is_one_player_in_any_language() {
    let sandbox = Sandbox::new(&Value::Null);
    for (run, name) in [("en", "Komadai (Random)"), ("ja", "Komadai（ランダム）")] {
        let builtin = json!({ "name": name, "engine_path": "builtin:random" });
        sandbox.write("config.yaml", config(&[builtin, resigner(run)], 1).to_string());
        sandbox.succeed(&format!("run tournament config.yaml --run-dir {run}"));
    }

    let list = sandbox.ask("results ratings en ja");

    assert_eq!(list["engines"].as_array().unwrap().len(), 3, "{list}");
}
