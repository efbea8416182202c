//! What a record says about its game: players, dates, event.

use jiff::civil::{Date, Time};

use crate::shogi::Color;
use crate::text::half_width;

/// Keys are those of KIF, in the order in which they came.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Headers(Vec<(String, String)>);

impl Headers {
    pub const STARTED: &str = "開始日時";
    pub const ENDED: &str = "終了日時";
    pub const EVENT: &str = "棋戦";
    pub const TIME_CONTROL: &str = "持ち時間";

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.iter().find(|&(known, _)| known == key).map(|(_, value)| value)
    }

    pub fn set(&mut self, key: &str, value: impl Into<String>) {
        match self.0.iter_mut().find(|(known, _)| known == key) {
            Some((_, old)) => *old = value.into(),
            None => self.0.push((key.to_owned(), value.into())),
        }
    }

    /// Adds a line of a file: a key that comes again gets a further line.
    pub(super) fn append(&mut self, key: &str, value: &str) {
        match self.0.iter_mut().find(|(known, _)| known == key) {
            Some((_, old)) if old.is_empty() || old == value => value.clone_into(old),
            Some((_, old)) => old.extend(["\n", value]),
            None => self.0.push((key.to_owned(), value.to_owned())),
        }
    }

    pub(super) fn count(&self) -> usize {
        self.0.len()
    }

    pub fn remove(&mut self, key: &str) {
        self.0.retain(|(known, _)| known != key);
    }

    /// The day on which the game began, and the time of day if that is given.
    pub fn began(&self) -> Option<(Date, Option<Time>)> {
        let written = self.get(Self::STARTED).filter(|text| !text.is_empty()).or(self.get("対局日"))?;
        let written: String = written.chars().map(half_width).collect();
        let mut numbers =
            written.split(|letter: char| !letter.is_ascii_digit()).filter(|digits| !digits.is_empty());
        let year = numbers.next()?.parse().ok().filter(|&year| year >= 1000)?;
        let mut next = || numbers.next()?.parse().ok();
        let day = Date::new(year, next()?, next()?).ok()?;
        let mut time = || Time::new(next()?, next()?, next().unwrap_or(0), 0).ok();
        Some((day, time()))
    }

    /// The key under which `color`'s name stands: 下手 and 上手 if the record uses them.
    pub fn player_key(&self, color: Color) -> &'static str {
        let (even, handicap) = color.pick(("先手", "下手"), ("後手", "上手"));
        let filled = |key| self.get(key).is_some_and(|name| !name.trim().is_empty());
        if self.get(handicap).is_some() && !filled(even) { handicap } else { even }
    }

    pub fn player(&self, color: Color) -> Option<&str> {
        self.get(self.player_key(color)).map(str::trim).filter(|name| !name.is_empty())
    }

    pub fn set_player(&mut self, color: Color, name: impl Into<String>) {
        self.set(self.player_key(color), name);
    }
}
