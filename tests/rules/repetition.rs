//! Fourfold repetition and perpetual check.

use komadai::shogi::{Color, History, Repetition};

use crate::game;

/// Plays `cycle` again and again, and returns the ply that ends the game, and how.
fn repeat(start: &str, cycle: &str) -> (usize, Repetition) {
    let mut played = game(start);
    for mv in cycle.split(' ').cycle().take(100) {
        played.play(mv.parse().unwrap()).unwrap();
        if let Some(repetition) = played.repetition() {
            return (played.moves().len(), repetition);
        }
    }
    panic!("no repetition in {}", played.usi());
}

#[test]
fn the_start_position_counts_as_an_occurrence() {
    assert_eq!(repeat("startpos", "2h3h 8b7b 3h2h 7b8b"), (12, Repetition::Draw));
}

#[test]
fn a_repetition_is_seen_though_pieces_change_hands_within_it() {
    let cycle = "P*5d 5c5d 9i9h 5d5c 9h9i P*5f 5g5f 1a1b 5f5g 1b1a";
    assert_eq!(repeat("8k/9/4g4/9/9/9/4G4/9/K8 b P", cycle), (30, Repetition::Draw));
}

#[test]
fn the_same_board_with_other_hands_is_another_position() {
    let played = game(&format!(
        "8k/9/4g4/9/9/9/9/9/K8 b 4P 1 moves {}",
        "P*5d 5c5d 9i9h 5d5c 9h8h 1a1b 8h9i 1b1a ".repeat(4)
    ));
    assert_eq!((played.repetition(), played.repetition_at(2)), (None, None));
}

#[test]
fn the_same_board_with_the_other_side_to_move_is_another_position() {
    let cycle = "9i9h 1a1b 9h8h 1b1a 8h9i 1a1b 9i9h 1b2b 9h9i 2b1a";
    let played = game(&format!("8k/9/9/9/9/9/9/9/K8 b - 1 moves {cycle} {cycle}"));
    assert_eq!((played.repetition(), played.repetition_at(3)), (None, Some(Repetition::Draw)));
}

#[test]
fn the_side_that_checks_throughout_loses_whoever_completes_the_fourth() {
    for (start, cycle, loser) in [
        ("8k/9/9/9/7R1/9/9/9/K8 b -", "2e1e 1a2a 1e2e 2a1a", Color::Black),
        ("8k/9/9/9/8R/9/9/9/K8 w -", "1a2a 1e2e 2a1a 2e1e", Color::Black),
        ("8k/9/9/9/1r7/9/9/9/K8 w -", "8e9e 9i8i 9e8e 8i9i", Color::White),
        ("8k/9/9/9/r8/9/9/9/K8 b -", "9i8i 9e8e 8i9i 8e9e", Color::White),
    ] {
        assert_eq!(repeat(start, cycle), (12, Repetition::PerpetualCheck { loser }));
    }
}

#[test]
fn quiet_moves_before_the_first_occurrence_do_not_excuse_perpetual_check() {
    let outcome = repeat("8k/9/9/9/6R2/9/9/9/K8 w - 1 moves 1a1b 3e2e 1b1a", "2e1e 1a2a 1e2e 2a1a");
    assert_eq!(outcome, (15, Repetition::PerpetualCheck { loser: Color::Black }));
}

#[test]
fn one_quiet_move_since_the_first_occurrence_makes_it_a_draw() {
    let outcome = repeat("8k/9/9/9/7R1/9/9/9/K8 b - 1 moves 2e3e 1a1b 3e2e 1b1a", "2e1e 1a2a 1e2e 2a1a");
    assert_eq!(outcome, (12, Repetition::Draw));
}

#[test]
fn taking_moves_back_takes_their_occurrences_back() {
    let mut played = game(&format!("startpos moves {}", "2h3h 8b7b 3h2h 7b8b ".repeat(3)));
    played.truncate(8);
    assert_eq!((played.repetition(), played.repetition_at(3)), (None, Some(Repetition::Draw)));
    played.truncate(0);
    assert_eq!(played, History::default());
}
