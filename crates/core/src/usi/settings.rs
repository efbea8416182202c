//! Which options an engine is sent, given a profile and the rules of the game.

use std::time::Duration;

use super::identity::{HASH, PONDER};
use super::{Identity, OptionKind, OptionSpec, OptionValues};
use crate::shogi::ImpasseRule;

/// The values of `EnteringKingRule`.
pub const ENTERING_KING_RULES: [(&str, ImpasseRule); 4] = [
    ("CSARule27", ImpasseRule::Points27),
    ("CSARule24", ImpasseRule::Points24),
    ("TryRule", ImpasseRule::Try),
    ("NoEnteringKing", ImpasseRule::Off),
];

/// What is wanted of an engine, before it is known which options it has.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EngineSettings {
    /// A profile. Values that no longer fit the engine are left out, and the rules of a game beat them.
    pub saved: OptionValues,
    /// Values given for this run. They are sent as they are, and beat all others.
    pub given: OptionValues,
    /// Whether the engine ponders, unless `USI_Ponder` is given.
    pub ponder: bool,
    /// The rule of the game, and its move limit, if this is for a game.
    pub game: Option<(ImpasseRule, Option<u32>)>,
    /// What the engine must leave on its clock for its move to arrive in time.
    pub margin: Duration,
    /// Whether it reviews games, which has its own options as a game has.
    pub reviews: bool,
}

impl EngineSettings {
    /// Whether the engine is to ponder: it is asked for, or the profile has it on.
    pub fn ponders(&self) -> bool {
        let value = |values: &OptionValues| {
            let (_, value) = values.iter().find(|(name, _)| name.eq_ignore_ascii_case(PONDER))?;
            Some(value.eq_ignore_ascii_case("true"))
        };
        value(&self.given).unwrap_or(self.ponder || value(&self.saved) == Some(true))
    }

    /// The size of the engine's hash table in megabytes.
    pub fn hash_mb(&self, identity: &Identity) -> u64 {
        let values = self.resolve(identity);
        values
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(HASH))
            .and_then(|(_, mb)| mb.parse().ok())
            .unwrap_or(0)
    }

    /// The names and values to send, in the order in which the engine declares them.
    pub fn resolve(&self, identity: &Identity) -> Vec<(String, String)> {
        let mut values = identity.known().options(self.margin);
        let fitting = self.saved.iter().filter(|(name, value)| {
            identity.check(name, value).err().is_none_or(|misfit| misfit.is_unlisted_choice())
        });
        overlay(&mut values, identity, fitting);
        values.retain(|name, value| !value.is_empty() || default_of(identity, name).as_ref() != Some(value));
        if let Some((rule, max_plies)) = self.game {
            values.extend(rule_options(identity, rule, max_plies));
        }
        if self.reviews {
            values.extend(identity.known().review_options());
        }
        for ponder in [PONDER, "Ponder"].iter().filter_map(|name| identity.option(name)) {
            values.insert(ponder.name.clone(), self.ponders().to_string());
        }
        overlay(&mut values, identity, self.given.iter());
        if let Some(hash) = identity.option(HASH) {
            values.entry(hash.name.clone()).or_insert_with(|| hash.default_value().unwrap_or_default());
        }
        let mut ordered: Vec<_> =
            identity.options.iter().filter_map(|option| values.remove_entry(&option.name)).collect();
        ordered.extend(values);
        ordered
    }
}

fn default_of(identity: &Identity, name: &str) -> Option<String> {
    identity.option(name)?.default_value()
}

/// Puts `layer` over `values`, under the engine's own spellings. `USI_Hash` and `Hash` are one setting.
fn overlay<'a>(
    values: &mut OptionValues,
    identity: &Identity,
    layer: impl Iterator<Item = (&'a String, &'a String)>,
) {
    let mut layer: OptionValues = layer
        .map(|(name, value)| match identity.meant_by(name) {
            Some(OptionSpec { name, kind: OptionKind::Check { .. } }) => (name.clone(), value.to_lowercase()),
            Some(option) => (option.name.clone(), value.clone()),
            None => (name.clone(), value.clone()),
        })
        .collect();
    let hashes = [HASH, "Hash"].map(|name| identity.option(name));
    if let Some(size) = hashes.iter().flatten().find_map(|option| layer.get(&option.name)).cloned() {
        for option in hashes.into_iter().flatten() {
            layer.entry(option.name.clone()).or_insert_with(|| size.clone());
        }
    }
    values.extend(layer);
}

/// `go` cannot carry the rules, and an engine that is not told declares wrongly or plays for a draw too soon.
fn rule_options(identity: &Identity, rule: ImpasseRule, max_plies: Option<u32>) -> OptionValues {
    let mut values = OptionValues::new();
    for name in ["MaxMovesToDraw", "Draw_Ply"] {
        if let Some(OptionSpec { name, kind: OptionKind::Spin { min, max, .. } }) = identity.option(name) {
            // Where 0 is allowed it means no limit, and the maximum may overflow.
            let unlimited = if *min <= 0 { 0 } else { *max };
            let plies = max_plies.map_or(unlimited, i64::from);
            values.insert(name.clone(), plies.min(*max).max(*min).to_string());
        }
    }
    // The `H` rules count a handicap as the referee does, and are the plain ones in an even game.
    let names = ENTERING_KING_RULES.into_iter().filter(|&(_, known)| known == rule);
    let mut spellings = names.flat_map(|(name, _)| [format!("{name}H"), name.to_owned()]);
    if let Some(option) = identity.option("EnteringKingRule")
        && let Some(spelling) = spellings.find(|spelling| option.check(spelling).is_ok())
    {
        values.insert(option.name.clone(), spelling);
    }
    values
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(pairs: &[(&str, &str)]) -> OptionValues {
        pairs.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect()
    }

    fn sent(settings: EngineSettings, declarations: &[&str]) -> Vec<String> {
        let handshake: Vec<_> = declarations.iter().map(|option| format!("option name {option}")).collect();
        let values = settings.resolve(&Identity::parse(&handshake.join("\n")));
        values.iter().map(|(name, value)| format!("{name}={value}")).collect()
    }

    #[test]
    fn an_engine_with_no_options_is_sent_hash_and_ponder() {
        assert_eq!(sent(EngineSettings::default(), &[]), ["USI_Hash=64", "USI_Ponder=false"]);
    }

    #[test]
    fn hash_follows_usi_hash_and_the_reverse() {
        for name in ["usi_hash", "Hash"] {
            let settings = EngineSettings {
                saved: values(&[("USI_Hash", "32"), ("Hash", "32")]),
                given: values(&[(name, "128")]),
                ..EngineSettings::default()
            };
            let sent = sent(settings, &["Hash type spin default 16 min 1 max 1024"]);
            assert_eq!(sent, ["USI_Hash=128", "USI_Ponder=false", "Hash=128"]);
        }
    }

    #[test]
    fn saved_values_that_no_longer_fit_are_left_out() {
        let saved =
            values(&[("Gone", "1"), ("Level", "99"), ("Log", ""), ("Style", "odd"), ("threads", "4")]);
        let declared = [
            "Level type spin default 1 min 1 max 9",
            "Log type string default <empty>",
            "Style type combo default calm var calm",
            "NumberOfThreads type spin default 1 min 1 max 8",
        ];
        assert_eq!(
            sent(EngineSettings { saved, ..EngineSettings::default() }, &declared)[2..],
            ["Style=odd", "NumberOfThreads=4"]
        );
    }

    #[test]
    fn with_no_move_limit_draw_ply_is_0_where_that_is_allowed() {
        let unlimited =
            || EngineSettings { game: Some((ImpasseRule::Points27, None)), ..EngineSettings::default() };
        assert_eq!(
            sent(unlimited(), &["Draw_Ply type spin default 0 min 0 max 2147483647"])[2],
            "Draw_Ply=0"
        );
        assert_eq!(sent(unlimited(), &["Draw_Ply type spin default 256 min 1 max 9999"])[2], "Draw_Ply=9999");
    }

    #[test]
    fn yaneuraous_margins_and_minimum_suit_the_game_unless_the_user_has_set_them() {
        let declared = [
            "NetworkDelay type spin default 120 min 0 max 10000",
            "NetworkDelay2 type spin default 1120 min 0 max 10000",
            "MinimumThinkingTime type spin default 2000 min 1 max 100000",
            "RoundUpToFullSecond type check default true",
        ];
        let strict = EngineSettings { margin: Duration::from_millis(100), ..EngineSettings::default() };
        assert_eq!(
            sent(strict.clone(), &declared)[2..],
            ["NetworkDelay=0", "NetworkDelay2=100", "MinimumThinkingTime=1", "RoundUpToFullSecond=false"]
        );
        let saved = values(&[("networkdelay2", "1120")]);
        let given = values(&[("MinimumThinkingTime", "2000")]);
        assert_eq!(
            sent(EngineSettings { saved, given, ..strict }, &declared)[3..5],
            ["NetworkDelay2=1120", "MinimumThinkingTime=2000"]
        );
    }

    #[test]
    fn komoring_heights_is_asked_whether_the_side_to_move_mates() {
        let declared = ["RootIsAndNodeIfChecked type check default true"];
        assert_eq!(sent(EngineSettings::default(), &declared)[2], "RootIsAndNodeIfChecked=false");
    }

    #[test]
    fn aperys_book_is_off_in_a_review_alone() {
        let declared = ["OwnBook type check default true"];
        assert_eq!(
            sent(EngineSettings { reviews: true, ..EngineSettings::default() }, &declared)[2],
            "OwnBook=false"
        );
        assert_eq!(sent(EngineSettings::default(), &declared).len(), 2);
    }

    #[test]
    fn the_rules_of_the_game_beat_the_profile() {
        let settings = EngineSettings {
            saved: values(&[("MaxMovesToDraw", "256"), ("EnteringKingRule", "TryRule")]),
            game: Some((ImpasseRule::Points24, Some(320))),
            ..EngineSettings::default()
        };
        let declared = [
            "MaxMovesToDraw type spin default 0 min 0 max 100000",
            "EnteringKingRule type combo default TryRule var CSARule24 var CSARule24H var TryRule",
        ];
        assert_eq!(sent(settings, &declared)[2..], ["MaxMovesToDraw=320", "EnteringKingRule=CSARule24H"]);
    }
}
