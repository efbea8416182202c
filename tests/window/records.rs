//! Opening, editing and saving records, and setting up positions.

use std::fs;

use egui::{Event, ImeEvent, Key, Modifiers, PointerButton};
use komadai::gui::{Action, Command, OpenFile, Opening, RecordAction, TabAction};
use komadai::record::{self, Format, NodeId};

use crate::screen::{Screen, home_with};

crate::trials![
    variations_are_promoted_cut_and_undone,
    comments_headers_and_marks_are_saved_with_the_record,
    a_format_that_would_lose_something_says_so_first,
    a_format_that_holds_it_all_is_one_click_away,
    a_pasted_path_opens_its_file,
    a_panic_of_the_windows_own_thread_keeps_the_last_edit,
    a_damaged_file_names_the_line_and_is_not_saved_over,
    a_file_changed_by_another_program_is_not_replaced_unasked,
    a_failed_save_is_reported_and_the_work_stays_unsaved,
    a_kif_is_saved_in_the_encoding_that_it_came_in,
    a_dot_in_a_name_is_not_taken_for_an_extension,
    a_read_only_file_is_not_replaced,
    moves_are_numbered_on_from_a_diagram,
    closing_with_changes_asks,
    a_copy_that_could_not_be_kept_is_tried_again,
    unsaved_edits_come_back_after_a_crash,
    another_record_is_merged_in,
    a_chosen_file_goes_to_the_tab_that_asked,
    saving_keeps_the_lines_that_begin_with_a_hash,
    a_line_saved_by_another_program_is_shown_and_can_be_played,
    autoplay_runs_to_the_end,
    the_current_move_stays_in_sight_as_the_window_shrinks,
    a_bookmark_and_a_comment_are_typed_apart,
    a_game_does_not_take_the_keyboard_from_a_comment,
    the_record_and_the_position_are_copied,
    a_position_is_set_up_and_what_is_wrong_is_said,
];

const GAME: &str = "先手：太郎\n▲７六歩 △３四歩 ▲２六歩\n";

fn with_file(name: &str, text: &str) -> Screen {
    let folder = home_with("");
    let path = folder.path().join(name);
    fs::write(&path, text).unwrap();
    Screen::open(folder, Opening { files: vec![path], ..Opening::default() })
}

fn save(screen: &mut Screen) {
    screen.press(Modifiers::COMMAND, Key::S);
}

fn variations_are_promoted_cut_and_undone() {
    let mut screen = with_file("game.ki2u", GAME);
    screen.click(&["1 ☗P-7f", "8c", "8d", "6i", "7h"]);
    assert_eq!(screen.main_line(), "7g7f 3c3d 2g2f");

    screen.click(&["Tree"]);
    screen.right_click("2 ☖P-8d");
    screen.click(&["Make this the main line"]);
    assert_eq!(screen.main_line(), "7g7f 8c8d 6i7h");
    screen.right_click("1 ☗P-7f");
    screen.click(&["Cut the moves after this"]);
    assert_eq!(screen.app().record().move_count(), 1);

    for _ in 0..2 {
        screen.press(Modifiers::COMMAND, Key::Z);
    }
    assert_eq!((screen.main_line().as_str(), screen.app().record().move_count()), ("7g7f 3c3d 2g2f", 5));
    screen.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(screen.main_line(), "7g7f 8c8d 6i7h");
}

fn comments_headers_and_marks_are_saved_with_the_record() {
    let mut screen = with_file("game.ki2u", GAME);
    screen.key(Key::ArrowRight);
    screen.drag("8h", "2b", PointerButton::Secondary);
    screen.right_click("5e");
    screen.click(&["Comment"]);
    screen.send(Event::Ime(ImeEvent::Commit("角道を開ける".into())));
    screen.click(&["Info", "Event"]);
    screen.enter("例会");

    save(&mut screen);

    let saved = &record::read(&fs::read(screen.path("game.ki2u")).unwrap()).unwrap().games[0];
    let notes = saved[saved[NodeId::ROOT].next().unwrap()].notes();
    assert_eq!((notes.comment.as_str(), notes.marks.len()), ("角道を開ける", 2));
    assert_eq!(saved.headers.get("棋戦"), Some("例会"));
}

fn a_format_that_would_lose_something_says_so_first() {
    let text = "PI\n+\n+7776FU\n";
    let mut screen = with_file("game.csa", text);
    screen.click(&["2g", "2f"]);

    save(&mut screen);
    assert!(screen.shows("variation") && screen.shows("Save as ."));
    assert_eq!(fs::read_to_string(screen.path("game.csa")).unwrap(), text);

    screen.click(&["Save anyway"]);
    assert_ne!(fs::read_to_string(screen.path("game.csa")).unwrap(), text);
}

fn a_format_that_holds_it_all_is_one_click_away() {
    let mut screen = with_file("game.csa", "PI\n+\n+7776FU\n");
    screen.click(&["2g", "2f"]);
    save(&mut screen);

    screen.click(&["Save as ."]);
    screen.settle();

    let saved = record::read(&fs::read(screen.path("game.kifu")).unwrap()).unwrap();
    assert_eq!(saved.games[0].move_count(), 2);
}

fn a_panic_of_the_windows_own_thread_keeps_the_last_edit() {
    let mut screen = Screen::new();
    let folder = screen.folder.clone();
    let mut app = screen.harness.state_mut().take().unwrap();

    let unwound = std::panic::catch_unwind(std::panic::AssertUnwindSafe(move || {
        app.carry_out(Action::from("9g9f".parse::<komadai::shogi::Move>().unwrap()));
        std::panic::resume_unwind(Box::new(()))
    }));

    let mut next = Screen::open(folder, Opening::default());
    next.press(Modifiers::COMMAND, Key::PageUp);
    assert!(unwound.is_err() && next.shows("crash.log"));
    assert_eq!(next.main_line(), "9g9f");
}

fn a_pasted_path_opens_its_file() {
    let mut screen = Screen::new();
    fs::write(screen.path("game.ki2u"), GAME).unwrap();

    screen.paste(&format!("\"{}\"\r\n", screen.path("game.ki2u").display()));

    assert!(screen.main_line().starts_with("7g7f 3c3d") && screen.shows("game.ki2u"));
}

fn a_damaged_file_names_the_line_and_is_not_saved_over() {
    let screen = with_file("game.kifu", "1 ７六歩(77)\n2 ３四歩(33)\n3 ？？？\n4 ８四歩(83)\n");

    assert!(screen.main_line().starts_with("7g7f 3c3d"));
    assert!(screen.shows("line 3") && screen.shows("the original stays as it is"));
}

fn a_file_changed_by_another_program_is_not_replaced_unasked() {
    let mut screen = with_file("game.ki2u", GAME);
    fs::write(screen.path("game.ki2u"), "▲５六歩\n").unwrap();
    let later = std::time::SystemTime::now() + std::time::Duration::from_secs(5);
    fs::File::options().write(true).open(screen.path("game.ki2u")).unwrap().set_modified(later).unwrap();

    save(&mut screen);

    assert!(screen.shows("changed by another program"));
    assert_eq!(fs::read_to_string(screen.path("game.ki2u")).unwrap(), "▲５六歩\n");
}

fn a_failed_save_is_reported_and_the_work_stays_unsaved() {
    let mut screen = with_file("game.ki2u", GAME);
    screen.click(&["2g", "2f"]);
    let inside_a_file = screen.path("game.ki2u").join("copy.kifu");

    let tab = screen.app().active_tab();
    screen.carry_out(tab.address(RecordAction::SaveTo {
        path: inside_a_file,
        format: Format::Kifu,
        close: true,
    }));

    assert!(screen.shows("copy.kifu"));
    screen.press(Modifiers::COMMAND, Key::W);
    assert!(screen.shows("Save the changes?"));
}

fn save_as(screen: &mut Screen, name: &str, format: Format) {
    let tab = screen.app().active_tab();
    screen.carry_out(tab.address(RecordAction::SaveTo { path: screen.path(name), format, close: false }));
    screen.settle();
}

fn a_kif_is_saved_in_the_encoding_that_it_came_in() {
    let format_of =
        |screen: &Screen, name| record::read(&fs::read(screen.path(name)).unwrap()).unwrap().format;
    let mut screen = with_file("game.kif", "先手：太郎\n1 ７六歩(77)\n");

    save(&mut screen);
    save_as(&mut screen, "copy.kif", Format::Kifu);
    save_as(&mut screen, "old.kif", Format::Kif);
    screen.press(Modifiers::COMMAND, Key::W);
    screen.carry_out(OpenFile(screen.path("old.kif")).into());
    save(&mut screen);

    let formats = ["game.kif", "copy.kif", "old.kif"].map(|name| format_of(&screen, name));
    assert_eq!(formats, [Format::Kifu, Format::Kifu, Format::Kif]);
}

fn a_dot_in_a_name_is_not_taken_for_an_extension() {
    let mut screen = with_file("game.ki2u", GAME);

    save_as(&mut screen, "2026.4.1 例会", Format::Kifu);

    assert!(screen.path("2026.4.1 例会.kifu").exists());
}

fn a_read_only_file_is_not_replaced() {
    let mut screen = with_file("game.ki2u", GAME);
    let mut permissions = fs::metadata(screen.path("game.ki2u")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(screen.path("game.ki2u"), permissions).unwrap();
    screen.click(&["2g", "2f"]);

    save(&mut screen);

    assert!(screen.shows("do not have permission"));
    assert_eq!(fs::read_to_string(screen.path("game.ki2u")).unwrap(), GAME);
}

fn moves_are_numbered_on_from_a_diagram() {
    let mut screen = with_file("end.usi", "sfen 4k4/9/4P4/9/9/9/9/9/4K4 b G 41 moves G*5b");

    assert!(screen.shows("41 ☗G*5b"));
    screen.click(&["Tree"]);
    assert!(screen.shows("41 ☗G*5b"));
}

fn a_copy_that_could_not_be_kept_is_tried_again() {
    let folder = home_with("");
    let in_the_way = folder.path().join("recovery");
    fs::write(&in_the_way, "").unwrap();
    let mut screen = Screen::open(folder, Opening::default());
    screen.click(&["5g", "5f"]);
    screen.wait_for(&in_the_way.display().to_string());

    fs::remove_file(&in_the_way).unwrap();

    screen.until("a copy", |_| in_the_way.exists());
}

fn closing_with_changes_asks() {
    let mut screen = with_file("game.ki2u", GAME);
    screen.click(&["2g", "2f"]);

    screen.press(Modifiers::COMMAND, Key::W);
    screen.key(Key::Escape);
    assert_eq!(screen.app().record().move_count(), 4);
    screen.press(Modifiers::COMMAND, Key::W);
    screen.key(Key::Enter);
    assert_eq!(screen.app().record().move_count(), 0);

    screen.click(&["File", "Open recent", "game.ki2u"]);
    assert_eq!(screen.app().record().move_count(), 4);
}

fn unsaved_edits_come_back_after_a_crash() {
    let mut screen = with_file("game.ki2u", GAME);
    screen.click(&["5g", "5f"]);
    let copies = |screen: &Screen| {
        fs::read_dir(screen.path("recovery"))
            .into_iter()
            .flatten()
            .flat_map(|window| fs::read_dir(window.unwrap().path()).unwrap())
    };
    screen.until("a copy", |screen| {
        copies(screen)
            .any(|copy| fs::read_to_string(copy.unwrap().path()).is_ok_and(|text| text.contains("forks")))
    });
    let record = screen.app().record().clone();
    let position = screen.app().position();
    let folder = screen.folder.clone();
    assert_eq!(
        Screen::open(folder.clone(), Opening::default()).main_line(),
        "",
        "a running window keeps its tabs"
    );

    drop(screen);
    let mut screen = Screen::open(folder, Opening::default());

    assert_eq!((screen.app().record(), screen.app().position()), (&record, position));
    screen.press(Modifiers::COMMAND, Key::W);
    assert!(screen.shows("“game.ki2u” has changes"));
}

fn another_record_is_merged_in() {
    let mut screen = with_file("game.ki2u", GAME);
    fs::write(screen.path("other.usi"), "startpos moves 7g7f 8c8d 6g6f").unwrap();

    screen.carry_out(RecordAction::Merge(screen.path("other.usi")).into());

    assert_eq!((screen.main_line().as_str(), screen.app().record().move_count()), ("7g7f 3c3d 2g2f", 5));
}

fn a_chosen_file_goes_to_the_tab_that_asked() {
    let mut screen = Screen::new();
    screen.paste("startpos moves 7g7f");
    let asker = screen.app().active_tab();
    screen.paste("startpos moves 2g2f");
    let other = screen.app().active_tab();
    fs::write(screen.path("other.usi"), "position startpos moves 7g7f 3c3d").unwrap();
    screen.carry_out(TabAction::Select(asker).into());
    screen.carry_out(Command::Merge.into());

    screen.carry_out(TabAction::Select(other).into());
    screen.enter(screen.path("other.usi").to_str().unwrap());

    assert_eq!((screen.app().active_tab(), screen.main_line()), (asker, "7g7f 3c3d".into()));
    screen.carry_out(TabAction::Select(other).into());
    assert_eq!(screen.app().record().move_count(), 1);
}

fn saving_keeps_the_lines_that_begin_with_a_hash() {
    let mut screen = with_file("game.kifu", "# 例会の棋譜\n1 ７六歩(77)\n");
    screen.key(Key::End);
    screen.click(&["3c", "3d"]);

    save(&mut screen);

    let text = fs::read_to_string(screen.path("game.kifu")).unwrap();
    assert!(text.contains("\n# 例会の棋譜\n") && text.contains("３四歩"), "{text}");
    assert!(!screen.path("replaced").exists());
}

fn a_bookmark_and_a_comment_are_typed_apart() {
    let mut screen = with_file("game.ki2u", GAME);
    screen.press(Modifiers::COMMAND, Key::B);

    screen.click(&["Comment"]);
    screen.send(Event::Text("好手".into()));
    screen.click(&["Bookmark"]);
    screen.enter("定跡");

    let notes = screen.app().record()[NodeId::ROOT].notes();
    assert_eq!((notes.comment.as_str(), notes.bookmark.as_deref()), ("好手", Some("定跡")));
}

fn a_game_does_not_take_the_keyboard_from_a_comment() {
    let mut screen = Screen::new();
    screen.carry_out(Command::QuickGame.into());
    screen.click(&["Comment"]);

    screen.carry_out(Action::from("7g7f".parse::<komadai::shogi::Move>().unwrap()));
    screen.until("a reply", |screen| screen.app().record().move_count() == 2);
    screen.send(Event::Text("初手".into()));

    assert_eq!(screen.app().record()[NodeId::ROOT].notes().comment, "初手");
}

fn the_current_move_stays_in_sight_as_the_window_shrinks() {
    let mut screen = with_file("game.usi", &format!("startpos moves{}", " 2h3h 8b7b 3h2h 7b8b".repeat(15)));
    screen.key(Key::End);

    screen.harness.set_size(egui::vec2(1024.0, 640.0));
    for _ in 0..5 {
        screen.settle();
    }

    assert!(screen.point("60 ☖R-8b").y < screen.point("Comment").y);
}

fn a_line_saved_by_another_program_is_shown_and_can_be_played() {
    let mut screen = with_file("game.kifu", "1 ７六歩(77)\n*#評価値=45\n*#読み筋=△８四歩▲６八銀\n");
    screen.key(Key::ArrowRight);

    screen.click(&["☗S-6h"]);

    assert_eq!(screen.main_line(), "7g7f 8c8d 7i6h");
}

fn autoplay_runs_to_the_end() {
    let mut screen = with_file("game.ki2u", GAME);

    screen.click(&["Autoplay"]);

    screen.wait_for("2f, Sente's pawn");
}

fn the_record_and_the_position_are_copied() {
    let mut screen = with_file("game.ki2u", GAME);
    screen.key(Key::ArrowRight);

    screen.send(Event::Copy);
    assert!(screen.clipboard.contains("3 ２六歩(27)"), "{}", screen.clipboard);
    screen.click(&["Edit", "Copy the position"]);
    assert!(screen.clipboard.contains("/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL w -"), "{}", screen.clipboard);
    screen.click(&["Edit", "Copy as", "CSA"]);
    assert!(screen.clipboard.contains("+2726FU"), "{}", screen.clipboard);
}

fn a_position_is_set_up_and_what_is_wrong_is_said() {
    let mut screen = Screen::new();
    screen.press(Modifiers::COMMAND, Key::E);
    screen.click(&["Start from", "Empty board"]);
    assert!(screen.shows("no king"));

    screen.drag("Piece box, king", "5a", PointerButton::Primary);
    screen.right_click("5a");
    screen.click(&["Piece box, pawn", "1a"]);
    assert!(screen.shows("the pawn on 1a can never move"));
    screen.drag("1a", "5c", PointerButton::Primary);
    screen.right_click("5c");
    screen.drag("Piece box, gold", "Sente's stand", PointerButton::Primary);
    screen.click(&["Gote"]);
    screen.press(Modifiers::COMMAND, Key::Z);
    screen.click(&["Done"]);

    assert_eq!(screen.app().record().start().sfen(), "4k4/9/4+P4/9/9/9/9/9/9 b G");
}
