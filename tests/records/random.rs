//! Seeded random records, with text that looks like the syntax of every format.

use std::time::Duration;

use fastrand::Rng;
use komadai::record::{Ending, Evaluation, Mark, NodeId, Notes, Record, Source, Step};
use komadai::shogi::{Color, Handicap, Move, Position, Role, Score, Square};

#[rustfmt::skip]
const TEXTS: [&str; 30] = [
    "好手", "a, b", "  indented ", "", "*starred", "#評価値=100", "\\#評価値=100", "* 45", " *詰み=先手勝ち", "#深さ=3",
    "#図形=5e", "*解析 0 評価値 52", "#読み筋=▲７六歩", "&しおり", "変化：3手", "   2 ３四歩(33)", "▲７六歩", "まで3手で中断",
    "+7776FU", "%TORYO", "/", "N+name", "{\"moves\":[]}", "position startpos moves 7g7f", "> quoted", "C:\\new", "'$x:y",
    "手数----指手--", "http://example.org/", "後手の持駒：金",
];

#[rustfmt::skip]
const KEYS: [&str; 24] = [
    "先手", "後手", "棋戦", "開始日時", "持ち時間", "備考", "表題", "持将棋", "手数", "Event", "two words", "a:b", "手合割", "変化",
    "後手の持駒", "*key", "#key", "1", "▲７六歩", "N+", "sfen", "まで", "先 手", "棋譜",
];

fn pick<T: Clone>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())].clone()
}

fn square(rng: &mut Rng) -> Square {
    Square::all().nth(rng.usize(..81)).unwrap()
}

/// Up to `plies` legal moves.
pub fn line(rng: &mut Rng, mut position: Position, plies: usize) -> Vec<Move> {
    let play = |_| {
        let mv = rng.choice(position.legal_moves().collect::<Vec<_>>())?;
        position.apply(mv);
        Some(mv)
    };
    (0..plies).map_while(play).collect()
}

fn evaluation(rng: &mut Rng, position: Position) -> Evaluation {
    let mate = Score::Mate { winner: pick(rng, &Color::ALL), plies: rng.bool().then(|| rng.u32(..40)) };
    let plies = rng.usize(..4);
    Evaluation {
        source: pick(rng, &[Source::Player, Source::Analysis]),
        engine: rng.bool().then(|| pick(rng, &TEXTS).to_owned()),
        score: if rng.bool() { Score::Cp(rng.i32(..) >> rng.u32(..32)) } else { mate },
        depth: rng.bool().then(|| rng.u32(..60)),
        nodes: rng.bool().then(|| rng.u64(..)),
        line: line(rng, position, plies),
        reason: rng.bool().then(|| pick(rng, &TEXTS).to_owned()),
    }
}

fn notes(rng: &mut Rng, position: Position) -> Notes {
    let mark = |rng: &mut Rng| {
        if rng.bool() {
            Mark::Circle(square(rng))
        } else {
            Mark::Arrow { from: square(rng), to: square(rng) }
        }
    };
    Notes {
        comment: (0..rng.usize(..4)).map(|_| pick(rng, &TEXTS)).collect::<Vec<_>>().join("\n"),
        bookmark: (rng.u8(..4) == 0).then(|| pick(rng, &TEXTS).to_owned()),
        evaluations: (0..rng.usize(..4)).map(|_| evaluation(rng, position)).collect(),
        marks: (0..rng.usize(..3)).map(|_| mark(rng)).collect(),
        ..Notes::default()
    }
}

fn ending(rng: &mut Rng) -> Ending {
    use Ending::*;
    let decisive = [Resign, Mate, Timeout, FoulLoss, FoulWin, EnteringKing, Try, DefaultWin, DefaultLoss];
    let others = [Repetition, Impasse, Draw, MaxMoves, Interrupt, NoMate];
    let unknown = ["ERROR", "接続切れ", "lost 2 pieces"].map(|word| Other(word.into()));
    pick(rng, &[&decisive[..], &others, &unknown].concat())
}

fn foul(rng: &mut Rng, position: &Position) -> Option<Move> {
    let mv = if rng.bool() {
        Move::Board { from: square(rng), to: square(rng), promote: false }
    } else {
        Move::Drop { role: pick(rng, &Role::HAND), to: square(rng) }
    };
    (!position.is_legal(mv)).then_some(mv)
}

fn start(rng: &mut Rng) -> Position {
    match rng.u8(..4) {
        0 => Position::start(),
        1 => pick(rng, &Handicap::all().collect::<Vec<_>>()).position(),
        kind => {
            let plies = rng.usize(..150);
            let mut position =
                line(rng, Position::start(), plies).into_iter().fold(Position::start(), Position::after);
            if kind == 3 {
                position.put(position.king(Color::Black).unwrap(), None);
            }
            position
        }
    }
}

/// Adds a line of moves below `node`, and perhaps a foul and an ending.
fn grow(rng: &mut Rng, record: &mut Record, mut node: NodeId, plies: usize) {
    for mv in line(rng, record.position_at(node), plies) {
        node = record.push(node, Step::Move(mv));
    }
    if let Some(mv) = foul(rng, &record.position_at(node)).filter(|_| rng.u8(..6) == 0) {
        node = record.push(node, Step::Foul(mv));
    }
    if rng.bool() {
        record.push(node, Step::End(ending(rng)));
    }
}

/// A tree with everything that a record can hold. Its times are whole seconds.
pub fn record(seed: u64) -> Record {
    let rng = &mut Rng::with_seed(seed);
    let mut record = Record::new(start(rng));
    for _ in 0..rng.usize(..5) {
        record.headers.set(pick(rng, &KEYS), pick(rng, &TEXTS).trim());
    }
    for branch in 0..rng.usize(1..8) {
        let open = record.walk().filter(|&node| matches!(record[node].step(), Step::Start | Step::Move(_)));
        let from = pick(rng, &open.collect::<Vec<_>>());
        let plies = rng.usize(..if branch == 0 { 50 } else { 6 });
        grow(rng, &mut record, from, plies);
    }
    for node in record.walk().collect::<Vec<_>>() {
        if rng.u8(..6) == 0 {
            *record[node].notes_mut() = notes(rng, record.position_at(node));
        }
        record[node].time =
            (node != NodeId::ROOT && rng.bool()).then(|| Duration::from_secs(rng.u64(..9000)));
    }
    record
}
