//! Reviewing games, keeping the review, and trying again.

use std::fs;
use std::path::Path;
use std::time::Duration;

use komadai::builtin::Style;
use komadai::config::{Home, Launch};
use komadai::game::Limits;
use komadai::pool::BatchEnd;
use komadai::record::{self, Evaluation, Format, NodeId, Record, Source, Step};
use komadai::review::{
    self, Purpose, Puzzle, ReviewSummary, Reviewer, Scope, Signature, Verdict, VerdictScale,
};
use komadai::service::{Event, Query, ReviewEvent, ReviewSetup, Service, ServiceOptions};
use komadai::shogi::{Color, History, Move, Score};
use serde_json::json;

use crate::{cli, game, json};

/// The fifth move gives a bishop away.
const BLUNDER: &str = "startpos moves 7g7f 3c3d 2g2f 4a3b 8h3c+ 2b3c 2f2e";
/// Black could mate with the gold, and lets White do so.
const MISSED: &str = "sfen 4k4/9/4P4/9/9/9/4p4/9/4K4 b Gg 1 moves 5c5b+ 5a5b G*1e G*5h";

fn service(folder: &Path) -> Service {
    let host = Some(env!("CARGO_BIN_EXE_komadai-cli").into());
    Service::start(ServiceOptions { host, ..ServiceOptions::new(Home::at(folder)) }, || {}).unwrap()
}

fn setup() -> ReviewSetup {
    ReviewSetup {
        multipv: 2,
        ..ReviewSetup::new(Launch::from(Style::Full), Limits { nodes: Some(3000), ..Limits::default() })
    }
}

fn next(service: &Service) -> Event {
    service.events().recv_timeout(Duration::from_secs(60)).unwrap()
}

/// Reviews `record` as the window does, and cancels after this many findings.
fn run(record: &mut Record, setup: ReviewSetup, mut findings_left: usize) -> BatchEnd {
    let folder = tempfile::tempdir().unwrap();
    let service = service(folder.path());
    let review = service.review(setup, record);
    loop {
        match next(&service) {
            Event::Review { event: ReviewEvent::Found(findings), .. } => findings.apply(record),
            Event::Review { event: ReviewEvent::Ended(end), .. } => {
                assert_eq!(review.progress().done == review.progress().total, end == BatchEnd::Finished);
                return end;
            }
            other => panic!("{other:?}"),
        }
        findings_left = findings_left.saturating_sub(1);
        if findings_left == 0 {
            review.cancel();
        }
    }
}

fn reviewed(text: &str) -> Record {
    let mut record = Record::from(&game(text));
    assert_eq!(run(&mut record, setup(), usize::MAX), BatchEnd::Finished);
    record
}

/// Reviews with an engine that gives `score(ply, is_deep)` and never likes the move played. It lists the searches
/// of the game's own positions.
fn scripted(record: &mut Record, score: impl Fn(usize, bool) -> i32) -> Vec<(usize, bool)> {
    let mut searches = Vec::new();
    crate::reviewer::scripted(record, Scope::default(), 2, None, |search, _| {
        if search.purpose == Purpose::Position {
            searches.push((search.ply, search.pass > 0));
        }
        score(search.ply, search.pass > 0)
    });
    searches
}

fn verdicts(record: &Record) -> Vec<(usize, Verdict)> {
    ReviewSummary::of(record, &VerdictScale::default())
        .moves
        .iter()
        .filter_map(|it| Some((it.ply, it.verdict?)))
        .collect()
}

fn finds_a_blunder_and_a_missed_mate(engine: &str) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.usi"), format!("position {BLUNDER}\nposition {MISSED}\n")).unwrap();
    let games = json(folder.path(), &["review", "a.usi", "--engine", engine, "--nodes", "5000"]);
    let blunder = &games[0]["moves"][4];
    assert_eq!((&blunder["ply"], &blunder["move"]), (&json!(5), &json!("8h3c+")));
    assert!(["mistake", "blunder"].contains(&blunder["verdict"].as_str().unwrap()), "{blunder}");
    assert!(games[0]["accuracy"]["black"].as_f64() < games[0]["accuracy"]["white"].as_f64());
    let missed = &games[1]["moves"][0];
    assert_eq!((&missed["missed_mate"], &missed["best"]), (&json!(true), &json!("G*5b")));
    assert_eq!(games[1]["moves"][2]["allowed_mate"], true);
    assert_eq!(games[1]["moves"][3]["loss"], 0.0);
}

#[test]
fn the_built_in_engine_finds_a_blunder_and_a_missed_mate() {
    finds_a_blunder_and_a_missed_mate("builtin");
}

#[test]
#[ignore = "needs /usr/games/fairy-stockfish"]
fn fairy_stockfish_finds_a_blunder_and_a_missed_mate() {
    finds_a_blunder_and_a_missed_mate("/usr/games/fairy-stockfish");
}

#[test]
fn a_suspected_mistake_is_named_only_if_a_deeper_search_agrees() {
    let mut record = Record::from(&game("startpos moves 7g7f 3c3d 2g2f"));
    let searches = scripted(&mut record, |ply, is_deep| if ply == 3 && !is_deep { -600 } else { 0 });
    assert_eq!(searches, [(3, false), (2, false), (3, true), (2, true), (1, false), (0, false)]);
    assert_eq!((verdicts(&record), record.move_count()), (vec![], 3));

    let mut record = Record::from(&game("startpos moves 7g7f 3c3d 2g2f"));
    let searches = scripted(&mut record, |ply, _| if ply == 3 { -600 } else { 0 });
    assert_eq!(searches[2..4], [(3, true), (2, true)]);
    assert_eq!((verdicts(&record), record.move_count()), (vec![(3, Verdict::Mistake)], 4));
    let summary = ReviewSummary::of(&record, &VerdictScale::default());
    assert_eq!((summary.sides.black.verdicts, summary.sides.white.accuracy), ([0, 0, 1, 0], Some(100.0)));
    // Accuracies of 100 and 35.6 have a harmonic mean of 52.5; weighted by 0.5 and 11.6, a mean of 38.2.
    assert_eq!(summary.sides.black.accuracy.map(f64::round), Some(45.0));
    assert_eq!((summary.next_mistake(0).unwrap().ply, summary.previous_mistake(3)), (3, None));
}

#[test]
fn the_default_review_is_the_same_on_one_engine_as_on_three() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.usi"), "position startpos moves 7g7f 3c3d 8h3c+").unwrap();

    let [one, three] = ["1", "3"]
        .map(|count| json(folder.path(), &["review", "a.usi", "--engines", count, "--log", "usi.log"]));

    assert_eq!(one, three);
    assert_eq!(one[0]["moves"][2]["reason_kind"], "hanging_piece");
    let log = fs::read_to_string(folder.path().join("usi.log")).unwrap();
    assert_eq!(log.matches("< usiok").count(), 3);
    assert!(log.contains("nodes 30000") && log.contains("nodes 120000"), "{log}");
}

#[test]
#[ignore = "needs /usr/games/gpsusi and /usr/games/sjaakii"]
fn engines_that_ignore_a_limit_on_nodes_review_by_time() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.usi"), format!("position {BLUNDER}")).unwrap();
    for engine in ["/usr/games/gpsusi", "/usr/games/sjaakii"] {
        let arguments = ["review", "a.usi", "--engine", engine, "--from", "5", "--to", "5", "-o", "a.kifu"];
        let games = json(folder.path(), &arguments);
        assert!(games[0]["moves"][4]["verdict"].is_string(), "{games}");
        assert!(fs::read_to_string(folder.path().join("a.kifu")).unwrap().contains("[ms=1000"));
    }
}

#[test]
fn a_range_and_a_side_are_reviewed_alone_and_the_rest_later() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.usi"), format!("position {BLUNDER}")).unwrap();
    let reviewed = |scope: &[&str]| {
        let games =
            json(folder.path(), &[&["review", "a.usi", "--nodes", "2000", "-o", "a.kifu"], scope].concat());
        let moves = games[0]["moves"].as_array().unwrap().iter().filter(|mv| mv["loss"].is_number());
        let printed: Vec<_> = moves.map(|mv| mv["ply"].as_u64().unwrap() as usize).collect();
        let saved = record::read(&fs::read(folder.path().join("a.kifu")).unwrap()).unwrap().games.remove(0);
        let summary = ReviewSummary::of(&saved, &VerdictScale::default());
        (printed, summary.moves.iter().map(|review| review.ply).collect::<Vec<_>>())
    };

    assert_eq!(reviewed(&["--from", "2", "--to", "6", "--side", "sente"]), (vec![3, 5], vec![3, 5]));
    assert_eq!(reviewed(&["--from", "6"]), (vec![6, 7], vec![3, 5, 6, 7]));
    assert_eq!(reviewed(&[]).1, [1, 2, 3, 4, 5, 6, 7]);
    let backwards = cli(folder.path(), &["review", "a.usi", "--from", "5", "--to", "2"]);
    assert!(String::from_utf8_lossy(&backwards.stderr).contains("--from 5 comes after --to 2"));
    assert_eq!(backwards.status.code(), Some(2));
}

#[test]
fn a_mate_that_is_missed_in_a_won_position_shows_its_reason_and_no_loss() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.usi"), "position sfen 4k4/9/4P4/9/9/9/9/9/4K4 b 2R4G 1 moves 5i5h")
        .unwrap();

    let output = cli(folder.path(), &["review", "a.usi", "--nodes", "5000", "-o", "a.kifu"]);

    let report = String::from_utf8(output.stdout).unwrap();
    assert!(report.contains("Missed mate") && !report.contains("0.0%"), "{report}");
    let saved = fs::read_to_string(folder.path().join("a.kifu")).unwrap();
    assert!([report, saved].iter().all(|text| text.contains("▲G*5b would have been mate.")));
}

#[test]
fn a_review_survives_saving_and_opening() {
    for record in [reviewed(BLUNDER), reviewed(MISSED)] {
        for format in [Format::Kif, Format::Kifu, Format::Ki2, Format::Jkf] {
            let copy = record::read(&record::encode(&record, format)).unwrap().games.remove(0);
            assert_eq!((&copy, verdicts(&copy)), (&record, verdicts(&record)), "{format:?}");
            assert_eq!(review::candidates(&copy, NodeId::ROOT).len(), 2);
        }
    }
}

#[test]
fn a_second_review_adds_nothing_twice_and_keeps_what_the_user_wrote() {
    let mut original = Record::from(&game(BLUNDER));
    let nodes: Vec<_> = original.line_from(NodeId::ROOT).collect();
    original[nodes[5]].notes_mut().comment = "角損".into();
    original.add(nodes[4], Step::Move("1g1f".parse().unwrap()));
    let mut record = original.clone();
    run(&mut record, setup(), usize::MAX);
    let first = record.clone();
    assert!(first.move_count() > original.move_count());
    run(&mut record, setup(), usize::MAX);
    assert_eq!(record, first);
    review::clear(&mut record);
    assert_eq!(record, original);

    let mut record = first;
    let suggestion = record.children(nodes[4]).last().unwrap();
    record[suggestion].notes_mut().comment = "こう指すべきだった".into();
    review::clear(&mut record);
    assert!(record.is_attached(suggestion) && record[suggestion].next().is_none());
}

#[test]
fn a_cancelled_review_keeps_what_is_done() {
    let mut record = Record::from(&game("startpos moves 7g7f 3c3d 2g2f 8c8d 2f2e 8d8e 6i7h 4a3b"));
    let slow = ReviewSetup {
        limits: Limits { movetime: Some(Duration::from_millis(300)), ..Limits::default() },
        ..setup()
    };
    assert_eq!(run(&mut record, slow, 1), BatchEnd::Cancelled);
    assert_eq!(ReviewSummary::of(&record, &VerdictScale::default()).moves.last().unwrap().ply, 8);
}

#[test]
fn a_cancelled_second_review_leaves_the_rest_of_the_first_and_goes_on_later() {
    let mut record = reviewed(BLUNDER);
    let first = record.clone();
    let deeper = || ReviewSetup {
        limits: Limits { movetime: Some(Duration::from_millis(300)), ..Limits::default() },
        ..setup()
    };

    assert_eq!(run(&mut record, deeper(), 1), BatchEnd::Cancelled);

    assert_eq!(ReviewSummary::of(&record, &VerdictScale::default()).moves.len(), 7);
    assert_eq!(review::candidates(&record, NodeId::ROOT), review::candidates(&first, NodeId::ROOT));
    let signature = Signature { engine: "Komadai".into(), milliseconds: Some(300), ..Signature::default() };
    let remaining =
        Reviewer::new(&record, VerdictScale::default(), &signature, Scope::default()).unwrap().remaining();
    assert!((1..8).contains(&remaining), "{remaining}");
}

#[test]
fn a_mate_at_the_end_of_a_slow_loss_is_no_accident() {
    let allows_mate = |before| {
        let mut record = Record::from(&game("startpos moves 7g7f"));
        for (node, score) in [
            (NodeId::ROOT, Score::Cp(before)),
            (record.end_of_main_line(), Score::Mate { winner: Color::White, plies: Some(9) }),
        ] {
            let line = Evaluation {
                engine: Some("Script [review]".into()),
                ..Evaluation::new(Source::Analysis, score)
            };
            record[node].notes_mut().evaluations.push(line);
        }
        ReviewSummary::of(&record, &VerdictScale::default()).moves[0].allowed_mate
    };
    assert_eq!([900, 0, -1000, -2500].map(allows_mate), [true, true, true, false]);
}

#[test]
fn the_engine_is_told_only_the_last_moves_of_a_very_long_game() {
    let mut long = History::default();
    let mut random = fastrand::Rng::with_seed(3);
    while long.moves().len() < 600 {
        let is_quiet = |&mv: &Move| !long.position().after(mv).in_check();
        let quiet: Vec<_> = long.position().legal_moves().filter(is_quiet).collect();
        long.play(random.choice(quiet).unwrap()).unwrap();
    }

    let mut reviewer =
        Reviewer::new(&Record::from(&long), VerdictScale::default(), &Signature::default(), Scope::default())
            .unwrap();
    let search = reviewer.next_search().unwrap();

    let history = reviewer.history(search);
    assert_eq!((search.ply, history.moves().len(), history.position()), (600, 256, long.position()));
}

#[test]
fn trying_again_accepts_any_move_that_is_about_as_good() {
    let puzzles = Puzzle::all(&reviewed(BLUNDER), &VerdictScale::default());
    let puzzle = puzzles.iter().find(|puzzle| puzzle.mistake.ply == 5).unwrap();
    assert_eq!((puzzle.history.moves().len(), puzzle.mistake.color), (4, Color::Black));
    let folder = tempfile::tempdir().unwrap();
    let service = service(folder.path());
    let is_accepted = |mv: Move| {
        let attempt = puzzle.judge(mv).or_else(|| {
            let mut search = service.search_once(setup().launch, Query::attempt(puzzle, mv, setup().limits));
            let found = search.result.wait(std::time::Duration::from_secs(120)).unwrap().unwrap();
            puzzle.judge_by(mv, &found.answer, &found.best)
        });
        attempt.unwrap().accepted
    };
    assert!(is_accepted(puzzle.solution[0]));
    assert_eq!(
        ["6i7h", "8h3c+", "8h4d", "5i5a"].map(|mv| is_accepted(mv.parse().unwrap())),
        [true, false, false, false]
    );
}

#[test]
fn a_folder_is_saved_with_nothing_lost_and_a_bad_file_stops_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::create_dir(path("games")).unwrap();
    for (name, format) in [("games/a.csa", Format::Csa), ("games/b.kif", Format::Kif)] {
        fs::write(path(name), record::encode(&Record::from(&game(BLUNDER)), format)).unwrap();
    }
    fs::write(path("games/c.kif"), "no game").unwrap();
    let output = cli(folder.path(), &["review", "games", "--nodes", "2000", "-o", "out"]);
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("c.kif"));
    for name in ["out/a.kifu", "out/b.kif"] {
        let saved = record::read(&fs::read(path(name)).unwrap()).unwrap().games.remove(0);
        assert!(verdicts(&saved).iter().any(|&(ply, _)| ply == 5), "{name}");
    }
}

#[test]
fn the_report_numbers_moves_as_the_record_does_and_says_if_there_are_none() {
    let folder = tempfile::tempdir().unwrap();
    let mut record = Record::from(&game(BLUNDER));
    record.moves_before = 40;
    fs::write(folder.path().join("late.kif"), record::encode(&record, Format::Kif)).unwrap();
    fs::write(folder.path().join("empty.usi"), "position startpos").unwrap();

    let output = cli(folder.path(), &["review", "late.kif", "empty.usi", "--nodes", "2000"]);

    let report = String::from_utf8(output.stdout).unwrap();
    assert!(
        report.contains("\n  45 ▲") && report.ends_with("empty.usi\nNo move was reviewed.\n"),
        "{report}"
    );
}

#[test]
fn an_engine_that_gives_no_scores_is_refused_and_the_old_review_stays() {
    let mut record = reviewed(MISSED);
    let before = record.clone();
    let end = run(&mut record, ReviewSetup { launch: Style::Random.into(), ..setup() }, usize::MAX);
    assert!(matches!(end, BatchEnd::Failed(reason) if reason.contains("gave no scores")));
    assert_eq!(record, before);
}

#[test]
fn the_japanese_report_names_its_evaluation_and_a_square_once() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.usi"), "position startpos moves 7g7f 3c3d 8h3c+").unwrap();

    let output = std::process::Command::new(env!("CARGO_BIN_EXE_komadai-cli"))
        .current_dir(folder.path())
        .env("KOMADAI_HOME", folder.path())
        .envs(["LANGUAGE", "LC_ALL"].map(|name| (name, "ja_JP")))
        .args(["review", "a.usi", "--nodes", "5000"])
        .output()
        .unwrap();

    let report = String::from_utf8(output.stdout).unwrap();
    for words in ["解析：Komadai（標準の評価関数）", "で馬をただで取られます", "形勢の分かれ目："]
    {
        assert!(report.contains(words), "{report}");
    }
}
