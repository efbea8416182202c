//! The end of a game, said over the board with what to do next.

use egui::{Align2, Area, Frame, Id, Key, Order, Rect, RichText, Ui};

use super::view::PageView;
use crate::game::Reason;
use crate::gui::look::icon::Icon;
use crate::gui::look::{Theme, controls, fonts};
use crate::gui::play::game_card;
use crate::gui::record::PanelAction;
use crate::gui::shell::Actions;
use crate::tr;

/// It stays until the user steps back, starts to study the game, or puts it away.
pub fn is_shown(view: PageView) -> bool {
    let page = view.page;
    // A failed engine's card has more to say, and one who stopped the game knows it.
    let is_news = |reason| !matches!(reason, Reason::EngineFailure | Reason::Interrupted);
    let outcome = page.game.as_ref().and_then(|game| game.outcome.as_ref());
    !page.is_result_dismissed && outcome.is_some_and(|outcome| is_news(outcome.reason))
}

pub fn banner(ui: &Ui, view: PageView, board: Rect, actions: &mut Actions) {
    let Some(game) = view.page.game.as_ref().filter(|_| is_shown(view)) else { return };
    let Some(outcome) = &game.outcome else { return };
    let theme = Theme::of(ui);
    let mut asked = Actions::default();
    // The kings are seldom in the middle, so the last position can still be read.
    let area = Area::new(Id::unique("result")).order(Order::Middle).pivot(Align2::CENTER_CENTER);
    let shown = area.fixed_pos(board.center()).show(ui, |ui| {
        let has_slid = controls::has_slid_under_a_click(ui, (view.tab, game.tip));
        Frame::window(ui.style()).inner_margin(theme.margin(2.0, 1.5)).show(ui, |ui| {
            ui.set_width((board.width() - 56.0).clamp(220.0, 380.0));
            let close = controls::ends(
                ui,
                |ui| controls::icon_button(ui, Icon::Close, &tr!("result-dismiss")),
                |ui| {
                    _ = ui.label(
                        RichText::new(game_card::verdict(view.record, game, outcome)).font(fonts::bold(22.0)),
                    )
                },
            );
            asked.on_click(close, PanelAction::DismissResult);
            ui.label(&outcome.explanation);
            ui.add_space(theme.gap * 0.5);
            ui.horizontal_wrapped(|ui| game_card::next_steps(ui, view.record, game, true, &mut asked));
        });
        has_slid
    });
    let is_on_top = ui.memory(|memory| memory.top_modal_layer().is_none());
    if is_on_top && ui.input(|input| input.key_pressed(Key::Escape)) {
        actions.push(PanelAction::DismissResult);
    }
    if !shown.inner {
        actions.0.append(&mut asked.0);
    }
}
