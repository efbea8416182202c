//! The board by keyboard and screen reader. It is one stop for Tab, within which the arrow keys walk from place to
//! place. Enter and Space stand for a click there, and with Shift for the other button.

use egui::{EventFilter, Id, Key, PointerButton, Role, Sense, StrokeKind, Ui, Vec2};

use super::grip::Click;
use super::{Geometry, Grip, Place};
use crate::gui::look::{Theme, controls};
use crate::shogi::Square;

const ARROWS: [(Key, Vec2); 4] = [
    (Key::ArrowUp, Vec2::UP),
    (Key::ArrowDown, Vec2::DOWN),
    (Key::ArrowLeft, Vec2::LEFT),
    (Key::ArrowRight, Vec2::RIGHT),
];

#[derive(Default)]
pub struct Walk {
    /// Where the keyboard is on the board, or was last.
    place: Option<Place>,
    has_keyboard: bool,
}

#[derive(Clone, Default)]
struct IsWanted;

fn id_of(place: Place) -> Id {
    Id::unique(("board", place))
}

/// The nearest place that lies towards `way`; one straight ahead is preferred.
fn neighbour(geometry: &Geometry, from: Place, way: Vec2) -> Option<Place> {
    let offset = |place| (geometry.rect(place).center() - geometry.rect(from).center()) / geometry.cell;
    let cost = |place| offset(place).dot(way) + 3.0 * offset(place).dot(way.rot90()).abs();
    let ahead = geometry.places().filter(|&place| offset(place).dot(way) > 0.6);
    ahead.filter(|&place| cost(place) < 9.0).min_by(|&a, &b| cost(a).total_cmp(&cost(b)))
}

impl Walk {
    /// Gives the keyboard to the next board that is drawn.
    pub fn begin(ctx: &egui::Context) {
        ctx.data_mut(|data| data.insert_temp(Id::NULL, IsWanted));
    }

    /// Names every place, and returns the clicks that keys and screen readers have asked for.
    pub(super) fn clicks(
        &mut self,
        ui: &Ui,
        geometry: &Geometry,
        grip: &Grip,
        name: impl Fn(Place) -> String,
    ) -> Vec<Click> {
        let start = Place::Square(Square::throne(geometry.near));
        let known = self.place.filter(|&place| geometry.places().any(|other| other == place));
        let mut here = known.unwrap_or(start);
        // The last piece of a kind has left the stand, and its place with it.
        if known.is_none() && self.has_keyboard {
            Self::begin(ui.ctx());
        }
        self.has_keyboard = ui.memory(|memory| memory.has_focus(id_of(here)));
        let press = |place, button, pressed| Click { point: geometry.rect(place).center(), button, pressed };
        let click = |place| [true, false].map(|pressed| press(place, PointerButton::Primary, pressed));

        let mut clicks = Vec::new();
        let mut is_pointing = grip.pointing_from.is_some();
        let events = if self.has_keyboard { ui.input(|input| input.events.clone()) } else { Vec::new() };
        for event in events {
            let egui::Event::Key { key, pressed: true, modifiers, repeat, .. } = event else { continue };
            match (key, ARROWS.iter().find(|(arrow, _)| *arrow == key)) {
                (_, Some(&(_, way))) => here = neighbour(geometry, here, way).unwrap_or(here),
                (Key::Enter | Key::Space, _) if !repeat && modifiers.shift => {
                    is_pointing = !is_pointing;
                    clicks.push(press(here, PointerButton::Secondary, is_pointing));
                }
                (Key::Enter | Key::Space, _) if !repeat => clicks.extend(click(here)),
                _ => {}
            }
        }
        for place in geometry.places() {
            let sense = if place == here { Sense::click() } else { Sense::CLICK };
            controls::name(&ui.interact(geometry.rect(place), id_of(place), sense), Role::GridCell, || {
                name(place)
            });
            if ui.input(|input| {
                input.has_accesskit_action_request(id_of(place), egui::accesskit::Action::Click)
            }) {
                clicks.extend(click(place));
            }
        }
        let is_wanted = ui.data_mut(|data| data.remove_temp::<IsWanted>(Id::NULL)).is_some();
        let has_walked = self.place.replace(here).is_some_and(|before| before != here) && self.has_keyboard;
        let is_pressed = ui.input(|input| input.pointer.any_pressed());
        self.has_keyboard = ui.memory_mut(|memory| {
            if is_wanted || has_walked {
                memory.request_focus(id_of(here));
            } else if is_pressed {
                memory.surrender_focus(id_of(here));
            }
            // Esc first puts the piece back.
            let escape = grip.selected.is_some() || is_pointing || !clicks.is_empty();
            memory.set_focus_lock_filter(id_of(here), EventFilter { escape, ..EventFilter::default() });
            memory.has_focus(id_of(here))
        });
        // egui would take them to the next control.
        if self.has_keyboard && ui.input(|input| ARROWS.iter().any(|&(key, _)| input.key_pressed(key))) {
            ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        }
        clicks
    }

    /// The place that has the keyboard.
    pub fn place(&self) -> Option<Place> {
        self.place.filter(|_| self.has_keyboard)
    }

    /// Two lines, so that one of them shows on any ground.
    pub fn draw(&self, ui: &Ui, geometry: &Geometry) {
        let Some(cell) = self.place().map(|place| geometry.rect(place)) else { return };
        let colors = Theme::of(ui).board;
        let width = (geometry.cell.x * 0.05).round().max(2.0);
        ui.painter().rect_stroke(cell, 3, (width, colors.target.to_opaque()), StrokeKind::Outside);
        ui.painter().rect_stroke(cell, 3, (1.5, colors.on_badge), StrokeKind::Inside);
    }
}
