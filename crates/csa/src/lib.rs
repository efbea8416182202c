//! Playing and watching on a CSA server, such as floodgate.
//!
//! The modules are listed in the order in which they may use one another: each uses only those above it.

mod account;

mod summary;

mod ending;

mod moves;

mod client;

mod connection;

mod seats;

mod series;

mod watching;

mod bridge;

pub use account::{Account, Password, Preset, Server};
pub use bridge::BridgeConfig;
pub use client::{Client, ClientEvent, CsaError, Reply};
pub use connection::LineListener;
pub use ending::{Cause, GameEnd};
pub use series::{Host, Series, Status, Wish};
pub use summary::{GameSummary, TimeRule};
pub use watching::{running_games, watch};

pub static MESSAGES: komadai_core::i18n::Catalogue =
    komadai_core::catalogue!("../../..", "csa", ["csa"], &[&komadai_runtime::MESSAGES]);
