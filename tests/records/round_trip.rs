//! What is written reads back, as far as the format goes; and no text makes a reader panic.

use std::time::Duration;

use fastrand::Rng;
use komadai::record::{self, Ending, Format, Loss, NodeId, Record, Step, losses, lossless_format};

use crate::{game, main_line, random};

const SEEDS: std::ops::Range<u64> = 0..60;

#[track_caller]
fn reopened(record: &Record, format: Format) -> Record {
    let text = record::write(record, format);
    let mut reading =
        record::read(&record::encode(record, format)).unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert_eq!((reading.games.len(), reading.damage), (1, Vec::new()), "{text}");
    reading.games.remove(0)
}

#[track_caller]
fn assert_same(read: &Record, expected: &Record, format: Format) {
    let [read_text, expected_text] = [read, expected].map(|record| record::write(record, Format::EXACT));
    let difference = read_text.lines().zip(expected_text.lines()).find(|(a, b)| a != b);
    assert!(read == expected, "{difference:#?}\n{}", record::write(expected, format));
}

/// A random record, changed node by node. A 手合割 header that only repeats the position is not kept.
fn record_with(seed: u64, mut change: impl FnMut(&mut Record, NodeId)) -> Record {
    let mut record = random::record(seed);
    if record.headers.get("手合割") == Some("") {
        record.headers.remove("手合割");
    }
    for node in record.walk().collect::<Vec<_>>() {
        change(&mut record, node);
    }
    record
}

#[test]
fn jkf_holds_every_record_exactly() {
    for seed in SEEDS {
        let mut record = record_with(seed, |record, node| {
            record[node].time = record[node].time.map(|time| time + Duration::from_nanos(seed * 1_234_567));
        });
        record.headers.set(" 手合割：\n", " 平手\r\n☗ ");
        record[NodeId::ROOT].notes_mut().comment += "\r\n\u{0}\t☖\r";
        record[NodeId::ROOT].notes_mut().bookmark = Some("two\nlines".into());
        assert_same(&reopened(&record, Format::EXACT), &record, Format::EXACT);
    }
}

#[test]
fn kif_holds_all_but_fractions_of_a_second() {
    for (seed, format) in SEEDS.flat_map(|seed| [(seed, Format::Kif), (seed, Format::Kifu)]) {
        let record = record_with(seed, |_, _| {});
        assert_same(&reopened(&record, format), &record, format);
        assert_eq!(losses(&record, format), []);
    }
}

#[test]
fn ki2_holds_all_but_times() {
    for (seed, format) in SEEDS.flat_map(|seed| [(seed, Format::Ki2), (seed, Format::Ki2u)]) {
        let expected = record_with(seed, |record, node| record[node].time = None);
        assert_same(&reopened(&record_with(seed, |_, _| {}), format), &expected, format);
    }
}

#[test]
fn csa_holds_the_main_line_without_bookmarks() {
    for seed in SEEDS {
        let mut expected = record_with(seed, |record, node| {
            record.set_children(node, record[node].next().as_slice());
            record[node].notes_mut().bookmark = None;
            if matches!(record[node].step(), Step::End(_)) {
                record[node].time = None;
            }
        });
        let last = expected.end_of_main_line();
        if matches!(expected[last].step(), Step::Foul(_)) {
            expected.add(last, Step::End(Ending::FoulLoss));
        }
        let mut read = reopened(&record_with(seed, |_, _| {}), Format::Csa);
        let end = read.end_of_main_line();
        read[end].time = read[end].time.filter(|_| expected.ending().is_none());
        for (key, value) in expected.headers.iter() {
            assert_eq!(read.headers.get(key).unwrap_or(""), value, "{key}");
        }
        expected.headers = read.headers.clone();
        assert_same(&read, &expected, Format::Csa);
    }
}

#[test]
fn psn_holds_the_tree_and_its_times() {
    for seed in SEEDS {
        let record = record_with(seed, |record, node| {
            if matches!(record[node].step(), Step::End(Ending::Other(_))) {
                _ = record.delete(node);
            }
        });
        let steps = |record: &Record| -> Vec<_> {
            record
                .walk()
                .map(|id| &record[id])
                .map(|node| (node.ply(), node.step().clone(), node.time))
                .collect()
        };
        let read = reopened(&record, Format::Psn);
        assert_eq!((read.start(), steps(&read)), (record.start(), steps(&record)));
    }
}

#[test]
fn usi_holds_the_moves_and_sfen_and_bod_the_last_position() {
    for record in SEEDS.map(random::record) {
        let read = reopened(&record, Format::Usi);
        assert_eq!((read.start(), main_line(&read)), (record.start(), main_line(&record)));
        for format in [Format::Sfen, Format::Bod] {
            assert_eq!(reopened(&record, format), Record::new(record.position_at(record.end_of_main_line())));
        }
    }
}

#[test]
fn the_content_tells_the_format() {
    let record = game("先手：太郎\n▲76歩△34歩");
    for format in Format::ALL {
        assert_eq!(record::read(&record::encode(&record, format)).unwrap().format, format);
    }
}

#[test]
fn losses_are_named_and_a_format_that_has_none_is_offered() {
    let mut record = game("先手：𠮷田\n1 ７六歩(77) (0:03/00:00:03)\n&定跡\n変化：1手\n1 ２六歩(27)");
    assert_eq!(losses(&record, Format::Kif), [Loss::Characters("𠮷".into())]);
    assert_eq!(losses(&record, Format::Ki2u), [Loss::Times]);
    assert_eq!(losses(&record, Format::Csa), [Loss::Variations, Loss::Bookmarks]);
    assert_eq!(
        losses(&record, Format::Bod)[..3],
        [Loss::Moves, Loss::Variations, Loss::Headers(vec!["先手".into()])]
    );
    assert_eq!([Format::Kif, Format::Csa].map(|format| lossless_format(&record, format)), [Format::Kifu; 2]);

    let last = record.end_of_main_line();
    record[last].time = Some(Duration::from_millis(3500));
    assert_eq!(losses(&record, Format::Kifu), [Loss::Fractions]);
    assert_eq!(lossless_format(&record, Format::Kifu), Format::Jkf);
}

#[test]
fn mutated_and_truncated_files_never_panic() {
    let rng = &mut Rng::with_seed(7);
    let pieces = [
        "99999999999999999999",
        "4294967295",
        "\n",
        "同",
        "変化：",
        "0",
        "[",
        "}",
        "/",
        "P",
        "十",
        "(",
        "▲",
        "手数＝",
    ];
    for (record, format) in
        (0..8).map(random::record).flat_map(|record| Format::ALL.map(|format| (record.clone(), format)))
    {
        let whole = record::encode(&record, format);
        for _ in 0..25 {
            let mut bytes = whole.clone();
            for _ in 0..rng.usize(1..4) {
                let at = rng.usize(..=bytes.len());
                let span = at..bytes.len().min(at + rng.usize(..30));
                match rng.u8(..5) {
                    0 => bytes.truncate(at),
                    1 => drop(bytes.drain(span)),
                    2 => drop(bytes.splice(at..at, bytes[span].to_vec())),
                    3 => drop(bytes.splice(at..at, rng.choice(pieces).unwrap().bytes())),
                    _ => bytes.insert(at, rng.u8(..)),
                }
            }
            // Whatever was read is a sound record.
            for game in record::read(&bytes).map(|reading| reading.games).unwrap_or_default() {
                assert_eq!(main_line(&reopened(&game, Format::EXACT)), main_line(&game));
            }
        }
    }
}

#[test]
fn a_kif_cut_anywhere_gives_the_first_moves_and_no_other() {
    let record = game("▲76歩△34歩▲22角成△同銀▲45角△52金右▲63角成");
    let text = record::write(&record, Format::Kifu);
    for (at, _) in text.char_indices() {
        let read =
            record::read_text(&text[..at]).map(|reading| main_line(&reading.games[0])).unwrap_or_default();
        assert!(
            format!("{} ", main_line(&record)).starts_with(format!("{read} ").trim_start()),
            "{}",
            &text[..at]
        );
    }
}
