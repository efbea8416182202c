//! The settings page. Each change takes effect, and is saved, as it is made.

use std::path::Path;

use egui::{Label, ScrollArea, Slider, Ui};

use super::changes::SettingsAction;
use super::samples;
use crate::gui::look::icon::Icon;
use crate::gui::look::scrolling::Scrolling;
use crate::gui::look::{Theme, controls};
use crate::gui::shell::{Actions, Dialog, Flow, ShellAction, View, entered, title};
use crate::gui::stored::{Setting, Settings};
use crate::i18n::Language;
use crate::shogi::notation::Notation;
use crate::tr;

const LIST: f32 = 190.0;

pub struct Preferences;

impl Dialog for Preferences {
    fn ui(&mut self, ui: &mut Ui, view: View, actions: &mut Actions) -> Flow {
        title(ui, tr!("settings-title"), 680.0);
        let height = ui.content_rect().height() - 160.0;
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).scrolled(ui, |ui| {
            theme(ui, view, actions);
            ui.separator();
            pieces(ui, view, actions);
            ui.separator();
            ui.spacing_mut().item_spacing.x = 20.0;
            ui.columns(2, |columns| {
                for ui in columns.iter_mut() {
                    ui.spacing_mut().item_spacing.x = Theme::of(ui).gap;
                }
                display(&mut columns[0], view.settings, actions);
                volume(&mut columns[1], view.settings.sounds.volume, actions);
                switches(&mut columns[1], view.settings, actions);
            });
        });
        ui.add_space(8.0);
        let saved = |ui: &mut Ui| _ = ui.label(controls::faint(tr!("engines-saved")));
        Flow::close_if(controls::ends(ui, |ui| ui.button(tr!("done")).clicked() || entered(ui), saved))
    }
}

/// A heading, and the folder from which more of its kind are read.
fn heading(
    ui: &mut Ui,
    text: String,
    folder: &Path,
    more: impl FnOnce(&mut Ui, &mut Actions),
    actions: &mut Actions,
) {
    let right = |ui: &mut Ui| {
        let path = folder.display().to_string();
        let button = controls::icon_button(ui, Icon::Folder, &tr!("settings-folder", path = path));
        actions.on_click(button, ShellAction::CopyText(path));
        more(ui, actions);
    };
    controls::ends(ui, right, |ui| _ = ui.label(controls::strong(text)));
}

fn fault(ui: &mut Ui, text: &String) {
    controls::notice(ui, Theme::of(ui).window.warning, |ui| ui.add(Label::new(text).selectable(true)));
}

fn theme(ui: &mut Ui, view: View, actions: &mut Actions) {
    let copy = |ui: &mut Ui, actions: &mut Actions| {
        actions.on_click(
            ui.button(tr!("theme-copy")).on_hover_text(tr!("theme-copy-help")),
            SettingsAction::CopyTheme,
        );
    };
    heading(ui, tr!("menu-theme"), &view.looks.themes_folder(), copy, actions);
    ui.horizontal_wrapped(|ui| samples::themes(ui, view, actions));
    let in_use = view.looks.theme(&view.settings.appearance).err();
    let others = view.looks.theme_faults().filter(|&text| Some(text) != in_use.as_ref());
    for text in in_use.iter().chain(others) {
        fault(ui, text);
    }
}

fn pieces(ui: &mut Ui, view: View, actions: &mut Actions) {
    heading(ui, tr!("menu-pieces"), &view.looks.pieces_folder(), |_, _| {}, actions);
    ui.horizontal_wrapped(|ui| samples::pieces(ui, view, view.looks.piece_choices(), 48.0, actions));
    if let Some(text) = view.looks.pieces_fault() {
        fault(ui, text);
    }
}

/// A labelled drop-down list. Returns the new choice.
fn row<T: PartialEq + Copy>(
    ui: &mut Ui,
    label: String,
    mut chosen: T,
    options: impl IntoIterator<Item = T>,
    text: impl Fn(T) -> String,
) -> Option<T> {
    let list = |ui: &mut Ui| controls::choice(ui, &label, LIST, &mut chosen, options, |&option| text(option));
    controls::form_row(ui, &label, list).then_some(chosen)
}

fn display(ui: &mut Ui, settings: &Settings, actions: &mut Actions) {
    let languages = [None].into_iter().chain(Language::ALL.map(Some));
    let changes = [
        row(ui, tr!("menu-language"), settings.language, languages, Settings::language_label)
            .map(|language| Setting::Language(language).into()),
        row(ui, tr!("menu-notation"), settings.notation(), Notation::ALL, Notation::label)
            .map(|notation| Setting::Notation(notation).into()),
        row(ui, tr!("menu-size"), settings.layout.zoom_percent(), Settings::ZOOMS, |percent| {
            format!("{percent}%")
        })
        .map(|percent| SettingsAction::Zoom(percent).into()),
        row(ui, tr!("menu-autoplay-pace"), settings.autoplay_ms, Settings::PACES, Settings::pace_label)
            .map(|pace| Setting::Autoplay(pace).into()),
    ];
    actions.0.extend(changes.into_iter().flatten());
}

fn volume(ui: &mut Ui, mut volume: u8, actions: &mut Actions) {
    controls::form_row(ui, &tr!("sound-volume"), |ui| {
        ui.spacing_mut().slider_width = LIST - 30.0;
        ui.spacing_mut().interact_size.y = 19.0;
        ui.visuals_mut().selection.bg_fill = Theme::of(ui).window.accent;
        // In steps, since each change is heard and saved.
        let slider = Slider::new(&mut volume, 0..=100).step_by(10.0).show_value(false);
        if ui.add(slider).accessible_name(tr!("sound-volume")).changed() {
            actions.push(Setting::Volume(volume));
        }
        ui.label(controls::faint(format!("{volume}%")));
    });
}

fn switches(ui: &mut Ui, settings: &Settings, actions: &mut Actions) {
    let switches = [
        ("sound-moves", settings.sounds.moves, Setting::MoveSound as fn(bool) -> Setting),
        ("sound-byoyomi", settings.sounds.byoyomi, Setting::ByoyomiSound),
        ("show-arrows", settings.arrows, Setting::Arrows),
        ("show-thinking", settings.show_thinking, Setting::ShowThinking),
        ("show-expected-replies", settings.expected_replies, Setting::ExpectedReplies),
    ];
    ui.spacing_mut().item_spacing.y = 0.0;
    for (key, mut on, setting) in switches {
        if ui.checkbox(&mut on, tr!(key)).changed() {
            actions.push(setting(on));
        }
    }
}
