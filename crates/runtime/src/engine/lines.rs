//! Cuts what comes out of a pipe into lines, in one buffer of fixed size.

use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Instant;

use tokio::io::{AsyncRead, ReadBuf};

/// A longer line is cut. The longest that USI needs, a line of a 1,525-move mating problem, is 8 KB.
const LONGEST: usize = 1 << 16;

pub(super) struct LineReader<R> {
    pipe: R,
    buffer: Box<[u8]>,
    /// The length of the unfinished line at the start of the buffer.
    held: usize,
    /// The rest of an overlong line is being skipped.
    skipping: bool,
}

impl<R: AsyncRead + Unpin> LineReader<R> {
    pub fn new(pipe: R) -> Self {
        Self { pipe, buffer: vec![0; LONGEST].into(), held: 0, skipping: false }
    }

    /// Reads once, and gives `take` each line with its time of arrival and whether it is whole. Tells
    /// whether the pipe is still open.
    pub fn poll(&mut self, cx: &mut Context<'_>, mut take: impl FnMut(&[u8], Instant, bool)) -> Poll<bool> {
        let mut free = ReadBuf::new(&mut self.buffer[self.held..]);
        let read =
            ready!(Pin::new(&mut self.pipe).poll_read(cx, &mut free)).map_or(0, |()| free.filled().len());
        let now = Instant::now();
        let end = self.held + read;
        let mut start = 0;
        for length in memchr::memchr_iter(b'\n', &self.buffer[self.held..end]) {
            let line = &self.buffer[start..self.held + length];
            if !std::mem::take(&mut self.skipping) {
                take(line.strip_suffix(b"\r").unwrap_or(line), now, true);
            }
            start = self.held + length + 1;
        }
        if end - start == LONGEST || (read == 0 && end > start) {
            if !std::mem::replace(&mut self.skipping, true) {
                take(&self.buffer[start..end], now, read == 0);
            }
            start = end;
        }
        self.buffer.copy_within(start..end, 0);
        self.held = end - start;
        Poll::Ready(read > 0)
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::AsyncReadExt;

    use super::*;

    #[test]
    fn lines_survive_split_reads_crlf_and_an_overlong_neighbour() {
        let long = vec![b'x'; LONGEST * 3];
        let pipe =
            AsyncReadExt::chain(&b"one\r\ntw"[..], &b"o\n\n"[..]).chain(&long[..]).chain(&b"\nlast"[..]);
        let mut lines = LineReader::new(pipe);
        let mut seen = Vec::new();
        let mut cx = Context::from_waker(std::task::Waker::noop());
        while lines.poll(&mut cx, |line, _, whole| seen.push((line.to_vec(), whole))) == Poll::Ready(true) {}
        let expected =
            [(&b"one"[..], true), (b"two", true), (b"", true), (&long[..LONGEST], false), (b"last", true)];
        assert!(seen.iter().map(|(line, whole)| (&line[..], *whole)).eq(expected));
    }
}
