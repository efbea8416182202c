//! The strongest engine that the user has.

use komadai_core::usi::Strength;

use super::{EngineChoice, EngineEntry, EngineList};

impl EngineList {
    /// The strongest on this machine that `is_usable`; among equals, the newest.
    pub fn strongest(&self, is_usable: impl Fn(&EngineEntry) -> bool) -> EngineChoice {
        self.strongest_beside(self.network().is_some(), is_usable)
    }

    fn strongest_beside(&self, has_network: bool, is_usable: impl Fn(&EngineEntry) -> bool) -> EngineChoice {
        let least = if has_network { Strength::Top } else { Strength::Strong };
        let rated = self.engines.iter().filter_map(|entry| Some((entry.identity.known().strength()?, entry)));
        rated
            .filter(|&(strength, entry)| strength >= least && entry.program.ssh.is_none() && is_usable(entry))
            .max_by_key(|&(strength, _)| strength)
            .map(|(_, entry)| EngineChoice::Registered { name: entry.name.clone(), profile: None })
            .unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use komadai_core::usi::Identity;

    use super::*;
    use crate::config::Program;

    fn strongest(handshakes: &[&str], has_network: bool) -> String {
        let mut list = EngineList::default();
        for handshake in handshakes {
            list.add(EngineEntry::new(Program::new("engine"), Identity::parse(handshake)));
        }
        list.strongest_beside(has_network, |_| true).to_string()
    }

    #[test]
    fn a_network_engine_beats_the_built_in_network_and_that_beats_an_older_engine() {
        let renamed = "id name Suisho\noption name EvalDir type string default eval\n\
                       option name FV_SCALE type spin default 16 min 1 max 128";
        assert_eq!(strongest(&[renamed, "id name Apery"], true), "Suisho");
        assert_eq!(strongest(&["id name YaneuraOu NNUE 6.00", "id name Apery"], true), "YaneuraOu NNUE 6.00");
        assert_eq!(strongest(&["id name Apery"], true), "builtin");
        assert_eq!(strongest(&["id name Apery"], false), "Apery");
    }

    #[test]
    fn weak_unknown_and_mate_engines_are_never_chosen() {
        let others = [
            "id name Lesserkai",
            "id name YaneuraOu MaterialLv1 7.00",
            "id name KomoringHeights",
            "id name Mine",
        ];
        assert_eq!(strongest(&others, false), "builtin");
    }
}
