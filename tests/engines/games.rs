//! Whole games through the service.

use std::time::{Duration, Instant};

use komadai::builtin::Style;
use komadai::config::{Launch, Warning};
use komadai::engine::{Channel, EngineState};
use komadai::game::{Limits, Reason};
use komadai::play::{GameCommand, GameEvent};
use komadai::record::{Ending, Headers, NodeId, Record, Step};
use komadai::service::{Event, Game, GameSetup, SeatSetup};
use komadai::shogi::Color::{Black, White};
use komadai::shogi::{ByColor, Handicap, History, Score};
use komadai::usi::AnomalyKind;

use crate::rig::*;

crate::trials![
    two_built_in_engines_finish_a_game_that_can_be_opened_again,
    an_engine_with_no_options_and_no_info_hears_plain_usi_in_order,
    a_game_goes_on_while_nobody_draws_and_stderr_floods,
    repeated_and_stale_lines_are_counted_and_change_no_move,
    each_move_gets_one_go_or_one_ponderhit,
    repetition_from_the_start_is_a_draw_at_ply_12,
    the_increment_is_there_for_the_first_move,
    a_crash_loses_the_game_with_its_cause_and_keeps_the_record,
    a_hang_loses_on_time,
    an_illegal_move_loses_and_is_kept_in_the_record,
    a_declaration_is_judged,
    an_engine_that_dies_loading_is_explained_and_the_other_is_closed,
    a_human_moves_takes_back_and_resigns,
    a_human_can_pause_hurry_the_engine_and_resign_on_its_turn,
    a_resignation_that_answers_move_now_is_asked_again,
    a_human_loses_on_time_and_a_handicap_names_its_sides,
    games_are_saved_move_by_move_and_interrupted_on_closing,
    a_record_that_cannot_be_written_is_reported_once,
];

fn human() -> SeatSetup {
    SeatSetup::Human { name: "You".to_owned() }
}

fn play(game: &Game, mv: &str) {
    game.send(GameCommand::Move(mv.parse().unwrap()));
}

fn steps(record: &Record) -> Vec<Step> {
    record.line_from(NodeId::ROOT).skip(1).map(|node| record[node].step().clone()).collect()
}

fn two_built_in_engines_finish_a_game_that_can_be_opened_again() {
    let rig = Rig::new();
    let [black, white] =
        [Style::Level(2), Style::Random].map(|style| SeatSetup::Engine(Box::new(style.into())));
    let out = rig.folder.path().join("out.csa");
    let _game = rig.service.play(GameSetup { out: Some(out.clone()), ..setup(black, white, 512) });

    let (moves, outcome) = rig.finish();

    assert!(
        matches!(outcome.reason, Reason::Mate | Reason::Repetition | Reason::PerpetualCheck),
        "{outcome:?}"
    );
    let expected: Vec<_> = moves.into_iter().map(Step::Move).chain([Step::End(outcome.ending)]).collect();
    let saved = rig.saved().remove(0);
    assert_eq!((steps(&saved), steps(&read_record(&out))), (expected.clone(), expected));
    let first = &saved[saved[NodeId::ROOT].next().unwrap()];
    assert!(first.time.is_some() && first.notes().evaluations.len() == 1);
}

fn an_engine_with_no_options_and_no_info_hears_plain_usi_in_order() {
    let rig = Rig::new();
    let game = rig.service.play(setup(engine(&["plain", "script=7g7f"]), engine(&["script=,resign"]), 9));
    assert_eq!(rig.finish().1.winner, Some(Black));
    let expected = [
        "usi",
        "setoption name USI_Hash value 64",
        "setoption name USI_Ponder value false",
        "isready",
        "usinewgame",
        "position startpos",
        "go btime 0 wtime 0 byoyomi 30000",
        "gameover win",
        "quit",
    ];
    assert_eq!(lines(game.engine(Black).unwrap(), Channel::Sent), expected);
}

fn a_game_goes_on_while_nobody_draws_and_stderr_floods() {
    let rig = Rig::new();
    let game = rig.service.play(setup(engine(&["chatter=5000"]), engine(&["think=5"]), 10));
    eventually(|| game.engine(Black).unwrap().state() == EngineState::Ended);
    let (moves, outcome) = rig.finish();
    assert_eq!((moves.len(), outcome.reason), (10, Reason::MaxPlies));
    let record = rig.saved().remove(0);
    let scores = record.line_from(NodeId::ROOT).flat_map(|node| &record[node].notes().evaluations);
    assert!(scores.map(|evaluation| evaluation.score).take(4).eq([0, -1, 2, -3].map(Score::Cp)));
}

fn repeated_and_stale_lines_are_counted_and_change_no_move() {
    let rig = Rig::new();
    let _clean = rig.service.play(setup(engine(&[]), engine(&[]), 10));
    let expected = rig.finish();
    for (quirk, kind, count) in [
        ("double", AnomalyKind::DuplicateBestmove, 5),
        ("late-double", AnomalyKind::DuplicateBestmove, 4),
        ("stale", AnomalyKind::StaleInfo, 4),
    ] {
        let game = rig.service.play(setup(engine(&[quirk]), engine(&[]), 10));
        assert_eq!(rig.finish(), expected);
        let black = game.engine(Black).unwrap();
        assert_eq!(
            black.anomalies().iter().map(|anomaly| anomaly.kind).collect::<Vec<_>>(),
            vec![kind; count]
        );
        assert_eq!(
            (black.console().find("", true).len(), game.engine(White).unwrap().anomaly_count()),
            (count, 0)
        );
    }
}

fn each_move_gets_one_go_or_one_ponderhit() {
    let rig = Rig::new();
    let wrong_guesses = || SeatSetup::Engine(Box::new(Style::Random.into()));
    for (black, white) in
        [(&[][..], engine(&[])), (&["hasty"], engine(&["think=20"])), (&[], wrong_guesses())]
    {
        let game = rig.service.play(GameSetup { ponder: true, ..setup(engine(black), white, 12) });
        let (moves, outcome) = rig.finish();
        assert_eq!(moves.len(), 12, "{outcome:?}");
        let black = game.engine(Black).unwrap();
        assert_eq!(sent(black, "go btime") + sent(black, "ponderhit"), 6);
        assert!(sent(black, "go ponder") > 0 && sent(black, "setoption name USI_Ponder value true") == 1);
    }
}

fn repetition_from_the_start_is_a_draw_at_ply_12() {
    let rig = Rig::new();
    let script = format!("script={}", "2h3h,8b7b,3h2h,7b8b,".repeat(4));
    let game = rig.service.play(setup(engine(&[&script]), engine(&[&script]), 512));
    let (moves, outcome) = rig.finish();
    assert_eq!((moves.len(), outcome.winner, outcome.reason), (12, None, Reason::Repetition));
    assert_eq!(sent(game.engine(White).unwrap(), "gameover draw"), 1);
}

fn the_increment_is_there_for_the_first_move() {
    let rig = Rig::new();
    let time = Some(Duration::from_millis(10));
    let increment = Some(Duration::from_secs(30));
    let limits = ByColor::from_fn(|_| Limits { time, increment, ..Limits::default() });
    let game = rig.service.play(GameSetup { limits, ..setup(engine(&["think=600"]), engine(&[]), 2) });
    assert_eq!(rig.finish().1.reason, Reason::MaxPlies);
    assert_eq!(sent(game.engine(Black).unwrap(), "go btime 10 wtime 10 binc 30000 winc 30000"), 1);
    assert!(game.clocks().reading(Black, Instant::now()).main <= Some(Duration::from_millis(29_410)));
}

fn a_crash_loses_the_game_with_its_cause_and_keeps_the_record() {
    let rig = Rig::new();
    let game = rig.service.play(setup(engine(&[]), engine(&["crash-at=3"]), 512));
    let (moves, outcome) = rig.finish();
    assert_eq!((moves.len(), outcome.winner, outcome.reason), (3, Some(Black), Reason::EngineFailure));
    assert_mentions(&outcome.explanation, &["Mock", "while searching", "exit code 3", "assertion failed"]);
    assert!(matches!(game.engine(White).unwrap().state(), EngineState::Failed(_)));

    let record = rig.saved().remove(0);
    assert_eq!(steps(&record)[3..], [Step::End(Ending::FoulLoss)]);
    assert_mentions(&record[record.end_of_main_line()].notes().comment, &["exit code 3"]);
}

fn a_hang_loses_on_time() {
    let rig = Rig::new();
    let limits = ByColor { black: byoyomi(30_000), white: byoyomi(50) };
    let game = rig.service.play(GameSetup { limits, ..setup(engine(&[]), engine(&["hang-at=1"]), 512) });
    let outcome = rig.finish().1;
    assert_eq!((outcome.winner, outcome.reason), (Some(Black), Reason::Timeout));
    assert!(matches!(game.engine(White).unwrap().state(), EngineState::Ended | EngineState::Failed(_)));
}

fn an_illegal_move_loses_and_is_kept_in_the_record() {
    let rig = Rig::new();
    let _game = rig.service.play(setup(engine(&["script=7g7e"]), engine(&[]), 512));
    let (moves, outcome) = rig.finish();
    assert_eq!((moves.len(), outcome.winner, outcome.reason), (0, Some(White), Reason::IllegalMove));
    assert_eq!(steps(&rig.saved()[0]), [Step::Foul("7g7e".parse().unwrap()), Step::End(Ending::FoulWin)]);
}

fn a_declaration_is_judged() {
    let rig = Rig::new();
    for (position, winner) in [("RRBBKGGGG/SS7/9/9/9/9/9/9/4k4 b 2P", Black), ("startpos", White)] {
        let start = position.parse().unwrap();
        let _game = rig.service.play(GameSetup { start, ..setup(engine(&["script=win"]), engine(&[]), 512) });
        assert_eq!(rig.finish().1.winner, Some(winner));
    }
}

fn an_engine_that_dies_loading_is_explained_and_the_other_is_closed() {
    let rig = Rig::new();
    let greedy =
        Launch { given: [("USI_Hash".into(), "30000000".into())].into(), ..launch(&["dies-loading"]) };
    let game = rig.service.play(setup(engine(&[]), SeatSetup::Engine(Box::new(greedy)), 512));

    assert!(matches!(rig.next(Some), Event::Warning { warning: Warning::Memory { .. }, .. }));
    let outcome = rig.finish().1;

    assert_eq!((outcome.winner, outcome.reason), (None, Reason::EngineFailure));
    assert_mentions(&outcome.explanation, &["Mock", "while loading", "exit code 3", "failed to read nn.bin"]);
    assert_eq!(game.engine(Black).unwrap().state(), EngineState::Ended);
    assert!(rig.saved().is_empty());
}

fn a_human_moves_takes_back_and_resigns() {
    let rig = Rig::new();
    let game = rig.service.play(setup(human(), engine(&["script=,3c3d"]), 512));
    play(&game, "7g7f");
    rig.started();
    assert_eq!([rig.moved(), rig.moved()].map(|mv| mv.to_string()), ["7g7f", "3c3d"]);
    play(&game, "7f7d");
    assert!(matches!(rig.game_event(), GameEvent::Refused(why) if why.contains("cannot reach")));

    game.send(GameCommand::TakeBack);
    assert_eq!(rig.game_event(), GameEvent::TookBack { plies: 2 });
    game.send(GameCommand::TakeBack);
    assert!(matches!(rig.game_event(), GameEvent::Refused(_)));
    play(&game, "2g2f");
    let moves = [rig.moved(), rig.moved()].map(Step::Move);
    game.send(GameCommand::Resign);

    assert_eq!(rig.finish().1.winner, Some(White));
    let record = rig.saved().remove(0);
    assert_eq!(steps(&record), [&moves[..], &[Step::End(Ending::Resign)]].concat());
    assert_eq!(record.children(NodeId::ROOT).count(), 2);
}

fn a_human_can_pause_hurry_the_engine_and_resign_on_its_turn() {
    let rig = Rig::new();
    let game = rig.service.play(setup(engine(&["think=600000", "script=7g7f"]), human(), 512));
    rig.started();
    game.send(GameCommand::Pause);
    assert_eq!(rig.game_event(), GameEvent::Paused);
    eventually(|| game.engine(Black).unwrap().state() == EngineState::Idle);
    assert_eq!(game.clocks().running(), None);

    game.send(GameCommand::Resume);
    assert_eq!(rig.game_event(), GameEvent::Resumed);
    play(&game, "3c3d");
    assert!(matches!(rig.game_event(), GameEvent::Refused(_)));
    game.send(GameCommand::MoveNow);
    rig.moved();
    play(&game, "3c3d");
    game.send(GameCommand::Resign);

    let (moves, outcome) = rig.finish();
    assert_eq!((moves.len(), outcome.winner, outcome.ending), (2, Some(Black), Ending::Resign));
}

fn a_resignation_that_answers_move_now_is_asked_again() {
    let rig = Rig::new();
    let game = rig.service.play(setup(engine(&["think=2000", "script=resign"]), human(), 512));
    rig.started();

    game.send(GameCommand::MoveNow);

    assert_eq!(rig.finish().1.reason, Reason::Resign);
    assert_eq!(sent(game.engine(Black).unwrap(), "go "), 2);
}

fn a_human_loses_on_time_and_a_handicap_names_its_sides() {
    let rig = Rig::new();
    let start = History::new(Handicap::Bishop.position()).unwrap();
    let limits = ByColor { black: byoyomi(100), white: Limits::default() };
    let _game = rig.service.play(GameSetup { start, limits, ..setup(human(), engine(&[]), 512) });
    let (moves, outcome) = rig.finish();
    assert_eq!((moves.len(), outcome.winner, outcome.reason), (1, Some(White), Reason::Timeout));
    let headers = rig.saved().remove(0).headers;
    assert_eq!((headers.get("下手"), headers.get("上手")), (Some("You"), Some("Mock")));
    assert!(headers.get(Headers::STARTED).is_some() && headers.get(Headers::ENDED).is_some());
}

fn games_are_saved_move_by_move_and_interrupted_on_closing() {
    let mut rig = Rig::new();
    let opponent = || SeatSetup::Human { name: "𠮷田/..".to_owned() };
    let games = [(); 2].map(|()| rig.service.play(setup(human(), opponent(), 512)));
    for game in games.iter() {
        play(game, "7g7f");
    }
    eventually(|| rig.saved().iter().filter(|record| steps(record).len() == 1).count() == 2);

    rig.service.shut_down().unwrap();

    for record in rig.saved() {
        assert_eq!(steps(&record)[1..], [Step::End(Ending::Interrupt)]);
        assert_eq!(record.headers.player(White), Some("𠮷田/.."));
    }
}

fn a_record_that_cannot_be_written_is_reported_once() {
    let rig = Rig::new();
    std::fs::write(rig.folder.path().join("games"), "").unwrap();
    let _game = rig.service.play(setup(engine(&["think=5"]), engine(&[]), 10));
    let mut errors = 0;
    rig.next(|event| {
        errors += usize::from(matches!(event, Event::SaveFailed { .. }));
        matches!(event, Event::GameClosed { .. }).then_some(())
    });
    assert_eq!(errors, 1);
}
