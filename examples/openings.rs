//! Makes the built-in openings for tournaments:
//!
//! ```sh
//! cargo run --release --no-default-features --example openings > assets/openings.txt
//! ```
//!
//! Each side follows the plan of a common strategy, and the built-in engine steps in where the plan would
//! lose something. A line is kept if the engine finds its last position quiet and about even.

use std::collections::{HashSet, VecDeque};

use fastrand::Rng;
use komadai::search::{Limits, Line, Searcher, Settings};
use komadai::shogi::{ByColor, Color, History, Move, Role, Score, Square};

const COUNT: usize = 200;
/// How many centipawns a planned move may be worse than the engine's choice.
const TOLERANCE: i32 = 130;
/// How often, captures aside, the engine may step in.
const DEPARTURES: u32 = 1;
/// How far from even the last position may be.
const BALANCE: i32 = 100;

// The plans are written for Black.

const STATIC_ROOK: &[&str] = &[
    "7g7f 7i6h 6h7g 2g2f 3i4h 6i7h 5g5f 5i6i", // 矢倉
    "7g7f 6g6f 7i6h 5g5f 3i4h 4i5h 6i7h 5i6i", // 矢倉, with the diagonal closed
    "7g7f 2g2f 6g6f 7i6h 6h6g 6i7h 3i4h 4g4f", // 雁木
    "2g2f 7g7f 2f2e 8h7g 7i8h 6i7h 3i3h 4g4f", // 角換わり
    "2g2f 2f2e 6i7h 3i3h 9g9f 5i6h 3g3f 7g7f", // 相掛かり
    "2g2f 2f2e 6i7h 2e2d 2h2d 2d2f 3i3h 7g7f", // 相掛かり, with the early pawn exchange
    "2g2f 7g7f 2f2e 6i7h 3i3h 3h2g 2g2f 5i6i", // 棒銀
    "7g7f 2g2f 6i7h 3i4h 3g3f 4h3g 5i6h 3g4f", // 早繰り銀
    "7g7f 2g2f 3i4h 4g4f 4h4g 6i7h 4g5f 4i5h", // 腰掛け銀
];

const AGAINST_RANGING_ROOK: &[&str] = &[
    "7g7f 2g2f 3i4h 5i6h 6h7h 4i5h 5g5f 3g3f", // 舟囲い
    "2g2f 7g7f 3i4h 5g5f 5i6h 6h7h 8h7g 7h8h", // 居飛車穴熊
    "2g2f 7g7f 2f2e 3i4h 5i6h 7i7h 6h7i 4i5h", // 左美濃
    "2g2f 7g7f 3i4h 5i6h 6h7h 7i6h 6i7i 3g3f", // エルモ囲い
    "2g2f 7g7f 2f2e 3i4h 5i6h 3g3f 4h3g 3g4f", // 超速
    "7g7f 2g2f 3i4h 4g4f 4h4g 5i6h 4g5f 2h4h", // 右四間飛車
];

const RANGING_ROOK: &[&str] = &[
    "7g7f 6g6f 2h6h 5i4h 4h3h 7i7h 3h2h 3i3h", // 四間飛車
    "7g7f 1g1f 6g6f 2h6h 3i3h 7i7h 6i5h 5i4h", // 四間飛車, with the castle first
    "7g7f 2h6h 5i4h 4h3h 3h2h 3i3h 7i7h 1g1f", // 角道オープン四間飛車
    "7g7f 6g6f 2h7h 7i6h 5i4h 4h3h 3h2h 6i5h", // 三間飛車
    "7g7f 7f7e 2h7h 5i4h 6g6f 4h3h 7h7f 3h2h", // 石田流
    "7g7f 5g5f 2h5h 5i4h 5f5e 4h3h 7i6h 3h2h", // ゴキゲン中飛車
    "5g5f 2h5h 7g7f 5i4h 4h3h 7i6h 3h2h 3i3h", // 中飛車
    "7g7f 6g6f 8h7g 2h8h 7i6h 5i4h 4h3h 3h2h", // 向かい飛車
];

/// Black's and White's kinds of plan, each as often as it should come up.
const MATCHUPS: [[&[&str]; 2]; 9] = [
    [STATIC_ROOK, STATIC_ROOK],
    [STATIC_ROOK, STATIC_ROOK],
    [STATIC_ROOK, STATIC_ROOK],
    [STATIC_ROOK, STATIC_ROOK],
    [AGAINST_RANGING_ROOK, RANGING_ROOK],
    [AGAINST_RANGING_ROOK, RANGING_ROOK],
    [RANGING_ROOK, AGAINST_RANGING_ROOK],
    [RANGING_ROOK, AGAINST_RANGING_ROOK],
    [RANGING_ROOK, RANGING_ROOK],
];

fn plan(text: &str, color: Color) -> VecDeque<Move> {
    let seen = |square: Square| color.pick(Some(square), Square::new(10 - square.file(), 10 - square.rank()));
    let read = |word: &str| {
        let mv: Move = word.parse().ok()?;
        Some(Move::Board { from: seen(mv.origin()?)?, to: seen(mv.to())?, promote: false })
    };
    text.split(' ').map(|word| read(word).expect("a plan holds moves on the board")).collect()
}

/// The engine's best line among the moves in `only`, or among all, with its centipawns for the side to move.
fn judge(engine: &mut Searcher, game: &History, only: &[Move], depth: u32) -> Option<(Line, i32)> {
    let mut best = None;
    let limits = Limits { depth: Some(depth), only: only.to_vec(), ..Limits::default() };
    engine.search(game, &limits, |report| best = report.lines.first().cloned());
    let line = best?;
    let Score::Cp(cp) = line.score else { return None };
    Some((line, game.position().turn().pick(cp, -cp)))
}

fn opening(engine: &mut Searcher, random: &mut Rng, matchup: [&[&str]; 2]) -> Option<History> {
    let mut plans = ByColor::from_fn(|color| {
        let plans = matchup[color as usize];
        plan(plans[random.usize(..plans.len())], color)
    });
    let mut game = History::default();
    let mut departures = 0;
    for _ in 0..random.u32(8..=16) {
        let plan = &mut plans[game.position().turn()];
        let (best, best_cp) = judge(engine, &game, &[], 6)?;
        let planned = plan.front().copied().filter(|&mv| {
            game.position().is_legal(mv)
                && judge(engine, &game, &[mv], 6).is_some_and(|(_, cp)| cp >= best_cp - TOLERANCE)
        });
        let mv = planned.unwrap_or(best.moves[0]);
        departures += u32::from(planned.is_none() && game.position().piece_at(mv.to()).is_none());
        // The engine is fonder of an early bishop drop than players are.
        if departures > DEPARTURES || matches!(mv, Move::Drop { role: Role::Bishop, .. }) {
            return None;
        }
        plan.retain(|&later| later != mv);
        game.play(mv).ok()?;
    }
    let position = game.position();
    let last = game.moves().len() - 1;
    let before = History::with_moves(*game.start(), game.moves()[..last].iter().copied()).ok()?;
    let quiet = !position.in_check() && before.position().piece_at(game.moves()[last].to()).is_none();
    (quiet && judge(engine, &game, &[], 12)?.1.abs() <= BALANCE).then_some(game)
}

fn main() {
    let mut engine = Searcher::new(Settings::default());
    let mut random = Rng::with_seed(1);
    let mut positions = HashSet::new();
    for matchup in MATCHUPS.into_iter().cycle().take(COUNT) {
        let found = std::iter::repeat_with(|| opening(&mut engine, &mut random, matchup));
        if let Some(game) = found.flatten().find(|game| positions.insert(*game.position())) {
            println!("{}", game.usi());
        }
    }
}
