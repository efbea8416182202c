//! Where each of a side's pieces has been in a game. All squares are as that side sees the board.

use komadai_core::shogi::{Color, History, Role, Square};

/// `square` as `color` sees it, or back again.
pub fn seen_by(color: Color, square: Square) -> Square {
    let turned = Square::new(10 - square.file(), 10 - square.rank()).expect("the board is symmetric");
    color.pick(square, turned)
}

/// One of the twenty pieces that a side starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Starter {
    pub role: Role,
    pub home: Square,
}

impl Starter {
    /// The piece of `role` that is at home nearest to `file`.
    pub fn near(role: Role, file: u8) -> Option<Self> {
        let either = |left, right| if file >= 5 { left } else { right };
        let (file, rank) = match role {
            Role::Pawn => (file, 7),
            Role::Lance => (either(9, 1), 9),
            Role::Knight => (either(8, 2), 9),
            Role::Silver => (either(7, 3), 9),
            Role::Gold => (either(6, 4), 9),
            Role::Bishop => (8, 8),
            Role::Rook => (2, 8),
            Role::King => (5, 9),
            _ => return None,
        };
        Some(Self { role, home: Square::new(file, rank)? })
    }
}

pub struct Trail {
    pub piece: Starter,
    /// Where it has stood, from the game's start on.
    pub squares: Vec<Square>,
    /// None once it is captured or promoted.
    pub now: Option<Square>,
}

pub struct Trails(Vec<Trail>);

impl Trails {
    /// Follows the pieces of `color` through the first `plies` of `game`.
    pub fn of(game: &History, color: Color, plies: usize) -> Self {
        let mut trails = Self::at_start(game, color);
        for mv in game.moves().iter().take(plies) {
            let from = mv.origin().map(|from| seen_by(color, from));
            let to = seen_by(color, mv.to());
            for trail in trails.iter_mut().filter(|trail| trail.now.is_some()) {
                if trail.now == from {
                    trail.squares.push(to);
                    trail.now = (!mv.promotes()).then_some(to);
                } else if trail.now == Some(to) {
                    trail.now = None;
                }
            }
        }
        Self(trails)
    }

    /// In a diagram, the left one of two golds or silvers is taken to have started on the left.
    fn at_start(game: &History, color: Color) -> Vec<Trail> {
        let own = game.start().pieces().filter(|(_, piece)| piece.color == color);
        let own: Vec<_> = own.map(|(square, piece)| (seen_by(color, square), piece.role)).collect();
        let mut trails = Vec::new();
        for &(square, role) in &own {
            let twin = own.iter().find(|other| other.1 == role && other.0 != square && role != Role::Pawn);
            let file = twin.map_or(square.file(), |&(twin, _)| if square > twin { 9 } else { 1 });
            if let Some(piece) = Starter::near(role, file) {
                trails.push(Trail { piece, squares: vec![square], now: Some(square) });
            }
        }
        trails
    }

    pub fn all(&self) -> &[Trail] {
        &self.0
    }

    pub fn get(&self, piece: Starter) -> Option<&Trail> {
        self.0.iter().find(|trail| trail.piece == piece)
    }

    pub fn of_role(&self, role: Role) -> Option<&Trail> {
        self.0.iter().find(|trail| trail.piece.role == role)
    }

    pub fn is_at_home(&self, role: Role) -> bool {
        self.of_role(role).is_some_and(|trail| trail.now == Some(trail.piece.home))
    }

    /// The file, 5 to 8, to which the rook has ranged along its back ranks.
    pub fn ranged_to(&self) -> Option<u8> {
        let squares = self.of_role(Role::Rook)?.squares.iter();
        let mut at_the_back = squares.take_while(|square| square.rank() >= 8);
        at_the_back.find(|square| (5..=8).contains(&square.file())).map(|square| square.file())
    }
}
