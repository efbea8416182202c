//! Time odds: each of the limits again, for one side of a game.

use clap::{ArgMatches, Args, Command, Error, FromArgMatches};

use crate::arguments::LimitArgs;
use crate::game::Limits;
use crate::shogi::{ByColor, Color};
use crate::tr;

/// In the order of the flags of [`LimitArgs`].
const FLAGS: ByColor<[&str; 6]> = ByColor {
    black: [
        "black-time-ms",
        "black-increment-ms",
        "black-byoyomi-ms",
        "black-movetime-ms",
        "black-nodes",
        "black-depth",
    ],
    white: [
        "white-time-ms",
        "white-increment-ms",
        "white-byoyomi-ms",
        "white-movetime-ms",
        "white-nodes",
        "white-depth",
    ],
};

pub(super) struct Odds(ByColor<LimitArgs>);

impl Odds {
    /// Each side's limits, where the `shared` ones hold unless it has its own.
    pub fn over(&self, shared: &LimitArgs) -> ByColor<Limits> {
        ByColor::from_fn(|color| self.0[color].or(shared).limits())
    }
}

impl Args for Odds {
    fn augment_args(mut command: Command) -> Command {
        let shared = LimitArgs::augment_args(Command::new("limits"));
        for color in Color::ALL {
            for (limit, flag) in shared.get_arguments().zip(FLAGS[color]) {
                let help = tr!("cli-odds", flag = limit.get_long().unwrap_or_default());
                command = command.arg(limit.clone().id(flag).long(flag).help(help).display_order(None));
            }
        }
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Odds {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        Ok(Self(FLAGS.map(|flags| LimitArgs::named(matches, flags))))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
