//! Links and addresses, pictures, the score sheet, and other ways in and out of a record.

use std::fs;

use egui::{Event, Key};
use komadai::gui::{Command, FileKind, Opening, ShareAction};
use komadai::record::{self, Format};

use crate::screen::{Screen, home_with};
use crate::server::Server;

crate::trials![
    a_link_is_copied_and_opens_where_it_was_made,
    a_pasted_address_opens_its_record_or_says_why_not,
    a_download_is_cancelled,
    the_rest_of_a_record_is_copied,
    pasted_moves_are_merged_at_the_start_or_here,
    a_record_opens_at_a_move,
    a_template_for_names_is_checked_and_kept,
    a_diagram_is_saved_with_no_empty_places,
    a_books_diagram_is_black_and_white_and_is_copied,
    a_gif_plays_the_moves_and_holds_only_what_changes,
    a_cancelled_gif_leaves_the_old_file,
    a_score_sheet_has_the_line_on_the_board,
];

const GAME: &str = "先手：太郎\n▲７六歩 △３四歩 ▲２二角成 △同銀\n変化：2手\n△８四歩\n";

fn with_game(text: &str) -> Screen {
    let mut screen = Screen::new();
    screen.paste(text);
    screen
}

fn usen(screen: &Screen) -> String {
    record::write(screen.app().record(), Format::Usen).trim_end().to_owned()
}

fn save(screen: &mut Screen, kind: FileKind, name: &str) {
    screen.carry_out(ShareAction::Write(kind, screen.path(name)).into());
}

/// Presses Esc in the dialog of work that goes on, and waits for the work to stop.
fn cancel(screen: &mut Screen, title: &str) {
    screen.wait_for(title);
    screen.key(Key::Escape);
    assert!(!screen.shows(title));
}

fn a_link_is_copied_and_opens_where_it_was_made() {
    let mut screen = with_game(GAME);
    screen.click(&["2 ☖P-3d"]);
    screen.key(Key::F);
    let position = screen.app().position();

    screen.click(&["File", "Share", "Copy a link to lishogi"]);
    assert!(screen.shows("It cannot hold every move"));
    screen.paste(&screen.clipboard.clone());

    assert_eq!((screen.main_line().as_str(), screen.app().position()), ("7g7f 3c3d 8h2b+ 3a2b", position));
    assert!(screen.point("1a").y > screen.point("1i").y, "Gote is at the bottom");
}

fn a_pasted_address_opens_its_record_or_says_why_not() {
    let server = Server::start();
    let mut screen = Screen::new();
    for (manner, body, cause) in [
        ("gone", GAME, "HTTP 404"),
        ("cut", GAME, "cut before the end"),
        ("endless", &GAME.repeat(1000), "larger than the 8 MB"),
        ("whole", "<!DOCTYPE html>\n▲７六歩", "it is a web page"),
        ("whole", "hello", "it holds no game"),
    ] {
        screen.paste(&server.serve(manner, "a.kif", body.as_bytes()));
        assert!(screen.shows(cause) && screen.main_line().is_empty(), "{cause}: {:?}", screen.texts());
    }

    screen.paste(&server.serve("moved", "a.kif", &encoding_rs::SHIFT_JIS.encode(GAME).0));

    assert_eq!(screen.app().record(), &record::read_text(GAME).unwrap().games[0]);
    assert!(!screen.shows("Opening the address"));
}

fn a_download_is_cancelled() {
    let server = Server::start();
    let mut screen = Screen::new();
    screen.harness.event(Event::Paste(server.serve("stalled", "a.kif", GAME.as_bytes())));

    cancel(&mut screen, "Opening the address");

    assert!(screen.main_line().is_empty() && !screen.shows("cannot be opened"));
}

fn the_rest_of_a_record_is_copied() {
    let mut screen = with_game(GAME);
    screen.click(&["2 ☖P-3d", "Edit", "Copy from here on as", "USI"]);
    assert!(screen.clipboard.ends_with("LNSGKGSNL b - 3 moves 8h2b+ 3a2b"), "{}", screen.clipboard);
    screen.click(&["Edit", "Copy as", "BOD"]);
    assert!(screen.clipboard.contains("| ・ ・ 歩 ・ ・ ・ ・ ・ ・|六"), "{}", screen.clipboard);
}

fn pasted_moves_are_merged_at_the_start_or_here() {
    let mut screen = with_game("▲76歩△34歩");
    screen.click(&["File", "Merge", "Paste and merge"]);
    screen.paste("~0.6y2.");
    assert_eq!(usen(&screen), "~0.7ku2jm.~0.6y2.");

    screen.click(&["1 ☗P-7f"]);
    for (text, merged) in [
        ("▲56歩", "~0.7ku2jm.~0.6y2."),
        ("▲76歩△84歩", "~0.7ku2jm.~1.36e.~0.6y2."),
        ("△34歩▲26歩", "~0.7ku2jm6y2.~1.36e.~0.6y2."),
    ] {
        screen.carry_out(Command::PasteMergeHere.into());
        screen.paste(text);
        assert_eq!(usen(&screen), merged);
    }
    assert!(screen.shows("never reaches the position"));
    screen.carry_out(Command::Undo.into());
    assert_eq!(usen(&screen), "~0.7ku2jm.~1.36e.~0.6y2.");
}

fn a_record_opens_at_a_move() {
    for (ply, shown) in [(42, "3d, Gote's pawn"), (999, "2f, Sente's pawn")] {
        let folder = home_with("");
        let path = folder.path().join("game.usi");
        let start = komadai::shogi::Position::start().sfen();
        fs::write(&path, format!("sfen {start} 41 moves 7g7f 3c3d 2g2f")).unwrap();

        let screen =
            Screen::open(folder, Opening { files: vec![path], ply: Some(ply), ..Opening::default() });

        assert!(screen.shows(shown) && screen.shows("2g, Sente's pawn") == (ply == 42));
    }
}

fn a_template_for_names_is_checked_and_kept() {
    let mut screen = Screen::new();
    screen.click(&["File", "File names…"]);
    screen.enter("{black}");
    assert!(screen.shows("{black} is no field"));
    screen.enter("{date}_{sente}");
    assert!(
        fs::read_to_string(screen.path("window.ron")).unwrap().contains(r#"file_names: "{date}_{sente}""#)
    );
}

fn a_diagram_is_saved_with_no_empty_places() {
    let mut screen = with_game(GAME);
    screen.key(Key::End);
    for (kind, name) in [(FileKind::Png, "board"), (FileKind::Svg, "board.svg")] {
        screen.click(&["File", "Share", "Diagram…"]);
        save(&mut screen, kind, name);
    }

    let png = image::open(screen.path("board.png")).unwrap().into_rgb8();
    assert!(png.width() == 1280 && png.pixels().any(|pixel| pixel.0.iter().all(|&channel| channel < 40)));
    let svg = fs::read_to_string(screen.path("board.svg")).unwrap();
    assert_eq!([r#" opacity=""#, r#" opacity="1""#].map(|piece| svg.matches(piece).count()), [40, 40]);
}

fn a_books_diagram_is_black_and_white_and_is_copied() {
    let mut screen = with_game(GAME);
    screen.carry_out(Command::ShareDiagram.into());
    screen.click(&["Look", "Black and white", "Copy the picture"]);
    let named = screen.copied_image.take().unwrap();
    assert!(named.pixels().iter().all(|pixel| pixel.r() == pixel.g() && pixel.g() == pixel.b()));

    screen.carry_out(Command::ShareDiagram.into());
    screen.click(&["Players' names", "Move number and last move", "Copy the picture"]);
    let bare = screen.copied_image.take().unwrap();
    assert!(bare.pixels().iter().all(|pixel| pixel.r() == pixel.b()), "the look is remembered");
    assert!(bare.width() == 1280 && bare.height() < named.height() - 200);
}

fn a_gif_plays_the_moves_and_holds_only_what_changes() {
    let mut screen = Screen::open(home_with("picture: (width: 640)"), Opening::default());
    screen.paste(GAME);
    screen.key(Key::ArrowRight);
    screen.carry_out(Command::ShareAnimation.into());
    save(&mut screen, FileKind::Gif, "game.gif");
    screen.key(Key::End);
    screen.carry_out(Command::ShareDiagram.into());
    save(&mut screen, FileKind::Png, "end.png");

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(fs::File::open(screen.path("game.gif")).unwrap()).unwrap();
    let mut shown = image::RgbaImage::new(decoder.width().into(), decoder.height().into());
    let mut frames = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let layer =
            image::RgbaImage::from_raw(frame.width.into(), frame.height.into(), frame.buffer.to_vec())
                .unwrap();
        let drawn = layer.pixels().filter(|pixel| pixel[3] > 0).count();
        frames.push((frame.delay, drawn * 20 < shown.pixels().len()));
        image::imageops::overlay(&mut shown, &layer, frame.left.into(), frame.top.into());
    }
    assert_eq!(frames, [(100, false), (100, true), (100, true), (300, true)]);
    let end = image::open(screen.path("end.png")).unwrap().into_rgba8();
    assert_eq!(shown.dimensions(), end.dimensions());
    assert!(shown.iter().zip(end.iter()).all(|(a, b)| a.abs_diff(*b) < 32));
}

fn a_cancelled_gif_leaves_the_old_file() {
    let mut screen = with_game(&format!("startpos moves {}", "2h3h 8b7b 3h2h 7b8b ".repeat(500)));
    let path = screen.path("game.gif");
    fs::write(&path, "old").unwrap();
    screen.carry_out(Command::ShareAnimation.into());
    screen
        .harness
        .state_mut()
        .as_mut()
        .unwrap()
        .carry_out(ShareAction::Write(FileKind::Gif, path.clone()).into());

    cancel(&mut screen, "Making the GIF");

    assert_eq!(fs::read_to_string(path).unwrap(), "old");
}

fn a_score_sheet_has_the_line_on_the_board() {
    let mut screen = with_game(GAME);
    screen.click(&["2 ☖P-3d"]);
    screen.carry_out(Command::NextVariation.into());
    screen.key(Key::Home);
    screen.click(&["File", "Share", "Score sheet…", "Comments and variations"]);
    save(&mut screen, FileKind::Html, "sheet.html");

    let page = fs::read_to_string(screen.path("sheet.html")).unwrap();
    assert!(page.contains("太郎") && page.contains("<td>2<td>☖P-8d<") && !page.contains("P-3d"), "{page}");
}
