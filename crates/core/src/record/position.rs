//! A position as a user gives it, in an argument or on a line of a file.

use super::{Format, read_text, write};

/// `text` as USI has a position. A USEN stands for the end of its main line, and all else is left as it is.
pub fn position_as_usi(text: &str) -> Result<String, String> {
    match read_text(text) {
        Ok(reading) if reading.format == Format::Usen => match reading.damage.first() {
            Some(damage) => Err(damage.cause.to_string()),
            None => Ok(write(&reading.games[0], Format::Usi)),
        },
        _ => Ok(text.to_owned()),
    }
}
