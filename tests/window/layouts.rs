//! The panels' layouts, and what comes back when the window opens again.

use std::fs;
use std::sync::Arc;

use egui::{Event, Key, Modifiers, PointerButton, Rect, Role, pos2, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use komadai::config::EngineChoice;
use komadai::gui::{Command, Opening};
use tempfile::TempDir;

use crate::screen::{Screen, home_with, register};

crate::trials![
    a_laptop_shows_two_engines_twelve_moves_and_a_graph,
    the_smallest_window_shows_two_engines_the_moves_and_the_graph,
    the_smallest_window_shows_three_tabs_and_every_menu_under_its_name,
    analysts_are_lettered_from_a_in_a_game_that_engines_played,
    a_wide_window_shows_every_panel_at_once_in_larger_type,
    half_a_screen_has_the_stands_above_and_below,
    the_board_stays_still_from_the_first_screen_into_a_game,
    a_panel_is_dragged_into_a_stack_and_beside_one_and_stays_there,
    a_panel_is_dropped_between_two_in_a_column_that_has_a_low_one,
    an_edge_is_dragged_and_stays_there,
    the_cards_get_room_in_a_layout_that_was_made_without_them,
    panels_are_reached_moved_closed_and_reopened_by_keyboard,
    a_panels_menu_resizes_it,
    a_damaged_layout_gives_way_to_a_ready_one,
    a_layout_from_a_larger_screen_gives_way_to_a_ready_one,
    tabs_come_back_once_with_their_cursors,
    a_tab_of_a_crash_and_of_an_earlier_exit_comes_back_once,
    problems_come_back_in_their_place_and_behind_what_was_asked_for,
    one_key_returns_to_the_main_line,
    a_toast_covers_no_control,
    escape_puts_toasts_away_once_no_dialog_is_open,
    the_end_of_a_game_is_said_over_the_board,
    a_double_click_presses_nothing_that_comes_under_the_pointer,
    what_was_analysed_stays_out_of_a_new_game,
];

const GAME: &str = "startpos moves 7g7f 3c3d 2g2f 8c8d 2f2e 8d8e 6i7h 4a3b 2e2d 2c2d 2h2d 8e8f 8g8f 8b8f 2d3d 2b3c \
                    3d3f 8f8d 3f2f 3a2b";

fn open(folder: Arc<TempDir>, size: [f32; 2], opening: Opening) -> Screen {
    let mut screen = Screen::open(folder, opening);
    screen.harness.set_size(size.into());
    screen.settle();
    screen
}

fn studying(folder: Arc<TempDir>, size: [f32; 2]) -> Screen {
    let mut screen = open(folder, size, Opening::default());
    screen.paste(GAME);
    screen
}

fn analysing_with_two(size: [f32; 2]) -> Screen {
    let folder = home_with("");
    let analysts = ["Alpha", "Beta"].map(|name| {
        register(&folder, name, &[]);
        name.parse::<EngineChoice>().unwrap()
    });
    let mut screen = open(folder, size, Opening { analysts: analysts.into(), ..Opening::default() });
    screen.paste(GAME);
    screen.until("both engines", |screen| {
        screen.texts().iter().filter(|text| *text == "Searching").count() >= 2
    });
    screen.settle();
    screen
}

#[track_caller]
fn heading(screen: &Screen, name: &str) -> Rect {
    screen.harness.get_by_role_and_label(Role::Tab, name).rect()
}

fn is_in_front(screen: &Screen, name: &str) -> bool {
    let node = screen.harness.get_by_role_and_label(Role::Tab, name).accesskit_node();
    node.is_selected() == Some(true) || node.toggled() == Some(egui::accesskit::Toggled::True)
}

fn drag(screen: &mut Screen, from: egui::Pos2, to: egui::Pos2) {
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    let halfway = Event::PointerMoved(from.lerp(to, 0.5));
    for event in
        [Event::PointerMoved(from), button(from, true), halfway, Event::PointerMoved(to), button(to, false)]
    {
        screen.send(event);
    }
}

fn quit(mut screen: Screen) -> Arc<TempDir> {
    eframe::App::on_exit(screen.harness.state_mut().as_mut().unwrap(), None);
    screen.folder.clone()
}

/// Ends it without a word, once it has recovery copies of its `tabs`.
fn crash(mut screen: Screen, tabs: usize) -> Arc<TempDir> {
    screen.until("the recovery copies", |screen| {
        let windows = fs::read_dir(screen.path("recovery")).into_iter().flatten().flatten();
        let files = windows.flat_map(|window| fs::read_dir(window.path()).into_iter().flatten().flatten());
        files.filter(|file| file.path().extension() == Some("ron".as_ref())).count() == tabs
    });
    screen.folder.clone()
}

fn a_laptop_shows_two_engines_twelve_moves_and_a_graph() {
    // The second is what a title bar and a task bar leave.
    for size in [[1366.0, 768.0], [1366.0, 697.0]] {
        let screen = analysing_with_two(size);

        let list = heading(&screen, "Moves").bottom()..=heading(&screen, "Comment").top();
        let rows = screen.harness.query_all_by_role(Role::ListItem).map(|row| row.rect());
        assert!(rows.filter(|row| list.contains(&row.top()) && list.contains(&row.bottom())).count() >= 12);
        let graph = screen.harness.get_by_role_and_label(Role::Figure, "Graph").rect();
        // Its words above and its numbers below take 34.
        assert!(graph.height() - 34.0 >= 120.0 && graph.bottom() <= size[1], "{graph:?}");
        for engine in screen.harness.query_all_by_label("Searching") {
            assert!(engine.rect().bottom() + 70.0 < heading(&screen, "Book").top());
        }
    }
}

fn the_smallest_window_shows_two_engines_the_moves_and_the_graph() {
    let screen = analysing_with_two([1024.0, 640.0]);

    for name in ["Moves", "Game and engines", "Evaluation"] {
        assert!(is_in_front(&screen, name), "{name}");
    }
    assert!(heading(&screen, "Comment").top() - heading(&screen, "Moves").bottom() > 300.0);
    for engine in screen.harness.query_all_by_label("Searching") {
        assert!(engine.rect().bottom() + 70.0 < heading(&screen, "Evaluation").top());
    }
}

fn the_smallest_window_shows_three_tabs_and_every_menu_under_its_name() {
    let mut screen = analysing_with_two([1024.0, 640.0]);
    let stop = screen.point("Stop");
    screen.carry_out(Command::NewTab.into());
    screen.carry_out(Command::NewTab.into());
    assert!(screen.harness.query_by_label("All tabs").is_none());
    assert_eq!(screen.point("Stop"), stop);

    for (menu, first) in [("File", "New"), ("Edit", "Undo"), ("Analysis", "Stop")] {
        let name = screen.control(menu).rect();
        screen.click(&[menu]);
        let starts = |node: &egui_kittest::Node| {
            node.rect().left() < name.right()
                && node.accesskit_node().label().is_some_and(|label| label.starts_with(first))
        };
        let item = screen.harness.query_all_by_role(Role::Button).rfind(starts).unwrap().rect();
        assert!(item.top() >= name.bottom(), "{menu}: {item:?}");
        screen.key(Key::Escape);
    }
}

fn analysts_are_lettered_from_a_in_a_game_that_engines_played() {
    let mut screen = analysing_with_two([1366.0, 768.0]);

    screen.paste("1 ７六歩(77)\n**評価値=45\n2 ３四歩(33)\n");

    let record = screen.app().record();
    let first = record[komadai::record::NodeId::ROOT].next().unwrap();
    assert!(record[first].notes().evaluation(komadai::record::Source::Player).is_some());
    let has = |letter| screen.harness.query_by_role_and_label(Role::Image, letter).is_some();
    assert_eq!(["A", "B", "C"].map(has), [true, true, false]);
}

fn a_wide_window_shows_every_panel_at_once_in_larger_type() {
    let screen = analysing_with_two([1920.0, 1080.0]);

    for name in ["Moves", "Comment", "Game and engines", "Book", "Evaluation"] {
        assert!(is_in_front(&screen, name), "{name}");
    }
    assert!(screen.harness.ctx.zoom_factor() > 1.1);
}

fn half_a_screen_has_the_stands_above_and_below() {
    let screen = studying(home_with(""), [960.0, 1080.0]);

    let [top, bottom] = ["5a", "5i"].map(|square| screen.control(square).rect());
    assert!(screen.point("Gote's stand").y < top.top() && screen.point("Sente's stand").y > bottom.bottom());
    assert!(bottom.bottom() - top.top() > 1080.0 / 2.0, "{top:?} {bottom:?}");
}

fn the_board_stays_still_from_the_first_screen_into_a_game() {
    for size in [[1024.0, 640.0], [1366.0, 768.0], [960.0, 1080.0]] {
        let mut screen = open(home_with(""), size, Opening::default());
        let before = screen.point("5e");

        screen.click(&["7g", "7f"]);
        assert_eq!(screen.point("5e"), before);

        screen.carry_out(Command::QuickGame.into());
        screen.wait_for("Your move");
        assert_eq!(screen.point("5e"), before);
    }
}

fn a_panel_is_dragged_into_a_stack_and_beside_one_and_stays_there() {
    let mut screen = studying(home_with(""), [1366.0, 768.0]);
    let [review, info] = ["Review", "Info"].map(|name| heading(&screen, name));

    drag(&mut screen, info.center(), review.center() + vec2(160.0, 190.0));
    assert!(heading(&screen, "Info").top() == review.top() && is_in_front(&screen, "Info"));

    let tree = heading(&screen, "Tree");
    drag(&mut screen, tree.center(), review.center() + vec2(160.0, 310.0));
    assert!(
        heading(&screen, "Tree").top() > review.bottom() && heading(&screen, "Tree").left() == review.left()
    );
    assert_eq!(heading(&screen, "Info").top(), heading(&screen, "Book").top());

    let place = heading(&screen, "Tree");
    let mut screen = studying(quit(screen), [1366.0, 768.0]);
    assert_eq!(heading(&screen, "Tree"), place);

    screen.click(&["View", "Layout", "Reset the layouts"]);
    assert_eq!(heading(&screen, "Tree"), tree);
}

fn a_panel_is_dropped_between_two_in_a_column_that_has_a_low_one() {
    let mut screen = studying(home_with(""), [1366.0, 768.0]);
    let [tree, graph] = ["Tree", "Evaluation"].map(|name| heading(&screen, name));

    drag(&mut screen, tree.center(), pos2(graph.left() + 180.0, graph.top() - 8.0));

    let column = ["Game and engines", "Review", "Tree", "Evaluation"].map(|name| heading(&screen, name));
    for pair in column.windows(2) {
        assert!(pair[0].left() == pair[1].left() && pair[0].top() + 60.0 < pair[1].top(), "{column:?}");
    }
}

fn an_edge_is_dragged_and_stays_there() {
    let mut screen = studying(home_with(""), [1366.0, 768.0]);
    let before = heading(&screen, "Review").left();

    drag(&mut screen, pos2(before - 7.0, 300.0), pos2(before - 107.0, 300.0));

    let screen = studying(quit(screen), [1366.0, 768.0]);
    assert!((heading(&screen, "Review").left() - (before - 100.0)).abs() < 9.0);
}

fn a_panels_menu_resizes_it() {
    let mut screen = studying(home_with(""), [1366.0, 768.0]);
    let before = heading(&screen, "Evaluation");

    for change in ["Wider", "Taller"] {
        screen.click(&["Move or close “Evaluation”", change]);
    }

    let after = heading(&screen, "Evaluation");
    assert!(after.left() < before.left() - 20.0 && after.top() < before.top() - 10.0, "{before} {after}");
}

fn panels_are_reached_moved_closed_and_reopened_by_keyboard() {
    let mut screen = studying(home_with(""), [1366.0, 768.0]);
    for name in [
        "Moves",
        "Tree",
        "Info",
        "Comment",
        "Game and engines",
        "Review",
        "Book",
        "Explorer",
        "Evaluation",
        "Time",
    ] {
        screen.key(Key::F6);
        assert!(screen.harness.get_by_role_and_label(Role::Tab, name).is_focused(), "{name}");
        assert!(is_in_front(&screen, name), "{name}");
    }

    screen.harness.get_by_label("Move or close “Time”").focus();
    screen.settle();
    for key in [Key::Enter, Key::ArrowDown, Key::ArrowDown, Key::Enter] {
        screen.key(key);
    }
    assert!(heading(&screen, "Time").top() > screen.point("5i").y && heading(&screen, "Time").left() < 20.0);

    let palette = |screen: &mut Screen, words| {
        screen.press(Modifiers::COMMAND, Key::K);
        screen.enter(words);
    };
    let book = heading(&screen, "Book");
    palette(&mut screen, "panels book");
    assert!(screen.harness.query_by_role_and_label(Role::Tab, "Book").is_none());
    palette(&mut screen, "panels book");
    assert_eq!(heading(&screen, "Book"), book);
}

fn with_layout(arrangement: &str) -> Arc<TempDir> {
    let folder = home_with("");
    let text = format!(
        "(version: 1, data: (own: [((Study, Medium), {arrangement}), ((Analyse, Medium), {arrangement})]))"
    );
    fs::write(folder.path().join("layouts.ron"), text).unwrap();
    folder
}

fn the_cards_get_room_in_a_layout_that_was_made_without_them() {
    let column = "Split(Down, [(1.0, Stack([Cards])), (9.0, Stack([Moves]))])";
    let mut screen =
        studying(with_layout(&format!("Split(Across, [(2.0, Board), (1.0, {column})])")), [1366.0, 768.0]);
    let before = heading(&screen, "Moves").top();

    screen.key(Key::Space);
    screen.wait_for("Searching");
    screen.settle();

    assert!(heading(&screen, "Moves").top() > before + 10.0);
}

fn a_damaged_layout_gives_way_to_a_ready_one() {
    let ready = heading(&studying(home_with(""), [1366.0, 768.0]), "Moves");
    let beside = |share: &str, part: &str| format!("Split(Across, [(2.0, Board), ({share}, {part})])");
    let sound = studying(with_layout(&beside("1.0", "Stack([Moves])")), [1366.0, 768.0]);
    assert!(heading(&sound, "Moves").left() > 800.0 && sound.shows("Game and engines"));

    for damaged in [
        "Split(Across, [(2.0, Bo".to_owned(),
        "Stack([Moves])".to_owned(),
        "Split(Down, [(1.0, ".repeat(5000),
        beside("1.0", "Board"),
        beside("1.0", "Stack([])"),
        beside("1.0", "Stack([Moves, Moves])"),
        beside("1.0", "Stack([Weather])"),
        beside("NaN", "Stack([Moves])"),
        beside("inf", "Stack([Moves])"),
        beside("-1.0", "Stack([Moves])"),
    ] {
        let mut screen = studying(with_layout(&damaged), [1366.0, 768.0]);
        assert_eq!(heading(&screen, "Moves"), ready, "{damaged:.80}");

        screen.click(&["Move or close “Moves”", "Move to the right edge"]);
        assert!(fs::read_to_string(screen.path("layouts.ron")).unwrap().contains("Comment"), "{damaged:.80}");
    }
}

fn a_layout_from_a_larger_screen_gives_way_to_a_ready_one() {
    let folder = with_layout("Split(Across, [(8.5, Board), (1.0, Stack([Moves]))])");
    let mut screen = studying(folder, [1490.0, 800.0]);
    assert!(heading(&screen, "Moves").left() > 800.0);

    screen.harness.set_size(vec2(1280.0, 720.0));
    screen.settle();

    assert!(heading(&screen, "Moves").left() < 20.0);
}

fn tabs_come_back_once_with_their_cursors() {
    let folder = home_with("");
    let files = ["a.usi", "b.usi", "gone.usi"].map(|name| folder.path().join(name));
    for file in &files {
        fs::write(file, GAME).unwrap();
    }
    let mut screen = Screen::open(folder, Opening { files: files.to_vec(), ..Opening::default() });
    screen.click(&["b.usi"]);
    for key in [Key::Home, Key::ArrowRight, Key::ArrowRight, Key::F] {
        screen.key(key);
    }
    let position = screen.app().position();
    let folder = quit(screen);
    fs::remove_file(&files[2]).unwrap();

    let screen = Screen::open(folder.clone(), Opening::default());

    assert_eq!(screen.app().position(), position);
    assert!(screen.point("5a").y > screen.point("5i").y && screen.shows("a.usi"));
    assert!(screen.shows("was left closed") && screen.shows("gone.usi"));
    assert!(!Screen::open(folder, Opening::default()).shows("a.usi"));
}

fn problems_come_back_in_their_place_and_behind_what_was_asked_for() {
    let folder = home_with("");
    let [first, second] = ["a.usi", "b.usi"].map(|name| folder.path().join(name));
    fs::write(&first, "startpos moves 7g7f").unwrap();
    fs::write(&second, "startpos moves 2g2f").unwrap();
    let mut screen = Screen::open(folder, Opening::default());
    screen.carry_out(Command::Tsume.into());
    screen.drop_file(first);

    let screen = Screen::open(quit(screen), Opening::default());

    assert!(!screen.shows("Problem 1") && screen.main_line() == "7g7f");

    let mut screen = Screen::open(crash(screen, 2), Opening { files: vec![second], ..Opening::default() });

    assert!(!screen.shows("Problem 1") && screen.main_line() == "2g2f");
    screen.carry_out(Command::NextTab.into());
    assert!(screen.shows("Problem 1"));
}

fn a_tab_of_a_crash_and_of_an_earlier_exit_comes_back_once() {
    let folder = home_with("");
    let files = ["a.usi", "b.usi"].map(|name| folder.path().join(name));
    fs::write(&files[0], "startpos moves 7g7f").unwrap();
    fs::write(&files[1], "startpos moves 2g2f").unwrap();
    let screen = Screen::open(folder, Opening { files: files.to_vec(), ..Opening::default() });
    let screen = Screen::open(quit(screen), Opening { files: files[..1].to_vec(), ..Opening::default() });

    let mut screen = Screen::open(crash(screen, 1), Opening::default());

    for line in ["7g7f", "2g2f", "7g7f", "2g2f"] {
        assert_eq!(screen.main_line(), line);
        screen.carry_out(Command::NextTab.into());
    }
}

fn one_key_returns_to_the_main_line() {
    let mut screen = studying(home_with(""), [1366.0, 768.0]);
    screen.key(Key::Home);
    screen.key(Key::ArrowRight);
    let main = screen.app().position();
    assert!(!screen.shows("Back to the main line"));
    screen.key(Key::Home);
    screen.click(&["5g", "5f", "5c", "5d"]);
    assert!(screen.shows("Back to the main line"));

    screen.key(Key::M);

    assert!(screen.app().position() == main && !screen.shows("Back to the main line"));
}

fn a_toast_covers_no_control() {
    let mut screen = studying(home_with(""), [1024.0, 640.0]);
    let before = screen.point("5e");
    screen.carry_out(Command::CopyPosition.into());
    assert_eq!(screen.point("5e"), before);

    screen.drop_file(screen.path(&"long".repeat(50)));

    let toast = screen.harness.query_all_by_role(Role::Label).map(|label| label.rect()).next_back().unwrap();
    assert!(toast.bottom() > 635.0 && toast.height() > 30.0, "{toast:?}");
    for role in [Role::Button, Role::GridCell, Role::Figure, Role::Tab] {
        assert!(screen.harness.query_all_by_role(role).all(|node| node.rect().bottom() <= toast.top()));
    }
}

fn escape_puts_toasts_away_once_no_dialog_is_open() {
    let mut screen = studying(home_with(""), [1024.0, 640.0]);
    let before = screen.point("5i");
    screen.drop_file(screen.path(&"long".repeat(50)));
    screen.carry_out(Command::About.into());

    screen.key(Key::Escape);
    assert!(screen.shows("longlong") && screen.point("5i") != before);

    screen.key(Key::Escape);
    assert!(!screen.shows("longlong") && screen.point("5i") == before);
}

fn the_end_of_a_game_is_said_over_the_board() {
    let mut screen = Screen::new();
    screen.click(&["Play the computer"]);
    screen.wait_for("Your move");
    screen.click(&["Resign", "Resign"]);
    screen.wait_for("Show the board");
    screen.settle();

    let board = screen.control("9a").rect().union(screen.control("1i").rect());
    assert!(board.contains(screen.point("Rematch")) && board.contains(screen.point("Review the game")));

    screen.key(Key::Escape);
    assert!(!screen.shows("Show the board") && !board.contains(screen.point("Rematch")));
}

fn a_double_click_presses_nothing_that_comes_under_the_pointer() {
    let mut rehearsal = Screen::new();
    let play = rehearsal.control("Play the computer").rect();
    rehearsal.click(&["Play the computer"]);
    rehearsal.wait_for("Your move");
    let both = play.intersect(rehearsal.control("Hint").rect());
    assert!(both.is_positive(), "{play:?} {:?}", rehearsal.control("Hint").rect());
    let pos = both.center();
    let click = |screen: &mut Screen| {
        let button = |pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        screen.harness.input_mut().events.extend([Event::PointerMoved(pos), button(true), button(false)]);
        screen.harness.run_steps(3);
    };
    let has_hint = |screen: &Screen| screen.shows("Looking for a hint…") || screen.shows("Hint: ");
    let mut screen = Screen::new();

    click(&mut screen);
    click(&mut screen);
    assert!(!has_hint(&screen));

    screen.wait_for("Your move");
    screen.harness.run_steps(10);
    click(&mut screen);
    assert!(has_hint(&screen));
}

fn what_was_analysed_stays_out_of_a_new_game() {
    let mut screen = Screen::new();
    screen.key(Key::Space);
    screen.wait_for("Chances to win");
    screen.key(Key::Space);

    screen.carry_out(Command::QuickGame.into());

    screen.wait_for("Your move");
    assert!(!screen.shows("Chances to win") && !screen.shows("even"), "{:?}", screen.texts());
}
