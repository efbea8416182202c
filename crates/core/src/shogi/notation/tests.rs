use super::*;
use crate::shogi::{Foul, History, Role};

fn after(moves: &str) -> (Position, Option<Square>) {
    let game: History = format!("startpos moves {moves}").parse().unwrap();
    (*game.position(), game.previous_square())
}

#[track_caller]
fn assert_reads(moves: &str, forms: &[&str], expected: &str) {
    let (position, previous) = after(moves);
    for form in forms {
        assert_eq!(read(&position, form, previous), Ok(expected.parse().unwrap()), "{form}");
    }
}

#[test]
fn a_move_is_read_however_it_is_typed() {
    let japanese =
        ["76歩", "７六歩(77)", "▲7六歩", "☗\u{fe0e} ７６歩", "七六歩", "７六 歩 （７七）", "7六歩!?"];
    assert_reads("", &japanese, "7g7f");
    assert_reads(
        "",
        &["7g7f", "7G7F", "７ｇ７ｆ", "7776", "P-7f", "p76", "P-76", "+7776FU", "7776fu"],
        "7g7f",
    );
    let promoting = [
        "22角 成",
        "22角（成）",
        "22角+",
        "22角なり",
        "２ニ角成り",
        "22角 成",
        "22角(88)成",
        "22馬(88)",
        "Bx2b+",
        "+8822UM",
    ];
    assert_reads("7g7f 3c3d", &promoting, "8h2b+");
    assert_reads("7g7f 3c3d", &["22角不成", "22角生", "22角成らず", "22角", "Bx22="], "8h2b");
    assert_reads("7g7f 3c3d 8h2b+", &["同銀", "△同　銀(31)", "２二同銀", "同22銀", "Sx", "▽同 銀上"], "3a2b");
    assert_reads("7g7f 3c3d 8h2b+ 3a2b", &["45角", "４五角打(00)", "b*4e", "B'45", "+0045KA"], "B*4e");
    assert_reads("", &["58金右", "58金右上", "58金上右", "G49-58", "G(49)-58", "G4i5h"], "4i5h");
}

#[test]
fn an_unreadable_move_says_why() {
    let square = |name: &str| Square::from_usi(name.as_bytes()[0], name.as_bytes()[1]).unwrap();
    let error = |text| read(&Position::start(), text, None).unwrap_err();
    assert_eq!(error("58金"), ReadMoveError::Ambiguous(Role::Gold, square("5h")));
    assert_eq!(error("75歩").to_string(), "no pawn can reach 7e");
    assert_eq!(error("78金左"), ReadMoveError::NoneFits(Role::Gold, square("7h")));
    assert_eq!(error("△34歩"), ReadMoveError::OutOfTurn(Color::Black));
    assert_eq!(error("同歩"), ReadMoveError::NoPreviousMove);
    assert_eq!(error("76歩成"), Foul::CannotPromote.into());
    assert_eq!(error("76銀(77)").to_string(), "the piece on 7g is a pawn, not a silver");
    assert_eq!(error("76歩34歩"), ReadMoveError::NotAMove("76歩34歩".into()));
}

#[test]
fn legality_settles_a_tie_with_a_pinned_piece() {
    let position = Position::from_sfen("k3r4/9/9/9/9/9/9/4G1G2/4K4 b -").unwrap();
    assert_eq!(read(&position, "48金", None), Ok("3h4h".parse().unwrap()));
}

#[test]
fn an_illegal_move_is_written_with_its_origin() {
    let write = |notation: Notation, mv: &str| notation.write(&Position::start(), mv.parse().unwrap(), None);
    assert_eq!(write(Notation::Japanese, "8h2b+"), "２二角成(88)");
    assert_eq!(write(Notation::Western, "8h2b"), "B8hx2b=");
    assert_eq!(write(Notation::Japanese, "5e5d"), "5e5d");
}

#[test]
fn every_legal_move_of_random_games_reads_back_in_every_notation() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..3 {
        let mut position = Position::start();
        let mut previous = None;
        for _ in 0..250 {
            let moves: Vec<_> = position.legal_moves().collect();
            for (&mv, notation) in moves.iter().flat_map(|mv| Notation::ALL.map(|notation| (mv, notation))) {
                let text = notation.write(&position, mv, previous);
                assert_eq!(read(&position, &text, previous), Ok(mv), "{text} in {position:?}");
            }
            let Some(mv) = random.choice(moves) else { break };
            position.apply(mv);
            previous = Some(mv.to());
        }
    }
}
