//! SVG drawn at exactly the size at which it is shown, so that it is sharp at any scale.

use std::collections::HashMap;
use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Mutex;
use std::thread;

use egui::emath::GuiRounding;
use egui::{Color32, ColorImage, Id, Painter, Rect, TextureHandle, TextureId, TextureOptions, pos2};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

pub const PROGRAM_ICON: &str = include_str!("../../../icons/komadai.svg");

/// Past this many, the textures that the latest frames did not use are let go.
const KEPT: usize = 160;

/// A pass draws no more pictures than this, if it has others to show in their place meanwhile.
const BUDGET: usize = 8;

#[derive(Clone, Default)]
struct Sprites {
    /// Each texture, with the last pass that showed it.
    textures: HashMap<Id, (TextureHandle, u64)>,
    /// For each subject, the texture that was drawn last.
    latest: HashMap<Id, Id>,
    undrawn: Vec<Undrawn>,
}

/// A texture that is on show, and blank until [`finish`].
#[derive(Clone)]
struct Undrawn {
    texture: TextureHandle,
    svg: String,
    size: [u32; 2],
}

impl Sprites {
    /// The texture to show without drawing one, and whether it is the right one.
    fn find(&mut self, subject: Id, id: Id, pass: u64) -> Option<(TextureId, bool)> {
        let is_late = self.undrawn.len() >= BUDGET;
        let shown =
            if is_late && !self.textures.contains_key(&id) { *self.latest.get(&subject)? } else { id };
        let (texture, used) = self.textures.get_mut(&shown)?;
        *used = pass;
        Some((texture.id(), shown == id))
    }

    fn keep(&mut self, subject: Id, id: Id, picture: Undrawn, pass: u64) {
        self.latest.insert(subject, id);
        if self.textures.len() >= KEPT {
            self.textures.retain(|_, (_, used)| *used + 1 >= pass);
        }
        self.textures.insert(id, (picture.texture.clone(), pass));
        self.undrawn.push(picture);
    }
}

/// `color` as the value of an SVG attribute.
pub fn svg_color(color: Color32) -> String {
    let [r, g, b, a] = color.to_srgba_unmultiplied();
    match a {
        255 => format!("#{r:02x}{g:02x}{b:02x}"),
        _ => format!("rgba({r},{g},{b},{:.3})", f32::from(a) / 255.0),
    }
}

/// It reads no other file, whatever the document links to.
pub fn parse(svg: &str) -> Result<usvg::Tree, usvg::Error> {
    usvg::Tree::from_data_nested(svg.as_bytes(), &usvg::Options::default(), &usvg::Resolvers::default())
}

/// Draws an SVG document, stretched to `size` pixels.
pub fn rasterise(svg: &str, size: [u32; 2]) -> Option<image::RgbaImage> {
    render(&parse(svg).ok()?, size)
}

pub fn render(tree: &usvg::Tree, [width, height]: [u32; 2]) -> Option<image::RgbaImage> {
    let mut pixmap = Pixmap::new(width, height)?;
    let scale =
        Transform::from_scale(width as f32 / tree.size().width(), height as f32 / tree.size().height());
    resvg::render(tree, scale, &mut pixmap.as_mut());
    image::RgbaImage::from_raw(width, height, pixmap.take_demultiplied())
}

/// Paints `subject` in `style` into `rect`; `svg` is asked for only when there is no such picture of that size yet.
pub fn paint(
    painter: &Painter,
    rect: Rect,
    tint: Color32,
    (subject, style): (impl Hash + Debug, u64),
    svg: impl FnOnce() -> String,
) {
    let ctx = painter.ctx();
    let scale = painter.pixels_per_point();
    let rect = Rect::from_min_size(rect.min.round_to_pixels(scale), rect.size().round_to_pixels(scale));
    let size = [rect.width(), rect.height()].map(|side| (side * scale).round() as u32);
    let subject = Id::unique(subject);
    let pass = ctx.cumulative_pass_nr();
    let id = subject.with((style, size));
    let known =
        ctx.data_mut(|data| data.get_temp_mut_or_default::<Sprites>(Id::NULL).find(subject, id, pass));
    if let Some((_, false)) = known {
        ctx.request_repaint();
    }
    let texture = known.map(|(texture, _)| texture).unwrap_or_else(|| {
        let blank = ColorImage::from_rgba_unmultiplied([1, 1], &[0; 4]);
        let texture = ctx.load_texture("sprite", blank, TextureOptions::LINEAR);
        let shown = texture.id();
        let picture = Undrawn { texture, svg: svg(), size };
        ctx.data_mut(|data| {
            data.get_temp_mut_or_default::<Sprites>(Id::NULL).keep(subject, id, picture, pass)
        });
        shown
    });
    painter.image(texture, rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), tint);
}

/// Draws the pictures that this pass has asked for, side by side.
pub fn finish(ctx: &egui::Context) {
    let undrawn =
        ctx.data_mut(|data| std::mem::take(&mut data.get_temp_mut_or_default::<Sprites>(Id::NULL).undrawn));
    if undrawn.is_empty() {
        return;
    }
    let threads = thread::available_parallelism().map_or(1, usize::from).min(undrawn.len().div_ceil(4));
    let undrawn = Mutex::new(undrawn);
    let next = || undrawn.lock().ok()?.pop();
    let draw = || {
        while let Some(Undrawn { mut texture, svg, size }) = next() {
            if let Some(pixels) = rasterise(&svg, size) {
                let image = ColorImage::from_rgba_unmultiplied(size.map(|side| side as usize), &pixels);
                texture.set(image, TextureOptions::LINEAR);
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            // This thread draws whatever the others do not.
            let _ = thread::Builder::new().spawn_scoped(scope, draw);
        }
        draw();
    });
}
