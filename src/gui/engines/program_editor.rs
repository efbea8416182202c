//! How an engine is started: its file, arguments, working folder, environment and machine.

use std::path::PathBuf;
use std::time::Duration;

use egui::{DragValue, TextEdit, Ui, vec2};

use super::engine_files;
use crate::config::{Program, Ssh};
use crate::gui::look::controls;
use crate::gui::look::icon::Icon;
use crate::gui::shell::{Actions, FileDialog, settled_field};
use crate::tr;

/// Returns the program if the user has changed it. `engine` is its name, if it is registered.
pub fn edit(ui: &mut Ui, program: &Program, engine: Option<&str>, actions: &mut Actions) -> Option<Program> {
    let mut edited = program.clone();
    // A dialog cannot look into another machine.
    let engine = engine.filter(|_| program.ssh.is_none());
    edited.ssh = machine(ui, program.ssh.as_ref());
    let mut path_row =
        |ui: &mut Ui, label: String, value: String, hint: String, dialog: fn(String) -> FileDialog| {
            let mut typed = None;
            let browse = |ui: &mut Ui| {
                if let Some(engine) = engine {
                    actions.on_click(
                        controls::icon_button(ui, Icon::Folder, &tr!("browse")),
                        dialog(engine.to_owned()),
                    );
                }
            };
            controls::form_row(ui, &label, |ui| {
                controls::ends(ui, browse, |ui| {
                    typed = settled_field(ui, &label, &value, |text| controls::field(text, &hint))
                });
            });
            // Windows puts quotes around a path that is copied.
            typed.map(|text| PathBuf::from(text.trim().trim_matches('"')))
        };
    if let Some(path) = path_row(
        ui,
        tr!("program-file"),
        program.path.display().to_string(),
        String::new(),
        engine_files::program,
    ) {
        edited.path = if edited.ssh.is_some() { path } else { Program::new(path).path };
    }
    let folder = program.folder.as_ref().map(|folder| folder.display().to_string()).unwrap_or_default();
    if let Some(folder) =
        path_row(ui, tr!("program-folder"), folder, tr!("program-folder-hint"), engine_files::working_folder)
    {
        edited.folder = Some(folder).filter(|folder| !folder.as_os_str().is_empty());
    }

    let line = line(&program.args);
    let typed = controls::form_row(ui, &tr!("program-arguments"), |ui| {
        settled_field(ui, &tr!("program-arguments"), &line, |text| {
            controls::field(text, &tr!("program-arguments-hint"))
        })
    });
    if let Some(line) = typed {
        edited.args = words(&line);
    }

    let lines: Vec<_> = program.env.iter().map(|(name, value)| format!("{name}={value}")).collect();
    let typed = controls::form_row(ui, &tr!("program-environment"), |ui| {
        settled_field(ui, &tr!("program-environment"), &lines.join("\n"), |text| {
            let field = TextEdit::multiline(text).hint_text(tr!("program-environment-hint")).desired_rows(2);
            field.margin(vec2(8.0, 5.0)).desired_width(f32::INFINITY)
        })
    });
    if let Some(text) = typed {
        let pairs = text.lines().map(|line| line.split_once('=').unwrap_or((line, "")));
        let pairs = pairs.map(|(name, value)| (name.trim().to_owned(), value.trim().to_owned()));
        edited.env = pairs.filter(|(name, _)| !name.is_empty()).collect();
    }

    controls::form_row(ui, &tr!("program-wait"), |ui| {
        let mut seconds = program.wait.as_secs();
        let drag = DragValue::new(&mut seconds)
            .range(1..=3600)
            .update_while_editing(false)
            .suffix(format!(" {}", tr!("unit-seconds")));
        if ui.add(drag).accessible_name(tr!("program-wait")).changed() {
            edited.wait = Duration::from_secs(seconds);
        }
    });
    Some(edited).filter(|edited| edited != program)
}

/// The machine that the engine runs on, as the user leaves it.
fn machine(ui: &mut Ui, ssh: Option<&Ssh>) -> Option<Ssh> {
    let mut edited = ssh.cloned().unwrap_or_default();
    let mut row = |label: String, value: &str, hint: String| {
        controls::form_row(ui, &label, |ui| {
            settled_field(ui, &label, value, |text| controls::field(text, &hint))
        })
    };
    if let Some(host) = row(tr!("program-ssh-host"), &edited.host, tr!("program-ssh-host-hint")) {
        edited.host = host.trim().to_owned();
    }
    if ssh.is_some()
        && let Some(line) =
            row(tr!("program-ssh-arguments"), &line(&edited.args), tr!("program-ssh-arguments-hint"))
    {
        edited.args = words(&line);
    }
    // One that is being added has no host yet.
    (!edited.host.is_empty() || ssh.is_some_and(|ssh| ssh.host.is_empty())).then_some(edited)
}

/// Arguments as people type them: parted by spaces, with quotes around those that hold any. A backslash is
/// an ordinary character, as Windows paths need.
fn words(line: &str) -> Vec<String> {
    let mut words = Vec::new();
    let mut word = None::<String>;
    let mut quote = None;
    for letter in line.chars() {
        match quote {
            Some(open) if letter == open => quote = None,
            None if matches!(letter, '"' | '\'') => {
                (quote, word) = (Some(letter), word.or(Some(String::new())))
            }
            None if letter.is_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(letter),
        }
    }
    words.extend(word);
    words
}

fn line(words: &[String]) -> String {
    let plain = |word: &str| {
        !word.is_empty() && !word.contains(|letter: char| letter.is_whitespace() || "\"'".contains(letter))
    };
    let quoted = |word: &String| {
        if plain(word) { word.clone() } else { format!("\"{}\"", word.replace('"', "\"'\"'\"")) }
    };
    words.iter().map(quoted).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arguments_keep_their_spaces_quotes_and_backslashes() {
        let typed = words(r#"-N 1  --eval "C:\My Shogi\nn.bin" 'say "hi"' """#);

        assert_eq!(typed, ["-N", "1", "--eval", r"C:\My Shogi\nn.bin", r#"say "hi""#, ""]);
        assert_eq!(words(&line(&typed)), typed);
    }
}
