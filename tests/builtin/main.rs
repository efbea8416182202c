//! The built-in engine: what it plays, and how it speaks USI.

mod openings;
mod play;
mod process;
mod usi;

/// Black may declare with 28 points.
const DECLARABLE: &str = "+R+BGGSS+P+P+P/4K3R/9/9/9/9/9/9/4k4 b BP 1";
/// A middle game with 207 legal moves.
const CROWDED: &str = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1";
const MATE_IN_THREE: &str = "3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1";
