//! The ways in which a piece can leave its square, for diagrams.

use egui::{Vec2, vec2};

use crate::shogi::Role;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Way {
    /// To the nearest square that way, in squares on the screen, for a piece that points up.
    pub step: Vec2,
    /// Whether it may go on in that direction.
    pub slides: bool,
}

pub fn ways(role: Role) -> impl Iterator<Item = Way> {
    let around = (-1..=1_i8).flat_map(|right| (-1..=1_i8).map(move |forward| (right, forward)));
    let steps = around.chain([(-1, 2), (1, 2)]);
    steps.filter(move |&(right, forward)| role.can_go(right.unsigned_abs(), forward)).map(
        move |(right, forward)| Way {
            step: vec2(right.into(), -f32::from(forward)),
            slides: role.can_go(2 * right.unsigned_abs(), 2 * forward),
        },
    )
}
