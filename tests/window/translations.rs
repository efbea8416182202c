//! Every message is in both languages, is used, and can be drawn with the fonts that ship.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use egui::Key;
use komadai::gui::Opening;
use komadai::i18n::Language;

use crate::screen::{Screen, home_with};

crate::trials![
    both_languages_have_the_same_messages_and_arguments,
    the_code_and_the_catalogues_name_the_same_messages,
    every_message_is_given_all_its_arguments,
    the_fonts_have_every_character_of_every_message,
    the_window_speaks_japanese,
];

/// Each message's key, with the names of its arguments.
fn messages(language: Language) -> BTreeMap<String, BTreeSet<String>> {
    let (mut messages, mut key) = (BTreeMap::<_, BTreeSet<_>>::new(), "");
    for line in catalogues(language).lines().filter(|line| !line.starts_with('#')) {
        if let Some((name, _)) = line.split_once(" =").filter(|_| !line.starts_with(' ')) {
            assert!(messages.insert(name.to_owned(), BTreeSet::new()).is_none(), "{name} stands twice");
            assert!(komadai::MESSAGES.has_message(language, name), "{name} is not valid Fluent");
            key = name;
        }
        let arguments =
            line.split("{ $").skip(1).map(|rest| rest.split([' ', '}']).next().unwrap().to_owned());
        if let Some(known) = messages.get_mut(key) {
            known.extend(arguments.clone());
        }
    }
    messages
}

fn source(folder: &Path) -> String {
    let read = |path: std::path::PathBuf| {
        if path.is_dir() { source(&path) } else { std::fs::read_to_string(path).unwrap() }
    };
    folder.read_dir().unwrap().map(|entry| read(entry.unwrap().path())).collect()
}

fn catalogues(language: Language) -> String {
    source(
        &Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("assets/translations")
            .join(["en", "ja"][language as usize]),
    )
}

fn code() -> String {
    ["src", "crates"].map(|folder| source(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder))).concat()
}

fn both_languages_have_the_same_messages_and_arguments() {
    let [english, japanese] = Language::ALL.map(messages);
    let keys = english.keys().chain(japanese.keys());

    assert_eq!(keys.filter(|&key| english.get(key) != japanese.get(key)).collect::<Vec<_>>(), [""; 0]);
}

fn the_code_and_the_catalogues_name_the_same_messages() {
    let known = messages(Language::English);
    let code = code();
    let asked = code.replace("str!(", "");
    let asked =
        asked.split("tr!(").skip(1).filter_map(|rest| rest.trim_start().strip_prefix('"')?.split('"').next());

    assert_eq!(asked.filter(|&key| !known.contains_key(key)).collect::<Vec<_>>(), [""; 0], "missing");
    assert_eq!(
        known.keys().filter(|key| !code.contains(&format!("\"{key}\""))).collect::<Vec<_>>(),
        [""; 0],
        "unused"
    );
}

/// The names that the macro call with which `code` begins assigns to, outside any inner brackets.
fn named_arguments(code: &str) -> BTreeSet<String> {
    let mut outer = String::new();
    let mut depth = 0;
    let mut in_string = false;
    let mut previous = ' ';
    for letter in code.chars() {
        match letter {
            '"' if previous != '\\' && previous != '\'' => in_string = !in_string,
            _ if in_string => {}
            '(' | '[' | '{' => depth += 1,
            ')' if depth == 0 => break,
            ')' | ']' | '}' => depth -= 1,
            _ if depth == 0 => outer.push(letter),
            _ => {}
        }
        previous = letter;
    }
    outer.split(',').filter_map(|argument| Some(argument.split_once('=')?.0.trim().to_owned())).collect()
}

/// A message whose key is computed is checked when a test shows it.
fn every_message_is_given_all_its_arguments() {
    let known = messages(Language::English);
    let code = code().replace("str!(", "");
    let mut lacking = Vec::new();
    for (at, name) in code.match_indices("tr!(") {
        let call = code[at + name.len()..].trim_start();
        let Some(key) = call.strip_prefix('"').and_then(|rest| rest.split('"').next()) else { continue };
        lacking
            .extend(known[key].difference(&named_arguments(call)).map(|name| format!("{key} lacks {name}")));
    }

    assert_eq!(lacking, [""; 0]);
}

fn the_fonts_have_every_character_of_every_message() {
    let screen = Screen::new();
    let text = Language::ALL.map(catalogues).concat();
    let letters: BTreeSet<_> = text.chars().filter(|letter| !letter.is_control()).collect();
    let font = egui::FontId::proportional(14.0);

    let missing = |&letter: &char| !screen.harness.ctx.fonts_mut(|fonts| fonts.has_glyph(&font, letter));
    assert_eq!(letters.into_iter().filter(missing).collect::<String>(), "");
}

fn the_window_speaks_japanese() {
    let mut screen = Screen::open(home_with("language: Some(Japanese)"), Opening::default());

    screen.click(&["７七", "７六"]);
    assert!(screen.shows("1 ☗７六歩"));
    screen.key(Key::F1);
    assert!(screen.shows("キー操作"));
}
