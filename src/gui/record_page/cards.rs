//! What stands above the record: a notice, the game, the engines, or a welcome.

use egui::{Frame, Label, ScrollArea, Ui};

use super::view::PageView;
use super::welcome;
use crate::gui::analysis::analysis_cards;
use crate::gui::look::scrolling::Scrolling;
use crate::gui::look::{Theme, controls};
use crate::gui::play::game_card;
use crate::gui::record::{Notice, RecordAction};
use crate::gui::shell::{Actions, ShellAction};
use crate::gui::study::study_cards;
use crate::tr;

type Card<'a> = Box<dyn FnOnce(&mut Ui, &mut Actions) + 'a>;

fn card<'a>(draw: impl FnOnce(&mut Ui, &mut Actions) + 'a) -> Card<'a> {
    Box::new(draw)
}

pub fn cards(ui: &mut Ui, view: PageView, frame: Frame, actions: &mut Actions) {
    let page = view.page;
    let study = &view.page.study;
    let analysing = view.shared.analysis.is_shown();
    let cards = [
        page.record.notice.as_ref().map(|notice| card(|ui, actions| self::notice(ui, notice, actions))),
        page.game.as_ref().map(|game| {
            card(move |ui, actions| {
                game_card::card(ui, view.record, game, study.summary().is_some(), actions)
            })
        }),
        study.review.as_ref().map(|review| card(|ui, actions| study_cards::review(ui, review, actions))),
        study.folder.as_ref().map(|games| card(|ui, actions| study_cards::folder(ui, games, actions))),
        study.training.as_ref().map(|training| {
            card(move |ui, actions| study_cards::puzzle(ui, view.for_study(), training, actions))
        }),
        study
            .mate
            .as_ref()
            .map(|search| card(move |ui, actions| study_cards::mate(ui, view.for_study(), search, actions))),
        analysis_cards::has_any(view.for_analysis())
            .then(|| card(move |ui, actions| analysis_cards::cards(ui, view.for_analysis(), actions))),
        (page.is_blank() && !analysing && study.mate.is_none())
            .then(|| card(move |ui, actions| welcome::card(ui, view, actions))),
    ];
    let Some(first) = cards.iter().position(Option::is_some) else { return };
    let most = (ui.available_height() - 170.0).max(ui.available_height() * 0.5);
    ScrollArea::vertical().id_salt("cards").max_height(most).auto_shrink([false, true]).scrolled(ui, |ui| {
        frame.show(ui, |ui| {
            ui.set_width(ui.available_width());
            for (index, card) in
                cards.into_iter().enumerate().filter_map(|(index, card)| Some((index, card?)))
            {
                if index > first {
                    ui.separator();
                }
                ui.push_id(index, |ui| card(ui, actions));
            }
        });
    });
    ui.add(egui::Separator::default().spacing(0.0));
}

fn notice(ui: &mut Ui, notice: &Notice, actions: &mut Actions) {
    controls::notice(ui, Theme::of(ui).window.warning, |ui| {
        ui.label(controls::strong(&notice.title));
        for line in notice.lines.iter() {
            _ = ui.add(Label::new(line).selectable(true));
        }
        for line in notice.help.iter() {
            _ = ui.add(Label::new(controls::faint(line)).selectable(true));
        }
        ui.horizontal_wrapped(|ui| {
            for (title, path) in &notice.transcripts {
                actions.on_click(ui.button(title), ShellAction::ShowTranscript(title.clone(), path.clone()));
            }
            actions.on_click(ui.button(tr!("ok")), RecordAction::DismissNotice);
        });
    });
}
