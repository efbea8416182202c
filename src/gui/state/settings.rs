//! What the window remembers between runs.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{GameForm, ReviewForm};
use crate::config::{EngineChoice, Stored};
use crate::i18n::Language;
use crate::search::Style;
use crate::shogi::notation::Notation;

const RECENT_FILES: usize = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Appearance {
    #[default]
    System,
    Light,
    Dark,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Layout {
    pub window: [f32; 2],
    pub maximized: bool,
    pub zoom: f32,
    /// The side panel's share of the window's width.
    pub side_share: f32,
    pub graph_height: f32,
    pub console_height: f32,
    pub side_open: bool,
    pub graph_open: bool,
    pub console_open: bool,
}

impl Default for Layout {
    fn default() -> Self {
        Self {
            window: [1280.0, 800.0],
            maximized: false,
            zoom: 1.0,
            side_share: 0.36,
            graph_height: 128.0,
            console_height: 220.0,
            side_open: true,
            graph_open: true,
            console_open: false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AnalystChoice {
    pub engine: EngineChoice,
    pub lines: u32,
}

impl From<EngineChoice> for AnalystChoice {
    fn from(engine: EngineChoice) -> Self {
        Self { engine, lines: 3 }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// None follows the system.
    pub language: Option<Language>,
    pub appearance: Appearance,
    /// None follows the language.
    pub notation: Option<Notation>,
    pub arrows: bool,
    /// Whether a human sees what the opposing engine thinks.
    pub show_thinking: bool,
    /// Whether the replies that an engine ponders on freely are shown.
    pub expected_replies: bool,
    pub autoplay_ms: u64,
    pub layout: Layout,
    /// The opponent of the one-click game.
    pub opponent: Style,
    pub game: GameForm,
    pub analysts: Vec<AnalystChoice>,
    pub review: ReviewForm,
    pub book: Option<PathBuf>,
    pub recent: Vec<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            language: None,
            appearance: Appearance::System,
            notation: None,
            arrows: true,
            show_thinking: false,
            expected_replies: true,
            autoplay_ms: 1000,
            layout: Layout::default(),
            opponent: Style::Level(2),
            game: GameForm::default(),
            analysts: vec![EngineChoice::default().into()],
            review: ReviewForm::default(),
            book: None,
            recent: Vec::new(),
        }
    }
}

impl Stored for Settings {
    const FILE: &'static str = "window.ron";
    const VERSION: u32 = 1;
}

/// One change. It is made to the file as the file is then, so two windows keep each other's changes.
#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    Language(Option<Language>),
    Appearance(Appearance),
    Notation(Notation),
    Arrows(bool),
    ShowThinking(bool),
    ExpectedReplies(bool),
    Autoplay(u64),
    Layout(Layout),
    Opponent(Style),
    Game(Box<GameForm>),
    Analysts(Vec<AnalystChoice>),
    Review(ReviewForm),
    Book(Option<PathBuf>),
    Opened(PathBuf),
    ClearRecent,
}

impl Settings {
    pub fn language(&self) -> Language {
        self.language.unwrap_or_else(Language::of_system)
    }

    pub fn notation(&self) -> Notation {
        self.notation.unwrap_or(match crate::i18n::language() {
            Language::English => Notation::Western,
            Language::Japanese => Notation::Japanese,
        })
    }

    pub fn apply(&mut self, setting: Setting) {
        match setting {
            Setting::Language(language) => self.language = language,
            Setting::Appearance(appearance) => self.appearance = appearance,
            Setting::Notation(notation) => self.notation = Some(notation),
            Setting::Arrows(shown) => self.arrows = shown,
            Setting::ShowThinking(shown) => self.show_thinking = shown,
            Setting::ExpectedReplies(shown) => self.expected_replies = shown,
            Setting::Autoplay(milliseconds) => self.autoplay_ms = milliseconds,
            Setting::Layout(layout) => self.layout = layout,
            Setting::Opponent(style) => self.opponent = style,
            Setting::Game(form) => self.game = *form,
            Setting::Analysts(analysts) => self.analysts = analysts,
            Setting::Review(form) => self.review = form,
            Setting::Book(path) => self.book = path,
            Setting::Opened(path) => {
                self.recent.retain(|known| *known != path);
                self.recent.insert(0, path);
                self.recent.truncate(RECENT_FILES);
            }
            Setting::ClearRecent => self.recent.clear(),
        }
    }
}
