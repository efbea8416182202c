//! Which instances a game may be played on.

use std::time::Duration;

use komadai_core::tr;

use super::block::Block;
use super::entrant::{Entrant, seconds};
use super::instances::Instance;
use super::machine::is_preplaced;
use super::paths::Paths;
use crate::Error;

/// The instance of each of a game's engines. They differ only if both are local.
pub type Place = [usize; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Policy {
    Local,
    Explicit,
    Auto,
}

/// `system.instance_scheduling`.
#[derive(Clone, Debug)]
pub struct Placing {
    policy: Policy,
    /// The instances that have the required tags, and that the policy allows. There is at least one.
    eligible: Vec<usize>,
    /// How long a worker may take to answer at first.
    pub allocation: Option<Duration>,
}

impl Placing {
    pub fn read(top: &Block<'_>, paths: &Paths) -> Result<(Self, Vec<Instance>), Error> {
        let block = top.get("system").get("instance_scheduling");
        let block = block.keys("policy allocation_timeout required_tags provision", "")?;
        let preplaced = is_preplaced(&block.get("provision"))?.unwrap_or(false);
        let instances = Instance::read_all(&top.get("instances"), paths, preplaced)?;
        let mut policies = [("local", Policy::Local), ("explicit", Policy::Explicit), ("auto", Policy::Auto)];
        // Whoever declares another machine means it to be used.
        if instances.iter().any(|instance| instance.machine.is_some()) {
            policies.reverse();
        }
        let policy = block.get("policy").choice(&policies)?;
        let tags = block.get("required_tags").texts()?;
        let mut eligible: Vec<_> = (0..instances.len()).collect();
        eligible.retain(|&index| tags.iter().all(|tag| instances[index].tags.contains(tag)));
        if eligible.is_empty() {
            return Err(block.get("required_tags").error(tr!("placing-no-tags", tags = tags.join(", "))));
        }
        eligible.retain(|&index| policy != Policy::Local || instances[index].machine.is_none());
        if eligible.is_empty() {
            return Err(block.get("policy").error(tr!("placing-no-local")));
        }
        Ok((Self { policy, eligible, allocation: seconds(&block.get("allocation_timeout"))? }, instances))
    }

    /// Checks each entrant's `instance_id`, and that the two engines of any of `games` can meet.
    pub fn check(
        &self,
        instances: &[Instance],
        entrants: &[Entrant],
        mut games: impl Iterator<Item = [usize; 2]>,
    ) -> Result<(), String> {
        for entrant in entrants {
            if let Some(index) = entrant.instance.filter(|index| !self.eligible.contains(index)) {
                return Err(tr!("placing-ruled-out", engine = entrant.name(), name = instances[index].name));
            }
        }
        games.try_for_each(|players| {
            let [first, second] = players.map(|player| &entrants[player]);
            match first.instance.zip(second.instance) {
                Some((a, b))
                    if a != b && (instances[a].machine.is_some() || instances[b].machine.is_some()) =>
                {
                    Err(tr!("placing-apart", first = first.name(), second = second.name()))
                }
                _ => Ok(()),
            }
        })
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
