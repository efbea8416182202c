//! Saves a game as it is played.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::{Event, GameId, Link};
use crate::config::{ConfigError, write_atomically};
use crate::engine::lock;
use crate::play::GameEvent;
use crate::record::{self, Format, Loss, NodeId, Record};
use crate::shogi::{Color, History};

/// The game's end of the saving. It never waits for the disk: moves that come during a write share the next.
pub(super) struct Saver {
    link: Link,
    backlog: Arc<Mutex<Vec<GameEvent>>>,
    scribe: Arc<Mutex<Scribe>>,
}

/// The disk thread's end.
struct Scribe {
    game: GameId,
    link: Link,
    record: Record,
    tip: NodeId,
    has_started: bool,
    folder: PathBuf,
    /// The automatic record, once it has a name.
    path: Option<PathBuf>,
    out: Option<PathBuf>,
    /// So that a full disk is reported once, and not at every move.
    last_error: Option<ConfigError>,
}

impl Saver {
    pub fn new(game: GameId, start: &History, folder: PathBuf, out: Option<PathBuf>, link: Link) -> Self {
        let record = Record::from(start);
        let tip = record.end_of_main_line();
        let scribe = Scribe {
            game,
            link: link.clone(),
            record,
            tip,
            has_started: false,
            folder,
            path: None,
            out,
            last_error: None,
        };
        Self { link, backlog: Arc::default(), scribe: Arc::new(Mutex::new(scribe)) }
    }

    pub fn note(&self, event: &GameEvent) {
        let mut waiting = lock(&self.backlog);
        waiting.push(event.clone());
        if waiting.len() == 1 {
            let (backlog, scribe) = (self.backlog.clone(), self.scribe.clone());
            self.link.disk.run(move || {
                let events = std::mem::take(&mut *lock(&backlog));
                lock(&scribe).write(&events);
            });
        }
    }

    /// Tells that the game is closed, once all of it is written.
    pub fn close(self) {
        let Self { link, scribe, .. } = self;
        link.disk.clone().run(move || link.send(Event::GameClosed { game: lock(&scribe).game }));
    }
}

impl Scribe {
    fn write(&mut self, events: &[GameEvent]) {
        for event in events {
            self.has_started |= matches!(event, GameEvent::Started { .. });
            self.tip = event.apply(&mut self.record, self.tip);
        }
        if !self.has_started {
            return;
        }
        let error = self.write_automatic().err();
        if let Some(error) = error.clone().filter(|error| self.last_error.as_ref() != Some(error)) {
            self.link.send(Event::SaveFailed { game: self.game, error });
        }
        self.last_error = error;
        if let Some(path) = self.out.take_if(|_| matches!(events.last(), Some(GameEvent::Ended(_)))) {
            let format = self.able_to_spell(Format::from_path(&path).unwrap_or(Format::Kif));
            self.link.send(match write_atomically(&path, &record::encode(&self.record, format)) {
                Ok(()) => Event::Saved { game: self.game, path },
                Err(error) => Event::SaveFailed { game: self.game, error },
            });
        }
    }

    fn write_automatic(&mut self) -> Result<(), ConfigError> {
        let is_first = self.path.is_none();
        if is_first {
            let format = self.able_to_spell(Format::Kif);
            self.path = Some(
                reserve(&self.folder, &self.file_stem(), format)
                    .map_err(ConfigError::writing(&self.folder))?,
            );
        }
        let Some(path) = &self.path else { return Ok(()) };
        write_atomically(
            path,
            &record::encode(&self.record, Format::from_path(path).unwrap_or(Format::Kifu)),
        )?;
        if is_first || self.last_error.is_some() {
            self.link.send(Event::Saved { game: self.game, path: path.clone() });
        }
        Ok(())
    }

    /// `format`, or the same in UTF-8 if a name has a character that Shift_JIS lacks.
    fn able_to_spell(&self, format: Format) -> Format {
        let mut names = Record::default();
        names.headers = self.record.headers.clone();
        match (format, record::losses(&names, format).iter().any(|loss| matches!(loss, Loss::Characters(_))))
        {
            (Format::Kif, true) => Format::Kifu,
            (Format::Ki2, true) => Format::Ki2u,
            _ => format,
        }
    }

    /// The time and the players, in characters that every file system takes.
    fn file_stem(&self) -> String {
        let [black, white] = Color::ALL.map(|color| {
            let name = self.record.headers.player(color).unwrap_or_default();
            let words: Vec<_> = name
                .split(|letter: char| !letter.is_alphanumeric())
                .filter(|word| !word.is_empty())
                .collect();
            words.join("-").chars().take(24).collect::<String>()
        });
        format!("{}_{black}_vs_{white}", jiff::Zoned::now().strftime("%Y%m%d_%H%M%S"))
    }
}

/// Creates an empty file under a name that no other game, in this window or another, can take.
fn reserve(folder: &Path, stem: &str, format: Format) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let mut path = folder.join(stem);
    for number in 2.. {
        path.set_extension(format.extension());
        match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                path.set_file_name(format!("{stem}_{number}"))
            }
            created => return created.map(|_| path),
        }
    }
    Err(io::ErrorKind::AlreadyExists.into())
}
