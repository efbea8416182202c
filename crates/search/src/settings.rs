//! The engine's settings, and the USI options that change them.

use std::ops::RangeInclusive;

use komadai_core::builtin::Style;
use komadai_core::shogi::{Declaration, History, ImpasseRule};
use komadai_core::tr;

use super::parameters::Parameters;
use super::strategy::Strategy;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub style: Style,
    pub strategy: Strategy,
    pub hash_megabytes: usize,
    /// The levels use one, whatever this is.
    pub threads: usize,
    pub multi_pv: usize,
    /// Whether it ponders freely after a search that had an id.
    pub ponder: bool,
    pub impasse: ImpasseRule,
    /// Whether the pieces given as a handicap count for the giver in a declaration.
    pub counts_handicap: bool,
    /// The game is drawn after this many plies; 0 for no limit.
    pub max_plies: usize,
    /// Makes the random choices repeatable; 0 for new ones each time.
    pub seed: u64,
    /// What a network's sum is divided by; 0 for the network's own.
    pub network_scale: i32,
    pub parameters: Parameters,
    /// Whether `usi` lists the parameters among the options. They can be set either way.
    pub declares_parameters: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            style: Style::Full,
            strategy: Strategy::AUTO,
            hash_megabytes: 16,
            threads: 1,
            multi_pv: 1,
            ponder: false,
            impasse: ImpasseRule::Points27,
            counts_handicap: true,
            max_plies: 0,
            seed: 0,
            network_scale: 0,
            parameters: Parameters::default(),
            declares_parameters: false,
        }
    }
}

const HASH_MEGABYTES: RangeInclusive<i64> = 1..=4096;
const THREADS: RangeInclusive<i64> = 1..=256;
const MULTI_PV: RangeInclusive<i64> = 1..=600;
const MAX_PLIES: RangeInclusive<i64> = 0..=100_000;
const NETWORK_SCALE: RangeInclusive<i64> = 0..=128;
const SEED: RangeInclusive<i64> = 0..=i32::MAX as i64;

/// YaneuraOu's names, which GUIs know.
const IMPASSE_RULES: [(&str, ImpasseRule, bool); 6] = [
    ("NoEnteringKing", ImpasseRule::Off, false),
    ("CSARule24", ImpasseRule::Points24, false),
    ("CSARule24H", ImpasseRule::Points24, true),
    ("CSARule27", ImpasseRule::Points27, false),
    ("CSARule27H", ImpasseRule::Points27, true),
    ("TryRule", ImpasseRule::Try, false),
];

impl Settings {
    /// What a declaration by the side to move would bring.
    pub(super) fn declaration(&self, game: &History) -> Declaration {
        let turn = game.position().turn();
        let given = if self.counts_handicap { game.handicap_points(turn) } else { 0 };
        game.position()
            .declaration_points()
            .map_or(Declaration::Loses, |points| self.impasse.judge(turn, points + given))
    }

    /// The `option` lines, with these settings as the defaults.
    pub(super) fn declarations(&self) -> Vec<String> {
        let spin = |name: &str, default: u64, range: RangeInclusive<i64>| {
            format!(
                "option name {name} type spin default {default} min {} max {}",
                range.start(),
                range.end()
            )
        };
        let combo = |name: &str, default: &str, choices: Vec<String>| {
            format!("option name {name} type combo default {default} var {}", choices.join(" var "))
        };
        let rule = IMPASSE_RULES.iter().find(|rule| (rule.1, rule.2) == (self.impasse, self.counts_handicap));
        let mut lines = vec![
            spin("USI_Hash", self.hash_megabytes as u64, HASH_MEGABYTES),
            "option name USI_Ponder type check default false".to_owned(),
            spin("Threads", self.threads as u64, THREADS),
            spin("MultiPV", self.multi_pv as u64, MULTI_PV),
            combo("Level", &self.style.to_string(), Style::all().map(String::from).collect()),
            combo(Strategy::OPTION, &self.strategy.to_string(), Strategy::all().map(String::from).collect()),
            combo(
                "EnteringKingRule",
                rule.unwrap_or(&IMPASSE_RULES[0]).0,
                IMPASSE_RULES.map(|rule| rule.0.to_owned()).into(),
            ),
            spin("MaxMovesToDraw", self.max_plies as u64, MAX_PLIES),
            "option name EvalFile type filename default <empty>".to_owned(),
            spin("FV_SCALE", self.network_scale as u64, NETWORK_SCALE),
            spin("Seed", self.seed, SEED),
            "option name UsiExtensions type string default v1".to_owned(),
        ];
        if self.declares_parameters {
            let mut parameters = self.parameters;
            lines.extend(parameters.each().map(|(name, value, range)| spin(name, *value as u64, range)));
        }
        lines
    }

    /// Carries out `setoption`, or says why not. A number out of range becomes the nearest in range.
    pub(super) fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let refusal = || tr!("builtin-bad-value", name = name, text = value);
        let number = |range: RangeInclusive<i64>| {
            let number = value.parse::<i64>().map_err(|_| refusal())?;
            Ok::<_, String>(number.clamp(*range.start(), *range.end()) as usize)
        };
        match name.to_ascii_lowercase().as_str() {
            "usi_hash" => self.hash_megabytes = number(HASH_MEGABYTES)?,
            "usi_ponder" => self.ponder = value.eq_ignore_ascii_case("true"),
            // It only announces them.
            "usiextensions" => {}
            "threads" => self.threads = number(THREADS)?,
            "multipv" | "usi_multipv" => self.multi_pv = number(MULTI_PV)?,
            "level" => self.style = value.parse::<Style>().map_err(|error| error.to_string())?,
            "opening" => self.strategy = value.parse::<Strategy>().map_err(|error| error.to_string())?,
            "enteringkingrule" => {
                let rule = IMPASSE_RULES.iter().find(|rule| rule.0.eq_ignore_ascii_case(value));
                (_, self.impasse, self.counts_handicap) = *rule.ok_or_else(refusal)?;
            }
            "maxmovestodraw" => self.max_plies = number(MAX_PLIES)?,
            "fv_scale" => self.network_scale = number(NETWORK_SCALE)? as i32,
            "seed" => self.seed = number(SEED)? as u64,
            other => match self.parameters.each().find(|(known, ..)| *known == other) {
                Some((_, parameter, range)) => *parameter = number(range)? as i32,
                None => return Err(tr!("builtin-unknown-option", name = name)),
            },
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Limits, Searcher};

    fn nodes(settings: Settings) -> u64 {
        let game = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1".parse().unwrap();
        let mut nodes = 0;
        let limits = Limits { depth: Some(11), ..Limits::default() };
        Searcher::new(settings).search(&game, &limits, |report| nodes = report.nodes);
        nodes
    }

    #[test]
    fn every_parameter_is_an_option_that_changes_the_search() {
        let usual = Settings { seed: 1, declares_parameters: true, ..Settings::default() };
        let usual_nodes = nodes(usual);
        for (name, _, range) in Parameters::default().each() {
            assert!(
                usual
                    .declarations()
                    .iter()
                    .any(|line| line.starts_with(&format!("option name {name} type spin")))
            );
            let changes_search = |value: &i64| {
                let mut settings = usual;
                settings.set(name, &value.to_string()).unwrap();
                nodes(settings) != usual_nodes
            };
            assert!(changes_search(range.start()) || changes_search(range.end()), "{name}");
        }
    }
}
