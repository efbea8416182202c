//! The list of keys, and the program's particulars.

use egui::{Align, FontId, Ui, vec2};

use crate::gui::look::scrolling::Scrolling;
use crate::gui::look::{Theme, controls, fonts, sprite};
use crate::gui::shell::{Command, Flow, close, title};
use crate::tr;

pub(super) fn keys(ui: &mut Ui) -> Flow {
    title(ui, Command::Keys.label(), 760.0);
    let keyed = Command::ALL.iter().filter(|command| !command.shortcuts().is_empty()).map(|command| {
        let keys: Vec<_> =
            command.shortcuts().iter().map(|shortcut| Command::shortcut_text(ui, shortcut)).collect();
        (command.label(), keys.join(",  "))
    });
    let by_hand = [
        (tr!("type-move"), "7g7f,  76歩,  P-7f".to_owned()),
        (tr!("keys-pick"), "Enter,  Space".to_owned()),
        (tr!("keys-arrow"), tr!("keys-right-drag") + ",  Shift+Enter"),
        (tr!("keys-circle"), tr!("keys-right-click") + ",  Shift+Enter"),
        (tr!("keys-menus"), "F10".to_owned()),
        (tr!("keys-tab"), "Tab,  Shift+Tab".to_owned()),
    ];
    let rows: Vec<_> = keyed.chain(by_hand).collect();
    egui::ScrollArea::vertical()
        .max_height(ui.content_rect().height() - 190.0)
        .min_scrolled_height(420.0)
        .scrolled(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(36.0, 0.0);
            ui.columns(2, |columns| {
                for (ui, rows) in columns.iter_mut().zip(rows.chunks(rows.len().div_ceil(2))) {
                    for (label, keys) in rows {
                        let (row, response) =
                            ui.allocate_exact_size(vec2(ui.available_width(), 24.0), egui::Sense::hover());
                        controls::name(&response, egui::Role::Row, || format!("{label}: {keys}"));
                        let colors = Theme::of(ui).window;
                        let keys =
                            controls::text_in(ui, row, Align::Max, keys, fonts::bold(12.5), colors.accent);
                        let room = row.with_max_x(keys.left() - 8.0);
                        controls::text_in(
                            ui,
                            room,
                            Align::Min,
                            label.trim_end_matches('…'),
                            FontId::proportional(13.5),
                            colors.text,
                        );
                    }
                }
            });
        });
    close(ui)
}

pub(super) fn about(ui: &mut Ui) -> Flow {
    ui.set_width(380.0);
    ui.vertical_centered(|ui| {
        let (_, rect) = ui.allocate_space(vec2(84.0, 84.0));
        sprite::paint(ui.painter(), rect, egui::Color32::WHITE, ("program icon", 0), || {
            sprite::PROGRAM_ICON.to_owned()
        });
        ui.heading(format!("Komadai 駒台 {}", env!("CARGO_PKG_VERSION")));
        ui.label(tr!("about-text"));
        ui.label(controls::faint(tr!("about-licences")));
    });
    close(ui)
}
