//! The positions that games start from.

use std::path::{Path, PathBuf};

use komadai_core::game::Rules;
use komadai_core::record::{NodeId, Record};
use komadai_core::shogi::{History, Move, Position};
use komadai_core::tr;

use super::rules::{GameRules, MOST_PLIES};
use crate::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flip {
    PairBoth,
    Alternate,
    Random,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selection {
    WithReplacement,
    WithoutReplacement,
    /// Without replacement, and again from all of them when they run out.
    Cycle,
    /// In their order from the one at this index, and then from the first.
    Sequential {
        first: u32,
    },
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Opening {
    /// Before its moves.
    origin: Position,
    /// After its moves.
    pub position: Position,
    /// The plies before it, by its SFEN's move number and its moves.
    pub plies: u32,
    pub moves: Box<[Move]>,
    /// Of its file, from 1. Among records or a book's lines, its number.
    pub line: usize,
}

#[derive(Clone, Debug)]
pub struct OpeningSet {
    /// None if every game starts from the even position.
    pub source: Option<PathBuf>,
    pub entries: Vec<Opening>,
    pub flip: Flip,
    pub selection: Selection,
    pub keeps_metadata: bool,
}

impl Opening {
    /// One from each line of `text`, which is that of the file at `path`.
    pub fn parse_all(
        text: &str,
        path: &Path,
        allows_moves: bool,
        rules: &GameRules,
    ) -> Result<Vec<Self>, Error> {
        let mut openings = Vec::new();
        for (line, text) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r']).map(str::trim)) {
            if text.is_empty() || text.starts_with('#') {
                continue;
            }
            let place = || tr!("opening-place", path = path.display(), line = line);
            openings.push(
                Self::parse(text, line, allows_moves, rules).map_err(|cause| Error::at(place(), cause))?,
            );
        }
        if openings.is_empty() {
            return Err(Error::at(path.display(), tr!("opening-none")));
        }
        Ok(openings)
    }

    fn parse(text: &str, line: usize, allows_moves: bool, rules: &GameRules) -> Result<Self, String> {
        let words: Vec<_> = text.split_whitespace().collect();
        let is_bare = words.iter().any(|word| word.parse::<Move>().is_ok())
            && !text.contains('/')
            && !text.contains("startpos");
        let text = if is_bare { format!("startpos {text}") } else { text.to_owned() };
        let game = text.parse::<History>().map_err(|error| error.to_string())?;
        if !allows_moves && !game.moves().is_empty() {
            return Err(tr!("opening-has-moves"));
        }
        let number =
            words.split(|&word| word == "moves").next().and_then(|start| start.last()?.parse::<u32>().ok());
        Self::after(&game, number.unwrap_or(1).saturating_sub(1), line, rules)
    }

    /// The one at the end of `game`, which begins `earlier_plies` into a game.
    pub fn after(game: &History, earlier_plies: u32, line: usize, rules: &GameRules) -> Result<Self, String> {
        let plies = earlier_plies.saturating_add(game.moves().len() as u32);
        let most = rules.max_plies.unwrap_or(MOST_PLIES);
        if plies >= most {
            return Err(tr!("opening-too-long", plies = plies, most = most));
        }
        match (Rules { impasse: rules.impasse, max_plies: None, ..Rules::default() }).verdict(game) {
            Some(outcome) => Err(tr!("opening-is-over", explanation = outcome.explanation)),
            None => Ok(Self {
                origin: *game.start(),
                position: *game.position(),
                plies,
                moves: game.moves().into(),
                line,
            }),
        }
    }

    /// With its move number.
    pub fn sfen(&self) -> String {
        format!("{} {}", self.position.sfen(), self.plies + 1)
    }

    /// The plies before its first move, by its SFEN's move number.
    pub fn moves_before(&self) -> u32 {
        self.plies - self.moves.len() as u32
    }

    /// With its moves, which count for repetition.
    pub fn start(&self) -> History {
        let origin = History::numbered(self.origin, self.moves_before() + 1).expect("it has been checked");
        origin.followed_by(self.moves.iter().copied()).expect("they have been checked")
    }

    /// A record that begins with it, and the node from which the engines play on.
    pub fn record(&self) -> (Record, NodeId) {
        let mut record = Record::from(&self.start());
        record.moves_before = self.moves_before();
        let tip = record.end_of_main_line();
        (record, tip)
    }
}

impl OpeningSet {
    /// `file:line`.
    pub fn id(&self, opening: &Opening) -> Option<String> {
        Some(format!("{}:{}", self.source.as_ref()?.file_name()?.display(), opening.line))
    }
}
