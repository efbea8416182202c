//! What a review says of a move, given the engine's lines.

use komadai::record::{self, Format, NodeId, Record};
use komadai::review::{
    Method, ProvedMate, Purpose, Puzzle, ReviewSummary, Reviewer, Scope, Signature, Verdict, VerdictScale,
};
use komadai::search::mate::{self, Effort, MateResult};
use komadai::shogi::notation::{Marks, Notation};
use komadai::shogi::{Move, Position, Score};
use komadai::usi::{Answer, PvLine, Thinking};

use crate::{game, usi};

/// A score for the player of the move under review, and the line.
type Line<'a> = (i32, &'a str);

fn solve(position: &Position) -> Option<ProvedMate> {
    let MateResult::Mate { moves, shortest } = mate::solve_position(position, Effort::GLANCE, &|| false)
    else {
        return None;
    };
    Some(ProvedMate { moves, is_shortest: shortest })
}

/// The saved record of a review of the last move of `text`. The engine has `candidates` for the position before the
/// move, and `reply` for the position after it.
fn reviewed(text: &str, candidates: &[Line], reply: Line) -> Record {
    let history = game(text);
    let mut record = Record::from(&history);
    let plies = history.moves().len();
    let color = !history.position().turn();
    let signature = Signature { engine: "Script".into(), ..Signature::default() };
    let scope = Scope { from: Some(record.number(plies)), ..Scope::default() };
    let mut reviewer = Reviewer::new(&record, VerdictScale::default(), &signature, scope).unwrap();
    reviewer.begin(Method { signature, passes: 2, has_multipv: true });
    while let Some(search) = reviewer.next_search() {
        let searched = reviewer.history(search);
        if reviewer.settle_by_rules(search, &searched) {
            continue;
        }
        let position = *searched.position();
        let lines = match search.purpose {
            Purpose::Position if search.ply == plies => &[reply][..],
            Purpose::Position => &candidates[..1],
            Purpose::RunnerUp => candidates,
            Purpose::AfterBest(_) => &[],
        };
        let line = |&(score, moves): &Line| {
            let moves: Vec<Move> = moves.split(' ').map(|mv| mv.parse().unwrap()).collect();
            moves.iter().fold(position, |position, &mv| position.checked(mv).expect("the script is legal"));
            PvLine { score: Some(Score::from_cp(color, score)), moves, ..PvLine::default() }
        };
        let lines: Vec<_> = lines.iter().map(line).collect();
        let mv = lines.first().map_or_else(|| position.legal_moves().next().unwrap(), |line| line.moves[0]);
        reviewer.hear(
            search,
            &Answer::Move { mv, ponder: None },
            &Thinking { lines, ..Thinking::new(position) },
        );
    }
    reviewer.take_findings().unwrap().explained(&solve).apply(&mut record);

    record::read(&record::encode(&record, Format::Kif)).unwrap().games.remove(0)
}

fn reason(text: &str, candidates: &[Line], reply: Line) -> Option<String> {
    let review =
        ReviewSummary::of(&reviewed(text, candidates, reply), &VerdictScale::default()).moves.remove(0);
    let mut before = game(text);
    before.truncate(review.ply - 1);
    review.reason?.sentence(before.position(), review.mv, None, Notation::Western, Marks::None)
}

#[track_caller]
fn assert_says(text: &str, candidates: &[Line], reply: Line, sentence: &str) {
    assert_eq!(reason(text, candidates, reply).unwrap_or_default(), sentence);
}

#[test]
fn a_piece_that_is_given_away_is_named_with_what_it_brought() {
    let best = [(50, "2g2f 8c8d")];
    let hanging = "startpos moves 7g7f 3c3d 8h3c+";
    assert_says(hanging, &best, (-1800, "2b3c 2g2f 8c8d"), "Bx3c takes the horse for nothing.");
    let for_a_pawn = "startpos moves 7g7f 1c1d 8h3c+";
    assert_says(for_a_pawn, &best, (-1600, "2b3c 2g2f 8c8d"), "It loses a bishop for a pawn after Bx3c.");
}

#[test]
fn an_even_exchange_or_a_quiet_fault_has_no_reason() {
    let best = [(50, "2g2f 8c8d")];
    assert_says("startpos moves 7g7f 3c3d 8h2b+", &best, (-400, "3a2b 2g2f"), "");
    assert_says("startpos moves 7g7f 3c3d 5i5h", &best, (-400, "2b8h+ 7i8h 8c8d"), "");
    assert_says("startpos moves 1g1f", &best, (-400, "3c3d"), "");
}

#[test]
fn a_piece_that_the_best_move_loses_too_is_not_the_reason() {
    let text = "sfen 4k4/9/9/9/9/4p4/4S4/9/K3G4 b - 1 moves 9i9h";
    assert_says(text, &[(0, "5i5h 5f5g+ 9i9h")], (-700, "5f5g+ 9h9g"), "");
    assert_says(text, &[(0, "5g5f 5a5b")], (-900, "5f5g+ 9h9g"), "Px5g+ takes the silver for nothing.");
}

#[test]
fn a_piece_that_falls_in_both_lines_is_not_named_though_the_best_line_gains_elsewhere() {
    let lost = "sfen 4k4/9/9/9/r8/P3p4/4S4/9/8K b - 1 moves 1i1h";
    let sentence = "Px9e would have won the rook.";
    assert_says(lost, &[(900, "9f9e 5f5g+ 1i1h")], (-900, "5f5g+ 1h1g 9e9a 1g1f 9a8a"), sentence);
    let postponed = "sfen 4k4/9/9/9/l8/P8/9/9/8K b G 1 moves G*1b";
    assert_says(postponed, &[(600, "9f9e 5a5b 9e9d")], (0, "5a5b 9f9e 5b5c"), "");
}

#[test]
fn a_fork_is_named_whether_it_is_allowed_or_missed() {
    let allowed = "sfen 4k4/9/9/9/9/9/9/7R1/K8 b b 1 moves 9i8h";
    let sentence = "It allows B*5e, forking the king and the rook.";
    assert_says(allowed, &[(0, "2h2g 5a5b")], (-1500, "B*5e 8h9h 5e2h+ 9h9g"), sentence);
    let missed = "sfen k8/9/3g1r3/9/9/9/9/9/K8 b N 1 moves 9i9h";
    let sentence = "N*5e would have forked the rook on 4c and the gold on 6c.";
    assert_says(missed, &[(900, "N*5e 4c4a 5e6c+ 9a9b")], (0, "4c4a"), sentence);
}

#[test]
fn a_piece_that_is_lost_by_force_is_named_with_the_line() {
    let text = "sfen 4k4/9/9/9/9/9/9/7R1/2K6 b r 1 moves 7i7h";
    let sentence = "It loses material: the line R*9h K-7g Rx2h+ takes a rook.";
    assert_says(text, &[(0, "2h2g 5a5b")], (-1800, "R*9h 7h7g 9h2h+ 7g7f"), sentence);
}

#[test]
fn a_piece_with_nowhere_to_go_and_a_capture_that_was_overlooked_are_named() {
    let trapped = "sfen 4k4/9/9/6p1p/9/9/9/9/K7N b p 1 moves 1i2g";
    let sentence = "After P*2f, the knight on 2g has no safe square to go to.";
    assert_says(trapped, &[(0, "9i9h 5a5b")], (-700, "P*2f 9i9h 2f2g+ 9h9g"), sentence);
    let overlooked = "startpos moves 7g7f 3c3d 2g2f 2b5e 2f2e";
    assert_says(overlooked, &[(1700, "8h5e 8c8d")], (0, "5e8h+ 7i8h"), "Bx5e would have won the bishop.");
}

#[test]
fn a_mate_is_named_if_the_solver_proves_it() {
    let ignored = "sfen 4k4/9/9/9/9/9/4p4/9/4K4 b Gg 1 moves G*1e";
    assert_says(
        ignored,
        &[(0, "G*4i 5a5b")],
        (-9000, "G*5h"),
        "It does not stop the threat of mate: G*5h is mate.",
    );
    let walked_into = "sfen 4k4/9/9/9/9/9/4p4/9/3K5 b g 1 moves 6i5i";
    assert_says(walked_into, &[(0, "6i7h 5a5b")], (-9000, "G*5h"), "After this move, G*5h is mate.");
    let missed = "sfen 4k4/9/4P4/9/9/9/9/9/4K4 b G 1 moves 5i5h";
    assert_says(missed, &[(9000, "G*5b")], (300, "5a4b"), "G*5b would have been mate.");
}

#[test]
fn a_threat_of_mate_is_named_whether_it_is_allowed_or_missed() {
    let allowed = "sfen 4k4/9/9/9/9/4p4/9/9/3K5 b g 1 moves 6i5i";
    assert_says(allowed, &[(0, "6i7h 5a5b")], (-900, "5f5g+"), "It allows P-5g+, which threatens mate.");
    let missed = "sfen 4k4/9/9/4P4/9/9/9/9/4K4 b G 1 moves 5i5h";
    assert_says(missed, &[(900, "5d5c+")], (0, "5a5b"), "P-5c+ would have threatened mate.");
}

#[test]
fn an_only_move_is_marked_unless_anyone_would_find_it() {
    let defence = "sfen 4k4/9/9/9/9/9/4p4/9/4K4 b Gg 1 moves G*4i";
    let sentence = "It was the only good answer to the threat of mate.";
    assert_says(defence, &[(0, "G*4i"), (-900, "5i4h")], (0, "5a5b"), sentence);
    assert_says(defence, &[(0, "G*4i"), (-200, "5i4h")], (0, "5a5b"), "");
    let recapture = "startpos moves 7g7f 3c3d 8h2b+ 3a2b";
    assert_says(recapture, &[(0, "3a2b"), (-2000, "8c8d")], (0, "2g2f"), "");
}

#[test]
fn a_mate_that_only_the_solver_sees_sets_the_reviews_verdict_better_move_variation_and_puzzle() {
    let text = "sfen 3sks3/9/4S4/9/9/8B/9/9/K8 b S 1 moves 9i9h";
    let mut record = reviewed(text, &[(300, "5c4d+ 5a4b")], (-100, "6a7b"));

    let review = ReviewSummary::of(&record, &VerdictScale::default()).moves.remove(0);
    assert_eq!((review.missed_mate, review.verdict), (true, Some(Verdict::Blunder)));
    assert_eq!(review.best, "1f5b+".parse().ok());
    let mate = Puzzle::all(&record, &VerdictScale::default()).remove(0).solution;
    assert!(
        mate.len() == 3 && mate.iter().fold(*record.start(), |position, &mv| position.after(mv)).is_mated()
    );
    let [_, first] = record.children(NodeId::ROOT).collect::<Vec<_>>()[..] else { panic!("{record:?}") };
    let variation: Vec<_> = record.line_from(first).filter_map(|node| record[node].step().mv()).collect();
    assert_eq!(usi(&variation), usi(&mate));

    komadai::review::clear(&mut record);
    assert_eq!(record.move_count(), 1);
}

#[test]
fn a_review_does_not_blame_a_check_for_a_threat_that_stood_before_it() {
    let text = "sfen 4k4/9/9/9/9/9/4p4/9/4K4 b BGgp 1 moves B*1e";
    assert_says(text, &[(0, "G*4h 5a5b")], (-900, "P*4b"), "");
}

#[test]
fn a_review_never_rounds_a_loss_up_to_the_next_verdict() {
    let record = reviewed("startpos moves 1g1f", &[(0, "2g2f")], (-243, "3c3d"));

    let review = ReviewSummary::of(&record, &VerdictScale::default()).moves.remove(0);

    assert_eq!(review.verdict, Some(Verdict::Inaccuracy));
    assert_eq!([0, 1].map(|decimals| review.loss_label(decimals).unwrap()), ["-9%", "-9.9%"]);
}
