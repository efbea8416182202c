//! The page on which mating problems are solved.

mod opening;
mod page;
mod panel;
mod table;

pub use opening::OpenTsume;
pub use page::{TsumeAction, TsumePage};
