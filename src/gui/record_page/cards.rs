//! What is going on in a tab: a notice, the game, a review, the engines, or a welcome.

use egui::{Label, Ui};

use super::view::PageView;
use super::{result_banner, saved_lines, welcome};
use crate::gui::analysis::{analysis_cards, remembered};
use crate::gui::look::{Theme, controls};
use crate::gui::play::game_card;
use crate::gui::record::{Notice, RecordAction};
use crate::gui::shell::{Actions, Command, ShellAction};
use crate::gui::study::study_cards;
use crate::tr;

type Card<'a> = Box<dyn FnOnce(&mut Ui, &mut Actions) + 'a>;

fn card<'a>(draw: impl FnOnce(&mut Ui, &mut Actions) + 'a) -> Card<'a> {
    Box::new(draw)
}

fn all<'a>(view: PageView<'a>) -> impl Iterator<Item = (usize, Card<'a>)> {
    let page = view.page;
    let study = &view.page.study;
    let analysing = view.shows_analysis();
    let cards = [
        page.record.notice.as_ref().map(|notice| card(|ui, actions| self::notice(ui, notice, actions))),
        page.game.as_ref().map(|game| {
            card(move |ui, actions| {
                let urges_review = study.summary().is_none() && !result_banner::is_shown(view);
                game_card::card(ui, view.record, game, urges_review, actions)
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
        analysing.then(|| card(move |ui, actions| analysis_cards::cards(ui, view.for_analysis(), actions))),
        (page.is_blank() && !analysing && study.mate.is_none())
            .then(|| card(move |ui, actions| welcome::card(ui, view, actions))),
    ];
    cards.into_iter().enumerate().filter_map(|(index, card)| Some((index, card?)))
}

/// A bit for each kind of card that there is.
pub fn kinds(view: PageView) -> u32 {
    all(view).map(|(index, _)| 1 << index).sum()
}

pub fn cards(ui: &mut Ui, view: PageView, actions: &mut Actions) {
    ui.set_width(ui.available_width());
    let top = ui.cursor().top();
    for (index, card) in all(view) {
        if ui.cursor().top() > top {
            ui.separator();
        }
        ui.push_id(index, |ui| card(ui, actions));
    }
    saved_lines::saved_lines(ui, view, actions);
    remembered::cards(ui, view.for_analysis(), actions);
    if ui.cursor().top() == top {
        controls::ends(
            ui,
            |ui| actions.on_click(ui.button(tr!("cards-start")), Command::Analyse),
            |ui| _ = ui.add(Label::new(controls::faint(tr!("cards-empty"))).truncate()),
        );
    }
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
