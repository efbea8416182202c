//! Transpositions, the moves in a comment, and lines that are added at once.

use komadai::record::{Document, Edit, Editor, Ending, NodeId};
use komadai::shogi::Move;

use crate::{game, lines, moves_to, node};

fn moves(text: &str) -> Vec<Move> {
    text.split(' ').map(|mv| mv.parse().unwrap()).collect()
}

fn at_end_of(line: &str) -> Document {
    let mut document = Document::new(Editor::new(game(&format!("position startpos moves {line}"))));
    document.step(isize::MAX);
    document
}

/// Each move that the comment links, as `text: its line`, with `<` if the line stands in for the last move.
fn links(line: &str, comment: &str) -> Vec<String> {
    let mut document = at_end_of(line);
    document.apply(Edit::Comment(comment.into()));
    let link = |mention: komadai::record::Mention| {
        let skipped = document.ply() - document.record()[mention.from].ply();
        let moves: Vec<_> = mention.moves.iter().map(Move::to_string).collect();
        format!("{}: {}{}", &comment[mention.range], "<".repeat(skipped), moves.join(" "))
    };
    document.mentions().into_iter().map(link).collect()
}

#[test]
fn a_comments_moves_go_on_from_the_board_or_stand_in_for_the_last_move() {
    assert_eq!(
        links("7g7f 3c3d", "▲２二角成には△同　銀。代えて△８四歩なら▲６八銀。以下△３四歩"),
        [
            "▲２二角成: 8h2b+",
            "△同　銀: 8h2b+ 3a2b",
            "△８四歩: <8c8d",
            "▲６八銀: <8c8d 7i6h",
            "△３四歩: <8c8d 7i6h 3c3d"
        ]
    );
    assert_eq!(
        links("7g7f 3c3d", "After P-2f P-8d, or P-4d. P-6f is calm."),
        ["P-2f: 2g2f", "P-8d: 2g2f 8c8d", "P-4d: 2g2f 4c4d", "P-6f: 6g6f"]
    );
}

#[test]
fn what_is_no_legal_move_stays_text_and_so_does_the_line_after_it() {
    assert_eq!(links("7g7f 3c3d", "▲５五飛△８四歩"), [""; 0]);
    assert_eq!(links("7g7f 3c3d", "1926歩 AP-2f 2026-01-02 +26 同 ▲"), [""; 0]);
    assert!(links("7g7f", &"△３四歩。".repeat(50_000)).len() <= 400);
}

#[test]
fn positions_that_are_reached_twice_lead_to_each_other_until_one_is_undone() {
    let mut document = at_end_of("7g7f 3c3d 2g2f");
    document.apply(Edit::End(Ending::Resign));
    let main = node(document.record(), "7g7f 3c3d 2g2f");
    assert!(!document.transpositions().has(main), "an ending is no second arrival");

    document.apply(Edit::Branch(NodeId::ROOT, moves("2g2f 3c3d 7g7f")));
    let other = document.cursor();
    assert_eq!(document.transpositions().group(other), [main, other]);
    assert_eq!([main, other].map(|node| document.transpositions().next(node)), [Some(other), Some(main)]);

    document.apply(Edit::Undo);
    assert_eq!(document.transpositions().next(main), None);

    let repeated = at_end_of("2h3h 8b7b 3h2h 7b8b");
    assert_eq!(repeated.transpositions().next(repeated.cursor()), Some(NodeId::ROOT));
}

#[test]
fn added_lines_and_comments_are_one_step_each_and_are_not_added_twice() {
    let mut document = at_end_of("7g7f 3c3d");
    document.step(-1);
    let here = document.cursor();
    document.apply(Edit::Comment("mine".into()));
    for _ in 0..2 {
        document.apply(Edit::AddLines(here, vec![moves("8c8d 2g2f"), moves("3c3d 6g6f")]));
        document.apply(Edit::AddComment(here, "first\nsecond".into()));
    }

    assert_eq!(lines(document.record()), ["7g7f 3c3d 6g6f", "7g7f 8c8d 2g2f"]);
    assert_eq!(moves_to(document.record(), document.cursor()), "7g7f");
    assert_eq!(document.record()[here].notes().comment, "mine\nfirst\nsecond");
    document.apply(Edit::Undo);
    document.apply(Edit::Undo);
    assert_eq!(lines(document.record()), ["7g7f 3c3d"]);
    assert_eq!(document.record()[here].notes().comment, "mine");
}
