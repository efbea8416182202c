//! The picture of a piece: five sides of boxwood and a brush character, as SVG.

use egui::vec2;

use crate::gui::look::BoardColors;
use crate::gui::look::fonts::Face;
use crate::gui::look::sprite::svg_color;
use crate::shogi::{Color, Piece, Role};

/// The picture fills a cell of this size, with its origin in the middle.
pub const CELL: egui::Vec2 = vec2(100.0, 109.0);

/// Real sets cut the stronger pieces larger.
fn size(role: Role) -> egui::Vec2 {
    match role.unpromoted() {
        Role::King => vec2(87.0, 97.0),
        Role::Rook | Role::Bishop => vec2(84.0, 94.0),
        Role::Gold | Role::Silver => vec2(81.0, 91.0),
        Role::Knight => vec2(78.0, 88.0),
        Role::Lance => vec2(73.0, 88.0),
        _ => vec2(71.0, 83.0),
    }
}

/// The gradient that the pictures of one document share.
pub fn definitions(colors: &BoardColors) -> String {
    let (top, bottom) = (svg_color(colors.piece_top), svg_color(colors.piece_bottom));
    format!(
        r#"<linearGradient id="face" gradientUnits="userSpaceOnUse" x1="-20" y1="-45" x2="20" y2="50"><stop stop-color="{top}"/><stop offset="1" stop-color="{bottom}"/></linearGradient>"#
    )
}

/// The elements of one piece. The light comes from above whichever way it points.
pub fn picture(piece: Piece, upright: bool, colors: &BoardColors) -> String {
    let half = size(piece.role) / 2.0;
    let up = if upright { 1.0 } else { -1.0 };
    let corners = [(0.0, -1.0), (0.74, -0.7), (1.0, 1.0), (-1.0, 1.0), (-0.74, -0.7)];
    let body = |down: f32, fill: &str, stroke: &str, width: f32| {
        let points =
            corners.map(|(x, y)| format!("{:.1},{:.1}", x * half.x, y * half.y * up + down - 2.0)).join(" ");
        format!(
            r#"<polygon points="{points}" fill="{fill}" stroke="{stroke}" stroke-width="{width}" stroke-linejoin="round"/>"#
        )
    };
    let (shadow, edge) = (svg_color(colors.piece_shadow), svg_color(colors.piece_edge));
    let mut svg = body(4.0, &shadow, &shadow, 6.0) + &body(2.4, &edge, &edge, 2.0);
    svg += &body(0.0, "url(#face)", &edge, 1.3);

    let letter = if piece == Piece::new(Color::White, Role::King) { '王' } else { piece.role.kanji() };
    if let Some(outline) = Face::Brush.outline(letter, half.y * 1.36) {
        let ink = svg_color(if piece.role.is_promoted() { colors.promoted_ink } else { colors.ink });
        let (middle, down) = (outline.bounds.center(), half.y * 0.13 * up - 2.0);
        svg += &format!(
            r#"<path transform="translate(0 {down:.1}) scale({up}) translate({:.1} {:.1})" d="{}" fill="{ink}" stroke="{ink}" stroke-width="1.2" stroke-linejoin="round"/>"#,
            -middle.x, -middle.y, outline.path
        );
    }
    svg
}
