//! Grows records from the moves that a reader finds. The rules that all formats share are here.

use std::collections::HashMap;
use std::time::Duration;

use super::damage::excerpt;
use super::{
    Cause, Damage, Ending, Headers, MAX_HEADERS, MAX_MOVES, NodeId, ReadError, Record, Step, comment,
};
use crate::shogi::notation::Written;
use crate::shogi::{Position, Square};

/// A position is kept every so many plies, so that a variation can begin anywhere at little cost.
const CHECKPOINT: usize = 32;

/// What a game counts for, in moves, against the limit: a file of empty games takes memory too.
const GAME_WEIGHT: usize = 10;

/// After so many, further damaged variations of a game are not listed.
const MAX_DAMAGE: usize = 20;

/// The games of a file so far.
#[derive(Default)]
pub struct Games {
    pub records: Vec<Record>,
    pub damage: Vec<Damage>,
    moves: usize,
}

impl Games {
    /// Starts a game. `remarks` are the lines of the comment on its start position.
    pub fn begin<'a>(&self, start: Position, headers: Headers, remarks: Vec<&'a str>) -> Builder<'a> {
        let mut record = Record::new(start);
        record.headers = headers;
        Builder {
            record,
            at: NodeId::ROOT,
            elder: None,
            position: start,
            previous: None,
            remarks,
            checkpoints: HashMap::new(),
            must_be_last: None,
            state: BuilderState::Reading,
            in_variation: false,
            game: self.records.len(),
            room: MAX_MOVES.saturating_sub(self.moves),
            damage: Vec::new(),
        }
    }

    pub fn finish(&mut self, mut game: Builder) -> Result<(), ReadError> {
        game.attach_remarks();
        self.damage.append(&mut game.damage);
        self.count(game.record.stored() - 1)?;
        self.records.push(game.record);
        Ok(())
    }

    /// Notes a game whose start position cannot be read.
    pub fn skip(&mut self, line: usize, cause: Cause) -> Result<(), ReadError> {
        self.damage.push(Damage { game: self.records.len(), line, in_variation: false, cause });
        self.count(0)
    }

    fn count(&mut self, moves: usize) -> Result<(), ReadError> {
        self.moves += moves;
        let fits = self.moves <= MAX_MOVES;
        self.moves += GAME_WEIGHT;
        if fits { Ok(()) } else { Err(ReadError::TooManyMoves) }
    }
}

pub fn add_header(headers: &mut Headers, key: &str, value: &str) -> Result<(), ReadError> {
    headers.append(key, value);
    if headers.count() > MAX_HEADERS { Err(ReadError::TooManyHeaders) } else { Ok(()) }
}

#[derive(Clone, Copy, PartialEq)]
enum BuilderState {
    Reading,
    /// A variation has been announced, and its first step has not come yet.
    Branching,
    /// The line is damaged; the rest of it is passed over.
    Broken,
}

pub struct Builder<'a> {
    pub record: Record,
    at: NodeId,
    /// The continuation of the same node that came before `at`.
    elder: Option<NodeId>,
    position: Position,
    /// Where the last move went.
    pub previous: Option<Square>,
    /// The comment lines that belong to `at`.
    remarks: Vec<&'a str>,
    checkpoints: HashMap<NodeId, Position>,
    /// An illegal move or an unknown word can end a game. If a move follows, it was damage after all.
    must_be_last: Option<(usize, Cause)>,
    state: BuilderState,
    in_variation: bool,
    game: usize,
    room: usize,
    damage: Vec<Damage>,
}

impl<'a> Builder<'a> {
    /// The node that was read last.
    pub fn at(&self) -> NodeId {
        self.at
    }

    pub fn step(&self) -> &Step {
        self.record[self.at].step()
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.step(), Step::End(_))
    }

    /// The moves from the start to here.
    pub fn plies(&self) -> usize {
        self.record[self.at].ply() - usize::from(self.has_ended())
    }

    pub fn is_after_foul(&self) -> bool {
        let last_move = self.record[self.at].parent().filter(|_| self.has_ended()).unwrap_or(self.at);
        matches!(self.record[last_move].step(), Step::Foul(_))
    }

    pub fn is_broken(&self) -> bool {
        self.state == BuilderState::Broken
    }

    pub fn is_branching(&self) -> bool {
        self.state == BuilderState::Branching
    }

    /// Whether the file has more moves than may be read.
    pub fn is_full(&self) -> bool {
        self.record.stored() - 1 > self.room
    }

    /// Notes that `moves` led to the start position. A count that no game could reach is no count.
    pub fn count_from(&mut self, moves: u64) {
        self.record.moves_before = if moves <= MAX_MOVES as u64 { moves as u32 } else { 0 };
    }

    /// Gives up the present line of moves.
    pub fn fail(&mut self, line: usize, cause: Cause) {
        if !self.is_broken() {
            let unknown_word = self.must_be_last.take_if(|(_, cause)| matches!(cause, Cause::Unreadable(_)));
            let (line, cause) = unknown_word.inspect(|_| self.take_back()).unwrap_or((line, cause));
            if self.damage.len() < MAX_DAMAGE {
                self.damage.push(Damage { game: self.game, line, in_variation: self.in_variation, cause });
            }
            self.state = BuilderState::Broken;
        }
    }

    /// Goes back to `parent`, to read another continuation of it.
    pub fn branch(&mut self, parent: NodeId) {
        self.attach_remarks();
        self.go_to(parent);
        self.state = BuilderState::Branching;
        self.in_variation = true;
        self.must_be_last = None;
    }

    fn go_to(&mut self, node: NodeId) {
        let mut moves = Vec::with_capacity(CHECKPOINT);
        let mut above = node;
        self.position = loop {
            let known =
                self.record[above].ply().is_multiple_of(CHECKPOINT).then(|| self.checkpoints.get(&above));
            match (known.flatten(), self.record[above].parent()) {
                (Some(position), _) => break *position,
                (None, None) => break *self.record.start(),
                (None, Some(parent)) => {
                    moves.extend(self.record[above].step().mv());
                    above = parent;
                }
            }
        };
        for &mv in moves.iter().rev() {
            self.position.apply(mv);
        }
        self.at = node;
        self.previous = self.step().mv().map(|mv| mv.to());
    }

    /// Removes the last step. Its comment passes to the step before.
    fn take_back(&mut self) {
        if let Some(parent) = self.record[self.at].parent() {
            self.record.pop(parent, self.elder.take());
            self.go_to(parent);
        }
    }

    fn push(&mut self, step: Step) {
        if !self.is_branching() {
            self.attach_remarks();
        }
        let ply = self.record[self.at].ply();
        if ply > 0 && ply.is_multiple_of(CHECKPOINT) {
            self.checkpoints.insert(self.at, self.position);
        }
        self.elder = self.record.last_child(self.at);
        self.at = self.record.push(self.at, step);
        self.state = if self.is_full() { BuilderState::Broken } else { BuilderState::Reading };
    }

    /// Plays the move that was scanned from `text`.
    pub fn play(&mut self, line: usize, written: &Written, text: &str) {
        if self.is_broken() {
            return;
        }
        if let Some((line, cause)) = self.must_be_last.take() {
            self.take_back();
            return self.fail(line, cause);
        }
        match self.step() {
            // An adjourned game goes on.
            Step::End(Ending::Interrupt) => self.take_back(),
            Step::End(_) | Step::Foul(_) => return self.fail(line, Cause::AfterEnding(excerpt(text))),
            Step::Start | Step::Move(_) => {}
        }
        let mv = match written.resolve(&self.position, self.previous) {
            Ok(mv) => mv,
            Err(error) => return self.fail(line, Cause::Move(excerpt(text), error)),
        };
        match self.position.checked(mv) {
            Ok(next) => {
                self.push(Step::Move(mv));
                self.position = next;
            }
            Err(foul) => {
                self.push(Step::Foul(mv));
                self.position.apply(mv);
                self.must_be_last = Some((line, Cause::Move(excerpt(text), foul.into())));
            }
        }
        self.previous = Some(mv.to());
    }

    /// Ends the line. A second, different ending stays as a comment.
    pub fn end(&mut self, line: usize, ending: Ending, text: &'a str) {
        match self.step() {
            _ if self.is_broken() => {}
            Step::End(first) if *first == ending => {}
            Step::End(_) => self.remark(text),
            _ => {
                let is_unknown = matches!(ending, Ending::Other(_));
                self.must_be_last = is_unknown.then(|| (line, Cause::unreadable(text)));
                self.push(Step::End(ending));
            }
        }
    }

    /// Puts a more exact ending in the place of the one just read.
    pub fn correct_ending(&mut self, ending: Ending) {
        if self.has_ended() && !self.is_broken() {
            self.record.correct_ending(self.at, ending);
        }
    }

    pub fn time(&mut self, time: Duration) {
        if self.state == BuilderState::Reading && self.at != NodeId::ROOT {
            self.record[self.at].time = Some(time);
        }
    }

    /// Adds a line to the comment on the last step.
    pub fn remark(&mut self, text: &'a str) {
        if !self.is_broken() {
            self.remarks.push(text);
        }
    }

    pub fn bookmark(&mut self, name: &str) {
        if !self.is_broken() {
            match &mut self.record[self.at].notes_mut().bookmark {
                Some(names) => names.extend([" / ", name]),
                none => *none = Some(name.to_owned()),
            }
        }
    }

    fn attach_remarks(&mut self) {
        if !self.remarks.is_empty() {
            comment::read(self.record[self.at].notes_mut(), &self.remarks, &self.position, self.previous);
            self.remarks.clear();
        }
    }
}
