//! Reads `nn.bin`, with `progress.bin` and `eval_options.txt` beside it.
//!
//! The shape is told by the sizes, since trainers write wrong descriptions and hashes. Numbers are little-endian.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use komadai_core::{files, text, tr};

use super::features::Features;
use super::layers::{Lanes, Layer, MOST_OUTPUTS};
use super::network::{Network, Progress};
use super::shape::{Buckets, Family, Shape};

pub(super) const VERSION: u32 = 0x7af3_2f16;
pub(super) const COMPRESSED: &[u8] = b"COMPRESSED_LEB128";
pub(super) const PROGRESS_TAG: u32 = 0x6f50_524f;

/// Of the file, and of the weights once they are unpacked. The largest published network has an eighth of it.
const MOST_BYTES: u64 = 2 << 30;
const MOST_WIDTH: usize = 8192;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NetworkError {
    path: PathBuf,
    flaw: Flaw,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Flaw {
    Unreadable(String),
    NotANetwork,
    TooLarge,
    UnknownShape,
    UnknownBuckets(usize),
    BadProgress,
}

impl From<io::Error> for Flaw {
    fn from(error: io::Error) -> Self {
        Self::Unreadable(files::explain(&error))
    }
}

impl fmt::Display for NetworkError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cause = match &self.flaw {
            Flaw::Unreadable(cause) => cause.clone(),
            Flaw::NotANetwork => tr!("network-not-one"),
            Flaw::TooLarge => tr!("network-too-large", most = MOST_BYTES >> 30),
            Flaw::UnknownShape => tr!("network-unknown-shape"),
            Flaw::UnknownBuckets(count) => tr!("network-unknown-buckets", count = count),
            Flaw::BadProgress => tr!("network-bad-progress"),
        };
        files::FileError::Read { path: self.path.clone(), cause }.fmt(f)
    }
}

impl std::error::Error for NetworkError {}

impl Network {
    /// Reads the network in the file `path`, or in the `nn.bin` of that folder or of its `eval`.
    pub fn open(path: &Path) -> Result<Self, NetworkError> {
        let inside = ["nn.bin", "eval/nn.bin"].map(|name| path.join(name));
        let path = inside.iter().find(|file| file.is_file()).map_or(path, PathBuf::as_path);
        read(path).map_err(|flaw| NetworkError { path: path.to_owned(), flaw })
    }
}

/// It knows how much of the file is left.
type Source = io::Take<BufReader<File>>;

fn word(source: &mut impl Read) -> io::Result<u32> {
    let mut bytes = [0; 4];
    source.read_exact(&mut bytes)?;
    Ok(u32::from_le_bytes(bytes))
}

fn bytes(source: &mut Source, count: usize) -> io::Result<Vec<u8>> {
    if count as u64 > source.limit() {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    let mut bytes = vec![0; count];
    source.read_exact(&mut bytes)?;
    Ok(bytes)
}

fn integers(bytes: &[u8]) -> Vec<i32> {
    bytes.as_chunks().0.iter().map(|&bytes| i32::from_le_bytes(bytes)).collect()
}

fn read(path: &Path) -> Result<Network, Flaw> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    let mut source = BufReader::with_capacity(1 << 16, file).take(length);
    if length < 16 || word(&mut source)? != VERSION {
        return Err(Flaw::NotANetwork);
    }
    if length > MOST_BYTES {
        return Err(Flaw::TooLarge);
    }
    let hash = word(&mut source)?;
    let description = word(&mut source)?;
    bytes(&mut source, description as usize)?;
    let layer_hash = hash ^ word(&mut source)?;
    let network = if source.fill_buf()?.starts_with(COMPRESSED) {
        read_sfnn(source, path)?
    } else {
        read_classic(source, layer_hash)?
    };
    Ok(Network { scale: scale_beside(path).unwrap_or(network.scale), ..network })
}

/// The sizes that a hidden layer may have.
fn hidden_sizes() -> impl Iterator<Item = [usize; 2]> {
    let firsts = [7, 8, 15, 16, 31, 32, 63, 64, 96, MOST_OUTPUTS];
    firsts.into_iter().flat_map(|first| [8, 16, 32, 64, 96, MOST_OUTPUTS].map(|second| [first, second]))
}

fn read_classic(mut source: Source, layer_hash: u32) -> Result<Network, Flaw> {
    let mut fitting = Vec::new();
    for features in Features::ALL {
        for width in (32..=MOST_WIDTH).step_by(32) {
            let shapes =
                hidden_sizes().map(|hidden| Shape { features, width, hidden, family: Family::Classic });
            let sums_bytes = 2 * width as u64 * (features.row_count() as u64 + 1);
            fitting.extend(shapes.filter(|shape| sums_bytes + shape.layer_bytes() as u64 == source.limit()));
        }
    }
    if fitting.len() > 1 {
        fitting.retain(|shape| shape.layer_hash() == layer_hash);
    }
    let [shape] = fitting[..] else { return Err(Flaw::UnknownShape) };
    let mut read_lanes = |count: usize| {
        let mut lanes = vec![Lanes::default(); count / Lanes::COUNT];
        let mut bytes = [[0; 2]; Lanes::COUNT];
        for lanes in &mut lanes {
            source.read_exact(bytes.as_flattened_mut())?;
            lanes.0 = bytes.map(i16::from_le_bytes);
        }
        io::Result::Ok(lanes)
    };
    let biases = read_lanes(shape.width)?;
    let rows = read_lanes(shape.width * shape.features.row_count())?;
    let layers = vec![layers(&shape, &bytes(&mut source, shape.layer_bytes())?)];
    Ok(Network { shape, biases, rows, layers, progress: None, scale: 16 })
}

/// One set of layers, from its [`Shape::layer_bytes`].
fn layers(shape: &Shape, bytes: &[u8]) -> [Layer; 3] {
    let mut rest = &bytes[4..];
    shape.layers().map(|(inputs, outputs)| {
        let (biases, weights);
        (biases, rest) = rest.split_at(4 * outputs);
        (weights, rest) = rest.split_at(outputs * inputs.next_multiple_of(32));
        Layer::new(integers(biases), weights)
    })
}

/// A block of signed LEB128 numbers.
fn unpack(source: &mut Source) -> Result<Vec<Lanes>, Flaw> {
    if bytes(source, COMPRESSED.len())? != COMPRESSED {
        return Err(Flaw::UnknownShape);
    }
    let length = word(source)?;
    let packed = bytes(source, length as usize)?;
    let count = packed.iter().filter(|&&byte| byte < 0x80).count();
    if 2 * count as u64 > MOST_BYTES {
        return Err(Flaw::TooLarge);
    }
    if !count.is_multiple_of(2 * Lanes::COUNT) {
        return Err(Flaw::UnknownShape);
    }
    let mut lanes = vec![Lanes::default(); count / Lanes::COUNT];
    let numbers = lanes.iter_mut().flat_map(|lanes| &mut lanes.0);
    for (number, bytes) in numbers.zip(packed.split_inclusive(|&byte| byte < 0x80)) {
        // The last byte has the highest seven bits, and so the sign.
        let mut bytes = bytes.iter().rev();
        let top = bytes.next().map_or(0, |&byte| (byte << 1).cast_signed() >> 1);
        *number = bytes.fold(top.into(), |number: i16, &byte| number << 7 | i16::from(byte & 0x7f));
    }
    Ok(lanes)
}

fn read_sfnn(mut source: Source, path: &Path) -> Result<Network, Flaw> {
    let biases = unpack(&mut source)?;
    let rows = unpack(&mut source)?;
    let width = biases.len() * Lanes::COUNT;
    let features =
        Features::ALL.into_iter().find(|features| features.row_count() * biases.len() == rows.len());
    let features = features.filter(|_| (1..=MOST_WIDTH).contains(&width)).ok_or(Flaw::UnknownShape)?;
    let left = source.limit() as usize;
    let rest = bytes(&mut source, left)?;
    let own_progress = rest.strip_prefix(&PROGRESS_TAG.to_le_bytes());
    let (progress, rest) = match own_progress {
        Some(rest) => rest.split_at_checked(4 * (1 + Progress::WEIGHTS)).ok_or(Flaw::UnknownShape)?,
        None => (&[][..], &rest[..]),
    };

    // Each bucket's layers begin with the same hash, and the shortest that do are one bucket's.
    let family = Family::Sfnn(Buckets { by_kings: false, by_progress: 1 });
    let fits = |shape: &Shape| {
        let size = shape.layer_bytes();
        !rest.is_empty()
            && rest.len().is_multiple_of(size)
            && rest
                .chunks(size)
                .all(|bucket| bucket[..4] == rest[..4] && has_room_for_shortcut(shape, bucket))
    };
    let shapes = hidden_sizes().map(|hidden| Shape { features, width, hidden, family });
    let mut shape = shapes.filter(fits).min_by_key(Shape::layer_bytes).ok_or(Flaw::UnknownShape)?;
    let count = rest.len() / shape.layer_bytes();
    let by_kings = count.is_multiple_of(9);
    let by_progress = if by_kings { count / 9 } else { count };
    shape.family = Family::Sfnn(Buckets { by_kings, by_progress });

    let progress = match integers(progress).split_first() {
        _ if ![1, 2, 3, 4, 8, 16, 32].contains(&by_progress) => return Err(Flaw::UnknownBuckets(count)),
        _ if by_progress == 1 => None,
        Some((&bias, weights)) => Some(Progress::new(bias, weights.to_vec(), by_progress)),
        None => Some(Progress::new(0, progress_beside(path)?, by_progress)),
    };
    let layers = rest.chunks(shape.layer_bytes()).map(|bytes| layers(&shape, bytes)).collect();
    Ok(Network { shape, biases, rows, layers, progress, scale: 16 })
}

/// A first layer of 7 outputs and a shortcut takes the same bytes as one of 8. But the second layer then has two
/// inputs fewer, and is padded with zeros in their place.
fn has_room_for_shortcut(shape: &Shape, bucket: &[u8]) -> bool {
    let [(width, first), (inputs, outputs), _] = shape.layers();
    let weights = &bucket[4 + first * (4 + width) + 4 * outputs..];
    let mut rows = weights.chunks(inputs.next_multiple_of(32)).take(outputs);
    !shape.has_shortcut() || rows.all(|row| row[inputs..][..2] == [0, 0])
}

/// Newer networks have their weights for progress in a file of its own, as floating-point numbers.
fn progress_beside(path: &Path) -> Result<Vec<i32>, Flaw> {
    let path = path.with_file_name("progress.bin");
    if !path.metadata().is_ok_and(|file| file.len() == 8 * Progress::WEIGHTS as u64) {
        return Err(Flaw::BadProgress);
    }
    Ok(fs::read(path)?
        .as_chunks()
        .0
        .iter()
        .map(|&bytes| (f64::from_le_bytes(bytes) * 65_536.0).round() as i32)
        .collect())
}

/// From a line such as `FV_SCALE 24`, `FV_SCALE=24` or `option name FV_SCALE type spin default 24`.
fn scale_beside(path: &Path) -> Option<i32> {
    let mut bytes = Vec::new();
    File::open(path.with_file_name("eval_options.txt")).ok()?.take(1 << 20).read_to_end(&mut bytes).ok()?;
    text::decode(&bytes).0.lines().find_map(|line| {
        let mut words = line.split([' ', '\t', '=']).filter(|word| !["", "option", "name"].contains(word));
        words.next().filter(|name| name.eq_ignore_ascii_case("FV_SCALE"))?;
        words.find_map(|word| word.parse().ok()).filter(|scale| (1..=128).contains(scale))
    })
}
