//! The list of engines: adding them, and for each its profiles and how it is started.

use egui::{Button, Frame, Panel, RichText, ScrollArea, Ui, vec2};

use super::option_editor::OptionEditor;
use super::{Flow, council_editor, dialect_editor, program_editor, title};
use crate::config::{DEFAULT_PROFILE, EngineChoice, EngineEntry, Profile, Program, Ssh};
use crate::engine::{EngineHandle, EngineState};
use crate::gui::Command;
use crate::gui::action::{Action, Actions, Purpose};
use crate::gui::look::icon::Icon;
use crate::gui::look::scrolling::Scrolling;
use crate::gui::look::{Theme, controls};
use crate::gui::panels::welcome::{self, Offers};
use crate::gui::panels::{View, engine_card};
use crate::gui::state::{EngineEdit, ProfileEdit};
use crate::service::Probe;
use crate::tr;

/// A program that has been started to learn its name and options.
pub struct Probing {
    pub probe: Probe,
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
}

impl EnginesDialog {
    pub fn select(&mut self, engine: String, profile: String) {
        self.engine = engine;
        self.profile = profile;
        self.remote = None;
    }

    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        view: View,
        probes: &[Probing],
        offers: &Offers,
        actions: &mut Actions,
    ) -> Flow {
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
                chosen.filter(|_| probes.is_empty() && self.remote.is_none()),
                offers,
                actions,
            );
        });
        Frame::new().inner_margin(egui::Margin { left: gap * 2, ..egui::Margin::ZERO }).show(
            ui,
            |ui| match (probes.first(), chosen) {
                (Some(probing), _) => self.probing(ui, probing, actions),
                _ if self.remote.is_some() => self.add_remote(ui, actions),
                _ if let Some(council) = council => council_editor::edit(ui, view.engines, council, actions),
                (_, Some(entry)) => _ = ui.push_id(&entry.name, |ui| self.details(ui, view, entry, actions)),
                _ => _ = ui.centered_and_justified(|ui| ui.label(RichText::new(tr!("engines-none")).weak())),
            },
        );
        Flow::close_if(done.inner.clicked())
    }

    fn list(
        &mut self,
        ui: &mut Ui,
        view: View,
        chosen: Option<&EngineEntry>,
        offers: &Offers,
        actions: &mut Actions,
    ) {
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
                actions.on_click(check, Action::Examine(entry.name.clone(), profile));
            }
            council_editor::list(ui, view.engines, &mut self.engine, actions);
            if !offers.programs.is_empty() {
                ui.add_space(10.0);
                ui.label(controls::faint(tr!("engines-found")));
                welcome::found(ui, &offers.programs, actions);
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
                (true, _) => actions.push(Action::Probe(draft, None)),
                (_, cancelled) => self.remote = (!cancelled).then_some(draft),
            }
        });
    }

    fn probing(&mut self, ui: &mut Ui, probing: &Probing, actions: &mut Actions) {
        let engine = probing.probe.engine();
        controls::headline(ui, engine.name());
        ScrollArea::vertical().auto_shrink(false).scrolled(ui, |ui| {
            engine_card::status(ui, engine, None, actions);
            let failed = matches!(engine.state(), EngineState::Failed(_));
            if failed {
                let draft = self.draft.get_or_insert_with(|| probing.program.clone());
                if let Some(changed) = program_editor::edit(ui, draft, None, actions) {
                    *draft = changed;
                }
            }
            ui.horizontal(|ui| {
                if failed && ui.add(controls::primary(ui, tr!("try-again"))).clicked() {
                    actions.push(Action::CancelProbe(engine.id()));
                    actions.0.extend(
                        self.draft.take().map(|program| Action::Probe(program, probing.refreshes.clone())),
                    );
                }
                if ui.button(tr!("cancel")).clicked() {
                    self.draft = None;
                    actions.push(Action::CancelProbe(engine.id()));
                }
            });
        });
    }

    fn details(&mut self, ui: &mut Ui, view: View, entry: &EngineEntry, actions: &mut Actions) {
        let name = || entry.name.clone();
        let menu = |ui: &mut Ui| {
            actions.on_click(ui.button(tr!("rename")), Action::Rename(name(), None));
            actions.on_click(
                ui.button(tr!("engine-refresh")),
                Action::Probe(entry.program.clone(), Some(name())),
            );
            let question = tr!("engine-remove-question", engine = entry.name);
            let action = Action::from(EngineEdit::Remove(name())).into();
            actions.on_click(
                ui.button(tr!("remove")),
                Action::Confirm { question, verb: tr!("remove"), action },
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
            return actions.on_click(refresh, Action::Probe(entry.program.clone(), Some(name())));
        }
        let Some(profile) = entry.profile(&self.profile).ok().or(entry.profiles.first()) else { return };
        self.profile_row(ui, entry, profile, actions);
        let analysts = view.analysis.analysts.iter().filter(|analyst| matches!(&analyst.choice.engine, EngineChoice::Registered { name, .. } if *name == entry.name));
        let running = analysts.filter_map(|analyst| analyst.engine()).map(EngineHandle::id).next();
        ui.push_id(&profile.name, |ui| self.options.ui(ui, entry, profile, running, actions));
    }

    fn profile_row(&mut self, ui: &mut Ui, entry: &EngineEntry, profile: &Profile, actions: &mut Actions) {
        let edit =
            |edit| EngineEdit::Profile { engine: entry.name.clone(), profile: profile.name.clone(), edit };
        let confirm = |question, verb: &str, change| Action::Confirm {
            question,
            verb: tr!(verb),
            action: Action::from(edit(change)).into(),
        };
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            ui.label(RichText::new(tr!("profile")).weak());
            self.profile.clone_from(&profile.name);
            let names = entry.profiles.iter().map(|profile| profile.name.clone());
            controls::choice(ui, &tr!("profile"), 190.0, &mut self.profile, names, String::clone);
            let new = Action::NameProfile(entry.name.clone(), entry.default_values());
            actions.on_click(controls::icon_button(ui, Icon::Add, &tr!("profile-new")), new);
            controls::icon_menu(ui, Icon::More, &tr!("profile-menu"), |ui| {
                let own = profile.name != DEFAULT_PROFILE;
                actions.on_click(ui.button(tr!("duplicate")), edit(ProfileEdit::Duplicate));
                let rename = Action::Rename(entry.name.clone(), Some(profile.name.clone()));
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
                actions.on_click(ui.button(tr!("profile-export")), Purpose::ExportProfile(profile.clone()));
                actions
                    .on_click(ui.button(tr!("profile-import")), Purpose::ImportProfile(entry.name.clone()));
            });
            self.options.search_field(ui);
        });
    }
}
