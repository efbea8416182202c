//! Move generation: perft, and random games beside shogi_legality_lite and the search's generator.

use std::collections::BTreeSet;

use komadai::search;
use komadai::shogi::{Color, Foul, Handicap, Move, Piece, Position, Role, Square};
use shogi_core::{PartialPosition, ToUsi};
use shogi_usi_parser::FromUsi;

use crate::position;

const CROWDED: &str = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p";
/// No position has more legal moves.
const MOST_MOVES: &str = "R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p";

fn perft(position: Position, depth: u32) -> usize {
    match depth {
        1 => position.legal_moves().count(),
        _ => position.legal_moves().map(|mv| perft(position.after(mv), depth - 1)).sum(),
    }
}

#[test]
fn shallow_perft() {
    assert_eq!([1, 2, 3].map(|depth| perft(Position::start(), depth)), [30, 900, 25_470]);
    assert_eq!([1, 2].map(|depth| perft(position(CROWDED), depth)), [207, 28_684]);
    assert_eq!([1, 2].map(|depth| perft(position(MOST_MOVES), depth)), [593, 105_677]);
}

#[test]
#[ignore = "needs scripts/test-deep"]
fn deep_perft() {
    assert_eq!([4, 5].map(|depth| perft(Position::start(), depth)), [719_731, 19_861_490]);
    assert_eq!(perft(position(CROWDED), 3), 4_809_015);
    assert_eq!(perft(position(MOST_MOVES), 3), 53_393_368);
}

fn oracle(position: &Position) -> BTreeSet<Move> {
    let position = PartialPosition::from_usi(&format!("sfen {} 1", position.sfen())).unwrap();
    let moves = shogi_legality_lite::all_legal_moves_partial(&position);
    moves.iter().map(|mv| mv.to_usi_owned().parse().unwrap()).collect()
}

/// Everything that USI can write.
fn writable_moves() -> impl Iterator<Item = Move> {
    Square::all().flat_map(|to| {
        let board = Square::all()
            .flat_map(move |from| [false, true].map(|promote| Move::Board { from, to, promote }));
        board.chain(Role::HAND.map(|role| Move::Drop { role, to }))
    })
}

/// Compares all the generators on `position`, and returns its moves.
fn agreed_moves(position: &Position, try_everything: bool) -> Vec<Move> {
    let mut moves: Vec<_> = position.legal_moves().collect();
    let mut searched = search::legal_moves(position);
    moves.sort();
    searched.sort();
    assert_eq!(moves, searched, "{position:?}");
    assert_eq!(position.is_mated(), moves.is_empty());
    if try_everything {
        let accepted: BTreeSet<_> = writable_moves().filter(|&mv| position.checked(mv).is_ok()).collect();
        assert_eq!(moves, Vec::from_iter(accepted), "{position:?}");
        assert_eq!(moves, Vec::from_iter(oracle(position)), "{position:?}");
    }
    moves
}

fn play_random_games(seeds: std::ops::Range<u64>) {
    let starts: Vec<_> = [CROWDED, MOST_MOVES]
        .map(position)
        .into_iter()
        .chain(Handicap::all().map(Handicap::position))
        .collect();
    for seed in seeds {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut now = starts[seed as usize % starts.len()];
        for ply in 0..200 {
            let moves = agreed_moves(&now, ply % 10 == 0 || now.in_check());
            let Some(mv) = random.choice(moves) else { break };
            now.play(mv).unwrap();
            assert_eq!(position(&now.sfen()), now, "the hash and the text follow the moves");
            assert_eq!(now.problems(), []);
        }
    }
}

#[test]
fn random_games_agree_with_the_oracles() {
    play_random_games(0..18);
}

#[test]
#[ignore = "needs scripts/test-deep"]
fn many_random_games_agree_with_the_oracles() {
    play_random_games(18..400);
}

/// Games seldom reach pawn-drop mates, double checks and pins, so pieces are strewn around a cornered king.
#[test]
fn crowded_corners_agree_with_the_oracles() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut tried = 0;
    let mut pawn_drop_mates = 0;
    while tried < 400 {
        let mut corner = position("8k/9/9/9/9/9/9/9/K8 b Pg");
        for _ in 0..7 {
            let square = Square::new(random.u8(1..=4), random.u8(1..=4)).unwrap();
            let piece = Piece::new(random.choice(Color::ALL).unwrap(), random.choice(Role::ALL).unwrap());
            corner.put(square, corner.piece_at(square).or(Some(piece)));
        }
        if corner.problems().is_empty() {
            tried += 1;
            pawn_drop_mates += u32::from(corner.checked("P*1b".parse().unwrap()) == Err(Foul::PawnDropMate));
            let mv = random.choice(agreed_moves(&corner, true)).unwrap();
            agreed_moves(&corner.after(mv), false);
        }
    }
    assert!(pawn_drop_mates >= 5, "only {pawn_drop_mates}");
}
