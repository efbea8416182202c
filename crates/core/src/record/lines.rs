//! Cuts text into lines and numbers, whatever editors, mail and web pages have done to it.

use std::time::Duration;

use crate::shogi::notation::{Written, digit, side_mark};
use crate::text::half_width;

/// The lines that are not blank, each with its number, without indentation or the `>` of quoted mail.
#[derive(Clone)]
pub struct Lines<'a> {
    rest: &'a str,
    number: usize,
}

fn is_margin(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '>' | '＞' | '\u{feff}' | '\u{200b}' | '\0' | '\u{1a}')
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, number: 0 }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = (usize, &'a str);

    fn next(&mut self) -> Option<Self::Item> {
        while !self.rest.is_empty() {
            let end = memchr::memchr2(b'\n', b'\r', self.rest.as_bytes()).unwrap_or(self.rest.len());
            let (line, rest) = self.rest.split_at(end);
            // CR CR LF is what a CRLF file becomes when it is written once more as text.
            let breaks = ["\n", "\r\n", "\r\r\n", "\r"];
            self.rest = breaks.iter().find_map(|end| rest.strip_prefix(end)).unwrap_or(rest);
            self.number += 1;
            let line = line.trim_start_matches(is_margin).trim_end_matches(['\0', '\u{1a}', '\u{feff}']);
            if !line.is_empty() {
                return Some((self.number, line));
            }
        }
        None
    }
}

/// The number of the line in which the end of `text` lies.
pub fn line_at_end(text: &str) -> usize {
    let mut lines = Lines::new(text);
    lines.by_ref().for_each(drop);
    lines.number + usize::from(text.is_empty() || text.ends_with(['\n', '\r']))
}

/// Where `part`, which is a slice of `text`, begins in it.
pub fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The lines of a comment or a header's value.
pub fn split(text: &str) -> impl Iterator<Item = &str> {
    text.split('\n').flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'))
}

/// `text` after one of `signs`, in either width.
#[inline]
pub fn after_sign<'a>(text: &'a str, signs: &[char]) -> Option<&'a str> {
    text.strip_prefix(|letter| signs.contains(&half_width(letter)))
}

#[inline]
pub fn is_digit(letter: char) -> bool {
    matches!(letter, '0'..='9' | '０'..='９')
}

/// The number with which `text` begins, in digits of either width, and the rest.
pub fn number(text: &str) -> Option<(u64, &str)> {
    let rest = text.trim_start_matches(is_digit);
    let mut digits = text[..text.len() - rest.len()].chars().filter_map(digit).map(u64::from);
    let first = digits.next()?;
    Some((digits.try_fold(first, |value, digit| value.checked_mul(10)?.checked_add(digit))?, rest))
}

/// As [`number`], taking kanji numerals up to 九百九十九 as well.
pub fn any_number(text: &str) -> Option<(u64, &str)> {
    number(text).or_else(|| {
        let rest = text.trim_start_matches(|letter| "一二ニ三四五六七八九十百".contains(letter));
        let mut total = 0;
        let mut units = 0u64;
        for letter in text[..text.len() - rest.len()].chars().take(6) {
            match digit(letter) {
                Some(digit) => units = units * 10 + u64::from(digit),
                None => total += std::mem::take(&mut units).max(1) * if letter == '十' { 10 } else { 100 },
            }
        }
        (rest.len() < text.len()).then_some((total + units, rest))
    })
}

/// The `12` or `3.5` seconds with which `text` begins, and the rest.
pub fn seconds(text: &str) -> Option<(Duration, &str)> {
    let (whole, rest) = number(text)?;
    let whole = u32::try_from(whole).ok()?.into();
    let Some(decimals) = after_sign(rest, &['.']) else { return Some((Duration::from_secs(whole), rest)) };
    let rest = decimals.trim_start_matches(is_digit);
    let digits = decimals[..decimals.len() - rest.len()].chars().filter_map(digit).chain([0; 9]).take(9);
    Some((Duration::new(whole, digits.fold(0, |nanos, digit| nanos * 10 + u32::from(digit))), rest))
}

/// Appends `value`, padded on the left to `width`.
#[inline]
pub fn push_number(out: &mut String, value: u64, width: usize, pad: char) {
    // Five numbers in each line of a KIF are such.
    if width == 2 && value < 100 {
        out.push(if value < 10 { pad } else { char::from(b'0' + value as u8 / 10) });
        out.push(char::from(b'0' + value as u8 % 10));
        return;
    }
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(value);
    for _ in digits.len()..width {
        out.push(pad);
    }
    out.push_str(digits);
}

/// Whether `text` begins as a move does, though it may be none: ▲７六ほ.
pub fn begins_like_a_move(text: &str) -> bool {
    let mut letters = text.chars().take(8).filter(|letter| !letter.is_whitespace());
    match (letters.next(), letters.next()) {
        (Some(first), Some(second)) if side_mark(first).is_some() && (is_digit(second) || second == '同') => {
            true
        }
        (Some(first), Some(second)) if is_digit(first) && "一二三四五六七八九".contains(second) => {
            true
        }
        _ => Written::scan(text).is_some(),
    }
}

/// Where words may begin in `text`.
pub fn word_starts(text: &str) -> impl Iterator<Item = usize> {
    let mut previous = ' ';
    text.char_indices().filter_map(move |(at, letter)| {
        let is_inside = std::mem::replace(&mut previous, letter).is_ascii_alphanumeric() && letter.is_ascii();
        (!is_inside && !letter.is_whitespace()).then_some(at)
    })
}

/// Whether `text` may hold a move, so that to keep it as a comment could hide one.
pub fn may_hold_a_move(text: &str) -> bool {
    word_starts(text).any(|at| begins_like_a_move(&text[at..]))
}

/// Whether a line is only a rule or a fence.
pub fn is_decoration(line: &str) -> bool {
    line.starts_with("```")
        || line.chars().all(|letter| " \t　-=+~_`\"'─━＋＝┌┐└┘┏┓┗┛".contains(half_width(letter)))
}
