//! The record's headers, to read and edit.

use egui::{ScrollArea, Ui};

use super::view::RecordView;
use crate::gui::look::controls;
use crate::gui::look::scrolling::Scrolling;
use crate::gui::shell::Actions;
use crate::record::{Edit, Headers};
use crate::shogi::Color;
use crate::tr;

/// KIF's keys, with those of their names. The first six are always offered.
const KNOWN: [(&str, &str); 22] = [
    (Headers::EVENT, "header-event"),
    (Headers::STARTED, "header-started"),
    (Headers::ENDED, "header-ended"),
    (Headers::TIME_CONTROL, "header-time-control"),
    ("場所", "header-site"),
    ("戦型", "header-opening"),
    ("先手", "side-black"),
    ("後手", "side-white"),
    ("下手", "header-shitate"),
    ("上手", "header-uwate"),
    ("手合割", "header-handicap"),
    ("対局日", "header-date"),
    ("表題", "header-title"),
    ("秒読み", "header-byoyomi"),
    ("消費時間", "header-time-used"),
    ("掲載", "header-published"),
    ("備考", "header-note"),
    ("作品名", "header-problem"),
    ("作者", "header-author"),
    ("発表誌", "header-magazine"),
    ("出典", "header-source"),
    ("手数", "header-length"),
];

#[derive(Default)]
pub struct GameInfo {
    new_key: String,
}

impl GameInfo {
    pub fn ui(&mut self, ui: &mut Ui, view: RecordView, actions: &mut Actions) {
        let headers = &view.document.record().headers;
        let mut keys = Color::ALL.map(|color| headers.player_key(color)).to_vec();
        keys.extend(KNOWN[..6].iter().map(|&(key, _)| key));
        let offered = keys.clone();
        keys.extend(headers.iter().map(|(key, _)| key).filter(|key| !offered.contains(key)));

        ScrollArea::vertical().id_salt("info").auto_shrink(false).min_scrolled_height(0.0).scrolled(
            ui,
            |ui| {
                for key in keys {
                    let label = KNOWN
                        .iter()
                        .find(|&&(known, _)| known == key)
                        .map_or(key.to_owned(), |&(_, name)| tr!(name));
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
