//! Each reason for which a move is illegal, or a position impossible.

use komadai::shogi::Role::*;
use komadai::shogi::{Color, Foul, Handicap, History, Piece, Position, Problem};

use crate::{game, position, square};

fn foul(sfen: &str, mv: &str) -> Option<Foul> {
    position(sfen).checked(mv.parse().unwrap()).err()
}

#[test]
fn pieces_move_only_as_they_can() {
    let start = Position::start().sfen();
    for (mv, expected) in [
        ("5e5d", Foul::NoPiece(square("5e"))),
        ("3c3d", Foul::NoPiece(square("3c"))),
        ("P*5e", Foul::NotInHand(Pawn)),
        ("2h2g", Foul::Occupied(square("2g"))),
        ("7g7e", Foul::OutOfReach(Pawn, square("7e"))),
        ("7g7g", Foul::OutOfReach(Pawn, square("7g"))),
        ("8h2b+", Foul::OutOfReach(Bishop, square("2b"))),
        ("7g7f+", Foul::CannotPromote),
    ] {
        assert_eq!(foul(&start, mv), Some(expected), "{mv}");
    }
    assert_eq!(foul("k8/9/9/9/9/9/9/9/K8 b G", "G*9a"), Some(Foul::Occupied(square("9a"))));
    assert_eq!(foul("k8/R8/9/9/9/9/9/9/K8 b -", "9b9a"), Some(Foul::TakesKing));
}

#[test]
fn a_piece_promotes_into_within_or_out_of_the_zone_and_only_once() {
    let sfen = "k8/9/4S1G1+P/2S6/9/9/9/9/K8 b -";
    assert_eq!(["7d7c+", "5c5b+", "5c4d+"].map(|mv| foul(sfen, mv)), [None; 3]);
    assert_eq!(["7d6e+", "3c3b+", "1c1b+"].map(|mv| foul(sfen, mv)), [Some(Foul::CannotPromote); 3]);
}

#[test]
fn no_piece_is_left_without_a_move() {
    let black = "k8/8P/9/4N4/9/9/9/9/K5L2 b NLP";
    let white = "k5l2/9/9/9/9/4n4/9/8p/K8 w nlp";
    for (role, black_moves, white_moves) in [
        (Pawn, ["1b1a", "P*2a"], ["1h1i", "P*2i"]),
        (Lance, ["3i3a", "L*2a"], ["3a3i", "L*2i"]),
        (Knight, ["5d4b", "N*2b"], ["5f4h", "N*2h"]),
    ] {
        assert_eq!(black_moves.map(|mv| foul(black, mv)), [Some(Foul::DeadPiece(role)); 2]);
        assert_eq!(white_moves.map(|mv| foul(white, mv)), [Some(Foul::DeadPiece(role)); 2]);
    }
    assert_eq!(["1b1a+", "3i3b", "N*2c", "P*2b"].map(|mv| foul(black, mv)), [None; 4]);
}

#[test]
fn only_an_unpromoted_pawn_of_ones_own_closes_a_file() {
    let sfen = "k8/9/9/9/4P+Pp2/9/9/9/K8 b P";
    assert_eq!(
        ["P*5g", "P*4g", "P*3g"].map(|mv| foul(sfen, mv)),
        [Some(Foul::TwoPawns { file: 5 }), None, None]
    );
}

#[test]
fn a_dropped_pawn_may_check_but_not_mate() {
    assert_eq!(foul("7nk/7l1/7G1/9/9/9/9/9/K8 b P", "P*1b"), Some(Foul::PawnDropMate));
    // The silver could take the pawn, unless it is pinned.
    assert_eq!(foul("7sk/9/7G1/9/9/9/9/9/K8 b P", "P*1b"), None);
    assert_eq!(foul("R6sk/9/7G1/9/9/9/9/9/K8 b P", "P*1b"), Some(Foul::PawnDropMate));
    // The king can step back; and any other piece may mate by a drop.
    assert_eq!(foul("6l1l/6pkp/6n1n/7G1/9/9/9/9/K8 b P", "P*2c"), None);
    assert_eq!(foul("7nk/9/7G1/9/9/9/9/9/K8 b L", "L*1b"), None);
    assert!(game("7nk/7l1/7GP/9/9/9/9/9/K8 b - 1 moves 1c1b").position().is_mated());
}

#[test]
fn a_king_is_never_left_in_check() {
    assert_eq!(foul("k3r4/9/9/9/9/9/9/4G4/4K4 b -", "5h4h"), Some(Foul::KingInCheck));
    assert_eq!(foul("k3r4/9/9/9/9/9/9/4G4/4K4 b -", "5h5g"), None);
    let checked = "k3r4/9/9/9/9/9/9/4K4/9 b G";
    assert_eq!(["5h5i", "G*1a"].map(|mv| foul(checked, mv)), [Some(Foul::KingInCheck); 2]);
    assert_eq!(["5h4h", "G*5e"].map(|mv| foul(checked, mv)), [None; 2]);
}

#[test]
fn a_side_with_no_move_is_mated_even_out_of_check() {
    let stuck = position("8k/6G2/7G1/9/9/9/9/9/K8 w -");
    assert!(stuck.is_mated() && !stuck.in_check());
}

#[test]
fn an_illegal_move_changes_nothing_and_is_reported_with_its_number() {
    let mut played = game("startpos moves 7g7f");
    assert!(played.play("7f7e".parse().unwrap()).is_err());
    assert_eq!(played, game("startpos moves 7g7f"));
    let message = "startpos moves 7g7f 3c3d 7f7d".parse::<History>().unwrap_err().to_string();
    assert!(message.contains('3') && message.contains("7f7d"), "{message}");
}

#[test]
fn each_impossibility_is_named() {
    for (sfen, problem) in [
        ("9/9/9/9/9/9/9/9/9 b G", Problem::NoKing),
        ("k1k6/9/9/9/9/9/9/9/9 b -", Problem::TwoKings(Color::White)),
        ("k8/9/9/9/4+R4/9/9/9/K8 b Rr", Problem::TooMany { role: Rook, count: 3 }),
        ("k8/9/9/9/9/9/9/9/K8 b 10P9p", Problem::TooMany { role: Pawn, count: 19 }),
        ("k8/9/2p6/2p6/9/9/9/9/K8 b -", Problem::TwoPawns { color: Color::White, file: 7 }),
        ("k8/8N/9/9/9/9/9/9/K8 b -", Problem::DeadPiece(square("1b"), Piece::new(Color::Black, Knight))),
        ("k8/9/9/9/L8/9/9/9/K8 b -", Problem::KingCanBeTaken(Color::White)),
        ("9/9/9/9/4k4/4K4/9/9/9 w -", Problem::KingCanBeTaken(Color::Black)),
    ] {
        assert_eq!(position(sfen).problems(), [problem], "{sfen}");
        assert_eq!(History::new(position(sfen)), Err(problem));
        assert!(!problem.to_string().starts_with("problem-"), "it has a message");
    }
}

#[test]
fn handicaps_and_mating_problems_are_possible() {
    for handicap in Handicap::all() {
        assert_eq!(handicap.position().problems(), []);
        assert_eq!(Handicap::of(&handicap.position()), Some(handicap));
    }
    assert_eq!(position("3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p").problems(), []);
}
