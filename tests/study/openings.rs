//! `openings make`, and the set that it made for tournaments.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use komadai::shogi::History;

use crate::{cli, game, json};

fn make(folder: &Path, flags: &str) -> Vec<History> {
    let command = format!("openings make -o set.txt --count 6 --nodes 1000 --plies 8 {flags}");
    assert_eq!(json(folder, &command.split_whitespace().collect::<Vec<_>>())["openings"], 6);
    fs::read_to_string(folder.join("set.txt")).unwrap().lines().map(game).collect()
}

fn distinct(openings: &[History]) -> usize {
    openings.iter().map(History::position).collect::<HashSet<_>>().len()
}

#[test]
fn a_set_is_distinct_and_even_and_depends_on_its_seed_alone() {
    let folder = tempfile::tempdir().unwrap();

    let openings = make(folder.path(), "--engines 1 --balance 40");

    assert_eq!(distinct(&openings), 6);
    assert!(openings.iter().all(|opening| (8..=12).contains(&opening.moves().len())));
    let scored = json(folder.path(), &["suite", "set.txt", "--engine", "builtin", "--nodes", "1000"]);
    for position in scored["positions"].as_array().unwrap() {
        assert!(position["results"][0]["score"]["cp"].as_i64().unwrap().abs() <= 100, "{position}");
    }
    assert_eq!(make(folder.path(), "--engines 2 --balance 40"), openings);
    assert_ne!(make(folder.path(), "--engines 1 --balance 40 --seed 2"), openings);
}

#[test]
fn too_few_openings_are_written_and_the_command_fails() {
    let folder = tempfile::tempdir().unwrap();
    let command =
        "openings make -o set.txt --count 50 --depth 1 --plies 1 --multipv 2 --balance 900 --engines 1";

    let output = cli(folder.path(), &command.split(' ').collect::<Vec<_>>());

    let written = fs::read_to_string(folder.path().join("set.txt")).unwrap().lines().count();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains(&format!("Only {written} of 50")));
}

#[test]
fn the_set_that_ships_has_only_different_quiet_positions() {
    let openings: Vec<_> = include_str!("../../assets/openings-large.txt").lines().map(game).collect();

    assert_eq!((openings.len(), distinct(&openings)), (5000, 5000));
    assert!(openings.iter().all(|opening| opening.moves().len() <= 24 && !opening.position().in_check()));
}
