//! The moves that the engine chooses.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use komadai::builtin::Style;
use komadai::search::{Answer, Limits, Line, Searcher, Settings};
use komadai::shogi::{Color, History, ImpasseRule, Move, Piece, Position, Role, Score, Square};

use crate::CROWDED;

fn styled(style: Style, seed: u64) -> Settings {
    Settings { style, seed, hash_megabytes: 1, ..Settings::default() }
}

fn best_line(settings: Settings, game: &History, depth: u32) -> Line {
    let mut best = None;
    let limits = Limits { depth: Some(depth), ..Limits::default() };
    Searcher::new(settings).search(game, &limits, |report| best = Some(report.lines[0].clone()));
    best.unwrap()
}

fn best_move(position: &str, depth: u32) -> String {
    best_line(styled(Style::Full, 1), &position.parse().unwrap(), depth).moves[0].to_string()
}

/// Plays on until the game ends or `plies` moves are made, checking every line that is reported.
fn play_out(start: &str, styles: [Style; 2], nodes: u64, plies: usize) -> History {
    let mut game: History = start.parse().unwrap();
    let mut players = styles.map(|style| Searcher::new(styled(style, 7)));
    let limits = Limits { nodes: Some(nodes), ..Limits::default() };
    while game.moves().len() < plies && game.repetition().is_none() {
        let answer = players[game.position().turn() as usize].search(&game, &limits, |report| {
            let line = &report.lines[0];
            let end = History::with_moves(*game.position(), line.moves.iter().copied()).unwrap();
            if matches!(line.score, Score::Mate { plies, .. } if plies == Some(line.moves.len() as u32)) {
                assert!(end.position().is_mated(), "{}", end.usi());
            }
        });
        let Answer::Play { mv, .. } = answer else { break };
        game.play(mv).unwrap();
    }
    game
}

#[test]
fn styles_are_read_as_they_are_written() {
    for style in Style::all() {
        assert_eq!(style.to_string().parse(), Ok(style));
        assert_eq!(ron::from_str(&ron::to_string(&style).unwrap()), Ok(style));
    }
    assert_eq!(" Random".parse(), Ok(Style::Random));
    assert!("13".parse::<Style>().unwrap_err().to_string().contains("1 to 12"));
}

#[test]
fn it_mates_a_random_mover_with_either_side() {
    for (styles, loser) in
        [([Style::Full, Style::Random], Color::White), ([Style::Random, Style::Level(2)], Color::Black)]
    {
        let end = *play_out("startpos", styles, 500, 200).position();
        assert!(end.is_mated() && end.turn() == loser, "{end:?}");
    }
}

#[test]
fn positions_with_one_king_are_played_out() {
    for start in
        ["4k4/9/9/9/9/9/9/9/9 b RBGSNLPr", "4k4/9/4p4/9/9/9/4P4/9/9 w RG2Sgp", "9/9/4+r4/9/9/9/9/9/K8 b 2g"]
    {
        for style in [Style::Minimax, Style::Level(1), Style::Full] {
            assert!(play_out(start, [style; 2], 400, 20).moves().len() > 1);
        }
    }
}

/// Plays on from `opening`, and checks that each king ends on its `files`, at the back, among its generals.
fn castled(opening: &str, files: [RangeInclusive<u8>; 2]) {
    let game = play_out(&format!("startpos moves {opening}"), [Style::Full; 2], 3000, 36);
    let end = *game.position();
    for (color, files) in Color::ALL.into_iter().zip(files) {
        let king = end.king(color).unwrap();
        let guards = end.pieces().filter(|(square, piece)| {
            let near = square.file().abs_diff(king.file()) <= 2 && square.rank().abs_diff(king.rank()) <= 2;
            near && piece.color == color && matches!(piece.role, Role::Gold | Role::Silver)
        });
        let is_aside = files.contains(&king.file()) && king.rank_for(color) >= 8;
        assert!(is_aside && guards.count() >= 2, "{}", game.usi());
    }
}

#[test]
fn it_castles_away_from_its_rook_and_builds_a_mino_for_a_ranging_one() {
    let opening = "7g7f 3c3d 6g6f 8c8d 2h6h 8d8e 8h7g";
    castled(opening, [1..=3, 1..=3]);

    // In any one game a fight may break out first.
    let builds_mino = |&nodes: &u64| {
        let game = play_out(&format!("startpos moves {opening}"), [Style::Full; 2], nodes, 36);
        [(2, 8, Role::King), (3, 8, Role::Silver), (4, 9, Role::Gold)].into_iter().all(
            |(file, rank, role)| {
                game.position().piece_at(Square::new(file, rank).unwrap())
                    == Some(Piece::new(Color::Black, role))
            },
        )
    };
    assert!([2000, 3000, 4000, 5000, 6000, 7000, 8000].into_iter().filter(builds_mino).count() >= 4);
}

#[test]
fn it_castles_on_the_other_wing_when_white_ranges_its_rook() {
    castled("7g7f 3c3d 2g2f 4c4d 3i4h 8b3b", [7..=9, 7..=9]);
}

#[test]
fn two_static_rooks_castle_on_opposite_wings() {
    castled("7g7f 8c8d 7i6h 3c3d 6h7g 7a6b 2g2f", [7..=9, 1..=3]);
}

/// Whether the side to move mates within `plies`, whatever the defence.
fn mates(position: Position, plies: u32) -> bool {
    let loses = |position: Position| match plies {
        1 => position.is_mated(),
        _ => position.legal_moves().all(|mv| mates(position.after(mv), plies - 2)),
    };
    let mut moves: Vec<_> = position.legal_moves().collect();
    moves.sort_by_key(|&mv| !position.after(mv).in_check());
    moves.into_iter().any(|mv| loses(position.after(mv)))
}

#[test]
fn among_strewn_pieces_lines_are_legal_and_short_mates_are_real() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut proved = 0;
    while proved < 20 {
        let mut position = Position::from_sfen("8k/9/9/9/9/9/9/9/9 b").unwrap();
        for _ in 0..random.u32(4..16) {
            let square = Square::new(random.u8(1..=6), random.u8(1..=6)).unwrap();
            let piece = Piece::new(random.choice(Color::ALL).unwrap(), random.choice(Role::ALL).unwrap());
            position.put(square, position.piece_at(square).or(Some(piece)));
        }
        position.add_to_hand(random.choice(Color::ALL).unwrap(), random.choice(Role::HAND).unwrap(), 1);
        let Some(game) = History::new(position).ok().filter(|_| !position.is_mated()) else { continue };
        let line = best_line(styled(Style::Full, 1), &game, 4);
        History::with_moves(position, line.moves).unwrap();
        if let Score::Mate { winner: Color::Black, plies: Some(plies @ ..=3) } = line.score {
            assert!(mates(position, plies), "{position:?}");
            proved += u32::from(plies == 3);
        }
    }
}

#[test]
fn it_does_not_mate_with_a_pawn_drop() {
    let game: History = "7nk/7l1/7G1/9/9/9/9/9/K8 b P".parse().unwrap();
    assert!(!game.position().is_legal("P*1b".parse().unwrap()));
    assert!(game.position().is_legal(best_line(styled(Style::Full, 1), &game, 4).moves[0]));
}

#[test]
fn it_repeats_when_behind_and_varies_when_ahead() {
    let cycles = "5i5h 5a5b 5h5i 5b5a ".repeat(2) + "5i5h 5a5b 5h5i";
    assert_eq!(best_move(&format!("4k4/9/9/9/9/9/9/9/4K4 b 2P moves {cycles}"), 3), "5b5a");
    assert_ne!(best_move(&format!("4k4/9/9/9/9/9/9/9/4K4 b 2p moves {cycles}"), 3), "5b5a");
}

#[test]
fn no_style_that_searches_loses_by_perpetual_check() {
    let moves = "2e1e 1a2a 1e2e 2a1a ".repeat(2);
    let game: History = format!("8k/9/9/9/7R1/9/9/9/K8 b 2b4g moves {moves}").parse().unwrap();
    for style in [Style::Minimax, Style::Level(1), Style::Full] {
        assert_ne!(best_line(styled(style, 1), &game, 3).moves[0].to_string(), "2e1e");
    }
}

#[test]
fn under_the_try_rule_the_king_goes_for_the_throne() {
    let settings = Settings { impasse: ImpasseRule::Try, ..styled(Style::Level(1), 1) };
    let line = best_line(settings, &"9/3K5/2r6/9/9/9/9/9/k8 b -".parse().unwrap(), 2);
    assert_eq!(line.moves[0].to_string(), "6b5a");
}

#[test]
fn levels_vary_their_first_move_unless_seeded_alike() {
    let first = |level, seed| best_line(styled(Style::Level(level), seed), &History::default(), 3).moves[0];
    for level in [1, 4, 8] {
        assert!((1..=12).map(|seed| first(level, seed)).collect::<HashSet<Move>>().len() >= 2);
        assert_eq!(first(level, 5), first(level, 5));
    }
}

/// Plain minimax on the other move generator, for the side to move.
fn minimax(position: Position, depth: u32) -> i32 {
    let value =
        |role: Role| [100, 200, 200, 300, 300, 1000, 1000, 0, 500, 400, 400, 300, 2000, 2000][role as usize];
    let material = |color| {
        let own = position.pieces().filter(|(_, piece)| piece.color == color);
        let held = Role::HAND.map(|role| value(role) * i32::from(position.in_hand(color, role)));
        own.map(|(_, piece)| value(piece.role)).chain(held).sum::<i32>()
    };
    match depth {
        _ if position.is_mated() => -30_000,
        0 => material(position.turn()) - material(!position.turn()),
        _ => position.legal_moves().map(|mv| -minimax(position.after(mv), depth - 1)).max().unwrap(),
    }
}

#[test]
fn minimax_agrees_with_an_unpruned_search_of_three_plies() {
    for position in ["k8/1p2g4/4p2s1/9/4R2P1/9/2+p6/2S6/8K b -", "k3l4/9/2n3p2/9/3P2B2/9/4G4/1r7/6P1K w -"] {
        let game: History = position.parse().unwrap();
        let start = *game.position();
        let line = best_line(styled(Style::Minimax, 3), &game, 9);
        let value = minimax(start, 3);
        assert_eq!((line.depth, line.score), (3, Score::from_cp(start.turn(), value)));
        assert_eq!(-minimax(start.after(line.moves[0]), 2), value);
    }
}

#[test]
fn a_search_limited_by_nodes_is_repeatable_after_a_new_game() {
    let mut searcher = Searcher::new(Settings::default());
    let limits = Limits { nodes: Some(4000), ..Limits::default() };
    let [first, second] = [(); 2].map(|()| {
        let mut lines = Vec::new();
        searcher.search(&CROWDED.parse().unwrap(), &limits, |report| lines.extend(report.lines.clone()));
        searcher.new_game();
        lines
    });
    assert_eq!(first, second);
}

#[test]
fn threads_share_a_node_limit_and_give_a_legal_line() {
    let game = CROWDED.parse::<History>().unwrap();
    let mut last = None;
    let limits = Limits { nodes: Some(12_000), ..Limits::default() };
    let mut searcher = Searcher::new(Settings { threads: 3, ..Settings::default() });
    searcher.search(&game, &limits, |report| last = Some(report.clone()));
    let report = last.unwrap();
    History::with_moves(*game.position(), report.lines[0].moves.iter().copied()).unwrap();
    assert!((4_000..=12_000).contains(&report.nodes), "{}", report.nodes);
}

#[test]
fn a_beginner_overlooks_a_mate_by_a_drop_but_not_a_plain_recapture() {
    let plays = |style, position: &str, mv: &str| {
        let game: History = position.parse().unwrap();
        (1..=20).filter(|&seed| best_line(styled(style, seed), &game, 3).moves[0].to_string() == mv).count()
    };
    // Taking the silver with the gold lets White mate by a drop.
    let bait = "4k4/9/9/9/9/9/3sp4/3G5/4K4 b g";
    assert!(plays(Style::Level(1), bait, "6h6g") > 10);
    assert_eq!(plays(Style::Level(7), bait, "6h6g"), 0);
    assert_eq!(plays(Style::Level(1), "4k4/4g4/4p4/9/9/9/9/4R4/4K4 b -", "5h5c+"), 0);
}
