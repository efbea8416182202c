//! What the window shows, as plain data.

mod analysis;
mod contest;
mod document;
mod engine_edit;
mod game_form;
mod live_game;
mod open_book;
mod settings;
mod study;
mod tab;

pub use analysis::{Analysis, AnalysisEdit, Analyst};
pub use contest::{Contest, Results};
pub use document::{Document, Edit, RecordFile};
pub use engine_edit::{EngineEdit, ProfileEdit};
pub use game_form::{GameForm, Player, Start};
pub use live_game::LiveGame;
pub use open_book::OpenBook;
pub use settings::{AnalystChoice, Appearance, Layout, Setting, Settings};
pub use study::{Awaited, MateSearch, ReviewForm, ReviewedGame, Solver, Stage, Study, StudyAction, Training};
pub use tab::{Notice, Tab, TabId};
