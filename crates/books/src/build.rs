//! A book from game records.

use std::collections::HashMap;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use komadai_core::record::{NodeId, Record};
use komadai_core::shogi::{Color, Position};

use crate::entry::{BookMove, BookPosition};
use crate::error::{BookError, Flaw};
use crate::progress::{Progress, Span, cores};
use crate::writer::{Size, Writer};

/// A thread counts this many positions in memory before it hands them to its writer.
const TALLIED: usize = 50_000;

/// Which moves of a record go into a book.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Selection {
    pub plies: usize,
    /// Only the moves of players whose names contain this, in whatever case.
    pub player: String,
    pub side: Option<Color>,
    pub only_winners: bool,
    /// Also the other side's moves in the games that are chosen, as a repertoire needs.
    pub with_replies: bool,
    pub with_variations: bool,
}

impl Default for Selection {
    fn default() -> Self {
        Self {
            plies: 100,
            player: String::new(),
            side: None,
            only_winners: false,
            with_replies: false,
            with_variations: true,
        }
    }
}

#[derive(Debug, Default)]
pub struct Built {
    pub size: Size,
    /// Those that gave a move.
    pub games: usize,
    /// The index of each input that could not be read, and why.
    pub failed: Vec<(usize, String)>,
}

impl Selection {
    fn takes(&self, record: &Record, color: Color) -> bool {
        let is_player = |name: &str| name.to_lowercase().contains(&self.player.to_lowercase());
        self.side.is_none_or(|side| side == color)
            && (self.player.is_empty() || record.headers.player(color).is_some_and(is_player))
            && (!self.only_winners || record.winner_at(record.end_of_main_line()) == Some(color))
    }

    /// Shows `visit` each move that is chosen, with its position and number. An illegal move ends its line.
    pub(crate) fn moves(&self, record: &Record, mut visit: impl FnMut(&Position, u32, BookMove)) {
        let mut takes = Color::ALL.map(|color| self.takes(record, color));
        if !takes.contains(&true) {
            return;
        }
        if self.with_replies {
            takes = [true; 2];
        }
        let mut forks = vec![(record[NodeId::ROOT].next(), *record.start())];
        while let Some((mut next, mut position)) = forks.pop() {
            while let Some(node) = next.map(|id| &record[id]).filter(|node| node.ply() <= self.plies) {
                if self.with_variations && node.alternative().is_some() {
                    forks.push((node.alternative(), position));
                }
                let Some(mv) = node.step().mv() else { break };
                let Ok(after) = position.checked(mv) else { break };
                if takes[position.turn() as usize] {
                    let deepest = node.notes().evaluations.iter().max_by_key(|evaluation| evaluation.depth);
                    let judged = BookMove::searched(
                        mv,
                        None,
                        deepest.map(|it| it.score),
                        deepest.and_then(|it| it.depth),
                    );
                    let number = record.moves_before.saturating_add(node.ply() as u32);
                    visit(&position, number, BookMove { count: Some(1), ..judged });
                }
                position = after;
                next = node.next();
            }
        }
    }
}

/// One thread's part of the book.
struct Tally {
    places: HashMap<u64, usize>,
    entries: Vec<BookPosition>,
    writer: Writer,
    built: Built,
}

impl Tally {
    fn add(&mut self, record: &Record, selection: &Selection) -> Result<(), Flaw> {
        let mut gave_a_move = false;
        selection.moves(record, |position, ply, listed| {
            let at = *self.places.entry(position.key()).or_insert_with(|| {
                self.entries
                    .push(BookPosition { moves: Vec::with_capacity(1), ..BookPosition::new(*position) });
                self.entries.len() - 1
            });
            self.entries[at].meet_at(Some(ply));
            self.entries[at].add(listed);
            gave_a_move = true;
        });
        self.built.games += usize::from(gave_a_move);
        if self.entries.len() >= TALLIED { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<(), Flaw> {
        self.places.clear();
        for mut entry in self.entries.drain(..) {
            entry.rank();
            self.writer.push(entry)?;
        }
        Ok(())
    }
}

/// Writes the book of the games that `read` gives for each of `inputs`, on all cores. If no game gives a move, nothing is written.
pub fn build<T: Sync>(
    inputs: &[T],
    read: impl Fn(&T) -> Result<Vec<Record>, String> + Sync,
    selection: &Selection,
    path: &Path,
    progress: Progress,
) -> Result<Built, BookError> {
    let whole = Span::whole(progress);
    let mut writer = Writer::new(path)?;
    let done = AtomicUsize::new(0);
    let is_cancelled = AtomicBool::new(false);
    let count = |first: usize, part: &[T]| {
        let writer = Writer::new(path).map_err(|error| error.flaw)?;
        let mut tally =
            Tally { places: HashMap::new(), entries: Vec::new(), writer, built: Built::default() };
        for (at, input) in (first..).zip(part) {
            if is_cancelled.load(Ordering::Relaxed) {
                return Err(Flaw::Cancelled);
            }
            match read(input) {
                Ok(records) => records.iter().try_for_each(|record| tally.add(record, selection))?,
                Err(cause) => tally.built.failed.push((at, cause)),
            }
            done.fetch_add(1, Ordering::Relaxed);
        }
        tally.flush()?;
        tally.writer.close()?;
        Ok(tally)
    };
    let part_size = inputs.len().div_ceil(cores()).max(1);
    let tallies: Vec<_> = thread::scope(|scope| {
        let (working, workers_gone) = mpsc::channel::<()>();
        let mut workers = Vec::new();
        for (number, part) in inputs.chunks(part_size).enumerate() {
            let working = working.clone();
            let count = &count;
            workers.push(scope.spawn(move || {
                let _working = working;
                count(number * part_size, part)
            }));
        }
        drop(working);
        while workers_gone.recv_timeout(Duration::from_millis(50)) == Err(RecvTimeoutError::Timeout) {
            if whole.tell(0.85 * done.load(Ordering::Relaxed) as f32 / inputs.len() as f32).is_err() {
                is_cancelled.store(true, Ordering::Relaxed);
            }
        }
        workers
            .into_iter()
            .map(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    });
    let mut built = Built::default();
    for tally in tallies {
        let tally = tally.map_err(|flaw| flaw.at(path))?;
        built.games += tally.built.games;
        built.failed.extend(tally.built.failed);
        writer.append(tally.writer).map_err(|flaw| flaw.at(path))?;
    }
    if built.games > 0 {
        built.size = writer.finish(&whole.part(0.85, 1.0))?;
    }
    Ok(built)
}
