//! Komadai's own form of a network: one file that has all of it, with the weights ready to be mapped into memory.
//!
//! After a header come the weights for progress if it has any, each bucket's layers as `nn.bin` has them, zeros up
//! to a multiple of 64 bytes, and the first layer's biases and rows. Numbers are little-endian.

use std::fs::File;
use std::io::{self, Read, Write};

use super::features::Features;
use super::network::Progress;
use super::read::{Contents, Flaw, hidden_sizes, integers};
use super::shape::{Buckets, Family, Shape};
use super::weights::{ALIGNMENT, Weights};

/// It ends with the version of the format.
pub const SIGNATURE: &[u8; 16] = b"Komadai network1";

const HEADER_BYTES: usize = SIGNATURE.len() + 4 * 8;

fn progress_bytes(shape: &Shape) -> usize {
    if shape.buckets().by_progress > 1 { 4 * (1 + Progress::WEIGHTS) } else { 0 }
}

/// The engine would play on with damaged weights, and nothing would show it. Reading them all also waits for the
/// disk now, and not on the clock of the first search.
fn checksum(Contents { biases, rows, layers, progress, .. }: &Contents) -> i32 {
    let mut hasher = crc32fast::Hasher::new();
    for part in [
        bytemuck::cast_slice(progress),
        &layers[..],
        bytemuck::cast_slice(biases),
        bytemuck::cast_slice(rows),
    ] {
        hasher.update(part);
    }
    hasher.finalize().cast_signed()
}

pub fn write(contents: &Contents, scale: i32, file: &mut impl Write) -> io::Result<()> {
    let Contents { shape, biases, rows, layers, progress, scale: _ } = contents;
    let Buckets { by_kings, by_progress } = shape.buckets();
    let by_progress = if shape.family == Family::Classic { 0 } else { by_progress };
    let [first, second] = shape.hidden;
    let header = [shape.features as usize, shape.width, first, second, by_kings.into(), by_progress];
    let mut head = SIGNATURE.to_vec();
    let numbers = header
        .iter()
        .map(|&number| number as i32)
        .chain([scale, checksum(contents)])
        .chain(progress.iter().copied());
    head.extend(numbers.flat_map(i32::to_le_bytes));
    head.extend(layers);
    head.resize(head.len().next_multiple_of(ALIGNMENT), 0);
    file.write_all(&head)?;
    file.write_all(bytemuck::cast_slice(biases))?;
    file.write_all(bytemuck::cast_slice(rows))
}

pub fn read(mut file: &File) -> Result<Contents, Flaw> {
    let mut header = [0; HEADER_BYTES];
    file.read_exact(&mut header)?;
    let numbers: Vec<_> = integers(&header[SIGNATURE.len()..]).into_iter().map(|it| it as usize).collect();
    let [features, width, first, second, by_kings, by_progress, scale, sum] = numbers[..] else {
        return Err(Flaw::UnknownShape);
    };
    let features = *Features::ALL.get(features).ok_or(Flaw::UnknownShape)?;
    let family = match by_progress {
        0 => Family::Classic,
        _ => Family::Sfnn(Buckets { by_kings: by_kings == 1, by_progress }),
    };
    let shape = Shape { features, width, hidden: [first, second], family };
    let is_known = (32..=Shape::MOST_WIDTH).contains(&width)
        && shape.layers()[0].0.is_multiple_of(64)
        && hidden_sizes().any(|hidden| hidden == shape.hidden)
        && Buckets::PROGRESS_PARTS.contains(&shape.buckets().by_progress)
        && (1..=128).contains(&scale);
    if !is_known {
        return Err(Flaw::UnknownShape);
    }
    let small_bytes = progress_bytes(&shape) + shape.buckets().count() * shape.layer_bytes();
    let biases_start = (HEADER_BYTES + small_bytes).next_multiple_of(ALIGNMENT);
    let rows_start = biases_start + 2 * width;
    if file.metadata()?.len() != (rows_start + 2 * width * features.row_count()) as u64 {
        return Err(Flaw::UnknownShape);
    }
    let mut small = vec![0; biases_start - HEADER_BYTES];
    file.read_exact(&mut small)?;
    let (progress, layers) = small[..small_bytes].split_at(progress_bytes(&shape));
    let mut biases = vec![0; width];
    file.read_exact(bytemuck::cast_slice_mut(&mut biases))?;
    let contents = Contents {
        shape,
        biases,
        rows: Weights::mapped(file, rows_start)?,
        layers: layers.to_vec(),
        progress: integers(progress),
        scale: Some(scale as i32),
    };
    if checksum(&contents) == sum as i32 { Ok(contents) } else { Err(Flaw::Changed) }
}
