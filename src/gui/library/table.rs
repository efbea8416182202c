//! The table of games. Only the rows in sight are laid out.

use std::collections::HashSet;

use egui::{Align, FontId, Key, Modifiers, Rect, Role, ScrollArea, Sense, Ui, vec2};

use super::actions::OpenGame;
use crate::gui::look::{Theme, controls, fonts};
use crate::gui::shell::Actions;
use crate::library::naming::label;
use crate::library::{Column, GameId, Order, Outcome, Reviewed, Score, Selected};
use crate::shogi::Color;
use crate::shogi::notation::Marks;
use crate::text::one_line;
use crate::tr;

const ROW: f32 = 28.0;

/// Each with its least width, its share of the spare room, and the width of the table from which it is shown.
const COLUMNS: [(Column, f32, f32, f32); 9] = [
    (Column::Date, 92.0, 0.0, 0.0),
    (Column::Player(Color::Black), 90.0, 1.0, 0.0),
    (Column::Player(Color::White), 90.0, 1.0, 0.0),
    (Column::Result, 72.0, 0.0, 0.0),
    (Column::Plies, 60.0, 0.0, 640.0),
    (Column::Opening, 130.0, 2.2, 0.0),
    (Column::Castle, 110.0, 1.2, 820.0),
    (Column::Event, 90.0, 0.8, 1050.0),
    (Column::Accuracy, 80.0, 0.0, 560.0),
];

#[derive(Default)]
pub struct Table {
    pub order: Order,
    /// The row that the keyboard is on, and the preview shows.
    pub current: Option<(usize, GameId)>,
    /// Those that are chosen beside it.
    pub chosen: HashSet<GameId>,
    /// Where a range that is chosen with Shift begins.
    anchor: usize,
    scrolls_to_current: bool,
}

/// Whether the keys are the page's: no control or dialog has them.
pub fn has_keys(ui: &Ui) -> bool {
    ui.memory(|memory| memory.focused().is_none() && memory.top_modal_layer().is_none())
        && !egui::Popup::is_any_open(ui)
}

pub fn is_pressed(ui: &Ui, modifiers: Modifiers, key: Key) -> bool {
    has_keys(ui) && ui.input_mut(|input| input.consume_key(modifiers, key))
}

fn title(column: Column, has_side: bool) -> String {
    match column {
        // They are not in the order of the players' columns then.
        Column::Opening if has_side => tr!("library-column-both", title = title(column, false)),
        Column::Date => tr!("library-column-date"),
        Column::Player(color) => format!("{} {}", Marks::Pieces.of(color), color.name()),
        Column::Result => tr!("library-column-result"),
        Column::Plies => tr!("library-column-moves"),
        Column::Opening => tr!("library-column-opening"),
        Column::Castle => tr!("library-column-castle"),
        Column::Event => tr!("library-column-event"),
        Column::Accuracy => tr!("library-column-accuracy"),
    }
}

/// With `has_side`, from the side for which the game was chosen.
pub fn result(Selected { game, side }: &Selected, has_side: bool) -> String {
    match (game.outcome, Score::of(game.outcome, *side)) {
        (Outcome::Unknown, _) => String::new(),
        (Outcome::Drawn, _) => tr!("library-drawn"),
        (Outcome::Won(winner), _) if !has_side => tr!("library-mark-won", mark = Marks::Pieces.of(winner)),
        (_, score) => tr!(if score == Some(Score::Win) { "library-won" } else { "library-lost" }),
    }
}

fn cell(column: Column, chosen @ Selected { game, side }: &Selected, has_side: bool) -> String {
    let both = |name: &dyn Fn(Color) -> Option<String>| match [*side, !*side].map(name) {
        [None, None] => String::new(),
        [Some(ours), Some(theirs)] if ours == theirs && column == Column::Opening => ours,
        names => names.map(|name| name.unwrap_or_else(|| "–".to_owned())).join(" / "),
    };
    let accuracy = |color: Color| {
        Some(format!("{:.0}", game.accuracy[color].filter(|_| game.reviewed == Reviewed::Wholly)?))
    };
    match column {
        Column::Date => game.began.map(|began| began.to_string()).unwrap_or_default(),
        Column::Player(color) => one_line(&game.players[color].name),
        Column::Result => result(chosen, has_side),
        Column::Plies => game.plies.to_string(),
        Column::Opening => {
            both(&|color| game.tags.of_side(color).opening().map(|name| label(name).to_owned()))
        }
        Column::Castle => both(&|color| game.tags.of_side(color).castle().map(|name| label(name).to_owned())),
        Column::Event => one_line(&game.event),
        Column::Accuracy if has_side => accuracy(*side).unwrap_or_default(),
        Column::Accuracy => both(&accuracy),
    }
}

/// The columns that fit `row`, each with its place.
fn places(mut row: Rect) -> Vec<(Column, Rect, Align)> {
    let width = row.width();
    let shown = || COLUMNS.iter().filter(move |&&(.., from)| width >= from);
    let spare =
        (width - shown().map(|column| column.1).sum::<f32>()) / shown().map(|column| column.2).sum::<f32>();
    let place = |&(column, least, share, _): &(Column, f32, f32, f32)| {
        let align = if matches!(column, Column::Plies | Column::Accuracy) { Align::Max } else { Align::Min };
        (column, controls::cut_left(&mut row, least + spare * share), align)
    };
    shown().map(place).collect()
}

impl Table {
    /// Keeps to the same game when the rows have changed.
    pub fn follow(&mut self, rows: &[Selected]) {
        let (place, id) = self.current.unwrap_or_default();
        let same = rows.iter().position(|row| row.game.id == id);
        let place = same.unwrap_or(place.min(rows.len().saturating_sub(1)));
        self.current = rows.get(place).map(|row| (place, row.game.id));
        if !self.chosen.is_empty() {
            self.chosen = rows.iter().map(|row| row.game.id).filter(|id| self.chosen.contains(id)).collect();
        }
    }

    pub fn go_to_top(&mut self) {
        (self.current, self.anchor, self.scrolls_to_current) = (None, 0, true);
    }

    /// The rows that are chosen, or else the current one.
    pub fn selection<'a>(&self, rows: &'a [Selected]) -> impl Iterator<Item = &'a Selected> {
        let current = self.current.map(|(_, id)| id).filter(|_| self.chosen.is_empty());
        rows.iter().filter(move |row| Some(row.game.id) == current || self.chosen.contains(&row.game.id))
    }

    fn go_to(&mut self, rows: &[Selected], place: usize, modifiers: Modifiers) {
        let Some(id) = rows.get(place).map(|row| row.game.id) else { return };
        if modifiers.shift {
            let anchor = self.anchor.min(rows.len() - 1);
            self.chosen = rows[anchor.min(place)..=anchor.max(place)].iter().map(|row| row.game.id).collect();
        } else if modifiers.command {
            let first = self.current.filter(|&(_, current)| self.chosen.is_empty() && current != id);
            self.chosen.extend(first.map(|(_, id)| id));
            if !self.chosen.remove(&id) {
                self.chosen.insert(id);
            }
        } else {
            self.chosen.clear();
            self.anchor = place;
        }
        self.current = Some((place, id));
    }

    pub fn read_keys(&mut self, ui: &Ui, rows: &[Selected]) {
        let page = (ui.available_height() / ROW).max(5.0) as usize - 4;
        let modifiers = Modifiers { shift: ui.input(|input| input.modifiers.shift), ..Modifiers::NONE };
        let steps = [
            (Key::ArrowUp, -1),
            (Key::ArrowDown, 1),
            (Key::PageUp, -(page as isize)),
            (Key::PageDown, page as isize),
            (Key::Home, isize::MIN),
            (Key::End, isize::MAX),
        ];
        for (key, step) in steps.into_iter().filter(|_| has_keys(ui)) {
            for _ in 0..ui.input_mut(|input| input.count_and_consume_key(modifiers, key)) {
                let place = self.current.map_or(0, |(place, _)| place.saturating_add_signed(step));
                self.go_to(rows, place.min(rows.len().saturating_sub(1)), modifiers);
                self.scrolls_to_current = true;
            }
        }
        if is_pressed(ui, Modifiers::COMMAND, Key::A) {
            self.chosen = rows.iter().map(|row| row.game.id).collect();
        }
    }

    fn heading(&mut self, ui: &mut Ui, has_side: bool) {
        let colors = &Theme::of(ui).window;
        let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
        for (column, place, align) in places(row.with_max_x(row.right() - 10.0)) {
            let response = ui.interact(place, ui.make_persistent_id(title(column, false)), Sense::click());
            controls::patch(ui, place, &response, false);
            controls::name(&response, Role::ColumnHeader, || title(column, has_side));
            let is_sorted = self.order.column == column;
            let falls = self.order.is_reversed != matches!(column, Column::Date | Column::Accuracy);
            let (arrow, ink) = if is_sorted {
                (if falls { " ↓" } else { " ↑" }, colors.text)
            } else {
                ("", colors.faint_text)
            };
            controls::text_in(
                ui,
                place.shrink2(vec2(6.0, 0.0)),
                align,
                &(title(column, has_side) + arrow),
                fonts::bold(12.0),
                ink,
            );
            if response.clicked() {
                self.order = Order { column, is_reversed: is_sorted && !self.order.is_reversed };
            }
        }
        ui.painter().hline(row.x_range(), row.bottom(), Theme::of(ui).outline());
    }

    /// `menu` fills the menu of a right click.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        rows: &[Selected],
        has_side: bool,
        opening: &dyn Fn(GameId) -> OpenGame,
        actions: &mut Actions,
        mut menu: impl FnMut(&mut Ui, &Self, &mut Actions),
    ) {
        ui.spacing_mut().item_spacing.y = 0.0;
        self.heading(ui, has_side);
        let width = ui.available_width();
        // Points are too coarse far down a list of a million, so each row is placed from the top of what is in sight.
        ScrollArea::vertical().id_salt("games").auto_shrink(false).animated(false).show_viewport(
            ui,
            |ui, seen| {
                let scale = (4_000_000.0 / (rows.len() as f32 * ROW)).min(1.0);
                let step = ROW * scale;
                ui.set_height(rows.len() as f32 * step + (1.0 - scale) * seen.height());
                let first = (seen.top() / step).max(0.0);
                let top = ui.max_rect().left_top() + vec2(0.0, seen.top());
                let in_sight = seen.height() / ROW;
                if let Some((place, _)) =
                    self.current.filter(|_| std::mem::take(&mut self.scrolls_to_current))
                {
                    let wanted = first.max(place as f32 + 1.0 - in_sight).min(place as f32);
                    ui.scroll_with_delta(vec2(0.0, (first - wanted) * step));
                }
                for (place, row) in rows.iter().enumerate().skip(first as usize).take(in_sight as usize + 2) {
                    let offset = ((place - first as usize) as f32 - first.fract()) * ROW;
                    let rect = Rect::from_min_size(top + vec2(0.0, offset.round()), vec2(width - 10.0, ROW));
                    let response = ui.interact(rect, ui.make_persistent_id(row.game.id), Sense::CLICK);
                    let is_chosen = self.chosen.contains(&row.game.id)
                        || self.chosen.is_empty() && self.current == Some((place, row.game.id));
                    controls::patch(ui, rect, &response, is_chosen);
                    paint_row(ui, rect, row, has_side);
                    controls::name(&response, Role::Row, || {
                        COLUMNS.map(|(column, ..)| cell(column, row, has_side)).join(" ")
                    });
                    if response.clicked() || response.secondary_clicked() && !is_chosen {
                        self.go_to(rows, place, ui.input(|input| input.modifiers));
                        ui.memory_mut(|memory| memory.stop_text_input());
                    }
                    if response.double_clicked() {
                        actions.push(opening(row.game.id));
                    }
                    response.context_menu(|ui| menu(ui, self, actions));
                }
            },
        );
    }
}

fn paint_row(ui: &Ui, rect: Rect, row: &Selected, has_side: bool) {
    let colors = &Theme::of(ui).window;
    for (column, place, align) in places(rect) {
        let is_winner = matches!(column, Column::Player(color) if row.game.outcome == Outcome::Won(color));
        let ink = match (column, Score::of(row.game.outcome, row.side)) {
            (Column::Result, Some(Score::Win)) if has_side => colors.good,
            (Column::Result, Some(Score::Loss)) if has_side => colors.danger,
            (Column::Date | Column::Plies | Column::Event | Column::Castle, _) => colors.faint_text,
            _ => colors.text,
        };
        let font = if is_winner { fonts::bold(13.0) } else { FontId::proportional(13.0) };
        controls::text_in(ui, place.shrink2(vec2(6.0, 0.0)), align, &cell(column, row, has_side), font, ink);
    }
}
