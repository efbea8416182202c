//! Keys, the clipboard, and files dropped on the window.

use std::path::{Path, PathBuf};

use egui::{Event, Key};

use super::window::App;
use crate::gui::engines::{EngineAction, Engines};
use crate::gui::library::LibraryAction;
use crate::gui::networks::NetworkAction;
use crate::gui::page;
use crate::gui::record::pasting;
use crate::gui::settings::changes;
use crate::gui::shell::{Action, Command, OpenFile, Prompt, Shell};
use crate::gui::suite::SuiteAction;

use crate::record::Format;
use crate::shogi::{Move, Role, notation};
use crate::{config, networks, tr};

impl App {
    pub(super) fn read_input(&mut self) {
        let (events, dropped, shift) = self
            .shell
            .ctx
            .input(|input| (input.events.clone(), input.raw.dropped_files.clone(), input.modifiers.shift));
        for file in dropped.iter() {
            match self.tabs.active().page {
                page::Page::Library(_) => self.shell.push(LibraryAction::Import(file.path().to_owned())),
                page::Page::Suite(_) => self.shell.push(SuiteAction::Add(file.path().to_owned())),
                _ => take_dropped(&mut self.shell, file.path().to_owned()),
            }
        }
        #[cfg(target_os = "macos")]
        for path in crate::gui::finder::take_opened(&self.shell.ctx) {
            take_dropped(&mut self.shell, path);
        }
        if events.contains(&Event::WindowFocused(true)) {
            Engines::reload(&mut self.shell);
            changes::read_own_looks(&mut self.shell);
        }
        let focused = self.shell.ctx.memory(|memory| memory.focused().is_some());
        let typing = self.shell.ctx.text_edit_focused();
        for event in events {
            // What follows the key that opened a dialog is typed into that.
            let is_covered = !self.shell.dialogs.is_empty() || egui::Popup::is_any_open(&self.shell.ctx);
            match event {
                Event::Key { key, pressed: true, modifiers, repeat, .. } => {
                    let command = Command::of_key(key, modifiers)
                        .filter(|command| !is_covered || command.works_in_dialogs())
                        .filter(|command| {
                            !typing
                                || command.works_in_text()
                                || modifiers.command && !command.yields_to_text()
                        })
                        .filter(|_| !focused || !works_a_control(key))
                        .filter(|command| !repeat || command.repeats());
                    let Some(command) = command else { continue };
                    if typing {
                        // A text field would take Ctrl+K and Ctrl+W as orders to delete.
                        self.shell.ctx.input_mut(|input| input.consume_key(modifiers, key));
                    }
                    self.carry_out(command.into());
                    // Its letter must not be the comment's first.
                    if command == Command::Comment {
                        return self.shell.ctx.input_mut(|input| {
                            input.events.retain(|event| !matches!(event, Event::Text(_)))
                        });
                    }
                }
                _ if is_covered || typing => {}
                Event::Copy if shift => self.carry_out(Command::CopyPosition.into()),
                Event::Copy => self.carry_out(Command::CopyRecord.into()),
                Event::Paste(text) => {
                    pasting::paste(&mut self.shell, text);
                    return self.carry_out_queue();
                }
                Event::Text(text)
                    if text.starts_with(starts_a_move) && self.tabs.active().page.record().is_some() =>
                {
                    return self.type_move(text);
                }
                _ => {}
            }
        }
    }

    /// Opens a line for typing a move, even out of turn: the move's other letters would be taken as commands.
    /// It is given this frame's events after `typed`, so no letter is lost.
    fn type_move(&mut self, typed: String) {
        self.shell.ctx.input_mut(|input| {
            let first =
                input.events.iter().position(|event| matches!(event, Event::Text(text) if *text == typed));
            input.events.drain(..first.map_or(0, |first| first + 1));
        });
        let prompt = Prompt::new(tr!("type-move"), tr!("type-move-help"), typed, |text, view| {
            let document = view.board.ok_or_else(|| tr!("tab-was-closed"))?;
            let previous = document.last_move().map(Move::to);
            notation::read(&document.position(), text, previous)
                .map(Action::from)
                .map_err(|error| error.to_string())
        });
        self.shell.dialogs.open(prompt.aside());
    }
}

/// Whether the control that has the keyboard has its own use for `key`.
fn works_a_control(key: Key) -> bool {
    matches!(key, Key::Enter | Key::Space | Key::ArrowUp | Key::ArrowDown | Key::ArrowLeft | Key::ArrowRight)
}

fn starts_a_move(letter: char) -> bool {
    matches!(letter, '1'..='9' | '１'..='９' | '+' | '同') || Role::from_letter(letter).is_some()
}

fn take_dropped(shell: &mut Shell, path: PathBuf) {
    shell.on_disk(
        move || (path.is_dir(), is_program(&path), networks::is_network_source(&path), path),
        |shell, (is_folder, is_program, is_network, path)| {
            if is_network {
                shell.push(NetworkAction::add(path));
            } else if is_folder {
                shell.push(page::open_folder(path));
            } else if is_program && page::opener_by_name(&path).is_none() {
                shell.push(EngineAction::Probe(config::usual_program(&path), None));
            } else {
                shell.push(OpenFile(path));
            }
        },
    );
}

fn is_program(path: &Path) -> bool {
    // Every file on a FAT or NTFS drive looks executable.
    let is_text = path
        .extension()
        .is_some_and(|found| ["txt", "json"].iter().any(|text| found.eq_ignore_ascii_case(text)));
    config::is_executable(path) && Format::from_path(path).is_none() && !is_text
}
