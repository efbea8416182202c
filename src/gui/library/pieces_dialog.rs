//! Chooses some of a position's pieces, to find the games that have them.

use egui::{Role, Sense, Ui};

use super::actions::ShowLibrary;
use super::form::Narrowing;
use crate::gui::board::{Geometry, Place, Scene};
use crate::gui::look::{Theme, controls};
use crate::gui::shell::{Actions, Dialog, Flow, View, buttons, entered, title};
use crate::library::Pieces;
use crate::record::Mark;
use crate::shogi::{Color, Position};
use crate::tr;

pub struct PiecesDialog {
    position: Position,
    near: Color,
    chosen: Vec<Mark>,
}

impl PiecesDialog {
    pub fn new(position: Position, near: Color) -> Self {
        Self { position, near, chosen: Vec::new() }
    }
}

impl Dialog for PiecesDialog {
    fn ui(&mut self, ui: &mut Ui, view: View, actions: &mut Actions) -> Flow {
        let cell = ((ui.content_rect().height() - 220.0) / Geometry::SIZE.y).clamp(20.0, 46.0);
        title(ui, tr!("explorer-pieces").trim_end_matches('…'), Geometry::SIZE.x * cell);
        ui.label(controls::faint(tr!("explorer-pieces-help")));
        let (rect, _) = ui.allocate_exact_size(Geometry::SIZE * cell, Sense::hover());
        let geometry = Geometry::fit(rect, self.near, ui.pixels_per_point());
        let scene = Scene {
            marks: &self.chosen.clone(),
            ..Scene::new(&self.position, None, view.settings.has_lettered_ranks())
        };
        scene.draw(&mut ui.painter().clone(), &geometry, &Theme::of(ui).board);
        for (square, _) in self.position.pieces() {
            let response =
                ui.interact(geometry.square(square), ui.make_persistent_id(square), Sense::click());
            let place = self.chosen.iter().position(|&mark| mark == Mark::Circle(square));
            response.widget_info(|| {
                egui::WidgetInfo::selected(
                    Role::CheckBox,
                    true,
                    place.is_some(),
                    scene.describe(Place::Square(square)),
                )
            });
            match place {
                _ if !response.clicked() => {}
                Some(place) => _ = self.chosen.remove(place),
                None => self.chosen.push(Mark::Circle(square)),
            }
        }
        let (searches, cancels) = buttons(ui, |ui| {
            let search = ui.add_enabled(!self.chosen.is_empty(), controls::primary(ui, tr!("library-find")));
            (search.clicked() || search.enabled() && entered(ui), ui.button(tr!("cancel")).clicked())
        });
        if searches {
            let pieces =
                self.position.pieces().filter(|&(square, _)| self.chosen.contains(&Mark::Circle(square)));
            actions.push(ShowLibrary::narrowed(Narrowing::Pieces(Pieces::new(pieces.collect()))));
        }
        Flow::close_if(searches || cancels)
    }
}
