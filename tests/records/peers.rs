//! cshogi and tsshogi read what is written here to the same moves.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::process::Command;

use komadai::record::{self, Ending, Format, NodeId, Record, Step};
use komadai::shogi::notation::relative_words;
use komadai::shogi::{Color, Handicap};
use serde::de::DeserializeOwned;

use crate::{lines, main_line, random, shared_data};

/// The samples, and random trees with their notes. Each peer has its own way with illegal moves and odd
/// headers, so those are left out.
fn records() -> Vec<Record> {
    let mut records: Vec<_> = (0..200).map(random::record).collect();
    for record in records.iter_mut() {
        record.headers = Default::default();
    }
    records.extend(shared_data::games());
    for record in &mut records {
        let fouls = record.walk().filter(|&node| matches!(record[node].step(), Step::Foul(_)));
        for node in fouls.collect::<Vec<_>>() {
            _ = record.delete(node);
        }
        // Peers join alternatives that begin with the same move.
        let mut joined = Record::new(*record.start());
        joined.merge(record).unwrap();
        *record = joined;
    }
    records
}

/// What `peer` prints for each record in each of its formats, by the record's index.
fn read_back<T: DeserializeOwned>(mut peer: Command, files: &[(Record, Format)]) -> Vec<T> {
    let folder = tempfile::tempdir().unwrap();
    let name = |at: usize| format!("{at}.{}", files[at].1.extension());
    for (at, (record, format)) in files.iter().enumerate() {
        fs::write(folder.path().join(name(at)), record::encode(record, *format)).unwrap();
    }
    let output = peer.arg(folder.path()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let mut read: HashMap<String, T> = serde_json::from_slice(&output.stdout).unwrap();
    (0..files.len()).map(|at| read.remove(&name(at)).unwrap()).collect()
}

fn with_start(record: &Record, moves: &str) -> String {
    format!("{} {moves}", record.start().sfen()).trim_end().to_owned()
}

/// A line that is only an ending has no moves of its own to compare.
fn longest(lines: &[String]) -> BTreeSet<String> {
    let is_start = |line: &String| lines.iter().any(|other| other.starts_with(&format!("{line} ")));
    lines.iter().filter(|line| !is_start(line)).cloned().collect()
}

fn each_format(records: Vec<Record>) -> impl Iterator<Item = (Record, Format)> {
    let files = records.into_iter().flat_map(|record| Format::ALL.map(|format| (record.clone(), format)));
    // Neither peer reads PSN.
    files.filter(|&(_, format)| format != Format::Psn)
}

#[test]
#[ignore = "needs the shared data, and the peers that scripts/check-shared installs"]
fn shared_data_and_random_trees_read_the_same_in_tsshogi() {
    let mut records = records();
    for record in records.iter_mut().step_by(3) {
        record.moves_before = 40;
    }
    let files: Vec<_> = each_format(records).collect();
    let mut peer = Command::new("node");
    peer.arg("target/peers/with-tsshogi.mjs");
    for ((record, format), read) in files.iter().zip(read_back::<Vec<String>>(peer, &files)) {
        let expected = match format {
            Format::Sfen | Format::Bod => vec![record.position_at(record.end_of_main_line()).sfen()],
            Format::Csa | Format::Usi => vec![with_start(record, &main_line(record))],
            _ => lines(record).iter().map(|line| with_start(record, line)).collect(),
        };
        assert_eq!(
            (&read[0], longest(&read)),
            (&expected[0], longest(&expected)),
            "{}",
            record::write(record, *format)
        );
    }
}

#[test]
#[ignore = "needs the shared data, and the peers that scripts/check-shared installs"]
fn the_usen_that_tsshogi_writes_is_read_to_the_same_tree() {
    let files: Vec<_> = records().into_iter().map(|record| (record, Format::Jkf)).collect();
    let mut peer = Command::new("node");
    peer.args(["target/peers/with-tsshogi.mjs", "usen"]);
    let all_lines =
        |record: &Record| -> Vec<_> { lines(record).iter().map(|line| with_start(record, line)).collect() };
    assert!(files.iter().filter(|(record, _)| lines(record).len() > 2).count() > 50);
    for ((record, _), usen) in files.iter().zip(read_back::<String>(peer, &files)) {
        assert_eq!(longest(&all_lines(&crate::game(&usen))), longest(&all_lines(record)), "{usen}");
    }
}

/// cshogi misreads 金上 and the like, in its own KI2 too, when the mover also holds such a piece. The game
/// is cut before the first such move.
fn within_cshogis_ki2((mut record, format): (Record, Format)) -> (Record, Format) {
    let mut position = *record.start();
    let last = record.line_from(NodeId::ROOT).find(|&node| {
        let Some(mv) = record[node].next().and_then(|next| record[next].step().mv()) else { return false };
        let before = position;
        let piece = position.mover(mv).unwrap();
        position.apply(mv);
        let has_words =
            mv.origin().is_some_and(|from| relative_words(&before, piece, from, mv.to()) != (None, None));
        has_words && !piece.role.is_promoted() && before.in_hand(piece.color, piece.role) > 0
    });
    if let (Some(last), Format::Ki2 | Format::Ki2u) = (last, format) {
        record.cut_after(last);
    }
    (record, format)
}

#[test]
#[ignore = "needs the shared data, and the peers that scripts/check-shared installs"]
fn shared_data_and_random_games_read_the_same_in_cshogi() {
    let mut records = records();
    // It knows no variations.
    for record in &mut records {
        let line: Vec<_> = record.line_from(NodeId::ROOT).collect();
        for node in line {
            record.set_children(node, record[node].next().as_slice());
        }
    }
    // Nor does it read JKF, USEN, a board diagram, or a position without both kings.
    let is_known = |(record, format): &(Record, Format)| match format {
        Format::Jkf | Format::Usen | Format::Sfen | Format::Bod => false,
        Format::Csa | Format::Usi => {
            Color::ALL.iter().all(|&color| record.start().king(color).is_some())
                && record.start().problems().is_empty()
        }
        _ => Handicap::of(record.start()).is_some() && !record::write(record, *format).contains("\n|"),
    };
    let files: Vec<_> = each_format(records).filter(is_known).map(within_cshogis_ki2).collect();
    let mut peer = Command::new("target/peers/python/bin/python");
    peer.args(["scripts/peers/with_cshogi.py", "moves"]);
    assert!(files.len() > 1000);
    for ((record, format), read) in files.iter().zip(read_back::<Option<String>>(peer, &files)) {
        assert_eq!(read, Some(with_start(record, &main_line(record))), "{}", record::write(record, *format));
    }
}

#[test]
#[ignore = "needs the peers that scripts/check-shared installs"]
fn both_peers_get_the_winner_and_the_score_from_our_csa() {
    let opening = "1 ７六歩(77)\n**評価値=45\n**深さ=9\n2 ３四歩(33)\n**詰み=後手勝ち:9手\n";
    let endings = [
        "3 投了",
        "3 詰み",
        "3 切れ負け",
        "3 反則負け",
        "3 入玉勝ち",
        "3 トライ",
        "3 不戦敗",
        "3 千日手",
        "3 最大手数",
        "3 ５五歩(57)",
        "3 ５五歩(57)\n4 反則勝ち",
        "3 ５五歩(57)\n4 反則負け",
        "3 反則勝ち",
    ];
    let files = endings.map(|ending| (crate::game(&format!("{opening}{ending}\n")), Format::Csa));
    let mut cshogi = Command::new("target/peers/python/bin/python");
    cshogi.args(["scripts/peers/with_cshogi.py", "results"]);
    let mut tsshogi = Command::new("node");
    tsshogi.args(["target/peers/with-tsshogi.mjs", "winners"]);

    let by_cshogi = read_back::<(Option<Color>, Vec<i32>)>(cshogi, &files);
    let by_tsshogi = read_back::<Option<Color>>(tsshogi, &files);

    for (at, (record, _)) in files.iter().enumerate() {
        let winner = record.winner_at(record.end_of_main_line());
        assert_eq!(by_cshogi[at], (winner, vec![45, -30_000]), "{}", endings[at]);
        // CSA's only code for a foul by the side that is not to move is `%+ILLEGAL_ACTION`, and tsshogi gives
        // the game to the side that it names.
        let is_inverted = record.ending() == Some(&Ending::FoulWin) && record.move_count() == 2;
        assert_eq!(
            by_tsshogi[at],
            winner.map(|winner| if is_inverted { !winner } else { winner }),
            "{}",
            endings[at]
        );
    }
}
