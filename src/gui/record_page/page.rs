//! The page of a record: what is going on in it, and which feature each action is for.

use std::path::PathBuf;

use super::panels::Panels;
use super::view::{PageView, Shared};
use crate::gui::analysis::{Analysis, ReadLines, RestrictionEdit, analysis_menu};
use crate::gui::board::Board;
use crate::gui::play::{Attention, GameAction, GameTab, LiveGame};
use crate::gui::record::{OpenRecord, RecordAction, RecordView};
use crate::gui::shell::{Command, Menu, Question, Shell, ShellAction, TabAction, TabId, View};
use crate::gui::sound::Sound;
use crate::gui::stored::{Panel, TabCopy};
use crate::gui::study::{Study, StudyAction, StudyTab};
use crate::play::GameCommand;
use crate::record::{Edit, Format, RecordFile};
use crate::service::GameId;
use crate::shogi::{Move, Position};
use crate::tr;

#[derive(Default)]
pub struct RecordPage {
    pub record: OpenRecord,
    pub game: Option<LiveGame>,
    pub study: Study,
    pub(super) board: Board,
    pub(super) panels: Panels,
    /// It began with a record to read, and not with an empty board or a game.
    pub(super) was_opened: bool,
    pub(super) is_result_dismissed: bool,
}

impl From<OpenRecord> for RecordPage {
    fn from(record: OpenRecord) -> Self {
        Self { was_opened: !record.is_blank(), record, ..Self::default() }
    }
}

impl From<GameTab> for RecordPage {
    fn from(GameTab { record, game }: GameTab) -> Self {
        Self { record, game: Some(game), ..Self::default() }
    }
}

impl From<StudyTab> for RecordPage {
    fn from(StudyTab { record, study }: StudyTab) -> Self {
        Self { record, study, ..Self::default() }
    }
}

impl RecordPage {
    /// Whether it holds nothing, so that something else may take its place.
    pub fn is_blank(&self) -> bool {
        self.game.is_none() && self.record.is_blank()
    }

    pub fn running_game(&self) -> Option<&LiveGame> {
        self.game.as_ref().filter(|game| game.is_running())
    }

    /// Whether earlier analysis may be shown unasked: not on the first screen, in a game or in a puzzle.
    pub fn welcomes_findings(&self) -> bool {
        !self.is_blank() && self.running_game().is_none() && self.study.training.is_none()
    }

    pub fn has_keyboard(&self) -> bool {
        self.board.keyboard_place().is_some()
    }

    pub fn awaits_human(&self) -> bool {
        self.game.as_ref().is_some_and(|game| game.awaits_human(&self.record.document))
    }

    /// Whether moves may be added to the record from the cursor. A watcher may, from earlier positions.
    fn allows_variations(&self) -> bool {
        let document = &self.record.document;
        let is_free = |game: &LiveGame| !game.form.has_human() && game.tip != document.cursor();
        self.running_game().is_none_or(is_free) && !document.is_after_foul()
    }

    pub fn allows(&self, command: Command) -> bool {
        let document = &self.record.document;
        let is_playing = self.running_game().is_some();
        match command {
            Command::Analyse | Command::ReadLines | Command::EditPosition => true,
            Command::PlayFromHere => !is_playing,
            _ => {
                self.record.allows(command, is_playing)
                    || self.study.allows(command, document, is_playing)
                    || self.game.as_ref().is_some_and(|game| game.allows(command, document))
            }
        }
    }

    pub fn view<'a>(&'a self, window: View<'a>, position: &'a Position, shared: &'a Shared) -> PageView<'a> {
        let record = RecordView {
            window,
            document: &self.record.document,
            position,
            near: self.record.near,
            is_playing: self.running_game().is_some(),
            allows_variations: self.allows_variations(),
        };
        PageView { record, page: self, shared }
    }

    pub fn closing_question(&self, tab: TabId) -> Option<Question> {
        let name = self.record.title();
        let discard = TabAction::Discard(tab).into();
        if self.running_game().is_some_and(|game| game.on_server.flatten().is_some()) {
            return Some(Question {
                title: tr!("server-close-title"),
                paragraphs: vec![tr!("server-close-text", name = name)],
                answers: vec![
                    (tr!("server-close-later"), Command::LeaveServer.into()),
                    (tr!("server-close-now"), discard),
                ],
            });
        }
        if !self.record.document.is_saved() {
            let save = tab.address(RecordAction::Save { close: true });
            return Some(Question {
                title: tr!("close-unsaved-title"),
                paragraphs: vec![tr!("close-unsaved-text", name = name)],
                answers: vec![(tr!("command-save"), save), (tr!("do-not-save"), discard)],
            });
        }
        self.running_game().map(|_| Question {
            title: tr!("close-game-title"),
            paragraphs: vec![tr!("close-game-text", name = name)],
            answers: vec![(tr!("close-game"), discard)],
        })
    }

    /// A move made on the board: one to study, one in the game, the answer to a puzzle, or else a variation.
    pub fn make_move(&mut self, mv: Move, analysis: &Analysis, shell: &mut Shell) {
        if analysis.restriction.awaits_move {
            return shell.push(RestrictionEdit::Also(mv));
        }
        if self.awaits_human() {
            return shell.push(GameAction::Send(GameCommand::Move(mv)));
        }
        if self.allows_variations() {
            shell.sound(Sound::Move);
        }
        match &mut self.study.training {
            Some(training) if training.awaits_answer(&self.record.document) => {
                training.answer(mv, &mut self.record.document, shell)
            }
            _ => self.edit(Edit::Play(vec![mv]), shell),
        }
    }

    /// Edits the record, unless that would disturb a game that is being played in it.
    pub fn edit(&mut self, edit: Edit, shell: &mut Shell) {
        let is_allowed = match (&edit, self.running_game()) {
            (Edit::Play(_), _) => self.allows_variations(),
            (Edit::Branch(node, _) | Edit::AddLines(node, _), Some(game)) => {
                !game.form.has_human() && *node != game.tip
            }
            (_, game) => game.is_none() || !edit.reshapes(),
        };
        if is_allowed {
            self.record.document.apply(edit);
        } else if self.running_game().is_some() {
            shell.toasts.tell(tr!("not-during-a-game"));
        } else {
            shell.toasts.tell(tr!("not-after-a-foul"));
        }
    }

    pub fn carry_out(&mut self, action: RecordAction, shell: &mut Shell) {
        self.record.carry_out(action, self.running_game().is_some(), shell);
    }

    pub fn read_lines(&self, _: ReadLines, shared: &Shared, shell: &mut Shell) {
        let position = self.record.document.position();
        let view = self.view(shell.view(shell.tab, &[]), &position, shared);
        let action = analysis_menu::read_first(view.for_analysis());
        shell.push(action);
    }

    pub fn carry_out_in_game(&mut self, action: GameAction, shell: &mut Shell) {
        if let Some(game) = &mut self.game {
            game.carry_out(action, &self.record.document, shell);
        }
    }

    pub fn carry_out_study(&mut self, action: StudyAction, shell: &mut Shell) {
        let human = self.game.as_ref().and_then(|game| game.form.lone_human());
        self.study.carry_out(action, &mut self.record, human, shell);
    }

    /// What opens it again, at its cursor: its own file, or the one that its game was saved in.
    pub fn reopening(&self) -> Option<TabCopy> {
        if self.record.entry.is_some() {
            return Some(self.record.copy());
        }
        let game_file = || {
            let path = self.game.as_ref()?.copy.clone()?.ok()?;
            Some(RecordFile { format: Format::from_path(&path)?, path, modified: None })
        };
        let file = self.record.document.file.clone().or_else(game_file)?;
        Some(TabCopy { file: Some(file), ..self.record.copy() })
    }

    /// Hears where the service has saved a game, or why it could not, if the game is this page's.
    pub fn game_saved(&mut self, id: GameId, result: Result<PathBuf, String>) {
        let Some(game) = self.game.as_mut().filter(|game| game.handle.id() == id) else { return };
        if result.is_err() {
            self.record.document.mark_unsaved();
        }
        game.copy = Some(result);
    }

    fn is_typing(&self, shell: &Shell) -> bool {
        self.panels.is_typing && shell.settings.layout.side_open
    }

    /// The work that goes on whether or not the page is on show.
    pub fn tick(&mut self, is_shown: bool, shell: &mut Shell) {
        let attention = match (is_shown, self.is_typing(shell)) {
            (false, _) => Attention::Hidden,
            (true, false) => Attention::Shown,
            (true, true) => Attention::Typing,
        };
        if let Some(game) = &mut self.game {
            game.follow(&mut self.record, attention, shell);
        }
        self.study.follow(&mut self.record.document, shell);
    }

    /// Brings the page up to date before it is drawn.
    pub fn follow(&mut self, shared: &mut Shared, shell: &mut Shell) {
        if self.is_typing(shell) {
            self.record.autoplay = None;
        }
        self.record.follow_autoplay(shell);
        let document = &self.record.document;
        self.study.keep_summary(document, shell.settings.review.chosen_scale());
        if let Some(game) = self.game.as_ref().filter(|game| !game.is_running()) {
            self.is_result_dismissed |= document.cursor() != game.tip || self.study.review.is_some();
        }
        self.study.mate.take_if(|search| !document.record().is_attached(search.node));
        if self.panels.in_view.contains(&Panel::Book) {
            shared.book.look_up(document.position(), shell);
        }
        if self.panels.in_view.contains(&Panel::Explorer) {
            shared.library.explore(document.position(), shell);
        }
    }

    /// What the page's cards offer, for the command palette.
    pub fn at_hand(&self, menu: &mut Menu, shared: &Shared) {
        for (title, path) in self.record.notice.iter().flat_map(|notice| &notice.transcripts) {
            menu.item(title.clone(), ShellAction::ShowTranscript(title.clone(), path.clone()));
        }
        self.study.at_hand(menu);
        let position = self.record.document.position();
        analysis_menu::at_hand(menu, self.view(menu.view, &position, shared).for_analysis());
    }
}
