//! The positions that games start from.

use std::path::PathBuf;

use komadai_core::files::read_text;
use komadai_core::game::Rules;
use komadai_core::record::{NodeId, Record};
use komadai_core::shogi::{History, Move, Position};
use komadai_core::tr;

use super::Error;
use super::config::{Block, GameRules, MOST_PLIES, Paths};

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
    /// Of its file, from 1.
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
    fn parse(text: &str, line: usize, format: &str, rules: &GameRules) -> Result<Self, String> {
        let words: Vec<_> = text.split_whitespace().collect();
        let is_bare = words.iter().any(|word| word.parse::<Move>().is_ok())
            && !text.contains('/')
            && !text.contains("startpos");
        let text = if is_bare { format!("startpos {text}") } else { text.to_owned() };
        let game = text.parse::<History>().map_err(|error| error.to_string())?;
        if format == "sfen" && !game.moves().is_empty() {
            return Err(tr!("opening-has-moves"));
        }
        let number =
            words.split(|&word| word == "moves").next().and_then(|start| start.last()?.parse::<u32>().ok());
        let plies = (number.unwrap_or(1).saturating_sub(1)).saturating_add(game.moves().len() as u32);
        let most = rules.max_plies.unwrap_or(MOST_PLIES);
        if plies >= most {
            return Err(tr!("opening-too-long", plies = plies, most = most));
        }
        match (Rules { impasse: rules.impasse, max_plies: None, ..Rules::default() }).verdict(&game) {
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
    pub const KEYS: &str =
        "type source source_format selection_policy flip_policy sync_scope preserve_line_metadata";

    pub fn read(block: &Block<'_>, paths: &Paths, rules: &GameRules) -> Result<Self, Error> {
        let block = block.clone().keys(Self::KEYS, "")?;
        let kind = block.get("type").word("startpos file builtin")?;
        let flip = block.get("flip_policy").choice(&[
            ("pair_both", Flip::PairBoth),
            ("alternate", Flip::Alternate),
            ("random", Flip::Random),
            ("none", Flip::None),
        ])?;
        if block.get("sync_scope").word("game pair")? == "pair" && flip != Flip::PairBoth {
            return Err(block.get("sync_scope").error(tr!("opening-needs-pairs")));
        }
        let mut policies = [
            ("with_replacement", Selection::WithReplacement),
            ("without_replacement", Selection::WithoutReplacement),
            ("cycle", Selection::Cycle),
        ];
        policies.rotate_right(usize::from(kind == "builtin"));
        let selection = block.get("selection_policy").choice(&policies)?;
        let (source, text) = match kind {
            "file" => paths
                .file(&block.get("source"))
                .and_then(|path| Ok((Some(path.clone()), read_text(&path)?)))?,
            _ if block.get("source").is_given() => {
                return Err(block.get("source").error(tr!("opening-needs-type")));
            }
            "builtin" => (Some("builtin".into()), komadai_core::builtin::OPENINGS.to_owned()),
            _ => (None, "startpos".to_owned()),
        };
        let format = block.get("source_format").word("auto sfen usi_line")?;
        let path = source.clone().unwrap_or_default();
        let text = text.replace("\r\n", "\n");
        let lines = (1..).zip(text.split(['\n', '\r']).map(str::trim));
        let entries =
            lines.filter(|(_, text)| !text.is_empty() && !text.starts_with('#')).map(|(line, text)| {
                let place = || tr!("opening-place", path = path.display(), line = line);
                Opening::parse(text, line, format, rules).map_err(|cause| Error::at(place(), cause))
            });
        let entries = entries.collect::<Result<Vec<_>, _>>()?;
        if entries.is_empty() {
            return Err(Error::at(path.display(), tr!("opening-none")));
        }
        Ok(Self {
            selection: if source.is_some() { selection } else { Selection::Cycle },
            keeps_metadata: block.get("preserve_line_metadata").flag_or(false)?,
            source,
            entries,
            flip,
        })
    }

    /// `file:line`.
    pub fn id(&self, opening: &Opening) -> Option<String> {
        Some(format!("{}:{}", self.source.as_ref()?.file_name()?.display(), opening.line))
    }
}
