//! What the menus hold, as data: the menu bar draws it, and the command palette searches it.

use egui::{Key, Modifiers, Ui};

use crate::config::{DEFAULT_PROFILE, EngineChoice};
use crate::gui::analysis::{AnalysisEdit, analysis_menu};
use crate::gui::board::BoardOptions;
use crate::gui::book::book_menu;
use crate::gui::engines::{EngineAction, engine_picker};
use crate::gui::page::Page;
use crate::gui::record::{
    BoardAction, Export, PanelAction, RecordAction, comment_field, game_files, node_menu,
};
use crate::gui::record_page::Shared;
use crate::gui::settings::SettingsAction;
use crate::gui::share::Share;
use crate::gui::shell::Command::*;
use crate::gui::shell::{Actions, Menu, MenuItem, MenuMark, OpenFile, View};
use crate::gui::stored::{LayoutEdit, Panel, Purpose, Setting, Settings, Sounds};
use crate::gui::study::StudyAction;
use crate::i18n::Language;
use crate::record::{Edit, Ending, Format, NodeId, Site};
use crate::shogi::notation::Notation;
use crate::tr;

/// What the menus may read besides the [`View`].
#[derive(Clone, Copy)]
pub struct MenuContext<'a> {
    pub page: &'a Page,
    pub shared: &'a Shared,
}

pub type Contents = fn(&mut Menu, MenuContext);

/// The menus of the bar, each with the key of its name.
pub const BAR: [(&str, Contents); 9] = [
    ("menu-file", file),
    ("menu-edit", edit),
    ("menu-game", game),
    ("menu-analysis", analysis),
    ("menu-study", study),
    ("menu-tournament", tournaments),
    ("menu-engines", engines),
    ("menu-view", appearance),
    ("menu-help", |menu, _| menu.commands(&[Palette, Guide, Keys, About])),
];

pub fn bar(ui: &mut Ui, view: View, context: MenuContext, actions: &mut Actions) {
    ui.spacing_mut().button_padding.x = 7.0;
    ui.spacing_mut().item_spacing.x = 0.0;
    let mut is_wanted = ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::F10));
    for (key, contents) in BAR {
        let button = ui
            .menu_button(tr!(key), |ui| Menu::show(ui, view, actions, |menu| contents(menu, context)))
            .response;
        if std::mem::take(&mut is_wanted) {
            button.request_focus();
        }
    }
}

/// What the tab's cards and the settings page offer, which no menu of the bar does.
pub fn at_hand(menu: &mut Menu, context: MenuContext) {
    context.page.at_hand(menu, context.shared);
    if let Some((label, action)) = context.shared.unfinished.offer() {
        menu.item(label, action);
    }
    let Sounds { moves, byoyomi, .. } = menu.view.settings.sounds;
    menu.tick(moves, tr!("sound-moves"), Setting::MoveSound(!moves));
    menu.tick(byoyomi, tr!("sound-byoyomi"), Setting::ByoyomiSound(!byoyomi));
    menu.item(tr!("theme-copy"), SettingsAction::CopyTheme);
}

fn file(menu: &mut Menu, context: MenuContext) {
    let view = menu.view;
    menu.commands(&[NewTab, Open]);
    menu.nested(tr!("menu-recent"), |menu| {
        for path in &view.settings.recent {
            let item = MenuItem::new(
                path.file_name().unwrap_or_default().to_string_lossy().into(),
                OpenFile(path.clone()),
            );
            menu.add(MenuItem { tooltip: Some(path.display().to_string()), ..item });
        }
        menu.item_if(!view.settings.recent.is_empty(), tr!("clear-recent"), Setting::ClearRecent);
    });
    menu.commands(&[OpenGames]);
    menu.nested(tr!("menu-merge"), |menu| menu.commands(&[Merge, PasteMerge, PasteMergeHere]));
    menu.rule();
    menu.commands(&[Save, SaveAs]);
    menu.nested(tr!("menu-save-format"), |menu| {
        for format in Format::ALL.into_iter().filter(|_| view.allows(SaveAs)) {
            menu.item(format.label(), RecordAction::SaveAs { format: Some(format), close: false });
        }
    });
    menu.nested(tr!("menu-share"), |menu| {
        menu.commands(&[ShareDiagram, ShareAnimation, ShareSheet]);
        menu.rule();
        for site in Site::ALL {
            menu.item_if(
                context.page.position().is_some(),
                tr!("share-link", site = site.name()),
                BoardAction::Export(Export::Share(Share::Link(site))),
            );
        }
    });
    menu.rule();
    menu.nested(tr!("menu-game-files"), game_files::menu);
    menu.commands(&[FileNames, Preferences]);
    menu.rule();
    menu.commands(&[CloseTab, Quit]);
}

fn edit(menu: &mut Menu, context: MenuContext) {
    let view = menu.view;
    menu.commands(&[Undo, Redo]);
    menu.rule();
    menu.commands(&[CopyRecord, CopyPosition]);
    // The clipboard holds text, so the formats that differ only in their encoding are one here.
    let of_moves =
        [Format::Kifu, Format::Ki2u, Format::Csa, Format::Jkf, Format::Psn, Format::Usi, Format::Usen];
    let label = |format: Format| format.extension().trim_end_matches('u').to_uppercase();
    menu.nested(tr!("menu-copy-as"), |menu| {
        for format in of_moves.into_iter().chain([Format::Sfen, Format::Bod]) {
            menu.item_if(
                context.page.position().is_some(),
                label(format),
                BoardAction::Export(Export::Copy(format)),
            );
        }
    });
    menu.nested(tr!("menu-copy-from-here"), |menu| {
        for format in of_moves {
            menu.item_if(
                view.board.is_some(),
                label(format),
                BoardAction::Export(Export::CopyFromHere(format)),
            );
        }
    });
    menu.commands(&[Paste]);
    menu.rule();
    menu.nested(tr!("menu-this-move"), |menu| match view.board {
        Some(document) => node_menu::items(menu, document.record(), document.cursor()),
        None => node_menu::items(menu, &crate::record::Record::default(), NodeId::ROOT),
    });
    menu.nested(tr!("menu-ending"), |menu| {
        for ending in Ending::all().filter(|_| view.allows(Merge)) {
            menu.item(ending.name(), Edit::End(ending));
        }
    });
    menu.commands(&[Comment]);
    if let Some(document) = view.board {
        menu.nested(tr!("menu-comment-lines"), |menu| comment_field::lines(menu, document));
    }
    menu.commands(&[Bookmark, ClearMarks]);
    menu.rule();
    menu.commands(&[EditPosition]);
}

fn game(menu: &mut Menu, _: MenuContext) {
    let Settings { show_thinking, expected_replies, .. } = *menu.view.settings;
    menu.commands(&[NewGame, QuickGame, PlayFromHere, Rematch]);
    menu.nested(tr!("menu-server"), |menu| menu.commands(&[PlayOnServer, LeaveServer, WatchOnServer]));
    menu.rule();
    menu.commands(&[TakeBack, Hint, MoveNow, if menu.view.allows(Resume) { Resume } else { Pause }]);
    menu.rule();
    menu.commands(&[Declare, Resign, Abort]);
    menu.rule();
    menu.tick(show_thinking, tr!("show-thinking"), Setting::ShowThinking(!show_thinking));
    menu.tick(expected_replies, tr!("show-expected-replies"), Setting::ExpectedReplies(!expected_replies));
}

fn analysis(menu: &mut Menu, context: MenuContext) {
    let view = menu.view;
    let label = if context.shared.analysis.is_on { tr!("stop-analysis") } else { Analyse.label() };
    menu.add(MenuItem { label, ..MenuItem::of(Analyse, view) });
    menu.nested(tr!("add-analyst"), |menu| {
        let is_allowed = view.allows(Analyse) && context.page.record().is_some();
        for choice in engine_picker::choices(view.engines) {
            menu.item_if(is_allowed, choice.label(), AnalysisEdit::Add(choice));
        }
    });
    menu.nested(tr!("menu-candidates"), |menu| {
        if let Some(page) = context.page.record() {
            let position = page.record.document.position();
            analysis_menu::candidates(menu, page.view(view, &position, context.shared).for_analysis());
        }
    });
    menu.commands(&[ReadLines]);
    menu.nested(tr!("menu-analysis-settings"), analysis_menu::settings);
    menu.commands(&[CloseAnalysis]);
    menu.rule();
    menu.commands(&[Review, ReviewOptions, ReviewFolder]);
    menu.nested(tr!("menu-mistakes"), |menu| {
        menu.commands(&[PreviousMistake, NextMistake, Train]);
        menu.rule();
        menu.commands(&[ClearReview]);
    });
    menu.rule();
    menu.commands(&[FindMate]);
    menu.nested(tr!("mate-with-engine"), |menu| {
        if view.allows(FindMate) && context.page.record().is_some() && !view.engines.engines.is_empty() {
            for choice in engine_picker::choices(view.engines) {
                menu.item(choice.label(), StudyAction::FindMate(Some(choice)));
            }
        }
    });
    menu.commands(&[CountImpasse, NextTransposition]);
}

fn study(menu: &mut Menu, context: MenuContext) {
    menu.commands(&[Library, LibraryStatistics, AddToLibrary]);
    menu.item(tr!("panel-show-explorer"), PanelAction::Show(Panel::Explorer));
    menu.rule();
    menu.commands(&[TodaysProblems]);
    menu.nested(tr!("menu-tsume"), |menu| {
        menu.commands(&[Tsume, OpenProblems, OpenProblemFolder]);
        menu.rule();
        menu.commands(&[NextProblem, PreviousProblem]);
    });
    menu.rule();
    menu.nested(tr!("page-book"), |menu| {
        menu.commands(&[OpenBook]);
        book_menu::contents(menu, &context.shared.book, context.page.document())
    });
}

fn tournaments(menu: &mut Menu, context: MenuContext) {
    menu.commands(&[NewTournament, LoadTournament, OpenRun, RatingList]);
    menu.rule();
    menu.commands(&[NewSuite]);
    let Page::Tournament(page) = context.page else { return };
    let controls = page.controls();
    if !controls.is_empty() {
        menu.rule();
    }
    for (label, action) in controls {
        menu.item(label, action);
    }
}

fn engines(menu: &mut Menu, _: MenuContext) {
    let list = menu.view.engines;
    menu.commands(&[Engines, AddEngine, ImportEngines, CompareProfiles, MonitorEngines, Networks]);
    menu.nested(tr!("page-options"), |menu| {
        for choice in engine_picker::choices(list) {
            if let (label, EngineChoice::Registered { name, profile }) = (choice.label(), choice) {
                menu.item(label, EngineAction::Show(name, profile.unwrap_or_else(|| DEFAULT_PROFILE.into())));
            }
        }
    });
    menu.nested(tr!("engine-check"), |menu| {
        for entry in &list.engines {
            menu.item(entry.name.clone(), EngineAction::Examine(entry.name.clone(), None));
        }
    });
}

fn appearance(menu: &mut Menu, context: MenuContext) {
    let view = menu.view;
    let settings = menu.view.settings;
    menu.commands(&[Flip, UseKeys, ShowTree, MainLine, Autoplay]);
    menu.nested(tr!("menu-autoplay-pace"), |menu| {
        for pace in Settings::PACES {
            menu.choice(settings.autoplay_ms == pace, Settings::pace_label(pace), Setting::Autoplay(pace));
        }
    });
    menu.nested(tr!("menu-on-the-board"), |menu| {
        menu.tick(settings.arrows, tr!("show-arrows"), Setting::Arrows(!settings.arrows));
        let toggled = BoardOptions { dangers: !settings.board.dangers, ..settings.board };
        menu.tick(settings.board.dangers, tr!("board-dangers"), Setting::Board(toggled));
    });
    menu.rule();
    let layout = settings.layout;
    for (open, command) in
        [(layout.side_open, SidePanel), (layout.graph_open, Graph), (layout.console_open, Console)]
    {
        menu.add(MenuItem { mark: Some(MenuMark::Tick(open)), ..MenuItem::of(command, view) });
    }
    menu.nested(tr!("menu-panels"), |menu| {
        if let Some(page) = context.page.record() {
            page.panels_menu(menu);
            menu.rule();
            menu.commands(&[NextPanel, PreviousPanel]);
        }
    });
    menu.nested(tr!("menu-layout"), |menu| {
        for purpose in [None].into_iter().chain(Purpose::ALL.map(Some)) {
            let label = purpose.map_or_else(|| tr!("layout-automatic"), Purpose::label);
            menu.choice(context.shared.layouts.chosen == purpose, label, LayoutEdit::Choose(purpose));
        }
        menu.rule();
        menu.item(tr!("layout-reset"), LayoutEdit::Reset);
    });
    menu.commands(&[FullScreen]);
    menu.rule();
    menu.nested(tr!("menu-theme"), |menu| {
        for appearance in view.looks.appearances() {
            menu.choice(
                settings.appearance == appearance,
                appearance.label(),
                Setting::Appearance(appearance),
            );
        }
    });
    menu.nested(tr!("menu-pieces"), |menu| {
        for pieces in view.looks.piece_choices() {
            menu.choice(settings.pieces == pieces, pieces.label(), Setting::Pieces(pieces));
        }
    });
    menu.nested(tr!("menu-notation"), |menu| {
        for notation in Notation::ALL {
            menu.choice(settings.notation() == notation, notation.label(), Setting::Notation(notation));
        }
    });
    menu.nested(tr!("menu-size"), |menu| {
        menu.commands(&[ZoomIn, ZoomOut, ZoomReset]);
        menu.rule();
        for percent in Settings::ZOOMS {
            menu.choice(
                layout.zoom_percent() == percent,
                format!("{percent}%"),
                SettingsAction::Zoom(percent),
            );
        }
    });
    menu.nested(tr!("menu-language"), |menu| {
        for language in [None].into_iter().chain(Language::ALL.map(Some)) {
            menu.choice(
                settings.language == language,
                Settings::language_label(language),
                Setting::Language(language),
            );
        }
    });
}
