//! Reads JKF.

use std::collections::VecDeque;
use std::time::Duration;

use serde_json::Value;

use super::document::{Board, Document, Initial, Item, Move, Owner, Parser, Place};
use crate::record::builder::{Builder, Games, add_header};
use crate::record::damage::excerpt;
use crate::record::lines::{Lines, is_decoration, offset_in};
use crate::record::{Cause, Ending, Format, Headers, NodeId, ReadError, preset};
use crate::shogi::notation::{Direction, Motion, Written, role_of_csa_code};
use crate::shogi::{Color, Piece, Position, Role, Square};

/// Whether `line` opens a JSON object, or a list of them.
pub fn begins_at(line: &str) -> bool {
    let object = line.strip_prefix('[').unwrap_or(line).trim_start().strip_prefix('{');
    object.map(str::trim).is_some_and(|rest| rest.is_empty() || rest.starts_with('"'))
}

fn color(owner: Owner) -> Option<Color> {
    match owner {
        Owner::Number(number) => Color::ALL.get(usize::from(number)).copied(),
        Owner::IsSente(is_sente) => Some(if is_sente { Color::Black } else { Color::White }),
    }
}

fn position(data: &Board) -> Option<Position> {
    let mut position = Position::empty();
    position.set_turn(data.color.map_or(Some(Color::Black), color)?);
    for (square, cell) in Square::all().zip(data.board.iter().flatten()) {
        if let Some((cell, kind)) = cell.as_ref().and_then(|cell| Some((cell, cell.kind.as_ref()?))) {
            position.put(square, Some(Piece::new(color(cell.color?)?, role_of_csa_code(kind)?)));
        }
    }
    for (color, hand) in Color::ALL.into_iter().zip(&data.hands) {
        for (kind, count) in hand.iter().filter(|(_, count)| **count != 0) {
            let role = role_of_csa_code(kind).filter(|role| Role::HAND.contains(role))?;
            position.set_in_hand(color, role, count.as_u64()?.try_into().ok()?);
        }
    }
    Some(position)
}

fn start(initial: &Initial) -> Result<Position, Cause> {
    match (&initial.data, initial.preset.as_deref()) {
        (Some(data), _) => position(data).ok_or_else(|| Cause::unreadable("initial.data")),
        (None, None) => Ok(Position::start()),
        (None, Some(name)) => preset::position(name).ok_or_else(|| Cause::Handicap(excerpt(name))),
    }
}

fn written(mv: &Move) -> Option<Written> {
    let square = |place: &Place| Square::new(place.x, place.y);
    let has = |letter| mv.relative.as_ref().is_some_and(|letters| letters.contains(letter));
    let from = mv.from.as_ref().filter(|from| (from.x, from.y) != (0, 0));
    Some(Written {
        color: mv.color.and_then(color),
        to: match &mv.to {
            Some(to) => Some(square(to)?),
            None => mv.same.filter(|&same| same).map(|_| None)?,
        },
        from: from.map_or(Some(None), |from| square(from).map(Some))?,
        role: mv.piece.as_ref().map_or(Some(None), |code| role_of_csa_code(code).map(Some))?,
        side: [('L', Direction::Left), ('C', Direction::Straight), ('R', Direction::Right)]
            .into_iter()
            .find(|word| has(word.0))
            .map(|word| word.1),
        motion: [('U', Motion::Forward), ('M', Motion::Sideways), ('D', Motion::Back)]
            .into_iter()
            .find(|word| has(word.0))
            .map(|word| word.1),
        drop: from.is_none() && (has('H') || mv.from.is_some()),
        promote: mv.promote.filter(|&promote| promote || from.is_some()),
    })
}

/// Finds the lines of a text by offset.
struct LineStarts(Vec<(usize, usize)>);

impl LineStarts {
    fn new(text: &str) -> Self {
        Self(Lines::new(text).map(|(number, line)| (offset_in(text, line), number)).collect())
    }

    fn line(&self, offset: usize) -> usize {
        self.0[self.0.partition_point(|&(start, _)| start <= offset).saturating_sub(1)].1
    }
}

/// `has_origins` if the file gives them, so that a move with none is a drop.
fn add_item<'a>(game: &mut Builder<'a>, item: &'a Item, line: usize, has_origins: bool) {
    if let Some(mv) = &item.mv {
        match written(mv) {
            Some(mut written) => {
                let is_held = written.role.is_some_and(|role| {
                    !role.is_promoted() && game.position().in_hand(game.position().turn(), role) > 0
                });
                written.drop |= written.from.is_none()
                    && has_origins
                    && (is_held || written.side.is_none() && written.motion.is_none());
                let place = written.to.map_or(['同', '　'], Square::japanese);
                game.play(
                    line,
                    &written,
                    &place.into_iter().chain(written.role.map(Role::kanji)).collect::<String>(),
                );
            }
            None => game.fail(line, Cause::unreadable("move")),
        }
    }
    if let Some(word) = &item.special {
        game.end(line, Ending::from_word(word, game.position().turn()), word);
    }
    if let Some(now) = item.time.as_ref().and_then(|time| time.now.as_ref())
        && let Ok(time) = Duration::try_from_secs_f64((now.h * 60.0 + now.m) * 60.0 + now.s)
    {
        game.time(time.saturating_add(Duration::from_nanos(now.ns.into())));
    }
    for text in item.comments.iter().flatten().flat_map(|text| text.split('\n')) {
        game.remark(text);
    }
    if let Some(name) = &item.bookmark {
        game.bookmark(name);
    }
}

fn headers(document: &Document) -> Result<Headers, ReadError> {
    let mut headers = Headers::default();
    for (key, value) in document.header.iter().flatten() {
        let text = match value {
            Value::String(text) => text.clone(),
            Value::Null => continue,
            other => other.to_string(),
        };
        if document.version.is_some() || key != "手合割" || !preset::is_implied(text.trim()) {
            add_header(&mut headers, key, &text)?;
        }
    }
    Ok(headers)
}

fn build<'a>(
    document: &'a Document,
    title: Vec<&'a str>,
    mut failure: Option<(usize, Cause)>,
    starts: &LineStarts,
    games: &mut Games,
) -> Result<(), ReadError> {
    let start = match (&document.initial, failure.as_ref().filter(|_| document.lines.is_empty())) {
        (_, Some((line, cause))) => Err((*line, cause.clone())),
        (Some((offset, initial)), _) => start(initial).map_err(|cause| (starts.line(*offset), cause)),
        (None, _) => Ok(Position::start()),
    };
    let mut game = match start {
        Ok(start) => games.begin(start, headers(document)?, title),
        Err((line, cause)) => return games.skip(line, cause),
    };
    game.count_from(document.moves_before);
    let moves = || document.lines.iter().flatten().filter_map(|item| item.mv.as_ref());
    let has_origins = document.version.is_some() || moves().any(|mv| mv.from.is_some());

    let mut pending = VecDeque::from([(0, None::<NodeId>)]);
    while let Some((line, parent)) = pending.pop_front() {
        if let Some(parent) = parent {
            game.branch(parent);
        }
        for item in document.lines.get(line).into_iter().flatten() {
            let before = game.at();
            if !game.is_broken() {
                pending.extend(item.forks.iter().map(|&fork| (fork, Some(before))));
                add_item(&mut game, item, starts.line(item.offset), has_origins);
            }
        }
        if let Some((line, cause)) = failure.take() {
            game.fail(line, cause);
        }
    }
    games.finish(game)
}

pub fn read(text: &str, games: &mut Games) -> Result<Format, ReadError> {
    let lines = || Lines::new(text).map(|(_, line)| line);
    let mut title: Vec<_> = lines()
        .take_while(|line| !begins_at(line))
        .filter(|line| !is_decoration(line) && line.trim() != "[")
        .collect();
    let first = lines().find(|line| begins_at(line)).unwrap_or(text);
    let starts = LineStarts::new(text);
    let mut parser = Parser { text, offset: offset_in(text, first) };
    parser.eat("[");
    loop {
        let mut document = Document::default();
        let failure = parser.read(&mut document).err().map(|cause| (starts.line(parser.offset), cause));
        if document.is_too_large() {
            return Err(ReadError::TooManyMoves);
        }
        let is_last = failure.is_some() || parser.eat("") && !text[parser.offset..].starts_with('{');
        if failure.is_some() || !document.lines.is_empty() || document.initial.is_some() {
            build(&document, std::mem::take(&mut title), failure, &starts, games)?;
        }
        if is_last {
            return Ok(Format::Jkf);
        }
    }
}
