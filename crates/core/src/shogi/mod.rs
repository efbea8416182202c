//! The rules of shogi: positions, moves, how a game ends, and how moves are written.
//!
//! ```
//! use komadai_core::shogi::History;
//!
//! let game: History = "startpos moves 7g7f 3c3d".parse()?;
//! assert!(game.position().is_legal("8h2b+".parse()?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod color;
mod geometry;
mod handicap;
mod history;
mod impasse;
mod legality;
mod moves;
pub mod notation;
mod piece;
mod position;
mod problem;
mod score;
mod sfen;
mod side;
mod square;

pub use color::{ByColor, Color};
pub use handicap::Handicap;
pub use history::{History, PositionError, Repetition};
pub use impasse::{Declaration, ImpasseCount, ImpasseRule};
pub use legality::Foul;
pub use moves::{Move, ParseMoveError};
pub use piece::{Piece, Role};
pub use position::Position;
pub use problem::Problem;
pub use score::{Bound, Score};
pub use sfen::SfenError;
pub use side::Side;
pub use square::Square;
