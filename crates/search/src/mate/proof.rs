//! Depth-first proof-number search, with a limit on the length of the mate.
//!
//! In a problem, a futile interposition takes no time: the capture that refunds it gives back both plies.

use fearless_simd::Level;
use komadai_core::shogi::{Color, Role};

use super::position::{MatePosition, Play, PlayKind, PositionId};
use super::table::{ATTACKER, DEFENDER, IMPOSSIBLE, Plies, Proof, ProofTable, UNLIMITED};
use crate::board::Hand;
use crate::cpu::at_best;

/// The longest problem ever composed has 1,525 plies.
const DEEPEST: usize = 2000;
const FILTER: usize = 4096;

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
    known: Option<Proof>,
}

pub struct Prover<'a> {
    pub attacker: Color,
    table: ProofTable,
    level: Level,
    line: Vec<Visit>,
    /// How many of the line's keys have these low bits.
    filter: Vec<u16>,
    /// Positions that would end the game by repetition.
    pub barred: Vec<PositionId>,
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
        let table = ProofTable::new(megabytes);
        let filter = vec![0; FILTER];
        let node_limit = u64::MAX;
        Self {
            attacker,
            table,
            level: Level::new(),
            line,
            filter,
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

    /// Whether `node` is mate within `limit` plies, unless the search had to give up; and the winning play,
    /// if the side to move wins.
    pub fn prove(&mut self, node: &MatePosition, limit: Plies) -> (Proof, Option<Play>) {
        self.explore(node, limit, [IMPOSSIBLE; 2], false)
    }

    /// Whether `check` mates within `limit` plies, unless the search had to give up.
    pub fn prove_check(&mut self, node: &MatePosition, check: Play, limit: Plies) -> Proof {
        let known = self.recall(node, check, limit);
        if known.is_open() { self.prove(&node.after(check), add(limit, -length(check))).0 } else { known }
    }

    /// Tries every check within each of `limits`, and gives the first result that is no disproof.
    pub fn first_undefended(
        &mut self,
        node: &MatePosition,
        limits: impl IntoIterator<Item = Plies>,
    ) -> Option<Proof> {
        self.is_exhaustive = true;
        let found = limits
            .into_iter()
            .map(|limit| self.prove(node, limit).0)
            .find(|known| !known.is_won_by(DEFENDER));
        self.is_exhaustive = false;
        found
    }

    /// Whether `node` is mate at all, within about `nodes` more nodes. Proof numbers can lead away from a
    /// short mate for a long time, so it looks for one first.
    pub fn decide(&mut self, node: &MatePosition, nodes: u64) -> Proof {
        let end = self.nodes.saturating_add(nodes);
        let first = Plies::from(node.turn() == self.attacker);
        for (limit, nodes) in FIRST_TRIES {
            self.node_limit = end.min(self.nodes + nodes);
            let (known, _) = self.prove(node, add(limit, first - 1));
            if known.is_won_by(ATTACKER) || limit == UNLIMITED && !known.is_open() {
                return known;
            }
        }
        self.node_limit = self.nodes + SHORT_TRY.min(nodes);
        let short = self.first_undefended(node, (first..=7).step_by(2)).filter(|known| !known.is_open());
        self.node_limit = end;
        short.unwrap_or_else(|| self.prove(node, UNLIMITED).0)
    }

    /// Makes `id` part of the line, so that no mate may return to it.
    pub fn enter(&mut self, id: PositionId) {
        self.filter[id.key as usize % FILTER] += 1;
        let attackers_hand = id.hands[self.attacker];
        let line_key = self.line_key(id);
        self.line.push(Visit { key: id.key, attackers_hand, line_key });
    }

    fn leave(&mut self) {
        if let Some(visit) = self.line.pop() {
            self.filter[visit.key as usize % FILTER] -= 1;
        }
    }

    fn line_key(&self, next: PositionId) -> u64 {
        let so_far = self.line.last().map_or(1, |visit| visit.line_key);
        (so_far.rotate_left(23) ^ next.key).wrapping_mul(0xbf58_476d_1ce4_e5b9)
    }

    fn hands(&self, id: PositionId) -> [Hand; 2] {
        [id.hands[self.attacker], id.hands[!self.attacker]]
    }

    /// What is known of the position after `play`, without a search.
    #[inline(always)]
    fn recall(&mut self, node: &MatePosition, play: Play, limit: Plies) -> Proof {
        let id = node.id_after(play);
        let limit = add(limit, -length(play));
        let hands = self.hands(id);
        let is_check = node.turn() == self.attacker;
        if limit < 0 && !matches!(play.kind, PlayKind::Interposition(_)) {
            return Proof::won(DEFENDER, -1, Hand::default());
        }
        let escape = Proof::won(DEFENDER, UNLIMITED, hands[DEFENDER]);
        // To come back with no more in hand is perpetual check, or worse.
        if self.filter[id.key as usize % FILTER] > 0
            && let Some(depth) = self
                .line
                .iter()
                .rposition(|visit| visit.key == id.key && visit.attackers_hand.covers(hands[ATTACKER]))
        {
            return Proof { depth: depth as u16, ..escape };
        }
        if self.barred.contains(&id) {
            return escape;
        }
        if self.line.len() >= DEEPEST {
            self.is_truncated = true;
            return escape;
        }
        // Whether a pawn mates depends on how it came, which the table does not know.
        let is_pawn_drop = is_check && play.step.is_drop() && play.step.landing().role() == Role::Pawn;
        // So near the limit, looking costs less than remembering.
        if is_check && limit < 2 {
            let known = self.glance(node, play, limit, is_pawn_drop);
            if !known.is_open() {
                return known;
            }
        }
        match self.table.get(id.key, hands, limit) {
            Some(known) if known.is_open() && known.has_looped => {
                self.table.get(self.line_key(id), hands, limit).unwrap_or(known)
            }
            Some(known) if !(is_pawn_drop && known.is_won_by(ATTACKER) && known.plies == 0) => known,
            _ if is_check => self.glance(node, play, limit, is_pawn_drop),
            _ if self.is_exhaustive => {
                let mut count = 0;
                node.after(play).checks(|_| count += 1);
                Proof::open([2, 1 + 2 * count * limit.max(1) as u32])
            }
            _ if play.kind != PlayKind::Plain => Proof::open([1, 6]),
            _ if node.prize(play).is_some() => Proof::open([2, 1]),
            _ => Proof::open([2, 2]),
        }
    }

    /// A check is judged at first by the number of its answers.
    fn glance(&self, node: &MatePosition, check: Play, limit: Plies, is_pawn_drop: bool) -> Proof {
        at_best(
            self.level,
            #[inline(always)]
            || self.count_answers(&node.after(check), limit, is_pawn_drop),
        )
    }

    #[inline(always)]
    fn count_answers(&self, node: &MatePosition, limit: Plies, is_pawn_drop: bool) -> Proof {
        let mut escapes = 0;
        let mut blocks = 0;
        let (gap, _) = node.board_evasions(|play| match play.kind {
            PlayKind::Interposition(_) => blocks += 1,
            _ => escapes += 1,
        });
        let [ours, theirs] = self.hands(node.id());
        blocks += if theirs == Hand::default() { 0 } else { gap.count_ones() };
        match escapes + blocks {
            0 if is_pawn_drop => Proof::won(DEFENDER, UNLIMITED, Hand::default()),
            0 => Proof::won(ATTACKER, 0, if gap == 0 { Hand::default() } else { ours }),
            _ if escapes > 0 && limit < 2 => Proof::won(DEFENDER, 1, Hand::default()),
            answers => {
                Proof::open([2 * answers, if self.is_exhaustive { 2 * limit.max(1) as u32 } else { 2 }])
            }
        }
    }

    /// Lists the children, up to the first that wins. It gives one of each role that could be dropped, if held.
    #[inline(always)]
    fn expand(&mut self, node: &MatePosition, mover: usize, limit: Plies) -> Hand {
        let mut plays = std::mem::take(&mut self.plays);
        plays.clear();
        let droppable =
            if mover == ATTACKER { node.checks(|play| plays.push(play)) } else { node.evasions(&mut plays) };
        for &play in &plays {
            self.table.prefetch(self.level, node.key_after(play));
        }
        let mut has_drop = false;
        for &play in &plays {
            // A refund changes only the length.
            if play.kind == PlayKind::Refund && limit == UNLIMITED {
                continue;
            }
            let waits = mover == DEFENDER && play.step.is_drop() && std::mem::replace(&mut has_drop, true);
            let known = (!waits).then(|| self.recall(node, play, limit));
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
        node: &MatePosition,
        limit: Plies,
        bounds: [u32; 2],
        insists: bool,
    ) -> (Proof, Option<Play>) {
        at_best(
            self.level,
            #[inline(always)]
            || self.explore_node(node, limit, bounds, insists),
        )
    }

    #[inline(always)]
    fn explore_node(
        &mut self,
        node: &MatePosition,
        limit: Plies,
        mut bounds: [u32; 2],
        mut insists: bool,
    ) -> (Proof, Option<Play>) {
        let first = self.children.len();
        let nodes = self.nodes;
        let depth = self.line.len() as u16;
        let (mover, other) =
            if node.turn() == self.attacker { (ATTACKER, DEFENDER) } else { (DEFENDER, ATTACKER) };
        self.nodes += 1;
        if self.nodes.is_multiple_of(1024) && (self.stop)() {
            self.node_limit = 0;
        }
        self.enter(node.id());
        let droppable = self.expand(node, mover, limit);
        let (known, play) = loop {
            let Survey { best, second, total, has_old } = self.survey(node, first, mover, limit);
            let Some((at, Child { play, known: Some(child) })) = best.map(|at| (at, self.children[at]))
            else {
                break (self.lost(node, first, other, droppable), None);
            };
            if child.is_won_by(mover) {
                break (won_by(node, play, child), Some(play));
            }
            let mut costs = [total; 2];
            costs[mover] = child.costs[mover];
            // Round a cycle the costs only feed on themselves, so the search goes on until it finds news.
            if self.nodes == nodes + 1 && (insists || has_old) {
                insists = true;
                bounds = [0, 1].map(|side| bounds[side].max(costs[side] + 1));
            }
            if costs[0] >= bounds[0] || costs[1] >= bounds[1] || self.nodes >= self.node_limit {
                break (Proof { hand: node.id().hands[self.attacker], depth, ..Proof::open(costs) }, None);
            }
            let mut inner = [bounds[other] - (total - child.costs[other]); 2];
            // A margin over the rival saves switching to and fro. If all checks must be refuted, none is left.
            let rival = if self.is_exhaustive && mover == ATTACKER { IMPOSSIBLE } else { second };
            inner[mover] = bounds[mover].min(rival.saturating_add(rival / 5 + 1));
            let (found, _) = self.explore(
                &node.after(play),
                add(limit, -length(play)),
                inner,
                insists && child.depth != Proof::NO_DEPTH,
            );
            self.children[at].known = Some(found);
        };
        self.children.truncate(first);
        self.leave();
        (self.remember(node.id(), known, self.nodes - nodes), play)
    }

    #[inline(always)]
    fn survey(&mut self, node: &MatePosition, first: usize, mover: usize, limit: Plies) -> Survey {
        let mut survey = Survey { best: None, second: IMPOSSIBLE, total: 0, has_old: false };
        let mut least = IMPOSSIBLE;
        let mut sum = 0u32;
        let mut most = 0;
        let mut count = 0;
        let mut is_refuted = false;
        for at in first..self.children.len() {
            let known = match self.children[at] {
                Child { known: Some(known), .. } => known,
                Child { play, .. } if is_refuted => {
                    let known = self.recall(node, play, limit);
                    *self.children[at].known.insert(known)
                }
                _ => break,
            };
            let own = known.costs[mover];
            let others = known.costs[1 - mover];
            is_refuted = others == 0;
            if own < least {
                survey.best = Some(at);
                survey.second = least;
                least = own;
            } else {
                survey.second = survey.second.min(own);
            }
            if known.is_open() {
                sum = sum.saturating_add(others);
                most = most.max(others);
                count += 1;
                survey.has_old |= usize::from(known.depth) < self.line.len();
            }
        }
        // Lines that meet again are counted once for each way there, and in a long mate such sums explode.
        survey.total = if most > 1_000_000 { most + count - 1 } else { sum }.min(IMPOSSIBLE / 2);
        survey
    }

    /// The result when every child is won by the side not to move.
    #[inline(always)]
    fn lost(&self, node: &MatePosition, first: usize, winner: usize, droppable: Hand) -> Proof {
        let hands = self.hands(node.id());
        // What the loser lacks it must go on lacking.
        let hand = hands[winner].denied_to(hands[1 - winner], droppable);
        let mut result = Proof::won(winner, if winner == ATTACKER { 0 } else { UNLIMITED }, hand);
        for (play, known) in
            self.children[first..].iter().filter_map(|child| Some((child.play, child.known?)))
        {
            let plies = add(known.plies, length(play));
            let refunded = node.prize(play);
            result.plies = if winner == ATTACKER { result.plies.max(plies) } else { result.plies.min(plies) };
            result.depth = result.depth.min(known.depth);
            let refunded = refunded.filter(|_| play.kind == PlayKind::Refund);
            result.hand = result.hand.union(refunded.map_or(known.hand, |role| known.hand.without(role)));
        }
        result
    }

    /// A defence that rests on the line so far is stored for that line alone.
    fn remember(&mut self, id: PositionId, mut known: Proof, work: u64) -> Proof {
        let hand = id.hands[self.attacker];
        let depth = self.line.len() as u16;
        if !known.is_open() && known.depth < depth {
            let marker = Proof { hand, depth, has_looped: true, ..Proof::open([2, 2]) };
            self.table.put(id.key, hand, marker, work);
            self.table.put(self.line_key(id), hand, known, work);
            return known;
        }
        if !known.is_open() {
            known.depth = Proof::NO_DEPTH;
        }
        self.table.put(id.key, hand, known, work);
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
fn won_by(node: &MatePosition, play: Play, child: Proof) -> Proof {
    let hand = match node.prize(play) {
        Some(captured) if play.kind != PlayKind::Refund => child.hand.without(captured),
        None if play.step.is_drop() => child.hand.with(play.step.landing().role()),
        _ => child.hand,
    };
    Proof { hand, plies: add(child.plies, length(play)), ..child }
}
