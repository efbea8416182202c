//! Two profiles side by side, of one engine or of two. A value can be copied across.

use std::time::Duration;

use egui::{Align, FontId, Role, ScrollArea, Sense, Ui, UiBuilder, vec2};

use super::engine_edit::{EngineEdit, ProfileEdit};
use super::{engine_picker, option_help};
use crate::config::{DEFAULT_PROFILE, EngineChoice, EngineEntry, EngineList, Profile};
use crate::gui::look::icon::Icon;
use crate::gui::look::scrolling::Scrolling;
use crate::gui::look::{Theme, controls, fonts};
use crate::gui::shell::{Actions, Dialog, Flow, View, close, title};
use crate::tr;
use crate::usi::{OptionKind, OptionSpec, OptionValues};

const ROW: f32 = 30.0;
const BUTTON: f32 = 30.0;

pub struct ComparisonDialog {
    sides: [EngineChoice; 2],
    shows_all: bool,
    /// Options that were copied across stay in the list, so that no other row slides under the pointer.
    copied: Vec<String>,
}

struct Side<'a> {
    entry: &'a EngineEntry,
    profile: &'a Profile,
    /// What it has without its own values, where that is not the engine's default.
    underneath: OptionValues,
}

fn profiles(engines: &EngineList) -> impl Iterator<Item = EngineChoice> {
    engine_picker::choices(engines).filter(|choice| matches!(choice, EngineChoice::Registered { .. }))
}

impl<'a> Side<'a> {
    fn of(choice: &EngineChoice, engines: &'a EngineList) -> Option<Self> {
        let EngineChoice::Registered { name, profile } = choice else { return None };
        let entry = engines.get(name).ok()?;
        let profile = entry.profile(profile.as_deref().unwrap_or(DEFAULT_PROFILE)).ok()?;
        let mut underneath = entry.identity.known().options(Duration::ZERO);
        underneath.extend(entry.inherited_values(profile));
        Some(Self { entry, profile, underneath })
    }

    fn spec(&self, option: &str) -> Option<&'a OptionSpec> {
        self.entry.identity.meant_by(option)
    }

    fn default(&self, spec: &OptionSpec) -> Option<String> {
        self.underneath.get(&spec.name).cloned().or_else(|| spec.default_value())
    }

    /// None if the engine has no such option.
    fn value(&self, option: &str) -> Option<String> {
        let spec = self.spec(option)?;
        self.profile.values.get(&spec.name).cloned().or_else(|| self.default(spec))
    }

    /// The edit that gives it `value`, if that is new and fits.
    fn taking(&self, option: &str, value: Option<&String>) -> Option<EngineEdit> {
        let (spec, value) = self.spec(option).zip(value)?;
        spec.check(value).ok().filter(|()| self.value(option).as_ref() != Some(value))?;
        let own = Some(value.clone()).filter(|value| self.default(spec).as_ref() != Some(value));
        let edit = ProfileEdit::Set(spec.name.clone(), own);
        Some(EngineEdit::Profile {
            engine: self.entry.name.clone(),
            profile: self.profile.name.clone(),
            edit,
        })
    }
}

/// The widths of an option's name and of each value.
fn columns(ui: &Ui) -> (f32, f32) {
    let value = (ui.available_width() * 0.27).round();
    (ui.available_width() - 2.0 * (value + BUTTON) - 12.0, value)
}

impl ComparisonDialog {
    /// `first` against another profile of its engine, or else another engine's. None if there are not two.
    pub fn new(first: Option<EngineChoice>, engines: &EngineList) -> Option<Self> {
        let first = first.or_else(|| profiles(engines).next())?;
        let own = Side::of(&first, engines)?;
        let others = profiles(engines).filter_map(|choice| Some((Side::of(&choice, engines)?, choice)));
        let (_, second) = others
            .filter(|(side, _)| !std::ptr::eq(side.profile, own.profile))
            .min_by_key(|(side, _)| side.entry.name != own.entry.name)?;
        Some(Self { sides: [first, second], shows_all: false, copied: Vec::new() })
    }

    fn heading(&mut self, ui: &mut Ui, engines: &EngineList) {
        let (name_width, value_width) = columns(ui);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            let used = ui.checkbox(&mut self.shows_all, tr!("compare-all")).rect.width();
            let gaps = [name_width - used, 2.0 * BUTTON];
            let labels = [tr!("compare-left"), tr!("compare-right")];
            for ((side, label), gap) in self.sides.iter_mut().zip(labels).zip(gaps) {
                ui.add_space(gap);
                if controls::choice(ui, &label, value_width, side, profiles(engines), EngineChoice::label) {
                    self.copied.clear();
                }
            }
        });
    }

    /// Those that both engines have come first.
    fn options<'a>(&self, [left, right]: &[Side<'a>; 2]) -> Vec<&'a str> {
        let only_right = right.entry.identity.options.iter().filter(|spec| left.spec(&spec.name).is_none());
        let all = left.entry.identity.options.iter().chain(only_right);
        let is_listed = |name: &String| {
            self.shows_all || left.value(name) != right.value(name) || self.copied.contains(name)
        };
        let listed = all.filter(|spec| spec.kind != OptionKind::Button && is_listed(&spec.name));
        let mut options: Vec<_> = listed.map(|spec| &*spec.name).collect();
        options.sort_by_key(|option| left.spec(option).and(right.spec(option)).is_none());
        options
    }

    fn row(&mut self, ui: &mut Ui, option: &str, sides: &[Side; 2], actions: &mut Actions) {
        let colors = Theme::of(ui).window;
        let (name_width, value_width) = columns(ui);
        let (mut rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
        controls::patch(ui, rect, &response, false);
        let [name_cell, left_cell, to_left, to_right, right_cell] =
            [name_width, value_width, BUTTON, BUTTON, value_width]
                .map(|width| controls::cut_left(&mut rect, width));
        let help = option_help::of(option);
        option_help::paint_name(ui, name_cell.shrink2(vec2(4.0, 0.0)), option, help.as_ref(), false);

        let values = sides.each_ref().map(|side| side.value(option));
        let font = if values[0] == values[1] { FontId::proportional(13.5) } else { fonts::bold(13.5) };
        let texts = values.clone().map(|value| value.unwrap_or_else(|| tr!("compare-absent")));
        for (index, cell) in [left_cell, right_cell].into_iter().enumerate() {
            let (font, ink) = match values[index] {
                Some(_) => (font.clone(), colors.text),
                None => (FontId::proportional(12.0), colors.faint_text),
            };
            controls::text_in(ui, cell.shrink2(vec2(10.0, 0.0)), Align::Min, &texts[index], font, ink);
        }
        let summary = format!("{option}: {}", texts.join(" | "));
        controls::name(&response, Role::Label, || summary.clone());
        response.on_hover_text_at_pointer(
            help.map_or(summary.clone(), |help| format!("{summary}\n{}", help.help)),
        );

        let copies = [
            (
                to_left,
                Icon::Back,
                tr!("compare-to-left", name = option),
                sides[0].taking(option, values[1].as_ref()),
            ),
            (
                to_right,
                Icon::Forward,
                tr!("compare-to-right", name = option),
                sides[1].taking(option, values[0].as_ref()),
            ),
        ];
        for (cell, icon, label, edit) in copies {
            let Some(edit) = edit else { continue };
            let mut ui =
                ui.new_child(UiBuilder::new().scope_id(ui.make_persistent_id(&label)).max_rect(cell));
            if controls::icon_button(&mut ui, icon, &label).clicked() {
                self.copied.push(option.to_owned());
                actions.push(edit);
            }
        }
    }
}

impl Dialog for ComparisonDialog {
    fn ui(&mut self, ui: &mut Ui, view: View, actions: &mut Actions) -> Flow {
        title(ui, tr!("compare-title"), 860.0);
        self.heading(ui, view.engines);
        ui.separator();
        let [Some(left), Some(right)] = self.sides.each_ref().map(|side| Side::of(side, view.engines)) else {
            return Flow::Close;
        };
        let sides = [left, right];
        let options = self.options(&sides);
        let height = (ui.content_rect().height() - 240.0).min(14.0 * ROW);
        ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
            if options.is_empty() {
                return controls::placeholder(ui, tr!("compare-same"));
            }
            ui.spacing_mut().item_spacing.y = 0.0;
            ScrollArea::vertical().auto_shrink(false).scrolled_rows(ui, ROW, options.len(), |ui, rows| {
                for option in &options[rows] {
                    self.row(ui, option, &sides, actions);
                }
            });
        });
        close(ui)
    }
}
