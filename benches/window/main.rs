//! The window's launch, memory, idle cost, waits and frame times. Linux only; it needs Xvfb, Mesa and xdotool.
//!
//! `cargo bench --bench window`, or `cargo bench --bench window -- NAME` for one part.

#[path = "../../tests/window/desktop.rs"]
mod desktop;
mod frames;
#[path = "../library/games.rs"]
mod games;
mod inputs;
mod library;
#[path = "../../tests/networks/material.rs"]
mod material;
#[path = "../../tests/engines/mock.rs"]
mod mock;
mod real;
mod studies;
mod tasks;

use std::cell::LazyCell;
use std::process::ExitCode;

use desktop::Desktop;

fn main() -> ExitCode {
    if std::env::args().any(|word| word == real::EMPTY) {
        let viewport = egui::ViewportBuilder::default().with_inner_size(frames::SIZE);
        let options = eframe::NativeOptions { viewport, system_font_fallback: false, ..Default::default() };
        return ExitCode::from(u8::from(eframe::run_ui_native("Empty", options, |_, _| {}).is_err()));
    }
    mock::run_if_asked().unwrap_or_else(|| {
        let full = LazyCell::new(library::full_home);
        let parts: [(&str, &dyn Fn()); 16] = [
            ("launch", &|| real::launch(&Desktop::new(), &full)),
            ("idle", &|| real::idle(&Desktop::new(), &full)),
            ("memory", &|| real::flood(&Desktop::new())),
            ("clicks", &tasks::clicks),
            ("steps", &tasks::steps),
            ("flood", &tasks::flood),
            ("files", &tasks::files),
            ("options", &tasks::options),
            ("review", &tasks::review),
            ("resize", &tasks::resize),
            ("commands", &tasks::commands),
            ("library", &|| library::library(&full)),
            ("suites", &studies::suites),
            ("mates", &studies::mates),
            ("books", &studies::books),
            ("tournament", &tasks::tournament),
        ];
        let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
        let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|word| word == name);
        for (_, part) in parts.into_iter().filter(|(name, _)| is_wanted(name)) {
            part();
        }
        ExitCode::SUCCESS
    })
}
