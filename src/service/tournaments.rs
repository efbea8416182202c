//! A tournament, run on the service's thread beside everything else.

use std::ops::Deref;

use super::Service;
use crate::tournament::{Dashboard, Plan, Run};

/// A run, with its page if its config asks for one. Dropping it stops both.
pub struct Tournament {
    run: Run,
    dashboard: Option<Dashboard>,
}

impl Tournament {
    /// The address of its page.
    pub fn dashboard(&self) -> Option<String> {
        self.dashboard.as_ref().map(Dashboard::url)
    }
}

impl Deref for Tournament {
    type Target = Run;

    fn deref(&self) -> &Run {
        &self.run
    }
}

impl Service {
    /// It sends no events: the waker is called whenever the [`Run`] has something new to show.
    pub fn tournament(&self, plan: Plan) -> Tournament {
        let address = plan.dashboard();
        let (run, task) = Run::new(plan, self.link.context.clone());
        let dashboard = address.and_then(|address| Dashboard::of_run(&run, address));
        self.spawn(task);
        Tournament { run, dashboard }
    }
}
