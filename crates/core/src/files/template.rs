//! A file's name, made from a record by a template such as `{date}_{sente}_{gote}`.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::safe_name;
use crate::record::{Headers, NodeId, Record};
use crate::shogi::Color;
use crate::tr;

const FIELDS: [&str; 6] = ["{date}", "{time}", "{event}", "{sente}", "{gote}", "{moves}"];
const SEPARATORS: [char; 4] = ['_', '-', ' ', '　'];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct NameTemplate(String);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", tr!("template-unknown-field", text = .0, known = NameTemplate::fields()))]
pub struct UnknownField(pub String);

/// The text between fields, and the fields with their braces.
fn parts(template: &str) -> impl Iterator<Item = &str> {
    template
        .split_inclusive('}')
        .flat_map(|part| <[&str; 2]>::from(part.split_at(part.find('{').unwrap_or(part.len()))))
}

/// The day on which the game began as `20270102`, and the hour as `1830`. With no date, those of `now`.
fn began(headers: &Headers, now: jiff::civil::DateTime) -> [String; 2] {
    let (day, time) = headers.began().unwrap_or((now.date(), Some(now.time())));
    let time = time.map(|time| time.strftime("%H%M").to_string());
    [day.strftime("%Y%m%d").to_string(), time.unwrap_or_default()]
}

impl NameTemplate {
    pub fn fields() -> String {
        FIELDS.join(" ")
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The name with no extension, unless it comes out empty. An empty field takes its separator with it.
    pub fn stem(&self, record: &Record, now: jiff::civil::DateTime) -> Option<String> {
        let headers = &record.headers;
        let [date, time] = began(headers, now);
        let [sente, gote] = Color::ALL.map(|color| headers.player(color).unwrap_or(""));
        let moves = record.line_from(NodeId::ROOT).filter_map(|node| record[node].step().mv()).count();
        let values =
            [&date, &time, headers.get(Headers::EVENT).unwrap_or("").trim(), sente, gote, &moves.to_string()];
        let mut stem = String::new();
        for part in parts(&self.0) {
            match FIELDS.iter().position(|&field| field == part).map(|index| values[index]) {
                Some("") => stem.truncate(stem.trim_end_matches(SEPARATORS).len()),
                Some(value) => stem.push_str(value),
                None => stem.push_str(part),
            }
        }
        Some(safe_name(stem.trim_matches(SEPARATORS).trim_start_matches('.'))).filter(|stem| !stem.is_empty())
    }
}

impl FromStr for NameTemplate {
    type Err = UnknownField;

    fn from_str(text: &str) -> Result<Self, UnknownField> {
        match parts(text).find(|part| part.contains(['{', '}']) && !FIELDS.contains(part)) {
            Some(unknown) => Err(UnknownField(unknown.to_owned())),
            None => Ok(Self(text.to_owned())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::read_text;

    fn stem(template: &str, headers: &str) -> Option<String> {
        let record = &read_text(&format!("{headers}\n▲76歩△34歩")).unwrap().games[0];
        template.parse::<NameTemplate>().unwrap().stem(record, jiff::civil::date(2030, 4, 5).at(6, 7, 0, 0))
    }

    #[test]
    fn fields_come_from_the_headers_and_an_empty_one_leaves_no_gap() {
        let template = "{date}_{time}_{event}_{sente}-{gote} {moves}手";
        let full = "開始日時：2026/1/2(金) 9:05:00\n棋戦：例会 A/B\n先手：太郎\n後手：{sente}";
        assert_eq!(stem(template, full).unwrap(), "20260102_0905_例会 A_B_太郎-{sente} 2手");
        assert_eq!(stem(template, "対局日：２０２６年１月２日\n後手：花子").unwrap(), "20260102-花子 2手");
        assert_eq!(stem(template, "").unwrap(), "20300405_0607 2手");
        assert_eq!(stem("{sente}_{gote}", ""), None);
    }

    #[test]
    fn an_unknown_field_is_named() {
        for (template, unknown) in [("{date}_{black}", "{black}"), ("a{date", "{date"), ("date}", "date}")] {
            assert_eq!(template.parse::<NameTemplate>(), Err(UnknownField(unknown.into())));
        }
    }
}
