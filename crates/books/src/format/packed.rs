//! A position in 256 bits: YaneuraOu's PackedSfen, and Apery's HuffmanCodedPos, which differs only in its codes.

use std::sync::LazyLock;

use komadai_core::shogi::{Color, Piece, Position, Role, Square};

/// The codes of one format.
pub(crate) struct Alphabet {
    /// For each role from the pawn to the rook: the start of its code on the board and in a hand, and its code in the box.
    codes: [[&'static str; 3]; 7],
    /// Whether a piece's colour comes before its promotion.
    is_color_first: bool,
}

pub(crate) const YANEURAOU: Alphabet = Alphabet {
    codes: [
        ["10", "00", "010"],
        ["1100", "1000", "10010"],
        ["1101", "1010", "10110"],
        ["1110", "1100", "11010"],
        ["11110", "1110", "11011"],
        ["111110", "111100", "1111010"],
        ["111111", "111110", "1111110"],
    ],
    is_color_first: false,
};

pub(crate) const APERY: Alphabet = Alphabet {
    codes: [
        ["10", "00", "010"],
        ["1100", "1000", "10010"],
        ["1110", "1100", "11010"],
        ["1101", "1010", "10110"],
        ["11110", "1110", "10111"],
        ["111110", "111110", "1111000"],
        ["111111", "111111", "1111010"],
    ],
    is_color_first: true,
};

/// Its first bit is the lowest.
#[derive(Clone, Copy, Default)]
struct Code {
    bits: u8,
    length: usize,
}

impl Code {
    fn of(text: &str) -> Self {
        text.bytes().fold(Self::default(), |code, digit| code.then(digit == b'1'))
    }

    fn then(self, bit: bool) -> Self {
        Self { bits: self.bits | u8::from(bit) << self.length, length: self.length + 1 }
    }
}

impl Alphabet {
    fn on_board(&self, piece: Piece) -> Option<Code> {
        let role = piece.role.unpromoted();
        let code = Code::of(self.codes.get(role as usize)?[0]);
        let is_white = piece.color == Color::White;
        Some(match role {
            Role::Gold => code.then(is_white),
            _ if self.is_color_first => code.then(is_white).then(piece.role.is_promoted()),
            _ => code.then(piece.role.is_promoted()).then(is_white),
        })
    }

    fn in_hand(&self, piece: Piece) -> Code {
        Code::of(self.codes[piece.role as usize][1]).then(piece.color == Color::White)
    }

    fn in_box(&self, role: Role) -> Code {
        Code::of(self.codes[role as usize][2])
    }
}

/// For each eight bits, the length and the meaning of the code that they start with.
type Table = [Option<(usize, Option<Piece>)>; 256];

fn table(codes: Vec<(Code, Option<Piece>)>) -> Table {
    std::array::from_fn(|bits| {
        let found = codes.iter().find(|(code, _)| bits & ((1 << code.length) - 1) == usize::from(code.bits));
        found.map(|&(code, piece)| (code.length, piece))
    })
}

fn pieces(roles: &[Role]) -> impl Iterator<Item = Piece> {
    Color::ALL.into_iter().flat_map(move |color| roles.iter().map(move |&role| Piece::new(color, role)))
}

static BOARD: LazyLock<Table> = LazyLock::new(|| {
    let codes = pieces(&Role::ALL).filter_map(|piece| Some((YANEURAOU.on_board(piece)?, Some(piece))));
    table(codes.chain([(Code::of("0"), None)]).collect())
});

static HANDS: LazyLock<Table> = LazyLock::new(|| {
    let held = pieces(&Role::HAND).map(|piece| (YANEURAOU.in_hand(piece), Some(piece)));
    table(held.chain(Role::HAND.map(|role| (YANEURAOU.in_box(role), None))).collect())
});

/// The squares that hold no king.
fn squares(kings: [Option<Square>; 2]) -> impl Iterator<Item = Square> {
    Square::all().filter(move |&square| !kings.contains(&Some(square)))
}

/// None for a position that lacks a king, or has more pieces than a set.
pub(crate) fn pack(position: &Position, alphabet: &Alphabet) -> Option<[u8; 32]> {
    let mut bytes = [0; 33];
    let mut at = 0;
    let mut put = |code: Code| {
        let [low, high] = (u16::from(code.bits) << (at % 8)).to_le_bytes();
        *bytes.get_mut(at / 8 + 1)? |= high;
        bytes[at / 8] |= low;
        at += code.length;
        Some(())
    };
    put(Code::default().then(position.turn() == Color::White))?;
    let kings = Color::ALL.map(|color| position.king(color));
    for king in kings {
        put(Code { bits: king?.index() as u8, length: 7 })?;
    }

    let mut left = Role::ALL.map(Role::count_in_set);
    for square in squares(kings) {
        let Some(piece) = position.piece_at(square) else {
            put(Code { bits: 0, length: 1 })?;
            continue;
        };
        put(alphabet.on_board(piece)?)?;
        let left = &mut left[piece.role.unpromoted() as usize];
        *left = left.checked_sub(1)?;
    }
    for piece in pieces(&Role::ALL[..7]) {
        let held = position.in_hand(piece.color, piece.role);
        left[piece.role as usize] = left[piece.role as usize].checked_sub(held)?;
        for _ in 0..held {
            put(alphabet.in_hand(piece))?;
        }
    }
    for role in &Role::ALL[..7] {
        for _ in 0..left[*role as usize] {
            put(alphabet.in_box(*role))?;
        }
    }
    bytes.first_chunk().copied().filter(|_| at == 256)
}

/// Of a PackedSfen.
pub(super) fn unpack(bytes: &[u8; 32]) -> Option<Position> {
    let byte = |index: usize| bytes.get(index).copied().unwrap_or(0);
    let eight_bits =
        |at: usize| usize::from(u16::from_le_bytes([byte(at / 8), byte(at / 8 + 1)]) >> (at % 8) & 0xff);
    let mut position = Position::empty();
    position.set_turn(if bytes[0] & 1 == 0 { Color::Black } else { Color::White });
    let kings = [1, 8].map(|at| Square::all().nth(eight_bits(at) & 0x7f));
    for (color, king) in Color::ALL.into_iter().zip(kings) {
        position.put(king?, Some(Piece::new(color, Role::King)));
    }
    let mut at = 15;
    for square in squares(kings) {
        let (length, piece) = BOARD[eight_bits(at)]?;
        position.put(square, piece);
        at += length;
    }
    while at < 256 {
        let (length, piece) = HANDS[eight_bits(at)]?;
        if let Some(piece) = piece {
            position.add_to_hand(piece.color, piece.role, 1);
        }
        at += length;
    }
    (at == 256).then_some(position)
}

#[cfg(test)]
mod tests {
    use komadai_core::shogi::Handicap;

    use super::*;

    #[test]
    fn the_start_packs_as_yaneuraou_packs_it_and_handicaps_come_back() {
        let hex: String =
            pack(&Position::start(), &YANEURAOU).unwrap().iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!(hex, "58a451220ceb67227e9653221caf447824c22b119e53221ceb6f223e9651220c");
        for position in Handicap::all().map(Handicap::position) {
            assert_eq!(unpack(&pack(&position, &YANEURAOU).unwrap()), Some(position));
        }
    }
}
