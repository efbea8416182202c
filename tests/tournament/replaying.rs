//! What a transcript holds, and `replay-position`.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, config, engine, pair};

crate::trials![
    with_no_transcript_the_runs_limit_on_nodes_holds,
    a_later_games_transcript_tells_how_its_engine_was_set_up,
    the_searches_of_a_game_are_repeated_to_the_node,
    a_move_on_a_clock_is_searched_again_to_its_nodes,
    two_engines_are_compared_and_bad_requests_are_refused,
];

const REPLAY: &str = "replay-position --run-dir run";

fn a_later_games_transcript_tells_how_its_engine_was_set_up() {
    let mut config = pair(3);
    config["engines"][0]["options"] = json!({ "Style": "wild" });
    config["engines"][0]["environment"] = json!({ "TOKEN": "hush-hush" });
    config["logging"] = json!({ "usi_transcript": true });

    let transcript = Sandbox::played(&config).transcript(2, "black");

    assert!(!transcript.contains(" usi\n") && !transcript.contains("hush"), "{transcript}");
    for line in [
        &format!("# program: {}", config["engines"][0]["engine_path"].as_str().unwrap()),
        "# arguments: [\"--mock-engine\"]",
        "# environment: [\"TOKEN\"]",
        "# setup: setoption name Style value wild",
        "# setup: setoption name USI_Hash value 64",
    ] {
        assert!(transcript.lines().any(|known| known == line), "{line}: {transcript}");
    }
}

fn the_searches_of_a_game_are_repeated_to_the_node() {
    let entry =
        |name| json!({ "name": name, "engine": "builtin", "options": { "Threads": 1, "USI_Hash": 2 } });
    let mut config = config(&[entry("a"), entry("b")], 2);
    config["rules"] = json!({
        "time_control": { "depth_limit": 4 },
        "adjudication": { "max_plies": 9 },
        "initial_positions": { "type": "file", "source": "lines.txt" },
    });
    config["logging"] = json!({ "usi_transcript": true });
    let sandbox = Sandbox::new(&config);
    sandbox.write("lines.txt", "1g1f 9c9d");
    sandbox.succeed(crate::sandbox::RUN);
    let id = &sandbox.games()[1].id;

    let report = sandbox.ask(&format!("{REPLAY} --game-id {id} --ply 9 --replay-history"));

    let search = &report["searches"][0];
    let nodes: u32 = sandbox.query("SELECT nodes FROM game_move WHERE game_id = 2 AND ply = 8");
    assert_eq!(
        [&search["engine"], &search["go"], &search["bestmove"]],
        [&json!("b"), &json!("go depth 4"), &report["saved_move"]]
    );
    assert_eq!([&search["replayed_searches"], &search["nodes"]], [3, nodes]);
}

fn a_move_on_a_clock_is_searched_again_to_its_nodes() {
    let entry = |name| json!({ "name": name, "engine": "builtin:4" });
    let mut config = config(&[entry("a"), entry("b")], 1);
    config["rules"] = json!({
        "time_control": { "time_ms": 60_000 },
        "adjudication": { "max_plies": 9 },
        "initial_positions": { "type": "file", "source": "lines.txt" },
    });
    let sandbox = Sandbox::new(&config);
    sandbox.write("lines.txt", "1g1f 9c9d");
    sandbox.succeed(crate::sandbox::RUN);

    let report = sandbox.ask(&format!("{REPLAY} --game-id 1 --ply 9"));

    let nodes: u32 = sandbox.query("SELECT nodes FROM game_move WHERE ply = 8");
    assert_eq!(report["searches"][0]["go"], format!("go nodes {nodes}"));
}

fn two_engines_are_compared_and_bad_requests_are_refused() {
    let sandbox = Sandbox::played(&config(&[engine("a", &[]), engine("b", &[])], 1));
    let words = format!("{REPLAY} --game-id 1 --ply 3");

    let report =
        sandbox.ask(&format!("{words} --compare a b --nodes 9 --emit-transcript --option Style=wild"));

    assert_eq!(
        [&report["bestmove_equal"], &report["searches"][1]["matches_saved_move"]],
        [&Value::Bool(true); 2]
    );
    assert_eq!(report["searches"][0]["score"], "cp 2");
    assert!(sandbox.read(report["searches"][1]["transcript"].as_str().unwrap()).contains("Style value wild"));
    let [text, _] =
        sandbox.succeed(&format!("{words} --engine builtin --infinite --timeout 0.1 --searchmoves 9i9h"));
    assert!(text.contains("\nbestmove: 9i9h\n"), "{text}");
    sandbox.refuse(&format!("{REPLAY} --game-id 1 --ply 7"), "Give --nodes");
    sandbox.refuse(&format!("{words} --nodes 9 --replay-history"), "no transcript");
    sandbox.refuse(&format!("{words} --nodes 9 --searchmoves 5e5d"), "cannot be played there");
    sandbox.refuse(&format!("{REPLAY} --game-id 1 --ply 8"), "from 1 to 7");
    sandbox.refuse(&format!("{REPLAY} --game-id g9 --ply 1"), "has no game g9");
}

fn with_no_transcript_the_runs_limit_on_nodes_holds() {
    let mut config = config(&[engine("a", &[]), engine("b", &[])], 1);
    config["rules"]["time_control"] = serde_json::json!({ "node_limit": 77 });
    let sandbox = Sandbox::played(&config);

    let report = sandbox.ask(&format!("{REPLAY} --game-id g0001 --ply 3"));

    assert_eq!(report["searches"][0]["go"], "go nodes 77");
}
