//! Files, folders and archives; and an import that is cut short.

use std::fs;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;
use std::process::Stdio;

use komadai::library::{Filter, Imported, Library, WatchedFolder};
use komadai::record::{self, Format};
use serde_json::json;

use crate::{cli, command, empty, ids, json, random_game};

fn write_games(folder: &Path, seed: u64, count: usize) {
    fs::create_dir_all(folder).unwrap();
    let mut rng = fastrand::Rng::with_seed(seed);
    for number in 0..count {
        let bytes = record::encode(&random_game(&mut rng, 20, 99), Format::Kif);
        fs::write(folder.join(format!("{number}.kif")), bytes).unwrap();
    }
}

#[test]
fn a_bad_file_is_reported_and_stops_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let games = folder.path().join("games");
    write_games(&games, 1, 3);
    fs::write(games.join("1b.kif"), "a shopping list").unwrap();
    fs::write(games.join("two.csa"), "PI\n+\n+7776FU\n/\nPI\n+\n+2726FU\n-9999OU\n").unwrap();

    for (added, duplicates) in [(4, 0), (0, 4)] {
        let output = cli(folder.path(), &["add", "games", "missing.kif", "--json"]);
        let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(
            (output.status.code(), &report["added"], &report["duplicates"]),
            (Some(1), &json!(added), &json!(duplicates))
        );
        let failed = report["failed"].as_array().unwrap();
        assert!(failed.len() == 3 && failed[1]["error"].as_str().unwrap().contains("8"), "{failed:?}");
    }
}

#[test]
fn an_archive_is_read_and_its_bad_files_are_named_within_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut zip = zip::ZipWriter::new(fs::File::create(folder.path().join("club.zip")).unwrap());
    for (name, text) in [("2026/a.ki2", "▲7六歩"), ("b.KIF", "nothing"), ("readme.txt", "▲2六歩")] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();

    let report: serde_json::Value =
        serde_json::from_slice(&cli(folder.path(), &["add", "club.zip", "--json"]).stdout).unwrap();

    assert_eq!(
        (&report["added"], &report["failed"][0]["file"]),
        (&json!(1), &json!(Path::new("club.zip").join("b.KIF")))
    );
}

#[test]
fn a_watched_folder_gives_each_file_once_and_a_game_in_play_when_it_has_ended() {
    let (folder, mut library) = empty();
    let path = folder.path().join("played");
    let folders = [WatchedFolder { path: path.clone(), takes_only_ended: true }];
    let mut scan = || {
        let mut imported = Imported::default();
        library.import_watched(&folders, &mut imported, &|_| ControlFlow::Continue(())).unwrap();
        (imported.added, imported.duplicates, imported.failed.len())
    };
    assert_eq!(scan(), (0, 0, 0));
    write_games(&path, 2, 2);
    fs::write(path.join("live.kif"), "1 ７六歩(77)\n").unwrap();
    assert_eq!([scan(), scan()], [(2, 0, 0), (0, 0, 0)]);

    fs::write(path.join("live.kif"), "1 ７六歩(77)\n2 投了\n").unwrap();
    assert_eq!(scan(), (1, 0, 0));
}

#[test]
fn a_cancelled_import_keeps_what_it_has_read() {
    let (folder, mut library) = empty();
    write_games(folder.path(), 3, 9);
    let mut imported = Imported::default();
    let watcher = |progress: komadai::library::ImportProgress| {
        if progress.done < 4 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };

    library.import(&[folder.path().to_owned()], &mut imported, &watcher).unwrap();

    assert!(imported.was_cancelled && imported.added == 4);
    assert_eq!(ids(&mut library, &Filter::default()).len(), 4);
}

#[test]
fn programs_that_add_at_once_or_are_killed_lose_and_double_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    write_games(&folder.join("a"), 4, 300);
    write_games(&folder.join("b"), 5, 300);
    let start = |arguments: &[&str]| command(folder, arguments).stdout(Stdio::null()).spawn().unwrap();
    for mut adding in [start(&["add", "a"]), start(&["add", "a"]), start(&["add", "a"])] {
        assert!(adding.wait().unwrap().success());
    }
    for milliseconds in [10, 40, 70, 100, 150] {
        let mut adding = start(&["add", "b"]);
        std::thread::sleep(std::time::Duration::from_millis(milliseconds));
        adding.kill().unwrap();
        adding.wait().unwrap();
        let total = json(folder, &["list", "--limit", "0"])["total"].as_u64().unwrap();
        assert!(total >= 300 && json(folder, &["explore"])["games"] == total);
    }
    json(folder, &["add", "b"]);
    assert_eq!(ids(&mut Library::open(&folder.join("library.db")).unwrap(), &Filter::default()).len(), 600);
}
