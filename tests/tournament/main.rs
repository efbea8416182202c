//! Tournaments through the command line and the service, with engines that misbehave on request.

#[cfg(unix)]
mod artifacts;
mod config;
mod dashboard;
mod extending;
mod faults;
#[cfg(unix)]
mod identity;
#[cfg(unix)]
mod incidents;
#[path = "../engines/listing.rs"]
mod listing;
#[cfg(unix)]
#[path = "../networks/material.rs"]
mod material;
#[path = "../engines/mock.rs"]
mod mock;
#[cfg(unix)]
mod old_runs;
mod openings;
#[cfg(unix)]
mod peers;
#[cfg(unix)]
mod pinned;
mod placing;
#[cfg(unix)]
mod processes;
mod ratings;
#[cfg(unix)]
mod remote;
mod replaying;
mod results;
mod resuming;
mod running;
mod sandbox;
#[cfg(unix)]
mod scripted;
mod shared_data;
#[cfg(unix)]
mod slurm;
mod spsa;
#[cfg(unix)]
mod sshd;
mod training;
mod window;

use std::process::ExitCode;

use libtest_mimic::Arguments;
use listing::trials;

fn main() -> ExitCode {
    mock::run_if_asked().unwrap_or_else(|| {
        let needs = |trial: libtest_mimic::Trial| {
            trial.with_kind("needs scripts/check-arena").with_ignored_flag(true)
        };
        let own = [
            #[cfg(unix)]
            artifacts::trials,
            config::trials,
            dashboard::trials,
            extending::trials,
            faults::trials,
            #[cfg(unix)]
            identity::trials,
            #[cfg(unix)]
            incidents::trials,
            #[cfg(unix)]
            old_runs::trials,
            #[cfg(unix)]
            pinned::trials,
            openings::trials,
            placing::trials,
            ratings::trials,
            #[cfg(unix)]
            processes::trials,
            replaying::trials,
            results::trials,
            resuming::trials,
            running::trials,
            spsa::trials,
            training::trials,
            window::trials,
        ];
        let trials =
            own.iter().flat_map(|trials| trials()).chain(shared_data::trials().into_iter().map(needs));
        #[cfg(unix)]
        let trials = trials.chain(peers::trials().into_iter().map(needs)).chain(
            remote::trials().into_iter().map(|trial| needs(trial).with_kind("needs scripts/check-remote")),
        );
        libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
    })
}
