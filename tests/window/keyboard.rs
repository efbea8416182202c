//! The window with no pointer: the board by keys, the command palette, and names for a screen reader.

use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::{By, NodeT, Queryable};
use komadai::gui::{Command, Opening};
use komadai::record::{Mark, NodeId};

use crate::screen::{Screen, home_with, register};

crate::trials![
    arrows_and_enter_move_promote_and_drop,
    shift_and_enter_draw_on_the_board,
    a_position_is_set_up_by_keys,
    a_screen_reader_can_move_a_piece,
    the_palette_finds_every_command_and_what_is_deep_in_a_menu,
    the_palette_answers_to_english_in_japanese,
    an_engines_line_is_played_from_the_palette,
    tab_and_page_down_scroll_through_a_long_list,
    a_list_opens_at_its_value_and_gives_the_keyboard_back,
    f10_reaches_the_menus_which_close_when_they_are_used,
    c_starts_a_comment,
    a_letter_typed_as_the_prompt_opens_is_kept,
    a_typed_move_keeps_its_letters_before_the_desktop_gives_the_window_focus,
    no_engine_is_offered_for_analysis_while_a_position_is_set_up,
    the_palette_never_plays_a_line_of_an_earlier_position,
    every_control_of_every_dialog_has_a_name,
];

/// `U`, `D`, `L` and `R` are the arrows, `.` is Enter, and `!` is Shift+Enter.
fn keys(screen: &mut Screen, script: &str) {
    for letter in script.chars().filter(|letter| *letter != ' ') {
        let arrows = [Key::ArrowUp, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight];
        let key = "UDLR".find(letter).map_or(Key::Enter, |index| arrows[index]);
        screen.press(if letter == '!' { Modifiers::SHIFT } else { Modifiers::NONE }, key);
    }
}

fn focused(screen: &Screen) -> String {
    let node = screen.harness.get(By::new().predicate(|node| node.is_focused()));
    node.accesskit_node().label().unwrap_or_default()
}

pub fn ask(screen: &mut Screen, words: &str) {
    screen.press(Modifiers::COMMAND, Key::K);
    screen.send(Event::Text(words.to_owned()));
    screen.key(Key::Enter);
}

fn arrows_and_enter_move_promote_and_drop() {
    let mut screen = Screen::new();

    keys(&mut screen, ". UULL");
    assert_eq!(focused(&screen), "7g, Sente's pawn");
    keys(&mut screen, ".U. RRRRUUU .D. LLLLLDDDD . UUUUUURRRRRR .");
    assert_eq!(focused(&screen), "Promote");
    keys(&mut screen, ". UL .RD. DRR");
    assert_eq!(focused(&screen), "Sente's stand, bishop: 1");
    keys(&mut screen, ". LL U .");

    assert_eq!(screen.main_line(), "7g7f 3c3d 8h2b+ 3a2b B*2d");
    screen.key(Key::Escape);
    screen.key(Key::ArrowLeft);
    assert_eq!(screen.app().position().turn(), komadai::shogi::Color::Black, "the arrows step again");
}

fn shift_and_enter_draw_on_the_board() {
    let mut screen = Screen::new();

    keys(&mut screen, ". !! !UU!");

    let [from, to] = [9, 7].map(|rank| komadai::shogi::Square::new(5, rank).unwrap());
    assert_eq!(
        screen.app().record()[NodeId::ROOT].notes().marks,
        [Mark::Circle(from), Mark::Arrow { from, to }]
    );
}

fn a_position_is_set_up_by_keys() {
    let mut screen = Screen::new();
    screen.press(Modifiers::COMMAND, Key::E);

    keys(&mut screen, ". UU .UU. ..");

    assert!(screen.app().position().sfen().contains("/4+P4/9/PPPP1PPPP/"));
    keys(&mut screen, ".");
    screen.key(Key::Escape);
    keys(&mut screen, "U.");
    assert!(screen.app().position().sfen().contains("/4+P4/9/PPPP1PPPP/"), "Esc puts the piece back");
}

fn a_screen_reader_can_move_a_piece() {
    let mut screen = Screen::new();

    for square in ["2g", "2f"] {
        screen.control(square).click_accesskit();
        screen.settle();
    }

    assert_eq!(screen.main_line(), "2g2f");
}

fn the_palette_finds_every_command_and_what_is_deep_in_a_menu() {
    let mut screen = Screen::new();
    for command in Command::ALL.iter().filter(|&&command| command != Command::Palette) {
        screen.press(Modifiers::COMMAND, Key::K);
        screen.send(Event::Text(command.label().to_uppercase()));
        let name = command.label();
        let is_its_row = |node: &egui_kittest::kittest::AccessKitNode| {
            node.role() == egui::Role::ListItem && node.label().is_some_and(|label| label.ends_with(&name))
        };
        assert!(screen.harness.query_all(By::new().predicate(is_its_row)).count() > 0, "{command:?}");
        screen.key(Key::Escape);
    }

    screen.click(&["7g", "7f"]);
    ask(&mut screen, "usi copy");
    assert_eq!(screen.clipboard, "position startpos moves 7g7f");

    ask(&mut screen, "no such thing");
    assert!(screen.shows("Nothing has that name."));
}

fn the_palette_answers_to_english_in_japanese() {
    let mut screen = Screen::open(home_with("language: Some(Japanese)"), Opening::default());

    ask(&mut screen, "settings");

    assert!(screen.shows("二字駒") && screen.shows("音量"));
    screen.key(Key::Escape);
    ask(&mut screen, "theme dark");
    assert!(screen.harness.ctx.global_style().visuals.dark_mode);
}

fn an_engines_line_is_played_from_the_palette() {
    let folder = home_with(r#"analysts: [(engine: "Mock", lines: 1)]"#);
    register(&folder, "Mock", &[]);
    let mut screen = Screen::open(folder, Opening::default());
    screen.key(Key::Space);
    screen.wait_for("Chances to win");

    ask(&mut screen, "play its line");

    assert!(screen.app().record().move_count() > 1);
}

fn tab_and_page_down_scroll_through_a_long_list() {
    let mut screen = Screen::new();
    screen.paste(&"position startpos moves 7g7f\n".repeat(90));

    let mut seen = std::collections::BTreeSet::new();
    for _ in 0..50 {
        screen.key(Key::Tab);
        assert!(
            screen.harness.get(By::new().predicate(|node| node.is_focused())).rect().bottom()
                < crate::screen::SIZE[1]
        );
        seen.insert(focused(&screen));
    }

    assert_eq!(seen.len(), 50, "{seen:?}");
    assert!(!screen.shows("90  Sente"));
    for _ in 0..4 {
        screen.key(Key::PageDown);
    }
    screen.wait_for("90  Sente");
}

fn a_list_opens_at_its_value_and_gives_the_keyboard_back() {
    let mut screen = Screen::new();
    screen.control("Opponent").focus();
    screen.settle();

    keys(&mut screen, ".D.");

    assert_eq!(focused(&screen), "Opponent");
    assert!(screen.control("Opponent").value().unwrap().starts_with("Level 3 · ~"));
    assert!(!screen.shows("Level 4"));
    keys(&mut screen, ".D");
    screen.key(Key::Escape);
    assert_eq!(focused(&screen), "Opponent");
}

fn f10_reaches_the_menus_which_close_when_they_are_used() {
    let mut screen = Screen::new();

    screen.key(Key::F10);
    keys(&mut screen, "RR.");
    assert!(focused(&screen).starts_with("New game…"));
    keys(&mut screen, "D.");

    screen.wait_for("Your move");
    assert!(!screen.shows("Play from here"));

    screen.key(Key::F10);
    keys(&mut screen, "RRRRRRR. DDDDDDDDDDD R DD .");
    assert!(screen.harness.ctx.global_style().visuals.dark_mode, "{}", focused(&screen));
}

fn c_starts_a_comment() {
    let mut screen = Screen::new();
    let c = Event::Key {
        key: Key::C,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    screen.harness.input_mut().events.extend([c, Event::Text("c".into())]);
    screen.settle();

    screen.send(Event::Text("Good".into()));

    assert_eq!(screen.app().record()[NodeId::ROOT].notes().comment, "Good");
    screen.key(Key::Home);
    screen.press(Modifiers::COMMAND | Modifiers::CTRL, Key::K);
    assert_eq!(screen.app().record()[NodeId::ROOT].notes().comment, "Good", "Ctrl+K is no order to delete");
}

fn a_typed_move_keeps_its_letters_before_the_desktop_gives_the_window_focus() {
    let mut screen = Screen::new();
    screen.harness.input_mut().focused = false;

    for letter in ["7", "g", "7", "f"] {
        screen.send(Event::Text(letter.into()));
    }
    screen.key(Key::Enter);

    assert_eq!(screen.main_line(), "7g7f");
}

fn a_letter_typed_as_the_prompt_opens_is_kept() {
    let mut screen = Screen::new();
    screen.harness.input_mut().events.extend(["7", "g"].map(|letter| Event::Text(letter.into())));
    screen.settle();

    screen.send(Event::Text("7f".into()));
    screen.key(Key::Enter);

    assert_eq!(screen.main_line(), "7g7f");
}

fn no_engine_is_offered_for_analysis_while_a_position_is_set_up() {
    let folder = home_with("");
    register(&folder, "Mock", &[]);
    let mut screen = Screen::open(folder, Opening::default());
    screen.press(Modifiers::COMMAND, Key::E);

    screen.click(&["Analysis", "Analyse with another engine"]);

    assert!(screen.control("Mock").accesskit_node().is_disabled());
}

fn the_palette_never_plays_a_line_of_an_earlier_position() {
    let folder = home_with(r#"analysts: [(engine: "Mock", lines: 1)]"#);
    register(&folder, "Mock", &[]);
    let mut screen = Screen::open(folder, Opening::default());
    screen.paste("startpos moves 7g7f");
    screen.key(Key::Space);
    screen.wait_for("Chances to win");
    screen.press(Modifiers::COMMAND, Key::K);
    screen.send(Event::Text("play its line".into()));

    screen.carry_out(Command::Forward.into());
    screen.key(Key::Enter);

    let record = screen.app().record();
    assert!(record.history_at(record.end_of_main_line()).is_ok(), "{}", screen.main_line());
}

fn every_control_of_every_dialog_has_a_name() {
    use Command::*;
    let folder = home_with("");
    register(&folder, "Mock", &[]);
    let mut screen = Screen::open(folder, Opening::default());
    screen.paste("startpos moves 7g7f 3c3d");
    for command in [
        Analyse,
        Console,
        ShowTree,
        NewGame,
        Engines,
        ReviewOptions,
        Preferences,
        ShareDiagram,
        ShareAnimation,
        ShareSheet,
        Palette,
        EditPosition,
        NewTournament,
    ] {
        screen.carry_out(command.into());

        let takes_keys =
            By::new().predicate(|node| node.data().supports_action(egui::accesskit::Action::Focus));
        let nameless =
            screen.harness.query_all(takes_keys).map(|node| node.accesskit_node()).filter(|node| {
                node.role() != egui::Role::Label && node.label().is_none_or(|label| label.trim().is_empty())
            });
        let nameless: Vec<_> = nameless.map(|node| (node.role(), node.value(), node.raw_bounds())).collect();
        assert_eq!(nameless, [], "after {command:?}");
        screen.key(Key::Escape);
    }
}
