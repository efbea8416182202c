//! The board and its stands: where things lie, how they are drawn, and how they are moved.

mod arrow;
mod canvas;
pub mod export;
mod finding;
mod geometry;
mod grip;
mod piece;
mod play;
mod scene;

pub use arrow::Arrow;
pub use canvas::Canvas;
pub use finding::Finding;
pub use geometry::{Geometry, Place};
pub use grip::{Gesture, Grip};
pub use play::{Board, BoardEvent};
pub use scene::Scene;
