//! The chosen game beside the table: a small board, its graph, and its names.

use egui::{Align, FontId, Key, Modifiers, Role, Sense, Shape, Ui, pos2, vec2};

use super::actions::OpenGame;
use super::followed::Followed;
use super::table::is_pressed;
use crate::gui::board::Geometry;
use crate::gui::look::{Theme, controls, fonts};
use crate::gui::record::small_board::SmallBoard;
use crate::gui::shell::{Actions, Shell, View};
use crate::library::naming::{Kind, label};
use crate::library::{Filter, GameId, Pieces, Selected, Summary};
use crate::record::{NodeId, Record};
use crate::review::{ReviewSummary, VerdictScale};
use crate::shogi::notation::Marks;
use crate::shogi::{Color, Position, Score};
use crate::text::one_line;
use crate::tr;

/// Where the openings can be told, and the board is still tidy.
const FIRST_SHOWN: usize = 30;

struct Loaded {
    record: Record,
    nodes: Vec<NodeId>,
    /// Black's win rate from 0 to 1, by ply.
    rates: Vec<(usize, f32)>,
    /// The first ply that has what was searched for.
    found: Option<usize>,
}

#[derive(Clone, PartialEq)]
struct Wanted {
    id: GameId,
    position: Option<Position>,
    pieces: Option<Pieces>,
}

#[derive(Default)]
pub struct Preview {
    loaded: Followed<Wanted, Loaded>,
    /// The ply that the user has chosen, in which game.
    ply: Option<(GameId, usize)>,
}

impl Loaded {
    fn of(record: Record, wanted: &Wanted) -> Self {
        let scale = ReviewSummary::of(&record, &VerdictScale::default())
            .centipawns()
            .unwrap_or(Score::WIN_RATE_SCALE);
        let is_played = |&node: &NodeId| node == NodeId::ROOT || record[node].step().mv().is_some();
        let nodes: Vec<_> = record.line_from(NodeId::ROOT).filter(is_played).collect();
        let rate = |(ply, &node): (usize, &NodeId)| {
            Some((ply, record[node].notes().score()?.win_rate_at(scale, Color::Black) as f32))
        };
        let rates = nodes.iter().enumerate().step_by(nodes.len().div_ceil(1000)).filter_map(rate).collect();
        let mut position = *record.start();
        let found = nodes.iter().position(|&node| {
            position = record[node].step().mv().map_or(position, |mv| position.after(mv));
            match (&wanted.position, &wanted.pieces) {
                (Some(wanted), _) => position == *wanted,
                (None, pieces) => pieces.as_ref().is_some_and(|pieces| pieces.are_in(&position)),
            }
        });
        Self { record, nodes, rates, found }
    }
}

impl Preview {
    pub fn follow(&mut self, id: GameId, filter: &Filter, shell: &Shell) {
        let wanted = Wanted { id, position: filter.position, pieces: filter.pieces.clone() };
        self.loaded.follow(&wanted, shell, |shared, wanted| {
            Ok(Loaded::of(shared.connect()?.record(wanted.id)?, &wanted))
        });
    }

    /// The ply that the user has stepped to in that game, or else has searched for.
    fn meant_ply(&self, id: GameId) -> Option<usize> {
        let chosen = self.ply.filter(|&(game, _)| game == id).map(|(_, ply)| ply);
        chosen.or(self
            .loaded
            .get()?
            .found
            .filter(|_| self.loaded.question().is_some_and(|wanted| wanted.id == id)))
    }

    pub fn forget_steps(&mut self) {
        self.ply = None;
    }

    pub fn opening(&self, id: GameId) -> OpenGame {
        OpenGame::at(id, self.meant_ply(id).unwrap_or(0))
    }

    pub fn ui(&mut self, ui: &mut Ui, view: View, Selected { game, side }: &Selected, actions: &mut Actions) {
        let shown = self.loaded.question().map_or(game.id, |wanted| wanted.id);
        let Some(loaded) = self.loaded.get() else { return };
        let last = loaded.nodes.len() - 1;
        let mut ply = self.meant_ply(shown).unwrap_or(FIRST_SHOWN).min(last);
        let before = ply;
        let Loaded { record, nodes, .. } = loaded;
        let cell = (ui.available_width() / Geometry::SIZE.x)
            .min((ui.available_height() - 250.0).max(150.0) / Geometry::SIZE.y);
        player(ui, game, !*side);
        let position = record.position_at(nodes[ply]);
        ui.vertical_centered(|ui| {
            SmallBoard { position: &position, last_move: record[nodes[ply]].step().mv(), near: *side, cell }
                .ui(ui, view.settings);
        });
        player(ui, game, *side);
        ply = graph(ui, loaded, ply, *side);
        ply = ply.saturating_sub(is_pressed(ui, Modifiers::NONE, Key::ArrowLeft).into());
        ply = last.min(ply + usize::from(is_pressed(ui, Modifiers::NONE, Key::ArrowRight)));
        if ply != before {
            self.ply = Some((shown, ply));
            ui.request_repaint();
        }
        let open = |ui: &mut Ui| ui.add(controls::primary(ui, tr!("library-open"))).clicked();
        let ending = record.ending().map(|ending| ending.name()).unwrap_or_default();
        let place = format!("{ply} / {last}   {ending}");
        if controls::ends(ui, open, |ui| _ = ui.add(egui::Label::new(controls::faint(place)).truncate()))
            || is_pressed(ui, Modifiers::NONE, Key::Enter)
        {
            actions.push(self.opening(game.id));
        }
    }
}

fn player(ui: &mut Ui, game: &Summary, color: Color) {
    let colors = &Theme::of(ui).window;
    let tags = game.tags.of_side(color);
    let names: Vec<_> = tags.finest(Kind::Opening).chain(tags.finest(Kind::Castle)).map(label).collect();
    let names = if names.is_empty() {
        tags.opening().map(label).unwrap_or_default().to_owned()
    } else {
        names.join(" · ")
    };
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 38.0), Sense::hover());
    let (upper, lower) = rect.split_top_bottom_at_fraction(0.55);
    let name = one_line(&format!("{} {}", Marks::Pieces.of(color), game.players[color].name));
    controls::text_in(ui, upper, Align::Min, &name, fonts::bold(14.0), colors.text);
    controls::text_in(ui, lower, Align::Min, &names, FontId::proportional(12.0), colors.faint_text);
    controls::name(&response, Role::Label, || format!("{name} {names}"));
    response.on_hover_text(names);
}

/// The near side's win rate, on which a click or a drag chooses a ply. With no review it is a plain slider.
fn graph(ui: &mut Ui, loaded: &Loaded, ply: usize, near: Color) -> usize {
    let theme = Theme::of(ui);
    let height =
        if loaded.rates.len() > 1 { (ui.available_height() - 48.0).clamp(40.0, 120.0) } else { 20.0 };
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::CLICK | Sense::DRAG);
    controls::name(&response, Role::Slider, || tr!("graph-evaluation"));
    let last = (loaded.nodes.len() - 1).max(1) as f32;
    let inner = rect.shrink2(vec2(5.0, 3.0));
    let x = |ply: usize| inner.left() + inner.width() * ply as f32 / last;
    let painter = ui.painter();
    painter.rect_filled(rect, theme.radius, theme.window.hover);
    painter.hline(inner.x_range(), inner.center().y, (1.0, theme.window.faint_text.gamma_multiply(0.5)));
    let point = |&(ply, black): &(usize, f32)| {
        pos2(x(ply), inner.bottom() - inner.height() * near.pick(black, 1.0 - black))
    };
    painter.add(Shape::line(loaded.rates.iter().map(point).collect(), (1.8, theme.window.accent)));
    painter.vline(x(ply), rect.y_range(), (2.0, theme.window.text));
    response
        .interact_pointer_pos()
        .map_or(ply, |at| (((at.x - inner.left()) / inner.width()).clamp(0.0, 1.0) * last).round() as usize)
}
