//! Follows a game, and notes each name at the move that earns it.

use komadai_core::record::{Headers, NodeId, Record};
use komadai_core::shogi::{ByColor, Color, Handicap, Move, Position, Role};

use super::fight::starts_fight;
use super::pattern::seen_by;
use super::rules::{Kind, Owner, RULES, Rule, known_name};
use super::tags::{TagList, Tags};

/// No opening is named after this ply, even if nothing has been taken.
const LAST_OPENING_PLY: usize = 50;
const LAST_CASTLE_PLY: usize = 80;
/// A castle is still named for so many plies of the fight, and no longer: an endgame makes such shapes by chance.
const CASTLE_PLIES_OF_FIGHT: usize = 6;

/// A rook may range by taking back a bishop, but a later capture is no choice of opening.
const LAST_SWING_BY_CAPTURE: usize = 24;

const STATIC: &str = "居飛車";
const RANGING: &str = "振り飛車";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Named {
    pub ply: usize,
    pub side: Color,
    pub name: &'static str,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Names {
    /// In the order of the moves.
    pub found: Vec<Named>,
    /// A diagram from the middle of a game has no opening, and a handicap may leave no rook.
    has_rook: ByColor<bool>,
    /// What the record says: of the game, and then of each side.
    given: [Vec<String>; 3],
}

fn given(headers: &Headers) -> [Vec<String>; 3] {
    let mut given: [Vec<String>; 3] = Default::default();
    for (key, value) in headers.iter() {
        let Some(owner) = ["戦型", "戦法", "囲い"].iter().find_map(|what| key.strip_suffix(what))
        else {
            continue;
        };
        let list = match owner.trim_end_matches('の') {
            "" => &mut given[0],
            "先手" | "下手" => &mut given[1],
            "後手" | "上手" => &mut given[2],
            _ => continue,
        };
        let names = value.split([',', '、', '，', '\n']).map(str::trim).filter(|name| !name.is_empty());
        list.extend(names.map(|name| known_name(name).unwrap_or(name).to_owned()));
    }
    given
}

fn as_sente(side: Color, mv: Move) -> Move {
    match mv {
        Move::Board { from, to, promote } => {
            Move::Board { from: seen_by(side, from), to: seen_by(side, to), promote }
        }
        Move::Drop { role, to } => Move::Drop { role, to: seen_by(side, to) },
    }
}

/// Whether `mv` takes the rook along the home ranks, by a king that has not gone to the left.
fn swings_rook(before: &Position, side: Color, mv: Move, ply: usize) -> bool {
    let Move::Board { from, to, .. } = as_sente(side, mv) else { return false };
    before.mover(mv).is_some_and(|piece| piece.role == Role::Rook)
        && from.rank() == to.rank()
        && to.rank() >= 7
        && (ply <= LAST_SWING_BY_CAPTURE || before.piece_at(mv.to()).is_none())
        && before.king(side).is_some_and(|king| seen_by(side, king).file() <= 5)
}

impl Names {
    /// Those of the main line.
    pub fn of(record: &Record) -> Self {
        Self::along(record, record.line_from(NodeId::ROOT))
    }

    /// Those of the line through `nodes`, which begins at the root.
    pub fn along(record: &Record, nodes: impl IntoIterator<Item = NodeId>) -> Self {
        let mut names = Self { given: given(&record.headers), ..Self::default() };
        let mut position = *record.start();
        if Handicap::of(&position).is_none() {
            return names;
        }
        for (_, piece) in position.pieces().filter(|(_, piece)| piece.role == Role::Rook) {
            names.has_rook[piece.color] = true;
        }
        let mut fight_began = None;
        for (mv, ply) in
            nodes.into_iter().filter_map(|node| record[node].step().mv()).zip(1..=LAST_CASTLE_PLY)
        {
            if fight_began.is_some_and(|began| ply > began + CASTLE_PLIES_OF_FIGHT) {
                break;
            }
            let before = position;
            position.apply(mv);
            let played = Played { ply, mv, before: &before, after: &position };
            if fight_began.is_none() && ply <= LAST_OPENING_PLY {
                for rule in RULES.all.iter().filter(|rule| rule.kind == Kind::Opening) {
                    names.try_rule(rule, &played);
                }
            }
            if let Some(piece) = mv.origin().and(position.piece_at(mv.to())) {
                for rule in RULES.castles_with(piece.role, seen_by(piece.color, mv.to())) {
                    names.try_rule(rule, &played);
                }
            }
            fight_began = fight_began.or(starts_fight(&before, mv).then_some(ply));
        }
        names
    }

    fn has(&self, side: Color, name: &str) -> bool {
        match name {
            STATIC => !self.has(side, RANGING),
            _ => self.found.iter().any(|named| named.side == side && named.name == name),
        }
    }

    fn try_rule(&mut self, rule: &'static Rule, &Played { ply, mv, before, after }: &Played) {
        let side = before.turn();
        let is_met = rule.until.is_none_or(|last| ply <= last)
            && (rule.by.is_empty() || rule.by.contains(&as_sente(side, mv)))
            && rule.has.as_ref().is_some_and(|pattern| pattern.holds(after, side))
            && rule.side.is_none_or(|only| only == side)
            && (!rule.takes || before.piece_at(mv.to()).is_some())
            && (!rule.ranges || swings_rook(before, side, mv, ply))
            && !self.has(side, &rule.name)
            && rule.with.iter().all(|name| self.has(side, name))
            && rule.against.iter().all(|name| self.has(!side, name))
            && !rule.without.iter().any(|name| self.has(side, name));
        if !is_met {
            return;
        }
        if rule.ranges && !self.has(side, RANGING) {
            self.found.push(Named { ply, side, name: RANGING });
        }
        self.found.push(Named { ply, side, name: &rule.name });
        if rule.names == Owner::Both && !self.has(!side, &rule.name) {
            self.found.push(Named { ply, side: !side, name: &rule.name });
        }
    }

    /// The names as they stood after `ply`.
    pub fn until(&self, ply: usize) -> Self {
        Self { found: self.found.iter().copied().filter(|named| named.ply <= ply).collect(), ..self.clone() }
    }

    /// Whether a name still fits: a rook may range after its side has begun a static opening.
    fn still_fits(&self, rule: &Rule, side: Color) -> bool {
        let needs_static = |names: &[String]| names.iter().any(|name| name == STATIC);
        let is_replaced = || {
            let mut finer = self
                .found
                .iter()
                .filter(|named| named.side == side)
                .filter_map(|named| RULES.named(named.name));
            rule.kind == Kind::Castle && finer.any(|finer| finer.refines.contains(&rule.name))
        };
        !(needs_static(&rule.with) && self.has(side, RANGING)
            || needs_static(&rule.against) && self.has(!side, RANGING)
            || is_replaced())
    }

    pub fn tags(&self) -> Tags {
        let fitting: Vec<_> = self
            .found
            .iter()
            .filter_map(|named| Some((named.side, RULES.named(named.name)?)))
            .filter(|&(side, rule)| self.still_fits(rule, side))
            .collect();
        let of_side = |side: Color| -> TagList {
            let style = self.has_rook[side].then(|| if self.has(side, RANGING) { RANGING } else { STATIC });
            let found = fitting.iter().filter(|&&(owner, _)| owner == side).map(|(_, rule)| &*rule.name);
            self.given[1 + side as usize].iter().map(String::as_str).chain(style).chain(found).collect()
        };
        let ranging = Color::ALL.into_iter().filter(|&side| self.has(side, RANGING)).count();
        let style = (self.has_rook.black && self.has_rook.white)
            .then_some(["相居飛車", "対抗形", "相振り飛車"][ranging]);
        let shared =
            fitting.iter().filter(|(_, rule)| rule.names != Owner::Side).map(|(_, rule)| &*rule.name);
        Tags {
            game: self.given[0].iter().map(String::as_str).chain(style).chain(shared).collect(),
            black: of_side(Color::Black),
            white: of_side(Color::White),
        }
    }
}

struct Played<'a> {
    ply: usize,
    mv: Move,
    before: &'a Position,
    after: &'a Position,
}
