//! Efficiently updatable neural networks (NNUE), in the files that people publish for YaneuraOu.

mod accumulator;
mod decoded;
mod features;
mod layers;
mod network;
mod read;
mod shape;
#[cfg(test)]
mod tests;
mod weights;

pub(crate) use accumulator::Accumulators;
pub use network::Network;
pub use read::{Contents, NetworkError};
pub use shape::Shape;
