//! What version 1 of each format stored, in the files beside this one, opens whole.

use std::fs;
use std::sync::Arc;

use egui::{Key, Modifiers};
use komadai::gui::{Command, Opening};
use komadai::record::NodeId;
use tempfile::TempDir;

use crate::screen::Screen;

crate::trials![
    settings_a_theme_and_a_recovery_copy_open_whole,
    a_reviewed_record_opens_whole_and_takes_another_review
];

fn home(files: &[(&str, &str)]) -> Arc<TempDir> {
    let folder = TempDir::new().unwrap();
    let settings = [
        ("window.ron", include_str!("stored/window.ron")),
        ("themes/tea.ron", include_str!("stored/tea.ron")),
    ];
    for (name, text) in settings.iter().chain(files) {
        komadai::files::write_atomically(&folder.path().join(name), text.as_bytes()).unwrap();
    }
    folder.into()
}

fn settings_a_theme_and_a_recovery_copy_open_whole() {
    let folder = home(&[("recovery/0123456789abcdef/00000000.ron", include_str!("stored/recovery.ron"))]);

    let mut screen = Screen::open(folder, Opening::default());

    screen.until("the recovered tab", |screen| screen.main_line() == "7g7f");
    let record = screen.app().record();
    assert_eq!(record[record.end_of_main_line()].notes().comment, "unsaved note");
    assert!(screen.shows("1 ☗7g7f") && screen.harness.ctx.zoom_factor() == 1.1, "{:?}", screen.texts());
    assert!(!screen.shows("tea.ron") && !screen.shows("window.ron"), "{:?}", screen.texts());

    screen.press(Modifiers::COMMAND, Key::Num0);
    let written = fs::read_to_string(screen.path("window.ron")).unwrap();
    for line in include_str!("stored/window.ron").lines().filter(|line| !line.contains("zoom")) {
        assert!(written.contains(line), "{line}");
    }
}

fn a_reviewed_record_opens_whole_and_takes_another_review() {
    let folder = home(&[("game.kifu", include_str!("stored/reviewed.kifu"))]);
    let opening = Opening { files: vec![folder.path().join("game.kifu")], ..Opening::default() };
    let mut screen = Screen::open(folder, opening);
    screen.press(Modifiers::SHIFT, Key::ArrowRight);
    assert!(screen.shows("8h, Sente's bishop") && screen.shows("Better: ☗"), "{:?}", screen.texts());
    let revised =
        |screen: &Screen| format!("{:?}", screen.app().record()[NodeId::ROOT].notes()).contains("nodes=3000");

    screen.carry_out(Command::Review.into());
    screen.until("the review", revised);

    let record = screen.app().record();
    assert_eq!(record[record.line_from(NodeId::ROOT).nth(2).unwrap()].notes().comment, "端を突く");
    assert_eq!(record[NodeId::ROOT].notes().evaluations.len(), 1);
}
