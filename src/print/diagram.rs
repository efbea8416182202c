//! A position in black and white: hands in kanji, the far side's pieces upside down, and the last move in bold.

use std::fmt::Write;

use crate::record::{NodeId, Record, hand_in_kanji};
use crate::shogi::notation::{Marks, Notation};
use crate::shogi::{ByColor, Color, Move, Position, Role, Square};
use crate::tr;

const CELL: [f32; 2] = [40.0, 43.0];
const GRID: [f32; 2] = [CELL[0] * 9.0, CELL[1] * 9.0];
const WIDTH: f32 = 484.0;
const LEFT: f32 = 52.0;
const MARGIN: f32 = 10.0;
/// The height of a line of the caption, and of the numbers of the files.
const ROW: f32 = 28.0;
const FILES: f32 = 22.0;

/// The words around a position. An empty one takes no room.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Caption {
    pub heading: String,
    pub names: Option<ByColor<String>>,
}

pub struct Diagram<'a> {
    pub position: &'a Position,
    pub last_move: Option<Move>,
    /// The side at the bottom.
    pub near: Color,
    /// Ranks as letters, to go with western notation, or else as kanji.
    pub lettered: bool,
    pub caption: &'a Caption,
}

/// A line of text, which the caller sets in the type that it has.
pub struct Line<'a> {
    pub text: &'a str,
    /// The middle of its height, at the share of its width that `anchor` gives.
    pub at: [f32; 2],
    pub anchor: f32,
    pub size: f32,
    /// What its width and height are multiplied by. Both are negative for one that is upside down.
    pub scale: [f32; 2],
    pub is_bold: bool,
    pub most_width: f32,
}

/// SVG elements, and the room that they take.
pub struct Drawing {
    pub elements: String,
    pub size: [f32; 2],
}

impl<'a> Line<'a> {
    pub fn centred(text: &'a str, at: [f32; 2], size: f32) -> Self {
        Self { text, at, anchor: 0.5, size, scale: [1.0; 2], is_bold: false, most_width: f32::INFINITY }
    }
}

/// The move that led to `node` and its number, or whose move it is at the start.
pub fn caption_at(record: &Record, node: NodeId, before: &Position, notation: Notation) -> String {
    match record[node].step().mv() {
        // 同 would refer to a move that the diagram does not show.
        Some(mv) => tr!(
            "diagram-after",
            number = record.number(record[node].ply()),
            mv = notation.line(before, &[mv], None, Marks::Pieces)
        ),
        None => tr!("to-move", side = record.side(before.turn()).name()),
    }
}

impl Caption {
    /// Draws it for a figure that spans from `left` to `right` and is `height` high. Gives where the figure's top
    /// lies, and where all ends.
    pub fn draw(
        &self,
        near: Color,
        [left, right]: [f32; 2],
        height: f32,
        row: f32,
        set: &mut impl FnMut(Line),
    ) -> [f32; 2] {
        let most_width = right - left;
        let mut top = 0.0;
        if !self.heading.is_empty() {
            let heading = Line::centred(&self.heading, [(left + right) / 2.0, row * 0.5], row * 0.7);
            set(Line { is_bold: true, most_width, ..heading });
            top += row * 1.1;
        }
        let Some(names) = &self.names else { return [top, top + height] };
        for (color, at, anchor) in
            [(!near, [left, top + row * 0.45], 0.0), (near, [right, top + height + row * 1.6], 1.0)]
        {
            let text = format!("{} {}", Marks::Pieces.of(color), names[color]);
            set(Line { anchor, most_width, ..Line::centred(&text, at, row * 0.64) });
        }
        [top + row, top + height + row * 2.0]
    }
}

impl Diagram<'_> {
    /// `set` gives the SVG of a line of text.
    pub fn draw(&self, set: impl Fn(Line) -> String) -> Drawing {
        let mut text = String::new();
        let mut set = |line: Line| text.push_str(&set(line));
        let [top, bottom] =
            self.caption.draw(self.near, [16.0, WIDTH - 16.0], FILES + GRID[1], ROW, &mut set);
        let top = top + FILES;
        self.coordinates(top, &mut set);
        self.pieces(top, &mut set);
        for color in Color::ALL {
            self.hand(color, top, &mut set);
        }
        let height = (bottom + MARGIN * 2.0).ceil();
        let elements = format!(
            r##"<rect width="{WIDTH}" height="{height}" fill="#fff"/><g transform="translate(0 {MARGIN})">{}{text}</g>"##,
            grid(top)
        );
        Drawing { elements, size: [WIDTH, height] }
    }

    fn center(&self, square: Square, top: f32) -> [f32; 2] {
        let [file, rank] = [square.file(), square.rank()].map(f32::from);
        let [across, down] = self.near.pick([9.5 - file, rank - 0.5], [file - 0.5, 9.5 - rank]);
        [LEFT + across * CELL[0], top + down * CELL[1]]
    }

    fn coordinates(&self, top: f32, set: &mut impl FnMut(Line)) {
        for square in (1..=9).filter_map(|index| Square::new(index, index)) {
            let [x, y] = self.center(square, top);
            let rank = if self.lettered { char::from(square.usi()[1]) } else { square.japanese()[1] };
            set(Line::centred(&square.file().to_string(), [x, top - 12.0], 15.0));
            set(Line::centred(&rank.to_string(), [LEFT + GRID[0] + 12.0, y], 15.0));
        }
    }

    fn pieces(&self, top: f32, set: &mut impl FnMut(Line)) {
        for (square, piece) in self.position.pieces() {
            let [x, y] = self.center(square, top);
            let up = if piece.color == self.near { 1.0 } else { -1.0 };
            let is_bold = self.last_move.is_some_and(|mv| mv.to() == square);
            let mut letter = |letter: char, down: f32, height: f32| {
                let text = letter.to_string();
                set(Line {
                    scale: [up, up * height],
                    is_bold,
                    ..Line::centred(&text, [x, y + down * up], 32.0)
                });
            };
            let base = piece.role.unpromoted();
            if piece.role.is_promoted() && matches!(base, Role::Lance | Role::Knight | Role::Silver) {
                letter('成', -9.0, 0.57);
                letter(base.kanji(), 9.0, 0.57);
            } else {
                letter(piece.role.kanji(), 0.0, 1.0);
            }
        }
    }

    /// A column at the player's right hand, which reads from that player's seat.
    fn hand(&self, color: Color, top: f32, set: &mut impl FnMut(Line)) {
        let pieces = hand_in_kanji(self.position, color).replace('　', "");
        let letters: Vec<_> = format!("{}持駒　{pieces}", Marks::Pieces.of(color)).chars().collect();
        let step = (GRID[1] / letters.len() as f32).min(25.0);
        let length = step * letters.len() as f32;
        for (index, letter) in letters.iter().enumerate() {
            let along = GRID[1] - length + step * (index as f32 + 0.5);
            let (at, up) = if color == self.near {
                ([WIDTH - 28.0, top + along], 1.0)
            } else {
                ([28.0, top + GRID[1] - along], -1.0)
            };
            set(Line { scale: [up; 2], ..Line::centred(&letter.to_string(), at, step * 0.94) });
        }
    }
}

fn grid(top: f32) -> String {
    let [width, height] = GRID;
    let mut lines = String::new();
    for index in 1..9u8 {
        let [x, y] = [LEFT + CELL[0] * f32::from(index), top + CELL[1] * f32::from(index)];
        let _ = write!(lines, "M{x} {top}v{height}M{LEFT} {y}h{width}");
    }
    let mut svg = format!(
        r##"<g fill="none" stroke="#000"><path d="{lines}"/><rect x="{LEFT}" y="{top}" width="{width}" height="{height}" stroke-width="2.4"/></g>"##
    );
    for [across, down] in [[3.0, 3.0], [3.0, 6.0], [6.0, 3.0], [6.0, 6.0]] {
        let _ = write!(
            svg,
            r#"<circle cx="{}" cy="{}" r="2.8"/>"#,
            LEFT + CELL[0] * across,
            top + CELL[1] * down
        );
    }
    svg
}
