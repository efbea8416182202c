//! Which plan a side follows in a game, and which moves would take it further.
//!
//! Nothing is remembered from move to move: all follows from the game's moves and one random number.

use komadai_core::shogi::{Color, Handicap, History, Move, Position, Role, Square};

use super::choice::Strategy;
use super::plans::{Plan, Wing};
use super::step::PlanStep;
use super::trails::{Starter, Trail, Trails, seen_by};

/// No plan is followed after this ply.
const LAST_PLY: usize = 80;
/// A rook that has not ranged by this ply stays where it is.
const LAST_PLY_TO_RANGE: usize = 30;
/// A rook that ranges later than this changes the other side's castle, but not its opening.
const PLIES_TO_CHOOSE: usize = 8;
/// How many of a hundred sides set out to range their rook.
const RANGING_SHARE: u32 = 42;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Advice {
    pub mv: Move,
    /// It makes the opening what it is.
    pub is_key: bool,
}

/// The moves that would carry on the plan of the side to move, the most wanted first. `luck` is the same all game.
pub fn advise(game: &History, strategy: Strategy, luck: u64) -> Vec<Advice> {
    if strategy == Strategy::NONE || !is_opening(game) {
        return Vec::new();
    }
    let planner = Planner::new(game, luck);
    let formation = planner.formation(strategy).or_else(|| planner.formation(Strategy::AUTO));
    formation.map_or_else(Vec::new, |formation| formation.advice(game.position(), &planner.trails))
}

/// Whether there is still time to build: both kings and most of the pawns stand, and little has been exchanged.
fn is_opening(game: &History) -> bool {
    let position = game.position();
    let held = |color| {
        let pieces = Role::HAND.into_iter().filter(|&role| role != Role::Pawn);
        pieces.map(|role| u32::from(position.in_hand(color, role))).sum::<u32>()
    };
    game.moves().len() < LAST_PLY
        && Color::ALL.iter().all(|&color| position.king(color).is_some() && held(color) <= 2)
        && position.pieces().filter(|(_, piece)| piece.role == Role::Pawn).count() >= 12
}

struct Planner<'a> {
    game: &'a History,
    handicap: Handicap,
    luck: u64,
    trails: Trails,
    /// The other side's rook: in the first moves, and as it is.
    their_early_wing: Wing,
    their_wing: Wing,
}

impl<'a> Planner<'a> {
    fn new(game: &'a History, luck: u64) -> Self {
        let color = game.position().turn();
        // A side with no rook keeps its king where a ranging rook's would be.
        let their_wing = |plies| {
            let trails = Trails::of(game, !color, plies);
            let is_static = trails.of_role(Role::Rook).is_some() && trails.ranged_to().is_none();
            if is_static { Wing::Static } else { Wing::Ranging }
        };
        Self {
            game,
            handicap: Handicap::of(game.start()).unwrap_or_default(),
            luck: luck.wrapping_mul(2).wrapping_add(color as u64),
            trails: Trails::of(game, color, usize::MAX),
            their_early_wing: their_wing(PLIES_TO_CHOOSE),
            their_wing: their_wing(usize::MAX),
        }
    }

    /// Of the formations that grant `strategy`, the one from which the fewest pieces have strayed.
    /// Among equals it is the one that luck likes best, so a side that is left alone keeps to one.
    fn formation(&self, strategy: Strategy) -> Option<Formation> {
        let color = self.game.position().turn();
        let is_asked = strategy != Strategy::AUTO;
        let mut random = fastrand::Rng::with_seed(self.luck);
        let wing = if random.u32(..100) < RANGING_SHARE { Wing::Ranging } else { Wing::Static };
        let mut ranked = Vec::new();
        for plan in strategy.plans() {
            // Drawn for every plan, so that each has the same luck at each move.
            let mut random = random.fork();
            let weight = plan.weight(self.handicap, color);
            let is_open = if is_asked { plan.suits(self.handicap, color) } else { weight > 0 };
            if is_open && self.suits_rook(plan, is_asked) {
                let is_apt = self.handicap != Handicap::Even
                    || plan.against.is_none_or(|wing| wing == self.their_early_wing);
                // The first of exponential waits to end is a draw by weight.
                let wait = (-random.f64().ln() * 1e6 / f64::from(weight.max(1))) as u64;
                let formation = self.best_formation(plan, &mut random);
                let strays = formation.strays(&self.trails);
                ranked.push(((strays, plan.wing() != wing, !is_apt, weight == 0, wait), formation));
            }
        }
        ranked.into_iter().min_by_key(|(rank, _)| *rank).map(|(_, formation)| formation)
    }

    fn suits_rook(&self, plan: &Plan, is_asked: bool) -> bool {
        match self.trails.ranged_to() {
            // A rook that has had to recapture on another file can still go to the one that was asked for.
            Some(_) if is_asked => plan.rook.is_some(),
            // Once the bishops are off, a drop would punish a rook that went to any other file first.
            Some(6) if self.trails.of_role(Role::Bishop).is_some_and(|bishop| bishop.now.is_none()) => {
                plan.rook.is_some()
            }
            Some(file) => plan.rook == Some(file),
            None => {
                let can_range = self.trails.is_at_home(Role::Rook)
                    && self.trails.is_at_home(Role::King)
                    && self.game.moves().len() < LAST_PLY_TO_RANGE;
                plan.rook.is_none() || can_range
            }
        }
    }

    /// A castle that does not suit the other side's rook is still finished once it is begun.
    fn best_formation(&self, plan: &'static Plan, random: &mut fastrand::Rng) -> Formation {
        let order = &plan.orders[random.usize(..plan.orders.len())];
        let mut castles = [Wing::Static, Wing::Ranging].map(|wing| plan.castles(wing));
        for castles in &mut castles {
            random.shuffle(castles);
        }
        if self.their_wing == Wing::Ranging {
            castles.reverse();
        }
        // The king would be in the way of a rook that is still to range.
        let awaits_rook = plan.rook.is_some() && self.trails.ranged_to().is_none();
        let formation = |castle: &'static [PlanStep]| {
            let steps: Vec<_> = order.0.iter().chain(castle).chain(&plan.then.0).collect();
            Formation { open_steps: if awaits_rook { order.0.len() } else { steps.len() }, steps }
        };
        let formations = castles.into_iter().flatten().map(|castle| formation(&castle.0));
        formations.min_by_key(|formation| formation.strays(&self.trails)).unwrap_or_else(|| formation(&[]))
    }
}

/// All the steps of an opening, with one of its castles.
struct Formation {
    steps: Vec<&'static PlanStep>,
    /// How many of them may be played yet.
    open_steps: usize,
}

impl Formation {
    /// How far along the way of `piece` it is to `square`, if that is on its way.
    fn place(&self, piece: Starter, square: Square) -> Option<usize> {
        self.steps.iter().position(|step| step.piece == piece && step.to == square)
    }

    fn has_strayed(&self, trail: &Trail) -> bool {
        trail.now.is_some_and(|now| now != trail.piece.home && self.place(trail.piece, now).is_none())
    }

    /// Whether a piece has come to stay where another is to end, as a gold on 78 has for the boat's king.
    fn is_in_the_way(&self, trail: &Trail) -> bool {
        let end = |piece| self.steps.iter().rfind(|step| step.piece == piece).map(|step| step.to);
        let is_wanted_there = |step: &&PlanStep| step.piece != trail.piece && end(step.piece) == trail.now;
        trail.now == end(trail.piece) && self.steps.iter().any(is_wanted_there)
    }

    fn strays(&self, trails: &Trails) -> usize {
        trails.all().iter().filter(|trail| self.has_strayed(trail) || self.is_in_the_way(trail)).count()
    }

    /// A step is done once its piece has been there or further on, even if it has been driven back since.
    fn is_done(&self, step: &PlanStep, trail: &Trail) -> bool {
        let place = self.place(step.piece, step.to);
        trail.squares.iter().any(|&square| self.place(step.piece, square) >= place)
    }

    fn advice(&self, position: &Position, trails: &Trails) -> Vec<Advice> {
        let color = position.turn();
        let mut advice: Vec<Advice> = Vec::new();
        let mut returns = Vec::new();
        for step in self.steps[..self.open_steps].iter().filter(|step| step.is_due(position)) {
            let Some(trail) = trails.get(step.piece).filter(|trail| !self.is_done(step, trail)) else {
                continue;
            };
            let Some(from) = trail.now.map(|now| seen_by(color, now)) else { continue };
            let to = seen_by(color, step.to);
            let finds_a_way = match step.piece.role {
                Role::King => true,
                Role::Gold | Role::Silver => self.has_strayed(trail),
                _ => false,
            };
            let mv =
                direct(position, from, to).or_else(|| detour(position, from, to).filter(|_| finds_a_way));
            if let Some(mv) = mv.filter(|&mv| advice.iter().all(|earlier| earlier.mv != mv)) {
                advice.push(Advice { mv, is_key: step.is_key });
                if step.is_key && self.has_strayed(trail) {
                    returns.push(mv);
                }
            }
        }
        // A piece that was drawn aside must find its way still open once its key move is safe.
        advice.retain(|advice| !returns.iter().any(|&later| blocks(position, advice.mv, later)));
        advice
    }
}

/// Whether `mv` gets in the way of another piece's `later` move.
fn blocks(position: &Position, mv: Move, later: Move) -> bool {
    let mut after = position.after(mv);
    after.set_turn(position.turn());
    mv.origin() != later.origin() && !after.is_legal(later)
}

/// The legal move from `from` to `to`, promoting if it can.
fn direct(position: &Position, from: Square, to: Square) -> Option<Move> {
    [true, false]
        .map(|promote| Move::Board { from, to, promote })
        .into_iter()
        .find(|&mv| position.is_legal(mv))
}

/// The first of two moves that lead from `from` to `to`.
fn detour(position: &Position, from: Square, to: Square) -> Option<Move> {
    position.moves_from(from).find(|&mv| {
        let mut after = position.after(mv);
        after.set_turn(position.turn());
        direct(&after, mv.to(), to).is_some()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn advised(strategy: &str, position: &str) -> Vec<String> {
        let advice = advise(&position.parse().unwrap(), strategy.parse().unwrap(), 1);
        advice.iter().map(|advice| advice.mv.to_string()).collect()
    }

    #[test]
    fn gote_turns_the_board_round_and_meets_the_rooks_pawn_with_its_bishop() {
        assert_eq!(advised("fourth-file", "startpos moves 2g2f")[0], "3c3d");
        assert_eq!(advised("fourth-file", "startpos moves 2g2f 3c3d 2f2e")[0], "2b3c");
    }

    #[test]
    fn the_king_waits_for_the_rook_to_pass() {
        let advice = advised("ranging-anaguma", "startpos moves 7g7f 1c1d 6g6f 9c9d");
        assert_eq!(advice, ["2h6h", "7i7h"]);
    }

    #[test]
    fn a_silver_keeps_out_of_the_way_of_a_rook_that_has_had_to_recapture() {
        let advice = advised("fourth-file", "startpos moves 7g7f 3c3d 8h2b+ 8b2b 6i7h");
        assert!(advice.contains(&"2b4b".to_owned()) && !advice.contains(&"3a3b".to_owned()), "{advice:?}");
    }

    #[test]
    fn a_king_goes_round_a_silver_that_is_in_its_way() {
        let moves = "7g7f 1c1d 6g6f 9c9d 2h7h 1d1e 7i6h 9d9e 3i3h 5a4b 5i4h 4b3b 6h6g 6a5b";
        assert_eq!(advised("third-file", &format!("startpos moves {moves}"))[0], "4h3i");
    }

    #[test]
    fn a_diagram_is_taken_up_where_it_stands() {
        let half_mino = "lnsgkgsnl/1r5b1/ppppppppp/9/9/2PP5/PP2PPPPP/1BSR2SK1/LN1G1G1NL b - 1";
        assert!(advised("auto", half_mino).iter().all(|mv| !mv.starts_with("2h") && !mv.starts_with("4i")));
        assert!(advised("auto", half_mino).contains(&"6i5h".to_owned()));
    }

    #[test]
    fn an_endgame_has_no_plan() {
        let endgame = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1";
        assert_eq!(advised("yagura", endgame), [""; 0]);
    }
}
