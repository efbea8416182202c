//! An engine's lines, each move of which can be previewed and played.

use egui::{Align, FontId, Rect, Role, Sense, Ui, vec2};

use crate::gui::board::{Geometry, Scene};
use crate::gui::look::{Theme, controls, figures, fonts};
use crate::gui::record::RecordView;
use crate::shogi::notation::Marks;
use crate::shogi::{Color, Move, Position, Score, Square};
use crate::usi::{PvLine, Thinking};

pub const ROW: f32 = 24.0;

/// The engine's lines, in `rows` rows whatever their number. Returns the moves up to one that was clicked.
pub fn lines(
    ui: &mut Ui,
    view: RecordView,
    thinking: Option<&Thinking>,
    previous: Option<Square>,
    rows: usize,
) -> Option<Vec<Move>> {
    lines_on_scale(ui, view, thinking, previous, rows, Score::WIN_RATE_SCALE)
}

/// The same, where the score that wins 73% of games is `scale`.
pub fn lines_on_scale(
    ui: &mut Ui,
    view: RecordView,
    thinking: Option<&Thinking>,
    previous: Option<Square>,
    rows: usize,
    scale: f64,
) -> Option<Vec<Move>> {
    let mut clicked = None;
    let (area, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW * rows as f32), Sense::hover());
    let thinking = thinking?;
    for (index, line) in thinking.lines.iter().take(rows).enumerate() {
        let row = Rect::from_min_size(area.min + vec2(0.0, ROW * index as f32), vec2(area.width(), ROW));
        if ui.is_rect_visible(row) {
            let start = LineStart { position: thinking.position, previous, id: response.id.with(index) };
            clicked = clicked.or(one_line(ui, view, row, line, start, scale));
        }
    }
    if let Some(text) = thinking.string.as_ref().filter(|_| thinking.lines.is_empty()) {
        let row = area.with_max_y(area.top() + ROW);
        controls::text_in(
            ui,
            row,
            Align::Min,
            text,
            FontId::proportional(13.0),
            Theme::of(ui).window.faint_text,
        );
    }
    clicked
}

struct LineStart {
    position: Position,
    previous: Option<Square>,
    id: egui::Id,
}

fn one_line(
    ui: &Ui,
    view: RecordView,
    mut row: Rect,
    line: &PvLine,
    start: LineStart,
    scale: f64,
) -> Option<Vec<Move>> {
    let LineStart { mut position, mut previous, id } = start;
    let colors = &Theme::of(ui).window;
    let [score_cell, rate_cell] = [56.0, 42.0].map(|width| controls::cut_left(&mut row, width));
    if let Some(score) = line.score {
        controls::text_in(
            ui,
            score_cell,
            Align::Max,
            &figures::score(score, line.bound),
            fonts::bold(13.5),
            colors.text,
        );
        let rate = figures::percent(score.win_rate_at(scale, Color::Black));
        controls::text_in(ui, rate_cell, Align::Max, &rate, FontId::proportional(12.0), colors.faint_text);
    }
    controls::cut_left(&mut row, 6.0);
    let mut clicked = None;
    for (index, &mv) in line.moves.iter().enumerate() {
        let text = view.notation().line(&position, &[mv], previous, Marks::Pieces);
        let font = if index == 0 { fonts::bold(13.5) } else { FontId::proportional(13.5) };
        let galley = ui.painter().layout_no_wrap(text, font, colors.text);
        if galley.size().x + 6.0 > row.width() {
            return clicked;
        }
        position.apply(mv);
        previous = Some(mv.to());
        let cell = controls::cut_left(&mut row, galley.size().x + 6.0);
        let response = ui.interact(cell, id.with(index), Sense::CLICK);
        controls::name(&response, Role::Link, || galley.text().to_owned());
        controls::patch(ui, cell, &response, false);
        ui.painter().galley(cell.center() - galley.size() / 2.0, galley, colors.text);
        if response.hovered() {
            egui::Tooltip::for_widget(&response).show(|ui| preview(ui, view, &position, mv));
        }
        if response.clicked() {
            clicked = Some(line.moves[..=index].to_vec());
        }
    }
    if let Some(note) = &line.note {
        controls::text_in(
            ui,
            row.shrink(3.0),
            Align::Min,
            note,
            FontId::proportional(12.0),
            colors.faint_text,
        );
    }
    clicked
}

/// A small board with the position after `mv`.
pub fn preview(ui: &mut Ui, view: RecordView, position: &Position, mv: Move) {
    let (rect, response) = ui.allocate_exact_size(Geometry::SIZE * 25.0, Sense::hover());
    controls::name(&response, Role::Image, || position.sfen());
    let geometry = Geometry::fit(rect, view.near, ui.pixels_per_point());
    Scene::new(position, Some(mv), view.settings.has_lettered_ranks()).draw(
        &mut ui.painter().clone(),
        &geometry,
        &Theme::of(ui).board,
    );
}
