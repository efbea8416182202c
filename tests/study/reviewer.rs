//! Which searches a review makes and what it concludes, with scripted scores in place of an engine.

use komadai::record::{self, Format, Record};
use komadai::review::{
    Method, Purpose, ReviewSearch, ReviewSummary, Reviewer, Scope, Signature, Verdict, VerdictScale,
};
use komadai::shogi::{Color, Position, Score};
use komadai::usi::{Answer, PvLine, Thinking};

use crate::game;

const GAME: &str = "startpos moves 7g7f 3c3d 2g2f 8c8d 2f2e 8d8e 6i7h 4a3b 2e2d 2c2d 2h2d 8e8f 8g8f 8b8f";

fn signature() -> Signature {
    Signature { engine: "Script".into(), nodes: Some(1), ..Signature::default() }
}

/// Reviews with an engine that gives Black `score` and never likes the move played. With a `seed`, many searches
/// are under way at once, and end in a random order.
pub fn scripted(
    record: &mut Record,
    scope: Scope,
    passes: usize,
    seed: Option<u64>,
    score: impl FnMut(ReviewSearch, &Position) -> i32,
) {
    scripted_by(record, scope, Method { signature: signature(), passes, has_multipv: false }, seed, score);
}

fn scripted_by(
    record: &mut Record,
    scope: Scope,
    method: Method,
    seed: Option<u64>,
    mut score: impl FnMut(ReviewSearch, &Position) -> i32,
) {
    let mut reviewer = Reviewer::new(record, VerdictScale::default(), &method.signature, scope).unwrap();
    reviewer.begin(method);
    let mut random = fastrand::Rng::with_seed(seed.unwrap_or_default());
    let engines = if seed.is_some() { random.usize(2..12) } else { 1 };
    let mut under_way = Vec::new();
    while !reviewer.is_done() {
        let free = engines - under_way.len();
        under_way.extend(std::iter::from_fn(|| reviewer.next_search()).take(free));
        let search = under_way.swap_remove(random.usize(..under_way.len()));
        let position = *reviewer.history(search).position();
        let mv = position.legal_moves().next().unwrap();
        let score = Some(Score::Cp(score(search, &position)));
        let lines = vec![PvLine { rank: 1, score, moves: vec![mv], ..PvLine::default() }];
        reviewer.hear(
            search,
            &Answer::Move { mv, ponder: None },
            &Thinking { lines, ..Thinking::new(position) },
        );
        if let Some(draft) = reviewer.take_findings() {
            draft.explained(&|_| None).apply(record);
        }
    }
    assert_eq!(reviewer.remaining(), 0);
}

fn summary(record: &Record) -> ReviewSummary {
    ReviewSummary::of(record, &VerdictScale::default())
}

#[test]
fn the_order_in_which_searches_end_changes_nothing() {
    for engine in 0..40 {
        let score = |search: ReviewSearch, position: &Position| {
            let lasting = fastrand::Rng::with_seed(engine ^ position.key()).i32(-150..150);
            lasting
                + fastrand::Rng::with_seed((engine ^ position.key()) + 1 + search.pass as u64).i32(-90..90)
        };
        let reviewed = |seed| {
            let mut record = Record::from(&game(GAME));
            scripted(&mut record, Scope::default(), 3, seed, score);
            record::encode(&record, Format::Kifu)
        };
        let in_order = String::from_utf8(reviewed(None)).unwrap();
        for seed in 0..6 {
            assert_eq!(String::from_utf8(reviewed(Some(seed))).unwrap(), in_order, "{engine} {seed}");
        }
    }
}

#[test]
fn the_longest_searches_go_only_to_a_move_near_the_threshold() {
    let mut record = Record::from(&game(GAME));
    let mut longest = Vec::new();

    // Move 3 loses 10.3 points, and move 9 loses 35.
    scripted(&mut record, Scope::default(), 3, None, |search, _| {
        if search.pass == 2 && search.purpose == Purpose::Position {
            longest.push(search.ply);
        }
        match search.ply {
            ..3 => 0,
            3..9 => -250,
            _ => -1800,
        }
    });

    assert_eq!(longest, [3, 2]);
    assert_eq!(summary(&record).sides.black.verdicts, [0, 1, 1, 0]);
}

#[test]
fn a_move_is_not_blamed_for_trouble_that_the_engines_move_would_have_met_too() {
    let loss = |after_best: i32| {
        let mut record = Record::from(&game("startpos moves 7g7f"));
        scripted(&mut record, Scope::default(), 2, None, |search, _| match (search.purpose, search.ply) {
            (Purpose::AfterBest(_), _) => after_best,
            (_, 0) => 0,
            _ => -600,
        });
        summary(&record).moves[0].loss.round()
    };
    assert_eq!([300, -300, -600, -900].map(loss), [23.0, 11.0, 0.0, 0.0]);
}

#[test]
fn the_other_sides_moves_are_searched_deeply_only_when_they_are_asked_for() {
    let mut record = Record::from(&game(GAME));
    let mut review = |side| {
        let mut searches = Vec::new();
        scripted(&mut record, Scope { side, ..Scope::default() }, 2, None, |search, _| {
            searches.push((search.ply, search.pass));
            if search.ply < 4 { 0 } else { 600 }
        });
        (searches, summary(&record))
    };

    let (searches, black) = review(Some(Color::Black));
    assert!(searches.iter().all(|&(_, pass)| pass == 0));
    assert_eq!((black.sides.black.moves, black.sides.white.moves), (7, 0));

    let (searches, both) = review(None);
    assert_eq!(searches, [(14, 0), (4, 1), (3, 1), (3, 1)]);
    assert_eq!((both.moves.len(), both.moves[3].verdict), (14, Some(Verdict::Mistake)));
    assert_eq!(review(None).0, []);
}

#[test]
fn the_engines_scale_is_saved_with_the_review_and_yields_to_the_users() {
    let mut record = Record::from(&game("startpos moves 7g7f"));
    let method =
        Method { signature: Signature { scale: Some(1800), ..signature() }, passes: 2, has_multipv: false };
    scripted_by(&mut record, Scope::default(), method, None, |search, _| -600 * search.ply as i32);

    let reopened = record::read(&record::encode(&record, Format::Kif)).unwrap().games.remove(0);

    assert_eq!(summary(&reopened).moves[0].verdict, Some(Verdict::Inaccuracy));
    let fixed = VerdictScale { follows_engine: false, ..VerdictScale::default() };
    assert_eq!(ReviewSummary::of(&reopened, &fixed).moves[0].verdict, Some(Verdict::Mistake));
}
