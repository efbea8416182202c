//! Games on a server, with a test in the server's place.

use std::sync::mpsc;
use std::thread;

use komadai::gui::{Command, Opening};

use crate::csa_server::{NO_HURRY, Server};
use crate::screen::{Screen, home_with};

crate::trials![
    a_person_plays_on_a_server_and_no_password_is_stored,
    closing_a_game_on_a_server_says_that_it_is_lost_and_records_that,
    a_game_is_chosen_and_watched
];

fn screen_for(server: &Server) -> Screen {
    let settings =
        format!(r#"server: (server: (host: "127.0.0.1", port: {}), game: "", player: Human)"#, server.port());
    Screen::open(home_with(&settings), Opening::default())
}

fn a_person_plays_on_a_server_and_no_password_is_stored() {
    let server = Server::start();
    let mut screen = screen_for(&server);
    let serving = thread::spawn(move || {
        let mut line = server.playing('+', NO_HURRY);
        assert_eq!(line.echo(0), "+7776FU");
        line.reply();
        line.expect("%TORYO");
        line.send("%TORYO\n#RESIGN\n#LOSE");
    });
    screen.carry_out(Command::PlayOnServer.into());
    screen.click(&["Log in"]);
    screen.wait_for("A name on a server has");
    for (field, text) in [("Login name", "a"), ("Password", "hush-hush")] {
        screen.click(&[field]);
        screen.send(egui::Event::Text(text.into()));
    }
    screen.click(&["Log in"]);
    screen.wait_for("Your move");
    assert!(!screen.shows("Take back"));
    screen.click(&["7g", "7f"]);
    screen.until("the reply", |screen| screen.app().record().move_count() == 2);
    screen.click(&["Resign", "Resign"]);

    screen.until("the end", |screen| screen.main_line().ends_with("resign"));
    serving.join().unwrap();
    let settings = std::fs::read_to_string(screen.path("window.ron")).unwrap();
    assert!(settings.contains(r#"name: "a""#) && !settings.contains("hush"));

    // The password is offered again to that login, and to no other.
    screen.until("the logout", |screen| !screen.shows("127.0.0.1:"));
    screen.carry_out(Command::PlayOnServer.into());
    screen.click(&["Login name"]);
    screen.send(egui::Event::Text("b".into()));
    screen.click(&["Log in"]);
    screen.wait_for("The password must not be empty");
}

fn closing_a_game_on_a_server_says_that_it_is_lost_and_records_that() {
    let server = Server::start();
    let mut screen = screen_for(&server);
    let serving = thread::spawn(move || server.playing('+', NO_HURRY));
    screen.carry_out(Command::PlayOnServer.into());
    for (field, text) in [("Login name", "a"), ("Password", "hush-hush")] {
        screen.click(&[field]);
        screen.send(egui::Event::Text(text.into()));
    }
    screen.click(&["Log in"]);
    screen.wait_for("Your move");
    let _line = serving.join().unwrap();

    screen.carry_out(Command::CloseTab.into());
    screen.wait_for("counts leaving as a loss");
    screen.click(&["Lose and close"]);

    screen.until("the lost game", |screen| {
        let saved = komadai::files::find(&[screen.path("games")], None).pop();
        let game = saved.and_then(|file| file.open().ok()?.games.pop());
        game.is_some_and(|game| game.ending() == Some(&komadai::record::Ending::Resign))
    });
}

fn a_game_is_chosen_and_watched() {
    let server = Server::start();
    let mut screen = screen_for(&server);
    let (go_on, may_go_on) = mpsc::channel();
    let id = "e+t-60-1F+ann+bo+1";
    let serving = thread::spawn(move || {
        let mut line = server.logged_in();
        line.expect("%%LIST");
        line.send(&format!("##[LIST] {id}\n##[LIST] +OK"));
        let mut line = server.logged_in();
        line.expect("%%MONITOR2ON");
        for texts in
            [&["N+ann", "N-bo", "PI", "+", "+7776FU", "T3", "+OK"][..], &["-3334FU", "T7", "#TIME_UP"]]
        {
            for text in texts {
                line.send(&format!("##[MONITOR2][{id}] {text}"));
            }
            may_go_on.recv().unwrap();
        }
    });
    screen.carry_out(Command::WatchOnServer.into());
    screen.click(&["List the games"]);
    screen.wait_for("ann vs bo");
    screen.click(&["ann vs bo", "Watch"]);
    screen.until("the game so far", |screen| screen.main_line() == "7g7f");
    go_on.send(()).unwrap();

    screen.until("the end", |screen| screen.main_line() == "7g7f 3c3d timeout");
    go_on.send(()).unwrap();
    serving.join().unwrap();
}
