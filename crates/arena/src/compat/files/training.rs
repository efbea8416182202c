//! Training data: numbered files, `records_index.jsonl` with a line for each game, and `records_manifest.json`.
//!
//! They only follow `game.db`, in its order. A game's bytes are on the disk before its line is, so after any
//! interruption the files are cut back to their last whole game, and the rest is made again from the database.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use komadai_books::training::Game;
use komadai_core::files::{FileLock, identity};
use komadai_core::game::Reason;
use komadai_core::tr;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::database::{Database, INVALID};
use super::game::rebuild;
use super::layout::{DATABASE, RECORDS, read_json, run_mode, write_json};
use crate::Error;
use crate::config::TrainingOutput;
use crate::plan::Plan;

const INDEX: &str = "records_index.jsonl";
const MANIFEST: &str = "records_manifest.json";
const LOCK: &str = ".records.lock";

/// The result of such a game says nothing of its positions.
const FORFEITS: [Reason; 3] = [Reason::Timeout, Reason::IllegalMove, Reason::EngineFailure];

/// So much is written at a time, when a whole run is made again.
const MOST_WAITING: usize = 8 << 20;

pub struct TrainingFiles {
    output: TrainingOutput,
    game_type: &'static str,
    folder: PathBuf,
    database: Database,
    /// The database's key of the last game that the files hold.
    last_key: i64,
    files: Vec<DataFile>,
    index_length: u64,
    /// What is still to be added to the last file, and to the index.
    waiting_data: Vec<u8>,
    waiting_lines: Vec<u8>,
    _lock: FileLock,
}

#[derive(Default)]
struct DataFile {
    games: u64,
    positions: u64,
    bytes: u64,
}

#[derive(Serialize, Deserialize)]
struct IndexLine {
    game_id: String,
    game_type: String,
    format: String,
    file: String,
    /// These two count from 1.
    file_index: u32,
    record_index: u64,
    positions: u64,
    byte_start: u64,
    byte_end: u64,
}

/// A valid game in the database.
struct Listed {
    key: i64,
    id: String,
    is_forfeit: bool,
}

/// Makes `path` its first `kept` bytes and then `bytes`, durably.
fn write_after(path: &Path, kept: u64, bytes: &[u8]) -> Result<(), Error> {
    let write = || {
        let mut file = File::options().write(true).create(true).truncate(false).open(path)?;
        file.set_len(kept)?;
        file.seek(SeekFrom::Start(kept))?;
        file.write_all(bytes)?;
        file.sync_data()
    };
    write().map_err(Error::writing(path))
}

impl Plan {
    fn training_folder(&self, run: &Path) -> Option<PathBuf> {
        Some(self.config.training.as_ref()?.folder.clone().unwrap_or_else(|| run.join(RECORDS)))
    }

    /// The manifest of the training data of its run in `run`, with their `folder`.
    pub fn training_data(&self, run: &Path) -> Option<Value> {
        let folder = self.training_folder(run)?;
        let mut manifest = read_json(&folder.join(MANIFEST)).ok().filter(Value::is_object)?;
        manifest["folder"] = folder.display().to_string().into();
        Some(manifest)
    }
}

impl TrainingFiles {
    /// Those of the run in `run`, brought up to date, if `plan` asks for any.
    pub fn open(plan: &Plan, run: &Path) -> Result<Option<Self>, Error> {
        let (Some(output), Some(folder)) = (plan.config.training.clone(), plan.training_folder(run)) else {
            return Ok(None);
        };
        fs::create_dir_all(&folder).map_err(Error::writing(&folder))?;
        let lock = FileLock::try_take(&folder.join(LOCK)).map_err(Error::writing(&folder))?;
        let mut files = Self {
            output,
            game_type: if run_mode(&plan.config.mode) == "generate" { "generate" } else { "arena" },
            _lock: lock.ok_or_else(|| Error(tr!("run-locked", path = folder.display())))?,
            folder,
            database: Database::open(&run.join(DATABASE))?,
            last_key: 0,
            files: Vec::new(),
            index_length: 0,
            waiting_data: Vec::new(),
            waiting_lines: Vec::new(),
        };
        files.recover()?;
        files.catch_up()?;
        files.write_manifest()?;
        Ok(Some(files))
    }

    /// Refuses to start afresh beside another run's data, before anything has been set aside for that.
    pub fn check_free(plan: &Plan) -> Result<(), Error> {
        let named = plan.config.training.as_ref().and_then(|output| output.folder.as_deref());
        let own = plan.run_dir.as_ref().map(|run| identity(&run.join(RECORDS)));
        match named.filter(|&folder| plan.afresh && Some(identity(folder)) != own) {
            Some(folder) if folder.join(INDEX).metadata().is_ok_and(|index| index.len() > 0) => {
                Err(Error(tr!("training-foreign", path = folder.display())))
            }
            _ => Ok(()),
        }
    }

    fn path(&self, number: usize) -> PathBuf {
        self.folder.join(self.output.file_name(number as u32))
    }

    fn unwritten_games(&self) -> Result<Vec<Listed>, Error> {
        let query = format!(
            "SELECT id, game_name, ifnull(metadata_attributes_json ->> 'reason', '') FROM game
             WHERE id > {} AND NOT {INVALID} ORDER BY id",
            self.last_key
        );
        self.database.select(&query, |row| {
            let reason: String = row.get(2)?;
            let is_forfeit = FORFEITS.iter().any(|forfeit| forfeit.key() == reason);
            Ok(Listed { key: row.get(0)?, id: row.get(1)?, is_forfeit })
        })
    }

    /// Takes over the games that the index lists and the files hold whole. Nothing of another run's is touched.
    fn recover(&mut self) -> Result<(), Error> {
        let path = self.folder.join(INDEX);
        let foreign = Error(tr!("training-foreign", path = self.folder.display()));
        let mut index = match File::open(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return if self.has_data_files() { Err(foreign) } else { write_after(&path, 0, &[]) };
            }
            opened => BufReader::new(opened.map_err(Error::reading(&path))?),
        };
        let mut games = self.unwritten_games()?.into_iter();
        let mut text = Vec::new();
        let mut is_whole = true;
        let mut size = 0;
        while index.read_until(b'\n', &mut text).map_err(Error::reading(&path))? > 0 {
            // The last line may have been cut short.
            let Some(line) = text.strip_suffix(b"\n") else { break };
            let line: IndexLine = serde_json::from_slice(line).map_err(|_| foreign.clone())?;
            let is_ours = |game: &Listed| {
                game.id == line.game_id && line.file == self.output.file_name(line.file_index)
            };
            let game = games.next().filter(is_ours).ok_or_else(|| foreign.clone())?;
            let number = line.file_index as usize;
            if number != self.files.len() {
                size = self.path(number).metadata().map_or(0, |file| file.len());
            }
            is_whole &=
                line.byte_end <= size && (self.files.len().max(1)..=self.files.len() + 1).contains(&number);
            if is_whole {
                self.files.resize_with(number, DataFile::default);
                let file = &mut self.files[number - 1];
                file.games += 1;
                file.positions += line.positions;
                file.bytes = line.byte_end;
                self.last_key = game.key;
                self.index_length += text.len() as u64;
            }
            text.clear();
        }
        // With no game to make them from, they cannot be this run's.
        if self.files.is_empty() && self.has_data_files() && self.unwritten_games()?.is_empty() {
            return Err(foreign);
        }
        // The index goes first: it must never list bytes that are being made again.
        write_after(&path, self.index_length, &[])?;
        let later = (self.files.len() + 1..).map(|number| self.path(number));
        for stale in later.take_while(|path| path.exists()) {
            fs::remove_file(&stale).map_err(Error::writing(&stale))?;
        }
        match self.files.last() {
            Some(last) if self.size_of_last() > last.bytes => {
                write_after(&self.path(self.files.len()), last.bytes, &[])
            }
            _ => Ok(()),
        }
    }

    fn size_of_last(&self) -> u64 {
        self.path(self.files.len()).metadata().map_or(0, |file| file.len())
    }

    fn has_data_files(&self) -> bool {
        let is_data = |path: &PathBuf| {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            let number = stem.rsplit('_').next().and_then(|digits| digits.parse().ok());
            number.is_some_and(|number| path.ends_with(self.output.file_name(number)))
        };
        komadai_core::files::list(&self.folder).unwrap_or_default().iter().any(is_data)
    }

    /// Adds the games that the database has gained. Tells whether one of them was played without any score.
    pub fn catch_up(&mut self) -> Result<bool, Error> {
        // Someone may have taken the file that is being written.
        if self.files.last().is_some_and(|last| self.size_of_last() < last.bytes) {
            (self.last_key, self.index_length, self.files) = (0, 0, Vec::new());
            self.recover()?;
        }
        let mut lacks_scores = false;
        let mut bytes = Vec::new();
        for listed in self.unwritten_games()? {
            let record = rebuild(&self.database, &listed.id).map_err(Error::reading(&self.database.path))?;
            let game = Game::of(&record).filter(|_| !listed.is_forfeit);
            bytes.clear();
            let positions = game.as_ref().map_or(0, |game| self.output.format.encode(game, &mut bytes));
            lacks_scores |= positions == 0 && game.is_some_and(|game| !game.moves.is_empty());
            self.add(listed, positions as u64, &bytes)?;
        }
        self.flush().map(|()| lacks_scores)
    }

    fn add(&mut self, game: Listed, positions: u64, bytes: &[u8]) -> Result<(), Error> {
        let has_room = self.files.last().is_some_and(|last| {
            (last.positions == 0 || last.positions + positions <= self.output.most_positions)
                && self.output.most_games.is_none_or(|most| last.games < most)
        });
        if !has_room || self.waiting_data.len() > MOST_WAITING {
            self.flush()?;
        }
        let number = self.files.len() + usize::from(!has_room);
        self.files.resize_with(number, DataFile::default);
        let file = &mut self.files[number - 1];
        file.games += 1;
        file.positions += positions;
        file.bytes += bytes.len() as u64;
        let line = IndexLine {
            game_id: game.id,
            game_type: self.game_type.to_owned(),
            format: self.output.format.extension().to_owned(),
            file: self.output.file_name(number as u32),
            file_index: number as u32,
            record_index: file.games,
            positions,
            byte_start: file.bytes - bytes.len() as u64,
            byte_end: file.bytes,
        };
        self.waiting_data.extend(bytes);
        self.waiting_lines.extend(format!("{}\n", json!(line)).bytes());
        self.last_key = game.key;
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Error> {
        let Some(last) = self.files.last().filter(|_| !self.waiting_lines.is_empty()) else { return Ok(()) };
        let written = last.bytes - self.waiting_data.len() as u64;
        write_after(&self.path(self.files.len()), written, &self.waiting_data)?;
        write_after(&self.folder.join(INDEX), self.index_length, &self.waiting_lines)?;
        self.index_length += self.waiting_lines.len() as u64;
        self.waiting_data.clear();
        self.waiting_lines.clear();
        Ok(())
    }

    pub fn write_manifest(&self) -> Result<(), Error> {
        let format = self.output.format.extension();
        let total = |part: fn(&DataFile) -> u64| self.files.iter().map(part).sum::<u64>();
        let describe = |(number, file): (u32, &DataFile)| {
            json!({
                "file": self.output.file_name(number),
                "index": number,
                "format": format,
                "games": file.games,
                "positions": file.positions,
                "bytes": file.bytes,
            })
        };
        let manifest = json!({
            "schema_version": 2,
            "format": format,
            "file_prefix": self.output.prefix,
            "totals": {
                "games": total(|file| file.games),
                "positions": total(|file| file.positions),
                "bytes": total(|file| file.bytes),
                "files": self.files.len(),
            },
            "index": { "path": INDEX },
            "files": (1..).zip(&self.files).map(describe).collect::<Value>(),
        });
        write_json(&self.folder.join(MANIFEST), &manifest)
    }
}
