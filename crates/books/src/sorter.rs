//! Sorting more items than memory holds. An item is a key and a body, both of bytes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Cursor, Seek, Write};
use std::path::PathBuf;

/// So many bytes of items are sorted in memory at a time.
const RUN_BYTES: usize = if cfg!(test) { 1 << 10 } else { 32 << 20 };

pub(crate) const BUFFER: usize = 1 << 16;

/// Items in order, each after the lengths of its key and body.
type Run = Box<dyn BufRead + Send>;

struct Item {
    start: usize,
    key_length: u32,
    body_length: u32,
}

pub(crate) struct Sorter {
    /// Where the runs are kept, in files that have no names.
    folder: PathBuf,
    bytes: Vec<u8>,
    items: Vec<Item>,
    runs: Vec<Run>,
    /// The latest run and its last key. Items that come in order only make it longer.
    open: Option<(BufWriter<File>, Vec<u8>)>,
    total_bytes: u64,
}

impl Item {
    fn key<'a>(&self, bytes: &'a [u8]) -> &'a [u8] {
        &bytes[self.start..][..self.key_length as usize]
    }

    fn write(&self, bytes: &[u8], out: &mut impl Write) -> io::Result<()> {
        out.write_all(&self.key_length.to_le_bytes())?;
        out.write_all(&self.body_length.to_le_bytes())?;
        out.write_all(&bytes[self.start..][..(self.key_length + self.body_length) as usize])
    }
}

/// The next item of a run. Among equal keys, the earlier run's comes first.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Head {
    key: Vec<u8>,
    run: usize,
    body: Vec<u8>,
}

impl Head {
    fn advance(&mut self, run: &mut Run) -> io::Result<bool> {
        if run.fill_buf()?.is_empty() {
            return Ok(false);
        }
        let mut lengths = [[0; 4]; 2];
        run.read_exact(lengths.as_flattened_mut())?;
        for (bytes, length) in [&mut self.key, &mut self.body].into_iter().zip(lengths) {
            bytes.resize(u32::from_le_bytes(length) as usize, 0);
            run.read_exact(bytes)?;
        }
        Ok(true)
    }
}

impl Sorter {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, bytes: Vec::new(), items: Vec::new(), runs: Vec::new(), open: None, total_bytes: 0 }
    }

    pub fn scratch_file(&self) -> io::Result<BufWriter<File>> {
        std::fs::create_dir_all(&self.folder)?;
        Ok(BufWriter::with_capacity(BUFFER, tempfile::tempfile_in(&self.folder)?))
    }

    pub fn push(&mut self, key: &[u8], body: impl FnOnce(&mut Vec<u8>)) -> io::Result<()> {
        let start = self.bytes.len();
        self.bytes.extend_from_slice(key);
        body(&mut self.bytes);
        let length = self.bytes.len() - start;
        self.items.push(Item {
            start,
            key_length: key.len() as u32,
            body_length: (length - key.len()) as u32,
        });
        self.total_bytes += length as u64;
        if self.bytes.len() >= RUN_BYTES { self.spill() } else { Ok(()) }
    }

    fn sort(&mut self) {
        self.items.sort_by(|a, b| a.key(&self.bytes).cmp(b.key(&self.bytes)));
    }

    fn spill(&mut self) -> io::Result<()> {
        self.sort();
        if self.open.as_ref().is_some_and(|(_, last)| **last > *self.items[0].key(&self.bytes)) {
            self.close_run()?;
        }
        let mut file = match self.open.take() {
            Some((file, _)) => file,
            None => self.scratch_file()?,
        };
        let mut last = &[][..];
        for item in self.items.drain(..) {
            item.write(&self.bytes, &mut file)?;
            last = item.key(&self.bytes);
        }
        self.open = Some((file, last.to_vec()));
        self.bytes.clear();
        Ok(())
    }

    fn close_run(&mut self) -> io::Result<()> {
        if let Some((file, _)) = self.open.take() {
            let mut file = file.into_inner()?;
            file.rewind()?;
            self.runs.push(Box::new(BufReader::with_capacity(BUFFER, file)));
        }
        Ok(())
    }

    /// Makes runs of all that has been pushed.
    pub fn close(&mut self) -> io::Result<()> {
        self.close_run()?;
        self.sort();
        let bytes = std::mem::take(&mut self.bytes);
        let mut run = Vec::with_capacity(bytes.len() + 8 * self.items.len());
        for item in std::mem::take(&mut self.items) {
            item.write(&bytes, &mut run)?;
        }
        self.runs.push(Box::new(Cursor::new(run)));
        Ok(())
    }

    /// Takes over the items of `later`.
    pub fn append(&mut self, mut later: Self) -> io::Result<()> {
        self.close()?;
        later.close()?;
        self.runs.append(&mut later.runs);
        self.total_bytes += later.total_bytes;
        Ok(())
    }

    /// Shows `visit` each key in order, with its bodies in the order of their pushing, and the share that is done.
    pub fn drain(
        mut self,
        mut visit: impl FnMut(&[u8], &[Vec<u8>], f32) -> io::Result<()>,
    ) -> io::Result<()> {
        self.close()?;
        let mut heads = BinaryHeap::new();
        for (number, run) in self.runs.iter_mut().enumerate() {
            let mut head = Head { run: number, ..Head::default() };
            if head.advance(run)? {
                heads.push(Reverse(Box::new(head)));
            }
        }
        let mut key = Vec::new();
        let mut bodies = Vec::<Vec<u8>>::new();
        let mut done = 0;
        while let Some(Reverse(least)) = heads.peek() {
            key.clone_from(&least.key);
            let mut count = 0;
            while let Some(mut top) = heads.peek_mut().filter(|top| top.0.key == key) {
                if count == bodies.len() {
                    bodies.push(Vec::new());
                }
                let head = &mut top.0;
                done += key.len() + head.body.len();
                std::mem::swap(&mut bodies[count], &mut head.body);
                count += 1;
                let run = &mut self.runs[head.run];
                if !head.advance(run)? {
                    PeekMut::pop(top);
                }
            }
            visit(&key, &bodies[..count], done as f32 / self.total_bytes as f32)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn items_come_back_in_order_from_many_runs() {
        let folder = tempfile::tempdir().unwrap();
        let mut sorter = Sorter::new(folder.path().to_owned());
        let mut random = fastrand::Rng::with_seed(1);
        let mut wanted = BTreeMap::<_, Vec<_>>::new();
        for number in 0..3000u32 {
            let key = if number < 1000 { number } else { random.u32(..2000) }.to_be_bytes().to_vec();
            sorter.push(&key, |body| body.extend(number.to_le_bytes())).unwrap();
            wanted.entry(key).or_default().push(number.to_le_bytes().to_vec());
        }

        let mut found = Vec::new();
        let keep = |key: &[u8], bodies: &[Vec<u8>], _| {
            found.push((key.to_vec(), bodies.to_vec()));
            Ok(())
        };
        sorter.drain(keep).unwrap();

        assert_eq!(found, Vec::from_iter(wanted));
    }
}
