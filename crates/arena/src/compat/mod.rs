//! ShogiArena's formats: the keys of its config files, the files of its run directory, and the routes of its
//! dashboard. They are translated here to and from the types of the modules below.

pub mod config;
pub mod files;
mod form;
mod request;
pub mod routes;
pub mod yaml;

pub use self::request::Request;
