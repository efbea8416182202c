//! The window itself: tabs, menus, keys and recovery. It takes each action to its feature.

mod closing;
mod commands;
mod dispatch;
mod frame;
mod input;
mod kept;
mod last_tabs;
mod listening;
mod menus;
mod palette;
mod recovery;
mod status_bar;
mod tab_bar;
mod tabs;
mod window;

pub use window::{App, Opening};
