//! What a table shows of a game, and what filters ask of it. A library keeps them all in memory.

use std::fmt;

use jiff::civil::Date;
use komadai_core::record::{Ending, Headers, NodeId, Record};
use komadai_core::review::ReviewSummary;
use komadai_core::shogi::{ByColor, Color};
use komadai_core::text::half_width;
use serde::{Deserialize, Serialize};

use crate::naming::{Names, Tags};
use crate::player::Player;

/// It is never given to another game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct GameId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Outcome {
    Won(Color),
    Drawn,
    Unknown,
}

/// When a game began, by the clock of its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Moment {
    pub year: i16,
    pub month: i8,
    pub day: i8,
    /// Since midnight.
    second: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reviewed {
    No,
    Partly,
    Wholly,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    #[serde(skip)]
    pub id: GameId,
    #[serde(skip)]
    pub is_deleted: bool,
    pub outcome: Outcome,
    pub began: Option<Moment>,
    pub players: ByColor<Player>,
    pub event: Box<str>,
    pub plies: u32,
    pub tags: Tags,
    pub reviewed: Reviewed,
    pub accuracy: ByColor<Option<f32>>,
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Outcome {
    pub fn of(record: &Record) -> Self {
        match (record.winner_at(record.end_of_main_line()), record.ending()) {
            (Some(winner), _) => Self::Won(winner),
            (_, Some(Ending::Repetition | Ending::Impasse | Ending::Draw | Ending::MaxMoves)) => Self::Drawn,
            _ => Self::Unknown,
        }
    }

    pub fn winner(self) -> Option<Color> {
        if let Self::Won(winner) = self { Some(winner) } else { None }
    }
}

impl Moment {
    fn of(headers: &Headers) -> Option<Self> {
        let (day, time) = headers.began()?;
        let second = time.map(|time| time.duration_since(jiff::civil::Time::midnight()).as_secs() as u32);
        Some(Self { second, ..day.into() })
    }

    /// The day that a user has typed; or the first or last day of a year or a month.
    pub fn typed(text: &str, is_last: bool) -> Option<Self> {
        let text: String = text.trim().chars().map(half_width).collect();
        let parts: Vec<_> = text.split_terminator(['-', '/', '.', '年', '月', '日']).collect();
        let (year, month, day) = match parts[..] {
            [whole] if whole.len() == 8 && whole.is_ascii() => {
                (&whole[..4], Some(&whole[4..6]), Some(&whole[6..]))
            }
            [year, ..] if parts.len() <= 3 => (year, parts.get(1).copied(), parts.get(2).copied()),
            _ => return None,
        };
        let month = month.map_or(Some(if is_last { 12 } else { 1 }), |month| month.parse().ok())?;
        let first = Date::new(year.parse().ok().filter(|&year| year >= 1000)?, month, 1).ok()?;
        let day =
            day.map_or(Some(if is_last { first.days_in_month() } else { 1 }), |day| day.parse().ok())?;
        Date::new(first.year(), month, day).ok().map(Self::from)
    }

    /// The start of its day.
    pub fn day(self) -> Self {
        Self { second: None, ..self }
    }

    pub(crate) fn has_time(self) -> bool {
        self.second.is_some()
    }

    /// Whether both can be of one game, though one gives no time or no seconds.
    pub(crate) fn may_be(self, other: Self) -> bool {
        let agree = |(ours, theirs): (u32, u32)| {
            ours == theirs || ours / 60 == theirs / 60 && ours.min(theirs).is_multiple_of(60)
        };
        self.day() == other.day() && self.second.zip(other.second).is_none_or(agree)
    }
}

impl From<Date> for Moment {
    fn from(day: Date) -> Self {
        Self { year: day.year(), month: day.month(), day: day.day(), second: None }
    }
}

impl fmt::Display for Moment {
    /// The day, as `2027-01-02`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{:02}-{:02}", self.year, self.month, self.day)
    }
}

impl Summary {
    pub(crate) fn of(record: &Record, review: Option<&ReviewSummary>) -> Self {
        Self {
            id: GameId::default(),
            is_deleted: false,
            outcome: Outcome::of(record),
            began: Moment::of(&record.headers),
            players: Player::both(record),
            event: record.headers.get(Headers::EVENT).unwrap_or_default().into(),
            plies: record.line_from(NodeId::ROOT).filter_map(|node| record[node].step().mv()).count() as u32,
            tags: Names::of(record).tags(),
            reviewed: match review {
                None => Reviewed::No,
                Some(review) if review.moves.len() < review.length => Reviewed::Partly,
                Some(_) => Reviewed::Wholly,
            },
            accuracy: ByColor::from_fn(|color| Some(review?.sides[color].accuracy? as f32)),
        }
    }

    /// Whether nothing in the headers says that these are two games.
    pub(crate) fn may_be(&self, other: &Self) -> bool {
        Color::ALL.into_iter().all(|color| self.players[color].may_be(&other.players[color]))
            && self.began.zip(other.began).is_none_or(|(ours, theirs)| ours.may_be(theirs))
    }

    /// The order in which games were played. Those with no date come first.
    pub fn chronology(&self) -> (Option<Moment>, GameId) {
        (self.began, self.id)
    }
}
