//! Writing, editing, building and growing books.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::Path;

use komadai::book::repertoire::{self, Departure};
use komadai::book::{
    self, Book, BookMove, BookPosition, Document, Edit, Flaw, Format, Growth, Loss, MoveMark, UNWATCHED,
};
use komadai::shogi::{Color, History, Move, Position, Score};
use serde_json::json;

use crate::{cli, game, json, position, usi};

pub fn book_of(entries: impl IntoIterator<Item = BookPosition>) -> Book {
    let mut book = Book::default();
    book.put(entries.into_iter().map(Into::into));
    book
}

/// The positions of random games, with every field filled.
pub fn random_book(games: usize, plies: u32) -> Book {
    let mut random = fastrand::Rng::with_seed(5);
    let mut entries = BTreeMap::new();
    for _ in 0..games {
        let mut position = Position::start();
        for ply in 1..=plies {
            let Some(mv) = random.choice(komadai::search::legal_moves(&position)) else { break };
            let entry = entries.entry(position.sfen()).or_insert_with(|| BookPosition {
                ply: Some(ply),
                comment: "局面\nsfen 2".into(),
                ..BookPosition::new(position)
            });
            *entry.entry(mv) = BookMove {
                count: Some(random.u64(1..900)),
                mark: Some(MoveMark::Good),
                comment: "手 // 1".into(),
                ..BookMove::searched(
                    mv,
                    Some(mv),
                    Some(Score::Cp(random.i32(-900..900))),
                    Some(random.u32(20..40)),
                )
            };
            position.apply(mv);
        }
    }
    book_of(entries.into_values())
}

pub fn moves(book: &Book, line: &str) -> String {
    let listed = book.moves(&position(&format!("startpos moves {line}"))).unwrap();
    usi(&listed.iter().map(|entry| entry.mv).collect::<Vec<_>>())
}

fn mv(text: &str) -> Move {
    text.parse().unwrap()
}

fn run(folder: &Path, command: &str) -> serde_json::Value {
    json(folder, &command.split(' ').collect::<Vec<_>>())
}

fn lines(lines: &[&str]) -> Book {
    let mut document = Document::default();
    for line in lines {
        let edit =
            Edit::AddLine { start: Position::start(), ply: 1, moves: line.split(' ').map(mv).collect() };
        document.apply(edit.prepare(document.book()).unwrap());
    }
    document.book().clone()
}

#[test]
fn each_format_keeps_all_but_what_it_says_it_loses() {
    let folder = tempfile::tempdir().unwrap();
    let book = random_book(12, 90);
    for format in Format::ALL {
        let losses = book::losses(std::slice::from_ref(&book), format, UNWATCHED).unwrap().0;
        let (saved, size) =
            book.save(&folder.path().join(format!("a.{}", format.extension())), UNWATCHED).unwrap();
        let keeps = |loss| !losses.contains_key(&loss);

        assert_eq!(
            [size.positions as usize, saved.positions().unwrap().len()],
            [book.edits().count(); 2],
            "{format:?}"
        );
        for entry in book.edits() {
            let read = saved.entry(&entry.position).unwrap();
            assert_eq!(
                (read.moves.len(), read.comment == entry.comment),
                (entry.moves.len(), keeps(Loss::Comments))
            );
            for (read, own) in read.moves.iter().zip(&entry.moves) {
                let same = [
                    read.score == own.score,
                    read.depth == own.depth,
                    read.count == own.count,
                    read.reply == own.reply,
                    read.mark == own.mark,
                    read.comment == own.comment,
                ];
                let kept = [
                    Loss::Scores,
                    Loss::Depths,
                    Loss::Counts,
                    Loss::Replies,
                    Loss::Marks,
                    Loss::MoveComments,
                ]
                .map(keeps);
                assert_eq!((read.mv, same), (own.mv, kept), "{format:?}");
            }
        }
    }
}

#[test]
fn edits_are_saved_in_every_format_and_undone_after_saving() {
    let folder = tempfile::tempdir().unwrap();
    let start = Position::start();
    for extension in book::EXTENSIONS {
        let path = folder.path().join(format!("a.{extension}"));
        let mut document =
            Document::new(lines(&["7g7f 3c3d 2g2f", "5g5f"]).save(&path, UNWATCHED).unwrap().0);
        let add = Edit::Add { position: start, ply: None, moves: vec![BookMove::new(mv("9g9f"))] };
        for edit in [
            add,
            Edit::Reorder(start, mv("9g9f"), 0),
            Edit::Remove(position("startpos moves 7g7f"), mv("3c3d")),
        ] {
            document.apply(edit.prepare(document.book()).unwrap());
        }
        let written = document.book().clone();
        document.note_saved(document.state(), &written, written.save(&path, UNWATCHED).unwrap().0);

        let read = Book::open(&path).unwrap();
        assert_eq!(["", "7g7f", "7g7f 3c3d"].map(|line| moves(&read, line)), ["9g9f 7g7f 5g5f", "", "2g2f"]);
        assert!(!document.is_changed());
        document.undo();
        assert_eq!((moves(document.book(), "7g7f"), document.is_changed()), ("3c3d".into(), true));
    }
}

#[test]
fn a_position_that_is_stored_turned_round_is_edited_there() {
    let twin = position("sfen lnsgkgsnl/1r5b1/pppppp1pp/6p2/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 2");
    let mut document = Document::new(book_of([BookPosition {
        moves: vec![BookMove::new(mv("2g2f"))],
        ..BookPosition::new(twin)
    }]));
    let edit = Edit::Add {
        position: position("startpos moves 7g7f"),
        ply: None,
        moves: vec![BookMove::new(mv("3c3d"))],
    };

    document.apply(edit.prepare(document.book()).unwrap());

    assert_eq!((moves(document.book(), "7g7f"), document.book().edits().count()), ("8c8d 3c3d".into(), 1));
}

#[test]
fn a_save_that_is_stopped_at_any_point_leaves_the_old_book() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.db");
    lines(&["7g7f"]).save(&path, UNWATCHED).unwrap();
    for stop_at in [0.0, 0.8001] {
        let stop = |share| if share > stop_at { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };

        assert_eq!(random_book(40, 40).save(&path, &stop).unwrap_err().flaw, Flaw::Cancelled);
        assert_eq!(
            (moves(&Book::open(&path).unwrap(), ""), folder.path().read_dir().unwrap().count()),
            ("7g7f".into(), 1)
        );
    }
}

#[test]
fn records_are_built_into_a_book_and_books_are_merged() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    std::fs::write(
        folder.join("1.kifu"),
        "先手：Aoi\n後手：Ren\n1 ７六歩(77)\n2 ３四歩(33)\n3 ２六歩(27)\n4 投了\n",
    )
    .unwrap();
    std::fs::write(folder.join("2.kifu"), "先手：Ren\n後手：Aoi\n1 ２六歩(27)\n2 ３四歩(33)\n3 投了\n")
        .unwrap();
    let open = |name| Book::open(&folder.join(name)).unwrap();

    assert_eq!(run(folder, "books build 1.kifu 2.kifu -o all.db"), json!({"positions": 4, "moves": 5}));
    assert_eq!(
        run(folder, "books build 1.kifu 2.kifu -o won.sbk --winners --plies 2"),
        json!({"positions": 2, "moves": 2})
    );
    run(folder, "books build 1.kifu 2.kifu -o ren.bin --player ren");
    assert_eq!(["", "7g7f", "2g2f"].map(|line| moves(&open("ren.bin"), line)), ["2g2f", "3c3d", ""]);

    assert_eq!(run(folder, "books merge all.db won.sbk -o all.db"), json!({"positions": 4, "moves": 5}));
    let first = &open("all.db").moves(&Position::start()).unwrap()[0];
    assert_eq!((first.mv, first.count), (mv("7g7f"), Some(2)));
    let converted = cli(folder, &["books", "convert", "all.db", "-o", "all.ybb"]);
    assert!(converted.status.success() && String::from_utf8_lossy(&converted.stderr).contains("Counts (5)"));
    let built = cli(folder, &["books", "build", "1.kifu", "-o", "built.ybb"]);
    assert!(built.status.success() && String::from_utf8_lossy(&built.stderr).contains("how often"));
}

#[test]
fn a_file_that_is_no_book_is_not_written_over() {
    let folder = tempfile::tempdir().unwrap();
    lines(&["7g7f"]).save(&folder.path().join("a.ybb"), UNWATCHED).unwrap();
    std::fs::write(folder.path().join("game.db"), "SQLite format 3").unwrap();

    assert!(!cli(folder.path(), &["books", "convert", "a.ybb", "-o", "game.db"]).status.success());
    assert_eq!(std::fs::read(folder.path().join("game.db")).unwrap(), b"SQLite format 3");
}

#[test]
fn growing_adds_so_many_positions_each_time() {
    let folder = tempfile::tempdir().unwrap();
    let grow = "books grow a.db --engine builtin --nodes 500 --positions 6";

    assert_eq!(run(folder.path(), grow)["positions"], 6);
    assert_eq!(run(folder.path(), grow)["positions"], 12);

    let root = Book::open(&folder.path().join("a.db")).unwrap().moves(&Position::start()).unwrap();
    assert!(root.len() > 1 && root.iter().all(|entry| entry.legal && entry.score.is_some()));
    assert!(!folder.path().join("a.db.growing").exists());
}

#[test]
fn a_book_with_no_scores_is_searched_from_its_root() {
    let folder = tempfile::tempdir().unwrap();
    lines(&["1g1f 1c1d 9g9f 9c9d 2g2f"]).save(&folder.path().join("a.db"), UNWATCHED).unwrap();

    assert_eq!(
        run(folder.path(), "books grow a.db --engine builtin --nodes 500 --positions 2")["positions"],
        7
    );

    let root = Book::open(&folder.path().join("a.db")).unwrap().moves(&Position::start()).unwrap();
    assert!(root[0].score.is_some() && root.iter().any(|entry| entry.mv == mv("1g1f")));
}

#[test]
fn growth_takes_the_best_lines_first_and_survives_a_kill() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.ybb");
    let scored = |text, cp| BookMove::searched(mv(text), None, Some(Score::Cp(cp)), Some(9));
    let mut growth = Growth::begin(&path, History::default()).unwrap();
    let root = growth.choose(4, 4, UNWATCHED).unwrap();
    growth.keep(&root[0], vec![scored("1g1f", -80), scored("7g7f", 40), scored("2g2f", 30)]).unwrap();
    assert_eq!(Growth::begin(&path, History::default()).err().unwrap().flaw, Flaw::BeingGrown);
    drop(growth);

    // A process that another test is starting holds the lock for a moment.
    let mut growth = (0..5000).find_map(|_| Growth::begin(&path, History::default()).ok()).unwrap();

    let leaves = growth.choose(2, 2, UNWATCHED).unwrap();
    assert_eq!(leaves.iter().map(|leaf| usi(leaf.history.moves())).collect::<Vec<_>>(), ["7g7f", "2g2f"]);
    assert_eq!(growth.finish().unwrap().moves, 3);
}

/// Opens the book, edits it, and leaves it unsaved.
fn edited(path: &Path, edits: impl IntoIterator<Item = Edit>) -> Document {
    let mut document = Document::new(Book::open(path).unwrap());
    for edit in edits {
        document.apply(edit.prepare(document.book()).unwrap());
    }
    document
}

/// With a date in the past, so that the next write is seen on a coarse clock too.
fn write_start(path: &Path, moves: &str) {
    let start = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1";
    std::fs::write(path, format!("#YANEURAOU-DB2016 1.00\nsfen {start}\n{moves}")).unwrap();
    std::fs::File::options().write(true).open(path).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
}

fn start_moves(path: &Path) -> Vec<String> {
    let moves = Book::open(path).unwrap().moves(&Position::start()).unwrap();
    let line = |listed: &BookMove| {
        format!("{} {:?} {}", usi(&[listed.mv]), listed.centipawns(Color::Black), listed.comment)
    };
    moves.iter().map(line).collect()
}

fn comment_on(text: &str) -> Edit {
    Edit::Replace(Position::start(), BookMove { comment: "mine".into(), ..BookMove::new(mv(text)) })
}

#[test]
fn two_writers_of_one_position_keep_each_others_changes() {
    let scored = |text, cp| BookMove::searched(mv(text), None, Some(Score::Cp(cp)), Some(9));
    for editor_saves_first in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.db");
        write_start(&path, "7g7f none\n1g1f none\n");
        let document = edited(
            &path,
            [comment_on("7g7f"), comment_on("5g5f"), Edit::Remove(Position::start(), mv("1g1f"))],
        );
        let mut growth = Growth::begin(&path, History::default()).unwrap();
        let root = growth.choose(1, 1, UNWATCHED).unwrap();
        growth.keep(&root[0], vec![scored("2g2f", 50), scored("7g7f", 40)]).unwrap();
        if editor_saves_first {
            document.book().save(&path, UNWATCHED).unwrap();
            growth.finish().unwrap();
        } else {
            growth.finish().unwrap();
            document.book().save(&path, UNWATCHED).unwrap();
        }
        let mut moves = start_moves(&path);
        moves.sort();
        assert_eq!(moves, ["2g2f Some(50) ", "5g5f None mine", "7g7f Some(40) mine"]);
    }
}

#[test]
fn an_edit_made_after_a_killed_growth_outlives_its_journal() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.db");
    write_start(&path, "7g7f none\n");
    let mut growth = Growth::begin(&path, History::default()).unwrap();
    let root = growth.choose(1, 1, UNWATCHED).unwrap();
    growth.keep(&root[0], vec![BookMove::searched(mv("7g7f"), None, Some(Score::Cp(40)), Some(9))]).unwrap();
    drop(growth);
    edited(&path, [comment_on("7g7f"), comment_on("5g5f")]).book().save(&path, UNWATCHED).unwrap();

    (0..5000).find_map(|_| Growth::begin(&path, History::default()).ok()).unwrap().finish().unwrap();

    assert_eq!(start_moves(&path), ["7g7f Some(40) mine", "5g5f None mine"]);
}

#[test]
fn a_repertoire_shows_its_forks_its_gaps_and_where_a_game_left_it() {
    let mine = lines(&["7g7f 3c3d 2g2f", "7g7f 3c3d 6g6f"]);
    let after = position("startpos moves 7g7f");
    let played = |position: &Position| {
        Ok(if *position == after {
            vec![(mv("3c3d"), 6), (mv("5c5d"), 1), (mv("8c8d"), 3)]
        } else {
            Vec::new()
        })
    };

    let survey = repertoire::survey(&mine, Color::Black, played).unwrap();

    assert_eq!(survey.turns.iter().map(|turn| usi(&turn.moves)).collect::<Vec<_>>(), ["7g7f", "2g2f 6g6f"]);
    let gaps: Vec<_> = survey.gaps.iter().map(|gap| (usi(gap.history.moves()), gap.likelihood)).collect();
    assert_eq!(gaps, [("7g7f 8c8d".into(), 0.3), ("7g7f 5c5d".into(), 0.1)]);
    let left =
        |line| repertoire::departure(&mine, Color::Black, &Position::start(), game(line).moves()).unwrap();
    assert_eq!(left("startpos moves 2g2f"), Some(Departure { ply: 1, planned: vec![mv("7g7f")] }));
    assert_eq!(left("startpos moves 7g7f 8c8d 2g2f"), Some(Departure { ply: 2, planned: Vec::new() }));
    assert_eq!(left("startpos moves 7g7f 3c3d 6g6f"), None);
}

#[test]
fn each_rule_of_choice_draws_its_own_way() {
    use book::Choice;
    let entry = |text, cp, count| BookMove {
        count: Some(count),
        ..BookMove::searched(mv(text), None, Some(Score::Cp(cp)), None)
    };
    let listed = [entry("1g1f", -60, 9), entry("7g7f", 50, 1)];
    let mut random = fastrand::Rng::with_seed(3);
    let mut share = |choice: Choice| {
        (0..1000).filter(|_| choice.choose(&listed, Color::Black, &mut random) == Some(mv("1g1f"))).count()
    };

    assert_eq!([share(Choice::Sound), share(Choice::Best)], [0, 0]);
    assert!((860..940).contains(&share(Choice::Count)) && (200..300).contains(&share(Choice::Score)));
}
