//! ShogiGUI's `.sbk`: a graph of states in Protocol Buffers. Only its roots name their positions, so the
//! others are found by playing the moves.

use std::collections::{HashMap, VecDeque};
use std::path::Path;

use komadai_core::shogi::{Color, Move, Position, Role, Square};
use prost::Message;

use super::Visit;
use crate::entry::{BookMove, BookPosition, MoveMark, Statistics};
use crate::error::Flaw;

const LARGEST_MB: u64 = 512;
const NOT_A_BOOK: Flaw = Flaw::NotABookOf("ShogiGUI");
const NO_STATE: i32 = -1;

/// ShogiGUI refuses a file that leaves out a required field, even one that is zero.
#[derive(Message)]
struct File {
    #[prost(string, required, tag = "1")]
    author: String,
    #[prost(string, required, tag = "2")]
    description: String,
    #[prost(message, repeated, tag = "3")]
    states: Vec<Vertex>,
}

#[derive(Message)]
struct Vertex {
    #[prost(int32, required, tag = "1")]
    id: i32,
    #[prost(uint64, required, tag = "2")]
    board_key: u64,
    #[prost(uint32, required, tag = "3")]
    hand_key: u32,
    #[prost(int32, required, tag = "4")]
    games: i32,
    #[prost(int32, required, tag = "5")]
    black_wins: i32,
    #[prost(int32, required, tag = "6")]
    white_wins: i32,
    #[prost(string, tag = "7")]
    sfen: String,
    #[prost(string, tag = "8")]
    comment: String,
    #[prost(message, repeated, tag = "9")]
    edges: Vec<Edge>,
    #[prost(bytes = "vec", repeated, tag = "10")]
    analyses: Vec<Vec<u8>>,
}

#[derive(Message)]
struct Edge {
    #[prost(int32, required, tag = "1")]
    word: i32,
    #[prost(int32, required, tag = "2")]
    mark: i32,
    #[prost(int32, required, tag = "3")]
    weight: i32,
    #[prost(int32, required, tag = "4")]
    next: i32,
}

/// Who wrote a book, and what it is.
#[derive(Clone, Default)]
pub(crate) struct Imprint {
    author: String,
    description: String,
}

pub(crate) struct States {
    pub imprint: Imprint,
    /// Each with its position and ply.
    states: Vec<(Position, u32, Vertex)>,
    /// Each state's key and index, in order.
    index: Vec<(u64, usize)>,
    /// How many states have moves but no known position.
    unreached: u64,
}

impl Edge {
    fn new(position: &Position, listed: &BookMove, next: i32) -> Self {
        let square = |square: Square| u32::from(square.file() << 4 | square.rank());
        let kind = |role: Role| role.unpromoted() as u32 + 1 + if role.is_promoted() { 8 } else { 0 };
        let mv = listed.mv;
        let word = mv.origin().map_or(0, square)
            | square(mv.to()) << 8
            | u32::from(mv.promotes()) << 19
            | position.piece_at(mv.to()).map_or(0, |piece| kind(piece.role)) << 20
            | position.mover(mv).map_or(0, |piece| kind(piece.role) + piece.color.pick(0, 16)) << 24
            | u32::from(position.turn() == Color::White) << 31;
        let weight = listed.count.unwrap_or(0).try_into().unwrap_or(i32::MAX);
        Self { word: word as i32, mark: listed.mark.map_or(0, |mark| mark as i32), weight, next }
    }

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

    fn book_move(&self) -> Option<BookMove> {
        Some(BookMove {
            count: self.weight.try_into().ok(),
            mark: MoveMark::ALL.into_iter().find(|&mark| mark as i32 == self.mark),
            ..BookMove::new(self.mv()?)
        })
    }
}

fn entry_of((position, ply, state): &(Position, u32, Vertex)) -> BookPosition {
    let Vertex { games, black_wins, white_wins, .. } = *state;
    let statistics = Statistics { games, black_wins, white_wins, analyses: state.analyses.clone() };
    BookPosition {
        position: *position,
        ply: Some(*ply),
        comment: state.comment.clone(),
        moves: state.edges.iter().filter_map(Edge::book_move).collect(),
        statistics: (statistics != Statistics::default()).then(|| statistics.into()),
    }
}

impl States {
    pub fn open(path: &Path) -> Result<Self, Flaw> {
        if std::fs::metadata(path)?.len() > LARGEST_MB << 20 {
            return Err(Flaw::TooLarge { most_mb: LARGEST_MB });
        }
        let File { author, description, states } =
            File::decode(&*std::fs::read(path)?).map_err(|_| NOT_A_BOOK)?;
        let mut roots = Vec::new();
        for (at, state) in states.iter().enumerate() {
            let ply = state.sfen.rsplit(' ').next().and_then(|ply| ply.parse().ok()).unwrap_or(1u32);
            match &*state.sfen {
                "" if at > 0 => {}
                "" => roots.push((state.id, Position::start(), 1)),
                sfen => roots.push((state.id, Position::from_sfen(sfen).map_err(|_| NOT_A_BOOK)?, ply)),
            }
        }
        let mut unseen: HashMap<_, _> = states.into_iter().map(|state| (state.id, state)).collect();
        let mut states = Vec::with_capacity(unseen.len());
        for root in roots {
            let mut queue = VecDeque::from([root]);
            while let Some((id, position, ply)) = queue.pop_front() {
                let Some(state) = unseen.remove(&id) else { continue };
                for edge in &state.edges {
                    let mv = edge.mv().ok_or(NOT_A_BOOK)?;
                    if unseen.contains_key(&edge.next) {
                        queue.push_back((edge.next, position.after(mv), ply.saturating_add(1)));
                    }
                }
                states.push((position, ply, state));
            }
        }
        let mut index: Vec<_> = states.iter().map(|(position, ..)| position.key()).zip(0..).collect();
        index.sort_unstable();
        let unreached = unseen.values().filter(|state| !state.edges.is_empty()).count() as u64;
        Ok(Self { imprint: Imprint { author, description }, states, index, unreached })
    }

    pub fn entry(&self, position: &Position) -> BookPosition {
        let key = position.key();
        let mut entry = BookPosition::new(*position);
        let from = self.index.partition_point(|found| found.0 < key);
        for &(_, at) in self.index[from..].iter().take_while(|found| found.0 == key) {
            entry.absorb(entry_of(&self.states[at]));
        }
        entry
    }

    /// Returns how many states were not reached.
    pub fn read_all(&self, visit: Visit) -> Result<u64, Flaw> {
        for (at, state) in self.states.iter().enumerate() {
            visit(entry_of(state), at as f32 / self.states.len() as f32)?;
        }
        Ok(self.unreached)
    }
}

/// The file for `entries`, of which no two have the same position.
pub(crate) fn write(mut entries: Vec<BookPosition>, imprint: Imprint) -> Result<Vec<u8>, Flaw> {
    let start = Position::start();
    entries.sort_by_key(|entry| (entry.position != start, entry.ply, entry.position.key()));
    let places: HashMap<_, _> = entries.iter().map(|entry| entry.position.key()).zip(0usize..).collect();
    let next = |entry: &BookPosition, listed: &BookMove| {
        places.get(&entry.position.checked(listed.mv).ok()?.key()).copied()
    };
    // A root is a state that none before it leads to.
    let mut is_reached = vec![false; entries.len()];
    let mut roots = Vec::new();
    let mut others = Vec::new();
    for root in 0..entries.len() {
        let mut queue = VecDeque::from([root]);
        while let Some(at) = queue.pop_front() {
            if !std::mem::replace(&mut is_reached[at], true) {
                if at == root {
                    roots.push(at)
                } else {
                    others.push(at)
                }
                queue.extend(entries[at].moves.iter().filter_map(|listed| next(&entries[at], listed)));
            }
        }
    }
    let mut ids = vec![NO_STATE; entries.len()];
    for (id, &at) in (0..).zip(roots.iter().chain(&others)) {
        ids[at] = id;
    }
    let state = |&at: &usize| {
        let entry = &entries[at];
        let Statistics { games, black_wins, white_wins, analyses } =
            *entry.statistics.clone().unwrap_or_default();
        let edge =
            |listed| Edge::new(&entry.position, listed, next(entry, listed).map_or(NO_STATE, |at| ids[at]));
        let is_root = (ids[at] as usize) < roots.len();
        Vertex {
            id: ids[at],
            board_key: 0,
            hand_key: 0,
            games,
            black_wins,
            white_wins,
            sfen: if is_root {
                format!("{} {}", entry.position.sfen(), entry.ply.unwrap_or(1))
            } else {
                String::new()
            },
            comment: entry.comment.clone(),
            edges: entry.moves.iter().map(edge).collect(),
            analyses,
        }
    };
    let Imprint { author, description } = imprint;
    let bytes = File { author, description, states: roots.iter().chain(&others).map(state).collect() }
        .encode_to_vec();
    if bytes.len() as u64 > LARGEST_MB << 20 {
        Err(Flaw::TooLarge { most_mb: LARGEST_MB })
    } else {
        Ok(bytes)
    }
}
