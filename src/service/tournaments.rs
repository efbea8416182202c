//! A tournament, run on the service's thread beside everything else.

use super::Service;
use crate::tournament::{Plan, Run};

impl Service {
    /// It sends no events: the waker is called whenever the [`Run`] has something new to show.
    pub fn tournament(&self, plan: Plan) -> Run {
        let (run, task) = Run::new(plan, self.link.context.clone());
        self.spawn(task);
        run
    }
}
