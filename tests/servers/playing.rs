//! `komadai-cli csa`, with a test in the server's place.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use komadai::config::{EngineEntry, EngineList, Home};
use komadai::files::read_record;
use komadai::shogi::Position;
use komadai::usi::Identity;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::mock;
use crate::server::{NO_HURRY, Server, summary};

crate::trials![
    each_ending_is_told_and_recorded,
    a_move_has_its_score_and_the_password_is_nowhere,
    a_resumed_game_is_charged_and_the_engine_leaves_a_margin_that_follows_the_delay,
    a_mated_side_resigns_and_a_mating_side_waits,
    an_engine_that_crashes_is_asked_again,
    an_engine_that_hangs_or_errs_still_moves_in_time,
    a_cut_line_keeps_the_record_and_the_series_logs_in_again,
    a_wrong_password_or_a_missing_server_ends_it,
    an_interrupt_lets_the_game_be_finished,
    a_config_of_the_bridge_is_played,
    early_pondering_begins_before_the_echo_and_the_hit_has_the_servers_clocks,
    games_are_listed_and_watched,
];

const SECRET: &str = "hush-hush";

struct Run {
    home: TempDir,
    child: Child,
}

struct Ended {
    home: TempDir,
    games: Value,
    is_success: bool,
    said: String,
}

fn run(home: TempDir, server: &Server, arguments: &[&str]) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_komadai-cli"));
    command.current_dir(home.path()).env("KOMADAI_HOME", home.path()).env("WORD", SECRET);
    command.envs(["LANGUAGE", "LC_ALL"].map(|name| (name, "en_US"))).arg("csa").args(arguments);
    command.args(["--json", "--verbose", "--host", "127.0.0.1", "--port", &server.port().to_string()]);
    Run { child: command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap(), home }
}

fn play(server: &Server, quirks: &[&str], more: &[&str]) -> Run {
    let home = tempfile::tempdir().unwrap();
    let entry = EngineEntry::new(mock::program(quirks), Identity::parse("id name Mock"));
    let add = |list: &mut EngineList| {
        list.add(entry);
        Ok(())
    };
    Home::at(home.path()).update(add).unwrap();
    run(
        home,
        server,
        &[&["play", "--engine", "Mock", "--user", "a", "--password-env", "WORD", "--log", "usi.log"], more]
            .concat(),
    )
}

impl Run {
    fn end(self) -> Ended {
        let output = self.child.wait_with_output().unwrap();
        let printed: Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
        let said = String::from_utf8(output.stderr).unwrap();
        Ended { home: self.home, games: printed["games"].clone(), is_success: output.status.success(), said }
    }
}

impl Ended {
    fn record(&self, game: usize) -> komadai::record::Record {
        read_record(&self.home.path().join(self.games[game]["record"].as_str().unwrap()))
            .unwrap()
            .games
            .remove(0)
    }

    fn searches(&self) -> Vec<String> {
        let log = fs::read_to_string(self.home.path().join("usi.log")).unwrap();
        log.lines().filter_map(|line| Some(format!("go {}", line.split_once(" go ")?.1))).collect()
    }
}

fn each_ending_is_told_and_recorded() {
    let endings = [
        ("%TORYO,T4\n#RESIGN\n#WIN", json!("black"), "resign"),
        ("%KACHI,T0\n%KACHI\n#JISHOGI\n#LOSE", json!("white"), "declaration"),
        ("%KACHI,T0\n%KACHI\n#ILLEGAL_MOVE\n#WIN", json!("black"), "illegal_move"),
        ("-1111OU,T1\n#ILLEGAL_MOVE\n#WIN", json!("black"), "illegal_move"),
        ("#ILLEGAL_ACTION\n#LOSE", json!("white"), "illegal_move"),
        ("#TIME_UP\n#WIN", json!("black"), "timeout"),
        ("#SENNICHITE\n#DRAW", json!(null), "repetition"),
        ("#OUTE_SENNICHITE\n#LOSE", json!("white"), "perpetual_check"),
        ("#MAX_MOVES\n#CENSORED", json!(null), "max_plies"),
        ("#CHUDAN", json!(null), "interrupted"),
        ("%TORYO\n#RESIGN\n#LOSE", json!("white"), "resign"),
    ];
    let server = Server::start();
    let run = play(&server, &[], &["--games", &endings.len().to_string()]);
    for (lines, ..) in &endings {
        let mut line = server.playing('+', NO_HURRY);
        line.echo(0);
        line.send(lines);
        assert_eq!(line.next(), None, "after {lines}");
    }
    let ended = run.end();
    assert!(ended.is_success, "{}", ended.said);
    for (at, (_, winner, reason)) in endings.iter().enumerate() {
        assert_eq!((&ended.games[at]["winner"], &ended.games[at]["reason"]), (winner, &json!(reason)));
        let record = ended.record(at);
        assert_eq!(
            (&json!(record.winner_at(record.end_of_main_line())), record.move_count()),
            (winner, 1),
            "{reason}"
        );
    }
}

fn a_move_has_its_score_and_the_password_is_nowhere() {
    let server = Server::start();
    let run = play(&server, &["tell=WORD"], &["--game", "t-0-1", "--out", "records"]);
    let mut line = server.accept();
    assert_eq!(line.log_in(), format!("LOGIN a t-0-1,{SECRET}"));
    line.begin(&summary('-', NO_HURRY, "PI\n+"));
    line.reply();
    // The mock's score is for the side to move, and the server's for Sente.
    assert!(line.echo(1).contains(",'* -"));
    line.send("%TORYO\n#RESIGN\n#WIN");

    let ended = run.end();
    assert_eq!(ended.record(0).headers.get("棋戦"), Some("test+t-0-1+a+b+1"));
    assert!(ended.said.contains("LOGIN a ***") && !ended.said.contains(SECRET));
    for file in komadai::files::walk(ended.home.path(), |_| true) {
        assert!(!String::from_utf8_lossy(&fs::read(file.unwrap()).unwrap()).contains(SECRET));
    }
}

fn a_resumed_game_is_charged_and_the_engine_leaves_a_margin_that_follows_the_delay() {
    let server = Server::start();
    let run = play(&server, &[], &["--no-scores"]);
    let mut line = server.logged_in();
    line.begin(&summary(
        '+',
        "BEGIN Time\nTotal_Time:100\nIncrement:5\nEND Time",
        "PI\n+\n+2726FU,T12\n-3334FU,T30",
    ));
    line.position = Position::start().after("2g2f".parse().unwrap()).after("3c3d".parse().unwrap());
    line.delay = Duration::from_millis(400);
    assert_eq!(line.echo(5).len(), 7);
    line.reply();
    line.echo(0);
    line.send("%TORYO\n#RESIGN\n#WIN");

    let ended = run.end();
    let searches = ended.searches();
    let number =
        |search: usize, word: usize| searches[search].split(' ').nth(word).unwrap().parse::<u32>().unwrap();
    assert!((91_000..=92_600).contains(&number(0, 2)) && number(0, 4) == 75_000, "{searches:?}");
    assert!(number(1, 2) <= 93_000 - 400 - 1600, "{searches:?}");
    assert_eq!(ended.record(0).move_count(), 5);
}

fn a_mated_side_resigns_and_a_mating_side_waits() {
    let position = "P-51OU\nP+59OU53FU00KI\nP-00AL\n+\n+0052KI,T0";
    let server = Server::start();
    let run = play(&server, &[], &["--games", "2"]);
    for side in ['-', '+'] {
        let mut line = server.logged_in();
        line.begin(&summary(side, NO_HURRY, position));
        if side == '-' {
            line.expect("%TORYO");
            line.send("%TORYO\n#RESIGN\n#LOSE");
        } else {
            std::thread::sleep(Duration::from_millis(200));
            line.send("#TIME_UP\n#WIN");
        }
        assert_eq!(line.next(), None);
    }
    let ended = run.end();
    assert_eq!([&ended.games[0]["reason"], &ended.games[1]["reason"]], ["resign", "timeout"]);
}

fn an_engine_that_crashes_is_asked_again() {
    let server = Server::start();
    let run = play(&server, &["crash-at=2"], &[]);
    let mut line = server.playing('+', "BEGIN Time\nTotal_Time:60\nEND Time");
    for _ in 0..3 {
        line.echo(0);
        line.reply();
    }
    line.echo(0);
    line.send("%TORYO\n#RESIGN\n#WIN");

    let ended = run.end();
    assert!(ended.is_success && ended.said.contains("started again (try 3)"), "{}", ended.said);
    assert!(ended.searches().len() >= 6);
}

fn an_engine_that_hangs_or_errs_still_moves_in_time() {
    for quirk in ["hang-at=0", "script=1a1b", "think=20000"] {
        let server = Server::start();
        let run = play(&server, &[quirk], &[]);
        let mut line = server.playing('+', "BEGIN Time\nByoyomi:2\nTime_Roundup:YES\nEND Time");
        let began = Instant::now();
        line.echo(1);
        // Far more than the clock allows, so that a busy machine does not fail it, and far less than the engine takes.
        assert!(began.elapsed() < Duration::from_secs(10), "{quirk}");
        line.send("%TORYO\n#RESIGN\n#WIN");
        assert_eq!(run.end().games[0]["winner"], "black", "{quirk}");
    }
}

fn a_cut_line_keeps_the_record_and_the_series_logs_in_again() {
    let server = Server::start();
    let run = play(&server, &[], &["--games", "2"]);
    let mut line = server.playing('+', NO_HURRY);
    line.echo(0);
    drop(line);
    let mut line = server.accept();
    line.expect("LOGIN");
    line.send("LOGIN:incorrect");

    let mut line = server.logged_in();
    line.send(&summary('+', NO_HURRY, "PI\n+"));
    line.expect("AGREE");
    line.send("REJECT:test+t-0-1+a+b+1 by b");
    line.begin(&summary('-', NO_HURRY, "PI\n+"));
    line.send("%TORYO\n#RESIGN");
    drop(line);

    let ended = run.end();
    assert_eq!((&ended.games[0]["reason"], ended.record(0).move_count()), (&json!("interrupted"), 1));
    assert_eq!(ended.games[1]["winner"], "white");
    assert!(
        ended.said.contains("Trying again in 1 s") && ended.said.contains("b has refused"),
        "{}",
        ended.said
    );
}

fn a_wrong_password_or_a_missing_server_ends_it() {
    let server = Server::start();
    let run = play(&server, &[], &[]);
    let mut line = server.accept();
    line.expect("LOGIN");
    line.send("LOGIN:incorrect");
    let ended = run.end();
    assert!(!ended.is_success && ended.said.contains("refused the name or the password"), "{}", ended.said);

    let run = play(&server, &[], &[]);
    for _ in 0..3 {
        drop(server.accept());
    }
    let ended = run.end();
    assert!(!ended.is_success && ended.said.contains("Trying again in 2 s"), "{}", ended.said);
}

fn an_interrupt_lets_the_game_be_finished() {
    if cfg!(windows) {
        return;
    }
    let server = Server::start();
    let run = play(&server, &[], &["--games", "0"]);
    let mut line = server.playing('+', NO_HURRY);
    line.echo(0);
    assert!(Command::new("kill").args(["-INT", &run.child.id().to_string()]).status().unwrap().success());
    std::thread::sleep(Duration::from_millis(500));
    line.reply();
    line.echo(0);
    line.send("%TORYO\n#RESIGN\n#WIN");

    let ended = run.end();
    assert!(ended.is_success && ended.games.as_array().unwrap().len() == 1, "{}", ended.said);
}

fn a_config_of_the_bridge_is_played() {
    let home = tempfile::tempdir().unwrap();
    let config = format!(
        "usi:\n  enableEarlyPonder: true\n  path: {:?}\n  options:\n    USI_Hash:\n      type: spin\n      value: 8\nserver:\n  protocolVersion: v121\n  id: a\n  password: {SECRET}\nrepeat: 1\nrecordFileFormat: .csa\n",
        env!("CARGO_BIN_EXE_komadai-engine")
    );
    fs::write(home.path().join("bridge.yaml"), &config).unwrap();
    let server = Server::start();
    let playing = run(home, &server, &["play", "bridge.yaml", "--log", "usi.log"]);
    let mut line = server.playing('+', NO_HURRY);
    assert_eq!(line.echo(0).len(), 7);
    line.send("%TORYO\n#RESIGN\n#WIN");
    let ended = playing.end();
    assert!(ended.games[0]["record"].as_str().unwrap().ends_with(".csa"));
    assert!(fs::read_to_string(ended.home.path().join("usi.log")).unwrap().contains("USI_Hash value 8"));

    fs::write(ended.home.path().join("bridge.yaml"), config.replace("repeat: 1", "repeat: often")).unwrap();
    let ended = run(ended.home, &server, &["play", "bridge.yaml"]).end();
    assert!(ended.said.contains("line 12: usi-csa-bridge has another kind of value"), "{}", ended.said);
    assert!(!ended.said.contains(SECRET));

    fs::write(ended.home.path().join("bridge.yaml"), config.replace("  password", "\tpassword")).unwrap();
    let said = run(ended.home, &server, &["play", "bridge.yaml"]).end().said;
    assert!(said.contains("this is not YAML") && !said.contains(SECRET), "{said}");
}

fn early_pondering_begins_before_the_echo_and_the_hit_has_the_servers_clocks() {
    let server = Server::start();
    let run = play(&server, &[], &["--early-ponder"]);
    let log = || fs::read_to_string(run.home.path().join("usi.log")).unwrap();
    let mut line = server.playing('+', "BEGIN Time\nTime_Unit:1sec\nTotal_Time:600\nByoyomi:10\nEND Time");
    let deadline = Instant::now() + Duration::from_secs(60);
    while !log().contains(" go ponder\n") {
        assert!(Instant::now() < deadline, "{}", log());
        std::thread::sleep(Duration::from_millis(10));
    }
    let guess = log().split_once(" ponder ").unwrap().1[..4].parse().unwrap();

    line.echo(7);
    line.play(guess, 3);
    line.echo(0);
    line.send("%TORYO\n#RESIGN\n#WIN");

    let log = fs::read_to_string(run.end().home.path().join("usi.log")).unwrap();
    assert!(log.contains(" ponderhit btime 593000 wtime 597000 byoyomi "), "{log}");
}

fn games_are_listed_and_watched() {
    let server = Server::start();
    let listing = run(tempfile::tempdir().unwrap(), &server, &["watch"]);
    let mut line = server.accept();
    assert!(line.log_in().ends_with(" x1"));
    line.expect("%%LIST");
    line.send("##[LOGIN] +OK x1\n##[LIST] g+t-60-1F+a+b+1\n##[LIST] +OK");
    assert_eq!(listing.end().games, json!(["g+t-60-1F+a+b+1"]));

    let watching = run(tempfile::tempdir().unwrap(), &server, &["watch", "g"]);
    let mut line = server.logged_in();
    line.expect("%%MONITOR2ON g");
    for text in [
        "V2", "N+a", "N-b", "PI", "+", "+7776FU", "T3", "'** 30", "+OK", "-3334FU", "T7", "+OK", "%TORYO",
        "+OK",
    ] {
        line.send(&format!("##[MONITOR2][g] {text}"));
    }
    let ended = watching.end();
    assert_eq!(
        (&ended.games[0]["moves"], &ended.games[0]["winner"]),
        (&json!(["7g7f", "3c3d"]), &json!("white"))
    );
    assert_eq!(ended.record(0).headers.get("後手"), Some("b"));
}
