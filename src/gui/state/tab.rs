//! One tab: a record, and what is going on in it.

use std::sync::atomic::{AtomicU64, Ordering};

use super::{Contest, Document, LiveGame, Study};
use crate::gui::action::Action;
use crate::gui::board::Board;
use crate::gui::panels::{PositionEditor, RecordPanel};
use crate::record::{Editor, Record, Step};
use crate::shogi::Color;
use crate::tr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TabId(pub u64);

/// Something to know about a record, such as damage to its file. It stays until the user dismisses it.
pub struct Notice {
    pub title: String,
    pub lines: Vec<String>,
    pub help: Option<String>,
    /// Buttons that tell more.
    pub more: Vec<(String, Action)>,
}

pub struct Tab {
    pub id: TabId,
    pub document: Document,
    /// The file that it came from, when Save must not go there unasked.
    pub source: Option<String>,
    pub notice: Option<Notice>,
    /// The side at the bottom of the board.
    pub near: Color,
    pub board: Board,
    pub panel: RecordPanel,
    pub game: Option<LiveGame>,
    /// Either of these two is shown in place of the record.
    pub position_editor: Option<PositionEditor>,
    pub contest: Option<Contest>,
    pub study: Study,
    /// When autoplay takes its next step, in egui's time.
    pub autoplay: Option<f64>,
}

impl Default for Tab {
    fn default() -> Self {
        Self::new(Editor::new(Record::default()))
    }
}

impl Tab {
    pub fn new(editor: Editor) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self {
            id: TabId(NEXT.fetch_add(1, Ordering::Relaxed)),
            document: Document::new(editor),
            source: None,
            notice: None,
            near: Color::Black,
            board: Board::default(),
            panel: RecordPanel::default(),
            game: None,
            position_editor: None,
            contest: None,
            study: Study::default(),
            autoplay: None,
        }
    }

    /// Whether it holds nothing, so that something else may take its place.
    pub fn is_blank(&self) -> bool {
        self.game.is_none()
            && self.shows_record()
            && self.source.is_none()
            && self.document.file.is_none()
            && self.document.line().len() == 1
            && !self.document.editor().can_redo()
            && *self.document.record() == Record::default()
    }

    pub fn shows_record(&self) -> bool {
        self.position_editor.is_none() && self.contest.is_none()
    }

    pub fn running_game(&self) -> Option<&LiveGame> {
        self.game.as_ref().filter(|game| game.is_running())
    }

    /// Whether a human is to move, with the game's own position on the board.
    pub fn awaits_human(&self) -> bool {
        self.running_game().is_some_and(|game| {
            !game.paused
                && game.tip == self.document.cursor()
                && game.form.is_human(self.document.position().turn())
        })
    }

    /// Whether moves may be added to the record from the cursor. A watcher may, from earlier positions.
    pub fn allows_variations(&self) -> bool {
        let document = &self.document;
        let free = |game: &LiveGame| !game.form.has_human() && game.tip != document.cursor();
        let after_foul = document.line()[..=document.ply()].iter().rev().take(2);
        self.shows_record()
            && self.running_game().is_none_or(free)
            && !after_foul
                .into_iter()
                .any(|&(node, _)| matches!(document.record()[node].step(), Step::Foul(_)))
    }

    /// The side whose mistakes are worth trying again: the human's, if they played and erred; or else both.
    pub fn pupil(&self) -> Option<Color> {
        self.game.as_ref()?.form.lone_human().filter(|&side| self.study.has_mistakes(Some(side)))
    }

    pub fn title(&self) -> String {
        if let Some(contest) = &self.contest {
            return contest
                .snapshot()
                .map_or_else(|| tr!("tournament-new"), |snapshot| snapshot.name.clone());
        }
        let headers = &self.document.record().headers;
        let file = self.document.file.as_ref().and_then(|file| file.path.file_name());
        match (file, &self.source, headers.player(Color::Black), headers.player(Color::White)) {
            (Some(name), ..) => name.to_string_lossy().into_owned(),
            (_, Some(source), ..) => source.clone(),
            (_, _, Some(black), Some(white)) => tr!("versus", black = black, white = white),
            _ if self.position_editor.is_some() => tr!("editor-title"),
            _ => tr!("untitled"),
        }
    }
}
