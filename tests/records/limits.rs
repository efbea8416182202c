//! Large records open on a small stack, and larger ones are refused.

use komadai::record::{self, Editor, Format, MAX_BYTES, MAX_HEADERS, MAX_MOVES, ReadError, Record};

use crate::large;

#[test]
fn a_hundred_thousand_moves_need_no_stack_in_any_shape() {
    let check = || {
        for (shape, tree) in large::trees(100_000) {
            for format in [Format::Kifu, Format::Jkf] {
                let mut bytes = record::encode(&tree, format);
                // Other programs write JSON on one line.
                bytes.retain(|&byte| format != Format::Jkf || byte != b'\n');
                let reading = record::read(&bytes).unwrap();
                assert!(reading.damage.is_empty() && reading.games[0] == tree, "{shape} {format:?}");
            }
            let mut editor = Editor::new(Record::default());
            editor.edit(|record| record.merge(&tree)).unwrap();
            assert_eq!(editor.record().move_count(), if shape == "wide" { 1 } else { 100_000 });
            editor.undo();
            assert_eq!(editor.record().move_count(), 0);
        }
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(check).unwrap().join().unwrap();
}

#[test]
fn files_past_the_limits_are_refused() {
    assert_eq!(record::read(&vec![0; MAX_BYTES + 1]).unwrap_err(), ReadError::TooLarge);
    let headers: String = (0..=MAX_HEADERS).map(|key| format!("key{key}：x\n")).collect();
    assert_eq!(
        record::read_text(&format!("手合割：平手\n{headers}")).unwrap_err(),
        ReadError::TooManyHeaders
    );
    assert_eq!(record::read_text(&"PI\n/\n".repeat(MAX_MOVES / 9)).unwrap_err(), ReadError::TooManyMoves);
}

#[test]
fn json_nested_without_end_is_an_error() {
    let text = format!("{{\"header\":{{\"x\":{}", "[".repeat(100_000));
    assert!(record::read_text(&text).unwrap_err().to_string().contains("recursion limit"));
}
