//! A tournament from its form to its games.

use egui::{Key, Modifiers};
use komadai::gui::{Command, Opening, TournamentAction};
use komadai::tournament::{Form, Kind, Openings};

use crate::screen::{Screen, home_with, register};

crate::trials![
    the_form_runs_a_tournament_whose_forfeits_show_their_cause,
    a_run_is_paused_stopped_found_again_and_resumed,
    a_changed_player_keeps_its_games_in_sight_and_offers_a_fresh_start,
    the_form_goes_to_yaml_and_back,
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
