//! The extensions and dialects, as stories.

use super::*;

fn moves(words: &str) -> Vec<Move> {
    words.split(' ').map(|word| word.parse().unwrap()).collect()
}

fn speaking(dialect: Dialect) -> Bench {
    let mut bench = Bench::starting();
    bench.session = bench.session.speaking(dialect);
    bench.receive("usiok");
    bench.written();
    bench.events();
    bench
}

fn with_quirk(quirk: Quirk) -> Bench {
    speaking(Dialect { quirks: [quirk].into(), ..Dialect::default() })
}

/// It has played 7g7f under id 2, and ponders freely.
fn musing() -> Bench {
    let mut bench = Bench::extended();
    bench.search("", byoyomi());
    bench.written();
    bench.receive("bestmove id=2 7g7f ponder 3c3d");
    bench.events();
    bench
}

#[test]
fn an_old_answer_is_dropped_even_where_it_is_legal() {
    let mut bench = musing();
    bench.search("2g2f 3c3d", byoyomi());
    bench.written();

    assert_eq!(bench.receive("bestmove id=2 7g7f"), Some(AnomalyKind::DuplicateBestmove));
    bench.receive("bestmove id=3 2f2e");

    assert_eq!(bench.answers(), [played("2f2e")]);
}

#[test]
fn the_questions_come_first_and_on_the_clock_of_the_search() {
    let mut bench = Bench::extended();
    bench.search("", Go { declare: true, book: true, ..byoyomi() });
    for (id, asked, answer) in [(2, "declarewin", "pass"), (3, "book", "pass"), (4, &BYOYOMI[3..], "7g7f")] {
        assert_eq!(bench.written(), [format!("position id={id} startpos"), format!("go id={id} {asked}")]);
        bench.pass(100);
        assert_eq!(bench.receive(&format!("bestmove id={id} {answer}")), None);
    }
    assert!(
        matches!(bench.events()[..], [SessionEvent::Finished { elapsed, .. }] if elapsed.as_millis() == 300)
    );
}

#[test]
fn pass_is_no_answer_to_a_search_nor_resign_to_a_question() {
    let mut bench = Bench::extended();
    bench.search("", Go { book: true, ..byoyomi() });
    for line in ["bestmove id=2 resign", "bestmove id=3 pass"] {
        bench.written();
        assert_eq!(bench.receive(line), Some(AnomalyKind::IllegalMove));
    }
    assert_eq!(bench.answers(), [Answer::Illegal("pass".into())]);
}

#[test]
fn moves_are_left_out_in_the_words_that_the_engine_has() {
    let history = "k8/9/9/9/9/9/9/9/8K b -".parse().unwrap();
    let go = |words| Go { ignoremoves: moves(words), ..infinite() };
    for (mut bench, words) in [
        (Bench::extended(), "go id=2 infinite ignoremoves 1i1h 1i2i"),
        (Bench::idle(), "go infinite searchmoves 1i2h"),
    ] {
        bench.session.search(&history, &go("1i1h 1i2i"), bench.now);
        assert_eq!(bench.written()[1], words);
    }
    let mut bench = Bench::idle();
    bench.session.search(&history, &go("1i1h 1i2i 1i2h"), bench.now);
    assert_eq!((bench.written(), bench.answers()), (Vec::new(), vec![Answer::Resign]));
}

#[test]
fn free_pondering_shows_each_reply_until_a_pause() {
    let mut bench = musing();
    bench.search("7g7f", ponder("3c3d"));
    for line in ["score cp 30 pv 7g7f 3c3d 2g2f", "score cp 10 pv 7g7f 8c8d", "score cp 40 pv 7g7f 3c3d 6g6f"]
    {
        assert_eq!(bench.receive(&format!("info id=2 {line}")), None);
    }
    let lines = bench.session.expected().unwrap().lines;
    assert_eq!(
        lines.into_iter().map(|line| line.moves).collect::<Vec<_>>(),
        [moves("8c8d"), moves("3c3d 6g6f")]
    );
    assert_eq!(bench.written(), NOTHING);

    bench.session.cancel(bench.now);

    assert_eq!(
        (bench.written(), bench.session.expected()),
        (vec!["position id=3 startpos".to_owned()], None)
    );
    assert_eq!(bench.receive("info id=2 pv 7g7f 3c3d"), None);
}

#[test]
fn a_query_that_goes_unanswered_holds_up_no_search() {
    let mut bench = Bench::extended();
    let ticket = bench.session.query(&History::default(), "attackers 7g\nquit", bench.now);
    bench.search("", infinite());
    assert_eq!(bench.written(), ["position id=2 startpos", "attackers id=3 7g quit"]);

    bench.pass(QUERY_WAIT.as_millis() as u64);

    assert_eq!(bench.events(), [SessionEvent::Replied { ticket, reply: Err(NoReply::Silent) }]);
    assert_eq!(bench.written()[1], "go id=4 infinite");
    assert_eq!(bench.receive("replyok id=3"), Some(AnomalyKind::StaleReply));
}

#[test]
fn a_switch_gives_ids_to_an_engine_that_announces_nothing() {
    let mut bench = speaking(Dialect { switches: [(Extension::Id, true)].into(), ..Dialect::default() });
    bench.search("", Go { declare: true, ..infinite() });
    bench.session.stop(bench.now);
    assert_eq!(bench.written(), ["position id=1 startpos", "go id=1 infinite", "stop id=1"]);
}

#[test]
fn a_limit_that_the_engine_cannot_be_told_is_kept_for_it() {
    let mut bench = with_quirk(Quirk::NoDepth);
    bench.search("", Go { depth: Some(4), ..infinite() });
    assert_eq!(bench.written()[1], "go infinite");
    for (depth, written) in [(3, &[][..]), (4, &["stop"])] {
        bench.receive(&format!("info depth {depth} pv 7g7f"));
        assert_eq!(bench.written(), written);
    }
}

#[test]
fn drops_with_an_at_sign_are_written_and_read() {
    let mut bench = with_quirk(Quirk::AtDrops);
    bench.search("7g7f 3c3d 8h2b+ 3a2b B*4e", byoyomi());
    assert!(bench.written()[0].ends_with("B@4e"));
    bench.receive("bestmove B@6e");
    assert_eq!(bench.answers(), [played("B*6e")]);
}
