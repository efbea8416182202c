//! Reviews, puzzles, mates and books.

use std::fs;
use std::time::Duration;

use egui::{Key, Modifiers};
use komadai::config::{EngineEntry, EngineList, Home, Program};
use komadai::gui::{Command, OpenFile, Opening, ReviewAction};
use komadai::usi::Identity;

use crate::material::material_network;
use crate::mock;
use crate::screen::{Screen, home_with};

crate::trials![
    a_review_names_the_blunder_survives_saving_and_becomes_a_puzzle,
    a_second_review_skips_what_is_done,
    a_review_without_the_network_is_offered_again_and_saving_sets_the_first_aside,
    the_list_follows_a_jump_to_a_late_mistake,
    one_sides_moves_are_reviewed_from_the_dialog,
    a_folder_is_reviewed_beside_its_originals,
    a_mate_is_shown_played_and_checked_for_second_solutions,
    analysis_says_when_there_is_a_mate_or_a_threat_of_one,
    a_book_shows_its_moves_and_an_engine_plays_from_it,
    an_overdue_engine_of_a_search_for_mate_can_be_given_up,
];

/// Sente's third move gives a bishop for a pawn.
const BLUNDER: &str = "1 ７六歩(77)\n2 １四歩(13)\n3 ３三角成(88)\n4 同　角(22)\n";
const QUICK: &str = "review: (limits: (nodes: Some(3000)))";
const MATE_IN_THREE: &str = "3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1";

fn a_review_names_the_blunder_survives_saving_and_becomes_a_puzzle() {
    let folder = home_with(QUICK);
    let path = folder.path().join("game.kifu");
    fs::write(&path, BLUNDER).unwrap();
    let opening = || Opening { files: vec![path.clone()], ..Opening::default() };
    let mut screen = Screen::open(folder.clone(), opening());

    screen.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::R);
    screen.until("the review", |screen| screen.shows("Accuracy") && !screen.shows("Reviewing"));
    screen.press(Modifiers::COMMAND, Key::S);
    let mut screen = Screen::open(folder, opening());
    screen.press(Modifiers::SHIFT, Key::ArrowRight);
    assert!(screen.shows("8h, Sente's bishop") && screen.shows("Better: ☗"), "{:?}", screen.texts());

    assert!(screen.shows("It loses a bishop for a pawn after ☖"), "{:?}", screen.texts());

    screen.click(&["Review", "Try again", "8h", "3c", "Promote"]);
    screen.wait_for("is no better");
    screen.click(&["Retry", "9g", "9f"]);
    screen.wait_for("1 solved");
}

fn a_second_review_skips_what_is_done() {
    let mut screen = Screen::open(home_with(QUICK), Opening::default());
    screen.paste(BLUNDER);
    let review = |screen: &mut Screen| {
        screen.carry_out(Command::Review.into());
        screen.until("the review", |screen| screen.shows("Accuracy") && !screen.shows("Reviewing"));
        screen.app().record().clone()
    };
    let first = review(&mut screen);

    assert_eq!(review(&mut screen), first);
    assert!(screen.shows("reviewed already"));
}

fn a_review_without_the_network_is_offered_again_and_saving_sets_the_first_aside() {
    let folder = home_with(QUICK);
    let path = folder.path().join("game.kifu");
    fs::write(&path, BLUNDER).unwrap();
    let mut screen = Screen::open(folder, Opening { files: vec![path.clone()], ..Opening::default() });
    let save_after = |screen: &mut Screen, byline: &str| {
        screen.until("the review", |screen| screen.shows(byline) && !screen.shows("Reviewing"));
        screen.press(Modifiers::COMMAND, Key::S);
    };
    screen.carry_out(Command::Review.into());
    save_after(&mut screen, "Reviewed by Komadai (hand-made evaluation)");
    let first = fs::read(&path).unwrap();
    assert!(!screen.shows("Review again"));

    komadai::files::write_copy(&screen.path("mine/eval/nn.bin"), &material_network(127)).unwrap();
    screen.drop_file(screen.path("mine"));
    screen.wait_for("Review again with mine");
    screen.settle();
    screen.click(&["Review again with mine"]);
    save_after(&mut screen, "Reviewed by Komadai (mine)");

    assert!(!screen.shows("Review again"));
    screen.wait_for("kept as");
    let copy = screen.path("replaced").read_dir().unwrap().next().unwrap().unwrap().path();
    assert_eq!(fs::read(copy).unwrap(), first);
}

fn the_list_follows_a_jump_to_a_late_mistake() {
    let mut text = String::new();
    let pawns = ["１", "２", "３", "４", "５", "６", "７", "８", "９"].into_iter().zip(1..);
    let pushes =
        pawns.flat_map(|(name, file)| [format!("{name}六歩({file}7)"), format!("{name}四歩({file}3)")]);
    let shuffles = ["５八玉(59)", "５二玉(51)", "４八玉(58)", "４二玉(52)", "３八玉(48)", "３二玉(42)"];
    let moves = pushes.chain(shuffles.map(String::from));
    for (ply, mv) in (1..).zip(moves) {
        let score = if ply % 2 == 0 { 900 } else { -900 };
        text += &format!("{ply} {mv}\n*#評価値={score}\n*#エンジン=Script [review]\n");
    }
    let mut screen = Screen::new();
    screen.paste(&text);
    screen.key(Key::Home);
    screen.click(&["Review"]);
    assert!(screen.shows("Reviewed by Script") && !screen.shows("☗K-3h Blunder"), "{:?}", screen.texts());
    screen.key(Key::End);
    let row = "23 ☗K-3h Blunder";

    screen.press(Modifiers::SHIFT, Key::ArrowLeft);

    screen.until("the row", |screen| screen.shows(row));
}

fn one_sides_moves_are_reviewed_from_the_dialog() {
    let mut screen = Screen::open(home_with(QUICK), Opening::default());
    screen.paste(BLUNDER);
    screen.carry_out(Command::ReviewOptions.into());
    assert!(screen.shows("The strongest: Komadai"), "{:?}", screen.texts());

    screen.click(&["Side", "Gote", "Review the game"]);

    screen.wait_for("Only 2 of the 4 moves are reviewed.");
    assert!(screen.shows("Mistake  ??: 0, 0") && screen.shows("Accuracy: , "), "{:?}", screen.texts());
}

fn a_folder_is_reviewed_beside_its_originals() {
    let mut screen = Screen::open(home_with(QUICK), Opening::default());
    fs::create_dir(screen.path("club")).unwrap();
    for name in ["a.kifu", "b.kifu"].iter() {
        fs::write(screen.path("club").join(name), BLUNDER).unwrap();
    }

    screen.carry_out(ReviewAction::Folder(screen.path("club"), Default::default()).into());
    screen.until("the end", |screen| screen.shows("Games reviewed: 2") && !screen.shows("Reviewing"));
    screen.click(&["b.kifu", "Review"]);

    assert!(screen.shows("Accuracy"));
    assert_eq!(fs::read_to_string(screen.path("club/b.kifu")).unwrap(), BLUNDER);
}

fn a_mate_is_shown_played_and_checked_for_second_solutions() {
    let mut screen = Screen::new();
    screen.paste(MATE_IN_THREE);

    screen.press(Modifiers::COMMAND, Key::M);
    screen.wait_for("Mate in 3");
    screen.click(&["Check for second solutions"]);
    screen.wait_for("no second solution");
    screen.click(&["☗B-5b+"]);

    assert!(screen.shows("5b, Sente's horse"));
    assert_eq!(screen.app().record().move_count(), 3);
}

fn analysis_says_when_there_is_a_mate_or_a_threat_of_one() {
    let mut screen = Screen::new();
    screen.paste("4k4/9/4P4/9/9/9/9/p8/4K4 w G 1 moves 9h9i+");

    screen.key(Key::Space);
    screen.wait_for("☖ is threatened with mate");
    screen.key(Key::End);
    screen.wait_for("☖ can be mated");
    screen.click(&["☖ can be mated"]);

    assert!(screen.shows("Mate in 1"));
}

fn a_book_shows_its_moves_and_an_engine_plays_from_it() {
    let players = r#"players: (black: Engine("builtin:random"), white: Human)"#;
    let mut screen = Screen::open(home_with(&format!("game: ({players})")), Opening::default());
    let start = "sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1";
    fs::write(screen.path("edge.db"), format!("#YANEURAOU-DB2016 1.00\n{start}\n1g1f none 12 20 5\n"))
        .unwrap();

    screen.carry_out(OpenFile(screen.path("edge.db")).into());
    screen.wait_for("Book move ☗P-1f");
    screen.click(&["Book move"]);
    screen.wait_for("no moves for this position");
    assert_eq!(screen.main_line(), "1g1f");

    screen.click(&["New game…", "Play from edge.db", "Start"]);
    screen.wait_for("Your move");
    assert_eq!(screen.main_line(), "1g1f");
}

fn an_overdue_engine_of_a_search_for_mate_can_be_given_up() {
    let folder = home_with("");
    let program = Program { wait: Duration::from_millis(50), ..mock::program(&["slow-usiok=600000"]) };
    let add = |list: &mut EngineList| {
        list.add(EngineEntry::new(program, Identity::parse("id name Slow")));
        Ok(())
    };
    Home::at(folder.path()).update(add).unwrap();
    let mut screen = Screen::open(folder, Opening::default());
    screen.press(Modifiers::COMMAND, Key::K);
    screen.enter("mate slow");
    screen.wait_for("It may only be slow to load");

    screen.click(&["Give up"]);

    screen.until("the search to end", |screen| !screen.shows("Give up") && !screen.shows("Searching"));
}
