//! The settings page. Each change takes effect, and is saved, as it is made.

use std::path::Path;

use egui::{Label, ScrollArea, Slider, Ui};

use super::changes::SettingsAction;
use super::samples;
use crate::gui::board::{ArrowLabel, BoardOptions};
use crate::gui::look::icon::Icon;
use crate::gui::look::scrolling::Scrolling;
use crate::gui::look::{Theme, controls};
use crate::gui::shell::{Actions, Dialog, Flow, ShellAction, View, entered, title};
use crate::gui::stored::{Setting, Settings};
use crate::i18n::Language;
use crate::shogi::notation::Notation;
use crate::tr;

const LIST: f32 = 190.0;

#[derive(Default)]
pub struct Preferences {
    page: SettingsPage,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum SettingsPage {
    #[default]
    General,
    Board,
}

impl Dialog for Preferences {
    fn ui(&mut self, ui: &mut Ui, view: View, actions: &mut Actions) -> Flow {
        title(ui, tr!("settings-title"), 680.0);
        let pages =
            [(SettingsPage::General, tr!("settings-general")), (SettingsPage::Board, tr!("settings-board"))];
        ui.horizontal(|ui| controls::pages(ui, &mut self.page, pages));
        let height = ui.content_rect().height() - 194.0;
        let settings = view.settings;
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).scrolled(ui, |ui| {
            // The pages are equally tall, so that their headings stay under the pointer.
            let tallest = ui.make_persistent_id("tallest page");
            ui.set_min_height(ui.data(|data| data.get_temp(tallest)).unwrap_or(0.0));
            if self.page == SettingsPage::General {
                theme(ui, view, actions);
                ui.separator();
                pieces(ui, view, actions);
                ui.separator();
            }
            ui.spacing_mut().item_spacing.x = 20.0;
            ui.columns(2, |columns| {
                for ui in columns.iter_mut() {
                    ui.spacing_mut().item_spacing.x = Theme::of(ui).gap;
                }
                match self.page {
                    SettingsPage::General => {
                        display(&mut columns[0], settings, actions);
                        volume(
                            &mut columns[1],
                            tr!("sound-volume"),
                            settings.sounds.volume,
                            Setting::Volume,
                            actions,
                        );
                        switches(&mut columns[1], settings, actions);
                    }
                    SettingsPage::Board => {
                        board(&mut columns[0], settings, actions);
                        clock(&mut columns[1], settings, actions);
                    }
                }
            });
            let height = ui.min_rect().height();
            ui.data_mut(|data| data.insert_temp(tallest, height));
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

fn volume(ui: &mut Ui, label: String, mut volume: u8, setting: fn(u8) -> Setting, actions: &mut Actions) {
    controls::form_row(ui, &label, |ui| {
        ui.spacing_mut().slider_width = LIST - 30.0;
        ui.spacing_mut().interact_size.y = 19.0;
        ui.visuals_mut().selection.bg_fill = Theme::of(ui).window.accent;
        // In steps, since each change is heard and saved.
        let slider = Slider::new(&mut volume, 0..=100).step_by(10.0).show_value(false);
        if ui.add(slider).accessible_name(label.clone()).changed() {
            actions.push(setting(volume));
        }
        ui.label(controls::faint(format!("{volume}%")));
    });
}

fn board(ui: &mut Ui, settings: &Settings, actions: &mut Actions) {
    let mut options = settings.board;
    ui.label(controls::strong(tr!("settings-on-board")));
    ui.checkbox(&mut options.coordinates, tr!("board-coordinates"));
    ui.checkbox(&mut options.dangers, tr!("board-dangers")).on_hover_text(tr!("board-dangers-help"));
    ui.checkbox(&mut options.empty_places, tr!("board-empty-places"));
    let order = |pawns_first| tr!(if pawns_first { "board-pawns-first" } else { "board-rooks-first" });
    if let Some(pawns_first) = row(ui, tr!("board-hand-order"), options.pawns_first, [false, true], order) {
        options.pawns_first = pawns_first;
    }
    ui.add_space(Theme::of(ui).gap);
    ui.label(controls::strong(tr!("settings-arrows")));
    if let Some(label) = row(ui, tr!("arrow-label"), options.arrow_label, ArrowLabel::ALL, ArrowLabel::label)
    {
        options.arrow_label = label;
    }
    let most = |count: u8| tr!("arrow-count-each", count = count);
    if let Some(count) = row(ui, tr!("arrow-count"), options.most_arrows, BoardOptions::ARROW_COUNTS, most) {
        options.most_arrows = count;
    }
    let within = |points: u8| {
        tr!(if points < 100 { "arrow-range-within" } else { "arrow-range-any" }, points = points)
    };
    if let Some(range) = row(ui, tr!("arrow-range"), options.arrow_range, BoardOptions::ARROW_RANGES, within)
    {
        options.arrow_range = range;
    }
    if options != settings.board {
        actions.push(Setting::Board(options));
    }
}

fn clock(ui: &mut Ui, settings: &Settings, actions: &mut Actions) {
    let sounds = settings.sounds;
    ui.label(controls::strong(tr!("sound-byoyomi-heading")));
    volume(ui, tr!("sound-clock-volume"), sounds.clock_volume(), Setting::ClockVolume, actions);
    let pitch = |is_low| tr!(if is_low { "sound-pitch-low" } else { "sound-pitch-high" });
    if let Some(is_low) = row(ui, tr!("sound-pitch"), sounds.low_pitch, [false, true], pitch) {
        actions.push(Setting::LowPitch(is_low));
    }
    let whose = |is_every| tr!(if is_every { "sound-whose-all" } else { "sound-whose-humans" });
    if let Some(is_every) = row(ui, tr!("sound-whose"), sounds.every_clock, [false, true], whose) {
        actions.push(Setting::EveryClock(is_every));
    }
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
