//! Random mating problems.

use komadai::shogi::{Color, Piece, Position, Role, Square};

/// A few pieces around a king, for either side to attack. In half of them the defender holds all the rest.
pub fn random(seed: u64) -> Position {
    let mut random = fastrand::Rng::with_seed(seed);
    loop {
        let attacker = random.choice(Color::ALL).unwrap();
        let mut position = Position::empty();
        position.set_turn(attacker);
        let square = |random: &mut fastrand::Rng, most: u8| {
            let file = random.u8(1..=most);
            let rank = random.u8(1..=most);
            attacker.pick(Square::new(file, rank), Square::new(10 - file, 10 - rank)).unwrap()
        };
        for _ in 0..random.u8(3..9) {
            let role = random.choice(Role::ALL).filter(|&role| role != Role::King).unwrap_or(Role::Pawn);
            position.put(square(&mut random, 5), Some(Piece::new(random.choice(Color::ALL).unwrap(), role)));
        }
        if random.u8(..3) == 0 {
            position.put(square(&mut random, 6), Some(Piece::new(attacker, Role::King)));
        }
        position.put(square(&mut random, 3), Some(Piece::new(!attacker, Role::King)));
        for _ in 0..random.u8(..4) {
            position.add_to_hand(attacker, random.choice(Role::HAND).unwrap(), 1);
        }
        if random.bool() {
            for role in Role::HAND {
                position.set_in_hand(!attacker, role, position.in_box(role));
            }
        }
        if position.problems().is_empty() {
            return position;
        }
    }
}
