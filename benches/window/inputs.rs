//! Records and engines for the window to work on.

use std::path::Path;

use komadai::config::{EngineEntry, EngineList, Home};
use komadai::record::{NodeId, Record, Step};
use komadai::usi::Identity;
use tempfile::TempDir;

use crate::mock;

pub const FLOODERS: [&str; 4] = ["A", "B", "C", "D"];

/// A home folder whose window is in English.
pub fn home() -> TempDir {
    let home = TempDir::new().unwrap();
    std::fs::write(home.path().join("window.ron"), "(version: 1, data: (language: Some(English)))").unwrap();
    home
}

/// `options` are lines of its answer to `usi`.
pub fn register(home: &Path, name: &str, quirk: &str, options: &str) {
    let entry =
        EngineEntry::new(mock::program(&[quirk]), Identity::parse(&format!("id name {name}\n{options}")));
    let add = |list: &mut EngineList| {
        list.add(entry);
        Ok(())
    };
    Home::at(home).update(add).unwrap();
}

pub fn home_with_flooders() -> TempDir {
    let home = home();
    for name in FLOODERS {
        register(home.path(), name, "flood=25000", "");
    }
    home
}

/// Random lines of 120 moves, each but the first branching from some earlier move, until there are `moves`.
pub fn tree(moves: usize, seed: u64) -> Record {
    let mut tree = Record::default();
    let mut nodes = vec![NodeId::ROOT];
    let mut random = fastrand::Rng::with_seed(seed);
    while nodes.len() <= moves {
        let mut node = nodes[random.usize(..nodes.len().min(3000))];
        let mut position = tree.position_at(node);
        for _ in 0..120 {
            let Some(mv) = random.choice(komadai::search::legal_moves(&position)) else { break };
            position.apply(mv);
            node = tree.push(node, Step::Move(mv));
            nodes.push(node);
        }
    }
    tree
}
