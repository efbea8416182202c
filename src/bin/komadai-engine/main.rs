//! The built-in engine as an ordinary USI program.

mod arguments;

use clap::Parser;
use komadai::i18n::{Language, set_language};
use komadai::search::serve_usi;

fn main() {
    set_language(Language::of_system());
    serve_usi(arguments::Arguments::parse().style);
}
