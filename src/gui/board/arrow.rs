//! An arrow across the board, and the tags that say what it stands for.

use egui::{Color32, Pos2, Rect, Vec2, vec2};

use super::{Canvas, Geometry, Place};
use crate::gui::look::BoardColors;
use crate::shogi::{Color, Move, Position, Square};

#[derive(Clone, Debug, PartialEq)]
pub struct Arrow {
    pub from: Place,
    pub to: Square,
    pub color: Color32,
    /// From 1 for the best candidate down towards 0.
    pub weight: f32,
    pub tags: Vec<Tag>,
}

/// A word or a number on an arrow.
#[derive(Clone, Debug, PartialEq)]
pub struct Tag {
    pub text: String,
    pub color: Color32,
}

impl Arrow {
    pub fn of(mv: Move, mover: Color, color: Color32, weight: f32) -> Self {
        Self { from: Place::origin(mv, mover), to: mv.to(), color, weight, tags: Vec::new() }
    }

    pub fn tagged(mut self, text: String) -> Self {
        let [red, green, blue, _] = self.color.to_srgba_unmultiplied();
        // Darker than the arrow, for the sake of the light text on it.
        let color = Color32::from_rgb(red, green, blue).lerp_to_gamma(Color32::BLACK, 0.3);
        self.tags.push(Tag { text, color });
        self
    }

    /// One arrow for each way, the heaviest first. Where several agree it has all their tags, and is `shared`
    /// in colour unless they are of one colour.
    pub fn merged(arrows: Vec<Self>, shared: Color32) -> Vec<Self> {
        let mut merged: Vec<Self> = Vec::new();
        for arrow in arrows {
            let Some(twin) = merged.iter_mut().find(|it| (it.from, it.to) == (arrow.from, arrow.to)) else {
                merged.push(arrow);
                continue;
            };
            if twin.tags.iter().any(|tag| arrow.tags.iter().any(|other| other.color != tag.color)) {
                twin.color = shared;
            }
            twin.weight = twin.weight.max(arrow.weight);
            twin.tags.extend(arrow.tags);
        }
        merged.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        merged
    }

    fn ends(&self, geometry: &Geometry) -> [Pos2; 2] {
        [geometry.rect(self.from).center(), geometry.square(self.to).center()]
    }

    pub(super) fn draw(&self, canvas: &mut impl Canvas, geometry: &Geometry) {
        let unit = geometry.cell.x;
        let [from, to] = self.ends(geometry);
        let along = (to - from).normalized();
        let across = along.rot90() * unit * (0.035 + 0.075 * self.weight);
        let tail = from + along * unit * 0.28;
        let neck = to - along * unit * (0.2 + 0.2 * self.weight);
        let tip = to + along * unit * 0.04;
        let barb = across * 1.6 + across.normalized() * unit * 0.09;
        canvas
            .polygon(&[tail + across * 0.55, neck + across, neck - across, tail - across * 0.55], self.color);
        canvas.polygon(&[neck + barb, tip, neck - barb], self.color);
    }

    /// The tags of each arrow stand together just past its point, or else at the first free place along it.
    pub(super) fn draw_tags(
        arrows: &[Self],
        position: &Position,
        canvas: &mut impl Canvas,
        geometry: &Geometry,
        colors: &BoardColors,
    ) {
        let unit = geometry.cell.x;
        let height = (unit * 0.3).max(16.0).round();
        let width = |tag: &Tag| {
            let letters: f32 =
                tag.text.chars().map(|letter| if letter.is_ascii() { 0.47 } else { 0.74 }).sum();
            (height * (letters + 0.42).max(1.0)).round()
        };
        let mut taken: Vec<Rect> = Vec::new();
        for arrow in arrows.iter().filter(|arrow| !arrow.tags.is_empty()) {
            let row: f32 = arrow.tags.iter().map(width).sum();
            let is_row = row < unit * 1.05;
            let widest = arrow.tags.iter().map(width).fold(0.0, f32::max);
            let size =
                if is_row { vec2(row, height) } else { vec2(widest, height * arrow.tags.len() as f32) };
            let [from, to] = arrow.ends(geometry);
            let along = (to - from).normalized();
            // A piece that is to be taken must stay readable.
            let clear = if position.piece_at(arrow.to).is_some() { 0.36 } else { 0.06 };
            let past = unit * clear + (along.abs() * size).length() / 2.0;
            let offsets = [along * past, along.rot90() * unit * 0.45, along.rot90() * unit * -0.45]
                .into_iter()
                .chain([0.7, 1.1, 1.5].map(|back| along * unit * -back));
            let within = geometry.wood().shrink2((size / 2.0).min(geometry.cell * 4.0));
            let places: Vec<_> =
                offsets.map(|offset| Rect::from_center_size(within.clamp(to + offset), size)).collect();
            let is_free = |place: &&Rect| !taken.iter().any(|other| other.intersects(**place));
            let place = *places.iter().find(is_free).unwrap_or(&places[0]);
            taken.push(place);

            let mut corner = place.min;
            for tag in &arrow.tags {
                let size = vec2(if is_row { width(tag) } else { widest }, height);
                let chip = Rect::from_min_size(corner, size);
                canvas.fill(chip.expand(0.5), height / 2.0, colors.on_badge);
                canvas.fill(chip.shrink(0.5), height / 2.0, tag.color);
                canvas.label(chip.center(), &tag.text, height * 0.72, Color32::WHITE);
                corner += size * if is_row { Vec2::RIGHT } else { Vec2::DOWN };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn engines_that_agree_share_one_arrow_with_a_tag_each() {
        let arrow = |mv: &str, color, weight, tag: &str| {
            Arrow::of(mv.parse().unwrap(), Color::Black, color, weight).tagged(tag.to_owned())
        };
        let arrows = vec![
            arrow("2g2f", Color32::RED, 0.5, "A2"),
            arrow("7g7f", Color32::RED, 0.8, "A1"),
            arrow("2g2f", Color32::BLUE, 1.0, "B1"),
        ];

        let merged = Arrow::merged(arrows, Color32::GRAY);

        let told = |arrow: &Arrow| (arrow.color, arrow.tags.iter().map(|tag| &*tag.text).collect::<String>());
        let expected = [(Color32::GRAY, "A2B1".to_owned()), (Color32::RED, "A1".to_owned())];
        assert_eq!(merged.iter().map(told).collect::<Vec<_>>(), expected);
    }
}
