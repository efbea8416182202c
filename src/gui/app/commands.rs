//! What each [`Command`] does.

use super::App;
use crate::gui::Command;
use crate::gui::action::{Action, Purpose};
use crate::gui::board::Walk;
use crate::gui::dialogs::{Dialog, NewGameDialog, Palette};
use crate::gui::panels::PositionEditor;
use crate::gui::sound::Sound;
use crate::gui::state::{Edit, GameForm, Start, Tab};
use crate::record::Format;
use crate::{play, review, tr};

impl App {
    pub(super) fn command(&mut self, command: Command) {
        if !self.view(&self.position()).allows(command) {
            return;
        }
        let id = self.tab().id;
        let cursor = self.tab().document.cursor();

        match command {
            Command::NewTab => self.push_tab(Tab::default()),
            Command::Open => self.choose(Purpose::Open),
            Command::OpenGames => self.choose(Purpose::OpenGames),
            Command::Save => self.save(id, false),
            Command::SaveAs => self.save_as(id, false),
            Command::Merge => self.choose(Purpose::Merge),
            Command::CloseTab => self.close_tab(id),
            Command::NextTab => self.active = (self.active + 1) % self.tabs.len(),
            Command::PreviousTab => self.active = (self.active + self.tabs.len() - 1) % self.tabs.len(),
            Command::Preferences => {
                self.read_own_looks();
                self.dialogs.0.push(Dialog::Preferences);
            }
            Command::Quit => self.ctx.send_viewport_cmd(egui::ViewportCommand::Close),

            Command::Undo | Command::Redo => match (&mut self.tabs[self.active].position_editor, command) {
                (Some(editor), Command::Undo) => editor.undo(),
                (Some(editor), _) => editor.redo(),
                (None, Command::Undo) => self.edit(Edit::Undo),
                (None, _) => self.edit(Edit::Redo),
            },
            Command::CopyRecord if self.tab().position_editor.is_none() => self.copy_as(Format::Kifu),
            Command::CopyRecord | Command::CopyPosition => self.copy_as(Format::Sfen),
            Command::Paste => self.ctx.send_viewport_cmd(egui::ViewportCommand::RequestPaste),
            Command::DeleteMove => self.edit(Edit::Delete(cursor)),
            Command::Bookmark => {
                let node = &self.record()[cursor];
                let name = node
                    .notes()
                    .bookmark
                    .is_none()
                    .then(|| tr!("bookmark-name", ply = self.record().number(node.ply())));
                self.edit(Edit::Bookmark(name));
            }
            Command::ClearMarks => self.edit(Edit::ClearMarks),
            Command::EditPosition => {
                let position_editor = Some(PositionEditor::new(self.position()));
                self.add_tab(Tab { position_editor, near: self.tab().near, ..Tab::default() });
            }

            Command::Back => self.step(-1),
            Command::Forward => self.step(1),
            Command::First => self.step(isize::MIN),
            Command::Last => self.step(isize::MAX),
            Command::PreviousVariation => self.tab_mut().document.change_variation(-1),
            Command::NextVariation => self.tab_mut().document.change_variation(1),
            Command::Autoplay => self.toggle_autoplay(),

            Command::NewGame | Command::PlayFromHere => {
                let mut form = self.settings.game.clone();
                if command == Command::PlayFromHere {
                    form = GameForm {
                        start: Start::Board,
                        ..self.tab().game.as_ref().map_or(form, |game| game.form.clone())
                    };
                }
                self.dialogs.0.push(Dialog::NewGame(NewGameDialog::new(form).into()));
            }
            Command::QuickGame => self.start_game(GameForm::against(self.settings.opponent), None),
            Command::Rematch => self.rematch(),
            Command::Hint => self.ask_for_hint(),
            Command::TakeBack => self.tell_game(id, play::GameCommand::TakeBack),
            Command::MoveNow => self.tell_game(id, play::GameCommand::MoveNow),
            Command::Pause => self.tell_game(id, play::GameCommand::Pause),
            Command::Resume => self.tell_game(id, play::GameCommand::Resume),
            Command::Abort => self.tell_game(id, play::GameCommand::Abort),
            Command::Declare => self.declare(),
            Command::Resign => {
                let answer = (command.label(), Action::ToGame(id, play::GameCommand::Resign));
                self.ask(tr!("resign-question"), Vec::new(), vec![answer]);
            }

            Command::Analyse => self.set_analysis(!self.analysis.is_on),
            Command::CloseAnalysis => self.close_analysis(),
            Command::Review => self.review(),
            Command::ReviewOptions => self.dialogs.0.push(Dialog::Review(self.settings.review.clone())),
            Command::ReviewFolder => self.choose(Purpose::ReviewFolder),
            Command::PreviousMistake => self.go_to_mistake(false),
            Command::NextMistake => self.go_to_mistake(true),
            Command::Train => self.train(self.tab().pupil()),
            Command::ClearReview => self.tab_mut().document.change(review::clear),
            Command::FindMate => self.find_mate(None),
            Command::OpenBook => self.choose(Purpose::Book),
            Command::NewTournament => self.new_tournament(),
            Command::LoadTournament => self.choose(Purpose::LoadTournament),
            Command::OpenRun => self.choose(Purpose::OpenRun),
            Command::Engines => _ = self.engines_dialog(),
            Command::AddEngine => self.choose(Purpose::AddEngine),
            Command::ImportEngines => self.choose(Purpose::ImportEngines),

            Command::Flip => self.tab_mut().near = !self.tab().near,
            Command::UseKeys => {
                Walk::begin(&self.ctx);
                if !std::mem::replace(&mut self.knows_keys, true) {
                    self.toasts.tell(tr!("use-keys-help"));
                }
            }
            Command::ShowTree => self.tab_mut().panel.toggle_tree(),
            Command::Comment => {
                self.settings.layout.side_open = true;
                self.tab_mut().panel.write_comment();
            }
            Command::ZoomIn | Command::ZoomOut => self.zoom_step(command == Command::ZoomIn),
            Command::ZoomReset => self.zoom(100),
            Command::SidePanel => self.settings.layout.side_open ^= true,
            Command::Graph => self.settings.layout.graph_open ^= true,
            Command::Console => self.settings.layout.console_open ^= true,
            Command::Palette => self.dialogs.0.push(Dialog::Palette(Palette::default())),
            Command::Guide => self.dialogs.0.push(Dialog::Guide),
            Command::Keys => self.dialogs.0.push(Dialog::Keys),
            Command::About => self.dialogs.0.push(Dialog::About),
        }
    }

    /// The palette gives way to any dialog that opens over it.
    pub(super) fn follow_palette(&mut self) {
        let Some(index) = self.dialogs.0.iter().position(|dialog| matches!(dialog, Dialog::Palette(_)))
        else {
            return;
        };
        if let (Dialog::Palette(mut palette), true) =
            (self.dialogs.0.remove(index), index == self.dialogs.0.len())
        {
            palette.follow(self.view(&self.position()), &self.tabs, &self.offers);
            self.dialogs.0.push(Dialog::Palette(palette));
        }
    }

    pub(super) fn step(&mut self, plies: isize) {
        let tab = self.tab_mut();
        tab.autoplay = None;
        tab.document.step(plies);
    }

    fn toggle_autoplay(&mut self) {
        let tab = self.tab_mut();
        if tab.autoplay.take().is_none() {
            if tab.document.ply() + 1 == tab.document.line().len() {
                tab.document.step(isize::MIN);
            }
            tab.autoplay = Some(0.0);
        }
    }

    pub(super) fn autoplay(&mut self) {
        let now = self.ctx.input(|input| input.time);
        let pace = self.settings.autoplay_ms as f64 / 1000.0;
        let tab = &mut self.tabs[self.active];
        tab.autoplay.take_if(|_| tab.panel.is_typing && self.settings.layout.side_open);
        if tab.autoplay.is_some_and(|next| next <= now) {
            tab.document.step(1);
            tab.autoplay = Some(now + pace).filter(|_| tab.document.ply() + 1 < tab.document.line().len());
            if self.record()[self.tab().document.cursor()].step().mv().is_some() {
                self.sound(Sound::Move);
            }
        }
        if let Some(next) = self.tab().autoplay {
            self.ctx.request_repaint_after_secs((next - now) as f32);
        }
    }
}
