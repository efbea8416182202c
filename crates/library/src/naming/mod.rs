//! The names of a game's openings and castles, by the rules of `names.ron`.
//!
//! ```
//! use komadai_core::record;
//! use komadai_library::naming::Names;
//!
//! let record = &record::read_text("▲7六歩△3四歩▲6六歩△8四歩▲6八飛")?.games[0];
//! let tags = Names::of(record).tags();
//! assert!(tags.game.has("対抗形") && tags.black.has("四間飛車") && tags.white.has("居飛車"));
//! # Ok::<(), record::ReadError>(())
//! ```

mod fight;
mod names;
mod pattern;
mod rules;
mod tags;

pub(crate) use fight::starts_fight;
pub use names::{Named, Names};
pub use rules::{Kind, kind, known_name, known_names, label};
pub use tags::{TagList, Tags};
