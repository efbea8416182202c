//! The openings that the levels choose, and those that they are asked for.

use std::collections::HashSet;

use komadai::builtin::Style;
use komadai::search::{Answer, Limits, Searcher, Settings, Strategy};
use komadai::shogi::{Color, Handicap, History, Move, Piece, Position, Role, Square};

fn engine(style: Style, strategy: &str, seed: u64) -> Searcher {
    let strategy = strategy.parse().unwrap();
    Searcher::new(Settings { style, strategy, seed, hash_megabytes: 1, ..Settings::default() })
}

fn choose(engine: &mut Searcher, game: &History) -> Option<Move> {
    match engine.search(game, &Limits { nodes: Some(20_000), ..Limits::default() }, |_| {}) {
        Answer::Play { mv, .. } => Some(mv),
        Answer::Resign | Answer::Declare => None,
    }
}

/// Each position of the first `plies` of a game.
fn play(start: Handicap, mut engines: [Searcher; 2], plies: usize) -> (History, Vec<Position>) {
    let mut game = History::new(start.position()).unwrap();
    let mut positions = Vec::new();
    while game.moves().len() < plies
        && let Some(mv) = choose(&mut engines[game.position().turn() as usize], &game)
    {
        game.play(mv).unwrap();
        positions.push(*game.position());
    }
    (game, positions)
}

/// Whether `color` has all of `pieces`, such as "K28 S38", on the board as it sees it.
fn has(position: &Position, color: Color, pieces: &str) -> bool {
    pieces.split(' ').all(|word| {
        let &[letter, file, rank] = word.as_bytes() else { panic!("{word}") };
        let [file, rank] = [file, rank].map(|digit| color.pick(digit - b'0', 10 - (digit - b'0')));
        let piece = Piece::new(color, Role::from_letter(letter.into()).unwrap());
        position.piece_at(Square::new(file, rank).unwrap()) == Some(piece)
    })
}

const CASTLES: [&str; 17] = [
    "K28 S38 G49 G58",
    "K28 S38 G49 G47",
    "K28 S38 G49 G78",
    "K19 L18 S28 G39",
    "K38 G48 G58",
    "K78 S79 G69 G58",
    "K78 S68 G79",
    "K88 S78 G69 G58",
    "K88 S78 G69 G67",
    "K99 L98 S88 G79",
    "K88 S77 G78 G67",
    "K79 S77 G78 G67",
    "K88 S77 G78 G58",
    "K69 S67 G78 G58",
    "K69 S68 G78 G58",
    "K58 S38 G48 G78",
    "K69 S48 G59 G78",
];

#[test]
fn sixty_games_between_the_levels_open_as_peoples_do() {
    let mut usual_first_moves = 0;
    let mut ranging_sides = 0;
    let mut castled_sides = 0;
    let mut at_ply_16 = HashSet::new();
    for seed in 0..60 {
        let level =
            |turn: u64| engine(Style::Level((1 + (seed + turn) % 6) as u8), "auto", 1 + 2 * seed + turn);
        let (game, positions) = play(Handicap::Even, [level(0), level(1)], 44);
        usual_first_moves += u32::from(["7g7f", "2g2f", "5g5f"].contains(&&*game.moves()[0].to_string()));
        at_ply_16.insert(positions[15]);
        for color in Color::ALL {
            let reaches = |plies, formations: &[&str]| {
                let mut early = positions.iter().take(plies);
                early.any(|position| formations.iter().any(|pieces| has(position, color, pieces)))
            };
            ranging_sides += u32::from(reaches(24, &["R58", "R68", "R78", "R88"]));
            castled_sides += u32::from(reaches(44, &CASTLES));
        }
    }

    let figures = format!(
        "{usual_first_moves} usual first moves, {} positions, {ranging_sides} sides ranged, {castled_sides} castled",
        at_ply_16.len()
    );
    println!("{figures}");
    assert!(usual_first_moves > 48 && at_ply_16.len() >= 45, "{figures}");
    assert!((30..=72).contains(&ranging_sides) && castled_sides >= 96, "{figures}");
}

/// The positions of a game in which the other side knows no book: it guards its bishop's head, and then
/// shuffles its king unless a piece comes at it.
fn against_a_shuffler(mut planner: Searcher, color: Color) -> (History, Vec<Position>) {
    let mut defender = engine(Style::Level(6), "none", 1);
    let mut game = History::default();
    let mut positions = Vec::new();
    let mut random = fastrand::Rng::with_seed(5);
    while game.moves().len() < 44 {
        let position = *game.position();
        let stays_home = |mv: &Move| {
            let role = position.mover(*mv).unwrap().role;
            role == Role::King && (4..=6).contains(&mv.to().file()) && mv.to().rank_for(!color) >= 8
        };
        let mv = if position.turn() == color {
            choose(&mut planner, &game)
        } else if game.moves().len() < 2 {
            color.pick("4a3b", "6i7h").parse().ok()
        } else if game.previous_square().is_some_and(|square| square.rank_for(color) <= 4) {
            choose(&mut defender, &game)
        } else {
            random.choice(position.legal_moves().filter(stays_home).collect::<Vec<_>>())
        };
        let Some(mv) = mv else { break };
        game.play(mv).unwrap();
        positions.push(*game.position());
    }
    (game, positions)
}

#[test]
fn an_opening_that_is_asked_for_is_built_with_either_side_against_any_moves() {
    for (name, formation) in [
        ("四間飛車", "R68 P66 K28 S38"),
        ("三間飛車", "R78 P66 K28 S38"),
        ("中飛車", "R58 K28 S38 G78"),
        ("ゴキゲン中飛車", "R58 P55 P67 K28"),
        ("向かい飛車", "R88 B77 K28 S38"),
        ("石田流", "R76 P75 K28 S38"),
        ("振り飛車穴熊", "R68 K19 L18 S28 G39"),
        ("矢倉", "K88 S77 G78 G67"),
        ("角換わり", "S77 G78 P25 S47"),
        ("相掛かり", "P25 G78 P77"),
        ("雁木", "S67 G78 G58 K69"),
        ("棒銀", "S26 P25 R28"),
        ("早繰り銀", "S46 P36 P47"),
        ("右四間飛車", "R48 S56 P46"),
        ("居飛車穴熊", "K99 L98 S88 G79"),
        ("左美濃", "K88 S78 G69"),
        ("舟囲い急戦", "K78 G58 S57 S48"),
        ("嬉野流", "B79 S57 G78"),
    ] {
        for (color, style) in [(Color::Black, Style::Level(1)), (Color::White, Style::Level(4))] {
            let (game, positions) = against_a_shuffler(engine(style, name, 3), color);
            assert!(
                positions.iter().any(|position| has(position, color, formation)),
                "{name}: {}",
                game.usi()
            );
        }
    }
}

#[test]
fn both_sides_of_a_handicap_know_their_set_ups() {
    for (handicap, asked, receiver, giver) in [
        (Handicap::TwoPieces, "二歩突っ切り", "P45 P35 S47 R38", "S57 G78 S88"),
        (Handicap::TwoPieces, "銀多伝", "P45 P35 S47 R58", "S57 G78 S88"),
        (Handicap::Rook, "auto", "R48 S56 P46", "P66 S67 G78"),
        (Handicap::Bishop, "矢倉", "S77 G78 G67", "G78 K69 G58"),
        (Handicap::FourPieces, "auto", "S26 P25", "S57 G78 S88"),
        (Handicap::SixPieces, "auto", "B66 P95", "G78 G38 S28"),
    ] {
        let engines = [engine(Style::Level(4), asked, 1), engine(Style::Level(4), "auto", 1)];
        let (game, positions) = play(handicap, engines, 30);
        for (color, formation) in [(Color::Black, receiver), (Color::White, giver)] {
            assert!(positions.iter().any(|position| has(position, color, formation)), "{}", game.usi());
        }
    }
}

#[test]
fn a_plan_gives_way_to_a_recapture_and_goes_on_after_it() {
    for (name, rook) in [("四間飛車", "R68"), ("三間飛車", "R78"), ("中飛車", "R58")] {
        let mut game: History = "startpos moves 7g7f 3c3d 8h2b+".parse().unwrap();
        let mut engine = engine(Style::Level(5), name, 1);
        let recapture = choose(&mut engine, &game).unwrap();
        assert_eq!(recapture.to().to_string(), "2b");

        game.play(recapture).unwrap();
        let mut has_ranged = false;
        for reply in ["6i7h", "5i6i", "7i6h", "3i4h", "4i5h", "6h7g", "6i7i", "9g9f", "1g1f"] {
            game.play(reply.parse().unwrap()).unwrap();
            game.play(choose(&mut engine, &game).unwrap()).unwrap();
            has_ranged |= has(game.position(), Color::White, rook);
        }
        assert!(has_ranged && game.position().king(Color::White).unwrap().file() >= 7, "{}", game.usi());
    }
}

#[test]
fn the_bishops_are_exchanged_when_the_other_side_allows_it() {
    let mut game = History::default();
    let mut engine = engine(Style::Level(5), "bishop-exchange", 1);
    for reply in ["3c3d", "4a3b", "7a6b", "5a4a", "9c9d"] {
        let mv = choose(&mut engine, &game).unwrap();
        game.play(mv).unwrap();
        if mv.to_string() == "8h2b+" {
            return;
        }
        game.play(reply.parse().unwrap()).unwrap();
    }
    panic!("{}", game.usi());
}

#[test]
fn full_strength_has_a_plan_only_when_it_is_asked_for_one() {
    let game =
        |strategy, seed| play(Handicap::Even, [(); 2].map(|()| engine(Style::Full, strategy, seed)), 10);
    assert_eq!(game("auto", 0), game("none", 0));
    assert_eq!(game("auto", 0), game("auto", 7));

    let (game, _) = game("fourth-file", 1);
    assert!(Color::ALL.iter().all(|&color| has(game.position(), color, "R68")), "{}", game.usi());
}

#[test]
fn an_opening_is_named_by_its_value_or_in_either_language() {
    for strategy in Strategy::all() {
        assert_eq!(strategy.to_string().parse(), Ok(strategy));
        assert_eq!(strategy.name().parse(), Ok(strategy));
    }
    for text in ["四間飛車", " Fourth File Rook", "FOURTH_FILE", "ｆｏｕｒｔｈ－ｆｉｌｅ"] {
        assert_eq!(text.parse::<Strategy>().unwrap().to_string(), "fourth-file");
    }
    assert!("sicilian".parse::<Strategy>().unwrap_err().to_string().contains("yagura (Yagura)"));
}
