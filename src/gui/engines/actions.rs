//! What can be asked about engines. An [`EngineEdit`] is an action too.

use std::path::PathBuf;

use super::candidates::Candidates;
use super::comparison::ComparisonDialog;
use super::doctor::DoctorDialog;
use super::engine_edit::EngineEdit;
use super::engines_dialog::EnginesDialog;
use super::line_dialog::LineDialog;
use super::monitor::MonitorDialog;
use super::running::{RunningEngine, ToEngine};
use super::state::{Discovered, Engines};
use super::{engine_files, naming};
use crate::config::{EngineChoice, EngineList, Import, Program};
use crate::engine::{EngineHandle, EngineId, EngineState};
use crate::gui::shell::{Action, Command, Shell};
use crate::tr;
use crate::usi::OptionValues;

pub enum EngineAction {
    OpenDialog,
    /// Opens the dialog at this engine and profile.
    Show(String, String),
    ShowConsole(EngineId),
    /// Opens the lines in full, at the one of this rank.
    ReadLine(Box<Candidates>, usize),
    /// Sets this profile, or else the first, beside another.
    Compare(Option<EngineChoice>),
    Monitor,
    ChooseImport,
    /// Takes over ShogiHome's list of engines.
    Import(PathBuf),
    /// Starts a program to learn its options: to add it, or to refresh the engine named.
    Probe(Program, Option<String>),
    CancelProbe(EngineId),
    /// Has the doctor check a registered engine, with one of its profiles.
    Examine(String, Option<String>),
    /// Asks for a new name for an engine, or for one of its profiles.
    Rename(String, Option<String>),
    /// Asks for the name under which an engine is to keep these values.
    NameProfile(String, OptionValues),
    Tell(EngineId, ToEngine),
    /// For any engine that is overdue, whether or not it has a console.
    WaitLonger(EngineHandle),
    GiveUp(EngineHandle),
    Discovered(Discovered),
    /// The list as the file has it.
    Loaded(EngineList),
    /// An edit has been made to the file, which gives this list, or has failed.
    Written(Option<EngineList>),
}

/// Tells those who use engines of a change to the list.
pub enum EngineNews {
    Changed,
    /// The user has added their first engine, under this name.
    FirstAdded(String),
    /// This edit may have renamed an engine or a profile.
    Renamed(EngineEdit),
}

impl EngineAction {
    pub(crate) fn of(command: Command) -> Option<Action> {
        Some(match command {
            Command::Engines => Self::OpenDialog.into(),
            Command::AddEngine => engine_files::add().into(),
            Command::CompareProfiles => Self::Compare(None).into(),
            Command::MonitorEngines => Self::Monitor.into(),
            Command::ImportEngines => Self::ChooseImport.into(),
            _ => return None,
        })
    }
}

impl Engines {
    pub fn carry_out(&mut self, action: EngineAction, running: &[RunningEngine], shell: &mut Shell) {
        match action {
            EngineAction::OpenDialog => _ = EnginesDialog::opened(shell),
            EngineAction::Show(engine, profile) => EnginesDialog::opened(shell).select(engine, profile),
            EngineAction::ShowConsole(engine) => {
                self.console.engine = Some(engine);
                shell.settings.layout.console_open = true;
            }
            EngineAction::ReadLine(candidates, rank) => {
                shell.dialogs.open(LineDialog::new(*candidates, rank))
            }
            EngineAction::Compare(first) => match ComparisonDialog::new(first, &shell.engines) {
                Some(dialog) => shell.dialogs.open(dialog),
                None => shell.toasts.tell(tr!("compare-needs-two")),
            },
            EngineAction::Monitor => {
                let is_alive = |engine: &EngineHandle| !matches!(engine.state(), EngineState::Ended);
                let engines = running.iter().map(|engine| engine.handle.clone()).filter(is_alive);
                shell.dialogs.open(MonitorDialog(engines.collect()));
            }
            EngineAction::ChooseImport => {
                shell.push(engine_files::import(self.discovered.shogihome.as_deref()))
            }
            EngineAction::Import(path) => shell.try_on_disk(
                move || Import::read(&path),
                |shell, import| {
                    EnginesDialog::opened(shell);
                    shell.push(EngineEdit::Import(import));
                },
            ),
            EngineAction::Probe(program, refreshes) => self.probe(program, refreshes, shell),
            EngineAction::CancelProbe(engine) => _ = self.end_probe(engine, shell),
            EngineAction::Examine(engine, profile) => {
                match shell.engines.resolve(&EngineChoice::Registered { name: engine.clone(), profile }) {
                    Ok(launch) => shell
                        .dialogs
                        .open(DoctorDialog { engine, examination: shell.service.examine(launch) }),
                    Err(error) => shell.toasts.error(error),
                }
            }
            EngineAction::Rename(engine, profile) => naming::ask_new_name(shell, engine, profile),
            EngineAction::NameProfile(engine, values) => naming::ask_profile_name(shell, engine, values),
            EngineAction::Tell(id, message) => {
                if let Some(engine) = running.iter().find(|engine| engine.handle.id() == id) {
                    engine.tell(message, shell);
                }
            }
            EngineAction::WaitLonger(engine) => engine.wait_longer(),
            EngineAction::GiveUp(engine) => engine.give_up(),
            EngineAction::Discovered(discovered) => self.discovered = discovered,
            EngineAction::Loaded(list) => self.adopt(list, shell),
            EngineAction::Written(list) => self.written(list, shell),
        }
    }
}
