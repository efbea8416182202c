//! Minimax over a book, against a plain search.

use std::collections::HashMap;

use komadai::book::{self, Book, BookMove, BookPosition, MATE, UNWATCHED};
use komadai::search::legal_moves;
use komadai::shogi::{Color, Move, Piece, Position, Role, Score, Square};

use crate::book_writing::book_of;

type Entries = HashMap<Position, Vec<(Move, i32)>>;

fn minimaxed(entries: &Entries) -> Book {
    let entry = |(position, moves): (&Position, &Vec<(Move, i32)>)| {
        let scored = |&(mv, cp): &(Move, i32)| {
            BookMove::searched(mv, None, Some(Score::from_cp(position.turn(), cp)), None)
        };
        BookPosition { moves: moves.iter().map(scored).collect(), ..BookPosition::new(*position) }
    };
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.db");
    book::minimax(&book_of(entries.iter().map(entry)), &path, UNWATCHED).unwrap();
    Book::open(&path).unwrap()
}

fn turned(position: &Position) -> Position {
    let mut twin = Position::empty();
    twin.set_turn(!position.turn());
    for (square, piece) in position.pieces() {
        twin.put(
            Square::new(10 - square.file(), 10 - square.rank()).unwrap(),
            Some(Piece::new(!piece.color, piece.role)),
        );
    }
    for (color, role) in Color::ALL.into_iter().flat_map(|color| Role::HAND.map(|role| (color, role))) {
        twin.set_in_hand(!color, role, position.in_hand(color, role));
    }
    twin
}

/// Follows every line until it leaves the book or comes back to a position of `line`.
fn plain_search(entries: &Entries, line: &mut Vec<Position>) -> i32 {
    let position = line[line.len() - 1];
    let mut best = -MATE;
    for mv in legal_moves(&position) {
        let after = position.after(mv);
        let score = match [after, turned(&after)].into_iter().find(|next| entries.contains_key(next)) {
            None => entries[&position].iter().find(|listed| listed.0 == mv).map_or(-MATE, |listed| listed.1),
            Some(next) => match line.iter().position(|&earlier| earlier == next) {
                Some(at) => {
                    let cycle = &line[at..];
                    let all_checked = |first| cycle.iter().skip(first).step_by(2).all(Position::in_check);
                    let is_even = cycle.len().is_multiple_of(2);
                    i32::from(is_even) * MATE * (i32::from(all_checked(1)) - i32::from(all_checked(0)))
                }
                None => {
                    line.push(next);
                    let score = -plain_search(entries, line);
                    line.pop();
                    score
                }
            },
        };
        best = best.max(score);
    }
    best
}

/// A walk that likes to check and to take its moves back, so that it makes cycles.
fn random_graph(start: Position, random: &mut fastrand::Rng) -> Entries {
    let mut entries = Entries::new();
    let mut position = start;
    let mut played = Vec::<Move>::new();
    for _ in 0..14 {
        let all = legal_moves(&position);
        let Some(&any) = random.choice(&all) else { break };
        let last_own = played.len().checked_sub(2).map(|at| played[at]);
        let back = all.iter().find(|mv| {
            last_own.is_some_and(|last| mv.origin() == Some(last.to()) && Some(mv.to()) == last.origin())
        });
        let checks: Vec<_> =
            all.iter().filter(|&&mv| !mv.promotes() && position.after(mv).in_check()).collect();
        let mv = *back.filter(|_| random.u8(..4) > 0).or(random.choice(checks)).unwrap_or(&any);
        if !entries.contains_key(&turned(&position)) {
            let listed = entries.entry(position).or_default();
            for mv in [mv, any].into_iter().take(random.usize(1..=2)) {
                if listed.iter().all(|known| known.0 != mv) {
                    listed.push((mv, random.i32(-6..6) * 50));
                }
            }
        }
        played.push(mv);
        position.apply(mv);
    }
    entries
}

#[test]
fn minimax_agrees_with_a_plain_search() {
    let starts = ["8k/9/9/9/7R1/9/9/9/K8 b -", "4k4/9/9/9/9/9/9/9/4K4 b -", "8k/9/9/1r7/9/7R1/9/9/K8 w -"];
    let mut random = fastrand::Rng::with_seed(7);
    let mut seen = HashMap::<_, u32>::new();
    for start in starts.iter().cycle().take(600) {
        let entries = random_graph(Position::from_sfen(start).unwrap(), &mut random);
        let book = minimaxed(&entries);
        for position in entries.keys() {
            let best = &book.moves(position).unwrap()[0];
            let wanted = plain_search(&entries, &mut vec![*position]);
            assert_eq!(best.centipawns(position.turn()), Some(wanted.into()), "{position:?} in {entries:?}");
            *seen.entry((wanted, best.depth == Some(9999))).or_default() += 1;
        }
    }
    assert!([(0, true), (-MATE, true)].iter().all(|kind| seen.contains_key(kind)), "{seen:?}");
}

#[test]
fn a_checker_takes_a_bad_exit_and_not_the_endless_check() {
    let mut position = Position::from_sfen("8k/9/9/9/7R1/9/9/9/K8 b -").unwrap();
    let start = position;
    let mut entries = Entries::new();
    for mv in ["2e1e", "1a2a", "1e2e", "2a1a"].map(|mv| mv.parse().unwrap()) {
        entries.insert(position, vec![(mv, 0)]);
        position.apply(mv);
    }
    entries.get_mut(&start).unwrap().push(("9i9h".parse().unwrap(), -200));

    let moves = minimaxed(&entries).moves(&start).unwrap();

    let scores: Vec<_> = moves.iter().map(|entry| (entry.mv.to_string(), entry.score.unwrap())).collect();
    assert_eq!(scores, [("9i9h".into(), Score::Cp(-200)), ("2e1e".into(), Score::Cp(-201))]);
}
