//! Adding engines, and their profiles.

use egui::Key;
use komadai::config::{EngineList, Home};
use komadai::gui::{Action, Command, EngineAction, NewGameAction, Opening};
use komadai::usi::Quirk;

use crate::mock;
use crate::screen::{Screen, home_with, register};

crate::trials![
    the_first_engine_that_is_added_analyses,
    a_dropped_program_is_added_and_its_profiles_are_edited,
    a_program_that_fails_to_start_is_explained_and_not_added,
    what_is_known_of_an_engine_is_shown_and_can_be_overridden,
    the_engine_that_reviews_is_followed_when_it_is_renamed,
    a_game_waits_for_its_book_to_open,
    two_windows_keep_each_others_changes,
    a_settings_file_that_cannot_be_read_is_reported_and_kept,
];

fn saved(screen: &Screen) -> EngineList {
    Home::at(screen.folder.path()).load().unwrap()
}

fn add(screen: &mut Screen, quirks: &[&str]) {
    screen.carry_out(EngineAction::Probe(mock::program(quirks), None).into());
}

fn a_dropped_program_is_added_and_its_profiles_are_edited() {
    let mut screen = Screen::new();
    screen.drop_file(env!("CARGO_BIN_EXE_komadai-engine").into());
    screen.wait_for("USI_Hash");

    screen.click(&["New profile"]);
    screen.enter("研究用");
    screen.click(&["USI_Hash"]);
    screen.enter("64");
    screen.click(&["USI_Ponder", "MultiPV"]);
    screen.enter("-3");
    let values = |screen: &Screen| saved(screen).engines[0].profiles.last().unwrap().values.clone();
    assert_eq!(
        values(&screen),
        [("USI_Hash".into(), "64".into()), ("USI_Ponder".into(), "true".into())].into()
    );

    screen.click(&[
        "Reset USI_Ponder",
        "More for this profile",
        "Duplicate",
        "More for this profile",
        "Rename…",
    ]);
    screen.enter("研究用");
    screen.enter("copy");
    screen.click(&["Search options"]);
    screen.enter("hash");

    assert!(screen.shows("USI_Hash") && !screen.shows("USI_Ponder"));
    assert_eq!(values(&screen), [("USI_Hash".into(), "64".into())].into());
    let names: Vec<_> =
        saved(&screen).engines[0].profiles.iter().map(|profile| profile.name.clone()).collect();
    assert_eq!(names, ["default", "研究用", "copy"]);
}

fn a_program_that_fails_to_start_is_explained_and_not_added() {
    let mut screen = Screen::new();
    screen.carry_out(
        EngineAction::Probe(komadai::config::Program::new(screen.path("missing.exe")), None).into(),
    );

    screen.wait_for("Try again");

    assert!(screen.shows("missing.exe"));
    assert_eq!(saved(&screen).engines, []);
}

fn what_is_known_of_an_engine_is_shown_and_can_be_overridden() {
    let mut screen = Screen::new();
    add(&mut screen, &["name=gpsshogi", "option=NetworkDelay2"]);
    screen.wait_for("NetworkDelay2");

    // This is the engine's own default, and has to be stored all the same.
    screen.click(&["NetworkDelay2 +1", "Dialect", "It is not asked to ponder."]);

    assert!(screen.shows("Unless you set them: NetworkDelay2=0"));
    let entry = saved(&screen).engines.remove(0);
    assert_eq!(entry.profiles[0].values["NetworkDelay2"], "1");
    assert_eq!(entry.dialect.denied, [Quirk::NoPonder].into());
}

fn the_engine_that_reviews_is_followed_when_it_is_renamed() {
    let home = home_with(r#"review: (engine: "Old")"#);
    register(&home, "Old", &[]);
    let mut screen = Screen::open(home, Opening::default());
    screen.carry_out(Action::from(Command::Engines));

    screen.carry_out(EngineAction::Rename("Old".into(), None).into());
    screen.enter("New");
    screen.settle();

    let settings = std::fs::read_to_string(screen.path("window.ron")).unwrap();
    assert!(settings.contains(r#"engine: "New""#) && !settings.contains("Old"), "{settings}");
}

fn a_game_waits_for_its_book_to_open() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("edge.db");
    let start = komadai::shogi::Position::start().sfen();
    std::fs::write(&book, format!("#YANEURAOU-DB2016 1.00\nsfen {start}\n1g1f none 12 20 5\n")).unwrap();
    let mut screen = Screen::open(home_with(&format!("book: Some({book:?})")), Opening::default());
    let form =
        r#"(players: (black: Engine("builtin:random"), white: Human), books: (black: true, white: false))"#;

    screen.carry_out(NewGameAction::Start(ron::from_str(form).unwrap(), None).into());

    screen.wait_for("Your move");
    assert_eq!(screen.main_line(), "1g1f");
}

fn two_windows_keep_each_others_changes() {
    let mut first = Screen::new();
    let mut second = Screen::open(first.folder.clone(), Opening::default());

    add(&mut first, &[]);
    first.wait_for("Clear Hash");
    add(&mut second, &["old-windows"]);
    second.wait_for("定跡ファイル");
    first.key(Key::Escape);
    first.click(&["View", "Theme", "Dark"]);
    second.key(Key::Escape);
    second.click(&["View", "Notation", "USI"]);

    assert_eq!(saved(&first).engines.len(), 2);
    let settings = std::fs::read_to_string(first.path("window.ron")).unwrap();
    assert!(settings.contains("Dark") && settings.contains("Usi"), "{settings}");
}

fn a_settings_file_that_cannot_be_read_is_reported_and_kept() {
    let folder = home_with("");
    std::fs::write(folder.path().join("engines.ron"), "(version: 1, data: (engines: [oops").unwrap();
    let mut screen = Screen::open(folder, Opening::default());
    assert!(screen.shows("engines.ron"));

    add(&mut screen, &[]);
    screen.wait_for("Clear Hash");
    screen.settle();

    assert!(std::fs::read_to_string(screen.path("engines.ron")).unwrap().ends_with("oops"));
}

fn the_first_engine_that_is_added_analyses() {
    let mut screen = Screen::new();
    screen.carry_out(EngineAction::Probe(mock::program(&[]), None).into());
    screen.wait_for("Search options");

    screen.key(Key::Escape);
    screen.key(Key::Space);

    assert_eq!(screen.control("Engine").value().as_deref(), Some("Mock"));
}
