//! The board against the plain rules, through random games.

use komadai_core::shogi::{Move, Position};

use super::*;

/// Calls `check` in each position of some games of random moves, which soon fill the hands and expose the kings.
fn in_random_games(mut check: impl FnMut(&Position, &Board)) {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..40 {
        let mut position = Position::start();
        let mut board = Board::at(&position);
        for _ in 0..300 {
            check(&position, &board);
            let Some(step) = random.choice(board.legal_steps()) else { break };
            position.apply(step.to_move());
            board.play(step);
        }
    }
}

fn sorted(moves: impl IntoIterator<Item = Move>) -> Vec<String> {
    let mut moves: Vec<_> = moves.into_iter().map(|mv| mv.to_string()).collect();
    moves.sort();
    moves
}

fn generated(board: &Board, kind: Kind) -> Vec<Step> {
    let mut batches = Batches::default();
    board.generate(kind, &mut batches);
    batches.steps().collect()
}

#[test]
fn a_board_that_was_played_to_equals_one_that_was_set_up() {
    in_random_games(|position, board| {
        let fresh = Board::at(position);
        assert_eq!(board.to_position(), *position);
        assert_eq!(
            (board.key(), board.checkers, board.screens),
            (fresh.key(), fresh.checkers, fresh.screens)
        );
        assert_eq!(board.differences(&fresh), 0);
    });
}

#[test]
fn the_stages_give_each_legal_move_once_but_those_that_spurn_a_promotion() {
    in_random_games(|position, board| {
        let legal = board.legal_steps();
        assert_eq!(sorted(legal.iter().map(|step| step.to_move())), sorted(position.legal_moves()));
        let kinds: &[Kind] =
            if board.in_check() { &[Kind::Evasions] } else { &[Kind::Captures, Kind::Quiets] };
        let staged =
            kinds.iter().flat_map(|&kind| generated(board, kind)).filter(|&step| board.is_legal(step));
        let natural = legal.iter().filter(|&&step| !board.spurns_promotion(step));
        assert_eq!(sorted(staged.map(Step::to_move)), sorted(natural.map(|step| step.to_move())));
        assert_eq!(board.is_mated(), legal.is_empty());
    });
}

#[test]
fn a_move_from_another_position_is_possible_only_if_it_is_generated() {
    let mut earlier = Vec::new();
    in_random_games(|_, board| {
        let now = generated(board, Kind::All);
        for &step in earlier.iter().rev().take(400) {
            assert_eq!(board.is_possible(step), now.contains(&step), "{}", step.to_move());
        }
        for &step in &now {
            assert!(board.step_from_short(step.short()) == step && board.step(step.to_move()) == step);
        }
        earlier.extend(now);
    });
}

#[test]
fn checks_and_keys_are_foreseen() {
    in_random_games(|_, board| {
        let checks = Checks::of(board);
        for step in board.legal_steps() {
            assert_eq!(checks.is_given_by(step), board.gives_check(step), "{}", step.to_move());
            assert_eq!(board.key_after(step), board.after(step).key());
        }
    });
}

#[test]
fn a_mate_in_one_is_real_and_most_are_found() {
    let mut mates = 0;
    let mut found = 0;
    in_random_games(|position, board| {
        if board.in_check() {
            return;
        }
        mates += usize::from(board.legal_steps().into_iter().any(|step| board.mates(step)));
        if let Some(step) = board.mate_in_one() {
            assert_eq!(position.checked(step.to_move()).unwrap().legal_moves().count(), 0);
            found += 1;
        }
    });
    assert!(mates > 100 && found * 10 >= mates * 8, "{found} of {mates}");
}
