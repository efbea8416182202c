//! Engines as real processes: a misbehaving one of our own, and those that Debian ships.

mod analysis;
mod command_line;
mod councils;
mod doctor;
mod extensions;
mod games;
mod known;
mod listing;
mod mock;
mod pool;
mod processes;
mod real;
mod rig;
#[cfg(unix)]
mod stalls;
mod suites;
#[cfg(windows)]
mod windows;

use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};
use listing::trials;

fn main() -> ExitCode {
    mock::run_if_asked().unwrap_or_else(|| {
        let installed = real::trials()
            .into_iter()
            .map(|trial| trial.with_kind("needs /usr/games").with_ignored_flag(true));
        #[cfg(windows)]
        let installed = installed.chain(
            windows::japanese::trials()
                .into_iter()
                .map(|trial| trial.with_kind("needs code page 932").with_ignored_flag(true)),
        );
        let own = [
            analysis::trials(),
            command_line::trials(),
            councils::trials(),
            doctor::trials(),
            extensions::trials(),
            games::trials(),
            known::trials(),
            pool::trials(),
            processes::trials(),
            #[cfg(unix)]
            stalls::trials(),
            suites::trials(),
            #[cfg(windows)]
            windows::trials(),
        ];
        let trials: Vec<Trial> = own.into_iter().flatten().chain(installed).collect();
        libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
    })
}
