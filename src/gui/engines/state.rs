//! Adding engines, and keeping their list.

use std::path::PathBuf;

use super::actions::{EngineAction, EngineNews};
use super::console::ConsolePanel;
use super::engine_edit::EngineEdit;
use super::engines_dialog::{Candidate, EnginesDialog};
use super::running::RunningEngine;
use crate::config::{self, EngineEntry, EngineList, Import, Program};
use crate::engine::EngineId;
use crate::gui::shell::Shell;
use crate::gui::stored::{Player, Setting};
use crate::service::Probe;
use crate::shogi::Color;
use crate::tr;
use crate::usi::Identity;

#[derive(Default)]
pub struct Engines {
    pub discovered: Discovered,
    pub console: ConsolePanel,
    probes: Vec<Probing>,
    /// Changes to the list that are not on the disk yet.
    unwritten_edits: usize,
}

/// Engines on this computer that could be added.
#[derive(Clone, Default)]
pub struct Discovered {
    pub programs: Vec<Program>,
    pub shogihome: Option<PathBuf>,
}

/// A program that has been started to learn its name and options.
struct Probing {
    /// Dropping it ends the program.
    _probe: Probe,
    candidate: Candidate,
}

impl Engines {
    pub fn discover(shell: &mut Shell) {
        let known = shell.engines.clone();
        let search =
            move || Discovered { programs: config::discover(&known), shogihome: Import::shogihome_list() };
        shell.in_background(search, |shell, discovered| shell.push(EngineAction::Discovered(discovered)));
    }

    /// Takes up what another window or the command line has changed.
    pub fn reload(shell: &mut Shell) {
        let home = shell.home.clone();
        shell.on_disk(
            move || home.load(),
            |shell, list| {
                if let Ok(list) = list {
                    shell.push(EngineAction::Loaded(list));
                }
            },
        );
    }

    pub(super) fn adopt(&self, list: EngineList, shell: &mut Shell) {
        if self.unwritten_edits == 0 && list != shell.engines {
            shell.engines = list;
            shell.push(EngineNews::Changed);
        }
    }

    pub fn edit(&mut self, edit: EngineEdit, shell: &mut Shell) {
        let edited = match edit.clone().apply(&mut shell.engines) {
            Ok(edited) => edited,
            Err(error) => return shell.toasts.error(error),
        };
        shell.push(EngineNews::Changed);
        if let Some((engine, profile)) = edited.select {
            if matches!(edit, EngineEdit::Add(_)) && shell.engines.engines.len() == 1 {
                shell.push(EngineNews::FirstAdded(engine.clone()));
            }
            EnginesDialog::opened(shell).select(engine, profile);
        }
        if !edited.notes.is_empty() {
            shell.ask(tr!("engines-notes"), edited.notes, Vec::new());
        }
        match &edit {
            EngineEdit::Add(_) | EngineEdit::Import(_) | EngineEdit::Remove(_) => Self::discover(shell),
            _ => follow_renaming(&edit, shell),
        }
        self.unwritten_edits += 1;
        let home = shell.home.clone();
        shell.on_disk(
            move || home.update(|list| edit.apply(list).map(drop)),
            |shell, written| {
                let list = written.inspect_err(|error| shell.toasts.error(error)).ok();
                shell.push(EngineAction::Written(list));
            },
        );
    }

    pub(super) fn written(&mut self, list: Option<EngineList>, shell: &mut Shell) {
        self.unwritten_edits -= 1;
        if let Some(list) = list {
            self.adopt(list, shell);
        }
    }

    pub(super) fn probe(&mut self, program: Program, refreshes: Option<String>, shell: &mut Shell) {
        EnginesDialog::opened(shell);
        let probe = shell.service.probe(program.clone());
        let candidate = Candidate { engine: probe.engine().clone(), program, refreshes };
        self.probes.push(Probing { _probe: probe, candidate });
    }

    pub(super) fn end_probe(&mut self, engine: EngineId, shell: &mut Shell) -> Option<Candidate> {
        let index = self.probes.iter().position(|probing| probing.candidate.engine.id() == engine)?;
        let candidate = self.probes.remove(index).candidate;
        shell.retire(Some(&candidate.engine));
        Some(candidate)
    }

    pub fn probed(&mut self, engine: EngineId, program: Program, identity: &Identity, shell: &mut Shell) {
        let Some(candidate) = self.end_probe(engine, shell) else { return };
        match candidate.refreshes {
            Some(name) => {
                shell.toasts.tell(tr!("engine-refreshed", engine = name));
                self.edit(EngineEdit::Program(name.clone(), program), shell);
                self.edit(EngineEdit::Refresh(name, identity.clone()), shell);
            }
            None => self.edit(EngineEdit::Add(EngineEntry::new(program, identity.clone()).into()), shell),
        }
    }

    /// The programs that are being probed, and the engines that have ended.
    pub fn others(&self, shell: &Shell) -> Vec<RunningEngine> {
        let probed = self.probes.iter().map(|probing| &probing.candidate.engine);
        probed
            .chain(shell.past_engines.iter().rev())
            .map(|handle| RunningEngine { handle: handle.clone(), choice: None })
            .collect()
    }

    /// Brings the dialog of engines up to date, if it is open.
    pub fn follow(&self, analysts: Vec<RunningEngine>, shell: &mut Shell) {
        if let Some(dialog) = shell.dialogs.find::<EnginesDialog>() {
            dialog.candidate = self.probes.first().map(|probing| probing.candidate.clone());
            dialog.discovered.clone_from(&self.discovered.programs);
            dialog.analysts = analysts;
        }
    }
}

/// The remembered players, analysts and reviewer go on meaning the same engine under its new name.
fn follow_renaming(edit: &EngineEdit, shell: &mut Shell) {
    let mut form = shell.settings.game.clone();
    for color in Color::ALL {
        if let Player::Engine(choice) = &mut form.players[color] {
            edit.rename_in(choice);
        }
    }
    if form != shell.settings.game {
        shell.set(Setting::Game(form.into()));
    }
    let mut review = shell.settings.review.clone();
    edit.rename_in(&mut review.engine);
    if review != shell.settings.review {
        shell.set(Setting::Review(review));
    }
    shell.push(EngineNews::Renamed(edit.clone()));
}
