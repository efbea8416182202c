//! Declarations by the 27-point and 24-point rules, and the try rule.

use komadai::shogi::Declaration::{self, Draws, Loses, Wins};
use komadai::shogi::ImpasseRule::{self, Points24, Points27};
use komadai::shogi::{Color, Handicap, History, Move, Piece, Position, Role, Square};

use crate::{game, position};

/// Ten pieces worth 18 points have entered with the king, and `pawns` are in hand.
fn entered(color: Color, pawns: u32) -> History {
    game(&color.pick(
        format!("+R+BGGSS+N+N+L/4K3+L/9/9/9/9/9/9/4k4 b {pawns}P"),
        format!("4K4/9/9/9/9/9/9/4k3+l/+r+bggss+n+n+l w {pawns}p"),
    ))
}

fn declarations<const N: usize>(rule: ImpasseRule, color: Color, points: [u32; N]) -> [Declaration; N] {
    points.map(|points| entered(color, points - 18).declaration(rule))
}

#[test]
fn by_the_27_point_rule_sente_needs_28_and_gote_27() {
    assert_eq!(declarations(Points27, Color::Black, [27, 28]), [Loses, Wins]);
    assert_eq!(declarations(Points27, Color::White, [26, 27]), [Loses, Wins]);
}

#[test]
fn by_the_24_point_rule_31_wins_and_24_draws() {
    for color in Color::ALL {
        assert_eq!(declarations(Points24, color, [23, 24, 30, 31]), [Loses, Draws, Draws, Wins]);
    }
}

#[test]
fn other_rules_allow_no_declaration() {
    for rule in [ImpasseRule::Try, ImpasseRule::Off] {
        assert_eq!(declarations(rule, Color::Black, [36]), [Loses]);
    }
}

#[test]
fn a_declaration_needs_the_king_and_ten_pieces_in_the_zone_and_no_check() {
    let points =
        |ranks: &str| position(&format!("+R+BGGSS+N+N+L/{ranks}/9/9/9/9/4k4 b RB")).declaration_points();
    assert_eq!(points("9/4K3+L/9"), Some(28));
    assert_eq!(points("9/4K3+L/G8"), Some(28), "a piece outside the zone counts nothing");
    assert_eq!(points("9/4K4/8+L"), None);
    assert_eq!(points("9/7+L+L/4K4"), None);
    assert_eq!(points("4p4/4K3+L/9"), None);
}

#[test]
fn the_pieces_given_as_a_handicap_count_for_the_giver() {
    for (handicap, points) in
        [(Handicap::Even, 0), (Handicap::Lance, 1), (Handicap::TwoPieces, 10), (Handicap::TenPieces, 18)]
    {
        let start = History::new(handicap.position()).unwrap();
        assert_eq!(Color::ALL.map(|color| start.handicap_points(color)), [0, points]);
    }
}

/// White's pieces march into the zone and Black stands aside, until White has ten pieces there.
#[test]
fn a_handicap_giver_declares_with_fewer_points_of_its_own() {
    let progress = |position: &Position| {
        let own = position.pieces().filter(|(_, piece)| piece.color == Color::White);
        let advance = |(square, piece): (Square, Piece)| {
            u32::from(square.rank().min(7)) * if piece.role == Role::King { 2 } else { 3 }
        };
        own.map(advance).sum::<u32>()
    };
    let mut random = fastrand::Rng::with_seed(1);
    let mut played = History::new(Handicap::TenPieces.position()).unwrap();
    while played.position().turn() == Color::Black || played.position().declaration_points().is_none() {
        let now = *played.position();
        let harmless = |mv: &Move| {
            mv.origin().is_some() && now.piece_at(mv.to()).is_none() && !now.after(*mv).in_check()
        };
        let takes_a_pawn_at_most =
            |mv: Move| now.piece_at(mv.to()).is_none_or(|piece| piece.role == Role::Pawn);
        let mut moves: Vec<_> = now.legal_moves().filter(|mv| !now.after(*mv).in_check()).collect();
        random.shuffle(&mut moves);
        let chosen = match now.turn() {
            Color::Black => moves.into_iter().max_by_key(harmless),
            Color::White => {
                moves.into_iter().max_by_key(|&mv| (takes_a_pawn_at_most(mv), progress(&now.after(mv))))
            }
        };
        played.play(chosen.unwrap()).unwrap();
        assert!(played.moves().len() < 2000);
    }
    let points = played.position().declaration_points().unwrap();
    assert!((9..27).contains(&points), "{points}");
    assert_eq!(played.declaration(Points27), Wins);
    assert_eq!(History::new(*played.position()).unwrap().declaration(Points27), Loses);
}

#[test]
fn a_try_is_a_kings_move_onto_the_other_throne() {
    let is_try = |moves: &str| game(&format!("9/3K1G3/9/9/9/9/9/3k5/9 b - 1 moves {moves}")).ends_in_try();
    assert!(is_try("6b5a") && is_try("6b6a 6h5i"));
    assert!(!is_try("4b5a") && !is_try("6b5b") && !is_try("6b5a 6h6g 4b4a"));
    assert!(!game("startpos moves 5i5h 5a5b 5h5i 5b5a").ends_in_try());
}

#[test]
fn either_side_can_be_counted_whoever_is_to_move() {
    assert_eq!(Color::ALL.map(|color| Position::start().impasse_count(color, 0).total), [27; 2]);

    let count = entered(Color::White, 9).position().impasse_count(Color::White, 5);
    assert_eq!((count.total, count.declared, count.entered_pieces), (32, 32, 10));
    let other = entered(Color::White, 9).position().impasse_count(Color::Black, 0);
    assert_eq!((other.has_king_entered, other.declaration(Points27)), (true, Loses));
}
