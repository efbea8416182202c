//! ☗ and ☖ in a dark theme. As letters they would take the light ink of the text, and Sente's would be the
//! light one, so they are drawn in the sides' own colours.

use egui::epaint::text::{
    FontPriority, GlyphBitmap, GlyphRasterizer, GlyphRasterizerRequest, RasterizedGlyph,
};
use egui::{Color32, ColorImage, Id, vec2};

use super::Theme;
use super::sprite::{rasterise, svg_color};

/// The fills of ☗ and ☖, and the outline that sets ☗ off from a dark ground.
type Inks = [Color32; 3];

#[derive(Clone, Default, PartialEq)]
struct Worn(Option<Inks>);

/// Keeps the marks in step with the theme, which can change with the desktop's.
pub fn follow_theme(ctx: &egui::Context) {
    let theme = Theme::of(ctx);
    let inks = theme.dark.then_some([theme.window.sente, theme.window.gote, theme.window.faint_text]);
    let worn = ctx.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(Id::NULL), Worn(inks)));
    if worn != Worn(inks) {
        let rasterizer = |inks| {
            GlyphRasterizer::new("side marks", move |request: &GlyphRasterizerRequest| glyph(request, inks))
                .with_priority(FontPriority::Highest)
        };
        ctx.set_glyph_rasterizers(inks.map(rasterizer).into_iter().collect());
    }
}

fn glyph(request: &GlyphRasterizerRequest, [sente, gote, outline]: Inks) -> Option<RasterizedGlyph> {
    let fill = match request.cluster {
        "☗" => sente,
        "☖" => gote,
        _ => return None,
    };
    let outline = if fill == gote { gote } else { outline };
    let em = request.font_size_px;
    let size = (vec2(0.86, 0.92) * em).round().max(vec2(1.0, 1.0));
    let svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 86 92"><polygon points="43,5 72,19 81,88 5,88 14,19" fill="{}" stroke="{}" stroke-width="6.5" stroke-linejoin="round"/></svg>"#,
        svg_color(fill),
        svg_color(outline),
    );
    let pixels = rasterise(&svg, [size.x as u32, size.y as u32])?;
    let image = ColorImage::from_rgba_unmultiplied([size.x as usize, size.y as usize], &pixels);
    let offset_px = vec2(em * 0.05, em * 0.08 - size.y).round();
    Some(RasterizedGlyph { bitmap: GlyphBitmap { image, offset_px, is_color: true }, advance_px: em })
}
