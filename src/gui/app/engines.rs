//! Adding engines, keeping their list, and talking to those that run.

use super::App;
use crate::config::{self, EngineChoice, EngineEntry, EngineList, Import, Profile, Program};
use crate::engine::{EngineHandle, EngineId};
use crate::gui::action::{Action, ToEngine};
use crate::gui::dialogs::{Dialog, EnginesDialog, Probing, Prompt};
use crate::gui::panels::View;
use crate::gui::panels::welcome::Offers;
use crate::gui::state::{Analyst, AnalystChoice, EngineEdit, Player, ProfileEdit, Setting};
use crate::shogi::Color;
use crate::usi::{Identity, OptionValues};
use crate::{tournament, tr};

/// The consoles of this many ended engines stay readable.
const PAST_ENGINES: usize = 6;

impl App {
    /// The dialog of engines, opened if need be.
    pub(super) fn engines_dialog(&mut self) -> &mut EnginesDialog {
        if self.dialogs.engines().is_none() {
            self.dialogs.0.push(Dialog::Engines(Box::default()));
        }
        self.dialogs.engines().expect("it has just been opened")
    }

    pub(super) fn look_for_offers(&mut self) {
        let known = self.engines.clone();
        let home = self.home.clone();
        let search = move || Offers {
            programs: config::discover(&known),
            shogihome: Import::shogihome_list(),
            unfinished: tournament::past_runs(&home).into_iter().next().filter(|run| run.resumable),
        };
        self.in_background(search, |app, offers| app.offers = offers);
    }

    /// Takes up what another window or the command line has changed.
    pub(super) fn reload_engines(&mut self) {
        let home = self.home.clone();
        self.on_disk(
            move || home.load(),
            |app, list| list.into_iter().for_each(|list| app.adopt_engines(list)),
        );
    }

    fn adopt_engines(&mut self, list: EngineList) {
        if self.unwritten_edits == 0 && list != self.engines {
            self.engines = list;
            self.analysis.engines_changed = true;
        }
    }

    pub(super) fn edit_engines(&mut self, edit: EngineEdit) {
        let edited = match edit.clone().apply(&mut self.engines) {
            Ok(edited) => edited,
            Err(error) => return self.toasts.error(error),
        };
        self.analysis.engines_changed = true;
        if let Some((engine, profile)) = edited.select {
            // Whoever adds a first engine wants to analyse with it.
            let built_in = vec![AnalystChoice::from(EngineChoice::default())];
            let is_first = matches!(edit, EngineEdit::Add(_)) && self.engines.engines.len() == 1;
            if is_first && self.analysis.choices() == built_in && !self.analysis.is_shown() {
                let choice =
                    AnalystChoice::from(EngineChoice::Registered { name: engine.clone(), profile: None });
                self.analysis.analysts = vec![choice.into()];
                self.set(Setting::Analysts(self.analysis.choices()));
            }
            self.engines_dialog().select(engine, profile);
        }
        if !edited.notes.is_empty() {
            self.ask(tr!("engines-notes"), edited.notes, Vec::new());
        }
        match &edit {
            EngineEdit::Add(_) | EngineEdit::Import(_) | EngineEdit::Remove(_) => self.look_for_offers(),
            _ => self.follow_renaming(&edit),
        }
        self.unwritten_edits += 1;
        let home = self.home.clone();
        self.on_disk(
            move || home.update(|list| edit.apply(list).map(drop)),
            |app, written| {
                app.unwritten_edits -= 1;
                match written {
                    Ok(list) => app.adopt_engines(list),
                    Err(error) => app.toasts.error(error),
                }
            },
        );
    }

    /// The remembered players, analysts and reviewer go on meaning the same engine under its new name.
    fn follow_renaming(&mut self, edit: &EngineEdit) {
        let mut form = self.settings.game.clone();
        let before = self.analysis.choices();
        for color in Color::ALL {
            if let Player::Engine(choice) = &mut form.players[color] {
                edit.rename_in(choice);
            }
        }
        for analyst in self.analysis.analysts.iter_mut() {
            edit.rename_in(&mut analyst.choice.engine);
        }
        let mut review = self.settings.review.clone();
        edit.rename_in(&mut review.engine);
        if review != self.settings.review {
            self.set(Setting::Review(review));
        }
        if form != self.settings.game {
            self.set(Setting::Game(form.into()));
        }
        if before != self.analysis.choices() {
            self.set(Setting::Analysts(self.analysis.choices()));
        }
    }

    pub(super) fn probe(&mut self, program: Program, refreshes: Option<String>) {
        self.engines_dialog();
        self.probes.push(Probing { probe: self.service.probe(program.clone()), program, refreshes });
    }

    pub(super) fn end_probe(&mut self, engine: EngineId) -> Option<Probing> {
        let index = self.probes.iter().position(|probing| probing.probe.engine().id() == engine)?;
        let probing = self.probes.remove(index);
        self.retire(Some(probing.probe.engine()));
        Some(probing)
    }

    pub(super) fn probed(&mut self, engine: EngineId, program: Program, identity: &Identity) {
        match self.end_probe(engine).map(|probing| probing.refreshes) {
            Some(Some(name)) => {
                self.toasts.tell(tr!("engine-refreshed", engine = name));
                self.edit_engines(EngineEdit::Program(name.clone(), program));
                self.edit_engines(EngineEdit::Refresh(name, identity.clone()));
            }
            Some(None) => {
                self.edit_engines(EngineEdit::Add(EngineEntry::new(program, identity.clone()).into()))
            }
            None => {}
        }
    }

    pub(super) fn ask_new_name(&mut self, engine: String, profile: Option<String>) {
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
        self.dialogs.0.push(Dialog::Prompt(prompt.selected()));
    }

    pub(super) fn ask_profile_name(&mut self, engine: String, values: OptionValues) {
        let help = tr!("profile-name-help", engine = engine, count = values.len());
        self.dialogs.0.push(Dialog::Prompt(Prompt::new(
            tr!("profile-new"),
            help,
            String::new(),
            move |name, view| {
                let mut entry = view.engines.get(&engine).map_err(|error| error.to_string())?.clone();
                entry.create_profile(name, OptionValues::new()).map_err(|error| error.to_string())?;
                Ok(EngineEdit::AddProfile(engine.clone(), Profile::new(name, values.clone())).into())
            },
        )));
    }

    /// Every engine that has a console, those of the active tab first, with how it was chosen where that is known.
    fn engines_with_choices(&self) -> impl Iterator<Item = (&EngineHandle, Option<&EngineChoice>)> {
        let players = |index: usize| {
            let games = self.tabs[index].game.iter();
            games.flat_map(|game| {
                Color::ALL.into_iter().filter_map(move |color| match &game.form.players[color] {
                    Player::Engine(choice) => Some((game.handle.engine(color)?, Some(choice))),
                    Player::Human => None,
                })
            })
        };
        let analysts = self
            .analysis
            .analysts
            .iter()
            .filter_map(|analyst: &Analyst| Some((analyst.engine()?, Some(&analyst.choice.engine))));
        let others = (0..self.tabs.len()).filter(|&index| index != self.active).flat_map(players);
        let probes = self.probes.iter().map(|probing| probing.probe.engine());
        analysts
            .chain(players(self.active))
            .chain(others)
            .chain(probes.chain(self.past_engines.iter().rev()).map(|engine| (engine, None)))
    }

    pub(super) fn all_engines(&self) -> Vec<EngineHandle> {
        self.engines_with_choices()
            .flat_map(|(engine, _)| [engine.clone()].into_iter().chain(engine.members()))
            .collect()
    }

    pub(super) fn retire(&mut self, engine: Option<&EngineHandle>) {
        self.past_engines.extend(engine.cloned());
        self.past_engines.drain(..self.past_engines.len().saturating_sub(PAST_ENGINES));
    }

    pub(super) fn tell_engine(&mut self, id: EngineId, message: ToEngine) {
        let Some(engine) = self.all_engines().into_iter().find(|engine| engine.id() == id) else { return };
        let choice =
            self.engines_with_choices().find(|(engine, _)| engine.id() == id).and_then(|(_, choice)| choice);
        match message {
            ToEngine::Line(line) => engine.type_line(&line),
            ToEngine::Press(button) => engine.press(&button),
            ToEngine::WaitLonger => engine.wait_longer(),
            ToEngine::GiveUp => engine.give_up(),
            ToEngine::SaveProfile => {
                let identity = engine.identity();
                let entry = self.engines.engines.iter().find(|entry| match choice {
                    Some(EngineChoice::Registered { name, .. }) => entry.name == *name,
                    _ => identity.as_ref().is_some_and(|identity| identity.name == entry.identity.name),
                });
                let Some(entry) = entry else {
                    return self.toasts.tell(tr!("profile-needs-engine", engine = engine.name()));
                };
                let mut values = engine.options_sent();
                values.retain(|name, value| {
                    entry.identity.option(name).and_then(|spec| spec.default_value()).as_ref() != Some(value)
                });
                self.ask_profile_name(entry.name.clone(), values);
            }
        }
    }
}

/// The action of `edit`, if it would succeed.
fn tried(view: View, edit: EngineEdit) -> Result<Action, String> {
    edit.clone().apply(&mut view.engines.clone()).map(|_| edit.into()).map_err(|error| error.to_string())
}
