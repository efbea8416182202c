//! The length of a problem's mate as a book counts it.
//!
//! The prover gives back the plies of any interposition that the checking piece can take, so its lengths are
//! lower bounds. A book leaves one out only if the mate that follows is no longer than after some real defence.

use std::collections::HashMap;

use super::position::{MatePosition, Play, PlayKind, PositionId};
use super::proof::Prover;
use super::table::{ATTACKER, Plies, Proof};

/// The prover has reached its limit of nodes.
pub struct OutOfNodes;

type Counted<T> = Result<T, OutOfNodes>;

#[derive(Default)]
pub struct Lengths {
    /// Whether the defender is mated within so many plies.
    known: HashMap<(PositionId, Plies), bool>,
}

fn is_mate(known: Proof) -> Counted<bool> {
    if known.is_open() { Err(OutOfNodes) } else { Ok(known.is_won_by(ATTACKER)) }
}

/// The position after `defence`, in which the attacker keeps whatever it takes.
pub fn after_real(node: &MatePosition, defence: Play) -> MatePosition {
    node.after(Play { kind: PlayKind::Plain, ..defence })
}

fn checks(node: &MatePosition, kind: PlayKind) -> Vec<Play> {
    let mut checks = Vec::new();
    node.checks(|check| checks.extend((check.kind == kind).then_some(check)));
    checks
}

fn evasions(node: &MatePosition) -> Vec<Play> {
    let mut evasions = Vec::new();
    node.evasions(&mut evasions);
    evasions
}

impl Lengths {
    /// The shortest mate within `most` plies, if there is one: its first check, and its length.
    pub fn shortest(
        &mut self,
        prover: &mut Prover,
        node: &MatePosition,
        most: Plies,
    ) -> Counted<Option<(Play, Plies)>> {
        for plies in (1..=most).step_by(2) {
            if let Some(check) = self.mating_check(prover, node, plies)? {
                return Ok(Some((check, plies)));
            }
        }
        Ok(None)
    }

    fn mating_check(
        &mut self,
        prover: &mut Prover,
        node: &MatePosition,
        plies: Plies,
    ) -> Counted<Option<Play>> {
        if plies < 1 {
            return Ok(None);
        }
        let (bound, first) = prover.prove(node, plies);
        if !is_mate(bound)? {
            return Ok(None);
        }
        let mut checks = checks(node, PlayKind::Plain);
        checks.sort_by_key(|&check| Some(check) != first);
        for check in checks {
            if self.mates_by(prover, node, check, plies)? {
                return Ok(Some(check));
            }
        }
        Ok(None)
    }

    fn mates_by(
        &mut self,
        prover: &mut Prover,
        node: &MatePosition,
        check: Play,
        plies: Plies,
    ) -> Counted<bool> {
        let rest = if check.kind == PlayKind::Refund { plies + 1 } else { plies - 1 };
        let key = (node.id_after(check), rest);
        if !is_mate(prover.prove_check(node, check, plies))? {
            return Ok(false);
        }
        if let Some(&known) = self.known.get(&key) {
            return Ok(known);
        }
        let is_mated = self.is_mated(prover, &node.after(check), rest)?;
        self.known.insert(key, is_mated);
        Ok(is_mated)
    }

    fn is_mated(&mut self, prover: &mut Prover, node: &MatePosition, plies: Plies) -> Counted<bool> {
        prover.nodes += 1;
        if prover.nodes >= prover.node_limit {
            return Err(OutOfNodes);
        }
        for defence in evasions(node) {
            if self.mating_check(prover, &after_real(node, defence), plies - 1)?.is_some()
                || self.is_futile(prover, node, defence, 0)?
            {
                continue;
            }
            // It lasts too long, unless it is futile beside the others.
            return Ok(
                self.is_futile(prover, node, defence, plies)? && self.longest(prover, node, plies)?.is_some()
            );
        }
        Ok(true)
    }

    /// Whether the checking piece can take what `defence` interposes, and mate within `plies` without using it.
    fn is_futile(
        &mut self,
        prover: &mut Prover,
        node: &MatePosition,
        defence: Play,
        plies: Plies,
    ) -> Counted<bool> {
        if !matches!(defence.kind, PlayKind::Interposition(_)) {
            return Ok(false);
        }
        let blocked = node.after(defence);
        for refund in checks(&blocked, PlayKind::Refund) {
            if self.mates_by(prover, &blocked, refund, plies - 1)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The real defences that last longest, where the mate is known to take just `plies`.
    pub fn lasting(
        &mut self,
        prover: &mut Prover,
        node: &MatePosition,
        plies: Plies,
    ) -> Counted<Option<(Vec<Play>, Plies)>> {
        let mut lasting = Vec::new();
        for defence in evasions(node) {
            if self.mating_check(prover, &after_real(node, defence), plies - 3)?.is_none()
                && !self.is_futile(prover, node, defence, plies)?
            {
                lasting.push(defence);
            }
        }
        // With none, it is an interposition that makes it take so long, if anything does.
        if lasting.is_empty() { self.longest(prover, node, plies) } else { Ok(Some((lasting, plies))) }
    }

    /// The real defences that last longest, and how long, unless that is more than `most`.
    pub fn longest(
        &mut self,
        prover: &mut Prover,
        node: &MatePosition,
        most: Plies,
    ) -> Counted<Option<(Vec<Play>, Plies)>> {
        let mut longest = Vec::new();
        let mut length = 0;
        let (interpositions, others): (Vec<_>, Vec<_>) = evasions(node)
            .into_iter()
            .partition(|defence| matches!(defence.kind, PlayKind::Interposition(_)));
        for defences in [others, interpositions] {
            let mut lasting = Vec::new();
            for defence in defences {
                if !self.is_futile(prover, node, defence, length)? {
                    let mate = self.shortest(prover, &after_real(node, defence), most - 1)?;
                    lasting.push((defence, mate.map_or(Plies::MAX, |(_, plies)| plies + 1)));
                }
            }
            // Beside one that is real, those that last longer may be futile.
            lasting.sort_by_key(|&(_, plies)| plies);
            for equals in lasting.chunk_by(|one, other| one.1 == other.1) {
                let plies = equals[0].1;
                let mut real = Vec::new();
                for &(defence, _) in equals {
                    if plies >= length && !self.is_futile(prover, node, defence, length)? {
                        real.push(defence);
                    }
                }
                if real.is_empty() {
                    continue;
                }
                if plies > most {
                    return Ok(None);
                }
                if plies > length {
                    longest.clear();
                }
                longest.extend(real);
                length = plies;
            }
        }
        Ok(Some((longest, length)))
    }
}
