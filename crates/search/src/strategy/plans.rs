//! The openings and castles of `plans.ron`, which explains their fields.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use komadai_core::shogi::{Color, Handicap};
use serde::Deserialize;

use super::step::Order;

pub static PLANS: LazyLock<Plans> =
    LazyLock::new(|| ron::from_str(include_str!("plans.ron")).expect("a test reads the plans"));

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Wing {
    /// 居飛車
    Static,
    /// 振り飛車
    Ranging,
}

#[derive(Deserialize)]
pub struct Plans {
    pub castles: BTreeMap<String, Order>,
    pub openings: Vec<Plan>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Plan {
    /// The key of its name.
    pub key: String,
    /// The file to which its rook ranges.
    pub rook: Option<u8>,
    even: u32,
    pub against: Option<Wing>,
    gives: Vec<Handicap>,
    receives: Vec<Handicap>,
    pub orders: Vec<Order>,
    against_static: Vec<String>,
    against_ranging: Vec<String>,
    pub then: Order,
}

impl Plan {
    pub fn wing(&self) -> Wing {
        if self.rook.is_some() { Wing::Ranging } else { Wing::Static }
    }

    /// How often a level chooses it of its own accord.
    pub fn weight(&self, handicap: Handicap, color: Color) -> u32 {
        match handicap {
            Handicap::Even => self.even,
            _ => color.pick(&self.receives, &self.gives).contains(&handicap).into(),
        }
    }

    /// Whether it can be asked for. An even game's opening can by any side that has its rook and its bishop.
    pub fn suits(&self, handicap: Handicap, color: Color) -> bool {
        let has_both = color == Color::Black || matches!(handicap, Handicap::Lance | Handicap::RightLance);
        self.weight(handicap, color) > 0 || self.even > 0 && has_both
    }

    /// Its castles for when the other side's rook is on `wing`.
    pub fn castles(&self, wing: Wing) -> Vec<&'static Order> {
        let names = if wing == Wing::Static { &self.against_static } else { &self.against_ranging };
        names.iter().map(|name| &PLANS.castles[name]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_castle_is_used_and_every_side_of_every_handicap_has_a_plan() {
        let named =
            PLANS.openings.iter().flat_map(|plan| plan.against_static.iter().chain(&plan.against_ranging));
        assert!(named.collect::<std::collections::BTreeSet<_>>().into_iter().eq(PLANS.castles.keys()));
        for handicap in Handicap::all() {
            for color in Color::ALL {
                assert!(PLANS.openings.iter().any(|plan| plan.weight(handicap, color) > 0), "{handicap:?}");
            }
        }
    }
}
