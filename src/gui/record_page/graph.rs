//! The graph of evaluations along the line on show, or of the time that each move took.

use egui::{Align, Align2, Color32, FontId, Pos2, Rect, Role, Sense, Shape, Ui, pos2, vec2};

use super::view::PageView;
use crate::gui::look::{Theme, controls, figures};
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

#[derive(Clone, Copy, Default, PartialEq)]
pub enum GraphKind {
    #[default]
    Evaluation,
    Time,
}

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
    all.extend(view.shared.analysis.analysts.iter().enumerate().map(|(index, analyst)| Series {
        name: analyst.choice.engine.label(),
        color: theme.series(view.for_analysis().series(index)),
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

pub fn graph(ui: &mut Ui, view: PageView, kind: &mut GraphKind, actions: &mut Actions) {
    let theme = Theme::of(ui);
    let document = view.document;
    ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
    let legend = ui.horizontal(|ui| {
        controls::pages(
            ui,
            kind,
            [(GraphKind::Evaluation, tr!("graph-evaluation")), (GraphKind::Time, tr!("graph-time"))],
        );
        ui.available_rect_before_wrap()
    });
    let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
    controls::name(&response, Role::Figure, || tr!("command-graph"));
    let len = document.line().len();
    let plot = Rect::from_min_max(rect.min + vec2(22.0, 4.0), rect.max - vec2(6.0, 15.0));
    let axis = Axis { plot, span: (len - 1).max(LEAST_PLIES), len };
    frame(ui, &axis, document.record().moves_before as usize, &theme);

    let all = series(view, &theme);
    match kind {
        GraphKind::Evaluation => evaluations(ui, &axis, &all, legend.inner, view),
        GraphKind::Time => times(ui, &axis, view),
    }
    ui.painter().vline(axis.x(document.ply()), plot.y_range(), (1.0, theme.window.text.gamma_multiply(0.7)));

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
                ui.label(format!("{}  {}", series.name, figures::score(score, Bound::Exact)));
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
        let y = plot.center().y + plot.height() * color.pick(-0.27, 0.27);
        painter.text(
            pos2(plot.left() - 11.0, y),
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
    let reviews = view.page.study.summary().into_iter().flat_map(|summary| &summary.moves);
    let on_line = reviews
        .filter(|review| view.document.line().get(review.ply).is_some_and(|&(node, _)| node == review.node));
    let dots = on_line.filter_map(|review| {
        Some((
            point(review.ply, review.after, view.page.study.scale()),
            review_page::mark(&Theme::of(ui), review)?.1,
        ))
    });
    let dots: Vec<_> = dots.map(|(at, color)| Shape::circle_filled(at, 3.2, color)).collect();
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
        let reach = (axis.x(LONGEST_GAP) - axis.x(0)).max(8.0);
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

/// Sente's times go up from the middle, and Gote's down.
fn times(ui: &Ui, axis: &Axis, view: PageView) {
    let theme = Theme::of(ui);
    let document = view.document;
    let seconds =
        |ply: usize| document.record()[document.line()[ply].0].time.map_or(0.0, |time| time.as_secs_f32());
    let longest = axis.samples().map(seconds).fold(1.0, f32::max);
    let width = ((axis.x(1) - axis.x(0)) * 1.4).clamp(1.0, 10.0);
    for ply in axis.samples().filter(|&ply| seconds(ply) > 0.0) {
        let color = mover(view, ply);
        let middle = axis.plot.center().y;
        let end = middle + axis.plot.height() / 2.0 * seconds(ply) / longest * color.pick(-1.0, 1.0);
        ui.painter().vline(
            axis.x(ply),
            middle.min(end)..=middle.max(end),
            (width, theme.series(color as usize)),
        );
    }
    let text = figures::duration(std::time::Duration::from_secs_f32(longest));
    ui.painter().text(
        axis.plot.right_top() + vec2(-4.0, 2.0),
        Align2::RIGHT_TOP,
        text,
        FontId::proportional(10.5),
        theme.window.faint_text,
    );
}
