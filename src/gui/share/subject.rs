//! What is shared: a record as it stood when the user asked, and the pictures of its line.

use crate::gui::board::export::{Look, Picture, PictureForm};
use crate::gui::board::{Lettering, Scene};
use crate::gui::look::{BoardColors, Theme};
use crate::gui::shell::Shell;
use crate::print::{Caption, Diagram, caption_at};
use crate::record::{Document, NodeId, Record, Viewpoint};
use crate::shogi::notation::Notation;
use crate::shogi::{ByColor, Color};
use crate::tr;

#[derive(Clone)]
pub struct Subject {
    pub(super) record: Record,
    pub(super) viewpoint: Viewpoint,
    /// The start and the moves of the line on show.
    pub(super) line: Vec<NodeId>,
    /// The name to propose for a file.
    pub(super) stem: String,
    pub(super) notation: Notation,
    lettering: Lettering,
    colors: BoardColors,
}

impl Subject {
    pub fn new(document: &Document, near: Color, stem: String, shell: &Shell) -> Self {
        let record = document.record().clone();
        let nodes = document.line().iter().map(|&(node, _)| node);
        Self {
            line: nodes.filter(|&node| node == NodeId::ROOT || record[node].step().mv().is_some()).collect(),
            record,
            viewpoint: Viewpoint { node: document.cursor(), near },
            stem,
            notation: shell.settings.notation(),
            lettering: shell.settings.pieces.lettering(),
            colors: Theme::of(&shell.ctx).board,
        }
    }

    /// The ply of the position on the board.
    pub(super) fn ply(&self) -> usize {
        self.record[self.viewpoint.node].ply().min(self.line.len() - 1)
    }

    /// A viewpoint whose line goes on as the one on show does.
    pub(super) fn at_end(&self) -> Viewpoint {
        Viewpoint { node: self.line[self.line.len() - 1], ..self.viewpoint }
    }

    pub(super) fn has_names(&self) -> bool {
        Color::ALL.iter().any(|&color| self.record.headers.player(color).is_some())
    }

    /// Colours that few positions show, in the shades that they make with what lies below.
    pub(super) fn rare_colors(&self, look: Look) -> Vec<[u8; 3]> {
        let BoardColors {
            wood,
            piece_top,
            promoted_ink,
            dark_promoted_ink,
            check,
            mark,
            badge,
            on_badge,
            ..
        } = self.colors;
        let layers = [
            (piece_top, promoted_ink),
            (wood, check),
            (wood, mark),
            (badge, on_badge),
            (badge, dark_promoted_ink),
        ];
        let shades = layers.into_iter().filter(|_| look == Look::Board).flat_map(|(below, above)| {
            [0.0, 0.2, 0.4, 0.6, 0.8, 1.0].map(|share| below.blend(above.gamma_multiply(share)))
        });
        shades.map(|color| [color.r(), color.g(), color.b()]).collect()
    }

    pub(super) fn picture(&self, ply: usize, heading: &str, form: PictureForm) -> Picture {
        let record = &self.record;
        let node = self.line[ply];
        let before = record.position_at(self.line[ply.saturating_sub(1)]);
        let mv = record[node].step().mv();
        let position = mv.map_or(before, |mv| before.after(mv));
        let about = form.last_move.then(|| caption_at(record, node, &before, self.notation));
        let caption = Caption {
            heading: match (heading.trim(), about) {
                (heading, None) => heading.to_owned(),
                ("", Some(about)) => about,
                (heading, Some(about)) => tr!("diagram-headed", heading = heading, about = about),
            },
            names: (form.names && self.has_names())
                .then(|| ByColor::from_fn(|color| record.player_name(color))),
        };
        let last_move = mv.filter(|_| form.last_move);
        let lettered = self.notation != Notation::Japanese;
        let near = self.viewpoint.near;
        match form.look {
            Look::Book => Picture::of_diagram(&Diagram {
                position: &position,
                last_move,
                near,
                lettered,
                caption: &caption,
            }),
            Look::Board => {
                let scene = Scene {
                    marks: &record[node].notes().marks,
                    ..Scene::new(&position, last_move, lettered)
                };
                Picture::of_scene(&scene, near, self.lettering, self.colors, &caption)
            }
        }
    }
}
