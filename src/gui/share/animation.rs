//! Pictures as an animated GIF. All share one palette, and each frame holds only the pixels that change.

use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::time::Duration;

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use image::RgbaImage;

use crate::gui::shell::Report;

/// The index that lets the frame before show through. The palette's colours come before it.
const CLEAR: u8 = 255;
/// How many frames, spread over the whole, the palette is made from.
const SAMPLES: usize = 8;
/// How much longer the last frame stays, before the animation starts again.
const PAUSE: Duration = Duration::from_secs(2);

type Rgb = [u8; 3];

struct Palette {
    colors: Vec<Rgb>,
    nearest: HashMap<Rgb, u8>,
}

fn distance(a: Rgb, b: Rgb) -> u64 {
    a.iter().zip(b).map(|(a, b)| u64::from(a.abs_diff(b)).pow(2)).sum()
}

/// Each run of pixels of one colour, with its length.
fn runs(image: &RgbaImage) -> impl Iterator<Item = (Rgb, usize)> {
    let (pixels, _) = image.as_raw().as_chunks::<4>();
    pixels.chunk_by(|a, b| a == b).map(|run| ([run[0][0], run[0][1], run[0][2]], run.len()))
}

impl Palette {
    /// Takes, again and again, the colour whose pixels are worst served. `spare` are those that a frame which was
    /// not sampled may need.
    fn new(counts: HashMap<Rgb, usize>, spare: &[Rgb]) -> Self {
        let mut candidates: Vec<_> =
            counts.into_iter().map(|(color, count)| (color, count.isqrt() as u64, 1 << 20)).collect();
        candidates.sort_unstable();
        let mut colors = Vec::new();
        while colors.len() < CLEAR.into() {
            let worst = candidates
                .iter()
                .filter(|(.., error)| *error > 0)
                .max_by_key(|(_, weight, error)| weight * error);
            let Some(chosen) = spare.get(colors.len()).copied().or(worst.map(|&(color, ..)| color)) else {
                break;
            };
            colors.push(chosen);
            for (color, _, error) in &mut candidates {
                *error = distance(*color, chosen).min(*error);
            }
        }
        Self { colors, nearest: HashMap::new() }
    }

    fn indices(&mut self, image: &RgbaImage) -> Vec<u8> {
        let mut indices = Vec::with_capacity(image.as_raw().len() / 4);
        for (color, length) in runs(image) {
            let search = || {
                (0..)
                    .zip(&self.colors)
                    .min_by_key(|&(_, &known)| distance(known, color))
                    .map_or(0, |(index, _)| index)
            };
            let index = *self.nearest.entry(color).or_insert_with(search);
            indices.extend(std::iter::repeat_n(index, length));
        }
        indices
    }
}

/// The smallest frame that turns `before` into `after`.
fn difference(before: &[u8], after: &[u8], width: usize) -> Frame<'static> {
    let span = |row: usize| row * width..(row + 1) * width;
    let rows: Vec<_> =
        (0..after.len() / width).filter(|&row| before.get(span(row)) != after.get(span(row))).collect();
    let has_changed = |column: &usize| {
        rows.iter().any(|row| before.get(row * width + column) != after.get(row * width + column))
    };
    // A frame that changes nothing still has a pixel.
    let [top, bottom] = [rows.first(), rows.last()].map(|row| row.copied().unwrap_or(0));
    let [left, right] =
        [(0..width).find(has_changed), (0..width).rfind(has_changed)].map(Option::unwrap_or_default);
    let pixels = (top..=bottom).flat_map(|row| row * width + left..=row * width + right);
    Frame {
        left: left as u16,
        top: top as u16,
        width: (right - left + 1) as u16,
        height: (bottom - top + 1) as u16,
        buffer: pixels.map(|at| if before.get(at) == Some(&after[at]) { CLEAR } else { after[at] }).collect(),
        transparent: Some(CLEAR),
        dispose: DisposalMethod::Keep,
        ..Frame::default()
    }
}

/// The file of `count` frames, which `draw` gives, all of one size.
pub fn encode(
    count: usize,
    draw: impl Fn(usize) -> io::Result<RgbaImage>,
    spare_colors: &[Rgb],
    pace: Duration,
    report: Report,
) -> io::Result<Vec<u8>> {
    let samples = SAMPLES.min(count);
    let proceed = |done: usize| match report(done as f32 / (samples + count) as f32).is_continue() {
        true => Ok(()),
        false => Err(io::Error::from(ErrorKind::Interrupted)),
    };
    let mut counts = HashMap::new();
    let mut size = [0; 2];
    for sample in 0..samples {
        proceed(sample)?;
        let image = draw(sample * (count - 1) / (samples - 1).max(1))?;
        size = [image.width() as u16, image.height() as u16];
        for (color, length) in runs(&image) {
            *counts.entry(color).or_default() += length;
        }
    }
    let mut palette = Palette::new(counts, spare_colors);
    let mut table = palette.colors.concat();
    table.resize(256 * 3, 0);

    let mut encoder = Encoder::new(Vec::new(), size[0], size[1], &table).map_err(io::Error::other)?;
    encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
    let mut before = Vec::new();
    for index in 0..count {
        proceed(samples + index)?;
        let after = palette.indices(&draw(index)?);
        let shown = if index + 1 == count { pace + PAUSE } else { pace };
        let frame =
            Frame { delay: (shown.as_millis() / 10) as u16, ..difference(&before, &after, size[0].into()) };
        encoder.write_frame(&frame).map_err(io::Error::other)?;
        before = after;
    }
    encoder.into_inner().map_err(io::Error::other)
}
