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
    /// One kanji above the letter of western notation.
    KanjiAndLetter,
}

impl Lettering {
    pub const ALL: [Self; 4] = [Self::OneKanji, Self::TwoKanji, Self::KanjiAndLetter, Self::International];

    pub fn label(self) -> String {
        tr!(["pieces-one-kanji", "pieces-two-kanji", "pieces-international", "pieces-kanji-and-letter"]
            [self as usize])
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
    let reddened = |color: Color32| color.lerp_to_gamma(colors.promoted_ink, 0.6);
    let faces = [
        ("light", colors.piece_top, colors.piece_bottom),
        ("dark", colors.dark_top, colors.dark_bottom),
        ("promoted", reddened(colors.dark_top), reddened(colors.dark_bottom)),
    ];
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
    let least = match lettering {
        Lettering::International if piece.role.is_promoted() => size(Role::King),
        Lettering::International => size(Role::Gold),
        Lettering::KanjiAndLetter => size(Role::Knight),
        Lettering::OneKanji | Lettering::TwoKanji => Vec2::ZERO,
    };
    let half = size(piece.role).max(least) / 2.0;
    let up = if upright { 1.0 } else { -1.0 };
    let corners = [(0.0, -1.0), (0.74, -0.7), (1.0, 1.0), (-1.0, 1.0), (-0.74, -0.7)];
    let body = |down: f32, fill: &str, stroke: &str, width: f32| {
        let points =
            corners.map(|(x, y)| format!("{:.1},{:.1}", x * half.x, y * half.y * up + down - 2.0)).join(" ");
        format!(
            r#"<polygon points="{points}" fill="{fill}" stroke="{stroke}" stroke-width="{width}" stroke-linejoin="round"/>"#
        )
    };
    // A promoted diagram is light on red for Sente, and red on light for Gote.
    let (face, ink) = match (is_diagram && piece.color == Color::Black, piece.role.is_promoted()) {
        (true, false) => ("url(#dark)", colors.dark_ink),
        (true, true) => ("url(#promoted)", colors.dark_promoted_ink),
        (false, false) => ("url(#light)", colors.ink),
        (false, true) => ("url(#light)", colors.promoted_ink),
    };
    let shadow = svg_color(colors.piece_shadow);
    let edge = svg_color(colors.piece_edge);
    let writing = match lettering {
        Lettering::International => diagram(piece.role, up),
        Lettering::KanjiAndLetter => {
            let kanji = inscription(piece, lettering)[0];
            glyph(Face::Brush, kanji, half.y * 1.08, vec2(0.0, half.y * -0.27), vec2(1.08, 1.0), 1.2)
                + &letters(piece.role, 33.0, half.y * 0.51, up)
        }
        Lettering::OneKanji | Lettering::TwoKanji => brushwork(&inscription(piece, lettering), half),
    };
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

/// The piece's name in western notation, `down` from the middle and never upside down.
fn letters(role: Role, size: f32, down: f32, up: f32) -> String {
    let letter = |letter, size, at: Vec2, wide: f32, weight| {
        glyph(Face::Bold, letter, size, at * up + vec2(0.0, down), vec2(wide, 1.0) * up, weight)
    };
    if role.is_promoted() {
        letter('+', size * 0.66, vec2(-0.33, -0.19) * size, 1.0, 2.0)
            + &letter(role.letter(), size, vec2(0.17, 0.0) * size, 0.9, 1.3)
    } else {
        letter(role.letter(), size, Vec2::ZERO, 1.0, 1.3)
    }
}

/// A dot for each step and an arrow for each way that it slides, around the piece's letter.
fn diagram(role: Role, up: f32) -> String {
    let mut svg = letters(role, if role.is_promoted() { 41.0 } else { 39.0 }, 0.0, up);
    // The marks make way for the plus sign.
    let spread = if role.is_promoted() { vec2(1.15, 1.08) } else { Vec2::splat(1.0) };
    let shaft = if role.is_promoted() { "" } else { "M-2 0h-4.5" };
    for Way { step, slides } in ways(role) {
        // The piece is narrower towards its point.
        let Vec2 { x, y } = spread
            * match (step.x == 0.0, step.y as i8) {
                (_, -2) => step * vec2(13.0, 15.5),
                (true, -1) => step * 31.0,
                (false, -1) => step * vec2(21.0, 25.0) / vec2(spread.x.sqrt(), 1.0),
                _ => step * 27.0,
            };
        let degrees = step.angle().to_degrees();
        let dot = format!(r#"<circle cx="{x}" cy="{y}" r="4.3" stroke="none"/>"#);
        svg += &match slides {
            true => format!(
                r#"<path transform="translate({x} {y}) rotate({degrees})" d="M5 0l-8 -6v12z{shaft}" stroke-width="3"/>"#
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
