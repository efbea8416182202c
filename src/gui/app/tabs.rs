//! The open tabs, and which of them is the active one.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::gui::page::Page;
use crate::gui::shell::TabId;

pub struct Tab {
    pub id: TabId,
    pub page: Page,
}

pub struct Tabs {
    /// Never empty.
    tabs: Vec<Tab>,
    active: usize,
}

impl Tab {
    fn new(page: Page) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self { id: TabId(NEXT.fetch_add(1, Ordering::Relaxed)), page }
    }
}

impl Default for Tabs {
    fn default() -> Self {
        Self { tabs: vec![Tab::new(Page::default())], active: 0 }
    }
}

impl Tabs {
    pub fn all(&self) -> &[Tab] {
        &self.tabs
    }

    pub fn all_mut(&mut self) -> &mut [Tab] {
        &mut self.tabs
    }

    pub fn active(&self) -> &Tab {
        &self.tabs[self.active]
    }

    pub fn active_mut(&mut self) -> &mut Tab {
        &mut self.tabs[self.active]
    }

    pub fn page_mut(&mut self, id: TabId) -> Option<&mut Page> {
        let index = self.index_of(id)?;
        Some(&mut self.tabs[index].page)
    }

    pub fn index_of(&self, id: TabId) -> Option<usize> {
        self.tabs.iter().position(|tab| tab.id == id)
    }

    /// Returns whether the tab is still open.
    pub fn select(&mut self, id: TabId) -> bool {
        let Some(index) = self.index_of(id) else { return false };
        self.active = index;
        true
    }

    /// Goes `by` tabs to the right, and round from the last to the first.
    pub fn cycle(&mut self, by: isize) {
        self.active = (self.active as isize + by).rem_euclid(self.tabs.len() as isize) as usize;
    }

    /// Shows `page` in a tab at the end.
    pub fn push(&mut self, page: Page) {
        self.tabs.push(Tab::new(page));
        self.active = self.tabs.len() - 1;
    }

    /// Shows `page`, in the place of the active tab if that is blank.
    pub fn open(&mut self, page: Page) {
        if self.active().page.is_blank() {
            *self.active_mut() = Tab::new(page);
        } else {
            self.push(page);
        }
    }

    pub fn remove(&mut self, id: TabId) -> Option<Page> {
        let index = self.index_of(id)?;
        let removed = self.tabs.remove(index);
        if self.tabs.is_empty() {
            self.tabs.push(Tab::new(Page::default()));
        }
        self.active = (self.active - usize::from(index < self.active)).min(self.tabs.len() - 1);
        Some(removed.page)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gui::record::OpenRecord;

    fn named(name: &str) -> Page {
        Page::Record(Box::new(OpenRecord { source: Some(name.into()), ..OpenRecord::default() }.into()))
    }

    fn tabs_named(names: &[&str]) -> Tabs {
        let mut tabs = Tabs::default();
        for name in names {
            tabs.open(named(name));
        }
        tabs
    }

    #[test]
    fn a_page_takes_the_place_of_a_blank_tab_only() {
        let titles: Vec<_> = tabs_named(&["a", "b"]).all().iter().map(|tab| tab.page.title()).collect();
        assert_eq!(titles, ["a", "b"]);
    }

    #[test]
    fn closing_another_tab_keeps_the_active_one_and_the_last_leaves_a_blank() {
        let mut tabs = tabs_named(&["a", "b", "c"]);
        let [a, b, c] = [0, 1, 2].map(|index| tabs.all()[index].id);
        tabs.cycle(2);
        tabs.remove(a);
        assert_eq!(tabs.active().id, b);
        assert!(!tabs.select(a));

        tabs.remove(b);
        assert_eq!(tabs.active().id, c);
        tabs.remove(c);
        assert!(tabs.active().page.is_blank());
    }
}
