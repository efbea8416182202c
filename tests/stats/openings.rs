//! `assets/openings.txt`.

use std::collections::HashSet;

use komadai::shogi::{Color, History, Piece, Role};

fn openings() -> Vec<History> {
    include_str!("../../assets/openings.txt").lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn the_openings_are_legal_short_and_distinct() {
    let openings = openings();
    for opening in &openings {
        assert!(
            (8..=16).contains(&opening.moves().len()) && !opening.position().in_check(),
            "{}",
            opening.usi()
        );
    }
    assert_eq!(openings.iter().map(History::position).collect::<HashSet<_>>().len(), 200);
    assert_eq!(openings.len(), 200);
}

#[test]
fn each_side_plays_static_and_ranging_rook() {
    let openings = openings();
    for color in Color::ALL {
        let ranges = |opening: &&History| {
            let mut rooks =
                opening.position().pieces().filter(|&(_, piece)| piece == Piece::new(color, Role::Rook));
            rooks.any(|(square, _)| color.pick(square.file() >= 5, square.file() <= 5))
        };
        assert!((30..=120).contains(&openings.iter().filter(ranges).count()));
    }
}
