//! Draws an [`Arrangement`] with `egui_tiles`, and reads back what the user has made of it.

use egui::{Color32, Id, Rect, Response, Sense, Stroke, Ui, UiBuilder, Visuals, WidgetText};
use egui_tiles::{
    Behavior, Container, EditAction, Linear, LinearDir, ResizeState, SimplificationOptions, TabState, Tabs,
    Tile, TileId, Tiles, Tree, UiResponse,
};

use crate::gui::look::{Theme, controls};
use crate::gui::stored::{Arrangement, Direction, Panel};

/// The height of a row of headings.
pub const HEADING: f32 = 30.0;

/// A panel, or else the board.
type Pane = Option<Panel>;

/// What is drawn in the dock.
pub trait Contents {
    fn board(&mut self, ui: &mut Ui);
    fn panel(&mut self, ui: &mut Ui, panel: Panel);
    /// The buttons at the end of the headings, from the right, while `panel` is in front.
    fn buttons(&mut self, ui: &mut Ui, panel: Panel);
    fn heading(&mut self, panel: Panel, heading: &Response);
}

pub struct Dock<'a> {
    pub arrangement: &'a Arrangement,
    /// The panel in front of each stack.
    pub in_view: &'a [Panel],
    /// A panel that goes without a heading while it is alone in its stack.
    pub bare: Option<Panel>,
}

pub enum Change {
    Resized(Arrangement),
    Dropped(Panel, Arrangement),
}

fn tile_of(pane: Pane) -> TileId {
    // Far from the numbers that the containers are given.
    TileId::from_u64(pane.map_or(1000, |panel| 1001 + panel as u64))
}

impl Dock<'_> {
    pub fn ui(&self, ui: &mut Ui, contents: &mut dyn Contents) -> Option<Change> {
        let mut tiles = Tiles::default();
        let root = self.insert(self.arrangement, &mut tiles);
        let mut tree = Tree::new(Id::unique("dock"), root, tiles);
        let dragged = tree.dragged_id(ui).and_then(|tile| *tree.tiles.get_pane(&tile)?);
        let mut style = Style {
            contents,
            theme: Theme::of(ui),
            bare: self.bare,
            pointer: ui.input(|input| input.pointer.hover_pos()),
            is_pressed: ui.input(|input| input.pointer.any_down() || input.pointer.any_released()),
            edit: None,
        };
        tree.ui(&mut style, ui);
        let edit = style.edit?;
        let arrangement = read(&tree.tiles, tree.root?, dragged)?;
        Some(match edit {
            EditAction::TileDropped => Change::Dropped(dragged?, arrangement),
            _ => Change::Resized(arrangement),
        })
    }

    fn insert(&self, arrangement: &Arrangement, tiles: &mut Tiles<Pane>) -> TileId {
        let mut pane = |pane| {
            tiles.insert(tile_of(pane), Tile::Pane(pane));
            tile_of(pane)
        };
        match arrangement {
            Arrangement::Board => pane(None),
            Arrangement::Stack(panels) => {
                let children = panels.iter().map(|&panel| pane(Some(panel))).collect();
                let front = panels.iter().find(|panel| self.in_view.contains(panel));
                tiles.insert_container(Tabs { children, active: Some(tile_of(front.copied())) })
            }
            Arrangement::Split(direction, parts) => {
                let dir = [LinearDir::Horizontal, LinearDir::Vertical][*direction as usize];
                let mut linear = Linear::new(dir, Vec::new());
                // A part that is dropped among them gets a share of 1.
                let unit = parts.iter().map(|(share, _)| share).sum::<f32>() / (parts.len() + 1) as f32;
                for (share, part) in parts {
                    let child = self.insert(part, tiles);
                    linear.add_child(child);
                    linear.shares.set_share(child, share / unit);
                }
                tiles.insert_container(linear)
            }
        }
    }
}

/// None for a part that has become empty.
fn read(tiles: &Tiles<Pane>, tile: TileId, dropped: Option<Panel>) -> Option<Arrangement> {
    match tiles.get(tile)? {
        Tile::Pane(None) => Some(Arrangement::Board),
        Tile::Pane(Some(panel)) => Some(Arrangement::Stack(vec![*panel])),
        Tile::Container(Container::Linear(linear)) => {
            let part = |&child: &TileId| Some((linear.shares[child], read(tiles, child, dropped)?));
            let direction =
                if linear.dir == LinearDir::Horizontal { Direction::Across } else { Direction::Down };
            let mut parts: Vec<_> = linear.children.iter().filter_map(part).collect();
            if parts.len() < 2 {
                return parts.pop().map(|(_, only)| only);
            }
            Some(Arrangement::Split(direction, parts))
        }
        Tile::Container(stack) => {
            stack_up(stack.children().filter_map(|&child| read(tiles, child, dropped)), dropped)
        }
    }
}

/// A stack holds nothing but panels, though a drop can put the board or a split in one.
fn stack_up(parts: impl Iterator<Item = Arrangement>, dropped: Option<Panel>) -> Option<Arrangement> {
    let mut panels = Vec::new();
    let mut other = None;
    for part in parts {
        match part {
            Arrangement::Stack(more) => panels.extend(more),
            part => other = Some(part),
        }
    }
    if panels.is_empty() {
        return other;
    }
    let Some(mut other) = other else { return Some(Arrangement::Stack(panels)) };
    // A drop beside the panel in front splits the whole stack off, and not that panel alone.
    let front = other.panels().into_iter().find(|&panel| Some(panel) != dropped);
    if let Some(Arrangement::Stack(stack)) = front.and_then(|front| other.stack_of(front)) {
        stack.extend(panels);
        return Some(other);
    }
    Some(Arrangement::Split(Direction::Across, vec![(3.0, other), (1.0, Arrangement::Stack(panels))]))
}

struct Style<'a> {
    contents: &'a mut dyn Contents,
    theme: std::sync::Arc<Theme>,
    bare: Option<Panel>,
    pointer: Option<egui::Pos2>,
    is_pressed: bool,
    edit: Option<EditAction>,
}

impl Behavior<Pane> for Style<'_> {
    fn pane_ui(&mut self, ui: &mut Ui, _: TileId, pane: &mut Pane) -> UiResponse {
        let rect = ui.max_rect();
        // An id of its own, so that it keeps its scrolling and the keyboard when the layout changes.
        let ui = &mut ui.new_child(UiBuilder::new().scope_id(Id::unique(("pane", *pane))).max_rect(rect));
        ui.set_clip_rect(rect);
        match *pane {
            Some(panel) => {
                ui.painter().rect_filled(rect.expand(1.0), 0, self.theme.window.panel);
                self.contents.panel(ui, panel);
            }
            None => self.contents.board(ui),
        }
        UiResponse::None
    }

    fn tab_title_for_pane(&mut self, pane: &Pane) -> WidgetText {
        pane.map(Panel::label).unwrap_or_default().into()
    }

    fn tab_ui(
        &mut self,
        tiles: &mut Tiles<Pane>,
        ui: &mut Ui,
        id: Id,
        tile: TileId,
        state: &TabState,
    ) -> Response {
        let panel = tiles.get_pane(&tile).copied().flatten();
        let label = panel.map(Panel::label).unwrap_or_default();
        let heading = controls::page_heading(ui, id, &label, state.active, Sense::click_and_drag());
        if let Some(panel) = panel {
            self.contents.heading(panel, &heading);
        }
        heading
    }

    fn tab_bar_left_ui(&mut self, _: &Tiles<Pane>, ui: &mut Ui, _: TileId, _: &Tabs) {
        ui.add_space(self.theme.gap * 0.75);
    }

    fn top_bar_right_ui(&mut self, tiles: &Tiles<Pane>, ui: &mut Ui, _: TileId, tabs: &Tabs, _: &mut f32) {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.add_space(self.theme.gap * 0.5);
        if let Some(panel) = tabs.active.and_then(|tile| *tiles.get_pane(&tile)?) {
            self.contents.buttons(ui, panel);
        }
    }

    fn is_tab_bar_visible(&self, _: TileId, tabs: &Tabs) -> bool {
        tabs.children != [tile_of(self.bare)]
    }

    fn tab_bar_height(&self, _: &egui::Style) -> f32 {
        HEADING
    }

    fn tab_bar_color(&self, _: &Visuals) -> Color32 {
        self.theme.window.panel
    }

    fn resize_stroke(&self, _: &egui::Style, state: ResizeState) -> Stroke {
        if state == ResizeState::Idle { self.theme.outline() } else { (2.0, self.theme.window.accent).into() }
    }

    fn drag_preview_color(&self, _: &Visuals) -> Color32 {
        self.theme.window.accent.gamma_multiply(0.2)
    }

    fn simplification_options(&self) -> SimplificationOptions {
        SimplificationOptions::OFF
    }

    fn is_tile_draggable(&self, tiles: &Tiles<Pane>, tile: TileId) -> bool {
        matches!(tiles.get_pane(&tile), Some(Some(_)))
    }

    /// Only for the pointer: each edge would otherwise be a stop for Tab, with no name and no keys.
    fn is_container_resizable(&self, tiles: &Tiles<Pane>, _: TileId) -> bool {
        let is_at_edge = |rect: Rect| {
            self.pointer
                .is_some_and(|point| rect.expand(8.0).contains(point) && !rect.shrink(8.0).contains(point))
        };
        self.is_pressed || tiles.tile_ids().filter_map(|tile| tiles.rect(tile)).any(is_at_edge)
    }

    fn cycle_tabs_with_keyboard(&self) -> bool {
        false
    }

    fn on_edit(&mut self, edit: EditAction) {
        if matches!(edit, EditAction::TileResized | EditAction::TileDropped) {
            self.edit = Some(edit);
        }
    }
}
