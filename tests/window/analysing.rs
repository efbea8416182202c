//! Engines that follow the board.

use egui::{Event, Key};
use komadai::gui::Opening;

use crate::screen::{Screen, home_with, register};

crate::trials![
    a_line_shows_a_preview_and_a_click_plays_it_as_a_variation,
    an_engine_that_crashes_says_why_and_restarts,
    the_console_marks_anomalies_and_saves_typed_options_as_a_profile,
];

fn analysing(quirks: &[&str]) -> Screen {
    let folder = home_with(r#"analysts: [(engine: "Mock", lines: 2)]"#);
    register(&folder, "Mock", quirks);
    let mut screen = Screen::open(folder, Opening::default());
    screen.paste("startpos moves 7g7f 3c3d");
    screen.key(Key::Space);
    screen
}

fn a_line_shows_a_preview_and_a_click_plays_it_as_a_variation() {
    let mut screen = analysing(&[]);
    screen.wait_for("Chances to win");
    screen.key(Key::Space);
    screen.wait_for("Idle");

    let second_move = {
        use egui_kittest::kittest::Queryable;
        let mut moves = screen.harness.query_all_by_role(egui::Role::Link);
        moves.nth(1).unwrap().rect().center()
    };
    screen.send(Event::PointerMoved(second_move));
    assert!(screen.shows("/ppp"), "no preview");
    screen.drag_points(second_move, second_move, egui::PointerButton::Primary);

    assert_eq!(screen.main_line(), "7g7f 3c3d", "the main line stays");
    assert_ne!(screen.app().position(), *screen.app().record().start());
    assert_eq!(screen.app().position().turn(), komadai::shogi::Color::Black);
}

fn an_engine_that_crashes_says_why_and_restarts() {
    let mut screen = analysing(&["crash-at=2"]);
    screen.wait_for("Searching");
    screen.key(Key::End);
    screen.wait_for("assertion failed");

    screen.key(Key::Home);
    screen.click(&["Restart"]);

    screen.wait_for("Searching");
    assert!(!screen.shows("assertion failed"));
}

fn the_console_marks_anomalies_and_saves_typed_options_as_a_profile() {
    let mut screen = analysing(&["double"]);
    screen.wait_for("Searching");
    screen.key(Key::Space);
    screen.wait_for("1 anomaly");

    screen.click(&["⚠ 1 anomaly", "Anomalies only", "Copy"]);
    assert!(
        screen.clipboard.contains("bestmove") && screen.clipboard.lines().count() == 1,
        "{}",
        screen.clipboard
    );

    screen.click(&["Anomalies only", "Type a USI command"]);
    screen.enter("setoption name Style value wild");
    screen.wait_for("info string set name Style value wild");
    screen.click(&["More for this console", "Save the options sent"]);
    screen.enter("typed");

    let saved = std::fs::read_to_string(screen.path("engines.ron")).unwrap();
    assert!(saved.contains(r#"name: "typed""#) && saved.contains(r#""Style": "wild""#), "{saved}");
}
