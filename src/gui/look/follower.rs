//! A scroll area that brings the current item into sight whenever that changes, and is free otherwise.

use egui::scroll_area::ScrollAreaOutput;
use egui::{Rangef, Rect, ScrollArea, Ui, Vec2, vec2};

#[derive(Default)]
pub struct Follower {
    /// The item and the size of the view when it was last brought into sight.
    revealed: Option<(Rect, Vec2)>,
    offset: Vec2,
}

/// The offset nearest to `offset` at which `item` is in sight, with a little around it.
fn reveal(offset: f32, item: Rangef, sight: f32) -> f32 {
    let item = item.expand(((sight - item.span()) / 2.0).clamp(0.0, item.span() * 1.5));
    offset.max(item.max - sight).min(item.min)
}

impl Follower {
    /// `item` lies within contents of `size`.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        area: ScrollArea,
        item: Rect,
        size: Vec2,
        show: impl FnOnce(ScrollArea, &mut Ui) -> ScrollAreaOutput<()>,
    ) {
        // egui would take an offset past the end of the frame before for an overshoot, and spring back from it.
        ui.spacing_mut().scroll.kinetic.rubber_band = false;
        let area = area.auto_shrink(false).min_scrolled_height(0.0);
        let sight = ui.available_size();
        if self.revealed == Some((item, sight)) {
            self.offset = show(area, ui).state.clamped_offset();
            return;
        }
        let wanted = vec2(
            reveal(self.offset.x, item.x_range(), sight.x),
            reveal(self.offset.y, item.y_range(), sight.y),
        );
        let wanted = wanted.min(size - sight).max(Vec2::ZERO);
        self.offset = show(area.scroll_offset(wanted), ui).state.clamped_offset();
        self.revealed = Some((item, sight));
    }
}
