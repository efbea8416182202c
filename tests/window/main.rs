//! The window: its panels through egui_kittest, and the real thing under Xvfb.

mod analysing;
mod board;
mod books;
mod crashing;
#[path = "../servers/server.rs"]
mod csa_server;
mod desktop;
mod engines;
mod extensions;
mod findings;
mod keyboard;
mod layouts;
mod levels;
mod library;
#[path = "../engines/listing.rs"]
mod listing;
#[path = "../networks/material.rs"]
mod material;
#[path = "../engines/mock.rs"]
mod mock;
mod networks;
mod playing;
mod real_window;
mod records;
#[cfg(unix)]
mod remote;
mod screen;
#[path = "../networks/server.rs"]
mod server;
mod servers;
mod settings;
mod sharing;
mod stored;
mod study;
mod suites;
mod tournaments;
mod translations;
mod tsume;
mod tuning;

use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};

use listing::trials;

fn main() -> ExitCode {
    mock::run_if_asked().or_else(crashing::run_if_asked).unwrap_or_else(|| {
        // These need Xvfb, Mesa and xdotool.
        let real = real_window::trials()
            .into_iter()
            .chain(crashing::trials())
            .map(|trial| trial.with_ignored_flag(true));
        #[cfg(unix)]
        let real = real.chain(
            remote::trials()
                .into_iter()
                .map(|trial| trial.with_kind("needs scripts/check-remote").with_ignored_flag(true)),
        );
        let panels = [
            analysing::trials(),
            board::trials(),
            books::trials(),
            engines::trials(),
            extensions::trials(),
            findings::trials(),
            keyboard::trials(),
            layouts::trials(),
            library::trials(),
            servers::trials(),
            levels::trials(),
            networks::trials(),
            playing::trials(),
            records::trials(),
            settings::trials(),
            sharing::trials(),
            stored::trials(),
            study::trials(),
            suites::trials(),
            tournaments::trials(),
            tsume::trials(),
            tuning::trials(),
            translations::trials(),
        ];
        let trials: Vec<Trial> = panels.into_iter().flatten().chain(real).collect();
        // The language is one for the whole process.
        libtest_mimic::run(&Arguments { test_threads: Some(1), ..Arguments::from_args() }, trials).exit_code()
    })
}
