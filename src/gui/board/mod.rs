//! The board and its stands: where things lie, how they are drawn, and how they are moved.

mod arrow;
mod canvas;
pub mod export;
mod finding;
mod geometry;
mod grip;
mod options;
mod piece;
mod piece_images;
mod piece_set;
mod play;
mod scene;
mod stand;
mod walk;
mod ways;
mod wood;

pub use arrow::Arrow;
pub use canvas::Canvas;
pub use finding::Finding;
pub use geometry::{Geometry, Place};
pub use grip::{Gesture, Grip};
pub use options::{ArrowLabel, BoardOptions};
pub use piece::{FULL_NAMES, Lettering};
pub use piece_images::PieceImages;
pub use piece_set::{PieceChoice, PieceSet};
pub use play::{Board, BoardEvent};
pub use scene::Scene;
pub use walk::Walk;
pub use ways::{Way, ways};
