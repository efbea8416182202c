//! The extensions and dialects, as stories.

use super::*;

fn moves(words: &str) -> Vec<Move> {
    words.split(' ').map(|word| word.parse().unwrap()).collect()
}

fn speaking(dialect: Dialect) -> Harness {
    let mut harness = Harness::starting();
    harness.session = harness.session.speaking(dialect);
    harness.receive("usiok");
    harness.written();
    harness.events();
    harness
}

fn with_quirk(quirk: Quirk) -> Harness {
    speaking(Dialect { quirks: [quirk].into(), ..Dialect::default() })
}

/// It has played 7g7f under id 2, and ponders freely.
fn free_ponder() -> Harness {
    let mut harness = Harness::extended();
    harness.search("", byoyomi());
    harness.written();
    harness.receive("bestmove id=2 7g7f ponder 3c3d");
    harness.events();
    harness
}

#[test]
fn an_old_answer_is_dropped_even_where_it_is_legal() {
    let mut harness = free_ponder();
    harness.search("2g2f 3c3d", byoyomi());
    harness.written();

    assert_eq!(harness.receive("bestmove id=2 7g7f"), Some(AnomalyKind::DuplicateBestmove));
    harness.receive("bestmove id=3 2f2e");

    assert_eq!(harness.answers(), [played("2f2e")]);
}

#[test]
fn the_questions_come_first_and_on_the_clock_of_the_search() {
    let mut harness = Harness::extended();
    harness.search("", Go { declare: true, book: true, ..byoyomi() });
    for (id, asked, answer) in [(2, "declarewin", "pass"), (3, "book", "pass"), (4, &BYOYOMI[3..], "7g7f")] {
        assert_eq!(harness.written(), [format!("position id={id} startpos"), format!("go id={id} {asked}")]);
        harness.pass(100);
        assert_eq!(harness.receive(&format!("bestmove id={id} {answer}")), None);
    }
    assert!(
        matches!(harness.events()[..], [SessionEvent::Finished { elapsed, .. }] if elapsed.as_millis() == 300)
    );
}

#[test]
fn pass_is_no_answer_to_a_search_nor_resign_to_a_question() {
    let mut harness = Harness::extended();
    harness.search("", Go { book: true, ..byoyomi() });
    for line in ["bestmove id=2 resign", "bestmove id=3 pass"] {
        harness.written();
        assert_eq!(harness.receive(line), Some(AnomalyKind::IllegalMove));
    }
    assert_eq!(harness.answers(), [Answer::Illegal("pass".into())]);
}

#[test]
fn moves_are_left_out_in_the_words_that_the_engine_has() {
    let history = "k8/9/9/9/9/9/9/9/8K b -".parse().unwrap();
    let go = |words| Go { ignoremoves: moves(words), ..infinite() };
    for (mut harness, words) in [
        (Harness::extended(), "go id=2 infinite ignoremoves 1i1h 1i2i"),
        (Harness::idle(), "go infinite searchmoves 1i2h"),
    ] {
        harness.session.search(&history, &go("1i1h 1i2i"), harness.now);
        assert_eq!(harness.written()[1], words);
    }
    let mut harness = Harness::idle();
    harness.session.search(&history, &go("1i1h 1i2i 1i2h"), harness.now);
    assert_eq!((harness.written(), harness.answers()), (Vec::new(), vec![Answer::Resign]));
}

#[test]
fn free_pondering_shows_each_reply_until_a_pause() {
    let mut harness = free_ponder();
    harness.search("7g7f", ponder("3c3d"));
    for line in ["score cp 30 pv 7g7f 3c3d 2g2f", "score cp 10 pv 7g7f 8c8d", "score cp 40 pv 7g7f 3c3d 6g6f"]
    {
        assert_eq!(harness.receive(&format!("info id=2 {line}")), None);
    }
    let lines = harness.session.expected().unwrap().lines;
    assert_eq!(
        lines.into_iter().map(|line| line.moves).collect::<Vec<_>>(),
        [moves("8c8d"), moves("3c3d 6g6f")]
    );
    assert_eq!(harness.written(), NOTHING);

    harness.session.cancel(harness.now);

    assert_eq!(
        (harness.written(), harness.session.expected()),
        (vec!["position id=3 startpos".to_owned()], None)
    );
    assert_eq!(harness.receive("info id=2 pv 7g7f 3c3d"), None);
}

#[test]
fn a_query_that_goes_unanswered_holds_up_no_search() {
    let mut harness = Harness::extended();
    let ticket = harness.session.query(&History::default(), "attackers 7g\nquit", harness.now);
    harness.search("", infinite());
    assert_eq!(harness.written(), ["position id=2 startpos", "attackers id=3 7g quit"]);

    harness.pass(QUERY_WAIT.as_millis() as u64);

    assert_eq!(harness.events(), [SessionEvent::Replied { ticket, reply: Err(NoReply::Silent) }]);
    assert_eq!(harness.written()[1], "go id=4 infinite");
    assert_eq!(harness.receive("replyok id=3"), Some(AnomalyKind::StaleReply));
}

#[test]
fn a_switch_gives_ids_to_an_engine_that_announces_nothing() {
    let mut harness = speaking(Dialect { switches: [(Extension::Id, true)].into(), ..Dialect::default() });
    harness.search("", Go { declare: true, ..infinite() });
    harness.session.stop(harness.now);
    assert_eq!(harness.written(), ["position id=1 startpos", "go id=1 infinite", "stop id=1"]);
}

#[test]
fn a_limit_that_the_engine_cannot_be_told_is_kept_for_it() {
    let mut harness = with_quirk(Quirk::NoDepth);
    harness.search("", Go { depth: Some(4), ..infinite() });
    assert_eq!(harness.written()[1], "go infinite");
    for (depth, written) in [(3, &[][..]), (4, &["stop"])] {
        harness.receive(&format!("info depth {depth} pv 7g7f"));
        assert_eq!(harness.written(), written);
    }
}

#[test]
fn drops_with_an_at_sign_are_written_and_read() {
    let mut harness = with_quirk(Quirk::AtDrops);
    harness.search("7g7f 3c3d 8h2b+ 3a2b B*4e", byoyomi());
    assert!(harness.written()[0].ends_with("B@4e"));
    harness.receive("bestmove B@6e");
    assert_eq!(harness.answers(), [played("B*6e")]);
}
