//! The charts along the line on show: its scores, and the time that each move took.

use std::time::Duration;

use egui::{Align, Align2, Color32, FontId, Pos2, Rect, Role, Sense, Shape, Ui, pos2, vec2};

use super::view::PageView;
use crate::gui::look::figures::Lead;
use crate::gui::look::{Theme, controls, figures, fonts};
use crate::gui::record::RecordAction;
use crate::gui::shell::{Actions, Command};
use crate::gui::study::review_page;
use crate::record::Source;
use crate::shogi::notation::Marks;
use crate::shogi::{Bound, Color, Score};
use crate::tr;

/// A short game does not stretch over the whole width.
const LEAST_PLIES: usize = 40;
/// Scores that lie more plies apart than this are not joined.
const LONGEST_GAP: usize = 5;

struct Series<'a> {
    name: String,
    color: Color32,
    score: Box<dyn Fn(usize) -> Option<Score> + 'a>,
    /// The score that wins 73% of games.
    scale: f64,
}

fn series<'a>(view: PageView<'a>, theme: &Theme) -> Vec<Series<'a>> {
    let document = view.document;
    let record = document.record();
    let line = document.line();
    let stored = move |ply: usize, source| Some(record[line[ply].0].notes().evaluation(source)?.score);
    let mut all = Vec::new();
    if !view.conceals() {
        all.extend(Color::ALL.map(|color| Series {
            name: format!("{} {}", Marks::Pieces.of(color), record.player_name(color)),
            color: theme.series(color as usize),
            score: Box::new(move |ply| stored(ply, Source::Player).filter(|_| mover(view, ply) == color)),
            scale: Score::WIN_RATE_SCALE,
        }));
    }
    let score = Box::new(move |ply| stored(ply, Source::Analysis));
    let name =
        if view.page.study.summary().is_some() { Command::Review.label() } else { tr!("graph-stored") };
    all.push(Series { name, color: theme.window.text, score, scale: view.page.study.scale() });
    all.extend(view.analysts().iter().enumerate().map(|(index, analyst)| Series {
        name: analyst.choice.engine.label(),
        color: theme.series(view.for_analysis().emblem(index).series),
        score: Box::new(move |ply| analyst.scores.get(&line[ply].1).copied()),
        scale: Score::WIN_RATE_SCALE,
    }));
    all
}

/// Who made the move that leads to `ply`.
fn mover(view: PageView, ply: usize) -> Color {
    let first = view.document.record().start().turn();
    if ply % 2 == 1 { first } else { !first }
}

/// The plot's area, and how plies lie along it.
struct Axis {
    plot: Rect,
    span: usize,
    len: usize,
}

impl Axis {
    fn x(&self, ply: usize) -> f32 {
        self.plot.left() + self.plot.width() * ply as f32 / self.span as f32
    }

    fn ply(&self, x: f32) -> usize {
        (((x - self.plot.left()) / self.plot.width() * self.span as f32).round() as usize).min(self.len - 1)
    }

    /// No more plies than there are points across; an odd stride visits both players.
    fn samples(&self) -> impl Iterator<Item = usize> + use<> {
        (0..self.len).step_by((self.len / self.plot.width().max(1.0) as usize) | 1)
    }
}

pub fn scores(ui: &mut Ui, view: PageView, actions: &mut Actions) {
    chart(ui, view, tr!("command-graph"), actions, |ui, axis, caption, all| {
        score_scale(ui, axis);
        let legend = standing(ui, caption, all, view);
        evaluations(ui, axis, all, legend, view);
    });
}

pub fn times(ui: &mut Ui, view: PageView, actions: &mut Actions) {
    chart(ui, view, tr!("graph-time-chart"), actions, |ui, axis, caption, _| {
        totals(ui, caption, view);
        bars(ui, axis, view);
    });
}

/// What both charts have: the moves along the foot, the cursor, and the pointer's use. `draw` is given the line
/// above the plot, for words.
fn chart(
    ui: &mut Ui,
    view: PageView,
    name: String,
    actions: &mut Actions,
    draw: impl FnOnce(&Ui, &Axis, Rect, &[Series]),
) {
    let theme = Theme::of(ui);
    let document = view.document;
    let (rect, response) =
        ui.allocate_exact_size(ui.available_size().max(vec2(60.0, 40.0)), Sense::CLICK | Sense::DRAG);
    controls::name(&response, Role::Figure, || name.clone());
    let len = document.line().len();
    let plot = Rect::from_min_max(rect.min + vec2(36.0, 20.0), rect.max - vec2(2.0, 14.0));
    let axis = Axis { plot, span: (len - 1).max(LEAST_PLIES), len };
    frame(ui, &axis, document.record().moves_before as usize, &theme);

    // Under the rest, so that it strikes out no words.
    ui.painter().vline(axis.x(document.ply()), plot.y_range(), (1.5, theme.window.accent));
    let all = series(view, &theme);
    draw(ui, &axis, rect.with_max_y(rect.top() + 16.0).with_min_x(rect.left() + 2.0), &all);

    if let Some(point) = response.interact_pointer_pos().filter(|point| axis.ply(point.x) != document.ply()) {
        actions.push(RecordAction::GoTo(document.line()[axis.ply(point.x)].0));
    }
    if let Some(ply) = response.hover_pos().map(|point| axis.ply(point.x)).filter(|&ply| ply > 0) {
        ui.painter().vline(axis.x(ply), plot.y_range(), theme.outline());
        response.on_hover_ui_at_pointer(|ui| {
            let node = document.line()[ply].0;
            let time = document.record()[node].time.map(figures::duration).unwrap_or_default();
            ui.label(controls::strong(format!(
                "{}  {}  {time}",
                document.record().number(ply),
                document.label(node, view.notation())
            )));
            for (series, score) in all.iter().filter_map(|series| Some((series, (series.score)(ply)?))) {
                ui.label(format!("{}  {}", series.name, in_words(score, series.scale)));
            }
            if let Some(remark) = view.page.study.summary().and_then(|summary| summary.at(node)?.remark()) {
                ui.label(controls::strong(remark));
            }
        });
    }
}

fn frame(ui: &Ui, axis: &Axis, moves_before: usize, theme: &Theme) {
    let painter = ui.painter();
    let plot = axis.plot;
    let faint = theme.window.faint_text;
    painter.rect_filled(plot, 3, theme.window.backdrop.gamma_multiply(0.7));
    painter.hline(plot.x_range(), plot.center().y, (1.0, faint.gamma_multiply(0.5)));
    for color in Color::ALL {
        let y = plot.center().y + (plot.height() / 2.0 - 9.0) * color.pick(-1.0, 1.0);
        painter.text(
            pos2(plot.left() + 10.0, y),
            Align2::CENTER_CENTER,
            Marks::Pieces.of(color),
            FontId::proportional(12.0),
            faint,
        );
    }
    let steps = (1..7).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
    let step = steps.into_iter().find(|&step| axis.x(step) - axis.x(0) > 48.0).unwrap_or(axis.span);
    for ply in (step - moves_before % step..axis.span).step_by(step) {
        painter.vline(axis.x(ply), plot.y_range(), theme.outline());
        painter.text(
            pos2(axis.x(ply), plot.bottom() + 2.0),
            Align2::CENTER_TOP,
            moves_before + ply,
            FontId::proportional(10.5),
            faint,
        );
    }
}

fn in_words(score: Score, scale: f64) -> String {
    format!("{}  {}", figures::score(score, Bound::Exact), figures::lead(score, scale, Marks::Pieces))
}

/// A figure of the scale, before the plot.
fn scale_mark(ui: &Ui, axis: &Axis, y: f32, text: String) {
    let faint = Theme::of(ui).window.faint_text;
    ui.painter().text(
        pos2(axis.plot.left() - 4.0, y),
        Align2::RIGHT_CENTER,
        text,
        FontId::proportional(10.0),
        faint,
    );
}

/// A line at each score where the word for a lead changes, as far as there is room. The plot is even in chances to
/// win, so they lie closer towards its edges.
fn score_scale(ui: &Ui, axis: &Axis) {
    let plot = axis.plot;
    scale_mark(ui, axis, plot.center().y, "0".into());
    let mut last = 0.0;
    for cp in Lead::ALL.map(Lead::least) {
        let rise = (Score::Cp(cp).win_rate(Color::Black) as f32 - 0.5) * plot.height();
        if rise - last >= 11.0 {
            last = rise;
            for (score, y) in [(cp, plot.center().y - rise), (-cp, plot.center().y + rise)] {
                ui.painter().hline(plot.x_range(), y, Theme::of(ui).outline());
                scale_mark(ui, axis, y, Score::Cp(score).to_string());
            }
        }
    }
}

/// Says who is better at the cursor: by an engine at work, or else the review, or else the players. Returns the
/// room that is left in `caption`.
fn standing(ui: &Ui, caption: Rect, all: &[Series], view: PageView) -> Rect {
    let (stored, live) = all.split_at(all.len() - view.analysts().len());
    let mut sources = live.iter().chain(stored.iter().rev());
    let text = sources.find_map(|series| Some(in_words((series.score)(view.document.ply())?, series.scale)));
    if let Some(text) = text {
        let place =
            controls::text_in(ui, caption, Align::Min, &text, fonts::bold(12.0), Theme::of(ui).window.text);
        controls::name(
            &ui.interact(place, ui.make_persistent_id("standing"), Sense::hover()),
            Role::Label,
            || text.clone(),
        );
    }
    caption.with_min_x(caption.left() + 124.0)
}

fn evaluations(ui: &Ui, axis: &Axis, all: &[Series], mut legend: Rect, view: PageView) {
    let painter = ui.painter();
    let faint = Theme::of(ui).window.faint_text;
    let point = |ply, score: Score, scale| {
        pos2(
            axis.x(ply),
            axis.plot.bottom() - axis.plot.height() * score.win_rate_at(scale, Color::Black) as f32,
        )
    };
    let points = |series: &Series| {
        axis.samples().filter_map(|ply| Some(point(ply, (series.score)(ply)?, series.scale))).collect()
    };
    let drawn: Vec<(&Series, Vec<Pos2>)> = all.iter().map(|series| (series, points(series))).collect();
    let drawn: Vec<_> = drawn.into_iter().filter(|(_, points)| !points.is_empty()).collect();
    if drawn.is_empty() {
        let text = tr!(if view.conceals() { "graph-concealed" } else { "graph-empty" });
        let upper = axis.plot.with_max_y(axis.plot.center().y).shrink(6.0);
        let ground = painter.add(Shape::Noop);
        let place = controls::text_in(ui, upper, Align::Center, &text, FontId::proportional(12.0), faint);
        painter.set(ground, Shape::rect_filled(place.expand2(vec2(6.0, 1.0)), 8, Theme::of(ui).window.panel));
    }
    let share = (legend.width() - 8.0) / drawn.len().max(1) as f32;
    let dots = review_marks(ui, axis, view, point);
    // The lead is shaded under one line only: the review's, or else the fullest.
    let lead =
        drawn.iter().max_by_key(|(series, points)| (series.color == Theme::of(ui).window.text, points.len()));
    let reach = (axis.x(LONGEST_GAP) - axis.x(0)).max(8.0);
    if let Some((_, points)) = lead {
        shade(ui, axis, points, reach);
    }
    for (series, points) in drawn.into_iter().rev() {
        // With no room for names, the tooltip still gives them.
        if share >= 64.0 {
            let cell = legend.with_min_x(legend.right() - share + 20.0);
            let name =
                controls::text_in(ui, cell, Align::Max, &series.name, FontId::proportional(11.0), faint);
            painter.hline(name.left() - 13.0..=name.left() - 4.0, name.center().y, (2.5, series.color));
            legend.max.x = name.left() - 22.0;
        }
        // A line across moves that have no score would show scores that no engine gave.
        for run in points.chunk_by(|left, right| right.x - left.x <= reach) {
            if let &[alone] = run {
                painter.circle_filled(alone, 2.2, series.color);
            }
            // Segments, since the joins of one path grow spikes at sharp turns.
            let segment = |pair: &[Pos2]| Shape::line_segment([pair[0], pair[1]], (1.7, series.color));
            painter.extend(run.windows(2).map(segment));
        }
    }
    painter.extend(dots);
}

/// A dot for each move that the review marks, and a mistake's sign where that covers nothing.
fn review_marks(
    ui: &Ui,
    axis: &Axis,
    view: PageView,
    point: impl Fn(usize, Score, f64) -> Pos2,
) -> Vec<Shape> {
    const NEIGHBOURS: usize = 12;
    let theme = Theme::of(ui);
    let reviews = view.page.study.summary().into_iter().flat_map(|summary| &summary.moves);
    let marks: Vec<_> = reviews
        .filter(|review| view.document.line().get(review.ply).is_some_and(|&(node, _)| node == review.node))
        .filter_map(|review| {
            let (_, color) = review_page::mark(&theme, review)?;
            Some((review, point(review.ply, review.after, view.page.study.scale()), color))
        })
        .collect();
    let mut shapes = Vec::new();
    let mut signs = Vec::<Rect>::new();
    for (index, &(review, at, color)) in marks.iter().enumerate() {
        shapes.push(Shape::circle_filled(at, 4.4, theme.window.panel));
        shapes.push(Shape::circle_filled(at, 3.2, color));
        let Some(verdict) = review.verdict.filter(|_| review.is_mistake() && axis.plot.height() >= 80.0)
        else {
            continue;
        };
        let sign = ui.painter().layout_no_wrap(verdict.symbol().into(), fonts::bold(11.0), color);
        let dots = &marks[index.saturating_sub(NEIGHBOURS)..marks.len().min(index + NEIGHBOURS)];
        let is_free = |place: &Rect| {
            let room = place.expand2(vec2(3.0, 0.0));
            axis.plot.contains(place.center())
                && !dots.iter().any(|&(_, dot, _)| room.contains(dot))
                && !signs.iter().any(|other| room.intersects(*other))
        };
        let places = [-11.0, 11.0].map(|side| Rect::from_center_size(at + vec2(0.0, side), sign.size()));
        if let Some(place) = places.into_iter().find(is_free) {
            signs.push(place);
            shapes.push(Shape::galley(place.min, sign, color));
        }
    }
    shapes
}

/// Fills between the middle and the line through `points`, where they lie within `reach` of one another.
fn shade(ui: &Ui, axis: &Axis, points: &[Pos2], reach: f32) {
    let color = Theme::of(ui).window.faint_text.gamma_multiply(0.16);
    let middle = axis.plot.center().y;
    let mut mesh = egui::Mesh::default();
    for pair in points.windows(2).filter(|pair| pair[1].x - pair[0].x <= reach) {
        let [from, to] = [pair[0], pair[1]];
        let [from_foot, to_foot] = [from, to].map(|point| pos2(point.x, middle));
        let corners = if (from.y < middle) == (to.y < middle) {
            [from, from_foot, to, to, to_foot, from_foot]
        } else {
            let crossing = from_foot.lerp(to_foot, (middle - from.y) / (to.y - from.y));
            [from, from_foot, crossing, to, to_foot, crossing]
        };
        for corner in corners {
            mesh.indices.push(mesh.vertices.len() as u32);
            mesh.colored_vertex(corner, color);
        }
    }
    ui.painter().add(mesh);
}

fn time_at(view: PageView, ply: usize) -> Duration {
    view.document.record()[view.document.line()[ply].0].time.unwrap_or_default()
}

/// The time that each side has used up to the cursor.
fn totals(ui: &Ui, caption: Rect, view: PageView) {
    let [black, white] = Color::ALL.map(|color| {
        let plies = (1..=view.document.ply()).filter(|&ply| mover(view, ply) == color);
        let total = plies.map(|ply| time_at(view, ply)).fold(Duration::ZERO, Duration::saturating_add);
        format!("{} {}", Marks::Pieces.of(color), figures::duration(total))
    });
    let text = if view.is_timed() { format!("{black}    {white}") } else { tr!("graph-no-times") };
    let place =
        controls::text_in(ui, caption, Align::Min, &text, fonts::bold(12.0), Theme::of(ui).window.text);
    controls::name(&ui.interact(place, ui.make_persistent_id("totals"), Sense::hover()), Role::Label, || {
        text.clone()
    });
}

/// Sente's times go up from the middle, and Gote's down.
fn bars(ui: &Ui, axis: &Axis, view: PageView) {
    let theme = Theme::of(ui);
    let longest = axis.samples().map(|ply| time_at(view, ply)).fold(Duration::from_secs(1), Duration::max);
    let width = ((axis.x(1) - axis.x(0)) * 1.4).clamp(1.0, 10.0);
    let middle = axis.plot.center().y;
    let reach = axis.plot.height() / 2.0 - 5.0;
    for ply in axis.samples().filter(|&ply| !time_at(view, ply).is_zero()) {
        let color = mover(view, ply);
        let end = middle + reach * time_at(view, ply).div_duration_f32(longest) * color.pick(-1.0, 1.0);
        ui.painter().vline(
            axis.x(ply),
            middle.min(end)..=middle.max(end),
            (width, theme.series(color as usize)),
        );
    }
    scale_mark(ui, axis, middle, "0".into());
    for y in [middle - reach, middle + reach] {
        scale_mark(ui, axis, y, figures::duration(longest));
    }
}
