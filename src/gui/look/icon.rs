//! Line icons, each a path on a 24 by 24 grid.

use egui::{Color32, Painter, Pos2, Rect, Vec2};

use super::sprite;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Icon {
    Add,
    Back,
    Bookmark,
    Branch,
    Circle,
    Close,
    Comment,
    Console,
    Down,
    Download,
    First,
    Flip,
    Folder,
    Forward,
    Last,
    More,
    Panels,
    Pause,
    Play,
    Reset,
    Transposition,
    Triangle,
    Up,
    Warning,
}

impl Icon {
    fn path(self) -> &'static str {
        match self {
            Self::Add => "M12 5.5v13M5.5 12h13",
            Self::Back => "M15 5l-7 7 7 7",
            Self::Bookmark => "M7 4h10v16l-5-4-5 4z",
            Self::Branch => "M8 4v16M8 15c0-5 9-2 9-9M14 8l3-3 3 3",
            Self::Circle => "M4.5 12a7.5 7.5 0 1 0 15 0a7.5 7.5 0 1 0-15 0",
            Self::Close => "M6.5 6.5l11 11M17.5 6.5l-11 11",
            Self::Comment => "M4 5h16v11h-9l-4 4v-4H4z",
            Self::Console => "M5 7l5 5-5 5M13 17.5h6",
            Self::Down => "M6.5 9.5l5.5 5.5 5.5-5.5",
            Self::Download => "M12 4v11M7.5 10.5L12 15l4.5-4.5M5 19.5h14",
            Self::First => "M18 5l-7 7 7 7M6 5v14",
            Self::Flip => "M8 19V5M4 9l4-4 4 4M16 5v14M12 15l4 4 4-4",
            Self::Folder => "M3.5 6h6l2 2.5h9V19h-17z",
            Self::Forward => "M9 5l7 7-7 7",
            Self::Last => "M6 5l7 7-7 7M18 5v14",
            Self::More => "M5 12a.6.6 0 1 0 0-.01M11.4 12a.6.6 0 1 0 0-.01M17.8 12a.6.6 0 1 0 0-.01",
            Self::Panels => "M5 6h14v12H5zM13.5 6v12",
            Self::Pause => "M8.5 5.5v13M15.5 5.5v13",
            Self::Play => "M8 5l11 7-11 7z",
            Self::Reset => "M5 10a7.3 7.3 0 1 1 .6 5.2M4.5 4.5V10H10",
            Self::Transposition => "M5 8h14M15 4l4 4-4 4M19 16H5M9 12l-4 4 4 4",
            Self::Triangle => "M12 4.5l8.5 14.5h-17z",
            Self::Up => "M6.5 14.5L12 9l5.5 5.5",
            Self::Warning => "M12 4l9 15.5H3zM12 10v4M12 16.8v.1",
        }
    }

    pub fn paint(self, painter: &Painter, center: Pos2, size: f32, color: Color32) {
        sprite::paint(painter, Rect::from_center_size(center, Vec2::splat(size)), color, (self, 0), || {
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><path d="{}" fill="none" stroke="white" stroke-width="2" stroke-linecap="round" stroke-linejoin="round"/></svg>"#,
                self.path()
            )
        });
    }
}
