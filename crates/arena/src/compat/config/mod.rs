//! ShogiArena's config keys, read into a [`Config`](crate::config::Config).

mod artifact;
mod engines;
mod generate;
mod instances;
mod openings;
mod process;
mod recipe;
mod rules;
mod space;
mod sprt;
mod spsa;
mod tournament;

pub use self::engines::SOURCES;
pub use self::generate::is_self_play;
pub use self::openings::{BUILT_IN_SET, FIRST_SET};
pub use self::rules::IMPASSE_RULES;
pub use self::tournament::{games_per_pair, read_outline, read_parallel, read_rating, tested_engine};
