//! From a proof to the line that a problem book prints: the shortest mate against the longest defence,
//! without futile interpositions, and with nothing left in hand if the defender can force that.

use std::cmp::Reverse;
use std::ops::Range;

use komadai_core::shogi::Move;

use super::length::{Lengths, OutOfNodes, after_real};
use super::position::{MatePosition, Play, PlayKind};
use super::proof::Prover;
use super::table::{ATTACKER, Plies, UNLIMITED};

/// The nodes allowed for proving again what the table has forgotten, even after a stop.
const RECALL: u64 = 200_000;

/// The nodes for shortening each part of a mate that is too long to be made the shortest.
const TOUCH_UP: u64 = 5_000;

/// How many equally long lines are looked through for one that uses up the hand.
const RIVALS: u32 = 200;

/// A line from its end backwards, and how many pieces it leaves in the attacker's hand.
type Tail = (Vec<Move>, u8);

pub struct LineFinder<'a, 'b> {
    prover: &'b mut Prover<'a>,
    /// The count of nodes at which the search for shorter mates ends.
    budget: u64,
    /// The nodes that it goes on for after it last found one.
    patience: u64,
    /// The nodes for each guess at a shorter mate.
    guess_nodes: u64,
    touch_up: u64,
    is_shortest: bool,
    /// For a problem, as long as its exact lengths can be afforded.
    lengths: Option<Lengths>,
    lines: u32,
}

impl<'a, 'b> LineFinder<'a, 'b> {
    /// The solution of `node`, which is mate within `plies`, and whether it is proved to be the shortest.
    pub fn solution(
        prover: &'b mut Prover<'a>,
        node: &MatePosition,
        plies: Plies,
        nodes: u64,
    ) -> Option<(Vec<Move>, bool)> {
        let budget = prover.nodes.saturating_add(nodes);
        let guess_nodes = (prover.nodes / 2).max(TOUCH_UP).min(nodes);
        let mut finder = Self {
            budget,
            patience: nodes,
            guess_nodes,
            touch_up: TOUCH_UP.min(nodes),
            prover,
            is_shortest: true,
            lengths: None,
            lines: 0,
        };
        let plies = finder.shorten(node, plies, 0);
        if finder.is_shortest && node.board.king(finder.prover.attacker).is_none() {
            finder.lengths = Some(Lengths::default());
            finder.budget = finder.prover.nodes.saturating_add(nodes);
        }
        let attacks = node.turn() == finder.prover.attacker;
        let exact = if attacks {
            None
        } else {
            finder.exactly(|lengths, prover| lengths.longest(prover, node, UNLIMITED))
        };
        let plies = exact.map_or(plies, |(_, plies)| plies);
        let (mut moves, _) = if attacks { finder.attack(node, plies) } else { finder.defend(node, plies) }?;
        moves.reverse();
        let is_shortest = finder.is_shortest || moves.len() <= 1;
        Some((moves, is_shortest))
    }

    /// The length of the mate, and the play that begins it. It is known to be within `limit`.
    fn recall(&mut self, node: &MatePosition, limit: Plies) -> Option<(Plies, Play)> {
        let stop = std::mem::replace(&mut self.prover.stop, &|| false);
        self.prover.node_limit = self.prover.nodes + RECALL;
        let (mut known, mut play) = self.prover.prove(node, limit);
        self.prover.stop = stop;
        if known.is_open() {
            self.prover.node_limit = u64::MAX;
            (known, play) = self.prover.prove(node, limit);
        }
        Some((known.plies, play?))
    }

    /// The length of the shortest mate, or any length below `floor`. Shorter mates are first guessed at
    /// from above, which is quick if they exist, and then ruled out.
    fn shorten(&mut self, node: &MatePosition, mut plies: Plies, floor: Plies) -> Plies {
        let least = match node.interposed {
            Some(_) => -1,
            None => plies % 2,
        };
        while plies >= floor && plies > least {
            let nodes = if self.is_shortest { self.guess_nodes } else { self.touch_up };
            self.prover.node_limit = if (self.prover.stop)() { 0 } else { self.prover.nodes + nodes };
            match self.prover.prove(node, plies - 2).0 {
                known if known.is_open() => return self.rule_out(node, least.max(floor - 2)..plies),
                known if known.is_won_by(ATTACKER) => plies = known.plies,
                _ => break,
            }
        }
        plies
    }

    /// The first of every other length in `lengths` within which there is a mate, or else their end.
    fn rule_out(&mut self, node: &MatePosition, lengths: Range<Plies>) -> Plies {
        self.prover.node_limit = self.budget.min(self.prover.nodes + self.guess_nodes);
        let limits = lengths.clone().filter(|limit| (lengths.end - limit) % 2 == 0);
        match self.prover.first_undefended(node, limits) {
            None => return lengths.end,
            Some(known) if known.is_won_by(ATTACKER) => return known.plies,
            Some(_) => self.prover.node_limit = self.budget,
        }
        let mut plies = lengths.end;
        while plies - 2 >= lengths.start
            && let Some(known) = self.prover.first_undefended(node, [plies - 2])
        {
            if known.is_open() {
                self.is_shortest = false;
                break;
            }
            plies = known.plies;
            if self.is_shortest {
                self.budget = self.prover.nodes.saturating_add(self.patience);
                self.prover.node_limit = self.budget;
            }
        }
        plies
    }

    /// What `count` finds with the exact lengths, if they are in use. They are given up when the nodes run out.
    fn exactly<T>(
        &mut self,
        count: impl FnOnce(&mut Lengths, &mut Prover) -> Result<Option<T>, OutOfNodes>,
    ) -> Option<T> {
        let lengths = self.lengths.as_mut()?;
        self.prover.node_limit = self.budget;
        let found = count(lengths, self.prover).ok().flatten();
        if found.is_none() {
            self.lengths = None;
            self.is_shortest = false;
        }
        found
    }

    /// The check with which the shortest mate begins, and its length. The prover finds one within `plies`.
    fn best_check(&mut self, node: &MatePosition, plies: Plies) -> Option<(Play, Plies)> {
        if let Some(best) = self.exactly(|lengths, prover| lengths.shortest(prover, node, UNLIMITED)) {
            return Some(best);
        }
        let (plies, play) = self.recall(node, plies)?;
        if play.kind == PlayKind::Refund {
            // An interposition that gains time by drawing the piece closer is played out.
            return Some((Play { kind: PlayKind::Plain, ..play }, plies + 2));
        }
        Some((play, plies))
    }

    fn attack(&mut self, node: &MatePosition, plies: Plies) -> Option<Tail> {
        let (play, plies) = self.best_check(node, plies)?;
        let (mut moves, left) = self.defend(&node.after(play), plies - 1)?;
        moves.push(play.step.to_move());
        Some((moves, left))
    }

    /// The longest defences, each with the length of the mate that follows.
    fn longest(&mut self, node: &MatePosition, plies: Plies) -> Option<Vec<(Play, Plies)>> {
        let mut plays = Vec::new();
        node.evasions(&mut plays);
        let mut answers = Vec::new();
        for play in plays {
            answers.push((play, self.recall(&node.after(play), plies - 1)?.0));
        }
        answers.sort_by_key(|&(_, plies)| Reverse(plies));
        let mut most = 1;
        for (play, plies) in &mut answers {
            *plies = self.shorten(&node.after(*play), *plies, most);
            most = most.max(*plies);
        }
        answers.retain(|&(_, plies)| plies == most);
        Some(answers)
    }

    /// Whether taking the interposed piece and giving it back mates as soon as anything does.
    fn is_futile(&mut self, node: &MatePosition, plies: Plies) -> bool {
        let mut checks = Vec::new();
        node.checks(|play| checks.push(play));
        checks.into_iter().filter(|play| play.kind == PlayKind::Refund).any(|play| {
            self.prover.node_limit = self.budget.max(self.prover.nodes + TOUCH_UP);
            self.prover.prove(&node.after(play), plies + 1).0.is_won_by(ATTACKER)
        })
    }

    /// The defences worth printing, each with the position after it and the length of the mate that follows.
    fn best_defences(
        &mut self,
        node: &MatePosition,
        plies: Plies,
    ) -> Option<Vec<(Play, MatePosition, Plies)>> {
        if let Some((plays, length)) = self.exactly(|lengths, prover| lengths.lasting(prover, node, plies)) {
            return Some(plays.into_iter().map(|play| (play, after_real(node, play), length - 1)).collect());
        }
        let longest =
            self.longest(node, plies)?.into_iter().map(|(play, plies)| (play, node.after(play), plies));
        let (futile, real): (Vec<_>, Vec<_>) =
            longest.partition(|(_, next, plies)| self.is_futile(next, *plies));
        Some(if real.is_empty() { futile } else { real })
    }

    fn defend(&mut self, node: &MatePosition, plies: Plies) -> Option<Tail> {
        let mut best = None::<Tail>;
        for (play, next, plies) in self.best_defences(node, plies)? {
            let (mut moves, left) = self.attack(&next, plies)?;
            moves.push(play.step.to_move());
            let merit = |(moves, left): &Tail| (moves.len(), Reverse(*left));
            best = best.into_iter().chain([(moves, left)]).rev().max_by_key(merit);
            if left == 0
                || self.lines >= RIVALS
                || self.prover.nodes > self.budget.saturating_add(10 * self.touch_up)
            {
                break;
            }
        }
        self.lines += u32::from(best.is_none());
        best.or(Some((Vec::new(), node.id().hands[self.prover.attacker].total())))
    }
}
