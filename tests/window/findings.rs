//! What engines have found: remembered, read in full, and kept in the record.

use std::sync::Arc;

use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::{NodeT, Queryable};
use komadai::config::{EngineList, Home};
use komadai::gui::{Command, Opening};
use komadai::record::{Edit, Ending, NodeId};
use komadai::shogi::Color;
use tempfile::TempDir;

use crate::keyboard::ask;
use crate::screen::{Screen, home_with, register};

crate::trials![
    a_search_is_remembered_after_a_restart_by_whatever_moves_and_can_be_forgotten,
    a_remembered_search_stands_until_the_same_engine_is_as_deep,
    restricted_repeated_and_unwanted_searches_are_not_remembered,
    nothing_remembered_is_shown_in_a_game,
    a_damaged_store_is_reported_and_analysis_goes_on,
    lines_are_copied_and_kept_one_or_all_at_once,
    a_long_line_is_stepped_through_by_keys,
    a_time_limit_stops_each_search_and_scores_can_be_the_movers,
    a_comments_moves_are_previewed_and_played,
    transpositions_lead_to_each_other,
    impasse_points_are_counted_and_any_ending_is_added,
    common_options_have_help_and_two_profiles_are_compared,
    running_engines_are_listed_with_their_consoles,
    played_games_go_to_the_chosen_folder_or_else_to_the_usual_one,
];

const GAME: &str = "startpos moves 7g7f 3c3d 2g2f";

/// With two lines, the mock's `burst=40` reaches depth 20.
fn home(settings: &str, quirks: &[&str]) -> Arc<TempDir> {
    let folder =
        home_with(&format!(r#"notation: Some(Usi), analysts: [(engine: "Mock", lines: 2)], {settings}"#));
    register(&folder, "Mock", quirks);
    folder
}

fn at_end_of(folder: &Arc<TempDir>, game: &str) -> Screen {
    let mut screen = Screen::open(folder.clone(), Opening::default());
    screen.paste(game);
    screen.key(Key::End);
    screen
}

fn analyse(screen: &mut Screen, lines: usize) {
    screen.key(Key::Space);
    screen.until("the lines", |screen| links(screen).len() >= 2 * lines && screen.shows("Searching"));
}

/// Ends the window as the user would, so that its tabs do not come back as recovery copies.
fn quit(screen: Screen) {
    let recovery = screen.path("recovery");
    drop(screen);
    std::fs::remove_dir_all(recovery).ok();
}

fn links(screen: &Screen) -> Vec<String> {
    screen
        .harness
        .query_all_by_role(egui::Role::Link)
        .filter_map(|link| link.accesskit_node().label())
        .filter(|label| !label.starts_with("Book move"))
        .collect()
}

fn comment(screen: &Screen) -> String {
    let record = screen.app().record();
    record.walk().map(|node| record[node].notes().comment.as_str()).collect()
}

fn kept_depths(folder: &TempDir) -> Vec<u32> {
    let Ok(store) = rusqlite::Connection::open(folder.path().join("analysis.db")) else { return Vec::new() };
    let Ok(mut select) = store.prepare("SELECT depth FROM findings") else { return Vec::new() };
    select.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

fn a_search_is_remembered_after_a_restart_by_whatever_moves_and_can_be_forgotten() {
    let folder = home("", &["burst=40"]);
    let mut screen = at_end_of(&folder, GAME);
    analyse(&mut screen, 2);
    let found = links(&screen);
    quit(screen);

    let mut screen = at_end_of(&folder, "startpos moves 2g2f 3c3d 7g7f");
    screen.wait_for("Remembered: depth 20 · Mock");
    assert_eq!(links(&screen), found);
    let below = screen.point("Review with");
    screen.key(Key::Home);
    screen.wait_for("Nothing is remembered");
    assert_eq!((screen.shows("Remembered"), screen.point("Review with")), (false, below));

    screen.key(Key::End);
    screen.wait_for("Remembered");
    screen.carry_out(Command::NewTab.into());
    screen.paste(GAME);
    screen.key(Key::End);
    screen.wait_for("Remembered");
    ask(&mut screen, "forget all");
    screen.click(&["Forget"]);
    screen.until("an empty store", |screen| kept_depths(&folder).is_empty() && !screen.shows("Remembered"));
}

fn a_remembered_search_stands_until_the_same_engine_is_as_deep() {
    let folder = home("", &["burst=40"]);
    let mut screen = at_end_of(&folder, GAME);
    analyse(&mut screen, 2);
    quit(screen);
    let store = rusqlite::Connection::open(folder.path().join("analysis.db")).unwrap();
    store
        .execute(r#"UPDATE findings SET depth = 33, lines = replace(lines, '"depth":20', '"depth":33')"#, [])
        .unwrap();

    let mut screen = at_end_of(&folder, GAME);
    screen.key(Key::Space);
    screen.wait_for("remembered: depth 33, now 20");
    quit(screen);
    assert_eq!(kept_depths(&folder), [33]);

    let go_wild = |list: &mut EngineList| {
        list.engines[0].profiles[0].values.insert("Style".into(), "wild".into());
        Ok(())
    };
    Home::at(folder.path()).update(go_wild).unwrap();
    let mut screen = at_end_of(&folder, GAME);
    analyse(&mut screen, 3);
    screen.wait_for("depth 33 · Mock, before a change");
    assert!(!screen.shows("remembered: depth 33"));
}

fn restricted_repeated_and_unwanted_searches_are_not_remembered() {
    let folder = home("", &[]);
    let mut screen = at_end_of(&folder, "startpos moves 2h3h 8b7b 3h2h 7b8b");
    analyse(&mut screen, 2);
    quit(screen);
    assert_eq!(kept_depths(&folder), [0; 0], "a repetition");

    let mut screen = at_end_of(&folder, GAME);
    ask(&mut screen, "remember what");
    analyse(&mut screen, 2);
    screen.click(&["What about", "9c", "9d"]);
    ask(&mut screen, "remember what");
    screen
        .until("the move asked about", |screen| links(screen).first().is_some_and(|mv| mv.contains("9c9d")));
    quit(screen);
    assert_eq!(kept_depths(&folder), [0; 0], "unwanted, and then restricted");
}

fn nothing_remembered_is_shown_in_a_game() {
    let mut screen = at_end_of(&home("", &[]), GAME);
    screen.key(Key::Home);
    analyse(&mut screen, 2);
    screen.carry_out(Command::CloseAnalysis.into());
    screen.wait_for("Remembered");

    screen.carry_out(Command::QuickGame.into());
    screen.wait_for("Resign");
    screen.key(Key::V);

    assert!(links(&screen).is_empty() && !screen.shows("Remembered") && !screen.shows("The lines of"));
}

fn a_damaged_store_is_reported_and_analysis_goes_on() {
    let folder = home("", &[]);
    std::fs::write(folder.path().join("analysis.db"), "not a database, whatever its name says").unwrap();
    let mut screen = at_end_of(&folder, GAME);

    screen.wait_for("analysis.db.damaged");
    analyse(&mut screen, 2);
    quit(screen);

    assert_eq!(kept_depths(&folder), [1]);
}

fn lines_are_copied_and_kept_one_or_all_at_once() {
    let mut screen = at_end_of(&home("", &[]), GAME);
    screen.key(Key::ArrowLeft);
    analyse(&mut screen, 2);
    let (shown, position) = (links(&screen), screen.app().position());
    let text = |line: &[String]| {
        format!("[Mock, depth 1, +2 even] {}", line.join(" ").replace('☗', "▲").replace('☖', "△"))
    };

    screen.right_click(&shown[2]);
    screen.click(&["Copy the line"]);
    assert_eq!(screen.clipboard, text(&shown[2..]));

    for _ in 0..2 {
        ask(&mut screen, "put all in the comment");
        ask(&mut screen, "add all as variations");
    }
    assert_eq!(comment(&screen), [text(&shown[..2]), text(&shown[2..])].join("\n"));
    assert_eq!(links(&screen).len(), 8, "the comment's moves are links too");
    assert_eq!((screen.app().record().move_count(), screen.app().position()), (7, position));
    screen.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(screen.app().record().move_count(), 3);

    screen.key(Key::End);
    screen.carry_out(Edit::End(Ending::Resign).into());
    screen.wait_for("-3 even");
    ask(&mut screen, "put all in the comment");
    let record = screen.app().record();
    assert!(
        record[record.end_of_main_line()].notes().comment.contains("-3 even"),
        "the comment in view takes them"
    );
}

fn a_long_line_is_stepped_through_by_keys() {
    let mut screen = at_end_of(&home("", &["flood=100"]), GAME);
    analyse(&mut screen, 2);
    screen.key(Key::Space);
    screen.wait_for("Idle");
    assert!(screen.shows("Read the whole line"), "sixteen moves end in an ellipsis");

    screen.key(Key::V);
    for key in [Key::ArrowDown, Key::End, Key::ArrowRight, Key::ArrowLeft] {
        screen.key(key);
    }
    assert_eq!(screen.app().record().move_count(), 3);
    let small_board = screen.texts().into_iter().find(|text| text.matches('/').count() == 8).unwrap();
    screen.key(Key::Enter);

    assert_eq!((screen.app().record().move_count(), screen.app().position().sfen()), (3 + 15, small_board));
}

fn a_time_limit_stops_each_search_and_scores_can_be_the_movers() {
    let mut screen = at_end_of(&home("analysis: (seconds: Some(1))", &["slow-usiok=1200"]), GAME);
    screen.key(Key::Space);
    screen.wait_for("-3 even");
    screen.wait_for("Idle");

    ask(&mut screen, "mover's side");
    assert!(screen.shows("+3 even") && !screen.shows("-3 even"));

    screen.key(Key::ArrowLeft);
    screen.wait_for("+2 even");
    screen.wait_for("Idle");
    ask(&mut screen, "each position no limit");
    screen.wait_for("Searching");
}

fn a_comments_moves_are_previewed_and_played() {
    let mut screen = at_end_of(&home("", &[]), "▲7六歩△3四歩\n*Not Bx2b+ Sx2b. Or P-6f.");
    assert_eq!(links(&screen), ["Bx2b+", "Sx2b", "P-6f"]);

    screen.send(Event::PointerMoved(screen.point("Sx2b")));
    assert!(screen.shows("lnsgkg1nl/1r5s1/"), "no preview");
    screen.click(&["Sx2b"]);
    assert_eq!(screen.main_line(), "7g7f 3c3d 8h2b+ 3a2b");

    screen.key(Key::ArrowLeft);
    screen.key(Key::ArrowLeft);
    ask(&mut screen, "in the comment 6g6f");
    assert_eq!((screen.app().record().move_count(), screen.app().position().turn()), (5, Color::White));
}

fn transpositions_lead_to_each_other() {
    let mut screen = at_end_of(&home("", &[]), GAME);
    assert!(!screen.shows("Same position"));
    screen.key(Key::Home);
    screen.click(&["2g", "2f", "3c", "3d", "7g", "7f"]);

    screen.click(&["3 ☗2g2f, main line"]);
    assert!(screen.shows("3 ☗7g7f, variation"));
    screen.key(Key::J);
    assert!(screen.shows("3 ☗2g2f, main line"));
}

fn impasse_points_are_counted_and_any_ending_is_added() {
    let mut screen = at_end_of(&home("", &[]), "sfen +R+BGGSS+N+N+L/4K3+L/9/9/9/9/9/9/4k4 b 10P 1");
    ask(&mut screen, "impasse points");
    for row in
        ["in hand, Sente: 28", "27-point declaration, Sente: wins", "24-point declaration, Sente: draws"]
    {
        assert!(screen.shows(row), "{row}");
    }
    assert!(screen.shows("27-point declaration, Gote: not met"));
    screen.key(Key::Escape);

    ask(&mut screen, &Ending::DefaultWin.name());
    assert_eq!(
        (screen.main_line().as_str(), screen.app().record().children(NodeId::ROOT).count()),
        ("default_win", 1)
    );
}

fn common_options_have_help_and_two_profiles_are_compared() {
    let folder = home("", &[]);
    let prepare = |list: &mut EngineList| {
        let options =
            "option name Threads type spin default 4 min 1 max 8\noption name Own type check default true";
        list.engines[0].identity = komadai::usi::Identity::parse(options);
        list.engines[0].create_profile("lean", [("Threads".into(), "1".into())].into())
    };
    Home::at(folder.path()).update(prepare).unwrap();
    let mut screen = Screen::open(folder.clone(), Opening::default());
    screen.carry_out(Command::Engines.into());
    assert!(screen.shows("Threads: How many processor threads"));
    screen.key(Key::Escape);

    ask(&mut screen, "compare profiles");
    assert!(screen.shows("Threads: 4 | 1") && !screen.shows("Own: "));
    screen.click(&["All options"]);
    assert!(screen.shows("Own: true | true"));
    screen.control("Copy Threads to the left").focus();
    screen.settle();
    screen.key(Key::Enter);

    assert!(screen.shows("Threads: 1 | 1"));
    let saved: EngineList = Home::at(folder.path()).load().unwrap();
    assert_eq!(saved.engines[0].profiles[0].values, saved.engines[0].profiles[1].values);
}

fn running_engines_are_listed_with_their_consoles() {
    let mut screen = at_end_of(&home("", &["threads=3"]), GAME);
    ask(&mut screen, "running engines");
    assert!(screen.shows("No engine is analysing"));
    screen.key(Key::Escape);

    analyse(&mut screen, 2);
    ask(&mut screen, "running engines");
    assert!(["State: Searching", "Threads: 3", "Speed: 1.0M n/s"].iter().all(|fact| screen.shows(fact)));
    screen.click(&[&format!("{}: Mock", Command::Console.label())]);
    screen.wait_for("go infinite");
}

fn played_games_go_to_the_chosen_folder_or_else_to_the_usual_one() {
    let elsewhere = TempDir::new().unwrap();
    let blocked = elsewhere.path().join("a file");
    std::fs::write(&blocked, "").unwrap();
    let has_csa = |folder: &std::path::Path| {
        folder
            .read_dir()
            .into_iter()
            .flatten()
            .any(|entry| entry.unwrap().path().extension() == Some("csa".as_ref()))
    };
    for (chosen, is_usable) in [(elsewhere.path(), true), (&blocked, false)] {
        let folder = home(&format!("game_files: (folder: Some({chosen:?}))"), &[]);
        let mut screen = Screen::open(folder, Opening::default());
        ask(&mut screen, "played games csa");
        screen.carry_out(Command::QuickGame.into());

        let place = if is_usable { chosen.to_owned() } else { screen.path("games") };
        screen.until("the game's file", |_| has_csa(&place));
    }
}
