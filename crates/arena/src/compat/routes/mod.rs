//! The JSON of ShogiArena's dashboard routes, made from a [`RunView`].

mod figures;
mod games;
mod openings;
mod query;
mod table;

pub use self::games::record_file;
pub use self::query::{Query, RouteError, percent_decoded};
pub use self::table::{answer_route, summary_event};
