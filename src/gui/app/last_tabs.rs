//! Bringing the tabs back after a proper exit. Their files are read again, as they are by then.

use std::fs;

use super::kept::KeptTab;
use super::tabs::Tabs;
use crate::config::{Home, Stored};
use crate::gui::record::reading;
use crate::gui::shell::Shell;
use crate::gui::stored::{LastTabs, TabCopy};
use crate::library::Library;
use crate::record::Record;
use crate::tr;

/// The tabs that have been read, or why one could not be. As an action, they open.
pub struct ReadTabs {
    tabs: Vec<KeptTab>,
    active: usize,
}

pub fn look_for(shell: &mut Shell) {
    let home = shell.home.clone();
    shell.on_disk(move || take(&home), |shell, tabs| shell.push(tabs));
}

/// The list is removed, so that a second window does not open them too.
fn take(home: &Home) -> ReadTabs {
    let LastTabs { tabs, active } = home.load().unwrap_or_default();
    forget(home);
    let kept = |copy| {
        read(copy, home).map_or_else(KeptTab::Gone, |(copy, record)| KeptTab::read(copy, record, home))
    };
    ReadTabs { tabs: tabs.into_iter().map(kept).collect(), active }
}

fn forget(home: &Home) {
    let _ = fs::remove_file(home.settings.join(LastTabs::FILE));
}

fn read(copy: TabCopy, home: &Home) -> Result<(TabCopy, Record), String> {
    if let Some(id) = copy.library_game {
        let record = Library::open(&home.library()).and_then(|library| library.record(id));
        return Ok((TabCopy { is_saved: true, ..copy }, record.map_err(|error| error.to_string())?));
    }
    let Some(file) = &copy.file else { return Ok((copy, Record::default())) };
    let (mut reading, file) = reading::read(&file.path)?;
    // Saving such a file would lose a part of it; opening it by hand says so.
    if reading.games.len() != 1 || !reading.damage.is_empty() {
        return Err(tr!("changed-on-disk", path = file.path.display()));
    }
    Ok((TabCopy { file: Some(file), is_saved: true, ..copy }, reading.games.remove(0)))
}

impl ReadTabs {
    pub fn open(self, tabs: &mut Tabs, shell: &mut Shell) {
        // What has come back from a crash, or what the user has begun, stays in front.
        let mut active = Some(tabs.active()).filter(|tab| !tab.page.is_blank()).map(|tab| tab.id);
        let open: Vec<_> = tabs.all().iter().map(|tab| tab.page.copy().0).collect();
        for (index, tab) in self.tabs.into_iter().enumerate() {
            match tab.into_page() {
                Ok(page) if open.iter().any(|copy| copy.has_source_of(&page.copy().0)) => {}
                Ok(page) => {
                    tabs.open(page);
                    if index == self.active {
                        active.get_or_insert(tabs.active().id);
                    }
                }
                Err(error) => shell.toasts.tell(tr!("tab-not-reopened", error = error)),
            }
        }
        if let Some(id) = active {
            tabs.select(id);
        }
    }
}

/// `answered` are the tabs that were closed on the way out, each with the place that it had then.
pub fn remember(tabs: &Tabs, answered: Vec<(usize, Option<TabCopy>)>, shell: &mut Shell) {
    let active = tabs.active().id;
    let mut all: Vec<_> = tabs.all().iter().map(|tab| (tab.page.reopening(), tab.id == active)).collect();
    for (index, copy) in answered.into_iter().rev() {
        all.insert(index.min(all.len()), (copy, false));
    }
    all.retain(|(copy, _)| copy.is_some());
    // An empty window that was open beside another leaves that one's tabs alone.
    if all.is_empty() {
        return;
    }
    let last = LastTabs {
        active: all.iter().position(|&(_, is_active)| is_active).unwrap_or(0),
        tabs: all.into_iter().filter_map(|(copy, _)| copy).collect(),
    };
    let home = shell.home.clone();
    let write = move || {
        forget(&home);
        home.update(|stored: &mut LastTabs| {
            *stored = last;
            Ok(())
        })
    };
    shell.try_on_disk(write, |_, _| {});
}
