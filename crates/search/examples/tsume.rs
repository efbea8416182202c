//! Composes the mating problems that ship:
//!
//! ```sh
//! cargo run --release --example tsume > assets/tsume.txt
//! ```
//!
//! It scatters pieces around a king until there is a mate in one, and works backwards from that (逆算), two plies
//! at a time, as long as the solver finds just one solution. Every piece that the problem can do without is taken
//! off. The same seed gives the same problems on any machine, since all limits count steps and none is a time.

use std::collections::HashSet;

use fastrand::Rng;
use komadai_core::shogi::{Color, Move, Piece, Position, Role, Square};
use komadai_search::mate::{self, Effort};

/// How many problems of 1, 3, 5 and 7 plies are composed.
const COUNTS: [usize; 4] = [50, 150, 80, 20];
const MOST_PIECES: usize = 10;
/// How many ways of making a problem longer are tried, for each ply that it has, before it is given up.
const TRIES: usize = 400;
/// Enough to see a mate in one.
const FIRST_LOOK: Effort = Effort { megabytes: 1, nodes: 3, further_nodes: 10 };

const DEFENDERS: [Role; 14] = {
    use Role::*;
    [Pawn, Pawn, Pawn, Pawn, Lance, Knight, Knight, Silver, Silver, Gold, Gold, Bishop, Rook, Dragon]
};
const ATTACKERS: [Role; 12] = {
    use Role::*;
    [Pawn, Tokin, Lance, Knight, Silver, Silver, Gold, Bishop, Bishop, Horse, Rook, Dragon]
};
const IN_HAND: [Role; 10] = {
    use Role::*;
    [Pawn, Lance, Knight, Knight, Silver, Silver, Gold, Gold, Bishop, Rook]
};

struct Problem {
    start: Position,
    solution: Vec<Move>,
}

fn king(position: &Position) -> Square {
    position.king(Color::White).expect("no change takes the king off")
}

fn add_piece(position: &mut Position, color: Color, random: &mut Rng) {
    let reach = color.pick(3, 2);
    let role = random.choice(color.pick(&ATTACKERS[..], &DEFENDERS[..])).copied();
    let square = king(position).offset(random.i8(-reach..=reach), random.i8(-2..=reach));
    if let Some(square) = square.filter(|&square| position.piece_at(square).is_none()) {
        position.put(square, role.map(|role| Piece::new(color, role)));
    }
}

fn scattered(random: &mut Rng) -> Position {
    let mut position = Position::empty();
    let square = Square::new(random.u8(1..=3), random.u8(1..=3)).expect("it is on the board");
    position.put(square, Some(Piece::new(Color::White, Role::King)));
    for (color, count) in [(Color::White, random.u8(1..=4)), (Color::Black, random.u8(1..=4))] {
        for _ in 0..count {
            add_piece(&mut position, color, random);
        }
    }
    if random.u8(..3) == 0 {
        position.add_to_hand(Color::Black, IN_HAND[random.usize(..IN_HAND.len())], 1);
    }
    position
}

/// Takes the piece on `to` back to a square from which it could have come. Returns the move.
fn take_back(position: &mut Position, to: Square, random: &mut Rng) -> Option<Move> {
    let piece = position.put(to, None)?;
    if piece.color == Color::Black && !piece.role.is_promoted() && random.u8(..3) > 0 {
        position.add_to_hand(Color::Black, piece.role, 1);
        return Some(Move::Drop { role: piece.role, to });
    }
    let promote = piece.color == Color::Black && piece.role.is_promoted() && random.bool();
    let before = Piece::new(piece.color, if promote { piece.role.unpromoted() } else { piece.role });
    let could_come = |&from: &Square| {
        let mut earlier = *position;
        from != to && earlier.put(from, Some(before)).is_none() && earlier.reaches(from, to)
    };
    let near = std::iter::repeat_with(|| to.offset(random.i8(-3..=3), random.i8(-3..=3)));
    let from = near.take(40).flatten().find(could_come)?;
    position.put(from, Some(before));
    Some(Move::Board { from, to, promote })
}

fn any_square_of(position: &Position, color: Color, random: &mut Rng) -> Option<Square> {
    let squares = position.pieces().filter(|(_, piece)| piece.color == color).map(|(square, _)| square);
    random.choice(squares.collect::<Vec<_>>())
}

/// With all the other pieces in the defender's hand, if it is a possible position.
fn completed(mut position: Position) -> Option<Position> {
    for role in Role::HAND {
        position.set_in_hand(Color::White, role, 0);
        position.set_in_hand(Color::White, role, position.in_box(role));
    }
    (position.problems().is_empty() && position.pieces().count() <= MOST_PIECES).then_some(position)
}

impl Problem {
    fn mate_in_one(random: &mut Rng) -> Option<Self> {
        let start = completed(scattered(random))?;
        let solution = mate::solve_position(&start, FIRST_LOOK, &|| false).into_moves()?;
        (solution.len() == 1 && mate::is_only_solution(&start, &solution))
            .then(|| Self { start, solution }.pared())
    }

    /// With a check and a defence before it, chosen at random.
    fn extended(&self, random: &mut Rng) -> Option<Self> {
        let mut start = self.start;
        if random.u8(..3) == 0 {
            add_piece(&mut start, if random.u8(..4) == 0 { Color::Black } else { Color::White }, random);
        }
        let to = if random.bool() { king(&start) } else { any_square_of(&start, Color::White, random)? };
        let defence = take_back(&mut start, to, random)?;
        let is_sacrifice = random.u8(..4) > 0;
        if is_sacrifice {
            start.put(to, random.choice(ATTACKERS).map(|role| Piece::new(Color::Black, role)));
        }
        let checker = if is_sacrifice { to } else { any_square_of(&start, Color::Black, random)? };
        let check = take_back(&mut start, checker, random)?;
        if !start.after(check).in_check() {
            return None;
        }
        Some(Self { start: completed(start)?, solution: [&[check, defence], &self.solution[..]].concat() })
    }

    /// A problem of two more plies that ends as this one does.
    fn lengthened(&self, random: &mut Rng) -> Option<Self> {
        let mut tried = HashSet::new();
        let mut drafts = (0..TRIES * self.solution.len())
            .filter_map(|_| self.extended(random))
            .filter(|draft| tried.insert(draft.start));
        drafts.find(|draft| mate::is_only_solution(&draft.start, &draft.solution)).map(Self::pared)
    }

    /// As composers like it: the attacker takes nothing at first, and gives a piece away on the way.
    fn has_a_point(&self) -> bool {
        let gives_away = self.solution.chunks_exact(2).any(|pair| pair[0].to() == pair[1].to());
        self.start.piece_at(self.solution[0].to()).is_none()
            && self.checks() >= 3
            && (gives_away || self.solution.len() == 1)
    }

    fn checks(&self) -> usize {
        self.start.legal_moves().filter(|&mv| self.start.after(mv).in_check()).count()
    }

    /// Without the pieces that are only ornament (飾り駒).
    fn pared(mut self) -> Self {
        let without = |start: &Position, square| {
            let mut fewer = *start;
            fewer.put(square, None);
            completed(fewer)
        };
        loop {
            let others = self.start.pieces().filter(|(_, piece)| piece.role != Role::King);
            let fewer: Vec<_> = others.filter_map(|(square, _)| without(&self.start, square)).collect();
            match fewer.into_iter().find(|start| mate::is_only_solution(start, &self.solution)) {
                Some(start) => self.start = start,
                None => return self,
            }
        }
    }

    /// The attacker's moves as seen from the king, on either side of it, which no two problems share.
    fn idea(&self) -> Vec<(Option<Piece>, bool, u8, i16)> {
        let mut position = self.start;
        let mut idea = Vec::new();
        for (ply, &mv) in self.solution.iter().enumerate() {
            if ply % 2 == 0 {
                let king = king(&position);
                let ahead = i16::from(mv.to().rank()) - i16::from(king.rank());
                idea.push((
                    position.mover(mv),
                    mv.origin().is_none(),
                    mv.to().file().abs_diff(king.file()),
                    ahead,
                ));
            }
            position.apply(mv);
        }
        idea
    }

    /// A rough order within a set: few pieces and few checks to try come first.
    fn difficulty(&self) -> usize {
        self.start.pieces().count() * 3 + self.checks()
    }
}

fn main() {
    let mut random = Rng::with_seed(1);
    let mut sets: [Vec<Problem>; 4] = Default::default();
    let mut ideas = HashSet::new();
    while let Some(longest) = (0..4).rfind(|&set| sets[set].len() < COUNTS[set]) {
        let Some(ending) = Problem::mate_in_one(&mut random) else { continue };
        let mut stages = vec![ending];
        while stages.len() <= longest
            && let Some(longer) = stages[stages.len() - 1].lengthened(&mut random)
        {
            stages.push(longer);
        }
        // One stage alone is kept, since the others would give its end away.
        let is_wanted = |problem: &Problem| {
            let set = problem.solution.len() / 2;
            sets[set].len() < COUNTS[set] && problem.has_a_point() && !ideas.contains(&problem.idea())
        };
        if let Some(problem) = stages.into_iter().rfind(is_wanted) {
            ideas.insert(problem.idea());
            sets[problem.solution.len() / 2].push(problem);
            eprint!("\r{:?}", sets.each_ref().map(Vec::len));
        }
    }
    eprintln!();
    for set in &mut sets {
        set.sort_by_cached_key(Problem::difficulty);
        // Whoever has solved one knows all but the first check of another that goes on alike.
        let mut endings = HashSet::new();
        set.retain(|Problem { solution, .. }| solution.len() <= 3 || endings.insert(solution[2..].to_vec()));
        for Problem { start, solution } in set {
            let moves: Vec<_> = solution.iter().map(Move::to_string).collect();
            println!("sfen {} moves {}", start.sfen(), moves.join(" "));
        }
    }
}
