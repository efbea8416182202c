//! SFEN, as programs write it and as people paste it.
//!
//! ```
//! use komadai_core::shogi::Position;
//!
//! let spaced = "lnsgkgsnl / 1 r 5 b 1 / ppppppppp / 9/9/9 / PPPPPPPPP / 1 B 5 R 1 / LNSGKGSNL";
//! assert_eq!(Position::from_sfen(spaced), Ok(Position::start()));
//! ```

use std::fmt::{self, Write};

use super::{Color, Piece, Position, Role, Square};
use crate::tr;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SfenError {
    Ranks(usize),
    RankWidth { rank: u8, squares: usize },
    NotAPiece { rank: u8, text: String },
    Side(String),
    Hand(String),
    Trailing(String),
}

impl fmt::Display for SfenError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Ranks(count) => tr!("sfen-ranks", count = count),
            Self::RankWidth { rank, squares } => tr!("sfen-rank-width", rank = rank, count = squares),
            Self::NotAPiece { rank, text } => tr!("sfen-not-a-piece", rank = rank, text = text),
            Self::Side(text) => tr!("sfen-side", text = text),
            Self::Hand(text) => tr!("sfen-hand", text = text),
            Self::Trailing(text) => tr!("sfen-trailing", text = text),
        })
    }
}

fn piece_of(letter: char) -> Option<Piece> {
    let color = if letter.is_ascii_uppercase() { Color::Black } else { Color::White };
    Some(Piece::new(color, Role::from_letter(letter)?))
}

fn letter_of(piece: Piece) -> char {
    piece.color.pick(piece.role.letter(), piece.role.letter().to_ascii_lowercase())
}

/// In a spaced board a lone `b` may be a bishop, but then no `-` follows it.
fn starts_with_side(text: &str) -> bool {
    let mut words = text.split_whitespace();
    matches!((words.next(), words.next()), (Some("w"), _) | (Some("b"), Some("-")))
}

/// Places one rank's pieces, and returns the fields that follow the last rank. Unless the board is
/// `spaced`, the first space ends it.
fn read_rank<'a>(
    position: &mut Position,
    rank: u8,
    text: &'a str,
    spaced: bool,
) -> Result<&'a str, SfenError> {
    let mut squares = 0;
    let mut promoted = false;
    let mut rest = "";
    for (at, letter) in text.char_indices() {
        match letter {
            _ if letter.is_whitespace()
                && rank == 9
                && (!spaced || squares >= 9 || starts_with_side(&text[at..])) =>
            {
                rest = &text[at..];
                break;
            }
            _ if letter.is_whitespace() => {}
            '1'..='9' if !promoted => squares += letter as usize - '0' as usize,
            '+' if !promoted => promoted = true,
            _ => {
                let piece = piece_of(letter).and_then(|piece| {
                    if promoted { Some(Piece::new(piece.color, piece.role.promoted()?)) } else { Some(piece) }
                });
                let sign = if promoted { "+" } else { "" };
                let piece =
                    piece.ok_or_else(|| SfenError::NotAPiece { rank, text: format!("{sign}{letter}") })?;
                if let Some(square) = Square::new(9usize.saturating_sub(squares) as u8, rank) {
                    position.put(square, Some(piece));
                }
                squares += 1;
                promoted = false;
            }
        }
    }
    match squares {
        _ if promoted => Err(SfenError::NotAPiece { rank, text: "+".into() }),
        9 => Ok(rest),
        _ => Err(SfenError::RankWidth { rank, squares }),
    }
}

fn read_hands(position: &mut Position, text: &str) -> Option<()> {
    let mut rest = if text == "-" { "" } else { text };
    while !rest.is_empty() {
        let (digits, tail) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
        let piece = piece_of(tail.chars().next()?).filter(|piece| piece.role != Role::King)?;
        let count = if digits.is_empty() { 1 } else { digits.parse().ok()? };
        position.add_to_hand(piece.color, piece.role, count);
        rest = &tail[1..];
    }
    Some(())
}

impl Position {
    /// Reads an SFEN. The board may hold spaces, and the fields after it may be left off. The position
    /// may be an impossible one: see [`Position::validated`].
    pub fn from_sfen(text: &str) -> Result<Self, SfenError> {
        let ranks = text.split('/').count();
        if ranks != 9 {
            return Err(SfenError::Ranks(ranks));
        }
        let mut position = Self::empty();
        let spaced = text.trim_start().rsplit_once('/').is_some_and(|(ranks, last)| {
            ranks.contains(char::is_whitespace) || last.starts_with(char::is_whitespace)
        });
        let mut rest = "";
        for (rank, text) in (1..).zip(text.split('/')) {
            rest = read_rank(&mut position, rank, text, spaced)?;
        }
        let mut fields = rest.split_whitespace().peekable();
        position.set_turn(match fields.next() {
            None | Some("b" | "B") => Color::Black,
            Some("w" | "W") => Color::White,
            Some(other) => return Err(SfenError::Side(other.to_owned())),
        });
        let is_number = |field: &&str| field.bytes().all(|byte| byte.is_ascii_digit());
        if let Some(hands) = fields.next_if(|field| !is_number(field)) {
            read_hands(&mut position, hands).ok_or_else(|| SfenError::Hand(hands.to_owned()))?;
        }
        fields.next_if(is_number);
        fields.next().map_or(Ok(position), |extra| Err(SfenError::Trailing(extra.to_owned())))
    }

    /// The board, the side to move and the hands, with no move number.
    pub fn sfen(&self) -> String {
        let mut text = String::with_capacity(96);
        for rank in 1..=9 {
            let mut empty = 0;
            for square in Square::of_rank(rank) {
                let Some(piece) = self.piece_at(square) else {
                    empty += 1;
                    continue;
                };
                text.extend(char::from_digit(std::mem::take(&mut empty), 10).filter(|&digit| digit != '0'));
                if piece.role.is_promoted() {
                    text.push('+');
                }
                text.push(letter_of(piece));
            }
            text.extend(char::from_digit(empty, 10).filter(|&digit| digit != '0'));
            text.push(if rank < 9 { '/' } else { ' ' });
        }
        text.push_str(self.turn().pick("b ", "w "));
        for color in Color::ALL {
            for role in Role::HAND {
                let count = self.in_hand(color, role);
                if count > 1 {
                    let _ = write!(text, "{count}");
                }
                if count > 0 {
                    text.push(letter_of(Piece::new(color, role)));
                }
            }
        }
        if text.ends_with(' ') {
            text.push('-');
        }
        text
    }
}

impl serde::Serialize for Position {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.sfen())
    }
}

impl<'de> serde::Deserialize<'de> for Position {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_sfen(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}
