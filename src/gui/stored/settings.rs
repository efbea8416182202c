//! What the window remembers between runs.

use std::fmt::Debug;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::analysis_settings::AnalysisSettings;
use super::game_form::GameForm;
use super::review_form::ReviewForm;
use super::server_form::ServerForm;
use crate::builtin::Style;
use crate::config::{EngineChoice, Stored};
use crate::files::NameTemplate;
use crate::game::Limits;
use crate::gui::board::export::PictureForm;
use crate::gui::board::{BoardOptions, PieceChoice};
use crate::gui::look::Appearance;
use crate::i18n::Language;
use crate::print::SheetForm;
use crate::record::Format;
use crate::service::GameFiles;
use crate::shogi::notation::Notation;
use crate::tr;

const RECENT_FILES: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sounds {
    /// From 0 to 100.
    pub volume: u8,
    pub moves: bool,
    pub byoyomi: bool,
    /// None is as loud as the moves.
    pub clock_volume: Option<u8>,
    pub low_pitch: bool,
    /// Whether engines' clocks sound too.
    pub every_clock: bool,
}

impl Sounds {
    pub fn clock_volume(&self) -> u8 {
        self.clock_volume.unwrap_or(self.volume).min(100)
    }
}

impl Default for Sounds {
    fn default() -> Self {
        Self {
            volume: 70,
            moves: true,
            byoyomi: true,
            clock_volume: None,
            low_pitch: false,
            every_clock: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Layout {
    pub window: [f32; 2],
    /// Its top left corner on the desktop, in pixels, where the system tells it.
    pub corner: Option<[i32; 2]>,
    pub maximized: bool,
    pub zoom: f32,
    /// The share of the window's width that a single column of panels starts with.
    pub side_share: f32,
    pub graph_height: f32,
    pub console_height: f32,
    pub side_open: bool,
    pub graph_open: bool,
    pub console_open: bool,
}

impl Layout {
    /// The least room that the window's contents need.
    pub const SMALLEST: egui::Vec2 = egui::vec2(800.0, 520.0);

    fn held_in_range(self) -> Self {
        const LARGEST: f32 = 8192.0;
        let held = |number: f32, least, most, usual: f32| {
            if number.is_nan() { usual } else { number.clamp(least, most) }
        };
        let usual = Self::default();
        Self {
            window: [0, 1]
                .map(|axis| held(self.window[axis], Self::SMALLEST[axis], LARGEST, usual.window[axis])),
            corner: self.corner.map(|corner| corner.map(|at| at.clamp(-30_000, 30_000))),
            zoom: held(self.zoom, 0.5, 4.0, usual.zoom),
            side_share: held(self.side_share, 0.0, 1.0, usual.side_share),
            graph_height: held(self.graph_height, 0.0, LARGEST, usual.graph_height),
            console_height: held(self.console_height, 0.0, LARGEST, usual.console_height),
            ..self
        }
    }

    pub fn zoom_percent(&self) -> u16 {
        (self.zoom * 100.0).round() as u16
    }
}

impl Default for Layout {
    fn default() -> Self {
        Self {
            window: [1280.0, 800.0],
            corner: None,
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
    pub pieces: PieceChoice,
    pub board: BoardOptions,
    pub sounds: Sounds,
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
    pub server: ServerForm,
    pub game: GameForm,
    pub analysts: Vec<AnalystChoice>,
    pub analysis: AnalysisSettings,
    pub review: ReviewForm,
    pub picture: PictureForm,
    pub sheet: SheetForm,
    /// For the name that is proposed for a record with no file. An empty one stands for the tab's title.
    pub file_names: NameTemplate,
    pub game_files: GameFiles,
    pub book: Option<PathBuf>,
    pub recent: Vec<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            language: None,
            appearance: Appearance::System,
            pieces: PieceChoice::default(),
            board: BoardOptions::default(),
            sounds: Sounds::default(),
            notation: None,
            arrows: true,
            show_thinking: false,
            expected_replies: true,
            autoplay_ms: 1000,
            layout: Layout::default(),
            opponent: Style::Level(2),
            server: ServerForm::default(),
            game: GameForm::default(),
            analysts: vec![EngineChoice::default().into()],
            analysis: AnalysisSettings::default(),
            review: ReviewForm::default(),
            picture: PictureForm::default(),
            sheet: SheetForm::default(),
            file_names: NameTemplate::default(),
            game_files: GameFiles::default(),
            book: None,
            recent: Vec::new(),
        }
    }
}

impl Stored for Settings {
    const FILE: &'static str = "window.ron";
    const VERSION: u32 = 1;

    fn hold_in_range(&mut self) {
        self.sounds.volume = self.sounds.volume.min(100);
        self.board = self.board.held_in_range();
        self.autoplay_ms = self.autoplay_ms.clamp(50, 60_000);
        self.layout = self.layout.held_in_range();
        self.game.limits = self.game.limits.map(Limits::held_in_range);
        self.game.rules = self.game.rules.held_in_range();
        self.review.limits = self.review.limits.held_in_range();
        self.review.scale = self.review.scale.held_in_range();
        self.picture = self.picture.held_in_range();
        if !GameFiles::FORMATS.contains(&self.game_files.format) {
            self.game_files.format = GameFiles::default().format;
        }
        self.analysts.truncate(Self::MOST_ANALYSTS);
        for analyst in &mut self.analysts {
            analyst.lines = analyst.lines.clamp(1, Self::MOST_LINES);
        }
    }
}

/// One change. It is made to the file as the file is then, so two windows keep each other's changes.
#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    Language(Option<Language>),
    Appearance(Appearance),
    Pieces(PieceChoice),
    Board(BoardOptions),
    Volume(u8),
    ClockVolume(u8),
    LowPitch(bool),
    EveryClock(bool),
    MoveSound(bool),
    ByoyomiSound(bool),
    Zoom(f32),
    Notation(Notation),
    Arrows(bool),
    ShowThinking(bool),
    ExpectedReplies(bool),
    Autoplay(u64),
    Layout(Layout),
    Opponent(Style),
    Server(Box<ServerForm>),
    Game(Box<GameForm>),
    Analysts(Vec<AnalystChoice>),
    AnalysisSeconds(Option<u32>),
    ScoresFromMover(bool),
    RememberAnalysis(bool),
    Review(ReviewForm),
    Picture(PictureForm),
    Sheet(SheetForm),
    FileNames(NameTemplate),
    GameFolder(Option<PathBuf>),
    GameFormat(Format),
    Book(Option<PathBuf>),
    Opened(PathBuf),
    ClearRecent,
}

impl Settings {
    /// The choices for autoplay, in milliseconds a move, and for the window's scale, in per cent.
    pub const PACES: [u64; 4] = [500, 1000, 2000, 5000];
    pub const ZOOMS: [u16; 8] = [80, 90, 100, 110, 125, 150, 175, 200];

    pub const MOST_ANALYSTS: usize = 8;
    pub const MOST_LINES: u32 = 20;

    pub fn pace_label(milliseconds: u64) -> String {
        tr!("seconds-a-move", seconds = milliseconds as f32 / 1000.0)
    }

    pub fn language_label(language: Option<Language>) -> String {
        language.map_or_else(|| tr!("as-system"), |language| language.speaking(|| tr!("language-name")))
    }

    pub fn language(&self) -> Language {
        self.language.unwrap_or_else(Language::of_system)
    }

    pub fn notation(&self) -> Notation {
        self.notation.unwrap_or_else(Notation::usual)
    }

    /// Whether the board's ranks are letters, to go with the notation, or else kanji.
    pub fn has_lettered_ranks(&self) -> bool {
        self.notation() != Notation::Japanese
    }

    pub fn apply(&mut self, setting: Setting) {
        match setting {
            Setting::Language(language) => self.language = language,
            Setting::Appearance(appearance) => self.appearance = appearance,
            Setting::Pieces(pieces) => self.pieces = pieces,
            Setting::Volume(volume) => self.sounds.volume = volume,
            Setting::Board(options) => self.board = options,
            Setting::ClockVolume(volume) => self.sounds.clock_volume = Some(volume),
            Setting::LowPitch(on) => self.sounds.low_pitch = on,
            Setting::EveryClock(on) => self.sounds.every_clock = on,
            Setting::MoveSound(on) => self.sounds.moves = on,
            Setting::ByoyomiSound(on) => self.sounds.byoyomi = on,
            Setting::Zoom(zoom) => self.layout.zoom = zoom,
            Setting::Notation(notation) => self.notation = Some(notation),
            Setting::Arrows(shown) => self.arrows = shown,
            Setting::ShowThinking(shown) => self.show_thinking = shown,
            Setting::ExpectedReplies(shown) => self.expected_replies = shown,
            Setting::Autoplay(milliseconds) => self.autoplay_ms = milliseconds,
            Setting::Layout(layout) => self.layout = Layout { zoom: self.layout.zoom, ..layout },
            Setting::Opponent(style) => self.opponent = style,
            Setting::Server(form) => self.server = *form,
            Setting::Game(form) => self.game = *form,
            Setting::Analysts(analysts) => self.analysts = analysts,
            Setting::AnalysisSeconds(seconds) => self.analysis.seconds = seconds,
            Setting::ScoresFromMover(on) => self.analysis.from_mover = on,
            Setting::RememberAnalysis(on) => self.analysis.remembers = on,
            Setting::Review(form) => self.review = form,
            Setting::Picture(form) => self.picture = form,
            Setting::Sheet(form) => self.sheet = form,
            Setting::FileNames(template) => self.file_names = template,
            Setting::GameFolder(folder) => self.game_files.folder = folder,
            Setting::GameFormat(format) => self.game_files.format = format,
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
