//! A possible start position and the legal moves played from it: all that the rules, or an engine, need.

use std::fmt;
use std::str::FromStr;

use super::Square;
use super::{Color, Foul, Move, Position, Problem, SfenError};
use crate::text::half_width;
use crate::tr;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct History {
    start: Position,
    position: Position,
    moves: Vec<Move>,
    /// The key of each position so far, the start included.
    keys: Vec<u64>,
    /// A byte of each key, since bytes are searched many at a time.
    marks: Vec<u8>,
    /// Kept as it grows, since an engine is sent all of it before each move.
    usi: String,
}

/// How the fourth occurrence of a position ends the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repetition {
    Draw,
    PerpetualCheck { loser: Color },
}

/// Why the text of a position, with its moves, is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PositionError {
    Sfen(#[from] SfenError),
    Impossible(#[from] Problem),
    NotAMove { number: usize, text: String },
    Illegal { number: usize, mv: Move, foul: Foul },
}

impl fmt::Display for PositionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Sfen(error) => error.to_string(),
            Self::Impossible(problem) => tr!("position-impossible", problem = problem),
            Self::NotAMove { number, text } => tr!("position-not-a-move", number = number, text = text),
            Self::Illegal { number, mv, foul } => {
                tr!("position-illegal-move", number = number, text = mv, foul = foul)
            }
        })
    }
}

impl History {
    pub fn new(start: Position) -> Result<Self, Problem> {
        Self::numbered(start, 1)
    }

    /// A game whose first move has `number`, from which engines count their move limit.
    pub fn numbered(start: Position, number: u32) -> Result<Self, Problem> {
        let usi = if number == 1 && start == Position::start() {
            "startpos".to_owned()
        } else {
            format!("sfen {} {number}", start.validated()?.sfen())
        };
        Ok(Self {
            start,
            position: start,
            moves: Vec::new(),
            keys: vec![start.key()],
            marks: vec![start.key() as u8],
            usi,
        })
    }

    pub fn with_moves(start: Position, moves: impl IntoIterator<Item = Move>) -> Result<Self, PositionError> {
        Self::new(start)?.followed_by(moves)
    }

    pub fn followed_by(mut self, moves: impl IntoIterator<Item = Move>) -> Result<Self, PositionError> {
        for (number, mv) in (1..).zip(moves) {
            self.play(mv).map_err(|foul| PositionError::Illegal { number, mv, foul })?;
        }
        Ok(self)
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The position after the last move.
    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Where the last move went, which is what 同 stands for in the next.
    pub fn previous_square(&self) -> Option<Square> {
        self.moves.last().map(|mv| mv.to())
    }

    /// What follows `position` in USI: `startpos moves 7g7f`.
    pub fn usi(&self) -> &str {
        &self.usi
    }

    /// Plays `mv` if it is legal, and otherwise changes nothing.
    pub fn play(&mut self, mv: Move) -> Result<(), Foul> {
        self.position.play(mv)?;
        self.usi.push_str(if self.moves.is_empty() { " moves " } else { " " });
        mv.write_usi(&mut self.usi);
        self.moves.push(mv);
        self.keys.push(self.position.key());
        self.marks.push(self.position.key() as u8);
        Ok(())
    }

    /// Makes room for `plies` more moves.
    pub fn reserve(&mut self, plies: usize) {
        self.moves.reserve(plies);
        self.keys.reserve(plies);
        self.marks.reserve(plies);
        self.usi.reserve(plies * " 8h2b+".len());
    }

    /// Takes back all but the first `plies` moves.
    pub fn truncate(&mut self, plies: usize) {
        let moves = std::mem::take(&mut self.moves);
        self.usi.truncate(self.usi.find(" moves").unwrap_or(self.usi.len()));
        self.keys.truncate(1);
        self.marks.truncate(1);
        self.position = self.start;
        for mv in moves.into_iter().take(plies) {
            self.play(mv).expect("it has been played here before");
        }
    }

    /// The plies after which the present position stood, the latest first.
    fn occurrences(&self) -> impl Iterator<Item = usize> + '_ {
        let key = self.position.key();
        memchr::memrchr_iter(key as u8, &self.marks).filter(move |&ply| self.keys[ply] == key)
    }

    /// The result if the present position has now occurred four times.
    pub fn repetition(&self) -> Option<Repetition> {
        self.repetition_at(4)
    }

    /// The result if the present position has now occurred `times` times.
    pub fn repetition_at(&self, times: usize) -> Option<Repetition> {
        let first = self.occurrences().nth(times.max(2) - 1)?;
        let mut position = self.start;
        let mut always_checked = [true; 2];
        for (ply, &mv) in self.moves.iter().enumerate() {
            let mover = position.turn();
            position.apply(mv);
            always_checked[mover as usize] &= ply < first || position.in_check();
        }
        let loser = Color::ALL.into_iter().find(|&color| always_checked[color as usize]);
        Some(loser.map_or(Repetition::Draw, |loser| Repetition::PerpetualCheck { loser }))
    }

    /// Splits a position as people paste it into its start and the words after `moves`. The words
    /// `position` and `sfen` are optional, and case, quotes and full-width forms do not matter.
    pub fn split(text: &str) -> Result<(Position, Vec<String>), SfenError> {
        let plain: String = text.chars().map(half_width).collect();
        let plain = plain.trim_matches(|c: char| c.is_whitespace() || "\"'`“”「」\u{feff}".contains(c));
        let mut words =
            plain.split(|c: char| c.is_whitespace() || c == ':').filter(|word| !word.is_empty()).peekable();
        for keyword in ["position", "sfen"] {
            words.next_if(|word| word.eq_ignore_ascii_case(keyword));
        }
        let start = if words.next_if(|word| word.eq_ignore_ascii_case("startpos")).is_some() {
            words.next_if(|word| word.eq_ignore_ascii_case("moves"));
            Position::start()
        } else {
            let fields: Vec<_> =
                words.by_ref().take_while(|word| !word.eq_ignore_ascii_case("moves")).collect();
            Position::from_sfen(&fields.join(" "))?
        };
        Ok((start, words.map(usi_case).collect()))
    }
}

/// USI writes a dropped piece in upper case, and all else in lower case.
fn usi_case(word: &str) -> String {
    match word.split_once('*') {
        Some((piece, square)) => format!("{}*{}", piece.to_ascii_uppercase(), square.to_ascii_lowercase()),
        None => word.to_ascii_lowercase(),
    }
}

impl Default for History {
    fn default() -> Self {
        Self::new(Position::start()).expect("the even start is a possible position")
    }
}

impl FromStr for History {
    type Err = PositionError;

    /// Reads `startpos` or an SFEN, and any moves, as [`History::split`] takes them.
    fn from_str(text: &str) -> Result<Self, PositionError> {
        let (start, words) = Self::split(text)?;
        let read = |(number, text): (usize, String)| {
            text.parse().map_err(|_| PositionError::NotAMove { number, text })
        };
        Self::with_moves(start, (1..).zip(words).map(read).collect::<Result<Vec<_>, _>>()?)
    }
}
