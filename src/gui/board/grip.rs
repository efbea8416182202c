//! Picking a piece up and putting it down, by two clicks or by a drag.

use egui::{Event, PointerButton, Pos2, Sense, Ui};

use super::{Geometry, Place, Walk};
use crate::shogi::Square;

/// A press that moves less than this many points is still a click.
const SLACK: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    Carry {
        from: Place,
        to: Place,
        dragged: bool,
    },
    /// The secondary button went down on one square and up on another, or on the same.
    Point {
        from: Square,
        to: Square,
    },
    /// The selected square was clicked again.
    Tap(Square),
}

#[derive(Clone, Copy)]
struct Drag {
    start: Pos2,
    was_selected: bool,
}

#[derive(Default)]
pub struct Grip {
    pub selected: Option<Place>,
    drag: Option<Drag>,
    /// Where the secondary button went down, while it is held.
    pub pointing_from: Option<Square>,
    pub walk: Walk,
}

/// A press or release of a mouse button.
#[derive(Clone, Copy)]
pub struct Click {
    pub point: Pos2,
    pub button: PointerButton,
    pub pressed: bool,
}

impl Grip {
    /// This frame's presses on the board and all its releases, in order. A slow frame can hold several,
    /// which egui's own summary would run together. `name` tells a screen reader what is at a place.
    pub fn clicks(&mut self, ui: &Ui, geometry: &Geometry, name: impl Fn(Place) -> String) -> Vec<Click> {
        let area = geometry.bounds().union(geometry.piece_box.unwrap_or(geometry.grid));
        ui.interact(area, ui.make_persistent_id("board"), Sense::CLICK | Sense::DRAG);
        let mut walk = std::mem::take(&mut self.walk);
        let had_keyboard = walk.place().is_some();
        let by_keys = walk.clicks(ui, geometry, self, name);
        self.walk = walk;
        if had_keyboard && self.walk.place().is_none() && self.pointing_from.is_some()
            || ui.input(|input| input.key_pressed(egui::Key::Escape))
        {
            self.release();
            self.pointing_from = None;
        }
        let layer = ui.layer_id();
        let open = ui.memory(|memory| memory.allows_interaction(layer)) && !egui::Popup::is_any_open(ui);
        let mut clicks: Vec<_> = ui.input(|input| {
            let click = |event: &Event| match *event {
                Event::PointerButton { pos, button, pressed, .. } => {
                    Some(Click { point: pos, button, pressed })
                }
                _ => None,
            };
            input.events.iter().filter_map(click).collect()
        });
        let uncovered = |point| ui.layer_id_at(point).is_none_or(|top| top == layer);
        clicks.retain(|click| !click.pressed || open && area.contains(click.point) && uncovered(click.point));
        [clicks, by_keys].concat()
    }

    /// Follows one click. With a piece selected, a press on a place that `switches_to` selects that instead.
    pub fn follow(
        &mut self,
        click: Click,
        geometry: &Geometry,
        can_pick: impl Fn(Place) -> bool,
        switches_to: impl Fn(Place) -> bool,
    ) -> Option<Gesture> {
        let place = geometry.place_at(click.point);
        let square = match place {
            Some(Place::Square(square)) => Some(square),
            _ => None,
        };
        match (click.button, click.pressed) {
            (PointerButton::Primary, true) => match (self.selected.take(), place?) {
                (Some(from), to) if from != to && !switches_to(to) => {
                    Some(Gesture::Carry { from, to, dragged: false })
                }
                (before, place) => {
                    self.selected = Some(place).filter(|&place| can_pick(place));
                    self.drag = Some(Drag { start: click.point, was_selected: before == Some(place) });
                    None
                }
            },
            (PointerButton::Primary, false) => {
                let drag = self.drag.take()?;
                let from = self.selected?;
                let stayed = place == Some(from);
                self.selected = Some(from).filter(|_| stayed && !drag.was_selected);
                if stayed {
                    square.filter(|_| drag.was_selected).map(Gesture::Tap)
                } else {
                    Some(Gesture::Carry { from, to: place?, dragged: true })
                }
            }
            (PointerButton::Secondary, true) => {
                self.pointing_from = square.filter(|_| self.selected.is_none());
                self.release();
                None
            }
            (PointerButton::Secondary, false) => {
                Some(Gesture::Point { from: self.pointing_from.take()?, to: square? })
            }
            _ => None,
        }
    }

    /// Lets go of the selected piece.
    pub fn release(&mut self) {
        self.selected = None;
        self.drag = None;
    }

    /// The piece being dragged, and where it is.
    pub fn lifted(&self, ui: &Ui) -> Option<(Place, Pos2)> {
        let drag = self.drag?;
        let point = ui.pointer_latest_pos()?;
        self.selected.filter(|_| point.distance(drag.start) > SLACK).map(|place| (place, point))
    }
}
