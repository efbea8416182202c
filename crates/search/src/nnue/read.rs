//! Reads `nn.bin`, with `progress.bin` and `eval_options.txt` beside it.
//!
//! The shape is told by the sizes, since trainers write wrong descriptions and hashes. Numbers are little-endian.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use komadai_core::{files, text, tr};

use super::decoded;
use super::features::Features;
use super::layers::{LastLayer, Layer, MOST_OUTPUTS};
use super::network::{Layers, Network, Progress};
use super::shape::{Buckets, Family, Shape};
use super::weights::{NewWeights, Weights};

pub(super) const VERSION: u32 = 0x7af3_2f16;
pub(super) const COMPRESSED: &[u8] = b"COMPRESSED_LEB128";
pub(super) const PROGRESS_TAG: u32 = 0x6f50_524f;

/// Of the file, and of the weights once they are unpacked. The largest published network has an eighth of it.
const MOST_BYTES: u64 = 2 << 30;
const MOST_DESCRIPTION_BYTES: u32 = 1 << 20;

/// A network as its files have it, before it is laid out for the arithmetic.
pub struct Contents {
    pub(super) shape: Shape,
    pub(super) biases: Vec<i16>,
    pub(super) rows: Weights,
    /// The [`Shape::layer_bytes`] of each bucket.
    pub(super) layers: Vec<u8>,
    /// The bias and then the weights, if its buckets go by progress.
    pub(super) progress: Vec<i32>,
    pub(super) scale: Option<i32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NetworkError {
    path: PathBuf,
    flaw: Flaw,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Flaw {
    Unreadable(String),
    NotANetwork,
    TooLarge,
    UnknownShape,
    Changed,
    UnknownBuckets(usize),
    BadProgress,
}

impl From<io::Error> for Flaw {
    fn from(error: io::Error) -> Self {
        Self::Unreadable(files::explain(&error))
    }
}

impl NetworkError {
    /// The end of a sentence that has named the file.
    pub fn cause(&self) -> String {
        match &self.flaw {
            Flaw::Unreadable(cause) => cause.clone(),
            Flaw::NotANetwork => tr!("network-not-one"),
            Flaw::TooLarge => tr!("network-too-large", most = MOST_BYTES >> 30),
            Flaw::UnknownShape => tr!("network-unknown-shape"),
            Flaw::Changed => tr!("network-changed"),
            Flaw::UnknownBuckets(count) => tr!("network-unknown-buckets", count = count),
            Flaw::BadProgress => tr!("network-bad-progress"),
        }
    }
}

impl fmt::Display for NetworkError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        files::FileError::Read { path: self.path.clone(), cause: self.cause() }.fmt(f)?;
        if self.path.extension().is_some_and(|extension| extension == "knn") {
            write!(f, " ({})", tr!("network-install-again"))?;
        }
        Ok(())
    }
}

impl std::error::Error for NetworkError {}

impl Network {
    /// YaneuraOu's `FV_SCALE` for a network that comes with none.
    pub const USUAL_SCALE: i32 = 16;

    /// Reads the network in the file `path`, or in the `nn.bin` of that folder or of its `eval`.
    pub fn open(path: &Path) -> Result<Self, NetworkError> {
        Contents::read(path).map(|contents| Self::from(&contents))
    }

    /// The file that [`Network::open`] reads for `path`.
    pub fn file(path: &Path) -> PathBuf {
        let inside = ["nn.bin", "eval/nn.bin"].map(|name| path.join(name));
        inside.into_iter().find(|file| file.is_file()).unwrap_or_else(|| path.to_owned())
    }

    /// Whether the file at `path` begins as a network does.
    pub fn is_in(path: &Path) -> bool {
        let mut start = [0; decoded::SIGNATURE.len()];
        path.is_file()
            && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && (start == *decoded::SIGNATURE || start.starts_with(&VERSION.to_le_bytes()))
    }
}

impl From<&Contents> for Network {
    fn from(Contents { shape, biases, rows, layers: bytes, progress, scale }: &Contents) -> Self {
        let parts = shape.buckets().by_progress;
        Self {
            shape: *shape,
            biases: bytemuck::pod_collect_to_vec(biases),
            rows: rows.clone(),
            layers: bytes.chunks(shape.layer_bytes()).map(|bytes| layers(shape, bytes)).collect(),
            progress: progress.split_first().map(|(&bias, rest)| Progress::new(bias, rest.to_vec(), parts)),
            scale: scale.unwrap_or(Self::USUAL_SCALE),
        }
    }
}

impl Contents {
    /// As [`Network::open`].
    pub fn read(path: &Path) -> Result<Self, NetworkError> {
        let path = Network::file(path);
        read(&path).map_err(|flaw| NetworkError { path, flaw })
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Its `FV_SCALE`, if its files give one.
    pub fn scale(&self) -> Option<i32> {
        self.scale
    }

    /// Writes it in the form that engines map into memory and so share. The file must never be changed afterwards.
    pub fn write_decoded(&self, scale: i32, file: &mut impl Write) -> io::Result<()> {
        decoded::write(self, scale, file)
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

pub(super) fn integers(bytes: &[u8]) -> Vec<i32> {
    bytes.as_chunks().0.iter().map(|&bytes| i32::from_le_bytes(bytes)).collect()
}

fn read(path: &Path) -> Result<Contents, Flaw> {
    // A pipe would be waited for.
    if !path.metadata()?.is_file() {
        return Err(Flaw::NotANetwork);
    }
    let mut file = File::open(path)?;
    let length = file.metadata()?.len();
    let mut start = Vec::new();
    (&file).take(decoded::SIGNATURE.len() as u64).read_to_end(&mut start)?;
    file.rewind()?;
    if start == decoded::SIGNATURE {
        return decoded::read(&file);
    }
    let mut source = BufReader::with_capacity(1 << 16, file).take(length);
    if length < 16 || word(&mut source)? != VERSION {
        return Err(Flaw::NotANetwork);
    }
    if length > MOST_BYTES {
        return Err(Flaw::TooLarge);
    }
    let hash = word(&mut source)?;
    let description = word(&mut source)?;
    if description > MOST_DESCRIPTION_BYTES {
        return Err(Flaw::UnknownShape);
    }
    bytes(&mut source, description as usize)?;
    let layer_hash = hash ^ word(&mut source)?;
    let contents = if source.fill_buf()?.starts_with(COMPRESSED) {
        read_sfnn(source, path)?
    } else {
        read_classic(source, layer_hash)?
    };
    Ok(Contents { scale: scale_beside(path), ..contents })
}

/// The sizes that a hidden layer may have.
pub(super) fn hidden_sizes() -> impl Iterator<Item = [usize; 2]> {
    let firsts = [7, 8, 15, 16, 31, 32, 63, 64, 96, MOST_OUTPUTS];
    firsts.into_iter().flat_map(|first| [8, 16, 32, 64, 96, MOST_OUTPUTS].map(|second| [first, second]))
}

fn read_classic(mut source: Source, layer_hash: u32) -> Result<Contents, Flaw> {
    let mut fitting = Vec::new();
    for features in Features::ALL {
        for width in (32..=Shape::MOST_WIDTH).step_by(32) {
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
    let mut biases = vec![0; shape.width];
    source.read_exact(bytemuck::cast_slice_mut(&mut biases))?;
    let mut rows = NewWeights::zeroed(shape.width * shape.features.row_count())?;
    source.read_exact(bytemuck::cast_slice_mut(&mut rows))?;
    let layers = bytes(&mut source, shape.layer_bytes())?;
    Ok(Contents { shape, biases, rows: rows.finish()?, layers, progress: Vec::new(), scale: None })
}

/// One set of layers, from its [`Shape::layer_bytes`].
fn layers(shape: &Shape, bytes: &[u8]) -> Layers {
    let mut rest = &bytes[4..];
    let [first, second, (bias, weights)] = shape.layers().map(|(inputs, outputs)| {
        let (biases, weights);
        (biases, rest) = rest.split_at(4 * outputs);
        (weights, rest) = rest.split_at(outputs * inputs.next_multiple_of(32));
        (integers(biases), weights)
    });
    let [first, second] = [first, second].map(|(biases, weights)| Layer::new(biases, weights));
    Layers { first, second, last: LastLayer::new(bias[0], weights, shape.hidden[1]) }
}

/// A block of signed LEB128 numbers.
fn unpack(source: &mut Source) -> Result<Weights, Flaw> {
    if bytes(source, COMPRESSED.len())? != COMPRESSED {
        return Err(Flaw::UnknownShape);
    }
    let length = word(source)?;
    let packed = bytes(source, length as usize)?;
    let count = packed.iter().filter(|&&byte| byte < 0x80).count();
    if 2 * count as u64 > MOST_BYTES {
        return Err(Flaw::TooLarge);
    }
    if count == 0 || !count.is_multiple_of(64) {
        return Err(Flaw::UnknownShape);
    }
    let mut numbers = NewWeights::zeroed(count)?;
    for (number, bytes) in numbers.iter_mut().zip(packed.split_inclusive(|&byte| byte < 0x80)) {
        // The last byte has the highest seven bits, and so the sign.
        let mut bytes = bytes.iter().rev();
        let top = bytes.next().map_or(0, |&byte| (byte << 1).cast_signed() >> 1);
        *number = bytes.fold(top.into(), |number: i16, &byte| number << 7 | i16::from(byte & 0x7f));
    }
    Ok(numbers.finish()?)
}

fn read_sfnn(mut source: Source, path: &Path) -> Result<Contents, Flaw> {
    let biases = unpack(&mut source)?.to_vec();
    let rows = unpack(&mut source)?;
    let width = biases.len();
    let features =
        Features::ALL.into_iter().find(|features| features.row_count() * biases.len() == rows.len());
    let features = features.filter(|_| (1..=Shape::MOST_WIDTH).contains(&width)).ok_or(Flaw::UnknownShape)?;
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

    let progress = match by_progress {
        _ if !Buckets::PROGRESS_PARTS.contains(&by_progress) => return Err(Flaw::UnknownBuckets(count)),
        1 => Vec::new(),
        _ if progress.is_empty() => [vec![0], progress_beside(path)?].concat(),
        _ => integers(progress),
    };
    Ok(Contents { shape, biases, rows, layers: rest.to_vec(), progress, scale: None })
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

fn scale_beside(path: &Path) -> Option<i32> {
    let mut bytes = Vec::new();
    File::open(path.with_file_name("eval_options.txt")).ok()?.take(1 << 20).read_to_end(&mut bytes).ok()?;
    text::decode(&bytes).0.split(['\r', '\n']).filter_map(scale_in).next_back()
}

/// From a line such as `FV_SCALE 24`, `FV_SCALE=24` or `option name FV_SCALE type spin default 24`.
fn scale_in(line: &str) -> Option<i32> {
    let line: String = line.chars().map(text::half_width).collect();
    let mut words = line
        .split(['/', '#', ';'])
        .next()?
        .split(|letter: char| !letter.is_ascii_alphanumeric() && !"_-".contains(letter))
        .filter(|word| !["", "option", "setoption", "name"].contains(word));
    words.next().filter(|name| name.eq_ignore_ascii_case("FV_SCALE"))?;
    words.find_map(|word| word.parse().ok()).filter(|scale| (1..=128).contains(scale))
}
