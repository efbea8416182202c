//! A file with every line to and from some engines, written on a thread of its own.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::Instant;

use crossbeam_channel::{Receiver, Sender};
use komadai_core::files::FileError;
use komadai_core::text;
use komadai_core::usi::AnomalyKind;

use super::{Channel, ConsoleLine, lock};

/// Past this many unwritten lines the engines wait for the disk, so that the file has no gaps.
const BACKLOG: usize = 1 << 16;

pub struct Transcript {
    path: PathBuf,
    /// `None` ends the file.
    entries: Sender<Option<TranscriptLine>>,
    writer: Mutex<Option<JoinHandle<io::Result<()>>>>,
}

/// One engine's way into a transcript.
pub(super) struct TranscriptWriter {
    label: Arc<str>,
    entries: Sender<Option<TranscriptLine>>,
}

struct TranscriptLine {
    label: Arc<str>,
    at: Instant,
    channel: Channel,
    line: Vec<u8>,
    anomaly: Option<AnomalyKind>,
}

impl Transcript {
    pub fn create(path: &Path) -> Result<Self, FileError> {
        // Emptying it would empty every other name that it has too.
        if Self::would_destroy(path) {
            std::fs::remove_file(path).map_err(FileError::writing(path))?;
        }
        let file = File::create(path).map_err(FileError::writing(path))?;
        let (entries, queue) = crossbeam_channel::bounded(BACKLOG);
        let opened = Instant::now();
        let writer =
            std::thread::Builder::new().name("transcript".into()).spawn(move || write(file, &queue, opened));
        Ok(Self {
            path: path.to_owned(),
            entries,
            writer: Mutex::new(Some(writer.map_err(FileError::writing(path))?)),
        })
    }

    /// Whether `path` is a file that holds something other than a transcript.
    pub fn would_destroy(path: &Path) -> bool {
        if !path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
            return false;
        }
        let mut start = String::new();
        // What cannot be read is no transcript.
        let _ = File::open(path).and_then(|file| BufReader::new(file.take(1000)).read_line(&mut start));
        let words: Vec<_> = start.split_whitespace().collect();
        let is_time = |word: &str| {
            word.split_once('.').is_some_and(|(_, fraction)| fraction.len() == 3)
                && word.parse::<f64>().is_ok()
        };
        !words.windows(2).any(|pair| is_time(pair[0]) && pair[1].chars().count() == 1)
    }

    pub(super) fn tap(&self, label: &str) -> TranscriptWriter {
        TranscriptWriter { label: label.into(), entries: self.entries.clone() }
    }

    /// Waits until all is written.
    pub fn finish(&self) -> Result<(), FileError> {
        // If the writer has gone, its error is in its result.
        let _ = self.entries.send(None);
        let written = lock(&self.writer).take().and_then(|writer| writer.join().ok());
        written.unwrap_or(Ok(())).map_err(FileError::writing(&self.path))
    }
}

impl TranscriptWriter {
    pub fn write(&self, at: Instant, channel: Channel, line: &[u8], anomaly: Option<AnomalyKind>) {
        let _ = self.entries.send(Some(TranscriptLine {
            label: self.label.clone(),
            at,
            channel,
            line: line.to_vec(),
            anomaly,
        }));
    }
}

fn write(file: File, queue: &Receiver<Option<TranscriptLine>>, opened: Instant) -> io::Result<()> {
    let mut file = BufWriter::new(file);
    while let Ok(Some(TranscriptLine { label, at, channel, line, anomaly })) = queue.recv() {
        writeln!(
            file,
            "{label} {}",
            ConsoleLine { time: at - opened, channel, text: text::printable(&line), anomaly }
        )?;
        if queue.is_empty() {
            file.flush()?;
        }
    }
    file.flush()
}
