//! What a library keeps of a game, when it knows one again, and which files it will not touch.

use std::fs;
use std::time::Duration;

use komadai::library::{Arrival, Filter, Library, LibraryError, Outcome};
use komadai::record::{Ending, Evaluation, Mark, NodeId, Record, Source, Step};
use komadai::shogi::{Color, Position, Score, Square};

use crate::{add, empty, game, ids, random_game};

const DATED: &str = "開始日時：2027/01/02 10:00:30\n先手：太郎 2級\n後手：花子\n";

fn annotated(rng: &mut fastrand::Rng) -> Record {
    let mut record = random_game(rng, 30, 99);
    record.headers.set("棋戦", format!("例会 {}", rng.u32(..)));
    for _ in 0..rng.usize(..40) {
        let node = rng.choice(record.walk().collect::<Vec<_>>()).unwrap();
        let moves: Vec<_> = record.position_at(node).legal_moves().collect();
        let square = Square::from_index(rng.u8(..81)).unwrap();
        let evaluation = Evaluation {
            engine: Some("機".repeat(rng.usize(..40))),
            line: moves.iter().copied().take(4).collect(),
            nodes: Some(rng.u64(..)),
            ..Evaluation::new(Source::Analysis, Score::Mate { winner: Color::White, plies: None })
        };
        match rng.u8(..8) {
            0 => record[node].notes_mut().comment = "好手\n😀".repeat(rng.usize(1..50)),
            1 => record[node].notes_mut().bookmark = Some(String::new()),
            2 => {
                record[node].notes_mut().marks =
                    vec![Mark::Circle(square), Mark::Arrow { from: square, to: square }]
            }
            3 => record[node].notes_mut().evaluations.push(evaluation),
            4 => record[node].time = Some(Duration::from_nanos(rng.u64(..3) * rng.u64(..1 << 50))),
            _ if matches!(record[node].step(), Step::End(_) | Step::Foul(_)) => {}
            5 => _ = record.push(node, Step::End(Ending::Other("封じ".into()))),
            6 => _ = record.push(node, Step::Foul("P*1a".parse().unwrap())),
            _ => _ = record.push(node, Step::Move(moves[0])),
        }
    }
    record
}

#[test]
fn a_game_keeps_everything() {
    let (_folder, mut library) = empty();
    let mut rng = fastrand::Rng::with_seed(16);
    let mut records: Vec<_> = (0..60).map(|_| annotated(&mut rng)).collect();
    records.push(game("sfen 4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 31 moves G*5b"));

    let arrivals = library.add(&records).unwrap();

    for (arrival, record) in arrivals.into_iter().zip(&records) {
        assert_eq!(&library.record(arrival.id()).unwrap(), record);
    }
}

#[test]
fn a_repeated_game_is_known_in_another_format_and_its_notes_are_merged() {
    let (_folder, mut library) = empty();
    let id = add(&mut library, &format!("{DATED}▲7六歩\n*角道\n△3四歩\nまで2手で後手の勝ち"));
    let csa = game(
        "V2.2\nN+太郎\nN-花子\n$START_TIME:2027/01/02 10:00:30\nPI\n+\n+7776FU\nT3\n-3334FU\n'*応じた\n",
    );

    assert_eq!(library.add(&[csa]).unwrap(), [Arrival::Known(id)]);

    let merged = library.record(id).unwrap();
    let comments: Vec<_> = merged.walk().map(|node| merged[node].notes().comment.clone()).collect();
    assert_eq!(comments, ["", "角道", "応じた", ""]);
    assert_eq!(ids(&mut library, &Filter { words: "応じた 角道".into(), ..Filter::default() }), [id.0]);
}

#[test]
fn the_same_moves_between_others_or_on_another_day_are_another_game() {
    let (_folder, mut library) = empty();
    for head in [
        DATED,
        &DATED.replace("花子", "次郎"),
        &DATED.replace("01/02", "01/03"),
        &DATED.replace("10:00", "11:00"),
    ] {
        add(&mut library, &format!("{head}▲7六歩△3四歩"));
    }
    assert_eq!(ids(&mut library, &Filter::default()), [1, 2, 3, 4]);
}

#[test]
fn a_game_saved_half_way_and_again_at_its_end_is_one_game_in_either_order() {
    let half = game(&format!("{DATED}1 ７六歩(77)\n*途中\n2 中断"));
    let whole = game(&format!("{DATED}1 ７六歩(77)\n2 ３四歩(33)\n3 投了"));
    let after = Position::start().after("7g7f".parse().unwrap());
    for batches in
        [vec![vec![&half, &whole]], vec![vec![&half], vec![&whole]], vec![vec![&whole], vec![&half]]]
    {
        let (_folder, mut library) = empty();
        for batch in batches {
            library.add(&batch.into_iter().cloned().collect::<Vec<_>>()).unwrap();
        }
        let games = library.select(&Filter::default()).unwrap();
        assert_eq!((games.len(), games[0].game.outcome), (1, Outcome::Won(Color::White)));
        assert_eq!(library.record(games[0].game.id).unwrap().walk().count(), 4);
        let explored = library.explore(&after, &Filter::default()).unwrap();
        assert_eq!((explored.results.games, explored.moves[0].results.white_wins), (1, 1));
    }
}

#[test]
fn its_source_does_not_undo_an_edit_or_a_deletion() {
    let (_folder, mut library) = empty();
    let source = [game(&format!("{DATED}▲7六歩\n*消す\n△3四歩"))];
    let id = library.add(&source).unwrap()[0].id();
    let edited = game("先手：私\n▲2六歩");
    library.save(id, &source[0], &edited).unwrap();

    assert_eq!(library.add(&source).unwrap(), [Arrival::Known(id)]);
    assert_eq!(library.record(id).unwrap(), edited);

    library.set_deleted(&[id], true).unwrap();
    assert_eq!(library.add(&source).unwrap(), [Arrival::Deleted(id)]);
    library.purge(&[id]).unwrap();
    assert!(matches!(library.add(&source).unwrap()[..], [Arrival::Added(new)] if new != id));
}

#[test]
fn two_windows_keep_each_others_comments() {
    let (_folder, mut first) = empty();
    let mut second = Library::open(first.path()).unwrap();
    let id = add(&mut first, "▲7六歩");
    let opened = second.record(id).unwrap();
    for (library, text) in [(&mut first, "一"), (&mut second, "二")] {
        let mut edited = opened.clone();
        edited[NodeId::ROOT].notes_mut().comment = text.into();
        library.save(id, &opened, &edited).unwrap();
    }
    assert_eq!(first.record(id).unwrap()[NodeId::ROOT].notes().comment, "二\n一");
}

/// What is stored when two windows have opened `opened`, and save `first` and then `second`.
fn saved_in_turn(opened: &str, first: &str, second: &str) -> Record {
    let (_folder, mut library) = empty();
    let id = add(&mut library, opened);
    for edited in [first, second] {
        library.save(id, &game(opened), &game(edited)).unwrap();
    }
    library.record(id).unwrap()
}

#[test]
fn what_one_window_has_corrected_or_deleted_does_not_come_back_with_the_other() {
    let opened = "棋戦：例回\n場所：道場\n▲7六歩\n*誤字\n△3四歩▲2六歩\n変化：2手\n△8四歩";
    let corrected = "棋戦：例会\n▲7六歩\n*訂正\n△3四歩▲2六歩";
    let annotated = opened.replace("▲2六歩", "▲2六歩\n*居飛車");
    let both = game(&format!("{corrected}\n*居飛車"));

    assert_eq!(saved_in_turn(opened, corrected, &annotated), both);
    assert_eq!(saved_in_turn(opened, &annotated, corrected), both);
}

#[test]
fn a_line_that_one_window_deletes_stays_if_the_other_has_worked_on_it() {
    let opened = "▲7六歩△3四歩\n変化：2手\n△8四歩";
    let continued = format!("{opened}▲6八銀");
    for [first, second] in [["▲7六歩△3四歩", &continued], [&continued, "▲7六歩△3四歩"]] {
        assert_eq!(saved_in_turn(opened, first, second), game(&continued));
    }
}

#[test]
fn a_line_that_the_other_window_made_the_main_one_stays_so() {
    let opened = "▲7六歩△3四歩\n変化：2手\n△8四歩";
    let saved = saved_in_turn(opened, "▲7六歩△8四歩\n変化：2手\n△3四歩", &format!("棋戦：例会\n{opened}"));
    assert_eq!(saved, game("棋戦：例会\n▲7六歩△8四歩\n変化：2手\n△3四歩"));
}

#[test]
fn a_newer_foreign_or_damaged_file_is_never_written_to() {
    let (folder, mut library) = empty();
    let mut rng = fastrand::Rng::with_seed(3);
    library.add(&Vec::from_iter((0..200).map(|_| random_game(&mut rng, 40, 99)))).unwrap();
    let path = library.path().to_owned();
    drop(library);
    let sound = fs::read(&path).unwrap();
    let changed = |change: &dyn Fn(&mut Vec<u8>)| {
        let mut bytes = sound.clone();
        change(&mut bytes);
        fs::write(&path, &bytes).unwrap();
        let error = Library::open(&path).and_then(|mut library| library.add(&[game("▲5六歩")])).unwrap_err();
        assert!(fs::read(&path).unwrap() == bytes, "{error}");
        error
    };

    assert_eq!(changed(&|bytes| bytes[63] = 2), LibraryError::Newer(path.clone()));
    assert_eq!(changed(&|bytes| bytes[68] = 0), LibraryError::NotALibrary(path.clone()));
    assert_eq!(changed(&|bytes| *bytes = b"a letter".repeat(99)), LibraryError::NotALibrary(path.clone()));
    assert_eq!(changed(&|bytes| bytes.truncate(bytes.len() / 2)), LibraryError::Damaged(path.clone()));
    assert_eq!(
        changed(&|bytes| bytes[sound.len() - 40_960..][..8192].fill(7)),
        LibraryError::Damaged(path.clone())
    );
    assert!(matches!(Library::open(folder.path()), Err(LibraryError::Unusable(..))));
}
