//! The extensions between the play loop and real processes.

use komadai::builtin::Style;
use komadai::config::Launch;
use komadai::engine::Channel;
use komadai::game::{Limits, Reason};
use komadai::play::GameCommand;
use komadai::service::{GameSetup, Query, SeatSetup};
use komadai::shogi::{ByColor, Color, History, ImpasseRule};
use komadai::usi::{MoveDifference, NoReply, STANDARD_COMMANDS};

use crate::rig::*;

crate::trials![
    a_plain_engine_is_sent_nothing_but_plain_usi,
    the_built_in_engine_is_asked_for_a_declaration_and_a_book_move,
    the_rule_is_applied_for_an_engine_that_cannot_be_asked,
    free_pondering_shows_replies_and_ends_at_a_pause,
    ids_catch_every_doubled_and_stale_line,
    a_query_interrupts_analysis_and_analysis_goes_on,
    moves_are_left_out_or_singled_out_on_the_command_line,
    a_game_won_by_a_try_keeps_its_winner,
];

fn booked(launch: Launch) -> SeatSetup {
    SeatSetup::Engine(Box::new(Launch { own_book: true, ..launch }))
}

fn shallow(setup: GameSetup) -> GameSetup {
    GameSetup { limits: ByColor::from_fn(|_| Limits { depth: Some(2), ..Limits::default() }), ..setup }
}

fn a_plain_engine_is_sent_nothing_but_plain_usi() {
    let rig = Rig::new();
    let game = rig.service.play(GameSetup {
        ponder: true,
        ..shallow(setup(booked(launch(&[])), booked(Style::Full.into()), 30))
    });
    assert_ne!(rig.finish().1.reason, Reason::EngineFailure);
    let analyser = rig.service.analyser(launch(&[]));
    analyser.follow(Query { ignoremoves: vec!["7g7f".parse().unwrap()], ..Query::new(History::default()) });
    let mut asked = analyser.ask(History::default(), "legalmoves");
    eventually(|| asked.take().inspect(|reply| assert_eq!(*reply, Err(NoReply::Unasked))).is_some());
    eventually(|| sent(analyser.engine(), "go infinite searchmoves") > 0);
    let cli = Cli::new();
    cli.register("mock", &[]);
    cli.doctor("mock --log log");
    let log = std::fs::read_to_string(cli.path("log")).unwrap();

    let examined = log.lines().filter_map(|line| Some(line.split_once(" > ")?.1.to_owned()));
    let engines = [game.engine(Color::Black).unwrap(), analyser.engine()];
    let all: Vec<_> =
        engines.into_iter().flat_map(|engine| lines(engine, Channel::Sent)).chain(examined).collect();
    assert!(all.len() > 80);
    for line in all {
        assert!(STANDARD_COMMANDS.contains(&line.split(' ').next().unwrap()), "{line}");
        assert!(
            ["id=", "ignoremoves", "book", "declarewin"].iter().all(|word| !line.contains(word)),
            "{line}"
        );
    }
}

fn the_built_in_engine_is_asked_for_a_declaration_and_a_book_move() {
    let rig = Rig::new();
    let game = rig.service.play(shallow(setup(
        booked(Style::Full.into()),
        SeatSetup::Engine(Box::new(Style::Full.into())),
        2,
    )));
    rig.finish();
    let asked = |color| {
        let searches = lines(game.engine(color).unwrap(), Channel::Sent)
            .into_iter()
            .filter(|line| line.starts_with("go"));
        searches.collect::<Vec<_>>()
    };
    assert_eq!(asked(Color::Black), ["go id=2 declarewin", "go id=3 book"]);
    assert_eq!(asked(Color::White), ["go id=2 declarewin", "go id=3 depth 2"]);
}

fn the_rule_is_applied_for_an_engine_that_cannot_be_asked() {
    for seat in [engine(&[]), SeatSetup::Engine(Box::new(Style::Random.into()))] {
        let rig = Rig::new();
        let start = "RRBBKGGGG/SS7/9/9/9/9/9/9/4k4 b 2P".parse().unwrap();
        let _game = rig.service.play(GameSetup { start, ..setup(seat, engine(&[]), 9) });
        let (moves, outcome) = rig.finish();
        assert_eq!(
            (moves.len(), outcome.reason, outcome.winner),
            (0, Reason::Declaration, Some(Color::Black))
        );
    }
}

fn free_pondering_shows_replies_and_ends_at_a_pause() {
    let rig = Rig::new();
    let human = SeatSetup::Human { name: "You".into() };
    let game = rig.service.play(GameSetup {
        ponder: true,
        ..shallow(setup(SeatSetup::Engine(Box::new(Style::Full.into())), human, 9))
    });
    let engine = game.engine(Color::Black).unwrap();
    rig.started();
    let position = History::default().position().after(rig.moved());
    eventually(|| {
        engine.expected().is_some_and(|expected| expected.position == position && expected.lines.len() >= 3)
    });

    game.send(GameCommand::Move(engine.expected().unwrap().lines[1].moves[0]));
    for _ in 0..2 {
        _ = rig.moved();
    }
    let positions = sent(engine, "position");
    game.send(GameCommand::Pause);

    eventually(|| sent(engine, "position") == positions + 1 && engine.expected().is_none());
    assert_eq!(engine.anomalies(), []);
    assert!(lines(engine, Channel::Sent).iter().all(|line| !line.contains(" ponder")));
}

fn ids_catch_every_doubled_and_stale_line() {
    let rig = Rig::new();
    let game = rig.service.play(setup(engine(&["extensions=id", "late-double", "stale"]), engine(&[]), 20));
    assert_eq!(rig.finish().1.reason, Reason::MaxPlies);
    assert_eq!(game.engine(Color::Black).unwrap().anomaly_count(), 18);
}

fn a_query_interrupts_analysis_and_analysis_goes_on() {
    let rig = Rig::new();
    let history = History::default();
    let analyser = rig.service.analyser(Style::Full.into());
    analyser.follow(Query::new(history.clone()));
    eventually(|| sent(analyser.engine(), "go") == 1);
    let ask = |command| {
        let mut asked = analyser.ask(history.clone(), command);
        let mut reply = None;
        eventually(|| {
            reply = asked.take();
            reply.is_some()
        });
        reply.unwrap()
    };

    let difference = MoveDifference::read(&ask("legalmoves").unwrap(), history.position()).unwrap();

    assert!(difference.is_none() && difference.legal == 30);
    assert!(matches!((ask("nonsense"), ask("quit")), (Err(NoReply::Refused(_)), Err(NoReply::Unasked))));
    eventually(|| {
        lines(analyser.engine(), Channel::Sent).last().is_some_and(|line| line.ends_with("infinite"))
    });
    assert_eq!(analyser.engine().anomalies(), []);
}

fn moves_are_left_out_or_singled_out_on_the_command_line() {
    let cli = Cli::new();
    cli.register("mock", &[]);
    for engine in ["builtin", "mock"] {
        let best = |words| {
            cli.json(&format!(
                "analyse --engine {engine} --depth 2 --position k8/9/9/9/9/9/9/9/8K b - {words}"
            ))["bestmove"]
                .clone()
        };
        assert_eq!(best("--ignore 1i1h --ignore 1i2h"), "1i2i");
        assert_eq!(best("--only 1i1h --only 1i2h --ignore 1i2h"), "1i1h");
        assert_eq!(best("--ignore 1i1h --ignore 1i2h --ignore 1i2i"), "resign");
    }
}

fn a_game_won_by_a_try_keeps_its_winner() {
    let rig = Rig::new();
    let mut setup = GameSetup {
        start: "9/4K4/9/9/9/9/9/9/k8 b -".parse().unwrap(),
        ..setup(engine(&["script=5b5a"]), engine(&[]), 9)
    };
    setup.rules.impasse = ImpasseRule::Try;
    let _game = rig.service.play(setup);
    rig.finish();
    let record = rig.saved().remove(0);
    assert_eq!(record.winner_at(record.walk().last().unwrap()), Some(Color::Black));
}
