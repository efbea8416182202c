//! The ready layouts, for each purpose and each shape of window.

use egui::Vec2;

use super::dock::HEADING;
use crate::gui::stored::Panel::{Book, Cards, Comment, Explorer, Graph, Info, Moves, Review, Time, Tree};
use crate::gui::stored::{Arrangement, Direction, Layout, Occasion, Panel, Purpose, WindowShape};

/// What a ready layout is cut to.
#[derive(Clone, Copy)]
pub struct Needs {
    pub room: Vec2,
    /// The height of the cards, without their heading.
    pub cards: f32,
    /// How many engines analyse.
    pub analysts: usize,
    pub is_timed: bool,
    /// The review is in front of the book.
    pub prefers_review: bool,
}

/// The size of the one part that takes what the others leave.
const REST: f32 = 0.0;

fn split(direction: Direction, total: f32, mut parts: Vec<(f32, Arrangement)>) -> Arrangement {
    let rest = total - parts.iter().map(|(size, _)| size).sum::<f32>();
    for (size, _) in &mut parts {
        if *size == REST {
            *size = rest.max(total * 0.1).max(1.0);
        }
    }
    Arrangement::Split(direction, parts)
}

fn stack(panels: &[Panel]) -> Arrangement {
    Arrangement::Stack(panels.to_vec())
}

pub fn arrangement((purpose, shape): Occasion, needs: Needs, layout: &Layout) -> Arrangement {
    match (shape, purpose) {
        (WindowShape::Tall, _) => under_the_board(needs),
        (WindowShape::Narrow, _) => half_screen(needs),
        // One column would hide the graph, and leave four moves of the list.
        (WindowShape::Small, Purpose::Analyse) if needs.analysts > 1 && needs.holds_two_columns() => {
            two_columns(needs, layout)
        }
        (WindowShape::Small, _) | (_, Purpose::Play) => one_column(purpose, needs, layout),
        (WindowShape::Medium, _) => two_columns(needs, layout),
        (WindowShape::Large, _) => over_the_graph(needs),
    }
}

impl Needs {
    fn holds_two_columns(self) -> bool {
        self.room.x >= 1000.0 && self.room.y >= 480.0
    }

    fn across(self, parts: Vec<(f32, Arrangement)>) -> Arrangement {
        split(Direction::Across, self.room.x, parts)
    }

    /// The cards, as high as they need to be within `most`.
    fn cards(self, most: f32) -> (f32, Arrangement) {
        ((self.cards + HEADING).min(most).max(72.0), stack(&[Cards]))
    }

    fn references(self) -> Arrangement {
        stack(if self.prefers_review { &[Review, Book, Explorer] } else { &[Book, Explorer, Review] })
    }

    /// The charts across the window: side by side if there are times to show.
    fn charts(self) -> Arrangement {
        if !self.is_timed {
            return stack(&[Graph, Time]);
        }
        self.across(vec![(REST, stack(&[Graph])), (self.room.x * 0.3, stack(&[Time]))])
    }
}

fn record() -> Arrangement {
    stack(&[Moves, Tree, Review, Book, Info])
}

fn moves_and_comment(height: f32) -> Arrangement {
    let parts = vec![(REST, stack(&[Moves, Tree, Info])), (height * 0.27, stack(&[Comment]))];
    split(Direction::Down, height, parts)
}

fn one_column(purpose: Purpose, needs: Needs, layout: &Layout) -> Arrangement {
    let Vec2 { x: width, y: height } = needs.room;
    let chart = if height < 660.0 { 132.0 } else { (layout.graph_height + 40.0).clamp(132.0, height * 0.3) };
    let crowds_moves = purpose == Purpose::Analyse && needs.cards + HEADING > height - chart - 170.0;
    let parts = if height < 500.0 || crowds_moves {
        vec![(needs.cards(height - 170.0).0.max(chart), stack(&[Cards, Graph, Time])), (REST, record())]
    } else {
        vec![needs.cards(height - chart - 170.0), (REST, record()), (chart, stack(&[Graph, Time]))]
    };
    let side = (width * layout.side_share).clamp(340.0, 480.0);
    needs.across(vec![(REST, Arrangement::Board), (side, split(Direction::Down, height, parts))])
}

fn two_columns(needs: Needs, layout: &Layout) -> Arrangement {
    let Vec2 { x: width, y: height } = needs.room;
    let chart = (layout.graph_height + 72.0).max(200.0).min(height * 0.34);
    let mut cards = needs.cards(height - chart);
    let right = if height - chart - cards.0 >= 110.0 {
        vec![cards, (REST, needs.references()), (chart, stack(&[Graph, Time]))]
    } else {
        cards.0 = REST;
        vec![cards, (chart, stack(&[Graph, Time, Review, Book]))]
    };
    needs.across(vec![
        ((width * 0.172).max(228.0), moves_and_comment(height)),
        (REST, Arrangement::Board),
        ((width * 0.29).max(330.0), split(Direction::Down, height, right)),
    ])
}

fn over_the_graph(needs: Needs) -> Arrangement {
    let Vec2 { x: width, y: height } = needs.room;
    let chart = (height * 0.22).max(190.0).min(height * 0.3);
    let upper = height - chart;
    let right = vec![needs.cards(upper - 170.0), (REST, needs.references())];
    let columns = needs.across(vec![
        (width * 0.2, moves_and_comment(upper)),
        (REST, Arrangement::Board),
        (width * 0.32, split(Direction::Down, upper, right)),
    ]);
    split(Direction::Down, height, vec![(REST, columns), (chart, needs.charts())])
}

/// With its stands above and below, the board leaves room for a column.
fn half_screen(needs: Needs) -> Arrangement {
    let Vec2 { x: width, y: height } = needs.room;
    let chart = height * 0.17;
    let upper = height - chart;
    let side = split(Direction::Down, upper, vec![needs.cards(upper * 0.55), (REST, record())]);
    let columns = needs.across(vec![(REST, Arrangement::Board), ((width * 0.38).max(340.0), side)]);
    split(Direction::Down, height, vec![(REST, columns), (chart, stack(&[Graph, Time]))])
}

fn under_the_board(needs: Needs) -> Arrangement {
    let Vec2 { x: width, y: height } = needs.room;
    let panels = needs.across(vec![(width * 0.45, record()), (REST, stack(&[Cards]))]);
    let parts =
        vec![(REST, Arrangement::Board), (height * 0.22, panels), (height * 0.11, stack(&[Graph, Time]))];
    split(Direction::Down, height, parts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_ready_layout_has_room_for_its_parts_in_any_window() {
        for width in (800..3000).step_by(73) {
            for height in (520..2200).step_by(61) {
                let window = egui::vec2(width as f32, height as f32);
                let room = window - egui::vec2(0.0, 64.0);
                for (purpose, cards) in Purpose::ALL.into_iter().flat_map(|it| [(it, 0.0), (it, 5000.0)]) {
                    let needs = Needs { room, cards, analysts: 2, is_timed: true, prefers_review: false };
                    let ready = arrangement((purpose, WindowShape::of(window)), needs, &Layout::default());
                    assert!(ready.suits(room), "{purpose:?} in {window:?}: {ready:?}");
                }
            }
        }
    }
}
