//! Playing the levels: their openings, and the user's record against them.

use std::fs;

use egui::{Key, Modifiers};
use komadai::gui::Opening;

use crate::screen::{Screen, home_with};

crate::trials![
    the_dialog_asks_for_an_opening_that_suits_the_start,
    two_windows_count_each_game_once_and_three_losses_suggest_the_level_below,
    a_win_suggests_the_next_level_unless_it_had_help,
    results_that_cannot_be_read_are_reported_and_kept,
    the_levels_above_eight_wait_for_a_network,
];

fn lose(screen: &mut Screen) {
    screen.wait_for("Your move");
    screen.click(&["Resign"]);
    screen.key(Key::Enter);
    screen.wait_for("You lost");
}

fn the_dialog_asks_for_an_opening_that_suits_the_start() {
    let form = r#"game: (strategies: (black: "auto", white: "two-piece-giver"))"#;
    let mut screen = Screen::open(home_with(form), Opening::default());
    screen.click(&["New game…"]);
    assert_eq!(screen.control("Opening of Gote").value().as_deref(), Some("Automatic"));

    screen.click(&["Opening of Gote", "Any Ranging Rook", "Start"]);
    for (played, (from, to)) in
        [("1g", "1f"), ("9g", "9f"), ("5i", "5h"), ("5h", "5i"), ("5i", "4h"), ("4h", "5i")]
            .into_iter()
            .enumerate()
    {
        screen.wait_for("Your move");
        screen.click(&[from, to]);
        screen.until("the reply", |screen| screen.main_line().split(' ').count() == 2 * played + 2);
    }

    let line = screen.main_line();
    assert!(["8b5b", "8b4b", "8b3b", "8b2b"].iter().any(|mv| line.contains(mv)), "{line}");
}

fn two_windows_count_each_game_once_and_three_losses_suggest_the_level_below() {
    let mut first = Screen::new();
    let mut second = Screen::open(first.folder.clone(), Opening::default());
    assert!(!first.shows("Your record") && !first.shows("Suggested"));

    first.click(&["Play the computer"]);
    lose(&mut first);
    first.wait_for("Your record: won 0, lost 1");
    second.click(&["Play the computer"]);
    lose(&mut second);
    second.wait_for("Your record: won 0, lost 2");
    first.click(&["Rematch"]);
    lose(&mut first);
    first.wait_for("Your record: won 0, lost 3");

    second.press(Modifiers::COMMAND, Key::G);
    second.wait_for("Suggested: Level 1");
    second.click(&["Suggested: Level 1"]);
    assert!(second.control("Gote's player").value().unwrap().contains("Level 1"));
    first.click(&["Play Level 1"]);
    first.wait_for("Your move");
    assert!(first.shows("☖ Komadai (Level 1)"));
}

/// Beats level 1, which gives ten pieces, with the moves of a search of the test's own.
fn win_at_ten_pieces(screen: &mut Screen) {
    use komadai::search::{Answer, Limits, Searcher, Settings};
    let mut searcher = Searcher::new(Settings::default());
    loop {
        screen.until("a turn or the end", |screen| screen.shows("Hint") || screen.shows("Rematch"));
        if screen.shows("Rematch") {
            return screen.wait_for("You won");
        }
        let record = screen.app().record();
        let game = record.history_at(record.end_of_main_line()).unwrap();
        let limits = Limits { nodes: Some(20_000), ..Limits::default() };
        let Answer::Play { mv, .. } = searcher.search(&game, &limits, |_| {}) else {
            panic!("{}", game.usi())
        };
        screen.send(egui::Event::Text(mv.to_string()));
        screen.key(Key::Enter);
        screen.until("the reply", |screen| screen.main_line().split(' ').count() > game.moves().len() + 1);
    }
}

fn a_win_suggests_the_next_level_unless_it_had_help() {
    let form = r#"game: (players: (black: Human, white: Engine("builtin:1")), start: Handicap(TenPieces))"#;
    let mut screen = Screen::open(home_with(form), Opening::default());
    screen.click(&["New game…", "Start"]);
    screen.wait_for("Your move");
    screen.click(&["Hint"]);
    screen.wait_for("Hint: ");
    screen.until("the hint to go", |screen| !screen.shows("Hint: "));
    win_at_ten_pieces(&mut screen);
    screen.wait_for("won 0, lost 0, and won 1 with help");
    assert!(!screen.shows("Play Level 2"));

    screen.click(&["Rematch"]);
    screen.wait_for("Your move");
    win_at_ten_pieces(&mut screen);
    screen.wait_for("won 1, lost 0, and won 1 with help");
    assert!(screen.shows("Play Level 2"));

    let mut later = Screen::open(screen.folder.clone(), Opening::default());
    later.settle();
    assert!(!later.shows("Suggested"), "a handicap game says nothing of an even one");
    later.click(&["New game…"]);
    later.wait_for("Suggested: Level 2");
}

fn results_that_cannot_be_read_are_reported_and_kept() {
    let folder = home_with("");
    let path = folder.path().join("levels.ron");
    fs::write(&path, "(version: 1, data: [oops").unwrap();
    let mut screen = Screen::open(folder, Opening::default());
    screen.wait_for("levels.ron");

    screen.click(&["Play the computer"]);
    lose(&mut screen);
    screen.settle();

    assert_eq!(fs::read_to_string(&path).unwrap(), "(version: 1, data: [oops");
}

fn the_levels_above_eight_wait_for_a_network() {
    let form = r#"game: (players: (black: Human, white: Engine("builtin:9")))"#;
    let mut screen = Screen::open(home_with(form), Opening::default());
    screen.click(&["New game…"]);
    assert!(screen.shows("level 9 plays with a network, and none is in use"));

    screen.click(&["Gote's player"]);
    assert!(screen.shows("Level 8") && !screen.shows("Level 10"));
}
