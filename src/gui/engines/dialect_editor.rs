//! An engine's dialect: the quirks that are worked around, and a switch for each extension.

use egui::{Align, FontId, Label, ScrollArea, Sense, Ui, vec2};

use super::engine_edit::{DialectEdit, EngineEdit};
use crate::config::EngineEntry;
use crate::gui::look::icon::Icon;
use crate::gui::look::scrolling::Scrolling;
use crate::gui::look::{Theme, controls};
use crate::gui::shell::Actions;
use crate::tr;
use crate::usi::Extension;

pub fn edit(ui: &mut Ui, entry: &EngineEntry, actions: &mut Actions) {
    let change = |edit| EngineEdit::Dialect(entry.name.clone(), edit);
    ui.separator();
    ScrollArea::vertical().auto_shrink(false).scrolled(ui, |ui| {
        ui.set_width(ui.available_width() - 12.0);
        let remarks = entry.remarks();
        if !remarks.is_empty() {
            ui.label(controls::strong(tr!("known-heading")));
            for remark in remarks {
                _ = ui.add(Label::new(remark).wrap());
            }
            ui.add_space(8.0);
        }
        ui.label(controls::strong(tr!("dialect-quirks")));
        let known = entry.identity.known().quirks();
        let active = entry.dialect.quirks_of(&entry.identity);
        if known.is_empty() && active.is_empty() {
            ui.label(controls::faint(tr!("dialect-no-quirks")));
        }
        for &quirk in &known {
            let mut is_on = active.contains(&quirk);
            if ui.checkbox(&mut is_on, quirk.to_string()).changed() {
                actions.push(change(DialectEdit::Quirk(quirk, if is_on { None } else { Some(false) })));
            }
        }
        for &quirk in active.difference(&known) {
            let text = quirk.to_string();
            let forget = |ui: &mut Ui| controls::icon_button(ui, Icon::Close, &tr!("dialect-forget"));
            let forget = controls::ends(ui, forget, |ui| _ = ui.add(Label::new(text).truncate()));
            actions.on_click(forget, change(DialectEdit::Quirk(quirk, None)));
        }
        ui.add_space(8.0);
        ui.label(controls::strong(tr!("dialect-extensions")));
        ui.label(controls::faint(tr!("dialect-extensions-help")));
        for extension in Extension::ALL {
            let mut state = entry.dialect.switches.get(&extension).copied();
            let name = |state: &Option<bool>| match state {
                None if entry.identity.offers(extension) => tr!("switch-announced"),
                None => tr!("switch-unannounced"),
                Some(true) => tr!("switch-on"),
                Some(false) => tr!("switch-off"),
            };
            let switch = |ui: &mut Ui| {
                controls::choice(
                    ui,
                    extension.word(),
                    170.0,
                    &mut state,
                    [None, Some(true), Some(false)],
                    name,
                )
            };
            if controls::ends(ui, switch, |ui| caption(ui, extension)) {
                actions.push(change(DialectEdit::Switch(extension, state)));
            }
        }
    });
}

fn caption(ui: &mut Ui, extension: Extension) {
    let (mut row, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), ui.spacing().interact_size.y), Sense::hover());
    let colors = &Theme::of(ui).window;
    controls::text_in(
        ui,
        controls::cut_left(&mut row, 200.0),
        Align::Min,
        extension.word(),
        FontId::proportional(14.0),
        colors.text,
    );
    controls::text_in(
        ui,
        row,
        Align::Min,
        &extension.purpose(),
        FontId::proportional(12.0),
        colors.faint_text,
    );
}
