//! SVG drawn at exactly the size at which it is shown, so that it is sharp at any scale.

use std::collections::HashMap;
use std::fmt::Debug;
use std::hash::Hash;

use egui::emath::GuiRounding;
use egui::{Color32, ColorImage, Id, Painter, Rect, TextureHandle, TextureOptions, pos2};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

pub const PROGRAM_ICON: &str = include_str!("../../../icons/komadai.svg");

/// Past this many, the textures that the latest frames did not use are let go.
const KEPT: usize = 160;

/// Each texture, with the last pass that drew it.
type Textures = HashMap<Id, (TextureHandle, u64)>;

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

/// Paints the picture named `key` into `rect`; `svg` is asked for only when there is none of that size yet.
pub fn paint(
    painter: &Painter,
    rect: Rect,
    tint: Color32,
    key: impl Hash + Debug,
    svg: impl FnOnce() -> String,
) {
    let (ctx, scale) = (painter.ctx(), painter.pixels_per_point());
    let rect = Rect::from_min_size(rect.min.round_to_pixels(scale), rect.size().round_to_pixels(scale));
    let size = [rect.width(), rect.height()].map(|side| (side * scale).round() as u32);
    let (id, pass) = (Id::unique((key, size)), ctx.cumulative_pass_nr());
    let known = ctx.data_mut(|data| {
        let (texture, used) = data.get_temp_mut_or_default::<Textures>(Id::NULL).get_mut(&id)?;
        *used = pass;
        Some(texture.id())
    });
    let texture = known.or_else(|| {
        let pixels = rasterise(&svg(), size)?;
        let image = ColorImage::from_rgba_unmultiplied(size.map(|side| side as usize), &pixels);
        let texture = ctx.load_texture("sprite", image, TextureOptions::LINEAR);
        ctx.data_mut(|data| {
            let textures = data.get_temp_mut_or_default::<Textures>(Id::NULL);
            if textures.len() >= KEPT {
                textures.retain(|_, (_, used)| *used + 1 >= pass);
            }
            textures.insert(id, (texture.clone(), pass));
        });
        Some(texture.id())
    });
    if let Some(texture) = texture {
        painter.image(texture, rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), tint);
    }
}
