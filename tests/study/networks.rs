//! The built-in engine's option `EvalFile`.

use std::fs;

use crate::{cli, json};

/// A K+P network of 32x2-8-8 with no weights, which gives every position its last bias.
fn constant_network(sum: i32) -> Vec<u8> {
    let header = [0x7af3_2f16_u32, 0, 0, 0].map(u32::to_le_bytes).concat();
    let before_last_layer = 2 * 32 * 1711 + 4 + 8 * (4 + 64) + 8 * (4 + 32);
    [header, vec![0; before_last_layer], sum.to_le_bytes().into(), vec![0; 32]].concat()
}

#[test]
fn the_full_engine_scores_by_its_network_and_the_levels_do_not() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("two  spaces.bin");
    fs::write(&file, constant_network(-16 * 900)).unwrap();
    let option = format!("EvalFile={}", file.display());
    let score = |words: &[&str]| {
        let command = ["analyse", "--depth", "1", "--option", "Seed=1", "--option", &option];
        json(folder.path(), &[&command, words].concat())["lines"][0]["cp"].as_i64().unwrap()
    };

    assert_eq!(score(&["--engine", "builtin"]), 1000);
    assert_eq!(score(&["--engine", "builtin", "--option", "FV_SCALE=32"]), 500);
    assert!(score(&["--engine", "builtin:8"]).abs() < 300);
    assert!(score(&["--engine", "builtin", "--position", "4k4/9/9/9/9/9/9/9/P8 b -"]).abs() < 900);
}

#[test]
fn an_engine_whose_network_cannot_be_read_does_not_play() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("cut.bin");
    fs::write(&file, &constant_network(0)[..5000]).unwrap();

    let output = cli(
        folder.path(),
        &["analyse", "--engine", "builtin", "--option", &format!("EvalFile={}", file.display())],
    );

    let said = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.code() == Some(1)
            && said.contains("cut.bin cannot be read: its size fits no known shape"),
        "{said}"
    );
}
