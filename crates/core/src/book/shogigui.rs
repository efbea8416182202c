//! ShogiGUI's `.sbk`: a graph of states in Protocol Buffers. Only its roots name their positions, so the
//! others are found by playing the moves.

use std::collections::HashMap;
use std::path::Path;

use prost::Message;

use super::{BookMove, Flaw, MoveMark};
use crate::shogi::{Move, Position, Role, Square};

const LARGEST_MB: u64 = 512;
const NOT_A_BOOK: Flaw = Flaw::NotABookOf("ShogiGUI");

#[derive(Message)]
struct File {
    #[prost(message, repeated, tag = "3")]
    states: Vec<Vertex>,
}

#[derive(Message)]
struct Vertex {
    #[prost(int32, tag = "1")]
    id: i32,
    #[prost(string, tag = "7")]
    sfen: String,
    #[prost(message, repeated, tag = "9")]
    edges: Vec<Edge>,
}

#[derive(Message)]
struct Edge {
    #[prost(int32, tag = "1")]
    word: i32,
    #[prost(int32, tag = "2")]
    mark: i32,
    #[prost(int32, tag = "3")]
    weight: i32,
    #[prost(int32, tag = "4")]
    next: i32,
}

/// The moves of each position, by its key.
pub(super) struct Graph(HashMap<u64, Vec<Edge>>);

impl Edge {
    fn mv(&self) -> Option<Move> {
        let nibble = |shift: u32| (self.word >> shift & 0xf) as u8;
        let to = Square::new(nibble(12), nibble(8))?;
        Some(match Square::new(nibble(4), nibble(0)) {
            Some(from) => Move::Board { from, to, promote: self.word >> 19 & 1 == 1 },
            None => {
                Move::Drop { role: Role::HAND.into_iter().find(|&role| role as u8 + 1 == nibble(24))?, to }
            }
        })
    }
}

impl Graph {
    pub fn open(path: &Path) -> Result<Self, Flaw> {
        if std::fs::metadata(path)?.len() > LARGEST_MB << 20 {
            return Err(Flaw::TooLarge { most_mb: LARGEST_MB });
        }
        let states = File::decode(&*std::fs::read(path)?).map_err(|_| NOT_A_BOOK)?.states;
        let mut roots = Vec::new();
        for (at, state) in states.iter().enumerate() {
            match &*state.sfen {
                "" if at > 0 => {}
                "" => roots.push((state.id, Position::start())),
                sfen => roots.push((state.id, Position::from_sfen(sfen).map_err(|_| NOT_A_BOOK)?)),
            }
        }
        let mut unseen: HashMap<_, _> = states.into_iter().map(|state| (state.id, state.edges)).collect();
        let mut positions = HashMap::<_, Vec<_>>::with_capacity(unseen.len());
        roots.reverse();
        while let Some((id, position)) = roots.pop() {
            let Some(edges) = unseen.remove(&id) else { continue };
            for edge in &edges {
                let mv = edge.mv().ok_or(NOT_A_BOOK)?;
                if unseen.contains_key(&edge.next) {
                    roots.push((edge.next, position.after(mv)));
                }
            }
            positions.entry(position.key()).or_default().extend(edges);
        }
        Ok(Self(positions))
    }

    pub fn moves(&self, position: &Position) -> Vec<BookMove> {
        let marks = [MoveMark::Forced, MoveMark::Good, MoveMark::Dubious, MoveMark::Blunder];
        let entry = |edge: &Edge| {
            Some(BookMove {
                count: edge.weight.try_into().ok(),
                mark: marks.into_iter().find(|&mark| mark as i32 == edge.mark),
                ..BookMove::new(position, edge.mv()?)
            })
        };
        self.0.get(&position.key()).into_iter().flatten().filter_map(entry).collect()
    }
}
