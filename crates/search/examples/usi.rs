//! The engine with nothing else to build, for trying a change to the search: `cargo run --release --example usi`.
//! It speaks USI; with the argument `bench` it prints the count of nodes and their speed.

use komadai_search::{BENCH_DEPTH, Settings, bench, serve_usi};

fn main() {
    if std::env::args().nth(1).is_some_and(|argument| argument == "bench") {
        println!("{}", bench(BENCH_DEPTH));
    } else {
        serve_usi(Settings { declares_parameters: true, ..Settings::default() });
    }
}
