//! Depth-first proof-number search, with a limit on the length of the mate.
//!
//! In a problem, a futile interposition takes no time: the capture that refunds it gives back both plies.

use komadai_core::shogi::{Color, Role};

use super::hand::Hand;
use super::memory::{ATTACKER, DEFENDER, IMPOSSIBLE, Knowledge, Memory, Plies, UNLIMITED};
use super::siege::{Label, Play, PlayKind, Siege};

/// The longest problem ever composed has 1,525 plies.
const DEEPEST: usize = 2000;
const SIEVE: usize = 4096;

/// The limits in plies and in nodes of the quick searches that come first.
const FIRST_TRIES: [(Plies, u64); 4] = [(3, 100), (UNLIMITED, 50), (7, 300), (UNLIMITED, 500)];
/// The nodes for then trying every short line.
const SHORT_TRY: u64 = 3000;

/// A position of the present line.
struct Visit {
    key: u64,
    attackers_hand: Hand,
    /// Of the whole line up to here.
    line_key: u64,
}

#[derive(Clone, Copy)]
struct Child {
    play: Play,
    /// None for a drop that waits until the one before it has been refuted, which mostly refutes it too.
    known: Option<Knowledge>,
}

pub struct Prover<'a> {
    pub attacker: Color,
    memory: Memory,
    line: Vec<Visit>,
    /// How many of the line's keys have these low bits.
    sieve: Vec<u16>,
    /// Positions that would end the game by repetition.
    pub barred: Vec<Label>,
    children: Vec<Child>,
    plays: Vec<Play>,
    pub nodes: u64,
    /// The search gives up at this count of nodes, or when `stop` says so.
    pub node_limit: u64,
    pub stop: &'a dyn Fn() -> bool,
    /// Whether it expects to refute every check within the limit, and so tries them one after another.
    is_exhaustive: bool,
    /// Whether a line was given up for its length, so that a disproof is no proof.
    pub is_truncated: bool,
}

/// The plies that `play` takes.
fn length(play: Play) -> Plies {
    if play.kind == PlayKind::Refund { -1 } else { 1 }
}

fn add(plies: Plies, more: Plies) -> Plies {
    if plies == UNLIMITED { plies } else { plies + more }
}

impl<'a> Prover<'a> {
    pub fn new(attacker: Color, megabytes: usize, stop: &'a dyn Fn() -> bool) -> Self {
        let (line, barred, children, plays, nodes, is_exhaustive, is_truncated) = Default::default();
        let (memory, sieve, node_limit) = (Memory::new(megabytes), vec![0; SIEVE], u64::MAX);
        Self {
            attacker,
            memory,
            line,
            sieve,
            barred,
            children,
            plays,
            nodes,
            node_limit,
            stop,
            is_exhaustive,
            is_truncated,
        }
    }

    /// Whether `siege` is mate within `limit` plies, unless the search had to give up; and the winning play,
    /// if the side to move wins.
    pub fn prove(&mut self, siege: &Siege, limit: Plies) -> (Knowledge, Option<Play>) {
        self.explore(siege, limit, [IMPOSSIBLE; 2], false)
    }

    /// Whether `check` mates within `limit` plies, unless the search had to give up.
    pub fn prove_check(&mut self, siege: &Siege, check: Play, limit: Plies) -> Knowledge {
        let known = self.recall(siege, check, limit);
        if known.is_open() { self.prove(&siege.after(check), add(limit, -length(check))).0 } else { known }
    }

    /// Tries every check within each of `limits`, and gives the first result that is no disproof.
    pub fn first_undefended(
        &mut self,
        siege: &Siege,
        limits: impl IntoIterator<Item = Plies>,
    ) -> Option<Knowledge> {
        self.is_exhaustive = true;
        let found = limits
            .into_iter()
            .map(|limit| self.prove(siege, limit).0)
            .find(|known| !known.is_won_by(DEFENDER));
        self.is_exhaustive = false;
        found
    }

    /// Whether `siege` is mate at all, within about `nodes` more nodes. Proof numbers can lead away from a
    /// short mate for a long time, so it looks for one first.
    pub fn decide(&mut self, siege: &Siege, nodes: u64) -> Knowledge {
        let end = self.nodes.saturating_add(nodes);
        let first = Plies::from(siege.turn == self.attacker);
        for (limit, nodes) in FIRST_TRIES {
            self.node_limit = end.min(self.nodes + nodes);
            let (known, _) = self.prove(siege, add(limit, first - 1));
            if known.is_won_by(ATTACKER) || limit == UNLIMITED && !known.is_open() {
                return known;
            }
        }
        self.node_limit = self.nodes + SHORT_TRY.min(nodes);
        let short = self.first_undefended(siege, (first..=7).step_by(2)).filter(|known| !known.is_open());
        self.node_limit = end;
        short.unwrap_or_else(|| self.prove(siege, UNLIMITED).0)
    }

    /// Makes `label` part of the line, so that no mate may return to it.
    pub fn enter(&mut self, label: Label) {
        self.sieve[label.key as usize % SIEVE] += 1;
        let (attackers_hand, line_key) = (label.hands[self.attacker], self.line_key(label));
        self.line.push(Visit { key: label.key, attackers_hand, line_key });
    }

    fn leave(&mut self) {
        if let Some(visit) = self.line.pop() {
            self.sieve[visit.key as usize % SIEVE] -= 1;
        }
    }

    fn line_key(&self, next: Label) -> u64 {
        let so_far = self.line.last().map_or(1, |visit| visit.line_key);
        (so_far.rotate_left(23) ^ next.key).wrapping_mul(0xbf58_476d_1ce4_e5b9)
    }

    fn hands(&self, label: Label) -> [Hand; 2] {
        [label.hands[self.attacker], label.hands[!self.attacker]]
    }

    /// What is known of the position after `play`, without a search.
    fn recall(&mut self, siege: &Siege, play: Play, limit: Plies) -> Knowledge {
        let (label, limit) = (siege.label_after(play), add(limit, -length(play)));
        let (hands, is_check) = (self.hands(label), siege.turn == self.attacker);
        if limit < 0 && !matches!(play.kind, PlayKind::Interposition(_)) {
            return Knowledge::won(DEFENDER, -1, Hand::default());
        }
        let escape = Knowledge::won(DEFENDER, UNLIMITED, hands[DEFENDER]);
        // To come back with no more in hand is perpetual check, or worse.
        if self.sieve[label.key as usize % SIEVE] > 0
            && let Some(depth) = self
                .line
                .iter()
                .rposition(|visit| visit.key == label.key && visit.attackers_hand.covers(hands[ATTACKER]))
        {
            return Knowledge { depth: depth as u16, ..escape };
        }
        if self.barred.contains(&label) {
            return escape;
        }
        if self.line.len() >= DEEPEST {
            self.is_truncated = true;
            return escape;
        }
        // Whether a pawn mates depends on how it came, which the table does not know.
        let is_pawn_drop = is_check && play.from.is_none() && play.role == Role::Pawn;
        // So near the limit, looking costs less than remembering.
        if is_check && limit < 2 {
            let known = self.glance(&siege.after(play), limit, is_pawn_drop);
            if !known.is_open() {
                return known;
            }
        }
        match self.memory.get(label.key, hands, limit) {
            Some(known) if known.is_open() && known.has_looped => {
                self.memory.get(self.line_key(label), hands, limit).unwrap_or(known)
            }
            Some(known) if !(is_pawn_drop && known.is_won_by(ATTACKER) && known.plies == 0) => known,
            _ if is_check => self.glance(&siege.after(play), limit, is_pawn_drop),
            _ if self.is_exhaustive => {
                let mut count = 0;
                siege.after(play).checks(|_| count += 1);
                Knowledge::open([2, 1 + 2 * count * limit.max(1) as u32])
            }
            _ if play.kind != PlayKind::Plain => Knowledge::open([1, 6]),
            _ if siege.role_at(play.to.into()).is_some() => Knowledge::open([2, 1]),
            _ => Knowledge::open([2, 2]),
        }
    }

    /// A check is judged at first by the number of its answers.
    fn glance(&self, siege: &Siege, limit: Plies, is_pawn_drop: bool) -> Knowledge {
        let (mut escapes, mut blocks) = (0, 0);
        let (gap, _) = siege.board_evasions(|play| match play.kind {
            PlayKind::Interposition(_) => blocks += 1,
            _ => escapes += 1,
        });
        let [ours, theirs] = self.hands(siege.label);
        blocks += if theirs == Hand::default() { 0 } else { gap.count_ones() };
        match escapes + blocks {
            0 if is_pawn_drop => Knowledge::won(DEFENDER, UNLIMITED, Hand::default()),
            0 => Knowledge::won(ATTACKER, 0, if gap == 0 { Hand::default() } else { ours }),
            _ if escapes > 0 && limit < 2 => Knowledge::won(DEFENDER, 1, Hand::default()),
            answers => {
                Knowledge::open([2 * answers, if self.is_exhaustive { 2 * limit.max(1) as u32 } else { 2 }])
            }
        }
    }

    /// Lists the children, up to the first that wins. It gives one of each role that could be dropped, if held.
    fn expand(&mut self, siege: &Siege, mover: usize, limit: Plies) -> Hand {
        let mut plays = std::mem::take(&mut self.plays);
        plays.clear();
        let droppable = if mover == ATTACKER {
            siege.checks(|play| plays.push(play))
        } else {
            siege.evasions(&mut plays)
        };
        let mut has_drop = false;
        for &play in &plays {
            // A refund changes only the length.
            if play.kind == PlayKind::Refund && limit == UNLIMITED {
                continue;
            }
            let waits = mover == DEFENDER && play.from.is_none() && std::mem::replace(&mut has_drop, true);
            let known = (!waits).then(|| self.recall(siege, play, limit));
            self.children.push(Child { play, known });
            if known.is_some_and(|known| known.is_won_by(mover)) {
                break;
            }
        }
        self.plays = plays;
        droppable
    }

    fn explore(
        &mut self,
        siege: &Siege,
        limit: Plies,
        mut bounds: [u32; 2],
        mut insists: bool,
    ) -> (Knowledge, Option<Play>) {
        let (first, nodes, depth) = (self.children.len(), self.nodes, self.line.len() as u16);
        let (mover, other) =
            if siege.turn == self.attacker { (ATTACKER, DEFENDER) } else { (DEFENDER, ATTACKER) };
        self.nodes += 1;
        if self.nodes.is_multiple_of(1024) && (self.stop)() {
            self.node_limit = 0;
        }
        self.enter(siege.label);
        let droppable = self.expand(siege, mover, limit);
        let (known, play) = loop {
            let Survey { best, second, total, has_old } = self.survey(siege, first, mover, limit);
            let Some((at, Child { play, known: Some(child) })) = best.map(|at| (at, self.children[at]))
            else {
                break (self.lost(siege, first, other, droppable), None);
            };
            if child.is_won_by(mover) {
                break (won_by(siege, play, child), Some(play));
            }
            let mut costs = [total; 2];
            costs[mover] = child.costs[mover];
            // Round a cycle the costs only feed on themselves, so the search goes on until it finds news.
            if self.nodes == nodes + 1 && (insists || has_old) {
                insists = true;
                bounds = [0, 1].map(|side| bounds[side].max(costs[side] + 1));
            }
            if costs[0] >= bounds[0] || costs[1] >= bounds[1] || self.nodes >= self.node_limit {
                break (
                    Knowledge { hand: siege.label.hands[self.attacker], depth, ..Knowledge::open(costs) },
                    None,
                );
            }
            let mut inner = [bounds[other] - (total - child.costs[other]); 2];
            // A margin over the rival saves switching to and fro. If all checks must be refuted, none is left.
            let rival = if self.is_exhaustive && mover == ATTACKER { IMPOSSIBLE } else { second };
            inner[mover] = bounds[mover].min(rival.saturating_add(rival / 5 + 1));
            let (found, _) = self.explore(
                &siege.after(play),
                add(limit, -length(play)),
                inner,
                insists && child.depth != Knowledge::NO_DEPTH,
            );
            self.children[at].known = Some(found);
        };
        self.children.truncate(first);
        self.leave();
        (self.remember(siege.label, known, self.nodes - nodes), play)
    }

    fn survey(&mut self, siege: &Siege, first: usize, mover: usize, limit: Plies) -> Survey {
        let mut survey = Survey { best: None, second: IMPOSSIBLE, total: 0, has_old: false };
        let (mut least, mut sum, mut most, mut count, mut is_refuted) = (IMPOSSIBLE, 0u32, 0, 0, false);
        for at in first..self.children.len() {
            let known = match self.children[at] {
                Child { known: Some(known), .. } => known,
                Child { play, .. } if is_refuted => {
                    let known = self.recall(siege, play, limit);
                    *self.children[at].known.insert(known)
                }
                _ => break,
            };
            let (own, others) = (known.costs[mover], known.costs[1 - mover]);
            is_refuted = others == 0;
            if own < least {
                (survey.best, survey.second, least) = (Some(at), least, own);
            } else {
                survey.second = survey.second.min(own);
            }
            if known.is_open() {
                (sum, most, count) = (sum.saturating_add(others), most.max(others), count + 1);
                survey.has_old |= usize::from(known.depth) < self.line.len();
            }
        }
        // Lines that meet again are counted once for each way there, and in a long mate such sums explode.
        survey.total = if most > 1_000_000 { most + count - 1 } else { sum }.min(IMPOSSIBLE / 2);
        survey
    }

    /// The result when every child is won by the side not to move.
    fn lost(&self, siege: &Siege, first: usize, winner: usize, droppable: Hand) -> Knowledge {
        let hands = self.hands(siege.label);
        // What the loser lacks it must go on lacking.
        let hand = hands[winner].denied_to(hands[1 - winner], droppable);
        let mut result = Knowledge::won(winner, if winner == ATTACKER { 0 } else { UNLIMITED }, hand);
        for (play, known) in
            self.children[first..].iter().filter_map(|child| Some((child.play, child.known?)))
        {
            let (plies, refunded) = (add(known.plies, length(play)), siege.role_at(play.to.into()));
            result.plies = if winner == ATTACKER { result.plies.max(plies) } else { result.plies.min(plies) };
            result.depth = result.depth.min(known.depth);
            let refunded = refunded.filter(|_| play.kind == PlayKind::Refund);
            result.hand =
                result.hand.union(refunded.map_or(known.hand, |role| known.hand.without(role.unpromoted())));
        }
        result
    }

    /// A defence that rests on the line so far is stored for that line alone.
    fn remember(&mut self, label: Label, mut known: Knowledge, work: u64) -> Knowledge {
        let (hand, depth) = (label.hands[self.attacker], self.line.len() as u16);
        if !known.is_open() && known.depth < depth {
            let marker = Knowledge { hand, depth, has_looped: true, ..Knowledge::open([2, 2]) };
            self.memory.put(label.key, hand, marker, work);
            self.memory.put(self.line_key(label), hand, known, work);
            return known;
        }
        if !known.is_open() {
            known.depth = Knowledge::NO_DEPTH;
        }
        self.memory.put(label.key, hand, known, work);
        known
    }
}

/// The children as the side to move sees them.
struct Survey {
    /// The cheapest to win by, unless all are lost; and the cost of the next.
    best: Option<usize>,
    second: u32,
    /// What it costs the other side to win them all.
    total: u32,
    /// Whether one was met before nearer the root, and so may close a cycle.
    has_old: bool,
}

/// The result when the side to move wins by `play`, which leads to `child`.
fn won_by(siege: &Siege, play: Play, child: Knowledge) -> Knowledge {
    let hand = match siege.role_at(play.to.into()) {
        Some(captured) if play.kind != PlayKind::Refund => child.hand.without(captured.unpromoted()),
        None if play.from.is_none() => child.hand.with(play.role),
        _ => child.hand,
    };
    Knowledge { hand, plies: add(child.plies, length(play)), ..child }
}
