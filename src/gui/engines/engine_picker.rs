//! Choosing an engine and one of its profiles.

use crate::builtin::Style;
use crate::config::{DEFAULT_PROFILE, EngineChoice, EngineList};

/// The built-in engine's strengths that can be played, weakest first.
pub fn styles(engines: &EngineList) -> impl Iterator<Item = Style> {
    Style::ladder(engines.network().is_some()).chain([Style::Minimax, Style::Random])
}

/// The engines worth analysing with: each profile of each registered one, and the built-in at full strength.
pub fn choices(engines: &EngineList) -> impl Iterator<Item = EngineChoice> + '_ {
    let registered = engines.engines.iter().flat_map(|entry| {
        entry.profiles.iter().map(|profile| EngineChoice::Registered {
            name: entry.name.clone(),
            profile: Some(profile.name.clone()).filter(|name| name != DEFAULT_PROFILE),
        })
    });
    registered.chain([EngineChoice::Builtin(Style::Full)])
}

/// All that can take a seat.
pub fn opponents(engines: &EngineList) -> impl Iterator<Item = EngineChoice> + '_ {
    let councils = engines
        .councils
        .iter()
        .map(|council| EngineChoice::Registered { name: council.name.clone(), profile: None });
    let (builtin, registered): (Vec<_>, Vec<_>) =
        single(engines).partition(|choice| matches!(choice, EngineChoice::Builtin(_)));
    registered.into_iter().chain(councils).chain(builtin)
}

/// All that can sit in a council.
pub fn single(engines: &EngineList) -> impl Iterator<Item = EngineChoice> + '_ {
    let registered = choices(engines).filter(|choice| !matches!(choice, EngineChoice::Builtin(_)));
    registered.chain(styles(engines).map(EngineChoice::Builtin))
}
