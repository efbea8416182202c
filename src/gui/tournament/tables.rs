//! The tables that have a row for each engine.

use egui::scroll_area::ScrollBarVisibility::{AlwaysHidden, VisibleWhenNeeded};
use egui::{Align, Color32, FontId, Rect, Role, ScrollArea, Sense, Ui, vec2};

use crate::gui::look::{Theme, controls, figures, fonts};
use crate::gui::shell::panes::section;
use crate::tournament::{Snapshot, Tally};
use crate::tr;

const ROW: f32 = 26.0;

/// A row that starts with an engine's place, colour and name, with `cells` of `widths` at its end.
fn row(
    ui: &mut Ui,
    width: f32,
    engine: Option<(usize, Option<usize>, &str)>,
    cells: &[(f32, String)],
) -> Vec<Rect> {
    let (mut rect, response) = ui.allocate_exact_size(vec2(width, ROW), Sense::hover());
    let theme = Theme::of(ui);
    let (font, ink) = match engine {
        Some(_) => (FontId::proportional(13.5), theme.window.text),
        None => (FontId::proportional(12.0), theme.window.faint_text),
    };
    if engine.is_some() {
        ui.painter().hline(rect.x_range(), rect.top(), (1.0, theme.window.outline.gamma_multiply(0.6)));
    }
    let mut places: Vec<_> =
        cells.iter().rev().map(|&(width, _)| controls::cut_right(&mut rect, width)).collect();
    places.reverse();
    for (&place, (_, text)) in places.iter().zip(cells).filter(|(place, _)| ui.is_rect_visible(**place)) {
        controls::text_in(ui, place.shrink2(vec2(6.0, 0.0)), Align::Max, text, font.clone(), ink);
    }
    if let Some((rank, index, name)) = engine {
        controls::text_in(
            ui,
            controls::cut_left(&mut rect, if rank < 99 { 22.0 } else { 30.0 }),
            Align::Min,
            &(rank + 1).to_string(),
            font,
            theme.window.faint_text,
        );
        if let Some(index) = index {
            let dot = controls::cut_left(&mut rect, 16.0).center() - vec2(3.0, 0.0);
            ui.painter().circle_filled(dot, 4.0, theme.series(index));
        }
        controls::text_in(ui, rect, Align::Min, name, fonts::bold(13.5), ink);
        let texts = || {
            [name]
                .into_iter()
                .chain(cells.iter().map(|(_, text)| text.as_str()))
                .collect::<Vec<_>>()
                .join(", ")
        };
        controls::name(&response, Role::Row, texts);
        response.on_hover_text_at_pointer(name);
    }
    places
}

/// egui keeps the bar in sight even while its table is below the page's edge.
fn sideways(ui: &Ui) -> ScrollArea {
    let is_below = ui.cursor().top() > ui.clip_rect().bottom();
    ScrollArea::horizontal().scroll_bar_visibility(if is_below { AlwaysHidden } else { VisibleWhenNeeded })
}

pub struct NamedRow<'a> {
    /// Which of the theme's series gives it a colour.
    pub series: Option<usize>,
    pub name: &'a str,
    pub cells: Vec<String>,
}

/// Numbered rows in columns as wide as their text. It scrolls sideways where they do not fit.
pub fn text_table(ui: &mut Ui, id: usize, heads: &[String], rows: Vec<NamedRow<'_>>) {
    let measure =
        |text: &str, font| ui.painter().layout_no_wrap(text.to_owned(), font, Color32::WHITE).size().x;
    let mut widths: Vec<_> = heads.iter().map(|head| measure(head, FontId::proportional(12.0))).collect();
    let mut names = 0.0f32;
    for row in &rows {
        // With no colour, only its name tells a row apart.
        let most = if row.series.is_some() { 84.0 } else { 220.0 };
        names = names.max(measure(row.name, fonts::bold(13.5)).min(most));
        for (width, cell) in widths.iter_mut().zip(&row.cells) {
            *width = width.max(measure(cell, FontId::proportional(13.5)));
        }
    }
    for width in &mut widths {
        // In steps, so that a column keeps its width while its numbers change.
        *width = (*width / 8.0).ceil().max(3.0) * 8.0 + 12.0;
    }
    let width = ui.available_width().max(40.0 + names + widths.iter().sum::<f32>());
    let cells = |texts: Vec<String>| widths.iter().copied().zip(texts).collect::<Vec<_>>();
    sideways(ui).id_salt(("table", id)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        row(ui, width, None, &cells(heads.to_vec()));
        for (rank, named) in rows.into_iter().enumerate() {
            row(ui, width, Some((rank, named.series, named.name)), &cells(named.cells));
        }
    });
}

pub fn by_engine(ui: &mut Ui, snapshot: &Snapshot) {
    for (index, table) in snapshot.engine_tables().into_iter().enumerate() {
        let rows = table.rows.into_iter().map(|row| NamedRow {
            series: Some(row.engine),
            name: &snapshot.engines[row.engine],
            cells: row.cells,
        });
        section(ui, Some(table.title), |ui| text_table(ui, index, &table.heads, rows.collect()));
    }
}

pub fn standings(ui: &mut Ui, snapshot: &Snapshot) {
    section(ui, Some(tr!("tournament-standings")), |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let width = ui.available_width();
        let widths = [62.0, 132.0, 62.0, 108.0];
        // In a narrow window only the tally stands beside the names.
        let shown = if width < 520.0 { 1..2 } else { 0..4 - usize::from(snapshot.duel.is_some()) };
        let cells =
            |texts: [String; 4]| widths.into_iter().zip(texts).collect::<Vec<_>>()[shown.clone()].to_vec();
        row(
            ui,
            width,
            None,
            &cells(["column-points", "column-tally", "column-score", "column-rating"].map(|key| tr!(key))),
        );
        for (rank, standing) in snapshot.standings.iter().enumerate() {
            let tally = standing.tally;
            let score = tally.score().map(figures::percent).unwrap_or_default();
            let rating = snapshot.rating_text(standing).unwrap_or_default();
            let engine = Some((rank, Some(standing.engine), snapshot.engines[standing.engine].as_str()));
            row(ui, width, engine, &cells([tally.points().to_string(), tally.to_string(), score, rating]));
        }
    });
}

pub fn crosstable(ui: &mut Ui, snapshot: &Snapshot) {
    let order: Vec<_> = snapshot.standings.iter().map(|standing| standing.engine).collect();
    if order.len() < 3 {
        return;
    }
    section(ui, Some(tr!("tournament-crosstable")), |ui| {
        let longest =
            snapshot.crosstable.iter().flatten().map(|tally| tally.to_string().len()).max().unwrap_or(5);
        let cell = 24.0 + 8.0 * longest as f32;
        let width = ui.available_width().max(170.0 + cell * order.len() as f32);
        sideways(ui).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            row(ui, width, None, &(1..=order.len()).map(|rank| (cell, rank.to_string())).collect::<Vec<_>>());
            for (rank, &engine) in order.iter().enumerate() {
                let tallies: Vec<Tally> =
                    order.iter().map(|&other| snapshot.crosstable[engine][other]).collect();
                let text = |tally: &Tally| {
                    (cell, if tally.games() == 0 { "·".to_owned() } else { tally.to_string() })
                };
                let places = row(
                    ui,
                    width,
                    Some((rank, Some(engine), &snapshot.engines[engine])),
                    &tallies.iter().map(text).collect::<Vec<_>>(),
                );
                for (place, score) in
                    places.into_iter().zip(tallies).filter_map(|(place, tally)| Some((place, tally.score()?)))
                {
                    let colors = &Theme::of(ui).window;
                    let tint = if score > 0.5 { colors.good } else { colors.danger };
                    ui.painter().rect_filled(
                        place.shrink(2.0),
                        4,
                        tint.gamma_multiply((score - 0.5).abs() as f32 * 0.36),
                    );
                }
            }
        });
    });
}
