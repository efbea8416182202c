//! The menu bar.

use egui::{Button, Ui};

use super::View;
use crate::gui::Command::{self, *};
use crate::gui::action::{Action, Actions, PictureKind, Purpose};
use crate::gui::state::{AnalysisEdit, Appearance, Edit, Setting};
use crate::i18n::Language;
use crate::record::{Ending, Format, NodeId};
use crate::shogi::notation::Notation;
use crate::tr;

struct Menu<'a, 'b> {
    ui: &'a mut Ui,
    view: View<'b>,
    actions: &'a mut Actions,
}

impl Menu<'_, '_> {
    fn entry(&mut self, command: Command, label: String) {
        let shortcut = command.shortcuts().first().map(|shortcut| Command::shortcut_text(self.ui, shortcut));
        let button = Button::new(label).shortcut_text(shortcut.unwrap_or_default());
        self.actions.on_click(self.ui.add_enabled(self.view.allows(command), button), command);
    }

    fn commands(&mut self, commands: &[Command]) {
        commands.iter().for_each(|&command| self.entry(command, command.label()));
    }

    fn rule(&mut self) {
        self.ui.separator();
    }

    fn item(&mut self, label: String, action: impl Into<Action>) {
        self.actions.on_click(self.ui.button(label), action);
    }

    fn tick(&mut self, mut on: bool, label: String, action: impl Into<Action>) {
        self.actions.on_click(self.ui.checkbox(&mut on, label), action);
    }

    fn option(&mut self, chosen: bool, label: String, setting: Setting) {
        self.actions.on_click(self.ui.radio(chosen, label), setting);
    }

    fn nested(&mut self, label: String, contents: impl FnOnce(&mut Menu)) {
        let (view, actions) = (self.view, &mut *self.actions);
        self.ui.menu_button(label, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().button_padding.x = 10.0;
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            contents(&mut Menu { ui, view, actions });
        });
    }
}

pub fn menus(ui: &mut Ui, view: View, actions: &mut Actions) {
    ui.spacing_mut().button_padding.x = 7.0;
    ui.spacing_mut().item_spacing.x = 0.0;
    let mut bar = Menu { ui, view, actions };
    bar.nested(tr!("menu-file"), file);
    bar.nested(tr!("menu-edit"), edit);
    bar.nested(tr!("menu-game"), |menu| {
        menu.commands(&[NewGame, QuickGame, PlayFromHere, Rematch]);
        menu.rule();
        menu.commands(&[TakeBack, Hint, MoveNow, if view.allows(Resume) { Resume } else { Pause }]);
        menu.rule();
        menu.commands(&[Declare, Resign, Abort]);
        menu.rule();
        let shown = view.settings.show_thinking;
        menu.tick(shown, tr!("show-thinking"), Setting::ShowThinking(!shown));
        let expected = view.settings.expected_replies;
        menu.tick(expected, tr!("show-expected-replies"), Setting::ExpectedReplies(!expected));
    });
    bar.nested(tr!("menu-analysis"), |menu| {
        menu.entry(Analyse, if view.analysis.is_on { tr!("stop-analysis") } else { Analyse.label() });
        menu.nested(tr!("add-analyst"), |menu| {
            for choice in super::engine_picker::choices(view.engines) {
                menu.item(choice.label(), AnalysisEdit::Add(choice));
            }
        });
        menu.commands(&[CloseAnalysis]);
        menu.rule();
        menu.commands(&[Review, ReviewOptions, ReviewFolder, PreviousMistake, NextMistake]);
        menu.rule();
        menu.commands(&[FindMate]);
        if view.allows(FindMate) && !view.engines.engines.is_empty() {
            menu.nested(tr!("mate-with-engine"), |menu| {
                for choice in super::engine_picker::choices(view.engines) {
                    menu.item(choice.label(), crate::gui::state::StudyAction::FindMate(Some(choice)));
                }
            });
        }
        menu.commands(&[OpenBook]);
        menu.rule();
        menu.tick(view.settings.arrows, tr!("show-arrows"), Setting::Arrows(!view.settings.arrows));
    });
    bar.nested(tr!("menu-tournament"), |menu| menu.commands(&[NewTournament, LoadTournament, OpenRun]));
    bar.nested(tr!("menu-engines"), |menu| menu.commands(&[Engines, AddEngine, ImportEngines]));
    bar.nested(tr!("menu-view"), appearance);
    bar.nested(tr!("menu-help"), |menu| menu.commands(&[Keys, About]));
}

fn file(menu: &mut Menu) {
    menu.commands(&[NewTab, Open]);
    let recent = &menu.view.settings.recent;
    menu.nested(tr!("menu-recent"), |menu| {
        for path in recent {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let response = menu.ui.button(name).on_hover_text(path.display().to_string());
            menu.actions.on_click(response, Action::Open(path.clone()));
        }
        let clear = menu.ui.add_enabled(!recent.is_empty(), Button::new(tr!("clear-recent")));
        menu.actions.on_click(clear, Setting::ClearRecent);
    });
    menu.commands(&[OpenGames, Merge]);
    menu.rule();
    menu.commands(&[Save, SaveAs]);
    if menu.view.allows(SaveAs) {
        menu.nested(tr!("menu-save-format"), |menu| {
            for format in Format::ALL {
                menu.item(format.label(), Purpose::SaveAs { tab: menu.view.tab.id, format, close: false });
            }
        });
    }
    menu.nested(tr!("menu-picture"), |menu| {
        menu.item("PNG…".into(), Purpose::Picture(PictureKind::Png));
        menu.item("SVG…".into(), Purpose::Picture(PictureKind::Svg));
    });
    menu.rule();
    menu.commands(&[CloseTab, Quit]);
}

fn edit(menu: &mut Menu) {
    menu.commands(&[Undo, Redo]);
    menu.rule();
    menu.commands(&[CopyRecord, CopyPosition]);
    menu.nested(tr!("menu-copy-as"), |menu| {
        // The clipboard holds text, so the formats that differ only in their encoding are one here.
        for format in
            [Format::Kifu, Format::Ki2u, Format::Csa, Format::Jkf, Format::Usi, Format::Sfen, Format::Bod]
        {
            let name = format.extension().trim_end_matches('u').to_uppercase();
            menu.item(name, Action::CopyAs(format));
        }
    });
    menu.commands(&[Paste]);
    menu.rule();
    let cursor = menu.view.tab.document.cursor();
    menu.nested(tr!("menu-this-move"), |menu| node_edits(menu.ui, menu.view, cursor, menu.actions));
    if menu.view.allows(Merge) {
        menu.nested(tr!("menu-ending"), |menu| {
            use Ending::*;
            for ending in [
                Resign,
                Mate,
                Timeout,
                Repetition,
                Impasse,
                EnteringKing,
                FoulWin,
                FoulLoss,
                Interrupt,
                NoMate,
            ] {
                menu.item(ending.name(), Edit::End(ending));
            }
        });
    }
    menu.commands(&[Bookmark, ClearMarks]);
    menu.rule();
    menu.commands(&[EditPosition]);
}

fn appearance(menu: &mut Menu) {
    let settings = menu.view.settings;
    menu.commands(&[Flip, ShowTree, Autoplay]);
    menu.nested(tr!("menu-autoplay-pace"), |menu| {
        for pace in [500, 1000, 2000, 5000] {
            let label = tr!("seconds-a-move", seconds = pace as f32 / 1000.0);
            menu.option(settings.autoplay_ms == pace, label, Setting::Autoplay(pace));
        }
    });
    menu.rule();
    let layout = settings.layout;
    for (open, command) in
        [(layout.side_open, SidePanel), (layout.graph_open, Graph), (layout.console_open, Console)]
    {
        menu.tick(open, command.label(), command);
    }
    menu.rule();
    menu.nested(tr!("menu-notation"), |menu| {
        for notation in Notation::ALL {
            menu.option(settings.notation() == notation, notation.label(), Setting::Notation(notation));
        }
    });
    menu.nested(tr!("menu-theme"), |menu| {
        use Appearance::*;
        for (appearance, key) in [(System, "as-system"), (Light, "theme-light"), (Dark, "theme-dark")] {
            menu.option(settings.appearance == appearance, tr!(key), Setting::Appearance(appearance));
        }
    });
    menu.nested(tr!("menu-size"), |menu| {
        for zoom in [0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0] {
            let chosen = (settings.layout.zoom - zoom).abs() < 0.01;
            if menu.ui.radio(chosen, format!("{:.0}%", zoom * 100.0)).clicked() {
                menu.ui.set_zoom_factor(zoom);
            }
        }
    });
    menu.nested(tr!("menu-language"), |menu| {
        menu.option(settings.language.is_none(), tr!("as-system"), Setting::Language(None));
        for language in Language::ALL {
            let name = language.message("language-name", &[]);
            menu.option(settings.language == Some(language), name, Setting::Language(Some(language)));
        }
    });
}

/// What can be done with one move of the record.
pub fn node_edits(ui: &mut Ui, view: View, node: NodeId, actions: &mut Actions) {
    let record = view.tab.document.record();
    let in_variation = !record.is_on_main_line(node);
    let has_rivals =
        in_variation || record[node].parent().is_some_and(|parent| record.children(parent).nth(1).is_some());
    ui.spacing_mut().item_spacing.y = 0.0;
    for (possible, key, edit) in [
        (in_variation, "node-make-main", Edit::MakeMain(node)),
        (in_variation, "node-promote", Edit::Promote(node)),
        (in_variation, "node-move-up", Edit::MoveUp(node)),
        (has_rivals, "node-move-down", Edit::MoveDown(node)),
        (record[node].next().is_some(), "node-cut", Edit::CutAfter(node)),
        (node != NodeId::ROOT, "command-delete-move", Edit::Delete(node)),
    ] {
        actions.on_click(ui.add_enabled(possible && view.allows(Merge), Button::new(tr!(key))), edit);
    }
}
