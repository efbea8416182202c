//! The lines that hold moves: numbers, times, endings and variations, in any layout.

use std::time::Duration;

use crate::record::builder::Builder;
use crate::record::lines::{
    after_sign, any_number, begins_like_a_move, is_digit, may_hold_a_move, number, seconds,
};
use crate::record::{Cause, Ending, NodeId, Step};
use crate::shogi::notation::{Written, digit, side_mark};
use crate::shogi::{Move, Piece};
use crate::text::half_width;

/// No phrase for an ending takes more bytes.
const LONGEST_ENDING: usize = 120;

/// The `12`, `12.`, `(12)` or `12手目` with which `text` begins, and the rest.
pub fn move_number(text: &str) -> Option<(u64, &str)> {
    if let Some(circled @ '①'..='⑳') = text.chars().next() {
        return Some((u64::from(circled) - u64::from('①') + 1, text[circled.len_utf8()..].trim_start()));
    }
    let (value, after) = any_number(after_sign(text, &['(', '[', '第']).unwrap_or(text))?;
    let is_sign = |letter: char| letter.is_whitespace() || ".:)],;、…手目".contains(half_width(letter));
    let rest = after.trim_start_matches(is_sign);
    (rest.len() < after.len() || rest.starts_with(|mark| side_mark(mark).is_some())).then_some((value, rest))
}

/// `text` without the bullet, the quotation mark or the 以下 that may lead up to a move.
fn after_lead(text: &str) -> &str {
    if text.starts_with(is_digit) {
        return text;
    }
    let is_sign = |letter: char| letter.is_whitespace() || "・•\"“「『…‥、:".contains(half_width(letter));
    let words = ["- ", "初手から", "初手より", "初手", "以下", "続いて"];
    let rest = words.iter().find_map(|word| text.strip_prefix(word)).unwrap_or(text);
    let signs = rest.chars().take(8).take_while(|&letter| is_sign(letter));
    &rest[signs.map(char::len_utf8).sum()..]
}

/// The first move of `text`, with its number if it has one, and the rest. A number with no space after
/// it can be told from a square only if it is the `expected` one.
pub fn numbered_move(text: &str, expected: i64) -> Option<(Option<u64>, &str, Written, &str)> {
    let text = after_lead(text);
    let glued = || {
        let digits = expected.checked_ilog10()? as usize + 1;
        let (head, rest) = text.split_at(text.char_indices().nth(digits)?.0);
        (number(head)? == (expected as u64, "")).then_some((expected as u64, rest))
    };
    let scan = |number, text| Written::scan(text).map(|(written, rest)| (number, text, written, rest));
    let after_number = |(number, rest)| scan(Some(number), rest);
    move_number(text)
        .and_then(after_number)
        .or_else(|| glued().and_then(after_number))
        .or_else(|| scan(None, text))
}

/// `0:03`, `1:02:03` or `1分3秒`.
fn duration(text: &str) -> Option<(Duration, &str)> {
    let (mut total, mut rest) = seconds(text)?;
    let mut parts = 1;
    while parts < 3
        && let Some((part, tail)) = after_sign(rest, &[':', '分']).and_then(|rest| seconds(rest.trim_start()))
    {
        total = total * 60 + part;
        rest = tail;
        parts += 1;
    }
    match (rest.strip_prefix('秒'), rest.strip_prefix('分')) {
        (Some(rest), _) => Some((total, rest)),
        (_, Some(rest)) => Some((total * 60, rest)),
        _ => (parts > 1).then_some((total, rest)),
    }
}

/// `( 0:03/00:00:03)`, with or without the total and the brackets.
pub fn time(text: &str) -> Option<(Duration, &str)> {
    // Nearly every line of every file has this form, and the general way costs a tenth of the reading.
    if let Some(&[b'(', m1, m2, b':', s1, s2, b'/', _, _, b':', _, _, b':', _, _, b')']) =
        text.as_bytes().get(..16)
        && let [m1 @ 0..10, m2 @ 0..10, s1 @ 0..10, s2 @ 0..10] =
            [if m1 == b' ' { b'0' } else { m1 }, m2, s1, s2].map(|byte| u64::from(byte.wrapping_sub(b'0')))
    {
        return Some((Duration::from_secs((m1 * 10 + m2) * 60 + s1 * 10 + s2), &text[16..]));
    }
    let inside = after_sign(text, &['(', '[']);
    let (time, mut rest) = duration(inside.unwrap_or(text).trim_start())?;
    if let Some(total) = after_sign(rest.trim_start(), &['/']).map(str::trim_start) {
        rest = duration(total).map_or(total, |(_, rest)| rest);
    }
    match inside {
        Some(_) => Some((time, after_sign(rest.trim_start(), &[')', ']'])?)),
        None => rest.chars().next().is_none_or(|next| !next.is_alphanumeric()).then_some((time, rest)),
    }
}

/// The `(good)` or `{good}` with which `text` begins, and the rest.
fn aside(text: &str) -> Option<(&str, &str)> {
    let inside = after_sign(text, &['(', '{', '【'])?;
    let (remark, rest) = inside.split_once(|letter| ")}】".contains(half_width(letter)))?;
    remark.chars().any(|letter| letter.is_alphabetic() && digit(letter).is_none()).then_some((remark, rest))
}

/// The number and the words of `まで77手で先手の勝ち`.
pub fn summary(text: &str) -> Option<(Option<u64>, &str)> {
    let is_sign = |letter: char| letter.is_whitespace() || "、,:".contains(half_width(letter));
    let rest = ["まで", "迄", "以上"].iter().find_map(|word| text.strip_prefix(word));
    let counted = any_number(rest.unwrap_or(text).trim_start_matches(is_sign))
        .and_then(|(count, rest)| Some((count, rest.trim_start().strip_prefix('手')?)));
    let (count, words) = match (counted, rest) {
        (Some((count, words)), Some(_)) => (Some(count), words),
        (Some((count, words)), None) if words.starts_with(['で', 'ま']) => (Some(count), words),
        (None, Some(words)) if !text.starts_with("以上") => (None, words),
        _ => return None,
    };
    let words = words.trim_start_matches(is_sign).trim_start_matches("まで").trim_start_matches("にて");
    Some((count, words.trim_start_matches('で').trim_start_matches(is_sign)))
}

/// Whether `text` begins with a word that is neither a move nor the result.
pub fn is_prose(text: &str) -> bool {
    text.starts_with(char::is_alphabetic) && !begins_like_a_move(text) && summary(text).is_none()
}

/// Whether `word` can be an ending that no format defines, and not a garbled move.
pub fn can_be_ending(word: &str) -> bool {
    let is_letter =
        |letter: char| letter.is_alphabetic() && !"一二三四五六七八九".contains(letter) || letter == '-';
    (2..=20).contains(&word.chars().count()) && word.chars().all(is_letter) && !word.starts_with(['同', '-'])
}

/// A line of moves that a variation may branch from.
struct Branch {
    first_ply: usize,
    nodes: Vec<NodeId>,
}

impl Branch {
    fn node(&self, ply: usize) -> Option<NodeId> {
        self.nodes.get(ply.checked_sub(self.first_ply)?).copied()
    }
}

pub struct Moves<'a> {
    pub game: Builder<'a>,
    /// How far the file's numbers are ahead of the plies.
    offset: i64,
    /// Whether the first number is free, as it is after a diagram.
    starts_anywhere: bool,
    /// Whether the last move had a number.
    was_numbered: bool,
    /// Whether any step had a number, and any move an origin.
    pub has_numbers: bool,
    has_origins: bool,
    /// The lines that lead to the present one, the main line first.
    branches: Vec<Branch>,
    /// Where the present line begins, unless it is a variation that is passed over.
    first: Option<NodeId>,
    was_cut: bool,
}

impl<'a> Moves<'a> {
    pub fn new(game: Builder<'a>, moves_played: u64, starts_anywhere: bool) -> Self {
        Self {
            game,
            offset: moves_played.min(u32::MAX.into()) as i64,
            starts_anywhere,
            was_numbered: true,
            has_numbers: false,
            has_origins: false,
            branches: Vec::new(),
            first: Some(NodeId::ROOT),
            was_cut: false,
        }
    }

    /// The number that the next step should have.
    pub fn expected(&self) -> i64 {
        self.game.plies() as i64 + 1 + self.offset
    }

    fn check_number(&mut self, line: usize, found: u64, text: &str) {
        let expected = self.expected();
        let plies = self.game.plies() as u64;
        let is_first = plies == 0 && !self.has_numbers;
        // Western books number pairs of moves, and write "1..." before a reply.
        let counts_pairs = (!self.was_numbered || text.contains("..")) && found == plies / 2 + 1;
        let resumes = *self.game.step() == Step::End(Ending::Interrupt) && found as i64 == expected + 1;
        if is_first && (self.starts_anywhere || found <= 1) || resumes {
            self.offset = found.min(u32::MAX.into()) as i64 - plies as i64 - 1;
            if is_first && found > 1 {
                self.game.count_from(found - 1);
            }
        } else if found as i64 != expected && !counts_pairs {
            self.game.fail(line, Cause::Number { expected, found });
        }
        self.has_numbers = true;
    }

    /// Begins an alternative to the move that the file numbers `number`.
    pub fn begin_variation(&mut self, line: usize, number: Option<u64>, text: &str) {
        self.was_cut |= self.game.is_broken();
        self.note_branch();
        let ply =
            number.map_or(0, |number| (number.min(u32::MAX.into()) as i64 - self.offset).max(0) as usize);
        while self.branches.len() > 1 && self.branches.last().is_some_and(|last| last.first_ply > ply) {
            self.branches.pop();
        }
        let record = &self.game.record;
        let replaced = |branch: &Branch| record[branch.node(ply)?].parent();
        let continued = |branch: &Branch| {
            branch
                .node(ply.checked_sub(1)?)
                .filter(|&node| matches!(record[node].step(), Step::Start | Step::Move(_)))
        };
        let last = self.branches.last();
        // After damage the move may lie in what was passed over, and another line's would be the wrong one.
        let elsewhere = || self.branches.first().filter(|_| !self.was_cut).and_then(replaced);
        let near = last.and_then(replaced);
        let far = elsewhere();
        self.first = near.or(far).or_else(|| last.and_then(continued));
        if near.is_none() && far.is_some() {
            self.branches.truncate(1);
        }
        self.game.branch(self.first.unwrap_or(NodeId::ROOT));
        if self.first.is_none() {
            self.game.fail(line, number.map_or_else(|| Cause::unreadable(text), Cause::NoBranchPoint));
        }
    }

    /// Keeps the nodes of the line that has just been read.
    fn note_branch(&mut self) {
        let (record, Some(parent)) = (&self.game.record, self.first) else { return };
        let upwards = std::iter::successors(Some(self.game.at()), |&node| record[node].parent());
        let is_main = self.branches.is_empty();
        let mut nodes: Vec<_> = upwards.take_while(|&node| is_main || node != parent).collect();
        nodes.reverse();
        let first_ply = if is_main { 0 } else { record[parent].ply() + 1 };
        // An earlier alternative to the same move can no longer be meant.
        self.branches.pop_if(|last| last.first_ply == first_ply);
        self.branches.push(Branch { first_ply, nodes });
    }

    fn phrase(&self, text: &str, lenient: bool) -> Option<Ending> {
        let turn = self.game.position().turn();
        let after_foul = self.game.is_after_foul();
        Ending::from_phrase(text, turn, after_foul, lenient)
    }

    fn summarise(&mut self, line: usize, count: Option<u64>, words: &'a str) {
        let ending = self.phrase(words, true);
        let plies = self.game.plies();
        if self.game.has_ended() {
            // The word 反則負け is used for either side; the summary says which.
            let is_foul = |ending: &Ending| matches!(ending, Ending::FoulLoss | Ending::FoulWin);
            let names_side = words.contains("手の") && !self.game.is_after_foul();
            match (self.game.step(), ending) {
                (Step::End(old), Some(new)) if is_foul(old) && is_foul(&new) && names_side => {
                    self.game.correct_ending(new)
                }
                (Step::End(Ending::Other(_)), _) | (_, Some(_)) => {}
                _ if words.is_empty() => {}
                _ => self.game.remark(words),
            }
            return;
        }
        // Some sites count the resignation as a move. If a move were missing, the winner would not fit.
        let counts_ending =
            |stated| stated == self.expected() && ending == Some(Ending::Resign) && words.contains('手');
        let fits =
            |stated: i64| stated == plies as i64 || stated == self.expected() - 1 || counts_ending(stated);
        match count {
            Some(stated) if !fits(stated as i64) => {
                self.game.fail(line, Cause::MovesMissing { stated, read: plies })
            }
            _ if words.is_empty() => {}
            _ => self.game.end(line, ending.unwrap_or_else(|| Ending::Other(words.into())), words),
        }
    }

    /// Reads the ending with which `text` begins, and gives the rest.
    fn ending(&mut self, line: usize, text: &'a str) -> Option<&'a str> {
        let numbered =
            move_number(text).or(number(text).filter(|&(number, _)| number as i64 == self.expected()));
        let words = numbered.map_or(text, |(_, rest)| rest);
        let end = words[..words.floor_char_boundary(LONGEST_ENDING)]
            .find(|letter: char| is_digit(letter) || "(+*#".contains(half_width(letter)));
        let (phrase, rest) = words.split_at(end.unwrap_or(words.len()));
        let phrase = phrase.trim_end();
        let is_next = numbered.is_some_and(|(number, _)| number as i64 == self.expected());
        if phrase.is_empty() || phrase.len() > LONGEST_ENDING || may_hold_a_move(phrase) {
            return None;
        }
        let is_unknown = is_next
            && can_be_ending(phrase)
            && (rest.is_empty() || time(rest).is_some() || rest == "+" || rest.starts_with('#'));
        let ending =
            self.phrase(phrase, is_next).or_else(|| is_unknown.then(|| Ending::Other(phrase.into())))?;
        if let Some((number, _)) = numbered.filter(|_| !self.game.has_ended()) {
            self.check_number(line, number, "");
        }
        self.game.end(line, ending, phrase);
        Some(rest)
    }

    /// Whether a further word could make another move of it: ２二角 may be what is left of ２二角成(88).
    fn may_be_cut(&self, written: &Written) -> bool {
        let position = self.game.position();
        let Ok(Move::Board { from, to, promote: false }) = written.resolve(position, self.game.previous)
        else {
            return false;
        };
        let has_choice =
            |piece: Piece| piece.can_promote(from, to) || position.in_hand(piece.color, piece.role) > 0;
        written.from.is_none() && position.piece_at(from).is_some_and(has_choice)
    }

    /// Reads the move with which `text` begins, and gives the rest.
    fn play(&mut self, line: usize, text: &'a str, ends_file: bool) -> Option<&'a str> {
        let (number, from_move, written, rest) = numbered_move(text, self.expected())?;
        if let Some(number) = number {
            self.check_number(line, number, &text[..text.len() - from_move.len()]);
        }

        if ends_file && self.has_origins && rest.len() < "(77)".len() && self.may_be_cut(&written) {
            self.game.fail(line, Cause::CutShort);
        } else if is_prose(rest) && self.phrase(rest, false).is_none() {
            self.game.fail(line, Cause::unreadable(from_move));
        }
        self.game.play(line, &written, &from_move[..from_move.len() - rest.len()]);
        self.was_numbered = number.is_some();
        self.has_origins |=
            written.from.is_some() && !from_move.starts_with(|first: char| first.is_ascii_alphabetic());
        // Newspapers print a figure for the time right after the move.
        let after_figure = rest.trim_start_matches(is_digit);
        let stands_alone =
            after_figure.chars().next().is_none_or(|next| next.is_whitespace() || side_mark(next).is_some());
        if !self.has_numbers && after_figure.len() < rest.len() && stands_alone {
            self.game.remark(&rest[..rest.len() - after_figure.len()]);
            return Some(after_figure);
        }
        Some(rest)
    }

    /// Text that is no move stays as a comment, unless it may be a move that cannot be read.
    fn free_text(&mut self, line: usize, text: &'a str, whole_line: bool) {
        let is_step = number(text).is_some_and(|(number, _)| number as i64 == self.expected());
        let is_fragment =
            !whole_line && !text.chars().any(|letter| letter.is_alphabetic() && digit(letter).is_none());
        // It may belong to the move before it.
        let is_word_of_move =
            Written::scan(&["同歩", text].concat()).is_some_and(|(_, rest)| rest.is_empty());
        let is_doubtful = if self.game.has_ended() {
            move_number(text).is_some_and(|(_, rest)| begins_like_a_move(rest))
        } else {
            is_step
                || is_fragment
                || is_word_of_move
                || text.starts_with(['同', '\u{fffd}'])
                || may_hold_a_move(text)
        };
        if is_doubtful { self.game.fail(line, Cause::unreadable(text)) } else { self.game.remark(text) }
    }

    /// Reads a line. `ends_file` if no line break follows it.
    pub fn read(&mut self, line: usize, whole: &'a str, ends_file: bool) {
        let is_filler = |letter: char| {
            letter.is_whitespace() || "+,、。.;/→⇒・-…\"”「」』\u{200b}".contains(half_width(letter))
        };
        let mut text = whole;
        while !self.game.is_broken()
            && let Some(first) = text.chars().next()
        {
            let is_inside = text.len() < whole.len();
            text = if first.is_whitespace() {
                text.trim_start()
            } else if is_inside && let Some((time, rest)) = time(text) {
                self.game.time(time);
                rest
            } else if let Some(rest) = self.play(line, text, ends_file) {
                rest
            } else if is_filler(first) {
                &text[first.len_utf8()..]
            } else if let Some((count, words)) = summary(text) {
                return self.summarise(line, count, words);
            } else if let Some(rest) = self.ending(line, text) {
                rest
            } else if let Some((time, rest)) = time(text).filter(|_| !is_digit(first)) {
                self.game.time(time);
                rest
            } else if let Some(remark) =
                after_sign(text, &['*', '※', '#']).or(["1-0", "0-1"].contains(&text).then_some(text))
            {
                return self.game.remark(remark);
            } else if is_inside && let Some((remark, rest)) = aside(text).or_else(|| judgement(text)) {
                self.game.remark(remark);
                rest
            } else {
                return self.free_text(line, text, !is_inside);
            };
        }
    }
}

/// The `!` or `?!` with which `text` begins, and the rest.
fn judgement(text: &str) -> Option<(&str, &str)> {
    let rest = text.trim_start_matches(['!', '?', '！', '？']);
    let signs = &text[..text.len() - rest.len()];
    (1..=2).contains(&signs.chars().count()).then_some((signs, rest))
}
