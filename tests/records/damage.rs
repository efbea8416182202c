//! A move that cannot be read is reported with its line, and never skipped.

use komadai::record::{self, Cause, ReadError};

use crate::forms::PROBLEM;
use crate::{lines, main_line};

#[test]
fn the_moves_before_the_damage_are_offered_and_its_line_is_named() {
    for (text, line) in [
        ("1 ７六歩(77)\n2 ３四ほ(33)\n3 ２六歩(27)\n", 2),
        ("1 ７六歩(77)\n\n4 ３四歩(33)\n", 3),
        ("1 ７六歩(77)\r\n2 ３五歩(33)\r\n3 ２六歩(27)\r\n", 2),
        ("1 ７六歩(77)\n2 ３四銀(33)\n", 2),
        ("1 ７六歩(77)\n2 ???\n", 2),
        ("1 ７六歩(77)\n2 garbage\n3 ２六歩(27)\n", 2),
        ("1 ７六歩(77)\n2\n", 2),
        ("1 ７六歩(77)\n2 ３四", 2),
        ("1 ７六歩(77)\n2 投了\n2 ３四歩(33)\n", 3),
        ("1 ７六歩(77)\nx ３四歩(33)\n", 2),
        ("▲７六歩\n△５二金\n", 2),
        ("▲７六歩\n▲２六歩\n", 2),
        ("▲７六歩 △３四ほ ▲２六歩\n", 1),
        ("▲７六歩\n\nまで3手で先手の勝ち\n", 3),
        ("▲７六歩\nまで2手で後手の勝ち\n", 2),
        ("PI\n+\n+7776FU\n-3334F\n+2726FU\n", 4),
        ("PI\n+\n+7776FU\n3334\n", 4),
        ("PI\n+\n+7776FU\n+2726FU\n", 4),
        ("position startpos moves 7g7f 3c3z 2g2f", 1),
        ("position startpos moves 7g7f 3c3e 2g2f", 1),
        ("{\"moves\":[{},\n{\"move\":{\"to\":{\"x\":7,\"y\":6},\"piece\":\"FU\"}},\n{\"move\":{\"to\"", 3),
        ("{\"moves\":[{},\n{\"move\":{\"to\":{\"x\":7,\"y\":6},\"piece\":\"FU\"}},\n{\"move\":\n7}]}", 4),
    ] {
        let reading = record::read_text(text).unwrap();
        assert_eq!(
            (main_line(&reading.games[0]), reading.games[0].ending().filter(|_| !text.contains("投了"))),
            ("7g7f".into(), None),
            "{text}"
        );
        assert_eq!(
            reading.damage.iter().map(|damage| (damage.line, damage.in_variation)).collect::<Vec<_>>(),
            [(line, false)],
            "{text}"
        );
    }
}

#[test]
fn the_message_says_what_and_where() {
    let reading = record::read_text("先手：太郎\n▲７五歩").unwrap();
    assert_eq!(reading.damage[0].to_string(), "line 2: ▲７五歩 is not legal here: no pawn can reach 7e");
}

#[test]
fn moves_are_not_taken_for_a_title_and_no_variation_is_missed() {
    for text in [
        "手合割：平手\n▲７六歩ほ△３四歩",
        "手合割：平手\n▲７六ほ△３四歩\n▲２六歩",
        "手合割：平手\nx ７六歩",
        "▲７六歩\n変化：1手\n",
    ] {
        assert_eq!(record::read_text(text).unwrap().damage[0].line, 2, "{text}");
    }
}

#[test]
fn a_damaged_variation_spoils_no_other_line() {
    let text = "▲76歩△34歩▲26歩△84歩\n変化：2手\n△84ほ▲68銀△34歩\n変化：4手\n△85歩\n変化：1手\n▲26歩";
    let reading = record::read_text(text).unwrap();
    assert_eq!(lines(&reading.games[0]), ["7g7f 3c3d 2g2f 8c8d", "2g2f"]);
    assert_eq!(
        reading.damage.iter().map(|damage| (damage.line, damage.in_variation)).collect::<Vec<_>>(),
        [(3, true), (4, true)]
    );
}

#[test]
fn a_damaged_game_spoils_no_other_game() {
    let reading = record::read_text("PI\n+\n+7776FU\n/\nPI99FU\n+\n+7776FU\n/\nPI\n+\n+2726FU\n").unwrap();
    assert_eq!(reading.games.iter().map(main_line).collect::<Vec<_>>(), ["7g7f", "2g2f"]);
    assert_eq!(reading.damage[0].line, 5);
}

#[test]
fn a_start_position_is_never_guessed() {
    let cause = |text: &str| match record::read_text(text) {
        Err(ReadError::Start(damage)) => damage.cause,
        other => panic!("{other:?}"),
    };
    assert_eq!(cause("手合割：金銀落ち\n△３四歩"), Cause::Handicap("金銀落ち".into()));
    assert_eq!(cause(&PROBLEM.replace("| ・ ・ ・ ・ ・ ・ ・ ・ ・|九\n", "")), Cause::Rows(8));
    assert!(matches!(cause(&PROBLEM.replace(" 歩 ・", " 歩")), Cause::Row(_)));
    assert!(matches!(cause(&PROBLEM.replace("金二", "全二")), Cause::Hand(_)));
    assert_eq!(cause(&PROBLEM.replace("先手の", "太郎の")), Cause::Unreadable("太郎の持駒".into()));
    assert!(matches!(cause("sfen 4k4/9/9/9/9/9/9/4K4 b - 1"), Cause::Sfen(_)));
    assert_eq!(cause("P1 *  *  *  * -OU *  *  *  * \n+\n"), Cause::Rows(1));
}

#[test]
fn bytes_that_are_no_text_are_reported() {
    let text = format!("手合割：平手\n*{}\n1 ７六歩(77)\n*", "定跡".repeat(100));
    let reading = record::read(&[text.as_bytes(), b"\xff\n"].concat()).unwrap();
    assert_eq!((reading.damage[0].line, &reading.damage[0].cause), (4, &Cause::Bytes));
}

#[test]
fn other_files_are_no_records() {
    assert_eq!(record::read(b" \r\n").unwrap_err(), ReadError::Empty);
    for text in [
        "Dear all,\nSubject: the club\n",
        "{\"name\": \"x\"}",
        "1,2,3\n4,5,6\n",
        "/usr/local/share/doc/pkg/x/y",
        "今日は晴れ",
        "p12 of the book",
    ] {
        assert_eq!(record::read_text(text).unwrap_err(), ReadError::NotARecord, "{text}");
    }
}
