//! The layouts that the user has made, in `layouts.ron`.

use egui::Vec2;
use serde::{Deserialize, Serialize};

use super::arrangement::{Arrangement, Panel};
use crate::config::Stored;
use crate::tr;

/// What a layout is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Purpose {
    Play,
    Analyse,
    Study,
}

impl Purpose {
    pub const ALL: [Self; 3] = [Self::Play, Self::Analyse, Self::Study];

    pub fn label(self) -> String {
        tr!(["layout-play", "layout-analyse", "layout-study"][self as usize])
    }
}

/// Windows of one shape share their layouts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum WindowShape {
    /// A screen on its side.
    Tall,
    /// Half a screen.
    Narrow,
    Small,
    Medium,
    Large,
}

impl WindowShape {
    /// `size` is in points.
    pub fn of(size: Vec2) -> Self {
        match size {
            _ if size.y > size.x * 1.45 => Self::Tall,
            _ if size.y > size.x * 0.92 => Self::Narrow,
            _ if size.x < 1240.0 || size.y < 600.0 => Self::Small,
            _ if size.x < 1500.0 || size.y < 860.0 => Self::Medium,
            _ => Self::Large,
        }
    }
}

/// When a layout is used.
pub type Occasion = (Purpose, WindowShape);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Layouts {
    /// None follows what the tab is doing.
    pub chosen: Option<Purpose>,
    pub closed: Vec<Panel>,
    own: Vec<(Occasion, Arrangement)>,
}

impl Stored for Layouts {
    const FILE: &'static str = "layouts.ron";
    const VERSION: u32 = 1;

    fn hold_in_range(&mut self) {
        self.closed.retain(|panel| panel.can_close());
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum LayoutEdit {
    Choose(Option<Purpose>),
    Close(Panel),
    Reopen(Panel),
    Arrange(Occasion, Arrangement),
    /// An edge is being dragged. The file waits until it is let go.
    Resize(Occasion, Arrangement),
    Reset,
}

impl Layouts {
    /// The user's own, unless it is damaged or needs more room than `size`.
    pub fn own(&self, occasion: Occasion, size: Vec2) -> Option<&Arrangement> {
        let (_, own) = self.own.iter().find(|(known, _)| *known == occasion)?;
        own.suits(size).then_some(own)
    }

    pub fn apply(&mut self, edit: LayoutEdit) {
        match edit {
            LayoutEdit::Choose(purpose) => self.chosen = purpose,
            LayoutEdit::Close(panel) if self.closed.contains(&panel) => {}
            LayoutEdit::Close(panel) => self.closed.push(panel),
            LayoutEdit::Reopen(panel) => self.closed.retain(|&closed| closed != panel),
            LayoutEdit::Arrange(occasion, arrangement) | LayoutEdit::Resize(occasion, arrangement) => {
                self.own.retain(|(known, _)| *known != occasion);
                self.own.push((occasion, arrangement));
            }
            LayoutEdit::Reset => *self = Self::default(),
        }
    }
}
