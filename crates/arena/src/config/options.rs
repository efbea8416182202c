//! An engine's options from all their layers, fitted to what the engine declares.

use komadai_core::text::nearest;
use komadai_core::tr;
use komadai_core::usi::{EngineSettings, Identity, OptionKind, OptionSpec, OptionValues};

use super::rules::GameRules;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Validation {
    #[default]
    Strict,
    Warn,
    Raw,
    AllowUnlisted,
}

/// Each name may be several, as `A|B` or `A,B`, of which the engine gets those that it has.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Options {
    /// From the engine file. The move limit beats them.
    pub base: Vec<(String, String)>,
    /// From overlays and the tournament's own entry, the strongest last.
    pub over: Vec<(String, String)>,
    /// Values that are only checked now: SPSA sends others like them before each game.
    pub probes: Vec<(String, String)>,
    pub(crate) validation: Validation,
    pub(crate) exceptions: Vec<(String, Validation)>,
}

fn alternatives(names: &str) -> impl Iterator<Item = &str> {
    names.split(['|', ',']).map(str::trim)
}

impl Options {
    pub fn all(&self) -> impl DoubleEndedIterator<Item = &(String, String)> {
        self.base.iter().chain(&self.over)
    }

    /// The strongest value for any of `wanted`, with `profile` as the lowest layer.
    pub fn value<'a>(&'a self, profile: &'a OptionValues, wanted: &[&str]) -> Option<&'a str> {
        let is_wanted = |name: &str| wanted.iter().any(|wanted| wanted.eq_ignore_ascii_case(name));
        let mut layers = self.all().map(|(name, value)| (name, value)).rev().chain(profile);
        layers.find(|(names, _)| alternatives(names).any(is_wanted)).map(|(_, value)| &**value)
    }

    /// The values to send to an engine that declares `identity`. What is sent though it does not fit is
    /// added to `doubts`.
    pub fn fit(
        &self,
        identity: &Identity,
        rules: &GameRules,
        doubts: &mut Vec<String>,
    ) -> Result<OptionValues, String> {
        let by_rule = EngineSettings { game: Some((rules.impasse, None)), ..EngineSettings::default() }
            .resolve(identity);
        let mut values: OptionValues =
            by_rule.into_iter().filter(|(name, _)| name == "EnteringKingRule").collect();
        self.lay(&self.base, identity, &mut values, doubts)?;
        for option in rules.max_plies_options.iter().filter_map(|name| identity.option(name)) {
            let range =
                if let OptionKind::Spin { min, max, .. } = option.kind { min..=max } else { 0..=i64::MAX };
            let plies = rules.max_plies.map(|plies| i64::from(plies).min(*range.end()).max(*range.start()));
            values.extend(plies.map(|plies| (option.name.clone(), plies.to_string())));
        }
        self.lay(&self.over, identity, &mut values, doubts)?;
        self.lay(&self.probes, identity, &mut OptionValues::new(), doubts)?;
        Ok(values)
    }

    fn lay(
        &self,
        layer: &[(String, String)],
        identity: &Identity,
        values: &mut OptionValues,
        doubts: &mut Vec<String>,
    ) -> Result<(), String> {
        for (names, value) in layer {
            let mut declared: Vec<_> =
                alternatives(names).filter(|name| identity.meant_by(name).is_some()).collect();
            if declared.is_empty() {
                declared.extend(alternatives(names).next());
            }
            for name in declared {
                let option = identity.meant_by(name);
                let value = match option.zip(truth(value)) {
                    Some((OptionSpec { kind: OptionKind::Check { .. }, .. }, truth)) => truth.to_string(),
                    _ => value.clone(),
                };
                doubts.extend(self.check(identity, name, &value)?);
                values.insert(option.map_or(name, |option| &option.name).to_owned(), value);
            }
        }
        Ok(())
    }

    /// An error if the value is refused, and a doubt if it is sent with a warning.
    fn check(&self, identity: &Identity, name: &str, value: &str) -> Result<Option<String>, String> {
        let Err(misfit) = identity.check(name, value) else { return Ok(None) };
        let exception = self.exceptions.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        match exception.map_or(self.validation, |&(_, mode)| mode) {
            Validation::Raw => Ok(None),
            Validation::AllowUnlisted if misfit.is_unlisted_choice() => Ok(None),
            Validation::Warn => Ok(Some(misfit.to_string())),
            _ => {
                let known = identity.options.iter().map(|option| &*option.name);
                let advice = match nearest(name, known).filter(|_| misfit.declared.is_none()) {
                    Some(nearest) => tr!("did-you-mean", nearest = nearest),
                    None => tr!("option-send-anyway"),
                };
                Err(tr!("option-refused", misfit = misfit, advice = advice))
            }
        }
    }
}

/// A boolean as YAML 1.1 spells it.
pub fn truth(word: &str) -> Option<bool> {
    match &*word.to_lowercase() {
        "true" | "yes" | "on" | "1" => Some(true),
        "false" | "no" | "off" | "0" => Some(false),
        _ => None,
    }
}
