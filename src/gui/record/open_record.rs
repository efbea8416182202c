//! A record in a tab.

use std::path::{Path, PathBuf};

use super::library_entry::LibraryEntry;
use crate::gui::shell::Shell;
use crate::gui::sound::Sound;
use crate::gui::stored::{Settings, Stamp, TabCopy};
use crate::record::{Document, Editor, Format, NodeId, Record};
use crate::shogi::Color;
use crate::tr;

/// Something to know about a record, such as damage to its file. It stays until the user dismisses it.
pub struct Notice {
    pub title: String,
    pub lines: Vec<String>,
    pub help: Option<String>,
    /// Files that tell more, each with its title.
    pub transcripts: Vec<(String, PathBuf)>,
}

/// As an action, it opens in a tab.
pub struct OpenRecord {
    pub document: Document,
    /// The file that it came from, when Save must not go there unasked.
    pub source: Option<String>,
    /// Its place in the library, to which Save goes if it has no file.
    pub entry: Option<LibraryEntry>,
    pub notice: Option<Notice>,
    /// The side at the bottom of the board.
    pub near: Color,
    /// When autoplay takes its next step, in egui's time.
    pub autoplay: Option<f64>,
}

impl Default for OpenRecord {
    fn default() -> Self {
        Self::new(Editor::new(Record::default()))
    }
}

impl OpenRecord {
    pub fn new(editor: Editor) -> Self {
        Self {
            document: Document::new(editor),
            source: None,
            entry: None,
            notice: None,
            near: Color::Black,
            autoplay: None,
        }
    }

    /// Whether it holds nothing, so that something else may take its place.
    pub fn is_blank(&self) -> bool {
        self.source.is_none()
            && self.entry.is_none()
            && self.document.file.is_none()
            && self.document.line().len() == 1
            && !self.document.editor().can_redo()
            && *self.document.record() == Record::default()
    }

    pub fn title(&self) -> String {
        let headers = &self.document.record().headers;
        let file = self.document.file.as_ref().and_then(|file| file.path.file_name());
        match (file, &self.source, headers.player(Color::Black), headers.player(Color::White)) {
            (Some(name), ..) => name.to_string_lossy().into_owned(),
            (_, Some(source), ..) => source.clone(),
            (_, _, Some(black), Some(white)) => tr!("versus", black = black, white = white),

            _ => tr!("untitled"),
        }
    }

    /// The start of a file's name: the title without a record's extension or, for a new record, the template's.
    pub fn file_stem(&self, settings: &Settings) -> String {
        if self.document.file.is_none()
            && self.source.is_none()
            && let Some(stem) =
                settings.file_names.stem(self.document.record(), jiff::Zoned::now().datetime())
        {
            return stem;
        }
        let title = self.title();
        match Path::new(&title).file_stem() {
            Some(stem) if Format::from_path(title.as_ref()).is_some() => stem.to_string_lossy().into_owned(),
            _ => title,
        }
    }

    pub fn step(&mut self, plies: isize) {
        self.autoplay = None;
        self.document.step(plies);
    }

    /// The first ply of the line on show that is off the main line.
    pub fn branching_ply(&self) -> Option<usize> {
        let record = self.document.record();
        let mut steps = self.document.line().windows(2);
        Some(steps.position(|pair| record[pair[0].0].next() != Some(pair[1].0))? + 1)
    }

    /// Goes to the main line's move where the variation left it. A cursor before that stays where it is.
    pub fn return_to_main_line(&mut self) {
        let Some(ply) = self.branching_ply() else { return };
        let (fork, _) = self.document.line()[ply - 1];
        let back = ply.saturating_sub(self.document.ply());
        self.document.go_to(self.document.record()[fork].next().unwrap_or(fork));
        self.step(-(back as isize));
    }

    fn is_at_end(&self) -> bool {
        self.document.ply() + 1 == self.document.line().len()
    }

    pub fn toggle_autoplay(&mut self) {
        if self.autoplay.take().is_none() {
            if self.is_at_end() {
                self.document.step(isize::MIN);
            }
            self.autoplay = Some(0.0);
        }
    }

    /// Takes autoplay's next step if it is due.
    pub fn follow_autoplay(&mut self, shell: &mut Shell) {
        let now = shell.ctx.input(|input| input.time);
        if self.autoplay.is_some_and(|next| next <= now) {
            self.document.step(1);
            self.autoplay = (!self.is_at_end()).then(|| now + shell.settings.autoplay_ms as f64 / 1000.0);
            if self.document.record()[self.document.cursor()].step().mv().is_some() {
                shell.sound(Sound::Move);
            }
        }
        if let Some(next) = self.autoplay {
            shell.ctx.request_repaint_after_secs((next - now) as f32);
        }
    }

    pub fn stamp(&self) -> Stamp {
        let document = &self.document;
        Stamp::Record {
            revision: document.revision(),
            is_saved: document.is_saved(),
            file: document.file.clone(),
        }
    }

    pub fn copy(&self) -> TabCopy {
        let document = &self.document;
        let turning = |pair: &[(NodeId, u64)]| {
            document.record().children(pair[0].0).position(|child| child == pair[1].0)
        };
        TabCopy {
            is_saved: document.is_saved(),
            file: document.file.clone(),
            source: self.source.clone(),
            library_game: self.entry.as_ref().map(|entry| entry.id),
            near: self.near,
            turnings: document.line()[..=document.ply()].windows(2).filter_map(turning).collect(),
            ..TabCopy::default()
        }
    }

    pub fn restore(copy: TabCopy, record: Record) -> Self {
        let cursor =
            copy.turnings.iter().try_fold(NodeId::ROOT, |node, &turning| record.children(node).nth(turning));
        // What an unsaved copy began from is not known, so all that the library has is merged into it when it is saved.
        let stored = || if copy.is_saved { record.clone() } else { Record::default() };
        let entry = copy.library_game.map(|id| LibraryEntry { id, stored: stored() });
        let mut restored =
            Self::new(if copy.is_saved { Editor::new(record) } else { Editor::unsaved(record) });
        restored.document.go_to(cursor.unwrap_or(NodeId::ROOT));
        restored.document.file = copy.file;
        Self { entry, source: copy.source, near: copy.near, ..restored }
    }
}
