//! Which instances a game may be played on.

use std::time::Duration;

use komadai_core::tr;

use super::entrant::Entrant;
use super::instances::Instance;

/// The instance of each of a game's engines. They differ only if each names its own.
pub type Place = [usize; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Policy {
    Local,
    Explicit,
    Auto,
}

#[derive(Clone, Debug)]
pub struct Placing {
    pub(crate) policy: Policy,
    /// The instances that have the required tags, and that the policy allows. There is at least one.
    pub(crate) eligible: Vec<usize>,
    /// How long a worker may take to answer at first.
    pub allocation: Option<Duration>,
}

impl Placing {
    /// Checks each entrant's `instance_id`.
    pub fn check(&self, instances: &[Instance], entrants: &[Entrant]) -> Result<(), String> {
        for entrant in entrants {
            if let Some(index) = entrant.instance.filter(|index| !self.eligible.contains(index)) {
                return Err(tr!("placing-ruled-out", engine = entrant.name(), name = instances[index].name));
            }
        }
        Ok(())
    }

    /// The instances that take a game whose engines name none.
    pub fn open(&self) -> &[usize] {
        if self.policy == Policy::Auto { &self.eligible } else { &self.eligible[..1] }
    }

    /// Where a game may be played whose engines have `named` their instances, or not.
    pub fn places(&self, named: [Option<usize>; 2]) -> impl Iterator<Item = Place> + Clone + '_ {
        let fixed = named[0].or(named[1]).map(|either| named.map(|own| own.unwrap_or(either)));
        let open = if fixed.is_some() { &[] } else { self.open() };
        fixed.into_iter().chain(open.iter().map(|&instance| [instance; 2]))
    }
}
