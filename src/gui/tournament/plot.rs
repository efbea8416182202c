//! Curves over the course of a run, such as Elo and the log-likelihood ratio.

use egui::{Align2, Color32, FontId, Rect, Role, Sense, Shape, Ui, pos2, remap_clamp, vec2};

use crate::gui::look::{Theme, controls};
use crate::gui::shell::panes::section;
use crate::tournament::{Point, Snapshot};
use crate::tr;

pub struct Curve {
    pub color: Color32,
    pub width: f32,
    /// A value for each place of the scale.
    pub values: Vec<Option<f64>>,
}

pub struct Scale {
    pub places: Vec<usize>,
    pub place: fn(usize) -> String,
    /// The lowest and the highest value that must be seen.
    pub span: (f64, f64),
    pub value: fn(f64) -> String,
}

fn by_games(ui: &mut Ui, title: &str, history: &[Point], curves: &[Curve], limits: &[(f64, Color32)]) {
    // The first few games swing wildly, and would flatten all the rest.
    let settled =
        curves.iter().flat_map(|curve| curve.values.iter().skip(history.len() / 8).flatten().copied());
    let scale = Scale {
        places: history.iter().map(|point| point.games).collect(),
        place: |count| tr!("tournament-game-count", count = count),
        span: settled
            .chain(limits.iter().map(|&(value, _)| value))
            .fold((-1.0_f64, 1.0_f64), |(low, high), value| (low.min(value), high.max(value))),
        value: |value| format!("{value:+.1}"),
    };
    plot(ui, title, &scale, curves, limits);
}

pub fn plots(ui: &mut Ui, snapshot: &Snapshot) {
    let theme = Theme::of(ui);
    let history = &snapshot.history;
    if history.len() < 2 {
        return;
    }
    let curve = |color, width, value: &dyn Fn(&Point) -> Option<f64>| Curve {
        color,
        width,
        values: history.iter().map(value).collect(),
    };
    let elo = match &snapshot.duel {
        Some(duel) => {
            let color = theme.series(duel.engine);
            let pale = color.gamma_multiply(0.4);
            vec![
                curve(color, 2.0, &|point| point.elo),
                curve(pale, 1.0, &|point| point.interval.low),
                curve(pale, 1.0, &|point| point.interval.high),
            ]
        }
        None => (0..snapshot.engines.len())
            .map(|engine| curve(theme.series(engine), 2.0, &|point| point.ratings.get(engine).copied()))
            .collect(),
    };
    // After a sweep there is no finite Elo.
    let has_elo = elo.first().is_some_and(|curve| curve.values.iter().any(Option::is_some));
    let count = usize::from(has_elo) + usize::from(snapshot.sprt.is_some());
    if count == 0 {
        return;
    }
    section(ui, None, |ui| {
        ui.columns(count, |columns| {
            if has_elo {
                let title = if snapshot.duel.is_some() { "Elo".to_owned() } else { tr!("column-rating") };
                by_games(&mut columns[0], &title, history, &elo, &[]);
            }
            if let Some(sprt) = &snapshot.sprt {
                let limits = [(sprt.lower, theme.window.danger), (sprt.upper, theme.window.good)];
                by_games(
                    &mut columns[count - 1],
                    "LLR",
                    history,
                    &[curve(theme.window.accent, 2.0, &|point| point.llr)],
                    &limits,
                );
            }
        });
    });
}

pub fn plot(ui: &mut Ui, title: &str, scale: &Scale, curves: &[Curve], limits: &[(f64, Color32)]) {
    ui.label(controls::strong(title));
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 160.0), Sense::hover());
    controls::name(&response, Role::Figure, || title.to_owned());
    if !ui.is_rect_visible(rect) {
        return;
    }
    let theme = Theme::of(ui);
    let painter = ui.painter();
    let area = Rect::from_min_max(rect.min + vec2(40.0, 6.0), rect.max - vec2(4.0, 18.0));
    let places = &scale.places;
    let (low, high) = scale.span;
    let pad = (high - low) * 0.08;
    let end = places.last().copied().unwrap_or(0);
    let y = |value: f64| {
        remap_clamp(value, low - pad..=high + pad, f64::from(area.bottom())..=f64::from(area.top())) as f32
    };
    let x = |place: &usize| area.left() + area.width() * *place as f32 / end.max(1) as f32;
    let label = |at, align, text: String| {
        painter.text(at, align, text, FontId::proportional(11.0), theme.window.faint_text)
    };

    let steps = (-9..15).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
    let step = steps.into_iter().find(|step| (high - low) / step <= 5.0).unwrap_or(high - low);
    for value in ((low / step).ceil() as i64..=(high / step).floor() as i64).map(|index| index as f64 * step)
    {
        let color = if value == 0.0 { theme.window.faint_text } else { theme.window.outline };
        painter.hline(area.x_range(), y(value), (1.0, color.gamma_multiply(0.7)));
        label(pos2(area.left() - 6.0, y(value)), Align2::RIGHT_CENTER, (value as f32).to_string());
    }
    for &(value, color) in limits {
        painter.extend(Shape::dashed_line(
            &[pos2(area.left(), y(value)), pos2(area.right(), y(value))],
            (1.2, color),
            5.0,
            4.0,
        ));
    }
    label(area.right_bottom() + vec2(0.0, 4.0), Align2::RIGHT_TOP, (scale.place)(end));
    for curve in curves {
        let points: Vec<_> = places
            .iter()
            .zip(&curve.values)
            .filter_map(|(point, value)| Some(pos2(x(point), y((*value)?))))
            .collect();
        painter.extend(
            points.windows(2).map(|pair| Shape::line_segment([pair[0], pair[1]], (curve.width, curve.color))),
        );
    }
    if let Some(pointer) = response.hover_pos() {
        let index = places.partition_point(|place| x(place) < pointer.x).min(places.len() - 1);
        painter.vline(x(&places[index]), area.y_range(), theme.outline());
        response.on_hover_ui_at_pointer(|ui| {
            ui.label(controls::strong((scale.place)(places[index])));
            for (curve, value) in curves.iter().filter_map(|curve| Some((curve, curve.values[index]?))) {
                ui.colored_label(curve.color.to_opaque(), (scale.value)(value));
            }
        });
    }
}
