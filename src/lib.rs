//! Komadai plays, watches and analyses USI shogi engines.
//!
//! The modules are listed in the order in which they may use one another: each uses only those above it.

pub mod i18n;

pub mod text;

pub mod shogi;

pub mod stats;

pub mod usi;

pub mod record;

pub mod files;

pub mod book;

pub mod review;

pub mod game;

pub mod search;

pub mod config;

pub mod engine;

pub mod doctor;

pub mod play;

pub mod tournament;

pub mod service;

pub mod cli;

#[cfg(feature = "gui")]
pub mod gui;
