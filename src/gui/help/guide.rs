//! A short guide for a newcomer: how each piece moves, and the few rules besides.

use egui::{Align, Color32, FontId, Pos2, Rect, ScrollArea, Sense, Ui, Vec2, vec2};

use crate::gui::board::{Canvas, FULL_NAMES, Lettering, PieceSet, Way, ways};
use crate::gui::look::scrolling::Scrolling;
use crate::gui::look::{Theme, controls, fonts};
use crate::gui::shell::{Command, Flow, close, title};
use crate::i18n::{self, Language};
use crate::shogi::{Color, Piece, Role};
use crate::tr;

/// Each piece with the key of the words on it, in two rows: as they start, and promoted.
const PIECES: [&[(Role, &str)]; 2] = [
    &[
        (Role::King, "guide-king"),
        (Role::Gold, "guide-gold"),
        (Role::Rook, "guide-rook"),
        (Role::Bishop, "guide-bishop"),
        (Role::Silver, "guide-silver"),
        (Role::Knight, "guide-knight"),
        (Role::Lance, "guide-lance"),
        (Role::Pawn, "guide-pawn"),
    ],
    &[
        (Role::Dragon, "guide-dragon"),
        (Role::Horse, "guide-horse"),
        (Role::PromotedSilver, "guide-as-gold"),
        (Role::PromotedKnight, "guide-as-gold"),
        (Role::PromotedLance, "guide-as-gold"),
        (Role::Tokin, "guide-as-gold"),
    ],
];

const RULES: [(&str, &str); 4] = [
    ("guide-aim", "guide-aim-text"),
    ("guide-promotion", "guide-promotion-text"),
    ("guide-drops", "guide-drops-text"),
    ("guide-fouls", "guide-fouls-text"),
];

pub(super) fn show(ui: &mut Ui) -> Flow {
    title(ui, Command::Guide.label(), 1000.0);
    let height = ui.content_rect().height() - 160.0;
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).scrolled(ui, |ui| {
        let columns = PIECES[0].len();
        for row in PIECES {
            ui.columns(columns, |cells| {
                // A promoted piece stands under the piece that it was.
                let (unused, cells) = cells.split_at_mut(columns - row.len());
                if let Some(ui) = unused.last_mut() {
                    ui.add_space(ui.available_width() * 0.4);
                    ui.with_layout(egui::Layout::top_down(Align::Max), |ui| {
                        ui.label(controls::strong(tr!("guide-promoted")));
                    });
                }
                for (ui, &(role, words)) in cells.iter_mut().zip(row) {
                    card(ui, role, words);
                }
            });
            ui.add_space(4.0);
        }
        ui.separator();
        ui.spacing_mut().item_spacing = vec2(20.0, 2.0);
        ui.columns(RULES.len(), |cells| {
            for (ui, (heading, text)) in cells.iter_mut().zip(RULES) {
                ui.vertical(|ui| {
                    ui.label(controls::strong(tr!(heading)));
                    ui.label(egui::RichText::new(tr!(text)).size(13.0));
                });
            }
        });
    });
    close(ui)
}

fn card(ui: &mut Ui, role: Role, words: &str) {
    let theme = Theme::of(ui);
    let piece = Piece::new(Color::Black, role);
    ui.spacing_mut().item_spacing.y = 2.0;
    let (board, response) =
        ui.allocate_exact_size(Vec2::splat((ui.available_width() / 5.0).floor() * 5.0), Sense::hover());
    controls::name(&response, egui::Role::Image, || role.name());
    moves(ui, board, piece);

    // The name beside the piece in kanji, which is how other boards will show it.
    let (_, mut row) = ui.allocate_space(vec2(board.width(), 30.0));
    let has_room = row.width() >= 100.0;
    let kanji = Rect::from_center_size(
        controls::cut_left(&mut row, if has_room { 27.0 } else { 0.0 }).center(),
        vec2(26.0, 28.0),
    );
    if has_room {
        PieceSet::Drawn(Lettering::OneKanji).paint(ui.painter(), kanji, (piece, true), &theme.board, 1.0);
    }
    let title = ui.painter().layout(name(role), fonts::bold(12.5), theme.window.text, row.width() - 3.0);
    ui.painter().galley(row.left_center() + vec2(3.0, -title.size().y / 2.0), title, theme.window.text);
    ui.vertical(|ui| ui.label(egui::RichText::new(tr!(words)).font(FontId::proportional(11.5)).weak()));
}

/// Japanese has a full name for each piece, besides the short one that records use.
fn name(role: Role) -> String {
    match i18n::language() {
        Language::Japanese if role != Role::Tokin => FULL_NAMES[role as usize].to_owned(),
        _ => role.name(),
    }
}

/// Five squares by five, with a dot on each that the piece can step to, and an arrow along each way that it slides.
fn moves(ui: &Ui, board: Rect, piece: Piece) {
    let colors = Theme::of(ui).board;
    let unit = board.width() / 5.0;
    let mut painter = ui.painter().clone();
    painter.fill(board, 4.0, colors.wood);
    for along in (1..5).map(|line| line as f32 * unit) {
        let stroke = (1.0, colors.line.gamma_multiply(0.35));
        painter.vline(board.left() + along, board.y_range(), stroke);
        painter.hline(board.x_range(), board.top() + along, stroke);
    }
    for Way { step, slides } in ways(piece.role) {
        let color = colors.target.to_opaque();
        if slides {
            arrow(&mut painter, board.center(), board.center() + step * unit * 2.25, color)
        } else {
            _ = painter.circle_filled(board.center() + step * unit, unit * 0.2, color)
        }
    }
    painter.piece(Rect::from_center_size(board.center(), vec2(1.0, 1.09) * unit * 1.3), piece, true, 1.0);
}

fn arrow(painter: &mut egui::Painter, from: Pos2, tip: Pos2, color: Color32) {
    let along = (tip - from).normalized();
    let neck = tip - along * 10.0;
    painter.line_segment([from, neck], (3.0, color));
    painter.polygon(&[neck + along.rot90() * 6.0, tip, neck - along.rot90() * 6.0], color);
}
