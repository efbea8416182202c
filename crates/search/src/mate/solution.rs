//! From a proof to the line that a problem book prints: the shortest mate against the longest defence,
//! without futile interpositions, and with nothing left in hand if the defender can force that.

use std::cmp::Reverse;
use std::ops::Range;

use komadai_core::shogi::Move;

use super::length::{Lengths, OutOfNodes, after_real};
use super::memory::{ATTACKER, Plies, UNLIMITED};
use super::proof::Prover;
use super::siege::{Play, PlayKind, Siege};

/// The nodes allowed for proving again what the table has forgotten, even after a stop.
const RECALL: u64 = 200_000;

/// The nodes for shortening each part of a mate that is too long to be made the shortest.
const TOUCH_UP: u64 = 5_000;

/// How many equally long lines are looked through for one that uses up the hand.
const RIVALS: u32 = 200;

/// A line from its end backwards, and how many pieces it leaves in the attacker's hand.
type Ending = (Vec<Move>, u8);

pub struct Editor<'a, 'b> {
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

impl<'a, 'b> Editor<'a, 'b> {
    /// The solution of `siege`, which is mate within `plies`, and whether it is proved to be the shortest.
    pub fn solution(
        prover: &'b mut Prover<'a>,
        siege: &Siege,
        plies: Plies,
        nodes: u64,
    ) -> Option<(Vec<Move>, bool)> {
        let (budget, guess_nodes) =
            (prover.nodes.saturating_add(nodes), (prover.nodes / 2).max(TOUCH_UP).min(nodes));
        let mut editor = Self {
            budget,
            patience: nodes,
            guess_nodes,
            touch_up: TOUCH_UP.min(nodes),
            prover,
            is_shortest: true,
            lengths: None,
            lines: 0,
        };
        let plies = editor.shorten(siege, plies, 0);
        if editor.is_shortest && siege.kings[editor.prover.attacker].is_none() {
            editor.lengths = Some(Lengths::default());
            editor.budget = editor.prover.nodes.saturating_add(nodes);
        }
        let attacks = siege.turn == editor.prover.attacker;
        let exact = if attacks {
            None
        } else {
            editor.exactly(|lengths, prover| lengths.longest(prover, siege, UNLIMITED))
        };
        let plies = exact.map_or(plies, |(_, plies)| plies);
        let (mut moves, _) = if attacks { editor.attack(siege, plies) } else { editor.defend(siege, plies) }?;
        moves.reverse();
        Some((moves, editor.is_shortest))
    }

    /// The length of the mate, and the play that begins it. It is known to be within `limit`.
    fn recall(&mut self, siege: &Siege, limit: Plies) -> Option<(Plies, Play)> {
        let stop = std::mem::replace(&mut self.prover.stop, &|| false);
        self.prover.node_limit = self.prover.nodes + RECALL;
        let (mut known, mut play) = self.prover.prove(siege, limit);
        self.prover.stop = stop;
        if known.is_open() {
            self.prover.node_limit = u64::MAX;
            (known, play) = self.prover.prove(siege, limit);
        }
        Some((known.plies, play?))
    }

    /// The length of the shortest mate, or any length below `floor`. Shorter mates are first guessed at
    /// from above, which is quick if they exist, and then ruled out.
    fn shorten(&mut self, siege: &Siege, mut plies: Plies, floor: Plies) -> Plies {
        let least = match siege.interposed {
            Some(_) => -1,
            None => plies % 2,
        };
        while plies >= floor && plies > least {
            let nodes = if self.is_shortest { self.guess_nodes } else { self.touch_up };
            self.prover.node_limit = if (self.prover.stop)() { 0 } else { self.prover.nodes + nodes };
            match self.prover.prove(siege, plies - 2).0 {
                known if known.is_open() => return self.rule_out(siege, least.max(floor - 2)..plies),
                known if known.is_won_by(ATTACKER) => plies = known.plies,
                _ => break,
            }
        }
        plies
    }

    /// The first of every other length in `lengths` within which there is a mate, or else their end.
    fn rule_out(&mut self, siege: &Siege, lengths: Range<Plies>) -> Plies {
        self.prover.node_limit = self.budget.min(self.prover.nodes + self.guess_nodes);
        let limits = lengths.clone().filter(|limit| (lengths.end - limit) % 2 == 0);
        match self.prover.first_undefended(siege, limits) {
            None => return lengths.end,
            Some(known) if known.is_won_by(ATTACKER) => return known.plies,
            Some(_) => self.prover.node_limit = self.budget,
        }
        let mut plies = lengths.end;
        while plies - 2 >= lengths.start
            && let Some(known) = self.prover.first_undefended(siege, [plies - 2])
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
    fn best_check(&mut self, siege: &Siege, plies: Plies) -> Option<(Play, Plies)> {
        if let Some(best) = self.exactly(|lengths, prover| lengths.shortest(prover, siege, UNLIMITED)) {
            return Some(best);
        }
        let (plies, play) = self.recall(siege, plies)?;
        if play.kind == PlayKind::Refund {
            // An interposition that gains time by drawing the piece closer is played out.
            return Some((Play { kind: PlayKind::Plain, ..play }, plies + 2));
        }
        Some((play, plies))
    }

    fn attack(&mut self, siege: &Siege, plies: Plies) -> Option<Ending> {
        let (play, plies) = self.best_check(siege, plies)?;
        let (mut moves, left) = self.defend(&siege.after(play), plies - 1)?;
        moves.push(siege.to_move(play));
        Some((moves, left))
    }

    /// The longest defences, each with the length of the mate that follows.
    fn longest(&mut self, siege: &Siege, plies: Plies) -> Option<Vec<(Play, Plies)>> {
        let mut plays = Vec::new();
        siege.evasions(&mut plays);
        let mut answers = Vec::new();
        for play in plays {
            answers.push((play, self.recall(&siege.after(play), plies - 1)?.0));
        }
        answers.sort_by_key(|&(_, plies)| Reverse(plies));
        let mut most = 1;
        for (play, plies) in &mut answers {
            *plies = self.shorten(&siege.after(*play), *plies, most);
            most = most.max(*plies);
        }
        answers.retain(|&(_, plies)| plies == most);
        Some(answers)
    }

    /// Whether taking the interposed piece and giving it back mates as soon as anything does.
    fn is_futile(&mut self, siege: &Siege, plies: Plies) -> bool {
        let mut checks = Vec::new();
        siege.checks(|play| checks.push(play));
        checks.into_iter().filter(|play| play.kind == PlayKind::Refund).any(|play| {
            self.prover.node_limit = self.budget.max(self.prover.nodes + TOUCH_UP);
            self.prover.prove(&siege.after(play), plies + 1).0.is_won_by(ATTACKER)
        })
    }

    /// The defences worth printing, each with the position after it and the length of the mate that follows.
    fn best_defences(&mut self, siege: &Siege, plies: Plies) -> Option<Vec<(Play, Siege, Plies)>> {
        if let Some((plays, length)) = self.exactly(|lengths, prover| lengths.lasting(prover, siege, plies)) {
            return Some(plays.into_iter().map(|play| (play, after_real(siege, play), length - 1)).collect());
        }
        let longest =
            self.longest(siege, plies)?.into_iter().map(|(play, plies)| (play, siege.after(play), plies));
        let (futile, real): (Vec<_>, Vec<_>) =
            longest.partition(|(_, next, plies)| self.is_futile(next, *plies));
        Some(if real.is_empty() { futile } else { real })
    }

    fn defend(&mut self, siege: &Siege, plies: Plies) -> Option<Ending> {
        let mut best = None::<Ending>;
        for (play, next, plies) in self.best_defences(siege, plies)? {
            let (mut moves, left) = self.attack(&next, plies)?;
            moves.push(siege.to_move(play));
            let merit = |(moves, left): &Ending| (moves.len(), Reverse(*left));
            best = best.into_iter().chain([(moves, left)]).rev().max_by_key(merit);
            if left == 0
                || self.lines >= RIVALS
                || self.prover.nodes > self.budget.saturating_add(10 * self.touch_up)
            {
                break;
            }
        }
        self.lines += u32::from(best.is_none());
        best.or(Some((Vec::new(), siege.label.hands[self.prover.attacker].total())))
    }
}
