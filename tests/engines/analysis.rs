//! Analysis through the service.

use std::sync::Arc;
use std::time::{Duration, Instant};

use komadai::builtin::Style;
use komadai::config::Warning;
use komadai::engine::{Channel, EngineState};
use komadai::game::Limits;
use komadai::service::{Analyser, Event, Found, Query};
use komadai::shogi::{Color, History, Score};
use komadai::usi::{Answer, Thinking};

use crate::rig::*;

crate::trials![
    a_held_key_costs_a_few_searches_and_each_result_is_for_its_position,
    going_back_shows_the_best_result_at_once,
    a_burst_of_lines_leaves_the_last_and_a_bounded_console,
    a_flood_wakes_the_window_seldom_and_idleness_never,
    an_engine_that_ignores_stop_is_restarted_with_its_options,
    a_position_that_crashes_the_engine_is_warned_of_and_not_retried,
    typed_commands_cannot_fool_the_analysis,
    a_hint_ends_in_an_answer,
];

/// The position after `plies` moves of a game that repeats none.
fn query(plies: usize) -> Query {
    let mut history = History::default();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..plies {
        let moves: Vec<_> = history.position().legal_moves().collect();
        history.play(random.choice(moves).unwrap()).unwrap();
    }
    Query::new(history)
}

/// Waits for a line for `query`'s position.
fn lines_for(analyser: &Analyser, query: &Query) -> Arc<Thinking> {
    let best = || analyser.best(query.history.position()).filter(|thinking| !thinking.lines.is_empty());
    eventually(|| best().is_some());
    best().unwrap()
}

fn answer(rig: &Rig) -> (Arc<Thinking>, Answer) {
    rig.next(
        |event| if let Event::Analysed { best, answer, .. } = event { Some((best, answer?)) } else { None },
    )
}

fn a_held_key_costs_a_few_searches_and_each_result_is_for_its_position() {
    let rig = Rig::new();
    // An engine that stopped at once could keep up with the keys whenever this thread had to wait its turn.
    let analyser = rig.service.analyser(launch(&["double", "slow-stop=100"]));
    let queries = Vec::from_iter((0..60).map(query));
    analyser.follow(queries[0].clone());
    lines_for(&analyser, &queries[0]);

    for query in queries.iter() {
        analyser.follow(query.clone());
    }
    lines_for(&analyser, &queries[59]);
    analyser.stop();

    assert!(sent(analyser.engine(), "go") < 30);
    rig.next(|event| {
        let Event::Analysed { query, best, .. } = event else { panic!("{event:?}") };
        let position = query.history.position();
        let plies = query.history.moves().len();
        assert_eq!(
            (&best.position, best.lines[0].score),
            (position, Some(Score::from_cp(position.turn(), plies as i32)))
        );
        (plies == 59).then_some(())
    });
}

fn going_back_shows_the_best_result_at_once() {
    let rig = Rig::new();
    let analyser = rig.service.analyser(Style::Full.into());
    let to_depth = |plies, depth| Query {
        limits: Limits { depth: Some(depth), ..Limits::default() },
        multipv: Some(3),
        ..query(plies)
    };
    analyser.follow(to_depth(0, 3));
    let deep = answer(&rig).0;
    assert_eq!((deep.lines.len(), deep.lines[0].depth), (3, Some(3)));
    analyser.follow(to_depth(1, 1));
    answer(&rig);

    assert_eq!(analyser.best(&deep.position), Some(deep.clone()));
    analyser.follow(to_depth(0, 1));
    assert_eq!(answer(&rig).0.lines, deep.lines);
}

fn a_burst_of_lines_leaves_the_last_and_a_bounded_console() {
    let rig = Rig::new();
    let analyser = rig.service.analyser(launch(&["burst=100000", "hasty"]));
    analyser.follow(query(0));
    assert_eq!(answer(&rig).0.lines[0].depth, Some(100_000));
    let range = analyser.engine().console().range();
    assert!(range.end > 100_000 && range.count() <= 5_000);
}

fn a_flood_wakes_the_window_seldom_and_idleness_never() {
    let began = Instant::now();
    let rig = Rig::new();
    let analyser = rig.service.analyser(launch(&["flood=10000"]));
    analyser.follow(query(4));
    eventually(|| lines_for(&analyser, &query(4)).depth > Some(10_000));
    // Fifteen a second, and once more for the first lines.
    assert!((1..=began.elapsed().as_millis() as usize / 66 + 2).contains(&rig.wakes()));
    assert_eq!(
        (lines_for(&analyser, &query(4)).lines[0].moves.len(), analyser.engine().anomaly_count()),
        (16, 0)
    );

    analyser.stop();
    eventually(|| {
        let wakes = rig.wakes();
        std::thread::sleep(Duration::from_millis(500));
        rig.wakes() == wakes
    });
    assert_eq!(analyser.engine().state(), EngineState::Idle);
}

fn an_engine_that_ignores_stop_is_restarted_with_its_options() {
    let rig = Rig::new();
    let analyser = rig.service.analyser(launch(&["deaf"]));
    let engine = analyser.engine();
    engine.type_line("setoption name Style value wild");
    eventually(|| engine.options_sent().contains_key("Style"));
    analyser.follow(query(0));
    lines_for(&analyser, &query(0));

    engine.set_option("USI_Hash", "8");
    eventually(|| engine.state() == EngineState::Stopping);
    analyser.follow(query(1));

    lines_for(&analyser, &query(1));
    assert_eq!(sent(engine, "setoption name Style value wild"), 2);
    assert_eq!(sent(engine, "setoption name USI_Hash value 8"), 1);
    assert!(rig.service.events().try_iter().all(|event| matches!(event, Event::Analysed { .. })));
}

fn a_position_that_crashes_the_engine_is_warned_of_and_not_retried() {
    let rig = Rig::new();
    let analyser = rig.service.analyser(launch(&["needs-kings"]));
    analyser.follow(Query::new("4k4/9/4P4/9/9/9/9/9/9 b G".parse().unwrap()));
    assert!(matches!(rig.next(Some), Event::Warning { warning: Warning::NoKing(Color::Black), .. }));
    let Event::Failed { failure, .. } = rig.next(Some) else { panic!("no failure") };
    assert_eq!(failure.last_output.last().unwrap(), "assertion failed");

    analyser.follow(query(1));
    analyser.engine().type_line("d");
    eventually(|| lines(analyser.engine(), Channel::Note).last().unwrap().contains("not running"));
    assert_eq!(
        (analyser.engine().state(), sent(analyser.engine(), "isready")),
        (EngineState::Failed(failure), 1)
    );

    analyser.restart();
    analyser.follow(query(2));
    lines_for(&analyser, &query(2));
}

fn typed_commands_cannot_fool_the_analysis() {
    let rig = Rig::new();
    let analyser = rig.service.analyser(launch(&[]));
    let engine = analyser.engine();
    analyser.follow(query(0));
    lines_for(&analyser, &query(0));

    engine.press("Clear Hash");
    eventually(|| sent(engine, "go infinite") == 2);
    engine.type_line("position startpos moves 2g2f 8c8d\ngo infinite");
    eventually(|| lines(engine, Channel::Received).iter().any(|line| line.contains("score cp 2")));
    analyser.follow(query(1));

    assert_eq!(lines_for(&analyser, &query(1)).lines[0].score, Some(Score::Cp(-1)));
    let start = analyser.best(query(0).history.position()).unwrap();
    assert!(start.lines.iter().all(|line| line.score == Some(Score::Cp(0))));
    assert_eq!((sent(engine, "setoption name Clear Hash"), engine.state()), (1, EngineState::Searching));
}

fn a_hint_ends_in_an_answer() {
    let rig = Rig::new();
    let history = "4k4/9/4P4/9/9/9/9/9/4K4 b G".parse().unwrap();
    let mut hint =
        rig.service.search_once(Style::Full.into(), Query { limits: byoyomi(5_000), ..Query::new(history) });
    let Found { best, answer } = hint.result.wait(PATIENCE).unwrap().unwrap();
    assert_eq!(answer, Answer::Move { mv: "G*5b".parse().unwrap(), ponder: None });
    assert_eq!(best.lines[0].score, Some(Score::Mate { winner: Color::Black, plies: Some(1) }));
    eventually(|| hint.engine().state() == EngineState::Ended);
}
