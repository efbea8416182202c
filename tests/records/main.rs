//! Reading, writing and editing records.

mod annotations;
mod command_line;
mod damage;
mod edits;
mod forms;
mod large;
mod limits;
mod links;
mod notes;
mod peers;
mod psn;
mod random;
mod round_trip;
mod servers;
mod shared_data;
mod sheet;
mod usen;

use komadai::record::{self, NodeId, Record};

/// The one game in `text`, which must be sound.
#[track_caller]
fn game(text: &str) -> Record {
    let mut reading = record::read_text(text).unwrap_or_else(|error| panic!("{error}, in:\n{text}"));
    assert_eq!((reading.games.len(), reading.damage), (1, Vec::new()), "{text}");
    reading.games.remove(0)
}

fn moves_to(record: &Record, node: NodeId) -> String {
    let moves = record.path_to(node).into_iter().filter_map(|node| record[node].step().mv());
    moves.map(|mv| mv.to_string()).collect::<Vec<_>>().join(" ")
}

fn main_line(record: &Record) -> String {
    moves_to(record, record.end_of_main_line())
}

/// The moves of every way from the start to an end.
fn lines(record: &Record) -> Vec<String> {
    record.walk().filter(|&node| record[node].next().is_none()).map(|leaf| moves_to(record, leaf)).collect()
}

/// The node that `moves` lead to.
fn node(record: &Record, moves: &str) -> NodeId {
    record.walk().find(|&node| moves_to(record, node) == moves).unwrap()
}
