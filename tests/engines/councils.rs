//! Several engines in one seat.

use komadai::config::{Council, Launch, Member, Program};
use komadai::game::{Proposal, Reason, Stance, VoteRule};
use komadai::service::{GameSetup, SeatSetup};
use komadai::shogi::{ByColor, Color};

use crate::rig::*;

crate::trials![
    it_moves_once_the_vote_is_settled_and_stops_the_rest,
    members_that_crash_hang_or_cheat_are_left_out,
    it_loses_when_no_member_is_left,
    its_members_ponder_together,
    it_plays_analyses_and_enters_a_tournament_by_name,
];

fn council(rule: VoteRule, members: &[(u32, &[&str])]) -> SeatSetup {
    let members = members.iter().map(|&(weight, quirks)| Member { engine: launch(quirks), weight }).collect();
    let council = Some(Council { name: "Akara".into(), rule, members });
    SeatSetup::Engine(Box::new(Launch { name: "Akara".into(), council, ..Program::default().into() }))
}

fn it_moves_once_the_vote_is_settled_and_stops_the_rest() {
    let rig = Rig::new();
    let seat = council(
        VoteRule::Majority,
        &[(2, &["script=5g5f", "think=600000"]), (1, &["script=2g2f"]), (4, &["script=7g7f", "think=300"])],
    );
    let game = rig
        .service
        .play(GameSetup { limits: ByColor::from_fn(|_| byoyomi(600_000)), ..setup(seat, engine(&[]), 1) });

    let (moves, _) = rig.finish();

    let council = game.engine(Color::Black).unwrap();
    let vote = council.vote().unwrap();
    assert_eq!((vote.result, moves[0].to_string()), (Some(Proposal::Move(moves[0])), "7g7f".into()));
    assert_eq!((vote.ballots[0].stance, sent(&council.members()[0], "stop")), (Stance::Stopped(None), 1));
    assert!(
        council
            .members()
            .iter()
            .all(|member| sent(member, "gameover draw") == 1 && sent(member, "quit") == 1)
    );
}

fn members_that_crash_hang_or_cheat_are_left_out() {
    let rig = Rig::new();
    let members: [(u32, &[&str]); 5] = [
        (9, &["dies-loading"]),
        (9, &["crash-at=2"]),
        (9, &["hang-at=4"]),
        (9, &["script=1a1i,,win"]),
        (1, &[]),
    ];
    let seat = council(VoteRule::BestScore, &members);
    let game = rig.service.play(GameSetup {
        limits: ByColor { black: byoyomi(1_000), white: byoyomi(30_000) },
        ..setup(seat, engine(&[]), 8)
    });

    assert_eq!(rig.finish().1.reason, Reason::MaxPlies);
    let stances: Vec<_> = game
        .engine(Color::Black)
        .unwrap()
        .vote()
        .unwrap()
        .ballots
        .iter()
        .map(|ballot| ballot.stance)
        .collect();
    assert!(
        matches!(
            stances[..],
            [Stance::Out, Stance::Out, Stance::Out | Stance::Stopped(None), _, Stance::Voted(_)]
        ),
        "{stances:?}"
    );
}

fn it_loses_when_no_member_is_left() {
    let rig = Rig::new();
    let _game = rig.service.play(setup(
        council(VoteRule::Majority, &[(1, &["crash-at=0"]), (1, &["crash-at=2"])]),
        engine(&[]),
        8,
    ));
    let (moves, outcome) = rig.finish();
    assert_eq!((moves.len(), outcome.reason, outcome.winner), (2, Reason::EngineFailure, Some(Color::White)));
    assert_mentions(&outcome.explanation, &["Every member of the council Akara", "exit code 3"]);
}

fn its_members_ponder_together() {
    let rig = Rig::new();
    let game = rig.service.play(GameSetup {
        ponder: true,
        ..setup(council(VoteRule::BestScore, &[(1, &[]), (1, &[])]), engine(&["think=100"]), 10)
    });
    assert_eq!(rig.finish().1.reason, Reason::MaxPlies);
    for member in game.engine(Color::Black).unwrap().members() {
        assert!(
            sent(&member, "ponderhit") > 0 && member.anomalies().is_empty(),
            "{}",
            member.console().text()
        );
    }
}

fn it_plays_analyses_and_enters_a_tournament_by_name() {
    let cli = Cli::new();
    cli.register("mock", &[]);
    assert_eq!(cli.json("engines council Akara builtin:3=2 builtin:2 mock")[1]["members"][0]["weight"], 2);
    assert_eq!(cli.run("engines remove mock").code, Some(1));

    let played = cli.json("play --black Akara --white builtin:random --depth 3");
    assert_eq!(
        (played["black"].as_str(), played["winner"].as_str()),
        (Some("Akara"), Some("black")),
        "{played}"
    );
    assert_eq!(cli.json("analyse --engine Akara --depth 2 --only 1g1f")["bestmove"], "1g1f");

    let config = "engines: [{engine: Akara}, {engine: 'builtin:random', own_book: true}]\n\
                  rules: {time_control: {depth_limit: 2}}\ntournament: {games_per_pair: 4}\n";
    std::fs::write(cli.path("match.yaml"), config).unwrap();
    let ran = cli.run("run tournament match.yaml --run-dir run");
    assert_eq!(ran.code, Some(0), "{}", ran.stderr);
    assert_mentions(&ran.stdout, &["Akara"]);
}
