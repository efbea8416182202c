//! Setting up a position: pieces go between the board, the stands and the piece box.

use egui::{RichText, TextEdit, Ui};

use super::composing;
use super::page::SetupAction;
use crate::gui::board::{BoardOptions, Geometry, Gesture, Grip, Place, Scene};
use crate::gui::look::{Theme, controls};
use crate::gui::shell::{Actions, Command};
use crate::gui::stored::Settings;
use crate::record::Mark;
use crate::shogi::{Color, Handicap, History, Piece, Position, Problem, Role, Square};
use crate::tr;

pub struct PositionEditor {
    position: Position,
    /// The SFEN field, which may be half typed, and what is wrong with it.
    sfen: String,
    sfen_error: Option<String>,
    undone: Vec<Position>,
    redone: Vec<Position>,
    grip: Grip,
}

impl PositionEditor {
    pub fn new(position: Position) -> Self {
        let sfen = position.sfen();
        Self {
            position,
            sfen,
            sfen_error: None,
            undone: Vec::new(),
            redone: Vec::new(),
            grip: Grip::default(),
        }
    }

    pub fn position(&self) -> Position {
        self.position
    }

    pub fn has_keyboard(&self) -> bool {
        self.grip.walk.place().is_some()
    }

    pub fn can_undo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redone.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(earlier) = self.undone.pop() {
            self.redone.push(self.position);
            self.show(earlier);
        }
    }

    pub fn redo(&mut self) {
        if let Some(later) = self.redone.pop() {
            self.undone.push(self.position);
            self.show(later);
        }
    }

    fn show(&mut self, position: Position) {
        self.position = position;
        self.sfen = position.sfen();
        self.sfen_error = None;
    }

    pub fn set(&mut self, position: Position) {
        if position != self.position {
            self.undone.push(self.position);
            self.redone.clear();
        }
        self.show(position);
    }

    pub fn board(&mut self, ui: &mut Ui, near: Color, settings: &Settings) {
        let lettered = settings.has_lettered_ranks();
        let options = BoardOptions { dangers: false, ..settings.board };
        let room = ui.available_rect_before_wrap().shrink(Theme::of(ui).gap);
        let geometry =
            Geometry::fit_with_box(room, near, ui.pixels_per_point()).holding(&self.position, options);
        for click in self
            .grip
            .clicks(ui, &geometry, |place| Scene::new(&self.position, None, lettered).describe(place))
        {
            let scene = Scene::new(&self.position, None, lettered);
            let filled = |place| scene.contents(place, near).is_some_and(|(_, count)| count > 0);
            let off_board = |place| !matches!(place, Place::Square(_));
            let from_pile = self.grip.selected.is_some_and(off_board);
            let same_pile = |place| match (self.grip.selected, place) {
                (Some(Place::Hand(held, _)), Place::Hand(other, _)) => held == other,
                (Some(Place::Box(_)), Place::Box(_)) => true,
                _ => false,
            };
            let switches: Vec<_> = geometry.places().filter(|&place| from_pile && same_pile(place)).collect();
            match self.grip.follow(click, &geometry, filled, |place| switches.contains(&place)) {
                Some(Gesture::Carry { from, to, .. }) => self.set(carried(self.position, from, to, near)),
                Some(Gesture::Tap(square)) => self.set(turned(self.position, square)),
                Some(Gesture::Point { from, to }) if from == to => self.set(turned(self.position, to)),
                _ => {}
            }
        }
        let marks: Vec<_> =
            self.position.problems().iter().flat_map(|problem| culprits(&self.position, problem)).collect();
        let scene = Scene::new(&self.position, None, lettered);
        let scene = Scene {
            selected: self.grip.selected,
            lifted: self.grip.lifted(ui),
            marks: &marks,
            options,
            ..scene
        };
        let theme = Theme::of(ui);
        let colors = crate::gui::look::BoardColors { mark: theme.board.check, ..theme.board };
        scene.draw(&mut ui.painter().clone(), &geometry, &colors);
        self.grip.walk.draw(ui, &geometry);
    }

    pub fn panel(&mut self, ui: &mut Ui, near: Color, actions: &mut Actions) {
        let cancel = controls::ends(
            ui,
            |ui| ui.button(tr!("cancel")),
            |ui| controls::headline(ui, tr!("editor-title")),
        );
        actions.on_click(cancel, Command::CloseTab);
        ui.label(RichText::new(tr!("editor-help")).weak());
        ui.separator();
        let mut position = self.position;
        controls::form_row(ui, &tr!("editor-turn"), |ui| {
            for color in Color::ALL {
                if ui.radio(position.turn() == color, color.name()).clicked() {
                    position.set_turn(color);
                }
            }
        });
        controls::form_row(ui, &tr!("editor-presets"), |ui| {
            let presets: Vec<_> = presets().collect();
            let name = |position: &Position| {
                presets
                    .iter()
                    .find(|(_, preset)| preset == position)
                    .map_or_else(|| tr!("editor-custom"), |(name, _)| name.clone())
            };
            let options = presets.iter().map(|&(_, preset)| preset);
            controls::choice(ui, &tr!("editor-presets"), ui.available_width(), &mut position, options, name);
        });
        if controls::form_row(ui, "", |ui| ui.button(tr!("editor-rest-to-gote"))).clicked() {
            position = rest_to_gote(position);
        }
        let moved =
            controls::form_row(ui, &tr!("editor-shift"), |ui| composing::moving_buttons(ui, &position, near));
        position = moved.unwrap_or(position);
        if position != self.position {
            self.set(position);
        }
        self.sfen_field(ui);

        let problems = self.position.problems();
        let messages: Vec<_> =
            self.sfen_error.iter().cloned().chain(problems.iter().map(ToString::to_string)).collect();
        if !messages.is_empty() {
            controls::notice(ui, Theme::of(ui).window.danger, |ui| {
                messages.iter().for_each(|text| _ = ui.label(text))
            });
        } else if let Some(color) = Color::ALL.into_iter().find(|&color| self.position.king(color).is_none())
        {
            ui.label(controls::faint(tr!("editor-one-king", side = color.name())));
        }
        ui.separator();
        ui.horizontal_wrapped(|ui| {
            let buttons = [
                (controls::primary(ui, tr!("done")), None),
                (egui::Button::new(Command::PlayFromHere.label()), Some(Command::PlayFromHere)),
                (egui::Button::new(Command::Analyse.label()), Some(Command::Analyse)),
            ];
            for (button, then) in buttons {
                actions.on_click(ui.add_enabled(messages.is_empty(), button), SetupAction::Finish(then));
            }
        });
    }

    fn sfen_field(&mut self, ui: &mut Ui) {
        ui.label(controls::faint("SFEN"));
        let field = TextEdit::multiline(&mut self.sfen).desired_rows(2).desired_width(f32::INFINITY);
        if ui.add(field.margin(egui::vec2(8.0, 6.0))).accessible_name("SFEN").changed() {
            let typed = self.sfen.clone();
            // An impossible position is welcome here, as long as no moves are to be played from it.
            let read = match History::split(&typed) {
                Ok((position, moves)) if moves.is_empty() => Ok(position),
                _ => typed.parse().map(|history: History| *history.position()),
            };
            match read {
                Ok(position) => self.set(position),
                Err(error) => self.sfen_error = Some(error.to_string()),
            }
            self.sfen = typed;
        }
    }
}

fn presets() -> impl Iterator<Item = (String, Position)> {
    let mut lone_king = Position::empty();
    lone_king.put(Square::throne(Color::White), Some(Piece::new(Color::White, Role::King)));
    let mut handicaps = Handicap::all().map(|handicap| (handicap.name(), handicap.position()));
    let own =
        [(tr!("editor-empty"), Position::empty()), (tr!("editor-mating-problem"), rest_to_gote(lone_king))];
    handicaps.next().into_iter().chain(own).chain(handicaps)
}

/// As in a mating problem, the defender holds all the pieces that are not in use.
fn rest_to_gote(mut position: Position) -> Position {
    for role in Role::HAND {
        position.add_to_hand(Color::White, role, position.in_box(role) as i8);
    }
    position
}

/// The next of a piece's faces: promoted, then the other side's, then the other side's promoted.
fn turned(mut position: Position, square: Square) -> Position {
    let next = position.piece_at(square).map(|Piece { color, role }| match role.promoted() {
        Some(promoted) => Piece::new(color, promoted),
        None => Piece::new(!color, role.unpromoted()),
    });
    position.put(square, next);
    position
}

fn carried(mut position: Position, from: Place, to: Place, near: Color) -> Position {
    let piece = match from {
        Place::Square(square) => position.put(square, None),
        Place::Hand(color, role) => {
            position.add_to_hand(color, role, -1);
            Some(Piece::new(color, role))
        }
        Place::Box(Role::King) if position.king(near).is_some() => Some(Piece::new(!near, Role::King)),
        Place::Box(role) => Some(Piece::new(near, role)),
    };
    // What is on neither the board nor a stand is in the box, a king that is put on a stand too.
    match (to, piece) {
        (Place::Square(square), _) => match (position.put(square, piece), from) {
            (displaced, Place::Square(origin)) => _ = position.put(origin, displaced),
            (Some(displaced), Place::Hand(color, _)) => position.add_to_hand(color, displaced.role, 1),
            _ => {}
        },
        (Place::Hand(color, _), Some(piece)) => position.add_to_hand(color, piece.role, 1),
        _ => {}
    }
    position
}

/// Rings for the pieces that `problem` is about.
fn culprits(position: &Position, problem: &Problem) -> Vec<Mark> {
    let guilty = |&(square, piece): &(Square, Piece)| match *problem {
        Problem::DeadPiece(dead, _) => square == dead,
        Problem::TwoPawns { color, file } => piece == Piece::new(color, Role::Pawn) && square.file() == file,
        Problem::TwoKings(color) | Problem::KingCanBeTaken(color) => piece == Piece::new(color, Role::King),
        Problem::NoKing | Problem::TooMany { .. } => false,
    };
    position.pieces().filter(guilty).map(|(square, _)| Mark::Circle(square)).collect()
}
