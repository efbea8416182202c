//! The row of tabs.

use egui::{Align, FontId, Role, ScrollArea, Sense, Ui, Vec2, WidgetInfo, vec2};

use super::tabs::Tab;
use crate::gui::look::icon::Icon;
use crate::gui::look::{Theme, controls};
use crate::gui::shell::{Actions, Command, TabAction, TabId};

const WIDTH: std::ops::RangeInclusive<f32> = 112.0..=280.0;

/// The least room that shows `count` tabs and the button that adds one.
pub fn least_width(ui: &Ui, count: usize) -> f32 {
    (WIDTH.start() + 3.0) * count as f32 + ui.spacing().interact_size.y + 4.0
}

pub fn tabs(ui: &mut Ui, tabs: &[Tab], active: TabId, actions: &mut Actions) {
    ui.spacing_mut().item_spacing.x = 3.0;
    let button = ui.spacing().interact_size.y + 4.0;
    let overflows = least_width(ui, tabs.len()) > ui.available_width() && tabs.len() > 1;
    let room = ui.available_width() - button * if overflows { 2.0 } else { 1.0 };
    let width = (room / tabs.len() as f32 - 3.0).clamp(*WIDTH.start(), *WIDTH.end()).floor();
    let shown_before = ui.data_mut(|data| {
        std::mem::replace(data.get_temp_mut_or(egui::Id::NULL, (active, room)), (active, room))
    });
    let bar = egui::scroll_area::ScrollBarVisibility::AlwaysHidden;
    ui.style_mut().always_scroll_the_only_direction = true;
    ScrollArea::horizontal().max_width(room).scroll_bar_visibility(bar).show(ui, |ui| {
        for tab in tabs {
            let response = one(ui, tab, width, tab.id == active, actions);
            if tab.id == active && shown_before != (active, room) {
                response.scroll_to_me(None);
            }
        }
    });
    if overflows {
        controls::icon_menu(ui, Icon::Down, &crate::tr!("all-tabs"), |ui| {
            for tab in tabs {
                actions.on_click(
                    ui.selectable_label(tab.id == active, tab.page.title()),
                    TabAction::Select(tab.id),
                );
            }
        });
    }
    actions.on_click(controls::icon_button(ui, Icon::Add, &Command::NewTab.label()), Command::NewTab);
}

fn one(ui: &mut Ui, tab: &Tab, width: f32, active: bool, actions: &mut Actions) -> egui::Response {
    let colors = &Theme::of(ui).window;
    let title = tab.page.title();
    // Room for the marks is always kept, so that no tab moves when one appears.
    let font = FontId::proportional(13.0);
    let needed = ui.painter().layout_no_wrap(title.clone(), font.clone(), colors.text).size().x + 50.0;
    let width = needed.ceil().clamp(*WIDTH.start(), width);
    let (mut rect, response) =
        ui.allocate_exact_size(vec2(width, ui.spacing().interact_size.y), Sense::click());
    controls::patch(ui, rect, &response, active);
    let outline = if active { colors.accent.gamma_multiply(0.6) } else { colors.outline };
    ui.painter().rect_stroke(rect, Theme::of(ui).radius - 2, (1.0, outline), egui::StrokeKind::Inside);
    response.widget_info(|| WidgetInfo::selected(Role::Tab, true, active, &title));

    let cross =
        egui::Rect::from_center_size(controls::cut_right(&mut rect, 26.0).center(), Vec2::splat(20.0));
    let close = ui.interact(cross, response.id.with("close"), Sense::CLICK);
    controls::name(&close, Role::Button, || Command::CloseTab.label());
    controls::patch(ui, cross, &close, false);
    if active || response.contains_pointer() {
        Icon::Close.paint(ui.painter(), cross.center(), 13.0, colors.faint_text);
    } else {
        rect.max.x += 20.0;
    }
    let mark = controls::cut_left(&mut rect, 22.0);
    if let Some(paused) = tab.page.is_paused() {
        let icon = if paused { Icon::Pause } else { Icon::Play };
        icon.paint(ui.painter(), mark.center() + vec2(1.0, 0.0), 13.0, colors.good);
    } else if tab.page.is_modified() {
        ui.painter().circle_filled(mark.center() + vec2(1.0, 0.0), 3.5, colors.warning);
        let unsaved = ui.interact(mark, response.id.with("unsaved"), Sense::hover());
        controls::name(&unsaved, Role::Image, || crate::tr!("tab-unsaved"));
    } else {
        rect.min.x -= 10.0;
    }
    controls::text_in(ui, rect, Align::Min, &title, font, colors.text);

    if close.clicked() || response.middle_clicked() {
        actions.push(TabAction::Close(tab.id));
    } else if response.clicked() {
        actions.push(TabAction::Select(tab.id));
    }
    response.on_hover_text(tab.page.file().map_or(title, |path| path.display().to_string()))
}
