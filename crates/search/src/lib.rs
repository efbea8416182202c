//! The built-in engine: its search, its evaluation and its USI loop.
//!
//! ```
//! use komadai_search::{Answer, Limits, Searcher, Settings};
//!
//! let game = "4k4/9/4P4/9/9/9/9/9/4K4 b G 1".parse()?;
//! let limits = Limits { depth: Some(3), ..Limits::default() };
//! let answer = Searcher::new(Settings::default()).search(&game, &limits, |_| {});
//! assert_eq!(answer, Answer::Play { mv: "G*5b".parse()?, ponder: None });
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bench;
mod board;
mod castles;
mod cover;
mod cpu;
mod endings;
mod evaluation;
mod evaluator;
mod exchange;
mod habits;
mod history;
mod insight;
mod limits;
pub mod mate;
pub mod nnue;
mod ordering;
mod pages;
mod parameters;
mod path;
mod planned;
mod protocol;
mod root;
mod settings;
mod strategy;
mod strength;
mod table;
mod tree;
mod value;
pub mod weights;

pub use bench::{BENCH_DEPTH, Bench, bench};
pub use board::legal_moves;
pub use evaluation::features;
pub use limits::Limits;
pub use parameters::Parameters;
pub use protocol::serve_usi;
pub use root::{Answer, Line, Report, Searcher};
pub use settings::Settings;
pub use strategy::{ParseStrategyError, Strategy};

/// A fingerprint of all that decides how the engine plays.
pub const SOURCE: &str = env!("KOMADAI_ENGINE_SOURCE");

pub static MESSAGES: komadai_core::i18n::Catalogue =
    komadai_core::catalogue!("../../..", "search", ["openings", "search"], &[&komadai_core::MESSAGES]);
