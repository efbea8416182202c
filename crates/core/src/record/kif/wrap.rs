//! Mends moves that mail or a printed page has broken over two lines.

use std::borrow::Cow;

use crate::record::lines::{Lines, offset_in};
use crate::shogi::notation::{Written, side_mark};

/// No move has more characters than this.
const LONGEST: usize = 12;

/// The start of `next`, if it completes the move with which `line` ends.
fn remainder<'a>(line: &str, next: &'a str) -> Option<&'a str> {
    let is_mark = |letter| side_mark(letter).is_some();
    let (mark, _) = line.char_indices().rev().take(LONGEST).find(|&(_, letter)| is_mark(letter))?;
    let rest = next.split(|letter: char| is_mark(letter) || letter.is_whitespace()).next()?;
    let joined = [&line[mark..], rest].concat();
    let is_move =
        !rest.is_empty() && !line.starts_with(['*', '#', '&']) && Written::scan(&joined)?.1.is_empty();
    is_move.then_some(rest)
}

/// `text` with each such move on the first of its lines. The lines keep their numbers.
pub fn unwrapped(text: &str) -> Cow<'_, str> {
    if text.contains("手数--") {
        return text.into();
    }
    let lines = || Lines::new(text).map(|(_, line)| line.trim_end());
    let mut mended = String::new();
    let mut copied = 0;
    for (line, next) in lines().zip(lines().skip(1)) {
        let end = offset_in(text, line) + line.len();
        if let Some(rest) = remainder(line, next).filter(|_| copied <= end) {
            mended.extend([&text[copied..end], rest, &text[end..offset_in(text, rest)]]);
            copied = offset_in(text, rest) + rest.len();
        }
    }
    if copied == 0 { text.into() } else { (mended + &text[copied..]).into() }
}
