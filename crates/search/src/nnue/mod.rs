//! Efficiently updatable neural networks (NNUE), in the files that people publish for YaneuraOu.

mod accumulator;
mod features;
mod layers;
mod network;
mod read;
mod shape;
#[cfg(test)]
mod tests;

pub(crate) use accumulator::Accumulators;
pub use network::Network;
pub use read::NetworkError;
pub use shape::Shape;
