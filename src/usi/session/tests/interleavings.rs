//! The session against a model engine, with requests, replies, duplicates and delays in random order.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

#[derive(Clone, Copy, Debug)]
enum Step {
    /// Go to the position after this many moves of a fixed game, and search it.
    Search {
        plies: usize,
        timed: bool,
    },
    Ponder {
        plies: usize,
    },
    /// Play the move that was pondered on.
    Hit,
    Stop,
    Cancel,
    SetOption,
    Type(&'static str),
    /// The session's output enters the pipe.
    Flush,
    EngineReads,
    EngineThinks,
    EngineAnswers,
    /// The engine repeats its last `bestmove`, or an old `info`.
    EngineRepeats {
        bestmove: bool,
    },
    /// The session reads one line.
    Deliver,
    Pass(u64),
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        3 => (0..GAME.len(), any::<bool>()).prop_map(|(plies, timed)| Step::Search { plies, timed }),
        2 => (0..GAME.len() - 1).prop_map(|plies| Step::Ponder { plies }),
        2 => Just(Step::Hit),
        2 => prop::sample::select(vec![Step::Stop, Step::Cancel, Step::SetOption]),
        1 => prop::sample::select(vec!["go infinite", "stop", "isready", "bench", "ponderhit"]).prop_map(Step::Type),
        6 => Just(Step::Flush),
        8 => Just(Step::EngineReads),
        2 => Just(Step::EngineThinks),
        3 => Just(Step::EngineAnswers),
        2 => any::<bool>().prop_map(|bestmove| Step::EngineRepeats { bestmove }),
        8 => Just(Step::Deliver),
        1 => (0..20_u64).prop_map(Step::Pass),
    ]
}

/// In the position before each move, the engine answers with that move, and scores it with its number.
const GAME: [&str; 8] = ["7g7f", "3c3d", "2g2f", "8c8d", "2f2e", "8d8e", "6i7h", "4a3b"];

fn history(plies: usize) -> History {
    format!("startpos moves {}", GAME[..plies].join(" ")).parse().unwrap()
}

struct World {
    bench: Bench,
    to_engine: VecDeque<String>,
    from_engine: VecDeque<(String, bool)>,
    engine_position: usize,
    engine_search: Option<usize>,
    last_answer: Option<usize>,
    /// The request that is owed an answer, and its position.
    wanted: Option<(Ticket, usize)>,
    guessed: Option<usize>,
}

impl World {
    fn say(&mut self, line: String) {
        self.from_engine.push_back((line, false));
    }

    fn engine_answers(&mut self) {
        if let Some(plies) = self.engine_search.take() {
            self.last_answer = Some(plies);
            self.say(format!("bestmove {}", GAME[plies]));
        }
    }

    fn engine_reads(&mut self) {
        let Some(line) = self.to_engine.pop_front() else { return };
        let command = line.split(' ').next().unwrap();
        if !matches!(command, "stop" | "ponderhit") {
            assert_eq!(self.engine_search, None, "`{line}` came during a search");
        }
        match command {
            "position" => self.engine_position = line.split(' ').skip(3).count(),
            "go" => self.engine_search = Some(self.engine_position),
            "stop" => self.engine_answers(),
            "isready" => self.say("readyok".into()),
            "bench" => self.say("bestmove 1g1f".into()),
            _ => {}
        }
    }

    /// Without ids, a repeated line that is legal in the position searched cannot be told from a new one.
    /// Those are the only lines that this model leaves out.
    fn can_be_told(&self, repeat: &str) -> bool {
        let session = &self.bench.session;
        let (State::Search(search) | State::SearchFinished { search, .. }) = &session.state else {
            return true;
        };
        let mv: Move = repeat.rsplit(' ').next().unwrap().parse().unwrap();
        session.go_unwritten || search.position.is_some_and(|position| !position.is_legal(mv))
    }

    fn deliver(&mut self) {
        let Some((line, repeat)) = self.from_engine.pop_front() else { return };
        if !repeat || self.can_be_told(&line) {
            self.bench.receive(&line);
        }
    }

    fn search(&mut self, plies: usize, go: Go) {
        let ticket = self.bench.session.search(&history(plies), &go, self.bench.now);
        (self.wanted, self.guessed) = match go.ponder {
            Some(_) => (None, Some(plies + 1)),
            None => (Some((ticket, plies)), None),
        };
    }

    fn take(&mut self, step: Step) {
        let (session, now) = (&mut self.bench.session, self.bench.now);
        match step {
            Step::Search { plies, timed } => self.search(plies, if timed { byoyomi() } else { infinite() }),
            Step::Ponder { plies } => self.search(plies, ponder(GAME[plies])),
            Step::Hit => self.guessed.into_iter().for_each(|plies| self.search(plies, byoyomi())),
            Step::Stop => session.stop(now),
            Step::Cancel => {
                session.cancel(now);
                self.wanted = None;
            }
            Step::SetOption => session.set_option("Threads", Some("2"), now),
            Step::Type(line) => drop(session.type_line(line, now)),
            Step::Flush => self.to_engine.extend(self.bench.written()),
            Step::EngineReads => self.engine_reads(),
            Step::EngineThinks => {
                if let Some(plies) = self.engine_search {
                    self.say(format!("info depth {plies} pv {}", GAME[plies]));
                }
            }
            Step::EngineAnswers => self.engine_answers(),
            Step::EngineRepeats { bestmove } => {
                let words = if bestmove { "bestmove" } else { "info depth 99 pv" };
                self.from_engine
                    .extend(self.last_answer.map(|plies| (format!("{words} {}", GAME[plies]), true)));
            }
            Step::Deliver => self.deliver(),
            Step::Pass(ms) => self.bench.pass(ms),
        }
        self.check();
    }

    fn check(&mut self) {
        for event in self.bench.events() {
            if let Event::Finished { ticket, answer, .. } = event {
                let (wanted, plies) = self.wanted.take().expect("an answer that nobody wants");
                assert_eq!((ticket, answer), (wanted, played(GAME[plies])));
            } else {
                assert_eq!(event, Event::Ready);
            }
        }
        let thinking = self.bench.session.thinking();
        for line in thinking.lines {
            assert_eq!(*history(line.depth.unwrap() as usize).position(), thinking.position);
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(0x5e55), failure_persistence: None, ..Config::default() })]

    #[test]
    fn one_search_at_a_time_right_answers_and_never_stuck(steps in prop::collection::vec(step(), 0..120)) {
        let mut world = World {
            bench: Bench::idle(),
            to_engine: VecDeque::new(),
            from_engine: VecDeque::new(),
            engine_position: 0,
            engine_search: None,
            last_answer: None,
            wanted: None,
            guessed: None,
        };
        let settle = [Step::Flush, Step::EngineReads, Step::EngineAnswers, Step::Deliver];
        steps.iter().for_each(|&step| world.take(step));
        while world.bench.session.has_output() || !world.to_engine.is_empty() || !world.from_engine.is_empty()
            || world.engine_search.is_some()
        {
            settle.into_iter().for_each(|step| world.take(step));
        }
        prop_assert_eq!(world.wanted, None);
        prop_assert_eq!(world.bench.session.phase(), Phase::Idle);
    }
}
