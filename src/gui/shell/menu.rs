//! A menu as data, which the menu bar draws and the command palette searches.

use egui::{Button, Checkbox, RadioButton, Ui};

use super::action::{Action, Actions};
use super::command::Command;
use super::view::View;
use crate::gui::look::focus;

pub struct MenuItem {
    pub label: String,
    pub action: Action,
    /// The command that the action is, for its keys.
    pub command: Option<Command>,
    pub enabled: bool,
    pub mark: Option<MenuMark>,
    pub tooltip: Option<String>,
}

#[derive(Clone, Copy)]
pub enum MenuMark {
    Tick(bool),
    /// One of several, of which one is chosen.
    Choice(bool),
}

pub enum MenuEntry {
    Item(MenuItem),
    Rule,
    Nested(String, Vec<MenuEntry>),
}

pub struct Menu<'a> {
    pub view: View<'a>,
    entries: Vec<MenuEntry>,
}

impl MenuItem {
    pub fn new(label: String, action: impl Into<Action>) -> Self {
        Self { label, action: action.into(), command: None, enabled: true, mark: None, tooltip: None }
    }

    pub fn of(command: Command, view: View) -> Self {
        Self { command: Some(command), enabled: view.allows(command), ..Self::new(command.label(), command) }
    }

    /// The first of its keys.
    pub fn shortcut(&self, ctx: &egui::Context) -> String {
        let first = self.command.and_then(|command| command.shortcuts().first());
        first.map(|shortcut| Command::shortcut_text(ctx, shortcut)).unwrap_or_default()
    }
}

impl<'a> Menu<'a> {
    pub fn entries(view: View<'a>, contents: impl FnOnce(&mut Self)) -> Vec<MenuEntry> {
        let mut menu = Self { view, entries: Vec::new() };
        contents(&mut menu);
        menu.entries
    }

    pub fn add(&mut self, item: MenuItem) {
        self.entries.push(MenuEntry::Item(item));
    }

    pub fn commands(&mut self, commands: &[Command]) {
        for &command in commands {
            self.add(MenuItem::of(command, self.view));
        }
    }

    pub fn rule(&mut self) {
        self.entries.push(MenuEntry::Rule);
    }

    pub fn item(&mut self, label: String, action: impl Into<Action>) {
        self.add(MenuItem::new(label, action));
    }

    /// An item that is dimmed unless it is `enabled`.
    pub fn item_if(&mut self, enabled: bool, label: String, action: impl Into<Action>) {
        self.add(MenuItem { enabled, ..MenuItem::new(label, action) });
    }

    pub fn tick(&mut self, on: bool, label: String, action: impl Into<Action>) {
        self.add(MenuItem { mark: Some(MenuMark::Tick(on)), ..MenuItem::new(label, action) });
    }

    pub fn choice(&mut self, chosen: bool, label: String, action: impl Into<Action>) {
        self.add(MenuItem { mark: Some(MenuMark::Choice(chosen)), ..MenuItem::new(label, action) });
    }

    /// Left out if it would be empty.
    pub fn nested(&mut self, label: String, contents: impl FnOnce(&mut Self)) {
        let entries = Self::entries(self.view, contents);
        if !entries.is_empty() {
            self.entries.push(MenuEntry::Nested(label, entries));
        }
    }

    /// Draws the contents of a menu that has been opened.
    pub fn show(ui: &mut Ui, view: View<'a>, actions: &mut Actions, contents: impl FnOnce(&mut Self)) {
        list(ui, Self::entries(view, contents), true, actions);
    }
}

/// egui itself takes the keyboard into a submenu, but not into the menu that `is_top`.
fn list(ui: &mut Ui, entries: Vec<MenuEntry>, is_top: bool, actions: &mut Actions) {
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().button_padding.x = 10.0;
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    for entry in entries {
        match entry {
            MenuEntry::Rule => _ = ui.separator(),
            MenuEntry::Nested(label, entries) => {
                _ = ui.menu_button(label, |ui| list(ui, entries, false, actions))
            }
            MenuEntry::Item(item) => {
                let mut response = match item.mark {
                    Some(MenuMark::Tick(mut on)) => ui.add(Checkbox::new(&mut on, &item.label)),
                    Some(MenuMark::Choice(chosen)) => ui.add(RadioButton::new(chosen, &item.label)),
                    None => ui
                        .add_enabled(item.enabled, Button::new(&item.label).shortcut_text(item.shortcut(ui))),
                };
                if let Some(tooltip) = item.tooltip {
                    response = response.on_hover_text(tooltip);
                }
                if is_top {
                    focus::enter(ui, &response);
                }
                if response.clicked() {
                    actions.push(item.action);
                    ui.close();
                }
            }
        }
    }
}
