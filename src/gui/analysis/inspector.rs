//! Asking an analysing engine what it sees: its own analysis commands, and its legal moves.

use std::fmt::Debug;

use crate::engine::EngineId;
use crate::gui::board::Finding;
use crate::service::{Analyser, Task};
use crate::shogi::{History, Position, Square};
use crate::usi::{AnalyzeCommand, Drawing, Extension, MoveDifference, Reply};

#[derive(Clone, Debug, PartialEq)]
pub enum Tool {
    Command(AnalyzeCommand),
    LegalMoves,
}

#[derive(Clone, Debug, PartialEq)]
pub enum InspectorEdit {
    Open(EngineId),
    Close,
    Choose(Tool),
    PickSquare,
    Square(Square),
    Text(String),
    Repeat(bool),
    Run,
}

pub struct Inspector {
    pub engine: EngineId,
    pub tools: Vec<Tool>,
    /// What is wrong with the engine's list of commands.
    pub fault: Option<String>,
    pub tool: Option<Tool>,
    pub square: Option<Square>,
    pub text: Option<String>,
    /// The next click on the board chooses `square`.
    pub picks_square: bool,
    /// It asks again after each move.
    pub repeats: bool,
    is_due: bool,
    listing: Option<Task<Reply>>,
    /// One question at a time, so that stepping through a game piles up none.
    pending: Option<Inquiry>,
    answer: Option<(Position, Result<Finding, String>)>,
}

struct Inquiry {
    reply: Task<Reply>,
    position: Position,
    tool: Tool,
}

impl Inspector {
    pub fn new(analyser: &Analyser) -> Self {
        let has = |extension| analyser.engine().extensions().has(extension);
        let list = || analyser.ask(History::default(), Extension::AnalyzeCommands.word());

        Self {
            engine: analyser.engine().id(),
            tools: has(Extension::LegalMoves).then_some(Tool::LegalMoves).into_iter().collect(),
            listing: has(Extension::AnalyzeCommands).then(list),
            repeats: true,
            fault: None,
            tool: None,
            square: None,
            text: None,
            picks_square: false,
            is_due: false,
            pending: None,
            answer: None,
        }
    }

    /// Whether the engine has yet to tell its commands.
    pub fn is_listing(&self) -> bool {
        self.listing.is_some()
    }

    pub fn answer(&self, position: &Position) -> Option<&Result<Finding, String>> {
        self.answer.as_ref().filter(|(asked, _)| asked == position).map(|(_, answer)| answer)
    }

    pub fn apply(&mut self, edit: InspectorEdit) {
        match edit {
            InspectorEdit::Choose(tool) => {
                self.picks_square = matches!(&tool, Tool::Command(command) if command.needs_square());
                self.tool = Some(tool);
                self.square = None;
                self.text = None;
                self.answer = None;
            }
            InspectorEdit::PickSquare => return self.picks_square = !self.picks_square,
            InspectorEdit::Square(square) => {
                self.square = Some(square);
                self.picks_square = false;
            }
            InspectorEdit::Text(text) => self.text = Some(text),
            InspectorEdit::Repeat(repeats) => return self.repeats = repeats,
            InspectorEdit::Run | InspectorEdit::Open(_) | InspectorEdit::Close => {}
        }
        self.is_due = true;
    }

    /// Takes in what has been answered, and asks what is due about `position`, which `history` leads to.
    pub fn follow(
        &mut self,
        analyser: &Analyser,
        position: &Position,
        history: impl FnOnce() -> Option<History>,
    ) {
        self.take_list();
        self.take_answer();
        let is_due = self.is_due || self.repeats && self.answer(position).is_none();
        let Some(tool) = self.tool.clone().filter(|_| is_due && self.pending.is_none()) else { return };
        let command = match &tool {
            Tool::Command(command) => command.filled(self.square, self.text.as_deref()),
            Tool::LegalMoves => Some(Extension::LegalMoves.word().to_owned()),
        };
        if let Some(command) = command
            && let Some(history) = history()
        {
            self.pending =
                Some(Inquiry { reply: analyser.ask(history, &command), position: *position, tool });
            self.is_due = false;
        }
    }

    fn take_list(&mut self) {
        if let Some(reply) = self.listing.as_mut().and_then(Task::take) {
            let (commands, fault) = AnalyzeCommand::list(reply.as_deref().unwrap_or_default());
            self.fault = reply.err().map(|error| error.to_string()).or(fault.map(|fault| fault.to_string()));
            self.tools.splice(..0, commands.into_iter().map(Tool::Command));
            self.listing = None;
        }
    }

    fn take_answer(&mut self) {
        let Some(reply) = self.pending.as_mut().and_then(|inquiry| inquiry.reply.take()) else { return };
        let Some(Inquiry { position, tool, .. }) =
            self.pending.take().filter(|inquiry| Some(&inquiry.tool) == self.tool.as_ref())
        else {
            return;
        };
        let read = |lines: Vec<String>| match tool {
            Tool::Command(command) => Drawing::read(command.kind, &lines, &position).map(Finding::Drawing),
            Tool::LegalMoves => MoveDifference::read(&lines, &position).map(Finding::Moves),
        };
        let answer = reply
            .map_err(|error| error.to_string())
            .and_then(|lines| read(lines).map_err(|error| error.to_string()));
        self.answer = Some((position, answer));
    }
}
