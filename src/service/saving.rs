//! Saves a game as it is played.

use std::path::PathBuf;
use std::slice;
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};

use super::{Event, GameId, Link};
use crate::config::Home;
use crate::engine::lock;
use crate::files::{self, FileError, SaveName, Saved};
use crate::play::GameEvent;
use crate::record::{self, Format, Loss, NodeId, Record};
use crate::shogi::{Color, History};

/// Where, and as what, every game is saved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct GameFiles {
    /// With none, [`Home::games`].
    pub folder: Option<PathBuf>,
    pub format: Format,
}

impl GameFiles {
    /// Those that hold a game's times and scores.
    pub const FORMATS: [Format; 4] = [Format::Kif, Format::Kifu, Format::Csa, Format::Jkf];

    pub fn folder(&self, home: &Home) -> PathBuf {
        self.folder.clone().unwrap_or_else(|| home.games())
    }
}

impl Default for GameFiles {
    fn default() -> Self {
        Self { folder: None, format: Format::Kif }
    }
}

/// The game's end of the saving. It never waits for the disk: moves that come during a write share the next.
pub(super) struct Saver {
    link: Link,
    backlog: Arc<Mutex<Vec<GameEvent>>>,
    writer: Arc<Mutex<RecordWriter>>,
}

/// The disk thread's end.
struct RecordWriter {
    game: GameId,
    link: Link,
    record: Record,
    tip: NodeId,
    has_started: bool,
    home: Home,
    files: GameFiles,
    /// The automatic record, once it has a name.
    automatic: Option<Saved>,
    out: Option<PathBuf>,
    /// So that a full disk is reported once, and not at every move.
    last_error: Option<FileError>,
}

impl Saver {
    pub fn new(
        game: GameId,
        start: &History,
        home: Home,
        files: GameFiles,
        out: Option<PathBuf>,
        link: Link,
    ) -> Self {
        let record = Record::from(start);
        let tip = record.end_of_main_line();
        let writer = RecordWriter {
            game,
            link: link.clone(),
            record,
            tip,
            has_started: false,
            home,
            files,
            automatic: None,
            out,
            last_error: None,
        };
        Self { link, backlog: Arc::default(), writer: Arc::new(Mutex::new(writer)) }
    }

    pub fn note(&self, event: &GameEvent) {
        let mut waiting = lock(&self.backlog);
        waiting.push(event.clone());
        if waiting.len() == 1 {
            let backlog = self.backlog.clone();
            let writer = self.writer.clone();
            self.link.disk.run(move || {
                let events = std::mem::take(&mut *lock(&backlog));
                lock(&writer).write(&events);
            });
        }
    }

    /// Tells that the game is closed, once all of it is written.
    pub fn close(self) {
        let Self { link, writer, .. } = self;
        link.disk.clone().run(move || link.send(Event::GameClosed { game: lock(&writer).game }));
    }
}

impl RecordWriter {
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
            self.link.send(match self.save(format, SaveName::Typed(&path)) {
                Ok(saved) => Event::Saved { game: self.game, saved },
                Err(error) => Event::SaveFailed { game: self.game, error },
            });
        }
    }

    fn save(&self, format: Format, name: SaveName) -> Result<Saved, FileError> {
        files::save(slice::from_ref(&self.record), format, name, &self.home.replaced())
    }

    fn write_automatic(&mut self) -> Result<(), FileError> {
        let saved = match &self.automatic {
            Some(Saved { path, modified, .. }) => self.save(
                Format::from_path(path).unwrap_or(Format::Kifu),
                SaveName::Own { path, modified: *modified },
            )?,
            None => {
                let (format, stem) = (self.able_to_spell(self.files.format), self.file_stem());
                let save_in = |folder: PathBuf| self.save(format, SaveName::unused(&folder.join(&stem)));
                // The chosen folder may be on a drive that is not there today.
                save_in(self.files.folder(&self.home)).or_else(|_| save_in(self.home.games()))?
            }
        };
        if self.automatic.is_none() || self.last_error.is_some() || saved.set_aside.is_some() {
            self.link.send(Event::Saved { game: self.game, saved: saved.clone() });
        }
        self.automatic = Some(saved);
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
        let name = |color| files::slug(self.record.headers.player(color).unwrap_or_default(), 24);
        let [black, white] = Color::ALL.map(name);
        format!("{}_{black}_vs_{white}", jiff::Zoned::now().strftime("%Y%m%d_%H%M%S"))
    }
}
