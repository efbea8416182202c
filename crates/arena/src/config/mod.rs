//! What a tournament is, as plain values: who plays whom, where, and under which rules.

mod address;
mod capacity;
mod entrant;
mod instances;
mod loading;
mod machine;
mod mode;
mod opening_sources;
mod openings;
mod options;
mod parameter;
mod placing;
mod rules;
mod schedule;
mod sprt;
mod spsa;
mod tournament;
mod training;

pub use self::address::{USUAL_PORT, loopback};
pub use self::capacity::SPARE_ENGINES;
pub use self::entrant::Entrant;
pub use self::instances::{Instance, Load, processors};
pub use self::loading::LoadingLock;
pub use self::machine::{Machine, Provision, Transport};
pub use self::mode::ModeConfig;
pub use self::openings::{Flip, Opening, OpeningSet, Selection};
pub use self::options::{Options, Validation, truth};
pub use self::parameter::{Encoding, Parameter, TunablesQuery};
pub use self::placing::{Place, Placing, Policy};
pub use self::rules::{GameRules, MOST_PLIES, TimeControl};
pub use self::schedule::{Fixture, Layout, MOST_GAMES, Order};
pub use self::sprt::{Bounds, Test};
pub use self::spsa::{Regression, Subject, Tuning, TuningGame};
pub use self::tournament::{Conditions, Config, Logging, MOST_ENGINES};
pub use self::training::TrainingOutput;
