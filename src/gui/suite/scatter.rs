//! Two engines' scores plotted against each other. Distances are in win rate, so mates have a place too.

use egui::epaint::TextShape;
use egui::{Align, Align2, CursorIcon, FontId, Pos2, Rect, Role, Sense, Shape, Ui, Vec2, pos2, vec2};

use super::{SuiteAction, list};
use crate::gui::look::{Theme, controls};
use crate::gui::shell::{Actions, View};
use crate::shogi::{Color, Score};
use crate::suite::{Disagreement, Results};
use crate::tr;

/// The plot has this many cells each way, and a cell has one dot, so that a large suite is drawn as quickly as a small.
const CELLS: usize = 128;
/// How many of the largest disagreements stand out, if they are of this many points.
const MARKED: usize = 10;
const NOTABLE_POINTS: f64 = 5.0;
/// How near to a dot the pointer must be.
const REACH: f32 = 10.0;
const TICKS: [i32; 5] = [-1500, -500, 0, 500, 1500];

#[derive(Default)]
pub struct Scatter {
    /// The largest disagreement first.
    dots: Vec<Dot>,
}

struct Dot {
    index: usize,
    /// Each engine's win rate for Black.
    rates: Vec2,
    is_marked: bool,
}

fn rate(score: Score) -> f32 {
    score.win_rate(Color::Black) as f32
}

fn place(area: Rect, rates: Vec2) -> Pos2 {
    area.lerp_inside(vec2(rates.x, 1.0 - rates.y))
}

impl Scatter {
    pub fn of(disagreements: &[Disagreement]) -> Self {
        let mut is_taken = vec![false; CELLS * CELLS];
        let mut dots = Vec::new();
        for &Disagreement { index, scores, points } in disagreements {
            let rates = scores.map(rate);
            let [column, row] = rates.map(|rate| (rate * (CELLS - 1) as f32) as usize);
            if !std::mem::replace(&mut is_taken[row * CELLS + column], true) {
                let is_marked = dots.len() < MARKED && points >= NOTABLE_POINTS;
                dots.push(Dot { index, rates: rates.into(), is_marked });
            }
        }
        Self { dots }
    }

    pub fn ui(&self, ui: &mut Ui, view: View, results: &Results, pair: [usize; 2], actions: &mut Actions) {
        let side = (ui.available_width() - 90.0).min(ui.content_rect().height() - 370.0).clamp(220.0, 620.0);
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), side + 52.0), Sense::CLICK);
        controls::name(&response, Role::Figure, || tr!("suite-scores"));
        let corner = pos2(rect.center().x - side / 2.0 + 28.0, rect.top() + 6.0);
        let area = Rect::from_min_size(corner, Vec2::splat(side));
        axes(ui, area, results, pair);
        let colors = &Theme::of(ui).window;
        for dot in self.dots.iter().rev() {
            let (radius, color) = if dot.is_marked {
                (4.0, colors.warning)
            } else {
                (2.5, colors.faint_text.gamma_multiply(0.7))
            };
            ui.painter().circle_filled(place(area, dot.rates), radius, color);
        }
        let Some(pointer) = response.hover_pos().or(response.interact_pointer_pos()) else { return };
        let distance = |dot: &Dot| place(area, dot.rates).distance(pointer);
        let nearest = self.dots.iter().min_by(|one, other| distance(one).total_cmp(&distance(other)));
        if let Some(dot) = nearest.filter(|dot| distance(dot) <= REACH) {
            ui.painter().circle_stroke(place(area, dot.rates), 6.5, (1.5, colors.text));
            let response = response
                .on_hover_cursor(CursorIcon::PointingHand)
                .on_hover_ui_at_pointer(|ui| list::preview(ui, view, results, dot.index));
            actions.on_click(response, SuiteAction::Open(dot.index));
        }
    }
}

/// The grid, the line of agreement, and each engine's name along its side.
fn axes(ui: &Ui, area: Rect, results: &Results, [across, up]: [usize; 2]) {
    let theme = Theme::of(ui);
    let painter = ui.painter();
    let faint = theme.window.faint_text;
    painter.rect_stroke(area, 0, theme.outline(), egui::StrokeKind::Middle);
    for score in TICKS.map(Score::Cp) {
        let at = place(area, Vec2::splat(rate(score)));
        let color = if score == Score::Cp(0) { faint } else { theme.window.outline };
        let stroke = (1.0, color.gamma_multiply(0.7));
        painter.hline(area.x_range(), at.y, stroke);
        painter.vline(at.x, area.y_range(), stroke);
        let font = FontId::proportional(11.0);
        painter.text(pos2(at.x, area.bottom() + 4.0), Align2::CENTER_TOP, score, font.clone(), faint);
        painter.text(pos2(area.left() - 6.0, at.y), Align2::RIGHT_CENTER, score, font, faint);
    }
    painter.extend(Shape::dashed_line(&[area.left_bottom(), area.right_top()], (1.0, faint), 4.0, 4.0));

    let font = FontId::proportional(13.0);
    let below = Rect::from_min_size(area.left_bottom() + vec2(0.0, 22.0), vec2(area.width(), 20.0));
    let name = &results.engines[across].name;
    controls::text_in(ui, below, Align::Center, name, font.clone(), theme.series(across));
    let name =
        controls::truncated(ui, results.engines[up].name.clone(), font, theme.series(up), area.height());
    let start = pos2(area.left() - 64.0, area.center().y + name.size().x / 2.0);
    painter.add(TextShape::new(start, name, theme.series(up)).with_angle(-std::f32::consts::FRAC_PI_2));
}
