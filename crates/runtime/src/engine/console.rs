//! The latest lines to and from an engine. They are kept as bytes, and become text only when read.

use std::collections::VecDeque;
use std::fmt;
use std::ops::Range;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use komadai_core::text;
use komadai_core::usi::AnomalyKind;

use super::lock;
use super::transcript::TranscriptWriter;

const MOST_LINES: usize = 5_000;
const MOST_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Channel {
    Sent,
    Received,
    Stderr,
    /// A remark of Komadai's own.
    Note,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConsoleLine {
    /// Since the engine was launched.
    pub time: Duration,
    pub channel: Channel,
    pub text: String,
    pub anomaly: Option<AnomalyKind>,
}

/// A bounded ring of lines. Their numbers only grow.
pub struct Console {
    opened: Instant,
    ring: Mutex<Ring>,
    tap: Option<TranscriptWriter>,
}

/// What a console keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Retention {
    pub lines: usize,
    pub bytes: usize,
    /// Whether it keeps ordinary `info` lines. Anomalies and `info string` are always kept.
    pub info: bool,
}

/// Lines that have been taken out of a console.
pub struct Excerpt(Ring);

impl Default for Retention {
    fn default() -> Self {
        Self { lines: MOST_LINES, bytes: MOST_BYTES, info: true }
    }
}

impl Excerpt {
    /// The excerpt whose lines have these times, channels and texts.
    pub fn of(lines: Vec<(Duration, Channel, String)>) -> Self {
        let console = Console::new(None);
        console.retain(Retention { lines: usize::MAX, bytes: usize::MAX, info: true });
        for (time, channel, text) in lines {
            console.push(console.opened + time, channel, text.as_bytes(), None);
        }
        Self(std::mem::take(&mut lock(&console.ring)))
    }

    /// Its lines, timed from the first.
    pub fn lines(&self) -> impl Iterator<Item = ConsoleLine> + '_ {
        self.0.entries.iter().map(|entry| self.0.line(entry, self.0.entries[0].at))
    }
}

#[derive(Clone, Default)]
struct Ring {
    retention: Retention,
    entries: VecDeque<StoredLine>,
    bytes: VecDeque<u8>,
    /// How many lines and bytes have left it.
    lines_gone: u64,
    bytes_gone: u64,
}

#[derive(Clone)]
struct StoredLine {
    at: Instant,
    channel: Channel,
    anomaly: Option<AnomalyKind>,
    start: u64,
    length: usize,
}

impl Ring {
    fn copy(&self, entry: &StoredLine, bytes: &mut Vec<u8>) {
        let start = (entry.start - self.bytes_gone) as usize;
        let end = start + entry.length;
        let (front, back) = self.bytes.as_slices();
        bytes.clear();
        bytes.extend_from_slice(&front[start.min(front.len())..end.min(front.len())]);
        bytes.extend_from_slice(&back[start.saturating_sub(front.len())..end.saturating_sub(front.len())]);
    }

    fn line(&self, entry: &StoredLine, opened: Instant) -> ConsoleLine {
        let mut bytes = Vec::new();
        self.copy(entry, &mut bytes);
        let text = text::printable(&bytes);
        ConsoleLine { time: entry.at - opened, channel: entry.channel, text, anomaly: entry.anomaly }
    }
}

impl Console {
    pub(super) fn new(tap: Option<TranscriptWriter>) -> Self {
        Self { opened: Instant::now(), ring: Mutex::default(), tap }
    }

    pub(super) fn push(&self, at: Instant, channel: Channel, line: &[u8], anomaly: Option<AnomalyKind>) {
        if let Some(tap) = &self.tap {
            tap.write(at, channel, line, anomaly);
        }
        let ring = &mut *lock(&self.ring);
        let Retention { lines, bytes, info } = ring.retention;
        if !info && anomaly.is_none() && line.starts_with(b"info ") && !line.starts_with(b"info string") {
            return;
        }
        while (ring.entries.len() >= lines || ring.bytes.len() + line.len() > bytes)
            && let Some(oldest) = ring.entries.pop_front()
        {
            ring.bytes.drain(..oldest.length);
            ring.lines_gone += 1;
            ring.bytes_gone += oldest.length as u64;
        }
        let start = ring.bytes_gone + ring.bytes.len() as u64;
        ring.entries.push_back(StoredLine { at, channel, anomaly, start, length: line.len() });
        ring.bytes.extend(line);
    }

    pub(super) fn note(&self, remark: &str) {
        self.push(Instant::now(), Channel::Note, remark.as_bytes(), None);
    }

    pub fn retain(&self, retention: Retention) {
        lock(&self.ring).retention = retention;
    }

    /// Empties it, and returns what it held if that is `wanted`.
    pub fn drain(&self, wanted: bool) -> Option<Excerpt> {
        let ring = &mut *lock(&self.ring);
        let excerpt = wanted.then(|| Excerpt(ring.clone()));
        ring.lines_gone += ring.entries.len() as u64;
        ring.bytes_gone += ring.bytes.len() as u64;
        ring.entries.clear();
        ring.bytes.clear();
        excerpt
    }

    /// The numbers of the lines that it holds.
    pub fn range(&self) -> Range<u64> {
        let ring = lock(&self.ring);
        ring.lines_gone..ring.lines_gone + ring.entries.len() as u64
    }

    pub fn line(&self, number: u64) -> Option<ConsoleLine> {
        let ring = lock(&self.ring);
        let entry = ring.entries.get(usize::try_from(number.checked_sub(ring.lines_gone)?).ok()?)?;
        Some(ring.line(entry, self.opened))
    }

    /// A copy, so that a long read does not hold up the engine.
    fn snapshot(&self) -> Ring {
        lock(&self.ring).clone()
    }

    /// The numbers of the lines that hold `wanted`, whatever its case.
    pub fn find(&self, wanted: &str, anomalies_only: bool) -> Vec<u64> {
        let ring = self.snapshot();
        let wanted = wanted.to_ascii_lowercase();
        let mut bytes = Vec::new();
        let finder = memchr::memmem::Finder::new(&wanted);
        let mut holds = |entry: &StoredLine| {
            ring.copy(entry, &mut bytes);
            if !bytes.is_ascii() {
                bytes = text::printable(&bytes).into_bytes();
            }
            bytes.make_ascii_lowercase();
            finder.find(&bytes).is_some()
        };
        let numbered = (ring.lines_gone..).zip(&ring.entries);
        let found =
            numbered.filter(|(_, entry)| (!anomalies_only || entry.anomaly.is_some()) && holds(entry));
        found.map(|(number, _)| number).collect()
    }

    /// All of it, a line each.
    pub fn text(&self) -> String {
        let ring = self.snapshot();
        ring.entries.iter().map(|entry| ring.line(entry, self.opened).to_string() + "\n").collect()
    }

    /// The last `count` things that the engine said after `since`, shortened.
    pub(super) fn last_output(&self, since: Instant, count: usize) -> Vec<String> {
        let ring = lock(&self.ring);
        let said = ring.entries.iter().rev().take_while(|entry| entry.at >= since);
        let said = said.filter(|entry| matches!(entry.channel, Channel::Received | Channel::Stderr));
        let lines = said.map(|entry| ring.line(entry, self.opened).text.trim().chars().take(200).collect());
        let mut lines: Vec<String> = lines.filter(|line: &String| !line.is_empty()).take(count).collect();
        lines.reverse();
        lines
    }
}

impl Channel {
    pub fn mark(self) -> char {
        match self {
            Self::Sent => '>',
            Self::Received => '<',
            Self::Stderr => '!',
            Self::Note => '#',
        }
    }
}

impl fmt::Display for ConsoleLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:9.3} {} {}", self.time.as_secs_f64(), self.channel.mark(), self.text)?;
        self.anomaly.map_or(Ok(()), |anomaly| write!(f, "  [{}]", anomaly.key()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn old_lines_leave_and_the_rest_keep_their_numbers() {
        for padding in [0, 997] {
            let console = Console::new(None);
            let line = |number| format!("Line {number}.{}", "x".repeat(padding));
            for number in 0..12_000 {
                let anomaly = (number == 11_998).then_some(AnomalyKind::StaleInfo);
                console.push(Instant::now(), Channel::Received, line(number).as_bytes(), anomaly);
            }
            let range = console.range();
            assert!(
                range.end == 12_000 && range.start >= 7_000 && lock(&console.ring).bytes.len() <= MOST_BYTES
            );
            assert!(range.clone().all(|number| console.line(number).unwrap().text == line(number)));
            assert_eq!(console.line(range.start - 1), None);
            assert_eq!(
                (console.find("LINE 11999.", false), console.find("", true)),
                (vec![11_999], vec![11_998])
            );
        }
    }
}
