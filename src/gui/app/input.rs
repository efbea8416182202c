//! Keys, the clipboard, and files dropped on the window.

use egui::{Event, Key};

use super::App;
use crate::gui::Command;
use crate::gui::action::Action;
use crate::gui::dialogs::{Dialog, Prompt};
use crate::shogi::{Move, Role, notation};
use crate::tr;

impl App {
    pub(super) fn read_input(&mut self) {
        let (events, dropped, shift) = self
            .ctx
            .input(|input| (input.events.clone(), input.raw.dropped_files.clone(), input.modifiers.shift));
        for file in dropped.iter() {
            self.take_dropped(file.path().to_owned());
        }
        if events.contains(&Event::WindowFocused(true)) {
            self.reload_engines();
            self.read_own_looks();
        }
        let focused = self.ctx.memory(|memory| memory.focused().is_some());
        let typing = self.ctx.text_edit_focused();
        for event in events {
            // What follows the key that opened a dialog is typed into that.
            let is_covered = !self.dialogs.0.is_empty() || egui::Popup::is_any_open(&self.ctx);
            match event {
                Event::Key { key, pressed: true, modifiers, repeat, .. } => {
                    let command = Command::of_key(key, modifiers)
                        .filter(|command| !is_covered || command.works_in_dialogs())
                        .filter(|command| !typing || modifiers.command && !command.yields_to_text())
                        .filter(|_| !focused || !works_a_control(key))
                        .filter(|command| !repeat || command.repeats());
                    let Some(command) = command else { continue };
                    if typing {
                        // A text field would take Ctrl+K and Ctrl+W as orders to delete.
                        self.ctx.input_mut(|input| input.consume_key(modifiers, key));
                    }
                    self.command(command);
                    // Its letter must not be the comment's first.
                    if command == Command::Comment {
                        return self.ctx.input_mut(|input| {
                            input.events.retain(|event| !matches!(event, Event::Text(_)))
                        });
                    }
                }
                _ if is_covered || typing => {}
                Event::Copy => self.command(if shift { Command::CopyPosition } else { Command::CopyRecord }),
                Event::Paste(text) => return self.paste(text),
                Event::Text(text) if text.starts_with(starts_a_move) && self.tab().shows_record() => {
                    return self.type_move(text);
                }
                _ => {}
            }
        }
    }

    /// Opens a line for typing a move, even out of turn: the move's other letters would be taken as commands.
    /// It is given this frame's events after `typed`, so no letter is lost.
    fn type_move(&mut self, typed: String) {
        self.ctx.input_mut(|input| {
            let first =
                input.events.iter().position(|event| matches!(event, Event::Text(text) if *text == typed));
            input.events.drain(..first.map_or(0, |first| first + 1));
        });
        let prompt = Prompt::new(tr!("type-move"), tr!("type-move-help"), typed, |text, view| {
            let previous = view.tab.document.last_move().map(Move::to);
            notation::read(view.position, text, previous).map(Action::Move).map_err(|error| error.to_string())
        });
        self.dialogs.0.push(Dialog::Prompt(prompt.aside()));
    }
}

/// Whether the control that has the keyboard has its own use for `key`.
fn works_a_control(key: Key) -> bool {
    matches!(key, Key::Enter | Key::Space | Key::ArrowUp | Key::ArrowDown | Key::ArrowLeft | Key::ArrowRight)
}

fn starts_a_move(letter: char) -> bool {
    matches!(letter, '1'..='9' | '１'..='９' | '+' | '同') || Role::from_letter(letter).is_some()
}
