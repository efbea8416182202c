//! Talking to the engines that run.

use std::fmt::Debug;

use super::naming;
use crate::config::EngineChoice;
use crate::engine::EngineHandle;
use crate::gui::shell::Shell;
use crate::tr;

/// An engine that has a console.
pub struct RunningEngine {
    pub handle: EngineHandle,
    /// How it was chosen, where that is known.
    pub choice: Option<EngineChoice>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ToEngine {
    Line(String),
    Press(String),

    SaveProfile,
}

impl RunningEngine {
    /// The engine and, if it is a council, its members.
    pub fn with_members(self) -> impl Iterator<Item = Self> {
        let members = self.handle.members().into_iter().map(|handle| Self { handle, choice: None });
        std::iter::once(self).chain(members)
    }

    pub fn tell(&self, message: ToEngine, shell: &mut Shell) {
        match message {
            ToEngine::Line(line) => self.handle.type_line(&line),
            ToEngine::Press(button) => self.handle.press(&button),

            ToEngine::SaveProfile => self.save_profile(shell),
        }
    }

    /// Offers to keep the options that it has been sent as a profile.
    fn save_profile(&self, shell: &mut Shell) {
        let identity = self.handle.identity();
        let entry = shell.engines.engines.iter().find(|entry| match &self.choice {
            Some(EngineChoice::Registered { name, .. }) => entry.name == *name,
            _ => identity.as_ref().is_some_and(|identity| identity.name == entry.identity.name),
        });
        let Some(entry) = entry else {
            return shell.toasts.tell(tr!("profile-needs-engine", engine = self.handle.name()));
        };
        let mut values = self.handle.options_sent();
        values.retain(|name, value| {
            entry.identity.option(name).and_then(|spec| spec.default_value()).as_ref() != Some(value)
        });
        naming::ask_profile_name(shell, entry.name.clone(), values);
    }
}
