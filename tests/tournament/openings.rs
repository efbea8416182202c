//! Where a run's openings come from, in which order, and draws by score.

use komadai::tournament::{GameResult, Plan, open_game};
use serde_json::{Value, json};

use crate::sandbox::{RUN, Sandbox, config, pair, resigner};

crate::trials![
    openings_go_in_order_from_an_index_and_round_again,
    games_give_their_first_moves_each_position_once,
    a_book_gives_each_of_its_lines,
    what_does_not_fit_the_source_is_refused,
    a_run_on_the_first_200_openings_goes_on_with_them,
    even_scores_draw_a_game,
];

fn with_openings(games: u32, positions: Value) -> Sandbox {
    let mut config = config(&[resigner("a"), resigner("b")], games);
    config["rules"] = json!({ "time_control": { "byoyomi_ms": 60_000 }, "initial_positions": positions });
    config["rules"]["initial_positions"]["flip_policy"] = "none".into();
    Sandbox::new(&config)
}

/// The moves of each game, which are those of its opening.
fn played(sandbox: &Sandbox) -> Vec<String> {
    sandbox.succeed(RUN);
    let moves = |id: &str| {
        let record = open_game(&sandbox.path("run"), id).unwrap().record;
        record.history_at(record.end_of_main_line()).unwrap().usi().replace("startpos moves ", "")
    };
    sandbox.games().iter().map(|game| moves(&game.id)).collect()
}

fn openings_go_in_order_from_an_index_and_round_again() {
    let sandbox = with_openings(4, json!({ "type": "file", "source": "lines.txt", "start_index": 2 }));
    sandbox.write("lines.txt", "7g7f\n# a remark\n2g2f\n5g5f\n");

    assert_eq!(played(&sandbox), ["2g2f", "5g5f", "7g7f", "2g2f"]);
}

fn games_give_their_first_moves_each_position_once() {
    let positions =
        json!({ "type": "file", "source": "games", "plies": 2, "selection_policy": "sequential" });
    let sandbox = with_openings(3, positions);
    sandbox.write("games/a.ki2", "▲７六歩 △３四歩 ▲２六歩");
    sandbox.write("games/b.usi", "startpos moves 7g7f 3c3d 6g6f\nstartpos moves 2g2f 8c8d 2f2e\n");
    sandbox.write("games/c.ki2", "▲５六歩\nまで1手で先手の勝ち");

    assert_eq!(played(&sandbox), ["7g7f 3c3d", "2g2f 8c8d", "7g7f 3c3d"]);
}

fn a_book_gives_each_of_its_lines() {
    let sandbox =
        with_openings(3, json!({ "type": "file", "source": "book.db", "plies": 2, "start_index": 1 }));
    sandbox.write("a.usi", "startpos moves 7g7f 3c3d 6g6f\nstartpos moves 7g7f 8c8d\nstartpos moves 2g2f\n");
    sandbox.succeed("books build a.usi -o book.db");

    let mut lines = played(&sandbox);

    lines.sort();
    assert_eq!(lines, ["2g2f", "7g7f 3c3d", "7g7f 8c8d"]);
}

fn what_does_not_fit_the_source_is_refused() {
    for (positions, complaint) in [
        (json!({ "type": "builtin", "start_index": 9000 }), "only 5000 openings"),
        (json!({ "type": "builtin", "start_index": 2, "selection_policy": "cycle" }), "sequential"),
        (json!({ "type": "builtin", "builtin_set": 300 }), "builtin_set"),
        (json!({ "type": "file", "source": "bad.kif" }), "bad.kif"),
    ] {
        let sandbox = with_openings(2, positions);
        sandbox.write("bad.kif", "nothing");
        sandbox.refuse(&format!("{RUN} --validate-only"), complaint);
    }
}

/// Version 0.1.0 had no other set, and no key for it.
fn a_run_on_the_first_200_openings_goes_on_with_them() {
    let sandbox = with_openings(2, json!({ "type": "builtin" }));
    sandbox.succeed(&format!("{RUN} --rules initial_positions.builtin_set=200"));
    let mut manifest = sandbox.json("run/manifest.json");
    manifest["rules"]["initial_positions"].as_object_mut().unwrap().remove("builtin_set").unwrap();
    sandbox.write("run/manifest.json", manifest.to_string());
    let resolved = sandbox.read("run/inputs/config_resolved.yaml");
    let lines: Vec<_> = resolved.lines().filter(|line| !line.contains("builtin_set")).collect();
    sandbox.write("run/inputs/config_resolved.yaml", lines.join("\n"));
    let is_among = |set: &str, moves: &String| set.lines().any(|line| line.ends_with(moves));

    sandbox.write(
        "config.yaml",
        sandbox.read("config.yaml").replace("games_per_pair\":2", "games_per_pair\":4"),
    );
    let resumed = played(&sandbox);

    assert_eq!(resumed.len(), 4);
    assert!(resumed.iter().all(|moves| is_among(include_str!("../../assets/openings.txt"), moves)));
    Plan::resume(&sandbox.path("run"), &sandbox.home()).unwrap();
    let new = played(&with_openings(2, json!({ "type": "builtin" })));
    assert!(new.iter().all(|moves| is_among(include_str!("../../assets/openings-large.txt"), moves)));
}

/// The mock scores a position with its number of moves.
fn even_scores_draw_a_game() {
    let mut config = pair(2);
    config["rules"]["adjudication"] =
        json!({ "max_plies": 12, "draw_threshold_cp": 500, "draw_move_count": 2, "draw_min_plies": 7 });

    let sandbox = Sandbox::played(&config);

    let game = &sandbox.games()[0];
    assert_eq!((game.result, game.plies, &*game.reason_name()), (GameResult::Drawn, 7, "Draw by score"));
    assert_eq!(sandbox.query::<String>("SELECT game_result FROM game"), "DRAW_BY_ADJUDICATION");
    sandbox.refuse(&format!("{RUN} --rules adjudication.draw_min_plies=8"), "other options, clocks or rules");
}
