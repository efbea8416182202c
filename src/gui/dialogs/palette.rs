//! The command palette: all that the menus and keys can do, found by typing part of its name.

use egui::{Align, FontId, Key, Modifiers, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, pos2, vec2};

use super::Flow;
use crate::gui::Command;
use crate::gui::action::{Action, Actions};
use crate::gui::look::follower::Follower;
use crate::gui::look::{Theme, controls, fonts};
use crate::gui::menus::{BAR, Entry, Item, Mark, Menu};
use crate::gui::panels::View;
use crate::gui::panels::welcome::Offers;
use crate::gui::state::{Tab, TabId};
use crate::i18n::{self, Language};
use crate::record::{NodeId, Revision};
use crate::tr;

const ROW: f32 = 30.0;
const ROWS: usize = 11;

struct Row {
    item: Item,
    /// The menu of the bar that it is in.
    menu: String,
    /// All that a search may match, in lower case.
    words: String,
}

#[derive(Default)]
pub struct Palette {
    /// They change only with `place`, so that little moves under the user's hand.
    rows: Vec<Row>,
    place: Option<(TabId, NodeId, Revision)>,
    search: String,
    chosen: usize,
    follower: Follower,
}

fn gather(rows: &mut Vec<Row>, menu: &str, path: &str, entries: Vec<Entry>) {
    for entry in entries {
        match entry {
            Entry::Item(item) => {
                rows.push(Row::new(Item { label: format!("{path}{}", item.label), ..item }, menu))
            }
            Entry::Nested(label, entries) => gather(rows, menu, &format!("{path}{label} › "), entries),
            Entry::Rule => {}
        }
    }
}

impl Row {
    fn new(item: Item, menu: &str) -> Self {
        let synonyms =
            if let Action::Command(command) = item.action { command.synonyms() } else { String::new() };
        Self {
            words: format!("{} {menu} {synonyms} ", item.label).to_lowercase(),
            item,
            menu: menu.to_owned(),
        }
    }
}

fn rows(view: View, tabs: &[Tab], offers: &Offers) -> Vec<Row> {
    let mut rows = Vec::new();
    for (key, contents) in BAR {
        gather(&mut rows, &tr!(key), "", Menu::entries(view, contents));
    }
    gather(&mut rows, "", "", Menu::entries(view, |menu| menu.at_hand(offers)));
    for &command in Command::ALL {
        if rows.iter().all(|row| row.item.action != command.into()) {
            rows.push(Row::new(Item::of(command, view), ""));
        }
    }
    rows.retain(|row| row.item.action != Command::Palette.into());
    let item =
        |tab: &Tab| Item { label: tab.title(), action: Action::SelectTab(tab.id), enabled: true, mark: None };
    rows.extend(
        tabs.iter().filter(|tab| tab.id != view.tab.id).map(|tab| Row::new(item(tab), &tr!("palette-tab"))),
    );
    rows
}

impl Palette {
    /// Gathers the rows anew if the board has changed, for many are about the position on it.
    pub fn follow(&mut self, view: View, tabs: &[Tab], offers: &Offers) {
        let place = Some((view.tab.id, view.tab.document.cursor(), view.tab.document.revision()));
        if std::mem::replace(&mut self.place, place) == place {
            return;
        }
        let mut own = rows(view, tabs, offers);
        // Each answers to its English name too, which needs no input method.
        if i18n::language() != Language::English {
            for english in Language::English.speaking(|| rows(view, tabs, offers)) {
                let same = own.iter_mut().find(|row| row.item.action == english.item.action);
                if let Some(row) = same {
                    row.words += &english.words;
                }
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

    pub(super) fn ui(&mut self, ui: &mut Ui, actions: &mut Actions) -> Flow {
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
        let action = picked.map(|index| &self.rows[index].item).filter(|item| item.enabled);
        actions.0.extend(action.map(|item| item.action.clone()));
        Flow::close_if(action.is_some())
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
    let is_on = matches!(item.mark, Some(Mark::Tick(true) | Mark::Choice(true)));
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
