//! The actions that need no argument, each with its name and its keys.

use std::fmt::Debug;

use egui::{Key, KeyboardShortcut, Modifiers};

use crate::tr;

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CMD: Modifiers = Modifiers::COMMAND;
const CMD_SHIFT: Modifiers = CMD.plus(SHIFT);

#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    /// It works whatever the active tab shows.
    Window,
    /// It is dimmed unless the active tab's page allows it.
    Page,
}

macro_rules! commands {
    ($($scope:ident $name:ident $label:literal [$($modifiers:ident $key:ident),*];)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Command { $($name),* }

        impl Command {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub(crate) fn scope(self) -> Scope {
                match self { $(Self::$name => Scope::$scope),* }
            }

            /// The key of its name in the translations.
            fn key(self) -> &'static str {
                match self { $(Self::$name => $label),* }
            }

            /// Its keys; menus show the first.
            pub fn shortcuts(self) -> &'static [KeyboardShortcut] {
                match self { $(Self::$name => const { &[$(KeyboardShortcut::new($modifiers, Key::$key)),*] }),* }
            }
        }
    };
}

commands! {
    Window NewTab "command-new-tab" [CMD N];
    Window Open "command-open" [CMD O];
    Window OpenGames "command-open-games" [];
    Page Save "command-save" [CMD S];
    Page SaveAs "command-save-as" [CMD_SHIFT S];
    Page Merge "command-merge" [];
    Window FileNames "command-file-names" [];
    Page ShareDiagram "command-share-diagram" [];
    Page ShareAnimation "command-share-animation" [];
    Page ShareSheet "command-share-sheet" [];
    Window CloseTab "command-close-tab" [CMD W];
    Window NextTab "command-next-tab" [CMD PageDown];
    Window PreviousTab "command-previous-tab" [CMD PageUp];
    Window Preferences "command-settings" [CMD Comma];
    Window Quit "command-quit" [CMD Q];

    Page Undo "command-undo" [CMD Z];
    Page Redo "command-redo" [CMD_SHIFT Z, CMD Y];
    Page CopyRecord "command-copy-record" [CMD C];
    Page CopyPosition "command-copy-position" [CMD_SHIFT C];
    Window Paste "command-paste" [CMD V];
    Page PasteMerge "command-paste-merge" [];
    Page PasteMergeHere "command-paste-merge-here" [];
    Page DeleteMove "command-delete-move" [PLAIN Delete];
    Page Bookmark "command-bookmark" [CMD B];
    Page ClearMarks "command-clear-marks" [];
    Page EditPosition "command-edit-position" [CMD E];

    Page Back "command-back" [PLAIN ArrowLeft, PLAIN ArrowUp];
    Page Forward "command-forward" [PLAIN ArrowRight, PLAIN ArrowDown];
    Page First "command-first" [PLAIN Home];
    Page Last "command-last" [PLAIN End];
    Page PreviousVariation "command-previous-variation" [SHIFT ArrowUp];
    Page NextVariation "command-next-variation" [SHIFT ArrowDown];
    Page NextTransposition "command-next-transposition" [PLAIN J];
    Page MainLine "command-main-line" [PLAIN M];
    Page Autoplay "command-autoplay" [PLAIN A];

    Window NewGame "command-new-game" [CMD G];
    Window QuickGame "command-quick-game" [];
    Window PlayOnServer "command-play-on-server" [];
    Window WatchOnServer "command-watch-on-server" [];
    Window LeaveServer "command-leave-server" [];
    Page PlayFromHere "command-play-from-here" [];
    Page TakeBack "command-take-back" [PLAIN Backspace];
    Page Hint "command-hint" [PLAIN H];
    Page MoveNow "command-move-now" [];
    Page Pause "command-pause" [];
    Page Resume "command-resume" [];
    Page Declare "command-declare" [];
    Page Resign "command-resign" [];
    Page Abort "command-abort" [];
    Page Rematch "command-rematch" [];

    Page Analyse "command-analyse" [PLAIN Space, CMD R];
    Page ReadLines "lines-read" [PLAIN V];
    Window CloseAnalysis "command-close-analysis" [];
    Page Review "command-review" [CMD_SHIFT R];
    Window ReviewOptions "command-review-options" [];
    Window ReviewFolder "command-review-folder" [];
    Page PreviousMistake "command-previous-mistake" [SHIFT ArrowLeft];
    Page NextMistake "command-next-mistake" [SHIFT ArrowRight];
    Page Train "train-title" [];
    Page ClearReview "review-clear" [];
    Page FindMate "command-find-mate" [CMD M];
    Page CountImpasse "command-count-impasse" [];
    Window Tsume "command-tsume" [];
    Window OpenProblems "command-open-problems" [];
    Window OpenProblemFolder "command-open-problem-folder" [];
    Page NextProblem "command-next-problem" [PLAIN CloseBracket];
    Page PreviousProblem "command-previous-problem" [PLAIN OpenBracket];
    Window OpenBook "command-open-book" [];
    Window Library "command-library" [CMD_SHIFT L];
    Window LibraryStatistics "command-library-statistics" [];
    Window TodaysProblems "command-todays-problems" [];
    Page AddToLibrary "command-add-to-library" [CMD D];
    Window NewTournament "command-new-tournament" [];
    Window LoadTournament "command-load-tournament" [];
    Window OpenRun "command-open-run" [];
    Window RatingList "command-rating-list" [];
    Window NewSuite "command-new-suite" [];
    Window Engines "command-engines" [];
    Window AddEngine "command-add-engine" [];
    Window ImportEngines "command-import-engines" [];
    Window CompareProfiles "command-compare-profiles" [];
    Window MonitorEngines "command-monitor-engines" [];
    Window Networks "command-networks" [];

    Page Flip "command-flip" [PLAIN F, CMD T];
    Page UseKeys "command-use-keys" [PLAIN Enter];
    Page ShowTree "command-tree" [PLAIN T];
    Page Comment "command-comment" [PLAIN C];
    Window ZoomIn "command-zoom-in" [CMD Plus, CMD Equals];
    Window ZoomOut "command-zoom-out" [CMD Minus];
    Window ZoomReset "command-zoom-reset" [CMD Num0];
    Window SidePanel "command-side-panel" [];
    Page NextPanel "command-next-panel" [PLAIN F6];
    Page PreviousPanel "command-previous-panel" [SHIFT F6];
    Window FullScreen "command-full-screen" [PLAIN F11];
    Window Graph "command-graph" [];
    Window Console "command-console" [CMD L];
    Window Palette "command-palette" [CMD K, CMD_SHIFT P];
    Window Guide "command-guide" [];
    Window Keys "command-keys" [PLAIN Questionmark, PLAIN F1];
    Window About "command-about" [];
}

impl Command {
    pub fn label(self) -> String {
        tr!(self.key())
    }

    /// Other words that people look for it by.
    pub fn synonyms(self) -> String {
        match self {
            Self::Analyse => tr!("synonyms-analyse"),
            Self::FindMate => tr!("synonyms-find-mate"),
            Self::Preferences => tr!("synonyms-settings"),
            Self::ShareDiagram => tr!("synonyms-share-diagram"),
            Self::ShareSheet => tr!("synonyms-share-sheet"),
            Self::Tsume => tr!("synonyms-tsume"),
            Self::TakeBack => tr!("synonyms-take-back"),
            _ => String::new(),
        }
    }

    /// The command of a key that was pressed.
    pub fn of_key(key: Key, modifiers: Modifiers) -> Option<Self> {
        // Many keyboards need Shift to type these.
        let needs_shift = matches!(key, Key::Questionmark | Key::Plus | Key::Equals);
        let modifiers = Modifiers { shift: modifiers.shift && !needs_shift, ..modifiers };
        let matches = |shortcut: &KeyboardShortcut| {
            shortcut.logical_key == key && modifiers.matches_exact(shortcut.modifiers)
        };
        Self::ALL.iter().copied().find(|command| command.shortcuts().iter().any(matches))
    }

    /// Whether a text field has its own use for this command's keys.
    pub fn yields_to_text(self) -> bool {
        matches!(self, Self::Undo | Self::Redo | Self::CopyRecord | Self::CopyPosition | Self::Paste)
    }

    /// Whether a text field has no use for these keys, though they need no Ctrl.
    pub fn works_in_text(self) -> bool {
        matches!(self, Self::NextPanel | Self::PreviousPanel | Self::FullScreen)
    }

    pub fn works_in_dialogs(self) -> bool {
        matches!(self, Self::ZoomIn | Self::ZoomOut | Self::ZoomReset | Self::FullScreen)
    }

    /// Whether holding its key does it again and again.
    pub fn repeats(self) -> bool {
        matches!(
            self,
            Self::Back | Self::Forward | Self::Undo | Self::Redo | Self::NextTab | Self::PreviousTab
        )
    }

    pub fn shortcut_text(ctx: &egui::Context, shortcut: &KeyboardShortcut) -> String {
        let names = if ctx.os().is_mac() { egui::ModifierNames::SYMBOLS } else { egui::ModifierNames::NAMES };
        let key = match shortcut.logical_key {
            Key::ArrowLeft => "←",
            Key::ArrowRight => "→",
            Key::ArrowUp => "↑",
            Key::ArrowDown => "↓",
            Key::Questionmark => "?",
            Key::Comma => ",",
            Key::OpenBracket => "[",
            Key::CloseBracket => "]",
            Key::Plus => "+",
            Key::Equals => "=",
            Key::Minus => "−",
            other => other.name(),
        };
        match names.format(&shortcut.modifiers, ctx.os().is_mac()) {
            held if held.is_empty() => key.to_owned(),
            held => format!("{held}{}{key}", names.concat),
        }
    }
}
