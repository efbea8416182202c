//! Reads CSA.

use std::time::Duration;

use super::verdict::ServerVerdict;
use super::{EXACT_ENDING, ILLEGAL_MOVE, KEYS, OTHER_ENDING, OTHER_HEADER};
use crate::record::bod::give_the_rest;
use crate::record::builder::{Builder, Games, add_header};
use crate::record::damage::excerpt;
use crate::record::lines::{Lines, after_sign, is_decoration, is_digit, may_hold_a_move, number, seconds};
use crate::record::{Cause, Ending, Format, Headers, ReadError, Step};
use crate::shogi::notation::{Written, role_of_csa_code};
use crate::shogi::{ByColor, Color, Piece, Position, Role, Square};
use crate::text::half_width;

fn side(text: &str) -> Option<(Color, &str)> {
    let black = after_sign(text, &['+']).map(|rest| (Color::Black, rest));
    black.or_else(|| after_sign(text, &['-']).map(|rest| (Color::White, rest)))
}

fn name(text: &str) -> Option<(Color, &str)> {
    let in_summary = text.strip_prefix("Name").and_then(side);
    let (color, name) = in_summary.or_else(|| side(after_sign(text, &['N', 'n'])?))?;
    Some((color, name.strip_prefix(':').filter(|_| in_summary.is_some()).unwrap_or(name).trim()))
}

fn is_version(text: &str) -> bool {
    after_sign(text, &['V', 'v']).and_then(seconds).is_some_and(|(_, rest)| rest.trim().is_empty())
}

/// A statement that places pieces, without its `P` and its spaces, in upper case.
fn placement(text: &str) -> Option<String> {
    let rest = after_sign(text, &['P', 'p'])?;
    let letters = rest.chars().filter(|letter| !letter.is_whitespace()).take(2000);
    let plain: String = letters.map(|letter| half_width(letter).to_ascii_uppercase()).collect();
    let is_placement = match plain.as_bytes() {
        [b'I' | b'+' | b'-'] | [b'I', b'0'..=b'9', ..] | [b'1'..=b'9', b'*' | b'+' | b'-', ..] => true,
        [b'+' | b'-', b'0'..=b'9', b'0'..=b'9', b'A'..=b'Z', b'A'..=b'Z', ..] => {
            !plain.contains(['X', '*']) && !plain[1..].contains('-')
        }
        _ => false,
    };
    is_placement.then_some(plain)
}

/// The statement with which `text` begins, and the rest.
fn statement(text: &str) -> (&str, &str) {
    let (first, rest) = text.split_once([',', '，']).unwrap_or((text, ""));
    (first.trim(), rest)
}

/// Whether only CSA has such a line.
pub fn owns(line: &str) -> bool {
    let first = statement(line).0;
    let is_move =
        || side(first).and_then(|(_, rest)| number(rest)).is_some() && Written::scan(first).is_some();
    first.starts_with("N+")
        || first.starts_with("'CSA ")
        || is_move()
        || placement(first).is_some_and(|plain| plain.len() > 1 || plain == "I")
}

fn unescaped(text: &str) -> String {
    let pieces: Vec<_> = text
        .split("\\\\")
        .map(|piece| piece.replace("\\n", "\n").replace("\\r", "\r").replace("\\c", ":"))
        .collect();
    pieces.join("\\")
}

fn header(text: &str) -> Option<(String, String)> {
    let in_comment = text.strip_prefix(OTHER_HEADER).and_then(|rest| rest.split_once(':'));
    let (key, value) = in_comment.or_else(|| after_sign(text, &['$'])?.split_once([':', '：']))?;
    let known = KEYS
        .iter()
        .find(|(code, _)| code.eq_ignore_ascii_case(key.trim()) && (in_comment.is_none() || *code == key));
    let plain = |text: &str| {
        if in_comment.is_some() || key == "NOTE" { unescaped(text) } else { text.trim().to_owned() }
    };
    Some((known.map_or_else(|| plain(key), |&(_, name)| name.to_owned()), plain(value)))
}

/// What stands above the moves.
#[derive(Default)]
struct CsaPreamble<'a> {
    headers: Headers,
    remarks: Vec<&'a str>,
    position: Option<Position>,
    /// A bit for each rank that a row has given, and the line of the last.
    rows: (u16, usize),
    takes_the_rest: Option<Color>,
    turn: Option<Color>,
    /// What a server's `To_Move` says.
    to_move: Option<Color>,
    failure: Option<(usize, Cause)>,
}

impl CsaPreamble<'_> {
    fn row(&mut self, rank: u8, mut cells: &str) -> Option<()> {
        let position = self.position.get_or_insert_with(Position::empty);
        for file in (1..=9).rev() {
            let piece = match side(cells) {
                Some((color, rest)) => Some(Piece::new(color, role_of_csa_code(rest.get(..2)?)?)),
                None => cells.starts_with('*').then_some(None)?,
            };
            position.put(Square::new(file, rank)?, piece);
            cells = &cells[if piece.is_some() { 3 } else { 1 }..];
        }
        // A mark may stand for the last space, to keep editors from trimming it.
        let is_mark = |letter: char| !letter.is_ascii_alphanumeric() && !"*+-".contains(letter);
        (cells.chars().all(is_mark) || cells.starts_with(['\'', '#'])).then_some(())
    }

    /// Places the pieces of `53TO00KI` for `color`, or with none takes them off the board.
    fn pieces(&mut self, color: Option<Color>, list: &str) -> Option<()> {
        let position = self.position.get_or_insert_with(Position::empty);
        for item in list.as_bytes().chunks(4) {
            let (place, code) = str::from_utf8(item).ok()?.split_at_checked(2)?;
            let square = || Square::new(item[0].wrapping_sub(b'0'), item[1].wrapping_sub(b'0'));
            let role = role_of_csa_code(code);
            match color {
                Some(_) if (place, code) == ("00", "AL") => self.takes_the_rest = color,
                Some(color) if place == "00" => {
                    position.add_to_hand(color, role.filter(|role| Role::HAND.contains(role))?, 1)
                }
                Some(color) => {
                    position.put(square()?, Some(Piece::new(color, role?)));
                }
                None => {
                    let removed = position.put(square()?, None)?;
                    if Some(removed.role) != role {
                        return None;
                    }
                }
            }
        }
        Some(())
    }

    fn place(&mut self, line: usize, plain: &str, text: &str) {
        let (kind, rest) = plain.split_at(1);
        let placed = match kind.parse::<u8>() {
            Ok(rank) => {
                self.rows = (self.rows.0 | 1 << rank, line);
                self.row(rank, rest).ok_or(Cause::Row(excerpt(text)))
            }
            Err(_) => {
                if kind == "I" {
                    self.position = Some(Position::start());
                }
                self.pieces(side(kind).map(|(color, _)| color), rest).ok_or(Cause::Hand(excerpt(text)))
            }
        };
        self.failure = self.failure.take().or(placed.err().map(|cause| (line, cause)));
    }

    fn start(&self, first_mover: Option<Color>) -> Result<Position, (usize, Cause)> {
        match (&self.failure, self.rows.0.count_ones()) {
            (Some(failure), _) => return Err(failure.clone()),
            (None, rows @ 1..9) => return Err((self.rows.1, Cause::Rows(rows as usize))),
            _ => {}
        }
        let mut position = self.position.unwrap_or_default();
        let first_mover = first_mover.filter(|_| self.position.is_some());
        position.set_turn(self.turn.or(first_mover).or(self.to_move).unwrap_or_default());
        if let Some(color) = self.takes_the_rest {
            give_the_rest(&mut position, color);
        }
        Ok(position)
    }
}

enum CsaSection<'a> {
    Setup(Box<CsaPreamble<'a>>),
    Moves(Box<Builder<'a>>),
    /// The moves of a game whose start position could not be read.
    Skipped,
}

struct CsaReader<'a, 'g> {
    games: &'g mut Games,
    part: CsaSection<'a>,
    verdict: ServerVerdict,
    /// Each side's clock after its last move, which Shogi Wars gives in place of a move's time.
    time_left: ByColor<Option<Duration>>,
}

impl<'a> CsaReader<'a, '_> {
    /// The game, begun if need be.
    fn game(&mut self, first_mover: Option<Color>) -> Result<Option<&mut Builder<'a>>, ReadError> {
        if let CsaSection::Setup(setup) = &mut self.part {
            let setup = std::mem::take(setup);
            self.part = CsaSection::Skipped;
            match setup.start(first_mover) {
                Ok(start) => {
                    self.part =
                        CsaSection::Moves(Box::new(self.games.begin(start, setup.headers, setup.remarks)))
                }
                Err((line, cause)) => self.games.skip(line, cause)?,
            }
        }
        Ok(match &mut self.part {
            CsaSection::Moves(game) if game.is_full() => return Err(ReadError::TooManyMoves),
            CsaSection::Moves(game) => Some(game),
            _ => None,
        })
    }

    fn finish_game(&mut self) -> Result<(), ReadError> {
        if matches!(&self.part, CsaSection::Setup(setup) if setup.position.is_some() || setup.turn.is_some())
        {
            self.game(None)?;
        }
        self.verdict = ServerVerdict::default();
        self.time_left = ByColor::default();
        match std::mem::replace(&mut self.part, CsaSection::Setup(Box::default())) {
            CsaSection::Moves(game) => self.games.finish(*game),
            CsaSection::Setup(_) | CsaSection::Skipped => Ok(()),
        }
    }

    /// Makes a change to what stands above the moves. After moves, that begins another game.
    fn set_up(&mut self, change: impl FnOnce(&mut CsaPreamble<'a>)) -> Result<(), ReadError> {
        if !matches!(self.part, CsaSection::Setup(_)) {
            self.finish_game()?;
        }
        if let CsaSection::Setup(setup) = &mut self.part {
            change(setup);
        }
        Ok(())
    }

    fn remark(&mut self, text: &'a str) {
        match &mut self.part {
            CsaSection::Setup(setup) => setup.remarks.push(text),
            CsaSection::Moves(game) => game.remark(text),
            CsaSection::Skipped => {}
        }
    }

    /// The game, if its start position has been given.
    fn game_under_way(&mut self) -> Result<Option<&mut Builder<'a>>, ReadError> {
        if matches!(&self.part, CsaSection::Setup(setup) if setup.position.is_none()) {
            Ok(None)
        } else {
            self.game(None)
        }
    }

    /// Gives the game the result that its server did, whatever a player has claimed above.
    fn judge(&mut self, line: usize, verdict: ServerVerdict, text: &'a str) -> Result<(), ReadError> {
        let verdict = self.verdict.and(verdict);
        let Some(game) = self.game_under_way()? else { return Ok(()) };
        let written = if let Step::End(written) = game.step() { Some(written) } else { None };
        match verdict.ending(game.position(), game.is_after_foul(), written) {
            Some(ending) if game.has_ended() => game.correct_ending(ending),
            Some(ending) => game.end(line, ending, text),
            None => {}
        }
        self.verdict = verdict;
        Ok(())
    }

    fn comment(&mut self, line: usize, text: &'a str) -> Result<(), ReadError> {
        let headers = match &self.part {
            CsaSection::Setup(setup) => &setup.headers,
            CsaSection::Moves(game) => &game.record.headers,
            CsaSection::Skipped => return Ok(()),
        };
        if let Some(verdict) = ServerVerdict::of_summary(text, headers) {
            self.judge(line, verdict, text)?;
        }
        if !text.starts_with("CSA encoding") {
            self.remark(text.strip_prefix('*').unwrap_or(text));
        }
        Ok(())
    }

    fn clock(&mut self, left: Duration) {
        if let CsaSection::Moves(game) = &mut self.part
            && let Some(before) = self.time_left[!game.position().turn()].replace(left)
        {
            game.time(before.saturating_sub(left));
        }
    }

    fn end(&mut self, line: usize, word: &'a str) -> Result<(), ReadError> {
        if let Some(verdict) = ServerVerdict::of_word(word) {
            return self.judge(line, verdict, word);
        }
        if let Some(game) = self.game(None)? {
            game.end(line, Ending::from_word(word, game.position().turn()), word);
        }
        Ok(())
    }

    /// Reads a statement that takes the rest of its line, commas and all.
    fn whole_line(&mut self, line: usize, text: &'a str) -> Result<bool, ReadError> {
        if let Some((key, value)) = header(text) {
            match &mut self.part {
                CsaSection::Setup(setup) => add_header(&mut setup.headers, &key, &value)?,
                CsaSection::Moves(game) => add_header(&mut game.record.headers, &key, &value)?,
                CsaSection::Skipped => {}
            }
        } else if let Some((color, name)) = name(text) {
            // Two names may share a line, though a name may hold a comma.
            let (name, other) =
                name.split_once(",N-").map_or((name, None), |(name, other)| (name, Some(other)));
            self.set_up(|setup| {
                for (color, name) in [(color, name), (Color::White, other.unwrap_or(""))] {
                    if !name.is_empty() {
                        setup.headers.set_player(color, name);
                    }
                }
            })?;
        } else if let Some(word) = text
            .strip_prefix(OTHER_ENDING)
            .filter(|word| Ending::known(word, Color::Black).is_none() || !word.is_ascii())
        {
            self.end(line, word)?;
        } else if let Some(word) = text.strip_prefix(EXACT_ENDING)
            && let CsaSection::Moves(game) = &mut self.part
            && game.has_ended()
        {
            game.correct_ending(Ending::from_word(word.trim(), game.position().turn()));
        } else if let Some(remark) = after_sign(text, &['\'', '’', '‘']) {
            self.comment(line, remark)?;
        } else if let Some(word) = text.strip_prefix('#') {
            if let Some(verdict) = ServerVerdict::of_announcement(word.trim()) {
                self.judge(line, verdict, text)?;
            }
        } else if let CsaSection::Setup(setup) = &mut self.part
            && let Some((color, _)) = text.strip_prefix("To_Move:").and_then(side)
        {
            setup.to_move = Some(color);
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// Reads the statement with which `text` begins, and gives the rest.
    fn statement(&mut self, line: usize, text: &'a str) -> Result<&'a str, ReadError> {
        let is_setup = matches!(self.part, CsaSection::Setup(_));
        let numbered = number(text).map(|(_, rest)| rest.trim_start_matches(['.', ':', ' ', '\t']));
        let text =
            numbered.filter(|rest| side(rest).is_some() && Written::scan(rest).is_some()).unwrap_or(text);
        if let Some((written, rest)) =
            Written::scan(text).filter(|(written, _)| written.from.is_some() || written.drop || !is_setup)
        {
            if let Some(game) = self.game(written.color)? {
                game.play(line, &written, &text[..text.len() - rest.len()]);
            }
            return Ok(rest);
        }
        if let Some((time, rest)) = after_sign(text, &['T', 't']).and_then(|rest| seconds(rest.trim_start()))
        {
            if let CsaSection::Moves(game) = &mut self.part {
                game.time(time);
            }
            return Ok(rest);
        }
        if let Some((left, rest)) = text.strip_prefix('L').and_then(seconds).filter(|_| !is_setup) {
            self.clock(left);
            return Ok(rest);
        }
        if let Some(word) = after_sign(text, &['%']) {
            let (word, rest) = word.split_at(word.find([',', ' ', '\t', '\'']).unwrap_or(word.len()));
            return self.end(line, word).map(|()| rest);
        }
        let (first, rest) = statement(text);
        if first == "/" {
            self.finish_game()?;
        } else if let Some(verdict) = ServerVerdict::of_word(first) {
            self.judge(line, verdict, first)?;
        } else if is_version(first) {
            self.set_up(|_| {})?;
        } else if let Some(plain) = placement(first) {
            self.set_up(|setup| setup.place(line, &plain, first))?;
        } else if let Some((color, "")) = side(first).filter(|_| is_setup) {
            self.set_up(|setup| setup.turn = Some(color))?;
        } else {
            return self.free_text(line, text.trim_end()).map(|()| "");
        }
        Ok(rest)
    }

    /// Text that is no statement stays as a comment, unless it may be one that cannot be read.
    fn free_text(&mut self, line: usize, text: &'a str) -> Result<(), ReadError> {
        let is_signed =
            side(text).is_some_and(|(_, rest)| rest.is_empty() || rest.trim_start().starts_with(is_digit));
        let is_doubtful = match &mut self.part {
            CsaSection::Setup(setup)
                if text.starts_with('P') && (setup.position.is_some() || text[1..].starts_with(is_digit)) =>
            {
                setup.failure.get_or_insert((line, Cause::Row(excerpt(text))));
                return Ok(());
            }
            CsaSection::Setup(setup) => is_signed || setup.turn.is_some() && may_hold_a_move(text),
            CsaSection::Moves(game) => {
                is_signed
                    || !game.has_ended()
                        && (text.contains(is_digit)
                            || text.len() < 4 && !is_decoration(text)
                            || may_hold_a_move(text))
            }
            CsaSection::Skipped => false,
        };
        if is_doubtful {
            if let Some(game) = self.game(None)? {
                game.fail(line, Cause::unreadable(text));
            }
        } else if !is_decoration(text) {
            self.remark(text);
        }
        Ok(())
    }
}

pub fn read(text: &str, games: &mut Games) -> Result<Format, ReadError> {
    let mut reader = CsaReader {
        games,
        part: CsaSection::Setup(Box::default()),
        verdict: ServerVerdict::default(),
        time_left: ByColor::default(),
    };
    for (line, text) in Lines::new(text) {
        let illegal_move = text.strip_prefix(ILLEGAL_MOVE).filter(|mv| Written::scan(mv).is_some());
        let mut rest = illegal_move.unwrap_or(text);
        while !rest.is_empty() && !reader.whole_line(line, rest)? {
            rest = reader.statement(line, rest)?;
            rest = rest.trim_start_matches(|letter: char| letter.is_whitespace() || ",，;".contains(letter));
        }
    }
    reader.finish_game()?;
    Ok(Format::Csa)
}
