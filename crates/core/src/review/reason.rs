//! Why a move is a fault, or that it was the only good one: the facts, their sentence, and their stored form.

use super::material::captured;
use crate::shogi::notation::{Marks, Notation};
use crate::shogi::{Move, Position, Square};
use crate::tr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReasonKind {
    MissedMate,
    AllowedMate,
    /// The mate was threatened before the move.
    IgnoredThreat,
    MissedThreat,
    AllowedThreat,
    /// It is taken for nothing.
    HangingPiece,
    /// It is taken for one cheaper piece.
    BadExchange,
    LostPiece,
    TrappedPiece,
    AllowedFork,
    MissedCapture,
    MissedFork,
    MissedTrap,
    OnlyMove,
    /// The only move, against a threat of mate.
    OnlyDefence,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    pub kind: ReasonKind,
    /// The moves that show it: after the move that was played, or in its place. Never empty. A missed mate has
    /// all its moves, since the engine may have no line for it.
    pub line: Vec<Move>,
    /// The pieces that are forked or trapped.
    pub squares: Vec<Square>,
    /// The length of a mate, if none is shorter.
    pub plies: Option<usize>,
}

use ReasonKind::*;

impl ReasonKind {
    /// With their names in JSON and in records.
    const KEYS: [(Self, &str); 15] = [
        (MissedMate, "missed_mate"),
        (AllowedMate, "allowed_mate"),
        (IgnoredThreat, "ignored_threat"),
        (MissedThreat, "missed_threat"),
        (AllowedThreat, "allowed_threat"),
        (HangingPiece, "hanging_piece"),
        (BadExchange, "bad_exchange"),
        (LostPiece, "lost_piece"),
        (TrappedPiece, "trapped_piece"),
        (AllowedFork, "allowed_fork"),
        (MissedCapture, "missed_capture"),
        (MissedFork, "missed_fork"),
        (MissedTrap, "missed_trap"),
        (OnlyMove, "only_move"),
        (OnlyDefence, "only_defence"),
    ];

    pub fn key(self) -> &'static str {
        Self::KEYS[self as usize].1
    }

    pub fn is_praise(self) -> bool {
        matches!(self, OnlyMove | OnlyDefence)
    }

    /// Whether its line takes the place of the move that was played.
    fn is_alternative(self) -> bool {
        matches!(self, MissedMate | MissedThreat | MissedCapture | MissedFork | MissedTrap)
            || self.is_praise()
    }
}

impl Reason {
    pub(super) fn new(kind: ReasonKind, line: &[Move]) -> Self {
        Self { kind, line: line.to_vec(), squares: Vec::new(), plies: None }
    }

    /// For the move `played` in `before`. `previous` is where the move before it went.
    pub fn sentence(
        &self,
        before: &Position,
        played: Move,
        previous: Option<Square>,
        notation: Notation,
        marks: Marks,
    ) -> Option<String> {
        let (start, previous) = if self.kind.is_alternative() {
            (*before, previous)
        } else {
            (before.after(played), Some(played.to()))
        };
        let shown = if self.kind == MissedMate { self.line.get(..1)? } else { &self.line };
        let (&last, lead) = shown.split_last()?;
        let line = notation.line(&start, shown, previous, marks);
        let end = lead.iter().try_fold(start, |position, &mv| position.checked(mv).ok())?;
        end.checked(last).ok()?;
        let name = |position: &Position, square| Some(position.piece_at(square)?.role.name());
        let placed = |square: Square| {
            Some(tr!("reason-piece-on", piece = name(&end, square)?, square = square.name()))
        };
        let mate = || match self.plies {
            Some(1) => tr!("reason-mates-at-once", line = line),
            Some(plies) => tr!("reason-mates-in", line = line, plies = plies),
            None => tr!("reason-mates", line = line),
        };
        let fork = || {
            let &[first, second] = &self.squares[..] else { return None };
            Some(if end.king(!end.turn()) == Some(first) {
                tr!("reason-king-and", piece = name(&end, second)?)
            } else {
                tr!("reason-two-pieces", first = placed(first)?, second = placed(second)?)
            })
        };
        Some(match self.kind {
            MissedMate => match self.plies {
                Some(1) => tr!("reason-missed-mate-at-once", line = line),
                Some(plies) => tr!("reason-missed-mate-in", line = line, plies = plies),
                None => tr!("reason-missed-mate", line = line),
            },
            AllowedMate => tr!("reason-allowed-mate", mate = mate()),
            IgnoredThreat => tr!("reason-ignored-threat", mate = mate()),
            MissedThreat => tr!("reason-missed-threat", line = line),
            AllowedThreat => tr!("reason-allowed-threat", line = line),
            HangingPiece => tr!("reason-hanging-piece", line = line, piece = name(&end, last.to())?),
            BadExchange => {
                let other = match captured(before, played) {
                    0 => name(&end, last.origin()?)?,
                    _ => name(before, played.to())?,
                };
                // A bishop that promotes and is taken at once is a bishop given away.
                let piece = match played.origin() {
                    Some(from) if played.to() == last.to() => name(before, from)?,
                    _ => name(&end, last.to())?,
                };
                tr!("reason-bad-exchange", line = line, piece = piece, other = other)
            }
            LostPiece if lead.is_empty() => {
                tr!("reason-lost-piece", line = line, piece = name(&end, last.to())?)
            }
            LostPiece => tr!("reason-lost-in-line", line = line, piece = name(&end, last.to())?),
            TrappedPiece => tr!("reason-trapped-piece", line = line, piece = placed(*self.squares.first()?)?),
            AllowedFork => tr!("reason-allowed-fork", line = line, pieces = fork()?),
            MissedTrap => tr!("reason-missed-trap", line = line, piece = placed(*self.squares.first()?)?),
            MissedCapture if !lead.is_empty() => {
                tr!("reason-missed-in-line", line = line, piece = name(&end, last.to())?)
            }
            MissedCapture => tr!("reason-missed-capture", line = line, piece = name(&end, last.to())?),
            MissedFork => tr!("reason-missed-fork", line = line, pieces = fork()?),
            OnlyMove => tr!("reason-only-move", line = line),
            OnlyDefence => tr!("reason-only-defence"),
        })
    }

    /// The sentence, for whoever reads the record elsewhere, and then the facts: `… [allowed_fork B*5e 2h 7g]`.
    pub(super) fn write(&self, before: &Position, played: Move, previous: Option<Square>) -> Option<String> {
        let sentence = self.sentence(before, played, previous, Notation::usual(), Marks::Triangles)?;
        let mut words = vec![self.kind.key().to_owned()];
        words.extend(self.line.iter().map(Move::to_string));
        words.extend(self.squares.iter().map(Square::to_string));
        words.extend(self.plies.map(|plies| plies.to_string()));
        Some(format!("{sentence} [{}]", words.join(" ")))
    }

    /// None unless its moves can be played, since a record may have been edited by hand.
    pub(super) fn read(text: &str, before: &Position, played: Move) -> Option<Self> {
        let (_, facts) = text.trim_end().strip_suffix(']')?.rsplit_once('[')?;
        let mut words = facts.split(' ');
        let key = words.next()?;
        let &(kind, _) = ReasonKind::KEYS.iter().find(|&&(_, known)| known == key)?;
        let mut reason = Self::new(kind, &[]);
        for word in words {
            match (word.parse(), word.as_bytes()) {
                (Ok(plies), _) => reason.plies = Some(plies),
                (_, &[file, rank]) => reason.squares.push(Square::from_usi(file, rank)?),
                (_, word) => reason.line.push(Move::from_usi(word)?),
            }
        }
        let start = if kind.is_alternative() { *before } else { before.after(played) };
        reason.line.iter().try_fold(start, |position, &mv| position.checked(mv).ok())?;
        (!reason.line.is_empty()).then_some(reason)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_has_its_own_key() {
        assert!(ReasonKind::KEYS.iter().all(|&(kind, key)| kind.key() == key));
    }

    #[test]
    fn facts_that_do_not_fit_the_board_are_no_reason() {
        let read = |text| Reason::read(text, &Position::start(), "7g7f".parse().unwrap());
        assert_eq!(read("Any words. [allowed_threat 3c3d]").map(|reason| reason.kind), Some(AllowedThreat));
        for text in
            ["[allowed_threat 2g2f]", "[allowed_threat]", "[unheard_of 3c3d]", "[allowed_fork 3c3d 0z]", ""]
        {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
