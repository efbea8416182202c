//! Changing the tree, and taking changes back.

use komadai::record::{Editor, Field, MergeError, NodeId, Record, Step};

use crate::{game, lines, main_line, node, random};

fn tree() -> Record {
    game("▲76歩△34歩\n変化：1手\n▲56歩\n変化：1手\n▲26歩△84歩\n変化：2手\n△34歩▲25歩")
}

#[test]
fn a_variation_is_promoted_a_level_at_a_time_or_all_the_way() {
    let mut record = tree();
    let leaf = node(&record, "2g2f 3c3d 2f2e");
    assert!(record.promote(leaf));
    assert_eq!(lines(&record), ["7g7f 3c3d", "5g5f", "2g2f 3c3d 2f2e", "2g2f 8c8d"]);
    assert!(record.promote(leaf) && record.is_on_main_line(leaf) && !record.promote(leaf));

    let mut at_once = tree();
    assert!(at_once.promote_to_main_line(leaf));
    assert_eq!(at_once, record);
}

#[test]
fn a_variation_moves_among_its_siblings_as_far_as_the_ends() {
    let mut record = tree();
    let leaf = node(&record, "7g7f 3c3d");
    assert!(!record.move_up(leaf) && record.move_down(leaf));
    assert_eq!(lines(&record)[..2], ["5g5f", "7g7f 3c3d"]);
    assert!(record.move_down(leaf) && !record.move_down(leaf));
}

#[test]
fn what_is_deleted_or_cut_is_no_longer_attached() {
    let mut record = tree();
    let [branch, leaf, first] = ["2g2f", "2g2f 8c8d", "7g7f"].map(|moves| node(&record, moves));
    assert_eq!((record.delete(branch), record.delete(NodeId::ROOT)), (Some(NodeId::ROOT), None));
    assert!(record.cut_after(first) && !record.cut_after(first));
    record.add(NodeId::ROOT, Step::Move("9g9f".parse().unwrap()));
    assert_eq!(lines(&record), ["7g7f", "5g5f", "9g9f"]);
    assert!(record.is_attached(first) && !record.is_attached(leaf));
}

#[test]
fn merging_keeps_the_notes_of_both_sides_once() {
    let mut record = game("先手：太郎\n▲76歩\n*ours\n*#評価値=1\n△34歩");
    let other = game("先手：次郎\n後手：花子\n▲76歩\n*theirs\n*#評価値=2\n&here\n△84歩");
    let expected = game(
        "先手：太郎\n後手：花子\n▲76歩\n*ours\n*theirs\n*#評価値=2\n*#評価値=1\n&here\n△34歩\n変化：2手\n△84歩",
    );
    for _ in 0..2 {
        record.merge(&other).unwrap();
        assert_eq!(record, expected);
    }
    assert_eq!(record.merge(&game("手合割：角落ち")), Err(MergeError::OtherStart));
}

#[test]
fn any_run_of_edits_is_undone_and_redone_state_by_state() {
    for seed in 0..20 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut editor = Editor::new(random::record(seed));
        let mut states = vec![editor.record().clone()];
        for _ in 0..40 {
            let node = rng.choice(editor.record().walk().collect::<Vec<_>>()).unwrap();
            let revision = editor.revision();
            let moves = random::line(&mut rng, editor.record().position_at(node), 9);
            editor.edit(|record| match rng.u8(..6) {
                0 => drop(record.delete(node)),
                1 => drop(record.promote(node)),
                2 => record[node].notes_mut().comment.push('!'),
                3 => record.headers.set("棋戦", rng.u8(..).to_string()),
                _ => drop(moves.iter().fold(node, |node, &mv| record.push(node, Step::Move(mv)))),
            });
            states.extend((editor.revision() != revision).then(|| editor.record().clone()));
        }
        let newest: Vec<_> = editor.record().walk().collect();
        for state in states.iter().rev().skip(1) {
            let place = editor.undo().unwrap();
            assert!(editor.record() == state && editor.record().is_attached(place));
        }
        assert!(editor.is_saved() && !editor.can_undo());
        let oldest: Vec<_> = editor.record().walk().collect();
        assert!(newest.iter().all(|node| editor.record().is_attached(*node) == oldest.contains(node)));
        for state in &states[1..] {
            editor.redo().unwrap();
            assert!(editor.record() == state);
        }
    }
}

#[test]
fn typing_is_one_step_until_the_record_is_saved() {
    let mut editor = Editor::new(tree());
    let type_in = |editor: &mut Editor, letter| {
        editor.type_in(Field::Comment(NodeId::ROOT), |record| {
            record[NodeId::ROOT].notes_mut().comment.push(letter)
        });
    };
    for letter in "ab".chars() {
        type_in(&mut editor, letter);
    }
    editor.mark_saved(editor.revision());
    for letter in "cd".chars() {
        type_in(&mut editor, letter);
    }
    assert!(!editor.is_saved());

    editor.undo();
    assert!(editor.is_saved() && editor.record()[NodeId::ROOT].notes().comment == "ab");
    editor.undo();
    assert!(!editor.is_saved() && *editor.record() == tree());
}

#[test]
fn an_edit_that_changes_nothing_is_no_step() {
    let mut editor = Editor::new(tree());
    editor.edit(|record| record.add(NodeId::ROOT, Step::Move("7g7f".parse().unwrap())));
    editor.edit(|record| record[NodeId::ROOT].notes_mut().marks.clear());
    assert!(editor.is_saved() && !editor.can_undo());
}

#[test]
fn a_record_replaced_whole_comes_back() {
    let mut editor = Editor::new(tree());
    editor.edit(|record| *record = game("手合割：角落ち\n△62銀"));
    assert_eq!(main_line(editor.record()), "7a6b");
    editor.undo();
    assert_eq!(*editor.record(), tree());
}

#[test]
fn the_history_is_bounded() {
    let mut editor = Editor::new(tree());
    for count in 0..1500 {
        editor.edit(|record| record.headers.set("棋戦", count.to_string()));
    }
    assert_eq!(std::iter::from_fn(|| editor.undo()).count(), 1000);
}

#[test]
fn a_record_is_merged_at_a_position_that_it_reaches_by_other_moves() {
    let mut record = game("▲76歩△34歩▲26歩△84歩");
    let here = node(&record, "7g7f 3c3d 2g2f");

    record.merge_at(here, &game("先手：次郎\n▲26歩△34歩▲76歩△44歩\n*四間\n▲25歩")).unwrap();

    assert_eq!(lines(&record), ["7g7f 3c3d 2g2f 8c8d", "7g7f 3c3d 2g2f 4c4d 2f2e"]);
    assert_eq!(record[node(&record, "7g7f 3c3d 2g2f 4c4d")].notes().comment, "四間");
    assert_eq!(record.headers, Default::default());
    assert_eq!(record.merge_at(here, &game("▲56歩")), Err(MergeError::NotReached));
}

#[test]
fn the_rest_of_a_record_numbers_on_and_merges_back() {
    let whole = game(
        "先手：太郎\n1 ７六歩(77) (0:03/00:00:03)\n2 ３四歩(33) (0:05/00:00:05)\n変化：2手\n2 ８四歩(83)",
    );
    let here = node(&whole, "7g7f");

    let rest = whole.rest_from(here);

    assert_eq!(
        (rest.moves_before, *rest.start(), rest[NodeId::ROOT].time),
        (1, whole.position_at(here), None)
    );
    assert_eq!(lines(&rest), ["3c3d", "8c8d"]);
    let mut cut = whole.clone();
    cut.cut_after(here);
    cut.merge_at(here, &rest).unwrap();
    assert_eq!(cut, whole);
}
