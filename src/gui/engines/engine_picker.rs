//! Choosing an engine and one of its profiles.

use crate::builtin::Style;
use crate::config::{DEFAULT_PROFILE, EngineChoice, EngineList};

/// The built-in engine's strengths, weakest first.
pub fn styles() -> impl Iterator<Item = Style> {
    (1..=8).map(Style::Level).chain([Style::Full, Style::Minimax, Style::Random])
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
    registered.chain(styles().map(EngineChoice::Builtin))
}
