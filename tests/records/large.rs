//! Very large trees, of each shape.

use komadai::record::{NodeId, Record, Step};

/// The move at `ply` of a game in which the rooks go to and fro.
fn shuffle(ply: usize) -> Step {
    Step::Move(["2h3h", "8b7b", "3h2h", "7b8b"][ply % 4].parse().unwrap())
}

/// One line; variations of one move; and variations each inside the last. Each has `moves` moves.
pub fn trees(moves: usize) -> [(&'static str, Record); 3] {
    let [mut deep, mut wide, mut nested] = [(); 3].map(|()| Record::default());
    (0..moves).fold(NodeId::ROOT, |node, ply| deep.push(node, shuffle(ply)));
    for _ in 0..moves {
        wide.push(NodeId::ROOT, shuffle(0));
    }
    (0..moves / 2).fold(NodeId::ROOT, |node, ply| {
        nested.push(node, Step::Move(["9g9f", "1c1d"][ply % 2].parse().unwrap()));
        nested.push(node, shuffle(ply))
    });
    [("deep", deep), ("wide", wide), ("nested", nested)]
}
