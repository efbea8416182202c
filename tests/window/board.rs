//! The board: its stands, what it shows a beginner, and its options.

use std::fs;

use egui::{Key, Modifiers, PointerButton};
use komadai::gui::{Opening, Sound};

use crate::screen::{Screen, home_with};

crate::trials![
    a_stand_has_places_only_for_what_is_held_unless_asked,
    any_piece_shows_where_it_can_go_and_only_ones_own_moves,
    pieces_in_danger_are_marked_on_request,
    the_clock_has_a_volume_and_a_pitch_of_its_own,
    the_marks_of_the_sides_keep_their_colours_in_a_dark_theme,
];

fn a_stand_has_places_only_for_what_is_held_unless_asked() {
    let mut screen = Screen::new();
    screen.paste("4k4/9/9/9/9/9/9/9/4K4 b G2P 1");
    assert!(screen.shows("Sente's stand, pawn: 2") && !screen.shows("Sente's stand, rook"));
    let first = screen.point("Sente's stand, gold");

    screen.click(&["Sente's stand, gold", "5e"]);
    assert_eq!(screen.main_line(), "G*5e");
    assert_eq!(screen.point("Sente's stand, pawn"), first);

    screen.press(Modifiers::COMMAND, Key::Comma);
    screen.click(&["Board and clock", "Keep empty places", "Done"]);
    assert!(Screen::open(screen.folder.clone(), Opening::default()).shows("Sente's stand, rook: 0"));
}

fn any_piece_shows_where_it_can_go_and_only_ones_own_moves() {
    let mut screen = Screen::new();

    screen.click(&["3c"]);
    assert!(screen.shows("3c, Gote's pawn. It can go to 3d"), "{:?}", screen.texts());
    screen.click(&["3d"]);
    screen.drag("3c", "3d", PointerButton::Primary);
    screen.click(&["7g", "2b"]);
    assert!(screen.shows("2b, Gote's bishop. It cannot move"));
    assert_eq!(screen.main_line(), "");

    screen.click(&["7g", "7f", "3c", "3d", "8h", "2b", "Promote"]);
    assert_eq!(screen.main_line(), "7g7f 3c3d 8h2b+");
}

fn pieces_in_danger_are_marked_on_request() {
    let mut screen = Screen::new();
    // The silver is attacked by a pawn. The pawn is attacked by the silver, but the gold guards it.
    screen.paste("4k4/9/4g4/4p4/4S4/4G4/9/9/4K4 b - 1");
    assert!(!screen.shows("in danger"));

    screen.click(&["View", "Marks on the board", "Mark pieces in danger"]);

    let mut marked: Vec<_> =
        screen.texts().into_iter().filter(|text| text.ends_with(", in danger")).collect();
    marked.dedup();
    assert_eq!(marked, ["5e, Sente's silver, in danger"]);
}

fn the_clock_has_a_volume_and_a_pitch_of_its_own() {
    let mut screen =
        Screen::open(home_with("sounds: (volume: 50, clock_volume: Some(20))"), Opening::default());

    screen.press(Modifiers::COMMAND, Key::Comma);
    screen.click(&["Board and clock", "Pitch", "Low", "Done", "7g", "7f"]);

    assert_eq!(screen.heard(), [(Sound::LowCount, 0.2), (Sound::Move, 0.5)]);
    assert!(fs::read_to_string(screen.path("window.ron")).unwrap().contains("low_pitch: true"));
}

fn the_marks_of_the_sides_keep_their_colours_in_a_dark_theme() {
    let is_coloured = |screen: &Screen| {
        let font = egui::FontId::proportional(14.0);
        let text =
            screen.harness.ctx.fonts_mut(|fonts| fonts.layout_no_wrap("☗".into(), font, egui::Color32::RED));
        text.rows[0].glyphs[0].is_color
    };
    let mut screen = Screen::open(home_with("appearance: Dark"), Opening::default());
    assert!(is_coloured(&screen));

    screen.press(Modifiers::COMMAND, Key::Comma);
    screen.click(&["Light"]);

    assert!(!is_coloured(&screen));
}
