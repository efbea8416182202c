//! Positions as programs write them and as people paste them.

use komadai::shogi::{Color, History, Position, PositionError, Role, SfenError};

use crate::{game, position};

const BOARD: &str = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL";
const SPACED: &str = "lnsgkgsnl / 1 r 5 b 1 / ppppppppp / 9/9/9 / PPPPPPPPP / 1 B 5 R 1 / LNSGKGSNL";

#[test]
fn the_start_is_read_however_it_is_pasted() {
    for board in [BOARD, SPACED] {
        for fields in
            ["", " b", " b -", " b - 1", " b 1", "  B  -  1 \r\n", "\tb\t-\t1", "　ｂ　−　１", " moves"]
        {
            for prefix in ["", "sfen ", "position sfen ", "SFEN: ", "SFEN:", "sfen：", "\u{feff}", "\n\n"] {
                let text = format!("{prefix}{board}{fields}");
                assert_eq!(text.parse(), Ok(History::default()), "{text}");
                assert_eq!(format!("\"{text}\"").parse(), Ok(History::default()), "{text} in quotes");
            }
        }
    }
}

#[test]
fn moves_follow_any_form_of_the_start() {
    let expected = game("startpos moves 7g7f 3c3d 8h2b+ 3a2b B*4e");
    for start in
        ["position startpos", "STARTPOS", SPACED, &format!("{SPACED} b - 1"), &format!("sfen {BOARD} b -")]
    {
        assert_eq!(game(&format!("{start} moves 7G7F 3c3d\n8h2b＋ 3a2b b*4E")), expected);
    }
    assert_eq!(game(expected.usi()), expected);
}

#[test]
fn a_spaced_board_keeps_its_bishops_apart_from_the_side_to_move() {
    for (spaced, plain) in [
        ("k 8/9/9/9/9/9/9/9/K 7 b", "k8/9/9/9/9/9/9/9/K7b b -"),
        ("k 8/9/9/9/9/9/9/9/K 7 b b -", "k8/9/9/9/9/9/9/9/K7b b -"),
        ("k 8/9/9/9/9/9/9/9/K 7 b w b 3", "k8/9/9/9/9/9/9/9/K7b w b"),
        ("k 8/9/9/9/9/9/9/9/K 3 b +p 3 b P", "k8/9/9/9/9/9/9/9/K3b+p3 b P"),
        ("k 8/9/9/9/9/9/9/9/K 3 b GS 2 w 2P", "k8/9/9/9/9/9/9/9/K3bGS2 w 2P"),
        ("k8/9/9/9/9/9/9/9/ b 7 K", "k8/9/9/9/9/9/9/9/b7K b -"),
        ("k8/9/9/9/9/9/9/9/ b 7K w", "k8/9/9/9/9/9/9/9/b7K w -"),
    ] {
        assert_eq!(Position::from_sfen(spaced).map(|read| read.sfen()).as_deref(), Ok(plain), "{spaced}");
    }
}

#[test]
fn hands_are_read_in_any_order_and_written_in_one() {
    let read = position("k8/9/9/9/9/9/9/9/K8 w p10PlS2rG1B 77");
    assert_eq!(read.sfen(), "k8/9/9/9/9/9/9/9/K8 w BGS10P2rlp");
    assert_eq!(read.in_hand(Color::Black, Role::Pawn), 10);
}

#[test]
fn each_error_names_its_place() {
    let piece = |rank, text: &str| SfenError::NotAPiece { rank, text: text.into() };
    for (text, error) in [
        ("", SfenError::Ranks(1)),
        ("9/9/9/9/9/9/9/9 b -", SfenError::Ranks(8)),
        ("k7/9/9/9/9/9/9/9/9 b -", SfenError::RankWidth { rank: 1, squares: 8 }),
        ("k8/9/9/9G/9/9/9/9/9 b -", SfenError::RankWidth { rank: 4, squares: 10 }),
        ("k8/9/9/9/9/9/9/9/K7 b - 1", SfenError::RankWidth { rank: 9, squares: 8 }),
        ("k8/9/9/9/9/9/9/9/K7 w P 1", SfenError::RankWidth { rank: 9, squares: 8 }),
        ("k8/9/9/9/9/9/9/9/K7 b P 1", SfenError::RankWidth { rank: 9, squares: 8 }),
        ("k8/9/9/9/9/9/9/9/K6 b P 1", SfenError::RankWidth { rank: 9, squares: 7 }),
        ("k8/9/9/9/9/9/9/9/K7 b 2P 1", SfenError::RankWidth { rank: 9, squares: 8 }),
        ("k8/9/9/9/9/9/9/9/K7 b", SfenError::RankWidth { rank: 9, squares: 8 }),
        ("k 8/9/9/9/9/9/9/9/K 7 b -", SfenError::RankWidth { rank: 9, squares: 8 }),
        ("k8/q8/9/9/9/9/9/9/9 b -", piece(2, "q")),
        ("k8/9/+G8/9/9/9/9/9/9 b -", piece(3, "+G")),
        ("k8/9/9+/9/9/9/9/9/9 b -", piece(3, "+")),
        ("k8/9/9/9/9/9/9/9/9 x -", SfenError::Side("x".into())),
        ("k8/9/9/9/9/9/9/9/9 b K", SfenError::Hand("K".into())),
        ("k8/9/9/9/9/9/9/9/9 b P2", SfenError::Hand("P2".into())),
        ("k8/9/9/9/9/9/9/9/9 b +P", SfenError::Hand("+P".into())),
        ("k8/9/9/9/9/9/9/9/9 b 999P", SfenError::Hand("999P".into())),
        ("k8/9/9/9/9/9/9/9/9 b - 1 7g7f", SfenError::Trailing("7g7f".into())),
    ] {
        assert_eq!(Position::from_sfen(text).as_ref(), Err(&error), "{text}");
        assert!(!error.to_string().starts_with("sfen-"), "it has a message");
    }
    let word = PositionError::NotAMove { number: 2, text: "3c3z".into() };
    assert_eq!("startpos moves 7g7f 3c3z".parse::<History>(), Err(word));
}

#[test]
fn mutated_text_is_refused_or_read_as_a_possible_game() {
    let alphabet: Vec<char> = "0123456789/+-* \n\0bwKkPpRrGgNn歩９é🙂".chars().collect();
    let samples = [
        format!("position sfen {BOARD} b - 1 moves 7g7f 3c3d 8h2b+"),
        SPACED.to_owned(),
        "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1 moves P*2g".to_owned(),
    ];
    let mut random = fastrand::Rng::with_seed(2);
    let mut accepted = 0;
    for _ in 0..10_000 {
        let mut letters: Vec<char> = random.choice(&samples).unwrap().chars().collect();
        for _ in 0..random.u32(1..4) {
            let at = random.usize(..letters.len());
            let new = random.choice(&alphabet).copied().filter(|_| random.u8(..4) > 0);
            letters.splice(at..at + random.usize(..2), new);
        }
        let text = String::from_iter(letters);
        match text.parse::<History>() {
            Ok(read) => {
                accepted += 1;
                assert_eq!(game(read.usi()), read, "{text}");
                assert_eq!(
                    komadai::search::legal_moves(read.position()).len(),
                    read.position().legal_moves().count()
                );
            }
            Err(error) => assert!(!error.to_string().is_empty()),
        }
    }
    assert!(accepted > 100);
}
