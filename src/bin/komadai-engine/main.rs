//! The built-in engine as an ordinary USI program.

mod arguments;

use clap::Parser;
use komadai::i18n::{Language, set_language};
use komadai::search::{Settings, bench, serve_usi};

use self::arguments::{Arguments, Command};

fn main() {
    set_language(Language::of_system());
    let Arguments { style, parameters, command } = Arguments::parse();
    match command {
        Some(Command::Bench { depth }) => println!("{}", bench(depth)),
        None => serve_usi(Settings { style, declares_parameters: parameters, ..Settings::default() }),
    }
}
