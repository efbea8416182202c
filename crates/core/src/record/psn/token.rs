//! Cuts PSN into tags, moves, times, comments and brackets.

use std::time::Duration;

use crate::record::kif::time;
use crate::record::lines::{Lines, is_decoration, number};
use crate::shogi::notation::Written;

#[derive(Clone, Copy)]
pub enum Token<'a> {
    Tag(&'a str, &'a str),
    Number(u64),
    Move(Written, &'a str),
    Time(Duration),
    /// One line of a comment.
    Comment(&'a str),
    /// The file ends inside a comment.
    CutShort,
    /// Shogidokoro's `Variation:6`: what follows replaces that move.
    Variation(u64),
    /// Brackets hold an alternative to the move before them.
    Open,
    Close,
    Word(&'a str),
}

/// The `[Name "value"]` with which `text` begins, and the rest.
fn tag(text: &str) -> Option<(Token<'_>, &str)> {
    // A line of brackets that never close must not be searched to its end from each of them.
    const LONGEST_VALUE: usize = 4096;
    let inside = text.strip_prefix('[')?.trim_start();
    let (name, rest) =
        inside.split_at(inside.find(|letter: char| letter.is_whitespace() || "\"“[]".contains(letter))?);
    let rest = rest.trim_start().strip_prefix(['"', '“']).filter(|_| !name.is_empty())?;
    let closes = |(at, quote): (usize, &str)| {
        Some((&rest[..at], rest[at + quote.len()..].trim_start().strip_prefix(']')?))
    };
    let near = &rest[..rest.floor_char_boundary(LONGEST_VALUE)];
    let (value, rest) = near.match_indices(['"', '”']).find_map(closes)?;
    Some((Token::Tag(name, value.trim()), rest))
}

/// Whether only PSN has such a line.
pub fn owns(line: &str) -> bool {
    let sure = ["Sente", "Gote", "Black", "White", "SFEN", "Handicap", "Event", "Date", "Result"];
    matches!(tag(line), Some((Token::Tag(name, _), _)) if sure.iter().any(|sure| sure.eq_ignore_ascii_case(name)))
}

/// The token with which `text` begins, which is no comment, and the rest.
fn token(text: &str) -> (Token<'_>, &str) {
    if let Some(tag) = tag(text) {
        return tag;
    }
    if let Some((time, rest)) = time(text).filter(|_| text.starts_with('(')) {
        return (Token::Time(time), rest);
    }
    if let Some((number, rest)) = number(text).filter(|(_, rest)| rest.starts_with(['.', ' ', '\t'])) {
        return (Token::Number(number), rest.trim_start_matches('.'));
    }
    if let Some((number, rest)) = text.strip_prefix("Variation:").and_then(|rest| number(rest.trim_start())) {
        return (Token::Variation(number), rest);
    }
    if let Some((written, rest)) = Written::scan(text) {
        return (Token::Move(written, &text[..text.len() - rest.len()]), rest);
    }
    match text.find(|letter: char| letter.is_whitespace() || "(){".contains(letter)) {
        Some(0) if text.starts_with('(') => (Token::Open, &text[1..]),
        Some(0) => (Token::Close, &text[1..]),
        end => {
            let (word, rest) = text.split_at(end.unwrap_or(text.len()));
            (Token::Word(word), rest)
        }
    }
}

/// The tokens of `text`, each with the number of its line.
pub fn tokens(text: &str) -> impl Iterator<Item = (usize, Token<'_>)> {
    let mut lines = Lines::new(text);
    let mut line = 0;
    let mut rest = "";
    let mut in_comment = false;
    std::iter::from_fn(move || {
        loop {
            if rest.trim_start().is_empty() {
                let Some(next) = lines.next() else {
                    return std::mem::take(&mut in_comment).then_some((line, Token::CutShort));
                };
                (line, rest) = next;
                if !in_comment && (rest.starts_with(['#', ';', '%']) || is_decoration(rest)) {
                    rest = "";
                }
            } else if in_comment {
                let (comment, after) = rest.split_once('}').unwrap_or((rest, ""));
                in_comment = comment.len() == rest.len();
                rest = after;
                if !comment.trim().is_empty() {
                    return Some((line, Token::Comment(comment.trim())));
                }
            } else if let Some(comment) = rest.trim_start().strip_prefix('{') {
                rest = comment;
                in_comment = true;
            } else if rest.trim_start().starts_with("--") {
                return Some((line, Token::Comment(std::mem::take(&mut rest).trim())));
            } else {
                let (token, after) = token(rest.trim_start());
                rest = after;
                return Some((line, token));
            }
        }
    })
}
