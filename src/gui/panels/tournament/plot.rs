//! Elo and the log-likelihood ratio, game by game.

use egui::{Align2, Color32, FontId, Rect, Role, Sense, Shape, Ui, pos2, remap_clamp, vec2};

use super::section;
use crate::gui::look::{Theme, controls};
use crate::tournament::{Point, Snapshot};
use crate::tr;

struct Curve {
    color: Color32,
    width: f32,
    /// A value for each point of the history.
    values: Vec<Option<f64>>,
}

pub fn plots(ui: &mut Ui, snapshot: &Snapshot) {
    let (theme, history) = (Theme::of(ui), &snapshot.history);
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
    section(ui, None, |ui| {
        ui.columns(1 + usize::from(snapshot.sprt.is_some()), |columns| {
            plot(&mut columns[0], "Elo", history, &elo, &[]);
            if let Some(sprt) = &snapshot.sprt {
                let limits = [(sprt.lower, theme.window.danger), (sprt.upper, theme.window.good)];
                plot(
                    &mut columns[1],
                    "LLR",
                    history,
                    &[curve(theme.window.accent, 2.0, &|point| point.llr)],
                    &limits,
                );
            }
        });
    });
}

fn plot(ui: &mut Ui, title: &str, history: &[Point], curves: &[Curve], limits: &[(f64, Color32)]) {
    ui.label(controls::strong(title));
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 160.0), Sense::hover());
    controls::name(&response, Role::Figure, || title.to_owned());
    let (theme, painter) = (Theme::of(ui), ui.painter());
    let area = Rect::from_min_max(rect.min + vec2(40.0, 6.0), rect.max - vec2(4.0, 18.0));
    // The first few games swing wildly, and would flatten all the rest.
    let settled =
        curves.iter().flat_map(|curve| curve.values.iter().skip(history.len() / 8).flatten().copied());
    let (low, high) = settled
        .chain(limits.iter().map(|&(value, _)| value))
        .fold((-1.0_f64, 1.0_f64), |(low, high), value| (low.min(value), high.max(value)));
    let (pad, games) = ((high - low) * 0.08, history.last().map_or(1, |point| point.games));
    let y = |value: f64| {
        remap_clamp(value, low - pad..=high + pad, f64::from(area.bottom())..=f64::from(area.top())) as f32
    };
    let x = |point: &Point| area.left() + area.width() * point.games as f32 / games as f32;
    let label = |at, align, text: String| {
        painter.text(at, align, text, FontId::proportional(11.0), theme.window.faint_text)
    };

    let steps = (0..6).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
    let step = steps.into_iter().find(|step| (high - low) / step <= 5.0).unwrap_or(high - low);
    for value in ((low / step).ceil() as i64..=(high / step).floor() as i64).map(|index| index as f64 * step)
    {
        let color = if value == 0.0 { theme.window.faint_text } else { theme.window.outline };
        painter.hline(area.x_range(), y(value), (1.0, color.gamma_multiply(0.7)));
        label(pos2(area.left() - 6.0, y(value)), Align2::RIGHT_CENTER, value.to_string());
    }
    for &(value, color) in limits {
        painter.extend(Shape::dashed_line(
            &[pos2(area.left(), y(value)), pos2(area.right(), y(value))],
            (1.2, color),
            5.0,
            4.0,
        ));
    }
    label(
        area.right_bottom() + vec2(0.0, 4.0),
        Align2::RIGHT_TOP,
        tr!("tournament-game-count", count = games),
    );
    for curve in curves {
        let points: Vec<_> = history
            .iter()
            .zip(&curve.values)
            .filter_map(|(point, value)| Some(pos2(x(point), y((*value)?))))
            .collect();
        painter.extend(
            points.windows(2).map(|pair| Shape::line_segment([pair[0], pair[1]], (curve.width, curve.color))),
        );
    }
    if let Some(pointer) = response.hover_pos() {
        let index = history.partition_point(|point| x(point) < pointer.x).min(history.len() - 1);
        painter.vline(x(&history[index]), area.y_range(), theme.outline());
        response.on_hover_ui_at_pointer(|ui| {
            ui.label(controls::strong(tr!("tournament-game-count", count = history[index].games)));
            for (curve, value) in curves.iter().filter_map(|curve| Some((curve, curve.values[index]?))) {
                ui.colored_label(curve.color.to_opaque(), format!("{value:+.1}"));
            }
        });
    }
}
