//! What the menus hold, as data: the menu bar draws it, and the command palette searches it.

use super::Command::{self, *};
use super::action::{Action, PictureKind, Purpose, TournamentAction};
use super::panels::welcome::Offers;
use super::panels::{RecordPage, View, engine_picker};
use super::state::{AnalysisEdit, Contest, Edit, RestrictionEdit, Setting, Settings, Sounds, StudyAction};
use super::tournament;
use crate::config::{DEFAULT_PROFILE, EngineChoice};
use crate::i18n::Language;
use crate::record::{Ending, Format, NodeId};
use crate::shogi::notation::Notation;
use crate::tr;

pub struct Item {
    pub label: String,
    pub action: Action,
    pub enabled: bool,
    pub mark: Option<Mark>,
}

#[derive(Clone, Copy)]
pub enum Mark {
    Tick(bool),
    /// One of several, of which one is chosen.
    Choice(bool),
}

pub enum Entry {
    Item(Item),
    Rule,
    Nested(String, Vec<Entry>),
}

pub struct Menu<'a> {
    view: View<'a>,
    entries: Vec<Entry>,
}

pub type Contents = fn(&mut Menu);

/// The menus of the bar, each with the key of its name.
pub const BAR: [(&str, Contents); 8] = [
    ("menu-file", file),
    ("menu-edit", edit),
    ("menu-game", game),
    ("menu-analysis", analysis),
    ("menu-tournament", tournaments),
    ("menu-engines", engines),
    ("menu-view", appearance),
    ("menu-help", |menu| menu.commands(&[Palette, Guide, Keys, About])),
];

impl Item {
    pub fn of(command: Command, view: View) -> Self {
        Self { label: command.label(), action: command.into(), enabled: view.allows(command), mark: None }
    }

    /// The first of its keys.
    pub fn shortcut(&self, ctx: &egui::Context) -> String {
        let Action::Command(command) = self.action else { return String::new() };
        command.shortcuts().first().map(|shortcut| Command::shortcut_text(ctx, shortcut)).unwrap_or_default()
    }
}

impl Menu<'_> {
    pub fn entries(view: View, contents: impl FnOnce(&mut Menu)) -> Vec<Entry> {
        let mut menu = Menu { view, entries: Vec::new() };
        contents(&mut menu);
        menu.entries
    }

    fn add(&mut self, enabled: bool, mark: Option<Mark>, label: String, action: impl Into<Action>) {
        self.entries.push(Entry::Item(Item { label, action: action.into(), enabled, mark }));
    }

    fn commands(&mut self, commands: &[Command]) {
        self.entries.extend(commands.iter().map(|&command| Entry::Item(Item::of(command, self.view))));
    }

    fn rule(&mut self) {
        self.entries.push(Entry::Rule);
    }

    fn item(&mut self, label: String, action: impl Into<Action>) {
        self.add(true, None, label, action);
    }

    fn tick(&mut self, on: bool, label: String, action: impl Into<Action>) {
        self.add(true, Some(Mark::Tick(on)), label, action);
    }

    fn choice(&mut self, chosen: bool, label: String, action: impl Into<Action>) {
        self.add(true, Some(Mark::Choice(chosen)), label, action);
    }

    /// Left out if it would be empty.
    fn nested(&mut self, label: String, contents: impl FnOnce(&mut Menu)) {
        let entries = Menu::entries(self.view, contents);
        if !entries.is_empty() {
            self.entries.push(Entry::Nested(label, entries));
        }
    }

    /// What the tab's cards and the settings page offer, which no menu of the bar does.
    pub fn at_hand(&mut self, offers: &Offers) {
        let view = self.view;
        let study = &self.view.tab.study;
        for (label, action) in view.tab.notice.iter().flat_map(|notice| notice.more.clone()) {
            self.item(label, action);
        }
        if study.review.is_some() {
            self.item(tr!("review-cancel"), StudyAction::CancelReview);
        }
        if let Some(training) = &study.training {
            self.add(
                training.index + 1 < training.puzzles.len(),
                None,
                tr!("train-next"),
                StudyAction::Puzzle(training.index + 1),
            );
            self.item(tr!("train-again"), StudyAction::Puzzle(training.index));
            self.item(tr!("train-reveal"), StudyAction::Reveal);
        }
        if let Some(search) = &study.mate {
            self.add(
                search.solution().is_some(),
                None,
                tr!("mate-find-seconds"),
                StudyAction::FindSecondSolutions,
            );
            self.item(tr!("mate-close"), StudyAction::CloseMate);
        }
        if view.analysis.is_shown() {
            self.item(tr!("what-about"), RestrictionEdit::AwaitMove(true));
            self.add(
                view.analysis.restriction.holds_in(view.position),
                None,
                tr!("restriction-clear"),
                RestrictionEdit::Clear,
            );
        }
        if view.book.book.is_some() {
            self.item(tr!("book-close"), StudyAction::CloseBook);
        }
        if let Some(Contest::Setup(_)) = view.tab.contest {
            self.item(tr!("tournament-start"), TournamentAction::Start);
            self.item(tr!("tournament-save"), Purpose::SaveTournament);
        }
        if let Some((label, action)) = offers.unfinished() {
            self.item(label, action);
        }
        let Sounds { moves, byoyomi, .. } = view.settings.sounds;
        self.tick(moves, tr!("sound-moves"), Setting::MoveSound(!moves));
        self.tick(byoyomi, tr!("sound-byoyomi"), Setting::ByoyomiSound(!byoyomi));
        self.item(tr!("theme-copy"), Action::CopyTheme);
    }

    /// What can be done with one move of the record.
    pub fn node_edits(&mut self, node: NodeId) {
        let record = self.view.tab.document.record();
        let in_variation = !record.is_on_main_line(node);
        let has_rivals = in_variation
            || record[node].parent().is_some_and(|parent| record.children(parent).nth(1).is_some());
        for (possible, key, edit) in [
            (in_variation, "node-make-main", Edit::MakeMain(node)),
            (in_variation, "node-promote", Edit::Promote(node)),
            (in_variation, "node-move-up", Edit::MoveUp(node)),
            (has_rivals, "node-move-down", Edit::MoveDown(node)),
            (record[node].next().is_some(), "node-cut", Edit::CutAfter(node)),
            (node != NodeId::ROOT, "command-delete-move", Edit::Delete(node)),
        ] {
            self.add(possible && self.view.allows(Merge), None, tr!(key), edit);
        }
    }
}

fn file(menu: &mut Menu) {
    let view = menu.view;
    menu.commands(&[NewTab, Open]);
    menu.nested(tr!("menu-recent"), |menu| {
        for path in &view.settings.recent {
            menu.item(
                path.file_name().unwrap_or_default().to_string_lossy().into(),
                Action::Open(path.clone()),
            );
        }
        menu.add(!view.settings.recent.is_empty(), None, tr!("clear-recent"), Setting::ClearRecent);
    });
    menu.commands(&[OpenGames, Merge]);
    menu.rule();
    menu.commands(&[Save, SaveAs]);
    menu.nested(tr!("menu-save-format"), |menu| {
        for format in Format::ALL.into_iter().filter(|_| view.allows(SaveAs)) {
            menu.item(format.label(), Purpose::SaveAs { tab: view.tab.id, format, close: false });
        }
    });
    menu.nested(tr!("menu-picture"), |menu| {
        menu.item("PNG…".into(), Purpose::Picture(PictureKind::Png));
        menu.item("SVG…".into(), Purpose::Picture(PictureKind::Svg));
    });
    menu.rule();
    menu.commands(&[Preferences]);
    menu.rule();
    menu.commands(&[CloseTab, Quit]);
}

fn edit(menu: &mut Menu) {
    let view = menu.view;
    menu.commands(&[Undo, Redo]);
    menu.rule();
    menu.commands(&[CopyRecord, CopyPosition]);
    menu.nested(tr!("menu-copy-as"), |menu| {
        use Format::*;
        // The clipboard holds text, so the formats that differ only in their encoding are one here.
        for format in [Kifu, Ki2u, Csa, Jkf, Usi, Sfen, Bod] {
            menu.item(format.extension().trim_end_matches('u').to_uppercase(), Action::CopyAs(format));
        }
    });
    menu.commands(&[Paste]);
    menu.rule();
    menu.nested(tr!("menu-this-move"), |menu| menu.node_edits(view.tab.document.cursor()));
    menu.nested(tr!("menu-ending"), |menu| {
        use Ending::*;
        let endings =
            [Resign, Mate, Timeout, Repetition, Impasse, EnteringKing, FoulWin, FoulLoss, Interrupt, NoMate];
        for ending in endings.into_iter().filter(|_| view.allows(Merge)) {
            menu.item(ending.name(), Edit::End(ending));
        }
    });
    menu.commands(&[Comment, Bookmark, ClearMarks]);
    menu.rule();
    menu.commands(&[EditPosition]);
}

fn game(menu: &mut Menu) {
    let Settings { show_thinking, expected_replies, .. } = *menu.view.settings;
    menu.commands(&[NewGame, QuickGame, PlayFromHere, Rematch]);
    menu.rule();
    menu.commands(&[TakeBack, Hint, MoveNow, if menu.view.allows(Resume) { Resume } else { Pause }]);
    menu.rule();
    menu.commands(&[Declare, Resign, Abort]);
    menu.rule();
    menu.tick(show_thinking, tr!("show-thinking"), Setting::ShowThinking(!show_thinking));
    menu.tick(expected_replies, tr!("show-expected-replies"), Setting::ExpectedReplies(!expected_replies));
}

fn analysis(menu: &mut Menu) {
    let view = menu.view;
    let label = if view.analysis.is_on { tr!("stop-analysis") } else { Analyse.label() };
    menu.add(view.allows(Analyse), None, label, Analyse);
    menu.nested(tr!("add-analyst"), |menu| {
        for choice in engine_picker::choices(view.engines) {
            menu.item(choice.label(), AnalysisEdit::Add(choice));
        }
    });
    menu.nested(tr!("menu-candidates"), candidates);
    menu.commands(&[CloseAnalysis]);
    menu.rule();
    menu.commands(&[Review, ReviewOptions, ReviewFolder, PreviousMistake, NextMistake, Train, ClearReview]);
    menu.rule();
    menu.commands(&[FindMate]);
    menu.nested(tr!("mate-with-engine"), |menu| {
        if view.allows(FindMate) && !view.engines.engines.is_empty() {
            for choice in engine_picker::choices(view.engines) {
                menu.item(choice.label(), StudyAction::FindMate(Some(choice)));
            }
        }
    });
    menu.commands(&[OpenBook]);
    menu.rule();
    menu.tick(view.settings.arrows, tr!("show-arrows"), Setting::Arrows(!view.settings.arrows));
}

/// What a click or a right-click on an engine's line does, for the keyboard.
fn candidates(menu: &mut Menu) {
    let view = menu.view;
    let thoughts = view.analysis.analysts.iter().filter_map(|analyst| analyst.best(view.position));
    let mut lines: Vec<_> =
        thoughts.flat_map(|thinking| thinking.lines.clone()).map(|line| line.moves).collect();
    let mut seen = std::collections::HashSet::new();
    lines.retain(|moves| moves.first().is_some_and(|&first| seen.insert(first)));
    for moves in lines {
        let mv = moves[0];
        let name = view.written(moves[0]);
        menu.nested(name.clone(), |menu| {
            menu.add(view.tab.allows_variations(), None, tr!("play-line"), Edit::Play(moves));
            menu.item(tr!("study-alone", mv = name), RestrictionEdit::Alone(mv));
            menu.item(tr!("leave-out", mv = name), RestrictionEdit::LeaveOut(mv));
        });
    }
}

fn tournaments(menu: &mut Menu) {
    menu.commands(&[NewTournament, LoadTournament, OpenRun]);
    let shown = menu.view.tab.contest.as_ref().and_then(Contest::snapshot);
    let controls = shown.map(|snapshot| tournament::controls(&snapshot)).unwrap_or_default();
    if !controls.is_empty() {
        menu.rule();
    }
    for (label, action) in controls {
        menu.item(label, action);
    }
}

fn engines(menu: &mut Menu) {
    let list = menu.view.engines;
    menu.commands(&[Engines, AddEngine, ImportEngines]);
    menu.nested(tr!("page-options"), |menu| {
        for choice in engine_picker::choices(list) {
            if let (label, EngineChoice::Registered { name, profile }) = (choice.label(), choice) {
                menu.item(label, Action::ShowEngine(name, profile.unwrap_or_else(|| DEFAULT_PROFILE.into())));
            }
        }
    });
    menu.nested(tr!("engine-check"), |menu| {
        for entry in &list.engines {
            menu.item(entry.name.clone(), Action::Examine(entry.name.clone(), None));
        }
    });
}

fn appearance(menu: &mut Menu) {
    let view = menu.view;
    let settings = menu.view.settings;
    menu.commands(&[Flip, UseKeys, ShowTree, Autoplay]);
    menu.nested(tr!("menu-autoplay-pace"), |menu| {
        for pace in Settings::PACES {
            menu.choice(settings.autoplay_ms == pace, Settings::pace_label(pace), Setting::Autoplay(pace));
        }
    });
    menu.rule();
    let layout = settings.layout;
    for (open, command) in
        [(layout.side_open, SidePanel), (layout.graph_open, Graph), (layout.console_open, Console)]
    {
        menu.tick(open, command.label(), command);
    }
    menu.nested(tr!("menu-page"), |menu| {
        for page in RecordPage::ALL.into_iter().filter(|_| view.allows(Save)) {
            menu.item(page.label(), Action::ShowPage(page));
        }
    });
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
            menu.choice(layout.zoom_percent() == percent, format!("{percent}%"), Action::Zoom(percent));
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
