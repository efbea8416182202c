//! The board as an SVG or PNG picture. Text becomes outlines, so the picture needs no font.

use std::fmt::Write;

use egui::{Color32, Pos2, Rect};

use super::{Canvas, Geometry, Lettering, Scene, piece};
use crate::gui::look::fonts::Face;
use crate::gui::look::sprite::{rasterise, svg_color};
use crate::gui::look::{BoardColors, Theme};
use crate::shogi::{Color, Piece};

/// A cell's width in the picture, in pixels.
const CELL: f32 = 100.0;

pub struct Picture {
    pub svg: String,
    size: [u32; 2],
}

struct Svg {
    elements: String,
    colors: BoardColors,
    lettering: Lettering,
}

impl Picture {
    pub fn new(scene: &Scene, near: Color, lettering: Lettering) -> Self {
        let theme = Theme::plain(false);
        let page =
            Rect::from_min_size(Pos2::ZERO, ((Geometry::SIZE + egui::Vec2::splat(0.6)) * CELL).round());
        let geometry = Geometry::fit(page.shrink(CELL * 0.29), near, 1.0);
        let mut canvas = Svg { elements: piece::definitions(&theme.board), colors: theme.board, lettering };
        canvas.fill(page, 0.0, theme.window.panel);
        scene.draw(&mut canvas, &geometry, &theme.board);
        // A picture has no clocks to show whose turn it is.
        let turn = scene.position.turn();
        let stand = geometry.stand(turn);
        let y = if turn == near { stand.top() - CELL * 0.4 } else { stand.bottom() + CELL * 0.45 };
        canvas.label(egui::pos2(stand.center().x, y), turn.pick("☗", "☖"), CELL * 0.45, theme.window.text);

        let [width, height] = [page.width() as u32, page.height() as u32];
        let svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\">\n{}</svg>\n",
            canvas.elements
        );
        Self { svg, size: [width, height] }
    }

    pub fn png(&self) -> std::io::Result<Vec<u8>> {
        let pixels = rasterise(&self.svg, self.size).ok_or(std::io::ErrorKind::InvalidData)?;
        let mut bytes = std::io::Cursor::new(Vec::new());
        pixels.write_to(&mut bytes, image::ImageFormat::Png).map_err(std::io::Error::other)?;
        Ok(bytes.into_inner())
    }
}

impl Canvas for Svg {
    fn fill(&mut self, rect: Rect, radius: f32, color: Color32) {
        let Pos2 { x, y } = rect.min;
        let width = rect.width();
        let height = rect.height();
        let radius = radius.min(width.min(height) / 2.0);
        let color = svg_color(color);
        let _ = writeln!(
            self.elements,
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="{radius:.1}" fill="{color}"/>"#
        );
    }

    fn ring(&mut self, Pos2 { x, y }: Pos2, radius: f32, width: f32, color: Color32) {
        let color = svg_color(color);
        let _ = writeln!(
            self.elements,
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="none" stroke="{color}" stroke-width="{width:.1}"/>"#
        );
    }

    fn polygon(&mut self, corners: &[Pos2], color: Color32) {
        let points: Vec<_> = corners.iter().map(|Pos2 { x, y }| format!("{x:.1},{y:.1}")).collect();
        let _ = writeln!(
            self.elements,
            r#"<polygon points="{}" fill="{}"/>"#,
            points.join(" "),
            svg_color(color)
        );
    }

    fn label(&mut self, center: Pos2, text: &str, size: f32, color: Color32) {
        let outlines: Vec<_> = text.chars().filter_map(|letter| Face::Bold.outline(letter, size)).collect();
        for (index, outline) in outlines.iter().enumerate() {
            // Only counts have more than one character, and digits are all this wide.
            let along = (index as f32 - (outlines.len() - 1) as f32 / 2.0) * size * 0.6;
            let egui::Vec2 { x, y } = center - outline.bounds.center() + egui::vec2(along, 0.0);
            let path = &outline.path;
            let color = svg_color(color);
            let _ = writeln!(
                self.elements,
                r#"<path transform="translate({x:.1} {y:.1})" d="{path}" fill="{color}"/>"#
            );
        }
    }

    fn piece(&mut self, cell: Rect, piece: Piece, upright: bool, opacity: f32) {
        let Pos2 { x, y } = cell.center();
        let scale = cell.width() / piece::CELL.x;
        let picture = piece::picture(piece, upright, self.lettering, &self.colors);
        let _ = writeln!(
            self.elements,
            r#"<g transform="translate({x:.1} {y:.1}) scale({scale:.3})" opacity="{opacity}">{picture}</g>"#
        );
    }
}
