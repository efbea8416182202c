//! How the pieces in hand lie on a stand.

use egui::{Rect, Vec2, vec2};

use super::BoardOptions;
use crate::shogi::{Color, Position, Role};

/// The kinds of piece that have a place on one stand.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stand {
    order: [Role; 7],
    has_place: [bool; 7],
}

impl Stand {
    pub const FULL: Self = Self { order: Role::HAND, has_place: [true; 7] };

    pub fn holding(position: &Position, color: Color, options: BoardOptions) -> Self {
        let mut order = Role::HAND;
        if options.pawns_first {
            order.reverse();
        }
        let mut has_place = order.map(|role| options.empty_places || position.in_hand(color, role) > 0);
        // An empty stand keeps one place, for the keyboard to reach and for the editor to put a piece on.
        if has_place == [false; 7] {
            has_place = order.map(|role| role == Role::Pawn);
        }
        Self { order, has_place }
    }

    pub fn roles(self) -> impl Iterator<Item = Role> {
        self.order.into_iter().zip(self.has_place).filter_map(|(role, has_place)| has_place.then_some(role))
    }

    /// The cell of `role` within `top`, as the stand's owner sees it. Pieces lie in rows, as large as `top`
    /// allows and no larger than on the board. A kind with no place gets the cell that it would take.
    pub fn cell(self, role: Role, top: Rect, largest: Vec2) -> Rect {
        let count = self.roles().count();
        let scale = |columns: usize| {
            let cells = vec2(columns as f32, count.div_ceil(columns) as f32);
            (top.size() / (cells * largest)).min_elem().min(1.0)
        };
        let most_columns = ((top.width() / largest.x / 0.7) as usize).clamp(1, 7);
        let fewest_columns = ((top.width() / largest.x) as usize).clamp(1, 7);
        let columns =
            (fewest_columns..=most_columns).rev().max_by(|&a, &b| scale(a).total_cmp(&scale(b))).unwrap_or(1);
        let size = (largest * scale(columns)).floor();
        let earlier = self.order.into_iter().zip(self.has_place).take_while(|&(other, _)| other != role);
        let index = earlier.filter(|&(_, has_place)| has_place).count().min(count - 1);
        let rows = count.div_ceil(columns).max((top.height() / size.y) as usize);
        let pitch = top.size() / vec2(columns as f32, rows as f32);
        let place = vec2((index % columns) as f32, (index / columns) as f32) + Vec2::splat(0.5);
        Rect::from_center_size(top.min + place * pitch, size)
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Geometry, Place};
    use super::*;

    #[test]
    fn pieces_in_hand_lie_on_their_stand_and_clear_of_one_another_in_any_room() {
        for hands in ["P", "RBb", "GSNLPrbp", "RBGSNLPrbgsnlp"] {
            let position = Position::from_sfen(&format!("4k4/9/9/9/9/9/9/9/4K4 b {hands} 1")).unwrap();
            for width in (300..1200).step_by(37) {
                let room = Rect::from_min_size(egui::Pos2::ZERO, vec2(width as f32, 600.0));
                for fit in [Geometry::fit, Geometry::fit_upright] {
                    let geometry = fit(room, Color::Black, 1.0).holding(&position, BoardOptions::default());
                    assert!(room.expand(1.5).contains_rect(geometry.bounds()), "{width}");
                    for place in geometry.places() {
                        let Place::Hand(color, _) = place else { continue };
                        let cell = geometry.rect(place).shrink(0.1);
                        assert!(geometry.stand(color).contains_rect(cell), "{place:?} at {width}");
                        assert_eq!(geometry.place_at(cell.center()), Some(place));
                        let touched =
                            geometry.places().filter(|&other| geometry.rect(other).intersects(cell));
                        assert_eq!(touched.collect::<Vec<_>>(), [place], "{width}");
                    }
                }
            }
        }
    }
}
