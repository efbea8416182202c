//! What the library knows of its owner, and the question of who that is.

use std::path::PathBuf;

use egui::{Frame, Ui};

use super::actions::LibraryAction;
use crate::gui::look::{Theme, controls};
use crate::gui::shell::{Actions, Prompt};
use crate::library::problems::{Day, Standing};
use crate::library::{GameId, LibraryError, Players, SharedLibrary};
use crate::tr;

#[derive(Default)]
pub struct Owner {
    pub me: Players,
    pub watched: Vec<PathBuf>,
    pub accounts: Vec<String>,
    pub to_review: Vec<GameId>,
    pub standing: Standing,
}

impl Owner {
    pub fn read(shared: &SharedLibrary, today: Day) -> Result<Self, LibraryError> {
        let library = shared.connect()?;
        Ok(Self {
            me: library.me()?,
            watched: library.watched_folders()?,
            accounts: library.lishogi_accounts()?,
            to_review: library.to_review()?,
            standing: library.standing(today)?,
        })
    }
}

pub fn names_prompt(me: &Players) -> Prompt {
    Prompt::new(tr!("library-my-names"), tr!("library-my-names-help"), me.names().join(", "), |text, _| {
        Ok(LibraryAction::SetMe(Players::new(text.split([',', '、', '，']))).into())
    })
}

/// Offers the names that have the most games.
pub fn who_are_you(ui: &mut Ui, usual: &[(String, usize)], actions: &mut Actions) {
    let theme = Theme::of(ui);
    let frame = Frame::new().fill(theme.window.selection).corner_radius(theme.radius);
    frame.inner_margin(theme.margin(1.25, 0.75)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.horizontal_wrapped(|ui| {
            ui.label(controls::strong(tr!("library-who")));
            for (name, count) in usual {
                let short: String = name.chars().take(24).collect();
                let button = ui.button(tr!("library-who-answer", name = short, count = count));
                actions.on_click(button, LibraryAction::SetMe(Players::new([name])));
            }
            actions.on_click(ui.button(tr!("library-who-other")), LibraryAction::AskForNames);
        });
    });
}
