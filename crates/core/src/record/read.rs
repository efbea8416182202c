//! Reads a record in any format. The content decides which.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use super::builder::Games;
use super::lines::{Lines, line_at_end};
use super::{Cause, Damage, Format, MAX_BYTES, ReadError, Reading, csa, jkf, kif, link, psn, usen, usi};
use crate::text;

pub fn read(bytes: &[u8]) -> Result<Reading, ReadError> {
    if bytes.len() > MAX_BYTES {
        return Err(ReadError::TooLarge);
    }
    let (text, encoding) = text::decode(bytes);
    let mut reading = parse(&text, encoding)?;
    // Text that was sound UTF-8 is borrowed, and any replacement character in it is the author's.
    if let Cow::Owned(text) = &text
        && let Some(at) = text.find(char::REPLACEMENT_CHARACTER)
        && let line = line_at_end(&text[..at])
        && reading.damage.iter().all(|damage| damage.line != line)
    {
        reading.damage.push(Damage { game: 0, line, in_variation: false, cause: Cause::Bytes });
    }
    Ok(reading)
}

pub fn read_text(text: &str) -> Result<Reading, ReadError> {
    if text.len() > MAX_BYTES { Err(ReadError::TooLarge) } else { parse(text, UTF_8) }
}

type Reader = fn(&str, &mut Games) -> Result<Format, ReadError>;

type Sign = fn(&str) -> bool;

/// The lines that tell a format, the surest first: a header or a title may quote a position or a move.
const SIGNS: [&[(Sign, Reader)]; 3] = [
    &[
        (jkf::begins_at, jkf::read),
        (csa::owns, csa::read),
        (psn::owns, psn::read),
        (kif::is_heading, kif::read),
    ],
    &[(usen::owns, usen::read), (usi::owns, usi::read), (kif::is_moves, kif::read)],
    &[(kif::has_moves, kif::read)],
];

fn detect(text: &str) -> Option<Reader> {
    // No record has so long a preamble, and a large file of another kind is refused quickly.
    let lines = || Lines::new(text).take(20_000).map(|(_, line)| &line[..line.floor_char_boundary(1000)]);
    let told = |signs: &[(Sign, Reader)]| {
        lines().find_map(|line| signs.iter().find(|(sign, _)| sign(line)).copied())
    };
    SIGNS.into_iter().find_map(told).map(|(_, reader)| reader)
}

fn parse(text: &str, encoding: &'static Encoding) -> Result<Reading, ReadError> {
    Lines::new(text).next().ok_or(ReadError::Empty)?;
    if let Some(reading) = link::read(text) {
        return reading;
    }
    let reader = detect(text).ok_or(ReadError::NotARecord)?;
    let mut games = Games::default();
    let format = reader(text, &mut games)?;
    Reading::of(games, format, encoding)
}
