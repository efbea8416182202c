//! Shogi on paper: a diagram as a book prints it, and a score sheet.

mod diagram;
mod headers;
mod sheet;

pub use diagram::{Caption, Diagram, Drawing, Line, caption_at};
pub use headers::{KNOWN_HEADERS, header_name};
pub use sheet::{SheetForm, sheet};

/// `text` as it must stand in HTML or SVG to stay text.
fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            _ if letter.is_control() && letter != '\n' => escaped.push(' '),
            _ => escaped.push(letter),
        }
    }
    escaped
}
