//! KIF and KI2. One reader takes both, and whatever people type that lies between them.

mod line;
mod moves;
mod preamble;
mod read;
mod wrap;
mod write;

pub use moves::time;
pub use read::{has_moves, is_heading, is_moves, read};
pub use write::write;

/// Begins a line that other programs pass over, and that names an ending for which KIF has no word.
const EXACT_ENDING: &str = "#終局=";

/// Begins a line that other programs pass over, and that counts the moves before a diagram while the
/// file's own numbers start at 1.
const MOVES_BEFORE: &str = "#手数＝";

const HANDICAP: &str = "手合割";

/// Whether readers pass over `line`, and no writer would write it again.
pub fn is_aside(line: &str) -> bool {
    line.starts_with('#')
        && !["#KIF version", "#KI2 version", EXACT_ENDING, MOVES_BEFORE]
            .iter()
            .any(|own| line.starts_with(own))
}
