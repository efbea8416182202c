//! What each panel around the board shows, and what it keeps between frames.

use egui::{Frame, Id, Response, ScrollArea, Ui};

use super::dock::Contents;
use super::layout::Placed;
use super::move_list::MoveList;
use super::view::PageView;
use super::{cards, graph, table};
use crate::gui::board::Board;
use crate::gui::book::book_page;
use crate::gui::library::explorer;
use crate::gui::look::icon::Icon;
use crate::gui::look::scrolling::Scrolling;
use crate::gui::look::{Theme, controls};
use crate::gui::record::{GameInfo, PanelAction, TreeView, notes};
use crate::gui::shell::{Actions, Menu, panes};
use crate::gui::stored::{Arrangement, Layout, LayoutEdit, Panel};
use crate::gui::study::review_page;
use crate::tr;

#[derive(Default)]
pub struct Panels {
    moves: MoveList,
    tree: TreeView,
    info: GameInfo,
    /// The panels that have been asked for, the latest last. That one is in front of its stack.
    asked_for: Vec<Panel>,
    pub in_view: Vec<Panel>,
    pub placed: Option<Placed>,
    /// Which cards there are, and the height that is kept for them.
    cards: u32,
    pub cards_height: f32,
    cards_look: Option<Id>,
    pub is_resizing: bool,
    /// The comment or the bookmark has the keyboard. The cursor then waits, or the keys would become commands.
    pub is_typing: bool,
    /// The comment is to get the keyboard.
    pub wants_comment: bool,
    /// The panel whose heading is to get the keyboard, and the one whose heading had it last.
    pub wants_focus: Option<Panel>,
    pub last_focused: Option<Panel>,
}

impl Panels {
    pub fn bring_forward(&mut self, panel: Panel) {
        self.asked_for.retain(|&other| other != panel);
        self.asked_for.push(panel);
    }

    /// Whether a chart is wanted even on an empty tab.
    pub fn was_asked_for(&self, chart: Panel, layout: &Layout) -> bool {
        layout.graph_open && self.asked_for.contains(&chart)
    }

    /// The panel in front of each stack.
    pub fn fronts(&self, arrangement: &Arrangement) -> Vec<Panel> {
        let front = |stack: &[Panel]| {
            self.asked_for.iter().rfind(|panel| stack.contains(panel)).or(stack.first()).copied()
        };
        arrangement.stacks().into_iter().filter_map(front).collect()
    }

    /// A new card must not appear behind another panel.
    pub fn follow_cards(&mut self, cards: u32) {
        if cards & !self.cards != 0 {
            self.bring_forward(Panel::Cards);
        }
        self.cards = cards;
    }

    /// While `look` is the same the height only grows, so that the panels under the cards stay still as the user steps.
    fn fit_cards(&mut self, ui: &Ui, look: Id, height: f32) {
        let is_new = self.cards_look.replace(look) != Some(look);
        let height = height.ceil();
        if height > self.cards_height || is_new && height < self.cards_height {
            self.cards_height = height;
            ui.request_discard("the cards have another height");
            ui.request_repaint();
        }
    }
}

pub struct Drawing<'a> {
    pub view: PageView<'a>,
    pub placed: &'a Placed,
    pub board: &'a mut Board,
    pub panels: &'a mut Panels,
    pub actions: &'a mut Actions,
}

impl Drawing<'_> {
    fn contents(&mut self, ui: &mut Ui, panel: Panel) {
        let view = self.view;
        let actions = &mut *self.actions;
        match panel {
            Panel::Cards => self.cards(ui),
            Panel::Moves => {
                self.foot(ui, panel);
                self.panels.moves.ui(ui, view, self.actions);
            }
            Panel::Tree => {
                self.foot(ui, panel);
                self.panels.tree.ui(ui, view.record, self.actions);
            }
            Panel::Comment => self.comment(ui, None),
            Panel::Review => review_page::page(ui, view.for_study(), actions),
            Panel::Book => book_page::page(ui, view.record, &view.shared.book, actions),
            Panel::Explorer => explorer::panel(ui, view.record, &view.shared.library, actions),
            Panel::Info => self.panels.info.ui(ui, view.record, actions),
            Panel::Graph => graph::scores(ui, view, actions),
            Panel::Time => graph::times(ui, view, actions),
        }
    }

    fn cards(&mut self, ui: &mut Ui) {
        let theme = Theme::of(ui);
        let top = if self.view.page.is_blank() { 1.25 } else { 0.5 };
        let margin = egui::Margin { top: (theme.gap * top) as i8, ..theme.margin(1.5, 1.25) };
        let area = ScrollArea::vertical().id_salt("cards").auto_shrink(false).min_scrolled_height(0.0);
        area.scrolled(ui, |ui| {
            let shown =
                Frame::new().inner_margin(margin).show(ui, |ui| cards::cards(ui, self.view, self.actions));
            let analysis = &self.view.shared.analysis;
            let lines: Vec<_> = analysis.analysts.iter().map(|analyst| analyst.choice.lines).collect();
            let extras =
                (analysis.is_on, analysis.inspector.is_some(), self.view.is_playing, self.view.conceals());
            let look = Id::unique((self.panels.cards, lines, extras, ui.max_rect().width() as i32 / 40));
            self.panels.fit_cards(ui, look, shown.response.rect.height() + 1.0);
        });
    }

    fn is_in_view(&self, panel: Panel) -> bool {
        self.panels.in_view.contains(&panel)
    }

    /// Under the moves, or the tree in their place: what belongs to the move and has no panel in view.
    fn foot(&mut self, ui: &mut Ui, panel: Panel) {
        if panel == Panel::Tree && self.is_in_view(Panel::Moves) {
            return;
        }
        let margin = egui::Margin { top: Theme::of(ui).gap as i8 / 2, ..egui::Margin::ZERO };
        let most = ui.available_height() * 0.3;
        let foot = egui::Panel::bottom(ui.make_persistent_id("notes")).resizable(false).min_size(0.0);
        foot.show_separator_line(false).frame(Frame::new().inner_margin(margin)).show(ui, |ui| {
            let has_remark = !self.is_in_view(Panel::Review)
                && review_page::remark(ui, self.view.for_study(), self.actions);
            if !has_remark && panel == Panel::Moves {
                notes::alternatives(ui, self.view.record, self.actions);
            }
            if !self.is_in_view(Panel::Comment) {
                self.comment(ui, Some(most));
            }
        });
    }

    /// With no `most` for its height, it fills its panel.
    fn comment(&mut self, ui: &mut Ui, most: Option<f32>) {
        let wants_comment = std::mem::take(&mut self.panels.wants_comment);
        self.panels.is_typing |= notes::fields(ui, self.view.record, most, wants_comment, self.actions);
    }

    fn menu(&mut self, ui: &mut Ui, panel: Panel) {
        Menu::show(ui, self.view.window, self.actions, |menu| self.placed.menu(menu, panel));
    }
}

impl Contents for Drawing<'_> {
    fn board(&mut self, ui: &mut Ui) {
        panes::middle(ui, |ui| table::table(ui, self.view, self.board, self.actions));
    }

    fn panel(&mut self, ui: &mut Ui, panel: Panel) {
        let theme = Theme::of(ui);
        // The cards scroll right to the panel's edges.
        let margin = if panel == Panel::Cards { egui::Margin::ZERO } else { theme.margin(1.25, 0.5) };
        let asked = self.actions.0.len();
        let look = (self.view.tab, self.placed.occasion, self.panels.cards, self.view.is_playing);
        let has_slid = controls::has_slid_under_a_click(ui, look);
        Frame::new().inner_margin(margin).show(ui, |ui| self.contents(ui, panel));
        if has_slid {
            self.actions.0.truncate(asked);
        }
    }

    fn buttons(&mut self, ui: &mut Ui, panel: Panel) {
        ui.scope(|ui| {
            ui.multiply_opacity(0.55);
            let name = tr!("panel-menu", panel = panel.label());
            controls::icon_menu(ui, Icon::Panels, &name, |ui| self.menu(ui, panel));
        });
        if matches!(panel, Panel::Moves | Panel::Tree) {
            controls::icon_menu(ui, Icon::Bookmark, &tr!("bookmarks"), |ui| {
                notes::bookmarks(ui, self.view.record, self.actions)
            });
        }
    }

    fn heading(&mut self, panel: Panel, heading: &Response) {
        if self.panels.wants_focus.take_if(|wanted| *wanted == panel).is_some() {
            heading.request_focus();
        }
        if heading.gained_focus() {
            self.panels.last_focused = Some(panel);
        }
        if heading.clicked() {
            self.actions.push(PanelAction::Show(panel));
        } else if heading.middle_clicked() && panel.can_close() {
            self.actions.push(LayoutEdit::Close(panel));
        }
        heading.context_menu(|ui| self.menu(ui, panel));
    }
}
