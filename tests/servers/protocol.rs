//! The client as a state machine.

use std::time::{Duration, Instant};

use komadai::csa::{Account, Client, ClientEvent, CsaError, GameSummary, Password, Reply, Server};
use komadai::shogi::notation::write_csa;
use komadai::shogi::{Color, Position};

use crate::server::{START, summary};

crate::trials![
    each_field_of_a_summary_is_read,
    a_summary_that_cannot_be_played_is_rejected,
    a_time_counts_seconds_or_units_as_it_fits,
    a_silent_line_is_kept_alive_and_a_silent_login_given_up,
    whatever_comes_nothing_is_sent_out_of_turn_or_twice,
];

fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

fn account() -> Account {
    Account::new(Server { host: "localhost".into(), port: 1 }, "a".into(), Password::new("secret"))
}

fn offered(text: &str, now: Instant) -> (Client, ClientEvent) {
    let mut client = Client::player(&account(), now);
    let events =
        ["LOGIN:a OK"].into_iter().chain(text.lines()).filter_map(|line| client.receive(line, now).unwrap());
    let last = events.last().unwrap();
    client.take_output().remove(0);
    (client, last)
}

fn read(text: &str) -> GameSummary {
    match offered(text, Instant::now()).1 {
        ClientEvent::Offered(summary) => *summary,
        other => panic!("{other:?}"),
    }
}

fn each_field_of_a_summary_is_read() {
    let terms = "Max_Moves:320\nBEGIN Time+\nTime_Unit:500msec\nTotal_Time:360\nIncrement:4\nDelay:2\nLeast_Time_Per_Move:2\nTime_Roundup:YES\nEND Time+\n\
                 BEGIN Time-\nTime_Unit:1min\nTotal_Time:10\nByoyomi:1\nEND Time-";
    let game = read(&summary('-', terms, "PI82HI\n-\n-3334FU,T12\n+2726FU,T3"));
    let (black, white) = (game.times.black, game.times.white);

    assert_eq!((game.own_side, game.max_plies, &*game.names.white), (Some(Color::White), Some(320), "b"));
    assert_eq!(
        [black.limits.time, black.limits.increment, black.limits.byoyomi],
        [Some(seconds(180)), Some(seconds(2)), None]
    );
    assert_eq!((black.delay, black.least, black.rounds_up), (seconds(1), seconds(1), true));
    assert_eq!([white.limits.time, white.limits.byoyomi], [Some(seconds(600)), Some(seconds(60))]);
    assert_eq!(game.moves, [("3c3d".parse().unwrap(), seconds(12)), ("2g2f".parse().unwrap(), seconds(3))]);

    let unlimited = read(&summary('+', "Max_Moves:0", START));
    assert!(unlimited.max_plies.is_none() && unlimited.times.black.limits.is_none());
    let stop_watch = summary('+', "BEGIN Time\nTime_Unit:1min\nTotal_Time:1500\nByoyomi:60\nEND Time", START)
        .replace("t-0-1", "x-1500-060");
    assert_eq!(read(&stop_watch).times.white.limits.time, Some(seconds(1500)));
}

fn a_summary_that_cannot_be_played_is_rejected() {
    let bad = [
        summary('+', "", "PI\n+\n+2725FU,T1"),
        summary('+', "", "P1 *  *\n+"),
        summary('?', "", START),
        summary('+', "BEGIN Time\nTotal_Time:-5\nEND Time", START),
        summary('+', "BEGIN Time\nTime_Unit:0sec\nEND Time", START),
    ];
    for text in bad {
        let mut client = Client::player(&account(), Instant::now());
        let lines = ["LOGIN:a OK"].into_iter().chain(text.lines());
        let last = lines.filter_map(|line| client.receive(line, Instant::now()).unwrap()).last();
        assert!(matches!(last, Some(ClientEvent::Rejected(_))), "{text}");
        assert_eq!(client.take_output().last().unwrap(), "REJECT");
    }
}

fn a_time_counts_seconds_or_units_as_it_fits() {
    let now = Instant::now();
    let (mut client, _) =
        offered(&summary('-', "BEGIN Time\nTime_Unit:1msec\nTotal_Time:60000\nEND Time", START), now);
    client.agree(now);
    client.receive("START:x", now).unwrap();
    let times = [("+7776FU,T3100", 3), ("-3334FU,T2.5", 6)].map(|(line, at)| {
        match client.receive(line, now + seconds(at)) {
            Ok(Some(ClientEvent::Moved(_, time))) => time.as_millis(),
            other => panic!("{other:?}"),
        }
    });
    assert_eq!(times, [3100, 2500]);
}

fn a_silent_line_is_kept_alive_and_a_silent_login_given_up() {
    let now = Instant::now();
    let mut client = Client::player(&account(), now);
    assert_eq!(client.tick(client.next_tick()), Err(CsaError::Silent));

    let (mut client, _) = offered(&summary('+', "", START), now);
    let sent = [39, 40, 69, 80].map(|at| {
        client.tick(now + seconds(at)).unwrap();
        client.take_output().len()
    });
    assert_eq!(sent, [0, 1, 0, 1]);
}

fn whatever_comes_nothing_is_sent_out_of_turn_or_twice() {
    let noise = [
        "",
        " ",
        "##[ERROR] what",
        "%TORYO",
        "%KACHI,T0",
        "+",
        "-9999XX,T1",
        "+7776",
        "T3",
        "START:x",
        "REJECT:x by b",
        "#",
        "é",
    ];
    for seed in 0..300 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut now = Instant::now();
        let own_side = if rng.bool() { Color::Black } else { Color::White };
        let (mut client, _) = offered(&summary(own_side.pick('+', '-'), "", START), now);
        client.agree(now);
        client.receive("START:x", now).unwrap();
        client.take_output();
        let (mut position, mut has_replied, mut is_over) = (Position::start(), false, false);
        for _ in 0..60 {
            now += Duration::from_millis(rng.u64(..300));
            let Some(mv) = rng.choice(position.legal_moves().collect::<Vec<_>>()) else { break };
            let mut written = String::new();
            write_csa(&mut written, &position, mv);
            match rng.u8(..40) {
                0..12 => {
                    client.reply(&Reply::Move(mv, None), now);
                    let is_due = position.turn() == own_side && !has_replied && !is_over;
                    assert_eq!(
                        client.take_output(),
                        Vec::from_iter(is_due.then_some(written)),
                        "seed {seed}"
                    );
                    has_replied |= is_due;
                }
                12..28 => {
                    let event = client.receive(&format!("{written},T1\r"), now).unwrap();
                    assert_eq!(
                        event,
                        (!is_over).then_some(ClientEvent::Moved(mv, seconds(1))),
                        "seed {seed}"
                    );
                    (position, has_replied) = (position.after(mv), false);
                }
                28 => {
                    client
                        .receive(rng.choice(["#TIME_UP", "#RESIGN", "#CHUDAN", "#WIN"]).unwrap(), now)
                        .unwrap();
                    is_over = true;
                }
                _ => assert_eq!(client.receive(rng.choice(noise).unwrap(), now), Ok(None), "seed {seed}"),
            }
            assert_eq!(client.take_output(), [""; 0], "seed {seed}");
        }
    }
}
