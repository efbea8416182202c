//! Which layout a record's page has, and what the user does to it.

use egui::{Ui, Vec2};

use super::dock::{Change, Dock, HEADING};
use super::page::RecordPage;
use super::panels::{Drawing, Panels};
use super::ready::{self, Needs};
use super::view::{PageView, Shared};
use super::{cards, table};
use crate::config::{ConfigError, Home, Stored};
use crate::gui::record::PanelAction;
use crate::gui::shell::{Actions, Menu, Shell, ShellAction, View, panes};
use crate::gui::stored::{
    Arrangement, Direction, Edge, LayoutEdit, Layouts, Occasion, Panel, Purpose, WindowShape,
};
use crate::tr;

/// A layout as it was last drawn.
#[derive(Clone)]
pub struct Placed {
    pub occasion: Occasion,
    pub arrangement: Arrangement,
    room: Vec2,
}

impl RecordPage {
    pub fn ui(&mut self, ui: &mut Ui, window: View, shared: &Shared, actions: &mut Actions) {
        // A panel's own state is lifted out while it draws, so that it can read all the rest.
        let mut board = std::mem::take(&mut self.board);
        let mut panels = std::mem::take(&mut self.panels);
        let position = self.record.document.position();
        let view = self.view(window, &position, shared);
        panels.is_typing = false;
        if window.settings.layout.side_open {
            panels.follow_cards(cards::kinds(view));
            let placed = place(ui, view, &panels);
            let in_view = panels.fronts(&placed.arrangement);
            if in_view != panels.in_view {
                // What a panel shows may be fetched only while it is in view.
                ui.request_repaint();
            }
            panels.in_view.clone_from(&in_view);
            let bare = self.is_blank().then_some(Panel::Cards);
            let dock = Dock { arrangement: &placed.arrangement, in_view: &in_view, bare };
            let mut drawing =
                Drawing { view, placed: &placed, board: &mut board, panels: &mut panels, actions };
            let change = dock.ui(ui, &mut drawing);
            placed.take_change(ui, change, &mut panels, actions);
            panels.placed = Some(placed);
        } else {
            panels.in_view.clear();
            panes::middle(ui, |ui| table::table(ui, view, &mut board, actions));
        }
        self.board = board;
        self.panels = panels;
    }

    pub fn carry_out_on_panels(&mut self, action: PanelAction, layouts: &Layouts, shell: &mut Shell) {
        let panels = &mut self.panels;
        let placed = panels.placed.as_ref().map(|placed| placed.arrangement.panels()).unwrap_or_default();
        let is_tree_shown = panels.in_view.contains(&Panel::Tree);
        let panel = match action {
            PanelAction::DismissResult => return self.is_result_dismissed = true,
            PanelAction::Show(panel) => panel,
            PanelAction::ToggleTree if is_tree_shown => Panel::Moves,
            PanelAction::ToggleTree => Panel::Tree,
            PanelAction::WriteComment => {
                panels.wants_comment = true;
                let host = if is_tree_shown { Panel::Tree } else { Panel::Moves };
                if placed.contains(&Panel::Comment) { Panel::Comment } else { host }
            }
            PanelAction::Cycle(by) => {
                let at = placed.iter().position(|&panel| Some(panel) == panels.last_focused);
                let next =
                    at.map_or(by.min(0), |at| at as isize + by).rem_euclid(placed.len().max(1) as isize);
                panels.wants_focus = placed.get(next as usize).copied();
                panels.last_focused = panels.wants_focus;
                panels.wants_focus.unwrap_or(Panel::Cards)
            }
        };
        panels.bring_forward(panel);
        shell.settings.layout.side_open = true;
        shell.settings.layout.graph_open |= panel.is_chart();
        if layouts.closed.contains(&panel) {
            shell.push(LayoutEdit::Reopen(panel));
        } else if let Some(placed) = &panels.placed
            && panel == Panel::Comment
            && !placed.arrangement.has(panel)
        {
            shell.push(LayoutEdit::Arrange(placed.occasion, placed.arrangement.clone().with(panel)));
        }
    }

    /// A tick for each panel, and what each heading's menu offers.
    pub fn panels_menu(&self, menu: &mut Menu) {
        let placed = self.panels.placed.as_ref().filter(|_| menu.view.settings.layout.side_open);
        for &panel in Panel::ALL.iter().filter(|panel| panel.can_close()) {
            if placed.is_some_and(|placed| placed.arrangement.has(panel)) {
                menu.tick(true, panel.label(), LayoutEdit::Close(panel));
            } else {
                menu.tick(false, panel.label(), PanelAction::Show(panel));
            }
        }
    }
}

fn purpose(view: PageView) -> Purpose {
    let page = view.page;
    if view.shows_analysis() {
        Purpose::Analyse
    } else if page.running_game().is_none() && (page.was_opened || is_reviewed(view)) {
        Purpose::Study
    } else {
        Purpose::Play
    }
}

fn is_reviewed(view: PageView) -> bool {
    view.page.study.summary().is_some() || view.page.study.review.is_some()
}

fn place(ui: &Ui, view: PageView, panels: &Panels) -> Placed {
    let layouts = &view.shared.layouts;
    let layout = &view.settings.layout;
    let room = ui.available_size();
    let occasion =
        (layouts.chosen.unwrap_or_else(|| purpose(view)), WindowShape::of(ui.content_rect().size()));
    let needs = Needs {
        room,
        cards: panels.cards_height,
        analysts: view.analysts().len(),
        is_timed: view.is_timed(),
        prefers_review: is_reviewed(view) || occasion.0 == Purpose::Study && view.settings.book.is_none(),
    };
    let mut own = layouts.own(occasion, room).cloned();
    if let Some(own) = &mut own {
        // It was made with other cards on show. Engines' lines may scroll, but a card's buttons must be seen.
        own.make_room_for_cards((panels.cards_height + HEADING).min(260.0), room.y);
    }
    // The first screen goes without charts, where the board would not move to make room for them.
    let is_one_column =
        occasion.0 == Purpose::Play && !matches!(occasion.1, WindowShape::Narrow | WindowShape::Tall);
    let has_charts = layout.graph_open && !(view.page.is_blank() && is_one_column && own.is_none());
    let arrangement = own.unwrap_or_else(|| ready::arrangement(occasion, needs, layout));
    let is_closed = |panel: Panel| {
        layouts.closed.contains(&panel)
            || panel.is_chart() && !has_charts && !panels.was_asked_for(panel, layout)
    };
    let mut arrangement = arrangement.without(&is_closed);
    // With no panel of its own, the comment stands under the moves.
    for &panel in Panel::ALL.iter().filter(|&&panel| !is_closed(panel) && panel != Panel::Comment) {
        arrangement = arrangement.with(panel);
    }
    Placed { occasion, arrangement, room }
}

impl Placed {
    fn take_change(&self, ui: &Ui, change: Option<Change>, panels: &mut Panels, actions: &mut Actions) {
        match change {
            Some(Change::Resized(resized)) if resized.suits(self.room) => {
                panels.is_resizing = true;
                actions.push(LayoutEdit::Resize(self.occasion, resized));
            }
            Some(Change::Dropped(panel, dropped)) => {
                let dropped = dropped.eased(self.room);
                if !dropped.suits(self.room) {
                    return actions.push(ShellAction::Toast(tr!("panel-no-room")));
                }
                panels.bring_forward(panel);
                actions.push(LayoutEdit::Arrange(self.occasion, dropped));
            }
            None if panels.is_resizing && !ui.input(|input| input.pointer.any_down()) => {
                panels.is_resizing = false;
                actions.push(LayoutEdit::Arrange(self.occasion, self.arrangement.clone()));
            }
            Some(Change::Resized(_)) | None => {}
        }
    }

    /// What dragging `panel` can do, for the keyboard.
    pub fn menu(&self, menu: &mut Menu, panel: Panel) {
        let offer = |menu: &mut Menu, label, arrangement: Arrangement| {
            let arrangement = arrangement.eased(self.room);
            menu.item_if(
                arrangement.suits(self.room),
                label,
                LayoutEdit::Arrange(self.occasion, arrangement),
            );
        };
        for (edge, key) in [
            (Edge::Left, "panel-to-left"),
            (Edge::Right, "panel-to-right"),
            (Edge::Bottom, "panel-to-bottom"),
        ] {
            offer(menu, tr!(key), self.arrangement.clone().moved(panel, edge));
        }
        for stack in self.arrangement.stacks().into_iter().filter(|stack| !stack.contains(&panel)) {
            let label = tr!("panel-stack-with", panel = stack[0].label());
            offer(menu, label, self.arrangement.clone().stacked(panel, stack[0]));
        }
        menu.rule();
        for (key, along, factor) in [
            ("panel-wider", Direction::Across, 1.25),
            ("panel-narrower", Direction::Across, 0.8),
            ("panel-taller", Direction::Down, 1.25),
            ("panel-shorter", Direction::Down, 0.8),
        ] {
            if let Some(resized) = self.arrangement.resized(panel, along, factor) {
                offer(menu, tr!(key), resized);
            }
        }
        menu.rule();
        menu.item_if(panel.can_close(), tr!("panel-close"), LayoutEdit::Close(panel));
        menu.item(tr!("layout-reset"), LayoutEdit::Reset);
    }
}

/// A file that cannot be read leaves the ready layouts.
pub fn read_layouts(shell: &mut Shell) -> Layouts {
    let read = shell.home.load();
    read.inspect_err(|error| shell.toasts.tell(tr!("layouts-unreadable", error = error))).unwrap_or_default()
}

/// Changes the layouts in memory, and then in the file as the file is by then.
pub fn edit_layouts(layouts: &mut Layouts, edit: LayoutEdit, shell: &mut Shell) {
    layouts.apply(edit.clone());
    if edit == LayoutEdit::Reset {
        shell.settings.layout.side_open = true;
        shell.settings.layout.graph_open = true;
    }
    if !matches!(edit, LayoutEdit::Resize(..)) {
        let home = shell.home.clone();
        shell.try_on_disk(move || write(&home, edit), |_, _| {});
    }
}

fn write(home: &Home, edit: LayoutEdit) -> Result<Layouts, ConfigError> {
    // Unlike the settings, it holds nothing that is worth mending by hand.
    if let Err(ConfigError::Damaged { .. }) = home.load::<Layouts>() {
        let _ = std::fs::remove_file(home.settings.join(Layouts::FILE));
    }
    home.update(|layouts: &mut Layouts| {
        layouts.apply(edit);
        Ok(())
    })
}
