//! Moving pieces, and games against people and engines.

use egui::{Event, Key, Modifiers, PointerButton};
use komadai::gui::Opening;

use crate::screen::{Screen, home_with, register};

crate::trials![
    a_list_that_is_tapped_open_again_lies_over_its_dialog,
    one_click_starts_a_game_and_the_engine_answers,
    pieces_move_by_click_and_drag_with_promotion_and_drops,
    forced_promotion_asks_nothing_and_two_pawns_is_explained,
    a_move_can_be_typed_in_any_notation,
    take_back_hint_pause_resign_and_rematch,
    the_engines_scores_are_hidden_from_its_opponent_until_asked_for,
    the_dialog_starts_a_handicap_game_and_remembers_it,
    a_watcher_steps_back_while_the_game_goes_on,
    a_game_from_a_diagram_goes_on_counting_its_moves,
    the_reply_waits_until_the_humans_move_has_been_seen,
    a_crash_is_explained_and_the_moves_stay,
    a_clock_names_its_kind_and_goes_back_with_the_moves,
];

/// A window whose New game dialog has these players ready, with no clock.
fn with_players(black: &str, white: &str, quirks: &[&str]) -> Screen {
    let player = |name| match name {
        "Human" => "Human".to_owned(),
        name => format!("Engine({name:?})"),
    };
    let players = format!("players: (black: {}, white: {})", player(black), player(white));
    let folder = home_with(&format!("game: ({players}, limits: (black: (), white: ()))"));
    register(&folder, "Mock", quirks);
    let mut screen = Screen::open(folder, Opening::default());
    screen.click(&["New game…", "Start"]);
    screen
}

fn plies(screen: &Screen) -> usize {
    screen.main_line().split_whitespace().count()
}

fn one_click_starts_a_game_and_the_engine_answers() {
    let mut screen = Screen::new();

    screen.click(&["Play the computer"]);
    screen.wait_for("Your move");
    screen.click(&["7g", "7f"]);

    screen.until("the reply", |screen| plies(screen) == 2);
    assert!(screen.main_line().starts_with("7g7f "));
}

fn pieces_move_by_click_and_drag_with_promotion_and_drops() {
    let mut screen = Screen::new();

    screen.click(&["7g", "7f"]);
    screen.drag("3c", "3d", PointerButton::Primary);
    screen.click(&["8h", "2b", "Do not promote", "3a", "2b"]);
    screen.drag("Sente's stand, bishop", "4e", PointerButton::Primary);
    screen.click(&["Gote's stand, bishop", "6e", "4e", "6c", "Promote"]);

    assert_eq!(screen.main_line(), "7g7f 3c3d 8h2b 3a2b B*4e B*6e 4e6c+");
}

fn forced_promotion_asks_nothing_and_two_pawns_is_explained() {
    let mut screen = Screen::new();
    screen.paste("4k4/P8/9/9/9/9/1P7/9/4K4 b P 1");

    screen.click(&["Sente's stand, pawn", "8e"]);
    assert!(screen.shows("already a pawn on file 8"));
    screen.click(&["9b", "9a"]);

    assert_eq!(screen.main_line(), "9b9a+");
}

fn a_move_can_be_typed_in_any_notation() {
    let mut screen = Screen::new();
    for text in ["7g7f", "34歩", "P-2f", "55角成"] {
        screen.send(Event::Text(text.into()));
        screen.key(Key::Enter);
    }

    assert_eq!(screen.main_line(), "7g7f 3c3d 2g2f");
    assert!(screen.shows("cannot promote"));
}

fn take_back_hint_pause_resign_and_rematch() {
    let mut screen = with_players("Human", "Mock", &[]);
    screen.wait_for("Your move");
    screen.click(&["7g", "7f"]);
    screen.until("the reply", |screen| plies(screen) == 2);

    screen.click(&["Take back"]);
    screen.wait_for("7g, Sente's pawn");
    screen.click(&["Hint"]);
    screen.wait_for("Hint: ☗");
    screen.click(&["Pause"]);
    screen.wait_for("Paused");
    screen.click(&["2g", "2f", "Go on"]);
    screen.wait_for("Your move");
    screen.click(&["Resign"]);
    screen.key(Key::Enter);
    screen.wait_for("You lost");
    assert_eq!(screen.main_line(), "resign");

    screen.click(&["Rematch"]);
    screen.wait_for("Your move");
    assert!(screen.shows("☖ You") && plies(&screen) == 1, "the players change sides");
}

fn the_engines_scores_are_hidden_from_its_opponent_until_asked_for() {
    let mut screen = with_players("Mock", "Human", &[]);
    screen.wait_for("Your move");
    assert!(!screen.shows("Chances to win"));

    screen.click(&["Game", "Show the engine's thinking"]);

    assert!(screen.shows("Chances to win"));
}

fn the_dialog_starts_a_handicap_game_and_remembers_it() {
    let mut screen = Screen::new();
    screen.click(&["New game…", "Starting position", "Bishop", "Start"]);
    screen.wait_for("Your move");
    assert!(screen.app().record().start().sfen().starts_with("lnsgkgsnl/1r7/"));

    let mut again = Screen::open(screen.folder.clone(), Opening::default());
    again.press(Modifiers::COMMAND, Key::G);

    assert_eq!(again.control("Starting position").value().as_deref(), Some("Bishop"));
}

fn a_watcher_steps_back_while_the_game_goes_on() {
    let mut screen = with_players("Mock", "Mock", &["think=30"]);
    screen.until("two moves", |screen| plies(screen) >= 2);

    screen.key(Key::Home);
    let seen = plies(&screen);
    screen.until("more moves", |screen| plies(screen) > seen + 3);

    assert_eq!(screen.app().position(), *screen.app().record().start());
    screen.click(&["Back to the game"]);
    assert_ne!(screen.app().position(), *screen.app().record().start());
}

fn a_game_from_a_diagram_goes_on_counting_its_moves() {
    let mut screen = Screen::new();
    screen.paste("4k4/9/9/9/9/9/4P4/9/4K4 b - 61");

    screen.carry_out(komadai::gui::Command::PlayFromHere.into());
    screen.click(&["Start"]);
    screen.wait_for("Your move");
    screen.click(&["5g", "5f"]);

    screen.wait_for("61 ☗P-5f");
}

fn the_reply_waits_until_the_humans_move_has_been_seen() {
    let mut screen = with_players("Human", "Mock", &[]);
    screen.wait_for("Your move");
    screen.click(&["7g"]);
    let moved = std::time::Instant::now();

    screen.click(&["7f"]);

    screen.until("the reply", |screen| plies(screen) == 2);
    assert!(moved.elapsed().as_millis() >= 450);
}

fn a_crash_is_explained_and_the_moves_stay() {
    let mut screen = with_players("Mock", "Mock", &["crash-at=5"]);

    screen.wait_for("Sente wins");
    screen.wait_for("assertion failed");

    assert_eq!(screen.app().record().move_count(), 5);
}

fn a_clock_names_its_kind_and_goes_back_with_the_moves() {
    let clock =
        |extra: &str| format!("(time: Some((secs: 600, nanos: 0)), {extra}: Some((secs: 30, nanos: 0)))");
    let limits = format!("limits: (black: {}, white: {})", clock("increment"), clock("byoyomi"));
    let settings =
        format!("language: Some(Japanese), game: (players: (black: Human, white: Human), {limits})");
    let mut screen = Screen::open(home_with(&settings), Opening::default());
    screen.press(Modifiers::COMMAND, Key::G);
    screen.key(Key::Enter);
    screen.wait_for("☖ 10:00 秒読み30秒");
    screen.click(&["７七", "７六", "３三", "３四", "２七", "２六"]);
    screen.until("three moves", |screen| plies(screen) == 3);
    assert!(screen.shows("+30秒") && !screen.shows("☗ 10:00"));

    screen.key(Key::Home);

    assert!(screen.shows("☗ 10:00 +30秒"), "{:?}", screen.texts());
}

fn a_list_that_is_tapped_open_again_lies_over_its_dialog() {
    let mut screen = Screen::new();
    screen.click(&["New game…", "Starting position"]);
    screen.key(egui::Key::Escape);
    let beside = screen.point("Start") - egui::vec2(300.0, 0.0);
    screen.drag_points(beside, beside, egui::PointerButton::Primary);

    screen.click(&["Starting position", "Bishop", "Start"]);

    screen.until("the handicap is given", |screen| {
        screen.app().record().start().turn() == komadai::shogi::Color::White
    });
}
