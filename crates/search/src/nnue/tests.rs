//! Networks of random weights, in every family of shapes.

use std::fs;
use std::path::Path;

use fearless_simd::Level;
use komadai_core::shogi::{Handicap, Position};

use super::features::Features;
use super::network::Progress;
use super::read::{COMPRESSED, PROGRESS_TAG, VERSION};
use super::shape::{Buckets, Family};
use super::{Accumulators, Contents, Network, Shape};
use crate::board::Board;

fn classic(features: Features, width: usize, hidden: [usize; 2]) -> Shape {
    Shape { features, width, hidden, family: Family::Classic }
}

fn sfnn(features: Features, hidden: [usize; 2], by_kings: bool, by_progress: usize) -> Shape {
    Shape { features, width: 64, hidden, family: Family::Sfnn(Buckets { by_kings, by_progress }) }
}

/// The bytes of a network of `shape`, with its weights for progress if it `holds_progress`.
fn random_file(shape: Shape, holds_progress: bool) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(7);
    let mut file = [VERSION, shape.layer_hash(), 0, 0].map(u32::to_le_bytes).concat();
    let Family::Sfnn(Buckets { by_kings, by_progress }) = shape.family else {
        file.extend(
            (0..shape.width * (1 + shape.features.row_count()))
                .flat_map(|_| random.i16(-15..=18).to_le_bytes()),
        );
        return [file, random_layers(shape, &mut random)].concat();
    };
    for count in [shape.width, shape.width * shape.features.row_count()] {
        let mut packed = Vec::new();
        for _ in 0..count {
            match if random.u8(..50) == 0 { random.i16(-200..200) } else { random.i16(-12..=16) } {
                small @ -64..64 => packed.push(small as u8 & 0x7f),
                large => packed.extend([large as u8 | 0x80, (large >> 7) as u8 & 0x7f]),
            }
        }
        file.extend([COMPRESSED, &(packed.len() as u32).to_le_bytes(), &packed].concat());
    }
    if holds_progress {
        file.extend(PROGRESS_TAG.to_le_bytes());
        file.extend((0..=Progress::WEIGHTS).flat_map(|_| random.i32(-20_000..20_000).to_le_bytes()));
    }
    for _ in 0..by_progress * if by_kings { 9 } else { 1 } {
        file.extend(random_layers(shape, &mut random));
    }
    file
}

fn random_layers(shape: Shape, random: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = shape.layer_hash().to_le_bytes().to_vec();
    for (inputs, outputs) in shape.layers() {
        bytes.extend((0..outputs).flat_map(|_| random.i32(-1000..4000).to_le_bytes()));
        for _ in 0..outputs {
            bytes.extend((0..inputs).map(|_| random.i8(-20..=20).cast_unsigned()));
            bytes.extend((inputs..inputs.next_multiple_of(32)).map(|_| 0));
        }
    }
    bytes
}

fn open(folder: &Path, bytes: &[u8]) -> Result<Network, String> {
    fs::write(folder.join("nn.bin"), bytes).unwrap();
    Network::open(folder).map_err(|error| error.to_string())
}

fn shapes() -> [(Shape, &'static str); 6] {
    [
        (classic(Features::Kp, 256, [32, 32]), "NNUE_kp_256x2_32_32"),
        (classic(Features::HalfKp, 32, [8, 96]), "NNUE_halfkp_32x2_8_96"),
        (sfnn(Features::Ka2, [8, 64], false, 8), "SFNN_ka2_64_8_64_progress8"),
        (sfnn(Features::Ka2, [16, 32], false, 1), "SFNN_ka2_64_16_32"),
        (sfnn(Features::HalfKa2, [7, 64], true, 1), "SFNN_halfka2_64_7_64_k3k3"),
        (sfnn(Features::HalfKaHm2, [15, 32], true, 2), "SFNN_halfkahm2_64_15_32_k3k3_progress2"),
    ]
}

#[test]
fn every_shape_is_found_and_its_updated_sums_equal_fresh_ones_through_random_games() {
    let folder = tempfile::tempdir().unwrap();
    for (shape, name) in shapes() {
        let network = open(folder.path(), &random_file(shape, name.contains("progress"))).unwrap();
        assert_eq!(network.shape().to_string(), name);
        let mut random = fastrand::Rng::with_seed(1);
        let mut sums = std::collections::BTreeSet::new();
        for start in [Position::start(), Handicap::SixPieces.position()] {
            let mut board = Board::at(&start);
            let mut earlier = Vec::new();
            let mut updated = Accumulators::new(&network);
            for _ in 0..1500 {
                match (random.u8(..10), random.choice(board.legal_steps())) {
                    (0, _) if !board.in_check() => {
                        updated.push(&board, None);
                        earlier.push(board);
                        board = board.after_pass();
                    }
                    (3.., Some(step)) => {
                        updated.push(&board, Some(step));
                        earlier.push(board);
                        board.play(step);
                    }
                    _ if !earlier.is_empty() => {
                        updated.pop();
                        board = earlier.pop().unwrap();
                    }
                    _ => {}
                }
                if random.bool() {
                    let fresh = Accumulators::at_level(&network, Level::baseline()).sum(&board);
                    assert_eq!(updated.sum(&board), fresh, "{name}: {:?}", board.to_position());
                    sums.insert(fresh);
                }
            }
        }
        assert!(sums.len() > 500, "{name}: {}", sums.len());
    }
}

#[test]
fn progress_and_the_scale_come_from_the_files_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let shape = sfnn(Features::Ka2, [8, 64], false, 8);
    let file = random_file(shape, false);
    assert!(open(folder.path(), &file).err().unwrap().contains("progress.bin"));
    let sum_at = |weight: f64| {
        fs::write(folder.path().join("progress.bin"), weight.to_le_bytes().repeat(Progress::WEIGHTS))
            .unwrap();
        open(folder.path(), &file).unwrap().sum(&Position::start()).unwrap()
    };
    // The 76 weights of a position make logits of -7.6, -3.8 and 0.076.
    assert!(sum_at(-0.1) == sum_at(-0.05) && sum_at(-0.1) != sum_at(0.001));
    assert_eq!(
        Progress::new(0, Vec::new(), 8).bounds,
        [-127_527, -71_999, -33_477, 0, 33_477, 71_999, 127_527]
    );

    for (text, scale) in [
        ("", 16),
        ("// FV_SCALE 9\r\nFV_SCALE 24\r\n", 24),
        ("option name FV_SCALE type spin default 40 min 1", 40),
        ("\u{feff}fv_scale = 20// 推奨値\n", 20),
        ("ＦＶ＿ＳＣＡＬＥ\u{3000}２８", 28),
        ("setoption name FV_SCALE value 20\rFV_SCALE,36\r# FV_SCALE 9", 36),
        ("FV_SCALE -24\nFV_SCALE 0", 16),
    ] {
        fs::write(folder.path().join("eval_options.txt"), text).unwrap();
        assert_eq!(open(folder.path(), &file).unwrap().scale(), scale, "{text}");
    }
}

#[test]
fn a_damaged_or_huge_file_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    assert!(
        open(folder.path(), b"7z\xbc\xaf, an archive and no network")
            .err()
            .unwrap()
            .contains("is no network")
    );
    for (shape, _) in shapes().into_iter().filter(|(shape, _)| !shape.features.follow_king()) {
        let file = random_file(shape, true);
        for length in [3, 15, 30, file.len() / 2, file.len() - 1] {
            assert!(open(folder.path(), &file[..length]).is_err(), "{shape} cut at {length}");
        }
        assert!(open(folder.path(), &[&file[..], &[0]].concat()).is_err(), "{shape}");
    }
    fs::File::options().write(true).open(folder.path().join("nn.bin")).unwrap().set_len(3 << 30).unwrap();
    assert!(Network::open(folder.path()).err().unwrap().to_string().contains("larger than 2 GB"));
}

#[test]
fn a_decoded_network_sums_as_its_source_does_and_a_damaged_one_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let position = Handicap::SixPieces.position();
    for (shape, name) in shapes() {
        let source = open(folder.path(), &random_file(shape, name.contains("progress"))).unwrap();
        let mut bytes = Vec::new();
        Contents::read(folder.path()).unwrap().write_decoded(24, &mut bytes).unwrap();

        let decoded = open(folder.path(), &bytes).unwrap();

        assert_eq!((decoded.shape(), decoded.scale()), (shape, 24));
        assert_eq!(decoded.sum(&position), source.sum(&position), "{name}");
        assert!(*decoded.rows == *source.rows && decoded.rows.as_ptr().addr().is_multiple_of(64));
        drop(decoded);
        assert!(open(folder.path(), &bytes[..bytes.len() - 2]).is_err(), "{name}");
        *bytes.last_mut().unwrap() ^= 1;
        assert!(open(folder.path(), &bytes).err().unwrap().contains("damaged since"), "{name}");
        bytes[20..24].fill(0xff);
        assert!(open(folder.path(), &bytes).is_err(), "{name}");
    }
}
