//! The files of a review: handing out their games one at a time, and adding to the results that are there.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use crate::files::{self, FileError, InputFile, SaveName, Saved, identity};
use crate::record::{self, Format, Loss, NodeId, Reading, Record};
use crate::review::{self, Reviewer};
use crate::tr;

/// The games that are still to be reviewed. Only those of one file are in memory.
pub(super) struct Queue {
    /// Each with its content, if it cannot be read a second time.
    inputs: VecDeque<(InputFile, Option<Reading>)>,
    games: VecDeque<QueuedGame>,
    /// The results of that file's games, whose numbers in it may have changed.
    numbered_results: OnceCell<HashMap<u64, Vec<PathBuf>>>,
    output: Option<Output>,
    input_paths: HashSet<PathBuf>,
    /// The files that belong to the games handed out so far.
    claimed: HashSet<PathBuf>,
    aside: PathBuf,
    handed_out: usize,
    pub position_count: usize,
}

enum Output {
    File(PathBuf),
    Folder(PathBuf),
}

pub(super) struct QueuedGame {
    /// Its place among all the games.
    pub index: usize,
    pub input: Arc<InputFile>,
    /// Its number in the file, if that has several.
    number: Option<usize>,
    format: Format,
    pub record: Record,
    /// The positions that it was counted as, before any earlier result took the record's place.
    pub position_count: usize,
    earlier: Option<EarlierResult>,
}

/// The file in which the game is saved already.
struct EarlierResult {
    path: PathBuf,
    format: Format,
    modified: Option<SystemTime>,
    /// Whether the game's source has notes or moves that the file is still to get.
    is_behind: bool,
}

/// The games that can be reviewed, each with its number if there are several, and its count of positions.
fn sound_games(reading: Reading, report: &dyn Fn(String)) -> Vec<(Option<usize>, Record, usize)> {
    for damage in &reading.damage {
        report(damage.to_string());
    }
    // A copy of what could be read of a damaged game might be taken for the whole.
    let damaged: HashSet<_> = reading.damage.iter().map(|damage| damage.game).collect();
    let count = reading.games.len();
    let mut games = Vec::new();
    for (at, record) in reading.games.into_iter().enumerate().filter(|(at, _)| !damaged.contains(at)) {
        match Reviewer::position_count(&record) {
            Ok(positions) => games.push(((count > 1).then_some(at + 1), record, positions)),
            Err(error) => report(error.to_string()),
        }
    }
    games
}

/// The record in the file at `path`, if that is `source`'s game and nothing else.
fn same_game(path: &Path, source: &Record) -> Option<(Record, EarlierResult)> {
    let modified = files::modified(path).filter(|_| path.is_file())?;
    let Reading { mut games, format, damage, .. } = files::read_record(path).ok()?;
    let record =
        games.pop().filter(|record| games.is_empty() && damage.is_empty() && record.is_same_game(source))?;
    // The content tells the encoding, and the name the format.
    let named = Format::from_path(path).filter(|named| named.in_utf8() != format).unwrap_or(format);
    Some((
        record,
        EarlierResult { path: path.to_owned(), format: named, modified: Some(modified), is_behind: false },
    ))
}

impl Output {
    fn check_writable(&self) -> Result<(), FileError> {
        match self {
            Self::File(file) => files::check_writable(file),
            Self::Folder(folder) => files::check_writable_folder(folder),
        }
    }
}

fn moves_key(record: &Record) -> u64 {
    let mut hasher = DefaultHasher::new();
    for mv in record.line_from(NodeId::ROOT).filter_map(|node| record[node].step().mv()) {
        mv.hash(&mut hasher);
    }
    hasher.finish()
}

/// The stems under which `folder` has results of `input`'s games, by their moves.
fn numbered_results(input: &InputFile, folder: &Path) -> HashMap<u64, Vec<PathBuf>> {
    let mut results: HashMap<_, Vec<_>> = HashMap::new();
    for number in 0.. {
        let stem = input.stem_in(folder, (number > 0).then_some(number));
        let paths: Vec<_> = existing_copies(&stem).flatten().collect();
        if number > 0 && paths.is_empty() {
            break;
        }
        for reading in paths.iter().filter_map(|path| files::read_record(path).ok()) {
            results.entry(moves_key(&reading.games[0])).or_default().push(stem.clone());
        }
    }
    results
}

/// The records named `stem`, then those named `stem (2)`, and so on while there are any.
fn existing_copies(stem: &Path) -> impl Iterator<Item = Vec<PathBuf>> {
    let named = move |copy| Format::ALL.map(|format| files::numbered(stem, copy, format.extension()));
    (1..)
        .map(move |copy| Vec::from_iter(named(copy).into_iter().filter(|path| path.exists())))
        .take_while(|paths| !paths.is_empty())
}

impl Queue {
    /// Reads every file once, to count the work and to `report` what is wrong before any is done.
    pub fn new(
        paths: &[PathBuf],
        out: Option<PathBuf>,
        aside: PathBuf,
        report: &dyn Fn(String),
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Self, String> {
        let found = files::find(paths, out.as_deref());
        let mut is_many = found.len() > 1;
        let mut inputs = VecDeque::new();
        let mut position_count = 0;
        for input in found.into_iter().take_while(|_| !is_cancelled()) {
            let report = |cause: String| report(format!("{}: {cause}", input.path.display()));
            let Ok(reading) = input.open().map_err(report) else { continue };
            is_many |= reading.games.len() > 1;
            let kept = (!input.path.is_file()).then(|| reading.clone());
            for (.., positions) in sound_games(reading, &report) {
                position_count += positions;
            }
            inputs.push_back((input, kept));
        }
        let has_folder = paths.iter().any(|path| path.is_dir());
        let output = match out {
            Some(out) if files::is_folder_for_results(&out, is_many || has_folder) => {
                Some(Output::Folder(out))
            }
            Some(out) if is_many => return Err(tr!("review-needs-folder", path = out.display())),
            out => out.map(Output::File),
        };
        if position_count > 0
            && let Some(output) = &output
        {
            output.check_writable().map_err(|error| error.to_string())?;
        }
        let input_paths = inputs.iter().map(|(input, _)| identity(&input.path)).collect();
        Ok(Self {
            inputs,
            games: VecDeque::new(),
            numbered_results: OnceCell::new(),
            output,
            input_paths,
            claimed: HashSet::new(),
            aside,
            handed_out: 0,
            position_count,
        })
    }

    /// The next game, as its result stands if it has one.
    pub fn next(&mut self, report: &dyn Fn(String)) -> Option<QueuedGame> {
        loop {
            while let Some(mut game) = self.games.pop_front() {
                if self.resume(&mut game) {
                    game.index = self.handed_out;
                    self.handed_out += 1;
                    return Some(game);
                }
            }
            let (input, kept) = self.inputs.pop_front()?;
            match kept.map_or_else(|| input.open(), Ok) {
                Ok(reading) => {
                    self.numbered_results.take();
                    let input = Arc::new(input);
                    let format = reading.format;
                    for (number, record, position_count) in sound_games(reading, &drop) {
                        let input = input.clone();
                        self.games.push_back(QueuedGame {
                            index: 0,
                            input,
                            number,
                            format,
                            record,
                            position_count,
                            earlier: None,
                        });
                    }
                }
                Err(cause) => report(format!("{}: {cause}", input.path.display())),
            }
        }
    }

    /// Puts the game's earlier result in its place. False if that file is an input which has had its turn.
    fn resume(&mut self, game: &mut QueuedGame) -> bool {
        let own = identity(&game.input.path);
        if self.claimed.contains(&own) {
            return false;
        }
        let found = match &self.output {
            None => None,
            Some(Output::File(file)) if Format::from_path(file).is_none_or(holds_variations) => {
                same_game(file, &game.record)
            }
            // The last review may have gone to another format, beside it.
            Some(Output::File(file)) => Self::earlier_result(&file.with_extension(""), game, |_| true),
            Some(Output::Folder(folder)) => {
                let is_free = |path: &Path| !self.claimed.contains(path) || self.input_paths.contains(path);
                let elsewhere = || {
                    let results = self.numbered_results.get_or_init(|| numbered_results(&game.input, folder));
                    results
                        .get(&moves_key(&game.record))?
                        .iter()
                        .find_map(|stem| Self::earlier_result(stem, game, is_free))
                };
                Self::earlier_result(&game.input.stem_in(folder, game.number), game, is_free)
                    .or_else(elsewhere)
            }
        };
        let Some((mut record, mut earlier)) = found else { return true };
        if !self.claimed.insert(identity(&earlier.path)) {
            return false;
        }
        let before = record.clone();
        let mut notes = game.record.clone();
        review::clear(&mut notes);
        earlier.is_behind = record.merge(&notes).is_ok() && record != before;
        game.record = record;
        game.earlier = Some(earlier);
        true
    }

    /// The latest review of `game` among the names from `stem` whose identity `is_free`, or else the game's own
    /// file if that has such a name.
    fn earlier_result(
        stem: &Path,
        game: &QueuedGame,
        is_free: impl Fn(&Path) -> bool,
    ) -> Option<(Record, EarlierResult)> {
        let own = identity(&game.input.path);
        for existing in existing_copies(stem) {
            let results = existing
                .iter()
                .filter(|path| is_free(&identity(path)))
                .filter_map(|path| same_game(path, &game.record));
            let best = results
                .map(|(record, earlier)| (review::is_reviewed(&record), record, earlier))
                .filter(|(is_reviewed, _, earlier)| *is_reviewed || identity(&earlier.path) == own)
                .max_by_key(|(is_reviewed, _, earlier)| (*is_reviewed, earlier.modified));
            if let Some((_, record, earlier)) = best {
                return Some((record, earlier));
            }
        }
        None
    }

    /// Writes `game`, unless there is no output or its file is up to date.
    pub fn save(&mut self, game: &QueuedGame, has_findings: bool) -> Result<Option<Saved>, FileError> {
        let Some(output) = &self.output else { return Ok(None) };
        if let Some(earlier) = game.earlier.as_ref().filter(|earlier| !has_findings && !earlier.is_behind) {
            return Ok(Some(Saved {
                path: earlier.path.clone(),
                modified: earlier.modified,
                set_aside: None,
            }));
        }
        let (stem, typed) = match output {
            Output::File(file) => (file.with_extension(""), Some(file)),
            Output::Folder(folder) => (game.input.stem_in(folder, game.number), None),
        };
        let named = Format::from_path(typed.unwrap_or(&game.input.path));
        let wanted = game.earlier.as_ref().map(|earlier| earlier.format).or(named).unwrap_or(game.format);
        let holds_all = record::losses(&game.record, wanted).iter().all(Loss::is_minor);
        let format = if holds_all { wanted } else { record::lossless_format(&game.record, wanted) };
        // The user may have saved notes in the result while the engine was searching.
        let unchanged =
            game.earlier.as_ref().filter(|earlier| earlier.modified == files::modified(&earlier.path));
        let is_reserved = |path: &Path| self.claimed.contains(&identity(path));
        let name = match (unchanged, typed) {
            (Some(earlier), _) if holds_all => {
                SaveName::Own { path: &earlier.path, modified: earlier.modified }
            }
            (_, Some(file)) if holds_all && named.is_none_or(|named| named.in_utf8() == format.in_utf8()) => {
                SaveName::Typed(file)
            }
            _ => SaveName::Derived { stem: &stem, is_reserved: &is_reserved },
        };
        let saved = files::save(std::slice::from_ref(&game.record), format, name, &self.aside)?;
        self.claimed.insert(identity(&saved.path));
        Ok(Some(saved))
    }
}

fn holds_variations(format: Format) -> bool {
    matches!(format, Format::Kif | Format::Kifu | Format::Ki2 | Format::Ki2u | Format::Jkf)
}
