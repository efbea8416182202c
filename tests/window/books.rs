//! Editing, saving, recovering and growing books, and a repertoire.

use std::fs;

use egui::Key;
use komadai::book::Book;
use komadai::gui::{BookAction, OpenFile, Opening};
use komadai::shogi::{History, Position};

use crate::screen::{Screen, home_with};

crate::trials![
    a_book_is_edited_undone_and_saved_after_a_word_on_its_losses,
    unsaved_edits_to_a_book_come_back_after_a_crash,
    a_book_grows_pauses_and_goes_on,
    a_repertoire_shows_its_gaps_and_my_games_and_is_drilled,
    each_seat_plays_from_its_own_book,
    an_engines_move_starts_a_book,
];

/// Writes and opens a book in which each line of moves is followed by a move's line.
fn open_book(screen: &mut Screen, name: &str, entries: &[(&str, &str)]) {
    let entry = |(line, moves): &(&str, &str)| {
        let history: History = format!("startpos moves {line}").parse().unwrap();
        format!("sfen {} 1\n{moves}\n", history.position().sfen())
    };
    fs::write(screen.path(name), entries.iter().map(entry).collect::<String>()).unwrap();
    screen.carry_out(OpenFile(screen.path(name)).into());
}

fn first_moves(screen: &Screen, name: &str) -> Vec<String> {
    let moves = Book::open(&screen.path(name)).unwrap().moves(&Position::start()).unwrap();
    moves.iter().map(|listed| listed.mv.to_string()).collect()
}

fn a_book_is_edited_undone_and_saved_after_a_word_on_its_losses() {
    let mut screen = Screen::new();
    open_book(&mut screen, "a.db", &[("", "1g1f\n9g9f")]);
    screen.click(&["7g", "7f", "Add the moves up to here"]);
    screen.key(Key::Home);
    screen.wait_for("Book move ☗P-7f");
    screen.click(&["Menu of ☗P-7f", "Move up", "Menu of ☗P-1f", "Delete from the book", "Undo in the book"]);
    screen.click(&["Menu of ☗P-9f", "Mark", "Good", "Save the book"]);
    screen.wait_for("Marks on moves (1)");
    assert_eq!(first_moves(&screen, "a.db"), ["1g1f", "9g9f"]);

    screen.click(&["Write anyway"]);

    screen.wait_for("a.db: 1 position, 3 moves");
    assert_eq!(first_moves(&screen, "a.db"), ["1g1f", "7g7f", "9g9f"]);
    screen.click(&["Book menu", "Close the book"]);
    screen.wait_for("Built-in book");
    screen.wait_for("Book move ☗P-2f");
}

fn unsaved_edits_to_a_book_come_back_after_a_crash() {
    let mut screen = Screen::new();
    open_book(&mut screen, "a.db", &[("", "1g1f")]);
    screen.click(&["7g", "7f", "Add the moves up to here"]);
    let folder = screen.folder.clone();
    drop(screen);

    let mut screen = Screen::open(folder, Opening::default());
    screen.carry_out(OpenFile(screen.path("a.db")).into());
    screen.wait_for("a.db *");
    screen.click(&["Book menu", "Close the book", "Save"]);

    screen.wait_for("Built-in book");
    screen.settle();
    assert_eq!(first_moves(&screen, "a.db"), ["1g1f", "7g7f"]);
    assert_eq!(screen.path("recovery-books").read_dir().unwrap().count(), 0);
}

fn a_book_grows_pauses_and_goes_on() {
    let mut screen = Screen::new();
    open_book(&mut screen, "a.db", &[("", "1g1f none 0 1")]);
    let positions = |screen: &Screen| Book::open(&screen.path("a.db")).unwrap().positions().unwrap().len();
    let has_found = |screen: &Screen| screen.path("a.db.growing").metadata().is_ok_and(|file| file.len() > 0);
    screen.click(&["Book menu", "Grow with an engine…", "Grow"]);
    screen.until("a position", has_found);
    screen.click(&["Pause growing"]);
    screen.wait_for("a.db is paused");
    let at_pause = positions(&screen);
    assert!(at_pause > 1);

    screen.click(&["Go on growing"]);
    screen.until("another position", has_found);
    screen.click(&["Stop growing"]);

    screen.until("the end", |screen| !screen.shows("Stop growing"));
    assert!(positions(&screen) > at_pause);
    screen.click(&["1g", "1f"]);
    screen.wait_for("Book move ☖");
}

fn a_repertoire_shows_its_gaps_and_my_games_and_is_drilled() {
    let mut screen = crate::library::filled();
    open_book(&mut screen, "mine.db", &[("", "7g7f"), ("7g7f 8c8d", "7i6h\n8h3c+"), ("7g7f 4a3b", "8h3c+")]);
    screen.carry_out(BookAction::ShowRepertoire(Some(komadai::shogi::Color::Black)).into());
    screen.wait_for("☖P-3d  100.0%");
    screen.click(&["Repertoire", "Where I have several moves"]);
    screen.wait_for("☗S-6h / ☗Bx3c+");
    screen.click(&["Repertoire", "Where my games left it"]);
    screen.wait_for("saburo  1. ☗P-5f instead of ☗P-7f");
    assert!(screen.shows("hanako  2. ☖P-3d has no answer"));
    screen.click(&["Repertoire", "Moves that the engine dislikes", "Ask the engine"]);
    screen.wait_for("☗Bx3c+ loses");

    screen.click(&["Drill"]);
    screen.click(&["7g", "7f"]);

    let library = komadai::library::Library::open(&screen.path("library.db")).unwrap();
    let standing = library.standing(komadai::library::problems::Day::today()).unwrap();
    assert_eq!((standing.problems, standing.solved), (3, 1));
}

fn each_seat_plays_from_its_own_book() {
    let players = r#"players: (black: Engine("builtin:random"), white: Engine("builtin:random"))"#;
    let mut screen = Screen::open(
        home_with(&format!("game: ({players}, books: (black: true, white: true))")),
        Opening::default(),
    );
    open_book(&mut screen, "gote.db", &[("1g1f", "9c9d none 0 1 999999\n1c1d none 20 1 0")]);
    open_book(&mut screen, "sente.db", &[("", "1g1f")]);

    screen.click(&[
        "New game…",
        "Book for Gote",
        "gote.db",
        "Choice of book moves for Gote",
        "The best move",
        "Start",
    ]);

    screen.until("two moves", |screen| screen.main_line().len() > 5);
    assert!(screen.main_line().starts_with("1g1f 1c1d"));
}

fn an_engines_move_starts_a_book() {
    let mut screen = Screen::new();
    screen.click(&["Analyse"]);
    let first_move =
        |screen: &Screen| screen.texts().into_iter().find(|text| text.starts_with('☗') && text.contains('-'));
    screen.until("a line", |screen| first_move(screen).is_some());
    screen.click(&["Stop"]);
    screen.right_click(&first_move(&screen).unwrap());
    screen.click(&["Add the move to the book"]);

    screen.wait_for("New book *");
    screen.wait_for("Menu of ☗");
    assert_eq!(screen.texts().iter().filter(|text| text.starts_with("Book move")).count(), 1);
}
