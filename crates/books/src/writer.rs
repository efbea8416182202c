//! Writes a book from positions that come in any order, and perhaps more than once.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fmt;
use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use komadai_core::shogi::Position;
use komadai_core::{files, tr};

use crate::entry::BookPosition;
use crate::error::{BookError, Flaw};
use crate::format::apery::{self, Apery};
use crate::format::shogigui::{self, Imprint};
use crate::format::sorted::Layout;
use crate::format::{Format, yaneuraou, ybb};
use crate::progress::Span;
use crate::sorter::{BUFFER, Sorter};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Size {
    /// Those that have a move.
    pub positions: u64,
    pub moves: u64,
}

pub(crate) struct Writer {
    path: PathBuf,
    pub format: Format,
    pub imprint: Option<Imprint>,
    sorter: Sorter,
    /// ShogiGUI's states refer to one another, so they are all held in memory.
    states: HashMap<u64, BookPosition>,
}

impl Size {
    fn count(&mut self, moves: usize) {
        self.positions += u64::from(moves > 0);
        self.moves += moves as u64;
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let positions = tr!("book-size-positions", count = self.positions);
        f.write_str(&tr!("book-size", positions = positions, count = self.moves))
    }
}

fn encode(format: Format, entry: &BookPosition, out: &mut Vec<u8>) {
    match format {
        Format::Ybb => ybb::encode(entry, out),
        Format::Apery => apery::encode(entry, out),
        _ => yaneuraou::encode(entry, out),
    }
}

/// One body for all of a position's. Bodies hold scores from the mover's side, so which position it is does not matter.
fn combine(format: Format, bodies: &[Vec<u8>]) -> Vec<u8> {
    let mut whole = BookPosition::new(Position::empty());
    for body in bodies {
        let mut part = BookPosition::new(whole.position);
        match format {
            Format::Ybb => ybb::decode(body, &mut part),
            Format::Apery => apery::decode(body, &mut part),
            _ => yaneuraou::decode(body, &mut part),
        }
        whole.absorb(part);
    }
    whole.rank();
    let mut body = Vec::new();
    encode(format, &whole, &mut body);
    body
}

impl Writer {
    pub fn new(path: &Path) -> Result<Self, BookError> {
        let folder = std::path::absolute(path).ok().and_then(|path| Some(path.parent()?.to_owned()));
        Ok(Self {
            path: path.to_owned(),
            format: Format::of(path)?,
            imprint: None,
            sorter: Sorter::new(folder.unwrap_or_default()),
            states: HashMap::new(),
        })
    }

    pub fn push(&mut self, entry: BookPosition) -> Result<(), Flaw> {
        let format = self.format;
        let key = match format {
            Format::ShogiGui => {
                self.push_state(entry);
                return Ok(());
            }
            _ if entry.moves.is_empty() => None,
            Format::Db => Some(entry.position.sfen().into_bytes()),
            Format::Ybb => ybb::key(&entry.position).map(Vec::from),
            Format::Apery => Some(Apery::key(&entry.position).to_be_bytes().into()),
        };
        let Some(key) = key else { return Ok(()) };
        self.sorter.push(&key, |body| encode(format, &entry, body)).map_err(Flaw::writing)
    }

    fn push_state(&mut self, entry: BookPosition) {
        match self.states.entry(entry.position.key()) {
            _ if entry.is_empty() => {}
            Entry::Vacant(place) => _ = place.insert(entry),
            Entry::Occupied(mut first) => {
                first.get_mut().absorb(entry);
                first.get_mut().rank();
            }
        }
    }

    /// Takes entries of an Apery book as they are, for another such book.
    pub fn push_raw(&mut self, key: u64, entries: &[u8]) -> Result<(), Flaw> {
        self.sorter.push(&key.to_be_bytes(), |body| body.extend_from_slice(entries)).map_err(Flaw::writing)
    }

    /// Does the sorting that is left, so that each thread does its own.
    pub fn close(&mut self) -> Result<(), Flaw> {
        self.sorter.close().map_err(Flaw::writing)
    }

    pub fn append(&mut self, later: Self) -> Result<(), Flaw> {
        for entry in later.states.into_values() {
            self.push_state(entry);
        }
        self.sorter.append(later.sorter).map_err(Flaw::writing)
    }

    /// Replaces the file, or leaves it as it was.
    pub fn finish(self, span: &Span) -> Result<Size, BookError> {
        let path = self.path.clone();
        let mut size = Size::default();
        let written = files::write_streamed(&path, |file| self.fill(file, &mut size, span));
        written.map(|()| size).map_err(|error| Flaw::writing(error).at(&path))
    }

    fn fill(self, mut file: &File, size: &mut Size, span: &Span) -> io::Result<()> {
        let format = self.format;
        let mut out = BufWriter::with_capacity(4 * BUFFER, file);
        // In a .ybb the moves follow the whole index.
        let mut later = None;
        match format {
            Format::Db => out.write_all(yaneuraou::FIRST_LINE.as_bytes())?,
            Format::Ybb => {
                out.write_all(&ybb::header(0))?;
                later = Some(self.sorter.scratch_file()?);
            }
            Format::Apery => {}
            Format::ShogiGui => {
                for entry in self.states.values() {
                    size.count(entry.moves.len());
                }
                let bytes =
                    shogigui::write(self.states.into_values().collect(), self.imprint.unwrap_or_default());
                span.tell(1.0).map_err(io::Error::other)?;
                return file.write_all(&bytes.map_err(io::Error::other)?);
            }
        }
        self.sorter.drain(|key, bodies, share| {
            span.tick(share).map_err(io::Error::other)?;
            let combined = (bodies.len() > 1).then(|| combine(format, bodies));
            let body = combined.as_ref().unwrap_or(&bodies[0]);
            if let Some(later) = &mut later {
                let (ply, moves) = body.split_at(2);
                let count = moves.len() / ybb::MOVE;
                for part in
                    [key, &(size.moves * ybb::MOVE as u64).to_le_bytes(), ply, &(count as u16).to_le_bytes()]
                {
                    out.write_all(part)?;
                }
                later.write_all(moves)?;
                size.count(count);
            } else if format == Format::Apery {
                let key: [u8; 8] = std::array::from_fn(|at| key[7 - at]);
                for entry in body.chunks(apery::ENTRY) {
                    out.write_all(&key)?;
                    out.write_all(&entry[8..])?;
                }
                size.count(body.len() / apery::ENTRY);
            } else {
                for part in [yaneuraou::POSITION.as_bytes(), key, body] {
                    out.write_all(part)?;
                }
                size.count(yaneuraou::count(body));
            }
            Ok(())
        })?;
        if let Some(later) = later {
            let mut moves = later.into_inner()?;
            moves.rewind()?;
            io::copy(&mut moves, &mut out)?;
            out.rewind()?;
            out.write_all(&ybb::header(size.positions))?;
        }
        out.flush()
    }
}
