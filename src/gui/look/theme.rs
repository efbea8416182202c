//! A theme's colours and spacing, and which theme is in use.

use std::sync::{Arc, LazyLock};

use egui::{Color32, Id, Margin, Stroke};
use serde::{Deserialize, Serialize};

use super::theme_file::{self, HexColor};

/// Makes a set of colours, and its form in a file, where any may be left out.
macro_rules! colors {
    ($name:ident $changes:ident: $($field:ident)*) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
        pub struct $name {
            $(pub $field: Color32,)*
        }

        #[derive(Default, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(super) struct $changes {
            $($field: Option<HexColor>,)*
        }

        impl $name {
            pub(super) fn with(self, changes: $changes) -> Self {
                Self { $($field: changes.$field.map_or(self.$field, |HexColor(color)| color),)* }
            }
        }
    };
}

colors!(WindowColors WindowChanges: backdrop grain panel field control hover outline text faint_text accent
    on_accent selection good warning danger shadow veil sente gote);
colors!(BoardColors BoardChanges: wood grain edge stand line label piece_top piece_bottom piece_edge piece_shadow
    ink promoted_ink dark_top dark_bottom dark_ink dark_promoted_ink badge on_badge last_move selected target check
    mark veil);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Theme {
    pub dark: bool,
    /// The unit of all spacing.
    pub gap: f32,
    pub radius: u8,
    pub window: WindowColors,
    pub board: BoardColors,
    /// Never empty.
    pub(super) series: Vec<Color32>,
}

/// The user's choice of theme.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Appearance {
    /// Light or dark, as the system is.
    #[default]
    System,
    Light,
    Dark,
    Wood,
    HighContrast,
    /// The user's own, by the name of its file.
    Own(String),
}

/// Each theme that ships, with the key of its name.
static BUILT_IN: [(Appearance, &str, &str); 4] = [
    (Appearance::Light, "theme-light", include_str!("../../../themes/light.ron")),
    (Appearance::Dark, "theme-dark", include_str!("../../../themes/dark.ron")),
    (Appearance::Wood, "theme-wood", include_str!("../../../themes/wood.ron")),
    (Appearance::HighContrast, "theme-high-contrast", include_str!("../../../themes/high-contrast.ron")),
];

impl Appearance {
    /// All but the user's own.
    pub fn built_in() -> impl Iterator<Item = Self> {
        [Self::System].into_iter().chain(BUILT_IN.iter().map(|(appearance, ..)| appearance.clone()))
    }

    fn place(&self) -> Option<usize> {
        BUILT_IN.iter().position(|(appearance, ..)| appearance == self)
    }

    pub fn label(&self) -> String {
        match self {
            Self::Own(name) => name.clone(),
            _ => crate::tr!(self.place().map_or("as-system", |place| BUILT_IN[place].1)),
        }
    }

    /// The theme that ships under this name.
    pub fn theme(&self) -> Option<Arc<Theme>> {
        static THEMES: LazyLock<[Arc<Theme>; 4]> = LazyLock::new(|| {
            let read = |(.., text): &(_, _, &str)| theme_file::read_over(text, |_| Theme::default());
            BUILT_IN.each_ref().map(|entry| read(entry).expect("a test reads the built-in themes").into())
        });
        self.place().map(|place| THEMES[place].clone())
    }

    /// The file of the theme that ships under this name.
    pub fn source(&self) -> Option<&'static str> {
        self.place().map(|place| BUILT_IN[place].2)
    }

    pub fn plain(dark: bool) -> Self {
        if dark { Self::Dark } else { Self::Light }
    }
}

impl Theme {
    /// The light theme or the dark one.
    pub fn plain(dark: bool) -> Arc<Self> {
        Appearance::plain(dark).theme().unwrap_or_default()
    }

    /// The theme in use.
    pub fn of(ctx: &egui::Context) -> Arc<Self> {
        let chosen = ctx.data(|data| data.get_temp::<Option<Arc<Self>>>(Id::NULL)).flatten();
        chosen.unwrap_or_else(|| Self::plain(ctx.theme() == egui::Theme::Dark))
    }

    /// Puts `chosen` in use; with none, the window is light or dark as the system is.
    pub fn wear(ctx: &egui::Context, chosen: Option<Arc<Self>>) {
        for kind in [egui::Theme::Light, egui::Theme::Dark] {
            let theme = chosen.clone().unwrap_or_else(|| Self::plain(kind == egui::Theme::Dark));
            ctx.style_mut_of(kind, |style| super::style::apply(&theme, style));
        }
        ctx.set_theme(match &chosen {
            Some(theme) => egui::Theme::from_dark_mode(theme.dark).into(),
            None => egui::ThemePreference::System,
        });
        ctx.data_mut(|data| data.insert_temp(Id::NULL, chosen));
    }

    /// The colour of the engine with this place in the list.
    pub fn series(&self, index: usize) -> Color32 {
        self.series[index % self.series.len()]
    }

    pub fn outline(&self) -> Stroke {
        Stroke::new(1.0, self.window.outline)
    }

    /// A margin of `x` and `y` gaps.
    pub fn margin(&self, x: f32, y: f32) -> Margin {
        Margin::symmetric((self.gap * x) as i8, (self.gap * y) as i8)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As WCAG defines it.
    fn contrast(first: Color32, second: Color32) -> f32 {
        let [first, second] = [first, second]
            .map(egui::Rgba::from)
            .map(|color| 0.2126 * color.r() + 0.7152 * color.g() + 0.0722 * color.b() + 0.05);
        first.max(second) / first.min(second)
    }

    #[test]
    fn the_built_in_themes_leave_nothing_out() {
        for (appearance, _, text) in &BUILT_IN {
            let over_another = theme_file::read_over(text, |dark| Theme::clone(&Theme::plain(!dark)));
            assert_eq!(over_another.ok().as_ref(), appearance.theme().as_deref(), "{appearance:?}");
        }
    }

    #[test]
    fn sente_is_the_dark_side_in_every_built_in_theme() {
        for (appearance, ..) in &BUILT_IN {
            let window = appearance.theme().unwrap().window;
            assert!(contrast(window.sente, Color32::WHITE) > 7.0, "{appearance:?}");
            assert!(contrast(window.gote, Color32::BLACK) > 7.0, "{appearance:?}");
        }
    }

    #[test]
    fn text_stands_out_from_its_ground_in_every_built_in_theme() {
        for (appearance, ..) in &BUILT_IN {
            let Theme { window, board, .. } = *appearance.theme().unwrap();
            let least = if *appearance == Appearance::HighContrast { 7.0 } else { 4.5 };
            let inks =
                [window.text, window.faint_text, window.accent, window.good, window.warning, window.danger];
            let pairs = inks.map(|ink| (ink, window.panel)).into_iter().chain([
                (window.faint_text, window.backdrop),
                (window.text, window.hover),
                (window.accent, window.selection),
                (window.on_accent, window.accent),
                (board.label, board.wood),
                (board.promoted_ink, board.piece_top),
                (board.dark_promoted_ink, board.dark_top),
            ]);
            let weak: Vec<_> = pairs.filter(|&(ink, ground)| contrast(ink, ground) < least).collect();
            assert_eq!(weak, [], "{appearance:?}");
        }
    }
}
