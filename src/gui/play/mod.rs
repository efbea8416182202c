//! Starting games, and playing them in a tab.

mod actions;
pub mod clock_editor;
pub mod game_card;
pub mod levels;
mod live_game;
mod new_game;
pub mod pondering;
pub mod rules_editor;
mod starting;
mod votes;

pub use actions::{Attention, GameAction};
pub use live_game::{LiveGame, last_stretch};
pub use new_game::NewGameDialog;
pub use starting::{GameTab, NewGameAction, Origin};
