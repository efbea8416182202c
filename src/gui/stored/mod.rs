//! What the window keeps on disk: `window.ron`, `levels.ron`, `layouts.ron`, `tabs.ron`, `tsume.ron`, recovery
//! copies, and the user's own themes and pieces.

mod analysis_settings;
mod arrangement;
mod game_form;
mod last_tabs;
mod layouts;
mod level_results;
mod own_looks;
mod review_form;
mod server_form;
mod settings;
mod tab_copy;
mod tsume_progress;

pub use analysis_settings::AnalysisSettings;
pub use arrangement::{Arrangement, Direction, Edge, Panel};
pub use game_form::{GameForm, Player, Start};
pub use last_tabs::LastTabs;
pub use layouts::{LayoutEdit, Layouts, Occasion, Purpose, WindowShape};
pub use level_results::{Challenge, LevelResults, Odds, UserRecord, UserResult};
pub use own_looks::OwnLooks;
pub use review_form::{Automatic, ReviewForm};
pub use server_form::ServerForm;
pub use settings::{AnalystChoice, Layout, Setting, Settings, Sounds};
pub use tab_copy::{Stamp, TabCopy};
pub use tsume_progress::{ProblemResult, TsumeProgress};
