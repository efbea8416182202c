//! A whole book as a graph, in which a position and its turned twin are one node.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::LazyLock;
use std::thread;

use komadai_core::shogi::{Color, Move, Piece, Position, Role};

use crate::book::Book;
use crate::entry::{BookPosition, MATE};
use crate::error::Flaw;
use crate::progress::{Span, cores};
use crate::{reach, turned};

/// A random number for each kind of piece on each square, and in a hand.
static NUMBERS: LazyLock<Vec<u128>> = LazyLock::new(|| {
    let mut random = fastrand::Rng::with_seed(1);
    (0..2 * 14 * 82).map(|_| random.u128(..)).collect()
});

/// Hashes positions as one side sees them from its chair, so that twins have the same key.
#[derive(Clone, Copy)]
struct Viewer {
    color: Color,
    numbers: &'static [u128],
}

impl Viewer {
    fn new(color: Color) -> Self {
        Self { color, numbers: &NUMBERS }
    }

    fn number(self, piece: Piece, place: usize) -> u128 {
        self.numbers[(usize::from(piece.color != self.color) * 14 + piece.role as usize) * 82 + place]
    }

    fn on_board(self, piece: Piece, square: usize) -> u128 {
        self.number(piece, self.color.pick(square, 80 - square))
    }

    fn in_hand(self, color: Color, role: Role) -> u128 {
        self.number(Piece::new(color, role.unpromoted()), 81)
    }

    fn key(self, position: &Position) -> u128 {
        let mut key = 0u128;
        for (square, piece) in position.pieces() {
            key = key.wrapping_add(self.on_board(piece, square.index()));
        }
        for color in Color::ALL {
            for role in Role::HAND {
                key = key.wrapping_add(
                    self.in_hand(color, role).wrapping_mul(position.in_hand(color, role).into()),
                );
            }
        }
        key
    }

    /// What `mv` adds to the key.
    #[inline]
    fn difference(self, position: &Position, mv: Move) -> u128 {
        let mover = position.turn();
        let Some(piece) = position.mover(mv) else { return 0 };
        let left = mv
            .origin()
            .map_or_else(|| self.in_hand(mover, piece.role), |from| self.on_board(piece, from.index()));
        let role = if mv.promotes() { piece.role.promoted().unwrap_or(piece.role) } else { piece.role };
        let to = mv.to().index();
        let taken = position
            .piece_at(mv.to())
            .map_or(0, |taken| self.in_hand(mover, taken.role).wrapping_sub(self.on_board(taken, to)));
        self.on_board(Piece::new(mover, role), to).wrapping_sub(left).wrapping_add(taken)
    }
}

/// The same for a position and its twin.
pub(crate) fn key(position: &Position) -> u128 {
    Viewer::new(position.turn()).key(position)
}

/// The keys are random already.
#[derive(Default)]
struct LowBits(u64);

impl Hasher for LowBits {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.first_chunk().map_or(0, |low| u64::from_ne_bytes(*low));
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

type Places = HashMap<u128, u32, BuildHasherDefault<LowBits>>;

/// A Bloom filter. It fits in the processor's cache, and turns away nearly all the moves that leave the book.
struct Sieve(Vec<u64>);

impl Sieve {
    fn of(places: &Places) -> Self {
        let mut sieve = Self(vec![0; (places.len() / 8 + 1).next_power_of_two()]);
        for &key in places.keys() {
            let (word, bits) = sieve.bits(key);
            sieve.0[word] |= bits;
        }
        sieve
    }

    fn bits(&self, key: u128) -> (usize, u64) {
        let high = (key >> 64) as u64;
        (
            high as usize & (self.0.len() - 1),
            1 << (high >> 58) | 1 << (high >> 52 & 63) | 1 << (high >> 46 & 63),
        )
    }

    fn may_hold(&self, key: u128) -> bool {
        let (word, bits) = self.bits(key);
        self.0[word] & bits == bits
    }
}

pub(crate) struct Edge {
    pub mv: Move,
    /// The book's own, for the mover.
    pub score: Option<i16>,
    pub count: u32,
    /// The node that it leads to, unless it leaves the book.
    pub to: Option<u32>,
}

pub(crate) struct Node {
    pub position: Position,
    /// The book's moves, and every other legal move that reaches a node.
    pub edges: Vec<Edge>,
    pub is_in_check: bool,
}

pub(crate) struct Graph {
    pub nodes: Vec<Node>,
    places: Places,
}

impl Node {
    /// Turns a move of this node into one of `position`, which may be its twin, and back.
    pub fn orient(&self, mv: Move, position: &Position) -> Move {
        if position.turn() == self.position.turn() { mv } else { turned::mv(mv) }
    }

    pub fn has_scores(&self) -> bool {
        self.edges.iter().any(|edge| edge.score.is_some())
    }

    fn link(&mut self, places: &Places, sieve: &Sieve) {
        let Self { position, edges, is_in_check } = self;
        *is_in_check = position.in_check();
        edges.retain(|edge| position.is_legal(edge.mv));
        let opponent = Viewer::new(!position.turn());
        let before = opponent.key(position);
        reach::moves(position, |mv| {
            let key = before.wrapping_add(opponent.difference(position, mv));
            if sieve.may_hold(key)
                && let Some(&to) = places.get(&key)
            {
                match edges.iter_mut().find(|edge| edge.mv == mv) {
                    Some(edge) => edge.to = Some(to),
                    None if position.is_legal(mv) => {
                        edges.push(Edge { mv, score: None, count: 0, to: Some(to) })
                    }
                    None => {}
                }
            }
        });
    }
}

impl Graph {
    pub fn of(book: &Book, span: &Span) -> Result<Self, Flaw> {
        let mut graph = Self { nodes: Vec::new(), places: Places::default() };
        book.read_all(&mut |entry, share| {
            graph.add(&entry);
            span.tick(share * 0.7)
        })?;
        let sieve = Sieve::of(&graph.places);
        let part_size = graph.nodes.len().div_ceil(cores()).max(1);
        thread::scope(|scope| {
            for part in graph.nodes.chunks_mut(part_size) {
                scope.spawn(|| part.iter_mut().for_each(|node| node.link(&graph.places, &sieve)));
            }
        });
        span.tell(1.0)?;
        Ok(graph)
    }

    fn add(&mut self, entry: &BookPosition) {
        if entry.moves.is_empty() {
            return;
        }
        let position = entry.position;
        let at = *self.places.entry(key(&position)).or_insert_with(|| {
            self.nodes.push(Node {
                position,
                edges: Vec::with_capacity(entry.moves.len()),
                is_in_check: false,
            });
            self.nodes.len() as u32 - 1
        });
        let node = &mut self.nodes[at as usize];
        for listed in &entry.moves {
            let mv = node.orient(listed.mv, &position);
            let score =
                listed.centipawns(position.turn()).map(|cp| cp.clamp((-MATE).into(), MATE.into()) as i16);
            match node.edges.iter_mut().find(|edge| edge.mv == mv) {
                Some(edge) => edge.score = edge.score.or(score),
                None => node.edges.push(Edge {
                    mv,
                    score,
                    count: listed.count.unwrap_or(0).try_into().unwrap_or(u32::MAX),
                    to: None,
                }),
            }
        }
    }

    pub fn find(&self, position: &Position) -> Option<usize> {
        self.places.get(&key(position)).map(|&at| at as usize)
    }
}
