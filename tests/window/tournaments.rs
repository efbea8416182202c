//! A tournament from its form to its games.

use egui::{Key, Modifiers};
use komadai::gui::{Command, Opening, RatingsAction, TournamentAction};
use komadai::tournament::{Form, Kind, Openings};

use crate::screen::{Screen, home_with, register};

crate::trials![
    the_form_runs_a_tournament_whose_forfeits_show_their_cause,
    a_run_is_paused_stopped_found_again_and_resumed,
    a_changed_player_keeps_its_games_in_sight_and_offers_a_fresh_start,
    the_form_goes_to_yaml_and_back,
    a_finished_run_is_extended_and_then_run_again_with_time_odds,
    the_rating_list_has_an_anchor_and_saves_pgn,
    a_fraction_of_a_second_can_be_typed_key_by_key,
];

/// A form with two engines of these quirks, for `games` short games.
fn with_form(first: &[&str], second: &[&str], games: u32) -> Screen {
    let folder = home_with("");
    register(&folder, "First", first);
    register(&folder, "Second", second);
    let mut form = Form::default();
    form.engines =
        ["First", "Second"].map(|name| name.parse::<komadai::config::EngineChoice>().unwrap().into()).into();
    form.name = "Club cup".into();
    form.games = games;
    form.parallel = 1;
    form.openings = Openings::None;
    form.rules.max_plies = Some(10);
    form.save(&folder.path().join("cup.yaml")).unwrap();
    let mut screen = Screen::open(folder, Opening::default());
    screen.drop_file(screen.path("cup.yaml"));
    screen
}

fn the_form_runs_a_tournament_whose_forfeits_show_their_cause() {
    let mut screen = with_form(&[], &["crash-at=4"], 2);

    screen.click(&["Start"]);
    screen.wait_for("2 of 2 games");
    assert!(screen.shows("First, 2, 2-0-0"), "{:?}", screen.texts());
    screen.wait_for("2 forfeits");
    screen.click(&["Result", "Draw"]);
    assert!(!screen.shows("Game 1:"));
    screen.click(&["Result", "Forfeits and invalid", "Game 1:"]);

    assert!(screen.shows("Second") && screen.shows("assertion failed"), "{:?}", screen.texts());
    assert_eq!(screen.app().record().move_count(), 5);
    screen.click(&["Gote's transcript"]);
    assert!(screen.shows("position startpos moves"), "{:?}", screen.texts());
}

fn a_run_is_paused_stopped_found_again_and_resumed() {
    let mut screen = with_form(&["think=60"], &["think=60"], 6);
    screen.click(&["Start"]);
    screen.wait_for("Game 1:");
    screen.click(&["Pause"]);
    screen.wait_for("Go on");
    screen.press(Modifiers::COMMAND, Key::W);
    assert!(screen.shows("Stop this tournament?"));
    screen.key(Key::Escape);
    screen.click(&["Stop"]);
    screen.wait_for("Resume");
    screen.press(Modifiers::COMMAND, Key::W);

    screen.carry_out(Command::NewTournament.into());
    assert!(screen.shows("Club cup"));
    let mut screen = Screen::open(screen.folder.clone(), Opening::default());
    screen.click(&["Resume “Club cup”…", "Resume"]);

    screen.wait_for("6 of 6 games");
    assert!(screen.shows("First, 3, 0-6-0"));
}

fn a_fraction_of_a_second_can_be_typed_key_by_key() {
    let mut screen = with_form(&[], &[], 2);

    screen.click(&["Byoyomi"]);
    screen.press(Modifiers::COMMAND, Key::A);
    for letter in "0.05".chars() {
        screen.send(egui::Event::Text(letter.into()));
    }
    screen.key(Key::Enter);
    screen.carry_out(TournamentAction::Save(screen.path("saved.yaml")).into());

    let saved = Form::load(&screen.path("saved.yaml")).unwrap();
    assert_eq!(saved.limits.byoyomi, Some(std::time::Duration::from_millis(50)));
}

fn a_changed_player_keeps_its_games_in_sight_and_offers_a_fresh_start() {
    let mut screen = with_form(&["think=60", "double"], &["think=60"], 6);
    screen.click(&["Start"]);
    screen.wait_for("Game 1:");
    screen.click(&["Stop"]);
    screen.wait_for("Resume");
    assert!(screen.shows("First: an answer that no search asked for"), "{:?}", screen.texts());
    let home = komadai::config::Home::at(screen.folder.path());
    let change = |list: &mut komadai::config::EngineList| {
        list.get_mut("Second")?.program.args.push("stale".into());
        Ok(())
    };
    home.update(change).unwrap();

    screen.click(&["Resume"]);

    screen.wait_for("Second: engine_args");
    assert!(screen.shows("Game 1:") && !screen.shows("--no-resume"), "{:?}", screen.texts());
    screen.click(&["Start afresh"]);
    screen.wait_for("6 of 6 games");
    assert!(!screen.shows("95%"), "{:?}", screen.texts());
    assert_eq!(komadai::tournament::past_runs(&home).len(), 2);
}

fn the_form_goes_to_yaml_and_back() {
    let mut screen = with_form(&[], &[], 2);

    screen.click(&["Kind", "Gauntlet", "Add an engine"]);
    screen.carry_out(TournamentAction::Save(screen.path("saved.yaml")).into());

    let saved = Form::load(&screen.path("saved.yaml")).unwrap();
    assert_eq!((saved.kind, saved.engines.len(), saved.name.as_str()), (Kind::Gauntlet, 3, "Club cup"));
}

fn a_finished_run_is_extended_and_then_run_again_with_time_odds() {
    let mut screen = with_form(&[], &[], 2);
    screen.click(&["Start"]);
    screen.wait_for("Extend…");
    assert!(screen.shows("Games for each pairing: 2") && screen.shows("Byoyomi 1 s"), "{:?}", screen.texts());

    screen.click(&["Extend…", "Play on"]);
    screen.wait_for("Finished  ·  4 of 4 games");
    let home = komadai::config::Home::at(screen.folder.path());
    assert_eq!(komadai::tournament::past_runs(&home).len(), 1);

    screen.click(&["Run again with changes"]);
    screen.wait_for("Time odds");
    screen.click(&["Clock", "10 s + 0.1 s", "Time odds", "Clock", "60 s + 0.6 s", "Start"]);
    screen.wait_for("Finished  ·  4 of 4 games");

    let runs = komadai::tournament::past_runs(&home);
    let clocks = |run: usize| {
        let settings = komadai::tournament::open_run(&runs[run].folder).unwrap().settings;
        let mut clocks: Vec<_> =
            settings.engines.iter().map(|engine| komadai::tournament::limits_text(&engine.limits)).collect();
        clocks.sort();
        clocks
    };
    assert_eq!([clocks(0), clocks(1)], [["10 s + 0.1 s", "60 s + 0.6 s"], ["Byoyomi 1 s", "Byoyomi 1 s"]]);
}

fn the_rating_list_has_an_anchor_and_saves_pgn() {
    let mut screen = with_form(&[], &["script=resign,resign"], 2);
    screen.click(&["Start"]);
    screen.wait_for("Extend…");

    screen.carry_out(Command::RatingList.into());
    screen.wait_for("Games: 2 · Runs: 1");
    screen.click(&["Anchor", "Second"]);
    screen.wait_for("Second, 0, anchor, 0-0-2");
    screen.carry_out(TournamentAction::from(RatingsAction::SavePgn(screen.path("all.pgn"))).into());
    screen.wait_for("all.pgn");
    let pgn = std::fs::read_to_string(screen.path("all.pgn")).unwrap();
    assert!(pgn.contains("[White \"First\"]\n[Black \"Second\"]\n[Result \"1-0\"]"), "{pgn}");

    screen.click(&["Runs that count"]);
    screen.wait_for("There are no games to rate");
}
