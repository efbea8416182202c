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
        dropped.iter().for_each(|file| self.take_dropped(file.path().to_owned()));
        if events.contains(&Event::WindowFocused(true)) {
            self.reload_engines();
            self.read_own_looks();
        }
        if !self.dialogs.0.is_empty() || egui::Popup::is_any_open(&self.ctx) {
            return;
        }
        let (focused, typing) =
            (self.ctx.memory(|memory| memory.focused().is_some()), self.ctx.text_edit_focused());
        for (index, event) in events.iter().enumerate() {
            // What follows the key that opened a dialog is typed into that.
            if !self.dialogs.0.is_empty() {
                return;
            }
            let command = match event {
                &Event::Key { key, pressed: true, modifiers, repeat, .. } => Command::of_key(key, modifiers)
                    .filter(|command| !typing || modifiers.command && !command.yields_to_text())
                    .filter(|_| !focused || !works_a_control(key))
                    .filter(|command| !repeat || command.repeats()),
                _ if typing => None,
                Event::Copy => Some(if shift { Command::CopyPosition } else { Command::CopyRecord }),
                Event::Paste(text) => return self.paste(text.clone()),
                Event::Text(text) if text.starts_with(starts_a_move) => return self.type_move(index),
                _ => None,
            };
            command.into_iter().for_each(|command| self.command(command));
            // Its letter must not be the comment's first.
            if command == Some(Command::Comment) {
                return self
                    .ctx
                    .input_mut(|input| input.events.retain(|event| !matches!(event, Event::Text(_))));
            }
        }
    }

    /// Opens a line for typing a move. It is given this frame's events from `first` on, so no letter is lost.
    fn type_move(&mut self, first: usize) {
        if !self.tab().awaits_human() && !self.tab().allows_variations() {
            return;
        }
        let typed = self.ctx.input_mut(|input| match input.events.drain(..=first).next_back() {
            Some(Event::Text(text)) => text,
            _ => String::new(),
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
