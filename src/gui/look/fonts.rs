//! The fonts that ship with the program, for egui and as outlines for SVG.

use std::fmt::Write;

use egui::{FontData, FontDefinitions, FontFamily, FontId, Rect, pos2};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, MetadataProvider};

// Statics, not constants: each font must be in the executable once.
static LATIN: &[u8] = include_bytes!("../../../assets/fonts/Inter-Regular.ttf");
static LATIN_BOLD: &[u8] = include_bytes!("../../../assets/fonts/Inter-SemiBold.ttf");
static JAPANESE: &[u8] = include_bytes!("../../../assets/fonts/BIZUDPGothic-Regular.ttf");
static JAPANESE_BOLD: &[u8] = include_bytes!("../../../assets/fonts/BIZUDPGothic-Bold.ttf");
static BRUSH: &[u8] = include_bytes!("../../../assets/fonts/YujiSyuku-Pieces.ttf");

#[derive(Clone, Copy)]
pub enum Face {
    Regular,
    Bold,
    Brush,
}

impl Face {
    fn fonts(self) -> Vec<&'static [u8]> {
        match self {
            Self::Regular => vec![LATIN, JAPANESE],
            Self::Bold => vec![LATIN_BOLD, JAPANESE_BOLD],
            Self::Brush => vec![BRUSH],
        }
    }

    /// The SVG path of `letter` at `size`, with the box that it fills. None if the face lacks it.
    pub fn outline(self, letter: char, size: f32) -> Option<Outline> {
        self.fonts().into_iter().find_map(|bytes| {
            let font = FontRef::new(bytes).ok()?;
            let id = font.charmap().map(letter)?;
            let glyph = font.outline_glyphs().get(id)?;
            let advance = font.glyph_metrics(Size::new(size), LocationRef::default()).advance_width(id)?;
            let mut outline = Outline { path: String::new(), bounds: Rect::NOTHING, advance };
            glyph.draw((Size::new(size), LocationRef::default()), &mut outline).ok()?;
            Some(outline)
        })
    }
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

/// For text that grows with the board. Each size fills the atlas anew, so there are only six to each doubling.
pub fn bold_up_to(size: f32) -> FontId {
    let step = if size > 16.0 { ((size.log2() * 6.0).floor() / 6.0).exp2() } else { size };
    bold(step.round().max(1.0))
}

pub fn definitions() -> FontDefinitions {
    let mut fonts = FontDefinitions::empty();
    for (family, face) in [(FontFamily::Proportional, Face::Regular), (bold(1.0).family, Face::Bold)] {
        for (index, bytes) in face.fonts().into_iter().enumerate() {
            let name = format!("{family} {index}");
            fonts.font_data.insert(name.clone(), FontData::from_static(bytes).into());
            fonts.families.entry(family.clone()).or_default().push(name);
        }
    }
    fonts.families.insert(FontFamily::Monospace, fonts.families[&FontFamily::Proportional].clone());
    fonts
}

pub struct Outline {
    pub path: String,
    pub bounds: Rect,
    /// How far on the next letter begins.
    pub advance: f32,
}

impl Outline {
    fn push(&mut self, command: char, points: &[(f32, f32)]) {
        self.path.push(command);
        for &(x, y) in points {
            // A font's y runs up, and SVG's down.
            self.bounds.extend_with(pos2(x, -y));
            // Tenths, as whole numbers: formatting floats was a tenth of the time that the pieces take to draw.
            for tenths in [x, -y].map(|value| (value * 10.0).round() as i32) {
                let sign = if tenths < 0 { "-" } else { "" };
                let _ = write!(self.path, "{sign}{}.{} ", tenths.abs() / 10, tenths.abs() % 10);
            }
        }
    }
}

impl OutlinePen for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.push('M', &[(x, y)]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.push('L', &[(x, y)]);
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.push('Q', &[(cx, cy), (x, y)]);
    }

    fn curve_to(&mut self, ax: f32, ay: f32, bx: f32, by: f32, x: f32, y: f32) {
        self.push('C', &[(ax, ay), (bx, by), (x, y)]);
    }

    fn close(&mut self) {
        self.push('Z', &[]);
    }
}
