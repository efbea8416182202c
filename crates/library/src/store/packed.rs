//! A record as it is stored: its main line in two bytes a move, and all the rest.
//!
//! The types here are the file's format. They repeat those of a record so that a change to those cannot change it.

use std::io::{Read, Write};
use std::time::Duration;

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use komadai_core::record::{Ending, Evaluation, Headers, Mark, NodeId, Notes, Record, Source, Step};
use komadai_core::shogi::{Move, Position, Role, Score, Square};
use serde::{Deserialize, Serialize};

use crate::error::Fault;

/// Notes shorter than this are not worth compressing.
const LEAST_COMPRESSED: usize = 512;

/// The start and the legal moves of the main line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Line {
    /// None for an even game.
    sfen: Option<String>,
    moves: Vec<[u8; 2]>,
}

/// Nodes are numbered in the order of [`Record::walk`], so those of the [`Line`] come first.
#[derive(Serialize, Deserialize)]
struct Rest {
    headers: Headers,
    moves_before: u32,
    /// The nodes after those of the line, each with its ply.
    further: Vec<(u32, PackedStep)>,
    /// For each node: 0 for none, whole seconds as an odd number, and nanoseconds as an even one.
    times: Vec<u128>,
    is_compressed: bool,
    /// A list of nodes' numbers with their [`PackedNotes`].
    notes: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
enum PackedStep {
    Move([u8; 2]),
    Foul([u8; 2]),
    End(Ending),
}

#[derive(Serialize, Deserialize)]
struct PackedNotes {
    comment: String,
    bookmark: Option<String>,
    evaluations: Vec<PackedEvaluation>,
    marks: Vec<(u8, Option<u8>)>,
    originals: Vec<(PackedEvaluation, String)>,
}

#[derive(Serialize, Deserialize)]
struct PackedEvaluation {
    source: Source,
    engine: Option<String>,
    score: Score,
    depth: Option<u32>,
    nodes: Option<u64>,
    line: Vec<[u8; 2]>,
    reason: Option<String>,
}

/// The origin, or 81 and up for a drop; and the destination, with 128 for a promotion.
pub(super) fn pack_move(mv: Move) -> [u8; 2] {
    match mv {
        Move::Board { from, to, promote } => [from.index() as u8, to.index() as u8 | u8::from(promote) << 7],
        Move::Drop { role, to } => [81 + role as u8, to.index() as u8],
    }
}

pub(super) fn unpack_move([origin, target]: [u8; 2]) -> Option<Move> {
    let to = Square::from_index(target & 127)?;
    Some(match Square::from_index(origin) {
        Some(from) => Move::Board { from, to, promote: target > 127 },
        None => Move::Drop { role: *Role::ALL.get(usize::from(origin) - 81)?, to },
    })
}

fn pack_time(time: Option<Duration>) -> u128 {
    match time {
        None => 0,
        Some(time) if time.subsec_nanos() == 0 => u128::from(time.as_secs()) << 1 | 1,
        Some(time) => time.as_nanos() << 1,
    }
}

fn unpack_time(packed: u128) -> Option<Duration> {
    const NANOS: u128 = 1_000_000_000;
    match (packed >> 1, packed & 1) {
        (0, 0) => None,
        (seconds, 1) => Some(Duration::from_secs(seconds as u64)),
        (nanos, _) => Some(Duration::new((nanos / NANOS) as u64, (nanos % NANOS) as u32)),
    }
}

pub(super) fn to_bytes(value: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(value, Vec::with_capacity(256)).expect("every length is known")
}

impl PackedEvaluation {
    fn of(evaluation: &Evaluation) -> Self {
        let Evaluation { source, engine, score, depth, nodes, line, reason } = evaluation.clone();
        Self { source, engine, score, depth, nodes, line: line.into_iter().map(pack_move).collect(), reason }
    }

    fn unpack(self) -> Option<Evaluation> {
        let Self { source, engine, score, depth, nodes, line, reason } = self;
        let line = line.into_iter().map(unpack_move).collect::<Option<_>>()?;
        Some(Evaluation { source, engine, score, depth, nodes, line, reason })
    }
}

impl PackedNotes {
    fn of(Notes { comment, bookmark, evaluations, marks, originals }: &Notes) -> Self {
        let mark = |mark: &Mark| match *mark {
            Mark::Arrow { from, to } => (from.index() as u8, Some(to.index() as u8)),
            Mark::Circle(square) => (square.index() as u8, None),
        };
        Self {
            comment: comment.clone(),
            bookmark: bookmark.clone(),
            evaluations: evaluations.iter().map(PackedEvaluation::of).collect(),
            marks: marks.iter().map(mark).collect(),
            originals: originals
                .iter()
                .map(|(read, text)| (PackedEvaluation::of(read), text.clone()))
                .collect(),
        }
    }

    fn unpack(self) -> Option<Notes> {
        let mark = |(first, second): (u8, Option<u8>)| {
            let from = Square::from_index(first)?;
            second.map_or(Some(Mark::Circle(from)), |to| {
                Some(Mark::Arrow { from, to: Square::from_index(to)? })
            })
        };
        let original = |(read, text): (PackedEvaluation, String)| Some((read.unpack()?, text));
        Some(Notes {
            comment: self.comment,
            bookmark: self.bookmark,
            evaluations: self.evaluations.into_iter().map(PackedEvaluation::unpack).collect::<Option<_>>()?,
            marks: self.marks.into_iter().map(mark).collect::<Option<_>>()?,
            originals: self.originals.into_iter().map(original).collect::<Option<_>>()?,
        })
    }
}

impl Line {
    pub fn of(record: &Record) -> Self {
        let legal = |node| match *record[node].step() {
            Step::Move(mv) => Some(pack_move(mv)),
            _ => None,
        };
        Self {
            sfen: Some(record.start()).filter(|&start| *start != Position::start()).map(Position::sfen),
            moves: record.line_from(NodeId::ROOT).skip(1).map_while(legal).collect(),
        }
    }

    fn start(&self) -> Option<Position> {
        self.sfen.as_deref().map_or(Some(Position::start()), |sfen| Position::from_sfen(sfen).ok())
    }

    pub fn starts_with(&self, other: &Self) -> bool {
        self.sfen == other.sfen && self.moves.starts_with(&other.moves)
    }

    /// Shows `visit` each position with its ply and the move played there, until it has found something.
    pub fn find<T>(&self, mut visit: impl FnMut(usize, &Position, Option<Move>) -> Option<T>) -> Option<T> {
        let mut position = self.start()?;
        for ply in 0.. {
            let next = self.moves.get(ply).copied().and_then(unpack_move);
            if let Some(found) = visit(ply, &position, next) {
                return Some(found);
            }
            position.apply(next?);
        }
        None
    }
}

/// All of `record` that `line` lacks.
pub(super) fn pack_rest(record: &Record, line: &Line) -> Vec<u8> {
    let mut further = Vec::new();
    let mut times = Vec::with_capacity(line.moves.len() + 2);
    let mut notes = Vec::new();
    for (number, node) in record.walk().map(|node| &record[node]).enumerate() {
        times.push(pack_time(node.time));
        if !node.notes().is_empty() || !node.notes().originals.is_empty() {
            notes.push((number as u32, PackedNotes::of(node.notes())));
        }
        let step = match node.step() {
            _ if number <= line.moves.len() => continue,
            Step::Start => continue,
            Step::Move(mv) => PackedStep::Move(pack_move(*mv)),
            Step::Foul(mv) => PackedStep::Foul(pack_move(*mv)),
            Step::End(ending) => PackedStep::End(ending.clone()),
        };
        further.push((node.ply() as u32, step));
    }
    times.truncate(times.iter().rposition(|&time| time != 0).map_or(0, |last| last + 1));
    let mut notes = to_bytes(&notes);
    let is_compressed = notes.len() >= LEAST_COMPRESSED;
    if is_compressed {
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::new(2));
        notes = encoder
            .write_all(&notes)
            .and_then(|()| encoder.finish())
            .expect("memory takes all that is written");
    }
    let (headers, moves_before) = (record.headers.clone(), record.moves_before);
    to_bytes(&Rest { headers, moves_before, further, times, is_compressed, notes })
}

pub(super) fn unpack(line: &Line, rest: &[u8]) -> Result<Record, Fault> {
    let mut rest: Rest = postcard::from_bytes(rest)?;
    if rest.is_compressed {
        let mut notes = Vec::new();
        DeflateDecoder::new(&rest.notes[..]).read_to_end(&mut notes).map_err(|_| Fault::Damaged)?;
        rest.notes = notes;
    }
    let notes = postcard::from_bytes(&rest.notes)?;
    build(line, rest, notes).ok_or(Fault::Damaged)
}

fn build(line: &Line, rest: Rest, notes: Vec<(u32, PackedNotes)>) -> Option<Record> {
    let mut record = Record::new(line.start()?);
    record.headers = rest.headers;
    record.moves_before = rest.moves_before;
    let mut nodes = vec![NodeId::ROOT];
    let mut path = vec![NodeId::ROOT];
    for (ply, step) in (1..).zip(line.moves.iter().copied().map(PackedStep::Move)).chain(rest.further) {
        let step = match step {
            PackedStep::Move(mv) => Step::Move(unpack_move(mv)?),
            PackedStep::Foul(mv) => Step::Foul(unpack_move(mv)?),
            PackedStep::End(ending) => Step::End(ending),
        };
        path.truncate(ply as usize);
        let node = record.push(*path.last()?, step);
        path.push(node);
        nodes.push(node);
    }
    for (&node, time) in nodes.iter().zip(rest.times) {
        record[node].time = unpack_time(time);
    }
    for (number, packed) in notes {
        *record[*nodes.get(number as usize)?].notes_mut() = packed.unpack()?;
    }
    Some(record)
}
