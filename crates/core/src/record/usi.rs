//! USI's `position` command and bare SFEN, a game to a line.

use super::builder::{Builder, Games};
use super::lines::{Lines, is_decoration, may_hold_a_move, number, offset_in, word_starts};
use super::{Cause, Ending, Format, Headers, ReadError, Record, visit};
use crate::shogi::notation::Written;
use crate::shogi::{History, Move, Position, Role, SfenError};
use crate::text::half_width;

pub fn write(out: &mut String, record: &Record) {
    if *record.start() == Position::start() && record.moves_before == 0 {
        out.push_str("position startpos")
    } else {
        out.extend(["position sfen ", &record.start().sfen(), " ", &record.number(1).to_string()])
    }
    for (ply, mv) in visit::main_line(record).filter_map(|visit| record[visit.node].step().mv()).enumerate() {
        out.push_str(if ply == 0 { " moves " } else { " " });
        mv.write_usi(out);
    }
    out.push('\n');
}

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || ",;:、\"'`“”「」[]>".contains(half_width(letter))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

fn is_word(word: &str, keyword: &str) -> bool {
    word.chars().map(|letter| half_width(letter).to_ascii_lowercase()).eq(keyword.chars())
}

fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '*']) || line.starts_with("//")
}

/// Whether `text` begins with ranks of an SFEN, sound or not.
fn is_board(text: &str) -> bool {
    let letters = text
        .trim_start_matches(is_separator)
        .chars()
        .take(200)
        .filter(|letter| !letter.is_whitespace())
        .map(half_width);
    let board: String =
        letters.take_while(|&letter| letter.is_ascii_alphanumeric() || "/+".contains(letter)).collect();
    let is_rank = |rank: &&str| {
        !rank.is_empty()
            && rank.chars().all(|letter| "123456789+".contains(letter) || Role::from_letter(letter).is_some())
    };
    board.split('/').filter(is_rank).count() >= 5
}

/// `line` from where it gives a position. A label or an engine log's time may stand before that.
fn position_in(line: &str) -> Option<&str> {
    if is_board(line) {
        return Some(line);
    }
    word_starts(line).take(40).map(|at| &line[at..]).find(|text| {
        let first = text.split(is_separator).next().unwrap_or("");
        is_word(first, "startpos") || is_word(first, "sfen") && is_board(&text[first.len()..])
    })
}

fn starts_with_moves(line: &str) -> bool {
    words(line).find(|word| !is_word(word, "moves")).is_some_and(|word| word.parse::<Move>().is_ok())
}

pub fn owns(line: &str) -> bool {
    let is_command = || words(line).next().is_some_and(|word| is_word(word, "sfen")) && line.contains('/');
    !is_comment(line) && (position_in(line).is_some() || is_command() || starts_with_moves(line))
}

/// The position with which `text` begins, how many moves led to it, and the text of the moves.
fn split(text: &str) -> Result<(Position, u64, &str), SfenError> {
    let is_move = |word: &str| {
        !word.contains('/')
            && Written::scan(word).is_some_and(|(mv, rest)| {
                rest.is_empty() && (mv.from.is_some() || mv.drop || !word.is_ascii())
            })
    };
    let end = words(text).find(|word| is_word(word, "moves") || is_comment(word) || is_move(word));
    let (head, moves) = text.split_at(end.map_or(text.len(), |word| offset_in(text, word)));
    let (start, extra) = History::split(&words(head).take(200).collect::<Vec<_>>().join(" "))?;
    // What follows "startpos" is moves, with or without that word.
    let first_extra = words(head).skip(1).find(|_| !extra.is_empty());
    // A figure is the move number only after the side to move; a spaced board may end with one too.
    let fields = words(head.rsplit('/').next().unwrap_or(""));
    let turn = start.turn().pick("b", "w");
    let counted = fields
        .skip_while(|word| !is_word(word, turn))
        .nth(2)
        .and_then(number)
        .filter(|(_, rest)| rest.is_empty());
    let played = counted.map_or(0, |(next, _)| next.saturating_sub(1));
    Ok((start, played, first_extra.map_or(moves, |word| &text[offset_in(text, word)..])))
}

fn read_moves<'a>(game: &mut Builder<'a>, line: usize, mut text: &'a str) {
    while let Some(word) = words(text).next().filter(|word| !is_comment(word) && !game.is_broken()) {
        text = text.trim_start_matches(is_separator);
        let scanned = Written::scan(text);
        let mut rest = scanned.map_or(&text[word.len()..], |(_, rest)| rest);
        match scanned {
            Some((written, _)) => game.play(line, &written, &text[..text.len() - rest.len()]),
            None if is_word(word, "moves") => {}
            None if let Some(after) = number(word).and_then(|(_, rest)| rest.strip_prefix('.')) => {
                rest = &text[word.len() - after.len()..];
            }
            None => match Ending::known(word, game.position().turn()) {
                Some(ending) => game.end(line, ending, word),
                None => game.fail(line, Cause::unreadable(word)),
            },
        }
        text = rest;
    }
}

/// Whether `next` is the rest of an SFEN that has been wrapped.
fn continues_sfen(line: &str, next: &str) -> bool {
    let is_field = |word: &str| {
        word.chars().all(|letter| "0123456789w+-/".contains(letter) || Role::from_letter(letter).is_some())
    };
    let ranks = |text: &str| text.matches('/').count();
    line.len() < 300
        && ranks(line) > 0
        && ranks(line) + ranks(next) <= 8
        && !line.contains("moves")
        && words(next).take_while(|word| !is_word(word, "moves")).all(is_field)
}

pub fn read(text: &str, games: &mut Games) -> Result<Format, ReadError> {
    let mut format = Format::Sfen;
    let mut game: Option<Builder> = None;
    let mut titles = Vec::new();
    let mut has_begun = false;
    let is_read = |line: &str| line.trim() == "+" || !is_comment(line) && !is_decoration(line);
    let mut lines = Lines::new(text).filter(|(_, line)| is_read(line)).peekable();
    while let Some((number, mut line)) = lines.next() {
        let is_position = owns(line) && !starts_with_moves(line);
        while let Some((_, more)) = lines.next_if(|(_, next)| is_position && continues_sfen(line, next)) {
            line = &text[offset_in(text, line)..offset_in(text, more) + more.len()];
        }
        let mut moves = line;
        if is_position || !has_begun && starts_with_moves(line) {
            has_begun = true;
            game.take().map_or(Ok(()), |game| games.finish(game))?;
            let position = position_in(line).unwrap_or(line);
            match if is_position { split(position) } else { Ok((Position::start(), 0, line)) } {
                Ok((start, played, rest)) => {
                    game.insert(games.begin(start, Headers::default(), std::mem::take(&mut titles)))
                        .count_from(played);
                    moves = rest;
                }
                Err(error) => games.skip(number, Cause::Sfen(error))?,
            }
        } else {
            let is_ending = words(line).all(|word| Ending::known(word, Default::default()).is_some());
            if !has_begun
                || !may_hold_a_move(line) && !is_ending && !line.contains('/') && !line.starts_with('+')
            {
                titles.push(line);
                continue;
            }
        }
        if let Some(game) = &mut game {
            read_moves(game, number, moves);
            if game.plies() > 0 {
                format = Format::Usi;
            }
        }
    }
    if let Some(mut game) = game {
        for line in titles {
            game.remark(line);
        }
        games.finish(game)?;
    }
    Ok(format)
}
