//! ShogiArena's ways of changing a config from the command line.

use std::ffi::OsString;

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command};

use crate::tournament::Override;
use crate::tr;

const BLOCKS: [&str; 11] = [
    "rules",
    "tournament",
    "sprt",
    "spsa",
    "generate",
    "records_output",
    "rating",
    "dashboard",
    "logging",
    "system",
    "openbench",
];

/// ShogiArena takes these before its command.
const LEADING: [&str; 2] = ["--log-level", "--output-dir"];

pub(super) struct Overrides(pub Vec<Override>);

/// The program's arguments, with ShogiArena's other spellings of those of `run` made plain:
/// `--rules.a.b=1`, `--rules.a.b 1` and `--rules.a b=1` all become `--rules a.b=1`.
pub(super) fn spell_out(mut words: Vec<OsString>) -> Vec<OsString> {
    let text = |word: &OsString| word.to_str().unwrap_or_default().to_owned();
    let mut command = 1;
    while let Some(word) = words.get(command).map(text).filter(|word| word.starts_with("--")) {
        command += if LEADING.contains(&&*word) { 2 } else { 1 };
    }
    if words.get(command).is_none_or(|word| word != "run") || words.len() < command + 2 {
        return words;
    }
    words[1..].rotate_left(command - 1);
    let mut plain = Vec::new();
    let mut prefix = None;
    for word in words {
        let text = text(&word);
        let dotted = text.strip_prefix("--").and_then(|flag| flag.split_once('.'));
        match (dotted.filter(|(block, _)| BLOCKS.contains(block)), prefix.take()) {
            (Some((block, rest)), _) if rest.contains('=') => plain.push(format!("--{block}={rest}").into()),
            (Some((block, rest)), _) => prefix = Some((block.to_owned(), rest.to_owned(), true)),
            (None, Some((block, path, _))) if !text.starts_with("--") && text.contains('=') => {
                plain.push(format!("--{block}={path}.{text}").into());
                prefix = Some((block, path, false));
            }
            (None, Some((block, path, true))) => plain.push(format!("--{block}={path}={text}").into()),
            _ => plain.push(word),
        }
    }
    // A flag with no value is left for clap to complain of.
    plain.extend(prefix.filter(|&(.., is_bare)| is_bare).map(|(block, ..)| format!("--{block}").into()));
    plain
}

impl clap::Args for Overrides {
    fn augment_args(command: Command) -> Command {
        let flag =
            |name| Arg::new(name).long(name).value_name("KEY=VALUE").num_args(1..).action(ArgAction::Append);
        let blocks = BLOCKS.map(|block| flag(block).help(tr!("cli-run-block", block = block)));
        command.arg(flag("engine").help(tr!("cli-run-engine"))).args(blocks)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Overrides {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let read = || {
            let groups = matches.get_occurrences::<String>("engine").into_iter().flatten();
            let groups = groups
                .map(|words| words.map(|word| word.parse()).collect())
                .collect::<Result<Vec<_>, _>>()?;
            let engines = (!groups.is_empty()).then(|| Override::engines(&groups));
            let words = |block| {
                matches
                    .get_many::<String>(block)
                    .into_iter()
                    .flatten()
                    .map(move |word| format!("{block}.{word}").parse())
            };
            engines.into_iter().chain(BLOCKS.into_iter().flat_map(words)).collect::<Result<_, _>>()
        };
        read().map(Self).map_err(|error| clap::Error::raw(ErrorKind::ValueValidation, error))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|read| *self = read)
    }
}
