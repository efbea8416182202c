//! The actions that need no argument, each with its name and its keys.

use egui::{Key, KeyboardShortcut, Modifiers};

use crate::tr;

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CMD: Modifiers = Modifiers::COMMAND;
const CMD_SHIFT: Modifiers = CMD.plus(SHIFT);

macro_rules! commands {
    ($($name:ident $label:literal [$($modifiers:ident $key:ident),*];)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Command { $($name),* }

        impl Command {
            pub const ALL: &[Self] = &[$(Self::$name),*];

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
    NewTab "command-new-tab" [CMD N];
    Open "command-open" [CMD O];
    OpenGames "command-open-games" [];
    Save "command-save" [CMD S];
    SaveAs "command-save-as" [CMD_SHIFT S];
    Merge "command-merge" [];
    CloseTab "command-close-tab" [CMD W];
    NextTab "command-next-tab" [CMD PageDown];
    PreviousTab "command-previous-tab" [CMD PageUp];
    Preferences "command-settings" [CMD Comma];
    Quit "command-quit" [CMD Q];

    Undo "command-undo" [CMD Z];
    Redo "command-redo" [CMD_SHIFT Z, CMD Y];
    CopyRecord "command-copy-record" [CMD C];
    CopyPosition "command-copy-position" [CMD_SHIFT C];
    Paste "command-paste" [CMD V];
    DeleteMove "command-delete-move" [PLAIN Delete];
    Bookmark "command-bookmark" [CMD B];
    ClearMarks "command-clear-marks" [];
    EditPosition "command-edit-position" [CMD E];

    Back "command-back" [PLAIN ArrowLeft, PLAIN ArrowUp];
    Forward "command-forward" [PLAIN ArrowRight, PLAIN ArrowDown];
    First "command-first" [PLAIN Home];
    Last "command-last" [PLAIN End];
    PreviousVariation "command-previous-variation" [SHIFT ArrowUp];
    NextVariation "command-next-variation" [SHIFT ArrowDown];
    Autoplay "command-autoplay" [PLAIN A];

    NewGame "command-new-game" [CMD G];
    QuickGame "command-quick-game" [];
    PlayFromHere "command-play-from-here" [];
    TakeBack "command-take-back" [PLAIN Backspace];
    Hint "command-hint" [PLAIN H];
    MoveNow "command-move-now" [];
    Pause "command-pause" [];
    Resume "command-resume" [];
    Declare "command-declare" [];
    Resign "command-resign" [];
    Abort "command-abort" [];
    Rematch "command-rematch" [];

    Analyse "command-analyse" [PLAIN Space, CMD R];
    CloseAnalysis "command-close-analysis" [];
    Review "command-review" [CMD_SHIFT R];
    ReviewOptions "command-review-options" [];
    ReviewFolder "command-review-folder" [];
    PreviousMistake "command-previous-mistake" [SHIFT ArrowLeft];
    NextMistake "command-next-mistake" [SHIFT ArrowRight];
    Train "train-title" [];
    ClearReview "review-clear" [];
    FindMate "command-find-mate" [CMD M];
    OpenBook "command-open-book" [];
    NewTournament "command-new-tournament" [];
    LoadTournament "command-load-tournament" [];
    OpenRun "command-open-run" [];
    Engines "command-engines" [];
    AddEngine "command-add-engine" [];
    ImportEngines "command-import-engines" [];

    Flip "command-flip" [PLAIN F, CMD T];
    UseKeys "command-use-keys" [PLAIN Enter];
    ShowTree "command-tree" [PLAIN T];
    Comment "command-comment" [PLAIN C];
    ZoomIn "command-zoom-in" [CMD Plus, CMD Equals];
    ZoomOut "command-zoom-out" [CMD Minus];
    ZoomReset "command-zoom-reset" [CMD Num0];
    SidePanel "command-side-panel" [];
    Graph "command-graph" [];
    Console "command-console" [CMD L];
    Palette "command-palette" [CMD K, CMD_SHIFT P];
    Guide "command-guide" [];
    Keys "command-keys" [PLAIN Questionmark, PLAIN F1];
    About "command-about" [];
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

    pub fn works_in_dialogs(self) -> bool {
        matches!(self, Self::ZoomIn | Self::ZoomOut | Self::ZoomReset)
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
