//! A test suite from its files to a position's own tab.

use std::fs;

use egui::{Key, Modifiers};
use komadai::gui::{Command, Opening, SuiteAction};

use crate::screen::{Screen, home_with, register};

crate::trials![
    two_engines_are_compared_and_a_disagreement_opens,
    a_bad_file_is_named_and_a_run_can_be_stopped
];

/// The built-in engine, and then a mock with these `quirks`.
fn with_suite(text: &str, quirks: &[&str]) -> Screen {
    let folder = home_with("");
    register(&folder, "Mock", quirks);
    fs::write(folder.path().join("suite.tsv"), text).unwrap();
    let mut screen = Screen::open(folder, Opening::default());
    screen.carry_out(Command::NewSuite.into());
    screen.drop_file(screen.path("suite.tsv"));
    screen.click(&["Add an engine"]);
    screen
}

fn two_engines_are_compared_and_a_disagreement_opens() {
    let text = "startpos\t1g1f 9g9f\tEven\nstartpos moves 7g7f 3c3d 8h2b+ 1c1d\t\tBishop up\n";
    let mut screen = with_suite(text, &[]);
    screen.wait_for("2 positions");

    screen.click(&["Start"]);
    screen.wait_for("For the next run");

    assert!(screen.shows("0 of 1 solved"), "{:?}", screen.texts());
    screen.carry_out(SuiteAction::Save(screen.path("results.json")).into());
    screen.wait_for("results.json");
    let saved: serde_json::Value =
        serde_json::from_slice(&fs::read(screen.path("results.json")).unwrap()).unwrap();
    assert_eq!(saved["disagreements"][0]["index"], 1);
    screen.click(&["Largest disagreements"]);
    let mut rows = screen.texts();
    rows.retain(|text| text.contains(", Mock "));
    assert!(rows[0].starts_with("Bishop up"), "{rows:?}");
    screen.click(&["Bishop up"]);
    assert!(screen.main_line().starts_with("7g7f 3c3d 8h2b+ 1c1d "), "{}", screen.main_line());
}

fn a_bad_file_is_named_and_a_run_can_be_stopped() {
    let mut screen = with_suite("startpos\t5e5d\n", &[]);
    screen.wait_for("line 1: 5e5d cannot be a right move");
    fs::write(screen.path("suite.tsv"), "startpos\n".repeat(500)).unwrap();
    screen.drop_file(screen.path("suite.tsv"));
    screen.wait_for("500 positions");

    screen.click(&["Start"]);
    screen.wait_for("1 searched");
    screen.click(&["Stop"]);

    screen.wait_for("For the next run");
    assert!(screen.shows("Stopped before the end."));
    screen.click(&["Run again"]);
    assert!(screen.shows("Its results have not been saved."));
    screen.key(Key::Escape);
    screen.press(Modifiers::COMMAND, Key::W);
    assert!(screen.shows("Close this suite?"));
}
