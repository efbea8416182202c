//! The pieces in use: one of the sets that are drawn, or the user's own images.

use std::sync::Arc;

use egui::{Color32, Id, Painter, Rect};
use serde::{Deserialize, Serialize};

use super::piece::{self, Lettering};
use super::piece_images::PieceImages;
use crate::gui::look::{BoardColors, sprite};
use crate::shogi::{Piece, Role};

/// The user's choice of pieces.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum PieceChoice {
    Drawn(Lettering),
    /// The user's own, by the name of its folder.
    Own(String),
}

impl Default for PieceChoice {
    fn default() -> Self {
        Self::Drawn(Lettering::default())
    }
}

impl PieceChoice {
    pub fn label(&self) -> String {
        match self {
            Self::Drawn(lettering) => lettering.label(),
            Self::Own(name) => name.clone(),
        }
    }

    /// The set to draw where images cannot be used.
    pub fn lettering(&self) -> Lettering {
        match *self {
            Self::Drawn(lettering) => lettering,
            Self::Own(_) => Lettering::default(),
        }
    }
}

#[derive(Clone)]
pub enum PieceSet {
    Drawn(Lettering),
    Images(Arc<PieceImages>),
}

impl PieceSet {
    /// The set in use.
    pub fn of(ctx: &egui::Context) -> Self {
        ctx.data(|data| data.get_temp(Id::NULL)).unwrap_or(Self::Drawn(Lettering::default()))
    }

    pub fn wear(self, ctx: &egui::Context) {
        ctx.data_mut(|data| data.insert_temp(Id::NULL, self));
    }

    pub fn paint(
        &self,
        painter: &Painter,
        cell: Rect,
        (piece, upright): (Piece, bool),
        colors: &BoardColors,
        opacity: f32,
    ) {
        let tint = Color32::WHITE.gamma_multiply(opacity);
        match self {
            Self::Images(images) => images.paint(painter, cell, piece, upright, tint),
            &Self::Drawn(lettering) => {
                // Most pieces look the same whoever owns them, so flipping the board draws few anew.
                let owner = (lettering == Lettering::International || piece.role == Role::King)
                    .then_some(piece.color);
                let key = ((piece.role, upright), egui::util::hash((owner, lettering, colors)));
                sprite::paint(painter, cell, tint, key, || {
                    let egui::Vec2 { x, y } = piece::CELL;
                    let contents =
                        piece::definitions(colors) + &piece::picture(piece, upright, lettering, colors);
                    let left = -x / 2.0;
                    let top = -y / 2.0;
                    format!(
                        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left} {top} {x} {y}">{contents}</svg>"#
                    )
                });
            }
        }
    }
}
