//! Books and problems that other programs wrote.

use std::path::PathBuf;

use serde_json::Value;

use crate::{cli, json};

fn records() -> PathBuf {
    PathBuf::from(std::env::var_os("KOMADAI_SHARED").unwrap_or("../shared".into())).join("records")
}

fn expected() -> Vec<Value> {
    serde_json::from_slice(&std::fs::read(records().join("expected.json")).unwrap()).unwrap()
}

#[test]
#[ignore = "needs the shared data"]
fn every_book_look_up_matches() {
    let mut look_ups = 0;
    for entry in expected() {
        let file = entry["file"].as_str().unwrap();
        if file.contains("/book/") && entry["invalid"].is_string() {
            assert_eq!(cli(&records(), &["book", file]).status.code(), Some(1), "{file}");
        }
        for look_up in entry["lookups"].as_array().into_iter().flatten() {
            let found = json(&records(), &["book", file, "--position", look_up["sfen"].as_str().unwrap()]);
            let (found, wanted) = (found.as_array().unwrap(), look_up["moves"].as_array().unwrap());
            assert_eq!(found.len(), wanted.len(), "{file}: {look_up}");
            for (found, wanted) in found.iter().zip(wanted) {
                wanted
                    .as_object()
                    .unwrap()
                    .iter()
                    .for_each(|(key, value)| assert_eq!(&found[key], value, "{file}: {key}"));
            }
            look_ups += 1;
        }
    }
    assert!(look_ups > 70, "{look_ups}");
}
