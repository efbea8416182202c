//! Engines as real processes: a misbehaving one of our own, and those that Debian ships.

mod analysis;
mod command_line;
mod games;
mod mock;
mod processes;
mod real;
mod rig;

use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};

/// A module's tests, under their own names.
macro_rules! trials {
    ($($test:ident),* $(,)?) => {
        pub fn trials() -> Vec<libtest_mimic::Trial> {
            let module = module_path!().trim_start_matches("engines::");
            vec![$(libtest_mimic::Trial::test(format!("{module}::{}", stringify!($test)), || {
                $test();
                Ok(())
            })),*]
        }
    };
}
use trials;

fn main() -> ExitCode {
    mock::run_if_asked().unwrap_or_else(|| {
        let installed = real::trials()
            .into_iter()
            .map(|trial| trial.with_kind("needs /usr/games").with_ignored_flag(true));
        let own = [analysis::trials(), command_line::trials(), games::trials(), processes::trials()];
        let trials: Vec<Trial> = own.into_iter().flatten().chain(installed).collect();
        libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
    })
}
