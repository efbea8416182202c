//! YaneuraOu's `.db`: text, with a line for each position and, below it, one for each of its moves.

use memchr::{memchr_iter, memchr2, memchr2_iter, memmem, memrchr2};

use super::sorted::{BookSource, Layout};
use super::{BookMove, Flaw};
use crate::shogi::{Move, Position, Score};
use crate::text;

const HEADER: &str = "#YANEURAOU-DB2016";
const POSITION: &str = "sfen ";
const BOM: &[u8] = "\u{feff}".as_bytes();
const LONGEST_LINE: usize = 1 << 20;
const NOT_A_BOOK: Flaw = Flaw::NotABookOf("YaneuraOu");

pub(super) struct YaneuraOu;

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
    let (content, comment) =
        line.split_at(line.find('#').into_iter().chain(line.find("//")).min().unwrap_or(line.len()));
    (content.trim(), comment.trim_start_matches(['#', '/']).trim())
}

/// A field that may be missing, or else must be readable.
fn optional<T: std::str::FromStr>(field: Option<&str>) -> Option<Option<T>> {
    let is_missing =
        |field: &&str| ["", "none", "resign", "win"].iter().any(|word| word.eq_ignore_ascii_case(field));
    field.filter(|field| !is_missing(field)).map_or(Some(None), |field| field.parse().ok().map(Some))
}

/// `move reply score depth count`.
fn read_move(line: &str, position: &Position) -> Option<Option<BookMove>> {
    let mut fields: Vec<_> = line.split([' ', '\t']).collect();
    // One writer leaves a missing value empty. More gaps than that can explain are only padding.
    if fields.len() > 5 {
        fields.retain(|field| !field.is_empty());
    }
    let field = |number: usize| fields.get(number).copied();
    let Some(mv) = optional::<Move>(field(0))? else { return Some(None) };
    Some(Some(BookMove {
        reply: optional(field(1))?,
        score: optional(field(2))?.map(|cp| Score::from_cp(position.turn(), cp)),
        depth: optional::<i64>(field(3))?.and_then(|depth| depth.try_into().ok()),
        count: optional(field(4))?,
        ..BookMove::new(position, mv)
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

    fn read(source: &BookSource, offset: u64, position: &Position) -> Result<Vec<BookMove>, Flaw> {
        let mut moves = Vec::<BookMove>::new();
        runs(source, offset + 1, 4096, |mut next, run| {
            for line in run.split(|&byte| byte == b'\n' || byte == b'\r') {
                let text = text::decode(line).0;
                let start = next;
                next += line.len() as u64 + 1;
                let (content, comment) = split_comment(&text);
                if content.starts_with(POSITION) {
                    return Ok(false);
                }
                moves.extend(read_move(content, position).ok_or_else(|| bad_line(source, start, line))?);
                if let Some(entry) = moves.last_mut().filter(|_| !comment.is_empty()) {
                    if !entry.comment.is_empty() {
                        entry.comment.push('\n');
                    }
                    entry.comment.push_str(comment);
                }
            }
            Ok(true)
        })?;
        Ok(moves)
    }
}
