//! The list of engines: adding them, and for each its profiles and how it is started.

use egui::{Button, Frame, Panel, RichText, ScrollArea, Ui, vec2};

use super::actions::EngineAction;
use super::engine_edit::{EngineEdit, ProfileEdit};
use super::option_editor::OptionEditor;
use super::running::RunningEngine;
use super::{council_editor, dialect_editor, engine_card, engine_files, program_editor};
use crate::config::{DEFAULT_PROFILE, EngineChoice, EngineEntry, Profile, Program, Ssh};
use crate::engine::{EngineHandle, EngineState};
use crate::gui::look::icon::Icon;
use crate::gui::look::scrolling::Scrolling;
use crate::gui::look::{Theme, controls};
use crate::gui::shell::{Actions, Command, Dialog, Flow, Shell, ShellAction, View, title};
use crate::tr;

/// A program that is being probed.
#[derive(Clone)]
pub struct Candidate {
    pub engine: EngineHandle,
    pub program: Program,
    /// The registered engine that it is, if it is not a new one.
    pub refreshes: Option<String>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Options,
    Program,
    Dialect,
}

#[derive(Default)]
pub struct EnginesDialog {
    engine: String,
    profile: String,
    page: Page,
    options: OptionEditor,
    /// The program of a failed start, while the user mends it.
    draft: Option<Program>,
    /// An engine on another machine, while the user describes it.
    remote: Option<Program>,
    pub(super) candidate: Option<Candidate>,
    pub(super) discovered: Vec<Program>,
    /// An option that is a button can be pressed in one of these.
    pub(super) analysts: Vec<RunningEngine>,
}

impl EnginesDialog {
    /// The dialog, opened if need be.
    pub fn opened(shell: &mut Shell) -> &mut Self {
        if shell.dialogs.find::<Self>().is_none() {
            shell.dialogs.open(Self::default());
        }
        shell.dialogs.find().expect("it has just been opened")
    }

    pub fn select(&mut self, engine: String, profile: String) {
        self.engine = engine;
        self.profile = profile;
        self.remote = None;
    }

    fn list(&mut self, ui: &mut Ui, view: View, chosen: Option<&EngineEntry>, actions: &mut Actions) {
        let wide = vec2(ui.available_width(), ui.spacing().interact_size.y);
        actions.on_click(
            ui.add_sized(wide, controls::primary(ui, Command::AddEngine.label())),
            Command::AddEngine,
        );
        if ui.add_sized(wide, Button::new(tr!("engine-add-remote")).truncate()).clicked() {
            self.remote = Some(Program { ssh: Some(Ssh::default()), ..Program::default() });
        }
        actions.on_click(
            ui.add_sized(wide, Button::new(Command::ImportEngines.label()).truncate()),
            Command::ImportEngines,
        );
        ui.separator();
        ScrollArea::vertical().auto_shrink(false).scrolled(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            for entry in &view.engines.engines {
                let is_chosen = chosen.is_some_and(|chosen| chosen.name == entry.name);
                let profile =
                    entry.profile(&self.profile).ok().filter(|_| is_chosen).map(|it| it.name.clone());
                let check = |ui: &mut Ui| {
                    ui.spacing_mut().item_spacing.x = 4.0;
                    ui.button(RichText::new(tr!("engine-check")).small())
                        .accessible_name(tr!("engine-check-named", engine = entry.name))
                };
                let check = controls::ends(ui, check, |ui| {
                    let button = Button::selectable(is_chosen, &entry.name).right_text("").truncate();
                    if ui.add(button.min_size(vec2(ui.available_width(), wide.y))).clicked() {
                        self.select(entry.name.clone(), DEFAULT_PROFILE.into());
                    }
                });
                actions.on_click(check, EngineAction::Examine(entry.name.clone(), profile));
            }
            council_editor::list(ui, view.engines, &mut self.engine, actions);
            if !self.discovered.is_empty() {
                ui.add_space(10.0);
                ui.label(controls::faint(tr!("engines-found")));
                discovered_buttons(ui, &self.discovered, actions);
            }
        });
    }

    fn add_remote(&mut self, ui: &mut Ui, actions: &mut Actions) {
        let Some(draft) = self.remote.take() else { return };
        controls::headline(ui, tr!("engine-remote-title"));
        ui.label(RichText::new(tr!("engine-remote-help")).weak());
        let mut draft = program_editor::edit(ui, &draft, None, actions).unwrap_or(draft);
        let is_whole =
            !draft.ssh.get_or_insert_default().host.is_empty() && !draft.path.as_os_str().is_empty();
        ui.horizontal(|ui| {
            // It is never disabled, for the click on it is what settles the field being typed in.
            let connect = ui.add(controls::primary(ui, tr!("engine-remote-connect")));
            match (connect.clicked() && is_whole, ui.button(tr!("cancel")).clicked()) {
                (true, _) => actions.push(EngineAction::Probe(draft, None)),
                (_, cancelled) => self.remote = (!cancelled).then_some(draft),
            }
        });
    }

    fn probing(&mut self, ui: &mut Ui, candidate: &Candidate, actions: &mut Actions) {
        let engine = &candidate.engine;
        controls::headline(ui, engine.name());
        ScrollArea::vertical().auto_shrink(false).scrolled(ui, |ui| {
            engine_card::status(ui, engine, None, actions);
            let failed = matches!(engine.state(), EngineState::Failed(_));
            if failed {
                let draft = self.draft.get_or_insert_with(|| candidate.program.clone());
                if let Some(changed) = program_editor::edit(ui, draft, None, actions) {
                    *draft = changed;
                }
            }
            ui.horizontal(|ui| {
                if failed && ui.add(controls::primary(ui, tr!("try-again"))).clicked() {
                    actions.push(EngineAction::CancelProbe(engine.id()));
                    if let Some(program) = self.draft.take() {
                        actions.push(EngineAction::Probe(program, candidate.refreshes.clone()));
                    }
                }
                if ui.button(tr!("cancel")).clicked() {
                    self.draft = None;
                    actions.push(EngineAction::CancelProbe(engine.id()));
                }
            });
        });
    }

    fn details(&mut self, ui: &mut Ui, entry: &EngineEntry, actions: &mut Actions) {
        let name = || entry.name.clone();
        let menu = |ui: &mut Ui| {
            actions.on_click(ui.button(tr!("rename")), EngineAction::Rename(name(), None));
            actions.on_click(
                ui.button(tr!("engine-refresh")),
                EngineAction::Probe(entry.program.clone(), Some(name())),
            );
            let question = tr!("engine-remove-question", engine = entry.name);
            let action = EngineEdit::Remove(name()).into();
            actions.on_click(
                ui.button(tr!("remove")),
                ShellAction::Confirm { question, verb: tr!("remove"), action },
            );
        };
        controls::ends(
            ui,
            |ui| {
                controls::icon_menu(ui, Icon::More, &tr!("engine-menu"), menu);
                ui.spacing_mut().item_spacing.x = 2.0;
                controls::pages(
                    ui,
                    &mut self.page,
                    [
                        (Page::Dialect, tr!("page-dialect")),
                        (Page::Program, tr!("page-program")),
                        (Page::Options, tr!("page-options")),
                    ],
                );
            },
            |ui| {
                ui.spacing_mut().item_spacing.x = 8.0;
                controls::headline(ui, name());
                ui.add(egui::Label::new(controls::faint(&entry.identity.author)).truncate());
            },
        );
        if self.page == Page::Dialect {
            return dialect_editor::edit(ui, entry, actions);
        }
        if self.page == Page::Program {
            ui.separator();
            if let Some(program) = program_editor::edit(ui, &entry.program, Some(&entry.name), actions) {
                actions.push(EngineEdit::Program(name(), program));
            }
            let refresh = controls::form_row(ui, "", |ui| ui.button(tr!("engine-refresh")));
            return actions.on_click(refresh, EngineAction::Probe(entry.program.clone(), Some(name())));
        }
        let Some(profile) = entry.profile(&self.profile).ok().or(entry.profiles.first()) else { return };
        self.profile_row(ui, entry, profile, actions);
        let is_this = |analyst: &&RunningEngine| matches!(&analyst.choice, Some(EngineChoice::Registered { name, .. }) if *name == entry.name);
        let running = self.analysts.iter().find(is_this).map(|analyst| analyst.handle.id());
        ui.push_id(&profile.name, |ui| self.options.ui(ui, entry, profile, running, actions));
    }

    fn profile_row(&mut self, ui: &mut Ui, entry: &EngineEntry, profile: &Profile, actions: &mut Actions) {
        let edit =
            |edit| EngineEdit::Profile { engine: entry.name.clone(), profile: profile.name.clone(), edit };
        let confirm = |question, verb: &str, change| ShellAction::Confirm {
            question,
            verb: tr!(verb),
            action: edit(change).into(),
        };
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            ui.label(RichText::new(tr!("profile")).weak());
            self.profile.clone_from(&profile.name);
            let names = entry.profiles.iter().map(|profile| profile.name.clone());
            controls::choice(ui, &tr!("profile"), 190.0, &mut self.profile, names, String::clone);
            let new = EngineAction::NameProfile(entry.name.clone(), entry.default_values());
            actions.on_click(controls::icon_button(ui, Icon::Add, &tr!("profile-new")), new);
            controls::icon_menu(ui, Icon::More, &tr!("profile-menu"), |ui| {
                let own = profile.name != DEFAULT_PROFILE;
                actions.on_click(ui.button(tr!("duplicate")), edit(ProfileEdit::Duplicate));
                let this = Some(profile.name.clone()).filter(|_| own);
                let this = EngineChoice::Registered { name: entry.name.clone(), profile: this };
                actions
                    .on_click(ui.button(Command::CompareProfiles.label()), EngineAction::Compare(Some(this)));
                let rename = EngineAction::Rename(entry.name.clone(), Some(profile.name.clone()));
                actions.on_click(ui.add_enabled(own, Button::new(tr!("rename"))), rename);
                let reset = confirm(
                    tr!("profile-reset-question", profile = profile.name),
                    "reset-all",
                    ProfileEdit::ResetAll,
                );
                actions.on_click(
                    ui.add_enabled(!profile.values.is_empty(), Button::new(tr!("reset-all"))),
                    reset,
                );
                let delete = confirm(
                    tr!("profile-delete-question", profile = profile.name),
                    "delete",
                    ProfileEdit::Delete,
                );
                actions.on_click(ui.add_enabled(own, Button::new(tr!("delete"))), delete);
                ui.separator();
                actions.on_click(
                    ui.button(tr!("profile-export")),
                    engine_files::export_profile(profile.clone()),
                );
                actions.on_click(
                    ui.button(tr!("profile-import")),
                    engine_files::import_profile(entry.name.clone()),
                );
            });
            self.options.search_field(ui);
        });
    }
}

impl Dialog for EnginesDialog {
    fn ui(&mut self, ui: &mut Ui, view: View, actions: &mut Actions) -> Flow {
        ui.set_height((ui.content_rect().height() - 76.0).min(640.0));
        title(ui, tr!("menu-engines"), 940.0);
        let gap = Theme::of(ui).gap as i8;
        let foot = Frame::new().inner_margin(egui::Margin { top: gap, ..egui::Margin::ZERO });
        let done =
            Panel::bottom("foot").resizable(false).show_separator_line(false).frame(foot).show(ui, |ui| {
                controls::ends(
                    ui,
                    |ui| ui.button(tr!("done")),
                    |ui| _ = ui.label(controls::faint(tr!("engines-saved"))),
                )
            });
        let engines = &view.engines.engines;
        let council = view.engines.council(&self.engine);
        let chosen = engines
            .iter()
            .find(|entry| entry.name == self.engine)
            .or(engines.first())
            .filter(|_| council.is_none());
        let side = Frame::new().inner_margin(egui::Margin { right: gap * 2, ..egui::Margin::ZERO });
        Panel::left("list").resizable(false).exact_size(260.0).frame(side).show(ui, |ui| {
            self.list(
                ui,
                view,
                chosen.filter(|_| self.candidate.is_none() && self.remote.is_none()),
                actions,
            );
        });
        Frame::new().inner_margin(egui::Margin { left: gap * 2, ..egui::Margin::ZERO }).show(
            ui,
            |ui| match (self.candidate.clone(), chosen) {
                (Some(candidate), _) => self.probing(ui, &candidate, actions),
                _ if self.remote.is_some() => self.add_remote(ui, actions),
                _ if let Some(council) = council => council_editor::edit(ui, view.engines, council, actions),
                (_, Some(entry)) => _ = ui.push_id(&entry.name, |ui| self.details(ui, entry, actions)),
                _ => _ = ui.centered_and_justified(|ui| ui.label(RichText::new(tr!("engines-none")).weak())),
            },
        );
        Flow::close_if(done.inner.clicked())
    }
}

/// A button that adds each program.
pub fn discovered_buttons(ui: &mut Ui, programs: &[Program], actions: &mut Actions) {
    for program in programs {
        let name = program.path.file_stem().unwrap_or_default().to_string_lossy();
        let button = ui
            .add(egui::Button::new(format!("+ {name}")).truncate())
            .on_hover_text(program.path.display().to_string());
        actions.on_click(button, EngineAction::Probe(program.clone(), None));
    }
}
