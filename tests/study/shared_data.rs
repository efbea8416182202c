//! Books and problems that other programs wrote.

use std::path::PathBuf;

use komadai::search::mate::{self, Effort, MateResult};
use komadai::shogi::Position;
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
            let found = found.as_array().unwrap();
            let wanted = look_up["moves"].as_array().unwrap();
            assert_eq!(found.len(), wanted.len(), "{file}: {look_up}");
            for (found, wanted) in found.iter().zip(wanted) {
                for (key, value) in wanted.as_object().unwrap().iter() {
                    assert_eq!(&found[key], value, "{file}: {key}");
                }
            }
            look_ups += 1;
        }
    }
    assert!(look_ups > 70, "{look_ups}");
}

#[test]
#[ignore = "needs the shared data"]
fn published_problems_are_solved_in_their_length_with_nothing_left_in_hand() {
    for name in ["32ryu-cumbersome.kif", "kifu_for_iphone.kif", "taichitsume.kif", "shogidokoro.kifu"] {
        let entry =
            expected().into_iter().find(|entry| entry["file"] == format!("kifu-for-js/kif/{name}")).unwrap();
        let start = Position::from_sfen(entry["games"][0]["start_sfen"].as_str().unwrap()).unwrap();
        let published = entry["games"][0]["moves"].as_array().unwrap();
        let moves = mate::solve_position(&start, Effort::FULL, &|| false).into_moves().unwrap();
        assert_eq!(
            (moves.len(), moves[0].to_string()),
            (published.len(), published[0].as_str().unwrap().into())
        );
        let end = moves.iter().fold(start, |position, &mv| position.checked(mv).unwrap());
        assert!(
            end.is_mated() && !end.sfen().rsplit(' ').next().unwrap().contains(char::is_uppercase),
            "{end:?}"
        );
    }
}

#[test]
#[ignore = "needs the shared data"]
fn mates_with_interpositions_are_given_in_their_shortest_length() {
    let table = std::fs::read_to_string(records().join("../faults/mates-given-too-long.tsv")).unwrap();
    let in_a_game = "lnk3+Sn1/2r1+P1Pg1/1r1p2sgl/pp2p1np1/2P1+Bpp+Bp/K1p2P3/P3G2PP/2S5L/L2PG1SN1 b P 99\t5";
    for row in table.lines().filter(|row| !row.starts_with('#')).chain([in_a_game]) {
        let fields: Vec<_> = row.split('\t').collect();
        let start = Position::from_sfen(fields[0]).unwrap();
        let MateResult::Mate { moves, shortest } = mate::solve_position(&start, Effort::FULL, &|| false)
        else {
            panic!("{row}")
        };
        assert_eq!((moves.len().to_string(), shortest), (fields[1].to_owned(), true), "{row}");
        assert!(moves.iter().fold(start, |position, &mv| position.after(mv)).is_mated(), "{row}");
    }
}

#[test]
#[ignore = "needs the shared data"]
fn a_real_network_gives_yaneuraous_sums_and_beats_the_hand_made_evaluation() {
    let home = tempfile::tempdir().unwrap();
    let network = std::path::absolute(records().join("../engines/kp256")).unwrap();
    let network = network.to_str().unwrap();
    for (position, sum) in [
        ("startpos", 2002),
        ("l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1", -13_087),
        ("lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1", -21_553),
        ("startpos moves 7g7f", -1135),
    ] {
        let shown = json(home.path(), &["networks", "show", network, "--position", position]);
        assert_eq!((&shown["shape"], &shown["sum"]), (&"NNUE_kp_256x2_32_32".into(), &sum.into()));
    }
    let option = format!("EvalFile={network}");
    let game =
        ["play", "--black", "builtin", "--white", "builtin", "--nodes", "5000", "--white-option", &option];
    assert_eq!(json(home.path(), &game)["winner"], "white");
}

#[test]
#[ignore = "needs the shared data"]
fn every_book_survives_reading_and_writing() {
    use komadai::book::{Book, UNWATCHED};
    let folder = tempfile::tempdir().unwrap();
    let contents = |book: &Book| {
        let mut positions = book.positions().unwrap();
        for entry in &mut positions {
            entry.ply = entry.ply.or(Some(1));
        }
        positions.sort_by_key(|entry| entry.position.sfen());
        positions
    };
    let mut books = 0;
    for path in komadai::files::list(&records().join("shogihome/book")).unwrap() {
        if path.is_dir() || path.ends_with("yaneuraou-invalid-header.db") {
            continue;
        }
        let book = Book::open(&path).unwrap();
        let (copy, size) = book.save(&folder.path().join(path.file_name().unwrap()), UNWATCHED).unwrap();
        assert!(size.positions > 0);
        assert_eq!(contents(&copy), contents(&book), "{path:?}");
        if path.extension().unwrap() == "bin" {
            assert_eq!(std::fs::read(copy.path()).unwrap(), std::fs::read(&path).unwrap(), "{path:?}");
        }
        books += 1;
    }
    assert_eq!(books, 16);
}
