//! The board diagram, alone or at the top of KIF and KI2.

use super::Cause;
use super::damage::excerpt;
use super::lines::{after_sign, any_number, push_number};
use crate::shogi::notation::{digit, role_of_kanji};
use crate::shogi::{ByColor, Color, Piece, Position, Role, Square};
use crate::text::half_width;

const NUMERALS: [&str; 10] = ["", "一", "二", "三", "四", "五", "六", "七", "八", "九"];

/// The pieces in hand with their counts, each followed by a wide space, or なし.
pub fn hand_in_kanji(position: &Position, color: Color) -> String {
    let mut out = String::new();
    for role in Role::HAND {
        let count = usize::from(position.in_hand(color, role));
        if count > 0 {
            out.push(role.kanji());
            match count {
                1 => {}
                2..10 => out.push_str(NUMERALS[count]),
                10..20 => out.extend(["十", NUMERALS[count - 10]]),
                _ => push_number(&mut out, count as u64, 0, ' '),
            }
            out.push('　');
        }
    }
    if out.is_empty() { "なし".to_owned() } else { out }
}

fn write_hand(out: &mut String, position: &Position, color: Color, side: &str) {
    out.extend([side, "の持駒：", &hand_in_kanji(position, color), "\n"]);
}

/// `sides` are the words for Black and White, and `played` moves led to `position`.
pub fn write(out: &mut String, position: &Position, sides: [&str; 2], played: u64) {
    const BORDER: &str = "+---------------------------+\n";
    write_hand(out, position, Color::White, sides[1]);
    out.extend(["  ９ ８ ７ ６ ５ ４ ３ ２ １\n", BORDER]);
    for rank in 1..=9 {
        out.push('|');
        for square in Square::of_rank(rank) {
            let piece = position.piece_at(square);
            out.extend(piece.map_or([' ', '・'], |piece| [piece.color.pick(' ', 'v'), piece.role.kanji()]));
        }
        out.extend(["|", NUMERALS[usize::from(rank)], "\n"]);
    }
    out.push_str(BORDER);
    write_hand(out, position, Color::Black, sides[0]);
    if played > 0 {
        out.extend(["手数＝", &played.to_string(), "\n"]);
    }
    out.extend([sides[position.turn() as usize], "番\n"]);
}

pub const EDGES: [char; 3] = ['|', '│', '┃'];

/// The cells of a row, and the rank that its label gives.
fn cells(row: &str) -> Option<(Vec<Option<Piece>>, Option<u8>)> {
    let row = after_sign(row, &EDGES)?;
    let (inside, label) = row.rsplit_once(|letter| EDGES.contains(&half_width(letter))).unwrap_or((row, ""));
    let mut letters =
        inside.chars().map(half_width).filter(|letter| !letter.is_whitespace() && !EDGES.contains(letter));
    let mut cells = Vec::new();
    while cells.len() < 10
        && let Some(mut letter) = letters.next()
    {
        if "・･·•.*□口_".contains(letter) {
            cells.push(None);
            continue;
        }
        let color = if "vV▽△".contains(letter) { Color::White } else { Color::Black };
        if color == Color::White || "^▲".contains(letter) {
            letter = letters.next()?;
        }
        let role = match letter {
            '成' => role_of_kanji(letters.next()?)?.promoted()?,
            _ => role_of_kanji(letter)?,
        };
        cells.push(Some(Piece::new(color, role)));
    }
    (cells.len() == 9).then(|| (cells, label.trim().chars().next().and_then(digit)))
}

/// A diagram, as its lines come.
#[derive(Default)]
pub struct Diagram {
    position: Option<Position>,
    rows: u8,
    has_hand: ByColor<bool>,
    takes_the_rest: Option<Color>,
}

impl Diagram {
    pub fn is_complete(&self) -> bool {
        self.rows == 9
    }

    pub fn has_hand(&self, color: Color) -> bool {
        self.has_hand[color]
    }

    pub fn add_row(&mut self, row: &str) -> Result<(), Cause> {
        self.rows = self.rows.saturating_add(1);
        let (cells, label) = cells(row).ok_or_else(|| Cause::Row(excerpt(row)))?;
        if label.is_some_and(|rank| rank != self.rows) {
            return Err(Cause::Row(excerpt(row)));
        }
        let position = self.position.get_or_insert_with(Position::empty);
        for (square, piece) in Square::of_rank(self.rows).zip(cells) {
            position.put(square, piece);
        }
        Ok(())
    }

    pub fn add_hand(&mut self, color: Color, text: &str) -> Result<(), Cause> {
        self.has_hand[color] = true;
        self.read_hand(color, text).ok_or_else(|| Cause::Hand(excerpt(text)))
    }

    fn read_hand(&mut self, color: Color, text: &str) -> Option<()> {
        let is_filler =
            |letter: char| letter.is_whitespace() || "、,・/x×*枚()-車".contains(half_width(letter));
        if ["なし", "無し", "ナシ", "無", "none"].contains(&text.trim()) {
            return Some(());
        }
        if text.contains("残") || text.contains("全部") {
            self.takes_the_rest = Some(color);
            return Some(());
        }
        let mut rest = text.trim_start_matches(is_filler);
        while let Some(letter) = rest.chars().next() {
            let role = role_of_kanji(letter).filter(|role| Role::HAND.contains(role))?;
            rest = rest[letter.len_utf8()..].trim_start_matches(is_filler);
            let (count, tail) = any_number(rest).unwrap_or((1, rest));
            self.position.get_or_insert_with(Position::empty).add_to_hand(
                color,
                role,
                count.try_into().ok()?,
            );
            rest = tail.trim_start_matches(is_filler);
        }
        Some(())
    }

    /// The position, with Black to move, if there was a diagram.
    pub fn finish(&self) -> Result<Option<Position>, Cause> {
        let Some(mut position) = self.position else { return Ok(None) };
        if !self.is_complete() {
            return Err(Cause::Rows(self.rows.into()));
        }
        if let Some(color) = self.takes_the_rest {
            give_the_rest(&mut position, color);
        }
        Ok(Some(position))
    }
}

/// Puts all that is left in the piece box, kings aside, into `color`'s hand.
pub fn give_the_rest(position: &mut Position, color: Color) {
    for role in Role::HAND {
        position.add_to_hand(color, role, position.in_box(role) as i8);
    }
}
