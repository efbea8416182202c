//! Other programs read the books that Komadai writes. `scripts/check-books` runs these.

use std::collections::BTreeMap;
use std::process::Command;

use komadai::book::{self, Book, BookPosition, UNWATCHED};

use crate::book_writing::{book_of, random_book};
use crate::{json, yaneuraou};

#[test]
#[ignore = "needs scripts/check-books"]
fn yaneuraou_plays_from_db_and_ybb() {
    let folder = tempfile::tempdir().unwrap();
    let entries = random_book(4, 100).positions().unwrap();
    let entries: Vec<_> =
        entries.into_iter().map(|entry| BookPosition { moves: entry.moves[..1].to_vec(), ..entry }).collect();
    let wanted: Vec<_> = entries.iter().map(|entry| entry.moves[0].mv.to_string()).collect();
    for (name, is_on_disk) in [
        ("user_book1.db", false),
        ("user_book1.db", true),
        ("user_book2.ybb", false),
        ("user_book2.ybb", true),
    ] {
        book_of(entries.clone()).save(&folder.path().join(name), UNWATCHED).unwrap();
        let options = [
            // It takes only certain names, and looks for a .ybb where the .db is missing.
            format!("BookFile value {}", name.replace(".ybb", ".db")),
            format!("BookOnTheFly value {is_on_disk}"),
            "BookMoves value 999".into(),
            "GenerateAllLegalMoves value true".into(),
            "BookEvalBlackLimit value -9999".into(),
            "BookEvalWhiteLimit value -9999".into(),
        ];
        let ask = |entry: &BookPosition| {
            [format!("position sfen {} {}", entry.position.sfen(), entry.ply.unwrap()), "go depth 1".into()]
        };
        let setup =
            options.into_iter().map(|option| format!("setoption name {option}")).chain(["isready".into()]);

        assert_eq!(
            yaneuraou::run(folder.path(), setup.chain(entries.iter().flat_map(ask))),
            wanted,
            "{name} {is_on_disk}"
        );
    }
}

#[test]
#[ignore = "needs scripts/check-books"]
fn cshogi_finds_the_moves_of_a_bin() {
    let folder = tempfile::tempdir().unwrap();
    let book = random_book(8, 100);
    let entries = book.positions().unwrap();
    book.save(&folder.path().join("a.bin"), UNWATCHED).unwrap();
    let sfens: String = entries.iter().map(|entry| entry.position.sfen() + " 1\n").collect();
    std::fs::write(folder.path().join("sfens"), sfens).unwrap();

    let mut cshogi = Command::new("target/peers/python/bin/python");
    cshogi.args(["scripts/peers/books_with_cshogi.py", "read"]).arg(folder.path().join("a.bin"));
    let output = cshogi.stdin(std::fs::File::open(folder.path().join("sfens")).unwrap()).output().unwrap();

    let line = |entry: &BookPosition| {
        let word = |listed: &book::BookMove| {
            format!(
                "{}:{}:{}",
                listed.mv,
                listed.count.unwrap(),
                listed.centipawns(entry.position.turn()).unwrap()
            )
        };
        entry.moves.iter().map(word).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        String::from_utf8(output.stdout).unwrap().lines().collect::<Vec<_>>(),
        entries.iter().map(line).collect::<Vec<_>>()
    );
}

#[test]
#[ignore = "needs scripts/check-books"]
fn minimax_agrees_with_peta_shock_on_a_book_that_yaneuraou_grew() {
    let folder = tempfile::tempdir().unwrap();
    let engine = std::env::var("KOMADAI_YANEURAOU").unwrap();
    json(
        folder.path(),
        &["books", "grow", "a.db", "--engine", &engine, "--movetime-ms", "5", "--positions", "2000"],
    );

    json(folder.path(), &["books", "minimax", "a.db", "-o", "ours.db"]);
    yaneuraou::peta_shock(folder.path(), "a.db", "theirs.db");

    let scores = |name: &str| {
        let mut scores = BTreeMap::new();
        for entry in Book::open(&folder.path().join(name)).unwrap().positions().unwrap() {
            for listed in &entry.moves {
                scores.insert((entry.position.sfen(), listed.mv), (listed.score, listed.depth));
            }
        }
        scores
    };
    let [ours, theirs] = ["ours.db", "theirs.db"].map(scores);
    assert!(ours.len() > 6000 && ours.keys().eq(theirs.keys()));
    assert_eq!(
        ours.iter()
            .zip(theirs.values())
            .filter(|((_, own), other)| own != other)
            .take(20)
            .collect::<Vec<_>>(),
        []
    );
}
