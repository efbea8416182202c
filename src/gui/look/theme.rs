//! The colours and spacing of `themes/*.ron`, and the egui style made from them.

use std::sync::LazyLock;

use egui::{Color32, CornerRadius, FontId, Margin, Shadow, Stroke, Style, TextStyle, Visuals, vec2};
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::fonts;

fn color<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Color32, D::Error> {
    let text = String::deserialize(deserializer)?;
    Color32::from_hex(&text).map_err(|_| D::Error::custom(format!("{text:?} is not #rrggbb or #rrggbbaa")))
}

#[derive(Deserialize)]
#[serde(transparent)]
struct SeriesColor(#[serde(deserialize_with = "color")] Color32);

macro_rules! colors {
    ($name:ident: $($field:ident)*) => {
        #[derive(Clone, Copy, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            $(#[serde(deserialize_with = "color")] pub $field: Color32,)*
        }
    };
}

colors!(WindowColors: backdrop panel field control hover outline text faint_text accent on_accent selection
    good warning danger shadow veil sente gote);
colors!(BoardColors: wood grain edge stand line label piece_top piece_bottom piece_edge piece_shadow ink
    promoted_ink badge on_badge last_move selected target check mark veil);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Theme {
    pub dark: bool,
    /// The unit of all spacing.
    pub gap: f32,
    pub radius: u8,
    pub window: WindowColors,
    pub board: BoardColors,
    series: Vec<SeriesColor>,
}

impl Theme {
    pub fn built_in(kind: egui::Theme) -> &'static Self {
        static THEMES: LazyLock<[Theme; 2]> = LazyLock::new(|| {
            [include_str!("../../../themes/light.ron"), include_str!("../../../themes/dark.ron")]
                .map(|text| ron::from_str(text).expect("every panel test loads the built-in themes"))
        });
        &THEMES[usize::from(kind == egui::Theme::Dark)]
    }

    /// The theme in use.
    pub fn of(ctx: &egui::Context) -> &'static Self {
        Self::built_in(ctx.theme())
    }

    /// The colour of the engine with this place in the list.
    pub fn series(&self, index: usize) -> Color32 {
        self.series[index % self.series.len()].0
    }

    pub fn outline(&self) -> Stroke {
        Stroke::new(1.0, self.window.outline)
    }

    /// A margin of `x` and `y` gaps.
    pub fn margin(&self, x: f32, y: f32) -> Margin {
        Margin::symmetric((self.gap * x) as i8, (self.gap * y) as i8)
    }

    pub(super) fn style(&self, style: &mut Style) {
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
        spacing.item_spacing = vec2(self.gap, self.gap * 0.75);
        spacing.button_padding = vec2(self.gap * 1.25, self.gap * 0.5);
        spacing.interact_size = vec2(self.gap * 5.0, self.gap * 3.5);
        spacing.window_margin = self.margin(2.5, 2.0);
        spacing.menu_margin = self.margin(0.75, 0.75);
        spacing.icon_width = 16.0;
        spacing.icon_width_inner = 9.0;
        spacing.icon_spacing = self.gap * 0.75;
        spacing.combo_height = 380.0;
        spacing.scroll = egui::style::ScrollStyle::thin();
        spacing.scroll.bar_width = 8.0;
        spacing.scroll.foreground_color = true;
        spacing.scroll.dormant_handle_opacity = 0.25;
        spacing.scroll.active_handle_opacity = 0.35;
        spacing.scroll.interact_handle_opacity = 0.5;
        spacing.scroll.dormant_background_opacity = 0.0;

        style.visuals = if self.dark { Visuals::dark() } else { Visuals::light() };
        self.paint(&mut style.visuals);
    }

    fn paint(&self, visuals: &mut Visuals) {
        let colors = &self.window;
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
            widget.corner_radius = CornerRadius::same(self.radius - self.radius / 4);
            widget.expansion = 0.0;
        }
        visuals.weak_text_color = Some(colors.faint_text);
        visuals.selection.bg_fill = colors.selection;
        visuals.selection.stroke = Stroke::new(1.0, colors.accent);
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
        visuals.window_stroke = self.outline();
        visuals.window_corner_radius = CornerRadius::same(self.radius * 2);
        visuals.menu_corner_radius = CornerRadius::same(self.radius);
        visuals.window_shadow = Shadow { offset: [0, 8], blur: 28, spread: 0, color: colors.shadow };
        visuals.popup_shadow = Shadow { offset: [0, 4], blur: 14, spread: 0, color: colors.shadow };
    }
}
