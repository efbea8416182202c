//! The egui style that a theme stands for.

use egui::{CornerRadius, FontId, Shadow, Stroke, Style, TextStyle, Visuals, vec2};

use super::{Theme, fonts};

pub(super) fn apply(theme: &Theme, style: &mut Style) {
    style.text_styles = [
        (TextStyle::Small, FontId::proportional(12.0)),
        (TextStyle::Body, FontId::proportional(14.0)),
        (TextStyle::Button, FontId::proportional(14.0)),
        (TextStyle::Monospace, FontId::proportional(13.0)),
        (TextStyle::Heading, fonts::bold(18.0)),
    ]
    .into();
    style.interaction.selectable_labels = false;
    style.animation_time = 0.1;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(theme.gap, theme.gap * 0.75);
    spacing.button_padding = vec2(theme.gap * 1.25, theme.gap * 0.5);
    spacing.interact_size = vec2(theme.gap * 5.0, theme.gap * 3.5);
    spacing.window_margin = theme.margin(2.5, 2.0);
    spacing.menu_margin = theme.margin(0.75, 0.75);
    spacing.icon_width = 16.0;
    spacing.icon_width_inner = 9.0;
    spacing.icon_spacing = theme.gap * 0.75;
    spacing.slider_rail_height = 5.0;
    spacing.combo_height = 380.0;
    spacing.scroll = egui::style::ScrollStyle::thin();
    spacing.scroll.bar_width = 8.0;
    spacing.scroll.foreground_color = true;
    spacing.scroll.dormant_handle_opacity = 0.25;
    spacing.scroll.active_handle_opacity = 0.35;
    spacing.scroll.interact_handle_opacity = 0.5;
    spacing.scroll.dormant_background_opacity = 0.0;

    style.visuals = if theme.dark { Visuals::dark() } else { Visuals::light() };
    paint(theme, &mut style.visuals);
}

fn paint(theme: &Theme, visuals: &mut Visuals) {
    let colors = &theme.window;
    let widgets = &mut visuals.widgets;
    for (widget, fill, outline) in [
        (&mut widgets.noninteractive, colors.panel, colors.outline),
        (&mut widgets.inactive, colors.control, colors.outline),
        (&mut widgets.hovered, colors.hover, colors.outline),
        (&mut widgets.open, colors.hover, colors.outline),
        (&mut widgets.active, colors.hover, colors.accent),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.bg_stroke = Stroke::new(1.0, outline);
        widget.fg_stroke = Stroke::new(1.5, colors.text);
        widget.corner_radius = CornerRadius::same(theme.radius - theme.radius / 4);
        widget.expansion = 0.0;
    }
    visuals.weak_text_color = Some(colors.faint_text);
    visuals.selection.bg_fill = colors.selection;
    visuals.selection.stroke = Stroke::new(1.0, colors.accent);
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = egui::style::HandleShape::Circle;
    visuals.hyperlink_color = colors.accent;
    visuals.text_cursor.stroke.color = colors.accent;
    // A blinking cursor would draw frames while nothing happens.
    visuals.text_cursor.blink = false;
    visuals.faint_bg_color = colors.backdrop;
    visuals.extreme_bg_color = colors.field;
    visuals.warn_fg_color = colors.warning;
    visuals.error_fg_color = colors.danger;
    visuals.panel_fill = colors.panel;
    visuals.window_fill = colors.panel;
    visuals.window_stroke = theme.outline();
    visuals.window_corner_radius = CornerRadius::same(theme.radius * 2);
    visuals.menu_corner_radius = CornerRadius::same(theme.radius);
    visuals.window_shadow = Shadow { offset: [0, 8], blur: 28, spread: 0, color: colors.shadow };
    visuals.popup_shadow = Shadow { offset: [0, 4], blur: 14, spread: 0, color: colors.shadow };
}
