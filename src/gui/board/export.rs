//! A position as an SVG or PNG picture. Text becomes outlines, so the picture needs no font.

use std::fmt::Write;
use std::io;

use egui::{Color32, ColorImage, Pos2, Rect};
use image::RgbaImage;
use serde::{Deserialize, Serialize};

use super::{BoardOptions, Canvas, Geometry, Lettering, Scene, piece};
use crate::gui::look::fonts::Face;
use crate::gui::look::sprite::{rasterise, svg_color};
use crate::gui::look::{BoardColors, Theme};
use crate::print::{Caption, Diagram, Drawing, Line};
use crate::shogi::{Color, Piece};
use crate::tr;

/// A cell's width, in the units of the SVG. The grid's lines are then two units wide, and show in a small picture.
const CELL: f32 = 110.0;

/// A line that is too long is set smaller, down to this share of its size, and then cut short.
const SMALLEST_TYPE: f32 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Look {
    Board,
    Book,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct PictureForm {
    pub look: Look,
    pub names: bool,
    /// Whether the last move is marked, and named with its number.
    pub last_move: bool,
    /// In pixels.
    pub width: u32,
    pub animation_width: u32,
    pub pace_ms: u64,
}

pub struct Picture(Drawing);

struct Svg {
    elements: String,
    colors: BoardColors,
    lettering: Lettering,
}

impl Look {
    pub const ALL: [Self; 2] = [Self::Board, Self::Book];

    pub fn label(self) -> String {
        tr!(["share-look-board", "share-look-book"][self as usize])
    }
}

impl PictureForm {
    pub const WIDTHS: [u32; 3] = [640, 1280, 2560];
    pub const ANIMATION_WIDTHS: [u32; 3] = [480, 640, 960];

    pub fn held_in_range(self) -> Self {
        Self {
            width: self.width.clamp(100, 4096),
            animation_width: self.animation_width.clamp(100, 2048),
            pace_ms: self.pace_ms.clamp(50, 60_000),
            ..self
        }
    }
}

impl Default for PictureForm {
    fn default() -> Self {
        Self {
            look: Look::Board,
            names: true,
            last_move: true,
            width: 1280,
            animation_width: 640,
            pace_ms: 1000,
        }
    }
}

/// `line` in the fonts that ship. A letter that they lack is a box.
fn outlined(line: Line) -> String {
    // Outlines are exact to a tenth of a unit, so they are taken large.
    const EM: f32 = 100.0;
    let face = if line.is_bold { Face::Bold } else { Face::Regular };
    let outline = |letter: char| {
        face.outline(if letter.is_whitespace() { ' ' } else { letter }, EM).or_else(|| face.outline('□', EM))
    };
    let room = line.most_width / line.size * EM;
    let mut outlines = Vec::new();
    let mut width = 0.0;
    for letter in line.text.chars() {
        let is_full = width + 2.0 * EM > room / SMALLEST_TYPE;
        let Some(next) = outline(if is_full { '…' } else { letter }) else { continue };
        let left = width;
        width += next.advance;
        outlines.push((left, next.path));
        if is_full {
            break;
        }
    }
    let [x, y] = line.at;
    let [wide, high] = line.scale.map(|scale| scale * line.size / EM * (room / width).min(1.0));
    // Bold alone is too near regular to mark a piece as the last move's.
    let weight = if line.is_bold && line.text.chars().count() == 1 {
        r##" stroke="#000" stroke-width="3""##
    } else {
        ""
    };
    let mut svg = format!(r#"<g transform="matrix({wide:.4} 0 0 {high:.4} {x:.1} {y:.1})"{weight}>"#);
    for (left, path) in outlines.iter().filter(|(_, path)| !path.is_empty()) {
        let left = left - width * line.anchor;
        let _ = write!(svg, r#"<path transform="translate({left:.1} {:.0})" d="{path}"/>"#, EM * 0.38);
    }
    svg + "</g>\n"
}

impl Picture {
    pub fn of_diagram(diagram: &Diagram) -> Self {
        Self(diagram.draw(outlined))
    }

    pub fn of_scene(
        scene: &Scene,
        near: Color,
        lettering: Lettering,
        colors: BoardColors,
        caption: &Caption,
    ) -> Self {
        let paper = Theme::plain(false).window;
        let margin = CELL * 0.3;
        let size = (Geometry::ROOMY_SIZE * CELL).ceil() + egui::Vec2::splat(1.0);
        let mut words = String::new();
        let span = [margin, margin + size.x];
        let [top, bottom] =
            caption.draw(near, span, size.y, CELL * 0.68, &mut |line| words += &outlined(line));
        let page = Rect::from_min_size(
            Pos2::ZERO,
            egui::vec2(size.x, bottom.ceil()) + egui::Vec2::splat(margin * 2.0),
        );
        let geometry = Geometry::fit(Rect::from_min_size(egui::pos2(margin, margin + top), size), near, 1.0);

        let mut canvas = Svg { elements: piece::definitions(&colors), colors, lettering };
        // It reaches past the page, whose edge may fall within a pixel.
        canvas.fill(page.expand(CELL), 0.0, paper.panel);
        Scene { options: BoardOptions::default(), ..*scene }.draw(&mut canvas, &geometry, &colors);
        // A picture has no clocks to show whose turn it is.
        let turn = scene.position.turn();
        let stand = geometry.stand(turn);
        let y = if turn == near { stand.top() - CELL * 0.4 } else { stand.bottom() + CELL * 0.45 };
        words += &outlined(Line {
            text: &tr!("share-to-move", mark = turn.pick("☗", "☖")),
            at: [stand.center().x, y - margin],
            size: CELL * 0.34,
            scale: [1.0, 1.0],
            anchor: 0.5,
            most_width: stand.width(),
            is_bold: false,
        });
        let ink = svg_color(paper.text);
        let elements =
            format!(r#"{}<g transform="translate(0 {margin})" fill="{ink}">{words}</g>"#, canvas.elements);
        Self(Drawing { elements, size: page.size().into() })
    }

    /// Its width over its height.
    pub fn aspect(&self) -> f32 {
        self.0.size[0] / self.0.size[1]
    }

    fn height(&self, width: u32) -> u32 {
        (width as f32 / self.aspect()).round() as u32
    }

    pub fn svg(&self, width: u32) -> String {
        let Drawing { elements, size: [across, down] } = &self.0;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{}\" viewBox=\"0 0 {across} {down}\" preserveAspectRatio=\"none\">\n{elements}\n</svg>\n",
            self.height(width)
        )
    }

    pub fn pixels(&self, width: u32) -> io::Result<RgbaImage> {
        Ok(rasterise(&self.svg(width), [width, self.height(width)]).ok_or(io::ErrorKind::InvalidData)?)
    }

    pub fn color_image(&self, width: u32) -> io::Result<ColorImage> {
        let pixels = self.pixels(width)?;
        Ok(ColorImage::from_rgba_unmultiplied([pixels.width() as usize, pixels.height() as usize], &pixels))
    }

    pub fn png(&self, width: u32) -> io::Result<Vec<u8>> {
        let mut bytes = io::Cursor::new(Vec::new());
        self.pixels(width)?.write_to(&mut bytes, image::ImageFormat::Png).map_err(io::Error::other)?;
        Ok(bytes.into_inner())
    }
}

fn svg_points(points: &[Pos2]) -> String {
    points.iter().map(|Pos2 { x, y }| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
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

    fn fade(&mut self, rect: Rect, way: egui::Vec2, colors: [Color32; 2]) {
        let id = self.elements.len();
        // SVG mixes colour and opacity apart, so a clear end takes the colour of the other.
        let solid = colors[usize::from(colors[1].a() > colors[0].a())];
        let [red, green, blue, _] = solid.to_srgba_unmultiplied();
        let color = svg_color(Color32::from_rgb(red, green, blue));
        let [first, last] = colors.map(|color| f32::from(color.a()) / 255.0);
        let _ = writeln!(
            self.elements,
            r#"<linearGradient id="fade{id}" x2="{}" y2="{}"><stop stop-color="{color}" stop-opacity="{first:.3}"/><stop offset="1" stop-color="{color}" stop-opacity="{last:.3}"/></linearGradient><rect x="{:.0}" y="{:.0}" width="{:.0}" height="{:.0}" fill="url(#fade{id})"/>"#,
            way.x,
            way.y,
            rect.left().round(),
            rect.top().round(),
            rect.right().round() - rect.left().round(),
            rect.bottom().round() - rect.top().round(),
        );
    }

    fn line(&mut self, points: &[Pos2], width: f32, color: Color32) {
        let _ = writeln!(
            self.elements,
            r#"<polyline points="{}" fill="none" stroke="{}" stroke-width="{width:.1}"/>"#,
            svg_points(points),
            svg_color(color)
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
        let _ = writeln!(
            self.elements,
            r#"<polygon points="{}" fill="{}"/>"#,
            svg_points(corners),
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shogi::Position;

    #[test]
    fn a_picture_with_no_caption_says_in_words_whose_turn_it_is() {
        let position = Position::default();
        let caption = Caption { heading: String::new(), names: None };
        let scene = Scene::new(&position, None, false);

        let picture = Picture::of_scene(
            &scene,
            Color::Black,
            Lettering::default(),
            Theme::plain(false).board,
            &caption,
        );

        let svg = picture.svg(640);
        for letter in tr!("share-to-move", mark = "☗").chars().filter(|letter| !letter.is_whitespace()) {
            assert!(svg.contains(&Face::Regular.outline(letter, 100.0).unwrap().path), "{letter}");
        }
    }
}
