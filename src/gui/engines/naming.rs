//! Asking for the name of an engine or a profile.

use super::engine_edit::{EngineEdit, ProfileEdit};
use crate::config::Profile;
use crate::gui::shell::{Action, Prompt, Shell, View};
use crate::tr;
use crate::usi::OptionValues;

pub fn ask_new_name(shell: &mut Shell, engine: String, profile: Option<String>) {
    let old = profile.clone().unwrap_or_else(|| engine.clone());
    let prompt = Prompt::new(tr!("rename-title", name = old), String::new(), old, move |name, view| {
        let engine = engine.clone();
        let name = name.to_owned();
        tried(
            view,
            match profile.clone() {
                Some(profile) => EngineEdit::Profile { engine, profile, edit: ProfileEdit::Rename(name) },
                None => EngineEdit::Rename(engine, name),
            },
        )
    });
    shell.dialogs.open(prompt.selected());
}

pub fn ask_profile_name(shell: &mut Shell, engine: String, values: OptionValues) {
    let help = tr!("profile-name-help", engine = engine, count = values.len());
    shell.dialogs.open(Prompt::new(tr!("profile-new"), help, String::new(), move |name, view| {
        let mut entry = view.engines.get(&engine).map_err(|error| error.to_string())?.clone();
        entry.create_profile(name, OptionValues::new()).map_err(|error| error.to_string())?;
        Ok(EngineEdit::AddProfile(engine.clone(), Profile::new(name, values.clone())).into())
    }));
}

/// The action of `edit`, if it would succeed.
fn tried(view: View, edit: EngineEdit) -> Result<Action, String> {
    edit.clone().apply(&mut view.engines.clone()).map(|_| edit.into()).map_err(|error| error.to_string())
}
