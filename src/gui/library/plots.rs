//! Figures as bars and curves. Each has its count, is pale while that is too small, and leads to its games.

use std::sync::Arc;

use egui::{Align, Align2, Color32, FontId, Rect, Response, Role, Sense, Shape, Ui, pos2, vec2};

use super::form::Narrowing;
use super::page::PageEdit;
use crate::gui::look::{Theme, controls, fonts};
use crate::gui::shell::Actions;
use crate::library::GameId;
use crate::library::statistics::{FEW_GAMES, Figure};
use crate::tr;

pub const ROW: f32 = 26.0;
const MOST_PERIODS: usize = 24;

pub fn its_games(title: String, games: impl IntoIterator<Item = GameId>) -> PageEdit {
    PageEdit::Narrow(Narrowing::Games { title, games: Arc::new(games.into_iter().collect()) })
}

fn describe(title: &str, figure: &Figure) -> String {
    let Figure { games, wins, draws, losses, .. } = figure;
    let mut lines = vec![
        title.to_owned(),
        tr!("library-tally", count = games.len(), wins = wins, draws = draws, losses = losses),
    ];
    lines.extend(
        figure.accuracy.value().map(|accuracy| format!("{} {accuracy:.1}", tr!("library-column-accuracy"))),
    );
    lines.extend(figure.is_small().then(|| tr!("library-too-few")));
    lines.join("\n")
}

fn lead_to_games(response: Response, title: &str, figure: &Figure, actions: &mut Actions) {
    controls::name(&response, Role::Link, || describe(title, figure).replace('\n', " "));
    if response.on_hover_ui(|ui| _ = ui.label(describe(title, figure))).clicked() {
        actions.push(its_games(title.to_owned(), figure.games.iter().copied()));
    }
}

/// Parts side by side, each with its count if there is room.
pub fn split_bar(
    ui: &Ui,
    rect: Rect,
    parts: [(usize, Color32); 3],
    is_pale: bool,
    label: impl Fn(usize) -> String,
) {
    let total: usize = parts.iter().map(|(count, _)| count).sum();
    let theme = Theme::of(ui);
    ui.painter().rect_filled(rect, 3, theme.window.hover);
    let mut rest = rect;
    for (count, color) in parts.into_iter().filter(|&(count, _)| count > 0) {
        let part = controls::cut_left(&mut rest, rect.width() * count as f32 / total as f32);
        let color = if is_pale { theme.window.panel.lerp_to_gamma(color, 0.42) } else { color };
        let painter = ui.painter().with_clip_rect(part.intersect(ui.clip_rect()));
        painter.rect_filled(rect, 3, color);
        let ink = if color.intensity() > 0.5 { Color32::from_gray(20) } else { Color32::WHITE };
        let text = painter.layout_no_wrap(label(count), FontId::proportional(11.0), ink);
        if text.size().x + 4.0 <= part.width() {
            painter.galley(part.center() - text.size() / 2.0, text, ink);
        }
    }
    ui.painter().rect_stroke(rect, 3, theme.outline(), egui::StrokeKind::Inside);
}

/// The name, the count, the bar, and two numbers.
fn cells(mut row: Rect) -> [Rect; 5] {
    row = row.shrink2(vec2(6.0, 0.0));
    let [second, first] = [66.0, 54.0].map(|width| controls::cut_right(&mut row, width));
    let bar = (row.width() * 0.42).min(260.0);
    let bar = controls::cut_right(&mut row, bar).shrink2(vec2(0.0, 5.0));
    controls::cut_right(&mut row, 10.0);
    let count = controls::cut_right(&mut row, 50.0);
    [row, count, bar, first, second]
}

fn heading(ui: &mut Ui, titles: [String; 4]) {
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::hover());
    let aligns = [Align::Max, Align::Center, Align::Max, Align::Max];
    for ((place, title), align) in cells(row)[1..].iter().zip(titles).zip(aligns) {
        controls::text_in(
            ui,
            *place,
            align,
            &title,
            FontId::proportional(11.0),
            Theme::of(ui).window.faint_text,
        );
    }
}

fn row(
    ui: &mut Ui,
    title: &str,
    figure: &Figure,
    texts: [String; 3],
    actions: &mut Actions,
    bar: impl FnOnce(&Ui, Rect),
) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click());
    if ui.is_rect_visible(rect) {
        controls::patch(ui, rect, &response, false);
        let colors = &Theme::of(ui).window;
        let [name, count, place, first, second] = cells(rect);
        controls::text_in(ui, name, Align::Min, title, FontId::proportional(13.0), colors.text);
        let ink = if figure.is_small() { colors.faint_text } else { colors.text };
        for (place, text) in [count, first, second].into_iter().zip(texts) {
            controls::text_in(ui, place, Align::Max, &text, FontId::proportional(13.0), ink);
        }
        bar(ui, place);
    }
    lead_to_games(response, title, figure, actions);
}

fn counted(count: usize, figure: &Figure) -> String {
    format!("{}{count}", if figure.is_small() { "* " } else { "" })
}

/// Often only a few of a figure's games are reviewed.
fn accuracy(figure: &Figure) -> String {
    let few = if figure.accuracy.count < FEW_GAMES { "* " } else { "" };
    figure.accuracy.value().map_or_else(|| "–".to_owned(), |accuracy| format!("{few}{accuracy:.0}"))
}

pub fn results<'a>(ui: &mut Ui, figures: impl Iterator<Item = (String, &'a Figure)>, actions: &mut Actions) {
    let colors = Theme::of(ui).window;
    ui.spacing_mut().item_spacing.y = 0.0;
    heading(
        ui,
        [
            tr!("library-games-column"),
            tr!("library-won-drawn-lost"),
            tr!("library-score"),
            tr!("library-column-accuracy"),
        ],
    );
    for (title, figure) in figures {
        let score = figure.score().map_or_else(|| "–".to_owned(), |score| format!("{score:.0}%"));
        let parts =
            [(figure.wins, colors.good), (figure.draws, colors.faint_text), (figure.losses, colors.danger)];
        let bar = |ui: &Ui, rect| split_bar(ui, rect, parts, figure.is_small(), |count| count.to_string());
        row(ui, &title, figure, [counted(figure.games.len(), figure), score, accuracy(figure)], actions, bar);
    }
}

/// For figures that count moves.
pub fn mistakes<'a>(
    ui: &mut Ui,
    figures: impl Iterator<Item = (String, &'a Figure)> + Clone,
    actions: &mut Actions,
) {
    let colors = Theme::of(ui).window;
    let share = |figure: &Figure| figure.mistakes as f32 / figure.accuracy.count.max(1) as f32;
    let most = figures.clone().map(|(_, figure)| share(figure)).fold(0.1, f32::max);
    ui.spacing_mut().item_spacing.y = 0.0;
    heading(
        ui,
        [tr!("library-column-moves"), tr!("library-mistakes"), String::new(), tr!("library-column-accuracy")],
    );
    for (title, figure) in figures {
        let bar = |ui: &Ui, rect: Rect| {
            let fill = colors.warning.gamma_multiply(if figure.is_small() { 0.42 } else { 1.0 });
            ui.painter().rect_filled(rect, 3, colors.hover);
            ui.painter().rect_filled(
                rect.with_max_x(rect.left() + rect.width() * share(figure) / most),
                3,
                fill,
            );
        };
        let texts = [
            counted(figure.accuracy.count, figure),
            format!("{:.0}%", 100.0 * share(figure)),
            accuracy(figure),
        ];
        row(ui, &title, figure, texts, actions, bar);
    }
}

/// The score and the accuracy of the latest periods, above each period's count.
pub fn over_time(ui: &mut Ui, periods: &[(String, &Figure)], actions: &mut Actions) {
    let theme = Theme::of(ui);
    let (colors, small) = (theme.window, FontId::proportional(11.0));
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 190.0), Sense::hover());
    let counts = ui.painter().layout_no_wrap(tr!("library-games-column"), small.clone(), colors.faint_text);
    let plot = Rect::from_min_max(
        rect.min + vec2(counts.size().x.max(28.0) + 6.0, 24.0),
        rect.max - vec2(0.0, 36.0),
    );
    let periods = &periods[periods.len().saturating_sub(MOST_PERIODS.min((plot.width() / 26.0) as usize))..];
    let width = plot.width() / periods.len().max(1) as f32;
    let y = |percent: f64| plot.bottom() - plot.height() * percent as f32 / 100.0;
    for percent in [0.0, 50.0, 100.0] {
        ui.painter().hline(plot.x_range(), y(percent), theme.outline());
        ui.painter().text(
            pos2(plot.left() - 6.0, y(percent)),
            Align2::RIGHT_CENTER,
            format!("{percent}"),
            small.clone(),
            colors.faint_text,
        );
    }
    let place = Align2::RIGHT_CENTER.anchor_size(plot.left_bottom() + vec2(-6.0, 13.0), counts.size());
    ui.painter().galley(place.min, counts, colors.faint_text);
    let labelled = (64.0 / width).ceil() as usize;
    for (at, (title, figure)) in periods.iter().enumerate() {
        let column = Rect::from_min_size(
            pos2(plot.left() + width * at as f32, plot.top()),
            vec2(width, rect.bottom() - plot.top()),
        );
        let response = ui.interact(column, ui.make_persistent_id(title), Sense::click());
        controls::patch(ui, column, &response, false);
        let under = |offset: f32, text: String| {
            ui.painter().text(
                pos2(column.center().x, plot.bottom() + offset),
                Align2::CENTER_CENTER,
                text,
                small.clone(),
                colors.faint_text,
            )
        };
        under(13.0, counted(figure.games.len(), figure).replace(' ', ""));
        if (periods.len() - 1 - at) % labelled == labelled / 2 || periods.len() <= labelled / 2 {
            under(28.0, title.clone());
        }
        lead_to_games(response, title, figure, actions);
    }
    type Value = fn(&Figure) -> Option<f64>;
    let curves: [(String, Color32, &str, Value); 2] = [
        (tr!("library-score"), colors.accent, "●", Figure::score),
        (tr!("library-column-accuracy"), colors.warning, "◆", |figure| figure.accuracy.value()),
    ];
    let mut legend = rect.right_top();
    for (name, color, mark, value) in curves.into_iter().rev() {
        let point = |(at, (_, figure)): (usize, &(String, &Figure))| {
            Some((pos2(plot.left() + width * (at as f32 + 0.5), y(value(figure)?)), figure.is_small()))
        };
        let points: Vec<_> = periods.iter().enumerate().filter_map(point).collect();
        ui.painter().add(Shape::line(points.iter().map(|&(point, _)| point).collect(), (1.6, color)));
        for &(point, is_small) in &points {
            let color = if is_small { colors.panel.lerp_to_gamma(color, 0.5) } else { color };
            ui.painter().text(point, Align2::CENTER_CENTER, mark, FontId::proportional(10.0), color);
        }
        if !points.is_empty() {
            legend.x = ui
                .painter()
                .text(legend, Align2::RIGHT_TOP, format!("{mark} {name}"), fonts::bold(11.0), color)
                .left()
                - 14.0;
        }
    }
}
