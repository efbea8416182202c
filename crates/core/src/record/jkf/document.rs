//! The JSON of a JKF file, laid flat. Forks nest without limit, so a loop follows them, and serde reads
//! only the values in between. What comes before an error is kept.

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Map, Value};

use crate::record::{Cause, MAX_MOVES};

/// 0 for Sente; in the first version of the format, `true`.
#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "a color must be 0 or 1")]
pub enum Owner {
    Number(u8),
    IsSente(bool),
}

#[derive(Deserialize)]
pub struct Place {
    pub x: u8,
    pub y: u8,
}

#[derive(Deserialize)]
pub struct Move {
    pub color: Option<Owner>,
    pub from: Option<Place>,
    pub to: Option<Place>,
    pub piece: Option<String>,
    pub same: Option<bool>,
    pub promote: Option<bool>,
    pub relative: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Clock {
    pub h: f64,
    pub m: f64,
    pub s: f64,
    pub ns: u32,
}

#[derive(Deserialize)]
pub struct Time {
    pub now: Option<Clock>,
}

#[derive(Deserialize)]
pub struct Cell {
    pub color: Option<Owner>,
    pub kind: Option<String>,
}

#[derive(Deserialize)]
pub struct Board {
    pub color: Option<Owner>,
    pub board: [[Option<Cell>; 9]; 9],
    #[serde(default)]
    pub hands: [Map<String, Value>; 2],
}

#[derive(Deserialize)]
pub struct Initial {
    pub preset: Option<String>,
    pub data: Option<Box<Board>>,
}

#[derive(Default)]
pub struct Item {
    /// Where it begins in the text.
    pub offset: usize,
    pub mv: Option<Move>,
    pub special: Option<String>,
    pub time: Option<Box<Time>>,
    pub comments: Option<Vec<String>>,
    pub bookmark: Option<String>,
    /// Indices of lines.
    pub forks: Vec<usize>,
}

#[derive(Default)]
pub struct Document {
    pub version: Option<u32>,
    pub moves_before: u64,
    pub header: Option<Map<String, Value>>,
    pub initial: Option<(usize, Initial)>,
    /// The main line, and then the forks.
    pub lines: Vec<Vec<Item>>,
    items: usize,
}

impl Document {
    pub fn is_too_large(&self) -> bool {
        self.items.max(self.lines.len()) > MAX_MOVES + 1
    }
}

/// An open bracket. The number is the index of a line.
#[derive(Clone, Copy)]
enum Open {
    Document,
    Line(usize),
    Item(usize),
    Forks(usize),
}

pub struct Parser<'a> {
    pub text: &'a str,
    /// How far the text has been read.
    pub offset: usize,
}

impl Parser<'_> {
    /// Takes `token` if it comes next. Commas, and the `>` of quoted mail, count as space.
    pub fn eat(&mut self, token: &str) -> bool {
        let rest = self.text[self.offset..]
            .trim_start_matches(|letter: char| letter.is_whitespace() || ",>".contains(letter));
        let is_next = rest.starts_with(token);
        self.offset = self.text.len() - rest.len() + if is_next { token.len() } else { 0 };
        is_next
    }

    fn expect(&mut self, token: &str) -> Result<(), Cause> {
        if self.eat(token) {
            return Ok(());
        }
        Err(self.text[self.offset..].lines().next().map_or(Cause::CutShort, Cause::unreadable))
    }

    fn value<T: DeserializeOwned>(&mut self) -> Result<T, Cause> {
        let mut values = serde_json::Deserializer::from_str(&self.text[self.offset..]).into_iter();
        match values.next() {
            Some(Ok(value)) => {
                self.offset += values.byte_offset();
                Ok(value)
            }
            Some(Err(error)) if !error.is_eof() => {
                let lines =
                    self.text[self.offset..].split_inclusive('\n').take(error.line().saturating_sub(1));
                self.offset += lines.map(str::len).sum::<usize>();
                let message = error.to_string();
                Err(Cause::Json(message.rsplit_once(" at line").map_or(&*message, |(why, _)| why).to_owned()))
            }
            _ => Err(Cause::CutShort),
        }
    }

    fn key(&mut self) -> Result<String, Cause> {
        let key = self.value()?;
        self.expect(":").map(|()| key)
    }

    /// Reads a field of `item`, and tells whether it opens its forks.
    fn item_field(&mut self, item: &mut Item) -> Result<bool, Cause> {
        match &*self.key()? {
            "move" => item.mv = self.value()?,
            "special" => item.special = self.value()?,
            "time" => item.time = self.value()?,
            "comments" => item.comments = self.value()?,
            "bookmark" => item.bookmark = self.value()?,
            "forks" if self.eat("null") => {}
            "forks" => return self.expect("[").map(|()| true),
            _ => {
                self.value::<IgnoredAny>()?;
            }
        }
        Ok(false)
    }

    /// Reads a field of `document`, and tells whether it opens its moves.
    fn document_field(&mut self, document: &mut Document) -> Result<bool, Cause> {
        let offset = self.offset;
        match &*self.key()? {
            "komadai" => document.version = self.value()?,
            "movesBefore" => document.moves_before = self.value()?,
            "header" => document.header = self.value()?,
            "initial" => document.initial = self.value::<Option<_>>()?.map(|initial| (offset, initial)),
            "moves" => return self.expect("[").map(|()| true),
            _ => {
                self.value::<IgnoredAny>()?;
            }
        }
        Ok(false)
    }

    /// Reads one game into `document`. It stops early if there are too many items.
    pub fn read(&mut self, document: &mut Document) -> Result<(), Cause> {
        self.expect("{")?;
        let mut open = vec![Open::Document];
        while let Some(&inside) = open.last().filter(|_| !document.is_too_large()) {
            let next_line = document.lines.len();
            if self.eat(if matches!(inside, Open::Document | Open::Item(_)) { "}" } else { "]" }) {
                open.pop();
                continue;
            }
            let opened = match inside {
                Open::Document => self.document_field(document)?.then_some(Open::Line(next_line)),
                Open::Line(line) => {
                    self.expect("{")?;
                    document.lines[line].push(Item { offset: self.offset, ..Item::default() });
                    document.items += 1;
                    Some(Open::Item(line))
                }
                Open::Item(line) | Open::Forks(line) => {
                    let Some(item) = document.lines[line].last_mut() else { break };
                    if matches!(inside, Open::Item(_)) {
                        self.item_field(item)?.then_some(Open::Forks(line))
                    } else {
                        self.expect("[")?;
                        item.forks.push(next_line);
                        Some(Open::Line(next_line))
                    }
                }
            };
            if let Some(Open::Line(_)) = opened {
                document.lines.push(Vec::with_capacity(1));
            }
            open.extend(opened);
        }
        Ok(())
    }
}
