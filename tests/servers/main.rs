//! Playing and watching on a CSA server: the protocol by itself, and the command line against a server on loopback.

#[path = "../engines/mock.rs"]
mod mock;
mod playing;
mod protocol;
mod server;

use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};

/// Defines `trials`, which lists the named functions as tests.
#[macro_export]
macro_rules! trials {
    ($($name:ident),* $(,)?) => {
        pub fn trials() -> Vec<libtest_mimic::Trial> {
            let module = module_path!().rsplit("::").next().unwrap();
            vec![$(libtest_mimic::Trial::test(format!("{module}::{}", stringify!($name)), || {
                $name();
                Ok(())
            })),*]
        }
    };
}

fn main() -> ExitCode {
    mock::run_if_asked().unwrap_or_else(|| {
        let trials: Vec<Trial> = [protocol::trials(), playing::trials()].into_iter().flatten().collect();
        libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
    })
}
