//! The command palette: all that the menus and keys can do, found by typing part of its name.

use egui::{Align, FontId, Key, Modifiers, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, pos2, vec2};

use super::menus::{self, MenuContext};
use super::tabs::Tab;
use crate::gui::look::follower::Follower;
use crate::gui::look::{Theme, controls, fonts};
use crate::gui::shell::{
    Actions, Command, Dialog, Flow, Menu, MenuEntry, MenuItem, MenuMark, Placement, TabAction, TabId, View,
};
use crate::i18n::{self, Language};
use crate::record::{Document, NodeId, Revision};
use crate::tr;

const ROW: f32 = 30.0;
const ROWS: usize = 11;

struct Row {
    item: MenuItem,
    /// The menu of the bar that it is in.
    menu: String,
    /// All that a search may match, in lower case.
    words: String,
}

#[derive(Clone, Copy, PartialEq)]
struct BoardPlace {
    tab: TabId,
    cursor: Option<NodeId>,
    revision: Option<Revision>,
}

#[derive(Default)]
pub struct Palette {
    /// They change only with `place`, so that little moves under the user's hand.
    rows: Vec<Row>,
    place: Option<BoardPlace>,
    search: String,
    chosen: usize,
    follower: Follower,
}

fn gather(rows: &mut Vec<Row>, menu: &str, path: &str, entries: Vec<MenuEntry>) {
    for entry in entries {
        match entry {
            MenuEntry::Item(item) => {
                rows.push(Row::new(MenuItem { label: format!("{path}{}", item.label), ..item }, menu))
            }
            MenuEntry::Nested(label, entries) => gather(rows, menu, &format!("{path}{label} › "), entries),
            MenuEntry::Rule => {}
        }
    }
}

impl Row {
    fn new(item: MenuItem, menu: &str) -> Self {
        let synonyms = item.command.map(Command::synonyms).unwrap_or_default();
        Self {
            words: format!("{} {menu} {synonyms} ", item.label).to_lowercase(),
            item,
            menu: menu.to_owned(),
        }
    }
}

fn rows(view: View, context: MenuContext, tabs: &[Tab]) -> Vec<Row> {
    let mut rows = Vec::new();
    for (key, contents) in menus::BAR {
        gather(&mut rows, &tr!(key), "", Menu::entries(view, |menu| contents(menu, context)));
    }
    gather(&mut rows, "", "", Menu::entries(view, |menu| menus::at_hand(menu, context)));
    for &command in Command::ALL {
        if rows.iter().all(|row| row.item.command != Some(command)) {
            rows.push(Row::new(MenuItem::of(command, view), ""));
        }
    }
    rows.retain(|row| row.item.command != Some(Command::Palette));
    let item = |tab: &Tab| MenuItem::new(tab.page.title(), TabAction::Select(tab.id));
    rows.extend(
        tabs.iter().filter(|tab| tab.id != view.tab).map(|tab| Row::new(item(tab), &tr!("palette-tab"))),
    );
    rows
}

impl Palette {
    /// Gathers the rows anew if the board has changed, for many are about the position on it.
    pub fn follow(&mut self, view: View, context: MenuContext, tabs: &[Tab]) {
        let place = Some(BoardPlace {
            tab: view.tab,
            cursor: view.board.map(Document::cursor),
            revision: view.board.map(Document::revision),
        });
        if std::mem::replace(&mut self.place, place) == place {
            return;
        }
        let mut own = rows(view, context, tabs);
        // Each answers to its English name too, which needs no input method.
        if i18n::language() != Language::English {
            let english = Language::English.speaking(|| rows(view, context, tabs));
            for (row, english) in own.iter_mut().zip(english) {
                row.words += &english.words;
            }
        }
        self.rows = own;
    }

    /// The rows that hold every word of the search: first those that can be done now, and of those the closest.
    fn found(&self) -> Vec<usize> {
        let search = self.search.trim().to_lowercase();
        let holds =
            |&index: &usize| search.split_whitespace().all(|word| self.rows[index].words.contains(word));
        let mut found: Vec<_> = (0..self.rows.len()).filter(holds).collect();
        found.sort_by_cached_key(|&index| {
            let Row { item, words, .. } = &self.rows[index];
            let length = if search.is_empty() { 0 } else { item.label.chars().count() };
            (!item.enabled, !words.starts_with(&search), item.label.contains('›'), length)
        });
        found
    }
}

impl Dialog for Palette {
    fn ui(&mut self, ui: &mut Ui, _: View, actions: &mut Actions) -> Flow {
        ui.set_width(620.0_f32.min(ui.content_rect().width() - 72.0));
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
        let id = ui.make_persistent_id("search");
        let hint = tr!("palette-hint");
        ui.memory_mut(|memory| memory.request_focus(id));
        let field = ui.add(controls::field(&mut self.search, &hint).id(id).font(FontId::proportional(16.0)));
        if !field.has_focus() || ui.is_sizing_pass() {
            ui.request_discard("the palette takes keys from its first frame");
        }
        let from = if field.accessible_name(hint).changed() { 0 } else { self.chosen };
        let found = self.found();
        self.chosen = (from + down).saturating_sub(up).min(found.len().saturating_sub(1));

        let mut picked = found.get(self.chosen).copied().filter(|_| enter > 0);
        let height = (ROW * found.len().clamp(1, ROWS) as f32).min(ui.content_rect().height() - 180.0);
        ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
            if found.is_empty() {
                return controls::placeholder(ui, tr!("palette-none"));
            }
            ui.spacing_mut().item_spacing.y = 0.0;
            let chosen = Rect::from_min_size(pos2(0.0, self.chosen as f32 * ROW), vec2(0.0, ROW));
            let size = vec2(0.0, found.len() as f32 * ROW);
            self.follower.show(ui, ScrollArea::vertical(), chosen, size, |area, ui| {
                area.show_rows(ui, ROW, found.len(), |ui, places| {
                    for place in places {
                        if row(ui, &self.rows[found[place]], place == self.chosen) {
                            picked = Some(found[place]);
                        }
                    }
                })
            });
        });
        let Some(index) = picked.filter(|&index| self.rows[index].item.enabled) else { return Flow::Stay };
        actions.push(self.rows.swap_remove(index).item.action);
        Flow::Close
    }

    fn placement(&self) -> Placement {
        Placement::Top
    }
}

/// Returns whether it was clicked.
fn row(ui: &mut Ui, Row { item, menu, .. }: &Row, chosen: bool) -> bool {
    let colors = Theme::of(ui).window;
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::CLICK);
    controls::patch(ui, rect, &response, chosen);
    response.widget_info(|| WidgetInfo::selected(Role::ListItem, item.enabled, chosen, &item.label));
    let mut rect = rect.shrink2(vec2(10.0, 0.0));
    let menu_cell = controls::cut_right(&mut rect, 84.0);
    let is_on = matches!(item.mark, Some(MenuMark::Tick(true) | MenuMark::Choice(true)));
    let aside = if is_on { "✓".to_owned() } else { item.shortcut(ui) };
    let ink = if item.enabled { colors.text } else { colors.faint_text.gamma_multiply(0.7) };
    let aside = controls::text_in(ui, rect, Align::Max, &aside, fonts::bold(12.0), colors.accent);
    controls::text_in(
        ui,
        rect.with_max_x(aside.left() - 6.0),
        Align::Min,
        &item.label,
        FontId::proportional(14.0),
        ink,
    );
    controls::text_in(ui, menu_cell, Align::Max, menu, FontId::proportional(12.0), colors.faint_text);
    response.clicked()
}
