//! The picture of a piece, as SVG: five sides of boxwood, with brush characters or a diagram of its moves.

use egui::{Color32, Vec2, vec2};
use serde::{Deserialize, Serialize};

use super::ways::{Way, ways};
use crate::gui::look::BoardColors;
use crate::gui::look::fonts::Face;
use crate::gui::look::sprite::svg_color;
use crate::shogi::{Color, Piece, Role};
use crate::tr;

/// The picture fills a cell of this size, with its origin in the middle.
pub const CELL: Vec2 = vec2(100.0, 109.0);

/// As two-kanji sets have them, in the order of [`Role::ALL`].
pub const FULL_NAMES: [&str; 14] = [
    "歩兵", "香車", "桂馬", "銀将", "金将", "角行", "飛車", "玉将", "と", "成香", "成桂", "成銀", "龍馬",
    "龍王",
];

/// What stands on the pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Lettering {
    #[default]
    OneKanji,
    TwoKanji,
    /// A letter, and around it the ways that the piece moves. Sente's pieces are dark.
    International,
}

impl Lettering {
    pub const ALL: [Self; 3] = [Self::OneKanji, Self::TwoKanji, Self::International];

    pub fn label(self) -> String {
        tr!(["pieces-one-kanji", "pieces-two-kanji", "pieces-international"][self as usize])
    }
}

/// Real sets cut the stronger pieces larger.
fn size(role: Role) -> Vec2 {
    match role.unpromoted() {
        Role::King => vec2(87.0, 97.0),
        Role::Rook | Role::Bishop => vec2(84.0, 94.0),
        Role::Gold | Role::Silver => vec2(81.0, 91.0),
        Role::Knight => vec2(78.0, 88.0),
        Role::Lance => vec2(73.0, 88.0),
        _ => vec2(71.0, 83.0),
    }
}

fn inscription(piece: Piece, lettering: Lettering) -> Vec<char> {
    let is_gotes_king = piece == Piece::new(Color::White, Role::King);
    match lettering {
        Lettering::TwoKanji => {
            if is_gotes_king { "王将" } else { FULL_NAMES[piece.role as usize] }.chars().collect()
        }
        _ => vec![if is_gotes_king { '王' } else { piece.role.kanji() }],
    }
}

/// The gradients that the pictures of one document share.
pub fn definitions(colors: &BoardColors) -> String {
    let faces =
        [("light", colors.piece_top, colors.piece_bottom), ("dark", colors.dark_top, colors.dark_bottom)];
    let gradient = |(id, top, bottom)| {
        let top = svg_color(top);
        let bottom = svg_color(bottom);
        format!(
            r#"<linearGradient id="{id}" gradientUnits="userSpaceOnUse" x1="-20" y1="-45" x2="20" y2="50"><stop stop-color="{top}"/><stop offset="1" stop-color="{bottom}"/></linearGradient>"#
        )
    };
    faces.map(gradient).concat()
}

/// The elements of one piece. The light comes from above whichever way it points.
pub fn picture(piece: Piece, upright: bool, lettering: Lettering, colors: &BoardColors) -> String {
    let is_diagram = lettering == Lettering::International;
    // A diagram needs more room than a pawn has.
    let half = size(piece.role).max(if is_diagram { size(Role::Gold) } else { Vec2::ZERO }) / 2.0;
    let up = if upright { 1.0 } else { -1.0 };
    let corners = [(0.0, -1.0), (0.74, -0.7), (1.0, 1.0), (-1.0, 1.0), (-0.74, -0.7)];
    let body = |down: f32, fill: &str, stroke: &str, width: f32| {
        let points =
            corners.map(|(x, y)| format!("{:.1},{:.1}", x * half.x, y * half.y * up + down - 2.0)).join(" ");
        format!(
            r#"<polygon points="{points}" fill="{fill}" stroke="{stroke}" stroke-width="{width}" stroke-linejoin="round"/>"#
        )
    };
    let (face, inks) = if is_diagram && piece.color == Color::Black {
        ("url(#dark)", [colors.dark_ink, colors.dark_promoted_ink])
    } else {
        ("url(#light)", [colors.ink, colors.promoted_ink])
    };
    let shadow = svg_color(colors.piece_shadow);
    let edge = svg_color(colors.piece_edge);
    let ink = inks[usize::from(piece.role.is_promoted())];
    let writing =
        if is_diagram { diagram(piece.role, up) } else { brushwork(&inscription(piece, lettering), half) };
    [body(4.0, &shadow, &shadow, 6.0), body(2.4, &edge, &edge, 2.0), body(0.0, face, &edge, 1.3)].concat()
        + &inked(&writing, ink, half.y * 0.13 * up - 2.0, up)
}

fn inked(writing: &str, ink: Color32, down: f32, up: f32) -> String {
    let ink = svg_color(ink);
    format!(
        r#"<g transform="translate(0 {down:.1}) scale({up})" fill="{ink}" stroke="{ink}" stroke-linejoin="round" stroke-linecap="round">{writing}</g>"#
    )
}

/// `letter` with its middle at `center`.
fn glyph(face: Face, letter: char, size: f32, center: Vec2, scale: Vec2, weight: f32) -> String {
    let Some(outline) = face.outline(letter, size) else { return String::new() };
    let Vec2 { x, y } = center;
    let middle = outline.bounds.center();
    format!(
        r#"<path transform="translate({x:.1} {y:.1}) scale({} {}) translate({:.1} {:.1})" d="{}" stroke-width="{weight}"/>"#,
        scale.x, scale.y, -middle.x, -middle.y, outline.path
    )
}

fn brushwork(letters: &[char], half: Vec2) -> String {
    let brush = |letter, size: f32, down: f32, wide: f32, weight| {
        glyph(Face::Brush, letter, half.y * size, vec2(0.0, half.y * down), vec2(wide, 1.0), weight)
    };
    match *letters {
        // Carvers flatten two characters, and make the lower one wider, as the piece is.
        [upper, lower] => brush(upper, 0.88, -0.41, 1.22, 1.0) + &brush(lower, 0.88, 0.39, 1.34, 1.0),
        _ => letters.iter().map(|&letter| brush(letter, 1.36, 0.0, 1.0, 1.2)).collect(),
    }
}

/// A dot for each step and an arrow for each way that it slides, around a letter that is never upside down.
fn diagram(role: Role, up: f32) -> String {
    let letter =
        |letter, size, x: f32| glyph(Face::Bold, letter, size, vec2(x * up, 0.0), Vec2::splat(up), 1.3);
    let mut svg = if role.is_promoted() {
        letter('+', 19.0, -8.5) + &letter(role.letter(), 29.0, 5.5)
    } else {
        letter(role.letter(), 39.0, 0.0)
    };
    for Way { step, slides } in ways(role) {
        // The piece is narrower towards its point.
        let Vec2 { x, y } = match (step.x == 0.0, step.y as i8) {
            (_, -2) => step * vec2(13.0, 15.5),
            (true, -1) => step * 31.0,
            (false, -1) => step * vec2(21.0, 25.0),
            _ => step * 27.0,
        };
        let degrees = step.angle().to_degrees();
        let dot = format!(r#"<circle cx="{x}" cy="{y}" r="4.6" stroke="none"/>"#);
        svg += &match slides {
            true => format!(
                r#"<path transform="translate({x} {y}) rotate({degrees})" d="M6.5 0l-8 -6v12zM-2 0h-4.5" stroke-width="3"/>"#
            ),
            false if role == Role::Knight => {
                dot + &format!(r#"<path d="M0 -19v-4L{x} {y}" fill="none" stroke-width="2.6"/>"#)
            }
            false => dot,
        };
    }
    svg
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_brush_font_has_every_character_of_both_kanji_sets() {
        let pieces = Color::ALL.into_iter().flat_map(|color| Role::ALL.map(|role| Piece::new(color, role)));
        let letters = pieces.flat_map(|piece| Lettering::ALL.map(|lettering| inscription(piece, lettering)));

        let missing = letters.flatten().filter(|&letter| Face::Brush.outline(letter, 10.0).is_none());
        assert_eq!(missing.collect::<String>(), "");
    }

    #[test]
    fn a_diagram_has_a_dot_for_each_step_and_an_arrow_for_each_slide() {
        let marks = |role| ["<circle", "rotate"].map(|mark| diagram(role, 1.0).matches(mark).count());

        assert_eq!([Role::Pawn, Role::Lance, Role::Knight].map(marks), [[1, 0], [0, 1], [2, 0]]);
        assert_eq!([Role::Silver, Role::Tokin, Role::King].map(marks), [[5, 0], [6, 0], [8, 0]]);
        assert_eq!([Role::Bishop, Role::Dragon].map(marks), [[0, 4], [4, 4]]);
    }
}
