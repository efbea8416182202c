//! Each race between a program and an engine, as a story.

mod extensions;
mod interleavings;

use super::*;
use crate::shogi::{ByColor, Color};
use crate::usi::{AnomalyKind, EngineSettings, Extra, Times};

const TIMEOUT: Duration = Duration::from_secs(30);

/// A session, and a clock that moves only when told to.
struct Harness {
    session: Session,
    now: Instant,
}

impl Harness {
    fn starting() -> Self {
        let now = Instant::now();
        Self { session: Session::new(TIMEOUT, now), now }
    }

    fn idle() -> Self {
        Self::greeted(&[
            "option name MultiPV type spin default 1 min 1 max 5",
            "option name Clear Hash type button",
        ])
    }

    fn greeted(handshake: &[&str]) -> Self {
        let mut harness = Self::starting();
        for line in handshake {
            harness.receive(line);
        }
        harness.receive("usiok");
        harness.events();
        harness.written();
        harness
    }

    /// An idle engine that has announced every extension, and may ponder.
    fn extended() -> Self {
        let mut harness = Self::starting();
        harness.receive("option name UsiExtensions type string default v1");
        harness.receive("usiok");
        assert_eq!(harness.written(), ["usi", "list_commands id=1"]);
        for extension in Extension::ALL.iter() {
            _ = harness.receive(&format!("reply id=1 {}", extension.word()));
        }
        harness.receive("replyok id=1");
        harness.session.configure(EngineSettings { ponder: true, ..EngineSettings::default() }, harness.now);
        harness.events();
        harness.written();
        harness
    }

    fn searching(moves: &str, go: Go) -> Self {
        let mut harness = Self::idle();
        harness.search(moves, go);
        harness.written();
        harness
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
    let mut harness = Harness::starting();
    harness.session.configure(EngineSettings::default(), harness.now);
    harness.session.new_game(harness.now);
    harness.search("", infinite());
    assert_eq!(harness.written(), ["usi"]);

    harness.receive("usiok");
    let options = ["setoption name USI_Hash value 64", "setoption name USI_Ponder value false", "isready"];
    assert_eq!(harness.written(), options);

    harness.receive("readyok");
    assert_eq!(harness.written(), ["usinewgame", "position startpos", "go infinite"]);
}

#[test]
fn a_slow_start_is_reported_once_and_can_be_waited_for() {
    let mut harness = Harness::starting();
    harness.pass(30_000);
    harness.pass(5_000);
    assert_eq!(harness.events(), [SessionEvent::Overdue(TIMEOUT)]);

    harness.session.wait_longer(harness.now);
    harness.pass(5_000);
    harness.receive("usiok");
    assert!(matches!(harness.events()[..], [SessionEvent::Identified(_)]));
}

#[test]
fn any_line_is_a_sign_of_life_while_loading_but_not_for_ever() {
    let mut harness = Harness::idle();
    harness.session.new_game(harness.now);
    for waited in (20..=280).step_by(20) {
        harness.pass(20_000);
        assert_eq!(harness.events(), [], "after {waited} s");
        harness.receive("");
    }
    harness.pass(20_000);
    assert!(matches!(harness.events()[..], [SessionEvent::Overdue(_)]));
}

#[test]
fn bestmove_of_a_superseded_search_is_dropped() {
    let mut harness = Harness::searching("", infinite());
    for moves in ["7g7f", "7g7f 3c3d", "2g2f"] {
        harness.search(moves, infinite());
    }
    assert_eq!(harness.written(), ["stop"]);

    assert_eq!(harness.receive("info score cp 5 pv 2g2f"), None);
    assert_eq!(harness.receive("bestmove 2g2f"), None);

    assert_eq!(harness.events(), []);
    assert_eq!(harness.written(), ["position startpos moves 2g2f", "go infinite"]);
    assert_eq!(harness.session.thinking().lines, []);
}

#[test]
fn an_engine_may_finish_early_and_stop_is_then_ignored() {
    let mut harness = Harness::searching("", infinite());
    harness.receive("bestmove 7g7f");
    harness.session.stop(harness.now);
    assert_eq!(harness.answers(), [played("7g7f")]);
    assert_eq!(harness.written(), NOTHING);
}

#[test]
fn lines_outside_a_search_are_anomalies() {
    let mut harness = Harness::idle();
    assert_eq!(harness.receive("bestmove 7g7f"), Some(AnomalyKind::DuplicateBestmove));
    assert_eq!(harness.receive("info depth 1 pv 7g7f"), Some(AnomalyKind::StaleInfo));
    assert_eq!(harness.receive("info string score cp 1"), None);
    assert_eq!(harness.receive("No such option: X"), None);
    assert_eq!(harness.events(), []);
}

#[test]
fn output_read_before_go_is_written_cannot_answer_it() {
    let mut harness = Harness::searching("", infinite());
    harness.search("7g7f 3c3d", infinite());
    harness.receive("bestmove 2g2f");
    assert_eq!(harness.receive("bestmove 2g2f"), Some(AnomalyKind::DuplicateBestmove));
    assert_eq!(harness.events(), []);
}

#[test]
fn a_line_from_another_position_is_stale() {
    let mut harness = Harness::searching("7g7f", infinite());
    assert_eq!(harness.receive("info score cp 900 pv 7g7f 3c3d"), Some(AnomalyKind::StaleInfo));
    assert_eq!(harness.session.thinking().lines, []);
}

fn after_a_late_duplicate(go: Go) -> Harness {
    let mut harness = Harness::searching("", byoyomi());
    harness.receive("bestmove 7g7f");
    harness.search("7g7f 3c3d", go);
    harness.written();
    assert_eq!(harness.receive("bestmove 7g7f"), Some(AnomalyKind::DuplicateBestmove));
    harness
}

#[test]
fn a_late_duplicate_forfeits_nothing_if_a_real_answer_follows() {
    let mut harness = after_a_late_duplicate(byoyomi());
    harness.pass(900);
    harness.receive("bestmove 2g2f");
    assert_eq!(harness.answers(), [played("2g2f")]);
}

#[test]
fn a_late_duplicate_that_nothing_follows_was_an_illegal_move() {
    for (go, limit) in [(byoyomi(), 1_500), (Go { depth: Some(3), ..infinite() }, 60_000)] {
        let mut harness = after_a_late_duplicate(go);
        harness.pass(limit - 1);
        assert_eq!(harness.events(), []);
        harness.pass(1);
        assert_eq!(harness.answers(), [Answer::Illegal("7g7f".into())]);
        harness.pass(3_000);
        assert_eq!(harness.session.phase(), Phase::Idle);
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
        let mut harness = Harness::searching("", byoyomi());
        harness.receive(line);
        assert_eq!(harness.answers(), [answer]);
    }
}

#[test]
fn the_clock_of_a_pondering_engine_starts_at_ponderhit() {
    let mut harness = Harness::idle();
    harness.search("7g7f", ponder("3c3d"));
    assert_eq!(
        harness.written(),
        ["position startpos moves 7g7f 3c3d", "go ponder btime 0 wtime 0 byoyomi 1000"]
    );
    harness.pass(90_000);

    let ticket = harness.search("7g7f 3c3d", byoyomi());
    assert_eq!(harness.written(), ["ponderhit"]);
    harness.pass(200);
    harness.receive("bestmove 2g2f");

    let elapsed = Duration::from_millis(200);
    assert_eq!(harness.events(), [SessionEvent::Finished { ticket, answer: played("2g2f"), elapsed }]);
}

#[test]
fn a_wrong_guess_is_stopped_and_searched_afresh() {
    let mut harness = Harness::searching("7g7f", ponder("3c3d"));
    harness.search("7g7f 8c8d", byoyomi());
    harness.receive("bestmove 2g2f");
    assert_eq!(harness.written(), ["stop", "position startpos moves 7g7f 8c8d", BYOYOMI]);
    assert_eq!(harness.events(), []);
}

#[test]
fn an_answer_while_pondering_is_dropped_and_a_fresh_go_follows() {
    let mut harness = Harness::searching("7g7f", ponder("3c3d"));
    assert_eq!(harness.receive("bestmove 2g2f"), Some(AnomalyKind::EarlyBestmove));
    harness.search("7g7f 3c3d", byoyomi());
    assert_eq!(harness.written(), ["position startpos moves 7g7f 3c3d", BYOYOMI]);
    assert_eq!(harness.events(), []);
}

#[test]
fn a_guess_that_is_played_before_go_ponder_has_gone_out_gets_one_go() {
    let mut harness = Harness::idle();
    harness.session.new_game(harness.now);
    harness.written();
    harness.search("7g7f", ponder("3c3d"));
    harness.search("7g7f 3c3d", byoyomi());
    harness.receive("readyok");
    assert_eq!(harness.written(), ["usinewgame", "position startpos moves 7g7f 3c3d", BYOYOMI]);
}

#[test]
fn stochastic_pondering_shows_no_lines_and_is_no_anomaly() {
    let mut harness = Harness::greeted(&["option name Stochastic_Ponder type check default false"]);
    harness.session.set_option("Stochastic_Ponder", Some("true"), harness.now);
    harness.receive("readyok");
    harness.search("7g7f", ponder("3c3d"));
    harness.written();
    assert_eq!(harness.receive("info score cp 30 pv 8c8d"), None);
    harness.search("7g7f 3c3d", byoyomi());
    assert_eq!(harness.receive("info score cp 30 pv 8c8d"), None);
    assert_eq!(harness.session.thinking().lines, []);
}

#[test]
fn dlshogis_lines_after_bestmove_are_no_anomaly_but_a_second_bestmove_is() {
    let mut harness = Harness::greeted(&["option name Stochastic_Ponder type check default true"]);
    harness.search("", byoyomi());
    harness.written();
    harness.receive("bestmove 7g7f");
    assert_eq!(harness.receive("info score cp 30 pv 8c8d"), None);
    assert_eq!(harness.receive("bestmove 7g7f"), Some(AnomalyKind::DuplicateBestmove));
    harness.search("7g7f 3c3d", byoyomi());
    harness.written();
    assert_eq!(harness.receive("info score cp 30 pv 8c8d"), None);
}

#[test]
fn an_error_is_an_anomaly_unless_it_is_yaneuraous_default_book() {
    let error = Some(AnomalyKind::ErrorMessage);
    let no_book = "info string Error! : can't read file : book/standard_book.db";
    let mut harness = Harness::greeted(&["id name YaneuraOu NNUE 9.70"]);
    harness.session.new_game(harness.now);
    assert_eq!(harness.receive(no_book), None);
    assert_eq!(harness.receive("info string error rate 0.2"), None);
    for line in
        ["Error! : failed to read nn.bin", "info string Error! : Illegal Input Move", "error no memory"]
    {
        assert_eq!(harness.receive(line), error, "{line}");
    }
    harness.receive("readyok");
    harness.session.set_option("BookFile", Some("standard_book.db"), harness.now);
    assert_eq!(harness.receive(no_book), error);
}

#[test]
fn an_error_before_usiok_is_an_anomaly() {
    let mut harness = Harness::starting();
    assert_eq!(harness.receive("Error! no licence"), Some(AnomalyKind::ErrorMessage));
    assert_eq!(harness.receive("Welcome"), None);
}

#[test]
fn an_answer_between_games_is_an_anomaly_unless_a_typed_command_printed_it() {
    let mut harness = Harness::searching("7g7f", Go::default());
    harness.receive("bestmove 3c3d");
    harness.session.game_over(Color::White, None, harness.now);
    harness.session.new_game(harness.now);

    assert_eq!(harness.receive("bestmove resign"), Some(AnomalyKind::DuplicateBestmove));
    harness.receive("readyok");

    harness.session.type_line("bench", harness.now);
    assert_eq!(harness.receive("bestmove 2g2f"), None);
}

#[test]
fn a_search_asked_for_before_the_handshake_has_the_known_quirks_worked_around() {
    let mut harness = Harness::starting();
    harness.search("", Go { movetime: Some(Duration::from_millis(800)), ..Go::default() });
    harness.receive("id name gpsshogi (smp)");
    harness.receive("usiok");
    assert_eq!(harness.written()[2], "go btime 0 wtime 0 byoyomi 800");
    harness.pass(800);
    assert_eq!(harness.written(), ["stop"]);
}

#[test]
fn a_stall_is_left_out_of_a_searchs_time() {
    let mut harness = Harness::searching("", byoyomi());
    harness.now += Duration::from_millis(3_400);
    harness.session.postpone(Duration::from_secs(3), harness.now);
    harness.pass(0);
    harness.receive("bestmove 7g7f");
    assert!(
        matches!(harness.events()[..], [SessionEvent::Finished { elapsed, .. }] if elapsed.as_millis() == 400)
    );
}

#[test]
fn output_does_not_extend_the_deadline_of_stop() {
    let mut harness = Harness::searching("", infinite());
    harness.session.cancel(harness.now);
    harness.pass(2_999);
    harness.receive("info depth 9 pv 7g7f");
    harness.session.stop(harness.now);
    harness.pass(1);
    assert_eq!(harness.events(), [SessionEvent::Unresponsive { wanted: false }]);
}

#[test]
fn a_search_past_its_clock_and_grace_is_out_of_time() {
    let mut harness = Harness::searching("", byoyomi());
    harness.pass(1_499);
    assert_eq!((harness.events(), harness.written()), (vec![], vec![]));
    harness.pass(1);
    assert!(matches!(harness.events()[..], [SessionEvent::OutOfTime { .. }]));
}

#[test]
fn the_first_limit_reached_ends_a_search_whatever_the_engine_heeds() {
    let mut harness = Harness::searching("", Go { nodes: Some(1_000_000), ..byoyomi() });
    harness.pass(900);
    assert_eq!(harness.written(), ["stop"]);

    let mut harness = Harness::searching("", Go { nodes: Some(1_000_000), ..infinite() });
    harness.receive("info nodes 1000400");
    assert_eq!(harness.written(), NOTHING);
    harness.receive("info nodes 3000000");
    assert_eq!(harness.written(), ["stop"]);
}

#[test]
fn silence_in_a_search_with_no_clock_is_reported() {
    let mut harness = Harness::searching("", Go { depth: Some(30), ..infinite() });
    harness.pass(20_000);
    harness.receive("info depth 20");
    harness.pass(59_999);
    assert_eq!(harness.events(), []);
    harness.pass(1);
    assert_eq!(harness.events(), [SessionEvent::Overdue(Duration::from_secs(60))]);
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
        let mut harness = Harness::idle();
        let go = Go { mate: true, movetime: Some(Duration::from_secs(2)), ..Go::default() };
        harness.session.search(&history, &go, harness.now);
        assert_eq!(harness.written()[1], "go mate 2000");
        harness.pass(2_100);
        assert_eq!(harness.written(), ["stop"]);
        harness.receive(line);
        assert_eq!(harness.answers(), [answer]);
    }
}

#[test]
fn options_and_gameover_wait_for_bestmove() {
    let mut harness = Harness::searching("", infinite());
    harness.session.set_multipv(9, harness.now);
    harness.session.set_option("clear hash", None, harness.now);
    harness.session.game_over(Color::Black, Some(Color::White), harness.now);
    assert_eq!(harness.written(), ["stop"]);

    harness.receive("bestmove 7g7f");
    assert_eq!(
        harness.written(),
        ["setoption name MultiPV value 5", "setoption name Clear Hash", "gameover lose"]
    );
}

#[test]
fn a_value_cannot_carry_a_second_command() {
    let mut harness = Harness::idle();
    harness.session.set_option("Log", Some("a\ngo infinite"), harness.now);
    assert_eq!(harness.written(), ["setoption name Log value a go infinite", "isready"]);
}

#[test]
fn typed_options_are_remembered() {
    let mut harness = Harness::idle();
    harness.session.type_line("setoption name multipv value 3", harness.now);
    assert_eq!(harness.session.options_sent()["MultiPV"], "3");
}

#[test]
fn a_typed_search_answers_nobody() {
    let mut harness = Harness::idle();
    harness.session.type_line("go depth 3", harness.now);
    harness.written();
    harness.search("", byoyomi());
    harness.receive("bestmove 7g7f");
    assert_eq!(harness.written(), ["stop", "position startpos", BYOYOMI]);
    assert_eq!(harness.events(), []);
    for line in ["x go", "GO", "d\ngo"] {
        assert_eq!(harness.session.type_line(line, harness.now), Typed::Refused);
    }
}

#[test]
fn the_output_of_an_unknown_command_answers_nobody() {
    let mut harness = Harness::idle();
    harness.session.type_line("bench", harness.now);
    harness.search("", byoyomi());
    assert_eq!(harness.written(), ["bench", "isready"]);
    harness.receive("bestmove 7g7f");
    harness.receive("readyok");
    assert_eq!(harness.events(), [SessionEvent::Ready]);
}
