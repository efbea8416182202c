//! Who a player is, whatever rank or rating follows the name.

use komadai_core::record::Record;
use komadai_core::shogi::{ByColor, Color};
use komadai_core::text::half_width;
use serde::{Deserialize, Serialize};

use crate::digest::digest;

const TITLES: [&str; 9] = ["名人", "竜王", "王位", "王座", "棋王", "王将", "棋聖", "叡王", "アマ"];
const KANJI_NUMERALS: &str = "初一二三四五六七八九十";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    /// As the record gives it, or empty.
    pub name: Box<str>,
    /// The same for every way to write the name.
    key: i64,
}

/// One person's names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Players {
    names: Vec<String>,
    keys: Vec<i64>,
}

fn without_rating(name: &str) -> Option<&str> {
    let (name, inside) = name.strip_suffix([')', ']'])?.rsplit_once(['(', '['])?;
    let number = inside.trim_start_matches(['R', 'r']).trim_end_matches('?').trim();
    let is_rating = matches!(number.len(), 3 | 4) && number.bytes().all(|digit| digit.is_ascii_digit());
    (is_rating || without_rank(inside) == Some("")).then_some(name)
}

fn without_rank(name: &str) -> Option<&str> {
    let lower = name.to_ascii_lowercase();
    let unit = ["段", "級", "dan", "kyu"].into_iter().find(|unit| lower.ends_with(unit))?;
    let numbered = &name[..name.len() - unit.len()];
    let numbered = if unit.is_ascii() { numbered.trim_end_matches([' ', '-']) } else { numbered };
    let bare = numbered.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let is_apart = !bare.ends_with(|letter: char| letter.is_ascii_alphanumeric() || letter == '_');
    match numbered.len() - bare.len() {
        1 | 2 if is_apart => Some(bare),
        _ if unit.is_ascii() => None,
        0 => {
            let bare = numbered.strip_suffix(|letter| KANJI_NUMERALS.contains(letter))?;
            // No 段 is above ten, and a name may end in a numeral, as 加藤一二三 does.
            let bare = if unit == "級" { bare.trim_end_matches('十') } else { bare };
            Some(bare.strip_suffix("女流").unwrap_or(bare))
        }
        _ => Some(&numbered[..numbered.len() - 1]),
    }
}

/// `name` without the rank, title or rating that follows it.
pub fn plain_name(name: &str) -> String {
    // The long vowel of katakana is no hyphen.
    let narrow: String =
        name.chars().map(|letter| if letter == 'ー' { letter } else { half_width(letter) }).collect();
    let mut name = narrow.trim();
    let title = |name: &'_ str| TITLES.iter().find_map(|title| name.strip_suffix(title)).map(str::len);
    while let Some(shorter) = without_rating(name)
        .or_else(|| without_rank(name))
        .or_else(|| title(name).map(|length| &name[..length]))
        .map(str::trim_end)
        .filter(|shorter| !shorter.is_empty())
    {
        name = shorter;
    }
    name.to_owned()
}

impl Player {
    pub fn new(name: &str) -> Self {
        let plain: String = plain_name(name).to_lowercase().split_whitespace().collect();
        Self { name: name.trim().into(), key: digest(&[plain.as_bytes()]) }
    }

    pub fn both(record: &Record) -> ByColor<Self> {
        ByColor::from_fn(|color| Self::new(record.headers.player(color).unwrap_or_default()))
    }

    pub(crate) fn key(&self) -> i64 {
        self.key
    }

    /// A record that names nobody contradicts no other.
    pub(crate) fn may_be(&self, other: &Self) -> bool {
        self.key == other.key || self.name.is_empty() || other.name.is_empty()
    }
}

impl Players {
    pub fn new(names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut players = Self::default();
        for name in names {
            let player = Player::new(name.as_ref());
            if !player.name.is_empty() && !players.has(&player) {
                players.keys.push(player.key);
                players.names.push(player.name.into());
            }
        }
        players
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    pub fn has(&self, player: &Player) -> bool {
        self.keys.contains(&player.key)
    }

    /// Whether the player with `key` is this person, or nobody is named.
    pub(crate) fn admits(&self, key: i64) -> bool {
        self.keys.is_empty() || self.keys.contains(&key)
    }

    /// The side that this person played.
    pub fn side(&self, players: &ByColor<Player>) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.has(&players[color]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rank_or_rating_is_no_part_of_a_name() {
        let cases = [
            ("taro 2級", "taro"),
            ("taro_12　初段", "taro_12"),
            ("taro1 30級", "taro1"),
            ("ｔａｒｏ　３段", "taro"),
            ("加藤一二三九段", "加藤一二三"),
            ("山田十二級", "山田"),
            ("山田 女流二段", "山田"),
            ("山田アマ三段", "山田"),
            ("taro(1523)", "taro"),
            ("taro（R980）", "taro"),
            ("taro (三段)", "taro"),
            ("taro 3-Dan", "taro"),
            ("藤井竜王", "藤井"),
        ];
        for (written, plain) in cases {
            assert_eq!(plain_name(written), plain, "{written}");
        }
    }

    #[test]
    fn what_only_looks_like_a_rank_stays() {
        for name in ["Jordan", "user2dan", "初段", "名人", "Engine (2)", "上級", "階段", "スーパー", "taro 2"]
        {
            assert_eq!(plain_name(name), name);
        }
    }
}
