//! The settings page: themes, pieces and sounds, the user's own among them.

use std::fs;

use egui::{Color32, Event, Key, Modifiers};
use komadai::gui::{Opening, Sound};

use crate::screen::{Screen, home_with};

crate::trials![
    every_stored_number_is_held_to_its_range,
    a_theme_and_pieces_are_chosen_on_the_settings_page_and_remembered,
    a_theme_of_ones_own_is_copied_edited_and_read_again_on_coming_back,
    a_wrong_theme_names_its_field_and_the_window_still_opens,
    own_piece_images_are_drawn_and_a_missing_or_broken_one_is_named,
    the_first_versions_settings_open_whole,
    the_scale_is_no_larger_than_the_window_can_hold,
    moves_are_heard_at_the_volume_and_can_be_silenced,
    byoyomi_is_counted_down_for_a_human,
    the_guide_tells_how_each_piece_moves,
];

const CODES: [&str; 14] =
    ["FU", "KY", "KE", "GI", "KI", "KA", "HI", "OU", "TO", "NY", "NK", "NG", "UM", "RY"];

fn panel_color(screen: &Screen) -> Color32 {
    screen.harness.ctx.global_style().visuals.panel_fill
}

fn stored(screen: &Screen) -> String {
    fs::read_to_string(screen.path("window.ron")).unwrap()
}

fn a_theme_and_pieces_are_chosen_on_the_settings_page_and_remembered() {
    let mut screen = Screen::new();

    screen.press(Modifiers::COMMAND, Key::Comma);
    screen.click(&["High contrast", "Two kanji", "Done"]);

    assert_eq!(panel_color(&screen), Color32::BLACK);
    assert!(stored(&screen).contains("Drawn(TwoKanji)"));
    assert_eq!(panel_color(&Screen::open(screen.folder.clone(), Opening::default())), Color32::BLACK);
}

fn a_theme_of_ones_own_is_copied_edited_and_read_again_on_coming_back() {
    let mut screen = Screen::open(home_with("appearance: HighContrast"), Opening::default());
    screen.press(Modifiers::COMMAND, Key::Comma);
    screen.click(&["Make my own", "Done"]);
    let path = screen.path("themes/my-theme-1.ron");
    let edited = fs::read_to_string(&path).unwrap().replace(r##"panel: "#000000""##, r##"panel: "#102030""##);

    // As Notepad saves it.
    fs::write(&path, format!("\u{feff}{}", edited.replace('\n', "\r\n"))).unwrap();
    screen.send(Event::WindowFocused(true));

    assert_eq!(panel_color(&screen), Color32::from_rgb(0x10, 0x20, 0x30));
}

fn a_wrong_theme_names_its_field_and_the_window_still_opens() {
    let folder = home_with(r#"appearance: Own("tea")"#);
    fs::create_dir(folder.path().join("themes")).unwrap();
    fs::write(folder.path().join("themes/tea.ron"), "(\n  board: (wood: \"green\"),\n)").unwrap();

    let screen = Screen::open(folder, Opening::default());

    assert!(screen.shows("tea.ron: board.wood, line 2: “green” is not a colour"), "{:?}", screen.texts());
    assert!(screen.shows("7g, Sente's pawn"));
}

fn own_piece_images_are_drawn_and_a_missing_or_broken_one_is_named() {
    let mut screen = Screen::new();
    let set = screen.path("pieces/round");
    fs::create_dir_all(&set).unwrap();
    let disc =
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="4"/></svg>"#;
    for code in CODES[1..].iter() {
        fs::write(set.join(format!("0{code}.svg")), disc).unwrap();
    }
    screen.press(Modifiers::COMMAND, Key::Comma);

    screen.click(&["round"]);
    assert!(screen.shows("lacks a PNG or SVG image for: 0FU"));

    fs::write(set.join("0fu.PNG"), "no picture").unwrap();
    screen.send(Event::WindowFocused(true));
    assert!(screen.shows("0fu.PNG: "));

    image::RgbaImage::from_pixel(600, 640, image::Rgba([9, 9, 9, 255])).save(set.join("0fu.PNG")).unwrap();
    screen.send(Event::WindowFocused(true));
    let textures = screen.harness.ctx.tex_manager();
    let pawn = textures.read().allocated().find(|(_, meta)| meta.name == "0FU").map(|(&id, _)| id).unwrap();
    let is_pawn = |shape: &&egui::epaint::ClippedShape| shape.shape.texture_id() == pawn;
    assert_eq!(screen.harness.output().shapes.iter().filter(is_pawn).count(), 18);
}

fn the_first_versions_settings_open_whole() {
    let old = r#"appearance: Dark, notation: Some(Usi), arrows: false, autoplay_ms: 2000, recent: ["a.kif"]"#;
    let mut screen = Screen::open(home_with(old), Opening::default());

    screen.click(&["International"]);

    let now: String = stored(&screen).split_whitespace().collect();
    for kept in
        ["appearance:Dark", "notation:Some(Usi)", "arrows:false", "autoplay_ms:2000", "a.kif", "volume:70"]
    {
        assert!(now.contains(kept), "{kept} is not in {now}");
    }
}

fn the_scale_is_no_larger_than_the_window_can_hold() {
    let mut screen = Screen::open(home_with("layout: (zoom: 2.0)"), Opening::default());
    screen.settle();
    let room = screen.harness.ctx.content_rect().size();
    assert!(room.x >= 800.0 && room.y >= 520.0, "{room}");

    screen.press(Modifiers::COMMAND, Key::Num0);
    screen.press(Modifiers::COMMAND, Key::Minus);

    assert_eq!(screen.harness.ctx.zoom_factor(), 0.9);
    assert!(stored(&screen).contains("zoom: 0.9"));
}

fn moves_are_heard_at_the_volume_and_can_be_silenced() {
    let mut screen = Screen::open(home_with("sounds: (volume: 40)"), Opening::default());
    screen.click(&["Play the computer"]);
    screen.wait_for("Your move");
    screen.click(&["7g", "7f"]);
    screen.until("the reply", |screen| screen.app().record().move_count() == 2);
    assert_eq!(screen.heard(), [(Sound::Move, 0.4); 2]);

    screen.press(Modifiers::COMMAND, Key::Comma);
    screen.click(&["Sound for moves", "Done"]);
    screen.heard();
    screen.click(&["2g", "2f"]);
    screen.until("the reply", |screen| screen.app().record().move_count() == 4);
    assert_eq!(screen.heard(), []);
}

fn byoyomi_is_counted_down_for_a_human() {
    let second = |count| Some(std::time::Duration::from_secs(count));
    let limits = komadai::game::Limits { time: second(3), byoyomi: second(9), ..Default::default() };
    let limits = ron::to_string(&limits).unwrap();
    let form =
        format!("game: (players: (black: Human, white: Human), limits: (black: {limits}, white: {limits}))");
    let mut screen = Screen::open(home_with(&form), Opening::default());

    screen.click(&["New game…", "Start"]);
    screen.wait_for("Gote wins");

    // One as byoyomi begins, and one for each of the last five seconds, unless a slow machine skips some.
    let mut heard: Vec<_> = screen.heard().into_iter().map(|(sound, _)| sound).collect();
    assert!(heard.len() <= 6, "{heard:?}");
    heard.dedup();
    assert_eq!(heard, [Sound::Count, Sound::Hurry]);
}

fn the_guide_tells_how_each_piece_moves() {
    let mut screen = Screen::new();

    screen.click(&["How the pieces move"]);

    assert!(screen.shows("One step forward or diagonally.") && screen.shows("mate by dropping a pawn"));
}

fn every_stored_number_is_held_to_its_range() {
    let forever = "Some((secs: 18446744073709551615, nanos: 0))";
    let limits = format!(
        "(time: {forever}, increment: {forever}, movetime: {forever}, nodes: Some(0), depth: Some(0))"
    );
    for number in ["NaN", "inf", "-inf", "0.0", "-5.0", "1e30"] {
        let layout = ["zoom", "side_share", "graph_height", "console_height"]
            .map(|key| format!("{key}: {number}"))
            .join(", ");
        let settings = format!(
            "layout: (window: ({number}, {number}), {layout}, console_open: true), sounds: (volume: 255), autoplay_ms: 0, \
             analysts: [(engine: \"builtin\", lines: 4000000000)], \
             review: (limits: {limits}, scale: (centipawns: {number}, thresholds: ({number}, 9.0, {number}, 1.0))), \
             game: (players: (black: Human, white: Human), limits: (black: {limits}, white: {limits}), \
             rules: (max_plies: Some(0), grace: (secs: 18446744073709551615, nanos: 0)))"
        );
        let mut screen = Screen::open(home_with(&settings), Opening::default());
        assert!((0.5..=4.0).contains(&screen.harness.ctx.zoom_factor()), "{number}");

        screen.press(Modifiers::COMMAND, Key::G);
        screen.key(Key::Enter);
        screen.send(egui::Event::Text("7".into()));
        screen.enter("7g7f");

        screen.until("the move", |screen| screen.main_line() == "7g7f");
    }
}
