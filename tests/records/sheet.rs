//! The score sheet, and the diagrams on it.

use komadai::print::{SheetForm, sheet};
use komadai::record::{NodeId, Record, Viewpoint};
use komadai::shogi::Color;
use komadai::shogi::notation::Notation;

use crate::game;

fn html(record: &Record, form: SheetForm) -> String {
    sheet(&[(record, Viewpoint { node: NodeId::ROOT, near: Color::Black })], form, Notation::Japanese)
}

#[test]
fn it_has_the_moves_their_times_the_notes_and_the_result() {
    let record = game(
        "棋戦：例会\n1 ７六歩(77) (1:03/00:01:03)\n*角道\n2 ３四歩(33)\n&急所\n3 ２二角成(88)\n4 同　銀(31)\n5 投了\n変化：2手\n2 ８四歩(83)",
    );
    let full = html(&record, SheetForm::default());

    for part in [
        "<dt>Event</dt><dd>例会</dd>",
        "4 moves / Resignation / Gote wins",
        "<tr><td>1<td>☗７六歩 ※<td>1:03",
        "<b>1 ☗７六歩</b>　角道",
        "Variation: ☖８四歩",
        "Diagram 1 (Move 2: ☖３四歩)",
        "Diagram 2 (Move 4: ☖２二銀)",
    ] {
        assert!(full.contains(part), "no {part} in {full}");
    }
    let bare = html(&record, SheetForm { comments: false, diagram_every: 1 });
    assert_eq!((bare.matches("<p>").count(), bare.matches("<figure>").count()), (0, 4));
}

#[test]
fn a_diagram_turns_gotes_pieces_and_sets_the_last_move_in_bold() {
    let page = html(&game("sfen 4k4/9/9/9/9/9/9/9/9 b G13Pr 1 moves G*5b"), SheetForm::default());
    let last = page.rsplit("<figure>").next().unwrap();
    let letters = |sign: &str| -> String {
        let texts = last.split("<text ").filter(|text| text.contains(sign));
        texts.filter_map(|text| text.split(['>', '<']).nth(1)).collect()
    };

    assert_eq!(letters("matrix(-1 "), "玉☖持駒　飛");
    assert_eq!(letters("bold"), "Diagram 2 (Move 1: ☗５二金)金");
    assert!(letters("x=").ends_with("☗持駒　歩十三"));
}

#[test]
fn a_long_game_goes_on_in_another_table() {
    let page =
        html(&game(&format!("startpos moves {}", "2h3h 8b7b 3h2h 7b8b ".repeat(41))), SheetForm::default());
    assert_eq!(page.matches("class=\"moves\"").count(), 2);
    assert!(page.contains("<td>164<td>☖８二飛<") && page.contains("<td>165<td><td>"));
}

#[test]
fn the_users_text_stays_text() {
    let text = "</title><i a=\"b\">&amp;";
    let mut record = game("▲76歩");
    record.headers.set_player(Color::Black, text);
    record.headers.set(text, text);
    record[NodeId::ROOT].notes_mut().comment = text.into();

    let page = html(&record, SheetForm::default());

    assert_eq!(page.matches("&lt;/title&gt;&lt;i a=&quot;b&quot;&gt;&amp;amp;").count(), 5);
    assert!(!page.contains("<i "));
}
