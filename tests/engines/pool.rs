//! A pool whose jobs are single positions, as those of a test suite are.

use std::sync::{Arc, Mutex};

use komadai::engine::{EngineContext, EngineState, runtime};
use komadai::pool::{Batch, BatchEnd, Pool, PoolEngine, PoolHandle, PoolSetup};
use komadai::shogi::{History, Position};
use komadai::usi::{Answer, Go};

use crate::rig::*;

crate::trials![each_position_is_searched_once_by_one_of_the_engines, a_crash_ends_the_batch_and_every_engine];

/// The positions after each of the first moves.
struct Replies {
    waiting: Mutex<Vec<History>>,
    answered: Arc<Mutex<Vec<History>>>,
}

impl Batch for Replies {
    type Job = History;

    fn job_count(&self) -> usize {
        self.waiting.lock().unwrap().len()
    }

    async fn next_job(&self) -> Option<History> {
        self.waiting.lock().unwrap().pop()
    }

    async fn run(&self, history: History, engine: &mut PoolEngine) {
        if let Ok((answer, thinking)) = engine.search(&history, Go { depth: Some(1), ..Go::default() }).await
        {
            assert!(matches!(answer, Answer::Move { .. }) && thinking.position == *history.position());
            self.answered.lock().unwrap().push(history);
            engine.advance(1);
        }
    }
}

/// The pool after it has run, and the positions that were answered.
fn run(quirks: &[&str]) -> (PoolHandle, Vec<History>) {
    let after = |mv| History::default().followed_by(vec![mv]).unwrap();
    let positions: Vec<_> = Position::start().legal_moves().map(after).collect();
    let launch = launch(quirks);
    let setup = PoolSetup { settings: launch.settings(), launch, multipv: 1, engines: Some(3) };
    let pool = Pool::new(setup, Arc::new(EngineContext::new(|_, _| {})));
    let handle = pool.handle().clone();
    handle.expect(positions.len());
    let answered = Arc::new(Mutex::new(Vec::new()));

    runtime()
        .unwrap()
        .block_on(pool.run(Replies { waiting: Mutex::new(positions), answered: answered.clone() }));

    let answered = answered.lock().unwrap().clone();
    (handle, answered)
}

fn each_position_is_searched_once_by_one_of_the_engines() {
    let (pool, answered) = run(&[]);

    let searches: usize = pool.engines().iter().map(|engine| sent(engine, "go")).sum();
    assert_eq!((pool.end(), answered.len(), searches), (BatchEnd::Finished, 30, 30));
    assert_eq!((pool.progress().done, pool.progress().total), (30, 30));
    assert_eq!(pool.engines().iter().filter(|engine| sent(engine, "quit") == 1).count(), 3);
}

fn a_crash_ends_the_batch_and_every_engine() {
    let (pool, answered) = run(&["crash-at=1"]);

    let BatchEnd::Failed(reason) = pool.end() else { panic!("{:?}", pool.end()) };
    assert_mentions(&reason, &["stopped while searching (exit code 3)"]);
    assert!(answered.is_empty());
    for engine in pool.engines() {
        assert!(matches!(engine.state(), EngineState::Failed(_) | EngineState::Ended));
    }
}
