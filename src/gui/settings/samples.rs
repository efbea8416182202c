//! Small pictures of themes and piece sets, to choose one by.

use egui::{Align, FontId, Rect, Response, Role, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

use crate::gui::board::PieceChoice;
use crate::gui::look::icon::Icon;
use crate::gui::look::{Theme, controls};
use crate::gui::shell::{Actions, View};
use crate::gui::stored::Setting;
use crate::shogi::{self, Color, Piece};

const CAPTION: f32 = 22.0;

/// A picture of `size` with its name below. Returns where the picture goes.
fn tile(ui: &mut Ui, size: Vec2, label: &str, chosen: bool) -> (Rect, Response) {
    let theme = Theme::of(ui);
    let (rect, response) = ui.allocate_exact_size(size + vec2(8.0, 4.0 + CAPTION), Sense::click());
    controls::patch(ui, rect, &response, chosen);
    response.widget_info(|| WidgetInfo::selected(Role::RadioButton, true, chosen, label));
    let (picture, caption) = rect.split_top_bottom_at_y(rect.bottom() - CAPTION);
    let picture = Rect::from_min_size(picture.min + Vec2::splat(4.0), size);
    let ink = if chosen { theme.window.accent } else { theme.window.text };
    controls::text_in(ui, caption.shrink(2.0), Align::Center, label, FontId::proportional(12.0), ink);
    let edge = if chosen { (2.0, theme.window.accent).into() } else { theme.outline() };
    ui.painter().rect_stroke(picture, 4, edge, StrokeKind::Outside);
    (picture, response)
}

pub fn themes(ui: &mut Ui, view: View, actions: &mut Actions) {
    for appearance in view.looks.appearances() {
        let chosen = appearance == view.settings.appearance;
        let (rect, response) = tile(ui, vec2(104.0, 62.0), &appearance.label(), chosen);
        match view.looks.theme(&appearance).unwrap_or_default() {
            Some(theme) => little_window(ui.painter(), rect, &theme),
            None => {
                little_window(ui.painter(), rect, &Theme::plain(false));
                let right = ui.painter().with_clip_rect(rect.with_min_x(rect.center().x));
                little_window(&right, rect, &Theme::plain(true));
            }
        }
        actions.on_click(response, Setting::Appearance(appearance));
    }
}

fn little_window(painter: &egui::Painter, rect: Rect, Theme { window, board, .. }: &Theme) {
    let part = |x: f32, y: f32, width: f32, height: f32| {
        Rect::from_min_size(rect.min + vec2(x, y), vec2(width, height))
    };
    painter.rect_filled(rect, 4, window.backdrop);
    painter.rect_filled(
        rect.with_min_x(rect.left() + 64.0),
        egui::CornerRadius { ne: 4, se: 4, nw: 0, sw: 0 },
        window.panel,
    );
    painter.rect_filled(part(9.0, 7.0, 46.0, 48.0), 2, board.wood);
    for index in 0..4 {
        let along = index as f32 * 13.0;
        let ink = board.line.gamma_multiply(0.6);
        painter.rect_filled(part(12.0 + along, 11.0, 1.0, 40.0), 0, ink);
        painter.rect_filled(part(12.0, 11.0 + along, 40.0, 1.0), 0, ink);
    }
    painter.rect_filled(part(70.0, 10.0, 18.0, 7.0), 2, window.accent);
    for (y, width, color) in
        [(25.0, 28.0, window.text), (34.0, 22.0, window.faint_text), (43.0, 25.0, window.faint_text)]
    {
        painter.rect_filled(part(70.0, y, width, 3.0), 1, color);
    }
}

/// A tile for each of `choices`, with a cell `unit` wide for each piece.
pub fn pieces(
    ui: &mut Ui,
    view: View,
    choices: impl Iterator<Item = PieceChoice>,
    unit: f32,
    actions: &mut Actions,
) {
    let colors = Theme::of(ui).board;
    let cell = vec2(unit, unit * 1.09).round();
    for choice in choices {
        let chosen = choice == view.settings.pieces;
        let (rect, response) = tile(ui, vec2(cell.x * 2.0 + 8.0, cell.y + 6.0), &choice.label(), chosen);
        ui.painter().rect_filled(rect, 4, colors.wood);
        // Of the user's own sets, only the one in use has been read.
        if matches!(choice, PieceChoice::Own(_)) && (!chosen || view.looks.pieces_fault().is_some()) {
            (if chosen { Icon::Warning } else { Icon::Folder }).paint(
                ui.painter(),
                rect.center(),
                28.0,
                colors.label,
            );
        } else {
            for (role, side) in [(shogi::Role::Silver, -0.5), (shogi::Role::Dragon, 0.5)] {
                let place = Rect::from_center_size(rect.center() + vec2(cell.x * side, 0.0), cell);
                view.looks.pieces(&choice).paint(
                    ui.painter(),
                    place,
                    (Piece::new(Color::Black, role), true),
                    &colors,
                    1.0,
                );
            }
        }
        actions.on_click(response, Setting::Pieces(choice));
    }
}
