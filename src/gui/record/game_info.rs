//! The record's headers, to read and edit.

use egui::{ScrollArea, Ui};

use super::view::RecordView;
use crate::gui::look::controls;
use crate::gui::look::scrolling::Scrolling;
use crate::gui::shell::Actions;
use crate::print::{KNOWN_HEADERS, header_name};
use crate::record::Edit;
use crate::shogi::Color;
use crate::tr;

#[derive(Default)]
pub struct GameInfo {
    new_key: String,
}

impl GameInfo {
    pub fn ui(&mut self, ui: &mut Ui, view: RecordView, actions: &mut Actions) {
        let headers = &view.document.record().headers;
        let mut keys = Color::ALL.map(|color| headers.player_key(color)).to_vec();
        keys.extend(KNOWN_HEADERS[..6].iter().map(|&(key, _)| key));
        let offered = keys.clone();
        keys.extend(headers.iter().map(|(key, _)| key).filter(|key| !offered.contains(key)));

        ScrollArea::vertical().id_salt("info").auto_shrink(false).min_scrolled_height(0.0).scrolled(
            ui,
            |ui| {
                for key in keys {
                    let label = header_name(key);
                    let mut value = headers.get(key).unwrap_or_default().to_owned();
                    let field = controls::field(&mut value, "").id_salt((view.tab, key));
                    let response = controls::form_row(ui, &label, |ui| ui.add(field)).accessible_name(label);
                    if response.changed() {
                        actions.push(Edit::Header(key.to_owned(), Some(value)));
                    } else if response.lost_focus() && headers.get(key) == Some("") {
                        actions.push(Edit::Header(key.to_owned(), None));
                    }
                }
                let key = self.new_key.trim().replace([':', '：'], "");
                let add = controls::ends(
                    ui,
                    |ui| {
                        ui.add_enabled(
                            !key.is_empty() && headers.get(&key).is_none(),
                            egui::Button::new(tr!("add")),
                        )
                    },
                    |ui| {
                        _ = ui
                            .add(controls::field(&mut self.new_key, &tr!("header-new")))
                            .accessible_name(tr!("header-new"))
                    },
                );
                if add.clicked() {
                    self.new_key.clear();
                    actions.push(Edit::Header(key, Some(String::new())));
                }
            },
        );
    }
}
