//! The session against a model engine, with requests, replies, duplicates and delays in random order.
//! The engine is either plain or has every extension.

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
    Query {
        plies: usize,
    },
    Type(&'static str),
    /// The session's output enters the pipe.
    Flush,
    EngineReads,
    EngineThinks,
    EngineAnswers,
    /// The engine sends a line of free pondering.
    EngineMuses,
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
        1 => (0..GAME.len()).prop_map(|plies| Step::Query { plies }),
        3 => Just(Step::EngineMuses),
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

/// The engine's book has the first two moves.
const BOOK_PLIES: usize = 2;

#[derive(Clone)]
struct Job {
    plies: usize,
    /// ` id=N`, or nothing.
    tag: String,
    passes: bool,
}

struct World {
    harness: Harness,
    is_extended: bool,
    to_engine: VecDeque<String>,
    from_engine: VecDeque<(String, bool)>,
    engine_position: (usize, String),
    engine_search: Option<Job>,
    last_answer: Option<Job>,
    free_ponder: Option<Job>,
    /// The request that is owed an answer, and its position.
    wanted: Option<(Ticket, usize)>,
    queries: VecDeque<(Ticket, Reply)>,
    guessed: Option<usize>,
}

impl World {
    fn new(is_extended: bool) -> Self {
        let harness = if is_extended { Harness::extended() } else { Harness::idle() };
        let (
            to_engine,
            from_engine,
            engine_position,
            engine_search,
            last_answer,
            free_ponder,
            wanted,
            queries,
            guessed,
        ) = Default::default();
        Self {
            harness,
            is_extended,
            to_engine,
            from_engine,
            engine_position,
            engine_search,
            last_answer,
            free_ponder,
            wanted,
            queries,
            guessed,
        }
    }

    fn say(&mut self, line: String) {
        self.from_engine.push_back((line, false));
    }

    fn engine_answers(&mut self) {
        let Some(job) = self.engine_search.take() else { return };
        self.say(format!("bestmove{} {}", job.tag, if job.passes { "pass" } else { GAME[job.plies] }));
        if !job.passes {
            self.free_ponder = Some(job.clone()).filter(|job| !job.tag.is_empty());
            self.last_answer = Some(job);
        }
    }

    fn engine_reads(&mut self) {
        let Some(line) = self.to_engine.pop_front() else { return };
        let (tags, words): (Vec<_>, Vec<_>) = line.split(' ').partition(|word| word.starts_with("id="));
        let (tag, asks): (String, _) =
            (tags.iter().flat_map(|id| [" ", id]).collect(), words.get(1).copied());
        let is_plain =
            tag.is_empty() && !["legalmoves", "book", "declarewin"].iter().any(|word| words.contains(word));
        assert!(self.is_extended || is_plain, "a plain engine was sent `{line}`");
        if !matches!(words[0], "stop" | "ponderhit") {
            assert!(self.engine_search.is_none(), "`{line}` came during a search");
            assert!(
                words[0] == "position" || self.free_ponder.is_none(),
                "`{line}` came during free pondering"
            );
        }
        let plies = self.engine_position.0;
        match words[0] {
            "position" => {
                (self.engine_position, self.free_ponder) = ((words.len().saturating_sub(3), tag), None)
            }
            "go" => {
                assert!(tag.is_empty() || tag == self.engine_position.1 && asks != Some("ponder"), "{line}");
                let passes = asks == Some("declarewin") || asks == Some("book") && plies >= BOOK_PLIES;
                self.engine_search = Some(Job { plies, tag, passes });
            }
            "stop" => {
                assert!(self.engine_search.as_ref().is_none_or(|job| job.tag == tag), "{line}");
                self.engine_answers();
            }
            "legalmoves" => [format!("reply{tag} {plies}"), format!("replyok{tag}")]
                .into_iter()
                .for_each(|line| self.say(line)),
            "isready" => self.say("readyok".into()),
            "bench" => self.say("bestmove 1g1f".into()),
            _ => {}
        }
    }

    /// Without ids, a repeated line that is legal in the position searched cannot be told from a new one.
    /// Those are the only lines that this model leaves out.
    fn can_be_told(&self, repeat: &str) -> bool {
        let session = &self.harness.session;
        let (SessionState::Search(search) | SessionState::SearchFinished { search, .. }) = &session.state
        else {
            return true;
        };
        let mv: Move = repeat.rsplit(' ').next().unwrap().parse().unwrap();
        let is_illegal = search.position.is_some_and(|position| !position.is_legal(mv));
        repeat.contains("id=") || session.go_unwritten || is_illegal && !self.is_extended
    }

    fn deliver(&mut self) {
        let Some((line, repeat)) = self.from_engine.pop_front() else { return };
        if repeat && !self.can_be_told(&line) {
            return;
        }
        let is_heeded = self.harness.session.phase() != Phase::Loading;
        let anomaly = self.harness.receive(&line);
        if line.contains("id=") && is_heeded && (!repeat || line.starts_with("bestmove")) {
            assert_eq!(anomaly.is_some(), repeat, "{line}");
        }
    }

    fn search(&mut self, plies: usize, go: Go) {
        let ticket = self.harness.session.search(&history(plies), &go, self.harness.now);
        (self.wanted, self.guessed) = match go.ponder {
            Some(_) => (None, Some(plies + 1)),
            None => (Some((ticket, plies)), None),
        };
    }

    fn take(&mut self, step: Step) {
        let session = &mut self.harness.session;
        let now = self.harness.now;
        match step {
            Step::Search { plies, timed: true } => {
                self.search(plies, Go { declare: true, book: plies % 3 > 0, ..byoyomi() })
            }
            Step::Search { plies, .. } => self.search(plies, infinite()),
            Step::Query { plies } => {
                let reply =
                    if self.is_extended { Ok(vec![plies.to_string()]) } else { Err(NoReply::Unasked) };
                self.queries.push_back((session.query(&history(plies), "legalmoves", now), reply));
            }
            Step::EngineMuses => {
                if let Some(Job { plies, tag, .. }) =
                    self.free_ponder.clone().filter(|job| job.plies + 1 < GAME.len())
                {
                    self.say(format!("info{tag} depth {} pv {} {}", plies + 1, GAME[plies], GAME[plies + 1]));
                }
            }
            Step::Ponder { plies } => self.search(plies, ponder(GAME[plies])),
            Step::Hit => self.guessed.into_iter().for_each(|plies| self.search(plies, byoyomi())),
            Step::Stop => session.stop(now),
            Step::Cancel => {
                session.cancel(now);
                self.wanted = None;
            }
            Step::SetOption => session.set_option("Threads", Some("2"), now),
            Step::Type(line) => drop(session.type_line(line, now)),
            Step::Flush => self.to_engine.extend(self.harness.written()),
            Step::EngineReads => self.engine_reads(),
            Step::EngineThinks => {
                if let Some(Job { plies, tag, .. }) = self.engine_search.clone() {
                    self.say(format!("info{tag} depth {plies} pv {}", GAME[plies]));
                }
            }
            Step::EngineAnswers => self.engine_answers(),
            Step::EngineRepeats { bestmove } => {
                let (kind, words) = if bestmove { ("bestmove", "") } else { ("info", " depth 99 pv") };
                let repeat = |job: &Job| (format!("{kind}{}{words} {}", job.tag, GAME[job.plies]), true);
                self.from_engine.extend(self.last_answer.as_ref().map(repeat));
            }
            Step::Deliver => self.deliver(),
            Step::Pass(ms) => self.harness.pass(ms),
        }
        self.check();
    }

    fn check(&mut self) {
        for event in self.harness.events() {
            match event {
                SessionEvent::Finished { ticket, answer, .. } => {
                    let (wanted, plies) = self.wanted.take().expect("an answer that nobody wants");
                    assert_eq!((ticket, answer), (wanted, played(GAME[plies])));
                }
                SessionEvent::Replied { ticket, reply } => {
                    assert_eq!(self.queries.pop_front(), Some((ticket, reply)))
                }
                event => assert_eq!(event, SessionEvent::Ready),
            }
        }
        for thinking in [self.harness.session.thinking()].into_iter().chain(self.harness.session.expected()) {
            for line in thinking.lines {
                assert_eq!(*history(line.depth.unwrap() as usize).position(), thinking.position);
            }
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(0x5e55), failure_persistence: None, ..Config::default() })]

    #[test]
    fn one_search_at_a_time_right_answers_and_never_stuck(steps in prop::collection::vec(step(), 0..120), is_extended: bool) {
        let mut world = World::new(is_extended);
        let settle = [Step::Flush, Step::EngineReads, Step::EngineAnswers, Step::Deliver];
        for &step in steps.iter() { world.take(step); }
        while world.harness.session.has_output() || !world.to_engine.is_empty() || !world.from_engine.is_empty()
            || world.engine_search.is_some()
        {
            for step in settle { world.take(step); }
        }
        prop_assert_eq!((world.wanted, world.queries.len()), (None, 0));
        prop_assert_eq!(world.free_ponder.is_some(), world.harness.session.is_pondering_freely());
        prop_assert_eq!(world.harness.session.phase(), Phase::Idle);
    }
}
