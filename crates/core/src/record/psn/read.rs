//! Reads PSN.

use std::collections::{HashMap, VecDeque};

use super::token::{Token, tokens};
use super::{TAGS, WORDS};
use crate::record::builder::{Builder, Games, add_header};
use crate::record::damage::excerpt;
use crate::record::lines::is_digit;
use crate::record::{Cause, Ending, Format, Headers, MAX_MOVES, NodeId, ReadError, Step, preset};
use crate::shogi::{Color, Declaration, ImpasseRule, Position};

type Tokens<'a> = [(usize, Token<'a>)];

/// A game as it is written.
#[derive(Default)]
struct PsnGame<'a> {
    headers: Headers,
    sfen: Option<(usize, &'a str)>,
    handicap: Option<(usize, &'a str)>,
    result: Option<&'a str>,
    has_tags: bool,
    has_steps: bool,
    tokens: Vec<(usize, Token<'a>)>,
}

impl<'a> PsnGame<'a> {
    fn tag(&mut self, line: usize, name: &str, value: &'a str) -> Result<(), ReadError> {
        if !std::mem::replace(&mut self.has_tags, true) {
            // Words above the first tag are a title.
            for (_, token) in &mut self.tokens {
                if let Token::Word(word) = *token {
                    *token = Token::Comment(word);
                }
            }
        }
        match &*name.to_ascii_lowercase() {
            _ if value.is_empty() || value == "?" => {}
            "sfen" | "fen" => self.sfen = Some((line, value)),
            "handicap" => self.handicap = Some((line, value)),
            "result" => self.result = Some(value),
            _ => {
                let known = TAGS.iter().find(|(tag, _)| tag.eq_ignore_ascii_case(name));
                add_header(
                    &mut self.headers,
                    known.map_or(name, |&(_, key)| key),
                    &value.replace("\\\"", "\""),
                )?;
            }
        }
        Ok(())
    }

    /// Whether a tag of this name must be the next game's.
    fn is_closed_to(&self, name: &str) -> bool {
        let is_sente = ["Sente", "Black"].iter().any(|tag| tag.eq_ignore_ascii_case(name));
        self.has_steps || is_sente && self.headers.player(Color::Black).is_some()
    }

    /// The start position, and how many moves led to it.
    fn start(&self) -> Result<(Position, u64), (usize, Cause)> {
        match (self.sfen, self.handicap) {
            (Some((line, sfen)), _) => {
                let next: Option<u64> = sfen.split_whitespace().nth(3).and_then(|number| number.parse().ok());
                let start = Position::from_sfen(sfen).map_err(|error| (line, Cause::Sfen(error)))?;
                Ok((start, next.unwrap_or(1).saturating_sub(1)))
            }
            (None, Some((line, name))) => {
                Ok((preset::position(name).ok_or_else(|| (line, Cause::Handicap(excerpt(name))))?, 0))
            }
            (None, None) => Ok((Position::start(), 0)),
        }
    }

    fn finish(mut self, games: &mut Games) -> Result<(), ReadError> {
        let (start, moves_before) = match self.start() {
            Ok(start) => start,
            Err((line, cause)) => return games.skip(line, cause),
        };
        let mut game = games.begin(start, std::mem::take(&mut self.headers), Vec::new());
        game.count_from(moves_before);
        let mut tree = TreeBuilder::new(game, &self.tokens, self.result);
        tree.read_line(0, vec![NodeId::ROOT]);
        while let Some((parent, first)) = tree.bracketed.pop_front() {
            tree.game.branch(parent);
            tree.read_line(first, vec![parent]);
        }
        games.finish(tree.game)
    }
}

struct TreeBuilder<'a, 't> {
    game: Builder<'a>,
    tokens: &'t Tokens<'a>,
    /// The place of each bracket that is closed, with that of its partner.
    partners: HashMap<usize, usize>,
    /// The variations in brackets that are still to be read: the parent, and the place of the first token.
    bracketed: VecDeque<(NodeId, usize)>,
    /// The `Result` tag, until the main line has been read.
    result: Option<&'a str>,
    first_number: Option<u64>,
}

fn ending(word: &str, position: &Position) -> Option<Ending> {
    let turn = position.turn();
    let declares = |points| ImpasseRule::Points27.judge(turn, points) == Declaration::Wins;
    match WORDS.iter().find(|(known, _)| known.eq_ignore_ascii_case(word)) {
        // Shogidokoro has one word for both.
        Some((_, Ending::Impasse)) if position.declaration_points().is_some_and(declares) => {
            Some(Ending::EnteringKing)
        }
        Some((_, ending)) => Some(ending.clone()),
        None if word.eq_ignore_ascii_case("RepetitionWin") => Some(Ending::FoulWin),
        None => Ending::known(word, turn),
    }
}

impl<'a, 't> TreeBuilder<'a, 't> {
    fn new(game: Builder<'a>, tokens: &'t Tokens<'a>, result: Option<&'a str>) -> Self {
        let mut open = Vec::new();
        let mut partners = HashMap::new();
        for (at, (_, token)) in tokens.iter().enumerate() {
            match token {
                Token::Open => open.push(at),
                Token::Close => partners.extend(open.pop().map(|opening| (opening, at))),
                _ => {}
            }
        }
        Self { game, tokens, partners, bracketed: VecDeque::new(), result, first_number: None }
    }

    /// Ends a line that has no word for its ending by its `result`. False if that is no result.
    fn conclude(&mut self, line: usize, result: &'a str) -> bool {
        let position = self.game.position();
        let winner = match result {
            "1-0" => Some(Color::Black),
            "0-1" => Some(Color::White),
            "1/2-1/2" | "1/2" | "½-½" => None,
            _ => return result == "*",
        };
        let ending = match winner {
            None => Ending::Draw,
            Some(_) if self.game.is_after_foul() => Ending::FoulWin,
            Some(winner) if winner == position.turn() => Ending::DefaultWin,
            Some(_) if position.is_mated() => Ending::Mate,
            Some(_) => Ending::Resign,
        };
        if !self.game.has_ended() {
            self.game.end(line, ending, result);
        }
        true
    }

    fn leave_line(&mut self, line: usize) {
        if let Some(result) = self.result.take() {
            self.conclude(line, result);
        }
    }

    fn word(&mut self, line: usize, word: &'a str) {
        if self.conclude(line, word) {
            return;
        }
        let is_annotation = word.starts_with('$') || word.chars().all(|sign| "!?".contains(sign));
        match ending(word.trim_end_matches('.'), self.game.position()) {
            Some(ending) => self.game.end(line, ending, word),
            None if is_annotation || self.game.has_ended() && !word.contains(is_digit) => {
                self.game.remark(word)
            }
            None if word.chars().all(char::is_alphabetic) => {
                self.game.end(line, Ending::Other(word.into()), word)
            }
            None => self.game.fail(line, Cause::unreadable(word)),
        }
    }

    /// Reads from the token `at` to the end of its brackets or of the game. `path` leads to the last step.
    fn read_line(&mut self, mut at: usize, mut path: Vec<NodeId>) {
        let is_bracketed = at > 0;
        while let Some(&(line, token)) = self.tokens.get(at) {
            match token {
                Token::Number(number) => {
                    self.first_number.get_or_insert(number);
                }
                Token::Move(written, text) => self.game.play(line, &written, text),
                Token::Time(time) => self.game.time(time),
                Token::Comment(text) => self.game.remark(text),
                Token::Word(word) => self.word(line, word),
                Token::Variation(number) => {
                    self.leave_line(line);
                    let before = number.checked_sub(self.first_number.unwrap_or(1));
                    let before =
                        before.and_then(|plies| usize::try_from(plies).ok()).filter(|_| !is_bracketed);
                    let goes_on =
                        |&node: &NodeId| matches!(self.game.record[node].step(), Step::Start | Step::Move(_));
                    let parent = before.and_then(|plies| path.get(plies).copied()).filter(goes_on);
                    self.game.branch(parent.unwrap_or(self.game.at()));
                    if parent.is_none() {
                        self.game.fail(line, Cause::NoBranchPoint(number));
                    }
                }
                Token::Open => match (self.partners.get(&at), self.game.record[self.game.at()].parent()) {
                    (Some(&closing), Some(parent)) => {
                        if !self.game.is_broken() {
                            self.bracketed.push_back((parent, at + 1));
                        }
                        at = closing;
                    }
                    _ => self.game.fail(line, Cause::unreadable("(")),
                },
                Token::Close if is_bracketed => return,
                Token::Close => self.game.fail(line, Cause::unreadable(")")),
                Token::CutShort => self.game.fail(line, Cause::CutShort),
                Token::Tag(..) => {}
            }
            if !is_bracketed {
                path.truncate(self.game.record[self.game.at()].ply());
                path.push(self.game.at());
            }
            at += 1;
        }
        self.leave_line(self.tokens.last().map_or(1, |&(line, _)| line));
    }
}

pub fn read(text: &str, games: &mut Games) -> Result<Format, ReadError> {
    let mut game = PsnGame::default();
    for (line, token) in tokens(text) {
        if let Token::Tag(name, value) = token {
            if game.is_closed_to(name) {
                std::mem::take(&mut game).finish(games)?;
            }
            game.tag(line, name, value)?;
            continue;
        }
        game.has_steps |=
            matches!(token, Token::Move(..)) || game.has_tags && !matches!(token, Token::Comment(_));
        game.tokens.push((line, token));
        // A move has a number, a time and perhaps a comment.
        if game.tokens.len() > 4 * MAX_MOVES {
            return Err(ReadError::TooManyMoves);
        }
    }
    game.finish(games)?;
    Ok(Format::Psn)
}
