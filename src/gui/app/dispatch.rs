//! The one place where an [`Action`] is carried out.

use super::App;
use crate::gui::action::Action;
use crate::gui::dialogs::{Dialog, Question};
use crate::gui::sound::Sound;
use crate::gui::state::{Edit, RestrictionEdit, Tab};
use crate::record::{Editor, Record};
use crate::shogi::Position;
use crate::{play, tr};

impl App {
    pub fn carry_out(&mut self, action: Action) {
        match action {
            Action::Command(command) => self.command(command),
            Action::Set(setting) => self.set(setting),
            Action::Zoom(percent) => self.zoom(percent),
            Action::CopyTheme => self.copy_theme(),
            Action::Toast(text) => self.toasts.tell(text),
            Action::CopyText(text) => {
                self.ctx.copy_text(text);
                self.toasts.tell(tr!("copied"));
            }
            Action::Confirm { question, verb, action } => {
                self.ask(question, Vec::new(), vec![(verb, *action)])
            }

            Action::SelectTab(id) => self.select_tab(id),
            Action::InTab(id, _) if self.find_tab(id).is_none() => self.toasts.tell(tr!("tab-was-closed")),
            Action::InTab(id, action) => {
                self.select_tab(id);
                self.carry_out(*action);
            }
            Action::CloseTab(id) => self.close_tab(id),
            Action::DiscardTab(id) => self.discard_tab(id),
            Action::Choose(purpose) => self.choose(purpose),
            Action::Use(purpose, path) => self.use_path(purpose, path),
            Action::UseTyped(purpose, path) => self.use_typed_path(purpose, path),
            Action::Open(path) => self.open(path),
            Action::OpenGame(name, record) => {
                self.add_tab(Tab { source: Some(name), ..Tab::new(Editor::new(*record)) })
            }
            Action::Paste(text) => self.paste(text),
            Action::CopyAs(format) => self.copy_as(format),
            Action::Save { tab, close } => self.save(tab, close),
            Action::Write { tab, file, close } => self.write(tab, file, close),
            Action::DismissNotice => self.tab_mut().notice = None,
            Action::ShowPage(page) => {
                (self.tab_mut().panel.page, self.settings.layout.side_open) = (page, true)
            }

            Action::GoTo(node) => self.tab_mut().document.go_to(node),
            Action::Move(mv) if self.analysis.restriction.awaits_move => {
                self.restrict(RestrictionEdit::Also(mv))
            }
            Action::Move(mv) if self.tab().awaits_human() => {
                self.tell_game(self.tab().id, play::GameCommand::Move(mv))
            }
            Action::Move(mv) => {
                if self.tab().allows_variations() {
                    self.sound(Sound::Move);
                }
                if !self.answer_puzzle(mv) {
                    self.edit(Edit::Play(vec![mv]));
                }
            }
            Action::Step(plies) => self.step(plies),
            Action::Study(action) => self.study(action),
            Action::Edit(edit) => self.edit(edit),
            Action::FinishPosition(position, then) => {
                self.finish_position(position);
                if let Some(command) = then {
                    self.command(command);
                }
            }

            Action::StartGame(form) => self.start_game(*form, None),
            Action::CheckGame(form) => self.check_game(&form),
            Action::ToGame(tab, command) => self.tell_game(tab, command),
            Action::Restrict(edit) => self.restrict(edit),
            Action::Inspect(edit) => self.inspect(edit),
            Action::Examine(engine, profile) => self.examine(engine, profile),
            Action::Analysis(edit) => self.edit_analysis(edit),
            Action::Tournament(action) => self.tournament_action(action),
            Action::ShowTranscript(title, path) => self.show_transcript(title, path),

            Action::ShowEngine(engine, profile) => self.engines_dialog().select(engine, profile),
            Action::ShowConsole(engine) => {
                self.console.engine = Some(engine);
                self.settings.layout.console_open = true;
            }
            Action::Probe(program, refreshes) => self.probe(program, refreshes),
            Action::CancelProbe(engine) => _ = self.end_probe(engine),
            Action::Engines(edit) => self.edit_engines(edit),
            Action::Rename(engine, profile) => self.ask_new_name(engine, profile),
            Action::NameProfile(engine, values) => self.ask_profile_name(engine, values),
            Action::ToEngine(engine, message) => self.tell_engine(engine, message),
        }
    }

    pub(super) fn ask(&mut self, title: String, paragraphs: Vec<String>, answers: Vec<(String, Action)>) {
        self.dialogs.0.push(Dialog::Question(Question { title, paragraphs, answers }));
    }

    /// Edits the record, unless that would disturb a game that is being played in it.
    pub(super) fn edit(&mut self, edit: Edit) {
        let tab = self.tab_mut();
        let allowed = match (&edit, tab.running_game()) {
            (Edit::Play(_), _) => tab.allows_variations(),
            (Edit::Branch(node, _), Some(game)) => !game.form.has_human() && *node != game.tip,
            (_, game) => game.is_none() || !edit.reshapes(),
        };
        match allowed {
            true => tab.document.apply(edit),
            false if tab.running_game().is_some() => self.toasts.tell(tr!("not-during-a-game")),
            false => self.toasts.tell(tr!("not-after-a-foul")),
        }
    }

    fn finish_position(&mut self, position: Position) {
        let near = self.tab().near;
        let editor = if position == Position::start() { Editor::new } else { Editor::unsaved };
        *self.tab_mut() = Tab { near, ..Tab::new(editor(Record::new(position))) };
        // Analysis is about to be asked for, or not; either way it starts from off.
        self.set_analysis(false);
    }
}
