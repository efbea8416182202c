//! A bounded store of an engine's lines, from which the oldest leave.

use std::collections::VecDeque;
use std::ops::Range;
use std::time::Instant;

use komadai_core::usi::AnomalyKind;

use super::{Channel, Retention};

#[derive(Clone, Default)]
pub(super) struct Ring {
    pub retention: Retention,
    lines: VecDeque<StoredLine>,
    bytes: VecDeque<u8>,
    /// Each `position` line of a game repeats the one before it, so only the longest is stored.
    positions: VecDeque<Vec<u8>>,
    /// The sum of the lines' lengths.
    length: usize,
    /// How many of each have left it.
    lines_gone: u64,
    bytes_gone: u64,
    positions_gone: u64,
}

#[derive(Clone)]
pub(super) struct StoredLine {
    pub at: Instant,
    pub channel: Channel,
    pub anomaly: Option<AnomalyKind>,
    start: Start,
    length: usize,
}

/// Where a line's text begins. What has left the ring is counted.
#[derive(Clone, Copy)]
enum Start {
    Byte(u64),
    Position(u64),
}

impl Ring {
    pub fn push(&mut self, at: Instant, channel: Channel, line: &[u8], anomaly: Option<AnomalyKind>) {
        let Retention { lines, bytes, info } = self.retention;
        if !info && anomaly.is_none() && line.starts_with(b"info ") && !line.starts_with(b"info string") {
            return;
        }
        while (self.lines.len() >= lines || self.length + line.len() > bytes)
            && let Some(oldest) = self.lines.pop_front()
        {
            self.forget(&oldest);
        }
        let start = if channel == Channel::Sent && line.starts_with(b"position ") {
            self.store_position(line)
        } else {
            let start = self.bytes_gone + self.bytes.len() as u64;
            self.bytes.extend(line);
            Start::Byte(start)
        };
        self.lines.push_back(StoredLine { at, channel, anomaly, start, length: line.len() });
        self.length += line.len();
    }

    fn store_position(&mut self, line: &[u8]) -> Start {
        match self.positions.back_mut() {
            Some(last) if line.starts_with(last) => last.extend_from_slice(&line[last.len()..]),
            _ => self.positions.push_back(line.to_vec()),
        }
        Start::Position(self.positions_gone + self.positions.len() as u64 - 1)
    }

    fn forget(&mut self, oldest: &StoredLine) {
        self.lines_gone += 1;
        self.length -= oldest.length;
        match oldest.start {
            Start::Byte(_) => {
                self.bytes.drain(..oldest.length);
                self.bytes_gone += oldest.length as u64;
            }
            // Later lines may share its text, but none shares an earlier one.
            Start::Position(number) => {
                self.positions.drain(..(number - self.positions_gone) as usize);
                self.positions_gone = number;
            }
        }
    }

    /// Empties it, and returns what it held.
    pub fn take(&mut self) -> Self {
        let taken = self.clone();
        self.lines_gone = self.numbers().end;
        self.length = 0;
        self.lines.clear();
        self.bytes.clear();
        self.positions.clear();
        taken
    }

    /// The numbers of its lines, which only grow.
    pub fn numbers(&self) -> Range<u64> {
        self.lines_gone..self.lines_gone + self.lines.len() as u64
    }

    pub fn lines(&self) -> &VecDeque<StoredLine> {
        &self.lines
    }

    /// Replaces `text` with that of one of its lines.
    pub fn copy(&self, line: &StoredLine, text: &mut Vec<u8>) {
        text.clear();
        match line.start {
            Start::Byte(start) => {
                let start = (start - self.bytes_gone) as usize;
                let end = start + line.length;
                let (front, back) = self.bytes.as_slices();
                text.extend_from_slice(&front[start.min(front.len())..end.min(front.len())]);
                text.extend_from_slice(
                    &back[start.saturating_sub(front.len())..end.saturating_sub(front.len())],
                );
            }
            Start::Position(number) => {
                text.extend_from_slice(
                    &self.positions[(number - self.positions_gone) as usize][..line.length],
                );
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_holds_the_latest_lines_whole_whatever_they_share() {
        let mut random = fastrand::Rng::with_seed(1);
        let retention = Retention { lines: 40, bytes: 1500, info: true };
        let mut ring = Ring { retention, ..Ring::default() };
        let mut expected = VecDeque::new();
        let mut position = "position startpos moves".to_owned();
        for _ in 0..5000 {
            match random.u8(..40) {
                0 => position.truncate(random.usize(9..=position.len())),
                1..12 => position += [" 7g7f", " 3c3d", " 8h2b+"][random.usize(..3)],
                _ => {}
            }
            let line = if random.bool() { position.clone() } else { "go".repeat(random.usize(..9)) };
            ring.push(Instant::now(), Channel::Sent, line.as_bytes(), None);
            expected.push_back(line);
            while expected.len() > 40 || expected.iter().map(String::len).sum::<usize>() > 1500 {
                expected.pop_front();
            }

            let held = if random.u8(..200) == 0 { ring.take() } else { ring.clone() };

            let text = |line| {
                let mut text = Vec::new();
                held.copy(line, &mut text);
                String::from_utf8(text).unwrap()
            };
            assert_eq!(held.lines().iter().map(text).collect::<VecDeque<_>>(), expected);
            assert!(held.bytes.len() + held.positions.iter().map(Vec::len).sum::<usize>() <= 2 * 1500);
            if ring.lines().is_empty() {
                expected.clear();
            }
        }
    }
}
