//! The panels around a record's board, and how they lie.

use egui::{Vec2, vec2};
use serde::{Deserialize, Serialize};

use crate::tr;

macro_rules! panels {
    ($($name:ident $label:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum Panel { $($name),* }

        impl Panel {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub fn label(self) -> String {
                tr!(match self { $(Self::$name => $label),* })
            }
        }
    };
}

panels! {
    Cards "page-cards",
    Moves "page-moves",
    Tree "page-tree",
    Comment "page-comment",
    Review "page-review",
    Book "page-book",
    Explorer "page-explorer",
    Info "page-info",
    Graph "graph-evaluation",
    Time "graph-time",
}

impl Panel {
    /// The cards hold a game's buttons and the notices, which must not be missed.
    pub fn can_close(self) -> bool {
        self != Self::Cards
    }

    pub fn is_chart(self) -> bool {
        matches!(self, Self::Graph | Self::Time)
    }

    /// The panels whose stack it joins when it has no place of its own, the likeliest first.
    fn companions(self) -> &'static [Self] {
        match self {
            Self::Cards | Self::Comment => &[],
            Self::Graph | Self::Time => &[Self::Graph, Self::Time],
            Self::Moves | Self::Tree | Self::Info => &[Self::Moves, Self::Tree, Self::Info],
            _ => &[Self::Book, Self::Review, Self::Moves],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Direction {
    Across,
    Down,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edge {
    Left,
    Right,
    Bottom,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Arrangement {
    Board,
    /// Panels in one place, under a row of headings.
    Stack(Vec<Panel>),
    /// Each part has its share of the room.
    Split(Direction, Vec<(f32, Arrangement)>),
}

impl Arrangement {
    const LEAST_BOARD: Vec2 = vec2(300.0, 260.0);
    const LEAST_STACK: Vec2 = vec2(150.0, 56.0);

    pub fn stacks(&self) -> Vec<&[Panel]> {
        match self {
            Self::Board => Vec::new(),
            Self::Stack(panels) => vec![panels],
            Self::Split(_, parts) => parts.iter().flat_map(|(_, part)| part.stacks()).collect(),
        }
    }

    pub fn panels(&self) -> Vec<Panel> {
        self.stacks().concat()
    }

    pub fn has(&self, panel: Panel) -> bool {
        self.panels().contains(&panel)
    }

    fn boards(&self) -> usize {
        match self {
            Self::Board => 1,
            Self::Stack(_) => 0,
            Self::Split(_, parts) => parts.iter().map(|(_, part)| part.boards()).sum(),
        }
    }

    /// Whether it has one board, no panel twice, and room for each part within `size`.
    pub fn suits(&self, size: Vec2) -> bool {
        let panels = self.panels();
        let is_once = |(index, panel)| !panels[..index].contains(panel);
        self.boards() == 1 && panels.iter().enumerate().all(is_once) && self.fits(size)
    }

    fn fits(&self, size: Vec2) -> bool {
        let holds = |least: Vec2| size.x >= least.x && size.y >= least.y;
        match self {
            Self::Board => holds(Self::LEAST_BOARD),
            Self::Stack(panels) => !panels.is_empty() && holds(Self::LEAST_STACK),
            Self::Split(direction, parts) => {
                let total: f32 = parts.iter().map(|(share, _)| share).sum();
                let fits = |(share, part): &(f32, Self)| {
                    let mut size = size;
                    size[*direction as usize] *= share / total;
                    *share > 0.0 && part.fits(size)
                };
                !parts.is_empty() && parts.iter().all(fits)
            }
        }
    }

    /// With room for its smallest parts within `size`, as far as their neighbours can spare it. A panel that is moved
    /// takes the same fraction from every part beside it, which a low one cannot afford.
    pub fn eased(self, size: Vec2) -> Self {
        let Self::Split(direction, parts) = self else { return self };
        let axis = direction as usize;
        let points = size[axis] / parts.iter().map(|(share, _)| share).sum::<f32>();
        // More than the least, so that it still suits under a banner.
        let surplus = |(share, part): &(f32, Self)| share * points - part.least(direction) * 1.25;
        let lacking: f32 = parts.iter().map(|part| (-surplus(part)).max(0.0)).sum();
        let spare: f32 = parts.iter().map(|part| surplus(part).max(0.0)).sum();
        let moved = lacking.min(spare);
        let ease = |entry: (f32, Self)| {
            let surplus = surplus(&entry);
            let among = if surplus > 0.0 { spare } else { lacking };
            let mut size = size;
            size[axis] = entry.0 * points - if moved > 0.0 { surplus / among * moved } else { 0.0 };
            (size[axis], entry.1.eased(size))
        };
        Self::Split(direction, parts.into_iter().map(ease).collect())
    }

    fn least(&self, along: Direction) -> f32 {
        match self {
            Self::Board => Self::LEAST_BOARD[along as usize],
            Self::Stack(_) => Self::LEAST_STACK[along as usize],
            Self::Split(direction, parts) => {
                let each = parts.iter().map(|(_, part)| part.least(along));
                if *direction == along { each.sum() } else { each.fold(0.0, f32::max) }
            }
        }
    }

    /// Their neighbours take the room of the panels that go.
    pub fn without(self, goes: &impl Fn(Panel) -> bool) -> Self {
        self.pruned(goes).unwrap_or(Self::Board)
    }

    fn pruned(self, goes: &impl Fn(Panel) -> bool) -> Option<Self> {
        match self {
            Self::Board => Some(self),
            Self::Stack(mut panels) => {
                panels.retain(|&panel| !goes(panel));
                (!panels.is_empty()).then_some(Self::Stack(panels))
            }
            Self::Split(direction, parts) => {
                let mut kept = Vec::new();
                let mut freed = 0.0;
                for (share, part) in parts {
                    match part.pruned(goes) {
                        Some(part) => kept.push((share, part)),
                        None => freed += share,
                    }
                }
                // The largest part takes it all, so that the others stay as they were.
                Self::largest(&mut kept)?.0 += freed;
                Some(if kept.len() == 1 { kept.remove(0).1 } else { Self::Split(direction, kept) })
            }
        }
    }

    /// The cards come last, since they have no use for spare room.
    fn largest(parts: &mut [(f32, Self)]) -> Option<&mut (f32, Self)> {
        let size = |(share, part): &(f32, Self)| if part.is_cards() { 0.0 } else { *share };
        parts.iter_mut().max_by(|a, b| size(a).total_cmp(&size(b)))
    }

    fn is_cards(&self) -> bool {
        matches!(self, Self::Stack(panels) if panels.contains(&Panel::Cards))
    }

    /// Makes the cards `least` high, as far as the largest part above or below them can spare it. `height` is that
    /// of the whole.
    pub fn make_room_for_cards(&mut self, least: f32, height: f32) {
        let Self::Split(direction, parts) = self else { return };
        let points = height / parts.iter().map(|(share, _)| share).sum::<f32>();
        let is_down = *direction == Direction::Down;
        let Some(cards) = parts.iter().position(|(_, part)| is_down && part.is_cards()) else {
            for (share, part) in parts {
                part.make_room_for_cards(least, if is_down { *share * points } else { height });
            }
            return;
        };
        let lacking = least / points - parts[cards].0;
        let Some((share, part)) = Self::largest(parts) else { return };
        let kept = if matches!(part, Self::Stack(_)) { 120.0 } else { Self::LEAST_BOARD.y * 1.5 };
        let given = lacking.min(*share - kept / points).max(0.0);
        *share -= given;
        parts[cards].0 += given;
    }

    /// With the share of `panel`'s row or column multiplied by `factor`, if it has a neighbour in that direction.
    pub fn resized(&self, panel: Panel, along: Direction, factor: f32) -> Option<Self> {
        let Self::Split(direction, parts) = self else { return None };
        let mut parts = parts.clone();
        let (share, part) = parts.iter_mut().find(|(_, part)| part.has(panel))?;
        match part.resized(panel, along, factor) {
            Some(resized) => *part = resized,
            None if *direction == along => *share *= factor,
            None => return None,
        }
        Some(Self::Split(*direction, parts))
    }

    /// The stack that holds `panel`.
    pub fn stack_of(&mut self, panel: Panel) -> Option<&mut Self> {
        match self {
            Self::Stack(panels) if panels.contains(&panel) => Some(self),
            Self::Board | Self::Stack(_) => None,
            Self::Split(_, parts) => parts.iter_mut().find_map(|(_, part)| part.stack_of(panel)),
        }
    }

    /// With a place for `panel`, if it has none: behind a panel of its kind, or else under the moves.
    pub fn with(mut self, panel: Panel) -> Self {
        if self.has(panel) {
            return self;
        }
        if let Some(&companion) = panel.companions().iter().find(|&&companion| self.has(companion)) {
            return self.stacked(panel, companion);
        }
        let Some(moves) = self.stack_of(Panel::Moves) else { return self.moved(panel, Edge::Right) };
        *moves = Self::Split(Direction::Down, vec![(2.0, moves.clone()), (1.0, Self::Stack(vec![panel]))]);
        self
    }

    /// With `panel` in the stack of `companion`.
    pub fn stacked(self, panel: Panel, companion: Panel) -> Self {
        let mut rest = self.without(&|other| other == panel);
        if let Some(Self::Stack(panels)) = rest.stack_of(companion) {
            panels.push(panel);
        }
        rest
    }

    /// With `panel` along an edge of the window.
    pub fn moved(self, panel: Panel, edge: Edge) -> Self {
        let rest = (4.0, self.without(&|other| other == panel));
        let own = (1.0, Self::Stack(vec![panel]));
        match edge {
            Edge::Left => Self::Split(Direction::Across, vec![own, rest]),
            Edge::Right => Self::Split(Direction::Across, vec![rest, own]),
            Edge::Bottom => Self::Split(Direction::Down, vec![rest, own]),
        }
    }
}
