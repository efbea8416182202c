//! YaneuraOu's `.db`: text, with a line for each position and, below it, one for each of its moves.

use std::borrow::Cow;
use std::fmt::{Display, Write};

use memchr::{memchr_iter, memchr2, memchr2_iter, memmem, memrchr2};

use super::Visit;
use super::sorted::{BookSource, Layout};
use crate::entry::{BookMove, BookPosition, add_line};
use crate::error::Flaw;
use komadai_core::shogi::{Color, Move, Position, Score};
use komadai_core::text;

const HEADER: &str = "#YANEURAOU-DB2016";
pub(crate) const FIRST_LINE: &str = "#YANEURAOU-DB2016 1.00\n";
pub(crate) const POSITION: &str = "sfen ";
const BOM: &[u8] = "\u{feff}".as_bytes();
const LONGEST_LINE: usize = 1 << 20;
const NOT_A_BOOK: Flaw = Flaw::NotABookOf("YaneuraOu");

pub(crate) struct YaneuraOu;

/// Shows `visit` the lines that begin at `from` or later, a run of whole ones at a time, until it says no.
fn runs(
    source: &BookSource,
    from: u64,
    chunk: usize,
    mut visit: impl FnMut(u64, &[u8]) -> Result<bool, Flaw>,
) -> Result<(), Flaw> {
    let mut offset = from.saturating_sub(1);
    let mut bytes = Vec::new();
    let mut is_inside_line = from > 0;
    loop {
        let is_last = source.append(offset + bytes.len() as u64, chunk, &mut bytes)? < chunk;
        let end = if is_last { bytes.len() } else { memrchr2(b'\n', b'\r', &bytes).map_or(0, |at| at + 1) };
        if bytes.len() - end > LONGEST_LINE {
            return Err(NOT_A_BOOK);
        }
        let start = if is_inside_line { memchr2(b'\n', b'\r', &bytes).map_or(end, |at| at + 1) } else { 0 };
        is_inside_line &= end == 0;
        if !visit(offset + start as u64, &bytes[start..end])? || is_last {
            return Ok(());
        }
        bytes.drain(..end);
        offset += end as u64;
    }
}

fn first_line(bytes: &[u8]) -> &[u8] {
    &bytes[..memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len())]
}

/// Sets `key` to an SFEN without its move number, and with the hands in the usual order.
fn read_key(sfen: &[u8], key: &mut Vec<u8>) {
    let sfen = sfen.trim_ascii();
    let fields = &sfen[..memchr_iter(b' ', sfen).nth(2).unwrap_or(sfen.len())];
    let is_usual = match fields.split_at(memchr2(b' ', b'\t', fields).unwrap_or(0)).1 {
        [b' ', b'b' | b'w', b' ', b'-'] => true,
        [b' ', b'b' | b'w', b' ', hands @ ..] if !hands.is_empty() => {
            let mut order = b"RBGSNLPrbgsnlp".iter();
            hands.iter().all(|letter| letter.is_ascii_digit() || order.any(|next| next == letter))
        }
        _ => false,
    };
    key.clear();
    let reread = || Position::from_sfen(split_comment(str::from_utf8(sfen).ok()?).0).ok();
    match (!is_usual).then(reread).flatten() {
        Some(position) => key.extend(position.sfen().bytes()),
        None => key.extend_from_slice(fields),
    }
}

fn split_comment(line: &str) -> (&str, &str) {
    let bytes = line.as_bytes();
    let start =
        memchr2_iter(b'#', b'/', bytes).find(|&at| bytes[at] == b'#' || bytes.get(at + 1) == Some(&b'/'));
    let (content, comment) = line.split_at(start.unwrap_or(line.len()));
    (content.trim(), comment.trim_start_matches(['#', '/']).trim())
}

/// A field that may be missing, or else must be readable.
fn optional<T: std::str::FromStr>(field: Option<&str>) -> Option<Option<T>> {
    let is_missing =
        |field: &&str| ["", "none", "resign", "win"].iter().any(|word| word.eq_ignore_ascii_case(field));
    field.filter(|field| !is_missing(field)).map_or(Some(None), |field| field.parse().ok().map(Some))
}

/// `move reply score depth count`.
fn read_move(line: &str, mover: Color) -> Option<Option<BookMove>> {
    // One writer leaves a missing value empty. More gaps than that can explain are only padding.
    let is_padded = line.bytes().filter(|byte| matches!(byte, b' ' | b'\t')).count() > 4;
    let mut fields = line.split([' ', '\t']).filter(|field| !is_padded || !field.is_empty());
    let Some(mv) = optional::<Move>(fields.next())? else { return Some(None) };
    Some(Some(BookMove {
        reply: optional(fields.next())?,
        score: optional(fields.next())?.map(|cp| Score::from_cp(mover, cp)),
        depth: optional::<i64>(fields.next())?.and_then(|depth| depth.try_into().ok()),
        count: optional(fields.next())?,
        ..BookMove::new(mv)
    }))
}

fn bad_line(source: &BookSource, offset: u64, line: &[u8]) -> Flaw {
    let mut ends = [0; 2];
    let counted = runs(source, 0, 1 << 18, |start, run| {
        let before = &run[..run.len().min((offset - start) as usize)];
        for at in memchr2_iter(b'\n', b'\r', before) {
            ends[usize::from(before[at] == b'\r')] += 1;
        }
        Ok(before.len() == run.len())
    });
    let text = text::printable(line).chars().take(60).collect();
    counted.err().unwrap_or(Flaw::Line { number: ends[0].max(ends[1]) + 1, text })
}

impl Layout for YaneuraOu {
    type Key = Vec<u8>;

    fn key(position: &Position) -> Vec<u8> {
        position.sfen().into_bytes()
    }

    fn load(bytes: Vec<u8>) -> Vec<u8> {
        text::decode(&bytes).0.into_owned().into_bytes()
    }

    fn check(source: &BookSource) -> Result<(), Flaw> {
        let mut head = Vec::new();
        source.append(0, 1 << 16, &mut head)?;
        let line = text::printable(first_line(&head));
        match line.strip_prefix(HEADER).map(|rest| rest.trim().split([' ', ';']).next().unwrap_or_default()) {
            Some("1.00") => Ok(()),
            Some(version) => Err(Flaw::Version(version.chars().take(20).collect())),
            None => memmem::find(&head, POSITION.as_bytes()).map(drop).ok_or(NOT_A_BOOK),
        }
    }

    fn scan(
        source: &BookSource,
        from: u64,
        chunk: usize,
        mut visit: impl FnMut(u64, &Vec<u8>) -> bool,
    ) -> Result<(), Flaw> {
        let finder = memmem::Finder::new(POSITION);
        let mut key = Vec::new();
        runs(source, from, chunk, |offset, run| {
            Ok(finder.find_iter(run).all(|at| {
                let start = run[..at]
                    .iter()
                    .rposition(|&byte| byte == b'\n' || byte == b'\r')
                    .map_or(0, |end| end + 1);
                if !run[start..at].trim_ascii().is_empty() && run[start..at] != *BOM {
                    return true;
                }
                read_key(first_line(&run[at + POSITION.len()..]), &mut key);
                visit(offset + start as u64, &key)
            }))
        })
    }

    fn read(source: &BookSource, offset: u64, entry: &mut BookPosition) -> Result<(), Flaw> {
        let mut own = BookPosition::new(entry.position);
        let mut has_begun = false;
        lines(source, offset, 4096, |start, content, comment| {
            if content.starts_with(POSITION) && std::mem::replace(&mut has_begun, true) {
                return Ok(false);
            }
            read_line(&mut own, content, comment)
                .ok_or_else(|| bad_line(source, start, content.as_bytes()))?;
            Ok(true)
        })?;
        entry.meet_at(own.ply);
        entry.moves.append(&mut own.moves);
        if !own.comment.is_empty() {
            add_line(&mut entry.comment, &own.comment);
        }
        Ok(())
    }
}

/// Shows `visit` each line's offset, content and comment, until it says no.
fn lines(
    source: &BookSource,
    from: u64,
    chunk: usize,
    mut visit: impl FnMut(u64, &str, &str) -> Result<bool, Flaw>,
) -> Result<(), Flaw> {
    runs(source, from, chunk, |offset, run| {
        let mut start = 0;
        for end in memchr2_iter(b'\n', b'\r', run).chain([run.len()]) {
            let line = run[start..end].strip_prefix(BOM).unwrap_or(&run[start..end]);
            let text = str::from_utf8(line).map_or_else(|_| text::decode(line).0, Cow::Borrowed);
            let (content, comment) = split_comment(&text);
            if !line.is_empty() && !visit(offset + start as u64, content, comment)? {
                return Ok(false);
            }
            start = end + 1;
        }
        Ok(true)
    })
}

/// Takes in one of a position's lines. A comment belongs to the latest move, or else to the position.
fn read_line(entry: &mut BookPosition, content: &str, comment: &str) -> Option<()> {
    if content.starts_with(POSITION) {
        entry.ply = content.rsplit(' ').next().and_then(|ply| ply.parse().ok());
    } else {
        entry.moves.extend(read_move(content, entry.position.turn())?);
    }
    if !comment.is_empty() {
        add_line(entry.moves.last_mut().map_or(&mut entry.comment, |last| &mut last.comment), comment);
    }
    Some(())
}

pub(crate) fn read_all(source: &BookSource, visit: Visit) -> Result<(), Flaw> {
    let mut open = None;
    lines(source, 0, 1 << 18, |start, content, comment| {
        if let Some(sfen) = content.strip_prefix(POSITION) {
            let position =
                Position::from_sfen(sfen).map_err(|_| Flaw::BadPosition(sfen.chars().take(120).collect()))?;
            if let Some(whole) = open.replace(BookPosition::new(position)) {
                visit(whole, start as f32 / source.length() as f32)?;
            }
        }
        if let Some(entry) = &mut open {
            read_line(entry, content, comment).ok_or_else(|| bad_line(source, start, content.as_bytes()))?;
        }
        Ok(true)
    })?;
    open.map_or(Ok(()), |last| visit(last, 1.0))
}

/// Writes all that follows the SFEN.
pub(crate) fn encode(entry: &BookPosition, out: &mut Vec<u8>) {
    let mut text = String::with_capacity(256);
    write_field(&mut text, Some(entry.ply.unwrap_or(1)));
    end_line(&mut text, &entry.comment);
    for listed in &entry.moves {
        listed.mv.write_usi(&mut text);
        write_field(&mut text, listed.reply);
        write_field(&mut text, listed.centipawns(entry.position.turn()));
        write_field(&mut text, listed.depth);
        if listed.count.is_some() {
            write_field(&mut text, listed.count);
        }
        end_line(&mut text, &listed.comment);
    }
    out.extend_from_slice(text.as_bytes());
}

/// YaneuraOu reads a run of spaces as one, so a missing value is a word.
fn write_field(text: &mut String, value: Option<impl Display>) {
    match value {
        Some(value) => _ = write!(text, " {value}"),
        None => text.push_str(" none"),
    }
}

fn end_line(text: &mut String, comment: &str) {
    text.push('\n');
    for line in comment.split(['\n', '\r']).filter(|line| !line.is_empty()) {
        let _ = writeln!(text, "#{line}");
    }
}

pub(crate) fn decode(body: &[u8], entry: &mut BookPosition) {
    let text = String::from_utf8_lossy(body);
    let mut lines = text.lines();
    entry.ply = lines.next().and_then(|ply| ply.trim().parse().ok());
    for (content, comment) in lines.map(split_comment) {
        read_line(entry, content, comment);
    }
}

/// How many moves `body` holds.
pub(crate) fn count(body: &[u8]) -> usize {
    memchr_iter(b'\n', body).filter(|&at| body.get(at + 1).is_some_and(|&next| next != b'#')).count()
}
