//! All variations at once: a row for each ply, and a lane for each line.

use egui::{Align, FontId, Rect, Role, ScrollArea, Sense, Ui, Vec2, WidgetInfo, pos2, vec2};

use super::actions::RecordAction;
use super::node_menu;
use super::view::RecordView;
use crate::gui::look::follower::Follower;
use crate::gui::look::icon::Icon;
use crate::gui::look::{Theme, controls};
use crate::gui::shell::Actions;
use crate::record::{NodeId, Record, Step};

const CELL: Vec2 = vec2(112.0, 30.0);
const NUMBERS: f32 = 44.0;

#[derive(Clone, Copy)]
struct Cell {
    lane: u32,
    parent_lane: u32,
    node: NodeId,
}

/// Every node's place.
#[derive(Default)]
struct Lanes {
    /// One for each ply, sorted by lane.
    rows: Vec<Vec<Cell>>,
    size: Vec2,
}

impl Lanes {
    /// Each line takes the first lane that is free along all its length. The latest branches go first, so
    /// no two lines cross.
    fn of(record: &Record) -> Self {
        let mut rows = Vec::<Vec<Cell>>::new();
        let free = |row: &Vec<Cell>| row.last().map_or(0, |cell| cell.lane + 1);
        let mut waiting = vec![(NodeId::ROOT, 0)];
        let mut line = Vec::new();
        while let Some((first, mut parent_lane)) = waiting.pop() {
            line.clear();
            line.extend(record.line_from(first));
            let start = record[first].ply();
            rows.resize(rows.len().max(start + line.len()), Vec::new());
            let rows = &mut rows[start..start + line.len()];
            let lane = rows.iter().map(free).fold(parent_lane, u32::max);
            for (row, &node) in rows.iter_mut().zip(&line) {
                row.push(Cell { lane, parent_lane, node });
                parent_lane = lane;
                let before = waiting.len();
                waiting.extend(record.children(node).skip(1).map(|child| (child, lane)));
                waiting[before..].reverse();
            }
        }
        let lanes = rows.iter().map(free).max().unwrap_or(1);
        Self { size: vec2(lanes as f32, rows.len() as f32) * CELL + vec2(NUMBERS, 0.0), rows }
    }

    fn row(&self, ply: usize) -> &[Cell] {
        self.rows.get(ply).map_or(&[], Vec::as_slice)
    }
}

fn place(ply: usize, lane: u32) -> Rect {
    Rect::from_min_size(pos2(NUMBERS + lane as f32 * CELL.x, ply as f32 * CELL.y), CELL)
}

#[derive(Default)]
pub struct TreeView {
    lanes: Option<(u64, Lanes)>,
    follower: Follower,
}

impl TreeView {
    pub fn ui(&mut self, ui: &mut Ui, view: RecordView, actions: &mut Actions) {
        let document = view.document;
        self.lanes.take_if(|(shape, _)| *shape != document.shape());
        let (_, lanes) = self.lanes.get_or_insert_with(|| (document.shape(), Lanes::of(document.record())));

        let current = lanes.row(document.ply()).iter().find(|cell| cell.node == document.cursor());
        let current = place(document.ply(), current.map_or(0, |cell| cell.lane));
        let contents = |ui: &mut Ui, sight: Rect| {
            let (_, whole) = ui.allocate_space(lanes.size);
            let lane_at = |x: f32| ((x - NUMBERS) / CELL.x) as u32;
            let lanes_in_sight = lane_at(sight.left())..=lane_at(sight.right());
            for ply in (sight.top() / CELL.y) as usize..=(sight.bottom() / CELL.y) as usize + 1 {
                let row = lanes.row(ply);
                let row = &row[row.partition_point(|cell| cell.lane < *lanes_in_sight.start())..];
                // One past the edge, for the branch that runs through the view to reach it.
                for cell in row.iter().take(lanes_in_sight.clone().count() + 1) {
                    node(ui, view, *cell, whole.min.to_vec2(), actions);
                }
                if ply > 0 && !lanes.row(ply).is_empty() {
                    let number = place(ply, 0).translate(whole.min.to_vec2()).with_min_x(whole.left());
                    let font = FontId::proportional(11.0);
                    let color = Theme::of(ui).window.faint_text;
                    controls::text_in(
                        ui,
                        number.with_max_x(whole.left() + NUMBERS - 2.0),
                        Align::Max,
                        &document.record().number(ply).to_string(),
                        font,
                        color,
                    );
                }
            }
        };
        let area = ScrollArea::both().id_salt(("tree", view.tab));
        self.follower.show(ui, area, current, lanes.size, |area, ui| area.show_viewport(ui, contents));
    }
}

fn node(ui: &Ui, view: RecordView, cell: Cell, origin: Vec2, actions: &mut Actions) {
    let theme = Theme::of(ui);
    let document = view.document;
    let colors = &theme.window;
    let painter = ui.painter();
    let ply = document.record()[cell.node].ply();
    let outer = place(ply, cell.lane).translate(origin);
    let rect = outer.shrink2(vec2(5.0, 4.0));
    let on_line = document.line().get(ply).is_some_and(|&(node, _)| node == cell.node);
    let edge = if on_line { colors.accent } else { colors.faint_text.gamma_multiply(0.55) };
    if ply > 0 {
        let parent = place(ply - 1, cell.parent_lane).translate(origin).center_bottom();
        let corners = [parent - vec2(0.0, 4.0), parent, outer.center_top(), rect.center_top()];
        for pair in corners.windows(2) {
            _ = painter.line_segment([pair[0], pair[1]], (1.0, edge));
        }
    }
    let current = cell.node == document.cursor();
    let response = ui.interact(rect, ui.make_persistent_id(cell.node), Sense::CLICK);
    let fill = match (current, response.hovered()) {
        (true, _) => colors.accent,
        (_, true) => colors.hover,
        _ if on_line => colors.selection,
        _ => colors.control,
    };
    painter.rect_filled(rect, theme.radius - 2, fill);
    let node = &document.record()[cell.node];
    let ink = match node.step() {
        _ if current => colors.on_accent,
        Step::Foul(_) => colors.danger,
        _ => colors.text,
    };
    let label = document.label(cell.node, view.notation());
    controls::text_in(ui, rect.shrink(3.0), Align::Center, &label, FontId::proportional(12.5), ink);
    if !node.notes().comment.is_empty() || node.notes().bookmark.is_some() {
        painter.circle_filled(rect.right_top() + vec2(-5.0, 5.0), 2.0, ink);
    }
    if document.transpositions().has(cell.node) {
        Icon::Transposition.paint(painter, rect.left_center() + vec2(8.0, 0.0), 11.0, ink);
    }
    response.widget_info(|| {
        WidgetInfo::selected(
            Role::TreeItem,
            true,
            current,
            format!("{} {label}", document.record().number(ply)),
        )
    });
    response.context_menu(|ui| node_menu::show(ui, view, cell.node, actions));
    actions.on_click(response, RecordAction::GoTo(cell.node));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_moves_share_a_place_and_each_row_runs_left_to_right() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut record = Record::default();
        let mut nodes = vec![NodeId::ROOT];
        for _ in 0..2000 {
            let parent =
                nodes[if random.u8(..4) == 0 { random.usize(..nodes.len()) } else { nodes.len() - 1 }];
            nodes.push(record.push(parent, Step::Move("7g7f".parse().unwrap())));
        }

        let rows = Lanes::of(&record).rows;

        assert_eq!(rows.concat().len(), nodes.len());
        for (ply, row) in rows.iter().enumerate() {
            assert!(row.iter().all(|cell| record[cell.node].ply() == ply));
            assert!(row.is_sorted_by(|a, b| a.lane < b.lane));
            assert!(row.is_sorted_by_key(|cell| cell.parent_lane), "branches cross");
        }
    }
}
