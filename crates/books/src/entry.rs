//! What a book holds: positions, and their moves.

use std::cmp::Reverse;

use komadai_core::shogi::{Color, Move, Position, Score};
use komadai_core::tr;
use serde::{Deserialize, Serialize};

/// A book's score for a mate.
pub const MATE: i32 = 32_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BookPosition {
    pub position: Position,
    /// The number of the move that is to be played.
    pub ply: Option<u32>,
    pub comment: String,
    pub moves: Vec<BookMove>,
    pub statistics: Option<Box<Statistics>>,
}

/// What only ShogiGUI keeps of a position.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Statistics {
    pub games: i32,
    pub black_wins: i32,
    pub white_wins: i32,
    /// Engines' analyses, as the file has them.
    pub analyses: Vec<Vec<u8>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BookMove {
    pub mv: Move,
    /// Books hold illegal moves too. A look-up finds that out, and the share.
    pub legal: bool,
    pub reply: Option<Move>,
    pub score: Option<Score>,
    pub depth: Option<u32>,
    /// How often it was played, or its weight.
    pub count: Option<u64>,
    /// Its part of the position's counts, from 0 to 1.
    pub share: Option<f64>,
    pub mark: Option<MoveMark>,
    pub comment: String,
}

/// What the author of a ShogiGUI book thinks of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MoveMark {
    Forced = 1,
    Good,
    Dubious,
    Blunder,
}

impl MoveMark {
    pub const ALL: [Self; 4] = [Self::Forced, Self::Good, Self::Dubious, Self::Blunder];

    pub fn label(self) -> String {
        match self {
            Self::Forced => tr!("book-forced"),
            Self::Good => tr!("book-good"),
            Self::Dubious => tr!("verdict-dubious"),
            Self::Blunder => tr!("verdict-mistake"),
        }
    }
}

impl BookMove {
    pub fn new(mv: Move) -> Self {
        Self {
            mv,
            legal: true,
            reply: None,
            score: None,
            depth: None,
            count: None,
            share: None,
            mark: None,
            comment: String::new(),
        }
    }

    /// A move as an engine has judged it.
    pub fn searched(mv: Move, reply: Option<Move>, score: Option<Score>, depth: Option<u32>) -> Self {
        let score = score.map(|score| match score {
            Score::Cp(cp) => Score::Cp(cp.clamp(-MATE, MATE)),
            Score::Mate { winner, plies } => {
                Score::from_cp(winner, MATE - plies.unwrap_or(0).min(999) as i32)
            }
        });
        Self { reply, score, depth, ..Self::new(mv) }
    }

    /// Its score for the side that plays it.
    pub fn centipawns(&self, mover: Color) -> Option<i64> {
        match self.score? {
            Score::Cp(cp) => Some(i64::from(cp) * mover.pick(1, -1)),
            Score::Mate { winner, .. } => Some(i64::from(if winner == mover { MATE } else { -MATE })),
        }
    }

    /// Whether it is legal, and not marked as bad.
    pub fn is_playable(&self) -> bool {
        self.legal && !matches!(self.mark, Some(MoveMark::Dubious | MoveMark::Blunder))
    }

    /// The counts add up, the deeper score stays, and what is missing here is filled in.
    fn absorb(&mut self, other: Self) {
        if other.score.is_some() && (self.score.is_none() || other.depth > self.depth) {
            self.score = other.score;
            self.depth = other.depth;
            self.reply = other.reply.or(self.reply);
        }
        self.reply = self.reply.or(other.reply);
        self.mark = self.mark.or(other.mark);
        if let Some(count) = other.count {
            self.count = Some(self.count.unwrap_or(0).saturating_add(count));
        }
        add_comment(&mut self.comment, &other.comment);
    }
}

fn add_comment(comment: &mut String, more: &str) {
    if !more.is_empty() && !comment.contains(more) {
        add_line(comment, more);
    }
}

pub(crate) fn add_line(comment: &mut String, line: &str) {
    if !comment.is_empty() {
        comment.push('\n');
    }
    comment.push_str(line);
}

impl BookPosition {
    pub fn new(position: Position) -> Self {
        Self { position, ply: None, comment: String::new(), moves: Vec::new(), statistics: None }
    }

    pub fn is_empty(&self) -> bool {
        self.moves.is_empty() && self.comment.is_empty() && self.statistics.is_none()
    }

    pub fn find(&self, mv: Move) -> Option<&BookMove> {
        self.moves.iter().find(|entry| entry.mv == mv)
    }

    /// The entry for `mv`, which is added at the end if need be.
    pub fn entry(&mut self, mv: Move) -> &mut BookMove {
        let at = self.moves.iter().position(|entry| entry.mv == mv).unwrap_or_else(|| {
            self.moves.push(BookMove::new(mv));
            self.moves.len() - 1
        });
        &mut self.moves[at]
    }

    pub fn add(&mut self, more: BookMove) {
        self.entry(more.mv).absorb(more);
    }

    /// Keeps the least ply at which the position has been met.
    pub fn meet_at(&mut self, ply: Option<u32>) {
        self.ply = self.ply.into_iter().chain(ply).min();
    }

    /// Takes in what another book has for the same position.
    pub(crate) fn absorb(&mut self, other: Self) {
        self.meet_at(other.ply);
        add_comment(&mut self.comment, &other.comment);
        for more in other.moves {
            self.add(more);
        }
        if let Some(more) = other.statistics {
            let own = self.statistics.get_or_insert_default();
            own.games = own.games.saturating_add(more.games);
            own.black_wins = own.black_wins.saturating_add(more.black_wins);
            own.white_wins = own.white_wins.saturating_add(more.white_wins);
            own.analyses.extend(more.analyses);
        }
    }

    /// Puts the best move first: by score if every move has one, and then by count.
    pub fn rank(&mut self) {
        let mover = self.position.turn();
        let by_score = self.moves.iter().all(|entry| entry.score.is_some());
        self.moves.sort_by_key(|entry| {
            (Reverse(entry.centipawns(mover).filter(|_| by_score)), Reverse(entry.count), entry.mv)
        });
    }

    /// A position that stands in a book twice may list a move twice: the first counts.
    pub(crate) fn drop_repeats(&mut self) {
        for at in (1..self.moves.len()).rev() {
            if self.moves[..at].iter().any(|entry| entry.mv == self.moves[at].mv) {
                self.moves.remove(at);
            }
        }
    }

    /// Works out each move's legality and share.
    pub(crate) fn annotate(&mut self) {
        let total: f64 = self.moves.iter().filter_map(|entry| entry.count).map(|count| count as f64).sum();
        for entry in &mut self.moves {
            entry.legal = self.position.is_legal(entry.mv);
            entry.share = entry.count.filter(|_| total > 0.0).map(|count| count as f64 / total);
        }
    }
}
