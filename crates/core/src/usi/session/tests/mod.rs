//! Each race between a program and an engine, as a story.

mod extensions;
mod interleavings;

use super::*;
use crate::shogi::{ByColor, Color};
use crate::usi::{AnomalyKind, EngineSettings, Extra, Times};

const PATIENCE: Duration = Duration::from_secs(30);

/// A session, and a clock that moves only when told to.
struct Bench {
    session: Session,
    now: Instant,
}

impl Bench {
    fn starting() -> Self {
        let now = Instant::now();
        Self { session: Session::new(PATIENCE, now), now }
    }

    fn idle() -> Self {
        Self::greeted(&[
            "option name MultiPV type spin default 1 min 1 max 5",
            "option name Clear Hash type button",
        ])
    }

    fn greeted(handshake: &[&str]) -> Self {
        let mut bench = Self::starting();
        for line in handshake {
            bench.receive(line);
        }
        bench.receive("usiok");
        bench.events();
        bench.written();
        bench
    }

    /// An idle engine that has announced every extension, and may ponder.
    fn extended() -> Self {
        let mut bench = Self::starting();
        bench.receive("option name UsiExtensions type string default v1");
        bench.receive("usiok");
        assert_eq!(bench.written(), ["usi", "list_commands id=1"]);
        for extension in Extension::ALL.iter() {
            _ = bench.receive(&format!("reply id=1 {}", extension.word()));
        }
        bench.receive("replyok id=1");
        bench.session.configure(EngineSettings { ponder: true, ..EngineSettings::default() }, bench.now);
        bench.events();
        bench.written();
        bench
    }

    fn searching(moves: &str, go: Go) -> Self {
        let mut bench = Self::idle();
        bench.search(moves, go);
        bench.written();
        bench
    }

    fn search(&mut self, moves: &str, go: Go) -> Ticket {
        self.session.search(&format!("startpos moves {moves}").parse().unwrap(), &go, self.now)
    }

    fn receive(&mut self, line: &str) -> Option<AnomalyKind> {
        self.session.receive(line.as_bytes(), self.now)
    }

    fn pass(&mut self, ms: u64) {
        self.now += Duration::from_millis(ms);
        self.session.tick(self.now);
    }

    fn written(&mut self) -> Vec<String> {
        let mut lines = String::new();
        self.session.take_output(&mut lines, self.now);
        lines.lines().map(str::to_owned).collect()
    }

    fn events(&mut self) -> Vec<SessionEvent> {
        std::iter::from_fn(|| self.session.next_event()).collect()
    }

    fn answers(&mut self) -> Vec<Answer> {
        let answer =
            |event| if let SessionEvent::Finished { answer, .. } = event { Some(answer) } else { None };
        self.events().into_iter().filter_map(answer).collect()
    }
}

fn infinite() -> Go {
    Go::default()
}

fn byoyomi() -> Go {
    let times = Times { main: ByColor::default(), extra: Extra::Byoyomi(Duration::from_secs(1)) };
    Go { times: Some(times), grace: Some(Duration::from_millis(500)), ..Go::default() }
}

fn ponder(guess: &str) -> Go {
    Go { ponder: guess.parse().ok(), ..byoyomi() }
}

fn played(mv: &str) -> Answer {
    Answer::Move { mv: mv.parse().unwrap(), ponder: None }
}

const BYOYOMI: &str = "go btime 0 wtime 0 byoyomi 1000";
const NOTHING: [&str; 0] = [];

#[test]
fn a_search_asked_for_at_the_start_waits_for_options_and_readyok() {
    let mut bench = Bench::starting();
    bench.session.configure(EngineSettings::default(), bench.now);
    bench.session.new_game(bench.now);
    bench.search("", infinite());
    assert_eq!(bench.written(), ["usi"]);

    bench.receive("usiok");
    let options = ["setoption name USI_Hash value 64", "setoption name USI_Ponder value false", "isready"];
    assert_eq!(bench.written(), options);

    bench.receive("readyok");
    assert_eq!(bench.written(), ["usinewgame", "position startpos", "go infinite"]);
}

#[test]
fn a_slow_start_is_reported_once_and_can_be_waited_for() {
    let mut bench = Bench::starting();
    bench.pass(30_000);
    bench.pass(5_000);
    assert_eq!(bench.events(), [SessionEvent::Overdue(PATIENCE)]);

    bench.session.wait_longer(bench.now);
    bench.pass(5_000);
    bench.receive("usiok");
    assert!(matches!(bench.events()[..], [SessionEvent::Identified(_)]));
}

#[test]
fn any_line_is_a_sign_of_life_while_loading_but_not_for_ever() {
    let mut bench = Bench::idle();
    bench.session.new_game(bench.now);
    for waited in (20..=280).step_by(20) {
        bench.pass(20_000);
        assert_eq!(bench.events(), [], "after {waited} s");
        bench.receive("");
    }
    bench.pass(20_000);
    assert!(matches!(bench.events()[..], [SessionEvent::Overdue(_)]));
}

#[test]
fn bestmove_of_a_superseded_search_is_dropped() {
    let mut bench = Bench::searching("", infinite());
    for moves in ["7g7f", "7g7f 3c3d", "2g2f"] {
        bench.search(moves, infinite());
    }
    assert_eq!(bench.written(), ["stop"]);

    assert_eq!(bench.receive("info score cp 5 pv 2g2f"), None);
    assert_eq!(bench.receive("bestmove 2g2f"), None);

    assert_eq!(bench.events(), []);
    assert_eq!(bench.written(), ["position startpos moves 2g2f", "go infinite"]);
    assert_eq!(bench.session.thinking().lines, []);
}

#[test]
fn an_engine_may_finish_early_and_stop_is_then_ignored() {
    let mut bench = Bench::searching("", infinite());
    bench.receive("bestmove 7g7f");
    bench.session.stop(bench.now);
    assert_eq!(bench.answers(), [played("7g7f")]);
    assert_eq!(bench.written(), NOTHING);
}

#[test]
fn lines_outside_a_search_are_anomalies() {
    let mut bench = Bench::idle();
    assert_eq!(bench.receive("bestmove 7g7f"), Some(AnomalyKind::DuplicateBestmove));
    assert_eq!(bench.receive("info depth 1 pv 7g7f"), Some(AnomalyKind::StaleInfo));
    assert_eq!(bench.receive("info string score cp 1"), None);
    assert_eq!(bench.receive("No such option: X"), None);
    assert_eq!(bench.events(), []);
}

#[test]
fn output_read_before_go_is_written_cannot_answer_it() {
    let mut bench = Bench::searching("", infinite());
    bench.search("7g7f 3c3d", infinite());
    bench.receive("bestmove 2g2f");
    assert_eq!(bench.receive("bestmove 2g2f"), Some(AnomalyKind::DuplicateBestmove));
    assert_eq!(bench.events(), []);
}

#[test]
fn a_line_from_another_position_is_stale() {
    let mut bench = Bench::searching("7g7f", infinite());
    assert_eq!(bench.receive("info score cp 900 pv 7g7f 3c3d"), Some(AnomalyKind::StaleInfo));
    assert_eq!(bench.session.thinking().lines, []);
}

fn after_a_late_duplicate(go: Go) -> Bench {
    let mut bench = Bench::searching("", byoyomi());
    bench.receive("bestmove 7g7f");
    bench.search("7g7f 3c3d", go);
    bench.written();
    assert_eq!(bench.receive("bestmove 7g7f"), Some(AnomalyKind::DuplicateBestmove));
    bench
}

#[test]
fn a_late_duplicate_forfeits_nothing_if_a_real_answer_follows() {
    let mut bench = after_a_late_duplicate(byoyomi());
    bench.pass(900);
    bench.receive("bestmove 2g2f");
    assert_eq!(bench.answers(), [played("2g2f")]);
}

#[test]
fn a_late_duplicate_that_nothing_follows_was_an_illegal_move() {
    for (go, limit) in [(byoyomi(), 1_500), (Go { depth: Some(3), ..infinite() }, 60_000)] {
        let mut bench = after_a_late_duplicate(go);
        bench.pass(limit - 1);
        assert_eq!(bench.events(), []);
        bench.pass(1);
        assert_eq!(bench.answers(), [Answer::Illegal("7g7f".into())]);
        bench.pass(3_000);
        assert_eq!(bench.session.phase(), Phase::Idle);
    }
}

#[test]
fn an_illegal_move_is_named_and_an_illegal_guess_is_left_out() {
    for (line, answer) in [
        ("bestmove 7g7e", Answer::Illegal("7g7e".into())),
        ("bestmove B@4e", Answer::Illegal("B@4e".into())),
        ("bestmove", Answer::Illegal(String::new())),
        ("bestmove 7g7f ponder 7f7e", played("7g7f")),
        ("bestmove resign", Answer::Resign),
        ("bestmove  win ", Answer::Win),
    ] {
        let mut bench = Bench::searching("", byoyomi());
        bench.receive(line);
        assert_eq!(bench.answers(), [answer]);
    }
}

#[test]
fn the_clock_of_a_pondering_engine_starts_at_ponderhit() {
    let mut bench = Bench::idle();
    bench.search("7g7f", ponder("3c3d"));
    assert_eq!(
        bench.written(),
        ["position startpos moves 7g7f 3c3d", "go ponder btime 0 wtime 0 byoyomi 1000"]
    );
    bench.pass(90_000);

    let ticket = bench.search("7g7f 3c3d", byoyomi());
    assert_eq!(bench.written(), ["ponderhit"]);
    bench.pass(200);
    bench.receive("bestmove 2g2f");

    let elapsed = Duration::from_millis(200);
    assert_eq!(bench.events(), [SessionEvent::Finished { ticket, answer: played("2g2f"), elapsed }]);
}

#[test]
fn a_wrong_guess_is_stopped_and_searched_afresh() {
    let mut bench = Bench::searching("7g7f", ponder("3c3d"));
    bench.search("7g7f 8c8d", byoyomi());
    bench.receive("bestmove 2g2f");
    assert_eq!(bench.written(), ["stop", "position startpos moves 7g7f 8c8d", BYOYOMI]);
    assert_eq!(bench.events(), []);
}

#[test]
fn an_answer_while_pondering_is_dropped_and_a_fresh_go_follows() {
    let mut bench = Bench::searching("7g7f", ponder("3c3d"));
    assert_eq!(bench.receive("bestmove 2g2f"), Some(AnomalyKind::EarlyBestmove));
    bench.search("7g7f 3c3d", byoyomi());
    assert_eq!(bench.written(), ["position startpos moves 7g7f 3c3d", BYOYOMI]);
    assert_eq!(bench.events(), []);
}

#[test]
fn a_guess_that_is_played_before_go_ponder_has_gone_out_gets_one_go() {
    let mut bench = Bench::idle();
    bench.session.new_game(bench.now);
    bench.written();
    bench.search("7g7f", ponder("3c3d"));
    bench.search("7g7f 3c3d", byoyomi());
    bench.receive("readyok");
    assert_eq!(bench.written(), ["usinewgame", "position startpos moves 7g7f 3c3d", BYOYOMI]);
}

#[test]
fn stochastic_pondering_shows_no_lines_and_is_no_anomaly() {
    let mut bench = Bench::greeted(&["option name Stochastic_Ponder type check default false"]);
    bench.session.set_option("Stochastic_Ponder", Some("true"), bench.now);
    bench.receive("readyok");
    bench.search("7g7f", ponder("3c3d"));
    bench.written();
    assert_eq!(bench.receive("info score cp 30 pv 8c8d"), None);
    bench.search("7g7f 3c3d", byoyomi());
    assert_eq!(bench.receive("info score cp 30 pv 8c8d"), None);
    assert_eq!(bench.session.thinking().lines, []);
}

#[test]
fn dlshogis_lines_after_bestmove_are_no_anomaly_but_a_second_bestmove_is() {
    let mut bench = Bench::greeted(&["option name Stochastic_Ponder type check default true"]);
    bench.search("", byoyomi());
    bench.written();
    bench.receive("bestmove 7g7f");
    assert_eq!(bench.receive("info score cp 30 pv 8c8d"), None);
    assert_eq!(bench.receive("bestmove 7g7f"), Some(AnomalyKind::DuplicateBestmove));
    bench.search("7g7f 3c3d", byoyomi());
    bench.written();
    assert_eq!(bench.receive("info score cp 30 pv 8c8d"), None);
}

#[test]
fn an_error_is_an_anomaly_unless_it_is_yaneuraous_default_book() {
    let error = Some(AnomalyKind::ErrorMessage);
    let no_book = "info string Error! : can't read file : book/standard_book.db";
    let mut bench = Bench::greeted(&["id name YaneuraOu NNUE 9.70"]);
    bench.session.new_game(bench.now);
    assert_eq!(bench.receive(no_book), None);
    assert_eq!(bench.receive("info string error rate 0.2"), None);
    for line in
        ["Error! : failed to read nn.bin", "info string Error! : Illegal Input Move", "error no memory"]
    {
        assert_eq!(bench.receive(line), error, "{line}");
    }
    bench.receive("readyok");
    bench.session.set_option("BookFile", Some("standard_book.db"), bench.now);
    assert_eq!(bench.receive(no_book), error);
}

#[test]
fn a_search_asked_for_before_the_handshake_has_the_known_quirks_worked_around() {
    let mut bench = Bench::starting();
    bench.search("", Go { movetime: Some(Duration::from_millis(800)), ..Go::default() });
    bench.receive("id name gpsshogi (smp)");
    bench.receive("usiok");
    assert_eq!(bench.written()[2], "go btime 0 wtime 0 byoyomi 800");
    bench.pass(800);
    assert_eq!(bench.written(), ["stop"]);
}

#[test]
fn a_stall_is_left_out_of_a_searchs_time() {
    let mut bench = Bench::searching("", byoyomi());
    bench.now += Duration::from_millis(3_400);
    bench.session.postpone(Duration::from_secs(3), bench.now);
    bench.pass(0);
    bench.receive("bestmove 7g7f");
    assert!(
        matches!(bench.events()[..], [SessionEvent::Finished { elapsed, .. }] if elapsed.as_millis() == 400)
    );
}

#[test]
fn output_does_not_extend_the_deadline_of_stop() {
    let mut bench = Bench::searching("", infinite());
    bench.session.cancel(bench.now);
    bench.pass(2_999);
    bench.receive("info depth 9 pv 7g7f");
    bench.session.stop(bench.now);
    bench.pass(1);
    assert_eq!(bench.events(), [SessionEvent::Unresponsive { wanted: false }]);
}

#[test]
fn a_search_past_its_clock_and_grace_is_out_of_time() {
    let mut bench = Bench::searching("", byoyomi());
    bench.pass(1_499);
    assert_eq!((bench.events(), bench.written()), (vec![], vec![]));
    bench.pass(1);
    assert!(matches!(bench.events()[..], [SessionEvent::OutOfTime { .. }]));
}

#[test]
fn the_first_limit_reached_ends_a_search_whatever_the_engine_heeds() {
    let mut bench = Bench::searching("", Go { nodes: Some(1_000_000), ..byoyomi() });
    bench.pass(900);
    assert_eq!(bench.written(), ["stop"]);

    let mut bench = Bench::searching("", Go { nodes: Some(1_000_000), ..infinite() });
    bench.receive("info nodes 1000400");
    assert_eq!(bench.written(), NOTHING);
    bench.receive("info nodes 3000000");
    assert_eq!(bench.written(), ["stop"]);
}

#[test]
fn silence_in_a_search_with_no_clock_is_reported() {
    let mut bench = Bench::searching("", Go { depth: Some(30), ..infinite() });
    bench.pass(20_000);
    bench.receive("info depth 20");
    bench.pass(59_999);
    assert_eq!(bench.events(), []);
    bench.pass(1);
    assert_eq!(bench.events(), [SessionEvent::Overdue(Duration::from_secs(60))]);
}

#[test]
fn a_mate_search_takes_every_kind_of_reply() {
    let history = "4k4/9/4P4/9/9/9/9/9/4K4 b G".parse().unwrap();
    for (line, answer) in [
        ("checkmate G*5b", Answer::Mate(vec!["G*5b".parse().unwrap()])),
        ("checkmate G*4b", Answer::Illegal("G*4b".into())),
        ("checkmate nomate", Answer::NoMate),
        ("checkmate timeout", Answer::MateUnknown),
        ("checkmate none", Answer::MateUnknown),
        ("checkmate notimplemented", Answer::MateUnsupported),
        ("bestmove G*5b", played("G*5b")),
    ] {
        let mut bench = Bench::idle();
        let go = Go { mate: true, movetime: Some(Duration::from_secs(2)), ..Go::default() };
        bench.session.search(&history, &go, bench.now);
        assert_eq!(bench.written()[1], "go mate 2000");
        bench.pass(2_100);
        assert_eq!(bench.written(), ["stop"]);
        bench.receive(line);
        assert_eq!(bench.answers(), [answer]);
    }
}

#[test]
fn options_and_gameover_wait_for_bestmove() {
    let mut bench = Bench::searching("", infinite());
    bench.session.set_multipv(9, bench.now);
    bench.session.set_option("clear hash", None, bench.now);
    bench.session.game_over(Color::Black, Some(Color::White), bench.now);
    assert_eq!(bench.written(), ["stop"]);

    bench.receive("bestmove 7g7f");
    assert_eq!(
        bench.written(),
        ["setoption name MultiPV value 5", "setoption name Clear Hash", "gameover lose"]
    );
}

#[test]
fn a_value_cannot_carry_a_second_command() {
    let mut bench = Bench::idle();
    bench.session.set_option("Log", Some("a\ngo infinite"), bench.now);
    assert_eq!(bench.written(), ["setoption name Log value a go infinite", "isready"]);
}

#[test]
fn typed_options_are_remembered() {
    let mut bench = Bench::idle();
    bench.session.type_line("setoption name multipv value 3", bench.now);
    assert_eq!(bench.session.options_sent()["MultiPV"], "3");
}

#[test]
fn a_typed_search_answers_nobody() {
    let mut bench = Bench::idle();
    bench.session.type_line("go depth 3", bench.now);
    bench.written();
    bench.search("", byoyomi());
    bench.receive("bestmove 7g7f");
    assert_eq!(bench.written(), ["stop", "position startpos", BYOYOMI]);
    assert_eq!(bench.events(), []);
    for line in ["x go", "GO", "d\ngo"] {
        assert_eq!(bench.session.type_line(line, bench.now), Typed::Refused);
    }
}

#[test]
fn the_output_of_an_unknown_command_answers_nobody() {
    let mut bench = Bench::idle();
    bench.session.type_line("bench", bench.now);
    bench.search("", byoyomi());
    assert_eq!(bench.written(), ["bench", "isready"]);
    bench.receive("bestmove 7g7f");
    bench.receive("readyok");
    assert_eq!(bench.events(), [SessionEvent::Ready]);
}
