//! Tells the kinds of line in KIF apart.

use super::moves::is_prose;
use super::{EXACT_ENDING, HANDICAP, MOVES_BEFORE};
use crate::record::bod::EDGES;
use crate::record::ending::named_side;
use crate::record::lines::{after_sign, any_number, is_decoration, is_digit, number};
use crate::record::preset;
use crate::shogi::Color;
use crate::shogi::notation::{Written, digit};
use crate::text::half_width;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Line<'a> {
    Ignored,
    Comment(&'a str),
    Bookmark(&'a str),
    Header(&'a str, &'a str),
    Handicap(&'a str),
    Sfen(&'a str),
    Row(&'a str),
    Hand(Color, &'a str),
    Turn(Color),
    /// `手数＝N`, and the text after it, which may give the last move.
    MovesPlayed(u64, &'a str),
    /// The same count, where the file's numbers take no account of it.
    MovesBefore(u64),
    /// The heading `手数----指手--`.
    Table,
    /// The number of the move that is replaced, and the text after it.
    Variation(Option<u64>, &'a str),
    ExactEnding(&'a str),
    /// Moves, a result or free text.
    Words(&'a str),
}

fn is_colon(letter: char) -> bool {
    matches!(letter, '：' | ':' | '︓' | '﹕' | '∶')
}

fn skip_colon(text: &str) -> &str {
    text.trim_start_matches(|letter: char| {
        letter.is_whitespace() || is_colon(letter) || half_width(letter) == '='
    })
}

fn variation(line: &str) -> Option<Line<'_>> {
    let after = line.trim_start_matches(['【', '[', '(', '（']).strip_prefix("変化")?;
    let Some((ply, rest)) = any_number(skip_colon(after).trim_start_matches('第')) else {
        return after.trim_start().chars().next().is_none_or(is_colon).then_some(Line::Variation(None, line));
    };
    // In "変化2：15手" the first number counts the variations.
    let counted = rest.trim_start().strip_prefix(is_colon).and_then(|rest| number(rest.trim_start()));
    let (ply, rest) = counted.unwrap_or((ply, rest));
    let rest = rest.trim_start().trim_start_matches(['手', '目', '】', ']', ')', '）']);
    Some(Line::Variation(Some(ply), rest.trim_start_matches("から").trim_start_matches("より")))
}

fn hand(line: &str) -> Option<Line<'_>> {
    let (color, rest) = named_side(line).unwrap_or((Color::Black, line));
    let rest = skip_colon(rest).trim_start_matches('の').trim_start();
    let pieces = ["持駒", "持ち駒", "持ちゴマ", "手駒"].iter().find_map(|word| rest.strip_prefix(word))?;
    Some(Line::Hand(color, skip_colon(pieces).trim_end()))
}

fn turn(line: &str) -> Option<Line<'_>> {
    let line =
        line.trim_matches(|letter| "()[]【】「」。.".contains(half_width(letter))).trim_end_matches("です");
    let (color, rest) = named_side(line.strip_prefix("手番").map_or(line, skip_colon))?;
    let is_turn = ["番", "の番", "の手番", "手番"].contains(&rest.trim()) || line.starts_with("手番");
    is_turn.then_some(Line::Turn(color))
}

fn counter(line: &str) -> Option<Line<'_>> {
    let rest = line.strip_prefix("手数")?.trim_start();
    if let Some((played, rest)) = after_sign(rest, &['=']).and_then(|rest| number(rest.trim_start())) {
        return Some(Line::MovesPlayed(played, rest));
    }
    let is_table =
        after_sign(rest, &['-', '─']).is_some() || rest.contains("指手") || rest.contains("指し手");
    (is_table && !rest.starts_with(is_colon)).then_some(Line::Table)
}

/// The usual spelling of a key that decides something: ▲先手 and 先　手 are 先手.
fn usual_key(key: &str) -> &str {
    let letters = || key.chars().filter(|letter| letter.is_alphanumeric());
    match key {
        "▲" | "☗" | "先手番" | "先手名" | "Sente" | "sente" | "Black" => "先手",
        "△" | "☖" | "後手番" | "後手名" | "Gote" | "gote" | "White" => "後手",
        "Handicap" => HANDICAP,
        _ if ["手合", "手合い", "手合い割", "手合割り"].iter().any(|other| letters().eq(other.chars())) => {
            HANDICAP
        }
        _ => ["先手", "後手", "下手", "上手", HANDICAP]
            .into_iter()
            .find(|usual| letters().eq(usual.chars()))
            .unwrap_or(key),
    }
}

/// The header that follows Sente's name on the same line, and the name without it.
pub fn second_player<'a>(key: &str, value: &'a str) -> Option<(&'a str, Line<'a>)> {
    let other = match key {
        "先手" => "後手",
        "下手" => "上手",
        _ => return None,
    };
    let (name, rest) = value.split_at(value.find(other)?);
    let name = name.trim_end_matches(['△', '☖']);
    let is_parted =
        name.ends_with(char::is_whitespace) && rest[other.len()..].trim_start().starts_with(is_colon);
    Some((name.trim_end(), header(rest).filter(|_| is_parted)?))
}

fn header(line: &str) -> Option<Line<'_>> {
    let bracketed = line.strip_prefix('【').and_then(|rest| rest.split_once('】'));
    let (key, value) = match bracketed.filter(|(_, value)| !value.is_empty()) {
        Some((key, value)) => (key, skip_colon(value)),
        None => line.split_once(is_colon).or_else(|| {
            // Only these keys are sure to be keys with no colon after them.
            let (key, value) =
                line.split_once(|letter: char| letter.is_whitespace() || half_width(letter) == '=')?;
            let is_name = ["先手", "後手", "下手", "上手"].contains(&key)
                && !value.contains(['勝', '負', '投', '▲', '△']);
            (is_name && named_side(value.trim()).is_none() || usual_key(key) == HANDICAP)
                .then_some((key, value))
        })?,
    };
    let is_time_or_address = key.ends_with(is_digit) && value.starts_with(is_digit) && key.contains(' ')
        || value.starts_with("//") && key.ends_with(['p', 's']);
    let key = usual_key(key.trim());
    let value = value.trim();
    Some(match key {
        _ if key.is_empty() || is_time_or_address => return None,
        HANDICAP => Line::Handicap(value),
        "棋譜" | "指し手" | "指手" | "手順" | "初手から" if Written::scan(value).is_some() => {
            Line::Words(value)
        }
        _ if key.eq_ignore_ascii_case("sfen") => Line::Sfen(value),
        _ => Line::Header(key, value),
    })
}

/// `line` as the name of a player. `先手：７六歩` may be that, or a move.
pub fn player(line: &str) -> Option<Line<'_>> {
    let is_player = |header: &Line| matches!(header, Line::Header("先手" | "後手" | "下手" | "上手", _));
    line.contains(is_colon).then(|| header(line))?.filter(is_player)
}

impl<'a> Line<'a> {
    /// A `#` begins a remark after what sets the game up. In a name or a comment it is text.
    pub fn of(line: &'a str) -> Self {
        let before_remark = line.find('#').filter(|&at| at > 0).map(|at| Self::of_whole(&line[..at]));
        match before_remark {
            Some(
                kind @ (Self::Ignored
                | Self::Handicap(_)
                | Self::Sfen(_)
                | Self::Row(_)
                | Self::Hand(..)
                | Self::Turn(_)),
            ) => kind,
            _ => Self::of_whole(line),
        }
    }

    fn of_whole(line: &'a str) -> Self {
        let mut letters = line.chars();
        let first = letters.next().map_or(' ', half_width);
        let rest = letters.as_str();
        let trimmed = line.trim_end();
        match first {
            '*' => Self::Comment(rest),
            '※' => Self::Comment(line),
            '/' if rest.starts_with('/') => Self::Comment(line),
            '&' => Self::Bookmark(rest),
            '#' if let Some((count, _)) = line.strip_prefix(MOVES_BEFORE).and_then(number) => {
                Self::MovesBefore(count)
            }
            '#' => line.strip_prefix(EXACT_ENDING).map_or(Self::Ignored, Self::ExactEnding),
            '\\' if let Some((key, value)) = rest.split_once('：') => Self::Header(key, value.trim()),
            '9' if line
                .chars()
                .filter(|letter| !letter.is_whitespace())
                .map(digit)
                .eq((1..=9).rev().map(Some)) =>
            {
                Self::Ignored
            }
            '0'..='9' => Self::Words(trimmed),
            _ if EDGES.contains(&first) => Self::Row(trimmed),
            _ if is_decoration(line) || ["盤面回転", "盤面反転"].contains(&trimmed) => Self::Ignored,
            _ if line.starts_with("まで") => Self::Words(trimmed),
            _ if let Some((_, rest)) = Written::scan(line) => {
                is_prose(rest).then(|| player(trimmed)).flatten().unwrap_or(Self::Words(trimmed))
            }
            _ if trimmed.ends_with(['落', 'ち'])
                && trimmed.len() < 20
                && preset::position(trimmed).is_some() =>
            {
                Self::Handicap(trimmed)
            }
            _ => [variation, hand, turn, counter, header]
                .iter()
                .find_map(|kind| kind(trimmed))
                .unwrap_or(Self::Words(trimmed)),
        }
    }
}
