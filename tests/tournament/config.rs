//! Configs, overrides, schedules and openings.

use std::collections::HashSet;

use komadai::record::Ending;
use komadai::tournament::open_game;
use serde_json::{Value, json};

use crate::sandbox::{RUN, Sandbox, config, engine, pair};

crate::trials![
    wrong_values_are_reported_with_the_refused_keys_and_nothing_that_follows_from_them,
    a_wrong_key_or_value_is_refused_with_its_place_and_nearest_spelling,
    what_is_not_carried_out_is_refused_by_name,
    contradictions_do_not_pass_validation,
    every_spelling_of_an_override_works,
    a_config_as_people_save_it_reads_like_a_clean_one,
    every_refused_key_is_reported_at_once,
    scalars_keep_the_text_that_was_typed,
    a_path_in_dotenv_is_taken_as_typed,
    an_sprt_key_with_only_comments_is_no_test,
    an_openings_moves_count_for_repetition_and_begin_the_record,
    an_sprt_needs_no_file,
    schedules_follow_the_scheduler_the_flip_policy_and_the_order,
    openings_are_folded_checked_and_drawn_by_their_policy,
    declared_instances_refuse_too_many_games_and_the_implicit_one_warns,
];

const CHECK: &str = "run tournament config.yaml --validate-only";
const LIST: &str = "run tournament config.yaml --dry-run";
const YAML: &str = "experiment_name: 試験の対局
engines:
  - engine_path: builtin
  - {name: 乱択, engine: 'builtin:random'}
rules:
  time_control: &clock
    byoyomi_ms: 1000
tournament:
  games_per_pair: 2
system: {path_preflight: off}
";

fn with_yaml(text: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::new(&Value::Null);
    sandbox.write("config.yaml", text);
    sandbox
}

/// Each game as the initials of Black and White.
fn pairings(sandbox: &Sandbox, overrides: &str) -> String {
    let games = sandbox.ask(&format!("{LIST} {overrides}"))["games"].clone();
    let players = |game: &Value| ["black", "white"].map(|side| game[side].as_str().unwrap()).concat();
    games.as_array().unwrap().iter().map(players).collect::<Vec<_>>().join(" ")
}

fn a_wrong_key_or_value_is_refused_with_its_place_and_nearest_spelling() {
    for (right, wrong, complaint) in [
        (
            "byoyomi_ms",
            "byoyomi",
            "config.yaml, line 7: rules.time_control.byoyomi: there is no such key. Did you mean \"byoyomi_ms\"",
        ),
        ("rules", "rulse", "line 5: rulse: there is no such key. Did you mean \"rules\""),
        ("name: 乱択", "nmae: 乱択", "line 4: engines[1].nmae"),
        ("pair: 2", "pair: many", "line 9: tournament.games_per_pair: expected a whole number from 1"),
        (
            ": off",
            ": eror",
            "line 10: system.path_preflight: \"eror\" is not known here. Did you mean \"error\"",
        ),
        (": builtin\n", ": ./nothing\n", "line 3: engines[0].engine_path: there is no file"),
        (": builtin\n", ": $KOMADAI_UNSET/x\n", "KOMADAI_UNSET is not set"),
        ("system", "tournament", "not valid YAML"),
    ] {
        with_yaml(YAML.replace(right, wrong)).refuse(CHECK, complaint);
    }
    let sandbox = with_yaml(YAML.replace(": builtin\n", ": engine.yaml\n"));
    sandbox.write("engine.yaml", "engine_path: builtin\nworking_dir: .\n");
    sandbox.refuse(
        CHECK,
        "engine.yaml, line 2: working_dir: there is no such key. Did you mean \"working_directory\"",
    );
    with_yaml(YAML).refuse(&format!("{CHECK} --tournament sead=1"), "command line: tournament.sead");
}

fn what_is_not_carried_out_is_refused_by_name() {
    with_yaml(format!("{YAML}openbench: {{enabled: true}}"))
        .refuse(CHECK, "line 11: openbench: Komadai does not carry out");
    let sandbox = with_yaml(format!("{YAML}instances: far.yaml"));
    sandbox.write("far.yaml", "type: ssh");
    sandbox.refuse(CHECK, "host");
}

fn contradictions_do_not_pass_validation() {
    let sandbox = Sandbox::new(&pair(3));
    for (overrides, complaint) in [
        ("--rules time_control.increment_ms=1", "both increment_ms and byoyomi_ms"),
        ("--rules time_control.fixed_time_ms=1", "cannot be combined"),
        ("--rules time_control.byoyomi_ms=0", "a limit is needed"),
        ("--rules.initial_positions sync_scope=pair flip_policy=none", "needs flip_policy: pair_both"),
        ("--sprt model=gsprt-pentanomial-v1", "an even number of games"),
        ("--sprt max_games=4", "differs from tournament.games_per_pair"),
        ("--sprt min_games=4", "above the most games"),
        ("--sprt elo0=5", "sprt: "),
        ("--sprt tested_engine=c", "one of: a, b"),
        ("--engine path=builtin name=x --engine path=builtin name=x", "used twice"),
        ("--tournament games_per_pair=1000001", "from 1 to 1000000"),
    ] {
        sandbox.refuse(&format!("{CHECK} {overrides}"), complaint);
    }
}

fn every_spelling_of_an_override_works() {
    let sandbox = Sandbox::new(&pair(2));
    for words in [
        "--tournament games_per_pair=6 seed=1",
        "--tournament.games_per_pair=6",
        "--tournament.games_per_pair 6",
        "--tournament seed=1 --rules.time_control byoyomi_ms=0 increment_ms=5 --tournament games_per_pair=6",
    ] {
        assert_eq!(sandbox.ask(&format!("--log-level INFO {CHECK} {words}"))["total_games"], 6, "{words}");
    }
    assert_eq!(
        pairings(&sandbox, "--engine path=builtin --engine binary=builtin:1 name=x"),
        "engine-1x xengine-1"
    );
}

fn a_config_as_people_save_it_reads_like_a_clean_one() {
    let clean = with_yaml(YAML).ask(LIST);
    let windows = YAML.replace('\n', "\r\n");
    let utf16 = format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let merged = YAML.replace("tournament:\n", "tournament:\n  <<: {seed: 42}\n").into_bytes();
    for bytes in [
        format!("\u{feff}# title\n\n{windows}").into_bytes(),
        encoding_rs::SHIFT_JIS.encode(&windows).0.into(),
        utf16,
        merged,
    ] {
        assert_eq!(with_yaml(bytes).ask(LIST), clean);
    }
}

fn every_refused_key_is_reported_at_once() {
    let yaml = YAML.replace(": builtin\n", ": engine.yaml\n").replace("name: 乱択", "cpus: 0");
    let sandbox =
        with_yaml(format!("{yaml}openbench: {{enabled: true}}\nlogging: {{levle: 1, colour: 2}}\n"));
    sandbox.write("engine.yaml", "engine_path: builtin\nworking_dir: .\nenable_early_ponder: False\n");

    let said =
        String::from_utf8(sandbox.command(crate::sandbox::CLI, CHECK).output().unwrap().stderr).unwrap();

    let keys = ["openbench", "logging.levle", "logging.colour", "working_dir", "engines[1].cpus"];
    assert_eq!(said.lines().count(), keys.len(), "{said}");
    assert!(said.lines().zip(keys).all(|(line, key)| line.contains(&format!(": {key}: "))), "{said}");
}

fn scalars_keep_the_text_that_was_typed() {
    let mock = engine("a", &[]);
    let args = mock["engine_args"].to_string().replace(']', ", 007]");
    let sandbox = with_yaml(format!(
        "experiment_name: 1.10
engines:
  - &first
    name: 0412
    engine_path: {}
    engine_args: {args}
    option_validation: raw
    options: {{Net: 1.10, Date: 0412, Big: 1e3, Hex: 0x1F, Word: True, Plain: 8}}
  - {{<<: *first, name: b}}
rules: {{time_control: {{byoyomi_ms: 6e4}}, adjudication: {{max_plies: 2, enable_max_plies: True}}}}
tournament: {{games_per_pair: 2}}
logging: {{usi_transcript: true}}
",
        mock["engine_path"]
    ));

    sandbox.succeed(RUN);

    let manifest = sandbox.json("run/manifest.json");
    assert_eq!([&manifest["experiment_name"], &manifest["engines"][0]["name"]], ["1.10", "0412"]);
    assert_eq!(manifest["engines"][1]["engine_args"].as_array().unwrap().last().unwrap(), "007");
    assert_eq!(manifest["rules"]["time_control"]["byoyomi_ms"], 60_000.0);
    let typed =
        json!({ "Net": "1.10", "Date": "0412", "Big": "1e3", "Hex": "0x1F", "Word": "True", "Plain": "8" });
    assert_eq!(manifest["engines"][1]["effective_options"], typed);
    assert!(sandbox.transcript(0, "black").contains("setoption name Net value 1.10"));
    sandbox.succeed("run tournament run/inputs/config_resolved.yaml --run-dir run");
    assert_eq!(
        pairings(&sandbox, "--engine path=builtin name=1.10 --engine path=builtin name=007"),
        "1.10007 0071.10"
    );
}

fn a_path_in_dotenv_is_taken_as_typed() {
    let sandbox = with_yaml(YAML.replace(": builtin\n", ": $KOMADAI_ENGINES/e.yaml\n"));
    sandbox.write(r"Program Files\new/e.yaml", "engine_path: builtin\nname: found");
    sandbox.write(".env", r"KOMADAI_ENGINES=Program Files\new");

    assert_eq!(pairings(&sandbox, ""), "found乱択 乱択found");
}

fn an_sprt_key_with_only_comments_is_no_test() {
    let sandbox = with_yaml(YAML.replace("  games_per_pair: 2\n", "sprt:\n  # elo0: 0\n  # elo1: 5\n"));

    assert_eq!(sandbox.ask(CHECK)["total_games"], 4);
    assert_eq!(sandbox.ask(&format!("{CHECK} --sprt elo1=5"))["total_games"], 100_000);
}

fn an_openings_moves_count_for_repetition_and_begin_the_record() {
    let shuffle = "2h3h 8b7b 3h2h 7b8b";
    let script = format!("script={}", [shuffle; 3].join(" ").replace(' ', ","));
    let mut config = config(&[engine("a", &[&script]), engine("b", &[&script])], 2);
    config["rules"]["adjudication"]["max_plies"] = 14.into();
    config["rules"]["initial_positions"] = json!({ "type": "file", "source": "lines.txt" });
    let sandbox = Sandbox::new(&config);
    sandbox.write("lines.txt", format!("startpos moves {shuffle} {shuffle}"));

    sandbox.succeed(RUN);

    let game = &sandbox.games()[0];
    let stored = open_game(&sandbox.path("run"), &game.id).unwrap();
    std::fs::remove_file(stored.file.unwrap()).unwrap();
    for record in [stored.record, open_game(&sandbox.path("run"), &game.id).unwrap().record] {
        let history = record.history_at(record.end_of_main_line()).unwrap();
        assert_eq!(history.usi(), format!("startpos moves {shuffle} {shuffle} {shuffle}"));
        assert_eq!((record.ending(), game.plies), (Some(&Ending::Repetition), 4));
    }
}

fn an_sprt_needs_no_file() {
    let words = "run sprt --validate-only --engine path=builtin --engine path=builtin:1 --rules time_control.node_limit=9";
    let plan = Sandbox::new(&Value::Null).ask(words);
    assert_eq!([&plan["total_games"], &plan["num_parallel"]], [400, 1]);
}

fn schedules_follow_the_scheduler_the_flip_policy_and_the_order() {
    let sandbox = Sandbox::new(&config(&["a", "b", "c"].map(|name| engine(name, &[])), 2));
    assert_eq!(sandbox.ask(LIST)["games"][0]["game_id"], "g0001-fjj26rhcae");
    for (overrides, games) in [
        ("", "ab ba ac ca bc cb"),
        ("--tournament scheduler=gauntlet", "ab ba ac ca"),
        ("--tournament scheduler=gauntlet baseline_count=9", "ac ca bc cb"),
        ("--rules initial_positions.flip_policy=alternate", "ab ac bc ba ca cb"),
        ("--rules initial_positions.flip_policy=none --tournament game_order=pairwise", "ab ab ac ac bc bc"),
    ] {
        assert_eq!(pairings(&sandbox, overrides), games);
    }
    let shuffled = |seed| pairings(&sandbox, &format!("--tournament game_order=shuffle seed={seed}"));
    assert!(shuffled(1) == shuffled(1) && shuffled(1) != shuffled(2));
}

fn openings_are_folded_checked_and_drawn_by_their_policy() {
    let mut config = pair(6);
    config["rules"]["initial_positions"] =
        json!({ "type": "file", "source": "lines.txt", "selection_policy": "without_replacement" });
    let sandbox = Sandbox::new(&config);
    let starts = |overrides: &str| -> Vec<String> {
        let games = sandbox.ask(&format!("{LIST} {overrides}"))["games"].clone();
        games.as_array().unwrap().iter().map(|game| game["sfen"].as_str().unwrap().to_owned()).collect()
    };
    let lines = "\u{feff}# three\r\nposition startpos moves 7g7f\r\n\r\n2g2f 8c8d\r\nsfen 4k4/9/9/9/9/9/9/9/4K4 b P 4\r\n";
    sandbox.write("lines.txt", lines);
    let drawn = starts("");
    assert!(drawn.chunks(2).all(|pair| pair[0] == pair[1]));
    let endings: HashSet<_> = drawn.iter().map(|sfen| sfen.split_once(' ').unwrap().1).collect();
    assert_eq!(endings, ["w - 2", "b - 3", "b P 4"].into());

    sandbox.refuse(&format!("{LIST} --tournament games_per_pair=8"), "needs 4 openings, and there are 3");
    sandbox.refuse(
        &format!("{LIST} --rules adjudication.max_plies=3"),
        "lines.txt, line 5: it is 3 moves into the game",
    );
    sandbox.write("lines.txt", "startpos\nstartpos moves 7g7f 7g7f\n");
    sandbox.refuse(LIST, "lines.txt, line 2: ");

    let builtin = starts(
        "--rules initial_positions={\"type\":\"builtin\"} adjudication=null --tournament games_per_pair=400",
    );
    assert_eq!(builtin.iter().collect::<HashSet<_>>().len(), 200);
}

fn declared_instances_refuse_too_many_games_and_the_implicit_one_warns() {
    let mut config = pair(1000);
    for index in 0..2 {
        config["engines"][index]["options"] = json!({ "Threads": 4 });
    }
    let [_, warning] = Sandbox::new(&config).succeed(&format!("{CHECK} --tournament num_parallel=1000"));
    assert!(warning.contains("need 4000 processors"), "{warning}");

    config["instances"] = "desk.yaml".into();
    let sandbox = Sandbox::new(&config);
    sandbox.write("desk.yaml", "slots: 8");
    assert_eq!(sandbox.ask(&format!("{CHECK} --tournament num_parallel=null"))["num_parallel"], 2);
    let three = format!("{CHECK} --tournament num_parallel=3");
    sandbox.refuse(&three, "need 12 slots, and the instance desk has 8");
    sandbox.succeed(&format!("{three} --system resource_capacity_preflight=warn"));
}

fn wrong_values_are_reported_with_the_refused_keys_and_nothing_that_follows_from_them() {
    let sandbox = with_yaml(
        "engines: [{engine: builtin}, {engine: builtin}]
tournament: {scheduler: swiss, gamez: 3, num_parallel: x, game_order: chaos}
rules: {time_control: {byoyomi_ms: 1000}}",
    );
    for key in ["scheduler", "gamez", "num_parallel", "game_order"] {
        sandbox.refuse("run tournament config.yaml --validate-only", &format!("tournament.{key}"));
    }

    let words = "run tournament config.yaml --rules time_control.byoyomi_ms=soon";
    let said =
        String::from_utf8(sandbox.command(crate::sandbox::CLI, words).output().unwrap().stderr).unwrap();
    assert_eq!(said.matches("rules.time_control").count(), 1, "{said}");
}
