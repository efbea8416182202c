//! The board on which moves are made: legal targets, the choice of promotion, gliding, and the user's marks.

use egui::{Rect, Ui, vec2};

use super::{Canvas, Geometry, Gesture, Grip, Place, Scene};
use crate::gui::look::{Theme, controls, fonts};
use crate::record::Mark;
use crate::shogi::{Foul, Move, Position, Square};
use crate::tr;

const GLIDE_SECONDS: f64 = 0.12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BoardEvent {
    Move(Move),
    /// The user tried a move that looks possible, and is not.
    Refused(Foul),
    Mark(Mark),
}

#[derive(Clone, Copy)]
struct Glide {
    from: Place,
    to: Place,
    /// Of the position that it glides into.
    key: u64,
    started: f64,
}

#[derive(Default)]
pub struct Board {
    grip: Grip,
    movable: bool,
    /// A move that waits for the choice of promotion.
    undecided: Option<(Square, Square)>,
    shown: Option<(Position, Option<Move>)>,
    glide: Option<Glide>,
    /// The user's piece is at this goal already, or on its way, so it does not glide there afresh.
    placed_on: Option<Square>,
}

impl Board {
    /// Draws `scene`, and lets the user move if `movable`. Any other piece can be chosen to see where it can go.
    pub fn ui(&mut self, ui: &Ui, geometry: &Geometry, scene: Scene, movable: bool) -> Option<BoardEvent> {
        self.notice_change(ui, &scene);
        let geometry = &geometry.holding(scene.position, scene.options);
        let was_movable = std::mem::replace(&mut self.movable, movable);
        if was_movable && !movable || ui.input(|input| input.key_pressed(egui::Key::Escape)) {
            self.grip.release();
            self.undecided = None;
        }
        let position = scene.position;
        let owner = |place| {
            let (piece, count) = scene.contents(place, geometry.near)?;
            (count > 0).then_some(piece.color)
        };
        let filled = |place| owner(place).is_some();
        let own = |place| movable && owner(place) == Some(position.turn());
        let mut event = None;
        let offered = self.undecided.map(|(from, to)| choices(geometry, from, to));
        let name = |place| {
            let choice =
                offered.iter().flatten().find(|(_, cell)| cell.contains(geometry.rect(place).center()));
            choice.map_or_else(|| scene.describe(place), |&(mv, _)| choice_name(mv))
        };
        for click in self.grip.clicks(ui, geometry, name) {
            if let Some((from, to)) = self.undecided.take_if(|_| click.pressed) {
                let chosen = choices(geometry, from, to)
                    .into_iter()
                    .find(|&(_, cell)| with_words(geometry, cell).contains(click.point));
                event = chosen.map(|(mv, _)| BoardEvent::Move(mv));
                continue;
            }
            let held = self.grip.selected.filter(|&place| own(place));
            let is_prey = |place| match (held, place) {
                (Some(Place::Square(from)), Place::Square(to)) => !own(place) && position.reaches(from, to),
                _ => false,
            };
            match self.grip.follow(click, geometry, filled, |place| filled(place) && !is_prey(place)) {
                Some(Gesture::Carry { from, .. }) if !own(from) => {}
                Some(gesture) => event = event.or(self.interpret(gesture, position)),
                None => {}
            }
        }
        if ui.rect_contains_pointer(geometry.bounds())
            && ui.pointer_hover_pos().and_then(|point| geometry.place_at(point)).is_some_and(own)
        {
            ui.set_cursor_icon(egui::CursorIcon::PointingHand);
        }
        // Show the move in this frame: a dropped piece never jumps back first, and a click waits for no other.
        match event {
            Some(BoardEvent::Move(mv)) => {
                let after = position.after(mv);
                let from = Place::origin(mv, position.turn());
                let to = Place::Square(mv.to());
                let glide = Glide { from, to, key: after.key(), started: ui.input(|input| input.time) };
                self.glide = self.placed_on.replace(mv.to()).is_none().then_some(glide);
                let shown = Scene::new(&after, Some(mv), scene.lettered);
                self.draw(ui, geometry, Scene { options: scene.options, ..shown });
            }
            _ => {
                let is_looking = self.grip.selected.is_some_and(|place| !own(place));
                self.draw(ui, geometry, Scene { is_looking, ..scene });
            }
        }
        self.grip.walk.draw(ui, geometry);
        event
    }

    pub fn keyboard_place(&self) -> Option<Place> {
        self.grip.walk.place()
    }

    fn notice_change(&mut self, ui: &Ui, scene: &Scene) {
        let now = *scene.position;
        let Some((before, its_move)) = self.shown.replace((now, scene.last_move)) else { return };
        if before == now {
            return;
        }
        self.grip.release();
        self.undecided = None;
        let placed_on = self.placed_on.take();
        let forward = scene.last_move.filter(|&mv| before.after(mv) == now && placed_on != Some(mv.to()));
        let back = its_move.filter(|&mv| now.after(mv) == before);
        let ends = match (forward, back) {
            (Some(mv), _) => Some((Place::origin(mv, before.turn()), Place::Square(mv.to()))),
            (_, Some(mv)) => Some((Place::Square(mv.to()), Place::origin(mv, now.turn()))),
            _ => None,
        };
        let glide =
            ends.map(|(from, to)| Glide { from, to, key: now.key(), started: ui.input(|input| input.time) });
        self.glide = glide.or(self.glide);
    }

    fn interpret(&mut self, gesture: Gesture, position: &Position) -> Option<BoardEvent> {
        let (mv, dragged) = match gesture {
            Gesture::Point { from, to } if from == to => return Some(BoardEvent::Mark(Mark::Circle(to))),
            Gesture::Point { from, to } => return Some(BoardEvent::Mark(Mark::Arrow { from, to })),
            Gesture::Carry { from: Place::Hand(_, role), to: Place::Square(to), dragged } => {
                (Move::Drop { role, to }, dragged)
            }
            Gesture::Carry { from: Place::Square(from), to: Place::Square(to), dragged } => {
                let [plain, promoting] = [false, true].map(|promote| Move::Board { from, to, promote });
                if position.is_legal(plain) && position.is_legal(promoting) {
                    self.undecided = Some((from, to));
                    self.placed_on = Some(to);
                    return None;
                }
                let forced = position.mover(plain).is_some_and(|piece| piece.is_dead_on(to));
                (if forced { promoting } else { plain }, dragged)
            }
            Gesture::Carry { .. } | Gesture::Tap(_) => return None,
        };
        match position.checked(mv) {
            Ok(_) => {
                self.placed_on = dragged.then_some(mv.to());
                Some(BoardEvent::Move(mv))
            }
            // Putting a piece down where it could never go is how people change their mind.
            Err(Foul::OutOfReach(..) | Foul::Occupied(_)) => None,
            Err(foul) => Some(BoardEvent::Refused(foul)),
        }
    }

    fn draw(&mut self, ui: &Ui, geometry: &Geometry, scene: Scene) {
        let colors = &Theme::of(ui).board;
        let position = scene.position;
        let targets = self.grip.selected.map(|place| targets(position, place)).unwrap_or_default();
        if let Some(place) = self.grip.selected {
            controls::announce(ui, "targets", || {
                let squares: Vec<_> = targets.iter().map(|square| square.name()).collect();
                let key = if squares.is_empty() { "targets-none" } else { "targets-some" };
                tr!(key, piece = scene.describe(place), squares = squares.join(" "))
            });
        }
        let mut marks = scene.marks.to_vec();
        if let Some(from) = self.grip.pointing_from
            && let Some(Place::Square(to)) =
                self.grip.walk.place().or_else(|| geometry.place_at(ui.pointer_latest_pos()?))
            && from != to
        {
            marks.push(Mark::Arrow { from, to });
        }
        let lifted = self
            .grip
            .lifted(ui)
            .filter(|_| !scene.is_looking)
            .or_else(|| self.gliding(ui, geometry, position));
        let selected = self.grip.selected.or(self.undecided.map(|(from, _)| Place::Square(from)));
        let mut painter = ui.painter().clone();
        Scene { selected, targets: &targets, marks: &marks, lifted, ..scene }.draw(
            &mut painter,
            geometry,
            colors,
        );

        let Some((from, to)) = self.undecided else { return };
        painter.fill(geometry.wood(), geometry.cell.x * 0.08, colors.veil);
        for (mv, cell) in choices(geometry, from, to) {
            let window = &Theme::of(ui).window;
            let fill = if ui.rect_contains_pointer(with_words(geometry, cell)) {
                window.accent
            } else {
                window.panel
            };
            painter.fill(cell.expand2(vec2(2.0, 0.0)), geometry.cell.x * 0.1, fill);
            if let Some(piece) = position.after(mv).piece_at(to) {
                painter.piece(cell, piece, piece.color == geometry.near, 1.0);
            }
            let words = painter.layout_no_wrap(
                choice_name(mv),
                fonts::bold_up_to((cell.width() * 0.24).max(12.0)),
                window.text,
            );
            let aside = vec2(sideways(geometry, cell) * ((cell.width() + words.size().x) / 2.0 + 16.0), 0.0);
            let place = Rect::from_center_size(cell.center() + aside, words.size());
            painter.fill(place.expand2(vec2(8.0, 4.0)), place.height(), window.panel);
            painter.galley(place.min, words, window.text);
        }
    }

    fn gliding(&mut self, ui: &Ui, geometry: &Geometry, position: &Position) -> Option<(Place, egui::Pos2)> {
        let now = ui.input(|input| input.time);
        self.glide.take_if(|glide| now - glide.started >= GLIDE_SECONDS);
        let glide = self.glide.filter(|glide| glide.key == position.key())?;
        ui.request_repaint();
        let share = egui::emath::easing::cubic_out(((now - glide.started) / GLIDE_SECONDS) as f32);
        Some((glide.to, geometry.rect(glide.from).center().lerp(geometry.rect(glide.to).center(), share)))
    }
}

/// Where the piece at `place` could go if its side were to move.
fn targets(position: &Position, place: Place) -> Vec<Square> {
    let with_turn = |color| {
        let mut position = *position;
        position.set_turn(color);
        position
    };
    let mut targets: Vec<_> = match place {
        Place::Square(from) => match position.piece_at(from) {
            Some(piece) => with_turn(piece.color).moves_from(from).map(Move::to).collect(),
            None => Vec::new(),
        },
        Place::Hand(color, role) => with_turn(color).drops_of(role).map(Move::to).collect(),
        Place::Box(_) => Vec::new(),
    };
    targets.dedup();
    targets
}

/// The words for a choice stand beside it, towards the middle of the board.
fn sideways(geometry: &Geometry, cell: Rect) -> f32 {
    if cell.center().x > geometry.grid.center().x { -1.0 } else { 1.0 }
}

fn with_words(geometry: &Geometry, cell: Rect) -> Rect {
    cell.union(cell.translate(vec2(sideways(geometry, cell) * cell.width() * 2.2, 0.0)))
}

fn choice_name(mv: Move) -> String {
    tr!(if mv.promotes() { "promote" } else { "do-not-promote" })
}

/// The promoted piece stands on the square itself, and the plain one beside it, towards the middle.
fn choices(geometry: &Geometry, from: Square, to: Square) -> [(Move, Rect); 2] {
    let cell = geometry.square(to);
    let inwards = if cell.center().y > geometry.grid.center().y { -1.0 } else { 1.0 };
    [(true, cell), (false, cell.translate(vec2(0.0, inwards * cell.height())))]
        .map(|(promote, cell)| (Move::Board { from, to, promote }, cell))
}
