//! USEN: a whole tree in characters that are safe in an address, as `START~N.MOVES.END~N.MOVES.END…`.
//!
//! Each line branches, after N plies, from the line before it. Shogi Playground's branch from the main line.

use std::iter::successors;

use super::builder::{Builder, Games};
use super::lines::{Lines, is_decoration, may_hold_a_move};
use super::{Cause, Ending, Format, Headers, NodeId, ReadError, Record, Step};
use crate::shogi::notation::Written;
use crate::shogi::{Move, Position, Role, Square};

/// The origin of a drop is `FIRST_DROP` and the piece's place here.
const DROPS: [Role; 7] =
    [Role::Gold, Role::Pawn, Role::Lance, Role::Knight, Role::Silver, Role::Bishop, Role::Rook];
const FIRST_DROP: u32 = 90;

/// The line from which a variation branches.
#[derive(Clone, Copy, PartialEq)]
pub enum Branching {
    FromPrevious,
    FromMain,
}

fn square_code(square: Square) -> u32 {
    u32::from((square.rank() - 1) * 9 + square.file() - 1)
}

fn square_of(code: u32) -> Option<Square> {
    Square::new((code % 9 + 1) as u8, (code / 9 + 1) as u8)
}

fn write_move(out: &mut String, mv: Move) {
    let origin = match mv {
        Move::Board { from, .. } => square_code(from),
        Move::Drop { role, .. } => {
            FIRST_DROP + DROPS.iter().take_while(|&&other| other != role).count() as u32
        }
    };
    let code = (origin * 81 + square_code(mv.to())) * 2 + u32::from(mv.promotes());
    out.extend([36 * 36, 36, 1].into_iter().filter_map(|place| char::from_digit(code / place % 36, 36)));
}

fn read_move(digits: &str) -> Option<Move> {
    let is_code = digits.len() == 3 && digits.bytes().all(|digit| digit.is_ascii_alphanumeric());
    let code = u32::from_str_radix(digits, 36).ok().filter(|_| is_code)?;
    let to = square_of(code / 2 % 81)?;
    let promote = code % 2 == 1;
    match (code / 162).checked_sub(FIRST_DROP) {
        Some(index) if !promote => Some(Move::Drop { role: *DROPS.get(index as usize)?, to }),
        _ => Some(Move::Board { from: square_of(code / 162)?, to, promote }),
    }
}

/// The last node of each line, in the order in which they are written.
pub fn leaves(record: &Record) -> impl Iterator<Item = NodeId> {
    record.walk().filter(|&node| record[node].next().is_none())
}

fn write_start(out: &mut String, record: &Record) {
    if *record.start() != Position::start() {
        out.push_str(&record.start().sfen().replace('/', "_").replace(' ', ".").replace('+', "z"));
    }
}

/// The steps to `leaf` that come after `branch_point`.
fn write_line(out: &mut String, record: &Record, branch_point: NodeId, leaf: NodeId) {
    let climb = successors(Some(leaf), |&node| record[node].parent());
    let nodes: Vec<_> = climb.take_while(|&node| node != branch_point).collect();
    out.extend(["~", &record[branch_point].ply().to_string(), "."]);
    for mv in nodes.iter().rev().filter_map(|&node| record[node].step().mv()) {
        write_move(out, mv);
    }
    out.push_str(match record[leaf].step() {
        Step::End(Ending::Resign) => ".r",
        Step::End(Ending::Timeout) => ".t",
        Step::End(Ending::Impasse | Ending::Draw | Ending::MaxMoves) => ".j",
        Step::End(_) => ".p",
        _ => ".",
    });
}

pub fn text(record: &Record, branching: Branching) -> String {
    let mut out = String::new();
    write_start(&mut out, record);
    for leaf in leaves(record) {
        let climb = successors(Some(leaf), |&node| record[node].parent());
        let mut turnings = climb
            .filter_map(|node| record[node].parent().filter(|&parent| record[parent].next() != Some(node)));
        let branch_point = match branching {
            Branching::FromPrevious => turnings.next(),
            Branching::FromMain => turnings.last(),
        };
        write_line(&mut out, record, branch_point.unwrap_or(NodeId::ROOT), leaf);
    }
    out
}

fn is_usen_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || "~._-".contains(letter)
}

/// `line` without quotes, or a label before it.
fn bare(line: &str) -> &str {
    let is_around = |letter: char| letter.is_whitespace() || "\"'`“”「」,:：=".contains(letter);
    let line = line.trim_matches(is_around);
    let is_labelled = line.get(..4).is_some_and(|label| label.eq_ignore_ascii_case("usen"));
    if is_labelled { line[4..].trim_start_matches(is_around) } else { line }
}

pub fn owns(line: &str) -> bool {
    let line = bare(line);
    let Some((start, rest)) = line.split_once('~') else { return false };
    let after_number = rest.trim_start_matches(|letter: char| letter.is_ascii_digit());
    (start.is_empty() || start.matches('_').count() >= 5)
        && after_number.len() < rest.len()
        && after_number.starts_with('.')
        && line.chars().all(is_usen_letter)
}

/// Whether `next` is the rest of a USEN that has been wrapped.
fn continues(usen: &str, next: &str) -> bool {
    let next = bare(next);
    let is_line_whole = usen.rsplit('~').next().is_some_and(|line| line.matches('.').count() == 2);
    let is_more = match next.strip_prefix('~') {
        Some(variation) => !variation.starts_with("0."),
        None => {
            !is_line_whole || usen.ends_with('.') && ending_of(next.split('~').next().unwrap_or("")).is_some()
        }
    };
    is_more && next.chars().all(is_usen_letter) && !next.contains('_')
}

fn ending_of(letter: &str) -> Option<Ending> {
    match letter {
        "r" => Some(Ending::Resign),
        "t" => Some(Ending::Timeout),
        "j" => Some(Ending::Impasse),
        "p" => Some(Ending::Interrupt),
        _ => None,
    }
}

/// Goes on by the continuation that `is_it`, if that has been read already.
fn follow(game: &mut Builder, is_it: impl Fn(&Step) -> bool) -> bool {
    let known = game.record.children(game.at()).find(|&child| is_it(game.record[child].step()));
    known.inspect(|&child| game.branch(child)).is_some()
}

/// Reads `MOVES.END`.
fn read_steps(game: &mut Builder, line: usize, text: &str) {
    let (mut moves, end) = text.split_once('.').map_or((text, None), |(moves, end)| (moves, Some(end)));
    while !moves.is_empty() && !game.is_broken() {
        let (digits, rest) = moves.split_at(moves.ceil_char_boundary(3));
        match read_move(digits) {
            Some(mv) if follow(game, |step| step.mv() == Some(mv)) => {}
            Some(mv) => game.play(line, &Written::from(mv), &format!("{digits} ({mv})")),
            None if end.is_none() && rest.is_empty() => game.fail(line, Cause::CutShort),
            None => game.fail(line, Cause::unreadable(digits)),
        }
        moves = rest;
    }
    match end.map(|letter| (letter, ending_of(letter))) {
        _ if game.is_broken() => {}
        None => game.fail(line, Cause::CutShort),
        Some(("", _)) => {}
        Some((letter, None)) => game.fail(line, Cause::unreadable(letter)),
        Some((_, Some(ending))) => {
            if !follow(game, |step| *step == Step::End(ending.clone())) {
                game.end(line, ending, "");
            }
        }
    }
}

/// Reads one game, and gives the last node of each of its lines.
pub fn read_game(
    usen: &str,
    line: usize,
    branching: Branching,
    remarks: Vec<&str>,
    games: &mut Games,
) -> Result<Vec<NodeId>, ReadError> {
    let mut parts = usen.split('~');
    let start = match parts.next().unwrap_or("") {
        "" => Ok(Position::start()),
        start => Position::from_sfen(&start.replace('_', "/").replace('.', " ").replace('z', "+")),
    };
    let mut game = match start {
        Ok(start) => games.begin(start, Headers::default(), remarks),
        Err(error) => return games.skip(line, Cause::Sfen(error)).map(|()| Vec::new()),
    };
    let mut ends = Vec::new();
    // The nodes of the line that the next one branches from.
    let mut path = vec![NodeId::ROOT];
    for part in parts {
        let numbered =
            part.split_once('.').and_then(|(plies, steps)| Some((plies.parse::<u32>().ok()?, steps)));
        if let (Some((plies, _)), true) = (numbered, ends.is_empty()) {
            game.count_from(plies.into());
        }
        let before =
            if ends.is_empty() { numbered.map_or(0, |(plies, _)| plies) } else { game.record.moves_before };
        let branch_point = numbered
            .and_then(|(plies, _)| path.get(plies.checked_sub(before)? as usize).copied())
            .filter(|&node| !matches!(game.record[node].step(), Step::End(_)));
        if !ends.is_empty() {
            game.branch(branch_point.unwrap_or(NodeId::ROOT));
        }
        match (numbered, branch_point) {
            (Some((_, steps)), Some(_)) => read_steps(&mut game, line, steps),
            (Some((plies, _)), None) => game.fail(line, Cause::NoBranchPoint(u64::from(plies) + 1)),
            (None, _) => game.fail(line, Cause::unreadable(part)),
        }
        if let Some(branch_point) =
            branch_point.filter(|_| ends.is_empty() || branching == Branching::FromPrevious)
        {
            let record = &game.record;
            path.truncate(record[branch_point].ply() + 1);
            let kept = path.len();
            let climb = successors(Some(game.at()), |&node| record[node].parent());
            path.extend(climb.take_while(|&node| record[node].ply() >= kept));
            path[kept..].reverse();
        }
        ends.push(game.at());
        if game.is_full() {
            break;
        }
    }
    games.finish(game).map(|()| ends)
}

/// A game to a line. Other lines are the comment of the game below them, or else of the last.
pub fn read(text: &str, games: &mut Games) -> Result<Format, ReadError> {
    let mut found: Vec<(usize, String, Vec<&str>)> = Vec::new();
    let mut remarks = Vec::new();
    let mut lines =
        Lines::new(text).filter(|(_, line)| !line.starts_with('#') && !is_decoration(line)).peekable();
    while let Some((number, line)) = lines.next() {
        if owns(line) {
            let mut usen = bare(line).to_owned();
            while let Some((_, more)) =
                lines.next_if(|(_, next)| continues(&usen[usen.len().saturating_sub(4096)..], next))
            {
                usen.push_str(bare(more));
            }
            found.push((number, usen, std::mem::take(&mut remarks)));
        } else if line.contains("~0.") || may_hold_a_move(line) {
            games.skip(number, Cause::unreadable(line))?;
        } else {
            remarks.push(line);
        }
    }
    if let Some((_, _, last)) = found.last_mut() {
        last.append(&mut remarks);
    }
    for (number, usen, remarks) in found {
        read_game(&usen, number, Branching::FromPrevious, remarks, games)?;
    }
    Ok(Format::Usen)
}
