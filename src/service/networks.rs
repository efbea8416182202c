//! Installing a network in the background.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::{Service, Task};
use crate::engine::lock;
use crate::networks::{self, InstallError, Installed, Order, Stage};

/// Dropping it cancels it.
pub struct Installation {
    pub order: Order,
    pub result: Task<Result<Installed, InstallError>>,
    watched: Arc<Watched>,
}

#[derive(Default)]
struct Watched {
    stage: Mutex<Stage>,
    is_cancelled: AtomicBool,
}

impl Installation {
    pub fn stage(&self) -> Stage {
        *lock(&self.watched.stage)
    }

    /// The result then comes soon, once the scratch files are gone.
    pub fn cancel(&self) {
        self.watched.is_cancelled.store(true, Ordering::Relaxed);
    }
}

impl Drop for Installation {
    /// The program may be about to end, and would leave the scratch files behind.
    fn drop(&mut self) {
        self.cancel();
        self.result.wait(Duration::from_secs(1));
    }
}

impl Service {
    pub fn install_network(&self, order: Order) -> Installation {
        let watched = Arc::<Watched>::default();
        let (home, link, wanted, shown) =
            (self.home.clone(), self.link.clone(), order.clone(), watched.clone());
        let result = self.task(move |_| {
            networks::install(&home, &wanted, &|stage| {
                if std::mem::replace(&mut *lock(&shown.stage), stage) != stage {
                    link.changed();
                }
                if shown.is_cancelled.load(Ordering::Relaxed) {
                    return ControlFlow::Break(());
                }
                ControlFlow::Continue(())
            })
        });
        Installation { order, result, watched }
    }
}
