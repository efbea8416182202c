//! A user's own pieces: a folder of PNG or SVG files, named as shogi sites name them.
//!
//! `0FU` is a pawn that points up, and `1FU` one that points down; where that is missing, `0FU` is turned round.
//! `GY`, if there is one, is Sente's king.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use egui::{Color32, ColorImage, Painter, Rect, TextureFilter, TextureHandle, TextureOptions, pos2, vec2};
use image::RgbaImage;

use crate::gui::look::sprite;
use crate::shogi::notation::csa_code;
use crate::shogi::{Color, Piece, Role};
use crate::tr;

/// The longer side of a texture: a square of the board on a 4K screen.
const SIDE: u32 = 256;
const LARGEST_MB: u64 = 8;
const LARGEST_SIDE: u32 = 4096;
const SENTES_KING: &str = "GY";

/// Each image by its name, such as `0FU`. Every piece has one that points up.
pub struct PieceImages(HashMap<String, TextureHandle>);

impl PieceImages {
    pub fn read(ctx: &egui::Context, folder: &Path) -> Result<Self, String> {
        let named = |path: PathBuf| {
            let kind = path.extension()?.to_ascii_lowercase();
            let name = path.file_stem()?.to_str()?.to_ascii_uppercase();
            (kind == "png" || kind == "svg").then_some((name, path))
        };
        let paths = crate::files::list(folder)
            .map_err(|error| crate::files::FileError::reading(folder)(error).to_string())?;
        let files: HashMap<_, _> = paths.into_iter().filter_map(named).collect();
        let codes = Role::ALL.map(csa_code);
        let missing: Vec<_> =
            codes.iter().map(|code| format!("0{code}")).filter(|name| !files.contains_key(name)).collect();
        if !missing.is_empty() {
            return Err(tr!("pieces-missing", folder = folder.display(), names = missing.join(", ")));
        }
        let names =
            codes.iter().chain([&SENTES_KING]).flat_map(|code| [0, 1].map(|way| format!("{way}{code}")));
        let load = |(name, path): (String, &PathBuf)| {
            let pixels = picture(path).map_err(|cause| format!("{}: {cause}", path.display()))?;
            let size = [pixels.width() as usize, pixels.height() as usize];
            let options = TextureOptions::LINEAR.with_mipmap_mode(Some(TextureFilter::Linear));
            let texture = ctx.load_texture(&name, ColorImage::from_rgba_unmultiplied(size, &pixels), options);
            Ok((name, texture))
        };
        let found = names.filter_map(|name| files.get(&name).map(|path| (name, path)));
        found.map(load).collect::<Result<_, String>>().map(Self)
    }

    pub(super) fn paint(&self, painter: &Painter, cell: Rect, piece: Piece, upright: bool, tint: Color32) {
        let image = |code: &str| {
            let own = self.0.get(&format!("{}{code}", u8::from(!upright))).map(|texture| (texture, false));
            own.or_else(|| Some((self.0.get(&format!("0{code}"))?, true)))
        };
        let special = (piece == Piece::new(Color::Black, Role::King)).then(|| image(SENTES_KING)).flatten();
        let Some((texture, turned)) = special.or_else(|| image(csa_code(piece.role))) else { return };
        let size = texture.resolution_vec2() * (cell.size() / texture.resolution_vec2()).min_elem();
        let [start, end] = if turned { [1.0, 0.0] } else { [0.0, 1.0] };
        let corners = Rect::from_min_max(pos2(start, start), pos2(end, end));
        painter.image(texture.id(), Rect::from_center_size(cell.center(), size), corners, tint);
    }
}

fn picture(path: &Path) -> Result<RgbaImage, Box<dyn std::error::Error>> {
    if path.metadata()?.len() > LARGEST_MB << 20 {
        return Err(tr!("pieces-too-large", megabytes = LARGEST_MB).into());
    }
    let bytes = fs::read(path)?;
    if path.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("svg")) {
        let tree = sprite::parse(&crate::text::decode(&bytes).0)?;
        let size = vec2(tree.size().width(), tree.size().height());
        let size = (size * (SIDE as f32 / size.max_elem())).ceil();
        let drawn = sprite::render(&tree, [size.x as u32, size.y as u32]);
        // Text and embedded bitmaps are not drawn.
        let drawn = drawn.filter(|pixels| pixels.pixels().any(|pixel| pixel[3] > 0));
        return drawn.ok_or_else(|| tr!("pieces-blank").into());
    }
    if image::guess_format(&bytes).ok() != Some(image::ImageFormat::Png) {
        return Err(tr!("pieces-not-png").into());
    }
    let mut reader = image::ImageReader::with_format(std::io::Cursor::new(bytes), image::ImageFormat::Png);
    let mut limits = image::Limits::default();
    limits.max_image_width = Some(LARGEST_SIDE);
    limits.max_image_height = Some(LARGEST_SIDE);
    reader.limits(limits);
    let whole = reader.decode()?;
    let fits = whole.width().max(whole.height()) <= SIDE;
    Ok(if fits { whole } else { whole.resize(SIDE, SIDE, image::imageops::FilterType::Triangle) }
        .into_rgba8())
}
