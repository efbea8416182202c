//! The options of one profile, each with the control that suits its type.

use std::time::Duration;

use egui::{Align, FontId, ScrollArea, Sense, Ui, UiBuilder, vec2};

use super::actions::EngineAction;
use super::engine_edit::{EngineEdit, ProfileEdit};
use super::running::ToEngine;
use super::{engine_files, option_help};
use crate::config::{EngineEntry, Profile};
use crate::engine::EngineId;
use crate::gui::look::icon::Icon;
use crate::gui::look::scrolling::Scrolling;
use crate::gui::look::{Theme, controls};
use crate::gui::shell::{Actions, ShellAction, settled_field};
use crate::tr;
use crate::usi::{OptionKind, OptionSpec};

const ROW: f32 = 50.0;
/// The foot of a row, for its line of help.
const HELP: f32 = 18.0;

#[derive(Default)]
pub struct OptionEditor {
    search: String,
    changed_only: bool,
}

/// One option of one profile.
#[derive(Clone, Copy)]
struct Row<'a> {
    entry: &'a EngineEntry,
    profile: &'a Profile,
    spec: &'a OptionSpec,
    /// Its values from the default profile, and from what is known of the engine.
    inherited: Option<&'a String>,
    known: Option<&'a String>,
    /// This engine, if it is running: only then can its buttons be pressed.
    running: Option<EngineId>,
}

fn set(entry: &EngineEntry, profile: &Profile, option: &str, value: Option<String>) -> EngineEdit {
    let edit = ProfileEdit::Set(option.to_owned(), value);
    EngineEdit::Profile { engine: entry.name.clone(), profile: profile.name.clone(), edit }
}

impl OptionEditor {
    pub fn search_field(&mut self, ui: &mut Ui) {
        controls::ends(
            ui,
            |ui| _ = ui.checkbox(&mut self.changed_only, tr!("options-changed-only")),
            |ui| {
                _ = ui
                    .add(controls::field(&mut self.search, &tr!("options-search")))
                    .accessible_name(tr!("options-search"))
            },
        );
    }

    pub fn ui(
        &mut self,
        ui: &mut Ui,
        entry: &EngineEntry,
        profile: &Profile,
        running: Option<EngineId>,
        actions: &mut Actions,
    ) {
        let misfits = entry.identity.misfits(&profile.values);
        if !misfits.is_empty() {
            controls::notice(ui, Theme::of(ui).window.warning, |ui| {
                ScrollArea::vertical().id_salt("misfits").max_height(96.0).scrolled(ui, |ui| {
                    for misfit in misfits {
                        let label = |ui: &mut Ui| _ = ui.add(egui::Label::new(misfit.to_string()).truncate());
                        let forget = controls::ends(ui, |ui| ui.button(tr!("forget-value")), label);
                        actions.on_click(forget, set(entry, profile, &misfit.option, None));
                    }
                });
            });
        }
        ui.separator();
        let search = self.search.trim().to_lowercase();
        let wanted = |spec: &&OptionSpec| {
            let title = option_help::of(&spec.name).map(|help| help.title).unwrap_or_default();
            [&spec.name, &title].iter().any(|name| name.to_lowercase().contains(&search))
                && (!self.changed_only || profile.values.contains_key(&spec.name))
        };
        let specs: Vec<_> = entry.identity.options.iter().filter(wanted).collect();
        if specs.is_empty() {
            return controls::placeholder(ui, tr!("options-none"));
        }
        let inherited = entry.inherited_values(profile);
        let known = entry.identity.known().options(Duration::ZERO);
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).scrolled_rows(ui, ROW, specs.len(), |ui, rows| {
            for &spec in &specs[rows] {
                let inherited = inherited.get(&spec.name);
                let known = known.get(&spec.name);
                Row { entry, profile, spec, inherited, known, running }.ui(ui, actions);
            }
        });
    }
}

impl Row<'_> {
    fn ui(self, ui: &mut Ui, actions: &mut Actions) {
        let colors = &Theme::of(ui).window;
        let name = &self.spec.name;
        let (mut rect, row) = ui.allocate_exact_size(vec2(ui.available_width() - 4.0, ROW), Sense::hover());
        let saved = self.profile.values.get(name);
        let own_default = self.spec.default_value().unwrap_or_default();
        let default = self.inherited.or(self.known).unwrap_or(&own_default).clone();
        let origin = match (saved, self.inherited, self.known) {
            (None, Some(_), _) => Some(tr!("inherited-value")),
            (None, None, Some(_)) => Some(tr!("known-value", value = own_default)),
            _ => None,
        };
        let help = option_help::of(name);
        if let Some(help) = &help {
            let foot;
            (rect, foot) = rect.split_top_bottom_at_y(rect.bottom() - HELP);
            let foot = foot.with_min_x(foot.left() + 16.0).translate(vec2(0.0, -3.0));
            controls::text_in(
                ui,
                foot,
                Align::Min,
                &help.help,
                FontId::proportional(11.5),
                colors.faint_text,
            );
        }
        let dot = controls::cut_left(&mut rect, 14.0);
        if saved.is_some() {
            ui.painter().circle_filled(dot.center() - vec2(3.0, 0.0), 3.0, colors.accent);
        } else if origin.is_some() {
            ui.painter().circle_stroke(dot.center() - vec2(3.0, 0.0), 3.0, (1.0, colors.accent));
        }
        let width = (rect.width() * 0.46).round();
        let cell = controls::cut_left(&mut rect, width).shrink2(vec2(2.0, 0.0));
        option_help::paint_name(ui, cell, name, help.as_ref(), saved.is_some());
        let about = help.map(|help| format!("{}: {}", help.title, help.help));
        if let Some(about) = &about {
            controls::name(&row, egui::Role::Label, || about.clone());
        }
        let tooltip: Vec<_> = [Some(name.clone()), about, origin].into_iter().flatten().collect();
        row.on_hover_text_at_pointer(tooltip.join("\n"));

        let id = ui.make_persistent_id(name);
        let child = |ui: &mut Ui, salt, rect| {
            ui.new_child(
                UiBuilder::new()
                    .scope_id(id.with(salt))
                    .max_rect(rect)
                    .layout(egui::Layout::left_to_right(Align::Center)),
            )
        };
        let reset = controls::cut_right(&mut rect, 30.0);
        if saved.is_some() {
            let label = tr!("option-reset", name = name, value = default);
            let button = controls::icon_button(&mut child(ui, "reset", reset), Icon::Reset, &label);
            actions.on_click(button, set(self.entry, self.profile, name, None));
        }
        let mut ui = child(ui, "control", rect.shrink2(vec2(4.0, 0.0)));
        if let Some(value) = self.control(&mut ui, saved.unwrap_or(&default), actions) {
            match self.spec.check(&value) {
                Ok(()) => actions.push(set(
                    self.entry,
                    self.profile,
                    name,
                    Some(value).filter(|value| *value != default),
                )),
                Err(misfit) => actions.push(ShellAction::Toast(misfit.to_string())),
            }
        }
    }

    /// Returns the new value, if the user has given one.
    fn control(self, ui: &mut Ui, value: &str, actions: &mut Actions) -> Option<String> {
        let name = &self.spec.name;
        match &self.spec.kind {
            OptionKind::Check { .. } => {
                let mut on = value.eq_ignore_ascii_case("true");
                ui.checkbox(&mut on, "").accessible_name(name).changed().then(|| on.to_string())
            }
            // Not a slider or a drag value: those count in floats, and a spin has 64 bits.
            &OptionKind::Spin { min, max, .. } => {
                ui.spacing_mut().item_spacing.x = 3.0;
                let mut typed =
                    settled_field(ui, name, value, |text| controls::field(text, "").desired_width(130.0));
                let now = value.parse().unwrap_or(min);
                for (sign, next) in [("−", now.saturating_sub(1)), ("+", now.saturating_add(1))] {
                    let button = ui.add_enabled((min..=max).contains(&next), egui::Button::new(sign));
                    typed = typed.or(button
                        .accessible_name(format!("{name} {sign}1"))
                        .clicked()
                        .then(|| next.to_string()));
                }
                ui.add_space(5.0);
                let range =
                    if max > i64::from(u32::MAX) { format!("≥ {min}") } else { format!("{min} – {max}") };
                ui.add(egui::Label::new(controls::faint(range)).truncate());
                typed.map(|text| text.trim().to_owned())
            }
            OptionKind::Combo { choices, .. } => {
                let mut chosen = value.to_owned();
                controls::choice(
                    ui,
                    name,
                    ui.available_width(),
                    &mut chosen,
                    choices.iter().cloned(),
                    String::clone,
                )
                .then_some(chosen)
            }
            OptionKind::Button => {
                let button = ui
                    .add_enabled(self.running.is_some(), egui::Button::new(tr!("option-press")))
                    .accessible_name(name);
                if let Some(engine) = self.running.filter(|_| button.clicked()) {
                    actions.push(EngineAction::Tell(engine, ToEngine::Press(name.clone())));
                } else if self.running.is_none() {
                    ui.add(egui::Label::new(controls::faint(tr!("option-press-help"))).truncate());
                }
                None
            }
            OptionKind::Text { .. } | OptionKind::Filename { .. } => {
                let mut typed = None;
                let browse = |ui: &mut Ui| {
                    if matches!(self.spec.kind, OptionKind::Filename { .. }) {
                        let engine = self.entry.name.clone();
                        let profile = self.profile.name.clone();
                        let dialog = engine_files::option_file(engine, profile, name.clone());
                        actions.on_click(controls::icon_button(ui, Icon::Folder, &tr!("browse")), dialog);
                    }
                };
                controls::ends(ui, browse, |ui| {
                    typed = settled_field(ui, name, value, |text| controls::field(text, ""))
                });
                typed
            }
        }
    }
}
