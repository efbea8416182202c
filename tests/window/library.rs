//! The library's page, the explorer, and the work behind them.

use std::fs;

use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use komadai::gui::{LibraryAction, Opening};
use komadai::library::{Filter, GameId, Library, Reviewed};
use komadai::record::NodeId;

use crate::screen::{Screen, home_with};

crate::trials![
    nothing_is_made_until_the_library_is_wanted,
    games_are_added_found_opened_from_my_side_and_saved_in_place,
    a_deleted_game_is_brought_back,
    a_figure_leads_to_its_games,
    a_repertoire_is_built_without_variations_and_opens,
    review_options_are_saved_with_no_game_on_show,
    games_are_chosen_by_the_opponents_opening,
    the_explorer_finds_a_position_by_any_order_of_moves_and_by_some_pieces,
    a_review_gives_way_resumes_after_a_restart_and_makes_todays_problem,
    training_offers_a_review_and_makes_problems_of_one_that_came_with_a_game,
    a_game_that_is_opened_again_shows_what_was_stored_meanwhile,
    a_watched_folder_and_another_program_add_games,
    names_appear_beside_the_players_as_the_game_goes,
];

const GAMES: [&str; 3] = [
    "開始日時：2027/01/01\n先手：taro 1級\n後手：hanako\n▲7六歩△3四歩▲2六歩△8八角成▲2五歩\nまで5手で先手の勝ち",
    "開始日時：2027/01/02\n先手：jiro\n後手：taro 初段\n▲2六歩△3四歩▲7六歩△4四歩\n*quiet\n▲4八銀△4二飛\nまで6手で後手の勝ち",
    "開始日時：2027/01/03\n先手：taro 初段\n後手：saburo\n▲5六歩△8四歩▲5八飛△8五歩\nまで4手で後手の勝ち",
];

fn open_library(screen: &mut Screen) {
    screen.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::L);
}

/// The library's page, with [`GAMES`] as taro's.
pub fn filled() -> Screen {
    let limits =
        "review: (limits: (nodes: Some(2000)), automatic: Some((engine: true, limits: false, scale: true)))";
    let mut screen = Screen::open(home_with(limits), Opening::default());
    fs::create_dir(screen.path("in")).unwrap();
    for (number, text) in GAMES.iter().enumerate() {
        fs::write(screen.path(&format!("in/{number}.ki2")), text).unwrap();
    }
    open_library(&mut screen);
    screen.wait_for("All your games in one place");
    screen.drop_file(screen.path("in"));
    screen.wait_for("taro (3)");
    screen.settle();
    screen.click(&["taro (3)"]);
    screen.wait_for("saburo Lost");
    screen
}

fn stored(screen: &Screen) -> Library {
    Library::open(&screen.path("library.db")).unwrap()
}

fn nothing_is_made_until_the_library_is_wanted() {
    let mut screen = Screen::new();
    screen.click(&["7g", "7f"]);
    assert!(!screen.path("library.db").exists());

    screen.press(Modifiers::COMMAND, Key::D);

    screen.wait_for("Saved in the library");
    assert_eq!(stored(&screen).record(GameId(1)).unwrap().move_count(), 1);
}

fn games_are_added_found_opened_from_my_side_and_saved_in_place() {
    let mut screen = filled();
    screen.click(&["Search"]);
    screen.enter("QUIET");
    screen.wait_for("1 game");
    screen.wait_for("☗ jiro");
    screen.key(Key::Enter);
    screen.until("the game is open", |screen| screen.main_line().starts_with("2g2f"));
    assert!(screen.point("5a").y > screen.point("5i").y);

    screen.key(Key::C);
    screen.send(egui::Event::Text("mine".into()));
    screen.press(Modifiers::COMMAND, Key::S);
    screen.wait_for("Saved in the library");

    assert_eq!(stored(&screen).record(GameId(2)).unwrap()[NodeId::ROOT].notes().comment, "mine");
    assert_eq!(fs::read_to_string(screen.path("in/1.ki2")).unwrap(), GAMES[1]);
}

fn a_deleted_game_is_brought_back() {
    let mut screen = filled();
    screen.key(Key::ArrowDown);
    screen.key(Key::Delete);
    screen.wait_for("2 games");
    assert!(!screen.shows("jiro"));

    screen.click(&["More of the library", "Deleted games"]);
    screen.wait_for("jiro");
    screen.click(&["Bring back"]);
    screen.wait_for("No game matches");
    assert_eq!(stored(&screen).select(&Filter::default()).unwrap().len(), 3);
}

fn a_figure_leads_to_its_games() {
    let mut screen = filled();
    screen.click(&["Statistics"]);
    screen.wait_for("Central Rook Games: 1. Won 0, drawn 0, lost 1. Fewer than 10 games");

    screen.click(&["Central Rook Games"]);

    screen.wait_for("1 game");
    assert!(screen.shows("saburo") && screen.shows("Central Rook  ×"));
    screen.click(&["Statistics"]);
    screen.wait_for("Static Rook Games");
    assert!(!screen.shows("Central Rook  ×"));
}

fn a_repertoire_is_built_without_variations_and_opens() {
    let mut screen = filled();
    let game = komadai::record::read_text("先手：taro\n▲1六歩\n変化：1手\n▲9六歩").unwrap().games.remove(0);
    assert_eq!(game.move_count(), 2);
    screen.click(&["Export"]);
    assert!(screen.shows("Repertoire as Sente…"));
    screen.key(Key::Escape);
    let games = stored(&screen).add(&[game]).map(|_| vec![GameId(1), GameId(4)]).unwrap();

    let path = Some(screen.path("mine.db"));
    screen.carry_out(
        komadai::gui::BookAction::BuildRepertoire(games, komadai::shogi::Color::Black, path).into(),
    );

    screen.wait_for("Drill");
    let book = komadai::book::Book::open(&screen.path("mine.db")).unwrap();
    let first = book.moves(&komadai::shogi::Position::start()).unwrap();
    let mut first = Vec::from_iter(first.iter().map(|listed| listed.mv.to_string()));
    first.sort();
    assert_eq!(first, ["1g1f", "7g7f"]);
}

fn review_options_are_saved_with_no_game_on_show() {
    let mut screen = filled();
    screen.carry_out(komadai::gui::Command::ReviewOptions.into());

    screen.click(&["Automatic", "Save"]);

    screen.until("they are saved", |screen| {
        fs::read_to_string(screen.path("window.ron")).unwrap().contains("limits: true")
    });
}

fn games_are_chosen_by_the_opponents_opening() {
    let mut screen = filled();

    screen.click(&["More filters", "Against any opening", "Central Rook"]);

    // The only Central Rook is taro's own.
    screen.wait_for("No game matches");
    screen.click(&["Clear"]);
    screen.wait_for("3 games");
}

fn the_explorer_finds_a_position_by_any_order_of_moves_and_by_some_pieces() {
    let mut screen = filled();
    screen.press(Modifiers::COMMAND, Key::N);
    screen.paste("position startpos moves 7g7f 3c3d 2g2f");
    screen.key(Key::End);
    screen.click(&["Explorer"]);
    screen.wait_for("P-4d Games: 1. ☗ won 0, ☖ won 1");
    assert!(screen.shows("Bx8h+ Games: 1"));

    screen.click(&["☖P-4d Games"]);
    screen.wait_for("S-4h Games: 1");
    screen.click(&["More of the explorer", "Search by some pieces"]);
    screen.harness.get_by_role_and_label(egui::Role::CheckBox, "4d, Gote's pawn").click();
    screen.settle();
    screen.click(&["Find games"]);

    screen.wait_for("1 game");
    assert!(screen.shows("jiro") && screen.shows("With the pieces"));

    screen.wait_for("4 / 6");
    screen.click(&["Open the game"]);
    screen.until("the game is open", |screen| screen.main_line().starts_with("2g2f"));
    assert!(screen.shows("4d, Gote's pawn") && screen.shows("3i, Sente's silver"));
}

fn a_review_gives_way_resumes_after_a_restart_and_makes_todays_problem() {
    let mut screen = filled();
    screen.press(Modifiers::COMMAND, Key::N);
    screen.key(Key::Space);
    screen.carry_out(LibraryAction::Review(vec![GameId(1), GameId(3)]).into());
    screen.wait_for("Review waits for the engines: 2 left");
    let folder = screen.folder.clone();
    drop(screen);

    let mut screen = Screen::open(folder, Opening::default());
    screen.wait_for("The library's review is done");
    let reviewed: Vec<_> =
        stored(&screen).select(&Filter::default()).unwrap().iter().map(|row| row.game.reviewed).collect();
    assert_eq!(reviewed, [Reviewed::Wholly, Reviewed::No, Reviewed::Wholly]);
    open_library(&mut screen);
    screen.wait_for("Training (1)");

    screen.click(&["Training (1)", "Begin"]);
    screen.wait_for("to move. What is best?");
    screen.click(&["1g", "1f"]);
    screen.wait_for("Not that one");
    assert!(screen.shows("○  ☗Sx8h"), "{:?}", screen.texts());
    screen.key(Key::Enter);
    screen.click(&["7i", "8h"]);
    screen.wait_for("Right");
    screen.key(Key::Enter);
    screen.wait_for("You solved 0 of 1");
    screen.wait_for("More tomorrow");
}

fn training_offers_a_review_and_makes_problems_of_one_that_came_with_a_game() {
    let mut first = filled();
    first.click(&["Training"]);
    first.wait_for("Review 3 games");
    first.click(&["Review 3 games"]);
    first.wait_for("Training (1)");

    let mut screen = filled();
    stored(&screen).add(&[stored(&first).record(GameId(1)).unwrap()]).unwrap();
    screen.click(&["Training"]);

    screen.wait_for("Training (1)");
}

fn a_game_that_is_opened_again_shows_what_was_stored_meanwhile() {
    let mut screen = filled();
    assert!(screen.shows("Opening (own / opponent's)"));
    screen.key(Key::Enter);
    screen.wait_for("Start position");
    open_library(&mut screen);
    stored(&screen)
        .update(GameId(3), |record| record[NodeId::ROOT].notes_mut().comment = "news".into())
        .unwrap();
    screen.wait_for("Open the game");

    screen.key(Key::Enter);

    screen.wait_for("news");
}

fn a_watched_folder_and_another_program_add_games() {
    let mut screen = filled();
    stored(&screen).add(&komadai::record::read_text("先手：taro\n▲1六歩").unwrap().games).unwrap();
    screen.wait_for("4 games");

    fs::write(screen.path("in/new.ki2"), "後手：taro\n▲9六歩").unwrap();
    screen.carry_out(LibraryAction::SetWatched(screen.path("in"), true).into());

    screen.wait_for("5 games");
}

fn names_appear_beside_the_players_as_the_game_goes() {
    let mut screen = Screen::new();
    screen.paste(GAMES[1]);
    screen.key(Key::End);
    assert!(screen.shows("Classical Fourth-File Rook"));
    screen.key(Key::Home);
    assert!(!screen.shows("Fourth-File Rook"));
}
