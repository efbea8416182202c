//! Reading books, and playing from them.

use std::collections::BTreeMap;

use komadai::book::{self, Book, BookError, Flaw, MoveMark};
use komadai::shogi::{Color, Move, Position, Score};
use serde_json::json;

use crate::{json, position, usi};

const START: &str = "sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1";

fn open(name: &str, bytes: impl AsRef<[u8]>) -> Result<Book, BookError> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    Book::open(&folder.path().join(name))
}

fn moves(book: &Book, position: &Position) -> String {
    usi(&book.moves(position).unwrap().iter().map(|entry| entry.mv).collect::<Vec<_>>())
}

/// The positions of random games by their SFENs, each with a move.
fn positions(count: usize) -> BTreeMap<String, (Position, Move)> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut found = BTreeMap::new();
    let mut position = Position::start();
    while found.len() < count {
        match random.choice(komadai::search::legal_moves(&position)) {
            Some(mv) if random.u8(..100) > 0 => {
                found.insert(position.sfen(), (position, mv));
                position.apply(mv);
            }
            _ => position = Position::start(),
        }
    }
    found
}

#[test]
fn a_yaneuraou_book_reads_alike_however_it_was_saved() {
    let text =
        format!("#YANEURAOU-DB2016 1.00\n{START}\n7g7f 3c3d 40 24 3 #角道\n\n2g2f none   1\n// 居飛車\n");
    let utf16: Vec<_> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let forms = [
        text.clone().into_bytes(),
        format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
        text.replace('\n', "\r").trim_end().into(),
        text.replace("#YANEURAOU-DB2016 1.00", "My book").replace(" 40 ", "\t 40  ").into_bytes(),
        encoding_rs::SHIFT_JIS.encode(&text).0.into_owned(),
        utf16,
    ];
    for bytes in forms {
        let moves = open("a.DB", bytes).unwrap().moves(&Position::start()).unwrap();
        let fields: Vec<_> = moves.iter().map(|it| (it.score, it.depth, it.share, &*it.comment)).collect();
        assert_eq!(
            fields,
            [(Some(Score::Cp(40)), Some(24), Some(0.75), "角道"), (None, None, Some(0.25), "居飛車")]
        );
    }
}

#[test]
fn a_score_is_from_the_movers_side_and_hands_may_be_in_any_order() {
    let book = open("a.db", "sfen 4k4/9/9/9/9/9/9/9/4K4 w p2PG 9\nP*5e none 70\nG*5e\n").unwrap();
    let moves = book.moves(&position("4k4/9/9/9/9/9/9/9/4K4 w G2Pp")).unwrap();
    assert_eq!((moves[0].score, moves[0].legal, moves[1].legal), (Some(Score::Cp(-70)), true, false));
}

#[test]
fn every_position_is_found_in_memory_and_on_disk_in_any_order() {
    let positions = positions(600);
    // Long comments make the file too large to be read into memory.
    for padding in [0, 30_000] {
        let entry = |(sfen, (_, mv)): (&String, &(Position, Move))| {
            format!("sfen {sfen} 7\n#{} sfen \n{mv} none 0 0 1\n", "x".repeat(padding))
        };
        let sorted: Vec<_> =
            positions.iter().step_by(2).chain(positions.iter().skip(1).step_by(2).skip(9)).collect();
        let sorted: BTreeMap<_, _> = sorted.into_iter().collect();
        let mut orders =
            [(); 3].map(|()| sorted.iter().map(|(&sfen, &value)| entry((sfen, value))).collect::<Vec<_>>());
        orders[1].rotate_left(1);
        fastrand::Rng::with_seed(2).shuffle(&mut orders[2]);
        for entries in orders {
            let folder = tempfile::tempdir().unwrap();
            std::fs::write(folder.path().join("a.db"), entries.concat()).unwrap();
            let book = Book::open(&folder.path().join("a.db")).unwrap();
            for (sfen, (position, mv)) in positions.iter().take(30).chain(positions.iter().step_by(37)) {
                let wanted = if sorted.contains_key(sfen) { mv.to_string() } else { String::new() };
                assert_eq!(moves(&book, position), wanted, "{sfen}");
            }
        }
    }
}

#[test]
fn a_position_in_two_places_of_a_large_unsorted_book_has_both_moves_at_once() {
    let mut text = String::new();
    for (sfen, (_, mv)) in positions(600) {
        let mv = if START.contains(&sfen) { "7g7f".to_owned() } else { mv.to_string() };
        text += &format!("sfen {sfen} 1\n#{}\n{mv}\n", "x".repeat(30_000));
    }
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.db"), format!("{START}\n2g2f\n{text}")).unwrap();

    assert_eq!(moves(&Book::open(&folder.path().join("a.db")).unwrap(), &Position::start()), "2g2f 7g7f");
}

#[test]
fn a_missing_position_is_looked_up_with_the_board_turned_round() {
    let twin = "sfen lnsgkgsnl/1r5b1/pppppp1pp/6p2/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 2\n2g2f 4a3b 25 9 4\n";
    let with_hands = "sfen 3k5/9/9/9/9/9/9/9/4K4 b G2p 1\nG*6c\n";
    let after = position("startpos moves 7g7f");
    let book = open("a.db", [twin, with_hands].concat()).unwrap();

    let found = &book.moves(&after).unwrap()[0];
    assert_eq!(usi(&[found.mv, found.reply.unwrap()]), "8c8d 6i7h");
    assert_eq!((found.centipawns(Color::White), found.legal), (Some(25), true));
    assert_eq!(moves(&book, &position("4k4/9/9/9/9/9/9/9/5K3 w 2Pg")), "G*4g");
    assert_eq!(moves(&open("a.db", format!("{twin}sfen {}\n3c3d", after.sfen())).unwrap(), &after), "3c3d");
}

#[test]
fn an_apery_book_is_read_even_if_its_entries_are_scattered() {
    let entry = |key: u64, word: u16, score: i32| {
        [&key.to_le_bytes()[..], &word.to_le_bytes(), &5u16.to_le_bytes(), &score.to_le_bytes()].concat()
    };
    let start = 0xeebe_8ee7_e1ad_7e15;
    let bytes = [entry(start, 60 << 7 | 59, 30), entry(1, 81 << 7 | 40, 0), entry(start, 15 << 7 | 14, -9)];
    let book = open("a.bin", bytes.concat()).unwrap();
    assert_eq!(moves(&book, &Position::start()), "7g7f 2g2f");
    assert_eq!(book.moves(&Position::start()).unwrap()[1].score, Some(Score::Cp(-9)));
    assert_eq!(moves(&book, &position("startpos moves 7g7f")), "");
}

#[test]
fn a_shogigui_book_is_followed_from_its_root() {
    let field = |number: u8, bytes: &[u8]| [&[number << 3 | 2, bytes.len() as u8], bytes].concat();
    // 7g7f leads to state 1, whose 3c3d is marked good and leads back to state 1.
    let first = [field(7, &START.as_bytes()[5..]), field(9, b"\x08\xf7\xec\x01\x18\x02\x20\x01")].concat();
    let second = [b"\x08\x01".to_vec(), field(9, b"\x08\xb3\x68\x10\x02\x20\x01")].concat();
    let book = open("a.sbk", [field(3, &first), field(3, &second)].concat()).unwrap();
    assert_eq!(moves(&book, &Position::start()), "7g7f");
    let replies = book.moves(&position("startpos moves 7g7f")).unwrap();
    assert_eq!((replies[0].mv.to_string(), replies[0].mark), ("3c3d".into(), Some(MoveMark::Good)));
}

#[test]
fn what_is_no_book_is_refused_with_the_reason() {
    let flaw = |name, bytes: &[u8]| open(name, bytes).unwrap_err().flaw;
    assert_eq!(flaw("a.txt", START.as_bytes()), Flaw::UnknownFormat);
    assert_eq!(flaw("a.db", b"#YANEURAOU-DB2016 2.00\n"), Flaw::Version("2.00".into()));
    assert_eq!(flaw("a.db", b"SQLite format 3\0"), Flaw::NotABookOf("YaneuraOu"));
    assert_eq!(flaw("a.bin", &[0; 64]), Flaw::NotABookOf("Apery"));
    assert_eq!(flaw("a.sbk", START.as_bytes()), Flaw::NotABookOf("ShogiGUI"));
    let book = open("a.db", format!("{START}\r\n7g7f\r\n76fu none\r\n")).unwrap();
    assert_eq!(
        book.moves(&Position::start()).unwrap_err().flaw,
        Flaw::Line { number: 3, text: "76fu none".into() }
    );
}

#[test]
fn sound_moves_are_chosen_as_often_as_they_were_played() {
    let lines = "7g7f none 50 1 30\n2g2f none 30 1 10\n1g1f none -90 1 99\n5e5d none 900 1 99";
    let moves = open("a.db", format!("{START}\n{lines}")).unwrap().moves(&Position::start()).unwrap();
    let mut random = fastrand::Rng::with_seed(3);
    let mut counts = BTreeMap::new();
    for _ in 0..1000 {
        *counts
            .entry(book::Choice::Sound.choose(&moves, Color::Black, &mut random).unwrap().to_string())
            .or_insert(0) += 1;
    }
    assert_eq!(counts.keys().collect::<Vec<_>>(), ["2g2f", "7g7f"]);
    assert!((700..800).contains(&counts["7g7f"]), "{counts:?}");
}

#[test]
fn a_seat_plays_from_its_book_and_then_thinks() {
    let folder = tempfile::tempdir().unwrap();
    let later = position("startpos moves 9g9f 1c1d").sfen();
    let reply = position("startpos moves 9g9f").sfen();
    std::fs::write(
        folder.path().join("a.db"),
        format!("{START}\n9g9f\nsfen {reply}\n1c1d\nsfen {later}\n9i9h\n"),
    )
    .unwrap();
    let seats = "play --black builtin --white builtin --black-book a.db --white-book a.db --ponder --nodes 300 --max-plies 6";
    let game = json(folder.path(), &seats.split(' ').collect::<Vec<_>>());
    assert_eq!(game["moves"].as_array().unwrap()[..3], ["9g9f", "1c1d", "9i9h"]);
    assert_eq!((&game["reason"], &game["anomalies"]), (&json!("max_plies"), &json!([])));
}
