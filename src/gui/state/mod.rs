//! What the window shows, as plain data.

mod analysis;
mod contest;
mod document;
mod engine_edit;
mod game_form;
mod inspector;
mod live_game;
mod open_book;
mod own_looks;
mod restriction;
mod settings;
mod study;
mod tab;

pub use analysis::{Analysis, AnalysisEdit, Analyst};
pub use contest::{Contest, Results};
pub use document::{Document, Edit, RecordFile};
pub use engine_edit::{DialectEdit, EngineEdit, ProfileEdit};
pub use game_form::{GameForm, Player, Start};
pub use inspector::{Inspector, InspectorEdit, Tool};
pub use live_game::{LiveGame, last_stretch};
pub use open_book::OpenBook;
pub use own_looks::OwnLooks;
pub use restriction::{Restriction, RestrictionEdit};
pub use settings::{AnalystChoice, Layout, Setting, Settings, Sounds};
pub use study::{Awaited, MateSearch, ReviewForm, ReviewedGame, Solver, Stage, Study, StudyAction, Training};
pub use tab::{Notice, Tab, TabId};
