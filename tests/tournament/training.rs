//! `run generate` and `records_output`: the files of training data always hold the database's games, each once.

use std::collections::HashSet;
use std::fs;
use std::time::Duration;

use serde_json::{Value, json};

use crate::sandbox::{RUN, Sandbox, config, engine, pair};

crate::trials![
    self_play_writes_each_format_with_its_index_and_manifest,
    a_killed_run_resumes_with_no_game_lost_or_doubled,
    an_extended_run_adds_to_its_files,
    damaged_or_missing_files_are_made_again,
    the_data_of_another_run_are_never_touched,
    a_forfeit_and_a_move_with_no_score_give_no_data,
    a_config_that_is_no_self_play_is_refused,
];

pub const GENERATE: &str = "run generate config.yaml --run-dir run";
const PSV: usize = 40;

/// Games of six plies from eight openings.
fn self_play(games: u32) -> Sandbox {
    let sandbox = Sandbox::new(&json!({
        "engines": [engine("a", &[])],
        "generate": { "games": games, "num_parallel": 1 },
        "rules": {
            "time_control": { "byoyomi_ms": 60_000 },
            "adjudication": { "max_plies": 7 },
            "initial_positions": { "type": "file", "source": "lines.txt" },
        },
    }));
    sandbox.write("lines.txt", (1..=8).map(|file| format!("{file}g{file}f\n")).collect::<String>());
    sandbox
}

fn index(sandbox: &Sandbox) -> Vec<Value> {
    let text = sandbox.read("run/records/records_index.jsonl");
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The bytes of the files that the manifest in `folder` lists, in their order.
pub fn data(sandbox: &Sandbox, folder: &str) -> Vec<u8> {
    let manifest = sandbox.json(&format!("{folder}/records_manifest.json"));
    let read = |file: &Value| fs::read(sandbox.path(folder).join(file["file"].as_str().unwrap())).unwrap();
    manifest["files"].as_array().unwrap().iter().flat_map(read).collect()
}

/// The bytes of each game, by its id, which no other may have.
fn games(sandbox: &Sandbox) -> Vec<(String, Vec<u8>)> {
    let game = |line: Value| {
        let file = fs::read(sandbox.path("run/records").join(line["file"].as_str().unwrap())).unwrap();
        let [start, end] = ["byte_start", "byte_end"].map(|key| line[key].as_u64().unwrap() as usize);
        (line["game_id"].as_str().unwrap().to_owned(), file[start..end].to_vec())
    };
    let mut games: Vec<_> = index(sandbox).into_iter().map(game).collect();
    let listed: Vec<u8> = games.iter().flat_map(|(_, bytes)| bytes.clone()).collect();
    assert!(listed == data(sandbox, "run/records"), "the files hold more than the index lists");
    games.sort();
    assert_eq!(games.iter().map(|(id, _)| id).collect::<HashSet<_>>().len(), games.len());
    games
}

fn self_play_writes_each_format_with_its_index_and_manifest() {
    for (format, size) in [("psv", Some(PSV)), ("hcpe", Some(38)), ("sbinpack", None)] {
        let sandbox = self_play(5);

        let summary =
            sandbox.ask(&format!("{GENERATE} --records_output format={format} max_positions_per_file=13"));

        let totals = &summary["records"]["totals"];
        assert_eq!([&totals["games"], &totals["positions"], &totals["files"]], [5, 30, 3]);
        let bytes = data(&sandbox, "run/records").len();
        assert!(totals["bytes"] == bytes && size.is_none_or(|size| bytes == 30 * size), "{totals}");
        let last = index(&sandbox).remove(4);
        assert_eq!([&last["file"], &last["game_type"]], [&format!("{format}_00003.{format}"), "generate"]);
        assert_eq!((games(&sandbox).len(), sandbox.count("run/records")), (5, 5));
        assert_eq!(sandbox.ending(), ["clean", "schedule-complete"]);
        assert!(sandbox.snapshot().settings.is_self_play);
    }
}

fn a_killed_run_resumes_with_no_game_lost_or_doubled() {
    const GAMES: usize = 400;
    let words = format!("{GENERATE} --generate num_parallel=2 --records_output max_games_per_file=7");
    let [whole, killed] = [(); 2].map(|()| self_play(GAMES as u32));
    for sandbox in [&whole, &killed] {
        let mut config = sandbox.json("config.yaml");
        config["engines"][0] = engine("a", &["think=1"]);
        sandbox.write("config.yaml", config.to_string());
    }
    whole.succeed(&words);

    let mut random = fastrand::Rng::with_seed(18);
    let mut stored = 0;
    let mut kills_midway = 0;
    for round in 0..10 {
        let runner = killed.spawn(&words);
        if round >= 3 {
            killed.wait_for_games((stored + 1).min(GAMES));
        }
        std::thread::sleep(Duration::from_millis(random.u64(..30)));
        drop(runner);
        stored = komadai::tournament::open_run(&killed.path("run")).unwrap_or_default().games.len();
        kills_midway += usize::from((1..GAMES).contains(&stored));
    }
    killed.succeed(&words);

    assert!(kills_midway > 0);
    assert_eq!(data(&killed, "run/records").len(), GAMES * 6 * PSV);
    assert!(games(&killed) == games(&whole));
}

fn an_extended_run_adds_to_its_files() {
    let sandbox = self_play(2);
    let words = format!("{GENERATE} --rules initial_positions.flip_policy=pair_both");
    sandbox.succeed(&words);
    let first = data(&sandbox, "run/records");

    sandbox.succeed(&format!("{words} --games 6"));

    assert!(data(&sandbox, "run/records").starts_with(&first) && games(&sandbox).len() == 6);
    assert!(sandbox.games().iter().all(|game| game.players.black == 0));
}

fn damaged_or_missing_files_are_made_again() {
    let words = format!("{GENERATE} --records_output max_games_per_file=2");
    let sandbox = self_play(5);
    sandbox.succeed(&words);
    let whole = (index(&sandbox), data(&sandbox, "run/records"));
    let cut = |name: &str, bytes: u64| {
        let file = fs::File::options().write(true).open(sandbox.path("run/records").join(name)).unwrap();
        file.set_len(file.metadata().unwrap().len() - bytes).unwrap();
    };
    let damages: [&dyn Fn(); 5] = [
        &|| cut("records_index.jsonl", 9),
        &|| cut("psv_00003.psv", 1),
        &|| sandbox.write("run/records/psv_00003.psv", [&whole.1[4 * 6 * PSV..], b"half a game"].concat()),
        &|| fs::remove_file(sandbox.path("run/records/psv_00002.psv")).unwrap(),
        &|| fs::remove_dir_all(sandbox.path("run/records")).unwrap(),
    ];
    for (number, damage) in damages.iter().enumerate() {
        damage();

        sandbox.succeed(&words);

        assert!((index(&sandbox), data(&sandbox, "run/records")) == whole, "damage {number}");
    }
}

fn the_data_of_another_run_are_never_touched() {
    let sandbox = self_play(3);
    let words = "run generate config.yaml --records_output output_dir=data --run-dir";
    sandbox.succeed(&format!("{words} first"));
    let first = data(&sandbox, "data");

    sandbox.refuse(&format!("{words} second"), "holds training data of another run");
    sandbox
        .refuse(&format!("{words} first --records_output format=hcpe"), "holds training data of another run");
    sandbox.refuse(&format!("{words} first --no-resume"), "holds training data of another run");
    assert!(!sandbox.path("first/previous").exists());
    assert!(data(&sandbox, "data") == first && sandbox.count("data") == 3);

    sandbox.succeed(GENERATE);
    sandbox.succeed(&format!("{GENERATE} --no-resume"));
    assert!(data(&sandbox, "run/records") == first);
}

fn a_forfeit_and_a_move_with_no_score_give_no_data() {
    let mut config = config(&[engine("a", &[]), engine("mute", &["plain"]), engine("x", &["crash-at=4"])], 1);
    config["records_output"] = json!({ "format": "psv" });
    let sandbox = Sandbox::played(&config);
    let positions: Vec<_> = index(&sandbox).iter().map(|line| line["positions"].clone()).collect();
    assert_eq!(positions, [3, 0, 0]);

    let sandbox = self_play(1);
    let mut config = sandbox.json("config.yaml");
    config["engines"][0] = engine("mute", &["plain"]);
    sandbox.write("config.yaml", config.to_string());
    assert!(sandbox.succeed(GENERATE)[1].contains("sent no score"));
}

fn a_config_that_is_no_self_play_is_refused() {
    Sandbox::new(&pair(2)).refuse(GENERATE, "self-play takes exactly one engine");
    let sandbox = self_play(2);
    for (overrides, complaint) in [
        ("--sprt elo1=5", "neither a test nor a tuning"),
        ("--tournament games_per_pair=3", "differs from tournament.games_per_pair"),
        ("--records_output format=bin", "records_output.format"),
        ("--records_output file_prefix=../up", "with no folder"),
        ("--records_output max_positions_per_file=0", "from 1"),
    ] {
        sandbox.refuse(&format!("{RUN} {overrides}"), complaint);
    }
    assert!(!sandbox.path("run").exists());
    let refusal = komadai::tournament::Form::load(&sandbox.path("config.yaml")).err().unwrap();
    assert!(refusal.to_string().contains("run generate"), "{refusal}");
}
