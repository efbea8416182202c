//! USI from the side that drives an engine: its messages, its options, and the [`Session`] that keeps
//! the two ends in step. Nothing here does I/O or reads a clock.
//!
//! ```
//! use std::time::{Duration, Instant};
//!
//! use komadai_core::shogi::History;
//! use komadai_core::usi::{Go, Session};
//!
//! let now = Instant::now();
//! let mut session = Session::new(Duration::from_secs(60), now);
//! session.receive(b"usiok", now);
//! session.search(&History::default(), &Go::default(), now);
//!
//! let mut written = String::new();
//! session.take_output(&mut written, now);
//! assert_eq!(written, "usi\nposition startpos\ngo infinite\n");
//! ```

mod anomaly;
mod answer;
mod dialect;
mod drawing;
mod extension;
mod go;
mod identity;
mod info;
mod known;
mod option;
mod session;
mod settings;
mod thinking;
mod words;

pub use anomaly::AnomalyKind;
pub use answer::Answer;
pub use dialect::{Dialect, Quirk};
pub use drawing::{AnalyzeCommand, Drawing, Malformed, MoveDifference, ReplyKind};
pub use extension::{Extension, Extensions, Tag};
pub use go::{Extra, Go, Times};
pub use identity::{Identity, THREADS};
pub use info::{Info, score_words};
pub use known::{Family, Known, Strength};
pub use option::{Misfit, OptionKind, OptionSpec, OptionValues, assignments};
pub use session::{
    NoReply, Phase, QUERY_WAIT, Reply, STANDARD_COMMANDS, STOP_WAIT, Session, SessionEvent, Ticket, Typed,
};
pub use settings::ENTERING_KING_RULES;
pub use settings::EngineSettings;
pub use thinking::{Preference, PvLine, SearchStats, Thinking};
pub use words::Words;
