//! The board of a problem, with its hints.

use egui::Ui;

use super::page::{TsumeAction, TsumePage};
use crate::gui::board::{Arrow, Board, BoardEvent, BoardOptions, Geometry, Scene};
use crate::gui::look::Theme;
use crate::gui::shell::{Actions, ShellAction, View};
use crate::record::Mark;
use crate::tr;
use crate::tsume::Attempt;

pub(super) fn table(ui: &mut Ui, view: View, page: &TsumePage, board: &mut Board, actions: &mut Actions) {
    let theme = Theme::of(ui);
    let room = ui.available_rect_before_wrap().shrink2(egui::vec2(0.0, theme.gap * 2.0));
    let [beside, upright] =
        [Geometry::fit, Geometry::fit_upright].map(|fit| fit(room, page.near(), ui.pixels_per_point()));
    let geometry = if upright.cell.x > beside.cell.x { upright } else { beside };
    let position = page.position();
    let moves = page.attempt().map_or(&[][..], Attempt::moves);
    let present = page.attempt().filter(|_| page.shown == moves.len());
    let mut marks = Vec::new();
    let mut arrows = Vec::new();
    match present.and_then(Attempt::hint) {
        Some((mv, Attempt::MOST_HINTS)) => {
            arrows.push(Arrow::of(mv, position.turn(), theme.board.mark, 1.0).tagged(tr!("arrow-hint")));
        }
        Some((mv, _)) => marks.extend(mv.origin().map(Mark::Circle)),
        None => {}
    }
    let scene = Scene {
        marks: &marks,
        arrows: &arrows,
        options: BoardOptions { dangers: false, ..view.settings.board },
        ..Scene::new(&position, moves[..page.shown].last().copied(), view.settings.has_lettered_ranks())
    };
    match board.ui(ui, &geometry, scene, present.is_some_and(Attempt::awaits_move)) {
        Some(BoardEvent::Move(mv)) => actions.push(TsumeAction::Move(mv)),
        Some(BoardEvent::Refused(foul)) => actions.push(ShellAction::Toast(tr!("illegal-move", foul = foul))),
        Some(BoardEvent::Mark(_)) | None => {}
    }
}
