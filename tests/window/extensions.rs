//! The USI extensions, the doctor and councils.

use egui::{Event, Key};
use egui_kittest::kittest::{NodeT, Queryable};
use komadai::config::{EngineList, Home};
use komadai::gui::{Action, Command, Opening};
use komadai::usi::{Extension, Quirk};

use crate::screen::{Screen, home_with, register};

crate::trials![
    a_candidate_is_left_out_and_another_move_is_studied,
    an_analysis_command_is_asked_again_after_each_move,
    wrong_legal_moves_and_a_malformed_answer_are_reported,
    the_console_completes_the_engines_commands,
    the_doctor_reports_and_its_dialect_is_stored,
    a_council_is_made_and_its_votes_are_shown,
    expected_replies_are_shown_and_can_be_hidden,
];

fn saved(screen: &Screen) -> EngineList {
    Home::at(screen.folder.path()).load().unwrap()
}

fn with_mock(settings: &str, quirks: &[&str]) -> Screen {
    let folder = home_with(settings);
    register(&folder, "Mock", quirks);
    Screen::open(folder, Opening::default())
}

fn analysing(engine: &str, quirks: &[&str]) -> Screen {
    let mut screen =
        with_mock(&format!(r#"notation: Some(Usi), analysts: [(engine: "{engine}", lines: 1)]"#), quirks);
    screen.key(Key::Space);
    screen.wait_for("Chances to win");
    screen
}

/// The moves in the engines' lines.
fn links(screen: &Screen) -> Vec<String> {
    screen
        .harness
        .query_all_by_role(egui::Role::Link)
        .filter_map(|link| link.accesskit_node().label())
        .collect()
}

fn a_candidate_is_left_out_and_another_move_is_studied() {
    let mut screen = analysing("Mock", &[]);
    let best = links(&screen).remove(0);

    screen.right_click(&best);
    screen.click(&["Leave out"]);
    screen.until("another line", |screen| links(screen).first().is_some_and(|mv| *mv != best));
    assert!(screen.shows("Without"));

    screen.click(&["What about", "9i", "9h"]);
    screen
        .until("the move asked about", |screen| links(screen).first().is_some_and(|mv| mv.contains("9i9h")));
    assert_eq!(screen.main_line(), "");

    screen.click(&["All moves"]);
    screen.until("the best line", |screen| links(screen).first() == Some(&best));
}

fn choose_command(screen: &mut Screen, label: &str) {
    screen.wait_for("Analysis command");
    screen.click(&["Analysis command", label]);
    assert!(screen.control("Analysis command").value().is_some_and(|chosen| chosen.starts_with(label)));
}

fn an_analysis_command_is_asked_again_after_each_move() {
    let mut screen = analysing("builtin:1", &[]);
    screen.click(&["Engine's view"]);
    choose_command(&mut screen, "Pieces that bear on a square");

    screen.click(&["6f"]);
    screen.wait_for("Sente: 1. Gote: 0.");
    screen.click(&["7g", "7f"]);
    screen.wait_for("Sente: 2. Gote: 0.");

    screen.click(&["Each move", "3c", "3d"]);
    assert!(!screen.shows("Sente: 2."));
    screen.click(&["Ask again"]);
    screen.wait_for("Sente: 2. Gote: 1.");
}

fn wrong_legal_moves_and_a_malformed_answer_are_reported() {
    let mut screen = analysing("Mock", &["extensions=legalmoves,gogui-analyze_commands"]);
    screen.click(&["Engine's view"]);

    choose_command(&mut screen, "Short board");
    screen.wait_for("a board has 9");

    choose_command(&mut screen, "Legal moves");
    screen.wait_for("Illegal: 5e5d");
    assert!(screen.shows("Missing:"));
}

fn the_console_completes_the_engines_commands() {
    let mut screen = analysing("builtin:1", &[]);
    screen.carry_out(Action::from(Command::Console));
    screen.click(&["Type a USI command"]);

    screen.send(Event::Text("leg".into()));
    screen.key(Key::Tab);
    screen.send(Event::Text("id=900".into()));

    assert!(screen.shows("legalmoves id=900"), "{:#?}", screen.texts());
}

fn the_doctor_reports_and_its_dialect_is_stored() {
    let mut screen = with_mock("", &["aborts-on=binc"]);
    screen.carry_out(Action::from(Command::Engines));

    screen.click(&["Check Mock"]);
    screen.wait_for("Store the dialect");
    screen.settle();
    screen.click(&["Copy the report", "Store the dialect", "Close", "Dialect", "freeponder", "Off"]);

    assert!(
        screen.clipboard.contains("[fail] Increment")
            && screen.clipboard.contains("unknown option in go binc")
    );
    assert!(screen.shows("An increment is sent as byoyomi."));
    let dialect = saved(&screen).engines.remove(0).dialect;
    assert_eq!(
        (dialect.quirks, dialect.switches),
        ([Quirk::NoIncrement].into(), [(Extension::FreePonder, false)].into())
    );
}

fn a_council_is_made_and_its_votes_are_shown() {
    let mut screen = with_mock("show_thinking: true", &[]);
    screen.carry_out(Action::from(Command::Engines));
    screen.click(&["New council", "Weight of Member 1"]);
    screen.enter("3");
    screen.click(&["Remove Member 2", "Done"]);
    assert_eq!(
        saved(&screen).councils[0].members.iter().map(|member| member.weight).collect::<Vec<_>>(),
        [3, 1]
    );

    screen.carry_out(Action::from(Command::NewGame));
    screen.click(&["Gote's player", "Council 1", "Start", "7g", "7f"]);

    screen.wait_for("carried");
    assert!(screen.shows("Mock ×3"));
    screen.until("the council's move", |screen| screen.main_line().split(' ').count() == 2);
}

fn expected_replies_are_shown_and_can_be_hidden() {
    let game = r#"(players: (black: Engine("builtin:4"), white: Human), ponder: true)"#;
    let mut screen = with_mock(&format!("show_thinking: true, notation: Some(Usi), game: {game}"), &[]);
    screen.carry_out(Action::from(Command::NewGame));
    screen.click(&["Start"]);
    let starts_with_a_reply =
        |screen: &Screen| links(screen).first().is_some_and(|mv| mv.contains(['a', 'b', 'c']));
    screen.until("the expected replies", starts_with_a_reply);

    screen.click(&["Game", "Show the replies"]);

    assert!(!starts_with_a_reply(&screen) && !links(&screen).is_empty());
}
