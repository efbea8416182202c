//! Who is following a run, so that its dashboard can stay until they have the result.

use std::collections::HashMap;
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use komadai_runtime::engine::lock;

/// A page asks at least once a second. One that has been silent for this long has gone.
const SILENCE: Duration = Duration::from_secs(3);

/// A script cannot say that it has the result. It gets this long from its first answer after the end.
const SCRIPTS_TIME: Duration = Duration::from_millis(1500);

const LONGEST_WAIT: Duration = Duration::from_secs(10);
const MOST_VIEWERS: usize = 64;

struct Viewer {
    heard: Instant,
    /// From when on it is known to have the result.
    served: Option<Instant>,
}

/// Pages by the names that they give themselves. All scripts share the empty name.
#[derive(Default)]
pub struct Viewers(Mutex<HashMap<String, Viewer>>);

impl Viewers {
    fn hear(&self, name: &str, served: Option<Instant>) {
        let mut viewers = lock(&self.0);
        viewers.retain(|_, viewer| viewer.heard.elapsed() < SILENCE);
        let served = viewers.get(name).and_then(|viewer| viewer.served).or(served);
        if viewers.len() < MOST_VIEWERS || viewers.contains_key(name) {
            viewers.insert(name.to_owned(), Viewer { heard: Instant::now(), served });
        }
    }

    pub fn hear_page(&self, name: &str, shows_result: bool) {
        self.hear(name, shows_result.then(Instant::now));
    }

    pub fn hear_script(&self, has_ended: bool) {
        self.hear("", has_ended.then(|| Instant::now() + SCRIPTS_TIME));
    }

    /// Returns when everybody has the result or has gone, which is at once if nobody has been looking.
    pub fn wait(&self) {
        let began = Instant::now();
        let is_waiting = |viewer: &Viewer| {
            viewer.heard.elapsed() < SILENCE && viewer.served.is_none_or(|served| Instant::now() < served)
        };
        while began.elapsed() < LONGEST_WAIT && lock(&self.0).values().any(is_waiting) {
            thread::sleep(Duration::from_millis(20));
        }
    }
}
