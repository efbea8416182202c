//! Putting a search into the words that this engine takes.

use std::time::Instant;

use super::{Search, Session, SessionState};
use crate::usi::{Answer, Extension, Quirk, Tag};

impl Session {
    /// Starts the desired search, unless it has no move to choose from and the engine cannot be told so.
    pub(super) fn launch(&mut self, mut search: Box<Search>, now: Instant) {
        std::mem::swap(&mut self.position, &mut self.desired_position);
        std::mem::swap(&mut self.go, &mut self.desired_go);
        let (Some(position), go) = (&search.position, &mut self.go) else { return };
        self.infos.reset(*position, search.guess);
        if !go.ignoremoves.is_empty()
            && (!go.searchmoves.is_empty() || !self.extensions.has(Extension::IgnoreMoves))
        {
            go.searchmoves = position.legal_moves().filter(|&mv| go.allows(mv)).collect();
            go.ignoremoves.clear();
            if go.searchmoves.is_empty() {
                self.events.extend(search.finish(Answer::Resign, now));
                return;
            }
        }
        self.dialect.translate(go, position.turn());
        self.proceed(search);
    }

    /// Asks the next question that comes before the search, or else for the search itself.
    pub(super) fn proceed(&mut self, mut search: Box<Search>) {
        search.is_timed |= search.question.is_some();
        search.question =
            [(Extension::DeclareWin, &mut self.go.declare), (Extension::Book, &mut self.go.book)]
                .into_iter()
                .filter_map(|(question, wanted)| std::mem::take(wanted).then_some(question))
                .find(|&question| search.guess.is_none() && self.extensions.has(question));
        let tag = self.write_position();
        self.begin_line("go", tag);
        match search.question {
            Some(question) => self.output.extend([" ", question.word()]),
            None => self.go.write_arguments(&mut self.output),
        }
        self.output.push('\n');
        search.tag = tag;
        self.begin(search);
    }

    pub(super) fn begin(&mut self, search: Box<Search>) {
        self.go_unwritten = true;
        self.state = SessionState::Search(search);
    }

    /// Sends the position under a new id, which also ends free pondering.
    pub(super) fn write_position(&mut self) -> Tag {
        self.free_ponder.end();
        let mut tag = Tag(None);
        if self.extensions.has(Extension::Id) {
            self.ids += 1;
            tag = Tag(Some(self.ids));
        }
        self.begin_line("position", tag);
        self.output.push(' ');
        if self.dialect.has(Quirk::AtDrops) {
            self.output.push_str(&self.position.replace('*', "@"))
        } else {
            self.output.push_str(&self.position)
        }
        self.output.push('\n');
        tag
    }
}
