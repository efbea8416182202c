//! The controls that the panels and dialogs share.

use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align, Align2, Button, Color32, FontId, Frame, Galley, Layout, Rect, Response, RichText, Role, Sense,
    Stroke, TextEdit, Ui, Vec2, WidgetInfo, vec2,
};

use super::icon::Icon;
use super::{Theme, focus, fonts};

pub fn strong(text: impl Into<String>) -> RichText {
    RichText::new(text).font(fonts::bold(14.0))
}

/// The title of a card or a page.
pub fn headline(ui: &mut Ui, text: impl Into<String>) {
    ui.add(egui::Label::new(RichText::new(text).font(fonts::bold(16.0))).truncate());
}

pub fn faint(text: impl Into<String>) -> RichText {
    RichText::new(text).small().weak()
}

/// The button for the obvious next thing to do.
pub fn primary(ui: &Ui, text: impl Into<String>) -> Button<'static> {
    let colors = &Theme::of(ui).window;
    Button::new(strong(text).color(colors.on_accent))
        .fill(colors.accent)
        .stroke(Stroke::new(1.0, colors.accent))
}

/// A patch that lights up under the pointer, for a control that paints its own face.
pub fn patch(ui: &Ui, rect: Rect, response: &Response, selected: bool) {
    let theme = Theme::of(ui);
    if selected || response.hovered() && response.enabled() {
        let fill = if selected { theme.window.selection } else { theme.window.hover };
        ui.painter().rect_filled(rect, theme.radius - 2, fill);
    }
}

/// Gives a painted control the name by which a screen reader knows it.
pub fn name(response: &Response, role: Role, label: impl Fn() -> String) {
    response.widget_info(|| WidgetInfo::labeled(role, response.enabled(), label()));
}

/// Has a screen reader say `text` whenever it changes.
pub fn announce(ui: &Ui, what: &str, text: impl Fn() -> String) {
    let response = ui.interact(
        Rect::from_min_size(ui.min_rect().min, Vec2::ZERO),
        egui::Id::unique(what),
        Sense::hover(),
    );
    name(&response, Role::Status, text);
    ui.accesskit_node_builder(response.id, |node| node.set_live(egui::accesskit::Live::Polite));
}

pub fn icon_button(ui: &mut Ui, icon: Icon, label: &str) -> Response {
    sized_icon_button(ui, icon, label, Vec2::splat(ui.spacing().interact_size.y))
}

pub fn sized_icon_button(ui: &mut Ui, icon: Icon, label: &str, size: Vec2) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    patch(ui, rect, &response, false);
    icon.paint(ui.painter(), rect.center(), (size.y * 0.64).round(), Theme::of(ui).window.text);
    name(&response, Role::Button, || label.to_owned());
    response.on_hover_text(label)
}

/// A tap opens a list in the same frame as it raises the dialog beneath, and egui then keeps their earlier order.
fn stay_on_top(list: &Ui) {
    list.ctx().move_to_top(list.layer_id());
}

/// An icon that opens a menu.
pub fn icon_menu(ui: &mut Ui, icon: Icon, label: &str, menu: impl FnOnce(&mut Ui)) {
    let button = icon_button(ui, icon, label);
    let by_keys = ui.memory(|memory| memory.focused().is_some());
    egui::Popup::menu(&button).show(|ui| {
        stay_on_top(ui);
        menu(ui);
        if by_keys && focus::leave(ui) {
            button.request_focus();
        }
    });
}

/// The headings of a panel's pages, with the chosen one underlined.
pub fn pages<T: Copy + PartialEq>(ui: &mut Ui, chosen: &mut T, pages: impl IntoIterator<Item = (T, String)>) {
    for (page, label) in pages {
        let id = ui.make_persistent_id(("page", &label));
        if page_heading(ui, id, &label, page == *chosen, Sense::click()).clicked() {
            *chosen = page;
        }
    }
}

pub fn page_heading(ui: &mut Ui, id: egui::Id, label: &str, is_chosen: bool, sense: Sense) -> Response {
    let theme = Theme::of(ui);
    let color = if is_chosen { theme.window.text } else { theme.window.faint_text };
    let galley = ui.painter().layout_no_wrap(label.to_owned(), fonts::bold(13.0), color);
    let (_, rect) = ui.allocate_space(vec2(galley.size().x + theme.gap * 1.5, ui.spacing().interact_size.y));
    let response = ui.interact(rect, id, sense);
    patch(ui, rect, &response, false);
    if is_chosen {
        let span = rect.shrink(theme.gap * 0.75).x_range();
        ui.painter().hline(span, rect.bottom() - 1.0, (2.0, theme.window.accent));
    }
    ui.painter().galley(rect.center() - galley.size() / 2.0, galley, color);
    response.widget_info(|| WidgetInfo::selected(Role::Tab, true, is_chosen, label));
    response
}

/// Whether this frame's click was aimed at what `ui` showed before its `look` changed: it comes at once, and the
/// pointer has not moved. Such a click must press nothing.
pub fn has_slid_under_a_click(ui: &Ui, look: impl std::hash::Hash + std::fmt::Debug) -> bool {
    const SECONDS: f64 = 0.5;
    #[derive(Clone, Copy)]
    struct Change {
        look: egui::Id,
        time: f64,
        pointer: Option<egui::Pos2>,
    }
    let look = egui::Id::unique(look);
    let (time, pointer, has_clicked) =
        ui.input(|input| (input.time, input.pointer.latest_pos(), input.pointer.any_click()));
    let key = ui.make_persistent_id("look");
    let known = ui.data(|data| data.get_temp::<Change>(key)).filter(|change| change.look == look);
    let Some(change) = known else {
        ui.data_mut(|data| data.insert_temp(key, Change { look, time, pointer }));
        return false;
    };
    let is_still = pointer.zip(change.pointer).is_some_and(|(now, then)| now.distance(then) < 4.0);
    has_clicked && is_still && time - change.time < SECONDS
}

/// A drop-down list of `options`. Returns whether the choice changed.
pub fn choice<T: PartialEq>(
    ui: &mut Ui,
    label: &str,
    width: f32,
    chosen: &mut T,
    options: impl IntoIterator<Item = T>,
    text: impl Fn(&T) -> String,
) -> bool {
    let mut changed = false;
    let mut had_keyboard = false;
    let room =
        width - ui.spacing().button_padding.x * 2.0 - ui.spacing().icon_width - ui.spacing().icon_spacing;
    let shown = keeping_brackets(ui, &text(chosen), &FontId::proportional(14.0), room);
    let combo = egui::ComboBox::from_id_salt(label).width(width).truncate().selected_text(shown);
    let combo = combo.icon(|ui, rect, visuals, _| {
        Icon::Down.paint(ui.painter(), rect.center(), 16.0, visuals.text_color())
    });
    let shown = ui.allocate_ui(vec2(width, ui.spacing().interact_size.y), |ui| {
        combo.show_ui(ui, |ui| {
            stay_on_top(ui);
            ui.spacing_mut().item_spacing.y = 0.0;
            for option in options {
                let entry = ui.selectable_label(option == *chosen, text(&option));
                if option == *chosen {
                    focus::enter(ui, &entry);
                }
                if entry.gained_focus() || entry.has_focus() && !ui.is_rect_visible(entry.rect.shrink(12.0)) {
                    entry.scroll_to_me(None);
                }
                had_keyboard |= entry.has_focus() || entry.lost_focus();
                if entry.clicked() && option != *chosen {
                    *chosen = option;
                    changed = true;
                }
            }
            had_keyboard && focus::leave(ui)
        })
    });
    if shown.inner.inner == Some(true) {
        shown.inner.response.request_focus();
    }
    shown.inner.response.accessible_name(label);
    changed
}

/// A line of text to edit, as tall as a button.
pub fn field<'a>(text: &'a mut String, hint: &str) -> TextEdit<'a> {
    TextEdit::singleline(text).hint_text(hint.to_owned()).margin(vec2(8.0, 5.0)).desired_width(f32::INFINITY)
}

/// A row with `right` at its far end, laid out first, and `left` in the room that remains.
pub fn ends<R>(ui: &mut Ui, right: impl FnOnce(&mut Ui) -> R, left: impl FnOnce(&mut Ui)) -> R {
    let size = vec2(ui.available_width(), ui.spacing().interact_size.y);
    let row = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let result = right(ui);
        ui.with_layout(Layout::left_to_right(Align::Center), left);
        result
    });
    row.inner
}

/// A row of a form: a label in a column of fixed width, then its controls.
pub fn form_row<R>(ui: &mut Ui, label: &str, controls: impl FnOnce(&mut Ui) -> R) -> R {
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(112.0, ui.spacing().interact_size.y), Sense::hover());
        text_in(ui, rect, Align::Min, label, FontId::proportional(13.0), Theme::of(ui).window.faint_text);
        controls(ui)
    })
    .inner
}

/// A tinted box for a warning or a failure.
pub fn notice<R>(ui: &mut Ui, color: Color32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let theme = Theme::of(ui);
    let frame = Frame::new().fill(color.gamma_multiply(0.11)).corner_radius(theme.radius);
    let shown = frame.inner_margin(theme.margin(1.25, 1.0)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.horizontal_top(|ui| {
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(17.0), Sense::hover());
            Icon::Warning.paint(ui.painter(), rect.center(), 17.0, color);
            ui.vertical(contents).inner
        })
    });
    shown.inner.inner
}

/// A thin bar, filled to `share` of its width.
pub fn progress(ui: &mut Ui, share: f32) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 6.0), Sense::hover());
    let colors = &Theme::of(ui).window;
    ui.painter().rect_filled(rect, 3, colors.hover);
    ui.painter().rect_filled(
        rect.with_max_x(rect.left() + rect.width() * share.clamp(0.0, 1.0)),
        3,
        colors.accent,
    );
    name(&response, Role::ProgressIndicator, || super::figures::percent(share.into()));
}

pub fn warning(ui: &mut Ui, text: impl Into<String>) {
    notice(ui, Theme::of(ui).window.warning, |ui| ui.label(text.into()));
}

pub fn truncated(ui: &Ui, text: String, font: FontId, color: Color32, width: f32) -> Arc<Galley> {
    let mut job = LayoutJob::simple_singleline(text, font, color);
    job.wrap = TextWrapping::truncate_at_width(width);
    ui.painter().layout_job(job)
}

/// `text`, cut short before the brackets at its end: two profiles of one engine differ only there.
fn keeping_brackets(ui: &Ui, text: &str, font: &FontId, width: f32) -> String {
    let cut = |text: &str, width| truncated(ui, text.to_owned(), font.clone(), Color32::PLACEHOLDER, width);
    let start = text.rfind(['(', '（']).filter(|_| text.ends_with([')', '）']) && cut(text, width).elided);
    let Some((head, tail)) = start.map(|start| text.split_at(start)) else { return text.to_owned() };
    match width - cut(tail, width).size().x - 2.0 {
        room if room < 30.0 => text.to_owned(),
        room => cut(head, room).rows.iter().map(|row| row.text()).collect::<String>() + tail,
    }
}

/// Paints one line of text in `rect`, cut short with an ellipsis if it does not fit. Returns where it stands.
pub fn text_in(ui: &Ui, rect: Rect, align: Align, text: &str, font: FontId, color: Color32) -> Rect {
    let galley = truncated(ui, keeping_brackets(ui, text, &font, rect.width()), font, color, rect.width());
    let place = Align2([align, Align::Center]).align_size_within_rect(galley.size(), rect);
    ui.painter().galley(place.min, galley, color);
    place
}

/// Cuts a column of `width` off the left of `row`.
pub fn cut_left(row: &mut Rect, width: f32) -> Rect {
    let column;
    (column, *row) = row.split_left_right_at_x(row.left() + width);
    column
}

/// Cuts a column of `width` off the right of `row`.
pub fn cut_right(row: &mut Rect, width: f32) -> Rect {
    let column;
    (*row, column) = row.split_left_right_at_x(row.right() - width);
    column
}

/// What stands in the middle of a panel that has nothing to show yet.
pub fn placeholder(ui: &mut Ui, text: String) {
    ui.centered_and_justified(|ui| ui.label(faint(text)));
}
