//! The latest lines to and from an engine. They are kept as bytes, and become text only when read.

use std::fmt;
use std::ops::Range;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use komadai_core::text;
use komadai_core::usi::AnomalyKind;

use super::lock;
use super::ring::{Ring, StoredLine};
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
        self.0.lines().iter().map(|line| ConsoleLine::of(&self.0, line, self.0.lines()[0].at))
    }
}

impl ConsoleLine {
    fn of(ring: &Ring, line: &StoredLine, opened: Instant) -> Self {
        let mut bytes = Vec::new();
        ring.copy(line, &mut bytes);
        Self {
            time: line.at - opened,
            channel: line.channel,
            text: text::printable(&bytes),
            anomaly: line.anomaly,
        }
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
        lock(&self.ring).push(at, channel, line, anomaly);
    }

    /// Takes whole lines.
    pub(super) fn push_sent(&self, at: Instant, lines: &str) {
        if let Some(tap) = &self.tap {
            for line in lines.lines() {
                tap.write(at, Channel::Sent, line.as_bytes(), None);
            }
        }
        let mut ring = lock(&self.ring);
        let mut start = 0;
        // A position's line is long, and this finds its end faster than `lines` does.
        for end in memchr::memchr_iter(b'\n', lines.as_bytes()) {
            ring.push(at, Channel::Sent, &lines.as_bytes()[start..end], None);
            start = end + 1;
        }
    }

    pub(super) fn note(&self, remark: &str) {
        self.push(Instant::now(), Channel::Note, remark.as_bytes(), None);
    }

    pub fn retain(&self, retention: Retention) {
        lock(&self.ring).retention = retention;
    }

    /// Empties it, and returns what it held.
    pub fn drain(&self) -> Excerpt {
        Excerpt(lock(&self.ring).take())
    }

    /// The numbers of the lines that it holds.
    pub fn range(&self) -> Range<u64> {
        lock(&self.ring).numbers()
    }

    pub fn line(&self, number: u64) -> Option<ConsoleLine> {
        let ring = lock(&self.ring);
        let entry = ring.lines().get(usize::try_from(number.checked_sub(ring.numbers().start)?).ok()?)?;
        Some(ConsoleLine::of(&ring, entry, self.opened))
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
        let numbered = ring.numbers().zip(ring.lines());
        let found =
            numbered.filter(|(_, entry)| (!anomalies_only || entry.anomaly.is_some()) && holds(entry));
        found.map(|(number, _)| number).collect()
    }

    /// All of it, a line each.
    pub fn text(&self) -> String {
        let ring = self.snapshot();
        ring.lines()
            .iter()
            .map(|entry| ConsoleLine::of(&ring, entry, self.opened).to_string() + "\n")
            .collect()
    }

    /// The last `count` things that the engine said after `since`, shortened.
    pub(super) fn last_output(&self, since: Instant, count: usize) -> Vec<String> {
        let ring = lock(&self.ring);
        let said = ring.lines().iter().rev().take_while(|entry| entry.at >= since);
        let said = said.filter(|entry| matches!(entry.channel, Channel::Received | Channel::Stderr));
        let lines = said
            .map(|entry| ConsoleLine::of(&ring, entry, self.opened).text.trim().chars().take(200).collect());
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
                range.end == 12_000
                    && range.start >= 7_000
                    && (range.end - range.start) as usize * padding <= MOST_BYTES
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
