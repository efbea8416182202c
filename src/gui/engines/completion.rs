//! The console's line for typing, which completes the words that the engine knows.

use egui::text::{CCursor, CCursorRange};
use egui::{Key, Response, TextEdit, Ui};

use crate::engine::EngineHandle;
use crate::gui::look::controls;
use crate::tr;
use crate::usi::{Extension, Extensions, Identity, STANDARD_COMMANDS};

const GO_WORDS: [&str; 12] = [
    "btime",
    "wtime",
    "byoyomi",
    "binc",
    "winc",
    "movetime",
    "nodes",
    "depth",
    "infinite",
    "mate",
    "ponder",
    "searchmoves",
];
/// The extensions that are words of `go`, and not commands.
const GO_EXTENSIONS: [Extension; 3] = [Extension::IgnoreMoves, Extension::Book, Extension::DeclareWin];
const MOST_SHOWN: usize = 5;

/// Where the word being typed begins, and the words that it may become.
fn candidates(typed: &str, identity: &Identity, extensions: Extensions) -> (usize, Vec<String>) {
    const SET: &str = "setoption name ";
    let last = typed.rfind(' ').map_or(0, |space| space + 1);
    let (start, words): (_, Vec<&str>) = match typed.split_once(' ') {
        _ if typed.starts_with(SET) => {
            (SET.len(), identity.options.iter().map(|option| &*option.name).collect())
        }
        None => {
            let is_command = |word: &&str| {
                !GO_EXTENSIONS
                    .iter()
                    .chain(&[Extension::Id, Extension::FreePonder])
                    .any(|it| it.word() == *word)
            };
            let own = identity.commands.iter().map(String::as_str).filter(is_command);
            (
                0,
                STANDARD_COMMANDS
                    .into_iter()
                    .chain(own.filter(|word| !STANDARD_COMMANDS.contains(word)))
                    .collect(),
            )
        }
        Some(("go", _)) => {
            let own =
                GO_EXTENSIONS.into_iter().filter(|&extension| extensions.has(extension)).map(Extension::word);
            (last, GO_WORDS.into_iter().chain(own).collect())
        }
        Some(("setoption", _)) => (last, vec!["name"]),
        Some(("position", rest)) if !rest.contains(' ') => (last, vec!["startpos", "sfen"]),
        Some(_) => (last, Vec::new()),
    };
    let begun = typed[start..].to_lowercase();
    let fitting =
        words.into_iter().filter(|word| !typed.is_empty() && word.to_lowercase().starts_with(&begun));
    (start, fitting.map(str::to_owned).collect())
}

/// The field, with the likely words beside it. Tab takes the first, and a click any.
pub fn field(ui: &mut Ui, typed: &mut String, engine: &EngineHandle) -> Response {
    let (start, words) = candidates(typed, &engine.identity().unwrap_or_default(), engine.extensions());
    let id = ui.make_persistent_id("typed");
    let hint = tr!("console-type");
    let tabbed = ui.memory(|memory| memory.has_focus(id)) && ui.input(|input| input.key_pressed(Key::Tab));
    let mut chosen = words.first().filter(|_| tabbed);
    let mut response = None;
    let offers = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (index, word) in words.iter().enumerate().take(MOST_SHOWN).rev() {
            if ui.add(egui::Button::new(word).selected(index == 0)).clicked() {
                chosen = Some(word);
            }
        }
        if !words.is_empty() {
            ui.label(controls::faint(tr!("console-tab")));
        }
    };
    controls::ends(ui, offers, |ui| {
        response = Some(ui.add(controls::field(typed, &hint).id(id).lock_focus(!words.is_empty())))
    });
    let response = response.expect("both ends are drawn").accessible_name(hint);
    if let Some(word) = chosen {
        typed.replace_range(start.., &format!("{word} "));
        let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
        state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(typed.chars().count()))));
        state.store(ui.ctx(), id);
        response.request_focus();
        ui.request_repaint();
    }
    response
}
