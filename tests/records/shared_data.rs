//! The sample records and notation cases of the shared data.

use std::path::{Path, PathBuf};
use std::{env, fs};

use komadai::record::{self, Format, NodeId, Record, Step};
use komadai::shogi::notation::{self, Marks, Notation};
use komadai::shogi::{Color, Move, Position, Score};
use serde_json::{Value, json};

fn folder() -> PathBuf {
    PathBuf::from(env::var_os("KOMADAI_SHARED").unwrap_or("../shared".into())).join("records")
}

fn entries(path: &Path) -> Vec<Value> {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

/// Each entry that is a record, with its path.
fn samples() -> Vec<(PathBuf, Value)> {
    let listed = |folder: PathBuf| {
        let records =
            entries(&folder.join("expected.json")).into_iter().filter(|entry| entry["games"].is_array());
        records.map(move |entry| (folder.join(entry["file"].as_str().unwrap()), entry))
    };
    [folder(), folder().join("as-people-save")].into_iter().flat_map(listed).collect()
}

pub fn games() -> impl Iterator<Item = Record> {
    samples().into_iter().flat_map(|(path, _)| record::read(&fs::read(path).unwrap()).unwrap().games)
}

/// Every field that an entry of expected.json may have for a game.
fn described(record: &Record) -> Value {
    let end = record.end_of_main_line();
    let played = || record.line_from(NodeId::ROOT).filter(|&node| record[node].step().mv().is_some());
    let foul = played().find(|&node| matches!(record[node].step(), Step::Foul(_)));
    let last_legal = foul.and_then(|foul| record[foul].parent());
    let score = |node: NodeId| match record[node].notes().score()? {
        Score::Cp(cp) => Some(json!({ "ply": record[node].ply(), "score": cp })),
        Score::Mate { .. } => None,
    };
    json!({
        "start_sfen": record.start().sfen(),
        "moves": crate::main_line(record).split_whitespace().collect::<Vec<_>>(),
        "final_sfen": record.position_at(end).sfen(),
        "ending": record.ending().map(|ending| ending.id()),
        "node_count": record.move_count(),
        "black": record.headers.player(Color::Black),
        "white": record.headers.player(Color::White),
        "times_ms": played().map(|node| record[node].time.map(|time| time.as_millis())).collect::<Vec<_>>(),
        "evals": played().filter_map(score).collect::<Vec<_>>(),
        "lines": crate::lines(record),
        "illegal_last_move": foul.is_some(),
        "winner": record.winner_at(end),
        "last_legal_sfen": last_legal.map(|node| record.position_at(node).sfen()),
    })
}

fn check(path: &Path, entry: &Value) {
    let file = path.display();
    let games = entry["games"].as_array().unwrap();
    let reading = record::read(&fs::read(path).unwrap()).unwrap_or_else(|error| panic!("{file}: {error}"));
    let format = reading.format.extension().replace("kifu", "kif").replace("ki2u", "ki2");
    let encoding = entry["encoding"].as_str().unwrap().replace("-bom", "").replace("ascii", "utf-8");
    assert_eq!(
        (json!(format), reading.encoding.name().to_lowercase()),
        (entry["format"].clone(), encoding),
        "{file}"
    );
    assert_eq!(reading.games.len(), games.len(), "{file}");
    // The size of the tree is left open where a variation is damaged.
    let is_sound = games.iter().all(|game| !game["node_count"].is_null());
    assert_eq!(reading.damage.is_empty(), is_sound, "{file}: {:?}", reading.damage);
    for (record, expected) in reading.games.iter().zip(games) {
        let found = described(record);
        for (key, value) in
            expected.as_object().unwrap().iter().filter(|(key, _)| is_sound || *key != "node_count")
        {
            assert_eq!(&found[key], value, "{file}: {key}");
        }

        assert!(record::losses(record, Format::Kifu).iter().all(record::Loss::is_minor), "{file}");
        assert_eq!(record::losses(record, Format::EXACT), [], "{file}");
    }
}

#[test]
#[ignore = "needs the shared data"]
fn every_record_reads_as_expected() {
    let samples = samples();
    assert!(samples.len() > 150);
    for (path, entry) in samples.iter() {
        check(path, entry);
    }
}

#[test]
#[ignore = "needs the shared data"]
fn the_small_samples_of_other_programs_read_as_expected() {
    let bare_king = "4k4/9/9/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w -";
    let problem = "4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p";
    for (file, expected) in [
        ("floodgate-failed-declaration.csa", json!({ "ending": "foul_loss", "winner": "black" })),
        ("floodgate-illegal-move.csa", json!({ "ending": "foul_loss", "winner": "black" })),
        ("wars-result-word.csa", json!({ "ending": "resign", "winner": "white" })),
        ("csa-with-kif-comments.csa", json!({ "moves": ["7g7f", "8c8d"], "ending": "resign" })),
        ("name-like-a-move.kifu", json!({ "black": "３三角戦法", "white": "4五桂急戦" })),
        ("lishogi-handicap.kifu", json!({ "start_sfen": bare_king, "moves": ["5a5b", "6i7h"] })),
        (
            "psn-with-position.psn",
            json!({ "start_sfen": problem, "moves": ["G*5b"], "black": "A", "white": "B" }),
        ),
        ("boolean-colour.jkf", json!({ "moves": ["7g7f", "3c3d"] })),
        ("trailing-hash.kifu", json!({ "moves": ["7g7f"], "start_sfen": Position::start().sfen() })),
    ] {
        let found =
            described(&crate::game(&fs::read_to_string(folder().join("../faults").join(file)).unwrap()));
        for (key, value) in expected.as_object().unwrap() {
            assert_eq!(&found[key], value, "{file}: {key}");
        }
    }
    let book = komadai::book::Book::open(&folder().join("../faults/flipped-book.db")).unwrap();
    let moves = book.moves(&Position::start().after("7g7f".parse().unwrap())).unwrap();
    assert_eq!(moves[0].mv.to_string(), "8c8d");
}

#[test]
#[ignore = "needs the shared data"]
fn japanese_notation_is_written_and_read_as_expected() {
    for case in entries(&folder().join("notation.json")) {
        let field = |key: &str| case[key].as_str();
        let position = Position::from_sfen(field("sfen").unwrap()).unwrap();
        let mv: Move = field("move").unwrap().parse().unwrap();
        let previous = field("previous_move").map(|mv| mv.parse::<Move>().unwrap().to());
        let text = Notation::Japanese.line(&position, &[mv], previous, Marks::Triangles);
        assert_eq!(Some(&*text), field("text"));
        assert_eq!(notation::read(&position, &text, previous), Ok(mv), "{text}");
    }
}
